"""The project's own MSP430 core (runners/msp430)."""

from collections.abc import Sequence

from fourqbench.measure import instrument
from fourqbench.measure.interface import Job, Reply
from fourqbench.tools import HOST_CC, Tool

_CORE = ("msp430",)


class Msp430Runner:
    """The board's `runner_settings` choose the timing and the multiplier."""

    tools: Sequence[Tool] = (HOST_CC,)
    transport = "mailbox"
    can_profile = True

    def version(self) -> str:
        """The core, by the hash of its sources."""
        return f"fourqbench MSP430 core {instrument.source_hash(_CORE)}"

    def run(self, job: Job) -> list[Reply]:
        """One reply per request, ending early with the first that has a fault."""
        core = str(instrument.compile_runner(_CORE))
        return instrument.run_job(
            "msp430", job, lambda job_file, replies: [core, str(job_file), str(replies)]
        )


RUNNER = Msp430Runner()
