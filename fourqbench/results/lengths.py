"""Rows of one operation at several lengths of message. They are unlike work, not rivals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import linear_regression

from fourqbench.plan.operation import USUAL_LENGTH
from fourqbench.plan.points import spell
from fourqbench.results.model import Row

MAX_DOUBT = 1 / 3  # of a figure that rests on a slope, from the scatter of the timed cases


def scatter(rows: Iterable[Row]) -> float:
    """How far a mean may be off: a quarter of the cases' range, or all of it for a lone case."""
    ranges = [(row.cycles_max or 0) - (row.cycles_min or 0) for row in rows]
    return max(ranges) / (4 if all(ranges) else 1)


def at_one_length(rows: Sequence[Row]) -> list[Row]:
    """Each operation's rows at its default length or, if it has none there, the nearest to 64."""

    def operation(row: Row) -> tuple[str, ...]:
        return row.board, row.scheme, row.operation, row.runner

    def distance(row: Row) -> tuple[bool, int]:
        return row.changed != row.build_changes, abs((row.message_bytes or 0) - USUAL_LENGTH)

    chosen = {operation(row): row.message_bytes for row in sorted(rows, key=distance, reverse=True)}
    return [row for row in rows if row.message_bytes == chosen[operation(row)]]


@dataclass(frozen=True)
class LengthFit:
    """The least-squares line through one build's cycles at two or more lengths."""

    rows: Sequence[Row]  # the shortest first
    fixed_cycles: float
    cycles_per_byte: float

    @property
    def doubt(self) -> float:
        """By how many cycles per byte the scatter of the timed cases could have tilted it."""
        (shortest, _), *_, (longest, _) = _points(self.rows)
        return scatter(self.rows) / (longest - shortest)

    @property
    def worst_miss(self) -> float:
        """The largest share by which it departs from a row. Ciphers work in whole blocks."""
        return max(
            abs((self.fixed_cycles + self.cycles_per_byte * length) / cycles - 1)
            for length, cycles in _points(self.rows)
        )


def _points(rows: Iterable[Row]) -> list[tuple[int, int]]:
    return [(row.message_bytes or 0, row.cycles or 1) for row in rows]


def lines(rows: Iterable[Row]) -> list[LengthFit]:
    """One for each build that has several lengths, and whose other inputs are alike at them."""
    builds: dict[tuple[object, ...], list[Row]] = {}
    for row in rows:
        if row.status == "ok" and row.message_bytes is not None:
            others = tuple(note for note in row.notes if note.startswith("input "))
            key = (row.board, row.scheme, row.operation, row.runner, spell(row.build_options))
            builds.setdefault((*key, others), []).append(row)
    found = []
    for same in (same for same in builds.values() if len(same) > 1):
        same.sort(key=lambda row: row.message_bytes or 0)
        lengths, cycles = zip(*_points(same), strict=True)
        slope, intercept = linear_regression(lengths, cycles)
        found.append(LengthFit(same, intercept, slope))
    return found
