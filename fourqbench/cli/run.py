"""`fourqbench run`."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourqbench.cli.common import Force, Json, print_json
from fourqbench.errors import InputError

if TYPE_CHECKING:
    from fourqbench.results.model import Row
    from fourqbench.sweep import Progress


def run(
    config: Annotated[str, typer.Argument(help="A config file, or a shipped config's name.")],
    out: Annotated[
        Path | None, typer.Option(help="The folder to write. [default: results/<config>]")
    ] = None,
    board: Annotated[list[str] | None, typer.Option(help="Only this one of its boards.")] = None,
    jobs: Annotated[int | None, typer.Option(help="Parallel builds. [default: all cores]")] = None,
    shard: Annotated[str, typer.Option(metavar="I/N", help="Run part I of N, from 1.")] = "1/1",
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on a Dask cluster.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Build and measure a sweep; write results.csv and report.html. Exit 1 if a point fails."""
    from fourqbench.report import render
    from fourqbench.report.terminal import overview
    from fourqbench.results.store import REPORT
    from fourqbench.sweep import plan_sweep, run_sweep

    part = _parse_shard(shard)
    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs {jobs}: it must be at least 1.")
    plan = plan_sweep(config, board or ())
    folder = out or Path("results", plan.config.stem)
    try:
        with _progress(len(plan.shard(*part).points)) as progress:
            done = run_sweep(
                plan,
                folder,
                jobs=jobs,
                shard=part,
                scheduler=scheduler,
                force=force,
                progress=progress,
                render=render,
            )
    except KeyboardInterrupt:
        print("Interrupted. Finished points are kept: run again to resume.", file=sys.stderr)
        raise typer.Exit(130) from None
    report = folder / REPORT
    if as_json:
        rows = [row.model_dump() for row in done.rows]
        print_json({"results": str(folder / "results.csv"), "report": str(report), "rows": rows})
    else:
        print(overview(done, [f"Results: {folder / 'results.csv'}", f"Report:  {report}"]))
    raise typer.Exit(1 if any(row.status == "failed" for row in done.rows) else 0)


def _parse_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,6})\s*/\s*(\d{1,6})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise InputError(f"--shard {text}: expected I/N with I from 1 to N, such as 2/3.")
    return int(match[1]), int(match[2])


@contextmanager
def _progress(total: int) -> Iterator["Progress"]:
    """A bar on a terminal, and a line per measured point in a log."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeElapsedColumn())
    with progress.Progress(
        "Measuring", *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=total)

        def advance(row: "Row", cached: bool) -> None:
            bar.advance(task)
            if not console.is_terminal and not cached:
                count = int(bar.tasks[0].completed)
                sys.stderr.write(f"[{count}/{total}] {row.label}: {row.status}\n")

        yield advance
