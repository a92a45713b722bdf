"""Schemes side by side on each task, with their bytes on air counted."""

from fourqbench.energy.catalog import Node
from fourqbench.energy.cost import Cost
from fourqbench.energy.solutions import Solution, published_solutions
from fourqbench.energy.task import Task
from fourqbench.report import table as t
from fourqbench.report.charts import Bar, Bars
from fourqbench.report.context import Context
from fourqbench.report.differences import differences
from fourqbench.report.table import Column, Table
from fourqbench.results.figures import group
from fourqbench.units import show_clock

CHARTED_TASKS = ("key-exchange", "sign", "verify")


def rival_tables(context: Context) -> list[Table]:
    """A table for each task."""
    return [_table(context, name, task) for name, task in context.tasks.items()]


def energy_charts(context: Context) -> list[Bars]:
    """For each board with a node, computing against radio energy."""
    charts = []
    for board in context.boards:
        node = context.catalog.node_for(board)
        bars = []
        for task in (context.tasks[name] for name in CHARTED_TASKS):
            by_scheme = group(_contenders(context, board, task), lambda s: s.first.scheme)
            for scheme, solutions in by_scheme.items():
                best = min(solutions, key=lambda s: (not s.first.row, s.air, s.cycles))
                if cost := _cost(best, node):
                    label = f"{context.literature.title(scheme)} ({best.method})"
                    bars.append(Bar(task.title, label, (cost.compute_joules, cost.radio_joules)))
        if node and bars:
            caption = f"Modelled on the node {node.name}; the cycles' origin is in brackets."
            charts.append(Bars(f"energy-{board}", board, caption, ("Computing", "Radio"), bars))
    return charts


def _contenders(context: Context, board: str, task: Task) -> list[Solution]:
    """The run's solutions, then the published ones for its CPU; none if the run has none."""
    ours = context.solutions(board, task)
    if not ours:
        return []
    has_subject = ours[0].first.scheme == context.subject  # the paper's tables cover its own
    theirs = [
        solution
        for solution in published_solutions(task, ours[0].first.cpu)
        if not (has_subject and solution.first.scheme == context.subject)
    ]
    theirs.sort(key=lambda solution: (solution.cycles, solution.times))
    distinct = group(theirs, lambda solution: (solution.first.scheme, solution.cycles))
    return ours + [same[0] for same in distinct.values()]


def _cost(solution: Solution, node: Node | None) -> Cost | None:
    unclocked = solution.first.row and not solution.first.clock_hz
    return solution.cost(node) if node and not unclocked else None


def _table(context: Context, name: str, task: Task) -> Table:
    table = Table(
        name,
        task.title,
        [
            Column("Board"),
            Column("Scheme"),
            Column("Operation", "code"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            *t.numbers("Ratio", "Payload bytes"),
            *t.numbers("Computing", "Radio", "Energy", unit="J"),
            Column("What differs", "differences"),
        ],
        intro=f"{task.description.rstrip('.')}." if task.description else "",
        remarks=[
            "Ratio is a row's cycles divided by those of its board's first row, which the notes "
            "call \"here\". Energy is modelled on the board's node, with its radio's framing."
        ],
    )
    for board in context.boards:
        node = context.catalog.node_for(board)
        contenders = _contenders(context, board, task)
        for solution in contenders:
            _add(context, table, node, contenders[0], solution)
    return table.trimmed()


def _add(
    context: Context, table: Table, node: Node | None, reference: Solution, solution: Solution
) -> None:
    figure, cost = solution.first, _cost(solution, node)
    scheme, operations = context.literature.title(figure.scheme), solution.operations
    if figure.row:
        table.points += [f.row for f in solution.figures if f.row]
        operations = f"{operations} {figure.row.variant}".strip()
    else:
        cited = ", ".join(filter(None, [figure.source, figure.where])).rstrip(".")
        scheme += f" {table.mark(f'Source: {cited}.')}"
    if solution.note:
        operations += f" {table.mark(f'{solution.note[0].upper()}{solution.note[1:]}.')}"
    if cost and not figure.clock_hz:
        assumed = (
            f"On {reference.first.chip}, published cycles with no recorded clock are assumed to "
            f"hold at {show_clock(cost.clock_hz)}."
        )
        table.remarks += [assumed] * (assumed not in table.remarks)
    joules = (cost.compute_joules, cost.radio_joules, cost.total_joules) if cost else (None,) * 3
    table.add(
        reference.first.chip,
        scheme,
        operations,
        t.count(solution.cycles),
        solution.method,
        t.ratio(solution.cycles, reference.cycles, toned=False),
        t.count(sum(solution.air) or None),
        *(t.quantity(value, "J") for value in joules),
        "" if solution is reference else differences(context, table, reference.first, figure),
    )
