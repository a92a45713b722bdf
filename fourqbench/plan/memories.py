"""What a board's memories cost: the flash's caches and the RAM's banks."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from fourqbench.document import Strict
from fourqbench.plan.cpus import Number

WARM_CACHES = "warm caches"  # the note of a row that is modelled the usual way, with wait states

MAX_BANKS = 16  # as in runners/qemu/banks.h
_MAX_LINES = 1024  # as in runners/qemu/memory.h

WaitCycles = Annotated[int, Field(ge=0, le=255)]


class FlashCache(Strict):
    """What hides the flash's wait states. The defaults are the STM32F4's."""

    line_bytes: int = Field(default=16, ge=1, le=4096)
    code_lines: int = Field(default=64, ge=1, le=_MAX_LINES)
    data_lines: int = Field(default=8, ge=0, le=_MAX_LINES)
    prefetch: bool = True
    miss_cycles: WaitCycles = 0  # what a miss of code costs beyond the wait states
    start: Literal["warm", "cold"] = "warm"

    @property
    def settings(self) -> dict[str, str]:
        """For a runner."""
        return {f"cache_{k}": str(int(v) if isinstance(v, bool) else v) for k, v in self}


class RamBank(Strict):
    """The RAM from `start` up to the next bank."""

    name: str
    start: Number
    wait_cycles: WaitCycles = 0


def banks_of(listed: Sequence[RamBank], ram: range) -> list[RamBank]:
    """The banks that cover `ram`, by rising address. What is not listed costs nothing."""
    banks = sorted((bank for bank in listed if bank.start < ram.stop), key=lambda bank: bank.start)
    below = [RamBank(name="RAM", start=ram.start), *(b for b in banks if b.start <= ram.start)]
    return [below[-1], *(bank for bank in banks if bank.start > ram.start)]


def fast_end(banks: Sequence[RamBank], ram: range) -> int:
    """Where the last of the fastest banks ends."""
    ends = [*(bank.start for bank in banks[1:]), ram.stop]
    return max((-bank.wait_cycles, end) for bank, end in zip(banks, ends, strict=True))[1]
