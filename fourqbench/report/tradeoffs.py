"""Two choices that energy decides: short keys or long ones, and a slow clock or a fast one."""

from dataclasses import replace

from fourqbench.energy.catalog import Node
from fourqbench.energy.cost import row_cost
from fourqbench.energy.radio import Radio
from fourqbench.energy.solutions import Solution
from fourqbench.plan.settings import CLOCK
from fourqbench.report import table as t
from fourqbench.report.context import Context
from fourqbench.report.headline import main_rows, seconds
from fourqbench.report.table import Column, Table
from fourqbench.results.figures import group
from fourqbench.results.model import Row
from fourqbench.units import show_clock


def key_size_table(context: Context) -> Table:
    """Compressed keys cost cycles and save bytes: which wins on each node and radio."""
    table = Table(
        "key-size",
        "Short keys or long keys",
        [
            Column("Board"),
            Column("Scheme"),
            Column("Radio"),
            *t.numbers("Extra cycles"),
            Column("Method", "method"),
            *t.numbers("Break-even cycles"),
            *t.numbers("Extra computing", "Radio saved", unit="J"),
            Column("Cheaper"),
        ],
        intro="A short key takes extra cycles to decompress, and saves the radio some bytes.",
        remarks=[
            "Short keys are cheaper while their extra cycles stay below the break-even, which is "
            "modelled for one key each way, with no frame lost. LoRaWAN is that of Europe."
        ],
    )
    radios = {name: context.catalog.get(Radio, name) for name in context.catalog.names(Radio)}
    for board in context.boards:
        node = context.catalog.node_for(board)
        if not node:
            continue
        for short, long in _key_pairs(context, board):
            table.points += [f.row for f in (*short.figures, *long.figures) if f.row]
            for name, radio in radios.items():
                _add_key_sizes(
                    context, table, replace(node, radio_name=name, radio=radio), short, long
                )
    return table


def _key_pairs(context: Context, board: str) -> list[tuple[Solution, Solution]]:
    """Each scheme's shortest and longest keys, where the builds are otherwise the same."""
    pairs: dict[str, tuple[Solution, Solution]] = {}
    for task in ("key-exchange", "static-key-exchange"):
        solutions = context.solutions(board, context.tasks[task])
        exact = (s for s in solutions if s.times == 1 and s.first.clock_hz and s.first.row)
        alike = group(exact, lambda s: (s.first.scheme, s.first.method, str(s.first.options)))
        for (scheme, _, _), sizes in alike.items():
            if len(sizes) > 1:
                pairs.setdefault(scheme, (sizes[0], sizes[-1]))
    return list(pairs.values())


def _add_key_sizes(
    context: Context, table: Table, node: Node, short: Solution, long: Solution
) -> None:
    small, large = short.cost(node), long.cost(node)
    saved = large.radio_joules - small.radio_joules
    cheaper = short if small.total_joules <= large.total_joules else long
    table.add(
        short.first.chip,
        context.literature.title(short.first.scheme),
        node.radio_name,
        t.count(short.cycles - long.cycles),
        short.first.method,
        t.rounded(round(saved * short.cycles / small.compute_joules)),
        t.quantity(small.compute_joules - large.compute_joules, "J"),
        t.quantity(saved, "J"),
        f"{cheaper.air[0]}-byte keys",
    )


def clock_table(context: Context) -> Table:
    """The main operations at each clock of the run, over the time that the slowest takes."""
    table = Table(
        "clocks",
        "Run slowly or race to sleep",
        [
            Column("Board"),
            Column("Scheme"),
            Column("Operation", "code"),
            *t.numbers("Clock", unit="Hz"),
            *t.numbers("Wait states", "Cycles"),
            Column("Method", "method"),
            *t.numbers("Time", unit="s"),
            *t.numbers("Computing", "With sleep", unit="J"),
            Column("Energy per cycle", "prose"),
        ],
        remarks=["With sleep adds the modelled sleep until the slowest clock would have finished."],
    )
    for board, rows in context.boards.items():
        node = context.catalog.node_for(board)
        if not node or len({row.clock_hz for row in rows}) == 1:
            continue
        builds = group((row for row in rows if seconds(row) is not None), _without_clock)
        swept = {key: same for key, same in builds.items() if len({r.clock_hz for r in same}) > 1}
        main = main_rows(context, board)
        chosen = [swept[key] for key in map(_without_clock, main) if key in swept]
        for same in chosen or swept.values():
            _add_clocks(context, table, node, same)
        if swept and len(node.chip.active) == 1:
            table.remarks.append(
                f"The chip {node.chip_name} has one figure for its energy per cycle, so only wait "
                "states tell the clocks apart. A real chip also has a fixed draw, which favours "
                "racing: add a current for each clock to settle it."
            )
    return table


def _without_clock(row: Row) -> tuple[str, ...]:
    return (row.scheme, row.operation, row.runner, *_but_clock(row.options))


def _but_clock(options: str) -> list[str]:
    return [pair for pair in options.split() if not pair.startswith(f"{CLOCK}=")]


def _add_clocks(context: Context, table: Table, node: Node, rows: list[Row]) -> None:
    priced = [(row, cost) for row in rows if (cost := row_cost(row, context.catalog))]
    window = max(cost.seconds for _, cost in priced)
    sleep_watts = node.chip.sleep_watts()
    for row, cost in sorted(priced, key=lambda pair: pair[1].clock_hz):
        changed = _but_clock(row.variant)
        table.points.append(row)
        table.add(
            row.board,
            context.literature.title(row.scheme),
            " ".join([row.operation, *changed]),
            t.Cell(show_clock(cost.clock_hz), cost.clock_hz),
            t.count(row.wait_states),
            t.count(row.cycles),
            t.method(row),
            t.quantity(cost.seconds, "s"),
            t.quantity(cost.compute_joules, "J"),
            t.quantity(cost.compute_joules + sleep_watts * (window - cost.seconds), "J"),
            cost.extrapolation or "taken at this clock",
        )
