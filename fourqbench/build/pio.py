"""Starting PlatformIO: offline, with a core folder of its own, deaf to the user's settings."""

import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from fourqbench import cache, paths
from fourqbench.digest import digest, digest_files, read_folder
from fourqbench.files import write_atomic
from fourqbench.plan.boards import Board
from fourqbench.tools import tool_environment


def core_dir() -> Path:
    """Where PlatformIO keeps the platform and its stand-in for SCons."""
    return cache.entry("platformio", digest(paths.PLATFORM, sys.executable))


def environment() -> dict[str, str]:
    """The environment for every `pio` process."""
    return tool_environment() | {
        "PLATFORMIO_CORE_DIR": str(core_dir()),
        "PLATFORMIO_SETTING_ENABLE_TELEMETRY": "no",
        "PLATFORMIO_DISABLE_UPGRADE_CHECK": "true",
        "FOURQBENCH_PLATFORM": str(paths.PLATFORM),
    }


def write_project(folder: Path, board: Board, settings: Mapping[str, str]) -> None:
    """Make `folder` a PlatformIO project with one environment, `bench`."""
    lines = ["[env:bench]", "platform = symlink://${sysenv.FOURQBENCH_PLATFORM}", "board = bench"]
    lines += [f"{name} = {value}" for name, value in settings.items()]
    write_atomic(folder / "platformio.ini", "\n".join(lines) + "\n", durable=False)
    write_atomic(folder / "boards" / "bench.json", board.text, durable=False)


@contextmanager
def whole_core() -> Iterator[None]:
    """Start PlatformIO inside this. It then fills a new or damaged core folder alone."""
    core = core_dir()
    if not _is_whole(core):
        with FileLock(cache.folder("locks") / core.name):
            if not _is_whole(core):
                cache.remove(core)
                yield
                cache.write(core / "installed", _installed(core))
                return
    yield


def _is_whole(core: Path) -> bool:
    try:
        return cache.read(core / "installed") == _installed(core)
    except OSError:  # another process is filling it
        return False


def _installed(core: Path) -> bytes:
    return digest_files(read_folder(core, "p*/**/*")).encode()  # `packages` and `platforms`


def start(project: Path, *arguments: str, stdin: int = subprocess.DEVNULL) -> subprocess.Popen[str]:
    """`pio run` in a project, with both output streams in `stdout`."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "platformio", "run", *arguments],
        cwd=project,
        env=environment(),
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
