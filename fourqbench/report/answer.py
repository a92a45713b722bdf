"""What a page shows for each choice of board and task."""

import glob
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from fourqbench.energy.budget import USES
from fourqbench.energy.solutions import Solution
from fourqbench.energy.task import Task, Way, role_of
from fourqbench.report import table as t
from fourqbench.report.builds import MEMORIES, OptionGrid, memory_plots, pareto_front, work
from fourqbench.report.charts import Grid, Plot
from fourqbench.report.comparison import Lane, Lineup, Reading, lane, unlike
from fourqbench.report.context import Context
from fourqbench.report.headline import board_notes, cycles
from fourqbench.report.lengths import length_chart
from fourqbench.report.rivals import Contender, contenders
from fourqbench.results.figures import group
from fourqbench.results.lengths import lines
from fourqbench.results.model import Row, parse_options
from fourqbench.units import show, show_clock

# These bound the page. Every task is whole; past them, a bare operation is in the tables alone.
MOST_VIEWS, MOST_CHARTS = 200, 100
MOST_BUILDS = 6  # lanes for one scheme's other builds

_Builds = dict[tuple[object, ...], list[Row]]


@dataclass
class View:
    """One task on one board."""

    losses: list[Row] = field(default_factory=list)  # its operations that failed or do not fit
    contenders: Sequence[Contender] = ()
    verdict: str = ""
    rivals: list[str] = field(default_factory=list)
    tiles: dict[str, Reading] = field(default_factory=dict)
    schemes: Lineup | None = None
    builds: Lineup | None = None
    charts: list[Plot | Grid] = field(default_factory=list)

    @property
    def lead(self) -> Contender | None:
        return next(iter(self.contenders), None)


@dataclass(frozen=True)
class Answers:
    """Every view, by board and task, and what depends on only one of the two."""

    tasks: dict[str, Task]
    operations: list[str]  # those of `tasks` that are a bare operation
    views: dict[tuple[str, str], View]
    opening: tuple[str, str]
    boards: dict[str, tuple[str, Lineup]]  # by task: the leading scheme, on every board
    lengths: dict[str, list[Plot]]  # by board
    notes: dict[str, list[str]]  # by board


def answers(context: Context, sweeps: Sequence[OptionGrid]) -> Answers:
    """The run must have rows."""
    builds = group(context.run.rows, work)
    tasks: dict[str, Task] = {}
    views: dict[tuple[str, str], View] = {}
    for name, task in (context.tasks | _other_operations(context)).items():
        if name not in context.tasks and len(views) >= MOST_VIEWS:
            break
        is_drawn = name in context.tasks or sum(len(v.charts) for v in views.values()) < MOST_CHARTS
        for board in context.boards:
            found = contenders(context, board, task)
            view = _view(found, builds) if found else View()
            view.losses = _losses(context, board, task)
            view.charts = _charts(found, builds, sweeps) if found and is_drawn else []
            if found or view.losses:
                tasks[name], views[board, name] = task, view

    def appeal(key: tuple[str, str]) -> tuple[object, ...]:
        """The leading scheme's first task that it does itself, where it has the most rivals."""
        lead, rivals = views[key].lead, len(views[key].contenders)
        if not lead:
            return (True,)
        rank = context.schemes.index(lead.rows[0].scheme)
        return False, rank, lead.solution.times, list(tasks).index(key[1]), -rivals

    compared = {name: _boards(context, name, views) for name in tasks}
    return Answers(
        tasks,
        [name for name in tasks if name not in context.tasks],
        views,
        min(views, key=appeal),
        {name: found for name, found in compared.items() if found},
        {board: _length_charts(rows) for board, rows in context.boards.items()},
        {board: board_notes(context, board) for board in context.boards},
    )


def _other_operations(context: Context) -> dict[str, Task]:
    """Those that are no task by themselves, but for the arithmetic beneath a shipped scheme."""
    ways = [way for task in context.tasks.values() for way in task.ways]
    alone = [way.operations[0] for way in ways if len(way.operations) == 1]
    names: list[str] = []
    for scheme in context.schemes:
        own = dict.fromkeys(row.operation for row in context.run.rows if row.scheme == scheme)
        rest = [name for name in own if not any(fnmatchcase(name, task) for task in alone)]
        is_known = scheme in context.literature.guide.schemes and len(rest) < len(own)
        names += [name for name in rest if role_of(name) or not is_known]
    return {
        name: Task(title=name, ways=[Way(operations=[glob.escape(name)])])
        for name in names
        if name not in context.tasks
    }


def _losses(context: Context, board: str, task: Task) -> list[Row]:
    patterns = [name for way in task.ways for name in way.operations]
    lost = (row for own in context.usual(board) for row in own if not _works(row))
    return [row for row in lost if any(fnmatchcase(row.operation, name) for name in patterns)]


def _view(found: Sequence[Contender], builds: _Builds) -> View:
    view, lead = View(contenders=found), found[0]
    ours = sorted((c for c in found[1:] if c.rows), key=lambda c: c.solution.cycles)
    theirs = [c for c in found if not c.rows]
    lanes = [lane("", c.title, _detail(c, lead), c, lead) for c in (lead, *ours)]
    others = _other_builds(lead, builds[work(lead.rows[0])])
    total = sum(map(_works, builds[work(lead.rows[0])])) - 1
    some = f"{len(others)} of {total:,} other builds" if total > len(others) else "Other builds"
    if others and any(c.title != lead.title for c in ours):
        view.builds = Lineup(
            [_build_lane("", lead, lead), *(_build_lane(some, c, lead) for c in others)]
        )
    else:
        varied = {name for c in others for name in parse_options(c.variant)}
        own = (f"{k}={v}" for k, v in lead.solution.first.options.items() if k in varied)
        heading = f"{some}, against {' '.join([lead.title, *own])}"
        lanes += [_build_lane(heading, c, lead) for c in others]
    heading = "Published for the same CPU and priced at this clock; chip and compiler may differ"
    lanes += [lane(heading, c.title, _detail(c, lead), c, lead) for c in theirs]
    view.schemes, view.tiles = Lineup(lanes), _tiles(lead, lanes[0])

    spent = [
        view.tiles[name].text.replace(" ", "\N{NO-BREAK SPACE}")
        for name in ("Time", "Energy")
        if name in view.tiles
    ]
    name = f"{lead.title} {lead.variant}".strip()
    about = "about " * (lead.solution.times > 1)
    view.verdict = (
        f"{name} takes {about}{' and '.join(spent) or f'{lead.solution.cycles:,} cycles'}"
    )
    view.rivals = [
        *_nearest("rival in this run", lead, ours),
        *_nearest("published rival", lead, theirs),
    ]
    return view


def _charts(
    found: Sequence[Contender], builds: _Builds, sweeps: Sequence[OptionGrid]
) -> list[Plot | Grid]:
    """Of the builds of each scheme that does the task in one operation, as the lead does it."""
    single = (c for c in found if len(c.rows) == c.solution.times == 1 and not unlike(c, found[0]))
    works = [builds[work(same[0].rows[0])] for same in group(single, lambda c: c.title).values()]
    has_choice = any(sum(map(_works, rows)) > 1 for rows in works)
    leads = {row.key[:3] for row in found[0].rows}
    grids = (sweep.chart() for sweep in sweeps if sweep.first.key[:3] in leads)
    return [*(memory_plots("", "", works) if has_choice else ()), *grids]


def _works(row: Row) -> bool:
    return cycles(row) is not None


def _detail(one: Contender, lead: Contender) -> str:
    """The lead's own notes stand beneath the chart."""
    notes = (note for note in one.notes if note not in lead.notes)
    words = (one.solution.operations, one.variant, one.solution.first.source, *notes)
    return " · ".join(filter(None, words))


def _other_builds(lead: Contender, rows: Sequence[Row]) -> list[Contender]:
    """The fastest, the smallest in each memory, and then those nearest to the defaults."""
    if len(lead.rows) > 1 or lead.solution.times > 1:
        return []
    fronts = [pareto_front(rows, size) for size in MEMORIES.values()]
    ends = [front[end] for front in fronts if front for end in (-1, 0)]
    nearest = sorted(filter(_works, rows), key=lambda row: row.changed.count("="))
    chosen = {id(row): row for row in (*ends, *nearest) if row is not lead.rows[0]}
    figures = lead.context.figures(list(chosen.values())[:MOST_BUILDS])
    figures.sort(key=lambda figure: figure.cycles)
    return [Contender(lead.context, lead.board, Solution((f,)), f.clock_hz) for f in figures]


def _build_lane(heading: str, one: Contender, lead: Contender) -> Lane:
    return lane(heading, one.variant or "defaults", one.solution.operations, one, lead)


def _nearest(who: str, lead: Contender, others: Sequence[Contender]) -> list[str]:
    rivals = [c for c in others if c.title != lead.title and not unlike(c, lead)]
    if not rivals or not lead.solution.cycles:
        return []
    best = min(rivals, key=lambda c: c.solution.cycles)
    remarks = ", ".join(filter(None, [best.variant, *best.method.split(", ")[1:]]))
    speed = t.speed(best.solution.cycles, lead.solution.cycles)
    return [f"Fastest {who}: {best.title}, {speed}{f' ({remarks})' if remarks else ''}."]


def _tiles(lead: Contender, own: Lane) -> dict[str, Reading]:
    """The lead's readings, each with what it is made of."""
    row, cost, life = lead.rows[0], lead.cost, lead.life
    clock = f" at {show_clock(lead.clock_hz)}" if lead.clock_hz else ""
    parts = {"stack": row.stack_bytes, "static": row.ram_bytes, "heap": row.heap_bytes}
    ram = " + ".join(f"{size:,} {name}" for name, size in parts.items() if size)
    asides = {
        "Time": f"{lead.solution.cycles:,} cycles{clock}, {lead.method}",
        "Cycles": lead.method,
        "Energy": "",
        "Flash": "code and tables" if len(lead.rows) == 1 else "its largest operation",
        "RAM": ram if len(lead.rows) == 1 else "its largest operation",
        "Battery life": "",
    }
    if cost and life:
        computing, radio = (show(part, "J") for part in (cost.compute_joules, cost.radio_joules))
        asides["Energy"] = f"{computing} computing + {radio} radio, modelled"
        use, share = max(life.shares.items(), key=lambda pair: pair[1])
        why = "the shelf life" if life.is_capped else f"{USES[use].lower()} takes {share:.0%}"
        asides["Battery life"] = f"at one a minute, modelled; {why}"
    return {
        n: Reading(own.readings[n].text, text) for n, text in asides.items() if n in own.readings
    }


def _boards(
    context: Context, task: str, views: dict[tuple[str, str], View]
) -> tuple[str, Lineup] | None:
    leads = [view.lead for (_, name), view in views.items() if name == task and view.lead]
    first = min(leads, key=lambda c: context.schemes.index(c.rows[0].scheme), default=None)
    same = [lead for lead in leads if first and lead.title == first.title]
    lanes = []
    for one in sorted(same, key=lambda c: c.seconds or math.inf):
        node = context.catalog.node_for(one.board)
        words = [one.clock_hz and show_clock(one.clock_hz), node and node.radio_name]
        words += [node and node.battery_name, one.variant]
        words += [one.solution.operations] * (len({c.solution.operations for c in same}) > 1)
        words += one.notes
        lanes.append(lane("", one.board, " · ".join(map(str, filter(None, words))), one, None))
    return (same[0].title, Lineup(lanes, reach=math.inf)) if len(same) > 1 else None


def _length_charts(rows: Sequence[Row]) -> list[Plot]:
    """One for each kind of work, since a signature's fixed cost would flatten a cipher's line."""
    kinds = group(lines(rows), lambda fit: role_of(fit.rows[0].operation) or "other")
    return [length_chart("", f"{kind.capitalize()} operations", own) for kind, own in kinds.items()]
