"""The host sweep. Its timings are no gate, so only their shape is checked."""

import json

import pytest
from commands import ROOT
from tiers import some

from fourqbench.report import tables
from fourqbench.results.store import load_run


@pytest.mark.parametrize(
    "scheme",
    some(
        ["koblitz149", "openssl-x25519", "openssl-ed25519", "openssl-p256"],
        "koblitz149",
        "openssl-x25519",
    ),
)
def test_known_answers(cli, scheme):
    done = cli("check", "--board", "native", "--scheme", scheme)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_host_point_has_its_spread_and_is_never_cached(cli, tmp_path):
    (tmp_path / "k.yaml").write_text("scheme: koblitz149\nboards: native")
    for _ in range(2):
        done = cli("run", "k.yaml", "--json", cwd=tmp_path)
        (row,) = json.loads(done.stdout)["rows"]
        assert "[1/1] native koblitz149" in done.stderr
        assert row["cycles_min"] <= row["cycles"] <= row["cycles_max"]
        assert row["note"].startswith("timed in turns, interquartile range")


def test_a_missing_archive_names_its_package(cli, tmp_path):
    manifest = "name: a\nsources: a.c\narchives: {libnone.a: libnone-dev}\noperations: {go: {}}"
    (tmp_path / "scheme.yaml").write_text(manifest)
    (tmp_path / "a.c").write_text("")
    (tmp_path / "a.yaml").write_text("scheme: .\nboards: native")
    done = cli("run", "a.yaml", cwd=tmp_path)
    assert done.returncode == 1 and "Install the package libnone-dev" in done.stdout


@pytest.mark.parametrize(
    ("run", "name", "published", "ours"),
    [
        ("host", "fourq-curve-table3", 30, 17),
        ("host", "koblitz-table7", 10, 7),
        ("reference", "mukummer-table1", 8, 8),
        ("reference", "mukummer-table4", 4, 2),
        ("reference", "mukummer-table5", 6, 2),
        ("reference", "mukummer-table6", 4, 2),
    ],
)
def test_the_other_papers_tables(run, name, published, ours):
    table = tables(load_run(ROOT / "results" / run))[name]
    assert (len(table.rows), len(table.points)) == (published, ours)
