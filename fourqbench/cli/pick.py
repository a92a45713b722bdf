"""`fourqbench pick`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourqbench.cli.common import BoardName, Json, Settings, print_json, print_table
from fourqbench.cli.energy import Models
from fourqbench.errors import choose

if TYPE_CHECKING:
    from fourqbench.pick import Candidate, Choice


def pick(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Results; several merge.")
    ],
    board: BoardName,
    operation: Annotated[
        list[str], typer.Option(help="An operation that the firmware needs; repeat it for more.")
    ],
    flash: Annotated[
        str | None, typer.Option(metavar="SIZE", help="Such as 24KiB. [default: the chip's]")
    ] = None,
    ram: Annotated[
        str | None,
        typer.Option(metavar="SIZE", help="Stack, heap and static. [default: the chip's]"),
    ] = None,
    by: Annotated[str, typer.Option(help="What to minimise: time or energy.")] = "time",
    scheme: Annotated[str | None, typer.Option(help="Only this scheme, by name or folder.")] = None,
    settings: Settings = None,
    models: Models = None,
    as_json: Json = False,
) -> None:
    """Choose the best options within a budget. Exit 1, with the nearest miss, if none fits."""
    from fourqbench import pick as picking
    from fourqbench.energy.catalog import Catalog
    from fourqbench.plan.points import parse_settings, spell
    from fourqbench.results.store import load_runs
    from fourqbench.units import parse_size

    def announce(candidate: "Candidate") -> None:
        print(f"Linking {spell(candidate.options)}", file=sys.stderr)

    limits = (("--flash", flash), ("--ram", ram))
    budget = picking.MemoryBudget(*(None if v is None else parse_size(v, n) for n, v in limits))
    least_energy = choose("goal", by, ("time", "energy")) == "energy"
    # In `--operation sign verify`, the second name arrives among the folders.
    extra = [str(folder) for folder in folders[1:] if _is_name(folder)]
    names = [name.strip() for text in (*operation, *extra) for name in text.split(",")]
    try:
        choice = picking.pick(
            load_runs([folders[0], *(folder for folder in folders[1:] if not _is_name(folder))]),
            board,
            names,
            budget,
            goal="energy" if least_energy else "time",
            scheme=scheme,
            settings=parse_settings(settings or ()),
            catalog=Catalog(models or ()),
            on_link=announce,
        )
    except picking.NothingWorksError as error:
        if as_json:
            print_json({"fits": False, "reason": str(error)})
        else:
            print(f"Nothing fits: {error}")
        raise typer.Exit(1) from None
    if as_json:
        print_json(_record(choice))
    else:
        _show(choice, "Least energy" if least_energy else "Fastest")
    raise typer.Exit(1 if choice.excess else 0)


def _is_name(argument: Path) -> bool:
    return str(argument).isidentifier() and not (argument / "results.csv").exists()


def _reason(choice: "Choice") -> str:
    return " and ".join(
        f"needs {needed:,} bytes of {memory} ({needed - allowed:,} over {allowed:,})"
        for memory, (needed, allowed) in choice.excess.items()
    )


def _record(choice: "Choice") -> dict[str, object]:
    build, first = choice.build, choice.build.rows[0]
    return {
        "fits": not choice.excess,
        "reason": _reason(choice),
        **first.model_dump(include={"board", "scheme", "method", "clock_hz"}),
        "options": dict(sorted(build.options.items())),
        "build_flags": choice.build_flags,
        "cycles": build.cycles,
        "seconds": build.seconds,
        "total_mj": choice.joules and choice.joules * 1e3,
        "flash_bytes": choice.size.flash_bytes,
        "ram_bytes": choice.size.ram_bytes,
        "stack_bytes": build.stack_bytes,
        "heap_bytes": build.heap_bytes,
        "linked_together": len(build.rows) > 1,
        "considered": choice.considered,
        "warnings": choice.warnings,
        "rows": [row.model_dump() for row in build.rows],
    }


def _show(choice: "Choice", title: str) -> None:
    from fourqbench.plan.memories import WARM_CACHES
    from fourqbench.plan.points import spell
    from fourqbench.plan.settings import CLOCK, OPT
    from fourqbench.units import show, show_clock

    build, first, size = choice.build, choice.build.rows[0], choice.size
    where = f"{first.scheme} on {first.board}, of {choice.considered:,} builds"
    if choice.excess:
        print(f"Nothing fits. The nearest miss ({where}) {_reason(choice)}:")
    else:
        print(f"{title} that fits ({where}):")
    print(f"  {spell(build.options)}\n")
    figures = ("cycles", "stack", "heap", "static RAM", "flash")
    rows = [
        (
            r.operation if r.message_bytes is None else f"{r.operation} length={r.message_bytes}",
            *(r.cycles, r.stack_bytes, r.heap_bytes, r.ram_bytes, r.flash_bytes),
        )
        for r in build.rows
    ]
    if len(rows) > 1:
        working = (build.stack_bytes, build.heap_bytes)
        rows.append(("together", build.cycles, *working, size.ram_bytes, size.flash_bytes))
    method = first.method + f", {WARM_CACHES}" * (WARM_CACHES in first.notes)
    print_table(("operation", *figures, "method"), [(*r, method) for r in rows], right=figures)
    print()
    if build.seconds and first.clock_hz:
        energy = f", and {show(choice.joules, 'J')} (modelled)" if choice.joules else ""
        print(f"Each once: {show(build.seconds, 's')} at {show_clock(first.clock_hz)}{energy}.")
    for warning in choice.warnings:
        print(f"warning: {warning}")
    if not choice.excess:
        print(f"\nbuild_flags = {choice.build_flags}")
        if build.options.get(OPT, "Os") != "Os":
            print("build_unflags = -Os")
        if CLOCK in build.options:
            print(f"board_build.f_cpu = {first.clock_hz}L")
