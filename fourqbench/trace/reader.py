"""An export's rows as samples in SI units, a block at a time."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fourqbench.csv_header import MAX_LINE_CHARACTERS, split
from fourqbench.errors import InputError
from fourqbench.files import decode
from fourqbench.trace import cells
from fourqbench.trace.header import ExportLayout, missing_unit, read_header

BLOCK_BYTES = 1 << 22

# What a file lacks is NaN. `energy` is the meter's own running total.
SAMPLE = np.dtype(
    [("time", "f8"), ("current", "f4"), ("voltage", "f4"), ("energy", "f8"), ("pins", "u2")]
)
Samples = NDArray[Any]

_COMMENT = re.compile(r'^[ "]*#(?!N/A).*', re.MULTILINE)
_HEAD_LINES = 2000


@dataclass(frozen=True)
class TraceFile:
    """An open file of any kind."""

    meter: str
    blocks: Iterable[Samples]
    pins: Sequence[str]  # in the order of their bits in a sample
    has_voltage: bool = False


@contextmanager
def open_csv(path: Path, layout: ExportLayout) -> Iterator[TraceFile]:
    """A table of currents or, with a shunt, of voltages across it."""
    with path.open("rb") as file:
        reader = Reader(path, file, "voltage" if layout.shunt else "current", layout)
        header, voltage = reader.header, reader.header.columns.get("voltage")
        blocks = _through(layout.shunt, reader) if layout.shunt else reader
        has_supply = bool(voltage and voltage.factor and not layout.shunt)
        yield TraceFile(header.meter, blocks, header.pin_names, has_supply)


def _through(ohms: float, blocks: Iterable[Samples]) -> Iterator[Samples]:
    for block in blocks:
        block["current"], block["voltage"] = block["voltage"] / ohms, np.nan
        yield block


class Reader:
    """Reads the header at once, and the rows on demand. Rows without the `wanted` value go."""

    def __init__(self, path: Path, file: BinaryIO, wanted: str, layout: ExportLayout) -> None:
        self._path, self._file, self._wanted = path, file, wanted
        self._line, self._rest = 1, b""
        text = self._read()
        if not text.strip():
            raise InputError(f"{path}:1: the file is empty.")
        self.header = header = read_header(path, text.split("\n", _HEAD_LINES), wanted, layout)
        self._line = header.data_line
        self._first = "".join(text.split("\n", self._line - 1)[self._line - 1 :])
        self._last_time = -np.inf

        head = _COMMENT.sub("", self._first).split("\n", _HEAD_LINES)[:_HEAD_LINES]
        numeric = [column.index for column in header.columns.values()]
        rows = [row for line in head if len(row := split(line, header.delimiter)) > max(numeric)]
        time = header.columns["time"]
        self._dates = is_dated = any(cells.is_date(row[time.index]) for row in rows[:10])
        for column in [header.columns[wanted], *([] if is_dated else [time])]:
            if not column.factor:
                raise missing_unit(path, header, column)
        self._mark = cells.decimal_mark(row[index] for row in rows for index in numeric)

    def __iter__(self) -> Iterator[Samples]:
        text, self._first = self._first or self._read(), ""
        while text:
            try:
                samples = self._parse(_COMMENT.sub("", text) if "#" in text else text)
            except cells.CellError as error:
                raise self._error(error.row, str(error)) from None
            if len(samples):
                yield samples
            self._line += text.count("\n")
            text = self._read()

    def _error(self, row: int, message: str) -> InputError:
        return InputError(f"{self._path}:{self._line + row}: {message}.")

    def _read(self) -> str:
        """Whole lines. The rest waits for the next block, as does a CR that may be half a CRLF."""
        block = self._file.read(BLOCK_BYTES)
        data = self._rest + block
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        end = end if len(block) == BLOCK_BYTES else len(data)
        text, self._rest = decode(self._path, data[:end], self._line), data[end:]
        if len(self._rest) >= MAX_LINE_CHARACTERS:
            limit = f"a line is longer than the limit of {MAX_LINE_CHARACTERS:,} characters"
            raise self._error(text.count("\n"), limit)
        return text

    def _table(self, text: str) -> pd.DataFrame:
        """A row for each line, and a spare column that shows a row with too many cells."""
        header = self.header
        kinds: dict[Any, Any] = dict.fromkeys(header.pins, "category")
        if self._dates:
            kinds[header.columns["time"].index] = str
        try:
            with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
                table = pd.read_csv(
                    io.BytesIO(text.encode()),
                    sep=header.delimiter,
                    decimal=self._mark if self._mark and self._mark != header.delimiter else ".",
                    names=range(header.width + 1),
                    dtype=kinds,
                    index_col=False,
                    skip_blank_lines=False,
                    skipinitialspace=True,
                    low_memory=False,
                )
        except (pd.errors.ParserError, pd.errors.ParserWarning):
            table = None
        if table is None or table[header.width].notna().any():
            return self._table_by_lines(text)
        return table

    def _table_by_lines(self, text: str) -> pd.DataFrame:
        """The slow way, which takes any number of empty cells and names a faulty line."""
        width, rows = self.header.width, []
        for number, line in enumerate(text.split("\n")):
            row = split(line, self.header.delimiter)
            if any(row[width:]):
                cause = f"{len(row)} cells under {width} columns. Decimal commas need semicolons"
                raise self._error(number, f"{cause} between the cells")
            row += [""] * width
            rows.append([c if c.lower() not in ("", "nan") else None for c in row[:width]])
        table = pd.DataFrame(rows, dtype=str)
        return table.astype(dict.fromkeys(self.header.pins, "category"))

    def _parse(self, text: str) -> Samples:
        table = self._table(text)
        samples = np.zeros(len(table), SAMPLE)
        for quantity in ("time", "current", "voltage", "energy"):
            column = self.header.columns.get(quantity)
            if column and quantity == "time" and self._dates:
                samples[quantity] = cells.date_seconds(table[column.index].astype("str"))
            elif column and column.factor:
                with np.errstate(over="ignore"):
                    values = cells.numbers(table[column.index], self._mark)
                    samples[quantity] = values * column.factor
                    if quantity == "voltage" and (minus := self.header.subtracted):
                        other = cells.numbers(table[minus.index], self._mark)
                        samples[quantity] = values * column.factor - other * (minus.factor or 1)
                if (endless := np.flatnonzero(np.isinf(samples[quantity]))).size:
                    raise self._error(int(endless[0]), f"the {quantity} is out of range")
            else:
                samples[quantity] = np.nan
        shift = 0
        for index, names in self.header.pins.items():
            samples["pins"] |= cells.levels(table[index], len(names)) << shift
            shift += len(names)

        rows = np.flatnonzero(~np.isnan(samples["time"] + samples[self._wanted]))
        samples = samples[rows]
        times = np.concatenate([[self._last_time], samples["time"]])
        if (backwards := np.flatnonzero(np.diff(times) < 0)).size:
            message = "time runs backwards here. A file must hold one capture, oldest row first"
            raise self._error(int(rows[backwards[0]]), message)
        self._last_time = times[-1]
        return samples
