"""A working scheme for a user to start from. Its files lie beside this module."""

import re
from pathlib import Path
from string import Template

from fourqbench.errors import InputError
from fourqbench.files import write_atomic
from fourqbench.plan.names import NAME_PATTERN
from fourqbench.plan.schemes import MANIFEST, shipped_schemes

CONFIG = "bench.yaml"
_FILES = (MANIFEST, "adapter.c", "dh.c", "dh.h", "vectors.json", CONFIG)


def write_starter(folder: Path, *, force: bool = False) -> list[Path]:
    """Write the files into `folder`, which may exist; without `force`, none if any of them does."""
    targets = [folder / name for name in _FILES]
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: a file, not a folder.")
    present = [path for path in targets if path.exists() or path.is_symlink()]
    if present and not force:
        raise InputError(
            f"{present[0]}: already exists, so nothing was written. "
            "Name a new folder, or give --force to replace it."
        )
    name = folder.resolve().name
    if not re.fullmatch(NAME_PATTERN, name) or name.lower() in shipped_schemes():
        name = "mine"
    written: list[Path] = []
    try:
        for path in targets:
            text = (Path(__file__).parent / path.name).read_text(encoding="utf-8")
            write_atomic(path, Template(text).safe_substitute(name=name))
            written.append(path)
    except InputError:
        for path in set(written) - set(present):
            path.unlink()
        raise
    return written
