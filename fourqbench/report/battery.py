"""Battery life in each scenario, and how it changes with the message rate."""

from collections.abc import Sequence
from dataclasses import replace

from fourqbench.energy.budget import USES, Prices
from fourqbench.energy.catalog import Scenario
from fourqbench.energy.findings import answer, finding, remarks
from fourqbench.energy.lifetime import Lifetime, Outlook, outlook, rivalry
from fourqbench.energy.offers import key_size
from fourqbench.energy.scenario import Activity, ScenarioFile
from fourqbench.report import table as t
from fourqbench.report.charts import COLOURS, Plot, Series
from fourqbench.report.context import Context
from fourqbench.report.table import Cell, Column, Table
from fourqbench.results.figures import group
from fourqbench.units import DAY, YEAR, show, show_span

RATES = [10 ** (step / 8) for step in range(41)]  # messages a day, from 1 to 100,000


def outlooks(context: Context) -> list[Outlook]:
    """The scenarios that some build of the run can serve, each cut to its telling builds."""
    found = []
    for name in context.catalog.names(ScenarioFile):
        scenario = context.catalog.scenario(name)
        if rows := context.boards.get(scenario.node.board):
            result = outlook(scenario, rows, context.catalog, context.run.info)
            if any(not life.build.sources for life in result.lifetimes):
                found.append(replace(result, lifetimes=_telling(result)))
    return found


def _telling(result: Outlook) -> list[Lifetime]:
    """Each scheme's best build, and its measured builds with default options."""
    leaders = result.leaders
    return [
        life
        for life in result.lifetimes
        if life in leaders or not (life.build.sources or life.build.options)
    ]


def lifetime_table(result: Outlook) -> Table:
    """The best build of each scheme, the device with no cryptography, then the other builds."""
    scenario = result.scenario
    lifetimes = [*result.lifetimes, result.without_cryptography]
    is_bound = result.without_cryptography.typical.is_bound
    table = Table(
        f"lifetime-{scenario.name}",
        f"Battery life: {scenario.name}",
        [
            Column("Scheme"),
            Column("With"),
            *t.numbers("Lifetime" + ", at most" * is_bound, unit="years"),
            Column("Range"),
            *t.numbers("Mean current" + ", at least" * is_bound, unit="A"),
            *t.numbers("Key"),
            Column("Options", "code"),
            Column("Cycles from", "method"),
            *t.numbers(*USES.values(), "Cryptography", unit="%"),
        ],
        intro=_intro(scenario),
        finding=" ".join(filter(None, [*answer(result), finding(lifetimes)])),
        remarks=[
            "Lifetimes are modelled. Cryptography is the part of the other shares that is due to "
            "its computing and its bytes on air. A range spans the sources' disagreement, where "
            "they have one, and is not an error bar."
        ],
        caveats=[*remarks(scenario, lifetimes), *result.left_out],
    )
    leaders = result.leaders
    rows = group(result.lifetimes, _as_rounded).values()
    for same in (
        *(same for same in rows if same[0] in leaders),
        [result.without_cryptography],
        *(same for same in rows if same[0] not in leaders),
    ):
        _add(table, same)
    figures = (figure for life in lifetimes for figure in life.build.figures)
    table.points = list({figure.row.key: figure.row for figure in figures if figure.row}.values())
    return table.trimmed()


def _as_rounded(life: Lifetime) -> object:
    """What builds must have in common to share a row."""
    lasts = life.typical.uncapped
    return rivalry(life.build), life.build.method, lasts and show_span(lasts), *life.warnings


def _add(table: Table, same: Sequence[Lifetime]) -> None:
    """One row, with the figures of the best of `same`."""
    life = same[0]
    build, budget, seconds = life.build, life.typical, life.typical.seconds
    main, helpers = build.names
    keys = dict.fromkeys(filter(None, map(key_size, build.timings)))
    cited = "; ".join(build.sources).rstrip(".")
    marks = [table.mark(f"Warning: {warning}") for warning in life.warnings]
    span = show_span(seconds) if seconds else "no drain" if budget.fits else "does not fit"
    span += ", capped" * budget.is_capped
    alike = f"(and {len(same) - 1} more)" if len(same) > 1 else ""
    shares = {use: t.percent(part) if part else t.NOTHING for use, part in budget.shares.items()}
    if budget.is_bound:
        shares["sleep"] = "unknown"
    table.add(
        f"{main} {table.mark(f'Source: {cited}.')}" if cited else main,
        helpers,
        Cell(" ".join([span, *marks]), seconds and seconds / YEAR, "warn" if marks else ""),
        _range(life),
        t.quantity(budget.amperes if budget.fits else None, "A"),
        ", ".join(f"{size} B" for size in keys),
        f"{build.options or ('' if cited or not alike else 'defaults')} {alike}".strip(),
        build.method,
        *shares.values(),
        t.percent(life.cryptography_share),
    )


def _intro(scenario: Scenario) -> str:
    link = scenario.link.idle().phrase
    return " ".join(
        [
            f"{scenario.description.rstrip('.') or scenario.name}. Parts: {scenario.node.parts}.",
            *([f"Link: {link.rstrip('.')}."] if link else []),
            f"Activities: {'; '.join(map(_describe, scenario.activities))}.",
            f"Frames lost: {100 * scenario.frame_loss:g}%.",
        ]
    )


def _describe(activity: Activity) -> str:
    parts = [" with ".join([activity.do, *activity.scheme])] if activity.do else []
    parts += [f"send {activity.send:,} B"] if activity.send else []
    parts += [f"receive {activity.receive:,} B"] if activity.receive else []
    parts += [f"spend {show(activity.energy, 'J')}"] if activity.energy else []
    times = f" {activity.repeat:,} times" if activity.repeat > 1 else ""
    return f"{' and '.join(parts)}{times} every {show_span(activity.every)}"


def _range(life: Lifetime) -> str:
    if life.typical.is_bound or not life.worst.seconds or not life.best.seconds:
        return ""
    low, high = show_span(life.worst.seconds), show_span(life.best.seconds)
    return "" if low == high else f"{low.removesuffix(' ' + high.partition(' ')[2])} to {high}"


def rate_chart(result: Outlook) -> Plot | None:
    """Lifetime as the scenario's most frequent activity is done more or less often."""
    scenario = result.scenario
    talking = [a for a in scenario.activities if a.do or a.send or a.receive]
    varied = max(talking, key=lambda activity: activity.per_second)
    prices = {rate: Prices(_at_rate(scenario, varied, rate)) for rate in RATES}
    series = []
    for life in [*result.leaders[: len(COLOURS) - 1], result.without_cryptography]:
        spans = ((rate, prices[rate].budget(life.build).seconds) for rate in RATES)
        line = [(rate, seconds / DAY) for rate, seconds in spans if seconds]
        origin = f" ({life.build.method})" if life.build.method else ""
        series += [Series(life.build.scheme + origin, [], line)] if line else []
    caption = (
        f"Modelled, varying the period of {varied.do or 'the most frequent message'}. "
        "Lines may coincide, and end where the work no longer fits its period."
    )
    name = f"rate-{scenario.name}"
    axis = f"Lifetime{' at most' * result.without_cryptography.typical.is_bound}, days"
    plot = Plot(name, scenario.name, caption, "Messages a day", axis, series)
    return plot if series else None


def _at_rate(scenario: Scenario, varied: Activity, per_day: float) -> Scenario:
    changed = varied.model_copy(update={"every": DAY / per_day, "repeat": 1})
    return replace(
        scenario, activities=[changed if a is varied else a for a in scenario.activities]
    )
