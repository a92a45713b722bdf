"""Schemes side by side on each task, with their bytes on air counted."""

from dataclasses import dataclass, replace
from functools import cached_property

from fourqbench.energy.budget import Budget, DeviceBuild
from fourqbench.energy.cost import Cost
from fourqbench.energy.libraries import Library, Timing
from fourqbench.energy.solutions import Solution, published_solutions
from fourqbench.energy.task import Task
from fourqbench.energy.work import Compute, LibraryCall, Message, Work
from fourqbench.plan.operation import USUAL_LENGTH
from fourqbench.report import table as t
from fourqbench.report.charts import BLUE, RED, Bars
from fourqbench.report.context import Context
from fourqbench.report.differences import differences
from fourqbench.report.table import Cell, Column, Table
from fourqbench.results.figures import group
from fourqbench.results.model import Row

CHARTED_TASKS = ("key-exchange", "sign", "verify")
ENERGY_PARTS = {"computing": BLUE, "radio": RED}


@dataclass(frozen=True, eq=False)
class Contender:
    """One way to do a task on a board. Published cycles are priced at the run's clock."""

    context: Context
    board: str
    solution: Solution
    clock_hz: float | None

    @property
    def title(self) -> str:
        return self.context.literature.title(self.solution.first.scheme)

    @property
    def rows(self) -> list[Row]:
        """The points behind it; none if it is published."""
        return [figure.row for figure in self.solution.figures if figure.row]

    @property
    def variant(self) -> str:
        """The options that are not the defaults."""
        return " ".join(sorted({pair for row in self.rows for pair in row.variant.split()}))

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for row in self.rows for note in row.notes))

    @property
    def method(self) -> str:
        """It is unchecked if any of its operations is."""
        figures = sorted(self.solution.figures, key=lambda f: not f.row or f.row.checked)
        return replace(self.solution, figures=tuple(figures)).method

    @property
    def length(self) -> int:
        """Of its message. One that is not on record is taken to have the usual length."""
        known = (row.message_bytes for row in self.rows if row.message_bytes is not None)
        return next(known, USUAL_LENGTH)

    @property
    def seconds(self) -> float | None:
        return self.solution.cycles / self.clock_hz if self.clock_hz else None

    @cached_property
    def _clocked(self) -> Solution:
        figures = (replace(figure, clock_hz=self.clock_hz) for figure in self.solution.figures)
        return replace(self.solution, figures=tuple(figures))

    @cached_property
    def cost(self) -> Cost | None:
        node = self.context.catalog.node_for(self.board)
        return self._clocked.cost(node) if node and self.clock_hz else None

    @cached_property
    def life(self) -> Budget | None:
        """That of the board's node, if it does this once a minute and otherwise sleeps."""
        if not self.cost:
            return None
        library = Library("", "", not self.rows, {}, frozenset())
        timings = {
            LibraryCall(library, f.operation): Timing(f, (f,)) for f in self._clocked.figures
        }
        sizes = zip(self.solution.air, (True, False), strict=True)
        work: Work = (
            *(Compute(call, None, self.solution.times) for call in timings),
            *(Message(size, sending) for size, sending in sizes if size),
        )
        return self.context.each_minute(self.board).budget(DeviceBuild([work], timings))


def contenders(context: Context, board: str, task: Task) -> list[Contender]:
    """The run's solutions, then the published ones for its CPU; none if the run has none."""
    ours = context.solutions(board, task)
    if not ours:
        return []
    covered = {s.first.scheme for s in ours} & {context.subject}  # by the paper's tables
    theirs = [
        s for s in published_solutions(task, ours[0].first.cpu) if s.first.scheme not in covered
    ]
    theirs.sort(key=lambda solution: (solution.cycles, solution.times))
    distinct = group(theirs, lambda solution: (solution.first.scheme, solution.cycles))
    return [
        *(Contender(context, board, solution, solution.first.clock_hz) for solution in ours),
        *(Contender(context, board, same[0], ours[0].first.clock_hz) for same in distinct.values()),
    ]


def rival_tables(context: Context) -> list[Table]:
    """A table for each task."""
    return [_table(context, name, task) for name, task in context.tasks.items()]


def energy_charts(context: Context) -> list[Bars]:
    """For each board with a node, computing against radio energy."""
    charts = []
    for board in context.boards:
        node = context.catalog.node_for(board)
        labels: list[str] = []
        bars: list[tuple[float, ...]] = []
        for task in (context.tasks[name] for name in CHARTED_TASKS):
            for same in group(contenders(context, board, task), lambda c: c.title).values():
                best = min(same, key=lambda c: (not c.rows, c.solution.air, c.solution.cycles))
                if best.cost:
                    name = f"{best.title} {best.variant}".strip()
                    labels.append(f"{task.title}: {name} ({best.method})")
                    bars.append((1e3 * best.cost.compute_joules, 1e3 * best.cost.radio_joules))
        if node and bars:
            caption = f"Modelled on the node {node.name}; the cycles' origin is in brackets."
            name = f"energy-{board}"
            charts.append(Bars(name, board, ENERGY_PARTS, bars, labels, caption, "Energy, mJ"))
    return charts


def _table(context: Context, name: str, task: Task) -> Table:
    table = Table(
        name,
        task.title,
        [
            Column("Board"),
            Column("Scheme"),
            Column("Operation", "code"),
            *t.numbers("Cycles"),
            Column("Method", "method"),
            *t.numbers("Ratio", "Payload bytes"),
            *t.numbers("Computing", "Radio", "Energy", unit="J"),
            Column("What differs", "differences"),
        ],
        intro=f"{task.description.rstrip('.')}." if task.description else "",
        remarks=[
            "Ratio holds a row's cycles against those of its board's first row, which the notes "
            "call \"here\". Energy is modelled on the board's node, with its radio's framing. "
            "Published cycles are assumed to hold at the first row's clock."
        ],
    )
    for board in context.boards:
        found = contenders(context, board, task)
        for contender in found:
            _add(context, table, found[0].solution, contender)
    return table.trimmed()


def _add(context: Context, table: Table, reference: Solution, contender: Contender) -> None:
    solution, cost = contender.solution, contender.cost
    figure, scheme = solution.first, contender.title
    operations = f"{solution.operations} {contender.variant}".strip()
    table.points += contender.rows
    if not figure.row:
        cited = ", ".join(filter(None, [figure.source, figure.where])).rstrip(".")
        scheme += f" {table.mark(f'Source: {cited}.')}"
    if solution.note:
        operations += f" {table.mark(f'{solution.note[0].upper()}{solution.note[1:]}.')}"
    joules = (cost.compute_joules, cost.radio_joules, cost.total_joules) if cost else (None,) * 3
    ratio = solution.cycles / reference.cycles if reference.cycles else None
    is_first = solution is reference
    table.add(
        contender.board,
        scheme,
        operations,
        t.count(solution.cycles),
        contender.method,
        Cell("" if is_first else t.speed(solution.cycles, reference.cycles), ratio),
        t.count(sum(solution.air) or None),
        *(t.quantity(value, "J") for value in joules),
        "" if is_first else differences(context, table, reference.first, figure),
    )
