"""Every routine of the Cortex-M0 back end against big integers."""

import pytest
from backends.harness import Rig, replaced

BOARD = "nrf51822"
# The last two are C, but with a product of limbs that only this CPU uses.
ROUTINES = [*replaced("cortex_m0"), "bignum_mul", "scalar_reduce_times"]


@pytest.fixture(scope="module")
def rig():
    return Rig(BOARD).prebuild(ROUTINES)


@pytest.mark.parametrize("count", [100, pytest.param(10_000, marks=pytest.mark.full)])
@pytest.mark.parametrize("routine", ROUTINES)
def test_routine(rig, routine, count):
    rig.check(routine, count)


@pytest.mark.full
def test_interrupts_leave_results_alone():
    """The handler multiplies too, and overwrites whatever lies below SP."""
    routines = ["fp_sqr_n", "fp2_mul", "fp2_sqr"]
    rig = Rig(BOARD, flags=("-DBENCH_INTERRUPTS",)).prebuild(routines)
    for routine in routines:
        results = rig.check(routine, 100, interrupt_seed=1)
        assert sum(result.interrupts for result in results) > 0, routine
