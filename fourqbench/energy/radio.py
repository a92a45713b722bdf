"""Radios, as their YAML files describe them. The package `link` prices their messages."""

import math
from typing import Self

from pydantic import Field, model_validator

from fourqbench.document import Strict
from fourqbench.energy import constant as c
from fourqbench.energy.parts import Part

ATT_HEADERS = 4 + 3  # L2CAP's, and a notification's or a write command's

_PER_BIT = ("tx_energy_per_bit", "rx_energy_per_bit")
_FRAMED = ("voltage", "tx_current", "rx_current", "frame_payload")
_PROTOCOLS = ("ble", "ieee802154", "lorawan")
_FRAMED_ONLY = ("bit_rate", "lora", "frame_overhead", "fragment_overhead", "ack", "turnaround")
_BETWEEN_FRAMES = ("sleep_current", "wake_up", "ramp")


class LoRa(Strict):
    """The settings of a LoRa modem."""

    spreading_factor: int = Field(ge=7, le=12)
    bandwidth: c.Bandwidth
    coding_rate: int = Field(default=1, ge=1, le=4)  # 1 is 4/5, 4 is 4/8
    preamble_symbols: int = Field(default=8, ge=0, le=65535)
    crc: bool = True
    implicit_header: bool = False

    @property
    def symbol_seconds(self) -> float:
        return (1 << self.spreading_factor) / self.bandwidth

    def seconds(self, size: int) -> float:
        """A packet's time on air, by Semtech's formula."""
        spreading, symbol = self.spreading_factor, self.symbol_seconds
        low_rate = symbol > 0.016  # SF11 and SF12 at 125 kHz
        bits = 8 * size + 16 * self.crc - 4 * spreading + 28 - 20 * self.implicit_header
        blocks = math.ceil(max(bits, 0) / (4 * (spreading - 2 * low_rate)))
        return (self.preamble_symbols + 12.25 + (self.coding_rate + 4) * blocks) * symbol


class Phase(Strict):
    """A stretch of time at one mean current."""

    time: c.Pause
    current: c.Current


class Ble(Strict):
    """What a Bluetooth peripheral adds to its frames."""

    typical_interval: c.Span  # between connection events
    clock_error: c.Share  # of both sleep clocks together


class Ieee802154(Strict):
    """What a sleepy end device adds to its frames."""

    typical_interval: c.Span  # between polls
    poll: c.ByteCount  # a data request, on air


class LoRaWan(Strict):
    """What a class A device adds to its frames."""

    timing_error: c.Pause  # for which a receive window allows, either way


class Radio(Part):
    """Either an energy per payload bit, or currents, a frame format and perhaps a protocol."""

    tx_energy_per_bit: c.EnergyPerBit | None = None
    rx_energy_per_bit: c.EnergyPerBit | None = None
    voltage: c.Voltage | None = None
    tx_current: c.Current | None = None
    rx_current: c.Current | None = None
    sleep_current: c.Current | None = None
    wake_up: list[Phase] = []  # each time that the radio leaves its sleep
    ramp: c.Pause | None = None  # from awake to on air, at the receiver's current
    bit_rate: c.BitRate | None = None
    lora: LoRa | None = None
    frame_payload: c.ByteCount | None = None
    frame_overhead: c.ByteCount | None = None
    fragment_overhead: c.ByteCount | None = None  # taken from the payload when a message is split
    ack: c.ByteCount | None = None
    turnaround: c.Pause | None = None  # spent listening, before and after an acknowledgement
    ble: Ble | None = None
    ieee802154: Ieee802154 | None = None
    lorawan: LoRaWan | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        per_bit = any(getattr(self, key) for key in _PER_BIT)
        for key in _PER_BIT if per_bit else _FRAMED:
            if not getattr(self, key):
                raise ValueError(f"the key {key!r} is missing")
        headers = size(self.fragment_overhead) + (ATT_HEADERS if self.ble else 0)
        if per_bit:
            for key in (*_FRAMED, *_FRAMED_ONLY, *_BETWEEN_FRAMES, *_PROTOCOLS):
                if getattr(self, key):
                    raise ValueError(f"{key!r} has no effect beside an energy per bit")
        elif bool(self.bit_rate) == bool(self.lora):
            raise ValueError("give either bit_rate or lora")
        elif size(self.frame_payload) <= headers:
            raise ValueError("frame_payload leaves no room for data")
        elif sum(bool(getattr(self, key)) for key in _PROTOCOLS) > 1:
            raise ValueError("give only one of ble, ieee802154 and lorawan; set the others to null")
        return self

    def sleep_watts(self, case: c.Case = "typical") -> float:
        """The draw between messages."""
        return c.at(self.sleep_current, case) * self.voltage.value if self.voltage else 0.0

    def seconds(self, length: int) -> float:
        """The time on air of a frame of `length` bytes, headers included; 0 for no frame."""
        if self.lora:
            return self.lora.seconds(length) if length else 0.0
        assert self.bit_rate
        return 8 * length / self.bit_rate.value


def size(constant: c.ByteCount | None) -> int:
    """A size in whole bytes; one that a model leaves out counts as zero."""
    return round(constant.value) if constant else 0
