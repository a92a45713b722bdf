"""The CPUs that boards may have, from `pio_platform/cpus.yaml`."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, RootModel

from fourqbench import document, paths
from fourqbench.document import Strict
from fourqbench.numerals import parse_count

REAL_BOARD = "board"  # the runner that talks to a chip

Method = Literal["simulated", "modelled", "measured"]


def _number(value: object) -> int:
    """As C writes it, such as `0x8000` or `16000000L`, or as people do."""
    text = str(value).rstrip("UL")
    try:
        return int(text, 0)
    except ValueError:
        return parse_count(text, thousands=",")


Number = Annotated[int, BeforeValidator(_number)]


class Machine(Strict):
    """One of QEMU's."""

    memories: list[tuple[Number, Number]]
    boot_property: str = ""

    def has(self, flash: range, ram: range) -> bool:
        """Whether it starts from that flash, and has all of both memories."""
        return flash.start == self.memories[0][0] and all(
            any(start <= part.start and part.stop <= start + size for start, size in self.memories)
            for part in (flash, ram)
        )


class Cpu(Strict):
    family: str
    runners: list[str]
    method: Method
    settings: dict[str, list[str]] = {}
    compilers: list[str] = ["gcc", "clang"]
    wait_states: bool = False
    runs: list[str] = []
    executable: list[tuple[Number, Number]] = []
    vector_alignment: Number = 1
    machines: dict[str, Machine] = {}
    stand_in: dict[str, dict[str, Any]] = {}


@cache
def known_cpus() -> dict[str, Cpu]:
    """Every CPU, by name."""
    return document.load(paths.PLATFORM / "cpus.yaml").validate(RootModel[dict[str, Cpu]]).root
