"""The fast way to get traces: one recorded path, replayed on many inputs at once.

The replay checks every branch in every lane, so code whose path follows its data is refused.
"""

import ctypes
import struct
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from fourqbench.leakage import micro
from fourqbench.leakage.emulator import Call, Execution
from fourqbench.leakage.lift import lift
from fourqbench.leakage.micro import Code
from fourqbench.leakage.thumb import Instruction, LeakageError
from fourqbench.measure.instrument import compile_runner

LANES = 64
STEPS_PER_BIT = 16  # the resolution of a trace's samples
_NOISE_LEVELS = 4096
_OP = struct.Struct("<4B4HI")
_FAULTS = {
    Code.EXPECT: "the path depends on the data",
    Code.UNKNOWN: "cannot replay the carry of a shift by a register",
}
Bytes = NDArray[np.uint8]
Traces = NDArray[np.int16]


@dataclass(frozen=True)
class Program:
    """A path in micro-operations."""

    call: Call
    ops: bytes
    pcs: NDArray[np.uint32]  # of each operation's instruction
    constants: tuple[int, ...]
    samples: int


def translate(call: Call, run: Execution, model: str) -> Program:
    """Works backwards along the path, so as to compute only the flags that something reads."""
    constants = micro.Constants()
    traced = {index for window in run.windows for index in window}
    known: dict[tuple[Instruction, int, bool, frozenset[int]], tuple[bytes, frozenset[int]]] = {}
    pieces = []
    following, needed = call.exit, frozenset[int]()
    for index in reversed(range(len(run.path))):
        instruction = run.path[index]
        key = instruction, following, index in traced, needed
        if key not in known:
            lifted = lift(instruction, following, constants, model if index in traced else None)
            ops, before = micro.prune(lifted, needed)
            known[key] = b"".join(_OP.pack(*op) for op in ops), before
        piece, needed = known[key]
        pieces.append(piece)
        following = instruction.pc
    pieces.reverse()
    pcs = np.array([instruction.pc for instruction in run.path], np.uint32)
    pcs = np.repeat(pcs, [len(piece) // _OP.size for piece in pieces])
    return Program(call, b"".join(pieces), pcs, tuple(constants.rows), len(run.samples))


class _Machine(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("registers", "ram")),
        ("flash", ctypes.c_char_p),
        *((f"{m}_{part}", ctypes.c_uint32) for m in ("ram", "flash") for part in ("start", "size")),
    )


@cache
def _library() -> ctypes.CDLL:
    simd = np.show_config(mode="dicts")["SIMD Extensions"]
    has_avx2 = {"AVX2", "X86_V3"} & {*simd.get("baseline", ()), *simd.get("found", ())}
    flags = ["-shared", "-fPIC", *(["-mavx2"] if has_avx2 else [])]
    library = ctypes.CDLL(str(compile_runner(("lanes",), flags)))
    pointer, size = ctypes.c_void_p, ctypes.c_size_t
    library.lanes_run.argtypes = pointer, ctypes.c_char_p, size, pointer
    library.lanes_run.restype = size
    library.lanes_traces.argtypes = pointer, pointer, size, ctypes.c_int, pointer, ctypes.c_uint64
    library.lanes_traces.restype = None
    return library


def _rows(count: int) -> NDArray[np.uint32]:
    """Zeroed rows, aligned to a cache line."""
    room = np.zeros((count + 1) * LANES, np.uint32)
    skip = -room.ctypes.data % 64 // room.itemsize
    return room[skip : skip + count * LANES].reshape(count, LANES)


@cache
def _noise_table(deviation: float) -> Traces:
    """Equally likely values of a normal distribution."""
    quantiles = [NormalDist().inv_cdf((n + 0.5) / _NOISE_LEVELS) for n in range(_NOISE_LEVELS)]
    return np.array([round(z * deviation * STEPS_PER_BIT) for z in quantiles], np.int16)


class Replay:
    """The lanes' memory. It serves one thread."""

    def __init__(self, program: Program, buffer_bytes: int) -> None:
        call = program.call
        self._program = program
        self._registers = _rows(micro.FIRST_CONSTANT + len(program.constants))
        self._registers[micro.FIRST_CONSTANT :] = np.array(program.constants, np.uint32)[:, None]
        self._ram = _rows((call.stack_bytes + buffer_bytes) // 4)
        self._stack, self._buffer = np.split(self._ram, [call.stack_bytes // 4])
        self._samples = _rows(program.samples // 2 + 1).view(np.uint16).reshape(-1, LANES)
        self._machine = _Machine(
            self._registers.ctypes.data, self._ram.ctypes.data, call.flash.data,
            call.ram_start, len(self._ram) * 4, call.flash.start, len(call.flash.data),
        )  # fmt: skip

    def run(self, buffers: Bytes) -> NDArray[np.uint16]:
        """The noiseless samples of up to 64 calls, a row each, valid until the next run."""
        program, call = self._program, self._program.call
        self._stack[:] = 0
        self._buffer[:, : len(buffers)] = buffers.view(np.uint32).T
        self._buffer[:, len(buffers) :] = self._buffer[:, :1]
        self._registers[: micro.FIRST_TEMPORARY] = 0
        self._registers[[0, micro.SP]] = call.buffer
        self._registers[micro.LR] = call.exit | 1
        done = _library().lanes_run(
            ctypes.byref(self._machine), program.ops, len(program.pcs), self._samples.ctypes.data
        )
        if done < len(program.pcs):
            cause = _FAULTS.get(Code(program.ops[done * _OP.size]), "an access left the memory")
            raise LeakageError(f"{cause} at pc {program.pcs[done]:#x}")
        return self._samples[: program.samples, : len(buffers)].T

    def buffer(self, lane: int) -> bytes:
        """A lane's buffer after a run."""
        return self._buffer[:, lane].tobytes()

    def traces(
        self, buffers: Bytes, noise: float, random: np.random.Generator, room: Traces | None = None
    ) -> Traces:
        """A noisy trace for each buffer. `room` is space to reuse, of a multiple of 64 rows."""
        if room is None:
            room = np.empty((-(-len(buffers) // LANES) * LANES, self._program.samples), np.int16)
        for start in range(0, len(buffers), LANES):
            self.run(buffers[start : start + LANES])
            _library().lanes_traces(
                room[start:].ctypes.data, self._samples.ctypes.data, self._program.samples,
                STEPS_PER_BIT, _noise_table(noise).ctypes.data, random.bit_generator.random_raw(),
            )  # fmt: skip
        return room[: len(buffers)]
