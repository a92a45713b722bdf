"""How long a duty-cycled device lasts with each build."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import combinations

from fourqbench.energy import libraries
from fourqbench.energy.budget import Budget, DeviceBuild, Prices, clock_of, traffic
from fourqbench.energy.builds import BuildSearch
from fourqbench.energy.catalog import Catalog, Scenario
from fourqbench.energy.cost import operation_cost, pulse_warnings
from fourqbench.energy.libraries import Library
from fourqbench.energy.offers import named
from fourqbench.energy.task import HELPERS, Task, Way, role_of
from fourqbench.energy.work import payload_only
from fourqbench.errors import unknown
from fourqbench.results.builds import TooManyBuildsError
from fourqbench.results.figures import group
from fourqbench.results.model import Row, Run, RunInfo
from fourqbench.results.published import literature
from fourqbench.units import show_span

_STOPPED = "the search for builds stopped"


@dataclass(frozen=True, eq=False)
class Lifetime:
    """A scenario's outcome with one build."""

    build: DeviceBuild
    typical: Budget
    best: Budget
    worst: Budget
    cryptography_share: float  # its computing and its bytes on air
    warnings: list[str]


@dataclass(frozen=True)
class Outlook:
    """A scenario's outcome with every build, the least power first."""

    scenario: Scenario
    tasks: Mapping[str, Task]
    libraries: Sequence[Library]
    lifetimes: list[Lifetime]
    without_cryptography: Lifetime
    left_out: list[str]
    uses_results: bool  # whether any build comes from the run, and not from the literature
    is_whole: bool  # whether every optional step is counted

    @property
    def leaders(self) -> list[Lifetime]:
        """The best build of each scheme, or mix of schemes. Published ones stand apart."""
        rivals = group(self.lifetimes, lambda life: rivalry(life.build))
        return [same[0] for same in rivals.values()]


def rivalry(build: DeviceBuild) -> tuple[str, bool]:
    """What the builds of one scheme have in common."""
    return build.scheme, bool(build.sources)


def outlook(
    scenario: Scenario,
    rows: Sequence[Row],
    catalog: Catalog,
    info: RunInfo | None = None,
    reference: Run | None = None,
) -> Outlook:
    """Work a scenario out with the schemes in `rows`, and those published for the node's CPU.

    If `rows` have no cipher or no hash for the node's board, those of `reference` serve.
    """
    node, prices = scenario.node, Prices(scenario)
    own = list(libraries.measured(Run(list(rows), info or RunInfo()), node))
    lent = _lent(own, list(libraries.measured(reference, node))) if reference else []
    known = [*own, *lent, *libraries.published(node)]
    tasks = {a.do: _task(a.do, catalog, own) for a in scenario.activities if a.do}
    builds, left_out, is_whole = _search(prices, tasks, known) if tasks else ([], [], True)
    left_out += _broken(tasks, [row for row in rows if row.board == node.board], own)
    used = {library for build in builds for library in build.libraries}
    if borrowed := dict.fromkeys(library.title for library in lent if library in used):
        names = ", ".join(borrowed)
        left_out.insert(0, f"From the reference run, as the results have none like them: {names}.")
    uses_results = not used.isdisjoint(own)
    if used and not uses_results:
        left_out.insert(0, f"Published figures only: {_gap(scenario)}.")

    cases = (prices, Prices(scenario, "best"), Prices(scenario, "worst"))
    bare = DeviceBuild([payload_only(activity) for activity in scenario.activities], {})
    bare_watts = prices.budget(bare).watts
    plain, *lifetimes = (_lifetime(cases, build, bare_watts) for build in (bare, *builds))
    lifetimes.sort(key=lambda life: (life.typical.rank, len(life.build.options)))
    return Outlook(scenario, tasks, known, lifetimes, plain, left_out, uses_results, is_whole)


def check(result: Outlook, rows: Sequence[Row], catalog: Catalog) -> None:
    """Refuse a scenario that names an unknown task or scheme, or that no build can serve."""
    scenario = result.scenario
    names = catalog.names(Task)
    operations = {row.operation for row in rows} | {f.operation for f in literature().figures}
    operations |= {name for library in result.libraries for name in library.timings}
    for index, activity in enumerate(scenario.activities):
        if not activity.do:
            continue
        place, task = ("activities", index), result.tasks[activity.do]
        if activity.do.lower() not in names and activity.do not in operations:
            known = dict.fromkeys([*names, *sorted(operations)])
            message = unknown("task or operation", activity.do, known)
            raise scenario.file.error([*place, "do"], message)
        if task.needs and not getattr(activity, task.needs):
            raise scenario.file.error(place, f"{activity.do} needs `{task.needs}`, with its bytes.")
        patterns = _patterns(task)
        able = [own for own in result.libraries if any(map(own.matching, patterns))]
        for name in (name for name in activity.scheme if not named(name, able)):
            others = ", ".join(dict.fromkeys(library.scheme for library in able)) or "none"
            raise scenario.file.error(
                [*place, "scheme"],
                f"no scheme named {name!r} has figures for {activity.do} on {_board(scenario)}. "
                f"Those that do: {others}. Sweep it, or name another.",
            )
    if not result.lifetimes and result.tasks:
        if stopped := [note for note in result.left_out if note.startswith(_STOPPED)]:
            raise scenario.file.error(["activities"], stopped[0])
        ours = [note for note in result.left_out if not note.startswith("Left out: published")]
        reasons = list(_lacking(result)) or ours or ["Run a sweep that has one.", *result.left_out]
        message = " ".join([f"{_gap(scenario)}, and no published figures serve.", *reasons])
        raise scenario.file.error(["activities"], message)


def _lent(own: Sequence[Library], others: Sequence[Library]) -> list[Library]:
    def roles(library: Library) -> set[str]:
        return set(map(role_of, library.timings))

    lacking = set(HELPERS).difference(*map(roles, own))
    return [library for library in others if roles(library) <= lacking]


def _task(name: str, catalog: Catalog, own: Sequence[Library]) -> Task:
    """An operation of the results, such as a user's `encrypt`, comes before a protocol."""
    if name.lower() in catalog.names(Task):
        task = catalog.get(Task, name)
        if not task.has_steps or name in _patterns(task) or not any(o.matching(name) for o in own):
            return task
    return Task(title=name, ways=[Way(operations=[name])])


def _patterns(task: Task) -> list[str]:
    return [pattern for way in task.procedures() for pattern in way.patterns]


def _search(
    prices: Prices, tasks: Mapping[str, Task], known: Sequence[Library]
) -> tuple[list[DeviceBuild], list[str], bool]:
    """Optional steps are dropped only where that lets the run's schemes, or any, do the rest."""
    steps = (step for task in tasks.values() for way in task.procedures() for step in way.steps)
    optional = list(dict.fromkeys(role_of(step.compute) for step in steps if step.optional))
    attempts = []
    for skipped in (s for n in range(len(optional) + 1) for s in combinations(optional, n)):
        search = BuildSearch(prices, tasks, known, skipped)
        try:
            builds = search.builds()
        except TooManyBuildsError as error:
            return [], [f"{_STOPPED} {error}"], False
        notes = [
            f"Not counted: the handshake's {role}, which the results cannot price. Sweep one on "
            f"{_board(prices.scenario)} with `matrix: {{length: [16, 64, 1024]}}`."
            for role in skipped
        ]
        is_ours = any(build.is_of_the_run for build in builds)
        notes += search.omissions.sentences()
        attempts.append(((is_ours, bool(builds)), builds, notes, not skipped))
        if is_ours:
            break
    return max(attempts, key=lambda attempt: attempt[0])[1:]


def _broken(
    tasks: Mapping[str, Task], rows: Sequence[Row], own: Sequence[Library]
) -> Iterator[str]:
    """The schemes in which no build of a wanted operation works."""
    patterns = {pattern for task in tasks.values() for pattern in _patterns(task)}
    working = {(library.scheme, name) for library in own for name in library.timings}
    broken = (
        row
        for row in rows
        if row.status != "ok" and (row.scheme, row.operation) not in working
        if any(fnmatchcase(row.operation, pattern) for pattern in patterns)
    )
    for scheme, (first, *_) in group(broken, lambda row: row.scheme).items():
        what = "failed" if first.status == "failed" else "does not fit the chip"
        yield f"Left out: {first.operation} of {literature().title(scheme)}, which {what}."


def _lacking(result: Outlook) -> Iterator[str]:
    """For each task, the operations that nothing has."""
    for name, task in result.tasks.items():
        missing = [
            dict.fromkeys(
                step.compute
                for step in way.steps
                if step.compute and not step.optional
                if not any(library.matching(step.compute) for library in result.libraries)
            )
            for way in task.procedures()
        ]
        if all(missing):
            yield f"For {name}, run a sweep that has {' and '.join(missing[0])}."


def _board(scenario: Scenario) -> str:
    return scenario.node.board or f"the node {scenario.node.name}, which names no board,"


def _gap(scenario: Scenario) -> str:
    needs = ", ".join(dict.fromkeys(activity.do for activity in scenario.activities if activity.do))
    return f"the results have no build for {_board(scenario)} that does {needs}"


def _lifetime(cases: Sequence[Prices], build: DeviceBuild, bare_watts: float) -> Lifetime:
    typical, best, worst = (prices.budget(build) for prices in cases)
    share = max(0, 1 - bare_watts / typical.watts) if typical.watts else 0
    warnings = list(_warnings(cases[0].scenario, build, typical))
    return Lifetime(build, typical, best, worst, share, warnings)


def _warnings(scenario: Scenario, build: DeviceBuild, budget: Budget) -> Iterator[str]:
    node, messages = scenario.node, traffic(scenario, build)
    sent, received = (int(any(m.sending == way for m in messages)) for way in (True, False))
    clocks = {clock_of(timing, node) for timing in build.timings.values()}
    costs = [operation_cost(node, 1, clock_hz=clock) for clock in clocks]
    yield from pulse_warnings(node, [operation_cost(node, 0, sent, received), *costs])
    yield from scenario.link.breaches(messages)
    overruns = [
        f"{activity.do or 'a message'} takes {show_span(activity.repeat * spent.seconds)}, which "
        f"does not fit its period of {show_span(activity.every)}."
        for activity, spent in zip(scenario.activities, budget.activities, strict=True)
        if activity.per_second * spent.seconds > 1
    ]
    if budget.duty > 1 and not overruns:
        yield f"the activities do not fit: they need {budget.duty:.0%} of the time."
    yield from overruns
