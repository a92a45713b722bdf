"""`fourqbench timing`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from fourqbench.cli.common import BoardDirs, BoardName, Json, SchemeName, Settings, print_json
from fourqbench.errors import InputError

if TYPE_CHECKING:
    from fourqbench.measure.constant_time import Verdict


def timing(
    board: BoardName,
    scheme: SchemeName,
    operation: Annotated[
        list[str] | None, typer.Option(help="[default: all whose manifest names secrets]")
    ] = None,
    settings: Settings = None,
    secrets: Annotated[int, typer.Option(help="How many secrets to try.")] = 32,
    secret_input: Annotated[
        list[int] | None, typer.Option(help="Which input is secret, from 1.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Seeds the random secrets.")] = 0,
    board_dirs: BoardDirs = None,
    as_json: Json = False,
) -> None:
    """Check that no secret decides a branch, a cycle count or an address. Exit 1 on a finding."""
    from fourqbench.measure.constant_time import check_timing
    from fourqbench.measure.probe import require_working
    from fourqbench.plan.boards import find_board
    from fourqbench.plan.points import make_point, parse_settings, points_on_secrets
    from fourqbench.plan.schemes import find_scheme

    chip, code = require_working(find_board(board, board_dirs or ())), find_scheme(scheme)
    options = parse_settings(settings or ())
    points = [make_point(chip, code, name, options) for name in operation or ()]
    points = points or points_on_secrets(chip, code, options)
    if not points:
        raise InputError(f"{code.path}: no operation names its `secrets`. Give --operation.")
    verdicts = check_timing(points, secrets=secrets, secret_inputs=secret_input or (), seed=seed)
    findings = sum(len(verdict.findings) for verdict in verdicts)
    if as_json:
        print_json({"constant_time": not findings, "operations": list(map(asdict, verdicts))})
    else:
        for verdict in verdicts:
            _print(verdict)
    raise typer.Exit(1 if findings else 0)


def _print(verdict: "Verdict") -> None:
    cycles = " to ".join(dict.fromkeys(f"{n:,}" for n in (verdict.cycles_min, verdict.cycles_max)))
    inputs = " and ".join(map(str, verdict.secret_inputs))
    refused = f"; {verdict.refused} more refused" if verdict.refused else ""
    print(
        f"{'FOUND' if verdict.findings else 'ok':6}{verdict.operation} {verdict.options}: "
        f"{cycles} cycles on {verdict.secrets} secrets in input {inputs}{refused}"
    )
    for label, items in (("finding", verdict.findings), ("note", verdict.notes)):
        for item in items:
            place = item.source or f"pc {item.pc:#x}"
            print(f"      {label}: {place}: in {item.function}, {item.cause}")
