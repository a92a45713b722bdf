"""Tables, apart from any output format. All text in them is plain; the formats escape it."""

import re
from dataclasses import dataclass, field
from string import ascii_lowercase

from fourqbench import units
from fourqbench.results.model import Row

NOTHING = "–"
_MARK = re.compile(r"( \([a-z]\d*\))")  # a footnote's mark, with the space before it


@dataclass(frozen=True, slots=True)
class Cell:
    """`value` is the number behind `text`, in the column's unit; `tone` is bad or warn."""

    text: str
    value: float | None = None
    tone: str = ""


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
        """The remarks, then the footnotes behind their marks."""
        return [*self.remarks, *(f"{mark} {text}" for text, mark in self.footnotes.items())]

    def add(self, *cells: Cell | str) -> None:
        """Append a row."""
        assert len(cells) == len(self.columns)
        self.rows.append([Cell(cell) if isinstance(cell, str) else cell for cell in cells])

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


def ratio(theirs: float | None, ours: float | None, toned: bool = True) -> Cell:
    """How many times `ours` goes into `theirs`; with `toned`, less than once is bad."""
    if not theirs or not ours:
        return Cell(NOTHING)
    value = theirs / ours
    return Cell(f"{units.three_figures(value)}×", value, "bad" if toned and value < 0.995 else "")


def method(row: Row) -> Cell:
    """How a point's cycles were obtained, or why it has none."""
    if row.status != "ok":
        return Cell(row.status, tone="bad" if row.status == "failed" else "warn")
    return Cell(row.method) if row.checked else Cell(f"{row.method}, unchecked", tone="warn")
