"""Schemes: a manifest with its sources and known answers, shipped or the user's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from fourqbench import document, paths
from fourqbench.document import Document
from fourqbench.errors import InputError, choose, unknown
from fourqbench.plan import nacl, sources
from fourqbench.plan.boards import Board
from fourqbench.plan.extension import extend
from fourqbench.plan.manifest import Manifest, Option
from fourqbench.plan.places import Places
from fourqbench.plan.vectors import Case, load_cases

MANIFEST = "scheme.yaml"
OPT = Option.model_validate({"values": ["O2", "Os", "O3"], "description": "optimisation level"})
_RESERVED = ("opt", "clock", "board", "operation")  # the harness's options, and keys of `exclude`


@dataclass(frozen=True)
class Scheme:
    """Everything needed to build and check a scheme, with no further file to read."""

    manifest: Manifest
    path: Path
    sources: sources.Sources
    cases: tuple[Case, ...]
    shipped: bool = False  # then warnings are errors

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
        """The options that apply on a board, the harness's `opt` and `clock` included."""
        options = {**self.manifest.options, "opt": OPT}
        if clocks := board.file.bench.clocks:
            options["clock"] = Option(values={c: c for c in clocks}, default=board.default_clock)
        return {name: option for name, option in options.items() if option.values_on(board.tags)}

    def defaults(self, board: Board) -> dict[str, str]:
        """Every option that applies on a board, at its default."""
        mcu = board.file.build.mcu
        return {name: o.default_on(board.tags, mcu) for name, o in self.options_on(board).items()}

    def choices(self, board: Board, operation: str) -> dict[str, list[str]]:
        """The options that an operation depends on there, with the values that it can take."""
        spec = self.manifest.operations[operation]
        return {
            name: [v for v in option.values_on(board.tags) if v in spec.only.get(name, [v])]
            for name, option in self.options_on(board).items()
            if spec.options is None or name in spec.options or name in _RESERVED
        }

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


def locate_scheme(name: str, folder: Path = Path()) -> Path:
    """The manifest of a shipped scheme, or the one at a path relative to `folder`."""
    shipped = shipped_schemes()
    if name in shipped:
        return shipped[name]
    path = sources.absolute(folder, name)
    for candidate in (path, path / MANIFEST):
        if candidate.is_file():
            return candidate
    if "/" in name or name.startswith(".") or name.endswith(".yaml"):
        raise InputError(f"no scheme at {path}: expected a manifest or a folder with {MANIFEST}.")
    return shipped[choose("scheme", name, shipped)]


def find_scheme(name: str, folder: Path = Path()) -> Scheme:
    """The scheme with a shipped name or at a path."""
    return load_scheme(locate_scheme(name, folder))


def load_scheme(path: Path) -> Scheme:
    """Read a manifest and all that it names."""
    source = document.load(path)
    return _load(source, source.validate(Manifest))


def _load(source: Document, own: Manifest) -> Scheme:
    _check_keys(source, own)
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
    _check_options(source, manifest)
    _check_derived_inputs(source, manifest)
    cases += [case for path in places.vectors() for case in load_cases(path, manifest)]
    if own.api:
        manifest, files = nacl.add_adapter(manifest, files, cases)
    path = source.path.resolve()
    return Scheme(manifest, path, files, tuple(cases), path.is_relative_to(paths.SCHEMES))


def _load_base(child: Document, name: str) -> Scheme:
    try:
        path = locate_scheme(name, child.path.parent)
    except InputError as error:
        raise child.error(("extends",), str(error)) from None
    source = document.load(path)
    manifest = source.validate(Manifest)
    if manifest.extends:
        raise child.error(("extends",), f"{manifest.name} itself extends a scheme: name that one.")
    return _load(source, manifest)


def _check_keys(source: Document, manifest: Manifest) -> None:
    for key, needed in (("replaces", "extends"), ("sizes", "api"), ("header", "api")):
        if getattr(manifest, key) and not getattr(manifest, needed):
            raise source.error((key,), f"{key!r} needs the key {needed!r}.")
    if manifest.api and manifest.extends:
        raise source.error(("api",), "a scheme has 'api' or 'extends', not both.")
    if not (manifest.operations or manifest.api or manifest.extends):
        raise source.error(("operations",), "no operations: give 'operations', 'api' or 'extends'.")
    for name, routine in manifest.replaceable.items():
        for operation in routine.unused_by:
            if operation not in manifest.operations:
                message = unknown("operation", operation, manifest.operations)
                raise source.error(("replaceable", name, "unused_by"), message)


def _check_derived_inputs(source: Document, manifest: Manifest) -> None:
    for name, operation in manifest.operations.items():
        place = ("operations", name, "derived_inputs")
        for number, maker in operation.derived_inputs.items():
            if maker not in manifest.operations:
                raise source.error(place, unknown("operation", maker, manifest.operations))
            made, sizes = manifest.operations[maker], dict(enumerate(operation.inputs, 1))
            secrets = [sizes.get(n, 0) for n in operation.secrets or [1]]
            if made.inputs != secrets or made.outputs[:1] != [sizes.get(number)]:
                message = f"{maker} must take the secrets of {name}, and output its input {number}."
                raise source.error(place, message)


def _check_options(source: Document, manifest: Manifest) -> None:
    for name, option in manifest.options.items():
        if name in _RESERVED:
            raise source.error(("options", name), f"{name!r} is the harness's own. Rename it.")
        if option.macro is None:
            raise source.error(("options", name), "the key 'macro' is missing.")
    options = {**manifest.options, "opt": OPT}

    def check_values(selection: Mapping[str, list[str]], *place: str) -> None:
        for used, values in selection.items():
            if used not in options:
                raise source.error(place[:2], unknown("option", used, options))
            for value in values:
                if value not in options[used].values:
                    raise source.error(place, unknown(f"{used} value", value, options[used].values))

    for name, option in manifest.options.items():
        check_values(option.unused_with, "options", name, "unused_with")
    for name, operation in manifest.operations.items():
        named: dict[str, list[str]] = {used: [] for used in operation.options or ()}
        check_values(named | operation.only, "operations", name, "only")
