"""Columns of text as numbers: decimal commas, grouped digits, dates and logic levels."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fourqbench.numerals import AMBIGUOUS, parse_number

Floats = NDArray[np.float64]

_SPACES = "[ '\u00a0\u202f]"
_FRACTION = re.compile(r"[-+]?[\d.,]*([.,])\d+(?:[eE][-+]?\d+)?")
_CLOCK_TIME = re.compile(r"\d{1,3}:\d\d:\d\d([.,]\d+)?")
_HIGH = ("1", "1.0", "1,0", "true", "high")


class CellError(Exception):
    """A cell that cannot be read, with its row in the block."""

    def __init__(self, cells: "pd.Series[str]", bad: "pd.Series[bool]", problem: str) -> None:
        self.row = int(bad.index[bad][0])
        super().__init__(f"{str(cells[self.row])[:40]!r} {problem}")


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that the first telling cell uses; `1,234` and `1.234.567` do not tell."""
    for cell in cells:
        match = _FRACTION.fullmatch(cell)
        if match and cell.count(match[1]) == 1 and not AMBIGUOUS.fullmatch(cell):
            return match[1]
    return None


def numbers(column: "pd.Series[str]", file_mark: str | None) -> Floats:
    """Empty cells become NaN. The column's own decimal mark goes before the file's."""
    if column.dtype.kind in "fiu":
        return column.to_numpy(np.float64)
    cells = column.dropna().astype(str).str.replace(_SPACES, "", regex=True).str.replace("−", "-")
    cells = cells[cells != ""]
    mark = decimal_mark(cells) or file_mark
    if mark is None and (unclear := cells.str.fullmatch(AMBIGUOUS)).any():
        problem = "may have a decimal mark or grouped thousands. Export plain numbers"
        raise CellError(column, unclear, problem)

    def number(cell: str) -> float:
        try:
            return float(parse_number(cell, thousands="." if mark == "," else ","))
        except ValueError:
            return np.nan

    values = cells.map(number)
    if values.isna().any():
        raise CellError(column, values.isna(), "is not a number")
    return values.reindex(column.index).to_numpy(np.float64)


def is_date(cell: str) -> bool:
    """Whether a time column holds dates or times of day, not numbers."""
    return ":" in cell


def date_seconds(column: "pd.Series[str]") -> Floats:
    """ISO 8601 dates, or times of day, as seconds."""
    cells = column.dropna()
    spans = _spans(cells)
    if spans.isna().any():  # tidying takes longer than parsing, so it waits for a failure
        cells = cells.str.strip().str.replace(",", ".")
        spans = _spans(cells[cells != ""])
    if spans.isna().any():
        raise CellError(column, spans.isna(), "is not a time such as 2025-03-31T12:00:00.250Z")
    return np.asarray(spans.dt.total_seconds().reindex(column.index), np.float64)


def _spans(cells: "pd.Series[str]") -> "pd.Series[pd.Timedelta]":
    if len(cells) and _CLOCK_TIME.fullmatch(cells.iloc[0]):
        return pd.to_timedelta(cells.str.replace(",", "."), errors="coerce")
    dates = pd.to_datetime(cells, format="ISO8601", utc=True, errors="coerce")
    return dates - pd.Timestamp(0, tz="UTC")


def levels(column: "pd.Series[str]", count: int) -> NDArray[np.uint16]:
    """A categorical column of `count` pins as bits. `X` (changing) and `-` (unknown) are low."""
    bits = []
    for cell in column.cat.categories:
        text = str(cell).strip().lstrip("'").lower()
        if count == 1:
            bits.append(int(text in _HIGH))
        else:  # a spreadsheet takes the text for a number, and drops its leading zeros
            digits = re.sub(r"[.,]0{1,2}$|[., ]", "", text).zfill(count)[:count]
            bits.append(sum(1 << pin for pin, level in enumerate(digits) if level == "1"))
    return np.array([*bits, 0], np.uint16)[column.cat.codes.to_numpy()]  # code -1: an empty cell
