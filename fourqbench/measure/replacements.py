"""Making sure that a scheme's own routine is what was measured."""

from collections.abc import Sequence

from fourqbench import elf
from fourqbench.measure.registry import find_runner
from fourqbench.measure.result import Result
from fourqbench.measure.session import Session
from fourqbench.plan.points import Point


def watches_calls(point: Point) -> bool:
    """Whether the point must run with a profile, for `never_called`."""
    return bool(point.scheme.replacements) and find_runner(point.runner).can_profile


def never_called(session: Session, results: Sequence[Result]) -> str:
    """Why these results say nothing of a replacement, or "" if each one took part.

    A runner with no profile cannot tell what ran; there the operation must at least reach it.
    """
    point = session.point
    accepted = [result for result in results if not result.refused]
    for function in point.scheme.replacements if accepted else ():
        called = function in elf.symbols(session.build.alone(point.operation))
        if called and watches_calls(point):
            contents = elf.read(session.elf)
            holder = contents.function_at(contents.symbols[function])
            ran = {frame.path[-1] for result in accepted for frame in result.frames}
            called = holder is not None and holder.name in ran
        if not called:
            return f"the replacement {function} is never called by {point.operation}"
    return ""
