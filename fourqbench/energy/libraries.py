"""What a device can be built from: the schemes of a run, and those of the literature."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import pairwise

from fourqbench.energy.catalog import Node
from fourqbench.energy.task import CIPHER, SIGNATURE, role_of
from fourqbench.plan.operation import USUAL_LENGTH
from fourqbench.results.builds import consistent, with_defaults_spelt
from fourqbench.results.figures import Figure, from_row, group
from fourqbench.results.lengths import MAX_DOUBT, at_one_length, scatter
from fourqbench.results.model import Row, Run
from fourqbench.results.published import literature

BLOCK = 128  # the longest usual block of a hash or a cipher; closer lengths may show no slope


class UnpricedError(Exception):
    """The figures do not tell what a step costs. The message says why, and what to sweep."""


@dataclass(frozen=True, eq=False)
class Timing:
    """One operation in one build. `others` are its figures at every length, the shortest first."""

    figure: Figure  # at the usual length
    others: tuple[Figure, ...]

    @property
    def length(self) -> int | None:
        """That of `figure`. A signature with none on record is taken to have the usual one."""
        return _length(self.figure)

    @property
    def air(self) -> tuple[int, int]:
        """The bytes that it sends and receives besides its message."""
        own = self.length or 0
        extra = {max(f.tx_bytes, f.rx_bytes) - (_length(f) or 0) for f in self.others}
        follows = len(self.others) > 1 and len(extra) == 1
        inside = own if follows or role_of(self.figure.operation) == CIPHER else 0
        return max(self.figure.tx_bytes - inside, 0), max(self.figure.rx_bytes - inside, 0)

    def cycles(self, length: int | None) -> tuple[float, str]:
        """The cycles for a message, or as timed for None; and what a reader should know of them."""
        if length is None:
            return self.figure.cycles, ""
        name = self.figure.operation
        if self.length is None:
            raise UnpricedError(
                f"{name} has no `length` on record, so its cycles for {length:,} bytes are "
                "unknown. Give its message the size `length` in the manifest, and sweep that"
            )
        points = [(_length(figure) or 0, figure.cycles) for figure in self.others]
        for (short, few), (long, many) in pairwise([points[0], *points]):
            if short <= length <= long:
                return few + (many - few) * (length - short) / max(long - short, 1), ""
        (shortest, fewest), (longest, most) = points[0], points[-1]
        timed = f"{shortest:,} bytes" if len(points) == 1 else f"{shortest:,} to {longest:,} bytes"
        if longest - shortest >= BLOCK:
            slope = max(most - fewest, 0) / (longest - shortest)
            if length < shortest:
                return max(fewest - slope * (shortest - length), fewest * length / shortest), ""
            cycles = most + slope * (length - longest)
            reach = (length - longest) / (longest - shortest) / cycles
            spread = scatter(figure.row for figure in self.others if figure.row)
            if spread * reach <= MAX_DOUBT:
                doubt = max((spread + slope * BLOCK) * reach, 0.01)
                return cycles, (
                    f"{literature().title(self.figure.scheme)}: {name} of {length:,} bytes is "
                    f"extrapolated from {timed}, to within about {doubt:.0%}"
                )
            timed += ", where its cycles scatter more than they grow"
        elif length < shortest <= max(1.05 * length, _short(name)):
            return fewest, f"Where {name} was timed at {timed} alone, a shorter message costs that"
        if not self.figure.row:
            raise UnpricedError(f"{name} is published for a short message, not {length:,} bytes")
        longer = longest < length and longest >= 512
        wanted = [min(shortest, length), min(8 * longest, length) if longer else max(longest, 1024)]
        raise UnpricedError(
            f"{name} was timed only at {timed}, which does not tell its cycles for {length:,}. "
            f"Sweep it with `matrix: {{length: {wanted}}}`"
        )


def _short(operation: str) -> int:
    """The length up to which its cycles hardly follow the message."""
    return USUAL_LENGTH if role_of(operation) == SIGNATURE else 16


def _length(figure: Figure) -> int | None:
    if figure.row and figure.row.message_bytes is not None:
        return figure.row.message_bytes
    return USUAL_LENGTH if figure.operation in ("sign", "verify") else None


@dataclass(frozen=True, eq=False)
class Library:
    """A scheme as measured on one runner at one clock, or as one source published it."""

    scheme: str
    family: str  # what it is used together with: itself, or its published suite
    published: bool
    timings: dict[str, list[Timing]]  # by operation: one for each set of options
    kin: frozenset[str]  # its operations at any clock
    runner: str = ""
    clock_hz: float | None = None
    signing_key: int | None = None
    _builds: dict[tuple[str, ...], list[dict[str, Timing]]] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return literature().title(self.scheme)

    def matching(self, pattern: str) -> list[str]:
        """Its operations of that name, in which `*` stands for any text."""
        return [name for name in self.timings if fnmatchcase(name, pattern)]

    def builds(self, operations: tuple[str, ...]) -> list[dict[str, Timing]]:
        """Every build that has all of `operations`."""
        if self.published:
            return [{name: self.timings[name][0] for name in operations}]
        if operations not in self._builds:
            own = [self.timings[name] for name in operations]
            timing_of = {id(timing.figure.row): timing for same in own for timing in same}
            found = consistent([[row for t in same if (row := t.figure.row)] for same in own])
            self._builds[operations] = [
                {row.operation: timing_of[id(row)] for row in rows} for rows in found
            ]
        return self._builds[operations]


def measured(run: Run, node: Node) -> Iterator[Library]:
    """The schemes that work on the node's board."""
    rows = [row for row in run.rows if row.board == node.board and row.clock_hz]
    working = [r for r in with_defaults_spelt(rows, run.info) if r.status == "ok" and r.cycles]
    for (scheme, runner), own in group(working, lambda row: (row.scheme, row.runner)).items():
        kin, manifest = frozenset(row.operation for row in own), run.info.manifests.get(scheme)
        key = manifest.signing_key_bytes if manifest else None
        for clock_hz, at_clock in group(own, lambda row: row.clock_hz).items():
            builds = group(at_clock, lambda row: (row.operation, str(row.build_options)))
            timings = group(map(_timing, builds.values()), lambda t: t.figure.operation)
            yield Library(
                scheme, scheme, False, timings, kin, runner, clock_hz, key or _signing_key(scheme)
            )


def _timing(rows: Sequence[Row]) -> Timing:
    """From one build's rows of one operation. Those with other associated data are other work."""
    alike = group(rows, lambda row: tuple(n for n in row.notes if n.startswith("input ")))
    most = max(alike.values(), key=len)
    rows = sorted(most, key=lambda row: row.message_bytes or 0)
    figures = tuple(figure for row in rows if (figure := from_row(row)))
    usual = at_one_length(rows)[0]
    return Timing(next(figure for figure in figures if figure.row is usual), figures)


def published(node: Node) -> Iterator[Library]:
    """Each source's fastest figures for the node's CPU."""
    known = literature()
    figures = (figure for figure in known.figures if figure.cpu == node.cpu)
    for (scheme, _), own in group(figures, lambda figure: (figure.scheme, figure.source)).items():
        same = group(own, lambda figure: figure.operation).values()
        fastest = (min(figures, key=lambda figure: figure.cycles) for figures in same)
        timings = {figure.operation: [Timing(figure, (figure,))] for figure in fastest}
        kin, key = frozenset(timings), _signing_key(scheme)
        yield Library(scheme, known.suite(scheme), True, timings, kin, signing_key=key)


def _signing_key(scheme: str) -> int | None:
    known = literature().guide.schemes.get(scheme)
    return known.signing_key if known else None
