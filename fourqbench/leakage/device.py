"""The simulated device: a target's firmware, set up to give traces."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from fourqbench import elf
from fourqbench.build.firmware import build
from fourqbench.leakage.emulator import Call, Execution, emulate
from fourqbench.leakage.lanes import Program, Replay, translate
from fourqbench.leakage.target import Field, Inputs, Request, Target
from fourqbench.leakage.thumb import Flash, Instruction, LeakageError, fingerprint
from fourqbench.measure.instrument import name_addresses
from fourqbench.measure.session import target_of
from fourqbench.plan.points import Point


@dataclass(frozen=True)
class Source:
    """All that a worker needs to make traces."""

    program: Program
    fields: Sequence[Field]
    noise: float

    def open(self) -> tuple[Inputs, Replay]:
        """For one thread."""
        inputs = Inputs(self.fields)
        return inputs, Replay(self.program, inputs.size)


@dataclass(frozen=True)
class EmulatedSource:
    """A source, with the emulated run of its fixed inputs."""

    source: Source
    run: Execution

    @cached_property
    def iterations(self) -> list[list[Instruction]]:
        """The instruction of each sample, by iteration."""
        path = self.run.path
        return [[path[n] for n in window if path[n].writes_data] for window in self.run.windows]

    @property
    def code_hash(self) -> str:
        """Of the traced instructions."""
        return fingerprint([self.run.path[n] for window in self.run.windows for n in window])


class Device:
    """A target, built one way."""

    def __init__(
        self, target: Target, point: Point, iterations: Sequence[int], model: str, noise: float
    ) -> None:
        self.target = target
        self.options: Mapping[str, str] = point.options
        self.iterations = iterations
        self._model = model
        self._noise = noise
        self._recordings: dict[frozenset[str], EmulatedSource] = {}
        self.image: Path = build(target_of(point), [point.operation]).elf(point.operation)
        symbols = elf.symbols(self.image)
        for name in {target.entry, target.step} - symbols.keys():
            raise LeakageError(f"the firmware has no function {name}")
        self.call = Call(
            Flash.of(self.image),
            symbols[target.entry],
            symbols[target.step],
            tuple(map(target.iterations.index, iterations)),
            point.board.file.build.ram_start,
            target.stack_bytes,
        )

    def fields(self, on: Iterable[str], guess: tuple[int, int] | None = None) -> list[Field]:
        """The driver's buffer, with these countermeasures."""
        return self.target.layout(Request(self.options, frozenset(on), self.iterations[-1], guess))

    def record(self, on: Iterable[str]) -> EmulatedSource:
        """Record the path, and check its replay against the emulator on fixed and random inputs."""
        key = frozenset(on)
        if key not in self._recordings:
            fields, random = self.fields(key), np.random.default_rng(0)
            varied = ("no input", self.target.known_input, self.target.secret_input)
            buffers = np.vstack([Inputs(fields).draw(random, 1, name) for name in varied])
            runs = [emulate(self.call, buffer.tobytes(), self._model) for buffer in buffers]
            source = Source(translate(self.call, runs[0], self._model), fields, self._noise)
            replay = source.open()[1]
            compare(replay, replay.run(buffers).tolist(), runs)
            self._recordings[key] = EmulatedSource(source, runs[0])
        return self._recordings[key]

    @contextmanager
    def naming_functions(self) -> Iterator[None]:
        """Adds its function to each address in an error."""
        try:
            yield
        except LeakageError as error:
            raise LeakageError(name_addresses(str(error), self.image)) from None


def compare(replay: Replay, samples: Sequence[Sequence[int]], runs: Sequence[Execution]) -> None:
    """Each lane must match its emulated run in every sample, and in what it left in the buffer."""
    for lane, (trace, run) in enumerate(zip(samples, runs, strict=True)):
        sampled = [run.path[n] for w in run.windows for n in w if run.path[n].writes_data]
        for got, expected, instruction in zip(trace, run.samples, sampled, strict=True):
            if got != expected:
                raise LeakageError(
                    f"the replay gives {got} and the emulator {expected} for "
                    f"`{instruction.text}` at pc {instruction.pc:#x}"
                )
        if replay.buffer(lane) != run.buffer:
            raise LeakageError("the replay and the emulator leave different outputs")
