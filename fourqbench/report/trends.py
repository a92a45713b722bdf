"""One figure of one point across runs, as a chart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from fourqbench.report import table as t
from fourqbench.report.charts import AMBER, BREAK, GREY, RED, Band, Dot, Plot, Series
from fourqbench.report.table import Cell
from fourqbench.results.compare import FIGURES
from fourqbench.results.figures import group
from fourqbench.results.history import Entry, Track

_TITLES = {
    "ram": "Static RAM",
    "cycles_max": "Most cycles",
    "tx_bytes": "Sent",
    "rx_bytes": "Received",
}
_HASH = re.compile(r"(?:.*-g)?([0-9a-f]{7})[0-9a-f]{5,}(-dirty)?")  # as `git describe` ends
_TICK_LENGTH = 12
_SHADES = {"missing": GREY, "failed": RED, "does-not-fit": AMBER}


def figure_title(name: str) -> str:
    """The heading for one of FIGURES."""
    return _TITLES.get(name, name.capitalize())


def values(track: Track, name: str) -> dict[int, int]:
    """One of FIGURES, by run, where the point worked and the run counted it."""
    working = ((run, row) for run, row in track.rows.items() if row.status == "ok")
    found = ((run, getattr(row, FIGURES[name])) for run, row in working)
    return {run: value for run, value in found if value is not None}


def growth(old: int | None, new: int | None) -> Cell:
    """A change in per cent, or as a difference where that would not show. Growth is bad."""
    if old is None or new is None or old == new:
        return Cell("", 0 if new is not None else None)
    percent = 100 * (new - old) / old if old else None
    text = f"{percent:+.1f}%" if percent and abs(percent) >= 0.05 else f"{new - old:+,}"
    return Cell(text, percent, "bad" if new > old else "")


@dataclass(frozen=True)
class Timeline:
    """The horizontal axis that all charts share."""

    labels: list[str]
    ticks: list[str]
    details: int  # how many dots a chart may have, besides those that no line shows

    @classmethod
    def of(cls, runs: Sequence[Entry], details: int) -> "Timeline":
        """Ticks name the commit of the repository that moves most; or, if need be, the run."""
        moves = {name: {run.commits.get(name) for run in runs} for r in runs for name in r.commits}
        ticks = [
            _tick(run.commits[max(run.commits, key=lambda name: len(moves[name]))])
            if run.commits
            else _tick(run.label)
            for run in runs
        ]
        if len(set(ticks)) < len(ticks):
            ticks = [f"{number}: {tick}" for number, tick in enumerate(ticks, 1)]
        return cls([run.label for run in runs], ticks, details)

    def plot(self, track: Track, name: str) -> Plot:
        """A series for each method. A line joins neighbouring runs only."""
        found = values(track, name)
        unit = "Cycles" if name.startswith("cycles") else "Bytes"
        steps = {run: abs(found[run] - found[before]) for before, run in pairwise(found)}
        ends = (min(found), max(found))
        ranked = sorted(found, key=lambda run: (run not in ends, -steps.get(run, 0)))
        dotted = set(ranked[: self.details])
        if len(found) > self.details:
            dotted = {run for run in dotted if run in ends or steps[run]}
        series = []
        for method, runs in group(found, lambda run: t.method(track.rows[run]).text).items():
            dots, line = [], []
            for stretch in _stretches(runs):
                line += [*_corners(stretch, found), BREAK]
                for run in stretch if len(stretch) == 1 else sorted(dotted.intersection(stretch)):
                    tip = f"{run + 1}: {self.labels[run]}: {found[run]:,} {unit.lower()}, {method}"
                    dots.append(Dot(run + 1, found[run], tip))
            series.append(Series(method, dots, line))
        title, bands = figure_title(name), self._bands(track)
        return Plot(name, title, "", "Run", unit, series, False, False, self.ticks, bands)

    def _bands(self, track: Track) -> list[Band]:
        bands = [
            Band(status, [(s[0] + 0.5, s[-1] + 1.5) for s in _stretches(runs)], _SHADES[status])
            for status, runs in group(range(len(self.labels)), track.status).items()
            if status != "ok"
        ]
        rules = [(run + 0.5, run + 0.5) for run in track.changes]
        return [*bands, Band("tools changed", rules)] if rules else bands


def _tick(label: str) -> str:
    if match := _HASH.fullmatch(label):
        return match[1] + ("*" if match[2] else "")
    return label if len(label) <= _TICK_LENGTH else f"…{label[1 - _TICK_LENGTH :]}"


def _stretches(runs: Sequence[int]) -> list[list[int]]:
    """Rising numbers, split wherever one is left out."""
    parts = groupby(enumerate(runs), lambda pair: pair[1] - pair[0])
    return [[run for _, run in part] for _, part in parts]


def _corners(stretch: list[int], found: dict[int, int]) -> list[tuple[float, float]]:
    """A line's places, without those in the middle of a level part."""
    return [
        (run + 1, found[run])
        for run in stretch
        if run in (stretch[0], stretch[-1]) or not found[run - 1] == found[run] == found[run + 1]
    ]
