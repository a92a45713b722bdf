"""Correlation power analysis of the traced iterations' digits.

The attacker has the binary, and knows the input and every earlier digit. For each guess at a digit
they run the code with its countermeasures off, and predict one sample: the iteration's last store
that follows the input, which writes part of the loop's new state.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scalib.attacks import Cpa

from fourqbench.leakage.device import Device, EmulatedSource
from fourqbench.leakage.lanes import LANES, Bytes, Traces
from fourqbench.leakage.target import Inputs
from fourqbench.leakage.ttest import BATCH_TRACES, Curve, one_thread

_CLASSES = 16
_FALSE_ALARMS = 1e-5  # the chance that noise alone gives a digit a significant peak
_INPUTS, _NOISE = 2, 3  # streams of the seed; the t-test has 0 and 1
Classes = NDArray[np.uint16]


@dataclass(frozen=True)
class Digit:
    """The attack on one iteration."""

    iteration: int
    actual: int  # before any randomisation
    correlation: Curve  # by guess and sample
    traces: list[int]
    peaks: Curve  # after that many traces, each guess's greatest |correlation|

    @property
    def best(self) -> int:
        """The guess with the highest peak."""
        return int(self.peaks[-1].argmax())

    @property
    def significant(self) -> float:
        """The peak that chance does not explain."""
        z = -NormalDist().inv_cdf(_FALSE_ALARMS / 2 / self.correlation.size)
        return float(np.tanh(z / (self.traces[-1] - 3) ** 0.5))

    @property
    def recovered(self) -> bool:
        """Whether the right guess wins, and by more than luck."""
        return self.best == self.actual and bool(self.peaks[-1, self.best] > self.significant)


class Attacker:
    """Holds the predictions, which are the same whatever countermeasures the device has on."""

    def __init__(self, device: Device, traces: int, seed: int, pool: Executor) -> None:
        self._device = device
        self._seed = seed
        self._checkpoints = [*(2**n for n in range(6, (traces - 1).bit_length())), traces]
        self._bare = device.record(())
        bounds = [0, *accumulate(map(len, self._bare.iterations))]
        self._windows = [slice(*pair) for pair in pairwise(bounds)]
        self._predictions = [self._predict_all(n, pool) for n in range(len(self._windows))]

    def attack(self, recording: EmulatedSource) -> list[Digit]:
        """Attack each traced digit, on traces with a fixed key."""
        inputs, replay = recording.source.open()
        noise = np.random.default_rng([self._seed, _NOISE])
        correlators = [_Correlator(predictions) for predictions in self._predictions]
        with one_thread().activate():
            for rows, buffers in self._batches(inputs):
                traces = replay.traces(buffers, recording.source.noise, noise)
                for correlator, window in zip(correlators, self._windows, strict=True):
                    correlator.add(traces[:, window], rows)
                    if rows.stop in self._checkpoints:
                        correlator.evaluate(rows.stop)
        digit, buffer = self._device.target.digit, self._bare.run.buffer
        return [
            Digit(n, digit(buffer, n), one.latest, self._checkpoints, np.array(one.peaks))
            for n, one in zip(self._device.iterations, correlators, strict=True)
        ]

    def _batches(self, inputs: Inputs) -> Iterator[tuple[slice, Bytes]]:
        """The same known inputs every time."""
        random = np.random.default_rng([self._seed, _INPUTS])
        edges = sorted({*self._checkpoints, *range(0, self._checkpoints[-1], BATCH_TRACES)})
        for start, stop in pairwise(edges):
            known = self._device.target.known_input
            yield slice(start, stop), inputs.draw(random, stop - start, known)

    def _predict_all(self, position: int, pool: Executor) -> Classes:
        """By trace and guess."""
        inputs, replay = self._bare.source.open()
        window, iteration = self._windows[position], self._device.iterations[position]
        varies = replay.run(next(self._batches(inputs))[1])[:, window].std(axis=0) > 0
        stores = np.flatnonzero(varies & [one.stores for one in self._bare.iterations[position]])
        sample = window.start + int(stores[-1] if len(stores) else 0)
        guesses = range(self._device.target.digit_values)
        columns = pool.map(lambda guess: self._predict((iteration, guess), sample), guesses)
        return np.stack(list(columns), axis=1)

    def _predict(self, guess: tuple[int, int], sample: int) -> Classes:
        replay = self._bare.source.open()[1]
        weights = np.concatenate(
            [
                replay.run(buffers[start : start + LANES])[:, sample].astype(float)
                for _, buffers in self._batches(Inputs(self._device.fields((), guess)))
                for start in range(0, len(buffers), LANES)
            ]
        )
        # SCALib's cost grows with the classes. These span 2.5 deviations or more on each side.
        width = max(1.0, 5 * weights.std() / _CLASSES)
        classes = np.rint((weights - np.median(weights)) / width) + _CLASSES // 2
        return np.asarray(classes.clip(0, _CLASSES - 1), np.uint16)


class _Correlator:
    """Pearson's correlation of each sample with each guess's predictions.

    To SCALib each guess is a variable whose model is its own class. It takes the classes to be
    equally likely, so its result is rescaled to the deviation that they really have.
    """

    def __init__(self, predictions: Classes) -> None:
        self._predictions = predictions
        self._cpa = Cpa(_CLASSES, Cpa.Xor, use_64bit=True)
        self._samples = 0
        self.latest: Curve = np.empty(0)
        self.peaks: list[Curve] = []

    def add(self, traces: Traces, rows: slice) -> None:
        self._samples = traces.shape[1]
        self._cpa.fit_u(traces, self._predictions[rows])

    def evaluate(self, traces: int) -> None:
        classes = np.arange(_CLASSES, dtype=float)
        models = np.tile(classes[:, None], (self._predictions.shape[1], 1, self._samples))
        deviations = self._predictions[:traces].std(axis=0)
        scale = classes.std() / np.where(deviations > 0, deviations, np.inf)
        found = np.nan_to_num(self._cpa.get_correlation(models)[:, 0], posinf=0, neginf=0)
        self.latest = (found * scale[:, None]).clip(-1, 1)
        self.peaks.append(abs(self.latest).max(axis=1))
