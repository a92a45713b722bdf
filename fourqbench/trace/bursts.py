"""Finding where the chip was computing: by a trigger pin, or by the level of the current."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from fourqbench.errors import InputError, choose
from fourqbench.trace.levels import Level, Survey
from fourqbench.trace.load import Capture
from fourqbench.trace.reader import Samples
from fourqbench.trace.spans import MIN_SAMPLES, Flags, Spans, union
from fourqbench.units import show

MAX_BURSTS = 100_000
VOTERS = 5  # a state counts if most of this many neighbours have it, which removes spikes and dips
MIN_RATIO = 1.2  # of the current under a pin that marks bursts, to the rest
MIN_SHARE = 0.02  # of the bursts' samples, for a level to count as part of them
NEAR = 0.2  # how far a chosen current may be from its level

# When the only level above the lowest is still not taken for computing.
MAX_ABOVE = 0.02  # the charge drawn well above it, as a share of its own
MAX_BELOW = 0.25  # the charge drawn on the way up and down
MAX_NOISE = 0.25  # of its current; a radio's packets vary by more
MIN_AMPERES_PER_HZ = 4e-12  # less is more likely sleep than a running core


class UndecidedError(Exception):
    """The trace does not say which of its levels is the computing. The message says why."""


@dataclass(frozen=True)
class Bursts:
    """Where the chip was computing, and what says so."""

    spans: Spans
    margin: int  # samples at each end that may be part asleep
    levels: Sequence[Level]
    pin: str | None = None
    threshold: float | None = None


def find_bursts(
    capture: Capture,
    survey: Survey,
    clock_hz: float,
    pin: str | None,
    threshold: float | None,
    levels: Sequence[float],
) -> Bursts:
    """By what is given; else by the one pin that the current follows, or by the one level."""
    if levels:
        return _at_levels(capture, survey, [named(capture, survey, "--level", a) for a in levels])
    if pin is not None:
        if not capture.pins:
            raise InputError(f"{capture.path}: --pin {pin}: the trace has no digital channels.")
        return _by_pin(capture, survey, choose("pin", pin, capture.pins))
    if threshold is not None:
        marker = f"the current above {show(threshold, 'A')}"
        spans = _runs(capture, lambda block: block["current"] > threshold, marker)
        bursts = Bursts(spans, 1, _within(survey, spans), threshold=threshold)
        remedy = ""
    elif followed := _followed_pin(capture):
        bursts, marker = _by_pin(capture, survey, followed), f"the current under pin {followed}"
        remedy = f" (if all of that is computing, give --pin {followed})"
    else:
        return _at_levels(capture, survey, [_only_level(capture, survey, clock_hz)])
    if len(bursts.levels) > 1:
        raise UndecidedError(f"{marker} has {len(bursts.levels)} levels{remedy}")
    return bursts


def named(capture: Capture, survey: Survey, option: str, amperes: float) -> Level:
    """The level that a user means by this current."""
    level = min(survey.levels, key=lambda level: abs(level.amperes - amperes), default=None)
    if not level or abs(level.amperes - amperes) > NEAR * amperes:
        known = ", ".join(show(level.amperes, "A") for level in survey.levels) or "none"
        raise InputError(
            f"{capture.path}: {option} {show(amperes, 'A')}: the current stays at no such level. "
            f"Its levels: {known}."
        )
    return level


def _only_level(capture: Capture, survey: Survey, clock_hz: float) -> Level:
    levels, values = survey.levels, survey.values
    if len(levels) > 2:
        raise UndecidedError(f"the current has {len(levels) - 1} levels above its lowest")
    # A capture that is cropped to one burst has no level of rest, but rises and falls.
    if not levels or (len(levels) == 1 and values[[0, -1]].max() >= levels[0].band.low / 2):
        toggling = _toggling(capture)
        hint = f"--pin {next(iter(toggling))}" if toggling else "--threshold or --level"
        typical = float(np.median(values))
        raise InputError(
            f"{capture.path}: no bursts: the current is mostly near {show(typical, 'A')}, and "
            f"stays at no higher level. Record both sleep and computing, or mark the bursts with "
            f"{hint}."
        )
    level, shown = levels[-1], show(levels[-1].amperes, "A")
    if levels[0].amperes < -abs(level.amperes):
        raise InputError(f"{capture.path}: no bursts: the current is negative. Swap the leads.")
    floor = levels[0].band.high if len(levels) > 1 else 0.0
    own = values[(level.band.low <= values) & (values <= level.band.high)].sum()
    if values[values > MIN_RATIO * level.band.high].sum() > MAX_ABOVE * own:
        peak = show(float(values.max()), "A")
        raise UndecidedError(f"the current is steady at {shown}, but other work draws up to {peak}")
    if (values[(floor < values) & (values < level.band.low)] - floor).sum() > MAX_BELOW * own:
        raise UndecidedError(f"the current is steady at {shown}, but much other work draws less")
    if level.band.noise > MAX_NOISE * level.amperes:
        raise UndecidedError(f"the current around {shown} is far from steady")
    if level.amperes < MIN_AMPERES_PER_HZ * clock_hz:
        raise UndecidedError(f"{shown} is too little for a core at this clock, and may be sleep")
    return level


def _at_levels(capture: Capture, survey: Survey, levels: Sequence[Level]) -> Bursts:
    spans = union(level.stretches for level in levels).bridged(MIN_SAMPLES * survey.width)
    _check_count(capture, len(spans))
    return Bursts(spans, survey.width, [a for a in survey.levels if any(a is b for b in levels)])


def _within(survey: Survey, spans: Spans) -> list[Level]:
    least = MIN_SHARE * spans.lengths.sum()
    return [level for level in survey.levels if spans.shared(level.stretches).sum() > least]


def _by_pin(capture: Capture, survey: Survey, pin: str) -> Bursts:
    bit = capture.pins.index(pin)
    spans = _runs(capture, lambda block: _pin_state(block, bit), f"the pin {pin} high")
    return Bursts(spans, 1, _within(survey, spans), pin=pin)


def _pin_state(samples: Samples, bit: int) -> Flags:
    state: Flags = (samples["pins"] >> bit & 1).astype(bool)
    return state


def _toggling(capture: Capture) -> dict[str, Flags]:
    overview = capture.recording.overview
    states = {name: _pin_state(overview, bit) for bit, name in enumerate(capture.pins)}
    return {name: high for name, high in states.items() if high.any() and not high.all()}


def _followed_pin(capture: Capture) -> str | None:
    current, toggling = capture.recording.overview["current"], _toggling(capture)
    followed = [
        name
        for name, high in toggling.items()
        if current[high].mean() > MIN_RATIO * abs(current[~high].mean())
    ]
    for other in followed[1:]:
        if not np.array_equal(toggling[other], toggling[followed[0]]):
            raise InputError(
                f"{capture.path}: the current rises with both {followed[0]} and {other}. "
                "Name the one that marks computing with --pin."
            )
    return followed[0] if followed else None


def _runs(capture: Capture, is_high: Callable[[Samples], Flags], marker: str) -> Spans:
    found, count, before = [], 0, False
    for first, block in capture.recording.blocks(margin=VOTERS // 2):
        high = np.convolve(is_high(block), np.ones(VOTERS, np.int8), "valid") > VOTERS // 2
        found.append(first + np.flatnonzero(np.diff(high, prepend=before)))
        before, count = high[-1], count + len(found[-1])
        _check_count(capture, count // 2)
    edges = np.concatenate([*found, np.full(count % 2, capture.recording.count)])
    spans = Spans(edges[::2], edges[1::2])
    if not (spans := spans[spans.lengths >= MIN_SAMPLES]):
        raise InputError(
            f"{capture.path}: no bursts: nowhere is {marker} for {MIN_SAMPLES} samples."
        )
    return spans


def _check_count(capture: Capture, count: int) -> None:
    if count > MAX_BURSTS:
        raise InputError(
            f"{capture.path}: more than the limit of {MAX_BURSTS:,} bursts. If they are noise, "
            "choose another --pin or --threshold."
        )
