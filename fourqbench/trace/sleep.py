"""The sleep current, if the trace shows one."""

from typing import NamedTuple

import numpy as np

from fourqbench.trace.bursts import Bursts, named
from fourqbench.trace.levels import Level, Survey
from fourqbench.trace.load import Capture
from fourqbench.trace.recording import Recording
from fourqbench.trace.spans import Spans, union
from fourqbench.units import show

AWAKE = 0.25  # of the active current
MAX_PULSE_COULOMBS = 1e-6  # a regulator's refresh is part of sleep, and a radio's packet is not
LONG_REST = 0.1  # of the longest; a shorter rest may fall between two refreshes
MIN_REST = 0.1  # of the bursts' time, if the chip returns to it; a single rest needs as long
LOWER_SHARE = 0.01  # of a level's time, spent under half of it, shows that it is not the lowest
OUTLASTED = 4  # a lowest level that is held so much less than another may be an undershoot
MAX_UNCERTAINTY = 0.2


class Range(NamedTuple):
    """A figure, and how far it varies."""

    value: float
    low: float
    high: float


class Sleep(NamedTuple):
    """The current between the rests' quartiles, or None; and what the user should know."""

    amperes: Range | None
    warning: str = ""


def find_sleep(
    capture: Capture, survey: Survey, bursts: Bursts, active: float, chosen: float | None
) -> Sleep:
    """At the `chosen` level, or else at the lowest if nothing speaks against it."""
    if not survey.levels:
        return _none("the current is nowhere steady")
    level = survey.levels[0] if chosen is None else named(capture, survey, "--sleep", chosen)
    rests = _rests(capture.recording, survey, level, bursts)
    long = rests[rests.lengths >= LONG_REST * rests.lengths.max(initial=0)]
    totals = capture.recording.integrate(long.shrunk(long.lengths // 4))  # clear of the tails
    timed = totals.seconds > 0
    if not timed.any():
        return _none("the current is not steady for long enough outside the bursts")
    means, weights = totals.coulombs[timed] / totals.seconds[timed], totals.seconds[timed]
    low, high = np.quantile(means, [0.25, 0.75], weights=weights, method="inverted_cdf")
    value = totals.amperes
    others = [a for a in survey.levels[1:] if a is not level and 0 < a.amperes < AWAKE * active]
    hint = ""
    if others and chosen is None:
        longest = max(others, key=lambda other: other.seconds)
        hint = f"If {show(longest.amperes, 'A')} is your sleep mode, {_give(longest)}."

    grain, seconds = capture.recording.grain, float(weights.sum())
    cells = seconds / capture.recording.step / survey.width
    resolution = grain.coulombs * timed.sum() ** 0.5 / seconds or grain.amperes / 2
    if value * MAX_UNCERTAINTY <= level.band.noise / cells**0.5 + resolution:
        return _none("the meter cannot tell the current at rest from zero", hint)
    if hint and longest.seconds > OUTLASTED * level.seconds:
        return _none("the chip rests at more than one level, and seldom at the lowest", hint)
    if chosen is None and (doubt := _doubt(survey, level, rests, bursts, active)):
        return _none(doubt, f"If {show(level.amperes, 'A')} is the sleep current, {_give(level)}.")
    return Sleep(
        Range(value, max(0.0, min(float(low), value)), max(float(high), value)),
        hint and f"the chip rests at more than one level, and the lowest is used. {hint}",
    )


def _none(reason: str, hint: str = "") -> Sleep:
    return Sleep(None, f"the model has no sleep current: {reason}. {hint}".rstrip())


def _give(level: Level) -> str:
    return f"give --sleep {level.typed}"


def _rests(recording: Recording, survey: Survey, level: Level, bursts: Bursts) -> Spans:
    """The level's stretches outside the bursts, and the small pulses between them."""
    rests = level.stretches.without(_events(recording, level))
    rests = rests[rests.shared(bursts.spans) <= rests.lengths // 4]
    busy = union([bursts.spans, *(a.stretches for a in survey.levels if a is not level)])
    small = np.abs(recording.integrate(rests.gaps).coulombs) < MAX_PULSE_COULOMBS
    return rests.joined(small & (rests.gaps.shared(busy) == 0))


def _events(recording: Recording, level: Level) -> Spans:
    """Samples that are each too much for a pulse, as when a slow meter sees a radio's packet."""
    least = level.band.high + MAX_PULSE_COULOMBS / recording.step
    parts = []
    for first, block in recording.blocks():
        edges = first + np.flatnonzero(np.diff(block["current"] > least, prepend=0, append=0))
        parts.append(Spans(edges[::2], edges[1::2]))
    return union(parts)


def _doubt(survey: Survey, level: Level, rests: Spans, bursts: Bursts, active: float) -> str:
    if level.amperes > AWAKE * active:
        return "the chip hardly sleeps between the bursts"
    lower = survey.values < min(level.band.low, level.amperes / 2)
    own = (level.band.low <= survey.values) & (survey.values <= level.band.high)
    if lower[0] or lower[-1] or lower.sum() > LOWER_SHARE * own.sum():
        return "the current falls below its lowest steady level, but too briefly to measure"
    needed = bursts.spans.lengths.sum() * (MIN_REST if len(rests) > 1 else 1)
    if rests.lengths.sum() < needed:
        return "the rest is so short that it may be a part of waking up"
    return ""
