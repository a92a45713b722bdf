"""Starting the checkout's command line from a test."""

import atexit
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
TOY = ROOT / "tests" / "fixtures" / "toy"

# Importing takes most of a short command's time. The server has imported, and done nothing else.
_SERVER = multiprocessing.get_context("forkserver")
_SERVER.set_forkserver_preload(
    ["pint"]
    + [f"fourqbench.{name}" for name in ("cli", "sweep", "report.export", "pick", "trace.plot")]
)


def command_line(*arguments):
    return [sys.executable, "-m", "fourqbench", *map(str, arguments)]


def environment(**settings):
    return {**os.environ, "PYTHONPATH": str(ROOT), **{k: str(v) for k, v in settings.items()}}


def run_forked(arguments, cwd, settings, folder):
    """As `subprocess.run` of the command line would give. `folder` takes the output meanwhile."""
    arguments, files = list(map(str, arguments)), [folder / "stdout", folder / "stderr"]
    process = _SERVER.Process(target=_main, args=(arguments, cwd, environment(**settings), files))
    process.start()
    process.join()
    return subprocess.CompletedProcess(arguments, process.exitcode, *(f.read_text() for f in files))


def _main(arguments, cwd, variables, files):
    from fourqbench.cli import main

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(variables)
    for number, path in enumerate(files, 1):
        with path.open("wb") as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:] = arguments
    try:
        main()
    finally:
        atexit._run_exitfuncs()
