"""Short assembly programs as operations on the RISC-V board."""

from functools import partial
from pathlib import Path

from direct_firmware import Firmware
from runners.qemu_rig import run_on

from fourqbench.measure.interface import MemoryMap
from fourqbench.measure.runners.qemu_riscv import RUNNER

BOARD = "rp2350-riscv"
CHIP = MemoryMap(
    "rp2350", 0x2000_0000, 256 << 10, 0x2004_0000, 264 << 10, None, 0, {"core": "hazard3"}
)
RETURN = 2
run = partial(run_on, chip=CHIP, runner=RUNNER)

# Instructions take 32 bits unless `short` comes before them. Nothing moves in the link.
PRELUDE = """
    .option norelax
    .macro function name
        .global \\name
        .type \\name, @function
        \\name:
    .endm
    .macro short instruction:vararg
        .option rvc; \\instruction; .option norvc
    .endm
    .text
    .balign 4
    .option norvc
"""


def assemble(firmware: Firmware, program: str) -> Path:
    """The program starts on a word, and `ret` follows it."""
    return firmware.link(f"{PRELUDE} function bench_run_test; {program}; ret", ".S")
