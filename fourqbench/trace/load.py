"""Any meter's file as a recording of current, voltage and pins."""

import math
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fourqbench.errors import InputError
from fourqbench.trace import native, repair
from fourqbench.trace.header import ExportLayout
from fourqbench.trace.reader import Samples, TraceFile, open_csv
from fourqbench.trace.recording import Recording
from fourqbench.trace.spans import MIN_SAMPLES
from fourqbench.trace.supply import Supply

DISAGREEMENT = 0.05


@dataclass(frozen=True)
class Capture:
    """A file that has been read."""

    path: Path
    meter: str
    pins: Sequence[str]
    recording: Recording
    warnings: list[str]


@contextmanager
def load(path: Path, volts: float | None, layout: ExportLayout) -> Iterator[Capture]:
    """The recording lasts until the context ends. `volts` replaces the trace's own."""
    with ExitStack() as stack:

        def record(blocks: Iterable[Samples]) -> Recording:
            recording = Recording(path, blocks, stack.enter_context(tempfile.TemporaryFile()))
            if recording.count < 2 * MIN_SAMPLES:
                raise InputError(
                    f"{path}: no bursts: only {recording.count} rows have a time and a current."
                )
            if not recording.step:
                raise InputError(f"{path}: the time never advances. Export it with more digits.")
            return recording

        with _open(path, layout) as source:
            supply = Supply(path, source, volts)
            recording = record(supply.fill(path, source.blocks))
        if repair.has_rounded_times(recording):
            recording = record(repair.evenly_timed(path, recording))
        own_volts = supply.recorded if volts else None
        ratio = repair.energy_ratio(recording, own_volts)
        warnings = []
        if volts and own_volts and abs(own_volts / volts - 1) > DISAGREEMENT:
            warnings.append(f"--voltage replaces the trace's own {own_volts:.3g} V.")
        verdict = "The integral is used."
        if source.meter == "EnergyTrace":
            if np.isnan(ratio):
                raise InputError(
                    f"{path}: EnergyTrace smooths its current, so the energy column is needed too. "
                    "Export all four columns, of a capture of a second or more."
                )
            scale = 0.1 if round(math.log10(ratio)) == 1 else 1.0  # some tools count in 0.1 µJ
            if not 0.5 < ratio * scale < 2:
                raise InputError(
                    f"{path}: the energy column comes to {ratio:.3g} times the integral of voltage "
                    "and current. Check their units, and record for a second or more."
                )
            recording = record(repair.from_energy(path, recording, own_volts, scale))
            recording.grain = repair.pulse_grain(recording)
            verdict = "It is taken to count tenths of its unit." if scale != 1 else ""
        elif layout.shunt:
            recording.grain = repair.scope_grain(recording)
        if verdict and abs(ratio - 1) > DISAGREEMENT:
            warnings.append(
                f"the energy column comes to {ratio:.3g} times the integral of voltage and "
                f"current. {verdict}"
            )
        yield Capture(path, source.meter, source.pins, recording, warnings)


@contextmanager
def _open(path: Path, layout: ExportLayout) -> Iterator[TraceFile]:
    suffix = path.suffix.lower()
    try:
        path.open("rb").close()
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}.") from None
    if suffix == ".ppk":
        raise InputError(f"{path}: open it in the Power Profiler, which converts it to .ppk2.")
    if suffix in (".ppk2", ".jls") and (layout.shunt or layout.unit):
        raise InputError(f"{path}: it holds a current, so --shunt and --unit do not apply.")
    if suffix == ".ppk2":
        opened = native.open_ppk2(path)
    elif suffix == ".jls":
        opened = native.open_jls(path, layout.columns)
    else:
        opened = open_csv(path, layout)
    with opened as source:
        yield source
