"""`fourqbench leakage`."""

import json
import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fourqbench import outputs
from fourqbench.cli.common import Force, Json, Settings, print_json, print_table
from fourqbench.errors import InputError

if TYPE_CHECKING:
    from fourqbench.leakage.outcome import Study
    from fourqbench.leakage.settings import LeakageScenario
    from fourqbench.leakage.study import Progress

_SHOWN_PLACES = 3


def leakage(
    countermeasures: Annotated[
        str | None,
        typer.Option(metavar="none|all|LIST", help="[default: none, then each alone, then all]"),
    ] = None,
    traces: Annotated[int, typer.Option(help="For the t-test, both sets together.")] = 5000,
    attack_traces: Annotated[
        int | None, typer.Option(help="For CPA; 0 for no attack. [default: --traces, up to 5000]")
    ] = None,
    vary: Annotated[
        str | None, typer.Option(metavar="point|key", help="The input that the t-test varies.")
    ] = None,
    model: Annotated[
        str, typer.Option(metavar="hw|hd", help="Hamming weight, or Hamming distance.")
    ] = "hw",
    noise: Annotated[float, typer.Option(help="Its standard deviation, in bits.")] = 1.0,
    iterations: Annotated[
        str | None,
        typer.Option(metavar="I,J", help="[default: the first two with digits of the secret]"),
    ] = None,
    seed: Annotated[int, typer.Option(help="Seeds inputs, masks and noise.")] = 0,
    scheme: Annotated[str | None, typer.Option(help="A scheme with a leakage folder.")] = None,
    settings: Settings = None,
    out: Annotated[Path, typer.Option(help="The folder to write.")] = Path("results/leakage"),
    jobs: Annotated[int | None, typer.Option(help="Cores to use. [default: all]")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the t-test on a Dask cluster.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Simulate power analysis: a t-test and a CPA attack. It is no substitute for a probe."""
    if not (find_spec("scalib") and find_spec("unicorn")):
        raise InputError("leakage needs SCALib and Unicorn: install fourqbench's `leakage` extra.")
    from fourqbench.leakage import settings as asked
    from fourqbench.leakage.report import render
    from fourqbench.leakage.study import run_study
    from fourqbench.plan.points import parse_settings

    if jobs is not None and jobs < 1:
        raise InputError(f"--jobs {jobs}: it must be at least 1.")
    if out.exists() and not out.is_dir():
        raise InputError(f"--out {out}: it is not a folder.")
    data, report = out / "leakage.json", out / "leakage.html"
    outputs.check([data, report], "leakage", force=force)
    wanted = asked.LeakageSettings(
        countermeasures, traces, attack_traces, vary, model, noise, iterations, seed, scheme,
        parse_settings(settings or ()),
    )  # fmt: skip
    try:
        study = run_study(wanted, jobs=jobs, scheduler=scheduler, progress=_progress(traces))
    except KeyboardInterrupt:
        print("Interrupted. Finished traces are kept: run again to resume.", file=sys.stderr)
        raise typer.Exit(130) from None
    files = {data: json.dumps(study.as_json(), indent=2) + "\n", report: render(study)}
    outputs.write(files, "leakage", force=force)
    if as_json:
        print_json({**study.as_json(), "report": str(report)})
    else:
        _print(study)
        print(f"Report: {report}")


def _progress(total: int) -> "Progress":
    """A line for each per cent."""
    done: Counter[LeakageScenario] = Counter()

    def advance(scenario: "LeakageScenario", traces: int) -> None:
        before = done[scenario]
        done[scenario] += traces
        if 100 * done[scenario] // total > 100 * before // total:
            print(f"{scenario.title}: {done[scenario]:,} of {total:,} traces", file=sys.stderr)

    return advance


def _print(study: "Study") -> None:
    from fourqbench.leakage.outcome import CAVEAT

    print(study.summary, end="\n\n")
    print_table(
        ("with", "varied", "max |t|", "t-test", "CPA recovers"),
        (
            (e.scenario.title, e.scenario.vary, f"{e.max_t:.1f}", e.test_verdict, e.attack_verdict)
            for e in study.experiments
        ),
        right=["max |t|"],
    )
    for experiment in study.experiments:
        if experiment.places:
            print(f"\nStrongest with {experiment.scenario.title}:")
        for place in experiment.places[:_SHOWN_PLACES]:
            print(
                f"  {place.source}: in {place.function}, `{place.instruction}`, t = {place.t:.1f}"
            )
    print(f"\n{CAVEAT}")
