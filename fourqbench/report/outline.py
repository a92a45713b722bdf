"""What a report holds, in order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from fourqbench.energy.lifetime import Outlook
from fourqbench.report import (
    battery,
    builds,
    headline,
    lengths,
    other_papers,
    paper,
    points,
    provenance,
    rivals,
    tradeoffs,
)
from fourqbench.report.baseline import Baseline, against, find_baseline
from fourqbench.report.charts import Chart
from fourqbench.report.context import Context
from fourqbench.report.handshakes import handshake_table
from fourqbench.report.table import Table
from fourqbench.results.figures import group
from fourqbench.results.lengths import lines

METHODS = {
    "simulated": "Every instruction has a fixed, documented cost.",
    "modelled": "A model with a stated error: a pipeline's cycles, and all energy and lifetimes.",
    "measured": "Read from a hardware counter.",
    "published": "Quoted, with its source.",
}
MEASURES = {
    "Cycles": "One call, from its first instruction to its return, as a mean over the timed cases. "
    "Time is the cycles at the board's clock.",
    "Flash": "Code and tables, in a link that holds only what the operation reaches.",
    "RAM": "The deepest stack of those calls, the variables of that link and the heap's peak. "
    "The caller's buffers are not counted.",
    "Energy": "Modelled: the cycles at the chip's documented current, and the bytes on air with "
    "the radio's framing. Battery life adds waking, sleep, the idle link and self-discharge.",
}


@dataclass(frozen=True)
class Section:
    """A heading with tables."""

    name: str
    title: str
    intro: str
    tables: Sequence[Table]


@dataclass(frozen=True)
class Outline:
    """A whole report's words and tables, and the findings that its charts are also made from."""

    title: str
    subtitle: str
    warnings: list[str]
    sections: list[Section]
    outlooks: Sequence[Outlook] = ()
    sweeps: Sequence[builds.OptionGrid] = ()

    @property
    def tables(self) -> dict[str, Table]:
        return {table.name: table for section in self.sections for table in section.tables}


def outline(context: Context, baseline: Baseline | None = None) -> Outline:
    """The sections that the run has something to say in."""
    outlooks, sweeps = battery.outlooks(context), builds.sweeps(context)
    nodes = [node for board in context.boards if (node := context.catalog.node_for(board))]
    held = [against(context, "baseline", "Points", context.run.rows, baseline)] if baseline else []
    sections = [
        _section("baseline", "Against the baseline", "", held),
        _section(
            "summary",
            "Summary",
            "What one operation costs, with default options unless others are named.",
            [headline.summary_table(context)],
        ),
        _section(
            "rivals",
            "Schemes compared",
            "The run's schemes, then the figures published for the same CPU, fastest first.",
            [
                *rivals.rival_tables(context),
                handshake_table(context),
                *([] if baseline else _against_subject(context)),
            ],
        ),
        _section(
            "battery",
            "Battery life of whole devices",
            "A real device also sleeps, loses frames, and has a battery that drains by itself.",
            [battery.lifetime_table(result) for result in outlooks],
        ),
        _section("grids", "Grids of two options", "", [sweep.table() for sweep in sweeps]),
        _section("lengths", "Message lengths", "", [lengths.lengths_table(context.run.rows)]),
        _section(
            "choices",
            "Trade-offs",
            "",
            [tradeoffs.key_size_table(context), tradeoffs.clock_table(context)],
        ),
        _paper_section(context),
        _section(
            "other-papers",
            "Against the other papers",
            "Their tables in full, with our figure wherever the run has the same work.",
            other_papers.tables(context),
        ),
        _section(
            "results",
            "All points",
            "",
            [points.problems_table(context), points.points_table(context)],
        ),
        _section(
            "sources",
            "Provenance",
            "",
            [
                provenance.boards_table(context),
                provenance.constants_table(nodes + [result.scenario.node for result in outlooks]),
            ],
        ),
    ]
    schemes = context.schemes
    named = context.literature.title(schemes[0]) if schemes else "No results"
    others = f" and {plural(len(schemes) - 1, 'other scheme')}" if len(schemes) > 1 else ""
    size = plural(len(context.run.rows), "point")
    return Outline(
        title=f"{named}{others}: time, energy and memory",
        subtitle=f"{size} on {plural(len(context.boards), 'board')}",
        warnings=_warnings(context),
        sections=[section for section in sections if section.tables],
        outlooks=outlooks,
        sweeps=sweeps,
    )


def exported_charts(context: Context) -> list[Chart]:
    """The charts that `--charts` writes."""
    fits = group(lines(context.run.rows), lambda fit: fit.rows[0].board)
    return [
        *builds.board_plots(context),
        *rivals.energy_charts(context),
        *(lengths.length_chart(f"length-{board}", board, own) for board, own in fits.items()),
        *filter(None, map(battery.rate_chart, battery.outlooks(context))),
        *(sweep.chart() for sweep in builds.sweeps(context)),
    ]


def _section(name: str, title: str, intro: str, tables: list[Table]) -> Section:
    return Section(name, title, intro, [table for table in tables if table.rows])


def _paper_section(context: Context) -> Section:
    tables, source = paper.paper_tables(context), context.literature.guide.paper
    intro = f"Our figures beside those of {source.source}."
    absent = [spec.where for spec, t in zip(source.tables, tables, strict=True) if not t.rows]
    if absent:
        intro += f" This run has no points for {', '.join(absent)}."
    return _section("paper", "Against the paper", intro, [*tables, paper.energy_table(context)])


def _against_subject(context: Context) -> list[Table]:
    """With no baseline chosen, the other schemes are held against the one the paper is about."""
    rows = context.run.rows
    if not any(row.scheme == context.subject for row in rows):
        return []
    others = [row for row in rows if row.scheme != context.subject]
    subject = find_baseline(context, context.subject)
    return [against(context, "baseline", "Other schemes", others, subject)]


def _warnings(context: Context) -> list[str]:
    rows = context.run.rows
    counts = Counter(
        row.status if row.checked or row.status != "ok" else "unchecked" for row in rows
    )
    texts = {
        "failed": "Failed: {}.",
        "does-not-fit": "Too large for the chip: {}.",
        "unchecked": "Unchecked, for want of known answers: {}.",
    }
    warnings = [text.format(plural(counts[k], "point")) for k, text in texts.items() if counts[k]]
    return warnings if context.run.info.finished else ["This run did not finish.", *warnings]


def plural(count: int, noun: str) -> str:
    """A count with its noun: `1 point`, `2 points`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
