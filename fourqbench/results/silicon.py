"""The cycle models against counts published from silicon: `results/silicon.csv`.

Every statement of a model's error is made here.
"""

import csv
import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

from pydantic import BaseModel

from fourqbench import paths
from fourqbench.digest import digest
from fourqbench.plan.boards import Board, find_board
from fourqbench.plan.memories import FlashCache

_TIMING = ("banks.[ch]", "memory.[ch]", "cortex_m/*.[ch]")  # in runners/qemu
_NO_TIMING = ("core", "exceptions")


class SiliconComparison(BaseModel, frozen=True):
    """A program written elsewhere, on its authors' chip and on one of our boards."""

    program: str
    source: str  # the repository on GitHub and the commit, which have the code and the count
    code: Literal["assembly", "mixed"]
    conditions: str
    board: str
    cpu: str
    clock_hz: int
    wait_states: int
    published: int
    modelled: int
    model: str  # `model_version` of the board when `modelled` was found

    @property
    def error(self) -> float:
        """As a fraction; positive where the model reads high."""
        return self.modelled / self.published - 1


@cache
def comparisons() -> list[SiliconComparison]:
    """All of them."""
    with (paths.RESULTS / "silicon.csv").open(encoding="utf-8", newline="") as file:
        return [SiliconComparison.model_validate(record) for record in csv.DictReader(file)]


def model_version(board: Board) -> str:
    """A hash of the timing's code, without comments or layout, and of the board's memories."""
    folder = paths.RUNNERS / "qemu"
    files = [path for pattern in _TIMING for path in sorted(folder.glob(pattern))]
    code = [
        re.sub(r"(?s)/\*.*?\*/|\s", "", path.read_text(encoding="utf-8"))
        for path in files
        if path.stem not in _NO_TIMING
    ]
    return digest(code, board.memory_settings)[:12]


def like(board: Board, wait_states: int) -> list[SiliconComparison]:
    """Those on the board's CPU with as many wait states and, if any, the same flash caches."""
    return [
        one
        for one in comparisons()
        if (one.cpu, one.wait_states) == (board.file.build.cpu, wait_states)
        and (not wait_states or _flash_cache(one.board) == board.file.bench.flash_cache)
    ]


@cache
def _flash_cache(name: str) -> FlashCache:
    return find_board(name).file.bench.flash_cache


def spread(some: Sequence[SiliconComparison]) -> str:
    """Their lowest and highest error."""
    ends = (f"{pick(one.error for one in some):+z.1%}" for pick in (min, max))
    return " to ".join(dict.fromkeys(ends))


def statements(board: Board) -> dict[int, str]:
    """The model's error at each of the board's wait states; nothing if its CPU has no such data."""
    if all(one.cpu != board.file.build.cpu for one in comparisons()):
        return {}
    found = {}
    for wait_states in sorted({*board.file.bench.clocks.values()} or {0}):
        plural = "s" * (wait_states != 1)
        where = f"With {wait_states or 'no'} wait state{plural}, the model's error"
        if some := like(board, wait_states):
            counts = f"{len(some)} count{'s' * (len(some) > 1)} published from silicon"
            found[wait_states] = f"{where} is {spread(some)} against {counts}."
        else:
            found[wait_states] = f"{where} is unknown."
    return found
