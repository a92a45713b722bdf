"""A study as one HTML page, with the plots of the paper's Figures 2 to 4."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from fourqbench.leakage.attack import Digit
from fourqbench.leakage.outcome import CAVEAT, Experiment, Study
from fourqbench.leakage.ttest import THRESHOLD, Curve
from fourqbench.report.charts import BLUE, BREAK, GREEN, GREY, RED, Band, Plot, Series
from fourqbench.report.formats import page

_PIXELS = 330  # across a plot

_Line = list[tuple[float, float]]


def render(study: Study) -> str:
    """It needs no other file."""
    figures = [_figures(study, experiment) for experiment in study.experiments]
    return page("leakage.html.j2", study=study, figures=figures, caveat=CAVEAT, limit=THRESHOLD)


def _figures(study: Study, experiment: Experiment) -> list[Plot]:
    starts = [0, *accumulate(study.iterations.values())]
    figures = [_t_test(experiment, starts)]
    if experiment.digits:
        figures += [_correlation(experiment.digits, starts), _evolution(experiment.digits)]
    return figures


def _t_test(experiment: Experiment, starts: Sequence[int]) -> Plot:
    t = experiment.detection.t
    series = [
        Series("t of all traces", [], _envelope(starts[-1], 0, t, t), BLUE),
        Series(f"±{THRESHOLD}", [], _limits(0, starts[-1], THRESHOLD), GREY, dashed=True),
    ]
    title = f"t-test: fixed against random {experiment.scenario.vary}"
    return _over_time(title, "t", series, starts)


def _correlation(digits: Sequence[Digit], starts: Sequence[int]) -> Plot:
    right: _Line = []
    wrong: _Line = []
    limits: _Line = []
    for digit, start, stop in zip(digits, starts, starts[1:], strict=False):
        own = digit.correlation[digit.actual]
        others = np.delete(digit.correlation, digit.actual, axis=0)
        wrong += _envelope(starts[-1], start, others.min(axis=0), others.max(axis=0))
        right += _envelope(starts[-1], start, own, own)
        limits += _limits(start, stop, digit.significant)
    series = [
        Series("other guesses", [], wrong, GREEN),
        Series("right digit", [], right, RED),
        Series("beyond chance", [], limits, GREY, dashed=True),
    ]
    return _over_time(f"CPA after {digits[0].traces[-1]:,} traces", "correlation", series, starts)


def _evolution(digits: Sequence[Digit]) -> Plot:
    lines: dict[bool, _Line] = {False: [], True: []}
    for digit in digits:
        for guess, peaks in enumerate(digit.peaks.T.tolist()):
            lines[guess == digit.actual] += [*zip(digit.traces, peaks, strict=True), BREAK]
    series = [
        Series("other guesses", [], lines[False], GREEN),
        Series("right digits", [], lines[True], RED),
    ]
    return Plot("", "CPA as traces grow", "", "traces", "peak |correlation|", series, log_y=False)


def _over_time(title: str, y_label: str, series: list[Series], starts: Sequence[int]) -> Plot:
    borders = [Band("", [(start, start)]) for start in starts[1:-1]]
    return Plot("", title, "", "sample", y_label, series, False, False, bands=borders)


def _limits(start: int, stop: int, at: float) -> _Line:
    return [(start, at), (stop, at), BREAK, (start, -at), (stop, -at), BREAK]


def _envelope(samples: int, start: int, low: Curve, high: Curve) -> _Line:
    """A stroke from the least to the greatest value of each pixel, so that no peak is lost."""
    edges = np.arange(0, len(low), max(1, samples // _PIXELS))
    extremes = np.stack([np.minimum.reduceat(low, edges), np.maximum.reduceat(high, edges)], 1)
    places = np.repeat(start + edges, 2).tolist()
    return [*zip(places, extremes.ravel().tolist(), strict=True), BREAK]
