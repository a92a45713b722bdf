"""Calling an adapter's operations in Unicorn, which shows every instruction and address."""

import struct
from collections import Counter
from functools import cache
from typing import NamedTuple

import unicorn
from arm.builds import HERE
from commands import ROOT
from elftools.elf.elffile import ELFFile
from unicorn import arm64_const, arm_const

from fourqbench import elf

_IMAGE_BYTES = 16 << 20
_BUFFERS, _STACK_TOP, _RETURN = 12 << 20, 15 << 20, (15 << 20) + 4096
_CPSR_THUMB, _CPSR_IT = 1 << 5, 0x0600FC00
_FPEXC_ENABLE = 1 << 30
_PRESERVED = {
    "aarch64": [*(f"X{n}" for n in range(18, 30)), *(f"D{n}" for n in range(8, 16))],
    "armv7_neon": [*(f"R{n}" for n in range(4, 12)), *(f"D{n}" for n in range(8, 16))],
}


class Observed(NamedTuple):
    """What the timed part of an operation did."""

    refused: bool
    outputs: list
    instructions: int  # one whose condition fails counts too
    trace: list  # each run of instructions and, if asked for, each access to memory
    changed: set  # of the registers that a callee may have to preserve


def _thumb_instructions(code):
    """An instruction whose first halfword starts with 11101 or more has a second one."""
    count = at = 0
    while at < len(code):
        at += 4 if code[at + 1] >> 3 >= 0b11101 else 2
        count += 1
    return count


class Machine:
    def __init__(self, build, adapter):
        bare = ["-static", "-nostdlib", "-Wl,-e,bench_copy,--no-gc-sections"]
        bare += [ROOT / "src" / "buffers.c", HERE / "memmove.c"]
        self.elf = build.link(f"{adapter.parent.name}-{adapter.stem}-bare", *bare, adapter)
        self._symbols, self._preserved = elf.symbols(self.elf), _PRESERVED[build.cpu]
        self._wide = build.cpu == "aarch64"
        self._word = "Q" if self._wide else "I"
        if self._wide:
            self._cpu = unicorn.Uc(unicorn.UC_ARCH_ARM64, unicorn.UC_MODE_ARM)
        else:
            self._cpu = unicorn.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_ARM)
            self._cpu.reg_write(arm_const.UC_ARM_REG_FPEXC, _FPEXC_ENABLE)
        self._cpu.mem_map(4096, _IMAGE_BYTES)
        for segment in elf.segments(self.elf):
            self._cpu.mem_write(segment.address, segment.data)
        self._lengths, self._trace = {}, []
        self._cpu.hook_add(unicorn.UC_HOOK_BLOCK, self._on_block)

    def _register(self, name):
        if self._wide:
            return getattr(arm64_const, f"UC_ARM64_REG_{name}")
        return getattr(arm_const, f"UC_ARM_REG_{name}")

    def _on_block(self, cpu, address, size, _):
        block = "run", address, size
        if block not in self._lengths:
            thumb = not self._wide and cpu.reg_read(arm_const.UC_ARM_REG_CPSR) & _CPSR_THUMB
            code = cpu.mem_read(address, size)
            self._lengths[block] = _thumb_instructions(code) if thumb else size // 4
        self._trace.append(block)

    def _on_access(self, cpu, kind, address, size, _value, _):
        """Inside an IT block, Unicorn stores that state for the hook, and never clears it."""
        self._trace.append((kind, address, size))
        if not self._wide and (status := cpu.reg_read(arm_const.UC_ARM_REG_CPSR)) & _CPSR_IT:
            cpu.reg_write(arm_const.UC_ARM_REG_CPSR, status & ~_CPSR_IT)

    def watch_addresses(self):
        """Before the first call: traces are to have the accesses to memory."""
        self._cpu.hook_add(unicorn.UC_HOOK_MEM_READ | unicorn.UC_HOOK_MEM_WRITE, self._on_access)
        return self

    def _set(self, name, numbers, kind=None):
        data = struct.pack(f"<{len(numbers)}{kind or self._word}", *numbers)
        self._cpu.mem_write(self._symbols[name], data)

    def _phase(self, name):
        """Runs a function, and returns the preserved registers that it changed."""
        values = {register: 0x5EED0000 + n for n, register in enumerate(self._preserved)}
        values["SP"] = _STACK_TOP
        for register, value in {**values, "LR": _RETURN}.items():
            self._cpu.reg_write(self._register(register), value)
        self._trace = []
        if name in self._symbols:
            self._cpu.emu_start(_entries(self.elf)[name], _RETURN)
        return {r for r, value in values.items() if self._cpu.reg_read(self._register(r)) != value}

    def call(self, operation, inputs=(), sizes=()):
        places = [_BUFFERS + (n << 18) for n in range(len(inputs) + len(sizes))]
        for place, data in zip(places, inputs, strict=False):
            self._cpu.mem_write(place, data)
        self._set("bench_input", places[: len(inputs)])
        self._set("bench_input_length", [*map(len, inputs)])
        self._set("bench_output", places[len(inputs) :])
        self._set("bench_output_length", sizes)
        self._set("bench_status", [0], "I")
        self._phase(f"bench_setup_{operation}")
        assert f"bench_run_{operation}" in self._symbols
        changed, trace = self._phase(f"bench_run_{operation}"), self._trace
        self._phase(f"bench_finish_{operation}")
        count = sum(n * self._lengths.get(block, 0) for block, n in Counter(trace).items())
        spans = zip(places[len(inputs) :], sizes, strict=True)
        outputs = [bytes(self._cpu.mem_read(*span)) for span in spans]
        refused = any(self._cpu.mem_read(self._symbols["bench_status"], 4))
        return Observed(refused, outputs, count, trace, changed)


@cache
def _entries(path):
    """Symbols with their lowest bit, which is set for Thumb code."""
    with path.open("rb") as file:
        symbols = ELFFile(file).get_section_by_name(".symtab").iter_symbols()
        return {symbol.name: symbol["st_value"] for symbol in symbols}
