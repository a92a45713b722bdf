"""Properties of the compiled library that only a target shows: memory use and wiping."""

import json

import fourq_model as model
import pytest
from commands import ROOT
from library.host import macros
from tiers import full, some

from fourqbench.measure.session import open_session

FILES = [ROOT / "src" / "schemes" / "fourq" / name for name in ("vectors.json", "subgroup.json")]
CASES = [case for file in FILES for case in json.loads(file.read_text())["cases"]]
BOARDS = ["atxmega256a3", "msp430fr5969", "stm32f407", "nrf51822"]
CALLS = ["planted", "keygen", "ecdh", "mul_variable", "mul_fixed", "sign_keygen", "sign", "hash"]


def measure(board, operation, **options):
    """The RAM, flash and cycles of an ordinary case, which must come out right."""
    case = next(
        c
        for c in CASES
        if (c["operation"], c.get("case", "ordinary")) == (operation, "ordinary")
        and c.get("options", {}).get("hash") != "blake2b"
    )
    session = open_session(board, "fourq", operation, options)
    (result,) = session.call([[bytes.fromhex(data) for data in case["inputs"]]])
    assert not result.fault and not result.refused
    assert [data.hex() for data in result.outputs] == case["outputs"]
    size = session.build.size(operation)
    return result.stack_bytes + size.ram_bytes, size.flash_bytes, result.cycles


@full
@pytest.mark.parametrize(
    ("board", "flash_limit", "curve25519_cycles"),
    [
        ("atxmega256a3", 12_000, 13_900_000),
        ("msp430fr5969", 12_000, 7_930_000),
        ("stm32f407", 4_500, 1_420_000),
    ],
)
def test_the_ladder_is_small(board, flash_limit, curve25519_cycles):
    ram, flash, cycles = measure(board, "ecdh_static_32", mul="ladder", opt="Os")
    assert ram <= 700 and flash <= flash_limit and cycles < curve25519_cycles


@full
@pytest.mark.parametrize("board", BOARDS)
def test_the_documented_low_ram_options_suffice(board):
    for operation in ("verify_prehashed", "mul_double", "check_subgroup"):
        assert measure(board, operation, wq="2")[0] <= 1800
    for operation in ("ecdh_ephemeral_64", "mul_variable", "sign_prehashed"):
        assert measure(board, operation)[0] <= 1800


@pytest.mark.parametrize("board", some(["atmega128", "atxmega256a3"], "atmega128"))
def test_a_comb_may_cross_64_kb(board):
    assert measure(board, "mul_fixed", w="8", v="8")[1] > 98_304


@pytest.mark.parametrize("board", some(BOARDS, "stm32f407"))
@pytest.mark.parametrize(
    "flags",
    [
        [],
        pytest.param(["-DFOURQ_BACKEND=FOURQ_BACKEND_PORTABLE"], marks=full),
        pytest.param(macros(mul="ladder", hash="blake2b", lookup="linear"), marks=full),
    ],
    ids=["default", "portable", "ladder"],
)
def test_the_stack_keeps_nothing_of_a_secret(board, flags):
    session = open_session(board, ROOT / "tests/library/residue", "residue", {}, extra_flags=flags)
    assert_no_residue(session, CALLS)


@full
@pytest.mark.parametrize(
    ("board", "options"),
    [
        ("stm32f407", {"protection": "full"}),
        # The check reads more stack than the FR5969 has SRAM.
        *(
            (board, {"protection": "full_table"})
            for board in ("atxmega256a3", "msp430f1611", "stm32f407")
        ),
    ],
)
def test_protected_functions_keep_nothing_either(board, options):
    scheme = ROOT / "tests/protected/residue.yaml"
    session = open_session(board, scheme, "residue", {}, extra_flags=macros(**options))
    assert_no_residue(session, ["planted", "init", "ecdh", "sign_keygen", "sign"])


def assert_no_residue(session, calls):
    leaks = {}
    for choice, name in enumerate(calls):
        runs = [
            session.call([[bytes([choice]), model.digest("sha512", seed)[:32], bytes(model.G)]])[0]
            for seed in (b"one", b"two")
        ]
        assert not any(run.fault or run.refused for run in runs)
        sums = enumerate(zip(*(run.outputs[0] for run in runs), strict=True))
        if depths := sorted({i // 2 * 32 for i, (a, b) in sums if a != b}):
            leaks[name] = depths
    assert leaks.pop("planted")
    assert leaks == {}
