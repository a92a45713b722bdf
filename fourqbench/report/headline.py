"""Each scheme's main operations, and what a reader should know of a board."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from fourqbench.energy.cost import row_cost
from fourqbench.energy.task import Task
from fourqbench.report import table as t
from fourqbench.report.context import Context
from fourqbench.report.differences import trust
from fourqbench.report.table import Column, Table
from fourqbench.results.figures import group
from fourqbench.results.model import Row
from fourqbench.units import show_clock

# The tasks shown for each scheme; a later name in a group stands in for a missing earlier one.
SLOTS = (("key-exchange", "static-key-exchange"), ("sign",), ("verify",))


def summary_table(context: Context) -> Table:
    """What the main operations cost, on every board."""
    table = Table(
        "summary",
        "Time and energy",
        [
            Column("Board"),
            Column("Scheme"),
            Column("Operation", "code"),
            Column("Options", "code"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            *t.numbers("Time", unit="s"),
            *t.numbers("Energy", unit="J"),
            *t.numbers("Per battery"),
        ],
        remarks=["Energy is modelled: computing plus radio, without sleep or self-discharge."],
    )
    for board in context.boards:
        rows = main_rows(context, board)
        table.points += rows
        table.caveats += board_notes(context, board)
        for remark, same in group(rows, lambda row: row.reason or row.note).items():
            names = ", ".join(dict.fromkeys(row.operation for row in same))
            table.caveats += [f"{board}, {names}: {remark.rstrip('.')}."] * bool(remark)
        for row in rows:
            cost = row_cost(row, context.catalog)
            table.add(
                board,
                context.literature.title(row.scheme),
                row.operation,
                row.variant,
                t.count(cycles(row)),
                t.method(row),
                t.quantity(seconds(row), "s"),
                t.quantity(cost.total_joules if cost else None, "J"),
                t.rounded(cost.operations_per_battery if cost else None),
            )
    return table.trimmed()


def main_rows(context: Context, board: str) -> list[Row]:
    """Each scheme's rows that do the main tasks; failing that, one for each of its operations."""
    found = []
    for rows in context.usual(board):
        ways = (
            (way for name in slot for way in _ways(context.tasks[name], rows)) for slot in SLOTS
        )
        found += [row for own in ways for row in next(own, [])] or rows
    return found


def _ways(task: Task, rows: Sequence[Row]) -> Iterator[list[Row]]:
    for way in task.ways:
        steps = [[r for r in rows if fnmatchcase(r.operation, name)] for name in way.operations]
        if way.times == 1 and steps and all(steps):
            yield [min(step, key=lambda row: (row.tx_bytes, row.operation)) for step in steps]


def board_notes(context: Context, board: str) -> list[str]:
    """How far to trust a board's cycles, and what its energy rests on, with the usual options."""
    node, rows = context.catalog.node_for(board), [r for own in context.usual(board) for r in own]
    clocks = sorted({row.clock_hz for row in rows if row.clock_hz})
    parts = [f"At {' and '.join(map(show_clock, clocks))}."] if clocks else []
    if node:
        parts.append(f"{node.description.rstrip('.') or node.parts} (node {node.name}).")
        costs = filter(None, (row_cost(row, context.catalog) for row in main_rows(context, board)))
        reasons = dict.fromkeys(cost.extrapolation for cost in costs)
        parts += [f"Energy is {why}." for why in reasons if why]
        if link := context.each_minute(board).scenario.link.idle().phrase:
            parts.append(f"For battery life, the link is {link.rstrip('.')}.")
    else:
        parts.append("No node describes this board, so it has no energy figures.")
    return [*trust(context, board, rows), f"{board}: {' '.join(parts)}"]


def all_ram(row: Row) -> int | None:
    """A point's stack, static RAM and heap together, if its stack is known."""
    others = (row.ram_bytes or 0) + (row.heap_bytes or 0)
    return None if row.stack_bytes is None else row.stack_bytes + others


def cycles(row: Row) -> int | None:
    """A point's cycles, if it worked."""
    return row.cycles if row.status == "ok" else None


def seconds(row: Row) -> float | None:
    """A point's time at the clock for which its cycles hold."""
    counted = cycles(row)
    return counted / row.clock_hz if counted is not None and row.clock_hz else None
