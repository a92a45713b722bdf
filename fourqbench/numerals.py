"""Numbers as people and spreadsheets write them: `17,4`, `1 024`, `1,234.5`, `1e3`."""

import re
from decimal import Decimal

_NUMBER = re.compile(
    r"(?P<sign>[-+]?)(?=[.,]?\d)"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[,.'\u2019 ])\d{3}(?:(?P=group)\d{3}){0,9}(?![eE])|\d{0,40})"
    r"(?:(?!(?P=group))[.,](?P<fraction>\d{0,60}))?(?P<exponent>[eE][-+]?\d{1,3})?"
)
AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")


def parse_number(text: str, thousands: str | None = None) -> Decimal:
    """Raises ValueError with the cause.

    `1,234` and `1.234` can be read two ways. `thousands` has the marks that group digits there.
    Without it, the point is a decimal one and the comma is refused.
    """
    text = " ".join(text.split()).replace("−", "-")
    if unclear := AMBIGUOUS.fullmatch(text):
        whole, decimal = text.replace(unclear[1], ""), text.replace(",", ".")
        if thousands is None and unclear[1] == ",":
            raise ValueError(f"the comma in {text!r} is ambiguous. Write {whole} or {decimal}")
        return Decimal(whole if unclear[1] in (thousands or "") else decimal)
    if not (match := _NUMBER.fullmatch(text)):
        raise ValueError(f"{text[:40]!r} is not a number")
    whole = match["whole"].replace(match["group"] or " ", "")
    return Decimal(f"{match['sign']}{whole}.{match['fraction'] or ''}{match['exponent'] or ''}")


def parse_count(text: str, thousands: str = ".,") -> int:
    """A whole number from 0 up, in which a mark before three digits can only group them."""
    number = parse_number(text, thousands)
    if not 0 <= number < 10**20 or number != int(number):
        raise ValueError(f"{text[:40]!r} is not a whole number from 0 up")
    return int(number)
