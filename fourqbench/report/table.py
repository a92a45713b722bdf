"""Tables, apart from any output format. All text in them is plain; the formats escape it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from fourqbench import units
from fourqbench.results.model import Row

NOTHING = "–"
_MARK = re.compile(r"( \([a-z]\d*\))")  # a footnote's mark, with the space before it


class Cell(NamedTuple):
    """`value` is the number behind `text`, in the column's unit; `tone` is bad or warn."""

    text: str
    value: float | None = None
    tone: str = ""


_plain = lru_cache(1024)(Cell)  # names repeat down a column


@dataclass(frozen=True)
class Column:
    """`kind` is name, code, method, prose, differences or number."""

    title: str
    kind: str = "name"
    unit: str = ""  # of the cells' values, where their text carries a prefix of its own


@dataclass
class Table:
    """A table with its notes. `points` are the rows of the run that it shows."""

    name: str
    title: str
    columns: list[Column]
    intro: str = ""
    finding: str = ""  # what the table shows, if one sentence can say it
    origin: str = ""  # the part of the paper that the table follows, such as "Table 4"
    rows: list[list[Cell]] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)  # remarks that other tables may share
    points: list[Row] = field(default_factory=list)
    footnotes: dict[str, str] = field(default_factory=dict)  # text: mark

    @property
    def heading(self) -> str:
        return f"{self.origin}: {self.title}" if self.origin else self.title

    @property
    def headers(self) -> list[str]:
        return [column.title for column in self.columns]

    @property
    def text_rows(self) -> list[list[str]]:
        return [[cell.text for cell in row] for row in self.rows]

    @property
    def widths(self) -> list[int]:
        """The length of each column's longest text."""
        return [max(map(len, texts)) for texts in zip(self.headers, *self.text_rows, strict=True)]

    @property
    def notes(self) -> list[str]:
        """The remarks and caveats, then the footnotes behind their marks."""
        marked = (f"{mark} {text}" for text, mark in self.footnotes.items())
        return [*self.remarks, *dict.fromkeys(self.caveats), *marked]

    def add(self, *cells: Cell | str) -> None:
        """Append a row."""
        assert len(cells) == len(self.columns)
        self.rows.append([_plain(cell) if isinstance(cell, str) else cell for cell in cells])

    def mark(self, text: str) -> str:
        """The mark of the footnote `text`, which is added if it is new."""
        rounds, letter = divmod(len(self.footnotes), len(ascii_lowercase))
        return self.footnotes.setdefault(text, f"({ascii_lowercase[letter]}{rounds or ''})")

    def pieces(self, text: str) -> list[tuple[str, str]]:
        """A cell's text in pieces, each with the footnote that it is the mark of, if any."""
        notes = {f" {mark}": note for note, mark in self.footnotes.items()}
        split = _MARK.split(text) if notes else [text]
        return [(piece, notes.get(piece, "")) for piece in split]

    def trimmed(self) -> "Table":
        """This table, after dropping the columns in which every cell is empty."""
        keep = [
            index
            for index in range(len(self.columns))
            if not self.rows or any(row[index].text not in ("", NOTHING) for row in self.rows)
        ]
        self.columns = [self.columns[index] for index in keep]
        self.rows = [[row[index] for index in keep] for row in self.rows]
        return self


class Notes(dict[str, int]):
    """The caveats and footnotes of a whole report, each stated once: its text gives its number."""

    def __missing__(self, text: str) -> int:
        return self.setdefault(text, len(self) + 1)

    def renumbered(self, table: Table, text: str) -> str:
        """A cell's text with these numbers for its table's marks."""
        return "".join(f" ({self[note]})" if note else part for part, note in table.pieces(text))

    def beneath(self, table: Table) -> list[str]:
        """A table's remarks, and the numbers of its caveats."""
        cited = ", ".join(f"({self[text]})" for text in dict.fromkeys(table.caveats))
        return [*table.remarks, f"Caveats: {cited}."] if cited else table.remarks


def numbers(*titles: str, unit: str = "") -> list[Column]:
    """Columns of numbers."""
    return [Column(title, "number", unit) for title in titles]


def count(value: int | None) -> Cell:
    """A whole number in full."""
    return Cell(NOTHING) if value is None else Cell(f"{value:,}", value)


def quantity(value: float | None, unit: str) -> Cell:
    """A modelled time or energy, to three figures."""
    return Cell(NOTHING) if value is None else Cell(units.show(value, unit), value)


def rounded(value: int | None) -> Cell:
    """A modelled count, to three figures."""
    if value is None or value < 1000:
        return count(value)
    return Cell(units.three_figures(value), value)


def percent(share: float) -> Cell:
    """A share of a whole."""
    return Cell("<0.1%" if 0 < share < 0.001 else f"{share:.1%}", 100 * share)


def times(value: float, base: float, less: str, more: str) -> str:
    """A ratio as people say it, which is never below one: `103× slower`."""
    if not value or not base:
        return NOTHING
    factor = units.three_figures(max(value / base, base / value))
    return "the same" if factor == "1.00" else f"{factor}× {less if value < base else more}"


def speed(cycles: float, base: float) -> str:
    """How `cycles` compare with those of a `base`."""
    return times(cycles, base, "faster", "slower")


def ratio(theirs: float | None, ours: float | None, toned: bool = True) -> Cell:
    """Our speed against theirs; its value is the speed-up. With `toned`, slower is bad."""
    if not theirs or not ours:
        return Cell(NOTHING)
    return Cell(
        speed(ours, theirs), theirs / ours, "bad" if toned and ours > 1.005 * theirs else ""
    )


def method(row: Row) -> Cell:
    """How a point's cycles were obtained, or why it has none."""
    if row.status != "ok":
        return Cell(row.status, tone="bad" if row.status == "failed" else "warn")
    return Cell(row.method) if row.checked else Cell(f"{row.method}, unchecked", tone="warn")
