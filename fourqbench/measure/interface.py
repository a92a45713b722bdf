"""The one interface to every simulator and board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from fourqbench.errors import NoResultError
from fourqbench.plan.boards import Board
from fourqbench.tools import Tool


class RunnerError(NoResultError):
    """The instrument failed (a time-out, a kill, a lost port), not the code. Never cached."""


@dataclass(frozen=True)
class MemoryMap:
    """The memory map that a runner enforces. Addresses are the CPU's own."""

    mcu: str
    flash_start: int
    flash_bytes: int
    ram_start: int
    ram_bytes: int
    clock_hz: int | None
    wait_states: int = 0
    settings: Mapping[str, str] = field(default_factory=dict)  # the board file's `runner_settings`


@dataclass(frozen=True)
class Job:
    """Requests for one firmware image. Each is a whole `bench_mailbox` (src/mailbox.h)."""

    elf: Path
    chip: MemoryMap
    requests: Sequence[bytes]
    # The operation may use [stack_limit, stack_top); lower is a stack overflow. The range is
    # writable even where the chip has no memory, to find how much a point that does not fit needs.
    stack_top: int
    stack_limit: int
    max_cycles: int  # per request; more is an endless loop
    profile: bool = False
    interrupt_seed: int | None = None  # inject interrupts at seeded random instructions
    trace: bool = False  # after one request to warm up, compare each with the second
    board: Board | None = None  # for a runner that must flash it


@dataclass(frozen=True)
class Frame:
    """A node of the call tree."""

    path: tuple[str, ...]  # function names, outermost first
    calls: int
    own_cycles: int
    stack_bytes: int  # the deepest that the whole stack got while this node's own code ran


@dataclass(frozen=True)
class Reply:
    """What one request did. With a `fault`, the other fields mean nothing."""

    mailbox: bytes = b""
    cycles: int = 0
    stack_bytes: int = 0  # from before the call, so the return address counts if it is pushed
    fault: str = ""  # starts with "stack overflow", "endless loop", "unmapped access" or "crash"
    peer_cycles: int = 0  # as another simulator would count them, if the job names one
    fram_hits: int = 0  # those of `fram_accesses` that the cache answered
    fram_accesses: int = 0  # fetches, reads and writes
    interrupts_off_cycles: int | None = None  # the longest stretch, where the runner tracks it
    frames: tuple[Frame, ...] = ()  # with `Job.profile`
    # With `Job.trace`: a kind from runners/common/trace.h, and the instruction's address.
    differences: tuple[tuple[str, int], ...] = ()


class Runner(Protocol):
    """An instrument. Each module in `measure/runners` exports one as `RUNNER`, under its name."""

    tools: Sequence[Tool]  # what `doctor` looks for
    transport: str  # the firmware links src/port/<family>/<transport>.c or .S
    can_profile: bool

    def version(self) -> str:
        """The simulator and its version, for the provenance."""

    def run(self, job: Job) -> list[Reply]:
        """One reply per request, ending early with the first that has a fault."""
