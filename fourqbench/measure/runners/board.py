"""A real chip on a serial port, timed by its own counter. docs/hardware.md describes it."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import serial
from filelock import FileLock

from fourqbench import cache
from fourqbench.build.upload import UploadError, flash
from fourqbench.digest import digest
from fourqbench.errors import InputError, ToolError
from fourqbench.measure import link
from fourqbench.measure.interface import Job, Reply, Runner, RunnerError
from fourqbench.measure.mailbox import stopped
from fourqbench.plan.boards import Board
from fourqbench.tools import Tool

# A frame need not write its last bytes, so paint that is gone this near the limit is an overflow.
_STACK_MARGIN = 16
# The host's clock checks the chip's counter. It allows for RC oscillators and a busy host.
_CLOCK_TOLERANCE = 1.25
_SLACK_SECONDS = 2.0


def _stamp(elf: Path) -> tuple[bytes, bytes]:
    """The image with its own hash as its id, and that id."""
    image = elf.read_bytes()
    if image.count(link.BLANK_IMAGE_ID) != 1:
        raise RunnerError(f"{elf} was not built for the serial transport")
    image_id = hashlib.sha256(image).digest()[: len(link.BLANK_IMAGE_ID)]
    return image.replace(link.BLANK_IMAGE_ID, image_id), image_id


def _claim(port: str) -> FileLock:
    """One job at a time has a port, whichever name, thread or sweep it comes by."""
    return FileLock(cache.folder("locks") / digest(os.path.realpath(port)))


def _flash(board: Board, port: str, image: bytes) -> None:
    if not Path(port).exists():
        raise RunnerError(f"{port}: no such port. Is the board plugged in?")
    if board.file.upload.require_upload_port and not board.file.upload.port:
        board = board.with_upload({"port": port})
    try:
        flash(board, image)
    except UploadError as error:
        raise RunnerError(str(error)) from None


def _ask(line: link.SerialLink, job: Job, request: bytes, clock_hz: int) -> Reply:
    seconds = job.max_cycles / (clock_hz or job.chip.clock_hz or 1) * _CLOCK_TOLERANCE
    seconds += _SLACK_SECONDS
    try:
        exchange = line.request(request, job.stack_limit, seconds)
    except link.ChipRestartedError:
        return Reply(fault="crash: the chip restarted during the operation")
    except link.ChipSilentError:
        return Reply(fault=f"endless loop, or a crash: the chip gave no reply in {seconds:.0f} s")
    if stopped(exchange.mailbox):
        return Reply(exchange.mailbox)
    room = job.stack_top - job.stack_limit
    if exchange.stack_bytes > room - _STACK_MARGIN:
        return Reply(fault=f"stack overflow: more than {room - _STACK_MARGIN} bytes")
    if not exchange.empty_count:
        raise RunnerError(f"the cycle counter of the {job.chip.mcu} does not tick")
    if not clock_hz:
        raise RunnerError(f"the clock of the {job.chip.mcu} would not start")
    cycles = exchange.count - exchange.empty_count + exchange.return_cycles
    if cycles <= 0 or exchange.seconds > cycles / clock_hz * _CLOCK_TOLERANCE + _SLACK_SECONDS:
        raise RunnerError(
            f"the chip counted {cycles:,} cycles in {exchange.seconds:.1f} s at {clock_hz:,} Hz. "
            "The operation passed 2^32 cycles, used the counter's timers, or kept interrupts off"
        )
    return Reply(exchange.mailbox, cycles, exchange.stack_bytes)


class _Board:
    tools: Sequence[Tool] = ()  # which programmer is needed depends on the board
    transport = "serial"
    can_profile = False

    def version(self) -> str:
        return f"the chip's own counter, read with pyserial {serial.VERSION}"

    def run(self, job: Job) -> list[Reply]:
        port = job.chip.settings.get("port")
        if not port or not job.board:
            raise ToolError(
                "the board runner needs a sweep with a port, as in `port: /dev/ttyUSB0`."
            )
        if job.profile or job.trace or job.interrupt_seed is not None:
            raise InputError("the board runner cannot profile, trace or inject interrupts.")
        image, image_id = _stamp(job.elf)
        replies: list[Reply] = []
        with _claim(port):
            _flash(job.board, port, image)
            with link.open_link(port) as line:
                greeting = line.greet()
                if greeting.image_id != image_id:
                    raise RunnerError(
                        f"{port}: the chip runs other firmware than was just flashed. "
                        "Are the port and the programmer on the same board?"
                    )
                for request in job.requests:
                    replies.append(_ask(line, job, request, greeting.clock_hz))
                    if replies[-1].fault:
                        break
        return replies


RUNNER: Runner = _Board()
