"""`fourqbench profile`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from fourqbench import outputs
from fourqbench.cli.common import (
    BoardDirs,
    BoardName,
    Force,
    Json,
    SchemeName,
    Settings,
    print_json,
    print_table,
)

_COLUMNS = (
    "function",
    "calls",
    "own cycles",
    "own",
    "own per call",
    "total cycles",
    "total",
    "stack",
)


def profile(
    board: BoardName,
    scheme: SchemeName,
    operation: Annotated[str, typer.Option(help="The operation to profile.")],
    settings: Settings = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.svg", help="Write a flame graph here.")
    ] = None,
    board_dirs: BoardDirs = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show calls, cycles and stack by function, and draw a flame graph."""
    from fourqbench.errors import InputError
    from fourqbench.measure.probe import require_working
    from fourqbench.measure.profile import profile_point
    from fourqbench.plan.boards import find_board
    from fourqbench.plan.points import make_point, parse_settings
    from fourqbench.plan.schemes import find_scheme

    if out and out.suffix.lower() != ".svg":
        raise InputError(f"--out {out}: the flame graph is SVG. Give a name that ends in .svg.")
    point = make_point(
        require_working(find_board(board, board_dirs or ())),
        find_scheme(scheme),
        operation,
        parse_settings(settings or ()),
    )
    result = profile_point(point)
    if out:
        from fourqbench.report.flame import flame_graph

        outputs.write({out: flame_graph(result)}, "profile", force=force)
    if as_json:
        print_json(asdict(result))
        return
    print(f"{result.title}: {result.summary}\n{result.options}\n")
    rows = [
        (
            cost.name,
            cost.calls,
            cost.own_cycles,
            f"{cost.own_cycles / result.cycles:.1%}",
            round(cost.own_cycles / cost.calls),
            cost.total_cycles,
            f"{cost.total_cycles / result.cycles:.1%}",
            cost.stack_bytes,
        )
        for cost in result.functions
    ]
    print_table(_COLUMNS, rows, right=_COLUMNS[1:])
    if result.interrupts_off_cycles is not None:
        print(f"\nLongest time with interrupts off, in cycles: {result.interrupts_off_cycles:,}")
    print(f"Flame graph: {out}" if out else "For a flame graph, add --out FILE.svg.")
