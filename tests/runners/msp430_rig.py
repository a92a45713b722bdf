"""Links small programs into the real MSP430 firmware, without PlatformIO, and runs them."""

import atexit
import json
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from direct_firmware import unpack

from fourqbench import elf, paths
from fourqbench.measure.interface import Job, MemoryMap, Reply, Runner
from fourqbench.measure.mailbox import HEADER_BYTES
from fourqbench.measure.runners import msp430
from fourqbench.tools import Tool

FR5969, F1611 = "msp430fr5969", "msp430f1611"
ARENA_BYTES = 512
ARENA = f"bench_mailbox+{HEADER_BYTES}"

_CPU = paths.PLATFORM / "cpu" / "msp430"
_TOOLCHAIN = json.loads((_CPU / "toolchain.json").read_text())


@cache
def _scratch() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="fourqbench-test-"))
    atexit.register(shutil.rmtree, folder)
    return folder


def _board(name: str) -> Any:
    return json.loads((paths.PLATFORM / "boards" / f"{name}.json").read_text())


def _tool(role: str, arguments: Sequence[object], folder: Path) -> None:
    entry = _TOOLCHAIN[role]
    program = Tool(entry["name"], tuple(entry["commands"]), entry["packages"]).path()
    command = [program, *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def _compile(board: str, sources: Sequence[Path], folder: Path) -> list[Path]:
    flags = [*_board(board)["build"]["flags"], *_TOOLCHAIN["cflags"], "-O2", "-ffunction-sections"]
    flags += ["-Wall", "-Wextra", "-Werror", "-DBENCH_OPERATION=test", "-DBENCH_INTERRUPTS"]
    _tool("cc", [*flags, f"-I{paths.FIRMWARE}", f"-I{_CPU / 'runtime'}", "-c", *sources], folder)
    return [folder / f"{source.stem}.o" for source in sources]


@cache
def _harness(board: str) -> list[Path]:
    port = paths.FIRMWARE / "port" / "msp430"
    sources = [paths.FIRMWARE / "main.c", paths.FIRMWARE / "buffers.c"]
    sources += [port / "call.S", port / "mailbox.S", _CPU / "startup.S"]
    sources += sorted((_CPU / "runtime").glob("*.S"))
    return _compile(board, sources, Path(tempfile.mkdtemp(dir=_scratch())))


def chip(board: str) -> MemoryMap:
    """The memory map in the board's file."""
    data = _board(board)
    return MemoryMap(
        mcu=board,
        flash_start=int(data["build"]["flash_start"], 0),
        flash_bytes=data["upload"]["maximum_size"],
        ram_start=int(data["build"]["ram_start"], 0),
        ram_bytes=data["upload"]["maximum_ram_size"],
        clock_hz=8_000_000,
        settings=data["bench"]["runner_settings"],
    )


@dataclass(frozen=True)
class Program:
    """A linked image whose operation is bench_run_test."""

    board: str
    image: Path

    def job(self, arenas: Sequence[bytes] = (b"",), spare: bool = False, **changes: Any) -> Job:
        """A job with one request for each arena."""
        symbols = elf.symbols(self.image)
        top = symbols["__spare_stack_top" if spare else "__operation_stack_top"]
        limit = symbols["__spare_stack_limit" if spare else "__stack_limit"]
        header = struct.pack("<I", top).ljust(HEADER_BYTES, b"\0")
        requests = [header + arena.ljust(ARENA_BYTES, b"\0") for arena in arenas]
        job = Job(self.image, chip(self.board), requests, top, limit, max_cycles=2_000_000)
        return replace(job, **changes)

    def run(self, runner: Runner = msp430.RUNNER, **changes: Any) -> Reply:
        """The reply to a single request."""
        (reply,) = runner.run(self.job(**changes))
        return reply


def build(board: str, assembly: str = "", c: str = "") -> Program:
    """`assembly` is the body of the operation, up to its RET; `c` may define it instead."""
    folder = Path(tempfile.mkdtemp(dir=_scratch()))
    files = {"extra.c": f'#include "mailbox.h"\n{c}\n'} if c else {}
    if "bench_interrupt" not in c:
        files["handler.S"] = ".global bench_interrupt\nbench_interrupt: clr r12\nret\n"
    if assembly:
        files["body.S"] = f".global bench_run_test\nbench_run_test:\n{assembly}\nret\n"
    for name, text in files.items():
        (folder / name).write_text(text)
    objects = _compile(board, [folder / name for name in files], folder)
    memory = chip(board)
    (folder / "link.ld").write_text(
        f"MEMORY {{ FLASH (rx) : ORIGIN = {memory.flash_start}, LENGTH = {memory.flash_bytes}\n"
        f"RAM (rwx) : ORIGIN = {memory.ram_start}, LENGTH = {memory.ram_bytes} }}\n"
        + (_CPU / "link.ld").read_text()
    )
    flags = [*_TOOLCHAIN["ldflags"], "--gc-sections", "-T", "link.ld", "-o", "image.elf"]
    _tool("ld", [*flags, *_harness(board), *objects], folder)
    return Program(board, folder / "image.elf")


def arena(reply: Reply) -> bytes:
    """The arena of a reply that must have no fault."""
    assert not reply.fault
    return reply.mailbox[HEADER_BYTES:]


def words(reply: Reply, count: int) -> list[int]:
    """The first words of the arena."""
    return list(struct.unpack_from(f"<{count}H", arena(reply)))


def status(reply: Reply) -> tuple[int, bool, int]:
    """The clobbered registers, whether a handler failed, and how many interrupts there were."""
    assert not reply.fault
    return unpack(reply.mailbox)[:3]
