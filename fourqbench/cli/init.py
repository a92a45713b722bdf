"""`fourqbench init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from fourqbench.cli.common import Force, Json, print_json


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to fill.")],
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Write a working example of your own scheme."""
    from fourqbench.starter import CONFIG, write_starter

    files = write_starter(folder, force=force)
    if as_json:
        print_json({"config": str(folder / CONFIG), "files": [str(path) for path in files]})
    else:
        print(f"Wrote {', '.join(path.name for path in files)} in {folder}.")
        print(f"Measure it: fourqbench run {shlex.quote(str(folder / CONFIG))}")
