"""Reports: a run as HTML, Markdown, LaTeX or CSV, and its charts as PDF and SVG."""

from pathlib import Path

from fourqbench import outputs
from fourqbench.energy.catalog import Catalog
from fourqbench.errors import InputError, choose
from fourqbench.report import formats
from fourqbench.report.baseline import against, find_baseline
from fourqbench.report.context import Context
from fourqbench.report.headline import summary_table
from fourqbench.report.outline import exported_charts, outline
from fourqbench.report.points import export_table
from fourqbench.report.table import Table
from fourqbench.results.model import Run

__all__ = ["FORMATS", "Table", "render", "summary", "tables", "write_charts"]

FORMATS = ("html", "md", "latex", "csv")


def render(
    run: Run,
    format: str = "html",
    *,
    catalog: Catalog | None = None,
    table: str | None = None,
    baseline: str | Run | None = None,
) -> str:
    """The whole report, or the one `table`. `baseline` is a scheme, "paper" or another run."""
    format = choose("format", format, FORMATS)
    context = Context(run, catalog)
    if format == "csv" and not table and not baseline:
        return formats.csv_table(export_table(context))
    base = find_baseline(context, baseline) if baseline else None
    report = outline(context, base)
    if base and "baseline" not in report.tables:
        raise InputError(f"no point of this run has a counterpart in {base.title}.")
    if not table and format != "csv":
        return formats.document(context, report, format)
    chosen = report.tables[choose("table", table or "baseline", report.tables)]
    if base and chosen.name != "baseline":
        chosen = against(context, chosen.name, chosen.title, chosen.points, base)
        if not chosen.rows:
            raise InputError(f"no point of the table {table} has a counterpart in {base.title}.")
    return formats.single_table(chosen, format)


def summary(run: Run, catalog: Catalog | None = None) -> Table:
    """Time, energy and operations per battery for each board's main operations."""
    return summary_table(Context(run, catalog))


def tables(run: Run, catalog: Catalog | None = None) -> dict[str, Table]:
    """Every table that the run has rows for, by name."""
    return outline(Context(run, catalog)).tables


def write_charts(
    run: Run, folder: Path, catalog: Catalog | None = None, *, force: bool = False
) -> list[Path]:
    """Write each chart as PDF and SVG, and return the files."""
    from fourqbench.report import draw  # Matplotlib is slow to import

    files = {
        folder / f"{formats.slug(chart.name)}.{suffix}": content
        for chart in exported_charts(Context(run, catalog))
        for suffix, content in draw.files(chart).items()
    }
    outputs.write(files, "charts", force=force)
    return list(files)
