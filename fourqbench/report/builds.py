"""The builds of one operation: cycles against memory, and a grid of two swept options."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from fourqbench.report import table as t
from fourqbench.report.charts import COLOURS, Dot, Grid, Plot, Series, short
from fourqbench.report.context import Context
from fourqbench.report.headline import all_ram, cycles, main_rows
from fourqbench.report.table import NOTHING, Cell, Table
from fourqbench.results.figures import group
from fourqbench.results.model import Row
from fourqbench.results.published import literature

Size = Callable[[Row], int | None]
MEMORIES: dict[str, Size] = {"Flash": lambda row: row.flash_bytes, "RAM": all_ram}
_MOST_VALUES = 16  # of an option on a grid's side
_MOST_NAMES = 8  # of one scheme's builds, beside their dots


def work(row: Row) -> tuple[object, ...]:
    """What the builds that compete with each other have in common."""
    return row.board, row.scheme, row.operation, row.message_bytes, row.clock_hz, row.runner


def pareto_front(rows: Iterable[Row], size: Size = MEMORIES["Flash"]) -> list[Row]:
    """The working rows that no other beats in cycles or size without losing in the other."""
    sized = group(
        (row for row in rows if cycles(row) and size(row)),
        lambda row: (size(row) or 0, row.cycles or 0),
    )
    front: list[Row] = []
    for bytes_, count in sorted(sized):
        if not front or count < (front[-1].cycles or 0):
            front += sized[bytes_, count]
    return front


def memory_plots(name: str, suffix: str, works: Iterable[Sequence[Row]]) -> list[Plot]:
    """Cycles against flash and against RAM, with a series for each list of competing builds."""
    plots, works = [], list(works)[: len(COLOURS)]
    for memory, size in MEMORIES.items():
        shown = [own for rows in works if (own := [r for r in rows if cycles(r) and size(r)])]
        if shown:
            methods = sorted({t.method(row).text for rows in shown for row in rows})
            caption = (
                f"{'; '.join(methods).capitalize()}. Each dot is a build. Filled ones are on their "
                "scheme's Pareto front; a hollow one may still buy something else, such as safety."
            )
            heading = (f"{memory.lower()}-{name}", f"Cycles against {_lower(memory)}{suffix}")
            series = [_series(rows, size) for rows in shown]
            plots.append(Plot(*heading, caption, f"{memory}, bytes", "Cycles", series))
    return plots


def _lower(word: str) -> str:
    return word if word.isupper() else word.lower()


def board_plots(context: Context) -> list[Plot]:
    """For each board, the main operations and the one with the most builds."""
    plots = []
    for board, rows in context.boards.items():
        builds = group(rows, work)
        most = max(builds, key=lambda key: len(builds[key]))
        keys = dict.fromkeys([*map(work, main_rows(context, board)), most])
        plots += memory_plots(board, f" on {board}", (builds[key] for key in keys))
    return plots


def _series(rows: Sequence[Row], size: Size) -> Series:
    front = pareto_front(rows, size)
    marked = set(map(id, front))
    dots = [
        Dot(
            size(row) or 0,
            row.cycles or 0,
            f"{row.variant or 'defaults'}: {row.cycles:,} cycles, {size(row):,} bytes",
            id(row) in marked,
            (row.build_changes or "defaults") if 1 < len(rows) <= _MOST_NAMES else "",
        )
        for row in rows
    ]
    steps: list[tuple[float, float]] = []
    for row in front:
        x, y = size(row) or 0, row.cycles or 0
        steps += [(x, steps[-1][1]), (x, y)] if steps else [(x, y)]
    shared = [p for p in rows[0].variant.split() if all(p in row.variant.split() for row in rows)]
    label = " ".join([literature().title(rows[0].scheme), rows[0].operation, *shared])
    return Series(label, dots, steps)


@dataclass(frozen=True)
class OptionGrid:
    """Builds that differ in two options alone, by the values of `across` and `down`."""

    across: str
    down: str
    rows: dict[tuple[int, int], Row]

    @property
    def first(self) -> Row:
        return next(iter(self.rows.values()))

    @property
    def sides(self) -> tuple[list[int], list[int]]:
        return sorted({x for x, _ in self.rows}), sorted({y for _, y in self.rows})

    @property
    def name(self) -> str:
        return f"grid-{self.first.board}-{self.first.scheme}-{self.first.operation}"

    @property
    def others(self) -> list[str]:
        """The changed options that all of its builds share."""
        own = (f"{self.across}=", f"{self.down}=")
        return [pair for pair in self.first.variant.split() if not pair.startswith(own)]

    @property
    def title(self) -> str:
        what = [literature().title(self.first.scheme), self.first.operation, *self.others]
        return f"{self.down} × {self.across}: {' '.join(what)} on {self.first.board}"

    @property
    def methods(self) -> str:
        working = (row for row in self.rows.values() if cycles(row))
        return "; ".join(sorted({t.method(row).text for row in working}))

    def chart(self) -> Grid:
        """Each cell has its cycles and its flash."""
        xs, ys = self.sides
        cells = {
            (xs.index(x), ys.index(y)): (cycles(row), _cell_text(row))
            for (x, y), row in self.rows.items()
        }
        caption = f"Cycles ({self.methods}), above the bytes of flash. Darker is slower."
        names = [*map(str, xs)], [*map(str, ys)]
        return Grid(self.name, self.title, caption, self.across, self.down, *names, cells)

    def table(self) -> Table:
        """A column of cycles, and one of flash, for each value `across`."""
        xs, ys = self.sides
        titles = (f"{what}, {self.across}={x}" for what in ("Cycles", "Flash") for x in xs)
        table = Table(self.name, self.title, t.numbers(self.down, *titles))
        table.remarks = [f"Cycles are {self.methods}. Flash is in bytes."]
        table.points = list(self.rows.values())
        for y in ys:
            rows = [self.rows.get((x, y)) for x in xs]
            table.add(
                t.count(y),
                *(_cycles_cell(row) for row in rows),
                *(t.count(row.flash_bytes if row else None) for row in rows),
            )
        return table


def _cell_text(row: Row) -> str:
    lost = "failed" if row.status == "failed" else "too big"
    flash = f"\n{short(row.flash_bytes)}B" if row.flash_bytes else ""
    return f"{short(row.cycles or 0)}{flash}" if row.status == "ok" else lost


def _cycles_cell(row: Row | None) -> Cell:
    if not row:
        return Cell(NOTHING)
    return t.count(row.cycles) if row.status == "ok" else t.method(row)


def sweeps(context: Context) -> list[OptionGrid]:
    """For each operation on each board, the largest grid of two options that are numbers."""
    found = (
        _sweeps(same) for rows in context.boards.values() for same in group(rows, work).values()
    )
    named = group((sweep for own in found for sweep in own), lambda sweep: sweep.name)
    return [min(own, key=lambda s: (-len(s.rows), len(s.others))) for own in named.values()]


def _sweeps(rows: Sequence[Row]) -> Iterable[OptionGrid]:
    builds = [(row, row.option_values) for row in rows]
    values = group((pair for _, options in builds for pair in options.items()), lambda p: p[0])
    swept = [
        name
        for name, pairs in values.items()
        if len(pairs) == len(rows) and 1 < len(set(pairs)) <= _MOST_VALUES
        if all(value.isdecimal() and len(value) < 10 for _, value in set(pairs))
    ]
    for across, down in combinations(sorted(swept), 2):
        grids: dict[object, dict[tuple[int, int], Row]] = {}
        for row, options in builds:
            rest = tuple(pair for pair in options.items() if pair[0] not in (across, down))
            grids.setdefault(rest, {})[int(options[across]), int(options[down])] = row
        for sweep in (
            OptionGrid(across, down, cells) for cells in grids.values() if len(cells) >= 4
        ):
            is_grid = max(map(len, sweep.sides)) < len(sweep.rows)  # no line, and no diagonal
            if is_grid and any(map(cycles, sweep.rows.values())):
                yield sweep
