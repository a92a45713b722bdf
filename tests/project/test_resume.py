"""`make test-full` goes on where it stopped."""

import subprocess
import sys

from commands import ROOT, environment

TESTS = """
import os, pytest

@pytest.mark.full
def test_long(): pass

@pytest.mark.full
def test_long_and_broken(): assert not os.environ["BROKEN"]

def test_short(): pass
"""


def test_only_long_tests_that_passed_on_the_same_files_are_left_out(tmp_path):
    def ran(broken=""):
        done = subprocess.run(
            [sys.executable, "-m", "pytest", "-p", "resume", "--resume", "-rA"],
            cwd=tmp_path,
            env=environment(
                PYTHONPATH=f"{ROOT}:{ROOT / 'tests'}",
                PYTEST_DISABLE_PLUGIN_AUTOLOAD=1,
                BROKEN=broken,
            ),
            capture_output=True,
            text=True,
        )
        return [line.split("::")[1] for line in done.stdout.splitlines() if line[:6] == "PASSED"]

    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (tmp_path / ".gitignore").write_text("__pycache__\n")
    (tmp_path / "test_it.py").write_text(TESTS)
    assert ran(broken="1") == ["test_long", "test_short"]
    assert ran() == ["test_long_and_broken", "test_short"]
    (tmp_path / "source.c").write_text("")
    assert len(ran()) == 3
