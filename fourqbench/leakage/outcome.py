"""What a study found."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from fourqbench.leakage.attack import Digit
from fourqbench.leakage.settings import MODELS, LeakageScenario, LeakageSettings
from fourqbench.leakage.ttest import THRESHOLD, Detection

CAVEAT = (
    "A simulation is no substitute for a probe. It sees only the values that instructions write, "
    "to first order, and nothing of a real chip's buses, pipeline or glitches."
)


@dataclass(frozen=True)
class Place:
    """The leaking samples of one function, and the strongest of them."""

    function: str
    samples: int
    t: float
    instruction: str
    source: str


@dataclass(frozen=True)
class Experiment:
    """The t-test and the attack, with one set of countermeasures."""

    scenario: LeakageScenario
    detection: Detection
    places: list[Place]
    digits: list[Digit]

    @property
    def max_t(self) -> float:
        """The greatest |t| over all the traces."""
        return float(abs(self.detection.t).max())

    @property
    def leaking_samples(self) -> int:
        """How many pass in both sets."""
        return sum(place.samples for place in self.places)

    @property
    def test_verdict(self) -> str:
        """The t-test in a few words."""
        count = self.leaking_samples
        return (
            f"{count:,} sample{'s leak' if count > 1 else ' leaks'}" if count else "no leak found"
        )

    @property
    def attack_verdict(self) -> str:
        """The attack in a few words."""
        recovered = sum(digit.recovered for digit in self.digits)
        return f"{recovered} of {len(self.digits)} digits" if self.digits else "not run"

    def as_json(self) -> dict[str, Any]:
        """Its part of `--json`."""
        return {
            "countermeasures": list(self.scenario.countermeasures),
            "vary": self.scenario.vary,
            "max_t": round(self.max_t, 3),
            "max_t_of_sets": [round(float(abs(t).max()), 3) for t in self.detection.halves],
            "leaks": bool(self.places),
            "leaking_samples": self.leaking_samples,
            "places": [asdict(place) for place in self.places],
            "cpa": [
                {
                    "iteration": digit.iteration,
                    "digit": digit.actual,
                    "best_guess": digit.best,
                    "correlation": round(float(digit.peaks[-1].max()), 4),
                    "recovered": digit.recovered,
                }
                for digit in self.digits
            ],
        }


@dataclass(frozen=True)
class Study:
    """Experiments on one binary."""

    settings: LeakageSettings
    scheme: str
    board: str
    options: Mapping[str, str]
    compiler: str
    code_hash: str
    model: str
    iterations: Mapping[int, int]  # each one's samples
    experiments: list[Experiment]

    @property
    def summary(self) -> str:
        """How the traces were made."""
        return (
            f"{self.settings.traces:,} simulated traces of {sum(self.iterations.values()):,} "
            f"samples: iterations {' and '.join(map(str, self.iterations))} of {self.scheme} on "
            f"{self.board}, {MODELS[self.model]}, noise {self.settings.noise:g}, "
            f"seed {self.settings.seed}, code {self.code_hash}."
        )

    def as_json(self) -> dict[str, Any]:
        """The last experiment's keys also stand at the top."""
        experiments = [experiment.as_json() for experiment in self.experiments]
        return {
            "format_version": 1,
            **experiments[-1],
            "method": "simulated",
            "caveat": CAVEAT,
            "threshold": THRESHOLD,
            "traces": self.settings.traces,
            "attack_traces": self.settings.attacked,
            "samples": sum(self.iterations.values()),
            "iterations": list(self.iterations),
            "model": self.model,
            "noise": self.settings.noise,
            "seed": self.settings.seed,
            "scheme": self.scheme,
            "board": self.board,
            "options": dict(self.options),
            "compiler": self.compiler,
            "code_hash": self.code_hash,
            "experiments": experiments,
        }
