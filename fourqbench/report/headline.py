"""The answer that a report opens with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from fourqbench.energy.catalog import Node
from fourqbench.energy.cost import row_cost
from fourqbench.energy.task import Task
from fourqbench.report import table as t
from fourqbench.report.context import Context
from fourqbench.report.table import Cell, Column, Table
from fourqbench.results.figures import group
from fourqbench.results.model import Row
from fourqbench.units import show_clock

# The tasks shown for each scheme; a later name in a group stands in for a missing earlier one.
SLOTS = (("key-exchange", "static-key-exchange"), ("sign",), ("verify",))


@dataclass(frozen=True)
class Line:
    """One operation on one board."""

    task: str
    row: Row
    method: Cell
    cycles: Cell
    time: Cell
    energy: Cell
    per_battery: Cell


@dataclass(frozen=True)
class Card:
    """One board's lines, by the title of their scheme."""

    board: str
    node: Node | None
    schemes: list[tuple[str, list[Line]]]
    notes: list[str]


def cards(context: Context) -> list[Card]:
    """A card for each board."""
    return [_card(context, board) for board in context.boards]


def summary_table(context: Context) -> Table:
    """The cards as one table."""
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
    for card in cards(context):
        table.remarks.append(f"{card.board}: {' '.join(card.notes)}")
        for scheme, lines in card.schemes:
            for line in lines:
                row = line.row
                table.points.append(row)
                results = (line.cycles, line.method, line.time, line.energy, line.per_battery)
                table.add(card.board, scheme, row.operation, row.variant, *results)
    return table.trimmed()


def headline_rows(context: Context, rows: Sequence[Row]) -> list[tuple[str, Row]]:
    """The rows of one scheme that do the main tasks, with their titles; failing that, all rows."""
    found = []
    for slot in SLOTS:
        ways = (way for name in slot for way in _ways(context.tasks[name], rows))
        found += next(ways, [])
    return found or [("", row) for row in rows]


def _ways(task: Task, rows: Sequence[Row]) -> Iterator[list[tuple[str, Row]]]:
    for way in task.ways:
        steps = [[r for r in rows if fnmatchcase(r.operation, name)] for name in way.operations]
        if way.times == 1 and steps and all(steps):
            yield [(task.title, min(s, key=lambda r: (r.tx_bytes, r.operation))) for s in steps]


def _card(context: Context, board: str) -> Card:
    node = context.catalog.node_for(board)
    schemes = [
        (
            context.literature.title(rows[0].scheme),
            [_line(context, task, row) for task, row in headline_rows(context, rows)],
        )
        for rows in context.usual(board)
    ]
    rows = [line.row for _, lines in schemes for line in lines]
    notes = []
    clocks = sorted({row.clock_hz for row in rows if row.clock_hz})
    if clocks:
        notes.append(f"At {' and '.join(map(show_clock, clocks))}.")
    if node:
        notes.append(f"{node.description.rstrip('.') or node.parts} (node {node.name}).")
        costs = filter(None, (row_cost(row, context.catalog) for row in rows))
        reasons = dict.fromkeys(cost.extrapolation for cost in costs)
        notes += [f"Energy is {why}." for why in reasons if why]
    else:
        notes.append("No node describes this board, so it has no energy figures.")
    info = context.run.info.boards.get(board)
    if info and (trust := info.trust(rows)):
        notes.append(trust)
    for remark, same in group(rows, lambda row: row.reason or row.note).items():
        if remark:
            notes.append(f"{', '.join(row.operation for row in same)}: {remark.rstrip('.')}.")
    return Card(board, node, schemes, list(dict.fromkeys(notes)))


def _line(context: Context, task: str, row: Row) -> Line:
    cost = row_cost(row, context.catalog)
    return Line(
        task=task,
        row=row,
        method=t.method(row),
        cycles=t.count(cycles(row)),
        time=t.quantity(seconds(row), "s"),
        energy=t.quantity(cost.total_joules if cost else None, "J"),
        per_battery=t.rounded(cost.operations_per_battery if cost else None),
    )


def cycles(row: Row) -> int | None:
    """A point's cycles, if it worked."""
    return row.cycles if row.status == "ok" else None


def seconds(row: Row) -> float | None:
    """A point's time at the clock for which its cycles hold."""
    counted = cycles(row)
    return counted / row.clock_hz if counted is not None and row.clock_hz else None
