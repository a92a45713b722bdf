"""Running known answers on a target."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from fourqbench.build.firmware import DoesNotFitError, build
from fourqbench.errors import InputError, NoResultError, choose
from fourqbench.measure.inputs import CaseMaker
from fourqbench.measure.judge import describe, judge
from fourqbench.measure.needs import require_tools
from fourqbench.measure.replacements import never_called, watches_calls
from fourqbench.measure.result import Result
from fourqbench.measure.session import Session, target_of
from fourqbench.plan.boards import Board
from fourqbench.plan.cases import Case
from fourqbench.plan.points import Point, resolve_options, spell
from fourqbench.plan.schemes import Scheme
from fourqbench.plan.settings import LENGTH
from fourqbench.plan.vectors import load_cases


@dataclass(frozen=True)
class Checked:
    """The outcome of one operation's cases on one build."""

    operation: str
    options: str
    cases: int
    failures: tuple[str, ...]
    passed: int


@dataclass(frozen=True)
class CheckPlan:
    """The cases to run, by build and operation, and how many the chosen options rule out."""

    builds: Sequence[Sequence[tuple[Point, Sequence[Case]]]]
    ruled_out: int

    def run(self) -> Iterator[Checked]:
        """Build and run each in turn."""
        for group in self.builds:
            target = target_of(group[0][0])
            for point, cases in group:
                label = spell(_used(point))
                try:
                    built = build(target, [other.operation for other, _ in group])
                    failures = _run_cases(Session(point, built), cases)
                    passed = len(cases) - len(failures)
                except DoesNotFitError as error:
                    failures, passed = [f"does not fit: {error}"], 0
                except NoResultError as error:
                    failures, passed = [str(error)], 0
                yield Checked(point.operation, label, len(cases), tuple(failures), passed)


def _used(point: Point) -> dict[str, str]:
    names = point.scheme.choices(point.board, point.operation, point.changed)
    return point.scheme.in_effect({name: point.options[name] for name in names})


def plan_check(
    board: Board,
    scheme: Scheme,
    options: Mapping[str, object] | None = None,
    vectors: Path | None = None,
    operations: Sequence[str] = (),
) -> CheckPlan:
    """Group the cases by build. An option that is not given follows each case, or its default."""
    given = resolve_options(board, scheme, options or {})
    length = None if LENGTH in scheme.manifest.options else given.pop(LENGTH, None)
    wanted = {choose("operation", name, scheme.manifest.operations) for name in operations}
    cases = load_cases(vectors, scheme.manifest) if vectors else scheme.cases
    cases = [case for case in cases if not wanted or case.operation in wanted]
    defaults = scheme.defaults(board)
    choices = {name: scheme.choices(board, name) for name in scheme.manifest.operations}
    builds: dict[str, dict[str, tuple[Point, list[Case]]]] = {}
    ruled_out = 0
    for case in cases:
        chosen = {**defaults, **case.options, **given}
        possible = all(chosen[name] in values for name, values in choices[case.operation].items())
        possible &= length in (None, str(case.length)) or not scheme.takes_length(case.operation)
        if not (possible and case.applies(chosen) and chosen.keys() == defaults.keys()):
            ruled_out += 1
            continue
        point = Point(board, scheme, case.operation, chosen, board.file.bench.runner)
        builds.setdefault(spell(chosen), {}).setdefault(case.operation, (point, []))[1].append(case)
    if not builds:
        raise InputError(f"{vectors or scheme.path}: no known answer applies to this build.")
    groups = [list(group.values()) for group in builds.values()]
    require_tools([groups[0][0][0]])
    return CheckPlan(groups, ruled_out)


def _run_cases(session: Session, cases: Sequence[Case]) -> list[str]:
    """A fault ends a batch, so the rest start again."""
    unaligned = session.point.scheme.manifest.unaligned
    cases = CaseMaker(session).seeded(cases)
    failures = []
    seen: list[Result] = []
    while rest := cases[len(seen) :]:
        results = session.call(
            [case.inputs for case in rest],
            expected=[case.outputs for case in rest],
            misalign=[(len(seen) + n) % 4 if unaligned else 0 for n in range(len(rest))],
            profile=watches_calls(session.point),
        )
        for case, result in zip(rest, results, strict=False):
            if problem := judge(case, result, session.point.spec):
                failures.append(describe(case, problem))
        seen += results
    if not failures and (problem := never_called(session, seen)):
        return [problem]
    return failures
