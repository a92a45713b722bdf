"""Charts as PDF and SVG files, drawn by Matplotlib."""

import io
import textwrap
from collections.abc import Sequence
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fourqbench import outputs
from fourqbench.report.charts import COLOURS, Bars, Chart, Plot
from fourqbench.report.formats import slug
from fourqbench.report.svg import layout, short

# Without dates and random identifiers, the same results give the same files.
_METADATA = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


def save_charts(charts: Sequence[Chart], folder: Path, *, force: bool) -> list[Path]:
    """Write each chart in both formats."""
    files = {}
    with matplotlib.rc_context(
        {
            "font.size": 8,
            "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
            "svg.hashsalt": "fourqbench",
            "text.parse_math": False,
            "text.usetex": False,
            "axes.spines.top": False,
            "axes.spines.right": False,
        }
    ):
        for chart in charts:
            figure = _draw(chart)
            for suffix, metadata in _METADATA.items():
                content = io.BytesIO()
                figure.savefig(content, format=suffix, metadata=metadata)
                files[folder / f"{slug(chart.name)}.{suffix}"] = content.getvalue()
    outputs.write(files, "charts", force=force)
    return list(files)


def _draw(chart: Chart) -> Figure:
    height = 3.6 if isinstance(chart, Plot) else 1.4 + 0.22 * len(chart.bars)
    figure = Figure(figsize=(5.5, height), layout="constrained")
    axes = figure.add_subplot()
    if isinstance(chart, Plot):
        _draw_plot(axes, chart)
    else:
        _draw_bars(axes, chart)
    figure.suptitle(textwrap.fill(f"{chart.title}. {chart.caption}", 90), fontsize=8)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def _draw_plot(axes: Axes, plot: Plot) -> None:
    for series, colour in zip(plot.series, COLOURS, strict=False):
        axes.plot(*zip(*series.line, strict=True), color=colour, linewidth=1, label=series.label)
        axes.scatter(
            [point.x for point in series.points],
            [point.y for point in series.points],
            s=14,
            edgecolors=colour,
            facecolors=[colour if point.marked else "none" for point in series.points],
        )
    axes.set(xlabel=plot.x_label, ylabel=plot.y_label, yscale="log")
    axes.set_xscale("log" if plot.log_x else "linear")
    ticks = layout(plot)
    axes.set_xticks(ticks.x.ticks, map(short, ticks.x.ticks))
    axes.set_yticks(ticks.y.ticks, map(short, ticks.y.ticks))
    axes.minorticks_off()
    axes.grid(alpha=0.3)


def _draw_bars(axes: Axes, chart: Bars) -> None:
    places = range(len(chart.bars))
    for index, label in enumerate(chart.legend):
        widths = [1e3 * bar.parts[index] for bar in chart.bars]
        starts = [1e3 * sum(bar.parts[:index]) for bar in chart.bars]
        axes.barh(places, widths, left=starts, color=COLOURS[index], label=label)
    axes.set_yticks(places, [f"{bar.group}: {bar.label}" for bar in chart.bars])
    axes.set_xlabel("Energy, mJ")
    axes.invert_yaxis()
