"""`compare`: what closes the gate, and what only warns."""

import json
from decimal import Decimal

import pytest

from fourqbench.results.compare import FIGURES, compare
from fourqbench.results.folder import save_run
from fourqbench.results.model import BoardInfo, Row, Run, RunInfo

BOARD = BoardInfo(
    compiler="gcc 12",
    flags=["-O2"],
    runners={"qemu": "7.2"},
    clock_hz=1,
    wait_states=0,
    flash_bytes=1,
    ram_bytes=1,
)
BASE = Row(
    board="b",
    scheme="s",
    operation="sign",
    options="w=5",
    status="ok",
    method="modelled",
    runner="qemu",
    cpu="cortex-m4",
    clock_hz=1,
    cycles_min=900,
    **dict.fromkeys(FIGURES.values(), 1000),
)


def run(*changes, **board):
    rows = [BASE.model_copy(update=change) for change in changes]
    return Run(rows, RunInfo(boards={"b": BOARD.model_copy(update=board)}))


def verdicts(old, new, **thresholds):
    result = compare(old, new, {name: Decimal(value) for name, value in thresholds.items()})
    return result.passed, [pair.verdict for pair in result.pairs]


@pytest.mark.parametrize(("name", "field"), FIGURES.items())
def test_each_figure_has_its_own_threshold(name, field):
    others = dict.fromkeys(FIGURES.keys() - {name}, "50")
    assert verdicts(run({}), run({field: 1001})) == (False, ["regressed"])
    assert verdicts(run({}), run({field: 1001}), **others) == (False, ["regressed"])
    assert verdicts(run({}), run({field: 1001}), **{name: "0.1"}) == (True, ["changed"])
    assert verdicts(run({}), run({field: 1002}), **{name: "0.1"}) == (False, ["regressed"])
    assert verdicts(run({}), run({field: 1})) == (True, ["changed"])


@pytest.mark.parametrize(
    "change",
    [{"cycles_min": 1}, {"clock_hz": 2}, {"checked": False}, {"note": "first call takes 9 cycles"}],
    ids=str,
)
def test_nothing_that_differs_is_called_unchanged(change):
    assert verdicts(run({}), run(change)) == (True, ["changed"])


def test_the_worst_case_and_the_bytes_on_air_are_named(cli, tmp_path):
    save_run(tmp_path / "old", run({}))
    save_run(tmp_path / "new", run({"cycles_max": 2000, "tx_bytes": 1032}))
    done = cli("compare", "old", "new", cwd=tmp_path)
    assert done.returncode == 1
    assert "most cycles 1,000 -> 2,000 (+100.0%), bytes sent 1,000 -> 1,032" in done.stdout


def test_growth_from_nothing_passes_no_threshold():
    assert verdicts(run({"ram_bytes": 0}), run({"ram_bytes": 1}), ram="900")[0] is False


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("ok", "ok", (True, ["unchanged"])),
        ("ok", "failed", (False, ["broken"])),
        ("ok", "does-not-fit", (False, ["broken"])),
        ("does-not-fit", "failed", (False, ["broken"])),
        ("does-not-fit", "does-not-fit", (True, ["unchanged"])),
        ("failed", "ok", (True, ["fixed"])),
    ],
)
def test_statuses(old, new, expected):
    assert verdicts(run({"status": old}), run({"status": new})) == expected


def test_missing_added_and_unmatched_points():
    one, two = run({}), run({}, {"options": "w=4", "changed": "w=4"})
    assert verdicts(two, one) == (False, ["missing", "unchanged"])
    assert verdicts(one, two) == (True, ["added", "unchanged"])
    assert verdicts(one, run({"board": "other"})) == (False, ["missing", "added"])
    assert verdicts(run(), one) == (False, ["added"])


def test_an_added_option_pairs_at_its_default():
    old = run({}, {"options": "w=4", "changed": "w=4", "cycles": 1200})
    new = run(
        {"options": "hash=a w=5", "changed": "hash=a", "cycles": 5000},
        {"options": "hash=b w=5"},
        {"options": "hash=b w=4", "changed": "w=4", "cycles": 1201},
    )
    pairs = [(p.verdict, p.old and p.old.options, p.new.options) for p in compare(old, new).pairs]
    assert pairs == [
        ("regressed", "w=4", "hash=b w=4"),
        ("added", None, "hash=a w=5"),
        ("unchanged", "w=5", "hash=b w=5"),
    ]
    assert verdicts(new, old) == (False, ["missing", "changed", "unchanged"])


def test_host_cycles_are_not_judged_but_a_boards_are():
    host, board = (
        {"runner": "host", "method": "measured"},
        {"runner": "board", "method": "measured"},
    )
    assert verdicts(run(host), run(host | {"cycles": 9000})) == (True, ["unchanged"])
    assert verdicts(run(host), run(host | {"flash_bytes": 9000})) == (False, ["regressed"])
    assert verdicts(run(board), run(board | {"cycles": 9000})) == (False, ["regressed"])


def test_warnings_name_the_field():
    assert compare(run({}), run({}, caveat="reworded")).warnings == []
    result = compare(run({}), run({"checked": False}, compiler="gcc 13", runners={"qemu": "8.2"}))
    assert result.passed
    assert result.warnings == [
        "b: compiler was 'gcc 12' and is 'gcc 13'.",
        "b: runner qemu was '7.2' and is '8.2'.",
        "1 of the points no longer have known answers.",
    ]
    assert "no provenance" in compare(Run([BASE], RunInfo()), run({})).warnings[0]


def test_the_command(tmp_path, cli):
    old, new = tmp_path / "old", tmp_path / "new"
    odd = {"scheme": "<b>|[red]"}
    save_run(old, run(odd, {}))
    save_run(new, run(odd | {"cycles": 1020, "stack_bytes": 1100}, {}, flags=["-O3"]))

    text = cli("compare", old, new, "--threshold", "2%")
    assert text.returncode == 1
    for part in ("<b>|[red]", "1,000 -> 1,020 (+2.0%)", "regressed: stack", "b: flags was '-O2'"):
        assert part in text.stdout
    assert text.stdout.endswith("Failed: 1 regressed, 1 unchanged.\n")

    markdown = cli("compare", old, new, "--format", "md").stdout
    assert "\n\n| board | scheme |" in markdown
    assert r"| \<b\>\|\[red\] | sign |" in markdown

    lenient = cli("compare", old, new, "--threshold", "2", "--stack-threshold", "10", "--json")
    (point,) = json.loads(lenient.stdout)["points"]
    assert lenient.returncode == 0
    assert point["cycles"] == {"old": 1000, "new": 1020, "regressed": False, "percent": 2.0}

    assert cli("compare", old, new, "--threshold", "nan").returncode == 2
    assert cli("compare", old, tmp_path / "nowhere").returncode == 2
