"""Figures from the literature: `results/published*.csv`, read as `published.yaml` directs."""

import csv
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache

from fourqbench import document, paths
from fourqbench.document import OneOrMore, Strict
from fourqbench.results.figures import Figure
from fourqbench.results.model import parse_options
from fourqbench.units import Clock


class PaperTable(Strict):
    """A table of the paper that reports reproduce."""

    name: str
    where: str
    title: str
    memory: bool = False


class EnergyCase(Strict):
    """An operation that the paper prices, and the energy that it prints."""

    scheme: str
    operation: str
    cycles: int
    printed: str
    note: str = ""


class PaperEnergy(Strict):
    """The paper's energy study."""

    where: str
    title: str
    node: str
    cases: list[EnergyCase]


class Paper(Strict):
    """The publication that a run is held against, and the scheme it is about."""

    source: str
    scheme: str
    tables: list[PaperTable]
    energy: PaperEnergy


class FigureSelection(Strict):
    """Some published figures. An empty list allows anything."""

    source: str  # the end of the source's name, so that it takes in what that paper quotes
    where: OneOrMore[str]
    cpu: OneOrMore[str] = []
    operation: OneOrMore[str] = []
    scheme: OneOrMore[str] = []

    def holds(self, figure: Figure) -> bool:
        """Whether a figure is among them."""
        return (
            figure.source.endswith(self.source)
            and figure.where in self.where
            and figure.cpu in (self.cpu or [figure.cpu])
            and figure.operation in (self.operation or [figure.operation])
            and figure.scheme in (self.scheme or [figure.scheme])
        )


class OtherTable(Strict):
    """A table of another paper, its quoted rivals included."""

    name: str
    origin: str
    title: str
    figures: OneOrMore[FigureSelection]
    memory: bool = False


class PublishedScheme(Strict):
    """What the figures alone do not say about a published scheme."""

    title: str
    suite: str = ""
    hash: str = ""
    signing_key: int | None = None  # the public one's bytes
    air: dict[str, tuple[int, int]] = {}
    measured_as: dict[str, str] = {}  # operation: "scheme operation" that does the same work
    also: dict[str, str] = {}  # operation: another that the same figure stands for


class Conditions(Strict):
    """How a source took its figures."""

    source: str
    scheme: str
    cpu: str
    where: str = ""  # one table alone
    compiler: str
    clock: Clock


class Guide(Strict):
    """The contents of `published.yaml`."""

    paper: Paper
    other_tables: list[OtherTable]
    host_cpus: list[str]
    loose_options: list[str]
    schemes: dict[str, PublishedScheme]
    conditions: list[Conditions]

    def air(self, scheme: str, operation: str) -> tuple[int, int]:
        """The bytes that a published operation sends and receives."""
        sizes = self.schemes[scheme].air.items() if scheme in self.schemes else ()
        return next((size for name, size in sizes if fnmatchcase(operation, name)), (0, 0))


@dataclass(frozen=True)
class Literature:
    """All published figures."""

    guide: Guide
    figures: list[Figure]

    def title(self, scheme: str) -> str:
        """A scheme's name as people write it."""
        return self.guide.schemes[scheme].title if scheme in self.guide.schemes else scheme

    def suite(self, scheme: str) -> str:
        """The name of the schemes that are used together with this one."""
        known = self.guide.schemes.get(scheme)
        return known.suite if known and known.suite else self.title(scheme)


@cache
def literature() -> Literature:
    """The shipped figures."""
    guide = document.load(paths.RESULTS / "published.yaml").validate(Guide)
    figures = []
    for path in sorted(paths.RESULTS.glob("published*.csv"), key=lambda path: path.stem):
        with path.open(encoding="utf-8", newline="") as file:
            for record in csv.DictReader(file):
                figures.append(_figure(record, guide))
                scheme = guide.schemes.get(record["scheme"])
                if scheme and (other := scheme.also.get(record["operation"])):
                    figures.append(_figure(record | {"operation": other}, guide))
    return Literature(guide, figures)


def _figure(record: dict[str, str], guide: Guide) -> Figure:
    air = guide.air(record["scheme"], record["operation"])
    origin = (record["source"], record["scheme"], record["cpu"])
    own = (c for c in guide.conditions if (c.source, c.scheme, c.cpu) == origin)
    taken = next((c for c in own if c.where in ("", record["where"])), None)
    code, data, stack = record["code_bytes"], record["data_bytes"], record["stack_bytes"]
    return Figure(
        scheme=record["scheme"],
        operation=record["operation"],
        cycles=int(record["cycles"]),
        method="published",
        cpu=record["cpu"],
        chip=record["chip"],
        options=parse_options(record["options"]),
        clock_hz=taken.clock if taken else None,
        tx_bytes=air[0],
        rx_bytes=air[1],
        flash_bytes=int(code) + int(data or 0) if code else None,
        stack_bytes=int(stack) if stack else None,
        compiler=taken.compiler if taken else "",
        source=record["source"],
        where=record["where"],
        note=record["note"],
    )
