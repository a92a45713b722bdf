"""The commands of docs/tutorial.md, as they are written, and the output that it shows."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from commands import ROOT, environment
from manual.pages import blocks, stand_in_clone

(_, SETUP), *STEPS = blocks("tutorial.md")


def shell(script, folder):
    """Runs a block. A last line that ends in `# exits 1` must do that, and all others succeed."""
    settings = environment()
    settings["PATH"] = f"{Path(sys.executable).parent}:{settings['PATH']}"
    script = script.replace("# exits 1\n", "&& exit 9 || test $? = 1\n")
    done = subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=settings, capture_output=True, text=True
    )
    assert done.returncode == 0, script + done.stdout + done.stderr
    return done.stdout


def shows(excerpt, printed):
    """Whether the output has the excerpt's text in order, with anything for each `…`."""
    parts = (r"\s+".join(map(re.escape, part.split())) for part in excerpt.split("…"))
    return bool(re.search(".*?".join(filter(None, parts)), printed, re.DOTALL))


def test_from_the_first_report_to_the_gate(tmp_path):
    folder, printed = stand_in_clone(tmp_path), ""
    for language, text in STEPS:
        if language == "sh":
            printed = shell(text, folder)
        else:
            assert shows(text, printed), text + printed
    assert (folder / "results" / "changed" / "report.html").exists()


@pytest.mark.full
def test_the_first_benchmark(tmp_path):
    """The Makefile's own command, but in this environment, which is already set up."""
    assert SETUP == "make bench\nsource .venv/bin/activate\n"
    (tmp_path / ".venv").symlink_to(sys.prefix)
    shell(f"make --file '{ROOT}/Makefile' --assume-old setup-bench bench", tmp_path)
    assert {"report.html", "results.csv"} <= {f.name for f in tmp_path.glob("results/quick/*")}


@pytest.mark.parametrize("script", ["false\ntrue\n", "true # exits 1\n", "(exit 2) # exits 1\n"])
def test_a_wrong_exit_status_is_caught(tmp_path, script):
    with pytest.raises(AssertionError):
        shell(script, tmp_path)


def test_other_output_is_caught():
    assert shows("Best: … wp=4\n", "Best: FourQ\n  wp=4")
    assert not shows("Best: … wp=4\n", "Best: FourQ\n  wp=8")
