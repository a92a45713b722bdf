"""The commits that a run's files come from."""

import os
import shutil
import subprocess
from collections.abc import Collection
from pathlib import Path

from fourqbench import paths


def own_commit() -> str:
    """The checkout's commit; nothing for an installed package, which has its version."""
    return _commit(paths.ROOT, ()) if (paths.ROOT / ".git").exists() else ""


def user_commits(files: Collection[Path]) -> dict[str, str]:
    """The other repositories that hold these files or the current folder, by their names."""
    folders = {Path.cwd(), *(path.parent for path in files)}
    tops = sorted({top for top in map(_top, folders) if top} - {paths.ROOT})
    names = [top.name for top in tops]
    commits = {t.name if names.count(t.name) == 1 else str(t): _commit(t, files) for t in tops}
    return {name: commit for name, commit in commits.items() if commit}


def _top(folder: Path) -> Path | None:
    return next((path for path in (folder, *folder.parents) if (path / ".git").exists()), None)


def _commit(top: Path, files: Collection[Path]) -> str:
    """It is dirty if a tracked file has changed, or if one of `files` is not tracked yet."""
    commit = _git(top, "describe", "--always", "--dirty", "--abbrev=12").strip()
    if commit and files and not commit.endswith("-dirty"):
        untracked = _git(top, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
        return commit + ("-dirty" if any(top / name in files for name in untracked) else "")
    return commit


def _git(top: Path, *arguments: str) -> str:
    if not shutil.which("git"):
        return ""
    done = subprocess.run(["git", "-C", top, *arguments], capture_output=True, check=False)
    return os.fsdecode(done.stdout)
