"""`fourqbench doctor`."""

from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import typer

from fourqbench import paths
from fourqbench.cli.common import BoardDirs, Json, print_json, print_table


def doctor(
    board: Annotated[list[str] | None, typer.Option(help="Only this board.")] = None,
    board_dirs: BoardDirs = None,
    as_json: Json = False,
) -> None:
    """Run a small job on each board, and show its tools. Exit 1 if a board does not work."""
    from fourqbench.measure.needs import survey
    from fourqbench.measure.probe import probe
    from fourqbench.plan.boards import board_files, find_board
    from fourqbench.tools import core_count

    boards = [find_board(name, board_dirs or ()) for name in board or board_files(board_dirs or ())]
    with ThreadPoolExecutor(core_count()) as pool:
        problems = dict(zip((one.name for one in boards), pool.map(probe, boards), strict=True))
    found = survey(boards)
    works = not any(problems.values())
    if as_json:
        print_json(
            {
                "ok": works,
                "cache": str(paths.cache_dir()),
                "boards": [
                    {"name": n, "ok": not why, "reason": why} for n, why in problems.items()
                ],
                "tools": [status.as_dict() for status in found],
            }
        )
    else:
        print_table(
            ("tool", "state", "for", "version, or how to install it"),
            ((s.tool.name, s.state, ", ".join(s.needed_for), s.detail) for s in found),
        )
        print()
        print_table(
            ("board", "a small job"),
            ((name, f"failed: {why}" if why else "ok") for name, why in problems.items()),
        )
        print(f"\nCache: {paths.cache_dir()}")
        if missing := [status for status in found if status.path is None and not status.optional]:
            packages = dict.fromkeys(" ".join(s.tool.packages for s in missing).split())
            print(f"To install all that is missing: sudo apt-get install {' '.join(packages)}")
    raise typer.Exit(0 if works else 1)
