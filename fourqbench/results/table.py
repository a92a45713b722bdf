"""`results.csv`: written one way, and read also as spreadsheets save it."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from fourqbench.csv_header import candidates, plain
from fourqbench.errors import InputError
from fourqbench.files import read_text
from fourqbench.numerals import parse_count
from fourqbench.plan.settings import LENGTH
from fourqbench.results.model import Row, parse_options

MAX_BYTES = 100 << 20
COLUMNS = tuple(Row.model_fields)
_FIGURES = ("cycles", "cycles_min", "cycles_max", "stack_bytes", "ram_bytes", "flash_bytes")
_NEVER_EMPTY = ("cpu", "wait_states", "tx_bytes", "rx_bytes", "checked")
_SINCE_VERSION_2 = ("heap_bytes", "message_bytes")
_HITS = "fram_hits_per_1000"  # where it is missing, energy says what it assumes
_CONDITIONS = ("clock_hz", "wait_states", "tx_bytes", "rx_bytes")
_NUMBERS = (*_FIGURES, *_SINCE_VERSION_2, _HITS, *_CONDITIONS)
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def spreadsheet_safe(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return f"'{text}" if text.startswith(_FORMULA) else text


def format_rows(rows: Iterable[Row]) -> str:
    """The file's text."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows([_cell(getattr(row, name)) for name in COLUMNS] for row in rows)
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else spreadsheet_safe(str(value))


def read_rows(path: Path, version: int = 1) -> list[Row]:
    """The rows of a file of that format version or a later one; unknown columns are ignored."""
    lines = io.StringIO(read_text(path, MAX_BYTES)).readlines()
    start, delimiter, header = _find_header(path, lines, version)
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: dict[tuple[str, ...], Row] = {}
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                row = _row(header, cells)
                if rows.setdefault(row.key, row) != row:
                    raise ValueError("this point is already in the file, with other figures")
    except (csv.Error, ValueError) as error:
        raise InputError(f"{path}:{start + reader.line_num}: {error}.") from None
    return list(rows.values())


def has_header(path: Path) -> bool:
    """Whether a file is a table of results, whatever the state of its rows."""
    try:
        _find_header(path, read_text(path, MAX_BYTES).split("\n"))
    except InputError:
        return False
    return True


def _find_header(path: Path, lines: list[str], version: int = 1) -> tuple[int, str, list[str]]:
    for number, delimiter, titles in candidates(lines):
        names = ["_".join(plain(title).replace("-", " ").split()) for title in titles]
        if len(set(names) & set(COLUMNS)) < 3:
            continue
        is_early = version == 1 and not set(names) & set(_SINCE_VERSION_2)
        optional = ("reason", _HITS, *(_SINCE_VERSION_2 if is_early else ()))
        for name in COLUMNS:
            if names.count(name) > 1:
                raise InputError(f"{path}:{number}: the column {name!r} appears twice.")
            if name not in names and name not in optional:  # each of the others changes some answer
                raise InputError(f"{path}:{number}: the column {name!r} is missing.")
        return number, delimiter, names
    raise InputError(f"{path}:1: no header row with board, scheme and operation.")


def _row(header: list[str], cells: list[str]) -> Row:
    named = max(index for index, name in enumerate(header) if name) + 1
    if len(cells) < named or any(cell.strip() for cell in cells[len(header) :]):
        raise ValueError(f"{len(cells)} cells under {named} columns: the file may be cut short")
    values = {
        name: _value(name, cell.strip())
        for name, cell in zip(header, cells, strict=False)
        if name in COLUMNS and cell.strip()
    }
    try:
        row = Row.model_validate(values)
    except ValidationError as failure:
        first = failure.errors()[0]
        name = str(first["loc"][0])
        problem = f"is {values[name][:40]!r}: {first['msg']}" if name in values else "is empty"
        raise ValueError(f"{name} {problem}") from None
    for name in (*_NEVER_EMPTY, *([] if row.cpu == "host" else ["clock_hz"])):
        if name not in values:
            raise ValueError(f"{name} is empty")
    if not parse_options(row.changed).items() <= row.option_values.items():
        raise ValueError(f"changed is {row.changed[:80]!r}, which is no part of options")
    if "heap_bytes" not in header and row.status == "ok" and row.cpu != "host":
        row = row.model_copy(update={"heap_bytes": 0})  # version 1 could link no heap for a chip
    if row.message_bytes is not None and row.option_values.get(LENGTH) != str(row.message_bytes):
        raise ValueError(
            f"message_bytes is {row.message_bytes}, which is not the length in options"
        )
    for name in (*_FIGURES, *([] if row.cpu == "host" else ["heap_bytes"])):
        if row.status == "ok" and getattr(row, name) is None:
            raise ValueError(f"the status is ok, but {name} is empty")
    return row


def _value(name: str, cell: str) -> str:
    if name in _NUMBERS:
        try:
            count = parse_count(cell)
        except ValueError:
            raise ValueError(f"{name} is {cell[:40]!r}: expected a whole number") from None
        if "e" in cell.lower():
            raise ValueError(f"{name} is {cell!r}: a spreadsheet has rounded it. Save all digits")
        return str(count)
    if name in ("options", "changed"):
        cell = " ".join(cell.split())
    if name in ("status", "method"):
        return cell.lower()
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA) else cell
