"""examples/atmega2560, used from a folder of the user's own."""

import csv
import shutil

import pytest
from commands import ROOT

EXAMPLE = ROOT / "examples" / "atmega2560"


@pytest.mark.full
def test_the_example_runs_outside_the_checkout(cli, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "my boards")
    done = cli("run", folder / "bench.yaml", "--out", "out", "--jobs", "1", cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    with (tmp_path / "out" / "results.csv").open() as file:
        rows = {row["board"]: row for row in csv.DictReader(file)}
    own, shipped = rows["atmega2560"], rows["atmega128"]
    assert (own["status"], own["method"], own["clock_hz"]) == ("ok", "simulated", "16000000")
    # The same core, but a 3-byte program counter makes calls slower and their frames larger.
    for column in ("cycles", "stack_bytes"):
        assert int(shipped[column]) < int(own[column]) < 1.05 * int(shipped[column])
    assert "atmega2560" in (tmp_path / "out" / "report.html").read_text().lower()


@pytest.mark.full
def test_every_known_answer_on_the_atmega2560(cli):
    board = ("--board", "atmega2560", "--board-dir", EXAMPLE / "boards")
    done = cli("check", *board, "--scheme", "fourq")
    assert done.returncode == 0, done.stdout


def test_doctor_runs_a_job_on_it(cli):
    done = cli("doctor", "--board", "atmega2560", "--board-dir", EXAMPLE / "boards")
    assert done.returncode == 0, done.stdout
