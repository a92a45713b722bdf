"""Expanding a config into its points."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path

from fourqbench import document
from fourqbench.document import Document, Place
from fourqbench.errors import InputError, choose
from fourqbench.plan.boards import Board, board_files, load_board
from fourqbench.plan.config import Config, Sweep, locate_config
from fourqbench.plan.consistency import check_flag_boards
from fourqbench.plan.cpus import REAL_BOARD
from fourqbench.plan.points import Point, choose_value
from fourqbench.plan.schemes import Scheme, load_one_of_many, load_scheme, locate_schemes
from fourqbench.plan.settings import CLOCK, LENGTH, ON_ANY_BOARD, parse_length
from fourqbench.plan.sources import absolute

MAX_POINTS = 20_000
MAX_CONFIGS = 100

Selection = dict[str, list[str]]  # an option, "board" or "operation", and some of its values


@dataclass(frozen=True)
class Plan:
    """The points of a config, in a fixed order, each once."""

    config: Path
    points: tuple[Point, ...]

    def on_boards(self, names: Sequence[str]) -> "Plan":
        """The part that runs on these boards; all of it if none is named."""
        present = dict.fromkeys(point.board.name for point in self.points)
        try:
            chosen = {choose("board", name, present) for name in names} or set(present)
        except InputError as error:
            raise InputError(f"--board: in {self.config}, {error}") from None
        return replace(self, points=tuple(p for p in self.points if p.board.name in chosen))

    def shard(self, index: int, count: int) -> "Plan":
        """Part `index` of `count`, from 1. Dealt like cards, so each gets all kinds of point."""
        return replace(self, points=self.points[index - 1 :: count])


@dataclass(frozen=True)
class _Block:
    """The points of one operation on one board, not yet multiplied out."""

    first: Point
    values: Selection

    @property
    def size(self) -> int:
        return math.prod(map(len, self.values.values()))

    def points(self) -> Iterator[Point]:
        for values in itertools.product(*self.values.values()):
            options = dict(zip(self.values, values, strict=True))
            yield replace(self.first, options=self.first.scheme.in_effect(options)).with_length()


@dataclass
class _Reader:
    """Resolves the names in one sweep, blaming the line that holds a wrong one."""

    source: Document
    sweep: Sweep
    own_keys: set[str]
    place: Place
    schemes: dict[Path, Scheme]  # shared between sweeps
    matrix: Selection = field(default_factory=dict)
    rules: list[Selection] = field(default_factory=list)

    def error(self, key: str, message: str, *steps: str | int) -> InputError:
        return self.source.error((*self._place_of(key), *steps), message)

    def at(self, key: str, *steps: str | int) -> AbstractContextManager[None]:
        return self.source.at(*self._place_of(key), *steps)

    def _place_of(self, key: str) -> Place:
        is_own = key in self.own_keys or key not in self.sweep.model_fields_set
        return (*self.place, key) if is_own else (key,)

    def blocks(self, runners: Sequence[str], named: set[str]) -> list[_Block]:
        """`named` holds what any matrix of the config varies."""
        for key in ("scheme", "boards", "operations"):
            if getattr(self.sweep, key) == []:
                raise self.error(key, f"the sweep is empty: it names no {key}.")
        schemes, boards = self._schemes(), self._boards()
        for scheme in (scheme for scheme in schemes if scheme.manifest.cflags):
            check_flag_boards(scheme.path, scheme.manifest, boards)
        operations = self._operations(schemes)
        known = _option_values(schemes, boards)
        self.matrix = self._selection(self.sweep.matrix or {}, known, "matrix")
        known |= {"board": [board.name for board in boards], "operation": operations}
        self.rules = [
            self._selection(rule, known, "exclude", index)
            for index, rule in enumerate(self.sweep.exclude)
        ]
        runner = self._runner(runners, boards)
        if self.sweep.upload:
            if not self.sweep.port:
                raise self.error("upload", f"`upload` goes with `runner: {REAL_BOARD}`.")
            boards = [board.with_upload(self.sweep.upload.model_dump()) for board in boards]
        return [
            self._block(
                Point(board, scheme, name, {}, runner or board.file.bench.runner, self.sweep.port),
                named,
            )
            for scheme in schemes
            for board in boards
            for name in operations
            if scheme.supports(board) and name in scheme.manifest.operations
        ]

    def points(self, blocks: Sequence[_Block]) -> list[Point]:
        points = [point for block in blocks for point in block.points()]
        idle = {name for name in self.matrix if not any(name in p.options for p in points)}
        for index, rule in enumerate(self.rules):
            if not rule or not any(_matches(point, rule) for point in points):
                raise self.error("exclude", "this exclusion matches no point.", index)
        points = [p for p in points if not any(_matches(p, rule) for rule in self.rules)]
        for name, values in self.matrix.items():
            if not any(name in block.values for block in blocks):
                reason = "none of these operations depends on it on these boards"
                raise self.error("matrix", f"the option {name!r} affects no point: {reason}.", name)
            for value in values:
                if not any(value in block.values.get(name, ()) for block in blocks):
                    reason = "none of these operations has it on these boards"
                    raise self.error("matrix", f"{name}={value} affects no point: {reason}.", name)
            if points and name in idle:
                reason = "the other options leave it unused"
                raise self.error("matrix", f"the option {name!r} affects no point: {reason}.", name)
        if not points:
            raise self.source.error(self.place, "the sweep is empty: no point is left.")
        return points

    def _block(self, first: Point, named: set[str]) -> _Block:
        defaults = first.scheme.defaults(first.board)
        values = {
            name: [value for value in self.matrix.get(name, [defaults[name]]) if value in possible]
            for name, possible in first.scheme.choices(first.board, first.operation, named).items()
        }
        if LENGTH in self.matrix and first.scheme.takes_length(first.operation):
            values[LENGTH] = self.matrix[LENGTH]
        return _Block(first, values)

    def _runner(self, runners: Sequence[str], boards: Sequence[Board]) -> str | None:
        """The runner that the sweep chooses over its boards' own, if any."""
        with self.at("runner"):
            name = self.sweep.runner and choose("runner", self.sweep.runner, runners)
            for board in boards:
                # Another simulator would count by other rules under the board's label.
                if name not in (None, REAL_BOARD, board.file.bench.runner):
                    own = board.file.bench.runner
                    raise InputError(f"{name} cannot run {board.name}: use {own} or {REAL_BOARD}.")
        if bool(self.sweep.port) != (name == REAL_BOARD):
            key = "port" if self.sweep.port else "runner"
            raise self.error(key, f"`runner: {REAL_BOARD}` and a serial `port` go together.")
        if self.sweep.port and len(boards) > 1:
            raise self.error("boards", "a port has one board: give each board its own sweep.")
        return name

    def _schemes(self) -> list[Scheme]:
        found = []
        for index, name in enumerate(self.sweep.scheme):
            with self.at("scheme", index):
                paths = locate_schemes(name, self.source.path.parent)
            for path in map(Path.resolve, paths):
                if path not in self.schemes:
                    scheme = load_scheme(path) if len(paths) == 1 else load_one_of_many(path)
                    for other in self.schemes.values():
                        if other.name == scheme.name:
                            message = f"{path} and {other.path} are both named {scheme.name!r}."
                            raise self.error("scheme", message, index)
                    self.schemes[path] = scheme
                found.append(self.schemes[path])
        return found

    def _boards(self) -> list[Board]:
        with self.at("board_dirs"):
            files = board_files(
                [absolute(self.source.path.parent, d) for d in self.sweep.board_dirs]
            )
        names = []
        for index, name in enumerate(self.sweep.boards):
            with self.at("boards", index):
                names.append(choose("board", name, files))
        return [load_board(files[name]) for name in dict.fromkeys(names)]

    def _operations(self, schemes: Sequence[Scheme]) -> list[str]:
        known = dict.fromkeys(name for scheme in schemes for name in scheme.manifest.operations)
        names = []
        for index, name in enumerate(self.sweep.operations or known):
            with self.at("operations", index):
                names.append(choose("operation", name, known))
        return list(dict.fromkeys(names))

    def _selection(
        self, given: Mapping[str, list[str]], known: Selection, key: str, *steps: int
    ) -> Selection:
        selection: Selection = {}
        for typed, values in given.items():
            with self.at(key, *steps, typed):
                name = choose("option", typed, known)
                if name in selection:
                    raise InputError(f"duplicate key {name!r}.")
                if not values:
                    raise InputError(f"{name} has no values.")
                chosen = (_value(name, value, known[name]) for value in values)
                selection[name] = list(dict.fromkeys(chosen))
        return selection


def _option_values(schemes: Sequence[Scheme], boards: Sequence[Board]) -> Selection:
    """The values of everything that a matrix may name. The parameter `length` lists none."""
    known: dict[str, dict[str, object]] = {}
    for scheme in schemes:
        for name, option in (ON_ANY_BOARD | scheme.manifest.options).items():
            known.setdefault(name, {}).update(option.values)
    for board in boards:
        known.setdefault(CLOCK, {}).update(board.file.bench.clocks)
    values: Selection = {LENGTH: []} | {name: list(of) for name, of in known.items() if of}
    if any(scheme.takes_length(name) for scheme in schemes for name in scheme.manifest.operations):
        values[LENGTH] = []
    return values


def _value(name: str, typed: str, values: Sequence[str]) -> str:
    return choose_value(name, typed, values) if values else parse_length(typed)


def _matches(point: Point, rule: Selection) -> bool:
    facts = {**point.options, "board": point.board.name, "operation": point.operation}
    return all(facts.get(name) in values for name, values in rule.items())


def _readers(path: Path, seen: set[Path], schemes: dict[Path, Scheme]) -> list[_Reader]:
    """The sweeps of a config and of those that it includes, each file once."""
    seen.add(path.resolve())
    source = document.load(path)
    config = source.validate(Config)
    if config.sweeps == []:
        raise source.error(("sweeps",), "the list of sweeps is empty.")
    readers = []
    for index, name in enumerate(config.include):
        with source.at("include", index):
            other = locate_config(name, path.parent)
        if len(seen) >= MAX_CONFIGS:
            raise source.error(("include", index), f"past the limit of {MAX_CONFIGS} configs.")
        if other.resolve() not in seen:
            readers += _readers(other, seen, schemes)
    shared = config.model_dump(exclude_unset=True, include=set(Sweep.model_fields))
    for index, sweep in enumerate(config.sweeps or ([Sweep()] if shared or not readers else [])):
        own = sweep.model_dump(exclude_unset=True)
        place: Place = ("sweeps", index) if config.sweeps else ()
        readers.append(_Reader(source, Sweep(**{**shared, **own}), set(own), place, schemes))
    return readers


def load_plan(name: str | Path, runners: Sequence[str]) -> Plan:
    """Read a config, by path or shipped name, and expand it. `runners` are the known ones."""
    path = locate_config(name)
    readers = _readers(path, set(), {})
    named = {name.lower() for reader in readers for name in reader.sweep.matrix or ()}
    blocks = [reader.blocks(runners, named) for reader in readers]
    sizes = [sum(block.size for block in group) for group in blocks]
    if sum(sizes) > MAX_POINTS:
        message = f"the matrix has {sum(sizes):,} points; the limit is {MAX_POINTS:,}. Split it."
        raise readers[sizes.index(max(sizes))].error("matrix", message)
    folders: dict[str, Path] = {}
    for reader, group in zip(readers, blocks, strict=True):
        for board in (block.first.board for block in group):
            if (first := folders.setdefault(board.name, board.folder)) != board.folder:
                message = f"{first} and {board.folder} both have a board {board.name!r}."
                raise reader.error("board_dirs", f"{message} Rename one.")
    points = {
        point.label: point
        for reader, group in zip(readers, blocks, strict=True)
        for point in reader.points(group)
    }
    return Plan(path, tuple(points.values()))
