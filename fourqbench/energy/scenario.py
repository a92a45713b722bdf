"""The files that put parts to work: nodes and scenarios."""

from typing import Self

from pydantic import Field, field_validator, model_validator

from fourqbench.document import OneOrMore, Strict
from fourqbench.energy import constant as c
from fourqbench.energy.link.settings import LinkSettings
from fourqbench.energy.parts import Part
from fourqbench.units import Clock

MAX_ACTIVITIES = 100
MAX_REPEAT = 1_000_000


class NodeFile(Part):
    """A device. Parts are named, or given as paths from this file's folder."""

    chip: str
    radio: str
    battery: str
    clock: Clock  # for cycle counts that bring no clock of their own
    board: str = ""  # whose results this node prices
    cpu: str = ""  # whose published figures it prices


class Activity(Strict):
    """Something that a device does periodically."""

    every: c.Period
    do: str = ""  # a task or an operation
    scheme: OneOrMore[str] = []  # only these may do it; a part of a name is enough
    send: c.Bytes = 0  # the application's own bytes
    receive: c.Bytes = 0
    energy: c.Energy = 0.0  # besides computing and the radio: a sensor's, say
    repeat: int = Field(default=1, ge=1, le=MAX_REPEAT)  # in each period

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.do or self.send or self.receive or self.energy):
            raise ValueError("an activity needs do, send, receive or energy")
        if self.scheme and not self.do:
            raise ValueError("scheme has no effect without do")
        return self

    @property
    def per_second(self) -> float:
        return self.repeat / self.every


class ScenarioFile(Part):
    """A node, with any parts swapped, and what it does."""

    node: str
    chip: str = ""
    radio: str = ""
    battery: str = ""
    link: LinkSettings = LinkSettings()
    frame_loss: c.Fraction = 0.0
    activities: list[Activity] = Field(min_length=1, max_length=MAX_ACTIVITIES)

    @field_validator("frame_loss")
    @classmethod
    def _some_arrive(cls, loss: float) -> float:
        if loss >= 1:
            raise ValueError("must be below 100 %, or no frame would arrive")
        return loss
