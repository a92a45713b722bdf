"""The committed run: it still holds, it meets the project's targets, and the docs quote it."""

import re
import warnings
from dataclasses import replace

import figures
import pytest
from commands import ROOT
from run_tables import BOARDS, MODERN, committed, point

from fourqbench.results.model import Run
from fourqbench.results.store import load_run
from fourqbench.sweep import plan_sweep, run_sweep

REFERENCE = ROOT / "results" / "reference"
SUBGROUP_ONLY = ROOT / "tests" / "compatibility" / "e5b646e" / "results" / "reference"

MODERN_KEY_EXCHANGE = {"rp2350-riscv": 620_000, "rp2350-arm": 250_000, "rp2040": 1_500_000}

# Every board and scheme, and each kind of option: board, operation, changed options, scheme.
GATED = [
    *((board, "fp2_mul") for board in committed("reference").info.boards),
    *((board, "sign") for board in (*BOARDS, "nrf51822")),
    *((board, "mul_variable") for board in BOARDS),
    *((board, "ecdh_static_32") for board in ("stm32f407", *MODERN_KEY_EXCHANGE)),
    ("msp430fr5969", "verify"),
    ("stm32f407", "verify_prepared"),
    ("stm32f407", "sign", "clock=168MHz"),
    ("stm32f407", "sign", "protection=full-table"),
    ("stm32f407", "ecdh_static_32", "mul=ladder opt=Os"),
    ("nrf51822", "sign", "", "mukummer"),
    ("stm32f407", "ecdh_static_32", "", "bearssl-x25519"),
]

CYCLES = {
    "mul_variable": (5_500_000, 1_900_000, 285_000),
    "mul_fixed": (2_450_000, 900_000, 170_000),
    "ecdh_static_32": (6_150_000, 2_150_000, 330_000),
    "sign": (2_900_000, 1_200_000, 255_000),
    "verify": (7_100_000, 2_750_000, 430_000),
}

# With default options, on the three boards above and the Cortex-M0.
RECORDS = {
    ("ecdh_static_32", ""): (4_950_000, 1_690_000, 232_000, 1_400_000),
    ("sign", ""): (2_080_000, 790_000, 150_000, 640_000),
    ("verify", ""): (5_900_000, 2_220_000, 305_000, 1_700_000),
    ("verify_prepared", ""): (4_400_000, 1_800_000, 220_000, 1_250_000),
    ("ecdh_static_32", "protection=full"): (10_200_000, 3_800_000, 620_000, 2_800_000),
}


def ram(row):
    return row.stack_bytes + row.ram_bytes


def test_the_committed_run_is_of_todays_reference_config():
    assert {one.label for one in plan_sweep("reference").points} == set(
        committed("reference").info.points
    )


def measure(folder, labels=None):
    """Points of the reference config. Whatever the toolchain, they must give right answers."""
    plan = plan_sweep("reference")
    points = tuple(one for one in plan.points if not labels or one.label in labels)
    run = run_sweep(replace(plan, points=points), folder)
    assert [row for row in run.rows if row.status == "failed" or not row.checked] == []
    return run


def other_toolchain(then, now, board):
    """Why a board's figures cannot be held to the committed ones, or "" if they can."""
    for field in ("compiler", "assembler", "linker"):
        old, new = (getattr(info.boards[board], field) for info in (then, now))
        if old != new:
            return f"the {field} is {new!r}, and the committed run's was {old!r}"
    changed = (name for name, known in then.inputs.items() if now.inputs.get(name, known) != known)
    return next((f"{name} differs from the committed run's" for name in changed), "")


def assert_reproduced(run):
    """After a change that is meant to move a figure, run `make reference`."""
    reference = committed("reference")
    rows = {row.label: row for row in reference.rows}
    for board in run.info.boards:
        if why := other_toolchain(reference.info, run.info, board):
            message = f"{board}: answers are checked, but figures are not compared: {why}."
            warnings.warn(message, stacklevel=1)
        else:
            fresh = [row for row in run.rows if row.board == board]
            assert fresh == [rows[row.label] for row in fresh]


def test_a_part_of_the_committed_run_is_reproduced_exactly(tmp_path):
    run = measure(tmp_path, {point(*gated).label for gated in GATED})
    assert len(run.rows) == len(GATED)
    assert_reproduced(run)


@pytest.mark.full
@pytest.mark.parametrize("board", committed("reference").info.boards)
def test_all_of_it_is(tmp_path, board):
    rows = committed("reference").rows
    assert_reproduced(measure(tmp_path, {row.label for row in rows if row.board == board}))


def test_the_gate_catches_one_cycle_unless_the_toolchain_differs():
    info, row = committed("reference").info, point("stm32f407", "mul_variable")
    slower = [row.model_copy(update={"cycles": row.cycles + 1})]
    with pytest.raises(AssertionError):
        assert_reproduced(Run(slower, info))
    newer = {"stm32f407": info.boards["stm32f407"].model_copy(update={"compiler": "gcc 99"})}
    with pytest.warns(match="figures are not compared: the compiler is 'gcc 99'"):
        assert_reproduced(Run(slower, info.model_copy(update={"boards": newer})))


@pytest.mark.parametrize("operation", CYCLES)
@pytest.mark.parametrize("board", BOARDS)
def test_cycle_targets(board, operation):
    blake = operation in ("sign", "verify") and board != "stm32f407"
    row = point(board, operation, "hash=blake2b" if blake else "")
    assert row.cycles <= CYCLES[operation][BOARDS.index(board)]


@pytest.mark.parametrize(("operation", "changed"), RECORDS)
def test_the_records_hold(operation, changed):
    for board, limit in zip((*BOARDS, "nrf51822"), RECORDS[operation, changed], strict=True):
        assert point(board, operation, changed).cycles <= limit, board


@pytest.mark.parametrize(("board", "cycles"), MODERN_KEY_EXCHANGE.items())
def test_key_exchange_targets_on_modern_cores(board, cycles):
    row = point(board, "ecdh_static_32")
    assert row.cycles <= cycles
    assert ram(row) <= 1800


def test_the_config_modern_is_the_new_boards_part_of_the_reference_config():
    modern, reference = (plan_sweep(name).points for name in ("modern", "reference"))
    assert {one.board.name for one in modern} == set(MODERN)
    assert {one.label for one in modern} <= {one.label for one in reference}


@pytest.mark.parametrize("board", load_run(SUBGROUP_ONLY).info.boards)
def test_exactness_for_every_point_costs_little(board):
    """Against the release whose results were right only in the subgroup."""
    released = {row.label: row.cycles for row in load_run(SUBGROUP_ONLY).rows}
    for operation, limit in (("mul_variable", 1.12), ("verify", 1.06)):
        row = point(board, operation)
        assert row.cycles <= limit * released[row.label.replace(" length=64", "")], operation


def test_the_cortex_m0_target():
    assert point("nrf51822", "mul_variable").cycles <= 1_800_000


def test_the_16_bit_multiplier_target():
    assert point("msp430fr5969", "mul_variable", "multiplier=16").cycles <= 3_100_000


@pytest.mark.parametrize(
    ("protection", "ecdh", "sign"),
    [("full", 720_000, 780_000), ("full-table", 1_600_000, 1_650_000)],
)
def test_protection_targets(protection, ecdh, sign):
    assert point("stm32f407", "ecdh_static_32", f"protection={protection}").cycles <= ecdh
    assert point("stm32f407", "sign", f"protection={protection}").cycles <= sign


def test_key_exchange_memory_targets():
    flash = {"avr": 26_000, "msp430": 16_000, "msp430x": 16_000}
    flash |= {
        "cortex-m0": 16_000,
        "cortex-m4": 12_000,
        "cortex-m0plus": 16_000,
        "cortex-m33": 12_000,
    }
    for board in committed("reference").info.boards:
        row = point(board, "ecdh_static_32")
        assert ram(row) <= 1800
        if row.cpu != "hazard3":  # which has no target for flash
            assert row.flash_bytes <= flash[row.cpu]


@pytest.mark.parametrize(
    ("board", "flash", "curve25519"),
    list(zip(BOARDS, (12_000, 12_000, 4500), (13_900_400, 7_933_300, 1_423_700), strict=True)),
)
def test_ladder_targets(board, flash, curve25519):
    row = point(board, "ecdh_static_32", "mul=ladder opt=Os")
    assert ram(row) <= 700
    assert row.flash_bytes <= flash
    assert row.cycles < curve25519


@pytest.mark.parametrize("board", [*BOARDS, "nrf51822", *MODERN])
def test_every_operation_can_run_in_1800_bytes(board):
    rows = [r for r in committed("reference").rows if (r.board, r.scheme) == (board, "fourq")]
    assert rows
    for row in rows:
        if not row.changed:
            small = point(board, row.operation, "wq=2") if ram(row) > 1800 else row
            limit = {"prepare_key": 1100, "verify_prepared": 1100, "verify_streamed": 1800 + 232}
            assert ram(small) <= limit.get(row.operation, 1800), row.operation
            assert "stack" not in small.note or limit.get(row.operation) == 1100  # beside the key


@pytest.mark.parametrize(
    ("board", "limits"),
    [
        ("atmega128", {"ecdh_static_48": 8_800_000, "sign": 9_500_000, "verify": 14_800_000}),
        ("nrf51822", {"ecdh_static_48": 2_500_000, "sign": 2_750_000, "verify": 4_250_000}),
    ],
)
def test_mukummer_targets(board, limits):
    for operation, limit in limits.items():
        assert point(board, operation, scheme="mukummer").cycles <= limit, operation


def test_the_paper_tables_are_complete(cli):
    tables = "".join(
        cli("report", REFERENCE, "--format", "md", "--table", f"table{n}").stdout
        for n in range(1, 7)
    )
    assert len(re.findall(r"\| (?:simulated|modelled) \|", tables)) >= 85


@pytest.mark.full
def test_the_docs_profiles_are_current(tmp_path):
    """They are measured anew, and so hold only where the committed figures do."""
    boards = BOARDS + MODERN
    run = measure(tmp_path, {point(board, "ecdh_static_32").label for board in boards})
    assert_reproduced(run)
    if not any(other_toolchain(committed("reference").info, run.info, name) for name in boards):
        assert [page for page in figures.PAGES if figures.refreshed(page) != page.read_text()] == []
