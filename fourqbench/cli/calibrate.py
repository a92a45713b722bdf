"""`fourqbench calibrate`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourqbench import outputs
from fourqbench.cli.common import Force, Json, print_json
from fourqbench.errors import InputError

if TYPE_CHECKING:
    from fourqbench.trace import AmbiguousTraceError, Calibration
    from fourqbench.trace.levels import Level


def calibrate(
    trace: Annotated[Path, typer.Argument(help="A power meter's CSV, .ppk2 or .jls file.")],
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
    level: Annotated[
        list[str] | None,
        typer.Option(help="The level that is computing, such as 6mA. Repeat it to take several."),
    ] = None,
    sleep: Annotated[
        str | None, typer.Option(help="The level that is sleep. [default: the lowest]")
    ] = None,
    shunt: Annotated[
        str | None, typer.Option(help="The trace is the voltage across this, such as 10ohm.")
    ] = None,
    unit: Annotated[
        str | None, typer.Option(help="The current's unit, if the file gives none, such as A.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="A column to use, where several hold one quantity.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make a chip model from a power trace: energy per cycle and sleep current."""
    from fourqbench import trace as traces
    from fourqbench import units
    from fourqbench.energy.catalog import SUFFIXES
    from fourqbench.trace import plot as plots

    def optional(option: str, text: str | None, measure: units.Measure) -> float | None:
        return None if text is None else units.parse_argument(option, text, measure)

    if (pin is not None) + (threshold is not None) + bool(level) > 1:
        raise InputError("give only one of --pin, --threshold and --level.")
    given: dict[str, object] = {"--clock": clock, "--voltage": voltage, "--shunt": shunt}
    given |= {"--unit": unit, "--sleep": sleep, "--out": out, "--plot": plot}
    again = ["fourqbench", "calibrate", _argument(trace)]
    again += [str(word) for pair in given.items() if pair[1] for word in pair]
    again += [word for title in column or () for word in ("--column", title)]
    again += ["--force"] * force
    out = out or Path(f"{trace.stem}-chip.yaml")
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"--out {out}: a chip model's name must end in .yaml.")
    plot = plot or out.with_suffix(".svg")
    if (image_format := plot.suffix.lower()[1:]) not in plots.FORMATS:
        raise InputError(f"--plot {plot}: the name must end in .svg, .png or .pdf.")
    if trace.resolve() in (out.resolve(), plot.resolve()):
        raise InputError(f"{trace}: the output would replace the trace. Choose another name.")
    clock_hz = units.parse_argument("--clock", clock, units.CLOCK)
    try:
        result = traces.calibrate(
            trace,
            clock_hz,
            optional("--voltage", voltage, units.VOLTAGE),
            pin=pin,
            threshold=optional("--threshold", threshold, units.CURRENT),
            levels=[units.parse_argument("--level", text, units.CURRENT) for text in level or ()],
            sleep=optional("--sleep", sleep, units.CURRENT),
            columns=column or (),
            unit=unit,
            shunt=optional("--shunt", shunt, units.RESISTANCE),
        )
    except traces.AmbiguousTraceError as doubt:
        # Without a model to write, the plot of an earlier one stays with it.
        shown = plot.with_stem(f"{plot.stem}-levels") if out.exists() else plot
        outputs.write({shown: plots.plot_levels(doubt, image_format)}, _owner(trace), force=force)
        _offer(doubt, again, shown, as_json)
        raise
    files = {out: traces.chip_model(result).encode(), plot: plots.plot(result, image_format)}
    outputs.write(files, _owner(trace), force=force)
    if as_json:
        print_json({**_figures(result), "chip": str(out), "plot": str(plot)})
    else:
        _summarise(result)
        print(f"Chip model: {out}\nPlot:       {plot}")
        price = ["fourqbench", "energy", "--node", "micaz", "--chip", _argument(out)]
        print("Name it as `chip:` in a node or a scenario, or price a million cycles with:")
        print(f"  {shlex.join([*price, '--clock', clock, '--cycles', '1000000'])}")


def _owner(trace: Path) -> str:
    """A model of another recording may be all that is left of it."""
    from fourqbench.build.record import hash_of

    return f"calibrate {hash_of(str(trace))}"


def _argument(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)


def _offer(doubt: "AmbiguousTraceError", again: list[str], plot: Path, as_json: bool) -> None:
    from fourqbench.units import show

    if as_json:
        levels = list(map(_level, doubt.levels))
        print_json({"chip": None, "reason": doubt.reason, "levels": levels, "plot": str(plot)})
        return
    print(f"{'level':>9}{'time':>10}{'stretches':>11}")
    for level in doubt.levels:
        amperes, seconds = show(level.amperes, "A"), show(level.seconds, "s")
        print(f"{amperes:>9}{seconds:>10}{len(level.stretches):>11,}")
    print(f"Plot: {plot}\nFind the computing in the plot, then run its command:")
    for level in doubt.levels[1:] or doubt.levels:
        if level.amperes > 0:
            print(f"  {shlex.join([*again, '--level', level.typed])}", flush=True)


def _level(level: "Level") -> dict[str, float]:
    return {"ma": level.amperes * 1e3, "seconds": level.seconds, "stretches": len(level.stretches)}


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
        "levels": list(map(_level, result.levels)),
        "bursts": [
            {"start_seconds": burst.start, "seconds": burst.seconds, "mj": burst.joules * 1e3}
            for burst in result.bursts
        ],
        "warnings": result.warnings,
    }


def _summarise(result: "Calibration") -> None:
    from statistics import median

    from fourqbench.units import show, show_clock

    missing = f", {show(result.gap_seconds, 's')} missing" if result.gap_seconds else ""
    seconds = median(burst.seconds for burst in result.bursts)
    joules = median(burst.joules for burst in result.bursts)
    value, low, high = (show(figure, "J") for figure in result.joules_per_cycle)
    spread = f" ({low} to {high}; deviation {result.spread:.1%})" if result.bursts[1:] else ""
    sleep = "unknown, so `lifetime` can give only an upper bound"
    if result.sleep_amperes:
        sleep = show(result.sleep_amperes.value, "A")
    print(
        f"{result.meter} trace: {result.samples:,} samples over {show(result.seconds, 's')}"
        f"{missing}\n"
        f"  found      {result.counted}; the median takes "
        f"{show(seconds, 's')} and {show(joules, 'J')}\n"
        f"  active     {show(result.active_amperes, 'A')} at {result.volts:.3g} V and "
        f"{show_clock(result.clock_hz)}\n"
        f"  per cycle  {value}, measured{spread}\n"
        f"  asleep     {sleep}"
    )
    for warning in result.warnings:
        print(f"warning: {warning}")
