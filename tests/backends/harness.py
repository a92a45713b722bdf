"""Runs the library's internal routines on a board, and checks them against big integers.

    rig = Rig("stm32f407", defines={"FOURQ_W": 3})
    rig.check("fp2_mul", 300, Bounds(operand=2 * P))

A check covers each result's value and bound, the return value, every byte that the routine must
leave alone, callee-saved registers, and equal cycles for calls that differ only in secrets.
To add a routine: a line in scheme/adapter.c and in scheme/scheme.yaml, and a function
`call_<routine>` in one of the *_cases.py files.
"""

import re
import struct
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path

from backends.calls import Bounds, Buffer, Draw
from backends.routines import ROUTINES

from fourqbench import elf
from fourqbench.build.firmware import build
from fourqbench.measure.session import Session, target_of
from fourqbench.plan.boards import find_board
from fourqbench.plan.points import make_point
from fourqbench.plan.schemes import load_scheme

HERE = Path(__file__).parent
BACKENDS = HERE.parents[1] / "lib" / "fourq" / "src" / "backend"
_ARGUMENTS = struct.Struct("<5H")
_GUARD = b"\x3c" * 8
_POISON = b"\xa5"  # what the session leaves in an output
_BATCH = 2000


def replaced(backend):
    """The routines that the back end in this folder replaces, under any options."""
    header = (BACKENDS / backend / "backend.h").read_text()
    names = map(str.lower, re.findall(r"#define FOURQ_HAVE_(\w+)", header))
    return list(dict.fromkeys(names))


@cache
def _scheme(manifest):
    return load_scheme(manifest)


@dataclass(frozen=True)
class Rig:
    """One build of the library. `defines` are its C macros; `runner` replaces the board's own."""

    board: str
    defines: dict = field(default_factory=dict)
    opt: str = "O2"
    flags: tuple = ()
    runner: str | None = None
    manifest: Path = HERE / "scheme" / "scheme.yaml"
    board_folders: tuple = ()

    def _point(self, routine):
        board, scheme = find_board(self.board, self.board_folders), _scheme(self.manifest)
        point = make_point(board, scheme, routine, {"opt": self.opt})
        return replace(point, runner=self.runner or point.runner)

    @cached_property
    def _target(self):
        flags = [*(f"-D{name}={value}" for name, value in self.defines.items()), *self.flags]
        return target_of(self._point("fp_add"), extra_flags=flags)

    def prebuild(self, routines):
        """Link several routines at once, which is much faster than one by one."""
        build(self._target, list(routines))
        return self

    def session(self, routine):
        return Session(self._point(routine), build(self._target, [routine]))

    def check(self, routine, count, bounds=None, seed=0, interrupt_seed=None):
        """Assert that `count` seeded calls come out right, and return the session's results."""
        session = self.session(routine)
        w, v = (int(self.defines.get(name, 5)) for name in ("FOURQ_W", "FOURQ_V"))
        draw = Draw(f"{routine} {seed}", bounds or Bounds(), w, v, _comb(session.elf, w, v))
        results, cycles = [], defaultdict(set)
        while len(results) < count:
            calls = [ROUTINES[routine](draw) for _ in range(min(_BATCH, count - len(results)))]
            images = [_Image(call) for call in calls]
            answers = session.call([i.inputs for i in images], interrupt_seed=interrupt_seed)
            for image, answer in zip(images, answers, strict=False):
                problem = answer.fault or image.problem(*answer.outputs)
                assert not problem, f"{routine}, call {len(results)}: {problem}\n{image}"
                cycles[image.call.public].add(answer.cycles)
                results.append(answer)
        if interrupt_seed is None and self._point(routine).board.file.bench.method != "measured":
            for public, seen in cycles.items():
                assert len(seen) == 1, f"{routine} {public}: cycles vary: {sorted(seen)[:8]}"
        return results


def _comb(image, w, v):
    """The comb's bytes as linked, or none if the routine does not use it."""
    address = elf.symbols(image).get("fourq_comb_table")
    if address is None:
        return b""
    segment = next(s for s in elf.segments(image) if 0 <= address - s.address < len(s.data))
    return segment.data[address - segment.address :][: 96 * v << (w - 1)]


class _Image:
    """A call's buffers, laid out between guards."""

    def __init__(self, call):
        self.call = call
        self.offsets = {}
        self.memory = bytearray(_GUARD)
        for buffer in call.arguments:
            if isinstance(buffer, Buffer) and buffer not in self.offsets:
                self.memory += _GUARD[: buffer.misalign]
                self.offsets[buffer] = len(self.memory)
                self.memory += buffer.data + _GUARD
                self.memory += _GUARD[: -len(self.memory) % 8]
        self.numbers = [self.offsets.get(argument, argument) for argument in call.arguments]
        self.inputs = [bytes(self.memory), _ARGUMENTS.pack(*[*self.numbers, 0, 0, 0, 0][:5])]

    def problem(self, memory, returned):
        """What is wrong with the memory and the value that came back, if anything."""
        allowed = self.memory.ljust(len(memory), _POISON)
        for buffer, start in self.offsets.items():
            if buffer.expect:
                span = slice(start, start + len(buffer.data))
                allowed[span] = memory[span]
                if problem := buffer.expect(memory[span]):
                    return f"{problem}: {memory[span].hex(' ', -16)}"
        if allowed != memory:
            return "changed memory that is not its result"
        value = int.from_bytes(returned, "little")
        return f"returned {value}, not {self.call.returns}" if value != self.call.returns else ""

    def __str__(self):
        buffers = (f"at {at}: {buffer.data.hex(' ', -16)}" for buffer, at in self.offsets.items())
        return "\n".join([f"arguments {self.numbers}, bytes in memory order", *buffers])
