"""`fourqbench lifetime`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourqbench import paths
from fourqbench.cli.common import Json, print_json, print_table
from fourqbench.cli.energy import Models

if TYPE_CHECKING:
    from fourqbench.energy.lifetime import Lifetime, Outlook

MAX_OTHERS = 10  # rows of builds that are not their scheme's best


def lifetime(
    scenario: Annotated[str, typer.Argument(help="A scenario's name, or its YAML file.")],
    folder: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Results. [default: the reference run]")
    ] = None,
    models: Models = None,
    as_json: Json = False,
) -> None:
    """Battery life of a duty-cycled device: the best builds, and where the energy goes."""
    from fourqbench.energy.catalog import Catalog
    from fourqbench.energy.lifetime import check, outlook
    from fourqbench.results.store import load_run

    catalog = Catalog(models or ())
    device = catalog.scenario(scenario)
    reference = load_run(paths.RESULTS / "reference")
    run = load_run(folder) if folder else reference
    result = outlook(device, run.rows, catalog, run.info, reference)
    check(result, run.rows, catalog)
    if as_json:
        print_json(_whole(result))
    else:
        _show(result)


def _show(result: "Outlook") -> None:
    from fourqbench.energy.findings import answer, finding
    from fourqbench.report.battery import lifetime_table

    table = lifetime_table(result)
    print(*answer(result), *filter(None, [finding(result.lifetimes)]), sep="\n")
    rows = list(enumerate(table.text_rows, 1))
    best, others = rows[: len(result.leaders) + 1], rows[len(result.leaders) + 1 :]
    numbers = ["#", *(column.title for column in table.columns if column.kind == "number")]
    for title, lines, shares in (  # apart, the shares fit a terminal
        ("The best build of each scheme", best, False),
        ("Where their energy goes", best, True),
        ("Other builds", others[:MAX_OTHERS], False),
    ):
        shown = [i for i, column in enumerate(table.columns) if (column.unit == "%") == shares]
        if lines:
            print(f"\n{title}:")
            cells = ([number, *(texts[i] for i in shown)] for number, texts in lines)
            print_table(["#", *(table.headers[i] for i in shown)], cells, right=numbers)
    if more := len(others[MAX_OTHERS:]):
        print(f"and {more:,} more, which --json lists.")
    print("", table.intro, *table.notes, sep="\n")


def _whole(result: "Outlook") -> dict[str, object]:
    from dataclasses import asdict

    from fourqbench.energy.findings import answer, finding, remarks
    from fourqbench.energy.sensitivity import most_sensitive

    scenario, node, leaders = result.scenario, result.scenario.node, result.leaders
    lifetimes = [*result.lifetimes, result.without_cryptography]
    most = most_sensitive(scenario, lifetimes[0].build)
    return {
        "scenario": scenario.name,
        "node": node.name,
        "chip": node.chip_name,
        "radio": node.radio_name,
        "battery": node.battery_name,
        "link": scenario.link.idle().phrase,
        "method": "modelled",
        "answer": answer(result),
        "most_sensitive": most and asdict(most),
        "lifetimes": [
            _record(life) | {"best_of_scheme": life in leaders} for life in result.lifetimes
        ],
        "without_cryptography": _record(result.without_cryptography),
        "finding": finding(result.lifetimes),
        "notes": [*remarks(scenario, lifetimes), *result.left_out],
    }


def _record(life: "Lifetime") -> dict[str, object]:
    from fourqbench.energy.work import message_sizes
    from fourqbench.units import DAY

    typical = life.typical
    lowest = None if typical.is_bound else life.worst.seconds
    spans = {"days": typical.seconds, "days_low": lowest, "days_high": life.best.seconds}
    return {
        "scheme": life.build.scheme,
        "operations": life.build.operations,
        "options": life.build.options,
        "cycles_method": life.build.method,
        "sources": life.build.sources,
        **{key: seconds and seconds / DAY for key, seconds in spans.items()},
        "upper_bound": typical.is_bound,
        "capped": typical.is_capped,
        "days_uncapped": typical.uncapped and typical.uncapped / DAY,
        "mean_ua": typical.amperes * 1e6,
        "mean_uw": typical.watts * 1e6,
        "duty": typical.duty,
        "shares": typical.shares,
        "cryptography_share": life.cryptography_share,
        "activities": [
            {
                "cycles": round(spent.cycles),
                "sent": message_sizes(work, sending=True),
                "received": message_sizes(work, sending=False),
                "seconds": spent.seconds,
                "computing_mj": spent.compute_joules * 1e3,
                "radio_mj": spent.radio_joules * 1e3,
            }
            for work, spent in zip(life.build.work, typical.activities, strict=True)
        ],
        "warnings": life.warnings,
    }
