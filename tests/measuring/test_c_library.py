"""The heap, exit, abort and assert on every board, and what is said of the rest."""

import pytest
from small import COPY, copy_fault, sweep, write_scheme
from tiers import some

from fourqbench.pick import MemoryBudget, pick
from fourqbench.plan.boards import board_files
from fourqbench.results.compare import compare

FAMILIES = ("stm32f407", "atxmega256a3", "msp430fr5969")
HEADERS = "#include <assert.h>\n#include <stdlib.h>\n#include <string.h>\n"


def rows_of(folder, board, **bodies):
    """A row for each body of a BENCH_RUN; `more` is other code."""
    code = HEADERS + "static void *volatile held, *volatile other;\n" + bodies.pop("more", "")
    code += "".join(f"\nBENCH_RUN({name}) {{ {body} {COPY} }}" for name, body in bodies.items())
    rows = sweep(write_scheme(folder, code, " ".join(bodies), board)).rows
    return {row.operation: row for row in rows}


def test_the_heaps_peak_is_a_figure(tmp_path):
    rows = sweep(copy_fault("heap", tmp_path)).rows
    assert [(row.status, row.heap_bytes) for row in rows] == [("ok", 202), ("ok", 208)]


@pytest.mark.parametrize("board", some(board_files(), *FAMILIES, "native"))
def test_each_function(tmp_path, board):
    rows = rows_of(
        tmp_path,
        board,
        none="",
        reuse="held = malloc(300); free(held); held = malloc(300); free(held);",
        both="held = calloc(100, 3); other = malloc(300); free(held); free(other);",
        grow="held = malloc(10); held = realloc(held, 300); held = realloc(held, 0);",
        leak="held = malloc(100);",
        once="if (!held) held = malloc(100);",
        prepared="",
        exits="if (bench_input_length[0]) exit(3);",
        aborts="if (bench_input_length[0]) abort();",
        asserts="assert(bench_input_length[0] == 2);",
        early="",
        more="BENCH_SETUP(prepared) { other = malloc(100); }\n"
        "BENCH_FINISH(prepared) { free(other); }\nBENCH_SETUP(early) { exit(-4); }",
    )
    assert rows["none"].heap_bytes == 0
    expected = {"reuse": 300, "both": 600, "grow": 300, "leak": 100, "once": 100, "prepared": 100}
    for name, size in expected.items():
        assert size < rows[name].heap_bytes <= size + 48, name
        assert ("leaks" in rows[name].note) == (name == "leak")
    assert "exited with status 3" in rows["exits"].reason
    assert "exited with status" in rows["early"].reason
    assert "abort" in rows["aborts"].reason.lower()
    is_avr = rows["asserts"].cpu == "avr"  # whose C library does not say where
    assert ("an assertion failed" + ("" if is_avr else " at a.c:")) in rows["asserts"].reason


@pytest.mark.parametrize(
    ("board", "ram"), [("nrf51822", 16384), ("atmega128", 4096), ("msp430f1611", 10240)]
)
def test_a_heap_that_does_not_fit(tmp_path, board, ram):
    part = ram * 6 // 10
    deep = f"static __attribute__((noinline)) void deep(void) {{ volatile char room[{part}];"
    deep += " for (unsigned i = 0; i < sizeof room; i++) room[i] = 1; }"
    rows = rows_of(
        tmp_path,
        board,
        alone=f"held = malloc({ram}); free(held);",
        with_stack=f"held = malloc({part}); deep(); free(held);",
        fits=f"held = malloc({part}); free(held);",
        piles_up=f"held = malloc({ram // 3});",
        twice="held = malloc(8); other = malloc(8); free(held); free(held);",
        more=deep,
    )
    for row in (rows["alone"], rows["with_stack"]):
        assert (row.status, row.cycles) == ("does-not-fit", None)
        assert "heap" in row.reason
        assert row.reason.endswith(f"has {ram:,}")
    assert rows["fits"].status == "ok"
    assert ram // 3 < rows["piles_up"].heap_bytes < ram // 3 + 16  # one call's, not five
    assert "freed it twice" in rows["twice"].reason


SHUFFLE = """
static uint8_t *blocks[12];
static uint16_t sizes[12], state = 1;
static unsigned draw(unsigned n) { state = state * 25173u + 13849u; return (state >> 4) % n; }
static int shuffle(void) {
    int wrong = 0;
    for (unsigned turn = 0; turn < 412; turn++) {
        unsigned n = turn < 400 ? draw(12) : turn - 400, size = 1 + draw(60), way = draw(4);
        for (unsigned i = 0; i < sizes[n]; i++) wrong |= blocks[n][i] != n + 1;
        if (way == 0 && turn < 400) {
            blocks[n] = realloc(blocks[n], size);
            for (unsigned i = 0; i < sizes[n] && i < size; i++) wrong |= blocks[n][i] != n + 1;
        } else {
            free(blocks[n]);
            blocks[n] = 0, sizes[n] = 0;
            if (turn >= 400) continue;
            blocks[n] = way == 1 ? calloc(size, 1) :
                        way == 2 ? aligned_alloc(32, size) : malloc(size);
            for (unsigned i = 0; way == 1 && i < size; i++) wrong |= blocks[n][i];
            wrong |= (uintptr_t)blocks[n] % (way == 2 ? 32 : __BIGGEST_ALIGNMENT__) != 0;
        }
        memset(blocks[n], n + 1, sizes[n] = size);
    }
    return wrong;
}"""


@pytest.mark.parametrize("board", FAMILIES)
def test_random_use_keeps_every_block_whole_and_leaves_nothing(tmp_path, board):
    declared = "void *aligned_alloc(size_t, size_t);"
    (row,) = rows_of(tmp_path, board, op="assert(!shuffle());", more=declared + SHUFFLE).values()
    assert (row.status, row.reason) == ("ok", "")
    assert "leaks" not in row.note
    assert 300 < row.heap_bytes < 1300


def test_pick_and_compare_count_it(tmp_path):
    runs = []
    for size in (100, 900):
        code = f"{HEADERS}BENCH_RUN(op) {{ void *volatile p = malloc({size}); free(p); {COPY} }}"
        runs.append(sweep(write_scheme(tmp_path / str(size), code, boards="msp430fr5969")))
    fits = [not pick(run, "msp430fr5969", ["op"], MemoryBudget(None, 500)).excess for run in runs]
    assert fits == [True, False]
    (pair,) = compare(*runs).pairs
    assert [name for name, change in pair.changes.items() if change.regressed] == ["heap"]


@pytest.mark.parametrize("board", FAMILIES)
def test_what_is_missing_is_named_with_the_file_that_calls_it(tmp_path, board):
    files = {"log.c": "#include <stdio.h>\nint nowhere(void);\nint say(void) { return nowhere(); }"}
    files["log.c"] += '\nint print(int n) { return printf("%d", n); }\n'
    code = f"int say(void), print(int);\nBENCH_RUN(direct) {{ say(); {COPY} }}\n"
    code += f"BENCH_RUN(printing) {{ print(1); {COPY} }}"
    direct, printing = sweep(
        write_scheme(tmp_path, code, "direct printing", board, files=files)
    ).rows
    assert f"{tmp_path}/log.c:3: undefined reference to `nowhere'" in direct.reason
    if board != "atxmega256a3":  # avr-libc's printf links, and prints nothing
        assert f"{tmp_path}/log.c" in printing.reason
        assert "printf" in printing.reason
