"""Every point of a run."""

from collections.abc import Iterable

from fourqbench.energy.cost import row_cost
from fourqbench.report import table as t
from fourqbench.report.builds import pareto_front, work
from fourqbench.report.context import Context
from fourqbench.report.headline import cycles, seconds
from fourqbench.report.table import Cell, Column, Table
from fourqbench.results.figures import group
from fourqbench.results.model import Row


def _fronts(rows: Iterable[Row]) -> set[tuple[str, ...]]:
    return {row.key for same in group(rows, work).values() for row in pareto_front(same)}


def points_table(context: Context) -> Table:
    """All rows, whatever their status."""
    rows = context.run.rows
    front = _fronts(rows)
    table = Table(
        "points",
        "All points",
        [
            Column("Board"),
            Column("Scheme"),
            Column("Operation", "code"),
            Column("Options", "code"),
            Column("Status", "method"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            *t.numbers("Time", unit="s"),
            *t.numbers("Energy", unit="J"),
            *t.numbers("Flash", "Static RAM", "Stack", "Heap"),
            Column("Pareto"),
            Column("Note", "prose"),
        ],
        remarks=[
            "Options are those that differ from the board's defaults. Sizes are bytes. Energy is "
            "modelled on the board's node. No other build of the same operation is both smaller "
            "and faster than one on the Pareto front, at the same clock and length of message."
        ],
        points=rows,
    )
    for row in rows:
        cost = row_cost(row, context.catalog)
        notes = [row.reason, row.note]
        if cycles(row) and row.cycles_min != row.cycles_max:
            notes.append(
                f"mean of {t.count(row.cycles_min).text} to {t.count(row.cycles_max).text}"
            )
        table.add(
            row.board,
            row.scheme,
            row.operation,
            row.variant,
            row.status if row.status == "ok" else t.method(row),
            t.count(cycles(row)),
            t.method(row) if row.status == "ok" else "",
            t.quantity(seconds(row), "s"),
            t.quantity(cost.total_joules if cost else None, "J"),
            *map(t.count, (row.flash_bytes, row.ram_bytes, row.stack_bytes, row.heap_bytes)),
            "front" if row.key in front else "",
            "; ".join(filter(None, notes)),
        )
    return table


def export_table(context: Context) -> Table:
    """The columns of `results.csv`, then each point's time and modelled energy."""
    added = ("seconds", "node", "compute_mj", "radio_mj", "total_mj", "operations_per_battery")
    columns = map(Column, (*Row.model_fields, *added, "extrapolation", "pareto"))
    table = Table("export", "All points", list(columns))
    front = _fronts(context.run.rows)
    for row in context.run.rows:
        values: list[object] = [*row.model_dump().values(), seconds(row)]
        cost, node = row_cost(row, context.catalog), context.catalog.node_for(row.board)
        if cost and node:
            joules = (cost.compute_joules, cost.radio_joules, cost.total_joules)
            values += [node.name, *(1e3 * part for part in joules)]
            values += [cost.operations_per_battery, cost.extrapolation]
        else:
            values += [None] * len(added)
        table.add(*map(_exported, [*values, row.key in front]))
    return table


def _exported(value: object) -> Cell:
    if isinstance(value, bool):
        return Cell(str(value).lower())
    if isinstance(value, int | float):
        return Cell(str(value), value)
    return Cell("" if value is None else str(value))


def problems_table(context: Context) -> Table:
    """The rows that yielded no number."""
    columns = [Column("Board"), Column("Scheme"), Column("Operation", "code")]
    columns += [Column("Options", "code"), Column("Status", "method"), Column("Reason", "prose")]
    table = Table("problems", "Points without a result", columns)
    for row in sorted(context.run.rows, key=lambda row: row.status != "failed"):
        if row.status != "ok":
            table.add(row.board, row.scheme, row.operation, row.variant, t.method(row), row.reason)
    return table.trimmed()
