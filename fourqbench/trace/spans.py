"""Ranges of a trace's samples."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MIN_SAMPLES = 5  # the shortest range that says anything about a current
_ENDLESS = np.iinfo(np.int64).max

Indices = NDArray[np.int64]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Spans:
    """Ranges [start, stop), in order and not overlapping."""

    starts: Indices
    stops: Indices

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, kept: Flags) -> "Spans":
        return Spans(self.starts[kept], self.stops[kept])

    @property
    def lengths(self) -> Indices:
        """In samples."""
        return self.stops - self.starts

    @property
    def gaps(self) -> "Spans":
        """The ranges between these."""
        return Spans(self.stops[:-1], self.starts[1:])

    def shrunk(self, margins: int | Indices) -> "Spans":
        """Each without this many samples at both ends."""
        return Spans(self.starts + margins, self.stops - margins)

    def joined(self, gaps: Flags) -> "Spans":
        """With the marked gaps closed."""
        if not self:
            return self
        return Spans(self.starts[np.append(True, ~gaps)], self.stops[np.append(~gaps, True)])

    def bridged(self, samples: int) -> "Spans":
        """With the gaps closed that are shorter than this."""
        return self.joined(self.gaps.lengths < samples)

    def without(self, other: "Spans") -> "Spans":
        """The samples that are not in `other`."""
        outside = Spans(np.append(-1, self.stops), np.append(self.starts, _ENDLESS))
        return union([outside, other]).gaps

    def shared(self, other: "Spans") -> Indices:
        """How many samples of each lie in `other`."""
        edges = np.stack([other.starts, other.stops], 1).ravel()
        so_far = np.append(0, np.cumsum(other.lengths)).repeat(2)[1:-1]
        before, after = (np.interp(marks, edges, so_far) for marks in (self.starts, self.stops))
        shared: Indices = (after - before).round().astype(np.int64)
        return shared


def union(parts: Iterable[Spans]) -> Spans:
    """The samples that lie in any of these."""
    starts, stops = np.concatenate([[part.starts, part.stops] for part in parts], axis=1)
    return Spans(np.sort(starts), np.sort(stops)).bridged(1)
