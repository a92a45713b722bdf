"""A model's constant: a quantity, where it comes from, and its range where sources disagree."""

from functools import partial
from typing import Annotated, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    ModelWrapValidatorHandler,
    PrivateAttr,
    field_validator,
    model_validator,
)

from fourqbench import units
from fourqbench.document import Strict

Kind = Literal["datasheet", "paper", "measurement", "related-part", "second-hand", "assumption"]
Case = Literal["typical", "best", "worst"]


class Fixed(Strict):
    """A constant with one value. A bare quantity stands for an assumption with no source."""

    measure: ClassVar[units.Measure]

    value: float
    kind: Kind
    source: str
    _written: str = PrivateAttr("")

    @property
    def written(self) -> str:
        """The value and its range, as the file has them."""
        return self._written

    @model_validator(mode="wrap")
    @classmethod
    def _expand(cls, data: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(data, dict):
            units.parse(data, cls.measure)  # here, the error carries the constant's own name
            data = {"value": data, "kind": "assumption", "source": "given without a source"}
        constant = validate(data)
        value = str(data["value"])
        low, high = data.get("low") or value, data.get("high") or value
        constant._written = value if low == high else f"{value} ({low} to {high})"
        return constant

    @field_validator("value", "low", "high", mode="before", check_fields=False)
    @classmethod
    def _parse(cls, text: object) -> float | None:
        return None if text is None else units.parse(text, cls.measure)

    @field_validator("kind", mode="before")
    @classmethod
    def _spell(cls, text: object) -> object:
        return text.lower().replace(" ", "-") if isinstance(text, str) else text


class Ranged(Fixed):
    """A constant on which sources may disagree."""

    more_is_better: ClassVar[bool] = False

    low: float | None = None
    high: float | None = None

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not self._low <= self.value <= self._high:
            raise ValueError("the value must lie between low and high")
        return self

    @property
    def _low(self) -> float:
        return self.value if self.low is None else self.low

    @property
    def _high(self) -> float:
        return self.value if self.high is None else self.high

    def at(self, case: Case) -> float:
        """The value, or the end of the range that is best or worst for battery life."""
        if case == "typical":
            return self.value
        return self._high if (case == "best") == self.more_is_better else self._low


class Voltage(Fixed):
    measure = units.VOLTAGE


class Span(Fixed):
    measure = units.PERIOD


class BitRate(Fixed):
    measure = units.BIT_RATE


class ByteCount(Fixed):
    measure = units.SIZE


class Limit(Fixed):
    measure = units.CURRENT


class Current(Ranged):
    measure = units.CURRENT


class CurrentPerClock(Ranged):
    measure = units.CURRENT_PER_CLOCK


class EnergyPerCycle(Ranged):
    measure = units.ENERGY_PER_CYCLE


class EnergyPerBit(Ranged):
    measure = units.ENERGY_PER_BIT


class Pause(Ranged):
    measure = units.PAUSE


class Share(Ranged):
    measure = units.FRACTION


class LossRate(Ranged):
    measure = units.LOSS_RATE


class Capacity(Ranged):
    measure = units.CAPACITY
    more_is_better = True


class UsableFraction(Ranged):
    measure = units.FRACTION
    more_is_better = True


def at(constant: Ranged | None, case: Case) -> float:
    """A constant's value in `case`; one that a model leaves out counts as zero."""
    return constant.at(case) if constant else 0.0


def _whole_bytes(text: object) -> int:
    size = units.parse(text, units.SIZE)
    if abs(size - round(size)) > 1e-6:
        raise ValueError(f"{text!r} is not a whole number of bytes")
    return round(size)


# Settings are chosen, not looked up, so they have a unit but no source.
Bandwidth = Annotated[float, BeforeValidator(partial(units.parse, measure=units.BANDWIDTH))]
Period = Annotated[float, BeforeValidator(partial(units.parse, measure=units.PERIOD))]
Fraction = Annotated[float, BeforeValidator(partial(units.parse, measure=units.FRACTION))]
Energy = Annotated[float, BeforeValidator(partial(units.parse, measure=units.ENERGY))]
Bytes = Annotated[int, BeforeValidator(_whole_bytes)]
