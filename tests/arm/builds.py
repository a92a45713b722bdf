"""Cross-compiling the libraries for Linux on Arm's application cores, and running the programs."""

import subprocess
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from commands import ROOT
from library import host

HERE = Path(__file__).parent
FOURQ = ROOT / "src" / "schemes" / "fourq" / "adapter.c"
ROUTINES = ROOT / "tests" / "backends" / "scheme" / "adapter.c"
_SCRATCH = TemporaryDirectory()


class Cpu(NamedTuple):
    triple: str
    flags: tuple
    qemu: tuple  # with an early core, which lacks the later instructions


CPUS = {
    "aarch64": Cpu("aarch64-linux-gnu", (), ("qemu-aarch64", "-cpu", "cortex-a53")),
    "armv7_neon": Cpu(
        "arm-linux-gnueabihf", ("-march=armv7-a", "-mfpu=neon"), ("qemu-arm", "-cpu", "cortex-a8")
    ),
}


class Answer(NamedTuple):
    refused: bool
    outputs: list


def run(*command, **more):
    done = subprocess.run(command, capture_output=True, text=True, **more)
    assert done.returncode == 0, f"exit {done.returncode}: {done.stderr}"
    return done.stdout


@dataclass(frozen=True)
class Build:
    """One way to compile, for the CPU of the back end in the folder `cpu`."""

    cpu: str
    compiler: str = "gcc"
    flags: str = "-O2"
    root: Path = ROOT / "lib"
    libraries: tuple = ("fourq",)

    def __str__(self):
        return f"{self.cpu} {self.compiler} {self.flags}"

    @property
    def portable(self):
        return replace(self, flags=f"{self.flags} -DFOURQ_BACKEND=FOURQ_BACKEND_PORTABLE")

    @property
    def cc(self):
        triple, flags, _ = CPUS[self.cpu]
        clang = ["clang-19", f"--target={triple}", "-fuse-ld=lld-19", "-Qunused-arguments"]
        folders = [*self.root.glob("*/include"), self.root / "fourq" / "src", ROOT / "src"]
        command = [f"{triple}-gcc"] if self.compiler == "gcc" else clang
        command += [*flags, "-fno-stack-protector", "-ffunction-sections", "-fdata-sections"]
        return [*command, *self.flags.split(), *(f"-I{folder}" for folder in folders)]

    @property
    def qemu(self):
        triple, _, command = CPUS[self.cpu]
        later_core = ["-cpu", "max"] if "branch-protection" in self.flags else []
        return [*command, *later_core, "-L", f"/usr/{triple}"]

    @cached_property
    def folder(self):
        return Path(_SCRATCH.name) / f"{hash(self):x}"

    @property
    def objects(self):
        return _objects(self)

    def link(self, name, *arguments):
        """A program of the libraries and whatever else is named. It is made once for each name."""
        objects, program = self.objects, self.folder / name
        if not program.exists():
            run(*self.cc, "-Wl,--gc-sections", *arguments, *objects, "-o", program)
        return program


@cache
def _objects(build):
    """Without the other back ends' folders, which give empty objects."""
    build.folder.mkdir(exist_ok=True)
    files = [path for name in build.libraries for path in (build.root / name).glob("src/**/*.[cS]")]
    files = [f for f in files if f.parent.parent.name != "backend" or f.parent.name == build.cpu]
    for suffix, warnings in ((".c", host.WARNINGS), (".S", ["-Wa,--fatal-warnings"])):
        run(*build.cc, *warnings, "-c", *(f for f in files if f.suffix == suffix), cwd=build.folder)
    return sorted(build.folder.glob("*.o"))


def with_fault(folder, file, old, new):
    """A root whose FourQ has one piece of text replaced."""
    return host.with_fault(folder, file, old, new).parent


class Emulated:
    """An adapter's operations, as a Linux program under qemu-user."""

    def __init__(self, build, *adapter):
        driver = ROOT / "tests" / "library" / "driver.c"
        self.elf = build.link(f"{adapter[0].parent.name}-program", "-rdynamic", driver, *adapter)
        self._qemu = build.qemu

    def call(self, requests, misalign=False):
        """Each request is an operation, its inputs, and the sizes of its outputs."""
        lines = []
        for number, (operation, inputs, sizes) in enumerate(requests):
            words = [operation, number % 4 * misalign, len(inputs)]
            words += [word for data in inputs for word in (len(data), *data)]
            lines.append(" ".join(map(str, [*words, len(sizes), *sizes])))
        replies = map(str.split, run(*self._qemu, self.elf, input="\n".join(lines)).splitlines())
        return [Answer(status == "1", [*map(bytes.fromhex, rest)]) for status, *rest in replies]
