"""The parameter `length`, and ciphers and hashes."""

import json

import made_up
import pytest
from own_scheme import toys
from own_scheme.sweeping import sweep, write
from small import edit

from fourqbench.build import builders
from fourqbench.errors import InputError
from fourqbench.pick import pick
from fourqbench.report import render, tables
from fourqbench.results.lengths import lines
from fourqbench.results.store import load_run
from fourqbench.sweep import plan_sweep

SUM = """#include "bench.h"
BENCH_RUN(sum) {
    uint8_t total = 0;
    size_t piece;
    for (uint32_t done = 0; (piece = bench_piece(0, done)) != 0; done += piece)
        for (size_t i = 0; i < piece; i++) total += bench_input[0][i];
    bench_output[0][0] = total;
}
"""


def standard(folder, api, code):
    (folder / "a.c").write_text(code)
    manifest = {"name": "toy", "api": api, "sources": "a.c", "sizes": toys.SIZES[api]}
    return str(write(folder / "scheme.yaml", manifest))


def summing(folder, messages=(), **spec):
    (folder / "a.c").write_text(SUM)
    answers = [
        {"operation": "sum", "inputs": [m.hex()], "outputs": [f"{sum(m) % 256:02x}"]}
        for m in messages
    ]
    operations = {"sum": {"inputs": ["any"], "outputs": [1], **spec}}
    manifest = {"name": "toy", "sources": "a.c", "operations": operations}
    vectors = {"vectors": write(folder / "v.json", answers).name} if answers else {}
    return str(write(folder / "scheme.yaml", manifest | vectors))


def test_one_build_serves_every_length(tmp_path, monkeypatch):
    compiled, real = [], builders.follow

    def follow(recipe, board):
        compiled.extend(step["source"] for step in recipe["compile"])
        real(recipe, board)

    monkeypatch.setattr(builders, "follow", follow)
    scheme = standard(tmp_path, "crypto_aead", f"/* {tmp_path} */" + toys.AEAD)
    rows = sweep(tmp_path, scheme=scheme, boards="stm32f407", matrix={"length": [16, 64, "1K"]})
    assert compiled.count("scheme/a.c") == 1
    assert {(row.status, row.checked) for row in rows} == {("ok", False)}
    assert {(row.message_bytes, row.tx_bytes) for row in rows if "enc" in row.operation} == {
        (n, n + 1) for n in (16, 64, 1024)
    }
    assert all(f"length={row.message_bytes}" in row.options.split() for row in rows)
    for line in lines(rows):
        assert len({row.flash_bytes for row in line.rows}) == 1
        short, _, long = line.rows
        assert line.cycles_per_byte == pytest.approx((long.cycles - short.cycles) / 1008, rel=0.01)
    run = load_run(tmp_path / "out")
    assert len(tables(run)["lengths"].rows) == 2
    assert "Cycles per byte" in render(run)
    for settings, length in (({}, 64), ({"length": "1K"}, 1024)):
        both = pick(run, "stm32f407", ["aead_encrypt", "aead_decrypt"], settings=settings)
        assert [row.message_bytes for row in both.build.rows] == [length, length]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("? 0 : -1", "? 0 : 0", "accepted an input that must be refused"),
        ("m[i] = c[i] ^ k[0]", "m[i] = c[i]", "wrong answer: output 1 byte 0"),
        ("*mlen = clen - 1", "*mlen = clen", "it says that output 1 has 65 bytes, not 64"),
        ("*clen = mlen + 1", "*clen = mlen", "aead_encrypt, which makes its inputs"),
    ],
)
def test_with_no_known_answers_decryption_must_invert_and_refuse(tmp_path, old, new, reason):
    scheme = standard(tmp_path, "crypto_aead", toys.AEAD)
    edit(tmp_path / "a.c", old, new)
    (row,) = sweep(tmp_path, scheme=scheme, boards="stm32f407", operations="aead_decrypt")
    assert row.status == "failed"
    assert reason in row.reason


def test_unlike_lengths_are_never_averaged_but_all_must_pass(tmp_path):
    scheme = summing(tmp_path, [b"ab", bytes(range(70)), bytes(70), bytes(500)])
    (row,) = sweep(tmp_path, scheme=scheme, boards="msp430fr5969")
    assert (row.message_bytes, row.changed, row.variant, row.checked) == (70, "", "length=70", True)
    assert row.cycles_min == row.cycles_max
    (other,) = sweep(tmp_path, scheme=scheme, boards="msp430fr5969", matrix={"length": 9})
    assert (other.checked, other.note) == (False, "no known answer to time at this length")
    edit(tmp_path / "v.json", '"c3"', '"c4"')
    (row,) = sweep(tmp_path, scheme=scheme, boards="msp430fr5969")
    assert "wrong answer" in row.reason


def test_200_kb_are_held_in_ram_or_flash_or_streamed(tmp_path):
    """The answer is known, so a message that arrived wrong would show."""
    config = {"boards": ["stm32f407", "atxmega256a3", "native"], "matrix": {"length": "200 KB"}}
    message = bytes(range(256)) * 799 + bytes(range(255))
    config["matrix"]["length"] = len(message)
    avr, host, arm = sweep(tmp_path, scheme=summing(tmp_path, [message]), **config)
    assert (arm.status, arm.checked, arm.note) == ("ok", True, "message in flash")
    assert arm.flash_bytes < 200
    assert (host.status, host.checked) == ("ok", True)
    assert avr.status == "does-not-fit"
    assert "inputs and outputs" in avr.reason
    config["boards"] = ["atxmega256a3", "msp430fr5969"]
    for row in sweep(tmp_path, scheme=summing(tmp_path, [message], streams=True), **config):
        assert (row.checked, row.note) == (True, "message streamed in pieces of 256 bytes")
        assert row.cycles > 2 * len(message)


def test_an_operation_alone_takes_a_message_that_ram_cannot_hold(tmp_path):
    """Its inputs come from another, which the sweep has not linked."""
    config = {"boards": "nrf51822", "operations": "verify", "matrix": {"length": "20K"}}
    (row,) = sweep(tmp_path, scheme="fourq", **config)
    assert (row.reason, row.notes[0]) == ("", "message in flash")


def test_fourq_signs_and_verifies_at_any_length(tmp_path):
    operations, matrix = ["sign", "verify"], {"length": [0, 64, 1024, 5000]}
    rows = sweep(tmp_path, scheme="fourq", boards="stm32f407", operations=operations, matrix=matrix)
    assert {row.status for row in rows} == {"ok"}
    assert {row.message_bytes for row in rows if row.checked} == {64, 1024}
    sign, verify = lines(rows)
    assert sign.cycles_per_byte == pytest.approx(2 * verify.cycles_per_byte, rel=0.1)  # two passes


@pytest.mark.full
@pytest.mark.parametrize(
    ("board", "operation"),
    [
        ("stm32f407", "verify"),
        ("msp430fr5969", "verify_prehashed"),
        ("msp430fr5969", "verify_streamed"),
    ],
)
def test_fourq_verifies_a_firmware_image(tmp_path, board, operation):
    config = {"boards": board, "operations": operation, "matrix": {"length": "200 KB"}}
    (row,) = sweep(tmp_path, scheme="fourq", **config)
    assert (row.status, row.message_bytes) == ("ok", 204_800)


def test_a_schemes_own_option_wins_over_the_harnesss_names(tmp_path):
    scheme = summing(tmp_path)
    manifest = json.loads((tmp_path / "scheme.yaml").read_text())
    names = ("length", "compiler", "lto")
    options = {name: {"macro": name.upper(), "values": ["a", "b"]} for name in names}
    write(tmp_path / "scheme.yaml", manifest | {"options": options})
    (row,) = sweep(tmp_path, scheme=scheme, boards="atmega128", matrix=dict.fromkeys(names, "b"))
    assert (row.status, row.message_bytes) == ("ok", None)
    assert row.options == "compiler=b length=b lto=b opt=O2"


@pytest.mark.parametrize(
    ("operation", "length", "message"),
    [
        ("sign", "-1", "expected a size"),
        ("sign", "2M", "past the limit of 1,048,576"),
        ("mul_fixed", "64", "affects no point"),
    ],
)
def test_bad_lengths(tmp_path, operation, length, message):
    config = {"scheme": "fourq", "boards": "native", "operations": operation}
    with pytest.raises(InputError, match=rf"c\.yaml:1: .*{message}"):
        plan_sweep(write(tmp_path / "c.yaml", config | {"matrix": {"length": length}}))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"inputs": [4], "outputs": ["length"]}, "it has no message"),
        ({"outputs": ["length*2"]}, "neither a number of bytes nor"),
        ({"made_from": {"input 1": "sum output 1"}}, "sum needs itself"),
        ({"made_from": {"input 2": "sum output 1"}}, "sum has no input 2"),
        ({"made_from": {"input 1": "output 1"}}, "then another operation's"),
        ({"authenticates": 2}, "input 2, which it lacks"),
    ],
)
def test_bad_operations(tmp_path, spec, message):
    with pytest.raises(InputError, match=rf"scheme\.yaml:1: .*{message}"):
        sweep(tmp_path, scheme=summing(tmp_path, **spec), boards="native")


def test_a_shorter_message_is_never_taken_for_a_better_build():
    def sign(length, cycles):
        change = {} if length == 64 else {"length": str(length)}
        row = made_up.row(change=change, cycles=cycles, message_bytes=length)
        return row.model_copy(
            update={"options": made_up.spell(row.option_values | {"length": length})}
        )

    run = made_up.run([sign(8, 1000), sign(64, 2000), sign(512, 9000)])
    found = tables(run)
    assert [row.cycles for row in found["summary"].points] == [2000]
    assert [row[found["points"].headers.index("Pareto")] for row in found["points"].text_rows] == [
        "front"
    ] * 3
    other = made_up.run([sign(64, 4000)])
    assert render(run, "csv", baseline=other).count("\n") == 2  # the header, and the row at 64


@pytest.mark.parametrize(("longer", "shown"), [(900_000, "– (a)"), (2_000_000, "1,000.0 ± 100.0")])
def test_scatter_is_not_passed_off_as_cycles_per_byte(longer, shown):
    rows = [
        made_up.row(
            change={"length": str(length)},
            message_bytes=length,
            cycles=cycles,
            cycles_min=cycles - 200_000,
            cycles_max=cycles + 200_000,
        )
        for length, cycles in ((24, 1_000_000), (1024, longer))
    ]
    table = tables(made_up.run(rows))["lengths"]
    assert table.text_rows[0][table.headers.index("Cycles per byte")] == shown
