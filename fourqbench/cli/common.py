"""The arguments and the output that commands share."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console, JustifyMethod
from rich.table import Table
from rich.text import Text

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Force = Annotated[
    bool, typer.Option("--force", help="Replace files that are not this command's own output.")
]
BoardName = Annotated[str, typer.Option("--board", help="A board; see `list`.")]
SchemeName = Annotated[
    str, typer.Option("--scheme", help="A shipped scheme, or a scheme's folder.")
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="Set an option.")
]
BoardDirs = Annotated[
    list[Path] | None, typer.Option("--board-dir", help="A folder of your own board files.")
]


def print_json(value: object) -> None:
    """Print a command's result for programs."""
    print(json.dumps(value, indent=2))


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, right: Iterable[str] = ()
) -> None:
    """Print a table. Cells are text, never markup; the columns named in `right` are numbers."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    numeric = set(right)
    for name in header:
        justify: JustifyMethod = "right" if name in numeric else "left"
        table.add_column(Text(name), justify=justify, overflow="fold", no_wrap=name in numeric)
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


def _cell(value: object) -> str:
    return f"{value:,}" if type(value) is int else "" if value is None else str(value)
