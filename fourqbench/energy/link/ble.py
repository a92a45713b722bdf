"""A Bluetooth Low Energy peripheral. The protocol's figures are as in the stack Apache NimBLE."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from fourqbench.energy.constant import Case, at
from fourqbench.energy.link.base import Idle, Link, Traffic, Transfer, Use, exactly, interval
from fourqbench.energy.radio import ATT_HEADERS, size
from fourqbench.units import show_span

LIMITS = {"connection_interval": (0.0075, 4.0), "advertising_interval": (0.02, 10.24)}
JITTER = 16e-6  # by which a peripheral listens early, even with perfect clocks

ADVERTISING_BYTE = 8e-6  # seconds: it is always at 1 Mbit/s
ADVERTISING_CHANNELS = 3
ADVERTISING_DELAY = 0.005  # the mean of 0 to 10 ms, added to each interval
ADVERTISING_DATA = 31  # the most, and the default
BEACON_HEADERS = 3 + 4  # the flags, and the header of a maker's own data
PACKET_START = 1 + 4  # preamble and access address: so long does it take to hear no answer
EMPTY_ADVERTISEMENT = PACKET_START + 2 + 6 + 3  # header, address, CRC
CONNECT_REQUEST = PACKET_START + 2 + 34 + 3
SET_UP_EVENTS = 10  # assumed: to agree on features, lengths and encryption, and to disconnect


@dataclass(frozen=True)
class Connected(Link):
    """Stays connected. A message goes as notifications or write commands, one in each packet."""

    keys: ClassVar[tuple[str, ...]] = ("connection_interval",)

    def __post_init__(self) -> None:
        for key, (least, most) in LIMITS.items():
            seconds = getattr(self.settings, key)
            if seconds and not least <= round(seconds, 9) <= most:
                raise ValueError(f"Bluetooth allows {key} from {exactly(least)} to {exactly(most)}")

    def idle(self, case: Case = "typical") -> Idle:
        assert self.radio.ble
        seconds, every = self._connection
        early = Use(rx=seconds * self.radio.ble.clock_error.at(case))
        phrase = f"connected, with an event {every}"
        return self._recurring(self._empty_event(case) + early, seconds, phrase, case)

    def answer_seconds(self) -> float:
        """The peer answers in the next event."""
        return self._connection[0]

    @property
    def _connection(self) -> tuple[float, str]:
        assert self.radio.ble
        return interval(self.settings.connection_interval, self.radio.ble.typical_interval)

    def _frames(self, payload: int, sending: bool) -> dict[int, int]:
        return self._split(payload, size(self.radio.frame_payload), ATT_HEADERS)

    def _message(self, frames: dict[int, int], sending: bool, case: Case) -> Use:
        """The packets follow one another in one event, in place of its two empty ones."""
        empty = self.radio.seconds(size(self.radio.ack))
        replaced = Use(empty, empty + 2 * at(self.radio.turnaround, case))
        return self._exchanges(frames, sending, case) * self._attempts + replaced * -1

    def _empty_event(self, case: Case) -> Use:
        empty = self.radio.seconds(size(self.radio.ack))
        return self._wake(case) + Use(empty, JITTER + empty + at(self.radio.turnaround, case))


@dataclass(frozen=True)
class Advertising(Connected):
    """Advertises, and takes a connection for each message that no advertisement can carry."""

    keys = ("advertising_interval", "advertising_data")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self._data > ADVERTISING_DATA:
            raise ValueError(f"Bluetooth allows advertising_data of up to {ADVERTISING_DATA} bytes")

    def transfer(self, size: int, sending: bool, case: Case = "typical") -> Transfer:
        if self._is_beacon(size, sending):
            return Transfer()
        return super().transfer(size, sending, case)

    def idle(self, case: Case = "typical") -> Idle:
        gaps = at(self.radio.ramp, case) + at(self.radio.turnaround, case)
        sending = (EMPTY_ADVERTISEMENT + self._data) * ADVERTISING_BYTE
        channel = Use(sending, gaps + PACKET_START * ADVERTISING_BYTE)
        event = Use(wakes=1) + channel * ADVERTISING_CHANNELS
        phrase = f"advertising {self._data} bytes every {exactly(self._interval)}"
        return self._recurring(event, self._interval + ADVERTISING_DELAY, phrase, case)

    def answer_seconds(self) -> float:
        """A connection that is made for one exchange may be as fast as Bluetooth allows."""
        return LIMITS["connection_interval"][0]

    def breaches(self, traffic: Sequence[Traffic]) -> list[str]:
        rate = sum(1 / t.every for t in traffic if t.size and self._is_beacon(t.size, t.sending))
        if round(rate * self._interval, 9) <= 1:
            return []
        return [
            f"a message every {show_span(1 / rate)} does not fit in one advertisement every "
            f"{exactly(self._interval)}. Advertise more often, or stay connected."
        ]

    def notes(self, traffic: Sequence[Traffic]) -> list[str]:
        notes = super().notes(traffic)
        kinds = {self._is_beacon(t.size, t.sending) for t in traffic}
        if True in kinds:
            notes.append(
                f"Messages of up to {self._room} bytes ride in the advertisements, at no "
                "further cost and unacknowledged."
            )
        if False in kinds:
            notes.append(
                f"Each message received, or longer than {self._room} bytes, takes a "
                f"connection of its own, assumed to need {SET_UP_EVENTS} events."
            )
        return notes

    @property
    def _interval(self) -> float:
        assert self.settings.advertising_interval
        return self.settings.advertising_interval

    @property
    def _data(self) -> int:
        given = self.settings.advertising_data
        return ADVERTISING_DATA if given is None else given

    @property
    def _room(self) -> int:
        return max(self._data - BEACON_HEADERS, 0)

    def _is_beacon(self, payload: int, sending: bool) -> bool:
        return sending and payload <= self._room

    def _message(self, frames: dict[int, int], sending: bool, case: Case) -> Use:
        request = Use(rx=CONNECT_REQUEST * ADVERTISING_BYTE)
        set_up = request + self._empty_event(case) * SET_UP_EVENTS
        return set_up + super()._message(frames, sending, case)
