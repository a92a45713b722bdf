"""Runs the firmware as a program on this machine. src/port/host/pipe.c is the other side."""

import mmap
import os
import platform
import re
import signal
import struct
import subprocess
from collections.abc import Sequence
from pathlib import Path

from fourqbench.errors import InputError, ToolError
from fourqbench.measure.interface import Job, Reply, RunnerError
from fourqbench.tools import HOST_CC, Tool

SETTINGS = struct.Struct("<3Q")  # mailbox bytes, stack bytes, microseconds of CPU time per call
RECORD = struct.Struct("<5Q")  # ticks, stack bytes, signal, its address, if in the guard

DEFAULT_STACK_BYTES = 1 << 20
CYCLES_PER_MICROSECOND = 1000  # slower than any host, so that no sound call is cut short
MIN_MICROSECONDS = 250_000
IDLE_SECONDS = 300  # on top of the CPU time: only a blocked program gets there
EXIT_BROKEN = 113
CPUINFO = Path("/proc/cpuinfo")
_FIELD = re.compile(r"^(.+?)\s*: *(.*?) *$", re.MULTILINE)
_ASSERTION = re.compile(r"([^\s/]+:\d+): .*Assertion .* failed")


class HostRunner:
    """A hardware counter, the median of repeats, and a painted stack."""

    tools: Sequence[Tool] = (HOST_CC,)
    transport = "pipe"
    can_profile = False
    launcher: Sequence[str] = ()  # tests run another CPU's program through an emulator

    def version(self) -> str:
        """The counter and the CPU that it belongs to."""
        if platform.system() != "Linux" or platform.machine() not in ("x86_64", "aarch64"):
            raise ToolError(
                f"the host runner needs x86-64 or AArch64 Linux, not {platform.machine()} "
                f"{platform.system()}. The simulated boards work on any host."
            )
        cores = [dict(_FIELD.findall(text)) for text in CPUINFO.read_text().split("\n\n")]
        if platform.machine() == "x86_64":
            return f"time-stamp counter of {cores[0].get('model name', 'an x86-64 CPU')}"
        last = str(max(os.sched_getaffinity(0)))  # the one that pipe.c chooses
        core = next((core for core in cores if core.get("processor") == last), {})
        maker, part = (core.get(key, "unknown") for key in ("CPU implementer", "CPU part"))
        return f"cycle counter of an AArch64 core (implementer {maker}, part {part})"

    def run(self, job: Job) -> list[Reply]:
        """One reply per request, ending early with the first that has a fault.

        Their cycles are 0 on a machine that gives no counter.
        """
        if job.profile or job.interrupt_seed is not None:
            raise InputError("the host runner can neither profile nor inject interrupts.")
        if not job.requests:
            return []
        size = len(job.requests[0])
        stack = job.stack_top - job.stack_limit or DEFAULT_STACK_BYTES
        stack += -stack % mmap.PAGESIZE
        microseconds = max(job.max_cycles // CYCLES_PER_MICROSECOND, MIN_MICROSECONDS)
        try:
            done = subprocess.run(
                [*self.launcher, job.elf.absolute()],
                input=SETTINGS.pack(size, stack, microseconds) + b"".join(job.requests),
                capture_output=True,
                timeout=IDLE_SECONDS + len(job.requests) * microseconds / 1e6,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise RunnerError(f"the host program did not finish: {error}") from None
        if done.returncode < 0 or done.returncode == EXIT_BROKEN:
            raise RunnerError(f"the host program was stopped (status {done.returncode}).")

        replies: list[Reply] = []
        for start in range(0, len(done.stdout), RECORD.size + size):
            ticks, depth, number, address, in_guard = RECORD.unpack_from(done.stdout, start)
            if number:
                failed = _ASSERTION.search(done.stderr.decode(errors="replace"))
                fault = _fault(number, address, in_guard, stack)
                if failed and number == signal.SIGABRT:
                    fault = f"crash: an assertion failed at {failed[1]}"
                return [*replies, Reply(fault=fault)]
            mailbox = done.stdout[start + RECORD.size : start + RECORD.size + size]
            replies.append(Reply(mailbox, cycles=ticks, stack_bytes=depth))
        if len(replies) < len(job.requests):
            replies.append(Reply(fault=f"crash: the program exited with status {done.returncode}"))
        return replies


def _fault(number: int, address: int, in_guard: bool, stack: int) -> str:
    if number == signal.SIGPROF:
        return "endless loop: still running at the limit of CPU time"
    if number not in (signal.SIGSEGV, signal.SIGBUS):
        return f"crash: {signal.Signals(number).name} ({signal.strsignal(number)})"
    if in_guard:
        return f"stack overflow: needs more than {stack:,} bytes"
    return f"unmapped access: address {address:#x}"


RUNNER = HostRunner()
