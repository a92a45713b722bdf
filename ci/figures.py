"""Rewrites the figures in the README and the docs from the committed runs.

A block is everything between `<!-- figures: NAME [ARGUMENT...] -->` and `<!-- end -->`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

import device_energy

from fourqbench import paths
from fourqbench.energy.catalog import Catalog
from fourqbench.measure.profile import profile_point
from fourqbench.plan.boards import find_board
from fourqbench.plan.points import make_point
from fourqbench.plan.schemes import find_scheme
from fourqbench.report import render, summary
from fourqbench.results import silicon
from fourqbench.results.figures import Figure, group
from fourqbench.results.model import Row, Run, parse_options
from fourqbench.results.published import literature
from fourqbench.results.store import load_run
from fourqbench.units import show, show_clock

PAGES = [*sorted(paths.ROOT.glob("*.md")), *sorted((paths.ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- figures: (.*?) -->\n).*?(<!-- end -->)", re.DOTALL)

BOARDS = ("atxmega256a3", "msp430fr5969", "stm32f407")
MODERN = ("nrf52840", "stm32l4r5", "rp2040", "rp2350-arm", "rp2350-riscv")
OPERATIONS = ("mul_subgroup", "mul_fixed", "ecdh_static_32", "sign", "verify")
PAPER_HASH = {"avr": "hash=blake2b", "msp430x": "hash=blake2b"}
RIVAL_OPERATIONS = {
    "mul_subgroup": ("mul_variable", "ecdh_static"),
    "ecdh_static_32": ("ecdh_static",),
}


@cache
def committed(name: str) -> Run:
    """A run under results/."""
    return load_run(paths.RESULTS / name)


def point(board: str, operation: str, changed: str = "", scheme: str = "fourq") -> Row:
    """A row of the reference run, by the options that differ from the defaults."""
    rows = committed("reference").rows
    wanted = (board, scheme, operation, changed)
    return next(r for r in rows if (r.board, r.scheme, r.operation, r.changed) == wanted)


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table; a title that ends in a colon heads a column of numbers."""
    rule = ["---:" if title.endswith(":") else "---" for title in header]
    lines: list[Sequence[object]] = [[title.rstrip(":") for title in header], rule, *rows]
    cells = ([f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in lines)
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def times(theirs: int | None, ours: int | None) -> str:
    """A speed-up."""
    return f"{theirs / ours:.2f}×" if theirs and ours else "–"


def headline() -> str:
    """Time and energy of FourQ's default builds."""
    run = committed("reference")
    rows = [row for row in run.rows if row.scheme == "fourq" and row.board in BOARDS + MODERN]
    table = summary(Run(rows, run.info))
    header = [column.title + ":" * (column.kind == "number") for column in table.columns]
    return markdown([header[0], *header[2:]], ([row[0], *row[2:]] for row in table.text_rows))


def _published(row: Row, scheme: str, operations: tuple[str, ...]) -> list[Figure]:
    """The scheme's own figures on the row's CPU or, with "", those of every other scheme."""
    return [
        figure
        for figure in literature().figures
        if figure.cpu == row.cpu
        and (figure.scheme == scheme if scheme else figure.scheme != row.scheme)
        and any(re.fullmatch(rf"{name}(_\d+)?", figure.operation) for name in operations)
    ]


def _at_clock(row: Row, clock_hz: float | None) -> int | None:
    """The cycles of the same build, on a board whose clock changes them."""
    if "clock" not in row.option_values or clock_hz in (None, row.clock_hz):
        return row.cycles
    changed = f"clock={(clock_hz or 0) / 1e6:g}MHz {row.changed}".strip()
    return point(row.board, row.operation, changed).cycles


def records() -> str:
    """Our cycles beside the paper's fastest and the fastest published rival's."""
    lines = []
    for board in BOARDS:
        for operation in OPERATIONS:
            row = point(board, operation)
            if "hash" in row.option_values and row.cpu in PAPER_HASH:
                row = point(board, operation, PAPER_HASH[row.cpu])
            paper = min(_published(row, "fourq", (operation,)), key=lambda figure: figure.cycles)
            alike = _at_clock(row, paper.clock_hz)
            rivals = _published(row, "", RIVAL_OPERATIONS.get(operation, (operation,)))
            rival = min(rivals, key=lambda figure: figure.cycles, default=None)
            theirs = f"{rival.cycles:,} {literature().title(rival.scheme)}" if rival else "–"
            ours = (board, f"{operation} {row.changed}".strip(), row.cycles, row.method)
            against = (theirs, times(rival.cycles if rival else None, row.cycles))
            lines.append((*ours, alike, paper.cycles, times(paper.cycles, alike), *against))
    header = ("At the paper's clock:", "Paper:", "Speed-up:", "Fastest rival:", "Speed-up:")
    return markdown(("Board", "Operation", "Cycles:", "Method", *header), lines)


def points(*selectors: str) -> str:
    """Reference rows, each selector being `scheme/operation/changed options` with commas."""
    rows = [
        row
        for scheme, operation, changed in (selector.split("/") for selector in selectors)
        for row in committed("reference").rows
        if (row.scheme, row.operation) == (scheme, operation)
        and parse_options(row.changed) == parse_options(changed.replace(",", " "))
    ]
    return markdown(
        ("Board", "Operation", "Options", "Cycles:", "Method", "Stack + RAM:", "Flash:"),
        (
            (
                *(row.board, row.operation, row.changed or "default", row.cycles or "–"),
                ", ".join(filter(None, (row.method, row.note))) if row.cycles else row.status,
                row.stack_bytes + (row.ram_bytes or 0) if row.stack_bytes else "–",
                row.flash_bytes,
            )
            for row in sorted(rows, key=lambda row: row.board)
        ),
    )


def profile(operation: str) -> str:
    """The functions that take the most cycles of their own."""
    lines = []
    for board in BOARDS + MODERN:
        result = profile_point(make_point(find_board(board), find_scheme("fourq"), operation))
        shares = (f"`{f.name}` {f.own_cycles / result.cycles:.0%}" for f in result.functions[:6])
        lines.append((board, ", ".join(shares)))
    return markdown(("Board", f"Own cycles in `{operation}`"), lines)


def host() -> str:
    """Variable-base multiplications on the host, as multiples of FourQ's time."""
    run = committed("host")
    rows = [
        row
        for row in run.rows
        if row.operation in ("mul_variable", "mul_subgroup")
        or (row.scheme != "fourq" and "ecdh" in row.operation)
    ]
    base = next(
        row.cycles
        for row in rows
        if (row.scheme, row.operation, row.changed) == ("fourq", "mul_variable", "")
    )
    lines = [
        (r.scheme, f"{r.operation} {r.changed}".strip(), r.cycles, r.note.split()[-1]) for r in rows
    ]
    median, spread = map(int, (paths.RESULTS / "host/circl.txt").read_text().split()[1::2])
    lines.append(("CIRCL 1.6.5", "fourq.ScalarMult", median, f"{spread / median:.1%}"))
    header = ("Scheme", "Operation", "Ticks:", "Interquartile range:", "Time over FourQ's:")
    table = markdown(header, ((*line, times(line[2], base)) for line in lines))
    board = run.info.boards["native"]
    return f"{table}\nMeasured with the {board.runners['host']}, built by {board.compiler}.\n"


def errors() -> str:
    """The cycle models' error against silicon, for each CPU and clock that has been compared."""
    lines = []
    alike = group(silicon.comparisons(), lambda c: (c.cpu, c.board, c.clock_hz, c.code))
    for _, some in sorted(alike.items()):
        one, sources = some[0], len({each.source for each in some})
        clock = (show_clock(one.clock_hz), one.wait_states)
        lines.append((one.board, *clock, one.code, len(some), sources, silicon.spread(some)))
    header = ("Board", "Clock:", "Wait states:", "Code", "Counts:", "Sources:", "Error:")
    return markdown(header, lines)


def misses() -> str:
    """The counts that a model misses by over 5%, or by over 2% on assembly with no wait states."""
    lines = [
        (one.program, one.board, one.conditions, one.published, one.modelled, f"{one.error:+.1%}")
        for one in silicon.comparisons()
        if abs(one.error) > (0.02 if one.code == "assembly" and not one.wait_states else 0.05)
    ]
    return markdown(("Program", "Board", "Conditions", "Published:", "Model:", "Error:"), lines)


def error(board: str, clock: str | None = None) -> str:
    """A sentence on a board's error, at its default clock unless another is named."""
    chip = find_board(board)
    return silicon.statements(chip)[chip.timing(clock or chip.default_clock)[1]] + "\n"


def whole_devices() -> str:
    """Published figures of whole devices beside the link models', and then their sources."""
    found = device_energy.comparisons(Catalog())
    sources = list(dict.fromkeys(one.figure.source for one in found))
    lines = [
        (
            *(one.protocol, one.figure.device),
            *(show(value, one.unit) for value in (one.published, one.modelled)),
            *(f"{one.error:+.1%}", sources.index(one.figure.source) + 1),
        )
        for one in found
    ]
    text = markdown(("Link", "Device", "Published:", "Model:", "Error:", "Source:"), lines) + "\n"
    for number, source in enumerate(sources, 1):
        gaps = dict.fromkeys(one.figure.unstated for one in found if one.figure.source == source)
        unstated = "".join(f" Not stated: {gap}." for gap in gaps if gap)
        text += f"{number}. {source}.{unstated}\n"
    return text


def report_table(run: str, name: str) -> str:
    """One of the report's own tables."""
    return render(committed(run), "md", table=name)


MAKERS: dict[str, Callable[..., str]] = {
    "headline": headline,
    "records": records,
    "points": points,
    "host": host,
    "profile": profile,
    "errors": errors,
    "misses": misses,
    "error": error,
    "table": report_table,
    "devices": whole_devices,
}


def refreshed(page: Path, *, keep: Sequence[str] = ()) -> str:
    """A page's text with its blocks made anew, but for those named in `keep`."""

    def block(match: re.Match[str]) -> str:
        name, *arguments = match[2].split()
        return match[0] if name in keep else f"{match[1]}{MAKERS[name](*arguments)}{match[3]}"

    return BLOCK.sub(block, page.read_text())


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(refreshed(path))
