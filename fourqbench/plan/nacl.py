"""Schemes written to the NaCl/SUPERCOP API, whose operations and adapters (src/nacl) we supply."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from fourqbench import paths
from fourqbench.document import Document
from fourqbench.errors import choose
from fourqbench.plan import sources
from fourqbench.plan.cases import Case
from fourqbench.plan.manifest import Manifest
from fourqbench.plan.operation import MAX_BUFFER_BYTES, USUAL_LENGTH, Operation

_ADAPTERS = paths.FIRMWARE / "nacl"
_OPTIONAL_SIZES = ("message", "secret_nonce")  # the first is the longest that the scheme takes
_SAMPLES = 100  # for operations that may draw candidates until one suits
_MAY_BE_ZERO = ("nonce", "secret_nonce")
_INTEGER_HEADERS = {
    f"include/crypto_{kind}.h": f"#include <stdint.h>\ntypedef {kind}_t crypto_{kind};\n".encode()
    for kind in (f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))
}

Operations = dict[str, dict[str, Any]]


def _scalarmult(secret_key: int, public_key: int) -> Operations:
    exchange = {
        "inputs": [secret_key, public_key],
        "made_up_inputs": [secret_key, 0],
        "secrets": [1],
        "tx_bytes": public_key,
        "rx_bytes": public_key,
    }
    return {
        f"ecdh_static_{public_key}": {**exchange, "outputs": [public_key]},
        f"ecdh_ephemeral_{public_key}": {**exchange, "outputs": [public_key, public_key]},
    }


def _sign(
    secret_key: int, public_key: int, signature: int, message: int = USUAL_LENGTH
) -> Operations:
    length = min(message, USUAL_LENGTH)
    return {
        "sign_keygen": {
            "inputs": ["random"],
            "outputs": [public_key, secret_key],
            "samples": _SAMPLES,
        },
        "sign": {
            "samples": _SAMPLES,
            "inputs": [secret_key, "length", "random"],
            "made_up_inputs": [secret_key, length, 32],
            "made_from": {"input 1": "sign_keygen output 2"},
            "outputs": [signature],
            "scratch": "length",
            "tx_bytes": signature,
        },
        "verify": {
            "inputs": [public_key, f"length+{signature}"],
            "made_up_inputs": [public_key, length + signature],
            "made_from": {"input 1": "sign_keygen output 1", "input 2": "sign output 1"},
            "authenticates": 2,
            "scratch": f"length+{signature}",
            "secrets": [],
            "rx_bytes": signature,
        },
    }


def _kem(secret_key: int, public_key: int, ciphertext: int, shared_secret: int) -> Operations:
    return {
        "kem_keygen": {
            "samples": _SAMPLES,
            "inputs": ["random"],
            "outputs": [public_key, secret_key],
            "tx_bytes": public_key,
        },
        "kem_encapsulate": {
            "inputs": [public_key, "random"],
            "made_from": {"input 1": "kem_keygen output 1"},
            "secrets": [2],
            "outputs": [ciphertext, shared_secret],
            "tx_bytes": ciphertext,
            "rx_bytes": public_key,
        },
        "kem_decapsulate": {
            "inputs": [secret_key, ciphertext],
            "made_from": {
                "input 1": "kem_keygen output 2",
                "input 2": "kem_encapsulate output 1",
                "output 1": "kem_encapsulate output 2",
            },
            "outputs": [shared_secret],
            "rx_bytes": ciphertext,
        },
    }


def _aead(key: int, nonce: int, tag: int, secret_nonce: int = 0) -> Operations:
    sealed = f"length+{tag}"
    same = {f"input {n}": f"aead_encrypt input {n}" for n in (1, 2, 3)}
    return {
        "aead_encrypt": {
            "inputs": [key, nonce, "any", "length"],
            "made_up_inputs": [key, nonce, 0, USUAL_LENGTH],
            "outputs": [sealed],
            "secrets": [1],
            "tx_bytes": sealed,
        },
        "aead_decrypt": {
            "inputs": [key, nonce, "any", sealed],
            "made_up_inputs": [key, nonce, 0, USUAL_LENGTH + tag],
            "made_from": same
            | {"input 4": "aead_encrypt output 1", "output 1": "aead_encrypt input 4"},
            "authenticates": 4,
            "outputs": ["length"],
            "scratch": tag,  # the API promises room for the whole ciphertext
            "secrets": [],
            "rx_bytes": sealed,
        },
    }


def _hash(digest: int) -> Operations:
    return {"hash": {"inputs": ["length"], "outputs": [digest]}}


class Api(NamedTuple):
    """`sizes` has the macro that gives each in an `api.h`, after `CRYPTO_`."""

    sizes: dict[str, str]
    functions: tuple[str, ...]
    operations: Callable[..., Operations]


_KEYS = {"secret_key": "SECRETKEYBYTES", "public_key": "PUBLICKEYBYTES"}
APIS = {
    "crypto_kem": Api(
        _KEYS | {"ciphertext": "CIPHERTEXTBYTES", "shared_secret": "BYTES"},
        ("crypto_kem_keypair", "crypto_kem_enc", "crypto_kem_dec"),
        _kem,
    ),
    "crypto_sign": Api(
        _KEYS | {"signature": "BYTES", "message": ""},
        ("crypto_sign_keypair", "crypto_sign", "crypto_sign_open"),
        _sign,
    ),
    "crypto_aead": Api(
        {"key": "KEYBYTES", "nonce": "NPUBBYTES", "tag": "ABYTES", "secret_nonce": "NSECBYTES"},
        ("crypto_aead_encrypt", "crypto_aead_decrypt"),
        _aead,
    ),
    "crypto_scalarmult": Api(
        {"secret_key": "SCALARBYTES", "public_key": "BYTES"},
        ("crypto_scalarmult", "crypto_scalarmult_base"),
        _scalarmult,
    ),
    "crypto_hash": Api({"digest": "BYTES"}, ("crypto_hash",), _hash),
}


def required_sizes(api: str) -> dict[str, str]:
    """Those of an API's sizes that have no default."""
    return {name: macro for name, macro in APIS[api].sizes.items() if name not in _OPTIONAL_SIZES}


def add_operations(source: Document, own: Manifest) -> Manifest:
    """The manifest with the API's operations. Its own entries of their names change single keys."""
    with source.at("api"):
        api = choose("api", own.api, APIS)
    sizes = _sizes(source, own.sizes, api)
    operations = {
        name: Operation.model_validate(spec) for name, spec in APIS[api].operations(**sizes).items()
    }
    for name, spec in own.operations.items():
        if name in operations:
            changes = spec.model_dump(exclude_unset=True)
            if fixed := changes.keys() & {"inputs", "outputs", "made_up_inputs", "scratch"}:
                raise source.error(("operations", name), f"{api} fixes the {min(fixed)} of {name}.")
            operations[name] = operations[name].model_copy(update=changes)
        else:
            operations[name] = spec
    return own.model_copy(update={"api": api, "sizes": sizes, "operations": operations})


def _sizes(source: Document, given: Mapping[str, int], api: str) -> dict[str, int]:
    sizes = {}
    for key, size in given.items():
        with source.at("sizes", key):
            sizes[name := choose("size", key, APIS[api].sizes)] = size
        if not size and name not in _MAY_BE_ZERO:
            raise source.error(("sizes", key), f"{name} should be greater than 0.")
    if missing := [name for name in required_sizes(api) if name not in sizes]:
        raise source.error(("sizes",), f"`sizes` lacks {', '.join(missing)}, in bytes.")
    if sum(sizes.values()) > MAX_BUFFER_BYTES:
        raise source.error(("sizes",), f"together past the limit of {MAX_BUFFER_BYTES:,} bytes.")
    return sizes


def add_adapter(
    manifest: Manifest, files: sources.Sources, cases: Sequence[Case]
) -> tuple[Manifest, sources.Sources]:
    """The scheme with its adapter, which makes keys itself only if known answers are lacking."""
    answered = {case.operation for case in cases if case.outputs is not None and not case.options}
    keyless = [name for name, spec in manifest.operations.items() if spec.made_up_inputs]
    defines = {
        "NACL_SECRET_NONCE_BYTES": "0",
        **{f"NACL_{name.upper()}_BYTES": str(size) for name, size in manifest.sizes.items()},
        "NACL_MAKES_KEYS": str(int(not answered.issuperset(keyless))),
        "NACL_HEADER": f"<{manifest.header or f'{manifest.api}.h'}>",
        "CRYPTO_NAMESPACE(name)": "name",
        **manifest.defines,
    }
    compiled = [_ADAPTERS / f"{manifest.api}.c", _ADAPTERS / "random.c"]
    adapter = sources.gather(compiled, [_ADAPTERS / "include"])
    adapter = replace(adapter, files={**adapter.files, **_INTEGER_HEADERS})
    return manifest.model_copy(update={"defines": defines}), files.on_top_of(adapter, "nacl")
