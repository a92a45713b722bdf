"""From the names in a run back to a board and a scheme, for their macros and to link them."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from fourqbench import paths
from fourqbench.build.firmware import BuildError, size_together
from fourqbench.build.record import hash_of
from fourqbench.build.size import Size
from fourqbench.build.toolchain import Toolchain
from fourqbench.errors import InputError, choose
from fourqbench.measure.session import target_of
from fourqbench.pick.candidates import Candidate
from fourqbench.plan.boards import Board, find_board
from fourqbench.plan.memories import WARM_CACHES
from fourqbench.plan.points import make_point, resolve_options, spell
from fourqbench.plan.schemes import Scheme, find_scheme
from fourqbench.results.model import Run
from fourqbench.results.provenance import describe_manifest


class RunSources:
    """The board and the schemes that a run names, loaded when first needed."""

    def __init__(self, run: Run, board: str) -> None:
        self._info, self._board_name = run.info, board
        self._schemes: dict[str, Scheme] = {}

    @cached_property
    def board(self) -> Board:
        folders = [paths.ROOT / folder for folder in self._info.board_dirs]
        return find_board(self._board_name, [folder for folder in folders if folder.is_dir()])

    def resolve(self, scheme: str, names: Sequence[str]) -> str:
        """The name of a scheme that the user gave by name or by path."""
        if scheme not in names and Path(scheme).exists():
            loaded = find_scheme(str(Path(scheme).absolute()))
            scheme, self._schemes[loaded.name] = loaded.name, loaded
        return choose("scheme", scheme, names)

    def scheme(self, name: str) -> Scheme:
        if name not in self._schemes:
            place = self._info.schemes.get(name)
            try:
                self._schemes[name] = find_scheme(place or name, paths.ROOT)
            except InputError as error:
                raise InputError(f"{error} Give the folder of {name} with --scheme.") from None
        return self._schemes[name]

    def _as_measured(self, candidate: Candidate) -> Scheme:
        """The candidate's scheme, unless its options now stand for other macros than in the run."""
        scheme = self.scheme(candidate.rows[0].scheme)
        now = describe_manifest(scheme)
        then = self._info.manifests.get(scheme.name, now)
        chosen = spell(candidate.options).split()
        was, is_now = ({**m.defines, **{c: m.macros.get(c) for c in chosen}} for m in (then, now))
        was["cflags"], is_now["cflags"] = str(then.cflags), str(now.cflags)
        for name in sorted(was.keys() | is_now.keys()):
            if was.get(name) != is_now.get(name):
                raise InputError(
                    f"{scheme.path}: {name} was {was.get(name)} in this run, and is "
                    f"{is_now.get(name)} now. Run the sweep again."
                )
        return scheme

    def link(self, candidate: Candidate) -> Size:
        scheme = self._as_measured(candidate)
        operations = [row.operation for row in candidate.rows]
        point = make_point(self.board, scheme, operations[0], candidate.options)
        try:
            return size_together(target_of(replace(point, options=candidate.options)), operations)
        except BuildError as error:
            raise InputError(f"cannot link {' and '.join(operations)}: {error}") from None

    def build_flags(self, candidate: Candidate) -> str:
        scheme = self._as_measured(candidate)
        options = resolve_options(self.board, scheme, candidate.options)
        macros = {**scheme.manifest.defines, **scheme.macros(self.board, options)}
        settings = scheme.settings(self.board, options)
        flags = [f"-{settings.opt}", *["-flto"] * settings.lto, *scheme.cflags(self.board)]
        return shlex.join([*flags, *(f"-D{name}={macros[name]}" for name in sorted(macros))])

    def warnings(self, candidate: Candidate) -> Iterator[str]:
        name = candidate.rows[0].scheme
        digest = self.scheme(name).sources.digest
        if self._info.sources.get(name, digest) != digest:
            yield f"the sources of {name} have changed since this run."
        if files := [n for n, was in self._info.inputs.items() if hash_of(n) not in ("", was)]:
            yield f"{files[0]} has changed since this run."
        settings = self.scheme(name).settings(self.board, candidate.options)
        if Toolchain.of(self.board, settings.compiler).guest:
            yield f"these figures are {settings.compiler}'s, which build_flags cannot choose."
        for row in candidate.rows:
            yield from (f"{row.operation}: {note}." for note in row.notes if note != WARM_CACHES)
            if not row.checked:
                yield f"{row.operation} has no known answers, so its result is unchecked."
