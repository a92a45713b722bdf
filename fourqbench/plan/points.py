"""A point: one operation of one scheme, built one way for one board."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from fourqbench.errors import InputError, choose
from fourqbench.plan.boards import Board
from fourqbench.plan.manifest import Operation
from fourqbench.plan.schemes import Scheme
from fourqbench.plan.vectors import Case

_UNCHECKED_CASES = 4


def spell(options: Mapping[str, str]) -> str:
    """Options as results show them: sorted `name=value` pairs."""
    return " ".join(f"{name}={value}" for name, value in sorted(options.items()))


@dataclass(frozen=True)
class Point:
    """`options` holds exactly the options that the operation depends on."""

    board: Board
    scheme: Scheme = field(repr=False)
    operation: str
    options: Mapping[str, str]
    runner: str
    port: str = ""

    @property
    def spec(self) -> Operation:
        """The operation's entry in the manifest."""
        return self.scheme.manifest.operations[self.operation]

    @property
    def label(self) -> str:
        """A name that no other point of a run has."""
        parts = (self.board.name, self.scheme.name, self.operation, spell(self.options))
        return " ".join((*parts, f"on {self.runner}"))

    @property
    def build_options(self) -> dict[str, str]:
        """All options of the build: the others stay at their defaults."""
        return {**self.scheme.defaults(self.board), **self.options}

    @property
    def changed(self) -> dict[str, str]:
        """The options that are not at their defaults."""
        defaults = self.scheme.defaults(self.board)
        return {name: value for name, value in self.options.items() if defaults[name] != value}

    @property
    def refusals(self) -> list[Case]:
        """The inputs that the operation must refuse."""
        return [case for case in self._cases() if case.outputs is None]

    @property
    def checked(self) -> bool:
        """Whether known answers show that the work is done. With no output, only a refusal can."""
        return self.timed_cases()[1] and bool(any(self.spec.outputs) or self.refusals)

    def _cases(self) -> list[Case]:
        options = self.build_options
        return [
            c for c in self.scheme.cases if c.operation == self.operation and c.applies(options)
        ]

    def timed_cases(self) -> tuple[list[Case], bool]:
        """The cases to time, and whether they have answers; seeded inputs if none has."""
        if accepted := [case for case in self._cases() if case.outputs is not None]:
            return [case for case in accepted if case.name == "ordinary"] or accepted, True
        source = random.Random(self.operation)
        sizes = self.spec.input_sizes
        return [
            Case(self.operation, tuple(map(source.randbytes, sizes)), (), {}, place=f"input {n}")
            for n in range(1, _UNCHECKED_CASES + 1)
        ], False


def parse_settings(pairs: Iterable[str]) -> dict[str, str]:
    """The mapping that `--set OPTION=VALUE` arguments spell."""
    settings: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"--set {pair}: expected OPTION=VALUE.")
        if settings.setdefault(name, value) != value:
            raise InputError(f"--set {pair}: {name} is already set to {settings[name]}.")
    return settings


def resolve_options(board: Board, scheme: Scheme, given: Mapping[str, object]) -> dict[str, str]:
    """Check a user's options against what the scheme has on the board."""
    if not scheme.supports(board):
        raise InputError(f"{scheme.path}: {scheme.name} does not support the board {board.name}.")
    known = scheme.options_on(board)
    resolved = {}
    for key, value in given.items():
        name = choose("option", key, {**scheme.manifest.options, **known})
        if name not in known:
            raise InputError(f"the option {name!r} does not apply on {board.name}.")
        values = known[name].values_on(board.tags)
        resolved[name] = choose_value(name, str(value), values, f" on {board.name}")
    return resolved


def choose_value(option: str, value: str, values: Iterable[str], where: str = "") -> str:
    """The one of an option's values that `value` spells."""
    try:
        return choose("value", value, values)
    except InputError:
        listed = ", ".join(values)
        raise InputError(f"{option} cannot be {value[:80]!r}{where}. It takes {listed}.") from None


def make_point(
    board: Board, scheme: Scheme, operation: str, given: Mapping[str, object] | None = None
) -> Point:
    """One point on the board's own runner. Options that the operation ignores are dropped."""
    name = choose("operation", operation, scheme.manifest.operations)
    options = {**scheme.defaults(board), **resolve_options(board, scheme, given or {})}
    choices = scheme.choices(board, name)
    for option, values in choices.items():
        choose_value(option, options[option], values, f" for {name}")
    used = scheme.in_effect({option: options[option] for option in choices})
    return Point(board, scheme, name, used, board.file.bench.runner)


def points_on_secrets(board: Board, scheme: Scheme, given: Mapping[str, object]) -> list[Point]:
    """The operations whose manifest names secret inputs, and that can take these options."""
    options = {**scheme.defaults(board), **resolve_options(board, scheme, given)}
    return [
        make_point(board, scheme, name, given)
        for name, spec in scheme.manifest.operations.items()
        if spec.secrets
        and all(options[key] in values for key, values in scheme.choices(board, name).items())
    ]
