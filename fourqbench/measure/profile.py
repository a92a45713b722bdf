"""Where an operation's cycles and stack go, by function."""

from collections.abc import Sequence
from dataclasses import dataclass

from fourqbench.build.firmware import build
from fourqbench.errors import FailedError, InputError
from fourqbench.measure.inputs import CaseMaker
from fourqbench.measure.interface import Frame
from fourqbench.measure.judge import describe, judge
from fourqbench.measure.measurement import method_of
from fourqbench.measure.needs import require_tools
from fourqbench.measure.registry import find_runner
from fourqbench.measure.session import Session, target_of
from fourqbench.plan.points import Point, spell


@dataclass(frozen=True)
class FunctionCost:
    """One function, over all the places from which it was called."""

    name: str
    calls: int
    own_cycles: int
    total_cycles: int  # with its callees
    stack_bytes: int  # the deepest that the whole stack got while its own code ran


@dataclass(frozen=True)
class Profile:
    """One call of an operation, on its first timed case."""

    board: str
    scheme: str
    operation: str
    options: str
    method: str
    checked: bool
    note: str
    cycles: int
    stack_bytes: int
    interrupts_off_cycles: int | None
    functions: list[FunctionCost]  # the most own cycles first
    frames: Sequence[Frame]

    @property
    def title(self) -> str:
        """What was profiled."""
        return f"{self.scheme} {self.operation} on {self.board}"

    @property
    def summary(self) -> str:
        """The totals, and how far to trust them."""
        parts = [f"{self.cycles:,} cycles ({self.method})", f"{self.stack_bytes:,} bytes of stack"]
        parts += [self.note, "" if self.checked else "unchecked: no known answer"]
        return ", ".join(filter(None, parts))


def by_function(frames: Sequence[Frame]) -> list[FunctionCost]:
    """Fold a call tree. A recursive function's cycles count once in its total."""
    own: dict[str, list[Frame]] = {}
    totals: dict[str, int] = {}
    for frame in frames:
        own.setdefault(frame.path[-1], []).append(frame)
        for name in set(frame.path):
            totals[name] = totals.get(name, 0) + frame.own_cycles
    costs = [
        FunctionCost(
            name,
            calls=sum(node.calls for node in nodes),
            own_cycles=sum(node.own_cycles for node in nodes),
            total_cycles=totals[name],
            stack_bytes=max(node.stack_bytes for node in nodes),
        )
        for name, nodes in own.items()
    ]
    return sorted(costs, key=lambda cost: (-cost.own_cycles, cost.name))


def profile_point(point: Point) -> Profile:
    """Build a point and profile it. Raises what `Session.call` raises, or `FailedError`."""
    if not find_runner(point.runner).can_profile:
        raise InputError(
            f"{point.board.name} runs on the {point.runner} runner, which cannot profile. "
            "Choose a simulated board."
        )
    require_tools([point])
    session = Session(point, build(target_of(point), [point.operation]))
    timed = CaseMaker(session).timed()
    cases = [timed[-1], timed[0]]  # the first call may set things up once
    results = session.call(
        [case.inputs for case in cases], expected=[case.outputs for case in cases], profile=True
    )
    for case, result in zip(cases, results, strict=False):
        if problem := judge(case, result, point.spec):
            raise FailedError(describe(case, problem))
    return Profile(
        board=point.board.name,
        scheme=point.scheme.name,
        operation=point.operation,
        options=spell(point.options),
        method=method_of(point),
        checked=point.checked,
        note=result.note,
        cycles=result.cycles,
        stack_bytes=result.stack_bytes,
        interrupts_off_cycles=result.interrupts_off_cycles,
        functions=by_function(result.frames),
        frames=result.frames,
    )
