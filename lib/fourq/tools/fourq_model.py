"""FourQ in big integers, written for clarity: the source of the tables and the tests' oracle.

The endomorphisms' constants are those of the Internet-Draft draft-ladd-cfrg-4q, and the lattice is
that of Costello and Longa, "FourQ: four-dimensional decompositions on a Q-curve over the Mersenne
prime". Nothing here takes constant time.
"""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import cache

P = 2**127 - 1
N = 0x29CBC14E5E0A72F05397829CBC14E5DFBD004DFE0F79992FB2540EC7768CE7
COFACTOR = 392


class Fp2:
    """re + im i, always reduced."""

    __slots__ = ("im", "re")

    def __init__(self, re: int, im: int = 0) -> None:
        self.re, self.im = re % P, im % P

    def __repr__(self) -> str:
        return f"Fp2({self.re:#x}, {self.im:#x})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Fp2) and (self.re, self.im) == (other.re, other.im)

    def __hash__(self) -> int:
        return hash((self.re, self.im))

    def __add__(self, other: Fp2) -> Fp2:
        return Fp2(self.re + other.re, self.im + other.im)

    def __sub__(self, other: Fp2) -> Fp2:
        return Fp2(self.re - other.re, self.im - other.im)

    def __neg__(self) -> Fp2:
        return Fp2(-self.re, -self.im)

    def __mul__(self, other: Fp2) -> Fp2:
        return Fp2(self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re)

    def __truediv__(self, other: Fp2) -> Fp2:
        return self * other.conj() * Fp2(pow(other.re**2 + other.im**2, -1, P))

    def __pow__(self, exponent: int) -> Fp2:
        result = Fp2(1)
        for bit in f"{exponent:b}":
            result = result * result * self if bit == "1" else result * result
        return result

    def __bytes__(self) -> bytes:
        return (self.re | self.im << 128).to_bytes(32, "little")

    def conj(self) -> Fp2:
        return Fp2(self.re, -self.im)

    def sqrt(self) -> Fp2 | None:
        """A root, by the method of Adj and Rodríguez-Henríquez for p = 3 mod 4."""
        partial = self ** ((P - 3) // 4)
        alpha = partial * partial * self
        factor = Fp2(0, 1) if alpha == -ONE else (alpha + ONE) ** ((P - 1) // 2)
        root = factor * partial * self
        return root if root * root == self else None

    @property
    def sign(self) -> int:
        return (self.re or self.im) >> 126


ZERO, ONE, TWO = Fp2(0), Fp2(1), Fp2(2)
D = Fp2(4205857648805777768770, 125317048443780598345676279555970305165)


@dataclass(frozen=True)
class Point:
    """An affine point of -x^2 + y^2 = 1 + d x^2 y^2."""

    x: Fp2
    y: Fp2

    def __add__(self, other: Point) -> Point:
        xx, yy = self.x * other.x, self.y * other.y
        term = D * xx * yy
        return Point((self.x * other.y + self.y * other.x) / (ONE + term), (yy + xx) / (ONE - term))

    def __neg__(self) -> Point:
        return Point(-self.x, self.y)

    def __rmul__(self, k: int) -> Point:
        result, base = NEUTRAL, self if k >= 0 else -self
        for bit in f"{abs(k):b}":
            result = result + result + base if bit == "1" else result + result
        return result

    def __bytes__(self) -> bytes:
        return bytes(self.x) + bytes(self.y)

    def compress(self) -> bytes:
        return (number(bytes(self.y)) | self.x.sign << 255).to_bytes(32, "little")


NEUTRAL = Point(ZERO, ONE)
G = Point(
    Fp2(34832242333165934151976439273177494442, 40039530084877881816286215037915002870),
    Fp2(18941146186793715734774048165794132615, 146361984425930646555497992424795179868),
)

TAU = Fp2(0x1964DE2C3AFAD20C74DCD57CEBCE74C3, 0x000000000000000C0000000000000012)
TAU_DUAL = Fp2(0x4AA740EB230586529ECAA6D9DECDF034, 0x7FFFFFFFFFFFFFF40000000000000011)
PHI = (
    Fp2(0x0000000000000005FFFFFFFFFFFFFFF7, 0x2553A0759182C3294F65536CEF66F81A),
    Fp2(0x00000000000000050000000000000007, 0x62C8CAA0C50C62CF334D90E9E28296F9),
    Fp2(0x000000000000000F0000000000000015, 0x78DF262B6C9B5C982C2CB7154F1DF391),
    Fp2(0x00000000000000020000000000000003, 0x5084C6491D76342A92440457A7962EA4),
    Fp2(0x00000000000000030000000000000003, 0x12440457A7962EA4A1098C923AEC6855),
    Fp2(0x000000000000000A000000000000000F, 0x459195418A18C59E669B21D3C5052DF3),
    Fp2(0x00000000000000120000000000000018, 0x0B232A8314318B3CCD3643A78A0A5BE7),
    Fp2(0x00000000000000180000000000000023, 0x3963BC1C99E2EA1A66C183035F48781A),
    Fp2(0x00000000000000AA00000000000000F0, 0x1F529F860316CBE544E251582B5D0EF0),
    Fp2(0x00000000000008700000000000000BEF, 0x0FD52E9CFE00375B014D3E48976E2505),
)
PSI = (
    Fp2(0x2AF99E9A83D54A02EDF07F4767E346EF, 0x00000000000000DE000000000000013A),
    Fp2(0x00000000000000E40000000000000143, 0x21B8D07B99A81F034C7DEB770E03F372),
    Fp2(0x00000000000000060000000000000009, 0x4CB26F161D7D69063A6E6ABE75E73A61),
)
LAMBDA_PHI = 0x6D9069DC876C883C18F03C13D737624874F0B5E4DAA9BCDF0E63CE8997864
LAMBDA_PSI = 0x18C475353519268C4C2510AB53B51ECB3688CA09EF0E885DC7F2B7CDFD2A88
EIGENVALUES = (1, LAMBDA_PHI, LAMBDA_PSI, LAMBDA_PHI * LAMBDA_PSI % N)
BASIS = (
    (0x0906FF27E0A0A196, -0x1363E862C22A2DA0, 0x07426031ECC8030F, -0x084F739986B9E651),
    (0x1D495BEA84FCC2D4, -1, 1, 0x25DBC5BC8DD167D0),
    (0x17ABAD1D231F0302, 0x02C4211AE388DA51, -0x2E4D21C98927C49F, 0x0A9E6F44C02ECD97),
    (0x136E340A9108C83F, 0x3122DF2DC3E0FF32, -0x068A49F02AA8A9B5, -0x18D5087896DE0AEA),
)


def number(data: bytes) -> int:
    return int.from_bytes(data, "little")


def _element(data: bytes) -> Fp2 | None:
    re, im = number(data[:16]), number(data[16:])
    return Fp2(re, im) if re < P and im < P else None


def decode(data: bytes) -> Point | None:
    """The point that 32 or 64 bytes spell, if they are its one encoding."""
    if len(data) == 64:
        x, y = _element(data[:32]), _element(data[32:])
        if x is None or y is None or y * y - x * x != ONE + D * x * x * y * y:
            return None
        return Point(x, y)
    y = _element(data[:31] + bytes([data[31] & 0x7F]))
    if y is None or (x := ((y * y - ONE) / (D * y * y + ONE)).sqrt()) is None:
        return None
    return next((p for p in (Point(x, y), Point(-x, y)) if p.compress() == data), None)


@cache
def small_order_points() -> tuple[Point, ...]:
    """All 392 points whose order divides the cofactor, the neutral one first."""
    group, y = [NEUTRAL], 1
    while len(group) < COFACTOR:
        y += 1
        if point := decode(bytes(Fp2(y, 1))):
            step = multiple = N * point
            known = list(group)
            while multiple not in known:
                group += [multiple + member for member in known]
                multiple += step
    return tuple(group)


def cached_affine(point: Point) -> bytes:
    """The 96 bytes of a fourq_cached_affine_t."""
    x, y = point.x, point.y
    return bytes((y + x) / TWO) + bytes((y - x) / TWO) + bytes(D * x * y)


def prepare_key(public_key: bytes) -> bytes | None:
    """The 1,576 bytes of a fourq_prepared_key_t, unless the key is refused."""
    point = decode(public_key)
    if point is None or COFACTOR * point == NEUTRAL:
        return None
    table = b""
    for _ in range(4):
        table += b"".join(cached_affine(odd * point) for odd in (1, 3, 5, 7))
        point = 2**64 * point
    return table + public_key + b"FourQpk1"


def ecdh(secret: bytes, peer: bytes) -> bytes | None:
    point = decode(peer)
    shared = COFACTOR * number(secret) * point if point else NEUTRAL
    return None if shared == NEUTRAL else bytes(shared.y)


def digest(hash_name: str, data: bytes) -> bytes:
    return hashlib.new(hash_name, data).digest()


def sign_keygen(hash_name: str, secret: bytes) -> bytes:
    return (number(digest(hash_name, secret)[:32]) * G).compress()


def sign_keypair(hash_name: str, secret: bytes) -> bytes:
    """The 96 bytes of a fourq_keypair_t."""
    public, key = sign_keygen(hash_name, secret), digest(hash_name, secret)
    seal = number(public) ^ number(key[:32]) ^ number(key[32:])
    return secret + public + seal.to_bytes(32, "little")


def sign(hash_name: str, secret: bytes, message: bytes, noise: bytes = b"") -> bytes:
    """Protected signing has 96 bytes of noise."""
    key = digest(hash_name, secret)
    r = number(digest(hash_name, noise + key[32:] + message)[:32])
    commitment = (r * G).compress()
    h = number(digest(hash_name, commitment + sign_keygen(hash_name, secret) + message)[:32])
    return commitment + ((r - number(key[:32]) * h) % N).to_bytes(32, "little")
