"""The trace with its bursts, or its levels, marked."""

import io
import warnings

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullFormatter

from fourqbench.trace.calibration import AmbiguousTraceError, Calibration, Envelope
from fourqbench.units import show, show_clock

FORMATS = ("svg", "png", "pdf")
_TRACE, _BURST, _LEVEL = "#0b5394", "#f6b26b", "#444444"


def plot(result: Calibration, file_format: str) -> bytes:
    """An image in one of `FORMATS`."""
    sleep = result.sleep_amperes
    rests = [level.amperes for level in result.levels[:-1] if level.amperes > 0]
    lowest = sleep.value if sleep else min(rests, default=result.active_amperes / 2000)
    figure, axes = _trace(result.envelope, lowest / 5)
    axes.broken_barh(
        [(burst.start, burst.seconds) for burst in result.bursts],
        (0, 1),
        transform=axes.get_xaxis_transform(),
        color=_BURST,
        alpha=0.45,
        linewidth=0.5,
        label=result.counted,
    )
    levels = [("active", result.active_amperes, "--")]
    levels += [("asleep", sleep.value, ":")] if sleep else []
    for name, amperes, style in levels:
        label = f"{name}, {show(amperes, 'A')}"
        axes.axhline(amperes, color=_LEVEL, linestyle=style, linewidth=1, label=label)
    title = (
        f"{result.trace.name}: {show(result.joules_per_cycle.value, 'J')} per cycle at "
        f"{show_clock(result.clock_hz)} and {result.volts:.3g} V, measured"
    )
    return _image(figure, title, file_format)


def plot_levels(doubt: AmbiguousTraceError, file_format: str) -> bytes:
    """An image of the levels to choose from."""
    lowest, highest = doubt.levels[0].amperes, abs(doubt.levels[-1].amperes)
    figure, axes = _trace(doubt.envelope, lowest / 5 if lowest > 0 else highest / 1e3)
    for number, level in enumerate(doubt.levels, 1):
        label = f"{show(level.amperes, 'A')} for {show(level.seconds, 's')}"
        axes.axhline(level.amperes, color=f"C{number}", linestyle="--", linewidth=1, label=label)
    return _image(figure, f"{doubt.trace.name}: which level is computing?", file_format)


def _trace(envelope: Envelope, floor: float) -> tuple[Figure, Axes]:
    """The axis is logarithmic, to show both sleep and work."""
    figure = Figure(figsize=(10, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    seconds, least, greatest = envelope
    floor = min(floor, float(np.nanmax(greatest)) / 50)  # so that two powers of ten are labelled
    low, high = np.maximum(least, floor), np.maximum(greatest, floor)
    axes.fill_between(
        seconds, low, high, step="mid", color=_TRACE, linewidth=0.7, label="current", zorder=1.5
    )
    axes.set(yscale="log", xlim=(0, seconds[0] + seconds[-1]), ylim=(floor, 2 * np.nanmax(high)))
    axes.xaxis.set_major_formatter(EngFormatter("s"))
    axes.yaxis.set_major_formatter(EngFormatter("A"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    return figure, axes


def _image(figure: Figure, title: str, file_format: str) -> bytes:
    figure.axes[0].set_title(title, parse_math=False)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    image = io.BytesIO()
    with rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # in the file's name
        figure.savefig(image, format=file_format)
    return image.getvalue()
