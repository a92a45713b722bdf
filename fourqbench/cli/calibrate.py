"""`fourqbench calibrate`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourqbench import outputs
from fourqbench.cli.common import Force, Json, print_json
from fourqbench.errors import InputError

if TYPE_CHECKING:
    from fourqbench.energy.trace import Calibration
    from fourqbench.energy.units import Measure


def calibrate(
    trace: Annotated[Path, typer.Argument(help="A power meter's CSV export.")],
    clock: Annotated[str, typer.Option(help="The chip's clock while computing, such as 8MHz.")],
    voltage: Annotated[
        str | None, typer.Option(help="The supply, such as 3V. [default: the trace's]")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The chip model to write. [default: <trace>-chip.yaml]")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(help="An SVG, PNG or PDF file. [default: beside the model]")
    ] = None,
    pin: Annotated[str | None, typer.Option(help="The pin that is high in a burst.")] = None,
    threshold: Annotated[
        str | None, typer.Option(help="The current above which a burst lies, such as 1mA.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="A column to use, where several hold one quantity.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make a chip model from a power trace: energy per cycle and sleep current."""
    from fourqbench.build.record import hash_of
    from fourqbench.energy import trace as traces
    from fourqbench.energy import units
    from fourqbench.energy.catalog import SUFFIXES
    from fourqbench.energy.trace import plot as plots

    if pin is not None and threshold is not None:
        raise InputError("give --pin or --threshold, not both.")
    out = out or Path(f"{trace.stem}-chip.yaml")
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"--out {out}: a chip model's name must end in .yaml.")
    plot = plot or out.with_suffix(".svg")
    if (image_format := plot.suffix.lower()[1:]) not in plots.FORMATS:
        raise InputError(f"--plot {plot}: the name must end in .svg, .png or .pdf.")
    if trace.resolve() in (out.resolve(), plot.resolve()):
        raise InputError(f"{trace}: the output would replace the trace. Choose another name.")
    result = traces.calibrate(
        trace,
        _quantity("--clock", clock, units.CLOCK),
        None if voltage is None else _quantity("--voltage", voltage, units.VOLTAGE),
        pin=pin,
        threshold=None if threshold is None else _quantity("--threshold", threshold, units.CURRENT),
        columns=column or (),
    )
    # A model of another recording may be all that is left of it.
    owner = f"calibrate {hash_of(str(trace))}"
    files = {out: traces.chip_model(result).encode(), plot: plots.plot(result, image_format)}
    outputs.write(files, owner, force=force)
    if as_json:
        print_json({**_figures(result), "chip": str(out), "plot": str(plot)})
    else:
        _summarise(result)
        print(f"Chip model: {out}\nPlot:       {plot}")
        print(f"Use it with `fourqbench energy --chip {shlex.quote(str(out))}`, or in a node.")


def _quantity(option: str, text: str, measure: "Measure") -> float:
    from fourqbench.energy import units

    try:
        return units.parse(text, measure)
    except ValueError as error:
        raise InputError(f"{option}: {error}.") from None


def _figures(result: "Calibration") -> dict[str, object]:
    per_cycle, sleep = result.joules_per_cycle, result.sleep_amperes
    return {
        "method": "measured",
        "meter": result.meter,
        "nj_per_cycle": per_cycle.value * 1e9,
        "nj_per_cycle_low": per_cycle.low * 1e9,
        "nj_per_cycle_high": per_cycle.high * 1e9,
        "spread_percent": result.spread * 100,
        "active_ma": result.active_amperes * 1e3,
        "sleep_ua": sleep.value * 1e6 if sleep else None,
        "voltage_v": result.volts,
        "clock_hz": result.clock_hz,
        "samples": result.samples,
        "seconds": result.seconds,
        "gap_seconds": result.gap_seconds,
        "total_mj": result.joules * 1e3,
        "pin": result.pin,
        "threshold_ma": result.threshold and result.threshold * 1e3,
        "bursts": [
            {"start_seconds": burst.start, "seconds": burst.seconds, "mj": burst.joules * 1e3}
            for burst in result.bursts
        ],
        "warnings": result.warnings,
    }


def _summarise(result: "Calibration") -> None:
    from statistics import median

    from fourqbench.energy.units import show, show_clock

    missing = f", {show(result.gap_seconds, 's')} missing" if result.gap_seconds else ""
    seconds = median(burst.seconds for burst in result.bursts)
    joules = median(burst.joules for burst in result.bursts)
    value, low, high = (show(figure, "J") for figure in result.joules_per_cycle)
    sleep = show(result.sleep_amperes.value, "A") if result.sleep_amperes else "unknown"
    print(
        f"{result.meter} trace: {result.samples:,} samples over {show(result.seconds, 's')}"
        f"{missing}\n"
        f"  bursts     {len(result.bursts):,} {result.marker}; the median takes "
        f"{show(seconds, 's')} and {show(joules, 'J')}\n"
        f"  active     {show(result.active_amperes, 'A')} at {result.volts:.3g} V and "
        f"{show_clock(result.clock_hz)}\n"
        f"  per cycle  {value}, measured ({low} to {high}; deviation {result.spread:.1%})\n"
        f"  asleep     {sleep}"
    )
    for warning in result.warnings:
        print(f"warning: {warning}")
