"""What sets two figures apart besides the code, said beside every ratio."""

from collections.abc import Iterable, Iterator

from fourqbench.plan.settings import CLOCK
from fourqbench.report.context import Context
from fourqbench.report.table import Table
from fourqbench.results.figures import Figure, group
from fourqbench.results.model import Row
from fourqbench.units import show_clock


def differences(context: Context, table: Table, ours: Figure, theirs: Figure) -> str:
    """A cell's text: a word for each difference, with the mark of its footnote in `table`."""
    found = group(dict.fromkeys(_differences(context, ours, theirs)), lambda pair: pair[0])
    return ", ".join(
        " ".join([word, *(table.mark(text) for _, text in same if text)])
        for word, same in found.items()
    )


def trust(context: Context, board: str, rows: Iterable[Row]) -> list[str]:
    """How a board's cycles come about, and its model's error at the clocks of these rows."""
    info = context.run.info.boards.get(board)
    waits = sorted({row.wait_states for row in rows if row.method == "modelled"})
    texts = (info.caveat, *map(info.errors.get, waits)) if info else ()
    return [f"{board}: {text}" for text in texts if text]


def _differences(context: Context, ours: Figure, theirs: Figure) -> Iterator[tuple[str, str]]:
    there = "in the source" if theirs.source else "in the other"
    if ours.compiler != theirs.compiler:
        other = f"{theirs.compiler} {there}" if theirs.compiler else "the other's is not recorded"
        yield "compiler", f"{ours.compiler or 'An unrecorded compiler'} here; {other}."
    if ours.chip != theirs.chip:
        yield "chip", f"{ours.chip} here; {theirs.chip} {there}."
    if ours.clock_hz and theirs.clock_hz and ours.clock_hz != theirs.clock_hz:
        clocks = f"{show_clock(ours.clock_hz)} here; {show_clock(theirs.clock_hz)} {there}"
        yield "clock", f"{clocks}. Wait states can change the cycles."
    yield from _options(context, ours, theirs, there)
    methods = [figure.row.method if figure.row else figure.method for figure in (ours, theirs)]
    if methods[0] != methods[1] and methods[0] != "measured":
        word = "model" if methods[0] == "modelled" else "simulator"
        plain = f"{ours.chip} is {methods[0]} here, against {methods[1]} figures."
        texts = trust(context, ours.chip, [ours.row] if ours.row else [])
        yield from ((word, text) for text in texts or [plain])
    elif methods[0] != methods[1]:
        yield "method", f"{ours.chip} is measured here, against {methods[1]} figures."
    if theirs.source and theirs.note:
        yield "note", f"On the published figure: {theirs.note}."
    for figure in (ours, theirs):
        if figure.row and figure.note:
            yield "note", f"On {figure.chip}: {figure.note}."


def _options(
    context: Context, ours: Figure, theirs: Figure, there: str
) -> Iterator[tuple[str, str]]:
    other = dict(theirs.options)
    scheme = context.literature.guide.schemes.get(theirs.scheme)
    if theirs.source and scheme and scheme.hash:
        other.setdefault("hash", scheme.hash)
    changed = ours.row.variant.split() if ours.row else []
    for name, value in ours.options.items():
        if name == CLOCK and theirs.clock_hz:
            continue
        if name in other and other[name] != value:
            yield name, f"{name}={value} here; {other[name]} {there}."
        elif name not in other and f"{name}={value}" in changed:
            yield f"{name}={value}", ""
        elif name not in other and name == "hash" and ours.scheme != theirs.scheme:
            yield name, f"hash={value} here; the other scheme has its own."
