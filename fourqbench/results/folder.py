"""Writing a run into its folder. What was there stays until the new run is whole, and is kept."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from fourqbench import outputs
from fourqbench.errors import InputError
from fourqbench.files import write_atomic
from fourqbench.results import table
from fourqbench.results.model import Run, RunInfo
from fourqbench.results.store import INFO, REPORT, ROWS, load_info, sorted_rows

EARLIER = "earlier"
REPORT_OWNER = "run"
_FILES = (ROWS, REPORT, INFO)  # the provenance leaves last, and arrives first


@contextmanager
def claim(folder: Path, info: RunInfo, *, force: bool = False) -> Iterator[None]:
    """Hold a folder for a run. One that had none is marked as unfinished until `save_run`."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = FileLock(folder / outputs.RECORDS / ".lock", timeout=0).acquire()
    except Timeout:
        raise InputError(f"{folder}: another sweep is writing there. Choose another.") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot write there: {error.strerror}.") from None
    with held:
        present = [folder / name for name in _FILES if (folder / name).exists()]
        if not force and (problem := _not_ours(folder, present, info)):
            raise InputError(
                f"{problem} Choose another folder, or give --force to move it to {EARLIER}/."
            )
        if not present:
            write_atomic(folder / INFO, _text(info.model_copy(update={"finished": False})))
        yield


def _not_ours(folder: Path, present: list[Path], info: RunInfo) -> str:
    """Why the folder's files are not an earlier output of the command that makes `info`."""
    try:
        earlier = load_info(folder / INFO)
    except InputError:
        earlier = None
    for path in present:
        if not (earlier and path.is_file() and _is_our_kind(path)):
            return f"{path}: it exists, and is no part of a fourqbench run."
    if earlier and earlier.merged != info.merged and (folder / ROWS).exists():
        return f"{folder}: it holds {'merged runs' if earlier.merged else 'a run of its own'}."
    return ""


def _is_our_kind(path: Path) -> bool:
    return table.has_header(path) if path.name == ROWS else b"fourqbench" in path.read_bytes()


def save_run(folder: Path, run: Run, report: str | None = None) -> None:
    """Put a run in a claimed folder. Files that it would change go to `earlier/<their date>`."""
    texts = {ROWS: table.format_rows(sorted_rows(run.rows)), INFO: _text(run.info)}
    new = {name: text.encode() for name, text in {**texts, REPORT: report or ""}.items() if text}
    old = [folder / name for name in _FILES if (folder / name).exists()]
    drafts = {name: folder / outputs.RECORDS / f".new-{name}" for name in _FILES if name in new}
    try:
        for name, draft in drafts.items():
            write_atomic(draft, new[name])
        if _would_lose(old, new):
            kept = _new_place(folder, max(path.stat().st_mtime for path in old))
            for path in old:
                path.rename(kept / path.name)
        for name, draft in reversed(drafts.items()):
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
    if report:
        outputs.own(folder / REPORT, REPORT_OWNER)


def _would_lose(old: list[Path], new: dict[str, bytes]) -> bool:
    if [path.name for path in old] == [INFO] and b'"finished": false' in old[0].read_bytes():
        return False
    return any(not path.is_file() or path.read_bytes() != new.get(path.name) for path in old)


def _new_place(folder: Path, written: float) -> Path:
    date = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(written))
    places = (folder / EARLIER / (f"{date}-{n}" if n > 1 else date) for n in count(1))
    place = next(place for place in places if not place.exists())
    place.mkdir(parents=True)
    return place


def _text(info: RunInfo) -> str:
    return info.model_dump_json(indent=1) + "\n"
