"""FourQ as `fourqbench leakage` sees it: its countermeasures, its inputs and its secret digits."""

import hashlib
import struct
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from fourqbench.leakage.target import Countermeasure, Field, Request, Target

sys.path.append(str(Path(__file__).resolve().parents[4] / "lib" / "fourq" / "tools"))
import fourq_model as model

DIGITS = 80
TERMS = 5  # as in driver.c
TABLE_POINTS = 1024  # so a random point is one of 2^50
TERM_BYTES = 96

# Neither of its first two digits is 0, which would add nothing of the point for an attack to see.
KEY = hashlib.sha256(b"fourq leakage key").digest()

# With their bits in fourq_protected.h.
COUNTERMEASURES = {
    Countermeasure("blinding", "point blinding", "point"): 2,
    Countermeasure("coordinates", "coordinate randomisation", "point"): 4,
    Countermeasure("scalar", "scalar randomisation", "key"): 1,
}
FULL_TABLE = {
    Countermeasure("table", "table randomisation", "point"): 8,
    Countermeasure("digits", "digit masking", "key"): 16,
}


def is_full_table(options: Mapping[str, str]) -> bool:
    return options["protection"] == "full-table"


def countermeasures(options: Mapping[str, str]) -> list[Countermeasure]:
    return [*COUNTERMEASURES, *(FULL_TABLE if is_full_table(options) else ())]


def stride(term: int) -> int:
    """Entry i of a term's table is [(i + 1) stride]G."""
    return model.number(hashlib.sha256(b"fourq leakage term %d" % term).digest()) % model.N


@cache
def table(term: int) -> tuple[bytes, ...]:
    """Points as fourq_cached_affine_t."""
    point = step = stride(term) * model.G
    entries = []
    for _ in range(TABLE_POINTS):
        entries.append(model.cached_affine(point))
        point += step
    return tuple(entries)


def layout(request: Request) -> list[Field]:
    """The request_t of driver.c."""
    switches = {**COUNTERMEASURES, **FULL_TABLE}
    off = sum(bit for one, bit in switches.items() if one.name not in request.countermeasures)
    per_step = 16 * (17 if is_full_table(request.options) else 1)
    random_bytes = 160 + per_step * (DIGITS - request.last_iteration)
    at, keeps, guess = (request.guess[0], 0, request.guess[1]) if request.guess else (0, 255, 0)
    header = struct.pack("<144x2I4B4x", off, random_bytes, request.last_iteration, at, keeps, guess)
    tables = [table(term) for term in range(TERMS)]
    return [
        Field(len(header), header),
        Field(len(KEY), KEY, "key"),
        *(Field(TERM_BYTES, entries[0], "point", entries) for entries in tables),
        *(Field(TERM_BYTES, choices=entries) for entries in tables),
        Field(random_bytes),
    ]


TARGET = Target(
    board="stm32f407",
    operation="traced",
    options={"protection": "full"},
    entry="fourq_leakage_run",
    step="fourq_protected_step",
    stack_bytes=4096,
    iterations=range(DIGITS - 1, -1, -1),
    default_iterations=(63, 62),  # the digits above these come from the randomisation alone
    known_input="point",
    secret_input="key",
    digit_values=16,
    countermeasures=countermeasures,
    layout=layout,
    digit=lambda buffer, iteration: buffer[iteration],
)
