"""ATmega and XMEGA chips on simavr. The instrument is runners/simavr."""

from collections.abc import Sequence
from pathlib import Path

from fourqbench import elf
from fourqbench.errors import ToolError
from fourqbench.measure import instrument
from fourqbench.measure.interface import Job, Reply, Runner
from fourqbench.tools import HOST_CC, Tool, ask

_RUNNER = ("simavr",)
_LIBRARY = Tool("libsimavr", HOST_CC.commands, "libsimavr-dev", header="simavr/sim_avr.h")

# By the architecture number in the ELF header: is it an XMEGA, has it ELPM, bytes of its PC.
_ARCHITECTURES = {
    4: (False, False, 2),
    5: (False, False, 2),
    51: (False, True, 2),
    6: (False, True, 3),
    102: (True, False, 2),
    104: (True, True, 2),
    105: (True, True, 2),
    106: (True, True, 3),
    107: (True, True, 3),
}
_ARCHITECTURE_MASK = 0x7F


def _program() -> Path:
    _LIBRARY.path()
    return instrument.compile_runner(_RUNNER, ["-lsimavr"])


class _Simavr:
    tools: Sequence[Tool] = (HOST_CC, _LIBRARY)
    transport = "mailbox"
    can_profile = True

    def version(self) -> str:
        release = ask(str(_program()), "--version").strip()
        return f"simavr {release}, runner {instrument.source_hash(_RUNNER)}"

    def run(self, job: Job) -> list[Reply]:
        architecture = elf.read(job.elf).flags & _ARCHITECTURE_MASK
        if architecture not in _ARCHITECTURES:
            raise ToolError(
                f"{job.chip.mcu}: the simavr runner has no timing for AVR architecture "
                f"{architecture}. It runs ATmega (avr4 to avr6) and XMEGA chips."
            )
        xmega, has_elpm, pc_bytes = _ARCHITECTURES[architecture]
        program = str(_program())
        return instrument.run_job(
            "simavr",
            job,
            lambda job_file, replies: [program, str(job_file), str(replies)],
            {"xmega": int(xmega), "has_elpm": int(has_elpm), "pc_bytes": pc_bytes},
        )


RUNNER: Runner = _Simavr()
