"""The constant on which a device's mean power depends most."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import BaseModel

from fourqbench.energy.budget import DeviceBuild, Prices
from fourqbench.energy.catalog import Scenario
from fourqbench.energy.constant import Ranged
from fourqbench.units import show, show_clock

STEP = 0.1  # by which each constant is raised in turn

Model = TypeVar("Model", bound=BaseModel)


@dataclass(frozen=True)
class Sensitivity:
    """What raising one constant by STEP does."""

    part: str  # "chip nrf52840"
    constant: str  # its key in the part's file
    value: str
    kind: str  # of its source
    effect: float  # the share by which the energy then lasts less long


def most_sensitive(scenario: Scenario, build: DeviceBuild) -> Sensitivity | None:
    """The battery's capacity is no candidate: every lifetime is all but proportional to it.

    None if the chip's sleep current is unknown, since that may outweigh every known constant.
    """
    budget = Prices(scenario).budget(build)
    if budget.is_bound:
        return None
    watts = budget.watts
    found = [
        Sensitivity(*what, 1 - watts / raised)
        for what, changed in _variations(scenario)
        if (raised := Prices(changed).budget(build).watts) > watts
    ]
    return max(found, key=lambda each: round(each.effect, 9), default=None)


def _variations(scenario: Scenario) -> Iterator[tuple[tuple[str, str, str, str], Scenario]]:
    node = scenario.node
    for kind in ("chip", "radio", "battery"):
        part = f"{kind} {getattr(node, f'{kind}_name')}"
        for name, constant, changed in _raised(getattr(node, kind)):
            swapped = replace(scenario, node=replace(node, **{kind: changed}))
            yield (part, name, constant.written, constant.kind), swapped
    for index, activity in enumerate(scenario.activities):
        if activity.energy:
            activities = list(scenario.activities)
            activities[index] = activity.model_copy(update={"energy": activity.energy * (1 + STEP)})
            what = (f"activity {index + 1}", "energy", show(activity.energy, "J"), "assumption")
            yield what, replace(scenario, activities=activities)


def _raised(model: Model) -> Iterator[tuple[str, Ranged, Model]]:
    """Each constant in a model, with a copy of the model in which it is larger."""
    clock, hits = getattr(model, "clock", None), getattr(model, "cache_hits", None)
    for key in type(model).model_fields:
        for inner, constant, changed in _raised_value(getattr(model, key)):
            name = f"{key}.{inner}" if inner else key
            name += f" at {show_clock(clock)}" if clock else ""
            name += "" if hits is None else f" and {hits:.0%} hits"
            yield name, constant, model.model_copy(update={key: changed})


def _raised_value(value: Any) -> Iterator[tuple[str, Ranged, Any]]:
    if isinstance(value, Ranged):
        if not value.more_is_better:
            yield "", value, value.model_copy(update={"value": value.value * (1 + STEP)})
    elif isinstance(value, BaseModel):
        yield from _raised(value)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            for name, constant, changed in _raised_value(item):
                yield name, constant, [*value[:index], changed, *value[index + 1 :]]
