"""What all tests share. They use one cache, so each build is made once."""

import subprocess

import pytest
from commands import ROOT, command_line, environment
from resume import pytest_addoption, pytest_configure  # noqa: F401


@pytest.fixture(scope="session")
def cli():
    """Runs the command line in a process of its own; `env` adds variables."""

    def run(*arguments, cwd=ROOT, env=None):
        done = subprocess.run(
            command_line(*arguments),
            cwd=cwd,
            env=environment(**env or {}),
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
