"""A key prepared ahead of time, by the tool, is verified under where it lies in flash."""

import re
import subprocess
import sys

import fourq_model as model
import pytest
from commands import ROOT
from library.host import LIBRARY, compile_with
from small import sweep, write_scheme
from tiers import full, some

SECRET, MESSAGE = bytes(range(32)), b"an update"
KEY = model.sign_keygen("sha512", SECRET)
SPELT = tuple(", ".join(map(str, data)) for data in (model.sign("sha512", SECRET, MESSAGE), KEY))

# Each input picks the message's first byte, and so only the letter a is accepted.
CODE = """
#include "vendor.h"
static const uint8_t signature[64] = {%s};

BENCH_RUN(op) {
    uint8_t message[] = "an update";
    fourq_verifier_t state;
    static const uint8_t key[32] = {%s};
    message[0] = bench_input[0][0];
    fourq_verify_init(&state, signature, key);
    fourq_verify_update(&state, message, 9);
    fourq_flash_t address = FOURQ_FLASH_ADDRESS(vendor);
    int streamed = fourq_verify_final_prepared_flash(&state, signature, address);
    int whole = fourq_verify_prepared_flash(signature, address, message, 9);
    bench_output[0][0] = (uint8_t)(streamed << 4 | whole);
}
"""
ANSWERS = """{"cases": [{"operation": "op", "inputs": ["61"], "outputs": ["00"]},
                        {"operation": "op", "inputs": ["62"], "outputs": ["33"]}]}"""


def tool(*arguments):
    command = [sys.executable, LIBRARY / "tools" / "prepare_key.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    "board", some(["atmega128", "atxmega256a3", "msp430fr5969", "stm32f407"], "atmega128")
)
def test_it_stays_in_flash(tmp_path, board):
    files = {"vendor.h": tool("vendor", KEY.hex()).stdout, "answers.json": ANSWERS}
    more = f"vectors: answers.json\ninclude: ['{LIBRARY}/include']"
    config = write_scheme(tmp_path, CODE % SPELT, boards=board, more=more, files=files)
    manifest = tmp_path / "scheme.yaml"
    sources = f"'*.[cS]', '{LIBRARY}/src/**/*.c', '{LIBRARY}/src/**/*.S'"
    manifest.write_text(manifest.read_text().replace("'*.[cS]'", sources))
    (row,) = sweep(config).rows
    assert (row.status, row.checked) == ("ok", True), row.reason
    assert row.ram_bytes < 200  # the signature, the plain key and the message


def test_the_stored_format_never_changes():
    """The library is held to the model's bytes by library/properties.py."""
    assert (
        model.digest("sha256", model.prepare_key(KEY))
        .hex()
        .startswith("dd05b92ecc65d280378e01e78125506c")
    )


MANUALS_MAIN = """
static const uint8_t signature[64] = {%s};
static const uint8_t key[32] = {%s};
size_t next_piece(uint8_t buffer[64]) {
    static unsigned done;
    buffer[0] = (uint8_t)"an update"[done];
    return done++ < 9;
}
int main(void) {
    (void)key;
    return %s;
}
"""


@pytest.mark.parametrize(
    ("number", "call"),
    [
        (0, 'start(key) || check(signature, (const uint8_t *)"an update", 9)'),
        pytest.param(1, 'check(signature, (const uint8_t *)"an update", 9)', marks=full),
        pytest.param(2, "check_image(signature, key)", marks=full),
    ],
)
def test_the_manuals_examples(tmp_path, number, call):
    example = re.findall(r"```c\n(.*?)```", (ROOT / "docs" / "library.md").read_text(), re.S)[
        number
    ]
    (tmp_path / "vendor.h").write_text(tool("vendor", KEY.hex()).stdout)
    (tmp_path / "main.c").write_text(example + MANUALS_MAIN % (*SPELT, call))
    subprocess.run(compile_with(tmp_path / "program", [tmp_path / "main.c"]), check=True)


def test_a_key_may_be_pasted_as_openssl_or_c_prints_it():
    as_c = [f"0x{byte:02X}," for byte in KEY]
    assert tool("k", KEY.hex()).stdout == tool("k", KEY.hex(":")).stdout == tool("k", *as_c).stdout
    assert KEY.hex() in tool("k", KEY.hex()).stdout


@pytest.mark.parametrize(
    ("name", "key", "cause"),
    [
        ("a;b", KEY.hex(), "is not a C name"),
        ("k", KEY.hex()[2:], "must be 32 bytes"),
        ("k", model.NEUTRAL.compress().hex(), "has small order"),
    ],
)
def test_bad_input_prints_no_key(name, key, cause):
    done = tool(name, key)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
