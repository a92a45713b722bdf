"""Timing points on the host in turns, so that the drift of its speed falls on all alike."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median, quantiles

from fourqbench.measure.interface import RunnerError
from fourqbench.measure.session import Session
from fourqbench.measure.timing import Measurement

TURNS = 41


def time_in_turns(points: Sequence[tuple[Session, Measurement]]) -> list[Measurement]:
    """The measurements with new cycles: for each timed case, its median over the turns."""
    turns: list[list[list[int]]] = [[] for _ in points]
    problems: dict[int, str] = {}
    for _ in range(TURNS):
        for index, (session, _) in enumerate(points):
            try:
                turns[index] += [] if index in problems else [_turn(session)]
            except RunnerError as error:
                problems[index] = str(error)
    return [
        Measurement("failed", problems[index]) if index in problems else _summed(first, its_turns)
        for index, ((_, first), its_turns) in enumerate(zip(points, turns, strict=True))
    ]


def _turn(session: Session) -> list[int]:
    results = session.call([case.inputs for case in session.point.timed_cases()[0]])
    if results[-1].fault:
        raise RunnerError(results[-1].fault)
    return [result.cycles for result in results]


def _summed(first: Measurement, turns: Sequence[Sequence[int]]) -> Measurement:
    low, middle, high = quantiles(map(median, turns), n=4)
    note = f"median, interquartile range {(high - low) / middle:.1%}"
    cycles = [round(median(case)) for case in zip(*turns, strict=True)]
    return replace(first, cycles=cycles, notes=(*first.notes, note), noisy=True)
