"""After a function on secrets, the answer is right, and dead stack, scratch registers and cycles
are the same for two secrets. That holds for each compiler and level, with and without -flto."""

import itertools
import shutil

import pytest
from commands import ROOT
from library.host import macros
from residue.calls import GROUPS, ON_THE_HOST
from residue.rig import Rig, Setting
from small import edit
from tiers import full, some

COMPILERS = {
    "atxmega256a3": ("gcc", "clang"),
    "msp430fr5969": ("clang",),
    "nrf51822": ("gcc", "clang"),
    "stm32f407": ("gcc", "clang"),
    "rp2040": ("gcc", "clang"),
    "rp2350-arm": ("gcc", "clang"),
    "rp2350-riscv": ("gcc", "clang"),
    "native": ("gcc", "clang"),
}
MATRIX = [
    Setting(board, compiler, opt, lto)
    for board, compilers in COMPILERS.items()
    for compiler, opt, lto in itertools.product(
        compilers, ("O0", "Og", "Os", "O2", "O3"), (False, True)
    )
]


def problems(folder, setting, groups=GROUPS, **more):
    libraries = ["fourq", *({"mukummer", "koblitz149"} & set(groups))]
    rig = Rig(folder, setting, libraries, **more)
    return [found for name in groups for found in rig.problems((GROUPS | ON_THE_HOST)[name])]


@full
@pytest.mark.parametrize("setting", MATRIX, ids=str)
def test_every_function(tmp_path, setting):
    groups = GROUPS | ON_THE_HOST if setting.board == "native" else GROUPS
    assert problems(tmp_path, setting, groups) == []


@pytest.mark.parametrize(
    ("setting", "groups"),
    [
        (Setting("atxmega256a3", "clang", "Os", lto=True), ["signing"]),
        (Setting("stm32f407", "gcc", "O2", lto=True), ["exchange", "signing"]),
        (Setting("rp2040", "gcc", "O2"), ["exchange"]),
        (Setting("rp2350-arm", "gcc", "O2"), ["exchange"]),
        (Setting("rp2350-riscv", "gcc", "O2"), ["exchange", "mukummer"]),
        (Setting("native", "gcc", "O0"), ["exchange", "protected signing", "mukummer"]),
    ],
    ids=str,
)
def test_the_likeliest_builds(tmp_path, setting, groups):
    assert problems(tmp_path, setting, groups) == []


def variant(board, compiler, opt, lto, **options):
    return Setting(board, compiler, opt, lto, tuple(macros(**options)))


LADDER = {"mul": "ladder", "hash": "blake2b", "lookup": "linear"}
WINDOW = {"mul": "window", "w": 2, "v": 1, "lookup": "linear"}
PLAIN = ["exchange", "signing", "points"]


@full
@pytest.mark.parametrize(
    ("setting", "groups"),
    [
        (variant("atmega128", "gcc", "Os", True, backend="portable"), [*PLAIN, "mukummer"]),
        (variant("atmega128", "clang", "O2", True, **LADDER), PLAIN),
        (
            variant("atxmega256a3", "gcc", "O2", True, protection="full_table"),
            ["protected signing"],
        ),
        (variant("msp430fr5969", "clang", "O3", True, backend="portable"), PLAIN),
        (variant("msp430f1611", "clang", "Os", True, **LADDER), PLAIN),
        (variant("msp430f1611", "clang", "O2", False, product="shifts"), ["hashing", "mukummer"]),
        (variant("atmega128", "clang", "O2", True, backend="portable"), PLAIN),
        (
            variant("nrf51822", "gcc", "O2", False, backend="portable", product="shifts"),
            ["signing"],
        ),
        (variant("nrf51822", "gcc", "O3", True, backend="portable", **WINDOW), PLAIN),
        (variant("nrf51822", "clang", "Os", False, **WINDOW), PLAIN),
        (variant("stm32f407", "gcc", "O3", True, backend="portable"), GROUPS),
        (variant("stm32f407", "clang", "O0", False, backend="portable"), GROUPS),
        (variant("stm32f407", "gcc", "O2", True, lookup="linear"), PLAIN),
        (variant("stm32f407", "gcc", "Os", True, protection="full_table", **LADDER), GROUPS),
        (variant("rp2350-riscv", "gcc", "O3", True, backend="portable"), GROUPS),
        (variant("rp2350-riscv", "gcc", "Os", True, protection="full_table", **LADDER), GROUPS),
        (variant("rp2350-riscv", "clang", "O2", False, **WINDOW), PLAIN),
        (Setting("rp2350-riscv", "clang", "O2", flags=("-march=rv32im",)), GROUPS),
        (variant("native", "gcc", "O3", True, backend="portable", **WINDOW), GROUPS),
    ],
    ids=lambda value: str(value) if isinstance(value, Setting) else "",
)
def test_other_options(tmp_path, setting, groups):
    assert problems(tmp_path, setting, groups) == []


@pytest.mark.parametrize("board", some(COMPILERS, "stm32f407"))
def test_a_planted_leftover_is_caught(tmp_path, board):
    """The wipe stops short of the worker's deepest frames, and a register keeps a secret byte."""
    root = tmp_path / "lib"
    shutil.copytree(ROOT / "lib", root, ignore=shutil.ignore_patterns("tools"))
    edit(
        root / "fourq" / "src" / "ecdh.c",
        "return fourq_wiped(agree_64(shared, secret, peer), sizeof(work_t));",
        "int status = agree_64(shared, secret, peer);\n"
        "fourq_wipe_below(sizeof(work_t));\n"
        "return status | shared[0] << 8;",
    )
    rig = Rig(tmp_path, Setting(board, COMPILERS[board][0], "Os"), ["fourq"], root)
    found = [text.split(",")[0] for text in rig.problems(GROUPS["exchange"])]
    assert {"ecdh_64: stack", "ecdh_64: registers"} <= set(found)
    assert all(text.startswith("ecdh_64") for text in found)
