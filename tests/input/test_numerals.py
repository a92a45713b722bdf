"""Numbers as people write them."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourqbench.numerals import parse_count, parse_number


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("17,4", "17.4"),
        ("0,125", "0.125"),
        ("1.234", "1.234"),
        ("1,2345", "1.2345"),
        ("1,234e3", "1234"),
        ("1,234.5", "1234.5"),
        ("1.234,5", "1234.5"),
        ("1.234.567", "1234567"),
        ("1\N{NARROW NO-BREAK SPACE}234,567", "1234.567"),
        ("1'234", "1234"),
        (" −.5 ", "-0.5"),
    ],
)
def test_numbers(text, expected):
    assert parse_number(text) == Decimal(expected)


@pytest.mark.parametrize("text", ["", ".", "-", "2 5", "1,23,4", "1.234.5", "nan", "inf", "1e9999"])
def test_what_is_no_number(text):
    with pytest.raises(ValueError, match="is not a number"):
        parse_number(text)


def test_a_mark_before_three_digits_is_never_guessed():
    with pytest.raises(ValueError, match=r"ambiguous. Write -1234 or -1\.234"):
        parse_number("-1,234")
    assert parse_number("1,234", thousands=",") == parse_number("1.234", thousands=".") == 1234
    assert parse_number("1,234", thousands=".") == Decimal("1.234")


@pytest.mark.parametrize("text", ["1.5", "-1", "1e99"])
def test_what_is_no_count(text):
    with pytest.raises(ValueError, match="is not a whole number"):
        parse_count(text)


@settings(derandomize=True, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False), st.integers(0, 10**15))
def test_what_programs_write_reads_back(real, count):
    assert float(parse_number(repr(real))) == real
    assert float(parse_number(repr(real).replace(".", ","), thousands=".")) == real
    for text in (f"{count}", f"{count:,}", f"{count:,.2f}", f"{count:,}".replace(",", ".")):
        assert parse_count(text) == count
