"""What every link answers: the price of a message, the idle cost, and the protocol's limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from fourqbench.energy.constant import Case, Span, at
from fourqbench.energy.link.settings import LinkSettings
from fourqbench.energy.radio import Radio, size
from fourqbench.units import show_span


@dataclass(frozen=True)
class Traffic:
    """One message that recurs. A count of `n` in each period `p` is `every=p / n`."""

    size: int  # payload bytes
    sending: bool
    every: float  # seconds


@dataclass(frozen=True)
class Transfer:
    """One message, sent or received."""

    joules: float = 0.0
    seconds: float = 0.0  # with the radio on; unknown, and so zero, in a per-bit model
    frames: int = 0  # with none lost
    air_bytes: int = 0  # of those frames, with headers and acknowledgements
    elapsed: float = 0.0  # for which the link can carry nothing else


@dataclass(frozen=True)
class Idle:
    """What a link costs with nothing to say, apart from the radio's sleep current."""

    watts: float = 0.0
    duty: float = 0.0  # the share of the time that the radio is on
    phrase: str = ""  # "connected, with an event every 1 s (a typical interval)"
    event_joules: float = 0.0


@dataclass(frozen=True)
class Use:
    """What a radio does: its seconds of sending and of listening, and how often it wakes."""

    tx: float = 0.0
    rx: float = 0.0
    wakes: float = 0.0
    waiting: float = 0.0  # seconds asleep, before the link is free again

    def __add__(self, other: Self) -> "Use":
        tx, rx = self.tx + other.tx, self.rx + other.rx
        return Use(tx, rx, self.wakes + other.wakes, self.waiting + other.waiting)

    def __mul__(self, times: float) -> "Use":
        return Use(self.tx * times, self.rx * times, self.wakes * times, self.waiting * times)


@dataclass(frozen=True)
class Link:
    """A radio in use. This one has no protocol: it resends lost frames and is free when idle."""

    keys: ClassVar[tuple[str, ...]] = ()  # of LinkSettings, those that apply

    radio: Radio
    settings: LinkSettings
    frame_loss: float = 0.0

    def transfer(self, size: int, sending: bool, case: Case = "typical") -> Transfer:
        """One message of `size` payload bytes, with its resends, on top of the idle cost."""
        radio = self.radio
        if not size:
            return Transfer()
        if not radio.voltage:
            per_bit = radio.tx_energy_per_bit if sending else radio.rx_energy_per_bit
            return Transfer(joules=8 * size * at(per_bit, case) * self._attempts, air_bytes=size)
        frames = self._frames(size, sending)
        use = self._message(frames, sending, case)
        joules, seconds = self._price(use, case)
        on_air = sum(number * (length + self._ack_bytes) for length, number in frames.items())
        return Transfer(joules, seconds, sum(frames.values()), on_air, seconds + use.waiting)

    def idle(self, case: Case = "typical") -> Idle:
        """The events that keep the link alive."""
        return Idle()

    def answer_seconds(self) -> float:
        """The least wait for the answer to a message, beyond the time of their transfers."""
        return 0.0

    def breaches(self, traffic: Sequence[Traffic]) -> list[str]:
        """A sentence for each limit of the protocol that all of `traffic` together breaks."""
        return []

    def notes(self, traffic: Sequence[Traffic]) -> list[str]:
        """A sentence for each assumption that the price of `traffic` rests on."""
        given = self.settings.model_dump(exclude_none=True)
        return [f"{key} has no effect on this radio." for key in given if key not in self.keys]

    @property
    def _attempts(self) -> float:
        """How often a frame is sent, on average, if each loss is made good."""
        return 1 / (1 - self.frame_loss)

    @property
    def _ack_bytes(self) -> int:
        return size(self.radio.ack)

    def _frames(self, payload: int, sending: bool) -> dict[int, int]:
        """How many frames there are of each length on air."""
        return self._split(payload, size(self.radio.frame_payload))

    def _split(self, payload: int, room: int, headers: int = 0) -> dict[int, int]:
        """Frames that hold `room` bytes, of which `headers` are not the payload's."""
        if payload > room - headers:
            headers += size(self.radio.fragment_overhead)
        room, overhead = max(1, room - headers), size(self.radio.frame_overhead) + headers
        full, rest = divmod(payload, room)
        counts = {room + overhead: full} | ({rest + overhead: 1} if rest else {})
        return {length: number for length, number in counts.items() if number}

    def _message(self, frames: dict[int, int], sending: bool, case: Case) -> Use:
        return self._wake(case) + self._exchanges(frames, sending, case) * self._attempts

    def _wake(self, case: Case) -> Use:
        return Use(rx=at(self.radio.ramp, case), wakes=1)

    def _exchanges(self, frames: dict[int, int], sending: bool, case: Case) -> Use:
        """Each frame once, with its acknowledgement and two turnarounds."""
        count = sum(frames.values())
        data = sum(number * self.radio.seconds(length) for length, number in frames.items())
        acks = count * self.radio.seconds(size(self.radio.ack))
        gaps = 2 * count * at(self.radio.turnaround, case)
        return Use(data, acks + gaps) if sending else Use(acks, data + gaps)

    def _price(self, use: Use, case: Case) -> tuple[float, float]:
        """The joules, and the seconds with the radio on."""
        radio = self.radio
        assert radio.voltage
        phases = [(use.wakes * phase.time.at(case), phase.current) for phase in radio.wake_up]
        draws = [(use.tx, radio.tx_current), (use.rx, radio.rx_current), *phases]
        charge = sum(seconds * at(current, case) for seconds, current in draws)
        return charge * radio.voltage.value, sum(seconds for seconds, _ in draws)

    def _recurring(self, event: Use, seconds: float, phrase: str, case: Case) -> Idle:
        joules, busy = self._price(event, case)
        return Idle(joules / seconds, busy / seconds, phrase, joules)


def interval(given: float | None, typical: Span) -> tuple[float, str]:
    """The scenario's interval or else the typical one, and the words that say which."""
    seconds = given or typical.value
    return seconds, f"every {exactly(seconds)}{'' if given else ' (a typical interval)'}"


def exactly(seconds: float) -> str:
    """A setting as one would write it, with no padding: `7.5 ms`, `1 s`."""
    if seconds >= 60:
        return show_span(seconds)
    return f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1e3:g} ms"
