"""Ranking the builds, and describing the best."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from fourqbench.build.size import Size
from fourqbench.energy.catalog import Catalog
from fourqbench.energy.cost import row_cost
from fourqbench.errors import InputError, choose
from fourqbench.pick.candidates import Candidate, combine, with_settings
from fourqbench.pick.search import MemoryBudget, Search
from fourqbench.pick.sources import RunSources
from fourqbench.results.builds import with_defaults_spelt
from fourqbench.results.lengths import at_one_length
from fourqbench.results.model import Run

Goal = Literal["time", "energy"]


@dataclass(frozen=True)
class Choice:
    """The best build or, if `excess` has entries, the nearest miss."""

    build: Candidate
    size: Size
    joules: float | None  # modelled, for each operation once with its bytes on air
    build_flags: str
    excess: dict[str, tuple[int, int]]  # "flash" or "RAM": bytes needed and allowed
    considered: int
    warnings: list[str]

    @property
    def ram_bytes(self) -> int:
        """Static RAM plus stack and heap."""
        return self.size.ram_bytes + self.build.working_bytes()


def pick(
    run: Run,
    board: str,
    operations: Sequence[str],
    budget: MemoryBudget | None = None,
    *,
    goal: Goal = "time",
    scheme: str | None = None,
    settings: Mapping[str, str] | None = None,
    catalog: Catalog | None = None,
    on_link: Callable[[Candidate], None] = lambda candidate: None,
) -> Choice:
    """Choose among the run's rows. `settings` fix options; `scheme` is a name or a path."""
    board = choose("board", board, sorted({row.board for row in run.rows}))
    rows = [row for row in run.rows if row.board == board]
    sources = RunSources(run, board)
    if scheme:
        name = sources.resolve(scheme, sorted({row.scheme for row in rows}))
        rows = [row for row in rows if row.scheme == name]
    known = sorted({row.operation for row in rows})
    wanted = list(dict.fromkeys(choose("operation", name, known) for name in operations))
    rows = with_defaults_spelt([row for row in rows if row.operation in wanted], run.info)
    rows = at_one_length(with_settings(rows, settings or {}))
    candidates = combine(rows, wanted)

    catalog = catalog or Catalog()
    costs = {row: row_cost(row, catalog) for row in rows}

    def joules(candidate: Candidate) -> float | None:
        parts = [costs[row] for row in candidate.rows]
        return sum(part.total_joules for part in parts if part) if all(parts) else None

    if goal == "energy" and any(joules(candidate) is None for candidate in candidates):
        raise InputError(f"no energy model prices {board}. Give a node for it with --models.")
    candidates.sort(
        key=lambda c: (
            joules(c) if goal == "energy" else 0,
            c.seconds or c.cycles,
            c.sizes(sum).flash_bytes,
        )
    )
    search = Search(run, board, budget or MemoryBudget(), sources, on_link)
    best = search.best(candidates)
    warnings = list(sources.warnings(best))
    if goal == "energy":
        notes = (cost.extrapolation for row in best.rows if (cost := costs[row]))
        warnings += [f"the energy is {note}." for note in dict.fromkeys(notes) if note]
    size = search.size(best)
    excess = {name: pair for name, pair in search.demands(best, size) if pair[0] > pair[1]}
    flags = sources.build_flags(best)
    return Choice(best, size, joules(best), flags, excess, len(candidates), warnings)
