"""The cache's folder: entries named by a hash, which are checked when read and dropped when idle.

An entry is a file or a folder in the folder of its kind, such as `builds/<hash>`.
"""

import hashlib
import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path

from fourqbench import paths
from fourqbench.errors import InputError
from fourqbench.files import write_atomic
from fourqbench.numerals import parse_count

LIMIT_SETTING = "FOURQBENCH_CACHE_MB"
DEFAULT_LIMIT_MB = 2000
IN_USE_SECONDS = 600  # an entry used this recently may belong to a sweep that is still running
_TRIM_SECONDS = 300
_KINDS = ("builds", "leakage", "objects", "platformio", "points", "runners", "sources")
_ENTRY = re.compile(r"\.?[0-9a-f]{32}(\.[\w.]+)?")  # nothing else is ever deleted
_SEAL_BYTES = hashlib.sha256().digest_size


def folder(kind: str) -> Path:
    """The folder of one kind of entry, ready to be written to."""
    path = paths.cache_dir() / kind
    try:
        path.mkdir(parents=True, exist_ok=True)
        problem = "" if os.access(path, os.W_OK | os.X_OK) else "Permission denied"
    except OSError as error:
        problem = error.strerror or str(error)
    if problem:
        raise InputError(
            f"{path}: cannot write to the cache: {problem}. Set FOURQBENCH_CACHE to another folder."
        )
    return path


def entry(kind: str, key: str) -> Path:
    """Where an entry is or will be. Asking counts as using it."""
    path = folder(kind) / key
    touch(path)
    return path


def touch(path: Path) -> None:
    """Mark an entry as used now, if it exists."""
    with suppress(OSError):
        os.utime(path)


def write(path: Path, content: bytes) -> None:
    """Store bytes behind their checksum, whole or not at all."""
    write_atomic(path, hashlib.sha256(content).digest() + content, durable=False)


def read(path: Path) -> bytes | None:
    """What `write` stored, or None if it is absent or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    content = stored[_SEAL_BYTES:]
    return content if hashlib.sha256(content).digest() == stored[:_SEAL_BYTES] else None


def remove(path: Path) -> None:
    """Delete a file or a folder of the cache, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def trim() -> None:
    """Drop the entries used longest ago, down to the limit. It looks only every few minutes."""
    limit, now = _limit_bytes(), time.time()
    stamp = folder("locks") / "trimmed"
    if stamp.exists() and 0 <= now - stamp.stat().st_mtime < _TRIM_SECONDS:
        return
    entries = []
    with suppress(OSError):
        stamp.touch()
    for path in (path for kind in _KINDS for path in (paths.cache_dir() / kind).glob("*")):
        with suppress(OSError):  # another process may be trimming too
            if _ENTRY.fullmatch(path.name):
                entries.append((path.stat().st_mtime, _bytes(path), path))
    total = sum(size for _, size, _ in entries)
    for _, size, path in sorted(entries):
        with suppress(OSError):
            if total > limit and now - path.stat().st_mtime > IN_USE_SECONDS:
                remove(path)
                total -= size


def _bytes(path: Path) -> int:
    return sum(part.lstat().st_size for part in (path, *path.rglob("*")))


def _limit_bytes() -> int:
    text = os.environ.get(LIMIT_SETTING, "").strip() or str(DEFAULT_LIMIT_MB)
    try:
        return parse_count(text) * 10**6
    except ValueError:
        problem = f"{LIMIT_SETTING} is {text[:40]!r}: expected megabytes, such as 500."
        raise InputError(problem) from None
