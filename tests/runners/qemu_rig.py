"""Short assembly programs as operations on a QEMU board."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from direct_firmware import Firmware, request

from fourqbench import elf
from fourqbench.measure.interface import Job, MemoryMap, Reply, Runner
from fourqbench.measure.runners.qemu import RUNNER
from fourqbench.plan.boards import find_board

RETURN = 3  # bx lr

PRELUDE = """
    .syntax unified
    .thumb
    .macro function name
        .global \\name
        .type \\name, %function
        \\name:
    .endm
    .text
    .balign 16
"""


def run_on(
    image: Path, *inputs: bytes, chip: MemoryMap, runner: Runner = RUNNER, **changes: Any
) -> list[Reply]:
    symbols = elf.symbols(image)
    stack_top = symbols["__stack_top"] - 256
    requests = [request(stack_top, data) for data in inputs or [b""]]
    job = Job(image, chip, requests, stack_top, symbols["__stack_limit"], max_cycles=1_000_000)
    return runner.run(dataclasses.replace(job, **changes))


def assemble(firmware: Firmware, program: str) -> Path:
    """The program starts on a cache line, and `bx lr` follows it."""
    return firmware.link(f"{PRELUDE} function bench_run_test; {program}; bx lr", ".S")


def count_each(firmware: Firmware, chip: MemoryMap, programs: Mapping[str, str]) -> dict[str, int]:
    """Each program's cycles, from one image in which the request's first byte chooses.

    A program starts on a word. It sees r0 = a buffer whose first word is its address, r1 = 0,
    r2 = 1 and Z set.
    """
    dispatch = """
        ldr r3, =bench_input; ldr r3, [r3]; ldrb r3, [r3]; lsls r3, #2; adr r0, programs
        ldr r3, [r0, r3]; ldr r0, =buffer; str r0, [r0]; movs r2, #1; movs r1, #0; bx r3
        .lcomm buffer, 64; .ltorg; .balign 4; programs:
    """
    listed = ["", *programs.values()]
    table = "".join(f".word program{n} + 1\n" for n in range(len(listed)))
    bodies = "".join(
        f".balign 4; program{n}: {program}; bx lr; .ltorg\n" for n, program in enumerate(listed)
    )
    image = assemble(firmware, dispatch + table + bodies + "function bench_interrupt")
    empty, *replies = run_on(image, *(bytes([n]) for n in range(len(listed))), chip=chip)
    assert not replies[-1].fault, replies[-1].fault
    return {name: r.cycles - empty.cycles for name, r in zip(programs, replies, strict=True)}


def chip_like(name: str) -> MemoryMap:
    """A shipped board's chip at its default clock."""
    board = find_board(name)
    memories = (board.flash.start, len(board.flash), board.ram.start, len(board.ram))
    settings = board.memory_settings | board.file.bench.runner_settings
    return MemoryMap(name, *memories, *board.timing(board.default_clock), settings)
