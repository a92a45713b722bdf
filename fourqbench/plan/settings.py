"""What a sweep can vary besides a scheme's own options, which are macros.

*Settings* are the harness's, and decide the build. The one *parameter*, `length`, belongs to an
operation and decides only its inputs. A scheme's own option of the same name wins over either.
"""

from dataclasses import dataclass

from fourqbench.errors import InputError
from fourqbench.plan.boards import Board
from fourqbench.plan.cpus import known_cpus
from fourqbench.plan.flags import LEVELS, split_settings
from fourqbench.plan.manifest import Manifest, Option
from fourqbench.units import parse_size

OPT, CLOCK, COMPILER, LTO, LENGTH = "opt", "clock", "compiler", "lto", "length"
SHOWN_IF_SET = (COMPILER, LTO)  # a point that does not name one has the board's default
MAX_LENGTH = 1 << 20

ON_ANY_BOARD = {
    name: Option.model_validate({"values": list(values), "description": description})
    for name, values, description in (
        (OPT, LEVELS, "optimisation level"),
        (COMPILER, ("gcc", "clang"), "the compiler of the scheme's sources"),
        (LTO, ("off", "on"), "link-time optimisation"),
    )
}


@dataclass(frozen=True)
class Settings:
    """One value of each."""

    opt: str
    compiler: str
    lto: bool
    clock_hz: int | None
    wait_states: int

    @classmethod
    def of(cls, board: Board, values: dict[str, str]) -> "Settings":
        """From a value for each of `settings_on`."""
        timing = board.timing(values.get(CLOCK))
        return cls(values[OPT], values[COMPILER], values[LTO] == "on", *timing)


def settings_on(board: Board, manifest: Manifest) -> dict[str, Option]:
    """The values that a board has. Flags such as `-O3` in the manifest change the defaults."""
    compilers = known_cpus()[board.file.build.cpu].compilers
    settings = ON_ANY_BOARD | {COMPILER: Option(values={name: name for name in compilers})}
    for name, value in split_settings(manifest.cflags_on(board.tags))[0].items():
        settings[name] = settings[name].model_copy(update={"default": value})
    if clocks := board.file.bench.clocks:
        settings[CLOCK] = Option(values={c: c for c in clocks}, default=board.default_clock)
    return settings


def parse_length(text: str) -> str:
    """A value of `length`, as results spell it."""
    length = parse_size(text, LENGTH)
    if length > MAX_LENGTH:
        raise InputError(f"length {length:,} is past the limit of {MAX_LENGTH:,} bytes.")
    return str(length)
