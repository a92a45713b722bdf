"""The tables of the other curves' papers, with the run's figures beside the published ones."""

from dataclasses import replace

from fourqbench.report import table as t
from fourqbench.report.context import Context
from fourqbench.report.differences import differences
from fourqbench.report.paper import match
from fourqbench.report.table import Column, Table
from fourqbench.results.figures import Figure, group
from fourqbench.results.model import Row
from fourqbench.results.published import OtherTable

_Rows = dict[tuple[str, str], list[Row]]


def tables(context: Context) -> list[Table]:
    """Those for which the run has at least one counterpart."""
    rows = group(context.run.rows, lambda row: (row.scheme, row.operation))
    made = (_table(context, spec, rows) for spec in context.literature.guide.other_tables)
    return [table for table in made if table.points]


def _counterpart(context: Context, theirs: Figure, rows: _Rows) -> Row | None:
    guide = context.literature.guide
    known = guide.schemes.get(theirs.scheme)
    scheme, _, operation = (known.measured_as.get(theirs.operation, "") if known else "").partition(
        " "
    )
    candidates = [
        *rows.get((theirs.scheme, theirs.operation), ()),
        *rows.get((scheme, operation), ()),
    ]
    if theirs.cpu in guide.host_cpus:
        theirs = replace(theirs, cpu="host")
    # Of an ATmega128 and an XMEGA, the former stands beside a figure from "atmega".
    candidates.sort(key=lambda row: not row.board.startswith(theirs.chip))
    return match(theirs, candidates, guide.loose_options)


def _table(context: Context, spec: OtherTable, rows: _Rows) -> Table:
    sizes = ("Published flash", "Flash", "Published stack", "Stack") if spec.memory else ()
    table = Table(
        spec.name,
        spec.title,
        [
            Column("Scheme"),
            Column("Operation", "code"),
            Column("Published on"),
            *t.numbers("Published"),
            Column("Our point"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            *t.numbers("Speed-up", *sizes),
            Column("What differs", "differences"),
        ],
        origin=spec.origin,
        remarks=[
            "Speed-up holds our cycles against the published; across chips it is a rough guide."
        ],
    )
    for theirs in context.literature.figures:
        if any(selection.holds(theirs) for selection in spec.figures):
            _add(context, table, theirs, _counterpart(context, theirs, rows), spec.memory)
    return table.trimmed()


def _add(context: Context, table: Table, theirs: Figure, row: Row | None, memory: bool) -> None:
    ours = context.figure(row) if row else None
    cycles = ours.cycles if ours else None
    flash, stack = (row.flash_bytes, row.stack_bytes) if row else (None, None)
    point, remark = "", theirs.note
    if row:
        table.points.append(row)
        point = row.board if row.scheme == theirs.scheme else f"{row.scheme} {row.operation}"
        remark = differences(context, table, ours, theirs) if ours else row.reason
    table.add(
        f"{context.literature.title(theirs.scheme)} {table.mark(f'Source: {theirs.source}.')}",
        " ".join(
            [theirs.operation, *(f"{name}={value}" for name, value in theirs.options.items())]
        ),
        theirs.chip,
        t.count(theirs.cycles),
        point,
        t.count(cycles),
        t.method(row) if row else "",
        t.ratio(theirs.cycles, cycles, toned=False),
        *map(t.count, (theirs.flash_bytes, flash, theirs.stack_bytes, stack) if memory else ()),
        remark,
    )
