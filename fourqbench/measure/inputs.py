"""Inputs that only the scheme itself can complete, by running its other operations."""

import struct
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from fourqbench.build.firmware import BuildError, DoesNotFitError
from fourqbench.errors import FailedError
from fourqbench.measure.batch import NeedsMoreRamError
from fourqbench.measure.judge import describe, judge
from fourqbench.measure.result import Result
from fourqbench.measure.session import Session
from fourqbench.plan.cases import Case, random_input
from fourqbench.plan.operation import Buffer

MAX_RANDOM_BYTES = 60_000
_MAX_ATTEMPTS = 40
_LOG_ENTRIES = 7

Draws = list[int]  # the sizes of an operation's calls of randombytes


class CaseMaker:
    """Makes the cases of one session's point."""

    def __init__(self, session: Session) -> None:
        self._session, self._point = session, session.point

    def timed(self) -> list[Case]:
        """Its known answers or, with none, made-up cases."""
        cases, answered = self._point.timed_cases()
        return self.seeded(cases) if answered else self.made_up(len(cases))

    def forged(self, case: Case) -> list[Case]:
        """A copy that must be refused, if the operation authenticates an input."""
        number, inputs = self._point.spec.authenticates, list(case.inputs)
        if not (number and inputs[number - 1]):
            return []
        inputs[number - 1] = inputs[number - 1][:-1] + bytes([inputs[number - 1][-1] ^ 1])
        name = f"the last byte of input {number} changed"
        return [replace(case, inputs=tuple(inputs), outputs=None, written=None, name=name)]

    def made_up(self, count: int, start: int = 0) -> list[Case]:
        """The seeded cases from number `start` up to `count`.

        Each takes what `made_from` names from the other operations' cases of its number.
        """
        cases: dict[str, list[Case]] = {}
        results: dict[str, list[Result]] = {}

        def cases_of(operation: str) -> list[Case]:
            if operation not in cases:
                point = replace(self._point, operation=operation)
                made = point.made_up(count)[start:]
                for own, other in point.spec.sources.items():
                    made = [
                        _with(c, own, data) for c, data in zip(made, values(other), strict=True)
                    ]
                cases[operation] = made
            return cases[operation]

        def values(buffer: Buffer) -> list[bytes]:
            name, made = buffer.operation, cases_of(buffer.operation)
            if buffer.side == "input":
                return [case.inputs[buffer.number] for case in made]
            if name not in results:
                results[name] = self._call(name, made)
                self._check(made, results[name])
            return [
                (result.written, *result.outputs[1:])[buffer.number] for result in results[name]
            ]

        return cases_of(self._point.operation)

    def seeded(self, cases: Sequence[Case]) -> list[Case]:
        """With the bytes that NIST's generator gave. Its files draw a key pair first."""
        wanting = [case for case in cases if case.seed]
        if not wanting:
            return list(cases)
        operations = self._point.scheme.manifest.operations
        keygen = next(name for name in operations if name.endswith("_keygen"))
        before: list[Draws] = [[] for _ in wanting]
        if self._point.operation != keygen:
            keys = [Case(keygen, (b"",), (), place=c.place, seed=c.seed) for c in wanting]
            before = self._draws(keys, before)
        filled = map(self._filled, wanting, before, self._draws(wanting, before))
        return [next(filled) if case.seed else case for case in cases]

    def _filled(self, case: Case, before: Draws, own: Draws) -> Case:
        from fourqbench.measure.nist_random import draw  # its cipher takes long to import

        if sum(own) > MAX_RANDOM_BYTES:
            problem = f"{case.operation} draws more than {MAX_RANDOM_BYTES:,} random bytes"
            raise FailedError(describe(case, problem))
        index = random_input(self._point.scheme.manifest.operations[case.operation])
        assert index is not None
        data = b"".join(draw(case.seed, [*before, *own])[len(before) :])
        return _with(case, Buffer("", "input", index), data)

    def _draws(self, cases: Sequence[Case], before: Sequence[Draws]) -> list[Draws]:
        """Each case's draws. They may depend on earlier bytes, so a guess is run until it holds."""
        first = self._settle(cases[:1], before[:1], [[]])
        return first + self._settle(cases[1:], before[1:], first * (len(cases) - 1))

    def _settle(
        self, cases: Sequence[Case], before: Sequence[Draws], guesses: list[Draws]
    ) -> list[Draws]:
        pending = list(range(len(cases)))
        entries = max([_LOG_ENTRIES, *map(len, guesses)])
        for _ in range(_MAX_ATTEMPTS):
            if not pending:
                return guesses
            tried = [self._filled(cases[n], before[n], guesses[n]) for n in pending]
            results = self._call(tried[0].operation, tried, 4 * (entries + 1))
            self._check([replace(case, outputs=(), written=None) for case in tried], results)
            unsettled = []
            for n, result in zip(pending, results, strict=True):
                count, *sizes = struct.unpack(f"<{len(result.log) // 4}I", result.log)
                entries = max(entries, min(count, MAX_RANDOM_BYTES))
                if (count, sizes[:count]) != (len(guesses[n]), guesses[n]):
                    guesses[n] = sizes[:count]
                    unsettled.append(n)
            pending = unsettled
        raise FailedError(describe(cases[pending[0]], "its calls of randombytes do not repeat"))

    def _call(self, operation: str, cases: Sequence[Case], log_bytes: int = 0) -> list[Result]:
        """Only the outputs matter here, so it may run in memory that the chip lacks."""
        session = Session(replace(self._point, operation=operation), self._session.build)
        calls = [case.inputs for case in cases]
        try:
            return session.call(calls, log_bytes=log_bytes)
        except DoesNotFitError as error:
            if isinstance(error, NeedsMoreRamError) and error.results:
                return list(error.results)
            if roomy := session.on_stand_in():
                return roomy.call(calls, log_bytes=log_bytes)
            if operation == self._point.operation:
                raise
            self._session.call([self._point.made_up(1)[0].inputs])  # it may not fit either
            with suppress(BuildError):  # its code may be for this CPU alone
                if host := session.on_host():
                    return host.call(calls, log_bytes=log_bytes)
            raise FailedError(f"its inputs come from {operation}, which {error}") from None

    def _check(self, cases: Sequence[Case], results: Sequence[Result]) -> None:
        for case, result in zip(cases, results, strict=False):
            if problem := judge(
                case, result, self._point.scheme.manifest.operations[case.operation]
            ):
                own = case.operation == self._point.operation
                origin = "" if own else f"{case.operation}, which makes its inputs: "
                raise FailedError(origin + describe(case, problem))


def _with(case: Case, buffer: Buffer, data: bytes) -> Case:
    """Outputs that are not known are empty."""
    values = list(case.inputs if buffer.side == "input" else case.outputs or ())
    values += [b""] * (buffer.number + 1 - len(values))
    values[buffer.number] = data
    if buffer.side == "input":
        return replace(case, inputs=tuple(values))
    return replace(case, outputs=tuple(values))
