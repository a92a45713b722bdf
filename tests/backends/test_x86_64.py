"""Every routine of the x86-64 back end against big integers, tuned and not."""

import subprocess

import pytest
from backends.harness import Rig, replaced
from commands import ROOT
from host.leaks import leaks
from library.host import WARNINGS
from tiers import some

from fourqbench.plan.schemes import find_scheme

ROUTINES = replaced("x86_64")
LONG = ("endo_loop", "comb_loop", "program_run")
LIBRARY = ROOT / "lib" / "fourq"
POINT = next(c for c in find_scheme("fourq").cases if c.operation == "ecdh_static_64").inputs[1]
# So that the tuned code runs, whatever valgrind tells a program about the CPU.
TUNED = "-mbmi2 -mavx2"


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


# The fewest and the most columns, rows that straddle words, and a last row past the scalar's end.
@pytest.mark.parametrize(("w", "v"), some([(2, 1), (2, 8), (3, 7), (4, 8), (7, 7), (8, 1), (8, 8)]))
def test_other_combs(w, v):
    rig = Rig("native", {"FOURQ_W": w, "FOURQ_V": v}).prebuild(["recode_comb", "comb_loop"])
    rig.check("recode_comb", 200)
    rig.check("comb_loop", 5)


@pytest.mark.parametrize("switch", ["VERIFY", "EXTERNAL_FP_MUL", "EXTERNAL_FP2_MUL"])
def test_it_compiles_under_switches_that_replace_calls(switch):
    sources = LIBRARY.glob("src/backend/x86_64/*.c")
    subprocess.run(["gcc", *WARNINGS, f"-DFOURQ_{switch}", "-fsyntax-only", *sources], check=True)


BUILDS = [
    ("gcc", f"-O2 {TUNED}"),
    ("gcc", f"-Os {TUNED}"),
    ("gcc", f"-O3 -fPIC {TUNED}"),
    ("gcc", "-O2 -DFOURQ_X86_BASELINE"),
    ("clang-19", f"-O2 -fPIC {TUNED}"),
    ("clang-19", f"-Os {TUNED}"),
    ("clang-19", "-O2 -DFOURQ_X86_BASELINE"),
]


@pytest.mark.parametrize(("compiler", "flags"), some(BUILDS, BUILDS[0]))
def test_the_scalar_decides_no_branch_or_address_and_is_wiped(tmp_path, compiler, flags):
    calls = [
        "fourq_sign_keygen((fourq_keypair_t *)result, scalar)",
        "fourq_mul_fixed(result, scalar)",
        "fourq_mul_variable(result, scalar, point)",
    ]
    arguments = [*flags.split(), f"-I{LIBRARY}/include", *LIBRARY.glob("src/**/*.c")]
    found = leaks(
        tmp_path, "fourq.h", f"({', '.join(calls)})", arguments, POINT.ljust(96), compiler
    )
    assert found == (False, False)
