"""What a user asks of a study, checked against the target."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fourqbench.errors import InputError, choose
from fourqbench.leakage.target import Countermeasure, Target

MODELS = {"hw": "Hamming weight", "hd": "Hamming distance"}
MIN_TRACES, MAX_TRACES = 200, 10**10
MAX_ATTACK_TRACES = 1_000_000
DEFAULT_ATTACK_TRACES = 5000
MAX_NOISE = 200


@dataclass(frozen=True)
class LeakageScenario:
    """The countermeasures that are on, and the input that the t-test varies."""

    title: str
    countermeasures: tuple[str, ...]
    vary: str


@dataclass(frozen=True)
class LeakageSettings:
    """The options of `fourqbench leakage` that decide its numbers."""

    countermeasures: str | None = None  # None: none, each alone, and all
    traces: int = 5000
    attack_traces: int | None = None
    vary: str | None = None
    model: str = "hw"
    noise: float = 1.0
    iterations: str | None = None
    seed: int = 0
    scheme: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _within("traces", self.traces, MIN_TRACES, MAX_TRACES)
        if self.attack_traces:
            _within("attack-traces", self.attack_traces, MIN_TRACES, MAX_ATTACK_TRACES)
        _within("noise", self.noise, 0, MAX_NOISE)
        _within("seed", self.seed, 0, 2**32 - 1)

    @property
    def attacked(self) -> int:
        """The traces of the attack; 0 for no attack."""
        given = self.attack_traces
        return min(self.traces, DEFAULT_ATTACK_TRACES) if given is None else given

    def iterations_of(self, target: Target) -> list[int]:
        """The two to trace, in the order in which they run."""
        if self.iterations is None:
            return list(target.default_iterations)
        words, known = _words(self.iterations), {str(n): n for n in target.iterations}
        if len(set(words)) != 2 or len(words) != 2 or not set(words) <= known.keys():
            raise InputError(
                f"--iterations {self.iterations[:80]}: expected two different numbers from "
                f"{target.iterations[0]} to {target.iterations[-1]}, such as "
                f"{','.join(map(str, target.default_iterations))}."
            )
        return [number for name, number in known.items() if name in words]

    def scenarios(self, target: Target, known: Sequence[Countermeasure]) -> list[LeakageScenario]:
        """One for each experiment."""
        inputs = (target.known_input, target.secret_input)
        vary = None if self.vary is None else choose("input to vary", self.vary, inputs)

        def scenario(on: Sequence[Countermeasure]) -> LeakageScenario:
            title = " and ".join(one.title for one in on) + " alone"
            title = "all countermeasures" if len(on) == len(known) else title
            hidden = {one.hides for one in on}
            usual = hidden.pop() if len(hidden) == 1 else target.known_input
            names = tuple(one.name for one in on)
            return LeakageScenario(title if on else "no countermeasure", names, vary or usual)

        if self.countermeasures is None:
            sets = dict.fromkeys([(), *((one,) for one in known), tuple(known)])
            return [scenario(on) for on in sets]
        names = ["none", "all", *(one.name for one in known)]
        asked = {choose("countermeasure", word, names) for word in _words(self.countermeasures)}
        if not asked or (len(asked) > 1 and asked & {"none", "all"}):
            raise InputError(
                f"--countermeasures {self.countermeasures[:80]}: expected none, all, or some of "
                f"{', '.join(names[2:])}."
            )
        return [scenario([one for one in known if asked & {one.name, "all"}])]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _within(option: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InputError(f"--{option} {value}: it must be from {least:,} to {most:,}.")
