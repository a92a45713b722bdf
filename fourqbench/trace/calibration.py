"""Energy per cycle and sleep current, from the bursts of a trace and the rests between them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fourqbench import units
from fourqbench.errors import InputError
from fourqbench.trace.bursts import Bursts, UndecidedError, find_bursts
from fourqbench.trace.cells import Floats
from fourqbench.trace.header import ExportLayout
from fourqbench.trace.levels import Level, survey
from fourqbench.trace.load import Capture, load
from fourqbench.trace.recording import Recording
from fourqbench.trace.sleep import Range, find_sleep
from fourqbench.trace.spans import Spans

ENVELOPE_BINS = 2000

# What earns a warning.
WIDE_SPREAD = 0.10
MUCH_MISSING = 0.10
OTHER_WORK = 0.10  # of the bursts' energy, drawn between them above the lowest level


class Burst(NamedTuple):
    """One stretch of computing. `start` counts from the first sample."""

    start: float
    seconds: float
    joules: float


class Envelope(NamedTuple):
    """The least and greatest current in equal slices of time; NaN in a gap."""

    seconds: Floats
    least: Floats
    greatest: Floats


class AmbiguousTraceError(InputError):
    """The trace supports no energy per cycle until one of `levels` is chosen."""

    def __init__(self, trace: Path, reason: str, levels: list[Level], envelope: Envelope) -> None:
        super().__init__(f"{trace}: no model: {reason}. Say which is computing with --level.")
        self.trace, self.reason, self.levels, self.envelope = trace, reason, levels, envelope


@dataclass(frozen=True)
class Calibration:
    """What a trace says of a chip, in SI units."""

    trace: Path
    meter: str
    samples: int
    seconds: float
    gap_seconds: float
    joules: float  # of the whole trace, with its gaps bridged
    clock_hz: float
    volts: float
    volts_given: bool
    pin: str | None
    threshold: float | None
    levels: list[Level]  # all that the trace has
    bursts: list[Burst]
    active_amperes: float
    joules_per_cycle: Range  # from the lowest burst to the highest
    spread: float  # the bursts' standard deviation, as a share of the mean
    sleep_amperes: Range | None  # between the rests' quartiles; None if it cannot be told
    envelope: Envelope
    warnings: tuple[str, ...] = ()

    @property
    def counted(self) -> str:
        """The bursts and what marked them, for a sentence: `4 bursts by pin D2`."""
        bursts = f"{len(self.bursts):,} burst{'s' * (len(self.bursts) > 1)}"
        if self.pin:
            return f"{bursts} by pin {self.pin}"
        if self.threshold is not None:
            return f"{bursts} above {units.show(self.threshold, 'A')}"
        return f"{bursts} at {units.show(self.active_amperes, 'A')}"


def calibrate(
    trace: Path,
    clock_hz: float,
    volts: float | None = None,
    *,
    pin: str | None = None,
    threshold: float | None = None,
    levels: Sequence[float] = (),
    sleep: float | None = None,
    columns: Sequence[str] = (),
    unit: str | None = None,
    shunt: float | None = None,
) -> Calibration:
    """Analyse a trace of a chip that computed at `clock_hz`. `volts` replaces the trace's own."""
    with load(trace, volts, ExportLayout(columns, unit, shunt)) as capture:
        found = survey(trace, capture.recording)
        try:
            bursts = find_bursts(capture, found, clock_hz, pin, threshold, levels)
        except UndecidedError as doubt:
            envelope = _envelope(capture.recording)
            raise AmbiguousTraceError(trace, str(doubt), found.levels, envelope) from None
        result = _measure(capture, found.levels, bursts, clock_hz, volts)
        _check_plausible(result)
        asleep = find_sleep(capture, found, bursts, result.active_amperes, sleep)
        warnings = (*_warnings(result, bursts, bool(levels)), asleep.warning, *capture.warnings)
        return replace(result, sleep_amperes=asleep.amperes, warnings=tuple(filter(None, warnings)))


def _measure(
    capture: Capture, levels: list[Level], bursts: Bursts, clock_hz: float, volts: float | None
) -> Calibration:
    recording, spans = capture.recording, bursts.spans
    zeros = np.zeros_like(spans.starts)
    inner, *leading = recording.integrate_each(
        [
            spans.shrunk(bursts.margin),
            Spans(zeros, spans.starts),
            Spans(zeros, spans.stops - 1),
            recording.whole,
        ]
    )
    timed = inner.seconds > 0
    if not timed.any() or inner.coulombs.sum() <= 0:
        raise InputError(f"{capture.path}: no bursts: no current flows where they are marked.")
    watts = inner.joules[timed] / inner.seconds[timed]
    mean_watts = float(inner.joules.sum() / inner.seconds.sum())
    begins, ends, elapsed = (part.seconds + part.gap_seconds for part in leading)
    begins, lengths, whole = begins[timed], (ends - begins)[timed] + recording.step, leading[-1]
    per_burst = (mean_watts, min(watts.min(), mean_watts), max(watts.max(), mean_watts))
    return Calibration(
        trace=capture.path,
        meter=capture.meter,
        samples=recording.count,
        seconds=float(elapsed[0]),
        gap_seconds=float(whole.gap_seconds[0]),
        joules=float(whole.joules[0] + whole.gap_joules[0]),
        clock_hz=clock_hz,
        volts=volts or float(inner.joules.sum() / inner.coulombs.sum()),
        volts_given=bool(volts),
        pin=bursts.pin,
        threshold=bursts.threshold,
        levels=levels,
        bursts=[Burst(*row) for row in np.stack([begins, lengths, lengths * watts], 1).tolist()],
        active_amperes=inner.amperes,
        joules_per_cycle=Range(*(float(value) / clock_hz for value in per_burst)),
        spread=float(watts.std(ddof=1) / mean_watts) if len(watts) > 1 and mean_watts else 0.0,
        sleep_amperes=None,
        envelope=_envelope(recording),
    )


def _envelope(recording: Recording) -> Envelope:
    start, end = (recording.read(n, n + 1)["time"][0] for n in (0, recording.count - 1))
    bins = int(np.clip((end - start) / recording.step / 2, 1, ENVELOPE_BINS))
    least, greatest = np.full(bins, np.nan), np.full(bins, np.nan)
    width = recording.grain.samples  # single samples of a meter that counts pulses show nothing
    for _, wide in recording.blocks(margin=width // 2):
        block = wide[width // 2 : len(wide) - width // 2]
        current = np.convolve(wide["current"], np.full(width, 1 / width), "valid")[: len(block)]
        slices = ((block["time"] - start) / (end - start) * bins).astype(int).clip(max=bins - 1)
        firsts = np.flatnonzero(np.diff(slices, prepend=-1))
        for extreme, combine in ((least, np.fmin), (greatest, np.fmax)):
            found = combine.reduceat(current, firsts)
            extreme[slices[firsts]] = combine(extreme[slices[firsts]], found)
    return Envelope((np.arange(bins) + 0.5) * (end - start) / bins, least, greatest)


def _check_plausible(result: Calibration) -> None:
    for value, measure, advice in (
        (result.volts, units.VOLTAGE, "Check the column's unit, or give --voltage"),
        (result.active_amperes, units.CURRENT, "Check the column's unit"),
        (result.joules_per_cycle.low, units.ENERGY_PER_CYCLE, "Check --clock, --pin and the units"),
        (result.joules_per_cycle.high, units.ENERGY_PER_CYCLE, "Check --clock and the units"),
    ):
        if not measure.least <= value <= measure.most:
            raise InputError(
                f"{result.trace}: a burst has {measure.name} of {value:.3g} {measure.unit}, "
                f"which no chip has. {advice}."
            )


def _warnings(result: Calibration, bursts: Bursts, chosen: bool) -> Iterator[str]:
    if result.spread > WIDE_SPREAD:
        yield (
            f"the bursts differ by {result.spread:.0%}, so some may be other work, such as a "
            "radio's. Check the plot; a trigger pin marks computing alone."
        )
    if len(bursts.levels) != 1 and not chosen:
        shown = " and ".join(units.show(level.amperes, "A") for level in bursts.levels)
        yield f"the current in the bursts is {shown or 'not steady'}, and its mean is used."
    in_bursts = sum(burst.joules for burst in result.bursts)
    resting = result.seconds - sum(burst.seconds for burst in result.bursts)
    floor = result.levels[0].amperes if len(result.levels) > 1 else 0.0
    unexplained = result.joules - in_bursts - resting * result.volts * floor
    if not (result.pin or chosen) and unexplained > OTHER_WORK * in_bursts:
        yield (
            f"{units.show(unexplained, 'J')} is drawn neither in the bursts nor asleep. "
            "Check in the plot that the bursts are the computing."
        )
    if result.gap_seconds > MUCH_MISSING * result.seconds:
        yield f"samples are missing for {result.gap_seconds / result.seconds:.0%} of the time."
