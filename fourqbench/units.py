"""Quantities as people write them (`17.4 mA`, `15 min`), converted by Pint."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator

from fourqbench.errors import InputError
from fourqbench.numerals import parse_count, parse_number

if TYPE_CHECKING:
    from pint import UnitRegistry

DAY = 86_400.0
YEAR = 365.25 * DAY

# Pint's own list is slow to load. Its bits and percentages have no dimension, so that `40 %`
# would pass for a size.
_DEFINITIONS = """
pico- = 1e-12 = p-
nano- = 1e-9 = n-
micro- = 1e-6 = u-
milli- = 1e-3 = m-
kilo- = 1e3 = k- = K-
mega- = 1e6 = M-
giga- = 1e9 = G-
kibi- = 2**10 = Ki-
mebi- = 2**20 = Mi-
second = [time] = s = sec
ampere = [current] = A = amp
volt = [voltage] = V
bit = [information]
percent = [fraction]
hectopercent = 100 * percent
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

_QUANTITY = re.compile(r"([-+−]?[\d.,'\u2019 ]*\d\.?(?:[eE][-+]?\d{1,3})?) ?(.*)")
_BYTES = re.compile(r"(.*?) ?(?:([km])i?)?(?:b|bytes?)?")
_UNIT = re.compile(r"[A-Za-z]{1,20}(?: ?[/*] ?[A-Za-z]{1,20}){0,2}")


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
    number = float(parse_number(match[1]))
    try:
        value = number * factor(match[2], measure.unit)
    except ValueError:
        raise ValueError(f"{shown} has the wrong unit. {hint}") from None
    if not measure.least <= value <= measure.most:
        raise ValueError(f"{shown} is out of range; check the number and the prefix. {hint}")
    return value


Clock = Annotated[float, BeforeValidator(partial(parse, measure=CLOCK))]


def parse_argument(option: str, text: str, measure: Measure) -> float:
    """The same, for an option of a command."""
    try:
        return parse(text, measure)
    except ValueError as error:
        raise InputError(f"{option}: {error}.") from None


def parse_size(text: str, what: str) -> int:
    """Bytes of memory, where K and KB mean KiB. `what` names the value in a message."""
    match = _BYTES.fullmatch(" ".join(text.lower().split()))
    assert match
    with suppress(ValueError):
        if not match[2] and "." not in match[1]:  # in 2.000 it might mean either
            return parse_count(match[1])
        if match[2] and (number := parse_number(match[1])) >= 0:
            return int(number * Decimal(factor(f"{match[2].upper()}iB", "B")))
    raise InputError(f"{what} {text[:40]}: expected a size such as 1800, 1.5KiB or 24KiB.")


def parse_percent(option: str, text: str) -> Decimal:
    """A threshold, exactly, as `option` was given it."""
    with suppress(ValueError):
        if 0 <= (percent := parse_number(text.strip().removesuffix("%"))) < 10**7:
            return percent
    raise InputError(f"{option} {text[:40]}: expected a percentage from 0 up, such as 0.5.")


@cache
def factor(unit: str, target: str) -> float:
    """How many of `target` make one `unit`. Raises ValueError if they measure different things."""
    from pint import PintError

    plain = unicodedata.normalize("NFKC", unit).replace("μ", "u").replace(" per ", "/").strip()
    plain = plain.replace("Ω", "ohm").replace("%", "percent")
    with suppress(PintError, ValueError):
        if _UNIT.fullmatch(plain):  # Pint would work out any expression, such as A**9**9**9
            return float(_registry().Quantity(Fraction(1), plain).to(target).magnitude)
    raise ValueError(f"{unit[:40]!r} cannot be converted to {target}")


@cache
def _registry() -> "UnitRegistry[Any]":
    """Pint takes 0.3 s to import, which a command that reads no quantity need not wait for."""
    from pint import UnitRegistry

    return UnitRegistry(_DEFINITIONS.splitlines(), non_int_type=Fraction)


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
