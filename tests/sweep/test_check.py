"""Every known answer, on every board and back end, through `fourqbench check`."""

import itertools
import json
from dataclasses import replace

import pytest
from tiers import some

from fourqbench import paths
from fourqbench.measure.check import plan_check
from fourqbench.plan.boards import board_files, find_board
from fourqbench.plan.schemes import find_scheme

FOURQ = find_scheme("fourq")


def passed(plan):
    """The core runs alone here: with mspdebug's cross-check it is several times slower."""

    def alone(point):
        return replace(point, runner="msp430") if point.runner == "mspdebug" else point

    builds = [[(alone(point), cases) for point, cases in build] for build in plan.builds]
    results = list(replace(plan, builds=builds).run())
    assert [result for result in results if result.failures] == []
    return sum(result.passed for result in results)


def check(cli, board, *settings):
    options = [word for setting in settings for word in ("--set", setting)]
    done = cli("check", "--board", board, "--scheme", "fourq", "--json", *options)
    result = json.loads(done.stdout)
    assert [entry for entry in result["operations"] if entry["failures"]] == []
    assert done.returncode == 0
    assert result["passed"] + result["ruled_out"] == len(FOURQ.cases)
    return result


@pytest.mark.parametrize("board", some(board_files(), "stm32f407"))
def test_the_default_back_end(cli, board):
    assert check(cli, board)["ruled_out"] == 0


@pytest.mark.full
@pytest.mark.parametrize("board", board_files())
def test_the_portable_back_end(board):
    assert FOURQ.defaults(find_board(board))["backend"] == "asm"
    assert passed(plan_check(find_board(board), FOURQ, {"backend": "portable"})) == len(FOURQ.cases)


@pytest.mark.full
@pytest.mark.parametrize("protection", ["full", "full-table"])
@pytest.mark.parametrize("board", board_files())
def test_protection(board, protection):
    specs = FOURQ.manifest.operations
    operations = [name for name, spec in specs.items() if "protection" in spec.options]
    plan = plan_check(find_board(board), FOURQ, {"protection": protection}, operations=operations)
    cases = [case for case in FOURQ.cases if case.operation in operations]
    assert passed(plan) == sum(c.options.get("protection", protection) == protection for c in cases)


@pytest.mark.full
@pytest.mark.parametrize("mul", ["window", "ladder"])
@pytest.mark.parametrize("backend", ["asm", "portable"])
@pytest.mark.parametrize("board", board_files())
def test_edge_cases_with_each_method(board, backend, mul):
    """The tests above run them with endomorphisms. The ladder serves key exchange alone."""
    edge = paths.SCHEMES / "fourq" / "edge.json"
    plan = plan_check(find_board(board), FOURQ, {"backend": backend, "mul": mul}, edge)
    assert passed(plan) > 0
    assert plan.ruled_out == 0 or mul == "ladder"


@pytest.mark.full
def test_the_16_bit_multiplier(cli):
    assert check(cli, "msp430fr5969", "multiplier=16")["ruled_out"] == 0


@pytest.mark.full
@pytest.mark.parametrize("board", ["atxmega256a3", "msp430fr5969", "stm32f407"])
@pytest.mark.parametrize(
    "settings", ["mul=ladder opt=Os", "mul=window opt=O3 lookup=linear w=3 v=2 wp=2 wq=2"]
)
def test_other_options(cli, board, settings):
    assert check(cli, board, "hash=sha512", *settings.split())["passed"] > 100


@pytest.mark.parametrize(
    ("board", "backend"),
    some(itertools.product(board_files(), ["asm", "portable"]), ("stm32f407", "asm")),
)
def test_mukummer(board, backend):
    scheme = find_scheme("mukummer")
    assert passed(plan_check(find_board(board), scheme, {"backend": backend})) == len(scheme.cases)


@pytest.mark.parametrize(
    ("corrupt", "cause"),
    [
        (lambda good, bad: good.update(outputs=["00" * 64]), "wrong answer: output 1 byte 0"),
        (lambda good, bad: good.update(outputs=None), "accepted an input that must be refused"),
        (lambda good, bad: bad.update(outputs=good["outputs"]), "refused a valid input"),
    ],
)
def test_a_corrupted_expected_value_fails(cli, tmp_path, corrupt, cause):
    cases = json.loads((paths.SCHEMES / "fourq" / "vectors.json").read_text())["cases"]
    cases = [case for case in cases if case["operation"] == "decode"]
    corrupt(cases[0], next(case for case in cases if case["outputs"] is None))
    (tmp_path / "v.json").write_text(json.dumps({"cases": cases}))
    done = cli(
        "check", "--board", "stm32f407", "--scheme", "fourq", "--vectors", tmp_path / "v.json"
    )
    assert done.returncode == 1
    assert cause in done.stdout
    assert f"{len(cases) - 1} cases passed, 1 failed" in done.stdout


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("w=9", "w cannot be '9'"),
        ("hsah=sha512", "Did you mean 'hash'?"),
        ("multiplier=16", "does not apply on atmega128"),
        ("w", "expected OPTION=VALUE"),
    ],
)
def test_a_bad_setting(cli, setting, cause):
    done = cli("check", "--board", "atmega128", "--scheme", "fourq", "--set", setting)
    assert done.returncode == 2
    assert cause in done.stderr
