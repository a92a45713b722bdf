"""A key prepared ahead of time, by the tool, is verified under where it lies in flash."""

import subprocess
import sys

import fourq_model as model
import pytest
from library.host import LIBRARY
from small import sweep, write_scheme
from tiers import some

SECRET, MESSAGE = bytes(range(32)), b"an update"
KEY = model.sign_keygen("sha512", SECRET)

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
    spelt = (", ".join(map(str, data)) for data in (model.sign("sha512", SECRET, MESSAGE), KEY))
    files = {"vendor.h": tool("vendor", KEY.hex()).stdout, "answers.json": ANSWERS}
    more = f"vectors: answers.json\ninclude: ['{LIBRARY}/include']"
    config = write_scheme(tmp_path, CODE % tuple(spelt), boards=board, more=more, files=files)
    manifest = tmp_path / "scheme.yaml"
    sources = f"'*.[cS]', '{LIBRARY}/src/**/*.c', '{LIBRARY}/src/**/*.S'"
    manifest.write_text(manifest.read_text().replace("'*.[cS]'", sources))
    (row,) = sweep(config).rows
    assert (row.status, row.checked) == ("ok", True), row.reason
    assert row.ram_bytes < 200  # the signature, the plain key and the message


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
