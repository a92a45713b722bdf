"""Firmware images for a target's operations, from the cache or built now."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path

from filelock import FileLock

from fourqbench import cache, elf
from fourqbench.build import builders
from fourqbench.build.explain import explain
from fourqbench.build.image import Image
from fourqbench.build.recipe import BuildTarget, Recipe
from fourqbench.build.record import BuildRecord
from fourqbench.build.size import Size, size_of
from fourqbench.digest import digest
from fourqbench.errors import NoResultError, unknown
from fourqbench.files import write_atomic
from fourqbench.tools import tool_environment

_ADAPTER_FUNCTION = re.compile(r"bench_(setup|run|finish)_(\w+)")


class BuildError(NoResultError):
    """The compiler or linker refused, or could not run. Never cached."""


class DoesNotFitError(NoResultError):
    """The chip is too small. The message has the bytes needed and available."""

    def __init__(
        self, memory: str, needed: int, available: int, detail: str = "", *, exact: bool = True
    ) -> None:
        bound = "" if exact else "at least "
        super().__init__(f"needs {bound}{needed:,} bytes of {memory}{detail}, has {available:,}")


@dataclass(frozen=True)
class Build:
    """A folder in which the linker has been run for some operations."""

    target: BuildTarget
    record: BuildRecord
    images: set[Image] = field(default_factory=set)  # those that have been tried

    def size(self, *operations: str) -> Size:
        """What these operations take when linked together, without the harness."""
        return size_of(self.alone(*operations), self.target.toolchain, buffers=False)

    def alone(self, *operations: str) -> Path:
        """The image of only what these operations reach. It cannot run."""
        path = self._file(_alone(operations))
        if not path.exists():
            raise BuildError(explain(self.target, _log(path)))
        return path

    def elf(self, wanted: str | Image) -> Path:
        """The firmware that runs an operation. One with more room is linked on demand."""
        image = self.target.image(wanted) if isinstance(wanted, str) else wanted
        if image not in self.images:
            self.record.merge(build(self.target, [image]).record)
            self.images.add(image)
        if (room := _room_for_buffers(self.target)) and image.arena_bytes > room:
            needed = image.arena_bytes + self.size(image.operation).ram_bytes
            detail = f" ({image.arena_bytes:,} of them its inputs and outputs)"
            raise DoesNotFitError("RAM", needed, room, detail, exact=False)
        path, roomy = self._file(f"{image.stem}.elf"), self._file(f"{image.stem}.roomy.elf")
        if path.exists():
            return path
        if roomy.exists() and (excess := _excess(self.target, roomy)):
            memory, needed, available = excess
            own = self.size(image.operation)
            alone = own.flash_bytes if memory == "flash" else own.ram_bytes
            detail = f" ({needed - alone:,} of them the harness's)"
            raise DoesNotFitError(memory, needed, available, detail)
        raise BuildError(explain(self.target, _log(path)))

    def _file(self, name: str) -> Path:
        cache.touch(self.record.folder)
        return self.record.folder / name


def _room_for_buffers(target: BuildTarget) -> int | None:
    """The size of the memory that they lie in, which on some chips is the program's."""
    file = target.board.file
    return file.upload.maximum_size if file.bench.spare_stack.real else file.upload.maximum_ram_size


def _excess(target: BuildTarget, image: Path) -> tuple[str, int, int] | None:
    """A memory that is too small for an image, with the bytes needed and available."""
    size, chip = size_of(image, target.toolchain, buffers=True), target.board.file.upload
    for memory, needed, available in (
        ("flash", size.flash_bytes, chip.maximum_size),
        ("RAM", size.ram_bytes, chip.maximum_ram_size),
    ):
        if available and needed > available:
            return memory, needed, available
    return None


def build(target: BuildTarget, wanted: Sequence[str | Image]) -> Build:
    """Compile the scheme once, and link each operation's firmware and its size image."""
    images = {target.image(one) if isinstance(one, str) else one for one in wanted}
    room = _room_for_buffers(target)

    def add_steps(recipe: Recipe, record: BuildRecord) -> None:
        for image in sorted(images):
            roomy = f"{image.stem}.roomy.elf"  # it is there if the real link failed
            too_big = record.has(roomy) and _excess(target, record.folder / roomy)
            if not (
                record.has(f"{image.stem}.elf") or too_big or image.arena_bytes > (room or inf)
            ):
                recipe.add_firmware(image)
        for name in sorted({image.operation for image in images}):
            if not record.has(_alone([name])):
                recipe.add_alone(_alone([name]), [name])

    return replace(_make(target, add_steps), images=images)


def size_together(target: BuildTarget, operations: Sequence[str]) -> Size:
    """Flash and static RAM of several operations in one image, where they share code."""

    def add_steps(recipe: Recipe, record: BuildRecord) -> None:
        if not record.has(_alone(operations)):
            recipe.add_alone(_alone(operations), operations)

    return _make(target, add_steps).size(*operations)


def _alone(operations: Sequence[str]) -> str:
    name = operations[0] if len(operations) == 1 else digest(sorted(operations))
    return f"{name}.alone.elf"


def _log(output: Path) -> Path:
    return output.with_name(output.name + ".log")


def _make(target: BuildTarget, add_steps: Callable[[Recipe, BuildRecord], None]) -> Build:
    if target.scheme.problem:
        raise BuildError(f"build failed: {target.scheme.problem}")
    folder = cache.entry("builds", target.key)
    recipe = Recipe(target, folder)
    try:
        (folder / "objects").mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            record = BuildRecord.open(folder)
            add_steps(recipe, record)
            if recipe.link:
                _follow(recipe, record)
                cache.trim()
    except OSError as error:
        raise BuildError(f"cannot build in {folder}: {error.strerror}") from None
    return Build(target, record)


def _follow(recipe: Recipe, record: BuildRecord) -> None:
    target, folder = recipe.target, recipe.folder
    stale = [*folder.glob("objects/*.log"), *folder.glob("**/*.reads"), folder / "platformio.log"]
    for leftover in (*stale, *(_log(Path(step["output"])) for step in recipe.link)):
        cache.remove(leftover)
    missing = [step for name, step in recipe.compile.items() if not record.has(_name(folder, name))]
    content = {
        "folder": str(_snapshot(target)),
        "environment": tool_environment(),
        "objects": str(cache.folder("objects")),
        "tools": target.tools,
        "compile": missing,
        "link": recipe.link,
    }
    for name, roomy in (("link.ld", False), ("roomy.ld", True)):
        write_atomic(folder / name, target.toolchain.linker_script(roomy=roomy), durable=False)
    started = time.time()
    try:
        builders.follow(content, target.board)
    except builders.BuilderError as error:
        write_atomic(folder / "platformio.log", str(error))
    logs = [*folder.glob("objects/*.log"), *folder.glob("platformio.log")]
    if not logs:
        _check_adapter(recipe.adapters)  # before the record vouches for the images
    if edited := record.collect(started):
        raise BuildError(f"{edited} changed during the build. Run again")
    if logs:
        raise BuildError(explain(target, logs[0]))


def _name(folder: Path, output: str) -> str:
    return output.removeprefix(f"{folder}/")


def _snapshot(target: BuildTarget) -> Path:
    """The sources in the cache. A file that is missing or damaged there is written again."""
    folder = cache.entry("sources", target.files_key)
    for name, data in target.files.items():
        path = folder / name
        if not (path.is_file() and path.read_bytes() == data):
            write_atomic(path, data, durable=False)
    return folder


def _check_adapter(objects: Sequence[str]) -> None:
    """A set-up or finish under a misspelt name would never run, and the figure would be wrong."""
    adapters = (p for p in map(Path, objects) if b"bench_" in p.read_bytes())
    names = (name for path in adapters for name in elf.symbols(path))
    found = [match.groups() for match in map(_ADAPTER_FUNCTION.fullmatch, names) if match]
    operations = [operation for part, operation in found if part == "run"]
    for part, operation in found:
        if operation not in operations:
            problem = unknown("operation", operation, operations)
            raise BuildError(f"build failed: BENCH_{part.upper()}({operation}): {problem}")
