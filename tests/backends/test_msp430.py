"""Every routine of the MSP430 back end against big integers, with each of the three multipliers.

The project's core runs both chips here. It faults on a product that is read too early, and on an
MSP430X instruction on the F1611.
"""

import re
import shutil
from dataclasses import replace

import pytest
from backends.harness import HERE, Rig, replaced
from data_tables import library_figures
from tiers import some

from fourqbench.measure.session import open_session

ROOT = HERE.parents[1]
FR5969, F1611 = "msp430fr5969", "msp430f1611"
RIGS = {
    "MSP430FR5969, 32-bit": Rig(FR5969),
    "MSP430FR5969, 16-bit": Rig(FR5969, {"FOURQ_MULTIPLIER": 16}),
    "MSP430F1611, 16-bit": Rig(F1611, runner="msp430"),
}
LONGEST_WITH_INTERRUPTS_OFF = library_figures()["msp430_interrupts_off"]
INTERRUPTS = ("-DBENCH_INTERRUPTS",)

# These are assembly only where tables may not be indexed.
SCANS = ["table_select", "comb_select"]
ROUTINES = [routine for routine in replaced("msp430") if routine not in SCANS]
# The others are the same instructions for both multipliers of the FR5969.
MULTIPLYING = [r for r in ROUTINES if re.search("mul|sqr|inv|point|loop|step|run|scale", r)]
# These run hundreds of field operations a call, and get this fraction of the inputs.
SHARE = {"endo_loop": 1 / 100, "comb_loop": 1 / 100, "program_run": 1 / 50}


def routines_of(rig):
    return MULTIPLYING if "FOURQ_MULTIPLIER" in rig.defines else ROUTINES


def check(rig, routine, count, **more):
    return rig.check(routine, max(2, round(count * SHARE.get(routine, 1))), **more)


@pytest.mark.parametrize("count", some([100, 10_000], 100))
@pytest.mark.parametrize("variant", some(RIGS, "MSP430FR5969, 32-bit"))
def test_routines_and_their_longest_time_with_interrupts_off(variant, count):
    rig = RIGS[variant].prebuild(routines_of(RIGS[variant]))
    longest = max(
        result.interrupts_off_cycles
        for routine in routines_of(rig)
        for result in check(rig, routine, count)
    )
    assert longest == LONGEST_WITH_INTERRUPTS_OFF[variant]


@pytest.mark.full
@pytest.mark.parametrize(
    ("variant", "count"),
    [
        ("MSP430FR5969, 32-bit", 10_000),
        ("MSP430F1611, 16-bit", 10_000),
    ],
)
def test_scans_and_small_bodies(variant, count):
    routines = [*SCANS, "fp_sqr", "fp_inv"]
    rig = replace(RIGS[variant], defines={"FOURQ_LOOKUP": "FOURQ_LOOKUP_LINEAR"}, opt="Os")
    for routine in routines:
        check(rig.prebuild(routines), routine, count)


@pytest.mark.full
@pytest.mark.parametrize(
    ("w", "v"),
    [
        (8, 1),  # the longest block, and no addition after another
        (2, 8),
        (7, 4),
    ],
)
def test_other_combs(w, v):
    routines = ["comb_loop", "point_add_comb_digit", "recode_comb"]
    rig = Rig(FR5969, {"FOURQ_W": w, "FOURQ_V": v}).prebuild(routines)
    for routine in routines:
        check(rig, routine, 200)


@pytest.mark.full
@pytest.mark.parametrize(("w", "v"), [(4, 8), (5, 7)])
def test_combs_of_8_rounds_avoid_erratum_cpu4(w, v):
    """The classic core faults on the short form of `push #8`."""
    check(Rig(F1611, {"FOURQ_W": w, "FOURQ_V": v}, runner="msp430"), "comb_loop", 200)


@pytest.mark.parametrize("variant", some(RIGS, "MSP430FR5969, 32-bit"))
@pytest.mark.parametrize("every", some([False, True], False))
def test_interrupts_that_multiply_leave_results_alone(variant, every):
    """The handler also overwrites whatever lies below SP."""
    routines = routines_of(RIGS[variant]) if every else ["fp_mul", "fp2_mul", "point_double"]
    rig = replace(RIGS[variant], flags=INTERRUPTS).prebuild(routines)
    for routine in routines:
        results = check(rig, routine, 100, interrupt_seed=1)
        assert sum(result.interrupts for result in results) > 0, routine


@pytest.mark.full
def test_an_unguarded_multiplier_is_caught(tmp_path):
    for folder in ("lib/fourq/include", "lib/fourq/src", "tests/backends/scheme"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    macros = tmp_path / "lib/fourq/src/backend/msp430/macros.inc"
    macros.write_text(macros.read_text().replace("    dint\n", "    nop\n"))
    rig = Rig(FR5969, flags=INTERRUPTS, manifest=tmp_path / "tests/backends/scheme/scheme.yaml")
    rig.check("fp_mul", 100)
    with pytest.raises(AssertionError, match=r"is wrong|multiplier result"):
        rig.check("fp_mul", 100, interrupt_seed=1)


@pytest.mark.full
def test_the_callers_interrupt_state_is_restored():
    (result,) = open_session(FR5969, HERE / "msp430" / "scheme.yaml", "masked").call([[]])
    assert result.outputs == (b"\0\1",), result.fault
