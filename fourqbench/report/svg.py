"""Lays a plot out in pixels for the HTML template, which cannot wait for Matplotlib to import."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from fourqbench.report.charts import BREAK, Dot, Plot

WIDTH, HEIGHT = 400, 250
LEFT, RIGHT, TOP, BOTTOM = 54, 386, 8, 210
_CHARACTER = 7  # the width of a digit in a label


@dataclass(frozen=True)
class Axis:
    """A scale onto the pixels from `start` to `end`: `span`, or from its first tick to its last."""

    ticks: list[float]
    log: bool
    start: float
    end: float
    names: Sequence[str] = ()  # of the ticks, where `short` will not do
    span: tuple[float, float] | None = None

    def pixel(self, value: float) -> float:
        low, high, at = (math.log(v) if self.log else v for v in (*self.limits, value))
        return round(self.start + (self.end - self.start) * (at - low) / (high - low), 1)

    @property
    def limits(self) -> tuple[float, float]:
        return self.span or (self.ticks[0], self.ticks[-1])

    @property
    def labels(self) -> list[tuple[float, str]]:
        names = self.names or map(short, self.ticks)
        return list(zip(map(self.pixel, self.ticks), names, strict=True))


@dataclass(frozen=True)
class Layout:
    """A plot's axes, and each series' dots and paths."""

    x: Axis
    y: Axis
    series: list[tuple[list[Dot], list[str]]]
    width: int = WIDTH
    height: int = HEIGHT


def layout(plot: Plot) -> Layout:
    """Dots that fall on the same pixel are drawn once."""
    places = [(p.x, p.y) for s in plot.series for p in s.points]
    places += [place for s in plot.series for place in s.line if place is not BREAK]
    xs, ys = zip(*places, strict=True)
    y = Axis(_log_ticks(ys), True, BOTTOM, TOP) if plot.log_y else _close_axis(min(ys), max(ys))
    left = max([LEFT, *(26 + _CHARACTER * len(name) for name in y.names)])
    if plot.steps:
        x = _step_axis(plot.steps, left)
    else:
        x = Axis(_log_ticks(xs) if plot.log_x else _linear_ticks(max(xs)), plot.log_x, left, RIGHT)
    series = []
    for one in plot.series:
        dots = [Dot(x.pixel(p.x), y.pixel(p.y), p.tip, p.marked) for p in one.points]
        distinct = {(round(d.x), round(d.y)): d for d in sorted(dots, key=lambda d: d.marked)}
        pieces = (piece for gap, piece in groupby(one.line, lambda at: at is BREAK) if not gap)
        paths = [" ".join(f"{x.pixel(a)},{y.pixel(b)}" for a, b in piece) for piece in pieces]
        series.append((list(distinct.values()), paths))
    return Layout(x, y, series)


def short(value: float) -> str:
    """A tick's label: `20k`, `5M`."""
    scales = ((1e9, "G"), (1e6, "M"), (1e3, "k"))
    scale, suffix = next((pair for pair in scales if value >= pair[0]), (1, ""))
    return f"{value / scale:g}{suffix}"


def _close_axis(low: float, high: float) -> Axis:
    """Its labels are in full, since they may differ in their last digit alone."""
    step = max(1, round(_linear_ticks((high - low) or high / 10 or 1)[1]))
    first, last = math.ceil(low / step) - 1, math.floor(high / step) + 1
    ticks = [float(step * index) for index in range(max(0, first), last + 1)]
    return Axis(ticks, False, BOTTOM, TOP, [f"{tick:,.0f}" for tick in ticks])


def _step_axis(names: Sequence[str], left: float) -> Axis:
    """As many names as fit, evenly spaced and counted from the last that has room."""
    room, each = _CHARACTER * (max(map(len, names)) + 3), (RIGHT - left) / len(names)
    inset = max(0, math.ceil((room / 2 - (WIDTH - RIGHT)) / each - 0.5))
    ticks = range(len(names) - inset, 0, -math.ceil(room / each))[::-1]
    shown = [names[tick - 1] for tick in ticks]
    return Axis(list(ticks), False, left, RIGHT, shown, (0.5, len(names) + 0.5))


def _linear_ticks(most: float) -> list[float]:
    power = 10.0 ** math.floor(math.log10(most) - 1)
    step = next(power * m for m in (2, 5, 10, 20) if most <= 6 * power * m)
    return [step * index for index in range(math.ceil(most / step) + 1)]


def _log_ticks(values: Sequence[float]) -> list[float]:
    low, high = min(values), max(values)
    multiples = (1, 1.5, 2, 3, 5, 7) if high < 8 * low else (1, 2, 5) if high < 300 * low else (1,)
    decades = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 2)
    ticks = [multiple * 10.0**decade for decade in decades for multiple in multiples]
    first = max(tick for tick in ticks if tick <= low)
    last = min(tick for tick in ticks if tick >= high and tick > first)
    return [tick for tick in ticks if first <= tick <= last]
