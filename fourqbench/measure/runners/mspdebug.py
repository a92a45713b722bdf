"""The classic MSP430, on the project's core and checked by mspdebug's simulator.

The project's core gives the figures, by the manual's table. mspdebug then runs the same requests,
and must agree on every output byte and, allowing for its known departures from that table, on every
cycle.
"""

import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from fourqbench import elf
from fourqbench.errors import ToolError
from fourqbench.measure.instrument import run_program
from fourqbench.measure.interface import Job, Reply, RunnerError
from fourqbench.measure.mailbox import stopped
from fourqbench.measure.runners import msp430
from fourqbench.tools import HOST_CC, Tool

MSPDEBUG = Tool("mspdebug", ("mspdebug",), "mspdebug")

_SECONDS_PER_REQUEST = 600  # set-up and finish included, on a busy machine
_DUMP_LINE = re.compile(r"^ +[0-9a-f]{5}:((?: [0-9a-f]{2})+) +\|", re.MULTILINE)


def _departures() -> str:
    """The core's name for the way in which this mspdebug counts (runners/msp430/timing.c)."""
    match = re.search(r"version (\d+)\.(\d+)", MSPDEBUG.version())
    if not match:
        raise ToolError(f"{MSPDEBUG.path()} does not work: it says {MSPDEBUG.version()!r}.")
    return "mspdebug-0.23" if (int(match[1]), int(match[2])) >= (0, 23) else "mspdebug"


class MspdebugRunner:
    """All of a job's requests go through one mspdebug process."""

    tools: Sequence[Tool] = (MSPDEBUG, HOST_CC)
    transport = "mailbox"
    can_profile = True

    def version(self) -> str:
        """Both simulators."""
        return f"{MSPDEBUG.version().split(' - ')[0]}, with {msp430.RUNNER.version()}"

    def run(self, job: Job) -> list[Reply]:
        """One reply per request, ending early with the first that has a fault."""
        settings = {**job.chip.settings, "timing": "classic", "peer": _departures()}
        if settings.get("multiplier") == "mpy32":
            raise RunnerError(f"mspdebug cannot simulate the {job.chip.mcu}'s 32-bit multiplier")
        job = replace(job, chip=replace(job.chip, settings=settings))
        replies = msp430.RUNNER.run(job)
        if job.interrupt_seed is not None or job.trace:  # only the core can do these
            return replies
        finished = [reply for reply in replies if not (reply.fault or stopped(reply.mailbox))]
        seen = simulate(job.elf, job.requests[: len(finished)])
        for number, (ours, theirs) in enumerate(zip(finished, seen, strict=True), 1):
            if ours.mailbox != theirs.mailbox:
                raise RunnerError(f"mspdebug and the core disagree on request {number}'s outputs")
            if theirs.cycles not in (ours.peer_cycles, ours.cycles):
                raise RunnerError(
                    f"mspdebug counts {theirs.cycles:,} cycles for request {number}, where its "
                    f"known rules give {ours.peer_cycles:,} and the manual's {ours.cycles:,}"
                )
        return replies


def simulate(image: Path, requests: Sequence[bytes]) -> list[Reply]:
    """The mailboxes and cycles from mspdebug alone. The requests must be known to finish."""
    if not requests:
        return []
    try:
        with tempfile.TemporaryDirectory(prefix="fourqbench-") as name:
            folder = Path(name)
            script = "".join(f"{line}\n" for line in _script(image, requests, folder))
            command = [MSPDEBUG.path(), "-n", "sim"]
            home = os.environ | {"HOME": name}  # or it writes these commands into its history
            limit = _SECONDS_PER_REQUEST * min(len(requests), 100)
            options = {"input": script.encode(), "cwd": folder, "env": home}
            said = run_program("mspdebug", command, limit, **options)
    except OSError as error:
        raise RunnerError(f"mspdebug's files could not be exchanged: {error}") from None
    _, *parts = re.split(r"(?m)^MCLK: +(\d+)", said.decode(errors="replace"))
    replies = [
        Reply(mailbox=bytes.fromhex("".join(_DUMP_LINE.findall(text))), cycles=int(cycles))
        for cycles, text in zip(parts[::2], parts[1::2], strict=True)
    ]
    if len(replies) != len(requests):
        raise RunnerError(f"mspdebug answered {len(replies)} of {len(requests)}")
    return replies


def _script(image: Path, requests: Sequence[bytes], folder: Path) -> Iterator[str]:
    """mspdebug's commands; the files that they load are written to `folder` on the way."""
    symbols = elf.symbols(image)
    mailbox, call_return = symbols["bench_mailbox"], symbols["bench_call_return"]
    for index, segment in enumerate(elf.segments(image)):
        (folder / f"segment{index}").write_bytes(segment.data)
        yield f"load_raw segment{index} {segment.address:#x}"
    yield from ("simio add hwmult multiplier", "simio add tracer counter", "reset")
    for address in (symbols["bench_exchange"], call_return - 2, call_return):
        yield f"setbreak {address:#x}"
    yield "run"
    for request in requests:  # by mw and md, since load_raw and save_raw reset the CPU
        for offset in range(0, len(request), 256):
            yield f"mw {mailbox + offset:#x} {request[offset : offset + 256].hex(' ')}"
        yield from ("run", "step", "simio config counter clear", "run", "simio info counter", "run")
        yield f"md {mailbox:#x} {len(request):#x}"


RUNNER = MspdebugRunner()
