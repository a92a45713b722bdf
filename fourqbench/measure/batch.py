"""Running requests on a chip, and finding how much RAM they need if it has too little."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fourqbench import elf
from fourqbench.build.firmware import Build, DoesNotFitError, build
from fourqbench.measure.interface import Job, MemoryMap, RunnerError
from fourqbench.measure.mailbox import MailboxRequest
from fourqbench.measure.placement import Placement
from fourqbench.measure.registry import find_runner
from fourqbench.measure.result import HEAP_FULL, Result, noted, result_of
from fourqbench.plan.boards import Board
from fourqbench.plan.points import Point

STACK_NOTE = "stack in "  # and the name of a memory other than RAM
_SLOW_STACK = "stack too large for the fastest RAM"
_OVERFLOW = "stack overflow"
_SHORT_MESSAGE = 1024
_CYCLES_PER_BYTE = 20_000  # that a longer one adds to the limit; far above any cipher on any chip
_PAINT_MARGIN = 32  # a real chip cannot tell its stack from a heap that comes this near

Stack = tuple[int, int]  # its top and its limit


class NeedsMoreRamError(DoesNotFitError):
    """It has `results` if the calls ran, in memory that only a simulator has."""

    results: Sequence[Result] = ()


def chip_of(point: Point) -> MemoryMap:
    """The point's chip, as runners see it."""
    file = point.board.file
    clock_hz, wait_states = point.settings.clock_hz, point.settings.wait_states
    return MemoryMap(
        mcu=file.build.mcu,
        flash_start=file.build.flash_start,
        flash_bytes=file.upload.maximum_size or 0,
        ram_start=file.build.ram_start,
        ram_bytes=file.upload.maximum_ram_size or 0,
        clock_hz=clock_hz,
        wait_states=wait_states,
        settings={
            **point.board.memory_settings,
            **file.bench.runner_settings,
            **({"port": point.port} if point.port else {}),
        },
    )


def moved(point: Point, built: Build, board: Board) -> tuple[Point, Build]:
    """The same point and build for a board with other memory."""
    return replace(point, board=board), build(replace(built.target, board=board), [point.operation])


@dataclass(frozen=True)
class Batch:
    """Calls of one image, from one reset. `wishes` are fields of a `Job`."""

    point: Point
    build: Build
    way: Placement
    requests: Sequence[MailboxRequest]
    wishes: Mapping[str, Any]

    def run(self) -> list[Result]:
        """A result for each request, up to the first fault. Raises `DoesNotFitError`."""
        results = self._run(self._stack)
        fault = results[-1].fault if results else ""
        # Nothing guards the heap from the stack, nor on a real chip the variables, so there an
        # overflow may be any fault.
        unguarded = self.point.port or (self._chip.ram_bytes and "malloc" in self._symbols)
        if fault.startswith((_OVERFLOW, HEAP_FULL)) or (fault and unguarded):
            return self._run_with_more_room(results[-1]) or results
        return results

    def _run_with_more_room(self, failed: Result) -> list[Result]:
        """Empty if that explains nothing, as when an injected interrupt's handler overflowed."""
        board, is_real = self.point.board, bool(self.point.port)
        if whole := board.with_all_ram:
            return noted(self._on(whole).run(), _SLOW_STACK)
        spare = board.file.bench.spare_stack
        top, limit = (self._address(f"__spare_stack_{end}") for end in ("top", "limit"))
        if has_spare := top - limit > self._room and (spare.real or not is_real):
            results = self._run((top, limit))
            if spare.real and not results[-1].fault:
                return noted(results, f"{STACK_NOTE}{spare.name}")
        elif board.stand_in and not is_real:
            other = self._on(board.stand_in)
            results = other._run(other._stack)
        else:
            results = [failed]
        if results[-1].fault == HEAP_FULL:
            raise self._too_small(results[-1:], exact=False)
        if results[-1].fault:
            return results if has_spare else []
        if self._crowded(*_most(results)):
            raise self._too_small(results, exact=True)
        return []

    def _on(self, board: Board) -> "Batch":
        point, built = moved(self.point, self.build, board)
        return replace(self, point=point, build=built)

    @cached_property
    def _chip(self) -> MemoryMap:
        return chip_of(self.point)

    @cached_property
    def _symbols(self) -> dict[str, int]:
        return elf.symbols(self.build.elf(self.way.image))

    def _address(self, name: str) -> int:
        """A stack symbol as the CPU sees it; 0 on the host, whose runner makes its own stack."""
        offset = self.build.target.toolchain.file.ram_offset
        return self._symbols.get(name, 0) % offset if offset else self._symbols.get(name, 0)

    @cached_property
    def _stack(self) -> Stack:
        top = self._address("__operation_stack_top")
        if not top and "__stack_top" in self._symbols:
            top = (
                self._address("__stack_top") - self.build.target.toolchain.file.harness_stack_bytes
            )
        return top, self._address("__stack_limit")

    @property
    def _room(self) -> int:
        """For the stack and the heap together."""
        return self._stack[0] - self._stack[1]

    def _crowded(self, stack: int, heap: int) -> bool:
        margin = _PAINT_MARGIN if self.point.port and heap else 0
        return bool(self._chip.ram_bytes) and stack + heap + margin > self._room

    def _too_small(self, results: Sequence[Result], *, exact: bool) -> DoesNotFitError:
        available, (stack, heap) = self._chip.ram_bytes, _most(results)
        fixed = available - self._room
        harness = fixed - self.build.size(self.point.operation).ram_bytes
        shares = (("stack", stack), ("heap", heap), ("the harness's", harness))
        listed = ", ".join(f"{size:,} {name}" for name, size in shares if size)
        detail = f" ({listed.replace(' ', ' of them ', 1)})"
        error = NeedsMoreRamError("RAM", fixed + stack + heap, available, detail, exact=exact)
        error.results = results if exact else ()
        return error

    def _run(self, stack: Stack) -> list[Result]:
        point, image, calls = self.point, self.build.elf(self.way.image), self.way.calls
        longest = max((call.length for call in calls), default=0)
        cycles = point.spec.max_cycles + _CYCLES_PER_BYTE * max(0, longest - _SHORT_MESSAGE)
        packed = [request.pack(stack[0]) for request in self.requests]
        job = Job(image, self._chip, packed, *stack, cycles, board=point.board, **self.wishes)
        replies = find_runner(point.runner).run(job)
        if len(replies) != len(packed) and not (replies and replies[-1].fault):
            raise RunnerError(f"{point.runner} answered {len(replies)} of {len(packed)}")
        results: list[Result] = []
        for request, call, reply in zip(self.requests, calls, replies, strict=False):
            result = Result(fault=reply.fault)
            if not reply.fault:
                result = result_of(reply, request.unpack(reply.mailbox), call.sizes, image)
            in_ram = stack == self._stack and result.stack_bytes
            if in_ram and self._crowded(result.stack_bytes, result.heap_bytes):
                result = Result(fault=f"{_OVERFLOW}: it reached the heap")
            results.append(result)
            if result.fault:
                break
        done = len(results) - 1
        if done > 1 and results[-1].fault and sum(r.kept_bytes for r in results[1:done]) > 0:
            # What earlier calls leaked may be the cause, so start afresh, with a call to warm up.
            way = replace(self.way, calls=[calls[0], *calls[done:]])
            rest = replace(self, way=way, requests=[self.requests[0], *self.requests[done:]])
            return results[:done] + rest._run(stack)[1:]
        return results


def _most(results: Sequence[Result]) -> tuple[int, int]:
    """The deepest stack and the largest heap."""
    return max(r.stack_bytes for r in results), max(r.heap_bytes for r in results)
