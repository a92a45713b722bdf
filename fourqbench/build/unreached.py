"""Functions that take flash although nothing refers to them: a linker drops whole sections only."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from fourqbench import elf

_WORTH_A_NOTE = 0.1  # of the flash


def unreached(image: Path, roots: Sequence[str]) -> list[elf.Function]:
    """The global functions that no chain of references leads to, in a link with its relocations.

    A call to a local function may leave no relocation, so each of those counts as reached. So do
    the names that the linker and the compiler keep for themselves.
    """
    contents = elf.read(image)
    functions, addresses, holder = contents.functions, contents.symbols, contents.function_at
    callees = defaultdict(set)
    for place, target in elf.references(image):
        callees[holder(place)].add(holder(target))
    pending = [None, *(holder(addresses[root]) for root in roots if root in addresses)]
    pending += [one for one in functions if one.start not in contents.global_addresses]
    pending += [function for function in functions if function.name.startswith("__")]
    reached = set()
    while pending:
        if (function := pending.pop()) not in reached:
            reached.add(function)
            pending += callees[function]
    return [function for function in functions if function not in reached]


def flash_note(image: Path, operation: str, flash_bytes: int) -> str:
    """Why an operation's flash is well above what it reaches, or "" if it is not."""
    idle = unreached(image, [f"bench_run_{operation}"])
    wasted = sum(function.end - function.start for function in idle)
    if wasted <= _WORTH_A_NOTE * flash_bytes:
        return ""
    largest = max(idle, key=lambda function: function.end - function.start)
    return (
        f"flash includes {wasted:,} bytes of unused functions, such as {largest.name}, "
        "which share a section with used ones"
    )
