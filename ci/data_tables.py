"""The docs' tables of the other committed data: errors of the models, and single studies."""

import csv
import json
from functools import cache
from typing import Any

import device_energy
import yaml
from run_tables import markdown

from fourqbench import paths
from fourqbench.energy.catalog import Catalog
from fourqbench.energy.lifetime import outlook
from fourqbench.results import silicon
from fourqbench.results.figures import group
from fourqbench.units import show, show_clock

DAY = 86_400


@cache
def library_figures() -> Any:
    """The contents of results/library.yaml."""
    return yaml.safe_load((paths.RESULTS / "library.yaml").read_text())


def errors() -> str:
    """The cycle models' error against silicon, for each CPU and clock that has been compared."""
    lines = []
    alike = group(silicon.comparisons(), lambda c: (c.cpu, c.board, c.clock_hz, c.code))
    for _, some in sorted(alike.items()):
        one, sources = some[0], len({each.source for each in some})
        clock = (show_clock(one.clock_hz), one.wait_states)
        lines.append((one.board, *clock, one.code, len(some), sources, silicon.spread(some)))
    header = ("Board", "Clock:", "Wait states:", "Code", "Counts:", "Sources:", "Error:")
    return markdown(header, lines)


def misses() -> str:
    """The counts that a model misses by over 5%, or by over 2% on assembly with no wait states."""
    lines = [
        (one.program, one.board, one.conditions, one.published, one.modelled, f"{one.error:+.1%}")
        for one in silicon.comparisons()
        if abs(one.error) > (0.02 if one.code == "assembly" and not one.wait_states else 0.05)
    ]
    return markdown(("Program", "Board", "Conditions", "Published:", "Model:", "Error:"), lines)


def whole_devices() -> str:
    """Published figures of whole devices beside the link models', and then their sources."""
    found = device_energy.comparisons(Catalog())
    sources = list(dict.fromkeys(one.figure.source for one in found))
    lines = [
        (
            *(one.protocol, one.figure.device),
            *(show(value, one.unit) for value in (one.published, one.modelled)),
            *(f"{one.error:+.1%}", sources.index(one.figure.source) + 1),
        )
        for one in found
    ]
    text = markdown(("Link", "Device", "Published:", "Model:", "Error:", "Source:"), lines) + "\n"
    for number, source in enumerate(sources, 1):
        gaps = dict.fromkeys(one.figure.unstated for one in found if one.figure.source == source)
        unstated = "".join(f" Not stated: {gap}." for gap in gaps if gap)
        text += f"{number}. {source}.{unstated}\n"
    return text


def worked_day() -> str:
    """Where a day's energy goes in the example of docs/lifetime.md."""
    catalog = Catalog()
    lifetimes = outlook(catalog.scenario("zigbee-sensor"), [], catalog).lifetimes
    (life,) = (
        one.typical
        for one in lifetimes
        if one.build.scheme == "FourQ" and "_64" in one.build.operations
    )
    assert life.seconds
    joules = {use: watts * DAY for use, watts in life.uses.items()}
    joules["radio"] += joules.pop("link")
    header = ("Computing:", "Radio:", "Sleep:", "Sensor:", "Self-discharge:", "One day:")
    table = markdown(header, [[f"{one:.4f} J" for one in (*joules.values(), sum(joules.values()))]])
    answer = f"{life.seconds / DAY:,.0f} days, at a mean current of {show(life.amperes, 'A')}"
    return f"{table}\nThe battery lasts {answer}.\n"


def instructions() -> str:
    """The instructions of the back ends for Arm's application cores, beside the portable C's."""
    text = (paths.RESULTS / "arm-instructions.csv").read_text()
    records = csv.DictReader(line for line in text.splitlines() if not line.startswith("#"))
    lines = (
        (
            *(one["backend"], f"`{one['operation']}`"),
            *(int(one["instructions"]), int(one["portable_instructions"])),
            f"{float(one['ratio']):.0%}",
        )
        for one in records
        if one["operation"] in ("ecdh_static_32", "sign", "verify")
    )
    return markdown(("Back end", "Operation", "Instructions:", "Portable C:", "Share:"), lines)


def leakage() -> str:
    """The long campaign of power analysis: its command, and what it found."""
    kept = json.loads((paths.RESULTS / "leakage.json").read_text())
    command = f"leakage --countermeasures all --traces {kept['traces']} --seed {kept['seed']}"
    line = (
        "**A leak**" if kept["leaks"] else "**No leak**",
        *(kept["traces"], kept["samples"], f"{kept['max_t']:.2f}"),
        ", ".join(f"{one:.2f}" for one in kept["max_t_of_sets"]),
        f"`{kept['code_hash']}`",
    )
    header = ("Traces:", "Samples:", r"Greatest \|t\|:", "In each set:", "Hash of the traced code")
    return f"```sh\nfourqbench {command}\n```\n\n{markdown(('Verdict', *header), [line])}"


def random_source() -> str:
    """What a protected multiplication asks of the random source."""
    draws = library_figures()["random_source"].items()
    lines = ((f"`{level}`", one["bytes"], one["requests"]) for level, one in draws)
    return markdown(("Protection", "Random bytes for a multiplication:", "Requests:"), lines)


def interrupts_off() -> str:
    """How long the MSP430's back end holds interrupts off."""
    longest = library_figures()["msp430_interrupts_off"].items()
    lines = ((chip, cycles, f"{cycles / 8:.0f} µs") for chip, cycles in longest)
    header = ("Chip and multiplier", "Longest time with interrupts off, in cycles:", "At 8 MHz:")
    return markdown(header, lines)
