"""What a build's folder holds and what the tools read to make it, so that neither goes stale.

The builder leaves a `.reads` file beside each output: the files outside the snapshot that the
compiler or linker said it opened, such as system headers, libraries and a user's own configuration.
"""

import hashlib
import json
import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from fourqbench import cache

Reads = dict[str, str]  # a file's path: the hash of its contents
_NAME = "record"


def _hash(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    except OSError:
        return ""


@lru_cache(maxsize=4096)
def _hash_version(name: str, *version: int) -> str:
    return _hash(Path(name))


def hash_of(name: str) -> str:
    """A short hash of a file as it is now, or "" if it is not there."""
    try:
        status = os.stat(name)  # noqa: PTH116  a Path costs more than the call
    except OSError:
        return ""
    if time.time() - status.st_ctime < 2:  # another edit could get the same coarse time stamp
        return _hash(Path(name))
    return _hash_version(name, status.st_ctime_ns, status.st_mtime_ns, status.st_size)


def changed_file(reads: Mapping[str, str]) -> str | None:
    """The first of these files that is not what was read."""
    return next((name for name, known in reads.items() if hash_of(name) != known), None)


@dataclass
class BuildRecord:
    """Outputs are named from the folder. One that is not listed here is not trusted."""

    folder: Path
    outputs: dict[str, tuple[str, list[str]]] = field(default_factory=dict)  # hash, and reads
    reads: Reads = field(default_factory=dict)

    @classmethod
    def open(cls, folder: Path) -> "BuildRecord":
        """An empty one if it is damaged, or if a file that was read has changed."""
        record = cls(folder, **json.loads(cache.read(folder / _NAME) or "{}"))
        return cls(folder) if changed_file(record.reads) else record

    def has(self, name: str) -> bool:
        """Whether an output is there as it was made. If it is not, it is deleted."""
        known = self.outputs.get(name)
        if known and known[0] == _hash(self.folder / name):
            return True
        self.outputs.pop(name, None)
        cache.remove(self.folder / name)
        return False

    def collect(self, started: float) -> str | None:
        """Take in what the builder made. Returns a file that changed under it, if one did."""
        read: set[str] = set()
        for listing in sorted(self.folder.glob("**/*.reads")):
            output, names = listing.with_suffix(""), json.loads(listing.read_text())
            listing.unlink()
            self.outputs[output.relative_to(self.folder).as_posix()] = (_hash(output), names)
            read.update(names)
        self.reads |= {name: hash_of(name) for name in read - self.reads.keys()}
        edited = edited_since(started, sorted(read))
        if edited:
            self.outputs, self.reads = {}, {}
        content = json.dumps({"outputs": self.outputs, "reads": self.reads})
        cache.write(self.folder / _NAME, content.encode())
        return edited

    def merge(self, later: "BuildRecord") -> None:
        """Take in what a later build in the same folder added."""
        self.outputs |= later.outputs
        self.reads |= later.reads

    def read_for(self, operation: str) -> Reads:
        """What was read for the objects, and for one operation's links."""
        prefixes = ("objects/", f"{operation}.")
        used = (names for name, (_, names) in self.outputs.items() if name.startswith(prefixes))
        return {name: self.reads[name] for name in sorted(set().union(*used))}


def edited_since(started: float, names: Iterable[str]) -> str | None:
    """A file that was written after `started`, which the tools may have seen in two versions."""
    return next((n for n in names if started <= os.stat(n).st_ctime <= time.time()), None)  # noqa: PTH116
