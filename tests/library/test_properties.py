"""The library against the big-integer model, on the host."""

import pytest
from library import properties
from library.host import Library, with_fault
from tiers import some

BUILDS = {
    "default": {"opt": "-O2"},
    "x86-64": {"opt": "-O2", "backend": "asm"},
    "x86-64-verified": {"opt": "-O1", "backend": "asm", "verify": 1},
    "shifts-32": {"opt": "-O2", "word_bits": 32, "product": "shifts"},
    "halves-32": {"opt": "-O2", "word_bits": 32, "product": "narrow", "verify": 1},
    "window-32": {"opt": "-O3", "word_bits": 32, "mul": "window", "w": 2, "v": 1, "wp": 2, "wq": 5},
    "ladder-16": {
        "opt": "-Os",
        "word_bits": 16,
        "mul": "ladder",
        "hash": "blake2b",
        "w": 8,
        "v": 8,
    },
    "endo-16": {"opt": "-O1", "word_bits": 16, "w": 3, "v": 7, "wp": 5, "wq": 2},
}


@pytest.fixture(scope="module", params=some(BUILDS, "x86-64", "ladder-16"))
def lib(request, tmp_path_factory):
    return Library(tmp_path_factory.mktemp("fourq"), **BUILDS[request.param])


@pytest.mark.parametrize("check", properties.ALL, ids=lambda check: check.__name__)
def test_agrees_with_the_model(lib, check):
    check(lib)


@pytest.mark.full
@pytest.mark.parametrize("v", range(1, 9))
@pytest.mark.parametrize("w", range(2, 9))
def test_every_table_size(tmp_path, w, v):
    """Every wp and wq comes along, once with endomorphisms and once without."""
    windows = {"wp": w, "wq": 2 + v % 4, "mul": "endo" if v > 4 else "window"}
    lib = Library(tmp_path, w=w, v=v, word_bits=(16, 32, 64)[(w + v) % 3], **windows)
    properties.fixed_base(lib)
    properties.double_base(lib)


FAULTS = [
    (properties.field, "fp.c", "i < WORDS - 1; i++", "i < WORDS - 2; i++"),
    (properties.modulo_n, "scalar.c", "orders_in(k)) + 1u", "orders_in(k)) + 0u"),
    (properties.decomposition, "decompose.c", "j < i; j++", "j + 1 < i; j++"),
    (properties.fixed_base, "mul_fixed.c", "q->x, flip)", "q->x, flip & 0)"),
    (properties.splitting, "scalar.c", "byte[31] + 0xA0u", "byte[31] + 0x60u"),
    (properties.variable_base, "lookup.c", "sizeof *r, 8,", "sizeof *r, 7,"),
    (properties.double_base, "sum.c", "top >= 8", "top > 8"),
    (properties.decoding, "curve.c", "valid &= sign_of(&q->x) ^ sign ^ 1;", "sign_of(&q->x);"),
    (
        properties.key_exchange,
        "ecdh.c",
        "fourq_clear_bytes(shared, 32)",
        "fourq_clear_bytes(shared, 31)",
    ),
    (properties.every_small_order, "mul_double.c", "y[1] ^ flip", "y[1]"),
    (properties.lookalikes_of_small_order, "mul_double.c", "return is_neutral(&q);", "return 1;"),
    (properties.hashing, "hash.c", "used >= BLOCK_BYTES - 16", "used > BLOCK_BYTES - 16"),
    (properties.signatures, "schnorrq_verify.c", "return fourq_scalar_is_reduced(s);", "return 1;"),
    (properties.key_pairs, "seal.h", "public_key[i] ^ hash", "(public_key[i] & 0) ^ hash"),
    (
        properties.prepared_keys,
        "prepared.c",
        "fourq_fp2_canonical(&entry->sum);",
        "entry->sum.re.byte[0] ^= 1;",
    ),
    (properties.damaged_prepared_keys, "schnorrq_verify.c", "fourq_fp2_is_zero(&q->z)", "0"),
    (properties.streams, "schnorrq_verify.c", "whole, state->commitment", "whole, signature"),
    (properties.overlapping_buffers, "schnorrq.h", "secret, &work->r,", "secret, secret,"),
]


@pytest.mark.parametrize(
    ("check", "file", "old", "new"),
    some(FAULTS, FAULTS[0], FAULTS[-2]),
    ids=[f[0].__name__ for f in FAULTS],
)
def test_a_planted_fault_is_caught(tmp_path, check, file, old, new):
    lib = Library(tmp_path, library=with_fault(tmp_path, file, old, new), word_bits=32)
    with pytest.raises(AssertionError):
        check(lib)


def test_every_property_has_a_planted_fault():
    assert [fault[0] for fault in FAULTS] == properties.ALL
