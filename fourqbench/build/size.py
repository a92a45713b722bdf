"""Flash and static RAM, from an ELF's sections."""

import re
from dataclasses import dataclass
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.enums import ENUM_SH_TYPE_BASE

from fourqbench import elf
from fourqbench.build.toolchain import ROOMY_BYTES, Toolchain

# What the host's dynamic linker and unwinder need, and no chip has.
_HOSTED_TYPES = ("NOTE", "DYNSYM", "DYNAMIC", "STRTAB", "HASH", "GNU_HASH", "RELA", "RELR")
_HOSTED = re.compile(r"\.(interp|got|got\.plt|plt(\.got|\.sec)?|eh_frame(_hdr)?|gnu\.version(_r)?)")
_BUFFERS = ".bss..bench"  # as in src/bench.h


@dataclass(frozen=True)
class Size:
    """Bytes of each memory. Initialised data takes both."""

    flash_bytes: int
    ram_bytes: int


def _is_hosted(section: elf.ElfSection) -> bool:
    kinds = (ENUM_SH_TYPE_BASE[f"SHT_{name}"] for name in _HOSTED_TYPES)
    return section.kind in kinds or bool(_HOSTED.fullmatch(section.name))


def size_of(path: Path, toolchain: Toolchain, *, buffers: bool) -> Size:
    """The size of an image, with or without the harness's buffers."""
    flash = ram = 0
    flash_origin, ram_origin = toolchain.board.file.build.flash_start, toolchain.ram_origin
    hosted = not toolchain.board.file.upload.maximum_size
    # Where code is in the lower part of SRAM, too much of it runs on into the variables' addresses.
    overlapping = 0 < ram_origin - flash_origin < ROOMY_BYTES
    for section in elf.read(path).sections:
        is_left_out = (hosted and _is_hosted(section)) or (section.name == _BUFFERS and not buffers)
        if is_left_out or not section.is_allocated:
            continue
        if hosted or overlapping:
            in_ram = bool(section.flags & SH_FLAGS.SHF_WRITE)
        else:  # by address: AVR keeps constants in RAM, and FRAM holds variables
            address = section.address
            in_ram = ram_origin <= address and not ram_origin < flash_origin <= address
        flash += section.size if section.has_contents or not in_ram else 0
        ram += section.size if in_ram else 0
    return Size(flash, ram)
