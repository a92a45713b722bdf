"""The meters' own files: Nordic's .ppk2 and Joulescope's .jls."""

import json
import logging
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

import numpy as np

from fourqbench.errors import InputError, choose
from fourqbench.trace import recording
from fourqbench.trace.cells import Floats
from fourqbench.trace.header import MAX_PINS
from fourqbench.trace.reader import SAMPLE, Samples, TraceFile

MAX_METADATA_BYTES = 1 << 20
MAX_JLS_BYTES = 4 << 30
RATES = (1e-3, 1e9)  # samples a second

# Microamperes, then two bits for each pin: 01 is low, 10 high and 11 both.
_FRAME = np.dtype([("current", "<f4"), ("pins", ">u2")])
_JLS_PIN = re.compile(r"gpi\[\d+\]|trigger_in")

# The library logs each step of its failure, which `open_jls` reports in one line.
logging.getLogger("pyjls").addHandler(logging.NullHandler())


@contextmanager
def open_ppk2(path: Path) -> Iterator[TraceFile]:
    """A zip of `metadata.json` and `session.raw`, which is unpacked a block at a time."""
    with ExitStack() as stack:
        with _unpacking(path):
            archive = stack.enter_context(zipfile.ZipFile(path))
            rate = _ppk2_rate(path, archive)
            session = _member(path, archive, "session.raw")
            recording.check_length(path, session.file_size // _FRAME.itemsize)
            file = stack.enter_context(archive.open(session))
        yield TraceFile("PPK2", _ppk2_blocks(path, file, rate), [f"D{pin}" for pin in range(8)])


@contextmanager
def _unpacking(path: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(f"{path}: not a whole .ppk2 file ({error}). Save it again.") from None


def _member(path: Path, archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    """It may lie in a folder, if someone has unpacked the file and packed it again."""
    found = [item for item in archive.infolist() if PurePosixPath(item.filename).name == name]
    if len(found) != 1:
        raise InputError(f"{path}: a .ppk2 file holds one {name}, and this has {len(found)}.")
    if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Other methods are unpacked in one piece, whatever size the archive states.
        raise InputError(f"{path}: {name} is not packed with Deflate, as in a .ppk2 file.")
    return found[0]


def _ppk2_rate(path: Path, archive: zipfile.ZipFile) -> float:
    member = _member(path, archive, "metadata.json")
    if member.file_size > MAX_METADATA_BYTES:
        raise InputError(
            f"{path}: metadata.json is larger than the limit of {MAX_METADATA_BYTES:,} bytes."
        )
    with archive.open(member) as file:
        text = file.read(MAX_METADATA_BYTES)
    try:
        document = json.loads(text)
        rate = float(document["metadata"]["samplesPerSecond"])
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        rate = np.nan
    if not RATES[0] <= rate <= RATES[1]:
        raise InputError(f"{path}: metadata.json gives no usable metadata.samplesPerSecond.")
    if document.get("formatVersion", 2) != 2:
        raise InputError(f"{path}: only version 2 of the format is known. Export the trace as CSV.")
    return rate


def _ppk2_blocks(path: Path, file: IO[bytes], rate: float) -> Iterator[Samples]:
    first = 0
    while True:
        with _unpacking(path):
            data = file.read(recording.BLOCK_SAMPLES * _FRAME.itemsize)
        if not data:
            return
        frames = np.frombuffer(data, _FRAME, len(data) // _FRAME.itemsize)
        samples = _samples(first, frames["current"] * 1e-6, rate)
        for pin in range(8):
            samples["pins"] |= ((frames["pins"] >> 2 * pin & 3) == 2).astype(np.uint16) << pin
        first += len(frames)
        yield from _measured(path, samples)


@contextmanager
def open_jls(path: Path, chosen: Sequence[str]) -> Iterator[TraceFile]:
    """Read by the makers' library, from a copy, because it rewrites a file that was cut short."""
    import pyjls

    if path.stat().st_size > MAX_JLS_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_JLS_BYTES:,} bytes.")
    with tempfile.TemporaryDirectory() as folder:
        try:
            with pyjls.Reader(shutil.copyfile(path, f"{folder}/trace.jls")) as reader:
                yield _jls_source(path, reader, chosen)
        except (RuntimeError, UnicodeDecodeError) as error:
            raise InputError(
                f"{path}: not a whole .jls file of version 2 ({error}). "
                "Open it in the Joulescope application, and export it again."
            ) from None


def _jls_source(path: Path, reader: Any, chosen: Sequence[str]) -> TraceFile:
    signals = [s for s in reader.signals.values() if s.length > 0 and s.sample_rate > 0]
    currents = {}
    for signal in signals:
        if signal.name == "current" or signal.units == "A":
            currents[f"{reader.sources[signal.source_id].name}.{signal.name}"] = signal
    if not currents:
        raise InputError(f"{path}: the file holds no current. Record that signal too.")
    if len(currents) > 1 and not chosen:
        listed = " and ".join(repr(name[:40]) for name in list(currents)[:2])
        raise InputError(f"{path}: {listed} are both a current. Choose with --column.")
    current = currents[choose("column", chosen[0], currents) if chosen else next(iter(currents))]
    if current.units not in ("A", "", None):
        raise InputError(f"{path}: the current is in {current.units[:20]!r}, not in amperes.")
    recording.check_length(path, current.length)
    beside = [signal for signal in signals if signal.source_id == current.source_id]
    voltage = next((s for s in beside if s.units == "V"), None)
    pins = [s for s in beside if _JLS_PIN.fullmatch(s.name)][:MAX_PINS]
    blocks = _jls_blocks(path, reader, current, voltage, pins)
    return TraceFile("Joulescope", blocks, [pin.name for pin in pins], has_voltage=bool(voltage))


def _jls_blocks(
    path: Path, reader: Any, current: Any, voltage: Any, pins: Sequence[Any]
) -> Iterator[Samples]:
    fastest = max(signal.sample_rate for signal in (current, voltage or current, *pins))
    size = max(1, recording.BLOCK_SAMPLES * current.sample_rate // fastest)
    for first in range(0, current.length, size):
        amperes = reader.fsr(current.signal_id, first, min(size, current.length - first))
        samples = _samples(first, amperes, current.sample_rate)
        times = samples["time"] + current.sample_id_offset / current.sample_rate
        if voltage:
            samples["voltage"] = _jls_values(reader, voltage, times)
        for bit, pin in enumerate(pins):
            samples["pins"] |= (_jls_values(reader, pin, times) > 0).astype(np.uint16) << bit
        yield from _measured(path, samples)


def _jls_values(reader: Any, signal: Any, times: Floats) -> Floats:
    """A signal at the current's times. Each has its own rate and first sample."""
    import pyjls

    wanted = (times * signal.sample_rate - signal.sample_id_offset).round().astype(np.int64)
    wanted = wanted.clip(0, signal.length - 1)
    first = int(wanted[0]) // 8 * 8
    values = reader.fsr(signal.signal_id, first, int(wanted[-1]) + 1 - first)
    if signal.data_type == pyjls.DataType.U1:
        values = np.unpackbits(values, bitorder="little")
    return np.asarray(values[wanted - first], np.float64)


def _samples(first: int, amperes: Floats, rate: float) -> Samples:
    samples = np.zeros(len(amperes), SAMPLE)
    samples["time"], samples["current"] = (first + np.arange(len(amperes))) / rate, amperes
    samples["voltage"] = samples["energy"] = np.nan
    return samples


def _measured(path: Path, samples: Samples) -> Iterator[Samples]:
    """Without the dropped samples, which both meters store as NaN."""
    if (endless := np.isinf(samples["current"]) | np.isinf(samples["voltage"])).any():
        raise InputError(f"{path}: the sample at {samples['time'][endless][0]:g} s is infinite.")
    if (kept := ~np.isnan(samples["current"])).any():
        yield samples if kept.all() else samples[kept]
