"""Runs a binary on many secrets, and finds where its path, cycles or addresses follow them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fourqbench.build.firmware import build
from fourqbench.errors import FailedError, InputError
from fourqbench.measure.inputs import CaseMaker
from fourqbench.measure.judge import describe, judge
from fourqbench.measure.lines import SourceMap
from fourqbench.measure.needs import require_tools
from fourqbench.measure.registry import find_runner
from fourqbench.measure.result import Result
from fourqbench.measure.session import Session, target_of
from fourqbench.plan.cases import Case
from fourqbench.plan.points import Point, spell

DEFAULT_SECRETS = 32
MAX_SECRETS = 100_000
_CAUSES = {
    "path": "a secret decides a branch",
    "cycles": "a secret decides how long an instruction takes",
    "operand": "a secret reaches a division, whose time on the chip follows its operands",
    "hidden": "a floating-point division may get a secret, and its operands cannot be traced",
    "ram": "a secret decides an address in RAM",
    "flash": "a secret decides an address in flash",
}


@dataclass(frozen=True)
class Observation:
    """An instruction whose behaviour followed the secret."""

    kind: str  # one of _CAUSES
    cause: str
    function: str
    source: str
    pc: int
    secret: tuple[str, ...]  # the first secret inputs that showed it, in hex


@dataclass(frozen=True)
class Verdict:
    """Notes are differences that cannot show in this chip's timing."""

    operation: str
    options: str
    secret_inputs: tuple[int, ...]
    secrets: int
    refused: int  # secrets left out of the comparison, since a refusal is public
    cycles_min: int
    cycles_max: int
    findings: tuple[Observation, ...]
    notes: tuple[Observation, ...]


def check_timing(
    points: Sequence[Point],
    *,
    secrets: int = DEFAULT_SECRETS,
    secret_inputs: Sequence[int] = (),
    seed: int = 0,
) -> list[Verdict]:
    """Check operations of one scheme on one board. `secret_inputs` overrides the manifest."""
    if not 2 <= secrets <= MAX_SECRETS:
        raise InputError(f"--secrets {secrets}: it must be from 2 to {MAX_SECRETS:,}.")
    if not find_runner(points[0].runner).can_profile:
        raise InputError(f"{points[0].board.name} is not simulated, so its path cannot be traced.")
    require_tools(points)
    chosen = [_secret_inputs(point, secret_inputs) for point in points]
    verdicts = []
    for point, numbers in zip(points, chosen, strict=True):
        together = [p.operation for p in points if p.build_options == point.build_options]
        session = Session(point, build(target_of(point), together))
        verdicts.append(_check(session, numbers, secrets, random.Random(seed)))
    return verdicts


def _secret_inputs(point: Point, given: Sequence[int]) -> tuple[int, ...]:
    """The first input, unless the user or the manifest says otherwise."""
    numbers = given or ([1] if point.spec.secrets is None else point.spec.secrets)
    case = point.timed_cases()[0][0]
    if not numbers:
        raise InputError(f"{point.operation} has no secret input. Name one with --secret-input.")
    for number in numbers:
        if not 1 <= number <= len(case.inputs) or not (case.inputs[number - 1] or case.seed):
            raise InputError(f"{point.operation} has no input {number} that could be a secret.")
    return tuple(numbers)


def _candidates(point: Point, number: int, length: int, source: random.Random) -> list[bytes]:
    """Edge values in turn with the known answers' own secrets, which hold the scheme's edges."""
    bits = 8 * length
    edges = [0, 2**bits - 1, 1, 2 ** (bits - 1), 2**bits // 3, 2 ** (bits - 1) - 1, 2, 2**bits - 2]
    edges += [2 ** (bits // 2) - 1, 2 ** (bits // 2)]
    known = {
        case.inputs[number - 1]
        for case in point.scheme.cases
        if case.operation == point.operation
        and case.name != "ordinary"
        and case.inputs[number - 1 :]
    }
    own = sorted(value for value in known if len(value) == length)
    source.shuffle(own)
    plain = [edge.to_bytes(length, "little") for edge in edges]
    mixed = [value for pair in zip(plain, own, strict=False) for value in pair]
    return list(dict.fromkeys([*mixed, *plain, *own]))


def _variants(
    point: Point, base: Case, numbers: Sequence[int], count: int, source: random.Random
) -> list[list[bytes]]:
    """The base case with other secrets: up to two thirds edge values, the rest random."""
    calls = [list(base.inputs) for _ in range(count)]
    for number in numbers:
        length = len(base.inputs[number - 1])
        values = _candidates(point, number, length, source)[: 2 * (count - 1) // 3]
        values += [source.randbytes(length) for _ in range(count - 1 - len(values))]
        for call, value in zip(calls[1:], values, strict=True):
            call[number - 1] = value
    return calls


def _derive_inputs(point: Point, calls: list[list[bytes]]) -> None:
    """Puts right the inputs that must match each call's secrets, such as its public key."""
    for number, operation in point.spec.derived_inputs.items():
        maker = replace(point, operation=operation)
        session = Session(maker, build(target_of(point), [operation]))
        secrets = [[call[n - 1] for n in point.spec.secrets or [1]] for call in calls]
        for call, result in zip(calls, session.call(secrets), strict=False):
            if result.fault:
                raise FailedError(f"{operation}: {result.fault}")
            call[number - 1] = result.outputs[0]


def _check(
    session: Session, numbers: tuple[int, ...], count: int, source: random.Random
) -> Verdict:
    point = session.point
    base = CaseMaker(session).timed()[0]
    calls = _variants(point, base, numbers, count, source)
    _derive_inputs(point, calls)
    warm_up, *results = session.call([base.inputs, *calls], trace=True)
    for result in (warm_up, *results[:1]):
        if problem := judge(base, result, point.spec):
            raise FailedError(describe(base, problem))
    spelt = [tuple(call[number - 1].hex() for number in numbers) for call in calls]
    if results[-1].fault:
        raise FailedError(f"{results[-1].fault} (secret {' '.join(spelt[len(results) - 1])})")
    accepted = [pair for pair in zip(spelt, results, strict=True) if not pair[1].refused]
    if len({secret for secret, _ in accepted}) < 2:
        raise FailedError("it refused every other secret, so nothing could be compared")
    seen = _observations(session, accepted)
    harmless = _harmless(point)
    cycles = [result.cycles for _, result in accepted]
    return Verdict(
        point.operation,
        spell(point.options),
        numbers,
        len(accepted),
        len(results) - len(accepted),
        min(cycles),
        max(cycles),
        findings=tuple(item for item in seen if item.kind not in harmless),
        notes=tuple(
            replace(item, cause=f"{item.cause}, which has no cache")
            for item in seen
            if item.kind in harmless
        ),
    )


def _observations(
    session: Session, accepted: Sequence[tuple[tuple[str, ...], Result]]
) -> list[Observation]:
    """One for each kind and source line."""
    first: dict[tuple[str, int], tuple[str, ...]] = {}
    for secret, result in accepted:
        for difference in result.differences:
            first.setdefault(difference, secret)
    if not first:
        return []
    places = SourceMap(session.elf, session.point.scheme.sources.root)
    found: dict[tuple[str, str, str], Observation] = {}
    for (kind, pc), secret in first.items():
        item = Observation(kind, _CAUSES[kind], places.function(pc), places.line(pc), pc, secret)
        found.setdefault((kind, item.function, item.source), item)
    return list(found.values())


def _harmless(point: Point) -> set[str]:
    """The memories in which a secret address is only a note."""
    promises = point.scheme.manifest.hides_addresses
    if any(point.build_options.get(name) in values for name, values in promises.items()):
        return set()
    threshold = point.board.file.bench.flash_cached_above_hz
    clock_hz = point.settings.clock_hz or 0
    cached = point.settings.wait_states or (threshold is not None and clock_hz > threshold)
    return {"ram"} if cached else {"ram", "flash"}
