"""QEMU, with the plugin in runners/qemu as its cycle model. `RUNNER` is the Cortex-M's."""

import re
import struct
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fourqbench import cache, paths
from fourqbench.build.toolchain import family_toolchain
from fourqbench.digest import digest
from fourqbench.errors import ToolError
from fourqbench.measure import instrument
from fourqbench.measure.interface import Job, MemoryMap, Reply, RunnerError
from fourqbench.plan.cpus import known_cpus
from fourqbench.tools import HOST_CC, Tool, ask

QEMU = Tool("qemu-system-arm", ("qemu-system-arm",), "qemu-system-arm")
OLDEST = (7, 2)

_SHARED = ["-shared", "-fPIC"]
_SHARED += ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
_NO_DEVICES = ("-nodefaults", "-no-user-config", "-display", "none", "-nic", "none", "-no-reboot")

# runners/qemu/cortex_m/selftest.S: each request's words, and its reply's words, cycles and stack.
_RAM, _STACK_TOP = 0x2000_0000, 0x2000_1000
_TEST_CHIP = MemoryMap(
    "", 0, 4096, _RAM, 4096, None, 0, {"machine": "mps2-an386", "core": "cortex-m4"}
)
_WORDS = struct.Struct("<4I")
_COUNTED = {
    (0, 40, 0, 0): ((160, 0, 0, 0), 207, 0),
    (1, 0, 0, 0): ((1, 0, 0, 0), 16, 116),
    (2, 0x1234_5600, 0, 0): ((2, 0x1234_5600, 0, 0x34_5600), 8, 0),
}
_UNMAPPED = (3, 0, 0, 0), r"unmapped access: .* 0x70000000,"

Words = tuple[int, int, int, int]
Boot = tuple[list[str], Mapping[str, str | int]]  # QEMU's arguments, and the plugin's settings


@dataclass(frozen=True)
class Emulator:
    """The QEMU of one CPU family."""

    family: str  # also its instruction set's folder in runners/qemu
    tool: Tool
    boot: Callable[[Job], Boot]
    test_chip: MemoryMap  # for its selftest.S, as are these:
    test_flags: Sequence[str]
    counted: Mapping[Words, tuple[Words, int, int]]

    @property
    def sources(self) -> tuple[str, ...]:
        """The plugin's folders in `runners`."""
        return ("qemu", "qemu/adapters", f"qemu/{self.family}")


def _release(tool: Tool) -> tuple[int, int]:
    match = re.search(r"version (\d+)\.(\d+)", tool.version())
    if not match or (release := (int(match[1]), int(match[2]))) < OLDEST:
        raise ToolError(
            f"{tool.path()} is {tool.version()!r}, but the cycle model needs QEMU "
            f"{OLDEST[0]}.{OLDEST[1]} or later. Install that, or name it in {tool.setting}."
        )
    return release


def option(**values: str | Path) -> str:
    """QEMU's `key=value,key=value`, in which a comma is written twice."""
    return ",".join(f"{key}={str(value).replace(',', ',,')}" for key, value in values.items())


def _plugin(emulator: Emulator, interface: int) -> Path:
    flags = [*_SHARED, "-fvisibility=hidden", "-flto", f"-DPLUGIN_INTERFACE={interface}"]
    return instrument.compile_runner(emulator.sources, flags)


def _machine(chip: MemoryMap) -> dict[str, str | int]:
    """The settings that choose a machine, and have it lent the chip's memories if it lacks them."""
    cpu, named = known_cpus().get(chip.settings["core"]), chip.settings.get("machine")
    machines = {n: m for n, m in (cpu.machines if cpu else {}).items() if named in (n, None)}
    if not machines or "global" in chip.settings:  # the board's file answers for its machine
        return {"machine": named or next(iter(machines))}
    flash = range(chip.flash_start, chip.flash_start + chip.flash_bytes)
    ram = range(chip.ram_start, chip.ram_start + chip.ram_bytes)
    for name, machine in machines.items():
        if machine.has(flash, ram):
            return {"machine": name}
    name, machine = next(iter(machines.items()))
    return {"machine": name, "lend_memory": 1, "boot_property": machine.boot_property}


def _boot(job: Job) -> Boot:
    machine, device_property = _machine(job.chip), job.chip.settings.get("global")
    arguments = [
        *("-machine", option(type=str(machine["machine"]))),
        *(("-global", device_property) if device_property else ()),
        *("-kernel", str(job.elf.absolute())),
    ]
    return arguments, machine


def _run(emulator: Emulator, job: Job, interface: int) -> list[Reply]:
    modern = _release(emulator.tool) >= (8, 1)
    single = ["-accel", "tcg,one-insn-per-tb=on"] if modern else ["-singlestep"]
    plugin, (arguments, settings) = _plugin(emulator, interface), emulator.boot(job)

    def command(job_file: Path, replies_file: Path) -> list[str]:
        loaded = option(file=plugin, job=job_file, replies=replies_file)
        return [emulator.tool.path(), *_NO_DEVICES, *single, *arguments, "-plugin", loaded]

    return instrument.run_job("qemu", job, command, settings)


def _newest_interface(tool: Tool, folder: Path) -> int:
    """QEMU names its interface's version when it turns down a plugin that asks for a later one."""
    source, probe = folder / "probe.c", folder / "probe.so"
    source.write_text("int qemu_plugin_version = 9999;\nvoid qemu_plugin_install(void) {}\n")
    command = [HOST_CC.path(), *_SHARED, str(source), "-o", str(probe)]
    instrument.run_program("compiling a plugin", command)
    said = ask(tool.path(), *_NO_DEVICES, "-machine", "none", "-plugin", option(file=probe))
    if not (match := re.search(r"up to version (\d+)", said)):
        raise RunnerError(f"it loads no plugins: {said.strip()[:200]}")
    return int(match[1])


def self_test(emulator: Emulator, interface: int, folder: Path) -> None:
    """Raise a `RunnerError` unless counted programs come out right, with and without interrupts."""
    image, source = folder / "selftest.elf", paths.RUNNERS / "qemu" / emulator.family / "selftest.S"
    layout = f"-Wl,-Ttext=0,-Tbss={_RAM:#x},--entry=start"
    command = [
        family_toolchain(emulator.family).cc.path(),
        "-nostdlib",
        layout,
        *emulator.test_flags,
        str(source),
        "-o",
        str(image),
    ]
    instrument.run_program("assembling the self-test", command)
    requests = [_WORDS.pack(*words) for words in (*emulator.counted, _UNMAPPED[0])]
    job = Job(image, emulator.test_chip, requests, _STACK_TOP, _RAM + 256, max_cycles=10_000)
    replies = _run(emulator, job, interface)
    for reply, (words, *figures) in zip(replies, emulator.counted.values(), strict=False):
        if reply.fault or reply.mailbox != _WORDS.pack(*words):
            raise RunnerError(reply.fault or "a program gave a wrong answer")
        if [reply.cycles, reply.stack_bytes] != figures:
            got = f"{reply.cycles} cycles and {reply.stack_bytes} bytes of stack"
            raise RunnerError(f"a program took {got}, not {figures[0]} and {figures[1]}")
    if not re.match(_UNMAPPED[1], replies[-1].fault):
        raise RunnerError("an unmapped access was not reported")
    (reply,) = _run(emulator, replace(job, requests=requests[:1], interrupt_seed=1), interface)
    if reply.fault or reply.cycles != replies[0].cycles or not _WORDS.unpack(reply.mailbox)[2]:
        raise RunnerError(reply.fault or "interrupts cannot be injected")


def trusted_interface(emulator: Emulator) -> int:
    """The version of QEMU's plugin interface, once this QEMU has passed the self-test."""
    tool = emulator.tool
    _release(tool)
    status = Path(tool.path()).stat()
    key = digest(
        tool.path(), tool.version(), status.st_mtime, instrument.source_hash(emulator.sources)
    )
    verdict = cache.entry("runners", key)
    if passed := cache.read(verdict):
        return int(passed)
    with tempfile.TemporaryDirectory(prefix="fourqbench-") as folder:
        try:
            interface = _newest_interface(tool, Path(folder))
            self_test(emulator, interface, Path(folder))
        except RunnerError as error:
            raise ToolError(
                f"{tool.path()} ({tool.version()}) fails the cycle model's self-test: {error}. "
                f"Name another QEMU in {tool.setting}."
            ) from None
    cache.write(verdict, b"%d" % interface)
    return interface


def _with_warm_caches(job: Job, run: Callable[[Job], list[Reply]]) -> list[Reply]:
    """Each request finds the caches as it leaves them. A rehearsal in a machine of its own says how
    that is, so an operation that keeps state still runs once."""
    chip = job.chip
    if not chip.wait_states or chip.settings.get("cache_start") != "warm":
        return run(job)
    with tempfile.TemporaryDirectory(prefix="fourqbench-") as folder:
        saving, restoring = (
            replace(chip, settings={**chip.settings, name: str(Path(folder, "caches"))})
            for name in ("save_caches", "restore_caches")
        )
        run(replace(job, chip=saving, profile=False, trace=False, interrupt_seed=None))
        return run(replace(job, chip=restoring))


class QemuRunner:
    """QEMU executes; the plugin counts cycles, follows the stack and enforces the memory map."""

    transport = "mailbox"
    can_profile = True

    def __init__(self, emulator: Emulator) -> None:
        self._emulator = emulator
        self.tools: Sequence[Tool] = (emulator.tool, HOST_CC)

    def version(self) -> str:
        """QEMU's version and the model's."""
        emulator = self._emulator
        trusted_interface(emulator)
        return f"{emulator.tool.version()}, model {instrument.source_hash(emulator.sources)}"

    def run(self, job: Job) -> list[Reply]:
        """One reply per request, ending early with the first that has a fault."""
        interface = trusted_interface(self._emulator)
        return _with_warm_caches(job, lambda each: _run(self._emulator, each, interface))


RUNNER = QemuRunner(Emulator("cortex_m", QEMU, _boot, _TEST_CHIP, (), _COUNTED))
