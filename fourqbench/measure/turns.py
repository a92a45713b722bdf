"""Timing points on the host in turns, so that the drift of its speed falls on all alike."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median, quantiles

from fourqbench.measure.interface import RunnerError
from fourqbench.measure.measurement import NO_COUNTER, Measurement
from fourqbench.measure.session import Session

TURNS = 41


def time_in_turns(points: Sequence[tuple[Session, Measurement]]) -> list[Measurement]:
    """The measurements with new cycles: for each timed case, its lower quartile over the turns.

    A turn's timings are first divided by the machine's pace in that turn. What is left is mostly a
    neighbour slowing one point and not another, which only ever adds time.
    """
    turns: list[list[list[int]]] = [[] for _ in points]
    problems: dict[int, str] = {}
    for _ in range(TURNS):
        for index, (session, first) in enumerate(points):
            try:
                turns[index] += [] if index in problems else [_turn(session, first)]
            except RunnerError as error:
                problems[index] = str(error)
    whole = [its_turns for index, its_turns in enumerate(turns) if index not in problems]
    paces = [median(turn) for turn in zip(*map(_paces, whole), strict=True)]
    return [
        Measurement("failed", problems[n]) if n in problems else _summed(first, turns[n], paces)
        for n, (_, first) in enumerate(points)
    ]


def _turn(session: Session, first: Measurement) -> list[int]:
    results = session.call([case.inputs for case in first.cases])
    if results[-1].fault:
        raise RunnerError(results[-1].fault)
    if not all(result.cycles for result in results):
        raise RunnerError(NO_COUNTER)
    return [result.cycles for result in results]


def _paces(turns: Sequence[Sequence[int]]) -> list[float]:
    """How long each of one point's turns took, as a multiple of its usual time."""
    times = [median(turn) for turn in turns]
    return [time / median(times) for time in times]


def _summed(
    first: Measurement, turns: Sequence[Sequence[int]], paces: Sequence[float]
) -> Measurement:
    low, middle, high = quantiles(map(median, turns), n=4)
    note = f"timed in turns, interquartile range {(high - low) / middle:.1%}"
    level = [[ticks / pace for ticks in turn] for turn, pace in zip(turns, paces, strict=True)]
    cycles = [round(quantiles(case, n=4)[0]) for case in zip(*level, strict=True)]
    return replace(first, cycles=cycles, notes=(*first.notes, note), noisy=True)
