"""Requests and replies in the layout of `src/mailbox.h`, with guards around every buffer."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from fourqbench.build.image import GUARD_BYTES, arena_bytes, stride
from fourqbench.plan.operation import MAX_INPUTS, MAX_OUTPUTS

_REQUEST = struct.Struct(f"<{2 + 2 * (MAX_INPUTS + MAX_OUTPUTS)}I")
_REPLY = struct.Struct("<IBBH7I")
HEADER_BYTES = _REQUEST.size + _REPLY.size
_IN_FLASH = 0xFFFF_FFFF
_GUARD = b"\x5c"
POISON = b"\xa5"
_COMPLEMENT = bytes(range(255, -1, -1))


class Stop(IntEnum):
    """Why the C library ended a case, as in `src/libc.h`."""

    EXITED = 1
    ABORTED = 2
    ASSERTED = 3
    HEAP_FULL = 4
    BAD_FREE = 5


@dataclass(frozen=True)
class Answer:
    """What the firmware left in the mailbox."""

    outputs: tuple[bytes, ...]  # each with all its room
    written: int  # the length of the first, by the adapter's word
    refused: bool
    interrupts: int
    damage: str  # what the operation broke that was not its own, if anything
    heap: tuple[int, int, int]  # the peak, and the bytes in use before and after
    stop: tuple[int, int, int]  # a `Stop` or 0, and its two details


def stopped(mailbox: bytes) -> bool:
    """Whether a reply tells of a `Stop`."""
    return len(mailbox) >= HEADER_BYTES and _REPLY.unpack_from(mailbox, _REQUEST.size)[-3] != 0


class MailboxRequest:
    """One call's buffers. Outputs start as the complement of `expected`: no stale byte passes.

    An input that is a number stands for that many bytes of the image's message in flash.
    """

    def __init__(
        self,
        inputs: Sequence[bytes | int],
        output_sizes: Sequence[int],
        arena_size: int,
        expected: Sequence[bytes] | None = None,
        misalign: int = 0,
        message_length: int = 0,
        told_sizes: Sequence[int] = (),  # of the outputs, if less than their room
    ) -> None:
        known = [*(expected or ()), *[b""] * len(output_sizes)]
        poison = [
            value.translate(_COMPLEMENT).ljust(size, POISON)
            for value, size in zip(known, output_sizes, strict=False)
        ]
        values = [*inputs, *poison]
        if arena_bytes(len(value) for value in values if isinstance(value, bytes)) > arena_size:
            raise ValueError(f"the buffers do not fit an arena of {arena_size} bytes")
        self._arena = bytearray(_GUARD * arena_size)
        spans = []
        position = GUARD_BYTES
        for value in values:
            if isinstance(value, int):
                spans.append((_IN_FLASH, value))
                continue
            start = position + misalign
            self._arena[start : start + len(value)] = value
            spans.append((start, len(value)))
            position += stride(len(value))
        self._inputs, self._outputs = spans[: len(inputs)], spans[len(inputs) :]
        self._message_length = message_length
        told = [*told_sizes, *output_sizes[len(told_sizes) :]]
        self._told = [(start, size) for (start, _), size in zip(self._outputs, told, strict=True)]

    def pack(self, stack_top: int) -> bytes:
        """The whole mailbox."""
        spans = [
            *self._inputs,
            *[(0, 0)] * (MAX_INPUTS - len(self._inputs)),
            *self._told,
            *[(0, 0)] * (MAX_OUTPUTS - len(self._outputs)),
        ]
        numbers = (number for span in spans for number in span)
        header = _REQUEST.pack(stack_top, *numbers, self._message_length)
        return header + bytes(_REPLY.size) + self._arena

    def unpack(self, mailbox: bytes) -> Answer:
        """Read the reply to this request."""
        clobbered, refused, handler_failed, interrupts, written, *rest = _REPLY.unpack_from(
            mailbox, _REQUEST.size
        )
        arena = mailbox[HEADER_BYTES : HEADER_BYTES + len(self._arena)]
        outputs = tuple(arena[start : start + length] for start, length in self._outputs)
        if clobbered:
            numbers = ", ".join(str(n) for n in range(32) if clobbered >> n & 1)
            damage = f"corrupted callee-saved register: number {numbers}"
        elif handler_failed:
            damage = "wrong answer in the interrupt handler"
        else:
            damage = self._stray_write(arena, outputs)
        heap, stop = (rest[0], rest[1], rest[2]), (rest[3], rest[4], rest[5])
        return Answer(outputs, written, bool(refused), interrupts, damage, heap, stop)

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
