"""The format of `scheme.yaml`."""

from fnmatch import fnmatchcase
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from fourqbench.document import OneOrMore, Strict
from fourqbench.errors import unknown
from fourqbench.plan.names import Header, Identifier, Name

MAX_INPUTS = 6  # as in src/bench.h
MAX_OUTPUTS = 4
MAX_BUFFER_BYTES = 60_000  # all buffers of a case together; the mailbox has 16-bit offsets
_ANY_LENGTH = 64

Size = Annotated[int, Field(ge=0, le=MAX_BUFFER_BYTES)]


def _as_mapping(values: Any) -> Any:
    return {str(value): value for value in values} if isinstance(values, list) else values


def _any_length(size: Any) -> Any:
    return None if str(size).lower() in ("any", "variable") else size


class Option(Strict):
    """A build option: one C macro. Boards are named by board, `cpu` or family."""

    macro: Identifier | None = None
    values: Annotated[dict[Name, str], BeforeValidator(_as_mapping), Field(min_length=1)]
    default: str | None = None
    defaults: dict[str, str] = {}
    boards: OneOrMore[str] = []
    only: dict[str, OneOrMore[str]] = {}
    unused_with: dict[str, OneOrMore[str]] = {}  # other options' values that make this one idle
    description: str = ""

    @model_validator(mode="after")
    def _check_values(self) -> "Option":
        for value in (self.default, *self.defaults.values(), *self.only):
            if value is not None and value not in self.values:
                raise ValueError(unknown("value", value, self.values))
        return self

    def values_on(self, tags: tuple[str, ...]) -> list[str]:
        """The values that a board with these tags has; none if the option does not apply."""
        if self.boards and not set(self.boards) & set(tags):
            return []
        return [value for value in self.values if set(self.only.get(value, tags)) & set(tags)]

    def default_on(self, tags: tuple[str, ...], mcu: str) -> str:
        """The default on a board where the option applies. `defaults` may name chips by pattern."""
        available = self.values_on(tags)
        name, *kinds = tags
        chips = [key for key in self.defaults if "*" in key and fnmatchcase(mcu, key)]
        wishes = [*map(self.defaults.get, (name, *chips, *kinds)), self.default, *available]
        return next(value for value in wishes if value is not None and value in available)


class Operation(Strict):
    """What the harness must know of one operation."""

    description: str = ""
    options: OneOrMore[str] | None = None  # None: all of the scheme's
    only: dict[str, OneOrMore[str]] = {}
    inputs: Annotated[
        OneOrMore[Annotated[Size | None, BeforeValidator(_any_length)]],
        Field(max_length=MAX_INPUTS),
    ] = []
    outputs: Annotated[OneOrMore[Size], Field(max_length=MAX_OUTPUTS)] = []
    tx_bytes: Annotated[int, Field(ge=0)] = 0
    rx_bytes: Annotated[int, Field(ge=0)] = 0
    secrets: OneOrMore[Annotated[int, Field(ge=1, le=MAX_INPUTS)]] | None = None  # from 1
    derived_inputs: dict[Annotated[int, Field(ge=1, le=MAX_INPUTS)], str] = {}  # from the secrets
    constant_time: bool = False
    zeroes_outputs: bool = False
    max_cycles: Annotated[int, Field(gt=0, le=10**11)] = 1_000_000_000
    made_up_inputs: Annotated[OneOrMore[Size], Field(max_length=MAX_INPUTS)] | None = None

    @property
    def input_sizes(self) -> list[int]:
        """The lengths of inputs that the harness makes up, where there is no known answer."""
        if self.made_up_inputs is not None:
            return self.made_up_inputs
        return [_ANY_LENGTH if size is None else size for size in self.inputs]


class Folder(Strict):
    """Sources kept outside the scheme. The environment variable of the folder's name moves it."""

    default: str = ""
    hint: str = ""  # how to get them


class Replaceable(Strict):
    """A routine that a scheme which extends this one may supply."""

    function: Identifier
    macro: Identifier  # makes the library leave the function out
    unused_by: OneOrMore[str] = []  # operations that never call it


class Manifest(Strict):
    """A scheme. Paths are relative to the manifest."""

    name: Name
    description: str = ""
    sources: Annotated[OneOrMore[str], Field(min_length=1)]
    source_boards: dict[str, OneOrMore[str]] = {}  # a folder's name: the boards that compile it
    include: OneOrMore[str] = []
    defines: dict[Identifier, str] = {}
    archives: dict[Name, str] = {}  # static libraries of the system, and their packages
    vectors: OneOrMore[str] = []
    boards: OneOrMore[str] = []  # empty: all
    unaligned: bool = False  # `check` also passes buffers at odd addresses
    hides_addresses: dict[str, OneOrMore[str]] = {}  # options under which no address is secret
    options: dict[Identifier, Option] = {}
    operations: dict[Identifier, Operation] = {}
    folders: dict[Identifier, Folder] = {}
    replaceable: dict[Identifier, Replaceable] = {}

    extends: str = ""
    replaces: OneOrMore[str] = []

    api: str = ""
    sizes: dict[str, Annotated[Size, Field(gt=0)]] = {}
    header: Header | None = None
