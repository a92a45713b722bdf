"""Builds the libraries as other people would, and shows what a call leaves behind.

The call's stack is an output buffer of the mailbox, so the reply holds all of it, byte for byte.
"""

import subprocess
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from commands import ROOT
from direct_firmware import Firmware
from library.host import WARNINGS
from residue.calls import MESSAGE, SECRETS

from fourqbench import elf, paths
from fourqbench.build.image import arena_bytes
from fourqbench.measure import mailbox
from fourqbench.measure.batch import chip_of
from fourqbench.measure.interface import Job
from fourqbench.measure.lines import SourceMap
from fourqbench.measure.registry import find_runner
from fourqbench.plan.boards import find_board
from fourqbench.plan.points import make_point
from fourqbench.plan.schemes import find_scheme

HERE = Path(__file__).parent
CLANG = "clang-19"
TARGETS = {"avr": ["--target=avr"], "cortex_m": ["--target=arm-none-eabi", "-fshort-enums"]}
TARGETS |= {"riscv": ["--target=riscv32"]}
BACKENDS = {"avr": "avr", "msp430": "msp430", "msp430x": "msp430", "host": "x86_64"}
BACKENDS |= {"cortex-m0": "cortex_m0", "cortex-m4": "cortex_m4"}
BACKENDS |= {"cortex-m0plus": "cortex_m0", "cortex-m33": "cortex_m4", "hazard3": "rv32"}
INPUTS = (1, 32, 136, 64)


@dataclass(frozen=True)
class Setting:
    """One way to build."""

    board: str
    compiler: str
    opt: str
    lto: bool = False
    flags: tuple = ()

    def __str__(self):
        return " ".join([self.board, self.compiler, self.opt, *["lto"] * self.lto, *self.flags])


class After(NamedTuple):
    """One call's outcome."""

    output: bytes
    registers: bytes
    stack: bytes
    cycles: int = 0
    branches: tuple = ()  # the functions in which the other secret went another way
    frames: tuple = ()


def _output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


class Rig:
    """The libraries' objects, from which each group of calls is linked."""

    launcher = ()  # the command that runs a program for another host

    def __init__(self, folder, setting, libraries=("fourq", "mukummer"), root=ROOT / "lib"):
        self.folder, self.setting, self.board = folder, setting, find_board(setting.board)
        self.family = self.board.file.build.family
        self.hash = "blake2b" if "BLAKE2B" in str(setting) else "sha512"
        host = self.family == "host"
        stack = 60_000 if host else min(4800, self.board.file.upload.maximum_ram_size * 3 // 5)
        self.outputs = (96, 3072 if host else 96, 4800 if self.family == "msp430" else stack)
        self.arena = arena_bytes([*INPUTS, *self.outputs])
        sizes = [f"-DBENCH_ARENA_BYTES={self.arena}", f"-DREGISTER_BYTES={self.outputs[1]}"]
        runner = "msp430" if self.family == "msp430" else self.board.file.bench.runner
        self.runner = find_runner(runner)

        (folder / "harness").mkdir()
        self.firmware = Firmware(folder / "harness", setting.board, self.runner.transport, sizes)
        with (folder / "harness" / "link.ld").open("a") as script:
            script.write("__stack_limit = ORIGIN(RAM);\n")  # or the mailbox may hold no stack
        own = self.firmware.compiler
        self.driver = [flag for flag in own if not flag.startswith("--specs")]  # the link adds it
        clang = [CLANG, *TARGETS.get(self.family, []), *self.driver[1:]]
        self.cc = own if setting.compiler in own[0] else clang
        self.cc = [*self.cc, f"-{setting.opt}", *["-flto"] * setting.lto, *setting.flags, *sizes]
        folders = (*root.glob("*/include"), root / "fourq" / "src", paths.FIRMWARE, folder)
        includes = [f"-I{path}" for path in folders]
        self.cc += ["-ffunction-sections", "-fdata-sections", *includes]
        if clock := self.board.file.build.f_cpu:
            self.cc.append(f"-DF_CPU={clock}")

        files = [path for name in libraries for path in (root / name).glob("src/**/*.[cS]")]
        others = set(BACKENDS.values()) - {BACKENDS[self.board.file.build.cpu]}
        files = [path for path in files if path.parent.name not in others]
        self._compile(*WARNINGS, *(path for path in files if path.suffix == ".c"))
        self._compile(*(path for path in files if path.suffix == ".S"))
        self._run(*own, *sizes, *includes, "-O2", "-c", HERE / "registers.S", HERE / "around.c")

    def _run(self, *command):
        subprocess.run(command, cwd=self.folder, check=True)

    def _compile(self, *arguments):
        self._run(*self.cc, "-c", *arguments)

    def _link(self, calls):
        lines = (f"CALL({n}, ({call.expression}))\n" for n, call in enumerate(calls))
        (self.folder / "calls.inc").write_text("".join(lines))
        self._compile(HERE / "probe.c")
        objects = sorted(self.folder.glob("*.o"))
        if self.family == "host":
            main = [HERE / "host.c", self.folder / "harness" / "buffers.o"]
            linker = ["-fuse-ld=lld-19"] if self.setting.compiler == "clang" else []
            self._run(*self.cc, *linker, *main, *objects, "-Wl,--gc-sections", "-o", "program")
            return self.folder / "program"
        if self.family == "msp430":
            return self.firmware.link_with("ld.lld-19", "--gc-sections", *self._lto("-"), *objects)
        if self.setting.compiler == "gcc":
            flags = self.cc[len(self.firmware.compiler) :]
            return self.firmware.link_with(*self.driver, *flags, "-Wl,--gc-sections", *objects)
        plugin = _output_of(CLANG, "-print-file-name=LLVMgold.so")
        options = [f"-Wl,-plugin,{plugin}", *self._lto("-Wl,-")] if self.setting.lto else []
        driver = [*self.driver, "-fno-use-linker-plugin", "-Wl,--gc-sections"]
        return self.firmware.link_with(*driver, *options, *objects)

    def _lto(self, prefix):
        """What clang's own driver would tell the linker."""
        level = {"Og": "O1", "Os": "O2"}.get(self.setting.opt, self.setting.opt)
        cpu = [flag.split("=")[1] for flag in self.cc if flag.startswith(("-mmcu=", "-mcpu="))]
        options = [level, "-function-sections", "-data-sections", *(f"mcpu={name}" for name in cpu)]
        return [f"{prefix}plugin-opt={option}" for option in options]

    def run(self, calls, profile=False):
        """For each call, what it leaves with each of the secrets."""
        image = self._link(calls.values())
        requests = [
            mailbox.MailboxRequest(
                [bytes([n]), secret, call.operand(secret, self.hash).ljust(INPUTS[2]), MESSAGE],
                self.outputs,
                self.arena,
            )
            for n, call in enumerate(calls.values())
            for secret in SECRETS
        ]
        serve = self._on_the_host if self.family == "host" else self._simulated
        results = serve(image, requests, profile)
        return dict(zip(calls, zip(results[::2], results[1::2], strict=True), strict=True))

    def _on_the_host(self, image, requests, _profile):
        packed = [request.pack(0) for request in requests]
        (self.folder / "requests").write_bytes(b"".join(packed))
        with (self.folder / "requests").open("rb") as file:
            replies = subprocess.check_output([*self.launcher, image], stdin=file)
        size = len(packed[0])
        return [
            After(*r.unpack(replies[n * size :][:size]).outputs) for n, r in enumerate(requests)
        ]

    def _simulated(self, image, requests, profile):
        start = elf.symbols(image)["bench_mailbox"] % (0x800000 if self.family == "avr" else 2**32)
        limit = start + mailbox.HEADER_BYTES + arena_bytes([*INPUTS, *self.outputs[:2]])
        top = (limit + self.outputs[2]) & -8
        chip = chip_of(make_point(self.board, find_scheme("fourq"), "fp_add"))
        if self.board.file.build.cpu == "msp430":
            chip = replace(chip, settings={"timing": "classic", "multiplier": "mpy16"})
        warm_up = mailbox.MailboxRequest(
            [b"\xff", *map(bytes, INPUTS[1:])], self.outputs, self.arena
        )
        places, results = SourceMap(image, ROOT), []
        for pair in zip(requests[::2], requests[1::2], strict=True):
            packed = [request.pack(top) for request in (warm_up, *pair)]
            job = Job(image, chip, packed, top, limit, 10**9, profile, trace=not profile)
            replies = self.runner.run(job)
            assert not replies[-1].fault, replies[-1].fault
            for request, reply in zip(pair, replies[1:], strict=True):
                answer = request.unpack(reply.mailbox)
                assert not answer.damage, answer.damage
                at = [pc for kind, pc in reply.differences if kind not in ("ram", "flash")]
                branches = tuple(map(places.function, at))
                results.append(After(*answer.outputs, reply.cycles, branches, reply.frames))
        return results

    def problems(self, calls, results=None):
        """What is wrong, as a list of texts."""
        found = []
        for name, (one, two) in (results or self.run(calls)).items():
            call = calls[name]
            for secret, after in zip(SECRETS, (one, two), strict=True):
                answer = call.answer(secret, self.hash)
                if not after.output.startswith(answer) or after.registers[0] != call.status:
                    found.append(f"{name}: wrong answer")
            if depths := _differences(one.stack[::-1], two.stack[::-1]):
                found.append(f"{name}: stack, at depths {depths[0]} to {depths[-1]}")
            if places := _differences(one.registers, two.registers):
                found.append(f"{name}: registers, at bytes {places}")
            if two.branches or one.cycles != two.cycles:
                found.append(f"{name}: timing, {one.cycles} and {two.cycles} in {two.branches}")
            if self.family != "host" and any(one.stack.lstrip(mailbox.POISON)[:8]):
                found.append(f"{name}: deeper than the wipe")
        return found


def _differences(one, two):
    return [n for n, (a, b) in enumerate(zip(one, two, strict=True)) if a != b]
