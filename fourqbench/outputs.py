"""Writing a command's files without replacing anyone else's.

A file is a command's own earlier output if `.fourqbench/<name>` beside it has its checksum and that
owner. So a file that was edited since is the user's.
"""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from fourqbench.errors import InputError
from fourqbench.files import write_atomic

RECORDS = ".fourqbench"


def check(paths: Iterable[Path], owner: str, *, force: bool = False) -> None:
    """Raise an `InputError` unless `owner` may replace all of these."""
    for path in paths:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: it exists, and is not a file. Choose another name.")
        if path.exists() and path.stat().st_size and not (force or _is_own(path, owner)):
            raise InputError(
                f"{path}: it exists, and is not this command's unchanged earlier output. "
                "Choose another name, or give --force to replace it."
            )


def write(files: Mapping[Path, str | bytes], owner: str, *, force: bool = False) -> None:
    """Write every file or, if one may not be replaced, none."""
    contents = {p: data.encode() if isinstance(data, str) else data for p, data in files.items()}
    changing = [p for p, data in contents.items() if not p.is_file() or p.read_bytes() != data]
    check(changing, owner, force=force)
    for path in changing:
        write_atomic(path.resolve() if path.is_symlink() else path, contents[path])
    for path in contents:
        own(path, owner)


def own(path: Path, owner: str) -> None:
    """Record a file, as it is now, as `owner`'s."""
    write_atomic(_record(path), _entry(path, owner), durable=False)


def _is_own(path: Path, owner: str) -> bool:
    return _record(path).is_file() and _record(path).read_bytes() == _entry(path, owner)


def _record(path: Path) -> Path:
    return path.parent / RECORDS / path.name


def _entry(path: Path, owner: str) -> bytes:
    return f"{hashlib.sha256(path.read_bytes()).hexdigest()} {owner}\n".encode()
