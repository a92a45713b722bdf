"""Lifetimes in words: the answer, and the assumptions behind it."""

from collections.abc import Sequence

from fourqbench.energy.budget import USES, DeviceBuild, clock_of, traffic
from fourqbench.energy.catalog import Node, Scenario
from fourqbench.energy.cost import row_hit_rate
from fourqbench.energy.lifetime import Lifetime, Outlook
from fourqbench.energy.sensitivity import STEP, most_sensitive
from fourqbench.units import show, show_clock, show_span

NEGLIGIBLE = 0.01  # of the whole budget


def answer(result: Outlook) -> list[str]:
    """The best build's lifetime and current, where its energy goes, and what that hangs on."""
    best = next(iter(result.lifetimes), result.without_cryptography)
    build, budget = best.build, best.typical
    if not budget.fits:
        return ["No build does this work in its time."]
    if not budget.seconds or not budget.watts:
        return ["Nothing draws power."]
    details = "; ".join(filter(None, [build.options, build.method]))
    who = f"Best: {build.scheme} ({details}). It" if build.timings else "The device"
    at_most, at_least = ("at most ", "at least ") if budget.is_bound else ("", "")
    lines = [
        f"{who} lasts {at_most}{show_span(budget.seconds)}, at a mean current of "
        f"{at_least}{show(budget.amperes, 'A')}."
    ]
    if budget.is_capped and budget.uncapped:
        lasts = at_most + show_span(budget.uncapped)
        lines.append(f"That is the battery's shelf life; its energy would last {lasts}.")
    shares = sorted(budget.shares.items(), key=lambda pair: -pair[1])
    parts = (f"{USES[use].lower()} {_percent(share)}" for use, share in shares if share)
    whose = "Apart from the chip's sleep, its" if budget.is_bound else "Its"
    lines.append(f"{whose} energy goes to: {', '.join(parts)}.")
    if budget.is_bound:
        lines.append(
            f"The chip {result.scenario.node.chip_name} has no sleep current, and sleep is often "
            "the largest part. For a real lifetime, add `sleep_current` to its file, or "
            "`extends` with the name of a shipped chip to take that one's."
        )
    elif most := most_sensitive(result.scenario, build):
        lines.append(
            f"Besides the battery's capacity, it is most sensitive to {most.constant} of "
            f"{most.part}, {most.value} ({most.kind}): with {STEP:.0%} more, the energy lasts "
            f"{most.effect:.1%} less."
        )
    if build.timings and not result.uses_results:
        lines.append(
            "The results have no build for this scenario, so it rests on published cycles."
        )
    if rivals := _level_with(best, result.leaders):
        which = "1 other choice" if rivals == 1 else f"{rivals} other choices"
        lines.append(f"The lifetime rounds to the same with {which} of schemes.")
    return lines + [f"Warning: {warning}" for warning in best.warnings]


def _level_with(best: Lifetime, leaders: Sequence[Lifetime]) -> int:
    """How many other mixes of schemes have the same rounded lifetime."""
    spans = {life: show_span(life.typical.seconds) for life in leaders if life.typical.seconds}
    level = {life.build.scheme for life, span in spans.items() if span == spans.get(best)}
    return len(level - {best.build.scheme})


def _percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.01 else "under 1%"


def finding(lifetimes: Sequence[Lifetime]) -> str:
    """A sentence if cryptography, or its computing, hardly matters in these lifetimes."""
    priced = [life for life in lifetimes if life.build.timings and life.typical.seconds]
    negligible = f"is negligible here, under {NEGLIGIBLE:.0%} of the energy"
    if small := [life for life in priced if life.cryptography_share < NEGLIGIBLE]:
        schemes = ", ".join(dict.fromkeys(life.build.scheme for life in small))
        which = "every build" if len(small) == len(priced) else f"the best builds of {schemes}"
        return f"Cryptography {negligible}, with {which}."
    if priced and all(life.typical.shares["computing"] < NEGLIGIBLE for life in priced):
        return f"Computing {negligible}: what cryptography costs is its bytes on air."
    return ""


def remarks(scenario: Scenario, lifetimes: Sequence[Lifetime]) -> list[str]:
    """The assumptions that a reader of these lifetimes should know. Of the link, the first's."""
    node, notes = scenario.node, []
    if any(life.typical.is_capped for life in lifetimes) and node.battery.shelf_life:
        shelf_life = show_span(node.battery.shelf_life.value)
        notes.append(
            f"Lifetimes are capped at the shelf life of {node.battery_name}, {shelf_life}."
        )
    elif not node.battery.shelf_life:
        notes.append(f"The battery {node.battery_name} has no shelf life, so none caps a lifetime.")
    if not node.chip.sleep_current:
        notes.append(f"Lifetimes are upper bounds: the chip {node.chip_name} has no sleep current.")
    notes += scenario.link.notes(traffic(scenario, lifetimes[0].build))
    notes += [note for life in lifetimes for note in cycle_notes(node, life.build)]
    return list(dict.fromkeys(notes))


def cycle_notes(node: Node, build: DeviceBuild) -> list[str]:
    """What is estimated, extrapolated or assumed in a build's computing."""
    notes = []
    for way in (way for way in build.procedures if way.note):
        schemes = (call.library.title for call in build.timings if way.uses(call.operation))
        notes.append(f"{next(schemes, build.scheme)}: {way.note}.")
    for step, timing in build.computing():
        clock = clock_of(timing, node)
        if caveat := timing.cycles(step.length)[1]:
            notes.append(f"{caveat}.")
        if (counted := timing.figure.clock_hz) != clock:
            which = f"counted at {show_clock(counted)}" if counted else "with no recorded clock"
            notes.append(f"Published cycles {which} are assumed to hold at {show_clock(clock)}.")
        if why := node.chip.assumption(clock, row_hit_rate(timing.figure.row)):
            notes.append(f"Computing energy at {show_clock(clock)} is {why}.")
    return list(dict.fromkeys(notes))
