"""The constants of scalar decomposition and of the subgroup check, with proofs by computation."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from fourq_model import BASIS, NEUTRAL, ONE, G, N, Point, small_order_points
from fourq_programs import ISOGENOUS_EIGENVALUES, images_program

Vector = tuple[int, ...]

DIGITS = 62
SCALE = 264  # rounding constants have this many bits after the point
STEPS = 32  # pulls and biases are in 32nds

# Digit i is 1 or -1 times the fourth image plus any of the other three. So four numbers u0, u1, u2
# and m below 2^62 spell the sum of their products with these weights, plus a constant: bit i of m
# makes digit i negative, and bit i of uj xor m says that it has image j.
_ALIGNER = ISOGENOUS_EIGENVALUES[3]
WEIGHTS = (*ISOGENOUS_EIGENVALUES[:3], -_ALIGNER - sum(ISOGENOUS_EIGENVALUES))
WEIGHTS_CONSTANT = (2**DIGITS - 1) * _ALIGNER

# A basis of the vectors that those weights send to 0. Rounding to it alone would need 63 digits, so
# each coefficient is pulled by the fractions of those before it, as in Babai's nearest-plane
# method. A search over short bases, with a linear program for the pulls, found these.
_DIGIT_BASIS = (
    (-0x04A4F7FCFC5603F3, 0x2051C35D2464A5D4, 0x07C841D61CDECFAF, 0x1EFF8EEF67758B92),
    (-0x08B7CD325817DDD2, -0x109E071E3C4645F5, -0x2074FBEFD2C56655, 0x0D30CBCC7A45DE83),
    (0x15826F9A0BF19584, 0x25DBC5BC8DD167D0, -0x01F7CE5156B08CAF, -0x0892D476075C0FF7),
    (0x36E1B66932DEE1F0, 0, 0x08F8FDDACDC836C8, -0x065494FF53EA0245),
)
_DIGIT_PULLS = ((0, 0, 0), (-3, 0, 0), (11, -14, 0), (-8, 0, 13))


def _determinant(rows: list[Vector]) -> int:
    if not rows:
        return 1
    return sum(entry * _cofactor(rows, i) for i, (entry, *_) in enumerate(rows))


def _cofactor(rows: list[Vector], i: int) -> int:
    minor = _determinant([row[1:] for j, row in enumerate(rows) if j != i])
    return -minor if i % 2 else minor


def _combine(coefficients: Vector, basis: tuple[Vector, ...] = BASIS) -> Vector:
    return tuple(sum(c * b[j] for c, b in zip(coefficients, basis, strict=True)) for j in range(4))


def _coordinates(point: list[Fraction], basis: tuple[Vector, ...]) -> list[Fraction]:
    """By Cramer's rule."""
    scale = max(entry.denominator for entry in point)
    row = tuple(int(entry * scale) for entry in point)
    whole = _determinant(list(basis)) * scale
    return [Fraction(_determinant([*basis[:i], row, *basis[i + 1 :]]), whole) for i in range(4)]


def _reciprocals(basis: tuple[Vector, ...]) -> list[int]:
    return [round(c) for c in _coordinates([Fraction(1 << SCALE), *[Fraction(0)] * 3], basis)]


@dataclass(frozen=True)
class Rounding:
    """What src/decompose.c needs to subtract a nearby lattice vector from (k, 0, 0, 0)."""

    basis: tuple[Vector, ...]
    pulls: tuple[Vector, ...] = ((0, 0, 0),) * 4
    biases: Vector = (STEPS // 2,) * 4
    offset: Vector = (0, 0, 0, 0)

    @property
    def reciprocals(self) -> list[int]:
        """The coordinates of (2^SCALE, 0, 0, 0) in the basis, rounded."""
        reciprocals = _reciprocals(self.basis)
        assert all(0 <= value < 2**256 for value in reciprocals)
        return reciprocals

    def edges(self) -> list[list[Fraction]]:
        """How the result moves as each coefficient's fraction goes from 0 to 1."""
        return [
            [
                Fraction(self.basis[j][lane])
                - sum(Fraction(self.pulls[i][j], STEPS) * self.basis[i][lane] for i in later)
                for lane in range(4)
            ]
            for j, later in enumerate(range(j + 1, 4) for j in range(4))
        ]

    def bounds(self, lane: int) -> tuple[Fraction, Fraction]:
        """The least and the greatest result, for any k below 2^256.

        The rounded constant is off by up to 1/512, and two cuts to 8 bits lose 1/256 each.
        """
        column = [vector[lane] for vector in self.basis]
        shift = sum(Fraction(b, STEPS) * c for b, c in zip(self.biases, column, strict=True))
        ranges = [(Fraction(0), edge[lane]) for edge in self.edges()]
        ranges += [(Fraction(-entry, 512), Fraction(5 * entry, 512)) for entry in column]
        start = Fraction(self.offset[lane] - shift)
        return start + sum(map(min, ranges)), start + sum(map(max, ranges))


def signed_rounding() -> Rounding:
    """To four signed numbers, which multiply P, phi(P), psi(P) and psi(phi(P))."""
    signs = (1 if value > 0 else -1 for value in _reciprocals(BASIS))
    rounding = Rounding(tuple(tuple(s * x for x in b) for s, b in zip(signs, BASIS, strict=True)))
    assert all(abs(bound) < 2**62 for lane in range(4) for bound in rounding.bounds(lane))
    return rounding


def digit_rounding() -> Rounding:
    """To u0, u1, u2 and m, with the results centred between 0 and 2^DIGITS."""
    basis = _DIGIT_BASIS
    assert all(sum(w * x for w, x in zip(WEIGHTS, b, strict=True)) % N == 0 for b in basis)
    start = (-WEIGHTS_CONSTANT % N, 0, 0, 0)
    edges = Rounding(basis, _DIGIT_PULLS).edges()
    centre = [(2**DIGITS - sum(e[j] for e in edges)) / Fraction(2) - start[j] for j in range(4)]
    way = _coordinates(centre, basis)
    steps = tuple(ceil(c) + 1 for c in way)  # a bias of 1 or more outweighs any pulls
    assert all(sum(map(abs, pulls)) < STEPS for pulls in _DIGIT_PULLS)
    biases = tuple(round(STEPS * (whole - c)) for whole, c in zip(steps, way, strict=True))
    offset = tuple(a + b for a, b in zip(start, _combine(steps, basis), strict=True))
    rounding = Rounding(basis, _DIGIT_PULLS, biases, offset)
    assert all(0 <= bound < 2**DIGITS for lane in range(4) for bound in rounding.bounds(lane))
    return rounding


def positive_offset() -> Vector:
    """A lattice vector that moves any signed result into [0, 2^64)."""
    offset = _combine((0, 5, -3, 2))
    assert all(2**62 <= entry < 2**64 - 2**62 for entry in offset)
    return offset


def randomizers() -> list[Vector]:
    """The four lattice vectors of Proposition 1 in "FourQ on embedded devices" (Liu et al.).

    No coordinate is negative, so the largest 16-bit multiples give the largest sums.
    """
    coefficients: list[Vector] = [(0, 1, -1, 1), (0, 2, -1, 1), (1, 1, 0, 1), (1, 2, -1, 1)]
    assert abs(_determinant(coefficients)) == 1
    vectors = [_combine(row) for row in coefficients]
    for column in zip(*vectors, strict=True):
        assert all(0 <= entry < 2**62 for entry in column)
        assert 2**64 + (2**16 - 1) * sum(column) <= 2**80
    return vectors


def images(point: Point) -> list[Point]:
    """P, phi(P), psi(P) and psi(phi(P)), for a point that is not of small order."""
    table = images_program().run([point.x, point.y, ONE, point.x, point.y])
    entries = (table[i : i + 4] for i in range(0, 16, 4))
    return [Point((s - d) / z2, (s + d) / z2) for s, d, _, z2 in entries]


def annihilator() -> Vector:
    """A basis vector that, as an endomorphism, kills no point of small order but the neutral one.

    A kernel would hold a point of order 2 or 7, so only those are tried. The formulas fail on some
    of them, so each is moved by G, which every lattice vector kills.
    """
    suspects = [p for p in small_order_points()[1:] if NEUTRAL in (p + p, 7 * p)]
    base = images(G)
    moved = [[a + -b for a, b in zip(images(G + p), base, strict=True)] for p in suspects]
    return next(
        vector
        for vector in (BASIS[1], BASIS[0], BASIS[2], BASIS[3])
        if all(
            sum((c % 14 * p for c, p in zip(vector, points, strict=True)), NEUTRAL) != NEUTRAL
            for points in moved
        )
    )
