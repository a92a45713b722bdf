"""The levels at which a trace's current stays, and when it is at each.

Samples are averaged into cells, and each cell is replaced by the median of five, which removes
spikes. The commonest values become bands, as wide as their noise. A band is a level if the current
stays in it, and does not merely pass through it on a ramp.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fourqbench.errors import InputError
from fourqbench.trace.cells import Floats
from fourqbench.trace.recording import GAP_STEPS, Recording
from fourqbench.trace.spans import MIN_SAMPLES, Spans
from fourqbench.units import show

CELL_SECONDS = 1e-4  # longer than a regulator's ripple, and shorter than public-key operations
MIN_CELLS = 200
MAX_BANDS = 40
NOISY_VOTE = 0.01
SHIFTS = 3  # of a band towards the middle of its values
MAX_STRETCHES = 1_000_000

# A band reaches the largest of these to either side.
BAND_SHARE = 0.10
BAND_AMPERES = 5e-6
BAND_DEVIATIONS = 2.5
BAND_STEPS = 1.5  # of the meter's resolution

RAMP = 0.15  # of a band's width, from each third of a stretch to the next
PROBED_STRETCHES, PROBED_CELLS = 15, 2000

# A level above the lowest is worth naming if it has either of these.
MIN_CHARGE_SHARE = 0.01
MIN_TIME_SHARE = 0.05

_SIDES = np.array([-1.0, 1.0])


class CurrentBand(NamedTuple):
    """A range of currents, and the standard deviation of a cell in it."""

    low: float
    centre: float
    high: float
    noise: float


@dataclass(frozen=True)
class Level:
    """A current at which the trace stays."""

    amperes: float
    seconds: float
    band: CurrentBand
    stretches: Spans

    @property
    def typed(self) -> str:
        """Its current as an option's value: `15.2mA`."""
        return show(self.amperes, "A").replace(" ", "").replace("µ", "u")


@dataclass(frozen=True)
class Survey:
    """A trace's levels, from the lowest."""

    levels: list[Level]
    width: int  # samples in a cell
    values: Floats  # of evenly spaced cells, the first and the last among them


def survey(path: Path, recording: Recording) -> Survey:
    """In cells of `CELL_SECONDS` or, if those show no second level, the finest that can be had."""
    coarse = min(round(CELL_SECONDS / recording.step), recording.count // MIN_CELLS)
    found = _survey(path, recording, max(coarse, recording.grain.samples))
    if len(found.levels) < 2 and coarse > recording.grain.samples:
        finer = _survey(path, recording, recording.grain.samples)
        return finer if len(finer.levels) == 2 else found
    return found


def _survey(path: Path, recording: Recording, width: int) -> Survey:
    stride = -(-(recording.count // width) // len(recording.overview))
    kept = []
    for first, smooth, change in _all_cells(recording, width):
        kept.append(np.stack([smooth, change])[:, -first % stride :: stride].copy())
    values, changes = np.concatenate(kept, axis=1)
    bands = _bands(values, changes, recording.grain.amperes)
    steady = [
        (band, spans)
        for band, spans in zip(bands, _stretches(path, recording, width, bands), strict=True)
        if spans and _is_steady(recording, width, band, spans)
    ]
    parts = [spans.shrunk(width) for _, spans in steady]  # an outermost cell may be part outside
    totals = recording.integrate_each([*parts, *(spans for _, spans in steady)])
    levels = [
        Level(_current(band, inner.amperes), float(whole.seconds.sum()), band, spans)
        for (band, spans), inner, whole in zip(steady, totals, totals[len(parts) :], strict=False)
        if inner.seconds.any()
    ]
    values = np.append(values, smooth[-1])
    return Survey(_worth_naming(levels, values, recording), width, values)


def _current(band: CurrentBand, mean: float) -> float:
    """The mean, unless spikes have moved it out of the band."""
    return mean if band.low <= mean <= band.high else band.centre


def _worth_naming(levels: Sequence[Level], values: Floats, recording: Recording) -> list[Level]:
    seconds = recording.count * recording.step
    # A meter that changes its range may read below zero for a moment.
    levels = [a for a in levels if a.amperes >= 0 or a.seconds > MIN_TIME_SHARE * seconds]
    if not levels:
        return []
    floor = levels[0].amperes
    awake = float(np.mean((values - floor) * (values > levels[0].band.high))) * seconds
    return [
        level
        for level in levels
        if level is levels[0]
        or level.seconds > MIN_TIME_SHARE * seconds
        or level.seconds * (level.amperes - floor) > MIN_CHARGE_SHARE * awake
    ]


def _all_cells(recording: Recording, width: int) -> Iterator[tuple[int, Floats, Floats]]:
    """Each block's first cell, and what `_cells` says of it."""
    count, size = recording.count // width, max(1, recording.block_samples // width)
    for first in range(0, count, size):
        yield first, *_cells(recording, width, first, min(first + size, count))


def _cells(recording: Recording, width: int, start: int, stop: int) -> tuple[Floats, Floats]:
    """The cells without their spikes, and how far each raw one is from the next but one."""
    block = recording.read((start - 2) * width, (stop + 2) * width + 1)
    means = block["current"][:-1].astype(np.float64)
    if width > 1:
        waits = np.diff(block["time"]).clip(recording.step / 1e6, GAP_STEPS * recording.step)
        means = np.average(means.reshape(-1, width), axis=1, weights=waits.reshape(-1, width))
    a, b, middle, c, d = (means[shift : len(means) - 4 + shift] for shift in range(5))
    one = np.maximum(np.minimum(a, b), np.minimum(c, d))  # the two that are neither the least
    other = np.minimum(np.maximum(a, b), np.maximum(c, d))  # nor the greatest of the four
    return middle.clip(np.minimum(one, other), np.maximum(one, other)), np.abs(c - b)


def _bands(values: Floats, changes: Floats, resolution: float) -> list[CurrentBand]:
    """Around the commonest value, then the commonest outside that band, and so on."""
    order = np.argsort(values)
    values, changes = values[order], changes[order]
    reaches = np.maximum(BAND_SHARE * np.abs(values), max(BAND_AMPERES, BAND_STEPS * resolution))
    # Quiet values go first, so that a noisy level's band stops short of its neighbours.
    votes = np.append(0, np.cumsum(np.where(changes < reaches / 2, 1, NOISY_VOTE)))
    below, above = votes[np.searchsorted(values, values + reaches / 2 * _SIDES[:, None])]
    crowds = above - below
    bands: list[CurrentBand] = []
    for _ in range(MAX_BANDS):
        if not crowds.any():
            break
        middle = peak = int(np.argmax(crowds))
        crowds[np.abs(values - values[peak]) <= reaches[peak] / 2] = 0
        for _ in range(SHIFTS):  # up the crowd's slope, which may be that of a known band
            near = np.searchsorted(values, values[middle] + reaches[peak] * _SIDES)
            middle = int(near.sum()) // 2
        centre, reach = float(values[middle]), float(reaches[middle])
        if any(band.low <= centre <= band.high for band in bands):
            continue
        least = max((band.high for band in bands if band.high < centre), default=-np.inf)
        most = min((band.low for band in bands if band.low > centre), default=np.inf)
        for _ in range(SHIFTS):  # as wide as its noise
            first, last = np.searchsorted(values, (centre + reach * _SIDES).clip(least, most))
            middle = int(first + last) // 2
            noise = float(np.median(changes[first:last])) / 0.954  # of a normal distribution
            centre, reach = float(values[middle]), max(reaches[middle], BAND_DEVIATIONS * noise)
        low, high = (centre + reach * _SIDES).clip(least, most).tolist()
        bands.append(CurrentBand(low, centre, high, noise))
        crowds[first:last] = 0
    return sorted(bands, key=lambda band: band.centre)


def _stretches(
    path: Path, recording: Recording, width: int, bands: list[CurrentBand]
) -> list[Spans]:
    """For each band, where the current stays in it."""
    lows, _, highs, _ = np.array(bands).T
    found, count, since, before = [], 0, 0, -1
    for first, smooth, _ in _all_cells(recording, width):
        kinds = np.searchsorted(lows, smooth) - 1
        kinds[smooth > highs[kinds]] = -1
        if first + len(kinds) == recording.count // width:
            kinds = np.append(kinds, -1)
        turns = np.flatnonzero(np.diff(kinds, prepend=before))
        starts, held = np.append(since, first + turns), np.append(before, kinds[turns])
        runs = np.stack([starts[:-1], starts[1:], held[:-1]])
        found.append(runs[:, (np.diff(starts) >= MIN_SAMPLES) & (held[:-1] >= 0)])
        since, before, count = starts[-1], held[-1], count + found[-1].shape[1]
        if count > MAX_STRETCHES:
            raise InputError(
                f"{path}: the current changes its level more than the limit of "
                f"{MAX_STRETCHES:,} times. Export a shorter part."
            )
    starts, stops, kinds = np.concatenate(found, axis=1)
    return [
        Spans(starts[kinds == kind] * width, stops[kinds == kind] * width).bridged(
            MIN_SAMPLES * width
        )
        for kind in range(len(bands))
    ]


def _is_steady(recording: Recording, width: int, band: CurrentBand, spans: Spans) -> bool:
    """Whether the longest stretches, for most of their time, neither rise nor fall throughout."""
    longest = np.argsort(-spans.lengths, kind="stable")[:PROBED_STRETCHES]
    steady = []
    for start, stop in np.stack([spans.starts, spans.stops], 1)[longest] // width:
        half = min((stop - start) // 6, PROBED_CELLS // 2)
        thirds = [
            np.median(_cells(recording, width, middle - half, middle + half + 1)[0])
            for middle in start + (stop - start) * np.array([1, 3, 5]) // 6
        ]
        rises = np.diff(thirds) / (band.high - band.low)
        steady.append(rises.min() < RAMP and rises.max() > -RAMP)
    return bool(np.average(steady, weights=spans.lengths[longest]) > 0.5)
