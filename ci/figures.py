"""Rewrites the figures in the README and the docs from the committed data.

A block is everything between `<!-- figures: NAME [ARGUMENT...] -->` and `<!-- end -->`.
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import data_tables
import run_tables

from fourqbench import paths

PAGES = [*sorted(paths.ROOT.glob("*.md")), *sorted((paths.ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(<!-- figures: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)

MAKERS: dict[str, Callable[..., str]] = {
    "headline": run_tables.headline,
    "cycles": run_tables.cycles,
    "memory": run_tables.memory,
    "records": run_tables.records,
    "protected": run_tables.protected,
    "mukummer": run_tables.mukummer,
    "profile": run_tables.profile,
    "host": run_tables.host,
    "evp": run_tables.evp,
    "errors": data_tables.errors,
    "misses": data_tables.misses,
    "devices": data_tables.whole_devices,
    "worked-day": data_tables.worked_day,
    "instructions": data_tables.instructions,
    "leakage": data_tables.leakage,
    "random-source": data_tables.random_source,
    "interrupts-off": data_tables.interrupts_off,
}


def refreshed(page: Path, *, keep: Sequence[str] = ()) -> str:
    """A page's text with its blocks made anew, but for those named in `keep`."""

    def block(match: re.Match[str]) -> str:
        name, *arguments = match[2].split()
        return match[0] if name in keep else f"{match[1]}{MAKERS[name](*arguments)}{match[3]}"

    return BLOCK.sub(block, page.read_text())


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path))
