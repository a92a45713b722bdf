"""Why a build failed, in one line from the tools' own words."""

import re
from pathlib import Path

from fourqbench import paths
from fourqbench.build.recipe import Target

_TELLING = re.compile(r"(?i)\berror\b|undefined|multiple def")
# What a compiler adds when its linker fails, and the lines around a linker's reason.
_NOISE = re.compile(
    r"(?i)ld returned \d+ exit|linker command failed|\b(warning|note):|function .*:$"
)


def explain(target: Target, log: Path) -> str:
    """The first error in a log, with the user's own paths."""
    if not log.exists():
        return "build failed: the linker left no output"
    lines = [line.strip() for line in log.read_text(errors="replace").splitlines() if line.strip()]
    said = [line for line in lines if not _NOISE.search(line)] or lines or ["no message"]
    line = next(filter(_TELLING.search, said), said[0 if log.name.endswith(".elf.log") else -1])
    line = re.sub(r"^/\S*/([\w.+-]*\bld[\w.-]*:)", r"\1", line)
    line = line.replace(f"{paths.cache_dir() / 'sources' / target.files_key}/", "")
    line = re.sub(r"(?<![\w/])scheme/", lambda _: f"{target.scheme.sources.root}/", line)
    return f"build failed: {line} (see {log})"
