"""RISC-V on QEMU, with the plugin in runners/qemu as its cycle model."""

import sys

from fourqbench.measure.interface import Job, MemoryMap
from fourqbench.measure.runners.qemu import Boot, Emulator, QemuRunner, option
from fourqbench.tools import Tool

# Debian 13 moved it to qemu-system-riscv. Both provide this name.
QEMU = Tool("qemu-system-riscv32", ("qemu-system-riscv32",), "qemu-system-riscv32")

# runners/qemu/riscv/selftest.S: each request's words, and its reply's words, cycles and stack.
_TEST_CHIP = MemoryMap("", 0, 4096, 0x2000_0000, 4096, None, 0, {"core": "hazard3"})
_TEST_FLAGS = ("-march=rv32imac_zicsr_zba_zbb_zbkb", "-mabi=ilp32")
_COUNTED = {
    (0, 40, 0, 0): ((160, 0, 0, 0), 129, 0),
    (1, 0, 0, 0): ((1, 0, 0, 0), 4, 112),
    (2, 0xFFFF_FFFA, 0, 0): ((2, 0xFFFF_FFFA, 0, 0xFFFD_FFFF), 27, 0),
}


def _boot(job: Job) -> Boot:
    """A bare CPU with memory at every address. The plugin holds the program to the board's map."""
    lazily = ",reserve=off" if sys.platform == "linux" else ""  # only pages in use take memory
    arguments = [
        *("-object", f"memory-backend-ram,id=all,size=4G{lazily}"),
        *("-machine", "none,memory-backend=all"),
        *("-cpu", "rv32,zbkb=true"),
        *("-device", "loader,cpu-num=0," + option(file=job.elf.absolute())),
    ]
    return arguments, {}


RUNNER = QemuRunner(Emulator("riscv", QEMU, _boot, _TEST_CHIP, _TEST_FLAGS, _COUNTED))
