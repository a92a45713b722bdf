"""Quantities: what is accepted, and what is refused with which cause."""

import pytest

from fourqbench import units
from fourqbench.errors import InputError


@pytest.mark.parametrize(
    ("text", "measure", "expected"),
    [
        ("17.4 mA", units.CURRENT, 0.0174),
        ("17,4mA", units.CURRENT, 0.0174),
        ("20 µA", units.CURRENT, 2e-5),
        ("20\N{NO-BREAK SPACE}μA", units.CURRENT, 2e-5),
        ("1e3 nA", units.CURRENT, 1e-6),
        ("0,209 uJ", units.ENERGY_PER_BIT, 2.09e-7),
        ("15 minutes", units.PERIOD, 900),
        ("2 weeks", units.PERIOD, 14 * 86400),
        ("1,000,000 us", units.PERIOD, 1),
        ("320 bits", units.SIZE, 40),
        ("40 bytes", units.SIZE, 40),
        ("250 kbps", units.BIT_RATE, 250e3),
        ("10%", units.FRACTION, 0.1),
        ("1 % per month", units.LOSS_RATE, 0.12 / units.YEAR),
    ],
)
def test_accepted(text: str, measure: units.Measure, expected: float) -> None:
    assert units.parse(text, measure) == pytest.approx(expected, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("text", "measure", "cause"),
    [
        ("17.4", units.CURRENT, "has no unit"),
        ("0.1", units.FRACTION, "has no unit"),
        ("17.4 mV", units.CURRENT, "wrong unit"),
        ("15 m", units.PERIOD, "wrong unit"),
        ("40 %", units.SIZE, "wrong unit"),
        ("1 A**9**9**9", units.CURRENT, "wrong unit"),
        ("1 nan", units.CURRENT, "wrong unit"),
        ("17.4 MA", units.CURRENT, "out of range"),
        ("8 mHz", units.CLOCK, "out of range"),
        ("-1 mA", units.CURRENT, "out of range"),
        ("1e999 mA", units.CURRENT, "out of range"),
        ("225 mAh", units.CURRENT_PER_CLOCK, "out of range"),
        ("2,000 mAh", units.CAPACITY, "Write 2000 or 2.000"),
        ("1.2.3 V", units.VOLTAGE, "not a number"),
        ("lots", units.CURRENT, "not a number with a unit"),
        (["1 mA"], units.CURRENT, "one number"),
    ],
)
def test_refused(text: object, measure: units.Measure, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        units.parse(text, measure)


def test_display() -> None:
    assert units.show(4.07e-9, "J") == "4.07 nJ"
    assert units.show(0.99996, "s") == "1.00 s"
    assert units.show(6750, "J") == "6,750 J"
    assert units.show(0, "J") == "0 J"
    assert units.show_span(86400) == "1 day"
    assert units.show_span(2.5 * units.YEAR) == "2.5 years"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1800", 1800), ("1,024 bytes", 1024), ("1.5K", 1536), ("1,5 kb", 1536), ("1MiB", 1 << 20)],
)
def test_sizes_of_memory(text, expected):
    assert units.parse_size(text, "--flash") == expected


@pytest.mark.parametrize("text", ["", "K", "-1K", "2.000", "1,024K", "2 GB", "8 bits"])
def test_what_is_no_size(text):
    with pytest.raises(InputError, match="expected a size"):
        units.parse_size(text, "--flash")


def test_kib_means_the_same_everywhere_and_kb_what_it_did():
    assert units.parse_size("2 KiB", "length") == units.parse("2 KiB", units.SIZE) == 2048
    assert (units.parse_size("2 KB", "length"), units.parse("2 KB", units.SIZE)) == (2048, 2000)
