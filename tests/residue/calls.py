"""Every function on secrets: how probe.c calls it, its operand, and the model's answer."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import fourq_model as fourq
import mukummer_model as kummer
from fourq_model import G, number

from fourqbench.plan.schemes import find_scheme

SECRETS = [fourq.digest("sha512", seed)[:32] for seed in (b"one", b"two")]
PEER = 0xC0FFEE * G
MESSAGE = bytes(PEER)
MIXED = PEER + fourq.small_order_points()[100]
BAD_KEYPAIR, KUMMER_BAD_KEYPAIR = 6, 4


class Call(NamedTuple):
    """The functions take a secret and the name of the hash."""

    expression: str
    answer: Callable[[bytes, str], bytes]
    operand: Callable[[bytes, str], bytes] = lambda *_: b""
    status: int = 0


@cache
def _public(secret, _hash=None):
    return number(secret) * G


@cache
def _shared(secret, _hash):
    return fourq.ecdh(secret, MESSAGE)


@cache
def _keys(secret, hash_name):
    return fourq.sign_keypair(hash_name, secret)


@cache
def _signature(secret, hash_name):
    return fourq.sign(hash_name, secret, MESSAGE)


@cache
def _hedged(secret, hash_name):
    return fourq.sign(hash_name, secret, MESSAGE, secret * 3)


@cache
def _kummer_keys(secret, _hash):
    return kummer.sign_keypair(secret)


def _damaged(keys):
    return lambda *given: keys(*given)[:32] + bytes(64)


def _unsealed(keys):
    return lambda *given: keys(*given)[:64] + bytes(32)


def _zeroes(*_):
    return bytes(48)


def _exchange(suffix, context):
    void = "" if context else ", 0"
    return {
        f"ecdh_keygen_32{suffix}": Call(
            f"fourq_ecdh_keygen_32{suffix}(OUT, SECRET{context}){void}",
            lambda secret, _: _public(secret).compress(),
        ),
        f"ecdh_keygen_64{suffix}": Call(
            f"fourq_ecdh_keygen_64{suffix}(OUT, SECRET{context}){void}",
            lambda secret, _: bytes(_public(secret)),
        ),
        f"ecdh_32{suffix}": Call(
            f"fourq_ecdh_32{suffix}(OUT, SECRET, OPERAND{context})",
            _shared,
            lambda *_: PEER.compress(),
        ),
        f"ecdh_64{suffix}": Call(f"fourq_ecdh_64{suffix}(OUT, SECRET, MESSAGE{context})", _shared),
    }


def _signing(suffix, context, signature):
    sign = f"fourq_sign{suffix}(OUT, KEYS, MESSAGE, 64{context})"
    return {
        f"sign_keygen{suffix}": Call(
            f"fourq_sign_keygen{suffix}((void *)OUT, SECRET{context}){'' if context else ', 0'}",
            _keys,
        ),
        f"sign{suffix}": Call(sign, signature, _keys),
        f"sign_prehashed{suffix}": Call(
            f"fourq_sign_prehashed{suffix}(OUT, KEYS, MESSAGE{context})", signature, _keys
        ),
        f"sign{suffix} refusing": Call(sign, _zeroes, _damaged(_keys), BAD_KEYPAIR),
    }


_SIGN = "fourq_sign(OUT, KEYS, MESSAGE, 64)"
_KUMMER_SIGN = "mukummer_sign(OUT, KEYS, MESSAGE, 64)"
_KUMMER_KEY = kummer.wrap(kummer.project(kummer.GENERATOR))
_kummer_shared = cache(lambda secret, _: kummer.exchange(secret))


@cache
def _koblitz(secret):
    cases = [case for case in find_scheme("koblitz149").cases if case.outputs]
    return cases[-1 - SECRETS.index(secret)]


# Each group is one program, since link-time optimisation follows what a program calls.
GROUPS = {
    "exchange": _exchange("", ""),
    "signing": {
        **_signing("", "", _signature),
        "sign unsealed": Call(_SIGN, _signature, _unsealed(_keys)),
    },
    "points": {
        "mul_fixed": Call("fourq_mul_fixed(OUT, SECRET), 0", lambda k, _: bytes(_public(k))),
        "mul_variable": Call(
            "fourq_mul_variable(OUT, SECRET, OPERAND)",
            cache(lambda k, _: bytes(number(k) * MIXED)),
            lambda *_: bytes(MIXED),
        ),
        "decode": Call(
            "fourq_decode(OUT, OPERAND)",
            lambda k, _: bytes(_public(k)),
            lambda k, _: _public(k).compress(),
        ),
        "encode": Call(
            "fourq_encode(OUT, OPERAND)",
            lambda k, _: _public(k).compress(),
            lambda k, _: bytes(_public(k)),
        ),
    },
    "hashing": {
        "hash_update": Call(
            "fourq_hash_init(&hash), fourq_hash_update(&hash, OPERAND, 129), 0",
            lambda *_: b"",
            lambda secret, _: secret * 4 + b"!",
        ),
        "hash_final": Call(
            "fourq_hash_init(&hash), fourq_hash_update(&hash, SECRET, 32),"
            " fourq_hash_final(&hash, OUT), 0",
            lambda secret, hash_name: fourq.digest(hash_name, secret),
        ),
    },
    "protected exchange": {
        "protection_init": Call(
            "fourq_protection_init(&context, source, (void *)SECRET)", lambda *_: b""
        ),
        **_exchange("_protected", ", &context"),
    },
    "protected signing": _signing("_protected", ", &context", _hedged),
    "mukummer": {
        "ecdh_keygen": Call("mukummer_ecdh_keygen(OUT, SECRET)", _kummer_shared),
        "ecdh": Call("mukummer_ecdh(OUT, SECRET, OPERAND)", _kummer_shared, lambda *_: _KUMMER_KEY),
        "mul_jacobian": Call(
            "mukummer_mul_jacobian(OUT, SECRET, OPERAND)",
            cache(lambda secret, _: kummer.mul_jacobian(secret, kummer.GENERATOR)),
            lambda *_: kummer.pack(kummer.coordinates(kummer.GENERATOR)),
        ),
        "sign_keygen": Call("mukummer_sign_keygen((void *)OUT, SECRET), 0", _kummer_keys),
        "sign": Call(
            _KUMMER_SIGN,
            cache(lambda secret, _: kummer.sign(secret, _kummer_keys(secret, _)[32:64], MESSAGE)),
            _kummer_keys,
        ),
        "sign refusing": Call(_KUMMER_SIGN, _zeroes, _damaged(_kummer_keys), KUMMER_BAD_KEYPAIR),
    },
}
ON_THE_HOST = {
    "koblitz149": {
        "mul": Call(
            "koblitz149_mul(OUT, OPERAND, OPERAND + 32)",
            lambda secret, _: _koblitz(secret).outputs[0],
            lambda secret, _: b"".join(_koblitz(secret).inputs),
        )
    }
}
