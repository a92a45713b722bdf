"""The ways in which an implementation's figures can do a task."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import product

from fourqbench.energy.catalog import Node
from fourqbench.energy.constant import Case
from fourqbench.energy.cost import Cost, operation_cost, row_hit_rate
from fourqbench.energy.task import Task, Way
from fourqbench.results.figures import Figure, group
from fourqbench.results.published import literature


@dataclass(frozen=True)
class Solution:
    """A task done one way by one implementation."""

    figures: tuple[Figure, ...]
    times: int = 1
    note: str = ""

    @property
    def first(self) -> Figure:
        """Stands for all of the figures in scheme, source, method and clock."""
        return self.figures[0]

    @property
    def cycles(self) -> int:
        return self.times * sum(figure.cycles for figure in self.figures)

    @property
    def air(self) -> tuple[int, int]:
        """The payload bytes sent and received."""
        return sum(f.tx_bytes for f in self.figures), sum(f.rx_bytes for f in self.figures)

    @property
    def method(self) -> str:
        """Where the cycles come from; a multiple of a figure is only an estimate."""
        return self.first.method + (", estimated" if self.times > 1 else "")

    @property
    def operations(self) -> str:
        names = " + ".join(figure.operation for figure in self.figures)
        return names if self.times == 1 else f"{self.times} × {names}"

    def cost(self, node: Node, case: Case = "typical") -> Cost:
        """At the figures' own clock, or the node's if a source states none."""
        hits = row_hit_rate(self.first.row)
        return operation_cost(node, self.cycles, *self.air, self.first.clock_hz, case, hits)


def solve(task: Task, figures: Sequence[Figure]) -> list[Solution]:
    """One implementation's solution for each size on air, the smallest size first.

    It is the fastest that was measured. An estimate serves only where there is none.
    """
    solutions = (solution for way in task.ways for solution in _solutions(way, figures))
    sizes = group(solutions, lambda solution: solution.air)
    return [min(sizes[air], key=lambda s: (s.times > 1, s.cycles)) for air in sorted(sizes)]


def _solutions(way: Way, figures: Sequence[Figure]) -> Iterator[Solution]:
    if not way.operations:
        return iter(())
    steps = [[f for f in figures if fnmatchcase(f.operation, name)] for name in way.operations]
    return (Solution(chosen, way.times, way.note) for chosen in product(*steps))


def published_solutions(task: Task, cpu: str) -> list[Solution]:
    """Each source's best for a task on a CPU."""
    figures = (figure for figure in literature().figures if figure.cpu == cpu)
    by_source = group(figures, lambda figure: (figure.scheme, figure.source))
    return [solution for own in by_source.values() for solution in solve(task, own)]
