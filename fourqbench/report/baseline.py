"""Points held against a chosen baseline: a scheme, the paper, or another run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from fourqbench.energy.solutions import Solution
from fourqbench.errors import InputError, unknown
from fourqbench.report import table as t
from fourqbench.report.context import Context
from fourqbench.report.differences import differences
from fourqbench.report.paper import mismatches
from fourqbench.report.table import Column, Table
from fourqbench.results.figures import Figure, group
from fourqbench.results.model import Row, Run

PAPER = "paper"


@dataclass(frozen=True)
class Baseline:
    """Figures to compare with. Another run's are paired only with points of their own scheme."""

    title: str
    figures: list[Figure]
    same_scheme: bool = False


def find_baseline(context: Context, wanted: str | Run) -> Baseline:
    """The baseline called `wanted`. A scheme of the run wins over a published one of its name."""
    if isinstance(wanted, Run):
        figures = Context(wanted, context.catalog).figures(wanted.rows)
        return Baseline(f"the run of {wanted.info.commit[:12] or 'another folder'}", figures, True)
    known = context.literature
    if rows := [row for row in context.run.rows if row.scheme == wanted]:
        return Baseline(known.title(wanted), context.figures(rows))
    if wanted == PAPER:
        origin = (known.guide.paper.source, context.subject)
        return Baseline("the paper", [f for f in known.figures if (f.source, f.scheme) == origin])
    if figures := [figure for figure in known.figures if figure.scheme == wanted]:
        return Baseline(
            f"published {known.title(wanted)}", [*figures, *_estimates(context, figures)]
        )
    names = [PAPER, *(row.scheme for row in context.run.rows), *known.guide.schemes]
    raise InputError(
        f"{unknown('baseline', wanted, dict.fromkeys(names))} A results folder works too."
    )


def _estimates(context: Context, figures: list[Figure]) -> Iterator[Figure]:
    """Multiples of a figure that stand for another operation, and may beat what is published."""
    for task in (task for task in context.tasks.values() if not task.has_steps):
        stands_for = task.ways[0].operations[0].rstrip("*")
        for way in (way for way in task.ways if way.times > 1 and len(way.operations) == 1):
            for figure in (f for f in figures if fnmatchcase(f.operation, way.operations[0])):
                solution = Solution((figure,), way.times)
                yield replace(
                    figure,
                    operation=figure.operation.replace(way.operations[0].rstrip("*"), stands_for),
                    cycles=solution.cycles,
                    method=solution.method,
                    note=way.note,
                )


def against(context: Context, name: str, title: str, rows: Iterable[Row], base: Baseline) -> Table:
    """Those of `rows` that have a counterpart in the baseline, beside it."""
    table = Table(
        name,
        f"{title} against {base.title}",
        [
            Column("Board"),
            Column("Scheme"),
            Column("Operation", "code"),
            Column("Options", "code"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            *t.numbers("Baseline"),
            Column("Baseline's method", "method"),
            *t.numbers("Speed-up"),
            Column("What differs", "differences"),
        ],
        remarks=["Speed-up holds the row's cycles against the baseline's."],
    )
    finder = _Finder(context, base)
    figures = context.figures(rows)
    clocks = {(_build(figure), figure.clock_hz) for figure in figures}
    for ours in figures:
        theirs = finder.counterpart(ours)
        if not ours.row or not theirs or theirs.row is ours.row:
            continue
        at_their_clock = not theirs.row and (_build(ours), theirs.clock_hz) in clocks
        if at_their_clock and ours.clock_hz != theirs.clock_hz:
            continue
        notes = [differences(context, table, ours, theirs)]
        if theirs.operation != ours.operation:
            notes.insert(0, f"operation {table.mark(f'The baseline is {theirs.operation}.')}")
        cited = f" {table.mark(f'Source: {theirs.source}.')}" if theirs.source else ""
        table.points.append(ours.row)
        table.add(
            ours.chip,
            context.literature.title(ours.scheme),
            ours.operation,
            ours.row.variant,
            t.count(ours.cycles),
            t.method(ours.row),
            t.count(theirs.cycles),
            theirs.method + cited,
            t.ratio(theirs.cycles, ours.cycles),
            ", ".join(filter(None, notes)),
        )
    return table.trimmed()


def _alike(ours: Row, theirs: Row) -> bool:
    """Messages of one length, or each at its scheme's default, which the table then names."""
    at_defaults = all(row.changed == row.build_changes for row in (ours, theirs))
    return ours.message_bytes == theirs.message_bytes or at_defaults


def _apart(ours: Row, theirs: Figure) -> bool:
    return bool(theirs.row and theirs.row.message_bytes != ours.message_bytes)


def _build(figure: Figure) -> tuple[object, ...]:
    """What a point shares with itself at other clocks."""
    options = (option for option in figure.options.items() if option[0] != "clock")
    return (figure.chip, figure.scheme, figure.operation, figure.method, *options)


class _Finder:
    """Picks the baseline's nearest figure: same operation or its kin, then the closest options."""

    def __init__(self, context: Context, base: Baseline) -> None:
        self.context, self.base = context, base
        self.published = group((f for f in base.figures if not f.row), lambda f: f.cpu)
        self.measured = group(
            (f for f in base.figures if f.row),
            lambda f: (f.chip, self._scheme(f), f.row.build_changes if f.row else ""),
        )

    def _scheme(self, figure: Figure) -> str:
        return figure.scheme if self.base.same_scheme else ""

    def counterpart(self, ours: Figure) -> Figure | None:
        row = ours.row
        assert row
        loose = self.context.literature.guide.loose_options
        ranked = [
            ((unequal, -sum(name not in loose for name in f.options), f.cycles), f)
            for f in self._related(ours, self.published.get(ours.cpu, ()))
            if (unequal := mismatches(f, row, loose)) is not None
        ]
        if ranked:
            return min(ranked, key=lambda pair: pair[0])[1]
        for changed in (row.build_changes, ""):
            found = self.measured.get((row.board, self._scheme(ours), changed), ())
            same = self._related(ours, [f for f in found if f.row and _alike(row, f.row)])
            if same:
                return min(
                    same, key=lambda f: (f.row is not row, _apart(row, f), f.method != ours.method)
                )
        return None

    def _related(self, ours: Figure, figures: Sequence[Figure]) -> list[Figure]:
        exact = [figure for figure in figures if figure.operation == ours.operation]
        kin = self.context.kin
        return exact or [
            f
            for f in figures
            if f.scheme != ours.scheme and kin(f.operation) == kin(ours.operation)
        ]
