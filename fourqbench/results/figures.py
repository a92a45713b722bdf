"""Cycle counts from a run or from the literature, in one shape."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from fourqbench.results.model import Row

Item = TypeVar("Item")
Key = TypeVar("Key")


@dataclass(frozen=True, eq=False)
class Figure:
    """One operation's cycles. `row` is the point behind it; a published figure has none."""

    scheme: str
    operation: str
    cycles: int
    method: str
    cpu: str
    chip: str
    options: dict[str, str] = field(default_factory=dict)
    clock_hz: float | None = None
    tx_bytes: int = 0
    rx_bytes: int = 0
    flash_bytes: int | None = None
    stack_bytes: int | None = None
    compiler: str = ""
    source: str = ""
    where: str = ""
    note: str = ""
    row: Row | None = None


def from_row(row: Row, compiler: str = "") -> Figure | None:
    """A point's figure; None if it yielded no number."""
    if row.status != "ok" or row.cycles is None:
        return None
    return Figure(
        scheme=row.scheme,
        operation=row.operation,
        cycles=row.cycles,
        method=row.method if row.checked else f"{row.method}, unchecked",
        cpu=row.cpu,
        chip=row.board,
        options=row.option_values,
        clock_hz=row.clock_hz,
        tx_bytes=row.tx_bytes,
        rx_bytes=row.rx_bytes,
        flash_bytes=row.flash_bytes,
        stack_bytes=row.stack_bytes,
        compiler=compiler,
        note=row.note,
        row=row,
    )


def group(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """`items` by key, both in their first order."""
    groups: dict[Key, list[Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)
