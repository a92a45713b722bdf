"""Reading a run's folder: `results.csv` and `run.json`."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from fourqbench.errors import InputError
from fourqbench.files import parse_json, read_text
from fourqbench.results import table
from fourqbench.results.merge import merge
from fourqbench.results.model import FORMAT_VERSION, Row, Run, RunInfo

ROWS = "results.csv"
INFO = "run.json"
REPORT = "report.html"


def sorted_rows(rows: Sequence[Row]) -> list[Row]:
    """The one order of rows, however the run was split or scheduled."""
    return sorted(rows, key=lambda row: row.key)


def load_run(folder: Path, *, whole: bool = True) -> Run:
    """A finished run, from its folder or its CSV file. With `whole`, every planned row is there.

    A CSV file with no `run.json` beside it loads with an empty provenance.
    """
    rows_path = folder if folder.is_file() else folder / ROWS
    info_path = rows_path.with_name(INFO)
    info = load_info(info_path) if info_path.exists() else RunInfo()
    if not info.finished:
        raise InputError(f"{info_path}: this run did not finish. Run it again to resume it.")
    if not rows_path.exists():
        raise InputError(f"{folder}: no {ROWS} here. Name a folder that `run --out` wrote.")
    rows = table.read_rows(rows_path, info.format_version if info_path.exists() else 1)
    missing = sorted(set(info.points) - {row.label for row in rows})
    if whole and missing:
        raise InputError(
            f"{rows_path}: {len(missing)} of the {len(info.points)} points in {INFO} are missing, "
            f"such as {missing[0]!r}. If the file was cut short, run the sweep again."
        )
    return Run(sorted_rows(rows), info)


def load_info(path: Path) -> RunInfo:
    """A `run.json`."""
    data = parse_json(path, read_text(path, table.MAX_BYTES))
    version = data.get("format_version") if isinstance(data, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path}: not a provenance file: it has no format_version.")
    if version > FORMAT_VERSION:
        raise InputError(f"{path}: format {version} needs a newer fourqbench.")
    try:
        return RunInfo.model_validate(data)
    except ValidationError as failure:
        first = failure.errors()[0]
        raise InputError(f"{path}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None


def load_runs(folders: Sequence[Path]) -> Run:
    """Merge runs. Shards must be complete, and runs must agree wherever they overlap."""
    return merge({folder: load_run(folder) for folder in folders})
