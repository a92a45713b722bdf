"""Keys of both types, and malformed ones with the reason that each must get, if any is ours."""

import fourq_model as model
from provider.rig import SECRET, pair_der, private_der, public_der, tlv

PUBLIC = {
    "FourQ": (model.number(SECRET) * model.G).compress(),
    "SchnorrQ": model.sign_keygen("sha512", SECRET),
}
NULL = b"\5\0"


def malformed_private(kind):
    other = PUBLIC["FourQ" if kind == "SchnorrQ" else "SchnorrQ"]
    return [
        (private_der(kind, SECRET[:31]), "private key has 32 bytes, not 31"),
        (private_der(kind, SECRET + b"\0"), "private key has 32 bytes, not 33"),
        (private_der(kind, b""), "private key has 32 bytes, not 0"),
        (private_der(kind, SECRET, inner=b""), "not an octet string"),
        (private_der(kind, SECRET, inner=SECRET), "not an octet string"),
        (private_der(kind, SECRET, inner=tlv(4, SECRET)[:-1]), "not an octet string"),
        (private_der(kind, SECRET, inner=tlv(4, SECRET) + b"\0"), "bytes follow the private key"),
        (private_der(kind, SECRET, parameters=NULL), "takes no parameters"),
        (private_der(kind, SECRET, version=1), "the version must be"),
        (pair_der(kind, SECRET, PUBLIC[kind], version=0), "the version must be"),
        (pair_der(kind, SECRET, other), "does not belong to the private key"),
        (pair_der(kind, SECRET, b""), "public key has 32 bytes, not 0"),
        (private_der(kind, SECRET, more=NULL), ""),
        (private_der(kind, SECRET)[:-1], ""),
    ]


def malformed_public(kind):
    key = PUBLIC[kind]
    return [
        (public_der(kind, key[:31]), "public key has 32 bytes, not 31"),
        (public_der(kind, key + b"\0"), "public key has 32 bytes, not 33"),
        (public_der(kind, b""), "public key has 32 bytes, not 0"),
        (public_der(kind, key, parameters=NULL), "takes no parameters"),
        (public_der(kind, key, unused_bits=1), "not whole bytes"),
        (public_der(kind, b"\xff" * 32), "not the encoding of a point"),
        (public_der(kind, model.NEUTRAL.compress()), "small order"),
        (public_der(kind, key, more=NULL), ""),
        (public_der(kind, key)[:-1], ""),
    ]
