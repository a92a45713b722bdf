"""Schemes that extend another and replace one of its routines."""

import pytest
from commands import ROOT
from own_scheme.sweeping import sweep, write

from fourqbench.errors import InputError
from fourqbench.measure.check import plan_check
from fourqbench.plan.boards import find_board
from fourqbench.plan.schemes import load_scheme

BASE = ROOT / "tests" / "fixtures" / "base"
EXAMPLE = ROOT / "examples" / "own-routine"
NEVER = "the replacement base_twice is never called by "


def child(folder, code="unsigned char base_twice(unsigned char x) { return x + x; }", **changes):
    folder.mkdir(exist_ok=True)
    (folder / "mine.c").write_text(code)
    keys = {"name": "mine", "extends": str(BASE), "replaces": "twice", "sources": "mine.c"}
    return write(folder / "scheme.yaml", {**keys, **changes})


def test_only_points_that_run_the_replacement_get_a_number(tmp_path):
    path = child(tmp_path)
    rows = sweep(tmp_path, scheme=str(path), boards=["msp430fr5969", "native"])
    assert all(row.checked for row in rows)
    assert {(row.board, row.operation): row.reason for row in rows} == {
        ("msp430fr5969", "double"): "",
        ("msp430fr5969", "double_if_odd"): NEVER + "double_if_odd",  # linked, but not run
        ("msp430fr5969", "shift"): NEVER + "shift",
        ("native", "double"): "",
        ("native", "double_if_odd"): "",  # the host has no profile
        ("native", "shift"): NEVER + "shift",
    }
    outcomes = plan_check(find_board("msp430fr5969"), load_scheme(path)).run()
    assert {outcome.operation for outcome in outcomes if outcome.failures} == {
        "double_if_odd",
        "shift",
    }


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("unsigned char base_twice(unsigned char x) { return x; }", "wrong answer"),
        ("unsigned char twice(unsigned char x) { return x + x; }", "base_twice"),
    ],
)
def test_a_wrong_or_misnamed_replacement_fails(tmp_path, code, reason):
    scheme = str(child(tmp_path, code))
    (row,) = sweep(tmp_path, scheme=scheme, boards="msp430fr5969", operations="double")
    assert (row.status, row.cycles) == ("failed", None)
    assert reason in row.reason


def test_own_options_apply_to_inherited_operations(tmp_path):
    scheme = load_scheme(child(tmp_path, options={"way": {"macro": "WAY", "values": [1, 2]}}))
    assert scheme.choices(find_board("native"), "double")["way"] == ["1", "2"]


def test_the_hash_of_the_sources_does_not_depend_on_their_place(tmp_path):
    first, second = (load_scheme(child(tmp_path / name)) for name in ("a", "b"))
    assert first.sources.digest == second.sources.digest


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"replaces": "twise"}, "unknown routine 'twise'. Did you mean 'twice'"),
        ({"extends": "forq"}, "Did you mean 'fourq'"),
        ({"extends": ""}, "'replaces' needs the key 'extends'"),
        ({"extends": "."}, "mine itself extends a scheme"),
        ({"name": "base"}, "Choose another name"),
        ({"operations": {"double": {}}}, "base already has 'double'"),
    ],
)
def test_bad_manifests(tmp_path, changes, message):
    with pytest.raises(InputError, match=rf"scheme\.yaml:1: .*{message}"):
        load_scheme(child(tmp_path, **changes))


@pytest.mark.full
def test_the_example_shows_beside_the_library(tmp_path):
    schemes = ["fourq", str(EXAMPLE)]
    ours, theirs = sweep(tmp_path, scheme=schemes, boards="stm32f407", operations="mul_variable")
    assert (ours.scheme, theirs.scheme) == ("fourq", "fourq-schoolbook")
    assert (ours.status, theirs.status, theirs.checked) == ("ok", "ok", True)
    assert ours.options == theirs.options
    assert ours.cycles < theirs.cycles


@pytest.mark.full
@pytest.mark.parametrize(
    ("board", "routine"),
    [("atxmega256a3", "fp2_mul"), ("msp430fr5969", "fp2_mul"), ("stm32f407", "fp_mul")],
)
def test_every_inherited_operation_calls_a_replacement(tmp_path, board, routine):
    keys = {"extends": "fourq", "replaces": routine, "sources": str(EXAMPLE / f"{routine}.c")}
    path = write(tmp_path / "scheme.yaml", {"name": "mine", **keys})
    rows = sweep(tmp_path, scheme=str(path), boards=board)
    assert len(rows) > 8
    assert [(row.operation, row.reason) for row in rows if row.status == "failed"] == []
