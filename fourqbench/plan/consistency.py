"""Whether the parts of a manifest agree with one another."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from fourqbench import document
from fourqbench.document import Document
from fourqbench.errors import choose, unknown
from fourqbench.plan.boards import Board, board_files
from fourqbench.plan.cpus import known_cpus
from fourqbench.plan.manifest import EVERY_BOARD, Manifest
from fourqbench.plan.settings import CLOCK, LENGTH, ON_ANY_BOARD, OPT

_RESERVED = (OPT, CLOCK, "board", "operation")  # the last two are keys of `exclude`


def check_names(source: Document, manifest: Manifest) -> None:
    """Every option and operation that a whole manifest names must be one that it has."""
    _check_options(source, manifest)
    _check_derived_inputs(source, manifest)
    _check_made_from(source, manifest)
    _check_answers_from(source, manifest)
    for index, entry in enumerate(manifest.vectors):
        with source.at("vectors", index, "operation"):
            if entry.operation:
                choose("operation", entry.operation, manifest.operations)


def check_keys(source: Document, manifest: Manifest) -> None:
    """Keys that need or exclude others."""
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


def _check_answers_from(source: Document, manifest: Manifest) -> None:
    for name, operation in manifest.operations.items():
        place, lender = ("operations", name, "answers_from"), operation.answers_from
        if not lender:
            continue
        if (other := manifest.operations.get(lender)) is None:
            raise source.error(place, unknown("operation", lender, manifest.operations))
        if other.answers_from:
            raise source.error(place, f"{lender} borrows its answers too. Name their owner.")
        if (other.inputs, other.outputs) != (operation.inputs, operation.outputs):
            raise source.error(place, f"{lender} must have the inputs and outputs of {name}.")


def _check_options(source: Document, manifest: Manifest) -> None:
    for name, option in manifest.options.items():
        if name in _RESERVED:
            raise source.error(("options", name), f"{name!r} is the harness's own. Rename it.")
        if option.macro is None:
            raise source.error(("options", name), "the key 'macro' is missing.")
    options = ON_ANY_BOARD | manifest.options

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
        named: dict[str, list[str]] = {
            used: [] for used in operation.options or () if used != LENGTH or used in options
        }
        check_values(named | operation.only, "operations", name, "only")


def _check_made_from(source: Document, manifest: Manifest) -> None:
    operations = manifest.operations
    for name, operation in operations.items():
        place = ("operations", name, "made_from")
        for own, other in operation.sources.items():
            if own.operation or other.operation not in operations:
                message = (
                    "write its own buffer, then another operation's: `input 3: sign output 1`."
                )
                raise source.error(place, f"{message} It has {', '.join(operations)}.")
            for holder, buffer in ((name, own), (other.operation, other)):
                if buffer.number >= len(getattr(operations[holder], f"{buffer.side}s")):
                    raise source.error(place, f"{holder} has no {buffer.side} {buffer.number + 1}.")
    needs = {name: {b.operation for b in op.sources.values()} for name, op in operations.items()}
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        name = error.args[1][0]
        raise source.error(("operations", name, "made_from"), f"{name} needs itself.") from None


def check_flag_boards(path: Path, manifest: Manifest, boards: Sequence[Board]) -> None:
    """Flags under a misspelt board would be dropped unseen. A name unlike any may be the user's."""
    known = [EVERY_BOARD, *board_files(), *(tag for board in boards for tag in board.tags)]
    known += [name for cpu, facts in known_cpus().items() for name in (cpu, facts.family)]
    for name in manifest.cflags.keys() - set(known):
        if get_close_matches(name.lower(), [t for board in boards for t in board.tags], cutoff=0.8):
            raise document.load(path).error(("cflags", name), unknown("board", name, known))
