"""`fourqbench compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourqbench.cli.common import Json, print_json, print_table
from fourqbench.errors import choose

if TYPE_CHECKING:
    from fourqbench.results.compare import Change, Comparison, Pair

Percent = Annotated[
    str | None, typer.Option(metavar="PERCENT", help="In place of --threshold, for this figure.")
]
_FIGURES = {"cycles": "cycles", "stack": "stack", "flash": "flash", "ram": "RAM", "heap": "heap"}
_MORE = {"cycles_max": "most cycles", "tx_bytes": "bytes sent", "rx_bytes": "bytes received"}


def compare(
    old_dir: Annotated[Path, typer.Argument(help="The results to hold to.")],
    new_dir: Annotated[Path, typer.Argument(help="The results to judge.")],
    threshold: Annotated[
        str, typer.Option(metavar="PERCENT", help="How much any figure may grow.")
    ] = "0",
    cycles_threshold: Percent = None,
    stack_threshold: Percent = None,
    flash_threshold: Percent = None,
    ram_threshold: Percent = None,
    heap_threshold: Percent = None,
    format: Annotated[str, typer.Option(help="text or md.")] = "text",
    show_all: Annotated[bool, typer.Option("--all", help="Show unchanged points too.")] = False,
    as_json: Json = False,
) -> None:
    """Show how two runs differ. Exit 1 if a point is worse or missing, or none match."""
    from fourqbench.results.compare import compare as compare_runs
    from fourqbench.results.store import load_run
    from fourqbench.units import parse_percent

    markdown = choose("format", format, ("text", "md", "markdown")) != "text"
    general = parse_percent("--threshold", threshold)
    given = (cycles_threshold, stack_threshold, flash_threshold, ram_threshold, heap_threshold)
    thresholds = {
        name: general if text is None else parse_percent(f"--{name}-threshold", text)
        for name, text in zip(_FIGURES, given, strict=True)
    }
    thresholds |= dict.fromkeys(_MORE, general) | {"cycles_max": thresholds["cycles"]}
    result = compare_runs(
        load_run(old_dir, whole=False), load_run(new_dir, whole=False), thresholds
    )
    shown = [pair for pair in result.pairs if show_all or pair.verdict != "unchanged"]
    if as_json:
        print_json(
            {
                "passed": result.passed,
                "matched": result.matched,
                "counts": result.counts,
                "thresholds": {name: float(value) for name, value in thresholds.items()},
                "warnings": result.warnings,
                "points": [_record(pair) for pair in shown],
            }
        )
    else:
        _show(result, shown, markdown)
    raise typer.Exit(0 if result.passed else 1)


def _record(pair: "Pair") -> dict[str, object]:
    return {
        **pair.row.model_dump(include={"board", "scheme", "operation", "options", "runner"}),
        "method": pair.row.method,
        "verdict": pair.verdict,
        "old_status": pair.old and pair.old.status,
        "new_status": pair.new and pair.new.status,
        "reason": pair.new and pair.new.reason,
        **{name: {**vars(c), "percent": c.percent} for name, c in pair.changes.items()},
    }


def _cell(change: "Change | None") -> str:
    if not change or change.old == change.new:
        return f"{change.new:,}" if change else ""
    percent = change.percent
    share = "new" if percent is None else f"{percent:+.1f}%"
    if percent and abs(percent) < 0.05:
        share = f"{change.new - change.old:+,}"
    return f"{change.old:,} -> {change.new:,} ({share})"


def _verdict(pair: "Pair") -> str:
    worse = {name: change for name, change in pair.changes.items() if change.regressed}
    if "cycles" in worse:
        worse.pop("cycles_max", None)
    if worse:  # the figures that have no column are spelt out
        names = (_FIGURES.get(name) or f"{_MORE[name]} {_cell(c)}" for name, c in worse.items())
        return f"regressed: {', '.join(names)}"
    if pair.new and pair.new.status != "ok":
        return ": ".join(filter(None, (pair.verdict, pair.new.status, pair.new.reason)))
    return pair.verdict


def _show(result: "Comparison", pairs: list["Pair"], markdown: bool) -> None:
    header = ["board", "scheme", "operation", "options", *_FIGURES.values(), "method", "verdict"]
    names = [(*p.row.key[:3], p.row.variant) for p in result.pairs]
    brief = len(set(names)) == len(names)  # or the changed options do not tell the rows apart
    header[3] = "changed options" if brief else "options"
    rows = [
        [
            *pair.row.key[:3],
            pair.row.variant if brief else pair.row.options,
            *(_cell(pair.changes.get(name)) for name in _FIGURES),
            pair.row.method,
            _verdict(pair),
        ]
        for pair in pairs
    ]
    counts = ", ".join(f"{count:,} {verdict}" for verdict, count in result.counts.items() if count)
    outcome = "Passed" if result.passed else "Failed"
    summary = f"{outcome}: {counts}." if result.matched else "Failed: no points match."
    notes = [f"warning: {warning}" for warning in result.warnings]
    if markdown:
        from fourqbench.report.formats import markdown_text

        print("\n\n".join([f"**{summary}**", *map(markdown_text, notes)]))
        rule = ["--:" if title in _FIGURES.values() else "---" for title in header]
        cells = [[markdown_text(cell.replace("->", "→")) for cell in row] for row in rows]
        print(*(f"\n| {' | '.join(row)} |" for row in [header, rule, *cells] if rows), sep="")
        return
    if rows:
        print_table(header, rows, right=_FIGURES.values())
        print()
    print(*notes, summary, sep="\n")
