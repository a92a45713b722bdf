"""A run with the look-ups that the parts of a report share."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from fourqbench.document import Document
from fourqbench.energy.budget import Prices
from fourqbench.energy.catalog import Catalog, Node, Scenario
from fourqbench.energy.link import LinkSettings
from fourqbench.energy.scenario import Activity
from fourqbench.energy.solutions import Solution, solve
from fourqbench.energy.task import Task
from fourqbench.results.builds import consistent, with_defaults_spelt
from fourqbench.results.figures import Figure, from_row, group
from fourqbench.results.lengths import at_one_length
from fourqbench.results.model import Row, Run
from fourqbench.results.published import literature

TASK_ORDER = ("key-exchange", "static-key-exchange", "sign", "verify")


class Context:
    """Rows by board, and the tasks, nodes and literature to read them with."""

    def __init__(self, run: Run, catalog: Catalog | None = None) -> None:
        self.run = run
        self.catalog = catalog or Catalog()
        self.literature = literature()
        self.subject = self.literature.guide.paper.scheme
        ordered = sorted(run.rows, key=lambda r: (r.cpu == "host", self.rank(r.scheme)))
        self.boards = group(ordered, lambda row: row.board)
        names = dict.fromkeys([*TASK_ORDER, *self.catalog.names(Task)])
        tasks = {name: self.catalog.get(Task, name) for name in names}
        self.protocols = {name: task for name, task in tasks.items() if task.has_steps}
        self.tasks = {n: t for n, t in tasks.items() if n in TASK_ORDER or not t.has_steps}
        ways = (way for task in self.tasks.values() for way in task.ways)
        self._patterns = list(dict.fromkeys(name for way in ways for name in way.operations))
        self._usual = {board: usual_rows(rows) for board, rows in self.boards.items()}
        self._figures = {board: list(map(self.figures, own)) for board, own in self._usual.items()}
        self._prices: dict[str, Prices] = {}

    def rank(self, scheme: str) -> tuple[bool, bool]:
        """The user's own schemes lead, and then the one that the paper is about."""
        manifest = self.run.info.schemes.get(scheme, "")
        return not manifest or manifest.startswith("examples/"), scheme != self.subject

    @cached_property
    def schemes(self) -> list[str]:
        """Those of the run, the leading one first."""
        return sorted(dict.fromkeys(row.scheme for row in self.run.rows), key=self.rank)

    def figure(self, row: Row) -> Figure | None:
        """A point's figure, with the compiler that built it."""
        board = self.run.info.boards.get(row.board)
        return from_row(row, board.toolchain_of(row).compiler if board else "")

    def figures(self, rows: Iterable[Row]) -> list[Figure]:
        """The figures of those rows that have one."""
        return [figure for row in rows if (figure := self.figure(row))]

    def usual(self, board: str) -> list[list[Row]]:
        """For each scheme and runner on a board, one row for each operation: see `usual_rows`."""
        return self._usual[board]

    def solutions(self, board: str, task: Task) -> list[Solution]:
        """How the run's schemes do a task on a board with their usual options."""
        found = (s for figures in self._figures[board] for s in solve(task, figures))
        return [solution for solution in found if self._is_one_build(solution)]

    def _is_one_build(self, solution: Solution) -> bool:
        rows = [figure.row for figure in solution.figures if figure.row]
        return bool(consistent([[row] for row in with_defaults_spelt(rows, self.run.info)]))

    def each_minute(self, board: str) -> Prices:
        """The prices of the board's node, which it must have, if it wakes once a minute."""
        if board not in self._prices:
            node = self.catalog.node_for(board)
            assert node
            self._prices[board] = Prices(lone_activity(node, "a task", "1 min"))
        return self._prices[board]

    def kin(self, operation: str) -> str:
        """The task pattern that an operation falls under, which its other key sizes share."""
        return next((p for p in self._patterns if fnmatchcase(operation, p)), operation)


def lone_activity(node: Node, task: str, period: str) -> Scenario:
    """A node that does one thing, and loses no frame."""
    activity = Activity.model_validate({"do": task, "every": period})
    return Scenario(task, "", node, 0, [activity], Document(Path(), {}, {}), LinkSettings())


def usual_rows(rows: Sequence[Row]) -> list[list[Row]]:
    """Each operation's row with default options, or else a working one with the fewest changes."""

    def distance(row: Row) -> tuple[bool, bool, int]:
        changes = row.build_changes.split()
        return bool(changes), row.status != "ok", len(changes)

    return [
        [min(same, key=distance) for same in group(own, lambda row: row.operation).values()]
        for own in group(at_one_length(rows), lambda row: (row.scheme, row.runner)).values()
    ]
