"""Finished points, each a file under a hash of all that decides it."""

import functools
import json
from pathlib import Path

from fourqbench import cache, paths
from fourqbench.build.recipe import BuildTarget
from fourqbench.build.record import Reads, changed_file
from fourqbench.digest import digest, digest_files, read_folder
from fourqbench.measure.registry import find_runner
from fourqbench.plan.points import Point
from fourqbench.results.model import FORMAT_VERSION, Row


@functools.cache
def instruments() -> str:
    """A hash of the code that turns firmware into a row."""
    package = Path(__file__).parent.parent
    code = [
        read_folder(paths.RUNNERS),
        read_folder(package / "measure"),
        read_folder(package, "elf.py"),
        *(read_folder(package / "plan", f"{name}.py") for name in ("points", "cases", "operation")),
        read_folder(package / "results", "rows.py"),
        read_folder(paths.PLATFORM, "cpus.yaml"),
    ]
    return digest(FORMAT_VERSION, *map(digest_files, code))


@functools.cache
def runner_version(name: str) -> str:
    """The simulator behind a runner, with its version."""
    return find_runner(name).version()


def point_key(point: Point, target: BuildTarget) -> str:
    """A hash of the firmware, the instrument, the inputs and the labels of a point."""
    # Other operations may make its inputs, from their own known answers.
    makers = point.scheme.manifest.operations if point.spec.made_from else {}
    specs = {name: spec.model_dump() for name, spec in (makers | {"": point.spec}).items()}
    return digest(
        (target.key, instruments(), runner_version(point.runner)),
        (point.label, point.changed, specs),
        [point.scheme.answers_digest(name) for name in (*makers, point.operation)],
    )


def fetch(key: str) -> tuple[Row, Reads] | None:
    """A finished point, unless it is damaged or a file that was read for it has changed."""
    content = cache.read(cache.entry("points", key))
    if content is None:
        return None
    row, reads = json.loads(content)
    return None if changed_file(reads) else (Row.model_validate(row), reads)


def keep(key: str, row: Row, reads: Reads) -> None:
    """Store a finished point, with the other files that the tools read for it."""
    cache.write(cache.entry("points", key), json.dumps([row.model_dump(), reads]).encode())
