"""The command line, as if on AArch64 Linux. The first argument is the emulator's command."""

import platform
import sys

from fourqbench.cli import main
from fourqbench.measure.runners.host import RUNNER

platform.machine = lambda: "aarch64"
RUNNER.launcher = sys.argv.pop(1).split()
main()
