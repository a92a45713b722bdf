"""The plain way to get a trace: Unicorn runs the code, and each instruction's writes are weighed.

It is slow. It records the path that the lanes replay, and their samples are checked against it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import unicorn
from unicorn import arm_const

from fourqbench.leakage.thumb import DATA_REGISTERS, Flash, Instruction, LeakageError, follow

MAX_INSTRUCTIONS = 5_000_000
_UNTYPED: Any = unicorn
_PAGE = 0x1000
_REGISTERS = [getattr(arm_const, f"UC_ARM_REG_{name.upper()}") for name in DATA_REGISTERS]


@dataclass(frozen=True)
class Call:
    """A call of `entry(buffer)`. RAM is the stack and then the buffer, and starts as zeroes."""

    flash: Flash
    entry: int
    step: int  # the function whose calls are traced
    traced: tuple[int, ...]  # which of its calls, from 0
    ram_start: int
    stack_bytes: int

    @property
    def buffer(self) -> int:
        """The buffer's address, which is also the top of the stack."""
        return self.ram_start + self.stack_bytes

    @property
    def exit(self) -> int:
        """The return address: that of the vector table, where no code is."""
        return self.flash.start


@dataclass(frozen=True)
class Execution:
    """What one call did."""

    path: list[Instruction]
    windows: list[range]  # the parts of the path that are traced
    samples: list[int]
    buffer: bytes


def emulate(call: Call, buffer: bytes, model: str) -> Execution:
    """Run the whole call, with the leakage model `hw` or `hd`."""
    recorder = _Recorder(call)
    after = recorder.run(buffer)
    path: list[Instruction] = []
    bounds, samples = [], []
    for instruction, position in follow(call.flash, recorder.executed):
        bounds += [len(path)] * (0 if position is None else recorder.bounds.count(position))
        path.append(instruction)
        if len(bounds) % 2:
            weight = 0 if position is None else recorder.weigh(instruction, position, model)
            samples += [weight] * instruction.writes_data
    if len(bounds) != 2 * len(call.traced):
        raise LeakageError("the code returned before it had run the iterations to trace")
    return Execution(path, list(map(range, bounds[::2], bounds[1::2])), samples, after)


class _Recorder:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.executed: list[int] = []
        self.bounds: list[int] = []  # the positions at which tracing starts and stops
        self._registers: dict[int, Sequence[int]] = {}  # before the instruction at a position
        self._stores: dict[int, list[tuple[int, int]]] = {}  # old and new
        self._calls = 0
        self._return: int | None = None

    def run(self, buffer: bytes) -> bytes:
        call = self.call
        cpu = _UNTYPED.Uc(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS)
        cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M4)
        cpu.mem_map(call.flash.start, _pages(len(call.flash.data)))
        cpu.mem_write(call.flash.start, call.flash.data)
        cpu.mem_map(call.ram_start, _pages(call.stack_bytes + len(buffer)))
        cpu.mem_write(call.buffer, buffer)
        cpu.reg_write(arm_const.UC_ARM_REG_APSR_NZCV, 0)
        cpu.reg_write(arm_const.UC_ARM_REG_R0, call.buffer)
        cpu.reg_write(arm_const.UC_ARM_REG_SP, call.buffer)
        cpu.reg_write(arm_const.UC_ARM_REG_LR, call.exit | 1)
        cpu.hook_add(unicorn.UC_HOOK_CODE, self._on_instruction)
        cpu.hook_add(unicorn.UC_HOOK_MEM_WRITE, self._on_store)
        try:
            cpu.emu_start(call.entry | 1, call.exit, count=MAX_INSTRUCTIONS)
        except _UNTYPED.UcError as error:
            raise LeakageError(f"the code crashed at pc {self.executed[-1]:#x}: {error}") from None
        if cpu.reg_read(arm_const.UC_ARM_REG_PC) != call.exit:
            raise LeakageError(f"the code did not return in {MAX_INSTRUCTIONS:,} instructions")
        return bytes(cpu.mem_read(call.buffer, len(buffer)))

    def _on_instruction(self, cpu: Any, pc: int, _size: int, _data: None) -> None:
        if pc == self.call.step:
            if self._calls in self.call.traced:
                self._return = cpu.reg_read(arm_const.UC_ARM_REG_LR) & ~1
                self.bounds.append(len(self.executed))
            self._calls += 1
        if self._return is not None:
            self._registers[len(self.executed)] = [cpu.reg_read(name) for name in _REGISTERS]
            if pc == self._return:
                self._return = None
                self.bounds.append(len(self.executed))
        self.executed.append(pc)

    def _on_store(self, cpu: Any, _kind: int, address: int, size: int, value: int, _: None) -> None:
        if self._return is not None:
            old = int.from_bytes(cpu.mem_read(address, size), "little")
            self._stores.setdefault(len(self.executed) - 1, []).append((old, value % 256**size))

    def weigh(self, instruction: Instruction, position: int, model: str) -> int:
        writes = list(self._stores.get(position, ()))
        unexpected = bool(writes) and not instruction.stores
        before, after = self._registers[position], self._registers[position + 1]
        for name, old, new in zip(DATA_REGISTERS, before, after, strict=True):
            if name in instruction.results:
                writes.append((old, new))
            elif old != new and instruction.name not in ("bl", "blx"):
                unexpected = True
        if unexpected:
            raise LeakageError(
                f"`{instruction.text}` at pc {instruction.pc:#x} wrote more than Capstone says"
            )
        return sum((old ^ new if model == "hd" else new).bit_count() for old, new in writes)


def _pages(size: int) -> int:
    return -(-size // _PAGE) * _PAGE
