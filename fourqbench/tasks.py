"""A sweep's unit of work: one build, and the points that it serves."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from fourqbench.build.firmware import Build, BuildError, build
from fourqbench.build.recipe import BuildTarget
from fourqbench.build.record import Reads
from fourqbench.errors import ToolError
from fourqbench.measure.interface import RunnerError
from fourqbench.measure.measurement import Measurement, measure, method_of
from fourqbench.measure.needs import require_tools
from fourqbench.measure.session import Session, target_of
from fourqbench.measure.turns import time_in_turns
from fourqbench.plan.points import Point, spell
from fourqbench.results import cache
from fourqbench.results.figures import group
from fourqbench.results.model import Row
from fourqbench.results.rows import make_row


@dataclass(frozen=True)
class SweepTask:
    """The points that one build serves, by their keys in the cache."""

    target: BuildTarget
    points: dict[str, Point]

    @property
    def is_live(self) -> bool:
        """Whether real hardware gives the figures, which then hold for this run alone."""
        return any(method_of(point) == "measured" for point in self.points.values())

    def build(self) -> Build:
        """Compile once, and link each point's operation."""
        return build(self.target, [point.operation for point in self.points.values()])


@dataclass(frozen=True)
class Outcome:
    """A point's row. It has a `key` to be cached under unless the tools failed, or it is live."""

    row: Row
    reads: Reads = field(default_factory=dict)
    key: str = ""


def plan_tasks(points: Sequence[Point]) -> tuple[list[SweepTask], list[Outcome]]:
    """The tasks, and the failures of the points whose tools are unusable.

    The largest come first, so that no core is left with a long one at the end.
    """
    builds = group(
        points, lambda p: (p.board.name, p.runner, p.scheme.name, spell(p.build_options))
    )
    tasks, failures = [], []
    problems: dict[object, str] = {}
    for name, its_points in builds.items():
        if (tools := (*name[:3], its_points[0].settings)) not in problems:
            try:
                require_tools(its_points)
                target = target_of(its_points[0])
                tasks.append(SweepTask(target, {cache.point_key(p, target): p for p in its_points}))
                continue
            except (ToolError, RunnerError) as error:
                problems[tools] = str(error)
        failed = Measurement("failed", problems[tools])
        failures += [Outcome(make_row(point, failed)) for point in its_points]
    return sorted(tasks, key=lambda task: -len(task.points)), failures


def run_task(task: SweepTask) -> Iterator[Outcome]:
    """Build once, then measure each point on its simulator."""
    for key, session, measurement in _measure(task):
        yield _outcome(task.points[key], session, measurement, key)


def run_live(tasks: Iterable[SweepTask]) -> Iterator[Outcome]:
    """Points on real hardware, one at a time. Those on the host are then timed in turns."""
    on_host = []
    for task in tasks:
        for key, session, measurement in _measure(task):
            if session and measurement.status == "ok" and not session.point.port:
                on_host.append((session, measurement))
            else:
                yield _outcome(task.points[key], session, measurement)
    for (session, _), measurement in zip(on_host, time_in_turns(on_host), strict=True):
        yield _outcome(session.point, session, measurement)


def _measure(task: SweepTask) -> Iterator[tuple[str, Session | None, Measurement]]:
    """There is no session where the tools failed."""
    try:
        built = task.build()
    except (BuildError, ToolError) as error:
        yield from ((key, None, Measurement("failed", str(error))) for key in task.points)
        return
    for key, point in task.points.items():
        try:
            yield key, Session(point, built), measure(point, built)
        except (BuildError, RunnerError, ToolError, OSError) as error:
            yield key, None, Measurement("failed", str(error))


def _outcome(
    point: Point, session: Session | None, measurement: Measurement, key: str = ""
) -> Outcome:
    row = make_row(point, measurement)
    if not session:
        return Outcome(row)
    return Outcome(row, session.build.record.read_for(point.operation), key)
