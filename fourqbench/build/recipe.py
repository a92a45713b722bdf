"""The commands that make a scheme's firmware, for `pio_platform/builder/steps.py` to run.

Commands run in a snapshot of the sources and name them by relative paths, so a build does not
depend on where the scheme or fourqbench lives.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from fourqbench import paths
from fourqbench.build.toolchain import Toolchain
from fourqbench.digest import digest, digest_files, read_folder
from fourqbench.errors import ToolError
from fourqbench.plan.boards import Board
from fourqbench.plan.schemes import Scheme
from fourqbench.plan.sources import COMPILED

_WARNINGS = ["-Wall", "-Wextra", "-Werror"]
Step = dict[str, Any]


@cache
def harness(family: str) -> tuple[dict[str, bytes], str]:
    """The firmware's own files for a CPU family, and a hash of them and of the builder."""
    groups = {
        "bench": read_folder(paths.FIRMWARE, "*.[ch]"),
        "bench/port": read_folder(paths.FIRMWARE / "port", "*.*"),
        f"bench/port/{family}": read_folder(paths.FIRMWARE / "port" / family),
        "cpu": read_folder(paths.PLATFORM / "cpu" / family),
    }
    files = {f"{top}/{name}": data for top, group in groups.items() for name, data in group.items()}
    builder = [read_folder(paths.PLATFORM / "builder"), read_folder(Path(__file__).parent)]
    return files, digest(*map(digest_files, (files, *builder)))


@dataclass(frozen=True)
class Target:
    """One compilation of a scheme, from which any of its operations can be linked."""

    board: Board
    scheme: Scheme = field(repr=False)
    options: Mapping[str, str]  # every option that applies
    transport: str
    arena_bytes: int
    extra_flags: tuple[str, ...] = ()

    @property
    def toolchain(self) -> Toolchain:
        """The board's toolchain."""
        return Toolchain.of(self.board)

    @property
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
        return [self.toolchain.archive(*item) for item in self.scheme.manifest.archives.items()]

    @cached_property
    def key(self) -> str:
        """A hash of what decides the firmware, but for other files that the tools may open."""
        sources = self.scheme.sources
        return digest(
            (
                self.files_key,
                self.scheme.compiled_on(self.board),
                sources.include,
                self.board.text,
                self.toolchain.identity.digest,
            ),
            (self.flags, self.macros, self.transport, self.arena_bytes),
            self.archives,
        )

    @property
    def flags(self) -> list[str]:
        """The compiler's flags, macros of the scheme aside."""
        clock_hz, _ = self.board.timing(self.options.get("clock"))
        return [*self.toolchain.compile_flags(self.options["opt"], clock_hz), *self.extra_flags]

    @property
    def macros(self) -> list[str]:
        """The scheme's `-D` arguments."""
        macros = {**self.scheme.manifest.defines, **self.scheme.macros(self.board, self.options)}
        return [f"-D{name}={value}" for name, value in macros.items()]


class Recipe:
    """Collects the steps for some operations of a target, with outputs in `folder`."""

    def __init__(self, target: Target, folder: Path) -> None:
        self.target = target
        self.folder = folder
        self.compile: list[Step] = []
        self.link: list[Step] = []
        port = f"bench/port/{target.board.file.build.family}"
        self.scheme_objects = list(
            map(self._scheme_object, target.scheme.compiled_on(target.board))
        )
        self._library = [
            *self.scheme_objects,
            *map(self._harness_object, ["bench/buffers.c", *self._named("cpu/runtime/")]),
        ]
        # A transport is one file, or several that share its name; some serve every family.
        transport = self._named(f"bench/port/{target.transport}")
        transport += list(target.own_port) or self._named(f"{port}/{target.transport}")
        if not transport:
            raise ToolError(f"{target.board.name} has no {target.transport} port in src/port.")
        shell = [*self._named("cpu/startup.", f"{port}/call."), *transport]
        self._shell = [self._harness_object(name) for name in shell]

    def add_firmware(self, operation: str) -> None:
        """Link `<operation>.elf` or, if that fails, `<operation>.roomy.elf` to size it."""
        main = self._harness_object("bench/main.c", f"-DBENCH_OPERATION={operation}")
        objects = [*self._shell, main, *self._library]
        fallback = self._link(f"{operation}.roomy.elf", objects, roomy=True)
        self.link.append({**self._link(f"{operation}.elf", objects), "fallback": fallback})

    def add_alone(self, name: str, operations: Sequence[str]) -> None:
        """Link only what these operations reach, without the harness, to size them."""
        roots = [f"bench_run_{operation}" for operation in operations]
        options = [f"--entry={roots[0]}", *(f"--undefined={root}" for root in roots)]
        options += ["--emit-relocs", "--strip-debug"]  # for unreached.py
        step = self._link(name, self._library, roomy=True)
        step["command"] += self.target.toolchain.linker_options(*options)
        if not self.target.board.file.upload.maximum_size:
            step["command"].append("-nostartfiles")  # which also define the handle for atexit
            step["command"] += self.target.toolchain.linker_options("--defsym=__dso_handle=0")
        self.link.append(step)

    def _named(self, *prefixes: str) -> list[str]:
        return [n for n in self.target.files if n.startswith(prefixes) and n.endswith(COMPILED)]

    def _scheme_object(self, name: str) -> str:
        include = [f"-Ischeme/{folder}" for folder in self.target.scheme.sources.include]
        flags = [*include, *(_WARNINGS if self.target.scheme.shipped else [])]
        return self._object(f"scheme/{name}", flags, self.target.macros)

    def _harness_object(self, name: str, *macros: str) -> str:
        arena = f"-DBENCH_ARENA_BYTES={self.target.arena_bytes}"
        return self._object(name, [*_WARNINGS, "-Ibench/port"], [arena, *macros])

    def _object(self, source: str, flags: list[str], macros: list[str]) -> str:
        compiler = self.target.toolchain.cc.path()
        command = [compiler, *self.target.flags, "-gdwarf-4", *flags, "-Ibench", "-Icpu/runtime"]
        output = str(self.folder / "objects" / f"{digest(source, macros)[:16]}.o")
        self.compile.append(
            {"command": command, "macros": macros, "source": source, "output": output}
        )
        return output

    def _link(self, name: str, objects: list[str], *, roomy: bool = False) -> Step:
        toolchain = self.target.toolchain
        command = [
            toolchain.ld.path(),
            *toolchain.link_flags(),
            *toolchain.linker_options("--trace"),
        ]
        if not toolchain.file.ld:
            command += self.target.extra_flags
        if toolchain.linker_script():
            command += ["-T", str(self.folder / ("roomy.ld" if roomy else "link.ld"))]
        if roomy:
            command += toolchain.linker_options("--noinhibit-exec", "--no-check-sections")
        command += [*objects, *map(str, self.target.archives), *toolchain.file.libs]
        return {"command": command, "output": str(self.folder / name)}
