"""What a run is made of. `results.csv` holds the rows and `run.json` the rest."""

from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from fourqbench.plan.cpus import Method
from fourqbench.plan.operation import USUAL_LENGTH
from fourqbench.plan.settings import COMPILER, LENGTH

FORMAT_VERSION = 2
NOTE_SEPARATOR = "; "

Status = Literal["ok", "does-not-fit", "failed"]


class Row(BaseModel):
    """One point. The fields are the columns of `results.csv`, in order."""

    model_config = ConfigDict(frozen=True)

    board: str
    scheme: str
    operation: str
    options: str = ""  # sorted name=value pairs: every option that the operation depends on
    status: Status
    reason: str = ""
    cycles: int | None = Field(default=None, ge=0)  # the mean over the timed cases
    cycles_min: int | None = Field(default=None, ge=0)
    cycles_max: int | None = Field(default=None, ge=0)
    stack_bytes: int | None = Field(default=None, ge=0)
    ram_bytes: int | None = Field(default=None, ge=0)
    flash_bytes: int | None = Field(default=None, ge=0)
    method: Method
    runner: str
    cpu: str = ""  # as in published.csv: avr, msp430x, msp430, cortex-m4; or host
    clock_hz: int | None = Field(default=None, gt=0)  # the clock for which `cycles` holds
    wait_states: int = 0
    tx_bytes: int = 0  # sent and received per operation, from the scheme's manifest
    rx_bytes: int = 0
    checked: bool = True  # false if no known answer shows that the work was done
    changed: str = ""  # the part of `options` that differs from this board's defaults
    note: str = ""  # for example "stack in FRAM"
    heap_bytes: int | None = Field(default=None, ge=0)
    message_bytes: int | None = Field(default=None, ge=0)  # the parameter `length`, if it has it
    fram_hits_per_1000: int | None = Field(default=None, ge=0, le=1000)  # of FRAM accesses

    @property
    def build_options(self) -> dict[str, str]:
        """The part of `options` that decides the build, and so not the message's length."""
        own = self.message_bytes is None
        return {name: v for name, v in self.option_values.items() if own or name != LENGTH}

    @property
    def build_changes(self) -> str:
        """The same part of `changed`."""
        pairs, own = parse_options(self.changed).items(), self.build_options
        return " ".join(f"{name}={value}" for name, value in pairs if name in own)

    @property
    def variant(self) -> str:
        """What a table must say of it: `changed`, with any length but the usual one."""
        usual = self.message_bytes in (None, USUAL_LENGTH)
        length = [] if usual else [f"{LENGTH}={self.message_bytes}"]
        return " ".join(sorted({*self.changed.split(), *length}))

    @property
    def option_values(self) -> dict[str, str]:
        """`options` as a mapping."""
        return parse_options(self.options)

    @property
    def notes(self) -> list[str]:
        """The remarks in `note`."""
        return self.note.split(NOTE_SEPARATOR) if self.note else []

    @property
    def key(self) -> tuple[str, str, str, str, str]:
        """What tells this point from the others of a run."""
        return (self.board, self.scheme, self.operation, self.options, self.runner)

    @property
    def label(self) -> str:
        """`key` in words, as `RunInfo.points` lists it."""
        return f"{self.board} {self.scheme} {self.operation} {self.options} on {self.runner}"


def parse_options(text: str) -> dict[str, str]:
    """The mapping that an `options` cell spells."""
    return {name: value for name, _, value in (pair.partition("=") for pair in text.split())}


class ToolchainInfo(BaseModel):
    """A compiler, with what stands behind it."""

    compiler: str  # name and version
    assembler: str = ""
    linker: str = ""
    flags: list[str]
    compiler_options: str = ""  # the board's flags as the compiler expands them, with its defaults


class BoardInfo(ToolchainInfo):
    """How a board's points were built and measured. The toolchain is its default one."""

    other_compilers: dict[str, ToolchainInfo] = {}  # by the value of the setting `compiler`
    board_file: str = ""  # a hash of what it says of the chip
    harness: str = ""  # a hash of the code that builds and measures
    runners: dict[str, str]  # runner name: simulator and version
    clock_hz: int | None
    wait_states: int
    flash_bytes: int | None  # what the chip has
    ram_bytes: int | None
    caveat: str = ""  # how far to trust the cycle counts, in a sentence or two
    errors: dict[int, str] = {}  # by wait states: a model's error against silicon

    def toolchain_of(self, row: Row) -> ToolchainInfo:
        """The one that compiled a row."""
        return self.other_compilers.get(row.option_values.get(COMPILER, ""), self)


class ManifestInfo(BaseModel):
    """What decides a scheme's figures besides its source files."""

    defines: dict[str, str]
    cflags: dict[str, list[str]] = {}  # by board, CPU or family, or for "all"
    macros: dict[str, str]  # "option=value": "MACRO=value"
    known_answers: str  # a hash
    other_keys: str  # a hash
    signing_key_bytes: int | None = None  # the public one: the first input of `verify`


class RunInfo(BaseModel):
    """The provenance of a run."""

    format_version: int = FORMAT_VERSION
    fourqbench: str = ""
    commit: str = ""
    repositories: dict[str, str] = {}  # the user's own, by their folders' names: the commit
    config: str = ""
    merged: bool = False  # put together from other runs
    finished: bool = True
    plan_id: str = ""  # the same for all shards of one sweep of the same sources
    shard: tuple[int, int] = (1, 1)
    points: list[str] = []  # the plan of this shard
    boards: dict[str, BoardInfo] = {}
    schemes: dict[str, str] = {}  # name: its manifest (relative: from the checkout); "" if shipped
    sources: dict[str, str] = {}  # scheme name: hash of its sources
    manifests: dict[str, ManifestInfo] = {}
    inputs: dict[str, str] = {}  # every other file that the compiler or linker opened: its hash
    board_dirs: list[str] = []  # the user's own folders of boards, named like `schemes`


@dataclass(frozen=True)
class Run:
    """Rows with their provenance."""

    rows: list[Row]
    info: RunInfo
