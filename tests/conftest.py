"""What all tests share. They use one cache, so each build is made once."""

import pytest
from commands import ROOT, run_forked
from resume import pytest_addoption, pytest_configure  # noqa: F401


@pytest.fixture(scope="session")
def cli(tmp_path_factory):
    """Runs the command line in a process of its own; `env` adds variables."""
    folder = tmp_path_factory.mktemp("cli")

    def run(*arguments, cwd=ROOT, env=None):
        done = run_forked(arguments, cwd, env or {}, folder)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
