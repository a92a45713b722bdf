"""Quantities as people write them (`17.4 mA`, `15 min`), converted by Pint."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator

if TYPE_CHECKING:
    from pint import UnitRegistry

DAY = 86_400.0
YEAR = 365.25 * DAY

# Pint's own list has dimensionless bits and percentages, so that `40 %` would pass for a size.
_DEFINITIONS = """
pico- = 1e-12 = p-
nano- = 1e-9 = n-
micro- = 1e-6 = u-
milli- = 1e-3 = m-
kilo- = 1e3 = k- = K-
mega- = 1e6 = M-
giga- = 1e9 = G-
second = [time] = s = sec
ampere = [current] = A = amp
volt = [voltage] = V
bit = [information]
percent = [fraction]
ppm = percent / 10000
minute = 60 * second = min
hour = 60 * minute = h = hr
day = 24 * hour = d
week = 7 * day
year = 365.25 * day = yr
month = year / 12
hertz = 1 / second = Hz
ohm = volt / ampere = Ohm
watt = volt * ampere = W
joule = watt * second = J
coulomb = ampere * second = C
ampere_hour = ampere * hour = Ah
watt_hour = watt * hour = Wh
byte = 8 * bit = B = octet
bits_per_second = bit / second = bps
"""

# Importing Pint takes most of a second, so the shipped models' units are answered from here.
# A test holds every entry equal to Pint's answer.
COMMON: dict[str, dict[str, float]] = {
    "A": {"mA": 1e-3, "uA": 1e-6},
    "B": {"B": 1.0, "KB": 1e3},
    "C": {"Ah": 3600.0, "mAh": 3.6, "uA/MHz": 1e-12},
    "Hz": {"kHz": 1e3, "MHz": 1e6},
    "J": {"nJ": 1e-9, "uJ": 1e-6},
    "V": {"V": 1.0},
    "bit/s": {"kbit/s": 1e3, "Mbit/s": 1e6},
    "hectopercent": {"%": 0.01, "ppm": 1e-6},
    "hectopercent/s": {"%/year": 0.01 / YEAR},
    "s": {
        "us": 1e-6,
        "ms": 1e-3,
        "years": YEAR,
        "s": 1.0,
        "min": 60.0,
        "h": 3600.0,
        "day": DAY,
        "days": DAY,
    },
}

_QUANTITY = re.compile(r"([-+]?[\d.,]*\d\.?(?:[eE][-+]?\d{1,3})?) ?(.*)")
_UNIT = re.compile(r"[A-Za-z%]{1,20}(?: ?[/*] ?[A-Za-z%]{1,20}){0,2}")


@dataclass(frozen=True)
class Measure:
    """A kind of quantity. The limits catch a wrong prefix, such as `MA` or `mHz`."""

    name: str
    unit: str  # of the number that `parse` returns
    example: str
    least: float
    most: float


CURRENT = Measure("a current", "A", "17.4 mA", 0, 10)
VOLTAGE = Measure("a voltage", "V", "3 V", 0.1, 100)
RESISTANCE = Measure("a resistance", "ohm", "10 ohm", 1e-4, 1e5)
CLOCK = Measure("a clock", "Hz", "8 MHz", 1e3, 1e10)
BANDWIDTH = Measure("a bandwidth", "Hz", "125 kHz", 1e3, 1e7)
CURRENT_PER_CLOCK = Measure("a current per clock", "C", "100 uA/MHz", 1e-14, 1e-6)
ENERGY = Measure("an energy", "J", "40 uJ", 0, 1e5)
ENERGY_PER_CYCLE = Measure("an energy per cycle", "J", "4.07 nJ", 1e-14, 1e-5)
ENERGY_PER_BIT = Measure("an energy per bit", "J", "0.209 uJ", 0, 1)
CAPACITY = Measure("a capacity", "C", "225 mAh", 1e-3, 1e7)
BIT_RATE = Measure("a bit rate", "bit/s", "250 kbit/s", 1, 1e10)
SIZE = Measure("a size", "B", "40 B", 0, 1e9)
PERIOD = Measure("a period", "s", "15 min", 1e-6, 100 * YEAR)
PAUSE = Measure("a time", "s", "150 us", 0, 60)
FRACTION = Measure("a percentage up to 100", "hectopercent", "10 %", 0, 1)
LOSS_RATE = Measure("a yearly percentage", "hectopercent/s", "3 %/year", 0, 1 / DAY)


def parse(text: object, measure: Measure) -> float:
    """`text` as a number of `measure.unit`. Raises ValueError with the cause."""
    hint = f"Write {measure.name}, such as {measure.example}"
    if not isinstance(text, str):
        raise ValueError(f"this needs one number with its unit. {hint}")
    shown = repr(text[:40])
    match = _QUANTITY.fullmatch(" ".join(text.split())) if len(text) <= 100 else None
    if not match:
        raise ValueError(f"{shown} is not a number with a unit. {hint}")
    if not match[2]:
        raise ValueError(f"{shown} has no unit. {hint}")
    number = _number(match[1])
    try:
        value = number * factor(match[2], measure.unit)
    except ValueError:
        raise ValueError(f"{shown} has the wrong unit. {hint}") from None
    if not measure.least <= value <= measure.most:
        raise ValueError(f"{shown} is out of range; check the number and the prefix. {hint}")
    return value


Clock = Annotated[float, BeforeValidator(partial(parse, measure=CLOCK))]


def factor(unit: str, target: str) -> float:
    """How many of `target` make one `unit`. Raises ValueError if they measure different things."""
    plain = unicodedata.normalize("NFKC", unit).replace("μ", "u").replace(" per ", "/").strip()
    plain = plain.replace("Ω", "ohm")
    if plain in COMMON.get(target, ()):
        return COMMON[target][plain]
    if not _UNIT.fullmatch(plain):
        raise ValueError(f"{unit[:40]!r} is not a unit")
    return pint_factor(plain, target)


def pint_factor(unit: str, target: str) -> float:
    """Pint's answer for `factor`."""
    from pint import PintError

    try:
        return float(_registry().Quantity(1.0, unit.replace("%", "percent")).to(target).magnitude)
    except (PintError, ValueError):
        raise ValueError(f"{unit!r} cannot be converted to {target}") from None


@cache
def _registry() -> "UnitRegistry[Any]":
    from pint import UnitRegistry

    registry: UnitRegistry[Any] = UnitRegistry(None)
    registry.load_definitions([*_DEFINITIONS.splitlines(), "hectopercent = 100 * percent"])
    return registry


def _number(text: str) -> float:
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(f"the comma in {text!r} is ambiguous. Write {whole} or {decimal}")
    grouped = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    try:
        return float(text.replace(",", "" if grouped else "."))
    except ValueError:
        raise ValueError(f"{text!r} is not a number") from None


def show(value: float, unit: str) -> str:
    """`value` to three significant figures, with an SI prefix: `4.07 nJ`."""
    rounded = float(f"{value:.3g}")
    steps = [(1e9, "G"), (1e6, "M"), (1e3, "k"), (1, ""), (1e-3, "m"), (1e-6, "µ"), (1e-9, "n")]
    if unit in ("s", "J"):  # nobody reads kiloseconds, and batteries are quoted in joules
        steps = steps[3:]
    scale, prefix = next((step for step in steps if abs(rounded) >= step[0]), (1e-12, "p"))
    if rounded == 0:
        return f"0 {unit}"
    return f"{three_figures(rounded / scale)} {prefix}{unit}"


def show_clock(hertz: float) -> str:
    """A clock in full: `7.3728 MHz`."""
    return f"{hertz / 1e6:g} MHz"


def show_span(seconds: float) -> str:
    """A lifetime or a period, in the largest unit that suits it."""
    for size, name in ((YEAR, "years"), (DAY, "days"), (3600, "h"), (60, "min")):
        if seconds >= size:
            number = f"{float(f'{seconds / size:.3g}'):,g}"
            return f"{number} {name.removesuffix('s') if number == '1' else name}"
    return show(seconds, "s")


def three_figures(value: float) -> str:
    """A number to three significant figures, without an exponent."""
    exponent = int(f"{value:.2e}".partition("e")[2])
    return f"{round(value, 2 - exponent):,.{max(0, 2 - exponent)}f}"
