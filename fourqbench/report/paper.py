"""The paper's tables, with the run's figures beside the published ones."""

from collections.abc import Sequence

from fourqbench.energy.cost import operation_cost
from fourqbench.report import table as t
from fourqbench.report.context import Context
from fourqbench.report.differences import differences
from fourqbench.report.table import Column, Table
from fourqbench.results.figures import Figure, group
from fourqbench.results.model import Row, parse_options
from fourqbench.results.published import PaperTable


def paper_tables(context: Context) -> list[Table]:
    """One table for each of the paper's, empty if the run has nothing to put in it."""
    own = (row for row in context.run.rows if row.scheme == context.subject)
    rows = group(own, lambda row: row.operation)
    return [_table(context, spec, rows) for spec in context.literature.guide.paper.tables]


def energy_table(context: Context) -> Table:
    """The paper's energy study worked again, with the run's points for the same CPU above it."""
    guide = context.literature.guide
    study = guide.paper.energy
    node = context.catalog.node(study.node)
    table = Table(
        "paper-energy",
        study.title,
        [
            Column("Board"),
            Column("Scheme"),
            Column("Operation", "code"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            *t.numbers("Energy", unit="J"),
            *t.numbers("Per battery", "Paper prints"),
        ],
        origin=study.where,
        remarks=[
            f"Every row is modelled on the node {node.name}, with one key sent each way.",
            f"The published rows are the cases of {guide.paper.source}.",
        ],
    )

    def add(board: str, what: tuple[str, str], cycles: int, method: str, printed: str) -> None:
        cost = operation_cost(node, cycles, *guide.air(*what))
        energy = t.Cell(f"{cost.total_joules * 1e3:.2f} mJ", cost.total_joules)
        figures = (t.count(cycles), method, energy, t.count(cost.operations_per_battery))
        table.add(board, context.literature.title(what[0]), what[1], *figures, printed)

    studied = {case.operation for case in study.cases if case.scheme == context.subject}
    usual = (row for board in context.boards for own in context.usual(board) for row in own)
    for ours in context.figures(row for row in usual if row.cpu == node.cpu and not row.changed):
        if ours.row and ours.scheme == context.subject and ours.operation in studied:
            borrowed = f"Priced with the energy of the chip {node.chip_name}, as the paper does."
            mark = "" if ours.chip == node.board else f" {table.mark(borrowed)}"
            table.points.append(ours.row)
            add(ours.chip + mark, (ours.scheme, ours.operation), ours.cycles, ours.method, "")
    for case in study.cases if table.rows else ():
        printed = f"{case.printed} {table.mark(case.note)}" if case.note else case.printed
        add("the paper's", (case.scheme, case.operation), case.cycles, "published", printed)
    return table


def mismatches(published: Figure, row: Row, loose: Sequence[str]) -> int | None:
    """In how many loose options a row departs from a published figure; None if in any other."""
    if row.changed != row.build_changes:  # no source is known to have timed this length
        return None
    options = row.option_values
    unequal = [name for name, value in published.options.items() if options.get(name) != value]
    if any(name not in loose for name in unequal):
        return None
    return sum(name in options for name in unequal)


def match(published: Figure, rows: Sequence[Row], loose: Sequence[str]) -> Row | None:
    """The row with the published options and otherwise the defaults.

    If there is one, it is on the same chip, and at the same clock.
    """
    ranked = []
    for row in rows:
        if row.cpu != published.cpu and row.board != published.chip:
            continue
        changed, other_clock = parse_options(row.changed), row.clock_hz != published.clock_hz
        if not other_clock:
            changed.pop("clock", None)
        if changed.items() <= published.options.items():
            unequal = mismatches(published, row, loose)
            if unequal is not None:
                rank = (row.board != published.chip, other_clock, unequal, row.method != "measured")
                ranked.append((rank, row))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _table(context: Context, spec: PaperTable, rows: dict[str, list[Row]]) -> Table:
    guide = context.literature.guide
    memory = (
        t.numbers("Flash", "Published flash", "Stack", "Published stack") if spec.memory else []
    )
    table = Table(
        spec.name,
        spec.title,
        [
            Column("Board"),
            Column("Operation", "code"),
            Column("Published options", "code"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            *t.numbers("Published", "Speed-up"),
            *memory,
            Column("What differs", "differences"),
        ],
        origin=spec.where,
        remarks=[f"Speed-up holds our cycles against those of {guide.paper.source}."],
    )
    if spec.memory:
        table.remarks.append("Sizes are bytes. Published flash is the paper's code plus data.")
    wanted = (guide.paper.source, context.subject, spec.where)
    published = [f for f in context.literature.figures if (f.source, f.scheme, f.where) == wanted]
    for theirs in published:
        row = match(theirs, rows.get(theirs.operation, ()), guide.loose_options)
        if row:
            _add(context, table, row, theirs, spec.memory)
    if missing := len(published) - len(table.rows):
        table.remarks.append(f"Not in this run: {missing} of the paper's {len(published)} rows.")
    return table.trimmed()


def _add(context: Context, table: Table, row: Row, theirs: Figure, memory: bool) -> None:
    ours = context.figure(row)
    sizes = (row.flash_bytes, theirs.flash_bytes, row.stack_bytes, theirs.stack_bytes)
    table.points.append(row)
    table.add(
        row.board,
        row.operation,
        " ".join(f"{name}={value}" for name, value in theirs.options.items()),
        t.count(ours.cycles if ours else None),
        t.method(row),
        t.count(theirs.cycles),
        t.ratio(theirs.cycles, ours.cycles if ours else None),
        *map(t.count, sizes if memory else ()),
        differences(context, table, ours, theirs) if ours else row.reason,
    )
