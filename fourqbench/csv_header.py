"""Finding the header of a CSV file, under any title rows and with any usual delimiter."""

import csv
import unicodedata
from collections.abc import Iterator, Sequence

MAX_LINES = 200  # before the data
MAX_LINE_CHARACTERS = 1 << 16


def candidates(lines: Sequence[str]) -> Iterator[tuple[int, str, list[str]]]:
    """Each way to read one of the first lines: its number from 1, the delimiter and the cells."""
    for number, line in enumerate(lines[:MAX_LINES], 1):
        for delimiter in ";\t,":
            yield number, delimiter, split(line, delimiter)


def split(line: str, delimiter: str) -> list[str]:
    """One line's cells, trimmed."""
    reader = csv.reader([line[:MAX_LINE_CHARACTERS]], delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(reader, [])]


def plain(title: str) -> str:
    """Words in lower case, with `u` for a micro sign."""
    title = unicodedata.normalize("NFKC", title).casefold().replace("μ", "u")
    return " ".join(title.replace("_", " ").lstrip("#").split())
