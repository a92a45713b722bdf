"""The docs' tables of the committed runs."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from fourqbench import paths
from fourqbench.measure.profile import profile_point
from fourqbench.plan.boards import find_board
from fourqbench.plan.points import make_point
from fourqbench.plan.schemes import find_scheme
from fourqbench.results.figures import Figure
from fourqbench.results.model import Row, Run
from fourqbench.results.published import literature
from fourqbench.results.store import load_run
from fourqbench.units import show

BOARDS = ("atxmega256a3", "msp430fr5969", "stm32f407")
MODERN = ("nrf52840", "stm32l4r5", "rp2040", "rp2350-arm", "rp2350-riscv")
FAMILIES = ("atxmega256a3", "msp430fr5969", "nrf51822", "stm32f407")
NOTHING = "–"

# Each is an operation, and the options that differ from the defaults.
TIMED = (
    *((name, "") for name in ("ecdh_static_32", "sign", "verify", "verify_prepared")),
    ("ecdh_static_32", "protection=full"),
)
SIZED = (*TIMED, ("verify", "wq=2"), ("ecdh_static_32", "mul=ladder opt=Os"))

# The AVR rivals ran on an ATmega, so ours does too.
HEADLINE = (
    ("AVR", "atmega128", "ecdh_static_32"),
    ("MSP430X", "msp430fr5969", "ecdh_static_32"),
    ("Cortex-M0", "nrf51822", "ecdh_static_32"),
    *(("Cortex-M4", "stm32f407", name) for name in ("ecdh_static_32", "sign", "verify")),
)
PLAIN_NAMES = {"ecdh_static_32": "Shared secret", "sign": "Sign", "verify": "Verify"}


@cache
def committed(name: str) -> Run:
    """A run under results/."""
    return load_run(paths.RESULTS / name)


def find(run: str, board: str, operation: str, changed: str, scheme: str) -> Row | None:
    """A committed row that has cycles, by the options that differ from the defaults."""
    wanted = (board, scheme, operation, changed)
    rows = (row for row in committed(run).rows if row.cycles)
    return next((r for r in rows if (r.board, r.scheme, r.operation, r.changed) == wanted), None)


def point(board: str, operation: str, changed: str = "", scheme: str = "fourq") -> Row:
    """A row that the reference run must have."""
    if row := find("reference", board, operation, changed, scheme):
        return row
    raise LookupError(f"the reference run has no {board} {scheme} {operation} {changed}")


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table; a title that ends in a colon heads a column of numbers."""
    rule = ["---:" if title.endswith(":") else "---" for title in header]
    lines: list[Sequence[object]] = [[title.rstrip(":") for title in header], rule, *rows]
    cells = ([f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in lines)
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


def faster(theirs: int | None, ours: int | None) -> str:
    """Our count beside theirs, as people say it."""
    if not theirs or not ours:
        return NOTHING
    return f"{theirs / ours:.2f}× faster" if theirs >= ours else f"{ours / theirs:.2f}× slower"


def _named(operation: str, changed: str) -> str:
    return ", ".join(f"`{word}`" for word in (operation, *changed.split()))


def _published(row: Row, operation: str) -> list[Figure]:
    """Every scheme's figures on the row's CPU, with the row's protection."""
    return [
        figure
        for figure in literature().figures
        if figure.cpu == row.cpu
        and re.fullmatch(operation, figure.operation)
        and figure.options.get("protection", "none") == row.option_values.get("protection", "none")
    ]


def headline() -> str:
    """FourQ's default builds beside the fastest published figure of any other scheme."""
    lines = []
    for core, board, operation in HEADLINE:
        row = point(board, operation)
        assert row.cycles and row.clock_hz
        any_key_size = re.sub(r"\d+$", r"\\d+", operation)
        others = (one for one in _published(row, any_key_size) if one.scheme != row.scheme)
        rival = min(others, key=lambda figure: figure.cycles)
        time = f"{show(row.cycles / row.clock_hz, 's')} at {row.clock_hz / 1e6:.3g} MHz"
        theirs = f"{rival.cycles:,}, {literature().title(rival.scheme)}"
        ours = (f"{row.cycles:,}, {row.method}", time)
        lines.append(
            (core, PLAIN_NAMES[operation], *ours, theirs, faster(rival.cycles, row.cycles))
        )
    header = ("FourQ's cycles:", "Time:", "Rival's cycles, published:", "FourQ is:")
    return markdown(("Core", "Operation", *header), lines)


def cycles(*boards: str) -> str:
    """FourQ's main operations, with a column for each board."""
    columns = []
    for board in boards or FAMILIES:
        rows = [find("reference", board, *one, "fourq") for one in TIMED]
        found = [row for row in rows if row]
        always = [note for note in found[0].notes if all(note in row.notes for row in found)]
        cells = [_noted(f"{row.cycles:,}", row, always) if row else NOTHING for row in rows]
        columns.append([f"{board}:", *cells, ", ".join((found[0].method, *always))])
    header, *lines = zip(
        ["Cycles", *(_named(*one) for one in TIMED), "Method"], *columns, strict=True
    )
    return markdown(header, lines)


def _noted(text: str, row: Row, said: Sequence[str]) -> str:
    return text + "".join(f" ({note})" for note in row.notes if note not in said)


def memory() -> str:
    """The flash and the RAM of the same operations, and of the smallest builds."""

    def cell(row: Row | None) -> str:
        if not row:
            return NOTHING
        ram = sum(filter(None, (row.stack_bytes, row.ram_bytes, row.heap_bytes)))
        return f"{row.flash_bytes:,} / {ram:,}"

    lines = (
        (_named(*one), *(cell(find("reference", board, *one, "fourq")) for board in FAMILIES))
        for one in SIZED
    )
    return markdown(("Bytes of flash / RAM", *(f"{board}:" for board in FAMILIES)), lines)


def _beside_paper(rows: Iterable[Row]) -> str:
    """Each row beside its own scheme's fastest published figure, at that figure's clock."""
    lines = []
    for row in rows:
        own = (one for one in _published(row, row.operation) if one.scheme == row.scheme)
        paper = min(own, key=lambda figure: figure.cycles)
        if "clock" in row.option_values and paper.clock_hz not in (None, row.clock_hz):
            changed = f"clock={(paper.clock_hz or 0) / 1e6:g}MHz {row.changed}".strip()
            row = point(row.board, row.operation, changed, row.scheme)
        ours = (row.board, _named(row.operation, row.changed), row.cycles, row.method)
        lines.append((*ours, paper.cycles, faster(paper.cycles, row.cycles)))
    return markdown(("Board", "Operation", "Cycles:", "Method", "Published:", "Ours is:"), lines)


def records() -> str:
    """FourQ beside the paper, with a hash like the paper's."""
    rows = [
        point(board, name, "hash=blake2b" if name in ("sign", "verify") and small else "")
        for board, small in zip(BOARDS, (True, True, False), strict=True)
        for name in ("ecdh_static_32", "sign", "verify")
    ]
    rows.insert(4, point("msp430fr5969", "ecdh_static_32", "multiplier=16"))
    return _beside_paper(rows)


def protected() -> str:
    """The same for the protected functions."""
    return _beside_paper(
        point("stm32f407", operation, f"protection={level}")
        for level in ("full", "full-table")
        for operation in ("ecdh_static_32", "sign")
    )


def mukummer() -> str:
    """μKummer beside its own paper."""
    return _beside_paper(
        point(board, operation, scheme="mukummer")
        for board in ("atmega128", "nrf51822")
        for operation in ("ecdh_static_48", "sign", "verify")
    )


def profile(operation: str) -> str:
    """The functions that take the most cycles of their own."""
    lines = []
    for board in (*BOARDS, "rp2040", "rp2350-riscv"):
        result = profile_point(make_point(find_board(board), find_scheme("fourq"), operation))
        shares = (f"`{f.name}` {f.own_cycles / result.cycles:.0%}" for f in result.functions[:3])
        lines.append((board, ", ".join(shares)))
    return markdown(("Board", f"Largest shares of `{operation}`"), lines)


def _on_host(*wanted: tuple[str, str, str]) -> list[tuple[str, int | None, str]]:
    """For each scheme, operation and options that was measured: its name, ticks and spread."""
    rows = (find("host", "native", name, changed, scheme) for scheme, name, changed in wanted)
    return [
        (f"{row.scheme} {_named(row.operation, row.changed)}", row.cycles, row.note.split()[-1])
        for row in rows
        if row
    ]


def _against_first(lines: Sequence[tuple[str, int | None, str]]) -> str:
    ours = lines[0][1]
    return markdown(
        ("Operation", "Ticks:", "Interquartile range:", "The first row is:"),
        (
            (name, ticks or NOTHING, spread, faster(ticks, ours) if number else NOTHING)
            for number, (name, ticks, spread) in enumerate(lines)
        ),
    )


def host() -> str:
    """Variable-base multiplications on the host."""
    lines = _on_host(
        ("fourq", "mul_variable", ""),
        ("fourq", "mul_variable", "backend=portable"),
        ("koblitz149", "mul_variable", ""),
    )
    median, spread = map(int, (paths.RESULTS / "host/circl.txt").read_text().split()[1::2])
    lines.append(("CIRCL 1.6.5 `fourq.ScalarMult`", median, f"{spread / median:.1%}"))
    board = committed("host").info.boards["native"]
    machine = f"Measured with the {board.runners['host']}, built by {board.compiler}."
    return f"{_against_first(lines)}\n{machine}\n"


def evp() -> str:
    """Key exchange through OpenSSL's EVP interface."""
    ours = _on_host(("openssl-fourq", "ecdh_static_32", ""))
    rivals = _on_host(
        ("openssl-x25519", "ecdh_static_32", ""), ("openssl-p256", "ecdh_static_65", "")
    )
    unmeasured = ("openssl-fourq `ecdh_static_32`", None, NOTHING)
    return _against_first([*(ours or [unmeasured]), *rivals])
