"""Every routine of the x86-64 back end against big integers, tuned and not."""

import pytest
from backends.harness import Rig, replaced
from commands import ROOT
from host.leaks import leaks

from fourqbench.plan.schemes import find_scheme

ROUTINES = replaced("x86_64")
LONG = ("endo_loop", "comb_loop", "program_run")
LIBRARY = ROOT / "lib" / "fourq"
POINT = next(c for c in find_scheme("fourq").cases if c.operation == "ecdh_static_64").inputs[1]
# valgrind runs these instructions, but does not tell a program that it has them.
TUNED = "-mbmi2 -madx -mavx2"


@pytest.mark.parametrize("count", [100, pytest.param(10_000, marks=pytest.mark.full)])
@pytest.mark.parametrize(
    "defines",
    [{}, pytest.param({"FOURQ_X86_BASELINE": 1}, marks=pytest.mark.full)],
    ids=["tuned", "baseline"],
)
def test_routines(defines, count):
    rig = Rig("native", defines).prebuild(ROUTINES)
    for routine in ROUTINES:
        share = 50 if routine in LONG else 20 if defines else 1
        rig.check(routine, max(count // share, 10))


@pytest.mark.parametrize(
    "flags",
    [
        f"-O2 {TUNED}",
        pytest.param(f"-Os {TUNED}", marks=pytest.mark.full),
        pytest.param(f"-O3 {TUNED}", marks=pytest.mark.full),
        pytest.param("-O2 -DFOURQ_X86_BASELINE", marks=pytest.mark.full),
    ],
)
def test_the_scalar_decides_no_branch_or_address_and_is_wiped(tmp_path, flags):
    call = "(fourq_mul_fixed(result, scalar), fourq_mul_variable(result, scalar, point))"
    arguments = [*flags.split(), f"-I{LIBRARY}/include", *LIBRARY.glob("src/**/*.c")]
    assert leaks(tmp_path, "fourq.h", call, arguments, POINT.ljust(96)) == (False, False)
