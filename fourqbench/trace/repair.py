"""Undoing what exporters do to a trace: rounded times, and a smoothed current."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from fourqbench.errors import InputError
from fourqbench.trace.cells import Floats
from fourqbench.trace.reader import Samples
from fourqbench.trace.recording import GAP_STEPS, Grain, Recording
from fourqbench.trace.spans import Indices

ROUNDED = 0.1  # the share of rows that repeat a time, above which the times were rounded
END_ROWS = 5  # in which the energy column must have a value
PULSES_PER_CELL = 12


def has_rounded_times(recording: Recording) -> bool:
    """Whether the time column has fewer digits than the sampling needs."""
    return recording.repeats > ROUNDED * recording.count


def evenly_timed(path: Path, recording: Recording) -> Iterator[Samples]:
    """The samples at their mean interval, with a gap wherever the time jumps."""
    rates = [np.median(jumps / rows) for _, rows, jumps in _ticks(recording) if len(rows)]
    if not rates:
        raise InputError(f"{path}: the time advances only once. Export it with more digits.")
    longest = GAP_STEPS * np.median(rates)
    seconds, count = np.sum(
        [
            (jumps[usual].sum(), rows[usual].sum())
            for _, rows, jumps in _ticks(recording)
            for usual in [jumps / rows <= longest]
        ],
        axis=0,
    )
    step, skipped = seconds / count, 0.0
    for (first, block), (ends, rows, jumps) in zip(
        recording.blocks(), _ticks(recording), strict=True
    ):
        gaps = np.zeros(len(block))
        gaps[ends - first] = np.where(jumps / rows > longest, jumps - rows * step, 0)
        timed = block.copy()
        timed["time"] = (first + np.arange(len(block))) * step + skipped + np.cumsum(gaps)
        skipped += gaps.sum()
        yield timed


def _ticks(recording: Recording) -> Iterator[tuple[Indices, Indices, Floats]]:
    """By block: where the time changes, after how many rows, and by how much.

    The first change is left out, since the trace may begin just before it.
    """
    last = np.zeros(0, np.int64)
    for first, block in recording.blocks(margin=1):
        waits = np.diff(block["time"][:-1])
        changes = np.append(last, first + np.flatnonzero(waits))
        yield changes[1:], np.diff(changes), waits[changes[1:] - first]
        last = changes[-1:]


def energy_ratio(recording: Recording, volts: float | None) -> float:
    """The meter's running total over the integral of its own voltage and current; NaN if unknown.

    `volts` is the meter's voltage, if the samples have another.
    """
    ends = (
        recording.read(0, END_ROWS),
        recording.read(recording.count - END_ROWS, recording.count),
    )
    first, last = np.fmin.reduce(ends[0]["energy"]), np.fmax.reduce(ends[1]["energy"])
    if not last > first:
        return np.nan
    total = recording.integrate(recording.whole)
    joules = total.joules[0] + total.gap_joules[0]
    joules *= volts / recording.overview["voltage"][0] if volts else 1
    return float((last - first) / joules) if joules > 0 else np.nan


def from_energy(
    path: Path, recording: Recording, volts: float | None, scale: float
) -> Iterator[Samples]:
    """The samples with the current that the energy column, times `scale`, implies."""
    for _, block in recording.blocks(margin=1):
        waits, joules = np.diff(block["time"][1:]), np.diff(block["energy"][1:]) * scale
        if (falls := np.flatnonzero(joules < 0)).size:
            raise InputError(
                f"{path}: the energy column falls at {block['time'][falls[0] + 2]:g} s. "
                "A file must hold one capture."
            )
        known = (waits > 0) & ~np.isnan(joules)
        samples = block[1:-1][known]
        samples["current"] = joules[known] / waits[known] / (volts or samples["voltage"])
        if len(samples):
            yield samples


def pulse_grain(recording: Recording) -> Grain:
    """EnergyTrace counts pulses of equal charge, so a current shows only over several of them."""
    pulse, widths = np.inf, np.unique(np.geomspace(1, 256, 17).astype(int))
    most = np.zeros(len(widths))
    for _, block in recording.blocks():
        charges = block["current"][:-1] * np.diff(block["time"])
        pulse = min(pulse, charges[charges > 0].min(initial=np.inf))
        running = np.append(0, np.cumsum(charges))
        most = np.fmax(most, [(running[n:] - running[:-n]).max(initial=0) for n in widths])
    width = int(widths[np.argmax(most >= min(PULSES_PER_CELL * pulse, most[-1]))])
    width = max(1, min(width, recording.count // 10))
    return Grain(width, pulse / (width * recording.step), coulombs=pulse)


def scope_grain(recording: Recording) -> Grain:
    """An oscilloscope has few bits: the least difference between its values, if it shows one."""
    values = np.unique(recording.overview["current"].astype(np.float64))
    steps = np.diff(values)
    steps = steps[steps > 1e-4 * np.ptp(values)]  # what is less is rounding
    return Grain(amperes=float(steps.min())) if len(steps) > 3 else Grain()
