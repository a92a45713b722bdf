"""A LoRaWAN device of class A. The regions and windows are as in Semtech's stack LoRaMac-node."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from fourqbench.energy.constant import Case
from fourqbench.energy.link.base import Idle, Link, Traffic, Use
from fourqbench.energy.radio import LoRa, size
from fourqbench.units import show_span

Rate = tuple[int, float]  # a spreading factor and a bandwidth

EMPTY_FRAME = 12  # the header without a port, and the integrity code
FIRST_WINDOW, SECOND_WINDOW = 1.0, 2.0  # seconds after an uplink
WINDOW_SYMBOLS = 6  # of the preamble, that a receiver needs
HOUR = 3600  # over which a duty cycle is counted


@dataclass(frozen=True)
class Region:
    """A band's rules. Payloads are the most that the application may put in a frame."""

    uplinks: dict[Rate, int]
    answers: dict[Rate, tuple[Rate, int]]  # the first window's rate and payload, where they differ
    second_window: Rate
    duty_cycle: float | None


_EU868 = {12: 51, 11: 51, 10: 51, 9: 115, 8: 242, 7: 242}
_US915 = {10: 11, 9: 53, 8: 125, 7: 242}
REGIONS = {
    "EU868": Region(
        uplinks={(sf, 125e3): most for sf, most in _EU868.items()} | {(7, 250e3): 242},
        answers={},
        second_window=(12, 125e3),
        duty_cycle=0.01,
    ),
    "US915": Region(
        uplinks={(sf, 125e3): most for sf, most in _US915.items()} | {(8, 500e3): 242},
        answers={(sf, 125e3): ((sf, 500e3), 242) for sf in _US915}
        | {(8, 500e3): ((7, 500e3), 242)},
        second_window=(12, 500e3),
        duty_cycle=None,
    ),
}


@dataclass(frozen=True)
class ClassA(Link):
    """Sleeps until it has something to send, and listens twice after each uplink."""

    keys = ("region", "confirmed", "rx2_spreading_factor")

    def idle(self, case: Case = "typical") -> Idle:
        region = self._region_name + ("" if self.settings.region else " (the default region)")
        confirmed = "confirmed" if self._confirmed else "unconfirmed"
        factor = self.settings.rx2_spreading_factor
        choices = f"{region}, {confirmed}" + (f", second window at SF{factor}" if factor else "")
        return Idle(phrase=f"LoRaWAN class A in {choices}, silent between messages")

    def breaches(self, traffic: Sequence[Traffic]) -> list[str]:
        name, limit, found = self._region_name, self._region.duty_cycle, []
        if self._rate not in self._region.uplinks:
            found.append(
                f"{name} has no uplink at SF{self._rate[0]} and {self._rate[1] / 1e3:g} kHz. For "
                "bare LoRa packets, set `lorawan: null` in the radio's file."
            )
        duty = sum(self._sending_seconds(t) / t.every for t in traffic)
        if limit and duty > limit:
            found.append(
                f"the device sends for {duty:.2%} of the time, and {name} allows {limit:.0%}. "
                "Send less, or at a lower spreading factor."
            )
        uplinks = sum(self._count(t) / t.every for t in traffic if t.sending)
        if sum(1 / t.every for t in traffic if t.size and not t.sending) > uplinks * (1 + 1e-9):
            found.append(
                "a device of class A can only receive after it has sent, and this one receives "
                "more often than it sends. Add an activity that sends."
            )
        return found

    def notes(self, traffic: Sequence[Traffic]) -> list[str]:
        notes, name, limit = super().notes(traffic), self._region_name, self._region.duty_cycle
        if split := [t for t in traffic if self._count(t) > 1]:
            longest = max(split, key=self._count)
            notes.append(
                f"{name} allows {self._room(longest.sending)} bytes a frame at this rate, so "
                f"messages are split: the longest in {self._count(longest):,} frames."
            )
        slowest = max(map(self._sending_seconds, traffic), default=0)
        if limit and slowest > limit * HOUR:
            notes.append(f"The duty cycle spreads one message over {show_span(slowest / limit)}.")
        if self.frame_loss and not self._confirmed and traffic:
            notes.append(
                f"Frames are unconfirmed, so the {self.frame_loss:.0%} that are lost are not sent "
                "again. `confirmed: true` prices resending."
            )
        return notes

    @property
    def _region_name(self) -> str:
        return self.settings.region or "EU868"

    @property
    def _region(self) -> Region:
        return REGIONS[self._region_name]

    @property
    def _confirmed(self) -> bool:
        """By default, only if the radio's file has an acknowledgement."""
        chosen = self.settings.confirmed
        return bool(size(self.radio.ack)) if chosen is None else chosen

    @property
    def _attempts(self) -> float:
        return super()._attempts if self._confirmed else 1

    @property
    def _ack_bytes(self) -> int:
        return (size(self.radio.ack) or EMPTY_FRAME) if self._confirmed else 0

    @property
    def _rate(self) -> Rate:
        assert self.radio.lora
        return self.radio.lora.spreading_factor, self.radio.lora.bandwidth

    def _downlink(self, rate: Rate | None = None) -> LoRa:
        """The modem at `rate`, by default the first window's. Downlinks have no CRC."""
        assert self.radio.lora
        factor, bandwidth = rate or self._region.answers.get(self._rate, (self._rate, 0))[0]
        changes = {"spreading_factor": factor, "bandwidth": bandwidth, "crc": False}
        return self.radio.lora.model_copy(update=changes)

    def _room(self, sending: bool) -> int:
        own = size(self.radio.frame_payload)
        if not sending and self._rate in self._region.answers:
            return min(own, self._region.answers[self._rate][1])
        return min(own, self._region.uplinks.get(self._rate, own))

    def _frames(self, payload: int, sending: bool) -> dict[int, int]:
        return self._split(payload, self._room(sending))

    def _count(self, message: Traffic) -> int:
        return sum(self._frames(message.size, message.sending).values())

    def _sending_seconds(self, message: Traffic) -> float:
        frames = self._frames(message.size, message.sending)
        return self._message(frames, message.sending, "typical").tx if frames else 0

    def _empty_window(self, modem: LoRa, case: Case) -> Use:
        assert self.radio.lorawan
        early_or_late = 2 * self.radio.lorawan.timing_error.at(case) / modem.symbol_seconds
        symbols = max(WINDOW_SYMBOLS, math.ceil(2 * WINDOW_SYMBOLS - 8 + early_or_late))
        return self._wake(case) + Use(rx=symbols * modem.symbol_seconds)

    def _message(self, frames: dict[int, int], sending: bool, case: Case) -> Use:
        count, wake, answer = sum(frames.values()), self._wake(case), self._downlink()
        factor, bandwidth = self._region.second_window
        rate = self.settings.rx2_spreading_factor or factor, bandwidth
        second = self._empty_window(self._downlink(rate), case)
        silence = self._empty_window(answer, case) + second + Use(waiting=SECOND_WINDOW)
        heard, lost = wake + Use(waiting=FIRST_WINDOW), count * (self._attempts - 1)
        if sending:
            air = sum(number * self.radio.seconds(length) for length, number in frames.items())
            after = heard + Use(rx=answer.seconds(self._ack_bytes)) if self._confirmed else silence
            return (wake * count + Use(tx=air)) * self._attempts + after * count + silence * lost
        # The first frame answers an uplink that is priced elsewhere. Each further one, and each
        # that is lost, needs an empty uplink to open its window, which also confirms the last.
        air = sum(number * answer.seconds(length) for length, number in frames.items())
        fetch = wake + Use(tx=self.radio.seconds(EMPTY_FRAME))
        return Use(rx=air) + (fetch + heard) * (count - 1) + (fetch + silence) * lost
