"""Boards: PlatformIO board files with a `bench` section."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from fourqbench import document, paths, units
from fourqbench.document import Document, Strict
from fourqbench.errors import InputError, choose, unknown
from fourqbench.files import parse_json, read_text
from fourqbench.plan.cpus import REAL_BOARD, Method, Number, known_cpus
from fourqbench.plan.memories import MAX_BANKS, FlashCache, RamBank, WaitCycles, banks_of, fast_end
from fourqbench.plan.names import NAME_PATTERN

_ANY_CASE = BeforeValidator(lambda text: str(text).strip().lower())


@cache
def _hertz(clock: str) -> int:
    return round(units.parse(clock, units.CLOCK))


def _clock_name(clock: str) -> str:
    """As `options` spells it, where a space would end it."""
    _hertz(clock)
    return "".join(clock.split())


class _Open(BaseModel):
    """A section that PlatformIO reads too, and may hold more keys."""

    model_config = ConfigDict(extra="allow", frozen=True)


class BuildSection(_Open):
    family: str
    cpu: str
    mcu: str = ""
    f_cpu: Number | None = None
    flags: list[str] = []
    flash_start: Number = 0
    ram_start: Number = 0


class UploadSection(_Open):
    maximum_size: Number | None = None
    maximum_ram_size: Number | None = None
    tool: Annotated[Literal["avrdude", "mspdebug", "openocd"], _ANY_CASE] | None = None
    protocol: str = ""  # avrdude's programmer, mspdebug's driver or OpenOCD's interface
    port: str = ""
    speed: Number | None = None
    flags: list[str] = []
    into_ram: bool = False  # OpenOCD loads the image and starts it, and writes no flash
    require_upload_port: bool = False  # a boot loader: the port defaults to the benchmark's own


class SpareStack(Strict):
    name: str = "spare memory"
    real: bool = False


class BenchSection(Strict):
    runner: str
    method: Method
    runner_settings: dict[str, str] = {}
    caveat: str = ""
    note: str = ""  # for every row
    clocks: dict[Annotated[str, BeforeValidator(_clock_name)], WaitCycles] = {}
    spare_stack: SpareStack = SpareStack()
    flash_cache: FlashCache = FlashCache()
    flash_cached_above_hz: int | None = None  # None: flash has no cache at any clock
    ram_banks: list[RamBank] = Field(default=[], max_length=MAX_BANKS - 1)
    stack_at_ram_end: bool = False  # even if another bank is faster


class BoardFile(_Open):
    name: str
    url: str
    vendor: str
    build: BuildSection
    upload: UploadSection = UploadSection()
    bench: BenchSection


@dataclass(frozen=True)
class Board:
    """A board under the name of its file."""

    name: str
    file: BoardFile
    text: str  # the file as JSON, for PlatformIO
    folder: Path

    @property
    def tags(self) -> tuple[str, str, str]:
        """What a manifest may call it, most specific first."""
        return (self.name, self.file.build.cpu, self.file.build.family)

    @property
    def default_clock(self) -> str | None:
        """The entry of `clocks` that `f_cpu` stands for."""
        return next((c for c in self.file.bench.clocks if _hertz(c) == self.file.build.f_cpu), None)

    @property
    def shipped(self) -> bool:
        """Whether it comes with fourqbench."""
        return self.folder == paths.PLATFORM.resolve() / "boards"

    @property
    def flash(self) -> range:
        """Its addresses."""
        start = self.file.build.flash_start
        return range(start, start + (self.file.upload.maximum_size or 0))

    @property
    def ram(self) -> range:
        """Its addresses."""
        start = self.file.build.ram_start
        return range(start, start + (self.file.upload.maximum_ram_size or 0))

    @property
    def memory_settings(self) -> dict[str, str]:
        """Its caches and banks, for a runner."""
        banks = banks_of(self.file.bench.ram_banks, self.ram)
        listed = " ".join(f"{bank.start:#x} {bank.wait_cycles}" for bank in banks)
        return {**self.file.bench.flash_cache.settings, "ram_banks": listed}

    @property
    def stack_end(self) -> int:
        """The address below which the stack is to lie."""
        banks = banks_of(self.file.bench.ram_banks, self.ram)
        return self.ram.stop if self.file.bench.stack_at_ram_end else fast_end(banks, self.ram)

    @property
    def with_all_ram(self) -> "Board | None":
        """The board with its stack at the end of RAM, if a faster bank keeps it from there."""
        lower = self.stack_end < self.ram.stop
        return self._with({"bench": {"stack_at_ram_end": True}}) if lower else None

    def notes(self, clock: str | None, runner: str) -> list[str]:
        """What each row must say of the conditions."""
        bench = self.file.bench
        cached = self.timing(clock)[1] and runner != REAL_BOARD
        return list(filter(None, (bench.note, f"{bench.flash_cache.start} caches" * bool(cached))))

    def with_upload(self, settings: Mapping[str, object]) -> "Board":
        """The board with other values for some keys of `upload`. Empty ones change nothing."""
        return self._with({"upload": {key: value for key, value in settings.items() if value}})

    @property
    def stand_in(self) -> "Board | None":
        """The same core with far more RAM, where a simulator cannot lend the board any."""
        cpu = known_cpus()[self.file.build.cpu]
        other = self._with(cpu.stand_in)._with({"bench": {"stack_at_ram_end": True}})
        ram, more = (board.file.upload.maximum_ram_size or 0 for board in (self, other))
        return other if more > ram else None

    def _with(self, sections: Mapping[str, Mapping[str, object]]) -> "Board":
        content, fields = json.loads(self.text), self.file.model_dump()
        for name, changes in sections.items():
            content.setdefault(name, {}).update(changes)
            fields[name].update(changes)
        file = _complete(BoardFile.model_validate(fields))
        return replace(self, file=file, text=json.dumps(content))

    def timing(self, clock: str | None) -> tuple[int | None, int]:
        """Hertz and flash wait states at a value of the option `clock`."""
        if clock is None:
            return self.file.build.f_cpu, 0
        return _hertz(clock), self.file.bench.clocks[clock]


def board_files(folders: Sequence[Path] = ()) -> dict[str, Path]:
    """The shipped boards and those in the user's folders, by name."""
    found: dict[str, Path] = {}
    for folder in (paths.PLATFORM / "boards", *folders):
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder of boards.")
        for path in sorted(folder.glob("*.json")):
            if path.stem in found and not found[path.stem].samefile(path):
                raise InputError(f"{path}: the board {path.stem!r} exists already. Rename it.")
            found[path.stem] = path
    return found


def find_board(name: str, folders: Sequence[Path] = ()) -> Board:
    """The board called `name`."""
    files = board_files(folders)
    return load_board(files[choose("board", name, files)])


def load_board(path: Path) -> Board:
    """Read and check a board file."""
    if not re.fullmatch(NAME_PATTERN, path.stem):
        raise InputError(f"{path}: name a board's file with letters, digits and _ . + - only.")
    content = parse_json(path, read_text(path, document.MAX_BYTES))
    source = document.load(path)  # which knows the line of each key
    file = source.validate(BoardFile)
    _check_cpu(source, file)
    _check_core(source, file)
    file = _complete(file)
    if file.build.cpu != "host":
        sizes = {"build": "f_cpu", "upload": "maximum_size maximum_ram_size"}
        for section, keys in sizes.items():
            for key in keys.split():
                if not getattr(getattr(file, section), key):
                    raise source.error((section,), f"the key {key!r} is missing.")
    board = Board(path.stem, file, json.dumps(content), path.parent.resolve())
    if file.bench.clocks and board.default_clock is None:
        raise source.error(("bench", "clocks"), "clocks must include the board's f_cpu.")
    if known_cpus()[file.build.cpu].method == "modelled":
        _check_memories(source, board)
    return board


def _check_memories(source: Document, board: Board) -> None:
    """Refuse a memory map on which no program could start."""
    cpu = known_cpus()[board.file.build.cpu]
    regions = [range(start, start + size) for start, size in cpu.executable or [(0, 1 << 32)]]
    memories = {"flash_start": ("flash", board.flash), "ram_start": ("RAM", board.ram)}
    for key, (name, memory) in memories.items():
        if not any(region.start <= memory.start < memory.stop <= region.stop for region in regions):
            allowed = " or ".join(map(_span, regions))
            message = f"the {name} at {_span(memory)} must lie within {allowed}."
            raise source.error(("build", key), message)
    if board.flash.start in board.ram or board.ram.start in board.flash:
        message = f"the RAM at {_span(board.ram)} overlaps the flash at {_span(board.flash)}."
        raise source.error(("build", "ram_start"), message)
    for place, value, unit in (
        (("build", "flash_start"), board.flash.start, max(cpu.vector_alignment, 4)),
        (("build", "ram_start"), board.ram.start, 8),
        (("upload", "maximum_ram_size"), len(board.ram), 8),
    ):
        if value % unit:
            raise source.error(place, f"{place[1]} must be a multiple of {unit}.")


def _span(memory: range) -> str:
    return f"{memory.start:#x} to {memory.stop - 1:#x}"


def _check_core(source: Document, file: BoardFile) -> None:
    """Refuse code for another core, and a machine of QEMU that has another."""
    name, cpus = file.build.cpu, known_cpus()
    for flag in file.build.flags if cpus[name].runs else ():
        if (target := re.match(r"-mcpu=([\w-]+)", flag)) and target[1] not in cpus[name].runs:
            message = f"{flag[:80]} is for another core. The core must be {name}, the board's cpu."
            raise source.error(("build", "flags"), message)
    machine = file.bench.runner_settings.get("machine")
    owners = [cpu for cpu in cpus.values() if machine in cpu.machines]
    if owners and not any(name in cpu.runs for cpu in owners):
        message = f"the machine {machine} cannot run a {name}. Leave it out, and one is chosen."
        raise source.error(("bench", "runner_settings", "machine"), message)


def _check_cpu(source: Document, file: BoardFile) -> None:
    """Refuse a board whose cycles would be counted by another CPU's rules than its label's."""
    build, bench, cpus = file.build, file.bench, known_cpus()
    families = sorted({cpu.family for cpu in cpus.values()})
    if build.family not in families:
        raise source.error(("build", "family"), unknown("CPU family", build.family, families))
    names = [name for name, cpu in cpus.items() if cpu.family == build.family]
    if build.cpu not in names:
        message = (
            f"unknown CPU {build.cpu[:80]!r}. The family {build.family} has {', '.join(names)}."
        )
        raise source.error(("build", "cpu"), message)
    cpu = cpus[build.cpu]
    if bench.runner.lower() not in (*cpu.runners, REAL_BOARD):
        message = f"{bench.runner[:80]} cannot run a {build.cpu}: use {' or '.join(cpu.runners)}."
        raise source.error(("bench", "runner"), message)
    for name, values in cpu.settings.items():
        if bench.runner_settings.get(name, values[0]) not in values:
            message = f"{name} must be {values[0]}, since the board's cpu is {build.cpu}."
            raise source.error(("bench", "runner_settings", name), message)
    if any(bench.clocks.values()) and not cpu.wait_states:
        message = (
            f"the {bench.runner} runner counts no wait states. List only clocks that have none."
        )
        raise source.error(("bench", "clocks"), message)
    if bench.ram_banks and not cpu.wait_states:
        raise source.error(("bench", "ram_banks"), f"the {bench.runner} runner knows no banks.")


def _complete(file: BoardFile) -> BoardFile:
    """With what follows from its CPU: how cycles come about, and the runner's default settings."""
    cpu = known_cpus()[file.build.cpu]
    settings = {name: values[0] for name, values in cpu.settings.items()}
    changes = {"method": cpu.method, "runner_settings": settings | file.bench.runner_settings}
    return file.model_copy(update={"bench": file.bench.model_copy(update=changes)})
