"""Charts, apart from how they are drawn."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

# Okabe and Ito's palette, which colour-blind readers can tell apart, with purple for its yellow.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f7f7f", "#7b3294")
BREAK = (math.nan, math.nan)  # in a line: its two sides are not joined


@dataclass(frozen=True, slots=True)
class Dot:
    """A dot, filled if it is `marked`."""

    x: float
    y: float
    tip: str = ""
    marked: bool = True


@dataclass(frozen=True)
class Series:
    """Dots of one colour, and a line."""

    label: str
    points: list[Dot]
    line: list[tuple[float, float]]


@dataclass(frozen=True)
class Band:
    """Stretches of the horizontal axis, shaded as `kind` says. One of no width is a rule."""

    kind: str
    label: str
    spans: list[tuple[float, float]]


@dataclass(frozen=True)
class Plot:
    """Series on two axes. On a logarithmic one, every coordinate is above zero."""

    name: str
    title: str
    caption: str
    x_label: str
    y_label: str
    series: list[Series]
    log_x: bool = False
    log_y: bool = True  # or else it is linear, and spans only the values, which are whole numbers
    steps: Sequence[str] = ()  # names for x = 1, 2, ..., in place of a scale
    bands: Sequence[Band] = ()


@dataclass(frozen=True)
class Bar:
    """Energies in joules, laid end to end."""

    group: str
    label: str
    parts: tuple[float, ...]


@dataclass(frozen=True)
class Bars:
    """Stacked bars on one linear scale."""

    name: str
    title: str
    caption: str
    legend: tuple[str, ...]
    bars: list[Bar]

    @property
    def longest(self) -> float:
        return max(sum(bar.parts) for bar in self.bars)


Chart = Plot | Bars
