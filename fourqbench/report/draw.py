"""Draws every chart, with Matplotlib: into a page, or as a PDF and an SVG file of its own."""

import io
import math
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from xml.etree import ElementTree

from markupsafe import Markup
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import LogLocator, MaxNLocator
from matplotlib.transforms import Bbox

from fourqbench.report.charts import BLUE, BREAK, Bars, Chart, Dot, Grid, Plot, short

_INK, _MUTED, _RULE, _PAPER = "#18212b", "#586573", "#dfe4ea", "#ffffff"
_THEME = {_INK: "--ink", _MUTED: "--muted", _RULE: "--rule", _PAPER: "--card"}  # of report.css
_STYLE = {
    "axes.edgecolor": _MUTED,
    "axes.labelcolor": _MUTED,
    "axes.axisbelow": True,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.spines.bottom": False,
    "axes.titley": 1,  # spares the search for a title's place
    "font.family": "DejaVu Sans",  # which Matplotlib ships
    "grid.color": _RULE,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "svg.hashsalt": "fourqbench",  # so that the same results give the same files
    "text.color": _INK,
    "text.parse_math": False,
    "xtick.bottom": False,
    "xtick.labelcolor": _MUTED,
    "ytick.labelcolor": _MUTED,
    "ytick.left": False,
}
_UNDATED = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
_WIDTH, _HEIGHT, _DIGIT = 370, 230, 6.6  # of a chart in a page, in pixels
_IDLE = ("url(", "rotate(-0 ")  # attributes that change nothing: no shape needs clipping
_CELL = 200  # the side of a square that holds one of a table's bars; as much lies between two
_FAR_APART = 8  # the ratio of an axis's ends from which it may be logarithmic


@contextmanager
def _styled(**settings: object) -> Iterator[None]:
    """The user's own Matplotlib settings have no say. A browser has the glyphs that it lacks."""
    with style.context(["default", _STYLE, settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def files(chart: Chart) -> dict[str, bytes]:
    """A chart with its title and legend, by suffix."""
    found = {}
    with _styled(**{"font.size": 8}):
        height = 1.4 + 0.22 * len(chart.bars) if isinstance(chart, Bars) else 3.6
        figure = Figure(figsize=(5.5, height), layout="constrained")
        _draw(figure.add_subplot(), chart)
        figure.suptitle(textwrap.fill(f"{chart.title}. {chart.caption}", 90), fontsize=8)
        if not isinstance(chart, Grid):
            figure.legend(loc="outside lower center", ncols=2, frameon=False)
        for suffix, metadata in _UNDATED.items():
            figure.savefig(content := io.BytesIO(), format=suffix, metadata=metadata)
            found[suffix] = content.getvalue()
    return found


@contextmanager
def canvas() -> Iterator["Canvas"]:
    """Something to draw one page's charts on."""
    with _styled(**{"font.size": 11, "svg.fonttype": "none"}):
        yield Canvas()


class Canvas:
    """Charts as inline SVG. The page sets their titles and legends, which must wrap, and `css`.

    Axes take longer to make than to draw, so one pair serves all of a page's charts.
    """

    def __init__(self) -> None:
        self._framed, self._bare = (
            Figure((_WIDTH / 72, _HEIGHT / 72), frameon=False).add_axes((0, 0, 1, 1), frameon=False)
            for _ in range(2)
        )
        self._bare.set_axis_off()
        self._classes: dict[str, str] = {}
        self._count = 0

    @property
    def css(self) -> Markup:
        """The styles of all that has been drawn, in the page's light or dark colours."""
        text = "\n".join(f".{name} {{ {rules} }}" for rules, name in self._classes.items())
        return Markup(re.sub("|".join(_THEME), lambda found: f"var({_THEME[found[0]]})", text))

    def chart(self, chart: Plot | Grid) -> Markup:
        """One `svg` element."""
        axes = self._framed
        tips = _draw(axes, chart)
        left = 28 + _DIGIT * max(len(label.get_text()) for label in axes.get_yticklabels())
        axes.set_position((left / _WIDTH, 0.18, 0.97 - left / _WIDTH, 0.79))
        axes.xaxis.set_label_coords(0.5, -0.14)
        axes.yaxis.set_label_coords((14 - left) / (0.97 * _WIDTH - left), 0.5)
        svg = self._take(axes, tips)
        svg.attrib = {"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "role": "img"}
        svg.set("aria-label", f"{chart.title}: {chart.y_label} against {chart.x_label}")
        return _markup(svg)

    def columns(self, charts: Sequence[Bars]) -> tuple[Markup, list[list[Markup]]]:
        """Bar charts side by side, unseen; and by row, each bar cut out for a table's cell."""
        axes, rows = self._bare, len(charts[0].bars)
        for column, chart in enumerate(charts):
            _bars(axes, chart, 2 * column, 1 / chart.scale, 0.5)
        axes.set(xlim=(0, 2 * len(charts)), ylim=(rows - 0.25, -0.25))
        _figure(axes).set_size_inches(2 * len(charts) * _CELL / 72, 2 * rows * _CELL / 72)
        whole = self._take(axes, {})
        whole.tag, whole.attrib = "g", {"id": f"c{self._count}"}
        cell = Markup(
            '<svg viewBox="{} {} {side} {side}" preserveAspectRatio="none">'
            f'<use href="#c{self._count}"/></svg>'
        )
        return Markup("<svg hidden>{}</svg>").format(_markup(whole)), [
            [cell.format(2 * x * _CELL, 2 * y * _CELL, side=_CELL) for x in range(len(charts))]
            for y in range(rows)
        ]

    def _take(self, axes: Axes, tips: dict[str, list[str]]) -> ElementTree.Element:
        """What is on the axes, which it leaves empty: only the shapes, and with short numbers."""
        FigureCanvasSVG(_figure(axes)).print_svg(text := io.StringIO())  # type: ignore[no-untyped-call]
        for artist in [*axes.lines, *axes.patches, *axes.texts]:
            artist.remove()
        self._count += 1
        source, svg = ElementTree.fromstring(text.getvalue()), ElementTree.Element("svg")
        for element in source.iter():
            element.tag = element.tag.rpartition("}")[2]
        for group in source.iter("g"):
            for dot, tip in zip(group.iter("use"), tips.get(group.get("id", ""), ()), strict=False):
                ElementTree.SubElement(dot, "title").text = tip
        if markers := source.findall(".//g/defs/path"):
            ElementTree.SubElement(svg, "defs").extend(markers)
        svg.extend(shape for shape in source.iterfind(".//g/*") if shape.tag not in ("g", "defs"))
        for shape in svg.iter():
            shape.tail = None
            useful = (pair for pair in shape.items() if not pair[1].startswith(_IDLE))
            shape.attrib = dict(self._attribute(k.rpartition("}")[2], v) for k, v in useful)
        return svg

    def _attribute(self, name: str, value: str) -> tuple[str, str]:
        if name == "style":
            return "class", self._classes.setdefault(value, f"s{len(self._classes)}")
        if name in ("id", "href"):
            return name, f"{value}-{self._count}"
        brief = re.sub(r"(\.\d)\d+", r"\1", " ".join(value.split()))
        return name, re.sub(r" ?([MLCz]) ?", r"\1", brief)


def _figure(axes: Axes) -> Figure:
    assert isinstance(axes.figure, Figure)
    return axes.figure


def _markup(element: ElementTree.Element) -> Markup:
    return Markup(ElementTree.tostring(element, encoding="unicode"))


def _draw(axes: Axes, chart: Chart) -> dict[str, list[str]]:
    """Returns the dots' tips, by the `gid` of their line."""
    if isinstance(chart, Plot):
        return _plot(axes, chart)
    if isinstance(chart, Grid):
        _grid(axes, chart)
    else:
        _bars(axes, chart, 0, 1, 0.7)
        axes.set_yticks(range(len(chart.bars)), chart.labels)
        axes.set(xlabel=chart.x_label, xlim=(0, chart.scale), ylim=(len(chart.bars) - 0.5, -0.5))
        axes.grid(axis="x")
    return {}


def _fill(
    axes: Axes, shapes: Sequence[Sequence[tuple[float, float]]], colour: object, label: str = ""
) -> None:
    paths = (Path([*corners, corners[0]], closed=True) for corners in shapes)
    axes.add_artist(PathPatch(Path.make_compound_path(*paths), fc=colour, lw=0, label=label))


def _box(left: float, right: float, low: float, high: float) -> list[tuple[float, float]]:
    return [(left, low), (left, high), (right, high), (right, low)]


def _bars(axes: Axes, chart: Bars, start: float, factor: float, thickness: float) -> None:
    """A bar that is too long keeps the proportions of its parts."""
    shapes: list[list[list[tuple[float, float]]]] = [[] for _ in chart.parts]
    scale = chart.scale
    for y, bar in enumerate(chart.bars):
        low, high, is_cut = y - thickness / 2, y + thickness / 2, sum(bar) > scale
        shrink = 0.96 * scale / sum(bar) if is_cut else 1
        edges = [start + factor * shrink * edge for edge in (0, *accumulate(bar))]
        for own, (left, right) in zip(shapes, pairwise(edges), strict=False):
            own.append(_box(left, right, low, high))
        if is_cut:
            tip = (start + factor * scale, y)
            shapes[bar.index(max(bar))].append([(edges[-1], low), tip, (edges[-1], high)])
    for own, (label, colour) in zip(shapes, chart.parts.items(), strict=True):
        if own:
            _fill(axes, own, colour, label)


def _grid(axes: Axes, grid: Grid) -> None:
    values = [value for value, _ in grid.cells.values() if value]
    low, high = min(values), max(values)
    size = min(11, 72 / len(grid.rows), 70 / len(grid.columns))
    for (x, y), (value, text) in grid.cells.items():
        if value:
            shade = round(0.06 + 0.44 * math.log(value / low) / (math.log(high / low) or 1), 2)
            _fill(axes, [_box(x - 0.49, x + 0.49, y - 0.47, y + 0.47)], to_rgba(BLUE, shade))
        if size >= 6:
            axes.text(x, y, text, ha="center", va="center", size=size)
    axes.set(xscale="linear", yscale="linear", xlabel=grid.x_label, ylabel=grid.y_label)
    axes.set_xticks(range(len(grid.columns)), grid.columns)
    axes.set_yticks(range(len(grid.rows)), grid.rows)
    axes.set(xlim=(-0.5, len(grid.columns) - 0.5), ylim=(len(grid.rows) - 0.5, -0.5))
    axes.grid(False)


def _plot(axes: Axes, plot: Plot) -> dict[str, list[str]]:
    places = [(dot.x, dot.y) for series in plot.series for dot in series.points]
    places += [place for series in plot.series for place in series.line if place is not BREAK]
    xs, ys = zip(*places, strict=True)
    _axis(axes, "x", plot.x_label, (*xs, 0) if plot.from_zero else xs, plot.log_x)
    _axis(axes, "y", plot.y_label, (*ys, 0) if plot.from_zero else ys, plot.log_y)
    if plot.steps:
        count, room = len(plot.steps), _DIGIT * (max(map(len, plot.steps)) + 3)
        each = 0.75 * _WIDTH / count  # as many names as fit, from the last that has room
        ticks = range(count - int(room / 2 / each), 0, -math.ceil(room / each))
        axes.set_xticks(ticks, [plot.steps[tick - 1] for tick in ticks])
        axes.set_xlim(0.5, count + 0.5)
    axes.grid(True)
    bottom, top = axes.get_ylim()
    for band in plot.bands:
        if band.dashed:
            rules = [at for x, _ in band.spans for at in ((x, bottom), (x, top), BREAK)]
            axes.plot(*zip(*rules, strict=True), "--", color=band.colour, lw=1)
        else:
            boxes = [_box(*span, bottom, top) for span in band.spans]
            _fill(axes, boxes, to_rgba(band.colour, 0.25))
    tips = {}
    for number, series in enumerate(plot.coloured):
        line = zip(*(series.line or [BREAK]), strict=True)
        dashes = "--" if series.dashed else "-"
        axes.plot(*line, dashes, color=series.colour, lw=1.3, label=series.label)
        for marked, dots in _distinct(axes, series.points).items():
            gid = f"dots-{number}-{marked}"
            tips[gid] = [dot.tip for dot in dots]
            centres = [dot.x for dot in dots], [dot.y for dot in dots]
            fill = series.colour if marked else _PAPER
            axes.plot(*centres, "o", color=series.colour, mfc=fill, ms=6, gid=gid)
    _name_dots(axes, [(dot, series.colour) for series in plot.coloured for dot in series.points])
    return tips


def _places(axes: Axes, dots: Sequence[Dot]) -> list[list[float]]:
    """From 0 to 1 along each axis."""
    data = [(dot.x, dot.y) for dot in dots]
    return list((axes.transScale + axes.transLimits).transform(data).tolist()) if dots else []


def _name_dots(axes: Axes, dots: Sequence[tuple[Dot, str]]) -> None:
    """A name goes towards the middle. It is left out if it would cover a dot or another name."""
    if not any(dot.name for dot, _ in dots):
        return
    places = _places(axes, [dot for dot, _ in dots])
    taken = [Bbox([(x - 0.01, y - 0.015), (x + 0.01, y + 0.015)]) for x, y in places]
    for (dot, colour), (x, y) in zip(dots, places, strict=True):
        width = 0.018 * len(dot.name)
        left = x + 0.02 if x < 0.5 else x - 0.02 - width
        for low in (y + 0.015, y - 0.07) if dot.name and width < 0.55 else ():
            if not (box := Bbox.from_bounds(left, low, width, 0.055)).count_overlaps(taken):
                taken.append(box)
                start, align = (box.x0, "left") if x < 0.5 else (box.x1, "right")
                look = {"ha": align, "color": colour, "size": "small", "transform": axes.transAxes}
                axes.text(start, low + 0.01, dot.name, look)
                break


def _distinct(axes: Axes, dots: list[Dot]) -> dict[bool, list[Dot]]:
    """Hollow dots, then filled ones. Of those that would hide each other, one is drawn."""
    found: dict[bool, dict[object, Dot]] = {False: {}, True: {}}
    for dot, (x, y) in zip(dots, _places(axes, dots), strict=True):
        fineness = 300 if dot.marked or len(dots) < 100 else 40
        found[dot.marked].setdefault((round(fineness * x), round(fineness * y)), dot)
    return {marked: list(own.values()) for marked, own in found.items() if own}


def _axis(axes: Axes, name: str, label: str, values: Sequence[float], may_be_log: bool) -> None:
    """Labels are in full where short ones would be rounded."""
    low, high = min(values), max(values)
    is_log = may_be_log and 0 < _FAR_APART * low < high
    if is_log:
        margin = (high / low) ** 0.07
        low, high = low / margin, high * margin
        locator = LogLocator(subs=(1, 2, 5) if high < 200 * low else (1,), numticks=8)
        ticks = locator.tick_values(low, high)
    else:
        margin, is_whole = 0.08 * (high - low) or max(high / 10, 1), low % 1 == high % 1 == 0
        low, high = low - margin, high + margin
        ticks = MaxNLocator(6, steps=[1, 2, 5, 10], integer=is_whole).tick_values(low, high)
    least = max(low, 0) if min(values) >= 0 else low
    shown = [tick for tick in (round(float(t), 9) + 0.0 for t in ticks) if least <= tick <= high]
    is_round = all(float(f"{tick:.3g}") == tick for tick in shown)
    axes.set(**{f"{name}scale": "log" if is_log else "linear"})
    axis = axes.xaxis if name == "x" else axes.yaxis
    axis.set_ticks(shown, [short(tick) if is_round else f"{tick:,.12g}" for tick in shown])
    axis.set_ticks([], minor=True)
    axis.set_label_text(label + " (log scale)" * is_log)
    axes.set(**{f"{name}lim": (low, high)})
