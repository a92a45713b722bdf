"""A study as one HTML page, with the plots of the paper's Figures 2 to 4."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from matplotlib.ticker import MaxNLocator

from fourqbench.leakage.attack import Digit
from fourqbench.leakage.outcome import CAVEAT, Experiment, Study
from fourqbench.leakage.ttest import THRESHOLD, Curve
from fourqbench.report.formats import page
from fourqbench.report.svg import BOTTOM, HEIGHT, LEFT, RIGHT, TOP, WIDTH, Axis


@dataclass(frozen=True)
class LinePlot:
    """Lines by their CSS class, in pixels."""

    title: str
    x_label: str
    y_label: str
    x: Axis
    y: Axis
    x_ticks: Sequence[float]
    lines: list[tuple[str, str]]
    legend: dict[str, str]
    width: int = WIDTH
    height: int = HEIGHT


def render(study: Study) -> str:
    """It needs no other file."""
    figures = [_figures(study, experiment) for experiment in study.experiments]
    return page("leakage.html.j2", study=study, figures=figures, caveat=CAVEAT, limit=THRESHOLD)


def _figures(study: Study, experiment: Experiment) -> list[LinePlot]:
    starts = [0, *accumulate(study.iterations.values())]
    time = Axis([0, starts[-1]], False, LEFT, RIGHT)
    figures = [_t_test(experiment, time, starts)]
    if experiment.digits:
        figures += [_correlation(experiment.digits, time, starts), _evolution(experiment.digits)]
    return figures


def _t_test(experiment: Experiment, x: Axis, starts: Sequence[int]) -> LinePlot:
    t = experiment.detection.t
    y = _scale(-max(experiment.max_t, 1.3 * THRESHOLD), max(experiment.max_t, 1.3 * THRESHOLD))
    lines = [("t", _envelope(x, y, 0, t, t)), *_borders(x, y, starts)]
    lines += [("limit", _line(x, y, x.limits, (at, at))) for at in (-THRESHOLD, THRESHOLD)]
    title = f"t-test: fixed against random {experiment.scenario.vary}"
    legend = {"t": "t of all traces", "limit": f"±{THRESHOLD}"}
    return LinePlot(title, "sample", "t", x, y, _within(x), lines, legend)


def _correlation(digits: Sequence[Digit], x: Axis, starts: Sequence[int]) -> LinePlot:
    reach = max(1.2 * max(digit.significant, digit.peaks[-1].max()) for digit in digits)
    y = _scale(-min(reach, 1), min(reach, 1))
    lines = _borders(x, y, starts)
    for digit, start, stop in zip(digits, starts, starts[1:], strict=False):
        right = digit.correlation[digit.actual]
        wrong = np.delete(digit.correlation, digit.actual, axis=0)
        lines.append(("wrong", _envelope(x, y, start, wrong.min(axis=0), wrong.max(axis=0))))
        lines.append(("right", _envelope(x, y, start, right, right)))
        for at in (-digit.significant, digit.significant):
            lines.append(("limit", _line(x, y, (start, stop), (at, at))))
    title = f"CPA after {digits[0].traces[-1]:,} traces"
    legend = {"right": "right digit", "wrong": "other guesses", "limit": "beyond chance"}
    return LinePlot(title, "sample", "correlation", x, y, _within(x), lines, legend)


def _evolution(digits: Sequence[Digit]) -> LinePlot:
    counts = digits[0].traces
    x, y = Axis([counts[0], counts[-1]], True, LEFT, RIGHT), _scale(0, 1)
    lines = [
        ("right" if guess == digit.actual else "wrong", _line(x, y, counts, peaks))
        for digit in digits
        for guess, peaks in enumerate(digit.peaks.T)
    ]
    lines.sort(reverse=True)  # the right ones on top
    ticks = [m * 10**n for n in range(2, 7) for m in (1, 3) if m * 10**n <= counts[-1]]
    legend = {"right": "right digits", "wrong": "other guesses"}
    return LinePlot(
        "CPA as traces grow", "traces", "peak |correlation|", x, y, ticks, lines, legend
    )


def _ticks(low: float, high: float) -> list[float]:
    found = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high)
    return [round(float(tick), 9) + 0.0 for tick in found]


def _scale(low: float, high: float) -> Axis:
    return Axis(_ticks(low, high), False, BOTTOM, TOP)


def _within(axis: Axis) -> list[float]:
    return [tick for tick in _ticks(*axis.limits) if tick <= axis.limits[1]]


def _line(x: Axis, y: Axis, xs: Iterable[float], ys: Iterable[float]) -> str:
    return " ".join(f"{x.pixel(a)},{y.pixel(b)}" for a, b in zip(xs, ys, strict=True))


def _borders(x: Axis, y: Axis, starts: Sequence[int]) -> list[tuple[str, str]]:
    return [("border", _line(x, y, (start, start), y.limits)) for start in starts[1:-1]]


def _envelope(x: Axis, y: Axis, start: int, low: Curve, high: Curve) -> str:
    """A stroke from the least to the greatest value of each pixel, so that no peak is lost."""
    edges = np.arange(0, len(low), max(1, int(x.limits[1] / (RIGHT - LEFT))))
    extremes = np.stack([np.minimum.reduceat(low, edges), np.maximum.reduceat(high, edges)], 1)
    return _line(x, y, np.repeat(start + edges, 2).tolist(), extremes.ravel().tolist())
