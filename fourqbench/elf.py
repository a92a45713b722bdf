"""What the harness reads from a linked image: its bytes, symbols and functions."""

import io
import struct
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile

_NOTYPE, _OBJECT, _FUNC, _SECTION = range(4)
_LOCAL = 0
_SYMTAB, _RELA, _NOBITS, _REL = 2, 4, 8, 9


class Segment(NamedTuple):
    """Bytes that a programmer would write, at their load address."""

    address: int
    data: bytes


class Function(NamedTuple):
    """The code in [start, end)."""

    start: int
    end: int
    name: str


class ElfSection(NamedTuple):
    """An entry of the section table."""

    name: str
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int

    @property
    def is_allocated(self) -> bool:
        """Whether it takes memory in the running program."""
        return bool(self.flags & SH_FLAGS.SHF_ALLOC)

    @property
    def has_contents(self) -> bool:
        """Whether the file holds its bytes."""
        return self.kind != _NOBITS

    def data(self, content: bytes) -> bytes:
        """Its bytes, from those of the file."""
        return content[self.offset : self.offset + self.size]


class _Symbol(NamedTuple):
    name: str
    address: int
    size: int
    kind: int
    binding: int
    section: int
    number: int  # in its table


@dataclass(frozen=True)
class Contents:
    """Addresses have no Thumb bit."""

    sections: Sequence[ElfSection]  # in the table's order
    table: Sequence[_Symbol]
    segments: Sequence[Segment]
    symbols: Mapping[str, int]
    functions: Sequence[Function]  # sorted and disjoint; with no `.size`, one runs up to the next
    entry: int
    flags: int  # the header's, which name the CPU's variant
    global_addresses: frozenset[int]  # those with a name that other files can refer to

    def function_at(self, address: int) -> Function | None:
        """The one that holds an address."""
        index = bisect_right(self.functions, address, key=lambda function: function.start) - 1
        return self.functions[index] if index >= 0 and address < self.functions[index].end else None


def read(path: Path) -> Contents:
    """Equal files are parsed once."""
    return _parse(path.read_bytes())


def segments(path: Path) -> list[Segment]:
    """Every allocated section that has contents, without the headers and padding around them."""
    return list(read(path).segments)


def symbols(path: Path) -> dict[str, int]:
    """The addresses of defined symbols. A global hides a local of its name."""
    return dict(read(path).symbols)


def references(path: Path) -> Iterator[tuple[int, int]]:
    """Where the image refers to what, from its relocations. Some to local names may be missing."""
    content = path.read_bytes()
    elf, image = ELFFile(io.BytesIO(content)), _parse(content)
    word, shift = ("Q", 32) if elf.elfclass == 64 else ("I", 8)
    table = {symbol.number: symbol for symbol in image.table}
    for section in image.sections:
        kept = section.kind in (_REL, _RELA) and not section.is_allocated
        if kept and image.sections[section.info].is_allocated:
            layout = _order(elf) + 2 * word + (word.lower() if section.kind == _RELA else "")
            for place, info, *addend in struct.iter_unpack(layout, section.data(content)):
                symbol = table.get(info >> shift)
                if symbol and symbol.kind != _SECTION:
                    yield place, symbol.address
                elif symbol and addend:
                    yield place, symbol.address + addend[0]


def _order(elf: ELFFile) -> str:
    return "<" if elf.little_endian else ">"


@lru_cache(maxsize=64)
def _parse(content: bytes) -> Contents:
    elf = ELFFile(io.BytesIO(content))
    parts = _read_sections(elf, content)
    every = list(_read_symbols(elf, parts, content))
    named = (symbol for symbol in every if symbol.kind != _SECTION)
    table = sorted(named, key=lambda symbol: symbol.binding != _LOCAL)
    addresses = {symbol.name: symbol.address for symbol in table}
    exported = frozenset(symbol.address for symbol in table if symbol.binding != _LOCAL)
    segments, functions = list(_read_segments(elf, parts, content)), _find_functions(parts, table)
    entry = elf["e_entry"] & ~1
    return Contents(parts, every, segments, addresses, functions, entry, elf["e_flags"], exported)


def _read_sections(elf: ELFFile, content: bytes) -> list[ElfSection]:
    """Tables are unpacked in one go: pyelftools takes thirty times as long, entry by entry."""
    layout = _order(elf) + ("IIQQQQII16x" if elf.elfclass == 64 else "8I8x")
    table = content[elf["e_shoff"] :][: elf.num_sections() * elf["e_shentsize"]]
    entries = list(struct.iter_unpack(layout, table))
    names = ElfSection("", *entries[elf.get_shstrndx()][1:]).data(content)
    return [ElfSection(_name(names, start), *fields) for start, *fields in entries]


def _name(names: bytes, start: int) -> str:
    return names[start : names.index(0, start)].decode(errors="replace")


def _read_segments(elf: ELFFile, parts: list[ElfSection], content: bytes) -> Iterator[Segment]:
    loads = list(elf.iter_segments("PT_LOAD"))
    for section in (
        part for part in parts if part.is_allocated and part.has_contents and part.size
    ):
        for load in loads:
            offset = section.offset - load["p_offset"]
            if 0 <= offset < load["p_filesz"]:
                yield Segment(load["p_paddr"] + offset, section.data(content))
                break


def _read_symbols(elf: ELFFile, parts: list[ElfSection], content: bytes) -> Iterator[_Symbol]:
    wide, thumb = elf.elfclass == 64, elf["e_machine"] == "EM_ARM"
    layout = _order(elf) + ("IBBHQQ" if wide else "IIIBBH")
    for table in (part for part in parts if part.kind == _SYMTAB):
        names = parts[table.link].data(content)
        for number, fields in enumerate(struct.iter_unpack(layout, table.data(content))):
            if wide:
                start, info, _, section, address, size = fields
            else:
                start, address, size, info, _, section = fields
            kind = info & 15
            name = _name(names, start)
            if section and (kind == _SECTION or (name and kind < _SECTION)):
                address &= ~1 if thumb and kind == _FUNC else ~0
                yield _Symbol(name, address, size, kind, info >> 4, section, number)


def _find_functions(parts: list[ElfSection], table: list[_Symbol]) -> list[Function]:
    code_ends = {
        index: section.address + section.size
        for index, section in enumerate(parts)
        if section.flags & SH_FLAGS.SHF_EXECINSTR
    }
    candidates = [
        symbol
        for symbol in table
        if symbol.address < code_ends.get(symbol.section, 0)
        and (symbol.kind == _FUNC or (symbol.kind == _NOTYPE and symbol.binding != _LOCAL))
    ]
    # Of several names for one address, the first in this order stands.
    candidates.sort(
        key=lambda s: (s.address, s.kind != _FUNC, not s.size, s.name[0] == "_", s.name)
    )
    found: list[Function] = []
    sized_end = 0
    for symbol in candidates:
        inner_label = symbol.kind != _FUNC and symbol.address < sized_end
        if inner_label or (found and found[-1].start == symbol.address):
            continue
        if found and found[-1].end > symbol.address:
            found[-1] = found[-1]._replace(end=symbol.address)
        sized_end = max(sized_end, symbol.address + symbol.size)
        end = sized_end if symbol.size else code_ends[symbol.section]
        found.append(Function(symbol.address, end, symbol.name))
    return found
