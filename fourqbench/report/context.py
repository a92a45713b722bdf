"""A run with the look-ups that the parts of a report share."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from fourqbench.energy.catalog import Catalog
from fourqbench.energy.solutions import Solution, solve
from fourqbench.energy.task import Task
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
        ordered = sorted(run.rows, key=lambda r: (r.cpu == "host", r.scheme != self.subject))
        self.boards = group(ordered, lambda row: row.board)
        names = dict.fromkeys([*TASK_ORDER, *self.catalog.names(Task)])
        tasks = {name: self.catalog.get(Task, name) for name in names}
        self.protocols = {name: task for name, task in tasks.items() if task.has_steps}
        self.tasks = {n: t for n, t in tasks.items() if n in TASK_ORDER or not t.has_steps}
        ways = (way for task in self.tasks.values() for way in task.ways)
        self._patterns = list(dict.fromkeys(name for way in ways for name in way.operations))
        self._usual = {board: usual_rows(rows) for board, rows in self.boards.items()}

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
        return [s for rows in self.usual(board) for s in solve(task, self.figures(rows))]

    def kin(self, operation: str) -> str:
        """The task pattern that an operation falls under, which its other key sizes share."""
        return next((p for p in self._patterns if fnmatchcase(operation, p)), operation)


def usual_rows(rows: Sequence[Row]) -> list[list[Row]]:
    """Each operation's row with default options, or else a working one with the fewest changes."""

    def distance(row: Row) -> tuple[bool, bool, int]:
        return bool(row.build_changes), row.status != "ok", len(row.build_changes.split())

    return [
        [min(same, key=distance) for same in group(own, lambda row: row.operation).values()]
        for own in group(at_one_length(rows), lambda row: (row.scheme, row.runner)).values()
    ]
