"""A trace of any length in bounded memory: parsed once into a temporary file, then re-read."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from fourqbench.errors import InputError
from fourqbench.trace.cells import Floats
from fourqbench.trace.reader import SAMPLE, Samples
from fourqbench.trace.spans import Spans

MAX_SAMPLES = 200_000_000
BLOCK_SAMPLES = 1 << 18
OVERVIEW_SAMPLES = 1 << 19
GAP_STEPS = 3.5  # a longer wait for the next sample means that samples were dropped
JITTER_STEPS = 10  # a computer that stamps samples as they arrive gets them in bunches


class Grain(NamedTuple):
    """The least that a coarse meter tells apart."""

    samples: int = 1  # to be averaged for one current
    amperes: float = 0.0  # in such an average
    coulombs: float = 0.0  # if it counts pulses


class Totals(NamedTuple):
    """Integrals over ranges of samples. The first three leave the gaps out."""

    seconds: Floats
    coulombs: Floats
    joules: Floats
    gap_seconds: Floats
    gap_joules: Floats  # on a straight line across each gap

    @property
    def amperes(self) -> float:
        """The mean current over all the ranges."""
        return float(self.coulombs.sum() / self.seconds.sum())


def check_length(path: Path, count: int) -> None:
    """Refuse more samples than a temporary folder can be expected to hold."""
    if count > MAX_SAMPLES:
        raise InputError(
            f"{path}: more than the limit of {MAX_SAMPLES:,} samples. Export a shorter part."
        )


class Overview:
    """Every n-th sample of a stream, with n doubling as the stream grows."""

    def __init__(self) -> None:
        self.samples: Samples = np.zeros(0, SAMPLE)
        self.seen, self._stride = 0, 1

    def add(self, block: Samples) -> None:
        """Take the stream's next samples."""
        kept = block[-self.seen % self._stride :: self._stride]
        self.samples = np.concatenate([self.samples, kept])
        self.seen += len(block)
        while len(self.samples) > OVERVIEW_SAMPLES:
            self.samples, self._stride = self.samples[::2], 2 * self._stride


class Recording:
    """Samples by index. Each holds until the next, or for one usual step before a gap."""

    def __init__(self, path: Path, blocks: Iterable[Samples], spool: IO[bytes]) -> None:
        self._spool = spool
        self.block_samples, self.grain = BLOCK_SAMPLES, Grain()
        self.repeats = 0  # samples with the time of the one before
        overview, steps = Overview(), []
        for block in blocks:
            check_length(path, overview.seen + len(block))
            spool.write(block.tobytes())
            overview.add(block)
            waits = np.diff(block["time"])
            self.repeats += int(np.count_nonzero(waits == 0))
            if (waits := waits[waits > 0]).size:
                steps.append(waits[waits < JITTER_STEPS * np.median(waits)].mean())
        self.overview, self.count = overview.samples, overview.seen
        self.step = float(np.median(steps)) if steps else 0.0
        self.whole = Spans(np.array([0]), np.array([self.count]))

    def read(self, start: int, stop: int) -> Samples:
        """A range of samples, in which the first and the last repeat beyond the trace's ends."""
        first, last = max(start, 0), min(stop, self.count)
        self._spool.seek(first * SAMPLE.itemsize)
        samples = np.frombuffer(self._spool.read((last - first) * SAMPLE.itemsize), SAMPLE)
        if (first, last) == (start, stop):
            return samples
        return samples.take(range(start - first, stop - first), mode="clip")

    def blocks(self, margin: int = 0) -> Iterator[tuple[int, Samples]]:
        """Each block's first index, and its samples with `margin` more on both sides."""
        for start in range(0, self.count, BLOCK_SAMPLES):
            stop = min(start + BLOCK_SAMPLES, self.count)
            yield start, self.read(start - margin, stop + margin)

    def integrate(self, spans: Spans) -> Totals:
        """The totals over each range."""
        return self.integrate_each([spans])[0]

    def integrate_each(self, parts: Sequence[Spans]) -> list[Totals]:
        """The totals over each range of each part, in one pass."""
        if not parts:
            return []
        marks = np.concatenate([[part.starts, part.stops] for part in parts], axis=1).ravel()
        at_marks = np.zeros((len(Totals._fields), len(marks)))
        carried = np.zeros((len(Totals._fields), 1))
        for first, block in self.blocks(margin=1):
            running = carried + np.cumsum(self._contributions(block[1:]), axis=1)
            inside = (first < marks) & (marks <= first + running.shape[1])
            at_marks[:, inside] = running[:, marks[inside] - first - 1]
            carried = running[:, -1:]
        before, after = np.split(at_marks, 2, axis=1)
        cuts = np.cumsum([len(part) for part in parts])[:-1]
        return [Totals(*rows) for rows in np.split(after - before, cuts, axis=1)]

    def _contributions(self, block: Samples) -> Totals:
        """What each sample but the last adds."""
        waits = np.diff(block["time"])
        held = np.where(waits > GAP_STEPS * self.step, self.step, waits)
        current = block["current"].astype(np.float64)
        watts = current * block["voltage"]
        bridged = (waits - held) * (watts[:-1] + watts[1:]) / 2
        return Totals(held, held * current[:-1], held * watts[:-1], waits - held, bridged)
