"""What the first lines of an export say: its delimiter, and each column's quantity and unit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from pathlib import Path

from fourqbench import units
from fourqbench.csv_header import candidates, plain, split
from fourqbench.errors import InputError, unknown
from fourqbench.numerals import parse_number

MAX_COLUMNS = 256
MAX_PINS = 16

_SI = {"time": "s", "current": "A", "voltage": "V", "energy": "J"}
_EXAMPLES = {"time": "Time (ms)", "current": "Current (uA)", "voltage": "Voltage (V)"}
_NAMES = {
    "time": re.compile(r"\btime|^t$|\belapsed\b"),
    "current": re.compile(r"\bcurrent\b|^i$"),
    "voltage": re.compile(r"\bvoltage\b|^(v|u|vcc|vdd)$"),
    "energy": re.compile(r"\benergy\b"),
}
_BRACKETED_UNIT = re.compile(r"(.*?) ?[(\[] ?([^()\[\]]*?) ?[)\]]")
_TRAILING_UNIT = re.compile(r"(.+?)(?: in | ?[/,] ?| )(\S+)")
_DETACHED_PREFIX = re.compile(r"\b([pnum](?= [avsj]\b)|nano|micro|milli)[ -]")  # `current_m_a`
_DATA = re.compile(r'[\s",;]*[-+.]?\d')
_PIN = re.compile(r"(d|gpi|gpio|pin|trigger) ?\d{0,2}")
_PIN_GROUP = re.compile(r"d0 ?[-– ] ?d7")
_JOULESCOPE = {"time", "current", "voltage", "power", "charge", "energy"}
_JOULESCOPE_SIGNAL = re.compile(r"js\d{3}\b.*\.([iv])")
_UNIT_TITLE = re.compile(r"(second|volt|ampere)s?")
_LOGGER_KEY = re.compile(r"#= ?(header|units) ?=", re.IGNORECASE)


@dataclass(frozen=True)
class ExportLayout:
    """What the user says of a file that does not say it itself."""

    columns: Sequence[str] = ()  # titles, which settle which of several columns is meant
    unit: str | None = None  # of the current or, with a shunt, the voltage
    shunt: float | None = None  # ohms


@dataclass(frozen=True)
class TraceColumn:
    """A column that holds one of the four quantities."""

    index: int
    title: str  # as the file has it
    name: str  # in lower case, without its unit
    quantity: str
    factor: float | None  # to the SI unit; None if the header gives no unit


@dataclass(frozen=True)
class Header:
    """How to read the rows."""

    meter: str
    line: int  # of the titles, from 1
    data_line: int
    delimiter: str
    width: int
    columns: dict[str, TraceColumn]  # by quantity
    pins: dict[int, list[str]]  # by column: one name, or one for each character of its cells
    subtracted: TraceColumn | None = None  # from the voltage: the probe on a shunt's other end

    @property
    def pin_names(self) -> list[str]:
        """In the order of their bits in a sample."""
        return [name for names in self.pins.values() for name in names]


def read_header(path: Path, lines: Sequence[str], wanted: str, layout: ExportLayout) -> Header:
    """The last row before the data that names a time and the `wanted` quantity.

    A title above it may do so too.
    """
    header, columns, seen = None, [], set()
    lines = [_LOGGER_KEY.sub("", line) for line in lines]
    for number, delimiter, titles in candidates(lines):
        is_data = _DATA.match(lines[number - 1])
        if header and is_data:
            break
        if is_data or not 2 <= len(titles) <= MAX_COLUMNS or (header and number < header.data_line):
            continue
        skipped, given = _unit_row(lines[number : number + 3], delimiter)
        above = split(lines[number - 2], delimiter) if number > 1 else []
        named = [_column(i, title, given.get(i, "")) for i, title in enumerate(titles)]
        meter, found = _oscilloscope(titles, above, given) or _recognise(
            path, titles, [c for c in named if c], wanted, layout
        )
        quantities = {column.quantity for column in found}
        if {"time", wanted} <= quantities:
            data_line, columns = number + skipped + 1, found
            header = Header(meter, number, data_line, delimiter, len(titles), {}, _pins(titles))
        seen |= quantities if "time" in quantities else set()
    if not header:
        raise InputError(f"{path}:1: {_no_header(wanted, seen)}")
    where = f"{path}:{header.line}"
    if layout.shunt and any(c.quantity == "current" and c.factor for c in columns):
        raise InputError(f"{where}: the trace holds a current, so --shunt does not apply.")
    if layout.unit:
        columns = _with_unit(where, columns, wanted, layout.unit)
    if layout.shunt and (ends := _shunt_ends(columns, layout.columns)):
        others = [column for column in columns if column.quantity != "voltage"]
        return replace(header, columns=_choose(where, [*others, ends[0]], ()), subtracted=ends[1])
    return replace(header, columns=_choose(where, columns, layout.columns, bool(layout.shunt)))


def _no_header(wanted: str, seen: set[str]) -> str:
    if wanted == "current" and "voltage" in seen:
        return (
            "the trace has a voltage and no current. If that is the voltage across a resistor, "
            "give its value, such as --shunt 10ohm."
        )
    if wanted == "voltage" and "current" in seen:
        return "the trace holds a current, so --shunt does not apply."
    return (
        f"no header row names a time and a {wanted} with their units, "
        f"such as `{_EXAMPLES['time']},{_EXAMPLES[wanted]}`."
    )


def _with_unit(where: str, columns: list[TraceColumn], wanted: str, unit: str) -> list[TraceColumn]:
    given = _quantity(plain(unit))
    if not given or given[0] != wanted:
        raise InputError(f"--unit {unit[:40]}: this is no unit of {wanted}, such as {_SI[wanted]}.")
    if all(column.factor for column in columns if column.quantity == wanted):
        raise InputError(f"{where}: the header gives the {wanted}'s unit. Leave out --unit.")
    return [replace(c, factor=c.factor or given[1]) if c.quantity == wanted else c for c in columns]


def _shunt_ends(
    columns: list[TraceColumn], chosen: Sequence[str]
) -> tuple[TraceColumn, TraceColumn] | None:
    """The two voltages that a choice such as `CH1-CH2` names."""
    voltages = [column for column in columns if column.quantity == "voltage" and column.factor]
    texts = {plain(text).replace(" ", "") for text in chosen}
    for one, other in permutations(voltages, 2):
        if f"{one.name}-{other.name}".replace(" ", "") in texts:
            return one, other
    return None


def _quantity(unit: str) -> tuple[str, float] | None:
    """Letter case is lost by now, but no trace is in megaamperes or megaseconds."""
    symbol = re.sub(r"^([pnumk]?)([avj])$", lambda match: match[1] + match[2].upper(), unit)
    for quantity, target in _SI.items() if unit else ():
        try:
            return quantity, units.factor(symbol, target)
        except ValueError:
            continue
    return None


def _unit_row(below: Sequence[str], delimiter: str) -> tuple[int, dict[int, str]]:
    """A row of units under the titles, as oscilloscopes and Joulescope's logger write it.

    Returns how many lines it is below them, and its cells.
    """
    for distance, line in enumerate(below, 1):
        cells = [plain(cell).strip("()[]") for cell in split(line, delimiter)[:MAX_COLUMNS]]
        if any(cells):
            is_units = not re.search(r"\d", line) and ("-" in cells or any(map(_quantity, cells)))
            is_units |= "sequence" in cells  # Rigol's, which has numbers too
            return (distance, dict(enumerate(cells))) if is_units else (0, {})
    return 0, {}


def _named(name: str) -> str | None:
    return next((quantity for quantity, pattern in _NAMES.items() if pattern.search(name)), None)


def _column(index: int, title: str, unit: str) -> TraceColumn | None:
    name = _DETACHED_PREFIX.sub(r"\1", plain(title))
    if match := _BRACKETED_UNIT.fullmatch(name):
        name, unit = match[1], match[2]
    elif match := _TRAILING_UNIT.fullmatch(name):
        trailing = _quantity(match[2])
        if trailing and trailing[0] == _named(match[1]):  # `Channel A` is no current
            name, unit = match[1], match[2]
    measured, named = _quantity(unit), _named(name)
    if measured and named in (measured[0], None):
        return TraceColumn(index, title, name, *measured)
    if unit == "utc":  # dates, or else seconds since 1970
        return TraceColumn(index, title, name, "time", 1.0)
    return TraceColumn(index, title, name, named, None) if named else None


def _oscilloscope(
    titles: list[str], above: list[str], below: dict[int, str]
) -> tuple[str, list[TraceColumn]] | None:
    """Siglent's units in place of titles, or Rigol's sample numbers in place of times."""
    names = [plain(title) for title in titles]
    if "increment" in names and "sequence" in below.values():
        try:
            step = float(parse_number(below.get(names.index("increment"), ""), thousands=""))
        except ValueError:
            step = 0.0
        columns = [
            TraceColumn(index, title, names[index], "time", step if 0 < step < 1e6 else None)
            if below.get(index) == "sequence"
            else _column(index, title, below.get(index, ""))
            for index, title in enumerate(titles)
        ]
        return "Rigol", [column for column in columns if column]
    if sum(bool(_UNIT_TITLE.fullmatch(name)) for name in names) < 2:
        return None
    channels = above if "source" in map(plain, above) and len(above) == len(titles) else titles
    return "Siglent", [
        TraceColumn(index, channels[index], plain(channels[index]), *measured)
        for index, name in enumerate(names)
        if _UNIT_TITLE.fullmatch(name) and (measured := _quantity(name))
    ]


def _recognise(
    path: Path, titles: list[str], columns: list[TraceColumn], wanted: str, layout: ExportLayout
) -> tuple[str, list[TraceColumn]]:
    """The meter's name, and the columns with the units that this meter leaves unsaid."""
    names = [plain(title) for title in titles]
    present = set(names) - {""}
    if present >= {"timestamp", "value"} and not any(c.quantity == wanted for c in columns):
        if wanted not in path.stem.lower() and not layout.unit:
            raise InputError(
                f"{path}:1: the columns have no units, and Otii names the channel only in the "
                f"file's name. If this is the {wanted}, give --unit {_SI[wanted]}."
            )
        time, value = names.index("timestamp"), names.index("value")
        return "Otii", [
            TraceColumn(time, titles[time], "timestamp", "time", 1.0),
            TraceColumn(value, titles[value], "value", wanted, None if layout.unit else 1.0),
        ]
    signals = [
        TraceColumn(index, titles[index], name, "current" if match[1] == "i" else "voltage", 1.0)
        for index, name in enumerate(names)
        if (match := _JOULESCOPE_SIGNAL.fullmatch(name))
    ]
    if signals:
        times = [replace(c, factor=c.factor or 1.0) for c in columns if c.quantity == "time"]
        return "Joulescope", times + signals
    marked = any(title.startswith("#") for title in titles)
    if present >= (_JOULESCOPE - {"charge", "energy"} if marked else _JOULESCOPE):
        return "Joulescope", [replace(c, factor=c.factor or 1.0) for c in columns]
    squeezed = {name.replace(" ", "") for name in names}
    for meter, marks in (
        ("PPK2", {"timestamp(ms)", "current(ua)"}),
        ("EnergyTrace", {"time(ns)", "current(na)"}),
        ("Otii", {"wall-clocktime(utc)"}),
    ):
        if marks <= squeezed:
            return meter, columns
    return "CSV", columns


def _choose(
    where: str, columns: list[TraceColumn], chosen: Sequence[str], shunt: bool = False
) -> dict[str, TraceColumn]:
    picked: dict[str, TraceColumn] = {}
    for title in chosen:
        matches = [c for c in columns if plain(title) in (plain(c.title), c.name)]
        if not matches:
            raise InputError(f"{where}: {unknown('column', title, (c.title for c in columns))}")
        picked[matches[0].quantity] = matches[0]
    for quantity in (name for name in _SI if name not in picked):
        rivals = [c for c in columns if c.quantity == quantity]
        rivals = [c for c in rivals if c.factor] or rivals
        rivals = [c for c in rivals if c.name == quantity or "main" in c.name.split()] or rivals
        if quantity == "time":
            rivals = [c for c in rivals if _named(c.name)] or rivals
        if len(rivals) > 1 and quantity in ("current", "voltage"):
            listed = " and ".join(repr(c.title[:40]) for c in rivals[:2])
            both = f"{rivals[0].name}-{rivals[1].name}".replace(" ", "").upper()[:40]
            hint = f", or give --column {both} if they are the shunt's ends" if shunt else ""
            raise InputError(
                f"{where}: {listed} are both a {quantity}. Choose with --column{hint}."
            )
        if rivals:
            picked[quantity] = rivals[0]
    return picked


def _pins(titles: list[str]) -> dict[int, list[str]]:
    names = [plain(title) for title in titles]
    for index, name in enumerate(names):
        if _PIN_GROUP.fullmatch(name):  # columns D0 to D7, if there too, say the same
            return {index: [f"D{bit}" for bit in range(8)]}
    single = [(index, [titles[index]]) for index, name in enumerate(names) if _PIN.fullmatch(name)]
    return dict(single[:MAX_PINS])


def missing_unit(path: Path, header: Header, column: TraceColumn) -> InputError:
    """The error for a column that is needed and has no usable unit."""
    return InputError(
        f"{path}:{header.line}: the column {column.title[:40]!r} has no unit of {column.quantity}. "
        f"Put the units in the header, such as `{_EXAMPLES[column.quantity]}`."
    )
