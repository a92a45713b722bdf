"""Requests and replies in the layout of `src/mailbox.h`, with guards around every buffer."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from fourqbench.plan.manifest import MAX_INPUTS, MAX_OUTPUTS

_REQUEST = struct.Struct(f"<I{2 * (MAX_INPUTS + MAX_OUTPUTS)}H")
_REPLY = struct.Struct("<IBBH")
HEADER_BYTES = _REQUEST.size + _REPLY.size
_GUARD = b"\x5c"
_GUARD_BYTES = 4
POISON = b"\xa5"


@dataclass(frozen=True)
class Answer:
    """What the firmware left in the mailbox."""

    outputs: tuple[bytes, ...]
    refused: bool
    interrupts: int
    damage: str  # what the operation broke that was not its own, if anything


def _stride(length: int) -> int:
    """Room for a buffer at any misalignment up to 3, and a guard; a multiple of 8."""
    return (length + 3 + _GUARD_BYTES + 7) // 8 * 8


def arena_bytes(lengths: Sequence[int]) -> int:
    """The arena that buffers of these lengths need."""
    return _GUARD_BYTES + sum(map(_stride, lengths))


class Request:
    """One call's buffers. Outputs start as the complement of `expected`: no stale byte passes."""

    def __init__(
        self,
        inputs: Sequence[bytes],
        output_sizes: Sequence[int],
        arena_size: int,
        expected: Sequence[bytes] | None = None,
        misalign: int = 0,
    ) -> None:
        poison = [bytes(b ^ 0xFF for b in value) for value in expected or ()]
        poison = poison or [POISON * size for size in output_sizes]
        if arena_bytes([*map(len, inputs), *output_sizes]) > arena_size:
            raise ValueError(f"the buffers do not fit an arena of {arena_size} bytes")
        self._arena = bytearray(_GUARD * arena_size)
        spans = []
        position = _GUARD_BYTES
        for value in (*inputs, *poison):
            start = position + misalign
            self._arena[start : start + len(value)] = value
            spans.append((start, len(value)))
            position += _stride(len(value))
        self._inputs, self._outputs = spans[: len(inputs)], spans[len(inputs) :]

    def pack(self, stack_top: int) -> bytes:
        """The whole mailbox."""
        spans = [
            *self._inputs,
            *[(0, 0)] * (MAX_INPUTS - len(self._inputs)),
            *self._outputs,
            *[(0, 0)] * (MAX_OUTPUTS - len(self._outputs)),
        ]
        header = _REQUEST.pack(stack_top, *(number for span in spans for number in span))
        return header + _REPLY.pack(0, 0, 0, 0) + self._arena

    def unpack(self, mailbox: bytes) -> Answer:
        """Read the reply to this request."""
        clobbered, refused, handler_failed, interrupts = _REPLY.unpack_from(mailbox, _REQUEST.size)
        arena = mailbox[HEADER_BYTES : HEADER_BYTES + len(self._arena)]
        outputs = tuple(arena[start : start + length] for start, length in self._outputs)
        if clobbered:
            numbers = ", ".join(str(n) for n in range(32) if clobbered >> n & 1)
            damage = f"corrupted callee-saved register: number {numbers}"
        elif handler_failed:
            damage = "wrong answer in the interrupt handler"
        else:
            damage = self._stray_write(arena, outputs)
        return Answer(outputs, bool(refused), interrupts, damage)

    def _stray_write(self, arena: bytes, outputs: Sequence[bytes]) -> str:
        allowed = bytearray(self._arena)
        for (start, length), value in zip(self._outputs, outputs, strict=True):
            allowed[start : start + length] = value
        if allowed == arena:
            return ""
        for number, (start, length) in enumerate(self._inputs, 1):
            if arena[start : start + length] != allowed[start : start + length]:
                return f"overwrote its input {number}"
        return "wrote outside its output buffers"
