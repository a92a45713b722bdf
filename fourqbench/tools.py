"""Finding the external programs, and saying how to install one that is missing."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fourqbench.errors import ToolError

_ANSWER_SECONDS = 120

# Besides PLATFORMIO_*: these change what SCons, a compiler or a linker does, unseen by any hash.
_HIDDEN = (
    *("SCONSFLAGS", "CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH", "CCC_OVERRIDE_OPTIONS"),
    *("COMPILER_PATH", "GCC_EXEC_PREFIX", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES"),
    *("GNUTARGET", "LDEMULATION", "LD_RUN_PATH"),
)


@dataclass(frozen=True)
class Tool:
    """A program on PATH or, with `header`, a C library that the host compiler must find."""

    name: str  # FOURQBENCH_<NAME> may give its path
    commands: tuple[str, ...]  # its usual names, preferred first
    packages: str  # the Debian packages that hold it
    header: str = ""

    @property
    def setting(self) -> str:
        """The environment variable that overrides the search."""
        return "FOURQBENCH_" + re.sub(r"\W", "_", self.name).upper()

    @property
    def install(self) -> str:
        """The command that installs it."""
        return f"sudo apt-get install {self.packages}"

    def locate(self) -> str | None:
        """Its path, or None."""
        chosen = os.environ.get(self.setting)
        found = next(filter(None, map(shutil.which, [chosen] if chosen else self.commands)), None)
        if found is None or (self.header and not _has_header(found, self.header)):
            return None
        return str(Path(found).absolute())

    def path(self) -> str:
        """Its path; a missing tool is an error that says what to do."""
        if found := self.locate():
            return found
        if chosen := os.environ.get(self.setting):
            raise ToolError(f"{self.setting} is {chosen!r}, which is not a working {self.name}.")
        raise ToolError(f"{self.name} is missing. Run `{self.install}`, or set {self.setting}.")

    def version(self) -> str:
        """The first line of its `--version`."""
        return version_of(self.path())


HOST_CC = Tool("cc", ("gcc", "cc", "clang"), "build-essential")


@cache
def _has_header(compiler: str, header: str) -> bool:
    source = f"#include <{header}>\n".encode()
    command = [compiler, "-E", "-x", "c", "-"]
    return subprocess.run(command, input=source, capture_output=True, check=False).returncode == 0


@cache
def version_of(program: str) -> str:
    """The first line of a program's `--version`."""
    return next(iter(ask(program, "--version").strip().splitlines()), "unknown version")


def ask(*command: str) -> str:
    """All that a tool prints for a short question, whatever its exit status."""
    try:
        done = subprocess.run(
            command,
            cwd=os.sep,
            env=tool_environment(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_ANSWER_SECONDS,
            check=False,
        )
    except OSError as error:
        raise ToolError(f"{command[0]} cannot be started: {error.strerror}.") from None
    except subprocess.TimeoutExpired:
        raise ToolError(f"{command[0]} gave no answer in {_ANSWER_SECONDS} s.") from None
    return done.stdout + done.stderr


def tool_environment() -> dict[str, str]:
    """The user's environment, less what would change a build."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PLATFORMIO_") and name not in _HIDDEN
    }
    return kept | {"LC_ALL": "C.UTF-8"}


def core_count() -> int:
    """How many tools to run at once."""
    if sys.version_info >= (3, 13):
        return os.process_cpu_count() or 1
    return os.cpu_count() or 1
