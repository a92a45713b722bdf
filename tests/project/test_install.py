"""An installed fourqbench works far from any checkout."""

import json
import os
import subprocess
import sys
import sysconfig
import tomllib
import venv

import pytest
from commands import ROOT


def call(*command, cwd, env=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def listing(folder):
    return {path for path in folder.rglob("*") if "__pycache__" not in path.parts}


def try_out(folder, sweeps):
    """Returns what the commands left in an empty folder."""
    (folder / "work").mkdir()
    (folder / "home").mkdir()
    installed = listing(folder / "venv")

    def fourqbench(*arguments):
        env = {"PATH": os.environ["PATH"], "HOME": str(folder / "home")}
        return call(folder / "venv/bin/fourqbench", *arguments, cwd=folder / "work", env=env)

    assert json.loads(fourqbench("doctor", "--json", "--board", "stm32f407"))["ok"]
    fourqbench("init", "mine")
    for arguments in (("mine/bench.yaml", "--board", "stm32f407"), *sweeps):
        rows = json.loads(fourqbench("run", *arguments, "--json"))["rows"]
        assert {row["status"] for row in rows} == {"ok"}
    assert listing(folder / "venv") == installed
    home = folder / "home"  # where Matplotlib makes an empty folder
    assert {path.relative_to(home).parts[0] for path in home.rglob("*") if path.is_file()} == {
        ".cache"
    }
    assert {path.name for path in (folder / "work").iterdir()} == {"mine", "results"}
    assert (folder / "work/results/quick/report.html").stat().st_size > 10_000


def test_the_wheel_carries_everything(tmp_path):
    """Borrows the dependencies of the running environment, to stay quick."""
    venv.create(tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    pip = (sys.executable, "-m", "pip", "--python", python)
    call(*pip, "install", "--no-deps", "--no-index", wheel(tmp_path), cwd=tmp_path)
    packages = next((tmp_path / "venv/lib").glob("*/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    try_out(tmp_path, [("quick", "--board", "stm32f407", "--shard", "1/20")])


@pytest.mark.full
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_new_environment(tmp_path, source):
    venv.create(tmp_path / "venv", with_pip=True)
    package = wheel(tmp_path) if source == "wheel" else f"git+{ROOT.as_uri()}"
    constraints = ROOT / "ci" / "constraints.txt"
    call(tmp_path / "venv/bin/pip", "install", "-c", constraints, package, cwd=tmp_path)
    try_out(tmp_path, [("quick",)])


@pytest.mark.full
def test_the_oldest_versions_that_the_ranges_allow(tmp_path):
    """Three of them have no wheels for Python 3.13, where pip chooses those."""
    ranges = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    oldest = [text.replace(">=", "==").partition(",")[0] for text in ranges]
    if sys.version_info >= (3, 13):
        oldest = [pin for pin in oldest if not pin.startswith(("matplotlib", "numpy", "pandas"))]
    venv.create(tmp_path / "venv", with_pip=True)
    call(tmp_path / "venv/bin/pip", "install", wheel(tmp_path), *oldest, cwd=tmp_path)
    try_out(tmp_path, [("quick", "--board", "stm32f407")])
