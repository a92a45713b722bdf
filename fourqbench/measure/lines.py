"""From an instruction's address to its function and source line."""

import os
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from elftools.elf.elffile import ELFFile

from fourqbench import elf


class SourceMap:
    """An ELF's line table. Files of the scheme are named as they are under `root`."""

    def __init__(self, image: Path, root: Path) -> None:
        self._root = root
        self._holder = elf.read(image).function_at
        with image.open("rb") as file:
            reader: Any = ELFFile(file)
            self._spans = sorted(_spans(reader.get_dwarf_info())) if reader.has_dwarf_info() else []

    def function(self, pc: int) -> str:
        """The function that holds an instruction."""
        return holder.name if (holder := self._holder(pc)) else "(no symbol)"

    def line(self, pc: int) -> str:
        """`file:line`, or "" if the compiler recorded none."""
        index = bisect_right(self._spans, pc, key=lambda span: span[0]) - 1
        if index < 0 or pc >= self._spans[index][1]:
            return ""
        _, _, name, line = self._spans[index]
        path = Path(os.path.normpath(name))
        return f"{self._root / Path(*path.parts[1:]) if path.parts[0] == 'scheme' else path}:{line}"


def _spans(dwarf: Any) -> Iterator[tuple[int, int, str, int]]:
    """Start, end, file and line. Code that the linker dropped has sequences that start at 0."""
    for unit in dwarf.iter_CUs():
        program = dwarf.line_program_for_CU(unit)
        sequence: list[Any] = []
        for entry in program.get_entries() if program else ():
            if entry.state is not None:
                sequence.append(entry.state)
            if entry.state is not None and entry.state.end_sequence:
                if sequence[0].address:
                    yield from _sequence_spans(program.header, sequence)
                sequence = []


def _sequence_spans(header: Any, states: list[Any]) -> Iterator[tuple[int, int, str, int]]:
    """An instruction with no line of its own, as some branches are, takes the one before."""
    first = 0 if header.version >= 5 else 1  # the number of the first file and folder
    file, line = states[0].file, states[0].line
    for state, following in pairwise(states):
        if state.line:
            file, line = state.file, state.line
        if state.address < following.address:
            entry = header.file_entry[file - first]
            folder = header.include_directory[entry.dir_index - first] if entry.dir_index else b""
            name = Path(os.fsdecode(folder), os.fsdecode(entry.name))
            yield state.address, following.address, str(name), line
