"""An activity's steps in numbers, once it is known which scheme does each."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from fourqbench.energy.formula import evaluate
from fourqbench.energy.libraries import Library, Timing, UnpricedError
from fourqbench.energy.scenario import Activity
from fourqbench.energy.task import SCHEME_SIZES, SIGNATURE, Procedure, Task, role_of
from fourqbench.errors import InputError

MAX_BYTES = 1 << 31


@dataclass(frozen=True)
class LibraryCall:
    """An operation of a library."""

    library: Library
    operation: str

    @property
    def sample(self) -> Timing:
        """Any of its timings: the sizes are the same in all."""
        return max(self.library.timings[self.operation], key=lambda timing: len(timing.others))


@dataclass(frozen=True)
class Compute:
    """`length` is None for the message that was timed."""

    call: LibraryCall
    length: int | None
    times: int


@dataclass(frozen=True)
class Message:
    size: int
    sending: bool
    times: int = 1


@dataclass(frozen=True)
class Wait:
    seconds: float


Work = tuple[Compute | Message | Wait, ...]


class UnknownSizeError(UnpricedError):
    """A library does not tell one of its sizes."""

    def __init__(self, library: Library, size: str) -> None:
        super().__init__(f"its `{size}` size is not on record. Run its sweep again")
        self.library = library


def payload_only(activity: Activity) -> Work:
    """An activity without its task."""
    return _messages(activity.send, activity.receive)


def message_sizes(work: Work, sending: bool) -> list[int]:
    """The bytes of each step that sends, or of each that receives."""
    return [s.size * s.times for s in work if isinstance(s, Message) and s.sending == sending]


def round_trips(work: Work) -> int:
    """How often the device sends, and must have the answer before it sends again."""
    turns = [sending for sending, _ in groupby(s.sending for s in work if isinstance(s, Message))]
    return max(sum(turns) - 1, 0)


def spell_out(
    activity: Activity, task: Task, procedure: Procedure, calls: Mapping[str, LibraryCall]
) -> Work:
    """The steps of one occurrence. `calls` are by pattern; a step with none is left out."""
    if procedure.declared:
        return _declared(activity, procedure, calls)
    used = set()

    @cache
    def size_of(name: str) -> int:
        used.add(name)
        if name in task.sizes:
            return size(task.sizes[name])
        return _scheme_size(name, calls) if name in SCHEME_SIZES else getattr(activity, name)

    def size(formula: str) -> int:
        if not 0 <= (found := evaluate(formula, size_of)) <= MAX_BYTES:
            raise InputError(f"in the task {activity.do}, {formula!r} is below 0 or over 2 GB.")
        return found

    work: list[Compute | Message | Wait] = []
    for step in procedure.steps:
        if step.compute in calls:
            length = size(step.length) if step.length else None
            work.append(Compute(calls[step.compute], length, step.times))
        elif step.wait:
            work.append(Wait(step.wait * step.times))
        elif formula := step.send or step.receive:
            work.append(Message(size(formula), bool(step.send), step.times))
    send, receive = (0 if name in used else getattr(activity, name) for name in ("send", "receive"))
    return (*work, *_messages(send, receive))


def _declared(activity: Activity, procedure: Procedure, calls: Mapping[str, LibraryCall]) -> Work:
    """The payload travels in one message with the key, signature or tag."""
    send, receive = activity.send, activity.receive
    computing = []
    for step in procedure.steps:
        call = calls[step.compute]
        timing = call.sample
        length = _payload_of(timing, activity) if timing.length is not None else 0
        computing.append(Compute(call, length or None, step.times))
        out, back = timing.air if length else (timing.figure.tx_bytes, timing.figure.rx_bytes)
        send, receive = send + out, receive + back
    return (*computing, *_messages(send, receive))


def _payload_of(timing: Timing, activity: Activity) -> int:
    """The bytes that an operation with a message works on."""
    figure = timing.figure
    sends, receives = bool(figure.tx_bytes), bool(figure.rx_bytes)
    if role_of(figure.operation) == SIGNATURE:
        sends = not (receives := figure.operation.startswith("verify"))
    if sends == receives:
        return activity.send + activity.receive
    return activity.send if sends else activity.receive


def _messages(send: int, receive: int) -> Work:
    return tuple(Message(size, out) for size, out in ((send, True), (receive, False)) if size)


def _scheme_size(name: str, calls: Mapping[str, LibraryCall]) -> int:
    telling = [call for call in calls.values() if call.operation.startswith(SCHEME_SIZES[name])]
    if not telling:
        raise InputError(f"the size {name!r} comes from a step that must not be optional.")
    call = telling[0]
    if name == "signing_key":
        if not call.library.signing_key:
            raise UnknownSizeError(call.library, name)
        return call.library.signing_key
    out, back = call.sample.air
    if call.operation.startswith("kem_encapsulate"):
        return out if name == "ciphertext" else back
    return max(out, back)
