"""Schemes: a manifest with its sources and known answers, shipped or the user's own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from fourqbench import document, paths
from fourqbench.digest import digest
from fourqbench.document import Document
from fourqbench.errors import InputError, choose
from fourqbench.plan import layouts, nacl, sources
from fourqbench.plan.boards import Board
from fourqbench.plan.cases import Case, usual_length
from fourqbench.plan.consistency import check_keys, check_names
from fourqbench.plan.extension import extend
from fourqbench.plan.flags import split_settings
from fourqbench.plan.manifest import Manifest, Option
from fourqbench.plan.places import Places
from fourqbench.plan.settings import LENGTH, SHOWN_IF_SET, Settings, settings_on
from fourqbench.plan.vectors import load_cases

MANIFEST = "scheme.yaml"


@dataclass(frozen=True)
class Scheme:
    """Everything needed to build and check a scheme, with no further file to read."""

    manifest: Manifest
    path: Path  # of its manifest, or of a folder that has none
    sources: sources.Sources
    cases: tuple[Case, ...]
    shipped: bool = False  # then warnings are errors
    problem: str = ""  # why it cannot be built, if it is one of a tree's many implementations

    @property
    def name(self) -> str:
        """The name in results."""
        return self.manifest.name

    @property
    def replacements(self) -> list[str]:
        """The functions that this scheme supplies in place of those of the one that it extends."""
        return [self.manifest.replaceable[name].function for name in self.manifest.replaces]

    def supports(self, board: Board) -> bool:
        """Whether the manifest allows the board."""
        return not self.manifest.boards or bool(set(self.manifest.boards) & set(board.tags))

    def compiled_on(self, board: Board) -> list[str]:
        """The source files that a board compiles."""
        limits = self.manifest.source_boards.items()
        others = {folder for folder, boards in limits if not set(boards) & set(board.tags)}
        return [name for name in self.sources.compiled if not others & set(name.split("/")[:-1])]

    def options_on(self, board: Board) -> dict[str, Option]:
        """Its own options that apply on a board, and the harness's settings."""
        return self._on(board)[0]

    def _on(self, board: Board) -> tuple[dict[str, Option], dict[str, Option]]:
        """Those, and the settings alone, with any that an option of its own hides."""
        if (key := (board.name, board.text)) not in self._by_board:
            own, settings = self.manifest.options, settings_on(board, self.manifest)
            options = own | {name: s for name, s in settings.items() if name not in own}
            options = {name: o for name, o in options.items() if o.values_on(board.tags)}
            self._by_board[key] = options, settings
        return self._by_board[key]

    @cached_property
    def _by_board(self) -> dict[tuple[str, str], tuple[dict[str, Option], dict[str, Option]]]:
        return {}

    def defaults(self, board: Board) -> dict[str, str]:
        """Every option and setting that applies on a board, at its default."""
        mcu = board.file.build.mcu
        return {name: o.default_on(board.tags, mcu) for name, o in self.options_on(board).items()}

    def settings(self, board: Board, options: Mapping[str, str]) -> Settings:
        """The harness's settings among a build's options."""
        values = {n: s.default_on(board.tags, "") for n, s in self._on(board)[1].items()}
        values |= {n: v for n, v in options.items() if n not in self.manifest.options}
        return Settings.of(board, values)

    def cflags(self, board: Board) -> list[str]:
        """The manifest's flags for a board, less those that stand for a setting."""
        return split_settings(self.manifest.cflags_on(board.tags))[1]

    def choices(
        self, board: Board, operation: str, named: Collection[str] = ()
    ) -> dict[str, list[str]]:
        """What an operation's build depends on there, with the values that it can take.

        Some settings are left out unless they are `named`, by the user or by the manifest's flags.
        """
        spec, own = self.manifest.operations[operation], self.manifest.options
        named = {*named, *split_settings(self.manifest.cflags_on(board.tags))[0]}
        return {
            name: [v for v in option.values_on(board.tags) if v in spec.only.get(name, [v])]
            for name, option in self.options_on(board).items()
            if (spec.options is None or name in spec.options if name in own else True)
            and (name in own or name in named or name not in SHOWN_IF_SET)
        }

    def takes_length(self, operation: str) -> bool:
        """Whether the operation has the parameter `length`."""
        spec = self.manifest.operations[operation]
        return spec.message is not None and LENGTH not in self.manifest.options

    def cases_of(self, operation: str, options: Mapping[str, str]) -> list[Case]:
        """The known answers that hold for a build."""
        return [case for case in self._by_operation.get(operation, ()) if case.applies(options)]

    def usual_length(self, operation: str, options: Mapping[str, str]) -> int:
        """The message's length unless a sweep gives one; 0 for an operation with no message."""
        spec = self.manifest.operations[operation]
        return 0 if spec.message is None else usual_length(spec, self.cases_of(operation, options))

    def answers_digest(self, operation: str) -> str:
        """A hash of an operation's known answers."""
        return self._digests.get(operation, "")

    @cached_property
    def _digests(self) -> dict[str, str]:
        return {name: digest(cases) for name, cases in self._by_operation.items()}

    @cached_property
    def _by_operation(self) -> dict[str, list[Case]]:
        found: dict[str, list[Case]] = {}
        for case in self.cases:
            found.setdefault(case.operation, []).append(case)
        return found

    def in_effect(self, options: Mapping[str, str]) -> dict[str, str]:
        """An operation's options, less those that the value of another makes idle."""
        idle = {
            name
            for name, option in self.manifest.options.items()
            if any(options.get(other) in values for other, values in option.unused_with.items())
        }
        return {name: value for name, value in options.items() if name not in idle}

    def macros(self, board: Board, options: Mapping[str, str]) -> dict[str, str]:
        """The C macros that stand for `options`."""
        known = self.options_on(board)
        pairs = ((known[name], value) for name, value in options.items())
        return {option.macro: option.values[value] for option, value in pairs if option.macro}


def shipped_schemes() -> dict[str, Path]:
    """The manifests that come with fourqbench, by name."""
    return {path.parent.name: path for path in sorted(paths.SCHEMES.glob(f"*/{MANIFEST}"))}


def locate_schemes(name: str, folder: Path = Path()) -> list[Path]:
    """A manifest by shipped name or by path from `folder`, or the implementations in a tree."""
    shipped = shipped_schemes()
    if name in shipped:
        return [shipped[name]]
    path = sources.absolute(folder, name)
    for candidate in (path, path / MANIFEST):
        if candidate.is_file():
            return [candidate]
    if found := layouts.implementations(path):
        return found
    if "/" in name or name.startswith(".") or name.endswith(".yaml"):
        raise InputError(
            f"no scheme at {path}: expected a manifest, a folder with {MANIFEST}, "
            f"or implementations that each have an {layouts.HEADER}."
        )
    return [shipped[choose("scheme", name, shipped)]]


def locate_scheme(name: str, folder: Path = Path()) -> Path:
    """The same, where only one will do."""
    first, *others = locate_schemes(name, folder)
    if others:
        raise InputError(
            f"{name} has {len(others) + 1} implementations. Name one, such as {first}."
        )
    return first


def find_scheme(name: str, folder: Path = Path()) -> Scheme:
    """The scheme with a shipped name or at a path."""
    return load_scheme(locate_scheme(name, folder))


def load_scheme(path: Path) -> Scheme:
    """Read a manifest and all that it names, or an implementation's folder."""
    if not path.is_dir():
        source = document.load(path)
        return _load(source, source.validate(Manifest))
    source, supplied = layouts.describe(path)
    scheme = _load(source, source.validate(Manifest))
    return replace(scheme, path=path, sources=supplied(scheme.sources))


def load_one_of_many(folder: Path) -> Scheme:
    """An implementation in a tree. One that cannot be read must not stop the others."""
    try:
        return load_scheme(folder)
    except InputError as error:
        source = layouts.outline(folder)
        manifest = nacl.add_operations(source, source.validate(Manifest))
        return Scheme(manifest, folder, sources.Sources(folder, {}, (), ()), (), problem=str(error))


def _load(source: Document, own: Manifest) -> Scheme:
    check_keys(source, own)
    places = Places.of(source, own)
    files, manifest = places.gather(), own
    cases: list[Case] = []
    if own.extends:
        base = _load_base(source, own.extends)
        manifest = extend(source, own, base.manifest)
        files = files.on_top_of(base.sources, base.name)
        cases += [case for case in base.cases if case.operation in manifest.operations]
    elif own.api:
        manifest = nacl.add_operations(source, own)
    check_names(source, manifest)
    for path, entries in places.vectors().items():
        cases += load_cases(path, manifest, entries)
    if own.api:
        manifest, files = nacl.add_adapter(manifest, files, cases)
    path = source.path.resolve()
    return Scheme(manifest, path, files, tuple(cases), path.is_relative_to(paths.SCHEMES))


def _load_base(child: Document, name: str) -> Scheme:
    with child.at("extends"):
        path = locate_scheme(name, child.path.parent)
    source = document.load(path)
    manifest = source.validate(Manifest)
    if manifest.extends:
        raise child.error(("extends",), f"{manifest.name} itself extends a scheme: name that one.")
    return _load(source, manifest)
