"""An operation's entry in a manifest, and the sizes that follow from a message's length."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from fourqbench.document import OneOrMore, Strict
from fourqbench.numerals import parse_count

MAX_INPUTS = 6  # as in src/bench.h
MAX_OUTPUTS = 4
MAX_BUFFER_BYTES = 4_000_000  # all buffers of a case together
USUAL_LENGTH = 64
ANY, RANDOM = "any", "random"  # inputs of no fixed size; only the first can be the message
_RANDOM_BYTES = 32
_LENGTH = re.compile(r"length(?:\+(\d{1,7}))?")

Bytes = Annotated[int, Field(ge=0, le=MAX_BUFFER_BYTES)]


def _size(*words: str) -> BeforeValidator:
    def parse(size: Any) -> int | str:
        text = "".join(str(size).lower().split())
        text = (
            ANY if text in ("variable", "none") else re.sub(r"^(\d+)\+length$", r"length+\1", text)
        )
        if text in words or _LENGTH.fullmatch(text):
            return text
        try:
            number = parse_count(text, thousands=",")
        except ValueError:
            kinds = ", ".join(("length", "length+16", *words))
            problem = f"{str(size)[:40]!r} is neither a number of bytes nor one of {kinds}"
            raise ValueError(problem) from None
        if number > MAX_BUFFER_BYTES:
            raise ValueError(f"{number:,} is past the limit of {MAX_BUFFER_BYTES:,} bytes")
        return number

    return BeforeValidator(parse)


Size = Annotated[int | str, _size()]
InputSize = Annotated[int | str, _size(ANY, RANDOM)]


def besides_length(size: int | str) -> int | None:
    """The N of `length+N`; None for any other size."""
    match = _LENGTH.fullmatch(str(size))
    return int(match[1] or 0) if match else None


def at_length(size: int | str, length: int) -> int:
    """A size that is fixed or follows the message."""
    return size if isinstance(size, int) else length + (besides_length(size) or 0)


class Buffer(NamedTuple):
    """An input or output, of `operation` or else of the one that names it."""

    operation: str
    side: Literal["input", "output"]
    number: int  # from 0

    @classmethod
    def parse(cls, text: str) -> "Buffer":
        """From words such as `sign output 1`."""
        match = re.fullmatch(r"\s*(?:(\w+)\s+)?(?i:(in|out)put)\s*([1-9])\s*", text)
        if not match:
            raise ValueError(f"{text[:40]!r} is not a buffer such as `input 2` or `sign output 1`")
        side: Any = f"{match[2].lower()}put"
        return cls(match[1] or "", side, int(match[3]) - 1)


_BufferName = Annotated[str, AfterValidator(lambda text: Buffer.parse(text) and text)]
_InputNumber = Annotated[int, Field(ge=1, le=MAX_INPUTS)]


class Operation(Strict):
    """What the harness must know of one operation."""

    description: str = ""
    options: OneOrMore[str] | None = None  # None: all of the scheme's
    only: dict[str, OneOrMore[str]] = {}
    inputs: Annotated[OneOrMore[InputSize], Field(max_length=MAX_INPUTS)] = []
    outputs: Annotated[OneOrMore[Size], Field(max_length=MAX_OUTPUTS)] = []
    scratch: Size = 0  # room to write in after the last output
    tx_bytes: Size = 0
    rx_bytes: Size = 0
    streams: bool = False  # it reads its message with bench_piece
    secrets: OneOrMore[_InputNumber] | None = None
    derived_inputs: dict[_InputNumber, str] = {}  # from the secrets
    constant_time: bool = False
    zeroes_outputs: bool = False
    max_cycles: Annotated[int, Field(gt=0, le=10**11)] = 1_000_000_000
    made_up_inputs: Annotated[OneOrMore[Bytes], Field(max_length=MAX_INPUTS)] | None = None
    cases_per_point: Annotated[int, Field(ge=1)] | None = (
        None  # the most that `run` times, and refuses
    )
    samples: Annotated[int, Field(ge=1, le=10_000)] = 1  # how many made-up cases, if cycles vary
    answers_from: str = ""  # another operation, whose known answers hold for this one too
    made_from: dict[_BufferName, _BufferName] = {}  # with no known answer, from other operations
    authenticates: _InputNumber | None = None  # then a changed copy of this one must be refused

    @model_validator(mode="after")
    def _check_message(self) -> "Operation":
        sizes = (*self.outputs, self.scratch, self.tx_bytes, self.rx_bytes)
        if self.message is None and (self.streams or any(isinstance(s, str) for s in sizes)):
            raise ValueError("it has no message: give one of its inputs the size `length`")
        if (self.authenticates or 0) > len(self.inputs):
            raise ValueError(f"it authenticates input {self.authenticates}, which it lacks")
        return self

    @property
    def message(self) -> int | None:
        """The index of the input that gives the length: the first so sized, or the only `any`."""
        sized = [n for n, size in enumerate(self.inputs) if besides_length(size) is not None]
        loose = [n for n, size in enumerate(self.inputs) if size == ANY]
        return sized[0] if sized else loose[0] if len(loose) == 1 else None

    @property
    def made_up_length(self) -> int:
        """The message's length where neither a sweep nor a known answer gives one."""
        if self.message is None or len(self.made_up_inputs or ()) <= self.message:
            return USUAL_LENGTH
        return self.length_of([bytes(size) for size in self.made_up_inputs or ()])

    def length_of(self, inputs: Sequence[bytes]) -> int:
        """The length of the message among these inputs; 0 if the operation has none."""
        if self.message is None or len(inputs) <= self.message:
            return 0
        return max(0, len(inputs[self.message]) - (besides_length(self.inputs[self.message]) or 0))

    def input_sizes(self, length: int) -> list[int]:
        """The lengths of inputs that the harness makes up, where there is no known answer."""
        loose = {ANY: USUAL_LENGTH, RANDOM: _RANDOM_BYTES}
        sizes = [loose.get(str(size), at_length(size, length)) for size in self.inputs]
        sizes = sizes if self.made_up_inputs is None else list(self.made_up_inputs)
        for index, size in enumerate(self.inputs[: len(sizes)]):
            if index == self.message or besides_length(size) is not None:
                sizes[index] = at_length(size, length)
        return sizes

    def output_sizes(self, length: int) -> list[int]:
        """The lengths of its outputs."""
        return [at_length(size, length) for size in self.outputs]

    def output_room(self, length: int) -> list[int]:
        """The same with the scratch, which is a buffer of its own only if there is no output."""
        *others, last = self.output_sizes(length) or [0]
        room = last + at_length(self.scratch, length)
        return [*others, room] if self.outputs or room else []

    def is_past_limit(self, inputs: Sequence[bytes]) -> bool:
        """Whether no firmware has room for these inputs and their outputs."""
        outputs = self.output_sizes(self.length_of(inputs))
        return sum(map(len, inputs)) + sum(outputs) > MAX_BUFFER_BYTES

    def misfit(self, inputs: Sequence[bytes], outputs: Sequence[bytes] | None) -> str:
        """Why these cannot be a case's buffers, or "" if they can."""
        if self.is_past_limit(inputs):
            return f"its buffers are past the limit of {MAX_BUFFER_BYTES:,} bytes"
        sizes = self.output_sizes(self.length_of(inputs))
        problem = _misfit(inputs, self.inputs or [ANY] * min(len(inputs), MAX_INPUTS), "input")
        return problem or ("" if outputs is None else _misfit(outputs, sizes, "output"))

    @property
    def sources(self) -> dict[Buffer, Buffer]:
        """`made_from`, parsed."""
        return {Buffer.parse(own): Buffer.parse(other) for own, other in self.made_from.items()}


def _misfit(values: Sequence[bytes], sizes: Sequence[int | str], kind: str) -> str:
    if len(values) != len(sizes):
        return f"it has {len(values)} {kind}s; the operation has {len(sizes)}"
    for number, (value, size) in enumerate(zip(values, sizes, strict=True), 1):
        if isinstance(size, int) and len(value) != size:
            return f"{kind} {number} has {len(value)} bytes; the manifest says {size}"
    return ""
