"""Measuring a point: its cycles, stack and size, or the reason why it has none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean, median, stdev
from typing import Literal

from fourqbench.build.firmware import Build, DoesNotFitError
from fourqbench.build.size import Size
from fourqbench.build.unreached import flash_note
from fourqbench.errors import FailedError
from fourqbench.measure.inputs import CaseMaker
from fourqbench.measure.judge import describe, judge
from fourqbench.measure.mailbox import POISON
from fourqbench.measure.replacements import never_called, watches_calls
from fourqbench.measure.result import Result
from fourqbench.measure.session import Session
from fourqbench.plan.cases import Case, spread
from fourqbench.plan.cpus import Method
from fourqbench.plan.points import Point

_COUNTER_NOISE = 0.01  # on a real chip, the same call varies by less than this
_FEWEST_SAMPLES = 4
_VARIES = 0.1  # a range of cycles, as a share of their mean, that a few cases do not settle
_SAMPLE_CYCLES = 300_000_000  # for all of a point's samples
_OTHER_CYCLES = 30_000_000  # for the published answers that are not timed
NO_COUNTER = (
    "this machine gives no cycle counter. Run `sudo sysctl kernel.perf_event_paranoid=2`; a "
    "container must also allow perf_event_open, and a virtual machine must pass the counter on"
)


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
    heap_bytes: int | None = None
    cases: Sequence[Case] = ()  # the timed ones
    fram_hits_per_1000: int | None = None

    @property
    def typical_cycles(self) -> int | None:
        """The mean or, of noisy counts, the median; rounded to a whole cycle."""
        average = median if self.noisy else mean
        return round(average(map(Fraction, self.cycles))) if self.cycles else None


def method_of(point: Point) -> Method:
    """How the point's cycles come about. On a port there is a real chip with its own counter."""
    return "measured" if point.port else point.board.file.bench.method


def measure(point: Point, build: Build) -> Measurement:
    """Time a point. Raises `BuildError` or `RunnerError` if no verdict could be reached."""
    try:
        return _measure(Session(point, build))
    except DoesNotFitError as error:
        return Measurement("does-not-fit", str(error), size=build.size(point.operation))
    except FailedError as error:
        return Measurement("failed", str(error))


def _measure(session: Session) -> Measurement:
    point, maker = session.point, CaseMaker(session)
    timed = maker.timed()
    samples = point.spec.samples if all(case.published for case in point.known.timed) else 0
    if (lacking := min(samples, _FEWEST_SAMPLES) - len(timed)) > 0:
        made = 0 if point.known.timed else len(timed)
        timed += maker.made_up(made + lacking, start=made)
    first, steady = _time(session, maker, timed)
    if method_of(point) != "measured" and (more := _more_samples(maker, steady, samples)):
        steady += _run(session, [timed[0], *more])[1:]  # a fresh start has a first call again
        timed += more
    problem = never_called(session, [first, *steady]) or _unequal_cycles(point, timed, steady)
    if problem := problem or _unwritten_output(point, first, steady[0]):
        raise FailedError(problem)
    if point.runner == "host" and not all(result.cycles for result in steady):
        raise FailedError(NO_COUNTER)
    _check_others(session, maker, max(result.cycles for result in steady))
    return _summary(session, timed, first, steady, is_sampled=samples > 1)


def _time(session: Session, maker: CaseMaker, timed: list[Case]) -> tuple[Result, list[Result]]:
    """The first call, and one for each case.

    The first call may set things up once, so its case is timed again after the others. The inputs
    that must be refused follow, since an operation that does no work would accept them.
    """
    known = session.point.known
    cases = [*timed, timed[0], *(known.refusals or maker.forged(timed[0]))]
    expected = [case.outputs for case in cases]
    if not known.timed:  # the repeat's outputs then start as the complement of the first call's
        expected[0], expected[len(timed)] = (), _poison(session.point)
    results = _run(session, cases, expected)
    return results[0], [results[len(timed)], *results[1 : len(timed)]]


def _summary(
    session: Session, timed: list[Case], first: Result, steady: list[Result], *, is_sampled: bool
) -> Measurement:
    point, build, known = session.point, session.build, session.point.known
    cycles = [result.cycles for result in steady]
    size, leak = build.size(point.operation), max(0, steady[0].kept_bytes)
    notes = [
        *first.notes,
        known.note if known.timed else "",
        "no known answer to time at this length" if known.others and not known.timed else "",
        _first_call_note(point, first.cycles, steady[0].cycles),
        _spread_note(cycles) if is_sampled and method_of(point) != "measured" else "",
        f"leaks {leak:,} bytes of heap a call" if leak else "",
        flash_note(build.alone(point.operation), point.operation, size.flash_bytes),
    ]
    stack = max(result.stack_bytes for result in (first, *steady))
    heap = max(result.heap_bytes for result in (first, *([] if leak else steady)))
    said = tuple(filter(None, notes))
    accesses = sum(result.fram_accesses for result in steady)
    hits = round(1000 * sum(result.fram_hits for result in steady) / accesses) if accesses else None
    return Measurement(
        "ok", "", cycles, stack, size, said, heap_bytes=heap, cases=timed, fram_hits_per_1000=hits
    )


def _run(
    session: Session, cases: Sequence[Case], expected: Sequence[Sequence[bytes] | None] = ()
) -> list[Result]:
    point = session.point
    results = session.call(
        [case.inputs for case in cases],
        expected=expected or [case.outputs for case in cases],
        profile=watches_calls(point),
    )
    for case, result in zip(cases, results, strict=False):
        if problem := judge(case, result, point.spec):
            is_random = not (case.is_known or point.spec.made_from or case.outputs is None)
            if result.refused and is_random and not result.fault:
                sized = f" of length {point.length}" if point.spec.message is not None else ""
                problem = (
                    f"refused a random input: give the operation a known answer{sized} to time"
                )
            raise FailedError(describe(case, problem))
    return results


def _varies(cycles: Sequence[int]) -> bool:
    return max(cycles) - min(cycles) > _VARIES * mean(cycles)


def _more_samples(maker: CaseMaker, results: Sequence[Result], samples: int) -> list[Case]:
    """An operation that draws candidates until one suits needs many cases for a mean."""
    cycles = [result.cycles for result in results]
    count = min(samples, int(_SAMPLE_CYCLES / mean(cycles)))
    return maker.made_up(count, len(cycles)) if _varies(cycles) and count > len(cycles) else []


def _spread_note(cycles: Sequence[int]) -> str:
    if not _varies(cycles):
        return ""
    error = stdev(cycles) / len(cycles) ** 0.5 / mean(cycles)
    return f"mean of {len(cycles)} cases, standard error {error:.0%}"


def _check_others(session: Session, maker: CaseMaker, cycles: int) -> None:
    """Known answers that are not timed: the user's own, and an even sample of published ones."""
    others = session.point.known.others
    published = spread([case for case in others if case.published], max(2, _OTHER_CYCLES // cycles))
    if cases := [*(case for case in others if not case.published), *published]:
        with suppress(DoesNotFitError):  # longer messages than this point's need not fit
            _run(session, maker.seeded(cases))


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


def _poison(point: Point) -> tuple[bytes, ...]:
    return tuple(POISON * size for size in point.spec.output_sizes(point.length))


def _unwritten_output(point: Point, first: Result, repeat: Result) -> str:
    if point.known.timed:  # then the outputs have been compared
        return ""
    outputs = zip(_poison(point), first.outputs, repeat.outputs, strict=True)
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
