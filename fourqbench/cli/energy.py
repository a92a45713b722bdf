"""`fourqbench energy`."""

from pathlib import Path
from typing import Annotated

import typer

from fourqbench.cli.common import Json, print_json
from fourqbench.errors import InputError

MAX_CYCLES = 10**15
MAX_BYTES = 10**9

Models = Annotated[
    list[Path] | None,
    typer.Option("--models", metavar="DIR", help="A folder of your own energy models."),
]


def energy(
    node: Annotated[str, typer.Option(help="A node's name, or its YAML file.")],
    cycles: Annotated[int, typer.Option(min=0, max=MAX_CYCLES, help="Cycles of computing.")],
    tx_bytes: Annotated[int, typer.Option(min=0, max=MAX_BYTES, help="Payload sent.")] = 0,
    rx_bytes: Annotated[int, typer.Option(min=0, max=MAX_BYTES, help="Payload received.")] = 0,
    clock: Annotated[
        str, typer.Option(help="The clock at which the cycles were counted, if not the node's.")
    ] = "",
    chip: Annotated[str, typer.Option(help="Another chip, by name or file.")] = "",
    radio: Annotated[str, typer.Option(help="Another radio, by name or file.")] = "",
    battery: Annotated[str, typer.Option(help="Another battery, by name or file.")] = "",
    models: Models = None,
    as_json: Json = False,
) -> None:
    """Price one operation on a node: computing, radio, and operations per battery."""
    from fourqbench import units
    from fourqbench.energy.catalog import Catalog
    from fourqbench.energy.cost import operation_cost, pulse_warnings
    from fourqbench.energy.link import open_link

    clock_hz = units.parse_argument("--clock", clock, units.CLOCK) if clock else None
    device = Catalog(models or ()).node(node, chip, radio, battery)
    cost, best, worst = (
        operation_cost(device, cycles, tx_bytes, rx_bytes, clock_hz, case)
        for case in ("typical", "best", "worst")
    )
    if cost.operations_per_battery is None:
        raise InputError("nothing to price: give --cycles, --tx-bytes or --rx-bytes above 0.")
    warnings, idle = pulse_warnings(device, [cost]), open_link(device.radio).idle()
    if as_json:
        result = {
            "node": device.name,
            "method": "modelled",
            "clock_hz": cost.clock_hz,
            "compute_seconds": cost.seconds,
            "radio_seconds": cost.radio_seconds,
            "frames": cost.sent.frames + cost.received.frames,
            "compute_mj": cost.compute_joules * 1e3,
            "tx_mj": cost.sent.joules * 1e3,
            "rx_mj": cost.received.joules * 1e3,
            "total_mj": cost.total_joules * 1e3,
            "total_mj_low": best.total_joules * 1e3,
            "total_mj_high": worst.total_joules * 1e3,
            "battery_j": cost.battery_joules,
            "operations_per_battery": cost.operations_per_battery,
            "extrapolation": cost.extrapolation,
            "link": idle.phrase,
            "link_idle_uw": idle.watts * 1e6,
            "warnings": warnings,
        }
        print_json(result)
        return

    def line(label: str, joules: float, detail: str) -> None:
        print(f"  {label:<10}{joules * 1e3:>12,.3f} mJ  {detail}".rstrip())

    print(f"{device.name} ({device.parts}), modelled")
    timing = f"{units.show(cost.seconds, 's')} at {units.show_clock(cost.clock_hz)}"
    line("computing", cost.compute_joules, ", ".join(filter(None, [timing, cost.extrapolation])))
    for label, size, transfer in (
        ("sending", tx_bytes, cost.sent),
        ("receiving", rx_bytes, cost.received),
    ):
        frames = f"{transfer.frames:,} frame{'s' * (transfer.frames > 1)}"
        framing = (
            f", {transfer.air_bytes:,} on air in {frames}, {units.show(transfer.seconds, 's')}"
        )
        line(label, transfer.joules, f"{size:,} bytes{framing if transfer.frames else ''}")
    spread = f"{best.total_joules * 1e3:,.3f} to {worst.total_joules * 1e3:,.3f} mJ by its sources"
    line("total", cost.total_joules, spread if best != worst else "")
    print(f"{cost.operations_per_battery:,} operations per battery of {cost.battery_joules:,.0f} J")
    if idle.phrase:
        upkeep = f". That takes {units.show(idle.watts, 'W')} more, all the time" * bool(idle.watts)
        print(f"Link: {idle.phrase}{upkeep}.")
    for warning in warnings:
        print(f"warning: {warning}")
