"""The commands that make a scheme's firmware, for `pio_platform/builder/steps.py` to run.

Commands run in a snapshot of the sources and name them by relative paths, so a build does not
depend on where the scheme or fourqbench lives.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from fourqbench import paths
from fourqbench.build.image import Image
from fourqbench.build.toolchain import Toolchain
from fourqbench.digest import digest, digest_files, read_folder
from fourqbench.errors import ToolError
from fourqbench.plan.boards import Board
from fourqbench.plan.schemes import Scheme
from fourqbench.plan.settings import Settings
from fourqbench.plan.sources import ASSEMBLY, COMPILED, CXX

_WARNINGS = ["-Wall", "-Wextra", "-Werror"]
_ABI = re.compile(r"-m(float-abi|fpu|abi)=.*|-mrelax")  # all that is linked must agree on these
_HARNESS_LEVEL = "O2"  # like the C library's, it does not follow the scheme's
Step = dict[str, Any]


@cache
def harness(family: str) -> tuple[dict[str, bytes], str]:
    """The firmware's own files for a CPU family, and a hash of them and of the builder."""
    groups = {
        "bench": read_folder(paths.FIRMWARE, "*.[ch]"),
        "bench/port": read_folder(paths.FIRMWARE / "port", "*.*"),
        f"bench/port/{family}": read_folder(paths.FIRMWARE / "port" / family),
        "bench/libc": read_folder(paths.FIRMWARE / "libc"),
        "cpu": read_folder(paths.PLATFORM / "cpu" / family),
    }
    files = {f"{top}/{name}": data for top, group in groups.items() for name, data in group.items()}
    builder = [read_folder(paths.PLATFORM / "builder"), read_folder(Path(__file__).parent)]
    return files, digest(*map(digest_files, (files, *builder)))


@dataclass(frozen=True)
class BuildTarget:
    """One compilation of a scheme, from which any of its operations can be linked."""

    board: Board
    scheme: Scheme = field(repr=False)
    options: Mapping[str, str]  # every option that applies
    transport: str
    extra_flags: tuple[str, ...] = ()

    @cached_property
    def settings(self) -> Settings:
        """The harness's part of the options."""
        return self.scheme.settings(self.board, self.options)

    @cached_property
    def toolchain(self) -> Toolchain:
        """What compiles the scheme."""
        return Toolchain.of(self.board, self.settings.compiler)

    def image(self, operation: str) -> Image:
        """An operation's firmware for ordinary cases."""
        return Image.usual(operation, self.scheme.manifest.operations[operation])

    @cached_property
    def compiled(self) -> list[str]:
        """The scheme's sources for this board."""
        return self.scheme.compiled_on(self.board)

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The snapshot."""
        own = {f"scheme/{name}": data for name, data in self.scheme.sources.files.items()}
        return {**harness(self.board.file.build.family)[0], **self.own_port, **own}

    @cached_property
    def own_port(self) -> dict[str, bytes]:
        """The chip's part of the serial transport, if it lies beside the board's file."""
        path = self.board.folder / f"{self.board.name}_serial.c"
        wanted = self.transport == "serial" and path.is_file()
        return {f"board/{path.name}": path.read_bytes()} if wanted else {}

    @cached_property
    def files_key(self) -> str:
        """A hash of the snapshot."""
        ours = harness(self.board.file.build.family)[1]
        return digest(ours, digest_files(self.own_port), self.scheme.sources.digest)

    @cached_property
    def archives(self) -> list[Path]:
        """The system's static libraries that the scheme links."""
        named = [self.toolchain.archive(*item) for item in self.scheme.manifest.archives.items()]
        has_cxx = any(name.endswith(CXX) for name in self.compiled)
        return named + (self.toolchain.cxx_libraries() if has_cxx else [])

    @cached_property
    def tools(self) -> str:
        """A hash of the compilers, the assembler and the linker."""
        return digest(self.toolchain.identity.digest, Toolchain.of(self.board).identity.digest)

    @cached_property
    def key(self) -> str:
        """A hash of what decides the firmware, but for other files that the tools may open."""
        sources = (self.files_key, self.compiled, self.scheme.sources.include)
        flags = (self.flags, self.cflags, self.macros, self.transport)
        return digest(sources, self.board.text, self.tools, flags, self.archives)

    @cached_property
    def flags(self) -> list[str]:
        """The compiler's flags that the board and the settings give."""
        settings = self.settings
        flags = self.toolchain.compile_flags(settings.opt, settings.clock_hz)
        return [*flags, *["-flto"] * settings.lto]

    @cached_property
    def cflags(self) -> list[str]:
        """The user's own."""
        return [*self.scheme.cflags(self.board), *self.extra_flags]

    @cached_property
    def macros(self) -> list[str]:
        """The scheme's `-D` arguments."""
        macros = {**self.scheme.manifest.defines, **self.scheme.macros(self.board, self.options)}
        return [f"-D{name}={value}" for name, value in macros.items()]


class Recipe:
    """Collects the steps for some images of a target, with outputs in `folder`."""

    def __init__(self, target: BuildTarget, folder: Path) -> None:
        self.target = target
        self.folder = folder
        self.compile: dict[str, Step] = {}  # by output
        self.link: list[Step] = []
        self._own = Toolchain.of(target.board)
        self._abi = [
            *filter(_ABI.fullmatch, target.scheme.cflags(target.board)),
            *target.extra_flags,
        ]
        self._hosted = not target.board.file.upload.maximum_size
        self._programs = {
            tools.guest: (tools.cc.path(), "clang" in tools.identity.compiler)
            for tools in (self._own, target.toolchain)
        }
        self._harness_flags = self._own.compile_flags(_HARNESS_LEVEL, target.settings.clock_hz)
        self._harness_flags += [*self._abi, *_WARNINGS, "-Ibench/port"]
        objects = [self._scheme_object(name) for name in target.compiled]
        self.adapters = objects
        if target.settings.lto:  # then objects show no symbols, so adapters are compiled twice
            named = (n for n in target.compiled if b"bench_" in target.files[f"scheme/{n}"].lower())
            self.adapters = [self._scheme_object(name, "-fno-lto") for name in named]
        runtime = self._named("cpu/runtime/", *(() if self._hosted else ("bench/libc/",)))
        self._library = [*objects, *map(self._harness_object, runtime)]
        port = f"bench/port/{target.board.file.build.family}"
        # A transport is one file, or several that share its name; some serve every family.
        self._transport = self._named(f"bench/port/{target.transport}")
        self._transport += list(target.own_port) or self._named(f"{port}/{target.transport}")
        if not self._transport:
            raise ToolError(f"{target.board.name} has no {target.transport} port in src/port.")
        shell = self._named("cpu/startup.", f"{port}/call.", f"{port}/heap.")
        self._shell = [self._harness_object(name) for name in shell]
        self._padding = [self._harness_object(name) for name in self._named(f"{port}/align.")]

    def add_firmware(self, image: Image) -> None:
        """Link `<image>.elf` or, if that fails, `<image>.roomy.elf` to size and explain it."""
        sized = [self._harness_object(name, *image.macros) for name in self._transport]
        main = f"-DBENCH_OPERATION={image.operation}"
        sized += [self._harness_object("bench/main.c", main, *image.macros)]
        sized += [self._harness_object("bench/buffers.c", *image.macros)]
        objects = [*self._shell, *sized, *self._padding, *self._library]
        fallback = self._link(f"{image.stem}.roomy.elf", objects, roomy=True)
        fallback["command"] += self._own.linker_options(f"-Map={self.folder / image.stem}.map")
        self.link.append({**self._link(f"{image.stem}.elf", objects), "fallback": fallback})

    def add_alone(self, name: str, operations: Sequence[str]) -> None:
        """Link only what these operations reach, without the harness, to size them."""
        roots = [f"bench_run_{operation}" for operation in operations]
        options = [f"--entry={roots[0]}", *(f"--undefined={root}" for root in roots)]
        options += ["--emit-relocs", "--strip-debug"]  # for unreached.py
        step = self._link(
            name, [*self._library, self._harness_object("bench/buffers.c")], roomy=True
        )
        step["command"] += self._own.linker_options(*options)
        if self._hosted:
            step["command"].append("-nostartfiles")  # which also define the handle for atexit
            step["command"] += self._own.linker_options("--defsym=__dso_handle=0")
        self.link.append(step)

    def _named(self, *prefixes: str) -> list[str]:
        return [n for n in self.target.files if n.startswith(prefixes) and n.endswith(COMPILED)]

    def _scheme_object(self, name: str, *more: str) -> str:
        target = self.target
        # A standard is either C's or C++'s, and a compiler refuses the other language's.
        cflags = [f for f in target.cflags if f[:5] != "-std=" or ("++" in f) == name.endswith(CXX)]
        include = [f"-Ischeme/{folder}" for folder in target.scheme.sources.include]
        flags = [*target.flags, *target.toolchain.language_flags(name), *include]
        flags += [*(_WARNINGS if target.scheme.shipped else []), *cflags, *more]
        step = self._object(target.toolchain, f"scheme/{name}", flags, target.macros)
        step["sources"] = target.files_key
        step["mend"] = name.endswith(ASSEMBLY) and target.toolchain.file.mends_assembly
        return str(step["output"])

    def _harness_object(self, name: str, *macros: str) -> str:
        step = self._object(self._own, name, self._harness_flags, list(macros))
        ours = harness(self.target.board.file.build.family)[1]
        step["sources"] = self.target.files_key if name in self.target.own_port else ours
        return str(step["output"])

    def _object(self, tools: Toolchain, source: str, flags: list[str], macros: list[str]) -> Step:
        compiler, is_clang = self._programs[tools.guest]
        command = [compiler, "-gdwarf-4", "-g1", *flags, "-Ibench", "-Icpu/runtime"]
        output = f"{self.folder}/objects/{digest(source, command, macros)[:16]}.o"
        step: Step = {"command": command, "macros": macros, "source": source, "output": output}
        step["clang"] = is_clang
        return self.compile.setdefault(output, step)

    def _link(self, name: str, objects: list[str], *, roomy: bool = False) -> Step:
        target, toolchain = self.target, self._own
        command = [
            toolchain.ld.path(),
            *toolchain.link_flags(),
            *toolchain.linker_options("--trace"),
        ]
        if not toolchain.file.ld:
            command += self._abi
        if target.settings.lto:
            command += target.toolchain.lto_link_flags(target.settings.opt)
        if toolchain.linker_script():
            command += ["-T", str(self.folder / ("roomy.ld" if roomy else "link.ld"))]
        if roomy:
            command += toolchain.linker_options("--noinhibit-exec", "--no-check-sections")
        command += [*objects, *map(str, target.archives), *toolchain.file.libs]
        return {"command": command, "output": str(self.folder / name)}
