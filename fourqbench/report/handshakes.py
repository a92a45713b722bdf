"""What one whole handshake costs with each scheme."""

from collections.abc import Sequence

from fourqbench.energy import libraries
from fourqbench.energy.budget import Prices
from fourqbench.energy.builds import BuildSearch
from fourqbench.energy.findings import cycle_notes
from fourqbench.energy.libraries import Library
from fourqbench.energy.lifetime import rivalry
from fourqbench.energy.task import HELPERS, Task, role_of
from fourqbench.energy.work import message_sizes
from fourqbench.report import table as t
from fourqbench.report.context import Context, lone_activity
from fourqbench.report.table import Column, Table
from fourqbench.results.builds import TooManyBuildsError
from fourqbench.results.figures import group
from fourqbench.results.model import Row, Run


def handshake_table(context: Context) -> Table:
    """The tasks with steps and no payload, on each board whose results can price every step."""
    table = Table(
        "handshakes",
        "Handshakes",
        [
            Column("Board"),
            Column("Task", "code"),
            Column("Scheme"),
            Column("Options", "code"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            Column("Bytes sent"),
            Column("Bytes received"),
            *t.numbers("Computing", "Radio", "Energy", unit="J"),
        ],
        intro="One handshake, as its initiator, with the best build of each scheme.",
        remarks=["Energy is modelled on the board's node, without what its link costs when idle."],
    )
    tasks = {name: task for name, task in context.protocols.items() if not task.needs}
    for board, rows in context.boards.items():
        node = context.catalog.node_for(board)
        able = [name for name, task in tasks.items() if _has_helpers(task, rows)]
        if node and able:
            own = libraries.measured(Run(rows, context.run.info), node)
            known = [*own, *libraries.published(node)]
            for name in able:
                _add(table, Prices(lone_activity(node, name, "1 day")), {name: tasks[name]}, known)
    return table.trimmed()


def _has_helpers(task: Task, rows: Sequence[Row]) -> bool:
    """Whether the rows have a way's cipher and hash, which no source publishes."""
    lacking = set(HELPERS).difference(map(role_of, {row.operation for row in rows}))
    return any(lacking.isdisjoint(map(role_of, way.patterns)) for way in task.procedures())


def _add(table: Table, prices: Prices, task: dict[str, Task], known: list[Library]) -> None:
    node = prices.scenario.node
    try:
        builds = BuildSearch(prices, task, known).builds()
    except TooManyBuildsError as error:
        table.caveats.append(f"{node.board}, {prices.scenario.name}: the search stopped {error}")
        return
    budgets = {build: prices.budget(build) for build in builds if build.is_of_the_run}
    ranked = sorted(budgets, key=lambda build: (budgets[build].rank, len(build.options)))
    for build, *_ in group(ranked, rivalry).values():
        spent = budgets[build].activities[0]
        table.points += [f.row for f in build.figures if f.row and f.row not in table.points]
        table.caveats += cycle_notes(node, build)
        cited = "; ".join(build.sources).rstrip(".")
        sizes = (message_sizes(build.work[0], sending) for sending in (True, False))
        joules = (spent.compute_joules, spent.radio_joules)
        table.add(
            node.board,
            prices.scenario.name,
            f"{build.scheme} {table.mark(f'Source: {cited}.')}" if cited else build.scheme,
            build.options,
            t.rounded(round(spent.cycles)),
            build.method,
            *(" + ".join(f"{size:,}" for size in each) for each in sizes),
            *(t.quantity(value, "J") for value in (*joules, sum(joules))),
        )
