"""Charts as data. `draw.py` turns them into pictures."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

# Okabe and Ito's palette, which colour-blind readers can tell apart, with purple for its yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f", "#7b3294")
BLUE, RED, GREEN, _, AMBER, _, GREY, _ = COLOURS
BREAK = (math.nan, math.nan)  # in a line: its two sides are not joined


class Dot(NamedTuple):
    """A dot, filled if it is `marked`. Its `name` stands beside it, if there is room."""

    x: float
    y: float
    tip: str = ""
    marked: bool = True
    name: str = ""


@dataclass(frozen=True)
class Series:
    """Dots of one colour, and a line. One with no label is not in the legend."""

    label: str
    points: list[Dot]
    line: list[tuple[float, float]]
    colour: str = ""  # by default, the next of COLOURS
    dashed: bool = False


@dataclass(frozen=True)
class Band:
    """Shaded stretches of the horizontal axis; or dashed rules, if they have no width."""

    label: str
    spans: list[tuple[float, float]]
    colour: str = GREY

    @property
    def dashed(self) -> bool:
        return all(low == high for low, high in self.spans)


@dataclass(frozen=True)
class Plot:
    """Series on two axes. An axis that may be logarithmic is so if its values lie far apart."""

    name: str
    title: str
    caption: str
    x_label: str
    y_label: str
    series: list[Series]
    log_x: bool = True
    log_y: bool = True
    steps: Sequence[str] = ()  # names for x = 1, 2, ..., in place of a scale
    bands: Sequence[Band] = ()
    from_zero: bool = False  # both axes, which makes them linear

    @property
    def coloured(self) -> list[Series]:
        """The series with their colours. A second round of the palette is dashed."""
        return [
            one
            if one.colour
            else replace(one, colour=COLOURS[n % len(COLOURS)], dashed=n >= len(COLOURS))
            for n, one in enumerate(self.series)
        ]

    @property
    def legend(self) -> list[Series | Band]:
        drawn: list[Series | Band] = [*self.coloured, *self.bands]
        return [one for one in drawn if one.label]


@dataclass(frozen=True)
class Bars:
    """Bars on one linear scale from zero, each of parts laid end to end."""

    name: str
    title: str
    parts: dict[str, str]  # label: colour
    bars: list[tuple[float, ...]]  # empty where there is no figure
    labels: Sequence[str] = ()
    caption: str = ""
    x_label: str = ""
    reach: float = math.inf  # a bar of over this many times the shortest ends in an arrow

    @property
    def scale(self) -> float:
        """The value at the far end."""
        totals = [total for bar in self.bars if (total := sum(bar))] or [1]
        return min(max(totals), self.reach * min(totals))

    @property
    def overflows(self) -> bool:
        return any(sum(bar) > self.scale for bar in self.bars)


@dataclass(frozen=True)
class Grid:
    """Cells by column and row, each with a text, and the darker the greater its value."""

    name: str
    title: str
    caption: str
    x_label: str
    y_label: str
    columns: list[str]
    rows: list[str]
    cells: Mapping[tuple[int, int], tuple[float | None, str]]


Chart = Plot | Bars | Grid


def short(value: float) -> str:
    """A number in few characters: `20k`, `1.25M`."""
    value = float(f"{value:.3g}")
    scales = ((1e9, "G"), (1e6, "M"), (1e3, "k"))
    scale, suffix = next((pair for pair in scales if abs(value) >= pair[0]), (1, ""))
    return f"{value / scale:g}{suffix}"
