"""The host's side of the serial protocol, which src/port/serial.c describes."""

import binascii
import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import serial

from fourqbench.measure.interface import RunnerError
from fourqbench.measure.mailbox import stopped

BAUD = 38400
BLANK_IMAGE_ID = bytes.fromhex("9e4fb127d3680ce5")

_FLAG, _ESCAPE = b"\x7e", b"\x7d"
_BOOTED, _HELLO, _REQUEST, _STARTED, _MEASURED, _REPLY = b"BHQSMR"
_GREETING = struct.Struct("<8sI")
_MEASUREMENT = struct.Struct("<4I")
_LONGEST_FRAME = 2**22  # twice the largest mailbox with every byte escaped

_POLL_SECONDS = 0.05
_ANSWER_SECONDS = 1.0  # for an idle chip to answer, besides the time on the wire
_BOOT_SECONDS = 10.0
_ATTEMPTS = 4


class ChipRestartedError(Exception):
    """The firmware booted again in the middle of a request."""


class ChipSilentError(Exception):
    """The firmware took a request and never finished it."""


@dataclass(frozen=True)
class Greeting:
    """Who is on the line."""

    image_id: bytes
    clock_hz: int  # 0 if the clock would not start


@dataclass(frozen=True)
class Exchange:
    """What the chip said about one request."""

    count: int
    empty_count: int
    return_cycles: int
    stack_bytes: int
    mailbox: bytes
    seconds: float  # around the operation, by the host's clock


@dataclass(frozen=True)
class _Frame:
    kind: int
    number: int
    payload: bytes
    arrived: float


def _encode(kind: int, number: int, payload: bytes) -> bytes:
    body = bytes([kind, number]) + payload
    body += binascii.crc_hqx(body, 0xFFFF).to_bytes(2, "big")
    return _FLAG + body.replace(_ESCAPE, b"\x7d\x5d").replace(_FLAG, b"\x7d\x5e") + _FLAG


def _decode(stuffed: bytes) -> _Frame | None:
    body = stuffed.replace(b"\x7d\x5e", _FLAG).replace(b"\x7d\x5d", _ESCAPE)
    if len(body) < 4 or binascii.crc_hqx(body, 0xFFFF):
        return None
    return _Frame(body[0], body[1], body[2:-2], time.monotonic())


class SerialLink:
    """A conversation with the firmware. Anything on the line that is no frame is passed over."""

    def __init__(self, line: serial.Serial) -> None:
        self._line = line
        self._number = 0
        self._unfinished = b""
        self._heard = 0  # bytes since the host last spoke

    def greet(self) -> Greeting:
        """Wait out the boot loader, and ask the firmware who it is."""
        deadline, noise = time.monotonic() + _BOOT_SECONDS, 0
        self._number += 1
        while time.monotonic() < deadline:
            again = self._send(_HELLO, b"")
            while time.monotonic() < again:
                for frame in self._receive():
                    if frame.kind == _HELLO and len(frame.payload) == _GREETING.size:
                        return Greeting(*_GREETING.unpack(frame.payload))
            noise += self._heard
        hint = (
            f"{noise:,} bytes came but no frame. Check the chip's clock and fuses"
            if noise
            else "nothing came. Check the port, the wiring and the power"
        )
        raise RunnerError(f"{self._line.port}: no answer in {_BOOT_SECONDS:.0f} s: {hint}")

    def request(self, mailbox: bytes, stack_limit: int, seconds: float) -> Exchange:
        """Run a request that may take `seconds`; again, if the line damages a frame."""
        for _ in range(_ATTEMPTS):
            frames = self._attempt(struct.pack("<I", stack_limit) + mailbox, seconds)
            if _REPLY in frames and stopped(frames[_REPLY].payload):  # perhaps before it was timed
                return Exchange(0, 0, 0, 0, frames[_REPLY].payload, 0)
            if frames.keys() >= {_STARTED, _MEASURED, _REPLY}:
                count, empty, ret, stack = _MEASUREMENT.unpack(frames[_MEASURED].payload)
                took = frames[_MEASURED].arrived - frames[_STARTED].arrived
                return Exchange(count, empty, ret, stack, frames[_REPLY].payload, took)
        raise RunnerError(
            f"{self._line.port}: a request or reply was lost {_ATTEMPTS} times. Check the wiring"
        )

    def _attempt(self, payload: bytes, seconds: float) -> dict[int, _Frame]:
        """The answers that came whole, by kind."""
        self._number = self._number % 255 + 1
        accept_by = self._send(_REQUEST, payload)
        finish_by = accept_by + seconds + _wire_seconds(2 * len(payload))
        frames: dict[int, _Frame] = {}
        last_byte = time.monotonic()
        while _REPLY not in frames:
            heard = self._heard
            for frame in self._receive():
                if frame.kind == _BOOTED:
                    raise ChipRestartedError
                # An operation that overruns its stack may spoil the number in later answers.
                if frame.number == self._number or _STARTED in frames:
                    frames[frame.kind] = frame
            now = time.monotonic()
            last_byte = now if self._heard > heard else last_byte
            reply_damaged = self._heard > len(payload) and now > last_byte + _ANSWER_SECONDS
            if reply_damaged or (not frames and now > accept_by):
                break
            if now > finish_by:
                raise ChipSilentError
        return frames

    def _send(self, kind: int, payload: bytes) -> float:
        """Returns the time by which an idle chip will have answered."""
        frame = _encode(kind, self._number, payload)
        self._heard = 0
        self._line.write_timeout = patience = _ANSWER_SECONDS + _wire_seconds(len(frame))
        self._line.write(frame)
        return time.monotonic() + patience

    def _receive(self) -> list[_Frame]:
        data = self._line.read(self._line.in_waiting or 1)
        self._heard += len(data)
        *whole, self._unfinished = (self._unfinished[-_LONGEST_FRAME:] + data).split(_FLAG)
        return [frame for frame in map(_decode, whole) if frame]


def _wire_seconds(length: int) -> float:
    return 10 * length / BAUD


@contextmanager
def open_link(port: str) -> Iterator[SerialLink]:
    """Open a serial device. Failing to, or losing it later, is a `RunnerError`."""
    try:
        line = serial.Serial(port, BAUD, timeout=_POLL_SECONDS, exclusive=True)
    except OSError as error:
        raise RunnerError(f"{port}: cannot use the port: {error.strerror or error}") from None
    try:
        with line:
            yield SerialLink(line)
    except OSError as error:
        raise RunnerError(f"{port}: lost the port. Was the board unplugged? ({error})") from None
