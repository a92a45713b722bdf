"""The command line: a thin layer over the Python API, one module per command."""

import importlib
import io
import sys
from typing import Annotated

import typer

from fourqbench import __version__
from fourqbench.errors import InputError, NoResultError

# Each is the function of that name in the module of that name.
COMMANDS = (
    "run",
    "check",
    "profile",
    "report",
    "energy",
    "lifetime",
    "timing",
    "leakage",
    "calibrate",
    "init",
    "pick",
    "compare",
    "history",
    "list",
    "doctor",
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fourqbench {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Benchmark cryptography on microcontrollers: cycles, memory and energy."""


def create_app() -> typer.Typer:
    """The application with every command."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_options)
    for name in COMMANDS:
        module = importlib.import_module(f"{__name__}.{name}")
        app.command(name)(getattr(module, name, None) or getattr(module, f"{name}_"))
    return app


def main() -> None:
    """Exit 0 for success, 1 for a failed check or point, 2 for bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that has no µ gets a question mark
    try:
        create_app()(prog_name="fourqbench")
    except InputError as error:
        _fail(str(error))
    except NoResultError as error:
        sys.exit(f"No result: {error}")
    except OSError as error:
        _fail(f"{error.filename or 'fourqbench'}: {error.strerror or error}.")


def _fail(message: str) -> None:
    print(" ".join(message.splitlines()), file=sys.stderr)
    sys.exit(2)
