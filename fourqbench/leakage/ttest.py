"""The fixed-against-random t-test, in chunks that any worker can do in any order.

SCALib gives each chunk's Welch t. Stouffer's rule joins them: their sum, weighted by the square
roots of their sizes. With classes of equal size that converges on the t of all the traces together.
"""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scalib.config import Config
from scalib.metrics import Ttest

from fourqbench import cache
from fourqbench.digest import digest, digest_files, read_folder
from fourqbench.errors import InputError
from fourqbench.leakage.device import Source
from fourqbench.leakage.lanes import Traces
from fourqbench.measure.instrument import source_hash

THRESHOLD = 4.5
CHUNK_TRACES = 25_000
BATCH_TRACES = 512
_SMALLEST_CHUNK = 1000  # a remainder below this joins the chunk before it
_LARGEST_T = 1e6  # without noise, two constants that differ give infinity
Curve = NDArray[np.float64]


class Chunk(NamedTuple):
    """Part of one of the two independent sets."""

    half: int
    number: int
    traces: int


def chunks_of(traces: int) -> list[Chunk]:
    """A longer campaign begins with the whole chunks of a shorter one."""
    found = []
    for half, size in enumerate((traces - traces // 2, traces // 2)):
        whole = max(0, (size - _SMALLEST_CHUNK) // CHUNK_TRACES)
        sizes = [CHUNK_TRACES] * whole + [size - whole * CHUNK_TRACES]
        found += [Chunk(half, number, count) for number, count in enumerate(sizes)]
    return found


@lru_cache
def engine_version() -> str:
    """A hash of the code that turns a campaign into numbers."""
    own = digest_files(read_folder(Path(__file__).parent, "*.py"))
    return digest(own, source_hash(("lanes",)), version("numpy"), version("scalib"))


def one_thread() -> Config:
    """For SCALib: the jobs are ours to spread."""
    return Config(n_threads=1, show_progress=False)


@dataclass(frozen=True)
class Campaign:
    """Everything that decides the traces."""

    source: Source
    vary: str
    seed: int
    engine: str

    @cached_property
    def folder(self) -> Path:
        """Where finished chunks are kept."""
        program = self.source.program
        code = digest_files({"flash": program.call.flash.data, "ops": program.ops})
        settings = self.source.fields, self.source.noise, self.vary, self.seed, self.engine
        return cache.entry("leakage", digest(code, program.constants, settings))

    def batches(self, chunk: Chunk) -> Iterator[tuple[Traces, NDArray[np.uint16]]]:
        """Traces, valid until the next batch, and their classes: 0 for fixed and 1 for random."""
        random = np.random.default_rng([self.seed, chunk.half, chunk.number])
        inputs, replay = self.source.open()
        room = np.empty((BATCH_TRACES, self.source.program.samples), np.int16)
        for start in range(0, chunk.traces, BATCH_TRACES):
            count = min(BATCH_TRACES, chunk.traces - start)
            buffers = inputs.draw(random, count, self.vary, slice(1, None, 2))
            classes = np.arange(count, dtype=np.uint16) % 2
            yield replay.traces(buffers, self.source.noise, random, room), classes


def measure(campaign: Campaign, chunk: Chunk) -> tuple[Chunk, Curve]:
    """One chunk's t."""
    if campaign.engine != engine_version():
        raise InputError("a worker's fourqbench, NumPy or SCALib differs from this machine's.")
    with one_thread().activate():
        test = Ttest(d=1)
        for traces, classes in campaign.batches(chunk):
            test.fit_u(traces, classes)
        return chunk, np.nan_to_num(test.get_ttest()[0]).clip(-_LARGEST_T, _LARGEST_T)


Spread = Callable[[Campaign, Sequence[Chunk]], Iterable[tuple[Chunk, Curve]]]


@dataclass(frozen=True)
class Detection:
    """The t of all traces, and of each of the two sets."""

    t: Curve
    halves: tuple[Curve, Curve]

    @property
    def leaking(self) -> list[int]:
        """The samples that pass the threshold in both sets, with one sign; the strongest first."""
        first, second = self.halves
        passes = (np.minimum(abs(first), abs(second)) > THRESHOLD) & (first * second > 0)
        return sorted(map(int, np.flatnonzero(passes)), key=lambda sample: -abs(self.t[sample]))


def detect(
    campaign: Campaign, traces: int, spread: Spread, progress: Callable[[int], None]
) -> Detection:
    """Measure the chunks that the cache lacks. `progress` is told of each chunk's traces."""
    chunks = chunks_of(traces)
    missing = [chunk for chunk in chunks if _fetch(campaign, chunk) is None]
    progress(traces - sum(chunk.traces for chunk in missing))
    for chunk, t in spread(campaign, missing) if missing else ():
        content = io.BytesIO()
        np.save(content, t.astype(np.float32))
        cache.write(_file(campaign, chunk), content.getvalue())
        progress(chunk.traces)
    first, second = (_join(campaign, [c for c in chunks if c.half == half]) for half in (0, 1))
    return Detection(_join(campaign, chunks), (first, second))


def _file(campaign: Campaign, chunk: Chunk) -> Path:
    return campaign.folder / f"{chunk.half}-{chunk.number}-{chunk.traces}.npy"


def _fetch(campaign: Campaign, chunk: Chunk) -> Curve | None:
    content = cache.read(_file(campaign, chunk))
    return np.asarray(np.load(io.BytesIO(content)), np.float64) if content else None


def _join(campaign: Campaign, chunks: Sequence[Chunk]) -> Curve:
    total = np.zeros(campaign.source.program.samples)
    traces = sum(chunk.traces for chunk in chunks)
    for chunk in chunks:
        t = _fetch(campaign, chunk)
        if t is None:
            raise InputError(f"{_file(campaign, chunk)}: it was removed meanwhile. Run again.")
        total += t * (chunk.traces / traces) ** 0.5
    return total
