"""Runs secrets.c on a library."""

import subprocess
from pathlib import Path


def leaks(folder, header, call, flags, point, compiler="gcc"):
    """Whether the scalar decides a branch or address, and whether it stays on the stack."""
    program = folder / "secrets"
    macros = (f'-DHEADER="{header}"', f"-DCALL={call}")
    driver = Path(__file__).with_name("secrets.c")
    subprocess.run([compiler, *macros, driver, *flags, "-o", program], check=True)
    watched = subprocess.run(["valgrind", "-q", "--error-exitcode=9", program], input=point)
    assert watched.returncode in (0, 1, 9)
    return watched.returncode == 9, subprocess.run([program], input=point).returncode != 0
