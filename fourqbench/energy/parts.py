"""Chips and batteries, as their YAML files describe them."""

import math
from bisect import bisect
from typing import Self

from pydantic import Field, model_validator

from fourqbench.document import Strict
from fourqbench.energy import constant as c
from fourqbench.units import Clock, show_clock

SAME_CLOCK = 0.01  # sources round: 7.37 MHz is the MICAz's 7.3728
USUAL_HIT_RATE = 0.75  # that of straight code, which finds three of a line's four words in cache


class Part(Strict):
    """What every model file has."""

    description: str = ""
    extends: str | None = None  # a model of the same kind, whose keys fill in the missing ones


class Active(Strict):
    """What a chip draws while computing at one clock, in one of three forms."""

    clock: Clock | None = None
    cache_hits: c.Fraction | None = None  # on a chip with FRAM: the rate at which this holds
    current: c.Current | None = None
    current_per_clock: c.CurrentPerClock | None = None
    energy_per_cycle: c.EnergyPerCycle | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if sum(map(bool, (self.current, self.current_per_clock, self.energy_per_cycle))) != 1:
            raise ValueError("give one of current, current_per_clock and energy_per_cycle")
        if self.current and not self.clock:
            raise ValueError("a current needs the clock at which it was taken")
        if self.current and not self.current.at("best"):
            raise ValueError("the current must be above zero")
        return self

    def joules(self, volts: float, case: c.Case) -> float:
        """The energy of a cycle, whichever form is given."""
        if self.current and self.clock:
            return self.current.at(case) * volts / self.clock
        return c.at(self.current_per_clock, case) * volts + c.at(self.energy_per_cycle, case)


class Chip(Part):
    """A microcontroller."""

    voltage: c.Voltage
    active: list[Active] = Field(min_length=1)
    sleep_current: c.Current | None = None  # in the deepest mode that keeps RAM and a timer
    wake_time: c.Pause | None = None  # from that mode, spent at the active current

    def sleep_watts(self, case: c.Case = "typical") -> float:
        """The draw between activities."""
        return c.at(self.sleep_current, case) * self.voltage.value

    def wake_seconds(self, case: c.Case = "typical") -> float:
        """The time from sleep to the first instruction."""
        return c.at(self.wake_time, case)

    def wake_joules(self, clock_hz: float, case: c.Case = "typical") -> float:
        """The energy of waking once."""
        return self.wake_seconds(case) * clock_hz * self.joules_per_cycle(clock_hz, case)

    def joules_per_cycle(
        self, clock_hz: float, case: c.Case = "typical", hit_rate: float | None = None
    ) -> float:
        """Between two clocks the current is linear; beyond them the energy per cycle is flat."""
        hits = USUAL_HIT_RATE if hit_rate is None else hit_rate

        def joules(clock: float | None) -> float:
            entries = reversed([entry for entry in self.active if entry.clock == clock])
            volts = self.voltage.value
            return _between({e.cache_hits or 0: e.joules(volts, case) for e in entries}, hits)

        clocks = self._clocks_around(clock_hz)
        if len(clocks) < 2:
            return joules(clocks[0] if clocks else None)
        return _between({clock: clock * joules(clock) for clock in clocks}, clock_hz) / clock_hz

    def extrapolation(self, clock_hz: float) -> str:
        """How the energy at `clock_hz` follows from other clocks; empty if it was taken there."""
        clocks = self._clocks_around(clock_hz)
        if not clocks:
            return "extrapolated from a current per MHz with no stated clock"
        if len(clocks) == 2:
            return f"interpolated between currents at {' and '.join(map(show_clock, clocks))}"
        if math.isclose(clocks[0], clock_hz, rel_tol=SAME_CLOCK):
            return ""
        return f"extrapolated from a current at {show_clock(clocks[0])}"

    def assumption(self, clock_hz: float, hit_rate: float | None) -> str:
        """`extrapolation`, and the hit rate assumed for cycles that record none."""
        assumed = hit_rate is None and any(entry.cache_hits is not None for entry in self.active)
        hits = f"taken at an assumed {USUAL_HIT_RATE:.0%} of FRAM cache hits" if assumed else ""
        return " and ".join(filter(None, [self.extrapolation(clock_hz), hits]))

    def _clocks_around(self, clock_hz: float) -> list[float]:
        """The entries' clock that matches, or else the nearest one on each side that has any."""
        clocks = sorted({entry.clock for entry in self.active if entry.clock})
        if same := [one for one in clocks if math.isclose(one, clock_hz, rel_tol=SAME_CLOCK)]:
            return [min(same, key=lambda one: abs(one - clock_hz))]
        index = bisect(clocks, clock_hz)
        return clocks[max(0, index - 1) : index + 1]


def _between(points: dict[float, float], x: float) -> float:
    """Linear between `points`, and flat beyond them."""
    xs = sorted(points)
    index = bisect(xs, x)
    left, right = xs[max(0, index - 1)], xs[min(index, len(xs) - 1)]
    share = (x - left) / (right - left) if right > left else 0
    return points[left] + share * (points[right] - points[left])


class Battery(Part):
    """A cell or a pack."""

    voltage: c.Voltage
    capacity: c.Capacity
    usable: c.UsableFraction
    self_discharge: c.LossRate | None = None
    pulse_limit: c.Limit | None = None
    shelf_life: c.Span | None = None  # in seconds; no lifetime is longer

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.usable.at("worst"):
            raise ValueError("usable must be above zero")
        return self

    def usable_joules(self, case: c.Case = "typical") -> float:
        """The energy that a node can draw."""
        return self.capacity.at(case) * self.voltage.value * self.usable.at(case)

    def self_discharge_watts(self, case: c.Case = "typical") -> float:
        """A steady leak, as a share of the whole capacity."""
        return self.capacity.at(case) * self.voltage.value * c.at(self.self_discharge, case)
