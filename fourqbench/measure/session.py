"""Calling one operation on its target: send inputs, get outputs, cycles and stack."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from fourqbench.build.firmware import Build, DoesNotFitError, build
from fourqbench.build.recipe import BuildTarget
from fourqbench.measure.batch import Batch, moved
from fourqbench.measure.mailbox import MailboxRequest
from fourqbench.measure.placement import IN_FLASH, placements
from fourqbench.measure.registry import find_runner
from fourqbench.measure.result import Result, noted
from fourqbench.plan.boards import Board, board_files, find_board
from fourqbench.plan.points import Point, make_point
from fourqbench.plan.schemes import Scheme, find_scheme


def target_of(point: Point, extra_flags: Sequence[str] = ()) -> BuildTarget:
    """The build that holds a point."""
    transport = find_runner(point.runner).transport
    return BuildTarget(
        point.board, point.scheme, point.build_options, transport, tuple(extra_flags)
    )


@dataclass(frozen=True)
class Session:
    """A point with its firmware built."""

    point: Point
    build: Build

    @property
    def elf(self) -> Path:
        """The firmware. Raises `DoesNotFitError` or `BuildError` if there is none."""
        return self.build.elf(self.point.operation)

    @property
    def timed_elf(self) -> Path:
        """The firmware with room for the point's own cases, whatever their length."""
        calls = [case.inputs for case in (*self.point.timed_cases()[0], *self.point.known.refusals)]
        *tried, last = placements(self.build.target, self.point.operation, calls, 0)
        for way in tried:
            with suppress(DoesNotFitError):
                return self.build.elf(way.image)
        return self.build.elf(last.image)

    def call(
        self,
        calls: Sequence[Sequence[bytes]],
        *,
        expected: Sequence[Sequence[bytes] | None] | None = None,
        misalign: Sequence[int] | None = None,
        profile: bool = False,
        interrupt_seed: int | None = None,
        trace: bool = False,
        log_bytes: int = 0,
    ) -> list[Result]:
        """Run the operation on each list of inputs, ending early with the first fault.

        `expected` only chooses the poison. `misalign` shifts each call's buffers by 0 to 3 bytes.
        Raises `DoesNotFitError` if the chip has too little memory for them.
        """
        wishes = {"profile": profile, "interrupt_seed": interrupt_seed, "trace": trace}
        errors: list[DoesNotFitError] = []
        for way in placements(self.build.target, self.point.operation, calls, log_bytes):
            try:
                self.build.elf(way.image)  # before requests are made that may be far too large
                requests = [
                    MailboxRequest(
                        call.inputs,
                        call.room,
                        way.image.arena_bytes,
                        expected[n] if expected else None,
                        misalign[n] if misalign else 0,
                        call.length,
                        call.sizes,
                    )
                    for n, call in enumerate(way.calls)
                ]
                return noted(Batch(self.point, self.build, way, requests, wishes).run(), way.note)
            except DoesNotFitError as error:
                errors += [] if way.note == IN_FLASH else [error]
        raise errors[-1]

    def on_stand_in(self) -> "Session | None":
        """The same on a board that only a simulator has, with far more memory."""
        board = None if self.point.port else self.point.board.stand_in
        return Session(*moved(self.point, self.build, board)) if board else None

    def on_host(self) -> "Session | None":
        """The same on this computer, with those of the scheme's options that it has."""
        scheme = self.point.scheme
        board = next(b for b in map(find_board, board_files()) if b.file.build.cpu == "host")
        if not scheme.supports(board):
            return None
        options = {
            name: value
            for name, value in self.point.build_options.items()
            if name in scheme.manifest.options
            and value in scheme.manifest.options[name].values_on(board.tags)
        }
        return open_session(board, scheme, self.point.operation, options)


def open_session(
    board: str | Board,
    scheme: str | Path | Scheme,
    operation: str,
    options: Mapping[str, object] | None = None,
    *,
    extra_flags: Sequence[str] = (),
    runner: str | None = None,
) -> Session:
    """Build one operation. For injected interrupts, pass `-DBENCH_INTERRUPTS` as an extra flag."""
    point = make_point(
        board if isinstance(board, Board) else find_board(board),
        scheme if isinstance(scheme, Scheme) else find_scheme(str(scheme)),
        operation,
        options,
    )
    point = replace(point, runner=runner or point.runner)
    return Session(point, build(target_of(point, extra_flags), [point.operation]))
