"""What `run` prints: one screen of figures, the most telling first."""

from collections import Counter
from collections.abc import Sequence

from fourqbench.energy.cost import row_cost
from fourqbench.report import table as t
from fourqbench.report.context import Context
from fourqbench.report.headline import all_ram, main_rows, seconds
from fourqbench.report.outline import plural
from fourqbench.results.figures import group
from fourqbench.results.model import Row, Run

WIDTH, HEIGHT = 80, 23  # the prompt takes the screen's last line
_LEAST_LINES = 6  # of figures, however long the reasons are
_NOTE = "Energy is modelled. Sizes are bytes, RAM with stack. The report has the caveats."


def overview(run: Run, ending: Sequence[str]) -> str:
    """With the lines of `ending`. Only failures can overflow: a log needs every reason, whole."""
    context, counts = Context(run), Counter(row.status for row in run.rows)
    too_big = _reasons(run.rows, "does-not-fit")
    if len(too_big) > 2:
        too_big[1:] = [f"The report has {len(too_big) - 1:,} more like it."]
    problems = [*too_big, *_reasons(run.rows, "failed")]
    taken = sum(_height(line) for line in (*problems, *ending))
    blocks = _blocks(context, max(HEIGHT - taken - 4, _LEAST_LINES))
    total = (
        f"{plural(len(run.rows), 'point')}: {counts['ok']:,} ok ({sum(map(len, blocks)):,} shown), "
        f"{counts['does-not-fit']:,} too big for their chip, {counts['failed']:,} failed."
    )
    figures = [*_table(context, blocks), ""] if blocks else []
    return "\n".join([*figures, *problems, total, *[_NOTE] * bool(blocks), *ending])


def _height(text: str) -> int:
    return sum(1 + (len(line) - 1) // WIDTH for line in text.splitlines())


def _reasons(rows: Sequence[Row], status: str) -> list[str]:
    alike = group((row for row in rows if row.status == status), lambda r: (r.board, r.reason))
    lines = []
    for row, *others in alike.values():
        point = " ".join(filter(None, (row.board, row.scheme, row.operation, row.variant)))
        point += f" and {len(others)} more" if others else ""
        lines.append(f"{point}: {status.replace('-', ' ')}: {row.reason}")
    return lines


def _heading(context: Context, row: Row) -> str:
    words = [context.literature.title(row.scheme), row.operation, row.variant]
    return " ".join(filter(None, [*words, "" if row.checked else "(unchecked)"]))


def _blocks(context: Context, room: int) -> list[list[Row]]:
    """One operation's rows on each board, for as many operations as fit: the main ones first."""
    main = [row for board in context.boards for row in main_rows(context, board)]
    main.sort(key=lambda row: context.rank(row.scheme))
    rest = (row for rows in context.boards.values() for row in rows)
    working = {id(row): row for row in (*main, *rest) if row.status == "ok"}.values()
    blocks: list[list[Row]] = []
    for heading, rows in group(working, lambda row: _heading(context, row)).items():
        room -= _height(heading) + len(rows)
        if room < 0:
            return blocks or [rows[:room]]
        blocks.append(rows)
    return blocks


def _table(context: Context, blocks: list[list[Row]]) -> list[str]:
    def cells(row: Row) -> list[str]:
        cost = row_cost(row, context.catalog)
        joules = t.quantity(cost.total_joules if cost else None, "J")
        figures = (t.quantity(seconds(row), "s"), joules, t.count(row.flash_bytes))
        texts = (cell.text for cell in (*figures, t.count(all_ram(row)), t.count(row.cycles)))
        megahertz = f"{row.clock_hz / 1e6:.4g}" if row.clock_hz else t.NOTHING
        return [f"  {row.board}", *texts, megahertz, row.method]

    header = ["", "Time", "Energy", "Flash", "RAM", "Cycles", "MHz", "Method"]
    table = [header, *(cells(row) for rows in blocks for row in rows)]
    first, *widths, _ = (max(map(len, column)) for column in zip(*table, strict=True))

    def line(texts: list[str]) -> str:
        return "  ".join([texts[0].ljust(first), *map(str.rjust, texts[1:], widths), texts[-1]])

    lines = [line(header)]
    for rows in blocks:
        lines += [_heading(context, rows[0]), *(line(cells(row)) for row in rows)]
    return lines
