"""Every routine of the AVR back end against big integers, in each form that it takes."""

import json
from functools import cache

import pytest
from backends.calls import Bounds
from backends.harness import Rig, replaced
from tiers import some

from fourqbench import paths

XMEGA, MEGA = "atxmega256a3", "atmega128"
LINEAR = {"FOURQ_LOOKUP": "FOURQ_LOOKUP_LINEAR"}
SCANS = ["table_select", "comb_select"]  # these are assembly only with LINEAR
ROUTINES = [routine for routine in replaced("avr") if routine not in SCANS]

# These promise to take any 128-bit number; the rest take 0 to p.
WIDE = ("fp_mul", "fp_sqr", "fp_sqr_n")
# The long routines get this fraction of the inputs.
SHARE = {"program_run": 1 / 25, "point_odd_multiples": 1 / 10, "comb_loop": 1 / 50}
# The routines whose bodies differ under FOURQ_SMALL.
SMALL = ["fp_mul", "fp_sqr_n", "fp2_mul", "fp2_sqr"]
# The routines that read flash or address the stack.
MEMORY_MODEL = [
    *("flash_read", "comb_select", "point_add_flash_var", "program_run", "blake2b_compress"),
    *("sha512_compress", "fp_inv", "point_double", "ladder_step", "scalar_reduce"),
    "protected_select",
]

FULL = pytest.mark.full


def check(rig, routine, count, **more):
    bounds = Bounds(operand=2**128 - 1) if routine in WIDE else Bounds()
    return rig.check(routine, max(2, round(count * SHARE.get(routine, 1))), bounds, **more)


@cache
def default_rig(board):
    return Rig(board).prebuild(ROUTINES)


@pytest.mark.parametrize("routine", ROUTINES)
@pytest.mark.parametrize(
    ("board", "count"),
    [
        (XMEGA, 100),
        pytest.param(XMEGA, 10_000, marks=FULL),
        pytest.param(MEGA, 1_000, marks=FULL),
    ],
)
def test_routine(board, count, routine):
    check(default_rig(board), routine, count, seed=board)


@FULL
def test_small_bodies_and_scans():
    rig = Rig(XMEGA, LINEAR, opt="Os").prebuild(SMALL + SCANS)
    for routine in SMALL + SCANS:
        check(rig, routine, 10_000)


@FULL
@pytest.mark.parametrize("lookup", [{}, LINEAR], ids=["indexed", "linear"])
def test_entries_beyond_64_kb(lookup):
    """The largest comb is 96 KB, so reading it has to carry into RAMPZ."""
    rig = Rig(XMEGA, {"FOURQ_W": 8, "FOURQ_V": 8, **lookup})
    check(rig, "point_add_comb_digit", 100)


@FULL
@pytest.mark.parametrize(("w", "v"), [(2, 1), (2, 8), (7, 1), (8, 8)])
def test_the_extremes_of_the_comb(w, v):
    rig = Rig(XMEGA, {"FOURQ_W": w, "FOURQ_V": v}).prebuild(["recode_comb", "comb_loop"])
    check(rig, "recode_comb", 100)
    check(rig, "comb_loop", 100)


@FULL
@pytest.mark.parametrize(
    ("mcu", "flash_kb", "ram_start", "ram_kb"),
    [
        ("atmega644p", 64, 0x100, 4),  # flash addresses of two bytes, and LPM
        ("atmega2560", 256, 0x200, 8),  # a classic core with return addresses of three bytes
    ],
)
def test_other_memory_models(tmp_path, mcu, flash_kb, ram_start, ram_kb):
    board = json.loads((paths.PLATFORM / "boards" / f"{MEGA}.json").read_text())
    board["build"] |= {"mcu": mcu, "flags": [f"-mmcu={mcu}"], "ram_start": ram_start}
    board["upload"] = {"maximum_size": flash_kb << 10, "maximum_ram_size": ram_kb << 10}
    (tmp_path / f"{mcu}-test.json").write_text(json.dumps(board))
    rig = Rig(f"{mcu}-test", LINEAR, board_folders=(tmp_path,)).prebuild(MEMORY_MODEL)
    for routine in MEMORY_MODEL:
        check(rig, routine, 20)
    check(Rig(f"{mcu}-test", board_folders=(tmp_path,)), "comb_loop", 20)


@pytest.mark.parametrize("board", some([XMEGA, "atmega2560"], XMEGA))
@pytest.mark.parametrize("every", some([False, True], False))
def test_interrupts_leave_results_alone(board, every):
    """The handler runs the same code, and overwrites whatever lies below SP.

    Beside this rig's buffers, an ATmega128 has no room for both stacks.
    """
    routines = ROUTINES if every else ["fp_inv", "fp2_mul", "point_double", "sha512_compress"]
    folders = (paths.ROOT / "examples" / "atmega2560" / "boards",)
    rig = Rig(board, flags=("-DBENCH_INTERRUPTS",), board_folders=folders).prebuild(routines)
    for routine in routines:
        results = check(rig, routine, 4, interrupt_seed=1)
        assert sum(result.interrupts for result in results) > 0, routine


@pytest.mark.parametrize(("board", "cycles"), some([(XMEGA, 1), (MEGA, 2)], (XMEGA, 1)))
def test_longest_time_with_interrupts_off(board, cycles):
    """Only a move of the stack pointer holds them off; docs/backends/avr.md has these figures."""
    results = [result for routine in ROUTINES for result in check(default_rig(board), routine, 2)]
    assert max(result.interrupts_off_cycles for result in results) == cycles
