"""`fourqbench report`."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from fourqbench import outputs
from fourqbench.cli.common import Force, print_table
from fourqbench.cli.energy import Models
from fourqbench.errors import InputError

_BY_SUFFIX = {".md": "md", ".tex": "latex", ".csv": "csv"}


def report(
    folders: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Results; several merge.")
    ],
    format: Annotated[
        str | None, typer.Option(help="html, md, latex or csv. [default: by --out, or html]")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The file to write. [default: standard output]")
    ] = None,
    table: Annotated[str | None, typer.Option(metavar="NAME", help="Only this table.")] = None,
    baseline: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Compare with a scheme, `paper`, or a results folder."),
    ] = None,
    charts: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the charts here, as PDF and SVG.")
    ] = None,
    merge: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the merged run here, as `run` would.")
    ] = None,
    list_tables: Annotated[
        bool, typer.Option("--list-tables", help="Name this run's tables, for --table.")
    ] = False,
    models: Models = None,
    force: Force = False,
) -> None:
    """Render results as a report, one of its tables, or its charts."""
    from fourqbench.energy.catalog import Catalog
    from fourqbench.report import render, tables, write_charts
    from fourqbench.results.folder import REPORT_OWNER, claim, save_run
    from fourqbench.results.store import INFO, REPORT, ROWS, load_run, load_runs

    gc.set_threshold(200_000)  # nearly all objects live to the end, so collecting only costs time
    run, catalog = load_runs(folders), Catalog(models or ())
    if list_tables:
        found = tables(run, catalog).values()
        rows = ((one.name, len(one.rows), one.heading) for one in found)
        print_table(("table", "rows", "title"), rows, right=["rows"])
        return
    other_run = baseline and (Path(baseline, ROWS).is_file() or "/" in baseline)
    read = [*folders, *([Path(baseline)] if baseline and other_run else [])]
    inputs = [path for f in read for path in (f, f / ROWS, f / INFO)]
    if out and out.resolve() in [path.resolve() for path in inputs if path.is_file()]:
        raise InputError(f"--out {out}: the report would replace its own results. Choose another.")
    if merge:
        if (merge / ROWS).resolve() in [path.resolve() for path in inputs]:
            raise InputError(
                f"--merge {merge}: that is one of the runs that it reads. Choose another."
            )
        with claim(merge, run.info, force=force):
            save_run(merge, run, render(run, catalog=catalog))
        print(f"Results: {merge / ROWS}", file=sys.stderr)
    if out or format or table or baseline or not (charts or merge):
        text = render(
            run,
            format or _BY_SUFFIX.get(out.suffix.lower() if out else "", "html"),
            catalog=catalog,
            table=table,
            baseline=load_run(Path(baseline)) if baseline and other_run else baseline,
        )
        if out:
            of_its_run = [out.resolve()] == [(folder / REPORT).resolve() for folder in folders]
            outputs.write({out: text}, REPORT_OWNER if of_its_run else "report", force=force)
            print(f"Report: {out}", file=sys.stderr)
        else:
            sys.stdout.buffer.write(text.encode())
    if charts:
        written = write_charts(run, charts, catalog, force=force)
        print(f"Charts: {len(written)} files in {charts}", file=sys.stderr)
