"""Writes the known answers that come from the big-integer model, a file for each function.

Run it as: PYTHONPATH=lib/fourq/tools python src/schemes/fourq/make_vectors.py
"""

import json
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from fourq_model import (
    NEUTRAL,
    G,
    N,
    decode,
    digest,
    number,
    prepare_key,
    sign,
    sign_keygen,
    small_order_points,
)

Case = dict[str, object]


def _case(operation: str, name: str, inputs: list[bytes], outputs: list[bytes] | None) -> Case:
    spelt = None if outputs is None else [data.hex() for data in outputs]
    return {
        "operation": operation,
        "case": name,
        "inputs": [data.hex() for data in inputs],
        "outputs": spelt,
    }


def subgroup() -> Iterator[Case]:
    """Cases of check_subgroup and mul_subgroup."""
    honest = [number(digest("sha512", bytes([seed]))) % N * G for seed in range(8)]
    keys = [("ordinary", point.compress()) for point in honest]
    keys += [("generator", G.compress()), ("neutral", NEUTRAL.compress())]
    by_order = {
        next(k for k in (2, 4, 7, 8, 14, 28, 56) if k * point == NEUTRAL): point
        for point in small_order_points()[1:]
    }
    for (order, point), base in zip(sorted(by_order.items()), honest, strict=False):
        keys += [(f"order {order}", point.compress())]
        keys += [(f"mixed order {order}N", (base + point).compress())]
    small = (y.to_bytes(32, "little") for y in range(256))
    keys += [("not on the curve", next(key for key in small if decode(key) is None))]

    for name, key in keys:
        read = decode(key)
        accepted = read is not None and read != NEUTRAL and N * read == NEUTRAL
        yield _case("check_subgroup", name, [key], [] if accepted else None)

    scalars = [("ordinary", number(digest("sha512", bytes([seed, 1]))[:32])) for seed in range(3)]
    scalars += [("edge", k) for k in (0, 1, N - 1, N, 2**256 - 1)]
    for (name, k), base in zip(scalars, honest, strict=True):
        yield _case(
            "mul_subgroup", name, [k.to_bytes(32, "little"), bytes(base)], [bytes(k * base)]
        )
    yield _case("mul_subgroup", "not on the curve", [bytes(32), bytes(64)], None)


def prepared() -> Iterator[Case]:
    """The last entry of a prepared key's table, for the keys of check_subgroup."""
    for case in list(subgroup())[6:]:
        if case["operation"] == "check_subgroup" and isinstance(inputs := case["inputs"], list):
            key = prepare_key(bytes.fromhex(inputs[0]))
            yield case | {"operation": "prepare_key", "outputs": key and [key[1440:1536].hex()]}


def _noise(secret: bytes) -> bytes:
    """The first 96 bytes from the seeded source in protected.c."""
    x, noise = number(secret[:4]) | 1, b""
    while len(noise) < 96:
        x ^= x << 13 & 0xFFFFFFFF
        x ^= x >> 17
        x ^= x << 5 & 0xFFFFFFFF
        noise += x.to_bytes(4, "little")
    return noise


def hedged() -> Iterator[Case]:
    """Protected signatures, which follow the random source."""
    for operation, hash_name, protection, seed in product(
        ("sign", "sign_prehashed"), ("sha512", "blake2b"), ("full", "full-table"), (0, 1)
    ):
        secret, message = (
            digest("sha512", bytes([seed, 2]))[:32],
            digest("sha512", bytes([seed, 3])),
        )
        signed = message if operation == "sign" else digest(hash_name, message)
        inputs = [secret, sign_keygen(hash_name, secret), message]
        case = _case(
            operation, "ordinary", inputs, [sign(hash_name, secret, signed, _noise(secret))]
        )
        yield case | {"options": {"hash": hash_name, "protection": protection}}


def long() -> Iterator[Case]:
    """Signatures of a longer message, which only a point of that length runs."""
    message = bytes(range(256)) * 4
    for suffix, hash_name in product(("", "_prehashed"), ("sha512", "blake2b")):
        secret = digest("sha512", bytes([0, 4]))[:32]
        public = sign_keygen(hash_name, secret)
        signature = sign(hash_name, secret, digest(hash_name, message) if suffix else message)
        options = {"hash": hash_name, "length": len(message)}
        signed = _case(f"sign{suffix}", "ordinary", [secret, public, message], [signature])
        yield signed | {"options": options | {"protection": "none"}}
        verified = _case(f"verify{suffix}", "ordinary", [public, message, signature], [])
        yield verified | {"options": options}
    for seed in range(1, 8):  # verification's time varies, so its cycles per byte need several
        secret = digest("sha512", bytes([seed, 4]))[:32]
        inputs = [sign_keygen("sha512", secret), message, sign("sha512", secret, message)]
        options = {"hash": "sha512", "length": len(message)}
        yield _case("verify", "ordinary", inputs, []) | {"options": options}


def files() -> dict[Path, str]:
    """The text of each file."""
    return {
        Path(__file__).with_name(f"{cases.__name__}.json"): '{"scheme": "fourq", "cases": [\n'
        + ",\n".join(map(json.dumps, cases()))
        + "\n]}\n"
        for cases in (subgroup, prepared, hedged, long)
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="ascii")
