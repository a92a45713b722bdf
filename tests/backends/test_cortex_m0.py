"""Every routine of the Cortex-M0 back end against big integers."""

import pytest
from backends.harness import Rig, replaced

BOARD = "nrf51822"
# The last is C, but with a product of limbs that only this CPU uses.
ROUTINES = [*replaced("cortex_m0"), "scalar_reduce_times"]
LOOKUPS = ["table_select", "comb_select", "point_add_digit", "point_add_comb_digit"]
LINEAR = {"FOURQ_LOOKUP": "FOURQ_LOOKUP_LINEAR"}


@pytest.fixture(scope="module")
def rig():
    return Rig(BOARD).prebuild(ROUTINES)


@pytest.mark.parametrize("count", [100, pytest.param(10_000, marks=pytest.mark.full)])
@pytest.mark.parametrize("routine", ROUTINES)
def test_routine(rig, routine, count):
    rig.check(routine, count)


@pytest.mark.parametrize("count", [20, pytest.param(1000, marks=pytest.mark.full)])
def test_on_the_m0_plus(count):
    """The RP2040 caches its flash, so it adds an entry of the comb only after reading them all."""
    routines = ROUTINES if count > 20 else ["comb_select", "point_add_comb_digit"]
    rig = Rig("rp2040").prebuild(routines)
    for routine in routines:
        rig.check(routine, count)


@pytest.mark.parametrize("count", [20, pytest.param(1000, marks=pytest.mark.full)])
def test_short_code_on_a_chip_that_may_cache_anything(count):
    differing = ["table_select", "fp_inv", "point_add", "protected_select"]
    routines = ROUTINES if count > 20 else differing
    rig = Rig(BOARD, LINEAR, opt="Os").prebuild(routines)
    for routine in routines:
        rig.check(routine, count)


@pytest.mark.full
@pytest.mark.parametrize("lookup", [{}, LINEAR], ids=["auto", "linear"])
@pytest.mark.parametrize("w", [2, 8])
def test_the_smallest_and_largest_combs(lookup, w):
    rig = Rig("rp2040", lookup | {"FOURQ_W": w, "FOURQ_V": 2}).prebuild(LOOKUPS)
    for routine in LOOKUPS:
        rig.check(routine, 200)


@pytest.mark.full
def test_interrupts_leave_results_alone():
    """The handler multiplies too, and overwrites whatever lies below SP."""
    routines = ["fp_sqr_n", "fp2_mul", "fp2_sqr", "point_double", "point_add_digit"]
    routines += ["fp_inv", "bignum_mul", "sha512_compress", "protected_select", "comb_select"]
    rig = Rig(BOARD, flags=("-DBENCH_INTERRUPTS",)).prebuild(routines)
    for routine in routines:
        results = rig.check(routine, 100, interrupt_seed=1)
        assert sum(result.interrupts for result in results) > 0, routine
