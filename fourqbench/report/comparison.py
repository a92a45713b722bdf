"""The report's main chart: a line of bars for each contender, with its figures above them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from fourqbench.report import table as t
from fourqbench.report.charts import BLUE, GREEN, GREY, Bars
from fourqbench.report.headline import all_ram
from fourqbench.report.rivals import ENERGY_PARTS, Contender
from fourqbench.report.table import NOTHING, Cell
from fourqbench.units import show, show_clock, show_span


@dataclass(frozen=True)
class Reading:
    """One figure in words, a remark on it, and the parts of its bar."""

    text: str = NOTHING
    aside: str = ""
    bar: tuple[float, ...] = ()


@dataclass(frozen=True)
class Lane:
    """A contender's line. Those of one `group` stand under it as their heading."""

    group: str
    name: str
    detail: str
    method: Cell
    readings: dict[str, Reading]


@dataclass(frozen=True)
class Lineup:
    """Lanes, and a bar chart for each figure that any of them has."""

    lanes: list[Lane]
    reach: float = 12  # of time and energy; beyond it, one slow rival would flatten the rest

    @property
    def columns(self) -> list[Bars]:
        parts = {"Time": {"": BLUE}, "Cycles": {"": BLUE}, "Energy": ENERGY_PARTS}
        parts |= {"Flash": {"": GREY}, "RAM": {"": GREY}, "Battery life": {"": GREEN}}
        columns = []
        for name, own in parts.items():
            found = [lane.readings.get(name) for lane in self.lanes]
            if any(found):
                bars = [reading.bar if reading else () for reading in found]
                reach = self.reach if name in ("Time", "Cycles", "Energy") else math.inf
                columns.append(Bars(name.split()[0].lower(), name, own, bars, reach=reach))
        return columns


def lane(group: str, name: str, detail: str, one: Contender, lead: Contender | None) -> Lane:
    """With a `lead`, the lane is held against it, if the two do like work."""
    readings = _memory(one) | _battery(one)
    cycles, cost = one.solution.cycles, one.cost
    against = lead if lead and lead is not one else None
    other = unlike(one, against) if against else ""
    against = None if other else against
    aside = t.speed(cycles, against.solution.cycles) if against else other
    if one.seconds is None:
        readings["Cycles"] = Reading(f"{cycles:,}", aside, () if other else (cycles,))
    else:
        readings["Time"] = Reading(show(one.seconds, "s"), aside, () if other else (one.seconds,))
    if cost:
        theirs = against.cost.total_joules if against and against.cost else 0
        aside = t.times(cost.total_joules, theirs, "less", "more") if theirs else ""
        parts = () if other else (cost.compute_joules, cost.radio_joules)
        readings["Energy"] = Reading(show(cost.total_joules, "J"), aside, parts)
    return Lane(group, name, detail, Cell(one.method), readings)


def unlike(one: Contender, lead: Contender) -> str:
    """Why no ratio of the two would be fair, if so."""
    if one.length != lead.length:
        return f"no ratio: {one.length:,}-byte message"
    if any(note.startswith("input ") for note in {*one.notes} ^ {*lead.notes}):
        return "no ratio: other inputs"
    if one.clock_hz != lead.clock_hz:
        return f"no ratio: at {show_clock(one.clock_hz) if one.clock_hz else 'an unknown clock'}"
    return ""


def _memory(one: Contender) -> dict[str, Reading]:
    """Operations that were linked apart share code, and sources give no RAM but the stack."""
    figures = one.solution.figures
    flash = [figure.flash_bytes for figure in figures]
    ram = list(map(all_ram, one.rows)) or [figure.stack_bytes for figure in figures]
    return _bytes("Flash", flash, len(figures) > 1) | _bytes(
        "RAM", ram, len(figures) > 1 or not one.rows
    )


def _bytes(name: str, sizes: Sequence[int | None], is_bound: bool) -> dict[str, Reading]:
    known = [size for size in sizes if size is not None]
    return {name: Reading(f"{'≥ ' * is_bound}{max(known):,} B", "", (max(known),))} if known else {}


def _battery(one: Contender) -> dict[str, Reading]:
    life = one.life
    if not life or not life.seconds:
        return {"Battery life": Reading("too slow")} if life and not life.fits else {}
    span = "≤ " * life.is_bound + show_span(life.seconds)
    return {"Battery life": Reading(span, "shelf life" * life.is_capped, (life.seconds,))}
