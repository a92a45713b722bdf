"""How cycles grow with the message's length."""

from collections.abc import Sequence

from fourqbench.report import table as t
from fourqbench.report.charts import COLOURS, Dot, Plot, Series
from fourqbench.report.table import Cell, Column, Table
from fourqbench.results.figures import group
from fourqbench.results.lengths import MAX_DOUBT, LengthFit, lines
from fourqbench.results.model import Row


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


def _per_byte(table: Table, line: LengthFit) -> Cell:
    if line.doubt > MAX_DOUBT * abs(line.cycles_per_byte):
        reason = "The cycles scatter more between cases than they grow. Sweep a longer message."
        return Cell(f"{t.NOTHING} {table.mark(reason)}")
    doubt = f" ± {line.doubt:,.1f}" if line.doubt >= 0.05 else ""
    return Cell(f"{line.cycles_per_byte:,.1f}{doubt}", line.cycles_per_byte)


def length_charts(rows: Sequence[Row]) -> list[Plot]:
    """For each board, cycles against length, for the builds nearest to the defaults."""
    charts = []
    for board, found in group(lines(rows), lambda line: line.rows[0].board).items():
        shown = sorted(found, key=lambda line: len(line.rows[0].build_changes.split()))
        methods = " and ".join(sorted({line.rows[0].method for line in found})).capitalize()
        series = list(map(_series, shown[: len(COLOURS)]))
        more = f" The table has {len(found) - len(series)} more." * (len(found) > len(series))
        labels = ("Message, bytes", "Cycles")
        charts.append(Plot(f"length-{board}", board, f"{methods}.{more}", *labels, series, True))
    return charts


def _series(line: LengthFit) -> Series:
    first = line.rows[0]
    points = [
        Dot(row.message_bytes, row.cycles, f"{row.message_bytes:,} bytes: {row.cycles:,} cycles")
        for row in line.rows
        if row.message_bytes and row.cycles  # the axes are logarithmic
    ]
    label = f"{first.scheme} {first.operation} {first.build_changes}".strip()
    return Series(label, points, [(point.x, point.y) for point in points])
