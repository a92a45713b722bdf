"""How cycles grow with the message's length."""

from collections.abc import Sequence
from itertools import pairwise

from fourqbench.report import table as t
from fourqbench.report.charts import COLOURS, Dot, Plot, Series
from fourqbench.report.table import Cell, Column, Table
from fourqbench.results.lengths import MAX_DOUBT, LengthFit, lines
from fourqbench.results.model import Row
from fourqbench.results.published import literature

_MOST_LINES = 2 * len(COLOURS)
_MOST_SPREAD = 8  # between lines on a linear scale


def lengths_table(rows: Sequence[Row]) -> Table:
    """Cycles per byte and the fixed cost, for each build that was measured at several lengths."""
    table = Table(
        "lengths",
        "Cycles per byte",
        [
            Column("Board"),
            Column("Scheme"),
            Column("Operation", "code"),
            Column("Options", "code"),
            Column("Lengths"),
            *t.numbers("Cycles per byte", "Fixed cycles", "Worst miss"),
            Column("Method", "method"),
        ],
        remarks=[
            "A least-squares line through the measured lengths. The worst miss is how far it "
            "departs from one of them. Ciphers and hashes work in whole blocks, so other lengths "
            "may depart further. The ± follows from the scatter of the timed cases."
        ],
    )
    for line in lines(rows):
        first = line.rows[0]
        table.points += line.rows
        table.add(
            first.board,
            first.scheme,
            first.operation,
            first.build_changes,
            ", ".join(str(row.message_bytes) for row in line.rows),
            _per_byte(table, line),
            t.count(round(line.fixed_cycles)),
            t.percent(line.worst_miss) if len(line.rows) > 2 else t.NOTHING,
            t.method(min(line.rows, key=lambda row: row.checked)),
        )
    return table.trimmed()


def _is_doubtful(fit: LengthFit) -> bool:
    return fit.doubt > MAX_DOUBT * abs(fit.cycles_per_byte)


def _per_byte(table: Table, line: LengthFit) -> Cell:
    if _is_doubtful(line):
        reason = "The cycles scatter more between cases than they grow. Sweep a longer message."
        return Cell(f"{t.NOTHING} {table.mark(reason)}")
    doubt = f" ± {line.doubt:,.1f}" if line.doubt >= 0.05 else ""
    return Cell(f"{line.cycles_per_byte:,.1f}{doubt}", line.cycles_per_byte)


def length_chart(name: str, title: str, fits: Sequence[LengthFit]) -> Plot:
    """Cycles against length on one board, for the builds nearest to the defaults."""
    shown = sorted(fits, key=lambda fit: len(fit.rows[0].build_changes.split()))[:_MOST_LINES]
    methods = " and ".join(sorted({row.method for fit in shown for row in fit.rows}))
    caption = f"{methods.capitalize()} at the dots, and interpolated between them."
    caption += f" The table has {len(fits) - len(shown)} more." * (len(fits) > len(shown))
    series = list(map(_series, shown))
    tops = [one.points[-1].y for one in series]
    is_linear = max(tops) <= _MOST_SPREAD * min(tops)
    axes = ("Message, bytes", "Cycles")
    return Plot(name, title, caption, *axes, series, log_x=False, from_zero=is_linear)


def _series(fit: LengthFit) -> Series:
    first = fit.rows[0]
    places = [(row.message_bytes or 0, row.cycles or 0) for row in fit.rows]
    dots = [Dot(x, y, f"{x:,} bytes: {y:,} cycles") for x, y in places]
    line = [  # in steps, since it bends on a logarithmic scale
        (x + share * (next_x - x), y + share * (next_y - y))
        for (x, y), (next_x, next_y) in pairwise(places)
        for share in (0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)
    ]
    words = [literature().title(first.scheme), first.operation, first.build_changes]
    words += ["(unchecked)"] * (not all(row.checked for row in fit.rows))
    slope = f": {fit.cycles_per_byte:,.1f} cycles/byte" * (not _is_doubtful(fit))
    return Series(" ".join(filter(None, words)) + slope, dots, line)
