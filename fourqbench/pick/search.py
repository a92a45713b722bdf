"""Finding the first build that fits, with few links."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from fourqbench.build.size import Size
from fourqbench.pick.candidates import Candidate
from fourqbench.pick.sources import RunSources
from fourqbench.results.model import Run

OVERLAP_MARGIN = 0.1  # how much more two builds may share than another with their common options


@dataclass(frozen=True)
class MemoryBudget:
    """Bytes; None for no limit. RAM is the static RAM plus the most stack and heap."""

    flash_bytes: int | None = None
    ram_bytes: int | None = None


class Search:
    """Links as few builds as it can. Rows bound a joint size, and each link tightens the bounds."""

    def __init__(
        self,
        run: Run,
        board: str,
        budget: MemoryBudget,
        sources: RunSources,
        on_link: Callable[[Candidate], None],
    ) -> None:
        info = run.info.boards.get(board)
        self._chip = MemoryBudget(info.flash_bytes, info.ram_bytes) if info else MemoryBudget()
        self._budget, self._sources, self._on_link = budget, sources, on_link
        self._linked: dict[Candidate, Size] = {}
        self._overlaps: dict[str, Size] = {}

    def best(self, ranked: Sequence[Candidate]) -> Candidate:
        """The first that fits, or else the one that overshoots by the smallest share."""
        for candidate in ranked:
            may_fit = self._load(candidate, self._at_least(candidate)) <= 1
            if may_fit and self._load(candidate, self.size(candidate)) <= 1:
                return candidate
        while True:
            nearest = min(ranked, key=lambda c: self._load(c, self._at_least(c)))
            if len(nearest.rows) == 1 or nearest in self._linked:
                return nearest
            self.size(nearest)

    def size(self, candidate: Candidate) -> Size:
        if len(candidate.rows) == 1:
            return candidate.sizes(sum)
        if candidate not in self._linked:
            self._on_link(candidate)
            joint = self._linked[candidate] = self._sources.link(candidate)
            apart = candidate.sizes(sum)
            seen = self._overlaps.get(candidate.common, Size(0, 0))
            self._overlaps[candidate.common] = Size(
                max(seen.flash_bytes, apart.flash_bytes - joint.flash_bytes),
                max(seen.ram_bytes, apart.ram_bytes - joint.ram_bytes),
            )
        return self._linked[candidate]

    def _at_least(self, candidate: Candidate) -> Size:
        largest, overlap = candidate.sizes(max), self._overlaps.get(candidate.common)
        if not overlap:
            return largest
        apart, scale = candidate.sizes(sum), 1 + OVERLAP_MARGIN
        return self._linked.get(candidate) or Size(
            max(largest.flash_bytes, apart.flash_bytes - round(overlap.flash_bytes * scale)),
            max(largest.ram_bytes, apart.ram_bytes - round(overlap.ram_bytes * scale)),
        )

    def demands(self, candidate: Candidate, size: Size) -> Iterator[tuple[str, tuple[int, int]]]:
        """Bytes needed and allowed, by the chip and then by the budget."""
        in_ram, anywhere = candidate.working_bytes(other_memories=False), candidate.working_bytes()
        for limits, working in ((self._chip, in_ram), (self._budget, anywhere)):
            if limits.flash_bytes is not None:
                yield "flash", (size.flash_bytes, limits.flash_bytes)
            if limits.ram_bytes is not None:
                yield "RAM", (size.ram_bytes + working, limits.ram_bytes)

    def _load(self, candidate: Candidate, size: Size) -> float:
        """The fullest memory's share of its limit."""
        pairs = (pair for _, pair in self.demands(candidate, size))
        return max((needed / max(allowed, 0.5) for needed, allowed in pairs), default=0)
