"""The Thumb instructions along a path through an image, decoded by Capstone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import capstone

from fourqbench import elf
from fourqbench.digest import digest
from fourqbench.errors import NoResultError

CONDITIONS = ("eq", "ne", "hs", "lo", "mi", "pl", "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le")
DATA_REGISTERS = (*(f"r{n}" for n in range(13)), "lr")
_ALIASES = {"sb": "r9", "sl": "r10", "fp": "r11", "ip": "r12"}
_DIRECT_BRANCHES = ("b", "bl", "cbz", "cbnz")


class LeakageError(NoResultError):
    """The code cannot be traced, or the two ways to trace it disagree."""


@dataclass(frozen=True, eq=False)
class Instruction:
    """A `condition` comes from the instruction itself or from the IT block that it is in."""

    pc: int
    size: int
    name: str
    operands: str
    condition: str = ""
    results: tuple[str, ...] = ()  # the data registers that it writes

    @property
    def stores(self) -> bool:
        """Whether it writes memory."""
        return self.name.startswith(("str", "stm", "push"))

    @property
    def writes_data(self) -> bool:
        """Whether it gives a sample."""
        return self.stores or bool(self.results)

    @property
    def text(self) -> str:
        """As a disassembler shows it."""
        return f"{self.name}{self.condition} {self.operands}".strip()


@dataclass(frozen=True)
class Flash:
    """An image's bytes."""

    start: int
    data: bytes

    @classmethod
    def of(cls, image: Path) -> "Flash":
        """All that a programmer would write, with zeroes in the gaps."""
        segments = sorted(elf.segments(image))
        data = b""
        for segment in segments:
            data = data.ljust(segment.address - segments[0].address, b"\0") + segment.data
        return cls(segments[0].address, data)

    def read(self, address: int, size: int) -> bytes:
        """The bytes at an address."""
        return self.data[address - self.start : address - self.start + size]


def follow(flash: Flash, executed: Sequence[int]) -> Iterator[tuple[Instruction, int | None]]:
    """Each instruction with its place in `executed`; None for one that an IT block skipped."""
    decoder = _Decoder(flash)
    position = 0
    while position < len(executed):
        instruction = decoder.at(executed[position])
        yield instruction, position
        position += 1
        for condition in instruction.operands.split() if instruction.name == "it" else ():
            instruction = decoder.at(instruction.pc + instruction.size, condition)
            ran = position < len(executed) and executed[position] == instruction.pc
            yield instruction, position if ran else None
            position += ran


def fingerprint(path: Sequence[Instruction]) -> str:
    """A hash of instructions that does not depend on where they were linked."""
    return digest([i.name if i.name in _DIRECT_BRANCHES else i.text for i in path])[:16]


class _Decoder:
    """Capstone never sees an IT, since it would carry the block over to unrelated addresses."""

    def __init__(self, flash: Flash) -> None:
        self._flash = flash
        self._known: dict[int, Instruction] = {}
        mode = capstone.CS_MODE_THUMB | capstone.CS_MODE_MCLASS
        self._capstone = capstone.Cs(capstone.CS_ARCH_ARM, mode)
        self._capstone.detail = True

    def at(self, pc: int, condition: str = "") -> Instruction:
        if pc not in self._known:
            self._known[pc] = self._decode(pc, condition)
        return self._known[pc]

    def _decode(self, pc: int, condition: str) -> Instruction:
        code = self._flash.read(pc, 4)
        if code[1] == 0xBF and code[0] & 15:
            return Instruction(pc, 2, "it", " ".join(_block_conditions(code[0])))
        found = next(self._capstone.disasm(code, pc, 1))
        name = found.mnemonic.removesuffix(".w")
        if name[0] == "b" and name[1:] in CONDITIONS:
            name, condition = "b", name[1:]
        elif condition and found.size == 2:
            name = name.removesuffix("s")  # in an IT block these leave the flags alone
        written = {_plain(found.reg_name(number)) for number in found.regs_access()[1]}
        results = tuple(register for register in DATA_REGISTERS if register in written)
        if name in ("bl", "blx"):
            results = ()  # a return address is no data
        return Instruction(pc, found.size, name, _plain(found.op_str), condition, results)


def _plain(text: str) -> str:
    return re.sub(r"\b(sb|sl|fp|ip)\b", lambda match: _ALIASES[match[0]], text)


def _block_conditions(state: int) -> Iterator[str]:
    while state & 15:
        yield CONDITIONS[state >> 4] if state >> 4 < len(CONDITIONS) else ""
        state = state & 0xE0 | state << 1 & 0x1F
