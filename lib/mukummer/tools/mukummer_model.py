"""μKummer on big integers, with Cantor's algorithm as the only group law.

The curve, the generator and the protocols are those of Renes, Schwabe, Smith and Batina,
"μKummer: efficient hyperelliptic signatures and key exchange on microcontrollers" (CHES 2016).
Nothing here uses the ladder or the library's formulas. A refusal is None.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import zip_longest

Poly = tuple[int, ...]  # lowest coefficient first, with no zero on top
Divisor = tuple[Poly, Poly]  # Mumford's u and v

P = 2**127 - 1
N = 2**250 - 0x334D69820C75294D2C27FC9F9A154FF47730B4B840C05BD
SCALAR_BITS = 251
THETA = (-11, 22, 19, 3)
LAMBDA = 0x15555555555555555555555555555552
MU = 0x73E334FBB315130E05A505C31919A746
NU = 0x552AB1B63BF799716B5806482D2D21F3
ROOTS = (0, 1, LAMBDA, MU, NU)
NEUTRAL: Divisor = ((1,), ())
GENERATOR: Divisor = (
    (0x2703150F9C594E0CA7E8302F93079CE8, 0x7D5D9C3307E959BF27B8C76211D35E8A, 1),
    (0x7F26CFB225F42417316836CFF8AEFB11, 0x444569AF177A9C1C721736D8F288C942),
)
# Algorithm 3: coordinate i is THETA[i] * (u0 (alpha - u0) (beta + u1) - v0^2).
ALPHA_BETA = ((MU, LAMBDA + NU), (LAMBDA * NU, 1 + MU), (NU, LAMBDA + MU), (LAMBDA * MU, 1 + NU))


def poly(coefficients: Iterable[int]) -> Poly:
    reduced = [c % P for c in coefficients]
    while reduced and not reduced[-1]:
        reduced.pop()
    return tuple(reduced)


def plus(a: Poly, b: Poly, sign: int = 1) -> Poly:
    return poly(x + sign * y for x, y in zip_longest(a, b, fillvalue=0))


def times(a: Poly, b: Poly) -> Poly:
    product = [0] * (len(a) + len(b))
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            product[i + j] += x * y
    return poly(product)


def divide(a: Poly, b: Poly) -> tuple[Poly, Poly]:
    """The quotient and the remainder."""
    rest, quotient, inverse = list(a), [], pow(b[-1], -1, P)
    for shift in range(len(a) - len(b), -1, -1):
        quotient.append(rest[shift + len(b) - 1] * inverse % P)
        for i, y in enumerate(b):
            rest[shift + i] -= quotient[-1] * y
    return poly(reversed(quotient)), poly(rest)


def bezout(a: Poly, b: Poly) -> tuple[Poly, Poly, Poly]:
    """A greatest common divisor d, and x and y with d = x a + y b."""
    if not b:
        return a, (1,), ()
    quotient, rest = divide(a, b)
    d, x, y = bezout(b, rest)
    return d, y, plus(x, times(quotient, y), -1)


F = reduce(times, (poly((-root, 1)) for root in ROOTS))


def add(first: Divisor, second: Divisor) -> Divisor:
    """Cantor's composition and reduction."""
    (u1, v1), (u2, v2) = first, second
    d1, e1, e2 = bezout(u1, u2)
    d, c1, c2 = bezout(d1, plus(v1, v2))
    u = divide(times(u1, u2), times(d, d))[0]
    crossed = plus(times(e1, times(u1, v2)), times(e2, times(u2, v1)))
    v = divide(plus(times(c1, crossed), times(c2, plus(times(v1, v2), F))), d)[0]
    v = divide(v, u)[1]
    while len(u) > 3:
        u = divide(plus(F, times(v, v), -1), u)[0]
        v = divide(plus((), v, -1), u)[1]
    return divide(u, u[-1:])[0], v


def multiply(k: int, point: Divisor) -> Divisor:
    result = NEUTRAL
    for bit in f"{k:b}":
        result = add(result, result)
        if bit == "1":
            result = add(result, point)
    return result


def is_on_jacobian(point: Divisor) -> bool:
    u, v = point
    return not divide(plus(F, times(v, v), -1), u)[1]


def coordinates(point: Divisor) -> tuple[int, int, int, int]:
    """u0, u1, v0 and v1 of a point whose u is quadratic."""
    (u0, u1, _), (v0, v1, *_) = point[0], (*point[1], 0, 0)
    return u0, u1, v0, v1


def square_root(a: int) -> int | None:
    root = pow(a, (P + 1) // 4, P)
    return root if (root * root - a) % P == 0 else None


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def pack(elements: Iterable[int]) -> bytes:
    return b"".join(element.to_bytes(16, "little") for element in elements)


def unpack(data: bytes) -> list[int]:
    return [number(data[i : i + 16]) for i in range(0, len(data), 16)]


def project(point: Divisor) -> list[int]:
    """Algorithm 3, for a quadratic u with u0 other than 0."""
    u0, u1, v0, _ = coordinates(point)
    return [
        theta * (u0 * (alpha - u0) * (beta + u1) - v0 * v0) % P
        for theta, (alpha, beta) in zip(THETA, ALPHA_BETA, strict=True)
    ]


def wrap(point: Sequence[int]) -> bytes:
    return pack(point[0] * pow(other, -1, P) % P for other in point[1:])


def exchange(secret: bytes, peer: Divisor = GENERATOR) -> bytes | None:
    """A public key or a shared secret, given a point above the peer's key."""
    k = number(secret) % 2**SCALAR_BITS
    result = multiply(abs(k - N) if k % 2 else k, peer)
    return wrap(project(result)) if result[1] else None


def mul_jacobian(scalar: bytes, point: Divisor) -> bytes | None:
    result = multiply(number(scalar) % 2**SCALAR_BITS, point)
    return pack(coordinates(result)) if len(result[1]) == 2 else None


def compress(point: Divisor) -> bytes:
    """Algorithm 1, with bit i of its string as bit i of a little-endian number."""
    u0, u1, v0, v1 = coordinates(point)
    w = 4 * ((u1 * v0 - u0 * v1) * v1 - v0 * v0) % P
    return pack((2 * u0 + v1 % 2, 2 * u1 + w % 2))


def decompress(data: bytes) -> Divisor | None:
    """Tries every v above u. Keys whose u has a double root or a root of f are refused."""
    u0, u1 = (half >> 1 for half in unpack(data))
    u = (u0 % P, u1 % P, 1)
    r0, r1, *_ = (*divide(F, u)[1], 0, 0)
    # v^2 = f modulo u makes t = v1^2 a root of a t^2 + b t + r1^2.
    a, b = (u1 * u1 - 4 * u0) % P, 2 * u1 * r1 - 4 * r0
    root = square_root(b * b - 4 * a * r1 * r1)
    if not a or not root:
        return None
    for w in (root, -root):
        t = (w - b) * pow(2 * a, -1, P)
        if positive := square_root(t):
            for v1 in (positive, -positive):
                point = (u, poly(((r1 + u1 * t) * pow(2 * v1, -1, P), v1)))
                if is_on_jacobian(point) and compress(point) == data:
                    return point
    return None


def shake(*parts: bytes) -> bytes:
    return hashlib.shake_128(b"".join(parts)).digest(64)


def sign_keygen(secret: bytes) -> bytes:
    return compress(multiply(16 * number(shake(secret)[:32]), GENERATOR))


def sign_keypair(secret: bytes) -> bytes:
    """The 96 bytes of a mukummer_keypair_t."""
    public, expanded = sign_keygen(secret), shake(secret)
    seal = number(public) ^ 16 * number(expanded[:32]) % N ^ number(expanded[32:])
    return secret + public + seal.to_bytes(32, "little")


def sign(secret: bytes, public_key: bytes, message: bytes) -> bytes:
    expanded = shake(secret)
    r = number(shake(expanded[32:], message)) % N
    h = shake(compress(multiply(r, GENERATOR)), public_key, message)[:16]
    return h + ((r - 16 * number(h) * number(expanded[:32])) % N).to_bytes(32, "little")


def verify(public_key: bytes, message: bytes, signature: bytes) -> bool:
    key, h, s = decompress(public_key), signature[:16], number(signature[16:])
    if key is None or s >= N:
        return False
    total = add(multiply(s, GENERATOR), multiply(number(h), key))
    return len(total[0]) == 3 and shake(compress(total), public_key, message)[:16] == h
