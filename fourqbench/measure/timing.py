"""Measuring a point: its cycles, stack and size, or the reason why it has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean, median
from typing import Literal

from fourqbench.build.firmware import Build, DoesNotFitError
from fourqbench.build.size import Size
from fourqbench.build.unreached import flash_note
from fourqbench.measure.check import describe, judge
from fourqbench.measure.mailbox import POISON
from fourqbench.measure.replacements import never_called, watches_calls
from fourqbench.measure.session import Result, Session
from fourqbench.plan.cpus import Method
from fourqbench.plan.points import Point
from fourqbench.plan.vectors import Case

_COUNTER_NOISE = 0.01  # on a real chip, the same call varies by less than this


@dataclass(frozen=True)
class Measurement:
    """`cycles` has one count per timed case."""

    status: Literal["ok", "does-not-fit", "failed"]
    reason: str = ""
    cycles: Sequence[int] = ()
    stack_bytes: int | None = None
    size: Size | None = None
    notes: Sequence[str] = ()
    noisy: bool = False

    @property
    def typical_cycles(self) -> int | None:
        """The mean or, of noisy counts, the median; rounded to a whole cycle."""
        average = median if self.noisy else mean
        return round(average(map(Fraction, self.cycles))) if self.cycles else None


def method_of(point: Point) -> Method:
    """How the point's cycles come about. On a port there is a real chip with its own counter."""
    return "measured" if point.port else point.board.file.bench.method


def measure(point: Point, build: Build) -> Measurement:
    """Time a point. Raises `BuildError` or `RunnerError` if no verdict could be reached.

    The first call may set things up once, so its case is timed again after the others. The inputs
    that must be refused follow, since an operation that does no work would accept them.
    """
    timed, answered = point.timed_cases()
    cases = [*timed, timed[0], *point.refusals]
    expected = [case.outputs for case in cases]
    poison = tuple(POISON * size for size in point.spec.outputs)
    if not answered:  # the repeat's outputs then start as the complement of the first call's
        expected[len(timed)] = poison
    session = Session(point, build)
    try:
        results = session.call(
            [case.inputs for case in cases],
            expected=expected,
            profile=watches_calls(point),
        )
    except DoesNotFitError as error:
        return Measurement("does-not-fit", str(error), size=build.size(point.operation))
    for case, result in zip(cases, results, strict=False):
        if problem := judge(case, result, point.spec):
            if result.refused and not answered and case.outputs is not None and not result.fault:
                problem = "refused a random input: give the operation a known answer to time"
            return Measurement("failed", describe(case, problem))

    first, steady = results[0], [results[len(timed)], *results[1 : len(timed)]]
    problem = never_called(session, [first, *steady]) or _unequal_cycles(point, timed, steady)
    if problem := problem or ("" if answered else _unwritten_output(poison, first, steady[0])):
        return Measurement("failed", problem)
    size = build.size(point.operation)
    notes = [
        first.note,
        _first_call_note(point, first.cycles, steady[0].cycles),
        flash_note(build.alone(point.operation), point.operation, size.flash_bytes),
    ]
    stack = max(result.stack_bytes for result in (first, *steady))
    cycles = [result.cycles for result in steady]
    return Measurement("ok", "", cycles, stack, size, tuple(filter(None, notes)))


def _unequal_cycles(point: Point, cases: Sequence[Case], results: Sequence[Result]) -> str:
    if not point.spec.constant_time or method_of(point) == "measured":
        return ""
    by_length: dict[tuple[int, ...], set[int]] = {}
    for case, result in zip(cases, results, strict=True):
        by_length.setdefault(tuple(map(len, case.inputs)), set()).add(result.cycles)
    for counts in by_length.values():
        if len(counts) > 1:
            spread = f"{min(counts):,} to {max(counts):,} cycles"
            return f"not constant time: {spread} over the timed cases"
    return ""


def _unwritten_output(poison: Sequence[bytes], first: Result, repeat: Result) -> str:
    outputs = zip(poison, first.outputs, repeat.outputs, strict=True)
    for number, (sent, one, other) in enumerate(outputs, 1):
        if sent and one == sent and other == bytes(byte ^ 0xFF for byte in sent):
            return f"never wrote its output {number}, so its work may not have run"
    return ""


def _first_call_note(point: Point, first: int, steady: int) -> str:
    """The host's runner warms each case up by itself, and so never times a first call."""
    if method_of(point) == "measured" and (
        not point.port or abs(first - steady) <= _COUNTER_NOISE * steady
    ):
        return ""
    return f"first call takes {first:,} cycles" if first != steady else ""
