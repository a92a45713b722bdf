"""A board's compiler, linker and flags, from `pio_platform/cpu/<family>/toolchain.json`."""

import os
import shlex
import shutil
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from fourqbench import paths
from fourqbench.digest import digest
from fourqbench.document import Strict
from fourqbench.errors import ToolError
from fourqbench.plan.boards import Board
from fourqbench.plan.cpus import Number
from fourqbench.plan.sources import CXX
from fourqbench.tools import Tool, ask, version_of

ROOMY_BYTES = 0x400000
CLANG = Tool("clang", ("clang-19", "clang"), "clang-19")
_CXX_FLAGS = (
    *("-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics", "-fno-use-cxa-atexit"),
    "-std=gnu++14",  # the newest that every compiler here has; the user's own -std comes later
)


class ToolchainFile(Strict):
    cc: Tool  # the default compiler, which always builds the harness
    clang_flags: list[str] = []  # what makes clang's objects link with that one's
    ld: Tool | None = None  # None: the compiler links
    objcopy: Tool | None = None
    cflags: list[str] = []
    ldflags: list[str] = []
    libs: list[str] = []
    cxx_libs: list[str] = []  # the C++ library, linked if the compiler has it
    mends_assembly: bool = False  # with fourqbench/build/msp430_assembly.py
    hints: dict[str, str] = {}  # a pattern in a compiler's message, and the way round
    ram_offset: Number = 0  # where the linker puts data space on a Harvard CPU
    harness_stack_bytes: int = 64  # the request loop's frames, above the operation's stack


@cache
def family_toolchain(family: str) -> ToolchainFile:
    """The tools of a CPU family."""
    path = paths.PLATFORM / "cpu" / family / "toolchain.json"
    return ToolchainFile.model_validate_json(path.read_bytes())


@dataclass(frozen=True)
class Identity:
    """The tools behind a compiler's name, as it reports them."""

    compiler: str
    assembler: str
    linker: str
    options: str  # what the compiler proper is given, by a wrapper or its own defaults too
    digest: str  # of all that, and of where the tools are


@cache
def _identify(compiler: str, linker: str | None, flags: tuple[str, ...]) -> Identity:
    def part(name: str) -> str:
        answer = ask(compiler, *flags, f"-print-prog-name={name}").strip()
        if not shutil.which(answer):
            raise ToolError(f"{compiler} finds no {name}. It says: {answer[:200] or 'nothing'}")
        return version_of(answer)

    # A compiler that has a linker named for it is clang, which assembles by itself.
    tools = (version_of(compiler), version_of(linker)) if linker else (part("as"), part("ld"))
    plan = ask(compiler, *flags, "-###", "-S", "-x", "c", os.devnull, "-o", "-")
    words = [word for line in plan.splitlines() if line[:1] == " " for word in shlex.split(line)]
    options = " ".join(word for word in words if "/" not in word)
    return Identity(version_of(compiler), *tools, options, digest(plan, tools))


@cache
def _file_of(compiler: str, flags: tuple[str, ...], name: str) -> Path | None:
    found = Path(ask(compiler, *flags, f"-print-file-name={name}").strip())
    return found.resolve() if found.is_absolute() and found.is_file() else None


@cache
def _takes(compiler: str, flag: str) -> bool:
    return "error" not in ask(compiler, flag, "-fsyntax-only", "-x", "c", os.devnull)


@cache
def _library_headers(compiler: str, flags: tuple[str, ...], language: str) -> list[Path]:
    """Where GCC looks for headers, but for the folders of its own, which only it can read."""
    said = ask(compiler, *flags, "-E", "-v", "-x", language, os.devnull)
    listed = said.partition("<...> search starts here:")[2].partition("End of search list")[0]
    own = Path(ask(compiler, "-print-file-name=include").strip()).resolve().parent
    folders = (Path(line.strip()).resolve() for line in listed.strip().splitlines())
    return [folder for folder in folders if folder.parent != own]


@dataclass(frozen=True)
class Toolchain:
    """How to compile and link for one board."""

    board: Board
    file: ToolchainFile
    guest: bool = False  # clang compiles, and the family's own compiler links

    @classmethod
    def of(cls, board: Board, compiler: str = "") -> "Toolchain":
        """The toolchain of the board's CPU family, perhaps with another `compiler` in front."""
        file = family_toolchain(board.file.build.family)
        return cls(board, file, compiler == CLANG.name != file.cc.name)

    @property
    def folder(self) -> Path:
        """The family's start-up code, run-time routines and linker script."""
        return paths.PLATFORM / "cpu" / self.board.file.build.family

    @property
    def cc(self) -> Tool:
        """The compiler."""
        return CLANG if self.guest else self.file.cc

    @property
    def ld(self) -> Tool:
        """The program that links."""
        return self.file.ld or self.file.cc

    @property
    def identity(self) -> Identity:
        """What builds for this board. Raises `ToolError` if that cannot be asked."""
        flags = tuple(self._cpu_flags)
        if self.guest:
            clang, host = self.cc.path(), Toolchain.of(self.board).identity
            return replace(_identify(clang, clang, flags), linker=host.linker)
        return _identify(self.cc.path(), self.file.ld and self.file.ld.path(), flags)

    @property
    def _cpu_flags(self) -> list[str]:
        family = self.file.clang_flags if self.guest else self.file.cflags
        return [*family, *self.board.file.build.flags]

    def language_flags(self, source: str) -> list[str]:
        """What C++ needs on a chip; and for clang, the C library that the linker will take."""
        is_cxx = source.endswith(CXX)
        hosted = not self.board.file.upload.maximum_size
        flags = list(_CXX_FLAGS) if is_cxx and not hosted else []
        if self.guest and not hosted:
            own = Toolchain.of(self.board)
            folders = _library_headers(
                own.cc.path(), tuple(own._cpu_flags), "c++" if is_cxx else "c"
            )
            flags += ["-nostdlibinc", *(f"-idirafter{folder}" for folder in folders)]
        return flags

    def lto_link_flags(self, level: str) -> list[str]:
        """Compile with `-flto`, and link with these."""
        if not (self.guest or self.file.ld):
            return ["-flto", f"-{level}", "-ffunction-sections", "-fdata-sections"]
        # What clang's own driver would tell a linker.
        chips = [f.split("=")[1] for f in self._cpu_flags if f.startswith(("-mmcu=", "-mcpu="))]
        options = [{"Og": "O1", "Os": "O2", "Oz": "O2"}.get(level, level)]
        options += ["-function-sections", "-data-sections", *(f"mcpu={chip}" for chip in chips)]
        options = [f"-plugin-opt={option}" for option in options]
        if not self.guest:
            return options
        plugin = _file_of(self.cc.path(), (), "LLVMgold.so")
        if not plugin:
            raise ToolError("clang finds no LLVMgold.so. Install the package llvm-19-linker-tools.")
        return ["-fno-use-linker-plugin", *self.linker_options(f"-plugin={plugin}", *options)]

    def compile_flags(self, level: str, clock_hz: int | None) -> list[str]:
        """The flags for C and assembly at an optimisation level such as `O2`."""
        clock = [f"-DF_CPU={clock_hz}UL"] if clock_hz else []
        sections = ["-ffunction-sections", "-fdata-sections"]
        if level == "Oz" and not _takes(self.cc.path(), "-Oz"):
            raise ToolError(f"{self.cc.version()} has no -Oz, which came with GCC 12. Use Os.")
        return [*self._cpu_flags, f"-{level}", *sections, *clock]

    def linker_options(self, *options: str) -> list[str]:
        """Options for the linker itself, as the linking program takes them."""
        return list(options) if self.file.ld else [f"-Wl,{option}" for option in options]

    def link_flags(self) -> list[str]:
        """The flags of every link. A compiler that links needs the CPU's flags too."""
        cpu = [] if self.file.ld else self.board.file.build.flags
        return [*cpu, *self.file.ldflags, *self.linker_options("--gc-sections")]

    def archive(self, name: str, package: str) -> Path:
        """A static library, where the compiler finds it."""
        if not (found := self._library(name)):
            raise ToolError(f"{self.file.cc.name} finds no {name}. Install the package {package}.")
        return found

    def cxx_libraries(self) -> list[Path]:
        """Without them, C++ has the language and the library's templates."""
        return [found for name in self.file.cxx_libs if (found := self._library(name))]

    def _library(self, name: str) -> Path | None:
        return _file_of(self.file.cc.path(), tuple(self.board.file.build.flags), name)

    @property
    def ram_origin(self) -> int:
        """The address of RAM in the ELF."""
        return self.board.file.build.ram_start + self.file.ram_offset

    def linker_script(self, *, roomy: bool = False) -> str:
        """The script, or "" for the linker's own. A roomy one has memory enough for anything."""
        path = self.folder / "link.ld"
        script = path.read_text(encoding="utf-8") if path.exists() else ""
        upload = self.board.file.upload
        if not upload.maximum_size:
            return script
        flash, ram = (ROOMY_BYTES,) * 2 if roomy else (upload.maximum_size, upload.maximum_ram_size)
        stack = f"__fast_ram_end = {self.board.stack_end:#x};\n" * bool(self.board.with_all_ram)
        return (
            "MEMORY\n{\n"
            f"    FLASH : ORIGIN = {self.board.file.build.flash_start:#x}, LENGTH = {flash}\n"
            f"    RAM : ORIGIN = {self.ram_origin:#x}, LENGTH = {ram}\n"
            f"}}\n{stack}{script}"
            f"__heap_end = {self.board.file.build.ram_start:#x} + LENGTH(RAM);\n"
        )
