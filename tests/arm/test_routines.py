"""Every routine of the two back ends against big integers.

qemu-user takes the bulk. A few calls in Unicorn also check the callee-saved registers, and that the
instructions and addresses follow no secret.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import pytest
from arm.builds import CPUS, ROUTINES, Build, Emulated, with_fault
from arm.machine import Machine
from backends.calls import Bounds
from backends.harness import Rig, replaced
from tiers import full

BOUNDS = {"aarch64": Bounds(limbs=(64, 63)), "armv7_neon": Bounds(limbs=(26, 26, 26, 26, 23))}
LOOPS = ("endo_loop", "comb_loop")


class Reply(NamedTuple):
    outputs: list
    fault: str = ""
    cycles: int = 0  # stands for whatever must be equal for all secrets


@dataclass
class InQemu:
    build: Build
    routine: str

    def __post_init__(self):
        self.program = Emulated(self.build, ROUTINES)
        self.elf = self.program.elf

    def call(self, calls, **_):
        requests = [(self.routine, inputs, (len(inputs[0]), 2)) for inputs in calls]
        return [Reply(answer.outputs) for answer in self.program.call(requests)]


class InUnicorn(InQemu):
    def __post_init__(self):
        self.machine = Machine(self.build, ROUTINES).watch_addresses()
        self.elf = self.machine.elf

    def call(self, calls, **_):
        seen = (self.machine.call(self.routine, inputs, (len(inputs[0]), 2)) for inputs in calls)
        return [
            Reply(s.outputs, f"changed {s.changed}" * bool(s.changed), hash(tuple(s.trace)))
            for s in seen
        ]


@dataclass(frozen=True)
class ArmRig(Rig):
    """The harness takes the board only for a sign that `cycles` are exact."""

    board: str = "stm32f407"
    build: Build | None = None
    kind: type = InQemu

    def session(self, routine):
        return self.kind(self.build, routine)


def check(build, routines, count, **defines):
    flags = [build.flags, *(f"-D{name}={value}" for name, value in defines.items())]
    rig = ArmRig(defines=defines, build=replace(build, flags=" ".join(flags)))
    for routine in routines:
        long = routine in LOOPS
        rig.check(routine, max(count // 50, 2) if long else count, BOUNDS[build.cpu])
        one_block = {"FOURQ_V": 1} if routine == "comb_select" else {}  # its address is public
        watched = replace(rig, kind=InUnicorn, defines=defines | one_block)
        watched.check(routine, 2 if long else 12, BOUNDS[build.cpu], seed=1)


@pytest.mark.parametrize("count", [100, pytest.param(10_000, marks=full)])
@pytest.mark.parametrize("cpu", CPUS)
def test_routines(cpu, count):
    check(Build(cpu), replaced(cpu), count)


@full
@pytest.mark.parametrize(("w", "v"), [(2, 1), (8, 8)])
@pytest.mark.parametrize("cpu", CPUS)
def test_clang_and_other_combs(cpu, w, v):
    check(Build(cpu, "clang"), replaced(cpu), 200, FOURQ_W=w, FOURQ_V=v)


A64_SELECT, A64_READ = "aarch64/a64_select.S", "    mov w3, #\\entries - 1\n"
NEON_SELECT, NEON_READ = "armv7_neon/neon_select.S", "    sub r12, r3, r12\n"


@full
@pytest.mark.parametrize(
    ("file", "old", "new", "routine", "report"),
    [
        ("aarch64/field.inc", "subtract sbcs, T", "subtract subs, T", "fp2_mul", "is wrong"),
        ("armv7_neon/limbs.inc", "vadd.i32 L1, L1, SPARE", "", "point_add", "wrong point"),
        (A64_SELECT, A64_READ, f"ldrb w4, [x1, x3]\n{A64_READ}", "table_select", "vary"),
        (NEON_SELECT, NEON_READ, f"cbz r2, 2f\nnop\n2:{NEON_READ}", "table_select", "vary"),
        (A64_SELECT, A64_READ, f"mov x18, #0\n{A64_READ}", "table_select", "changed.*X18"),
        (NEON_SELECT, NEON_READ, f"vmov d8, d0\n{NEON_READ}", "table_select", "changed.*D8"),
    ],
)
def test_a_planted_fault_is_caught(tmp_path, file, old, new, routine, report):
    build = Build(file.split("/")[0], root=with_fault(tmp_path, f"backend/{file}", old, new))
    with pytest.raises(AssertionError, match=report):
        check(build, [routine], 2000)
