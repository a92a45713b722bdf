"""`pio run -e <board>` works alone, on a first run, without opening a network connection."""

import os
import shutil
import subprocess
import sys

import pytest
from commands import ROOT
from tiers import some

from fourqbench import elf
from fourqbench.plan.boards import board_files


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pio") / "a checkout"
    for name in ("fourqbench", "lib", "pio_platform", "src"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "platformio.ini", folder)
    return folder


def network_calls(command, folder):
    log = folder / "strace.log"
    done = subprocess.run(
        ["strace", "--seccomp-bpf", "-f", "-qq", "-e", "trace=connect,sendto", "-o", log, *command],
        cwd=folder,
        env={name: value for name, value in os.environ.items() if "PLATFORMIO" not in name},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return [line for line in log.read_text().splitlines() if "AF_INET" in line]


@pytest.mark.parametrize("board", some(board_files(), "stm32f407"))
def test_an_environment_builds_alone(project, board):
    assert network_calls([sys.executable, "-m", "platformio", "run", "-e", board], project) == []
    symbols = elf.symbols(project / ".pio" / "build" / board / "firmware.elf")
    assert "bench_run_ecdh_ephemeral_32" in symbols


def test_a_connection_would_be_seen(tmp_path):
    script = "import socket as s; a = s.create_server(('127.0.0.1', 0)); "
    script += "s.create_connection(a.getsockname())"
    assert network_calls([sys.executable, "-c", script], tmp_path)
