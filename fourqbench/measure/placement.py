"""Where a call's buffers go. A message that is too long for RAM is streamed, or read from flash."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fourqbench.build.image import Image, arena_bytes
from fourqbench.build.recipe import BuildTarget
from fourqbench.plan.cases import PIECE, long_message
from fourqbench.plan.operation import MAX_OUTPUTS

STREAMED = f"message streamed in pieces of {len(PIECE)} bytes"
IN_FLASH = "message in flash"


@dataclass(frozen=True)
class Buffers:
    """One call's. An input that is a number is that much of the message in flash."""

    inputs: list[bytes | int]
    sizes: list[int]  # of the outputs
    room: list[int]  # the same with the scratch and any log
    length: int


@dataclass(frozen=True)
class Placement:
    """An image, and each call's buffers in it."""

    image: Image
    calls: list[Buffers]
    note: str = ""


def placements(
    target: BuildTarget, operation: str, calls: Sequence[Sequence[bytes]], log_bytes: int
) -> Iterator[Placement]:
    """The ways to run these calls, the plainest first."""
    spec, usual = target.scheme.manifest.operations[operation], target.image(operation)

    def placed(note: str = "") -> Placement:
        laid = []
        for inputs in calls:
            length = spec.length_of(inputs)
            room = spec.output_room(length)
            if log_bytes:  # it is always the last that the firmware has
                room = [*room, *[0] * (MAX_OUTPUTS - 1 - len(room)), log_bytes]
            held: list[bytes | int] = list(inputs)
            if note and spec.message is not None and _repeats(inputs[spec.message]):
                held[spec.message] = PIECE if note == STREAMED else len(inputs[spec.message])
            laid.append(Buffers(held, spec.output_sizes(length), room, length))
        arenas = (
            arena_bytes([*(len(i) for i in call.inputs if isinstance(i, bytes)), *call.room])
            for call in laid
        )
        in_flash = [i for call in laid for i in call.inputs if isinstance(i, int)]
        image = Image(operation, max([usual.arena_bytes, *arenas]), max(in_flash, default=0))
        return Placement(image, laid, note)

    yield (in_ram := placed())
    flash_bytes = target.board.file.upload.maximum_size or 0
    has_one_address_space = not target.toolchain.file.ram_offset
    other = placed(STREAMED if spec.streams else IN_FLASH)
    possible = spec.streams or (
        has_one_address_space and other.image.flash_message_bytes < flash_bytes
    )
    if possible and other.image.arena_bytes < in_ram.image.arena_bytes:
        yield other


def _repeats(message: bytes) -> bool:
    return len(message) > len(PIECE) and message == long_message(len(message))
