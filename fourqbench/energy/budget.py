"""A device's mean power, by use."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from fourqbench.energy.catalog import Node, Scenario
from fourqbench.energy.constant import Case
from fourqbench.energy.cost import row_hit_rate
from fourqbench.energy.libraries import Library, Timing
from fourqbench.energy.link import Traffic
from fourqbench.energy.task import HELPERS, Procedure, role_of
from fourqbench.energy.work import Compute, LibraryCall, Message, Wait, Work, round_trips
from fourqbench.results.figures import Figure, group

USES = {  # key: heading
    "computing": "Computing",
    "radio": "Messages",
    "link": "Idle link",
    "sleep": "Sleep",
    "fixed": "Fixed",
    "self_discharge": "Self-discharge",
}


@dataclass(frozen=True, eq=False)
class DeviceBuild:
    """A device's firmware: each activity's work, and one build of each library that does it."""

    work: Sequence[Work]  # by activity
    timings: Mapping[LibraryCall, Timing]
    procedures: Sequence[Procedure] = ()

    @property
    def figures(self) -> list[Figure]:
        return [timing.figure for timing in self.timings.values()]

    @cached_property
    def libraries(self) -> dict[Library, list[Figure]]:
        calls = group(self.timings, lambda call: call.library)
        return {own: [self.timings[call].figure for call in same] for own, same in calls.items()}

    @property
    def scheme(self) -> str:
        return " + ".join(filter(None, self.names))

    @cached_property
    def names(self) -> tuple[str, str]:
        """Its main schemes, and those that only add a cipher or a hash."""
        main = [
            library
            for library, figures in self.libraries.items()
            if any(role_of(figure.operation) not in HELPERS for figure in figures)
        ] or list(self.libraries)
        helpers = [library for library in self.libraries if library not in main]
        return _names(main) or "No cryptography", _names(helpers)

    @property
    def options(self) -> str:
        """The options that differ from the board's defaults, under their scheme if need be."""
        parts = []
        for library, figures in self.libraries.items():
            rows = (figure.row for figure in figures if figure.row)
            if pairs := sorted({pair for row in rows for pair in row.build_changes.split()}):
                name = [f"{library.title}:"] * (len(self.libraries) > 1)
                parts.append(" ".join([*name, *pairs]))
        return "; ".join(parts)

    @property
    def operations(self) -> str:
        """An operation that stands in for a whole task shows its multiple."""
        multiples = {way.estimate for way in self.procedures if way.declared} - {1}
        names = (
            f"{step.times} × " * (step.times in multiples) + step.call.operation
            for step, _ in self.computing()
        )
        return ", ".join(dict.fromkeys(names))

    @property
    def sources(self) -> list[str]:
        """Who published the cycle counts, if anyone."""
        return list(dict.fromkeys(figure.source for figure in self.figures if figure.source))

    @property
    def method(self) -> str:
        """Where the cycle counts come from."""
        used = (figure for timing in self.timings.values() for figure in timing.others)
        methods = "; ".join(dict.fromkeys(figure.method for figure in used))
        return methods + ", estimated" * any(way.estimate > 1 for way in self.procedures)

    @property
    def is_of_the_run(self) -> bool:
        """Whether more than a cipher or a hash was measured."""
        return any(f.row and role_of(f.operation) not in HELPERS for f in self.figures)

    def computing(self) -> Iterator[tuple[Compute, Timing]]:
        """Every step that computes, with its figures."""
        steps = (step for work in self.work for step in work if isinstance(step, Compute))
        return ((step, self.timings[step.call]) for step in steps)


def _names(libraries: Sequence[Library]) -> str:
    """Several schemes of a published suite go by its name."""
    names = (
        family if len({library.scheme for library in own}) > 1 else own[0].title
        for family, own in group(libraries, lambda library: library.family).items()
    )
    return " + ".join(dict.fromkeys(names))


@dataclass(frozen=True)
class Spending:
    """One occurrence of an activity."""

    cycles: float
    compute_joules: float  # with waking
    awake: float  # seconds
    radio_joules: float
    on_air: float  # seconds
    waiting: float  # seconds with the radio off, within the task or a message

    @property
    def seconds(self) -> float:
        """From start to end."""
        return self.awake + self.on_air + self.waiting


@dataclass(frozen=True)
class Budget:
    """Mean power, and the share of the time that the device is busy."""

    uses: Mapping[str, float]  # watts, by the keys of USES
    activities: Sequence[Spending]
    duty: float
    fits: bool  # whether the work fits its time
    battery_joules: float
    battery_volts: float
    shelf_life: float | None
    is_bound: bool  # the chip's sleep is unknown, so the real power is higher and the life shorter

    @property
    def watts(self) -> float:
        return sum(self.uses.values())

    @property
    def amperes(self) -> float:
        """The mean current out of the battery, which a meter would show."""
        return (self.watts - self.uses["self_discharge"]) / self.battery_volts

    @property
    def uncapped(self) -> float | None:
        """How long the energy lasts; None if the work does not fit, or nothing draws power."""
        return self.battery_joules / self.watts if self.watts and self.fits else None

    @property
    def seconds(self) -> float | None:
        """The battery's life, which ends with its shelf life at the latest."""
        ends = filter(None, (self.uncapped, self.shelf_life))
        return min(ends, default=None) if self.fits else None

    @property
    def is_capped(self) -> bool:
        return self.seconds != self.uncapped

    @property
    def shares(self) -> dict[str, float]:
        """The uses, as fractions that add up to one."""
        return {use: watts / (self.watts or 1) for use, watts in self.uses.items()}

    @property
    def rank(self) -> tuple[bool, float]:
        """The better budget has the lower."""
        return not self.fits, self.watts


def clock_of(timing: Timing, node: Node) -> float:
    """The clock for which the cycles hold, or the node's if a source states none.

    A published count comes from another chip, whose clock this one may not reach.
    """
    clock = timing.figure.clock_hz or node.clock_hz
    if timing.figure.row:
        return clock
    return min(clock, max(node.clock_hz, *(entry.clock or 0 for entry in node.chip.active)))


class Prices:
    """What things cost in a scenario, with every constant at its typical, best or worst."""

    def __init__(self, scenario: Scenario, case: Case = "typical") -> None:
        self.scenario, self._case = scenario, case
        self._node, self._idle = scenario.node, scenario.link.idle(case)
        self._transfer = cache(lambda size, sending: scenario.link.transfer(size, sending, case))
        self._per_cycle = cache(lambda hz, hits: self._node.chip.joules_per_cycle(hz, case, hits))

    def joules_per_cycle(self, timing: Timing) -> float:
        return self._per_cycle(clock_of(timing, self._node), row_hit_rate(timing.figure.row))

    def spending(self, work: Work, timings: Mapping[LibraryCall, Timing]) -> Spending:
        """The chip wakes once at least, and once for each unbroken run of computing."""
        cycles = compute_joules = awake = radio_joules = on_air = waiting = 0.0
        clock, wakes, asleep = self._node.clock_hz, 0, True
        for step in work:
            match step:
                case Compute(call, length, times):
                    timing = timings[call]
                    count, clock = times * timing.cycles(length)[0], clock_of(timing, self._node)
                    cycles += count
                    compute_joules += count * self.joules_per_cycle(timing)
                    awake += count / clock
                    wakes += asleep
                case Message(size, sending, times):
                    transfer = self._transfer(size, sending)
                    radio_joules += times * transfer.joules
                    on_air += times * transfer.seconds
                    waiting += times * max(transfer.elapsed - transfer.seconds, 0)
                case Wait(seconds):
                    waiting += seconds
            asleep = not isinstance(step, Compute)
        waiting += round_trips(work) * self.scenario.link.answer_seconds()
        chip, wakes = self._node.chip, max(wakes, 1)
        compute_joules += wakes * chip.wake_joules(clock, self._case)
        awake += wakes * chip.wake_seconds(self._case)
        return Spending(cycles, compute_joules, awake, radio_joules, on_air, waiting)

    def budget(self, build: DeviceBuild) -> Budget:
        node, case, activities = self._node, self._case, self.scenario.activities
        spent = [self.spending(work, build.timings) for work in build.work]
        rated = [(a.per_second, each) for a, each in zip(activities, spent, strict=True)]
        awake = sum(rate * each.awake for rate, each in rated)
        on_air = sum(rate * each.on_air for rate, each in rated) + self._idle.duty
        uses = {
            "computing": sum(rate * each.compute_joules for rate, each in rated),
            "radio": sum(rate * each.radio_joules for rate, each in rated),
            "link": self._idle.watts,
            "sleep": node.chip.sleep_watts(case) * max(0, 1 - awake)
            + node.radio.sleep_watts(case) * max(0, 1 - on_air),
            "fixed": sum(activity.per_second * activity.energy for activity in activities),
            "self_discharge": node.battery.self_discharge_watts(case),
        }
        battery = node.battery
        return Budget(
            uses=uses,
            activities=spent,
            duty=awake + on_air,
            fits=awake + on_air <= 1 and all(rate * each.seconds <= 1 for rate, each in rated),
            battery_joules=battery.usable_joules(case),
            battery_volts=battery.voltage.value,
            shelf_life=battery.shelf_life.value if battery.shelf_life else None,
            is_bound=not node.chip.sleep_current,
        )


def traffic(scenario: Scenario, build: DeviceBuild) -> list[Traffic]:
    """Every message that the link carries."""
    return [
        Traffic(step.size, step.sending, 1 / (activity.per_second * step.times))
        for activity, work in zip(scenario.activities, build.work, strict=True)
        for step in work
        if isinstance(step, Message) and step.size
    ]
