"""The endomorphisms and the tables built from them, compiled to the programs of src/program.h.

A formula is ordinary Python over `Value`s, which record what is done to them. The registers are a
point (x, y, z, ta, tb), which holds the input, and then the table, which receives the output.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from fourq_model import EIGENVALUES, ONE, PHI, PSI, TAU, TAU_DUAL, TWO, D, Fp2, N

POINT_REGISTERS = 5

# The map tau leads onto the curve with this d, and its dual leads back; the two make [4]. There the
# table's images are P, -upsilon(P), chi(P) and chi(-upsilon(P)), which are these multiples of P.
ISOGENOUS_D = -ONE / (ONE + D)
ISOGENOUS_EIGENVALUES = tuple(
    value * pow(divisor, -1, N) % N
    for value, divisor in zip(EIGENVALUES, (1, -4, 4, -16), strict=True)
)


@dataclass(eq=False)
class Value:
    """The result of one instruction, or an input."""

    trace: list[Value] = field(repr=False)
    op: str = "INPUT"
    operands: tuple[Value, ...] = ()
    constant: Fp2 | None = None

    def __post_init__(self) -> None:
        self.trace.append(self)

    def __add__(self, other: Value) -> Value:
        return Value(self.trace, "ADD", (self, other))

    def __sub__(self, other: Value) -> Value:
        return Value(self.trace, "SUB", (self, other))

    def __mul__(self, other: Value | Fp2) -> Value:
        if isinstance(other, Fp2):
            return Value(self.trace, "MUL_CONSTANT", (self,), other)
        if other is self:
            return Value(self.trace, "SQR", (self,))
        return Value(self.trace, "MUL", (self, other))

    def conj(self) -> Value:
        return Value(self.trace, "CONJ", (self,))


Projective = tuple[Value, Value, Value]
Four = tuple[Value, Value, Value, Value]


def _isogeny_terms(x: Value, y: Value, z: Value) -> Four:
    xx, yy, zz = x * x, y * y, z * z
    total, difference = yy + xx, yy - xx
    return x * y, total, difference, zz + zz - difference


def _tau(x: Value, y: Value, z: Value) -> Projective:
    """Onto the isogenous curve. The result's x lacks a factor TAU, which its users supply."""
    xy, total, difference, rest = _isogeny_terms(x, y, z)
    return xy * difference, rest * total, total * difference


def _tau_dual(x: Value, y: Value, z: Value) -> Four:
    """Back onto the curve, as (X : Y : Z : T)."""
    xy, total, difference, rest = _isogeny_terms(x, y, z)
    xy = xy * TAU_DUAL
    return xy * total, rest * difference, rest * total, xy * difference


def _quartics(y: Value, z: Value) -> tuple[Value, Callable[[Fp2, Fp2], Value]]:
    """z^2, and a maker of the quartics of upsilon, which share their monomials."""
    yy, zz = y * y, z * z
    y4, yyzz, z4 = yy * yy, yy * zz, zz * zz
    return zz, lambda middle, last: y4 + yyzz * middle + z4 * last


def _upsilon(x: Value, y: Value, z: Value) -> Projective:
    """The map inside phi."""
    f, (zz, quartic) = PHI, _quartics(y, z)
    yk = y * quartic(f[8], f[9])
    new_x = x * yk * quartic(TWO * f[2] - f[1] * f[1], f[2] * f[2]) * -(f[0] * TAU)
    n = quartic(TWO * f[4] - f[3] * f[3], f[4] * f[4])
    new_y = zz * n * quartic(f[6], f[7]) * f[5]
    return new_x.conj(), new_y.conj(), (yk * z * n).conj()


def _minus_upsilon_fractions(x: Value, y: Value, z: Value) -> Four:
    """The conjugate of -upsilon(P), for an x that lacks no factor."""
    f, (_, quartic) = PHI, _quartics(y, z)
    x_above = x * quartic(TWO * f[2] - f[1] * f[1], f[2] * f[2]) * f[0]
    x_below = z * quartic(TWO * f[4] - f[3] * f[3], f[4] * f[4])
    return x_above, x_below, z * quartic(f[6], f[7]) * f[5], y * quartic(f[8], f[9])


def _chi_fractions(x: Value, y: Value, z: Value, scale: Fp2 = ONE) -> Four:
    """The map inside psi, of the point's conjugate, whose x lacks the factor `scale`."""
    xx, zz = x * x, z * z
    g = y * (xx + zz * (PSI[1] / (scale * scale)))
    term = zz * (PSI[2] / (scale * scale))
    return x * zz * (PSI[0] / scale), g, xx + term, term - xx


def _chi(x: Value, y: Value, z: Value) -> Projective:
    x_above, x_below, y_above, y_below = _chi_fractions(x.conj(), y.conj(), z.conj(), TAU.conj())
    return x_above * y_below, x_below * y_above, x_below * y_below


def _extended(x_above: Value, x_below: Value, y_above: Value, y_below: Value) -> Four:
    """(X : Y : Z : T) from x and y as two fractions."""
    return x_above * y_below, x_below * y_above, x_below * y_below, x_above * y_above


def _images(trace: list[Value]) -> tuple[Four, Four, Four, Four]:
    """P, phi(P), psi(P) and psi(phi(P))."""
    x, y, z, ta, tb = (Value(trace) for _ in range(POINT_REGISTERS))
    point = x, y, z, ta * tb
    isogenous = _tau(x, y, z)
    phi = _tau_dual(*_upsilon(*isogenous))
    psi = _tau_dual(*_chi(*isogenous))
    return point, phi, psi, _tau_dual(*_chi(*_tau(*phi[:3])))


def _isogenous_images(trace: list[Value]) -> tuple[Four, Four, Four, Four]:
    """tau(P), and its images in the order of ISOGENOUS_EIGENVALUES."""
    x, y, z, _, _ = (Value(trace) for _ in range(POINT_REGISTERS))
    xy, total, difference, rest = _isogeny_terms(x, y, z)
    x, y, z, _ = point = _extended(xy * TAU, total, rest, difference)
    a, b, c, d = _extended(*_minus_upsilon_fractions(x, y, z))
    both = _extended(*_chi_fractions(a, b, c))
    upsilon = a.conj(), b.conj(), c.conj(), d.conj()
    return point, upsilon, _extended(*_chi_fractions(x.conj(), y.conj(), z.conj())), both


def _cached(x: Value, y: Value, z: Value, t: Value, d: Fp2 = D) -> Four:
    return y + x, y - x, t * (TWO * d), z + z


def _add(cached: Four, addend: Four) -> Four:
    """On the isogenous curve. The addend is (Y + X, Y - X, T, Z), which saves a product."""
    b, a = cached[0] * addend[0], cached[1] * addend[1]
    e, h = b - a, b + a
    c, d = cached[2] * addend[2], cached[3] * addend[3]
    f, g = d - c, d + c
    return _cached(e * f, g * h, f * g, e * h, ISOGENOUS_D)


@dataclass(frozen=True)
class Program:
    """Instructions are (operation, result, first operand, second operand or constant)."""

    constants: list[Fp2]
    code: list[tuple[str, int, int, int]]

    def run(self, point: list[Fp2]) -> list[Fp2]:
        """The table that the program makes of a point's five coordinates."""
        return self.registers(point)[POINT_REGISTERS:]

    def registers(self, point: list[Fp2]) -> list[Fp2]:
        """All that it leaves, from the first register to the last that it writes."""
        file = dict(enumerate(point))
        for op, r, a, b in self.code:
            if op in ("MUL", "SQR"):
                file[r] = file[a] * file[b if op == "MUL" else a]
            elif op in ("ADD", "SUB"):
                file[r] = file[a] + file[b] if op == "ADD" else file[a] - file[b]
            else:
                file[r] = file[a].conj() if op == "CONJ" else file[a] * self.constants[b - 1]
        return [file[r] for r in range(len(file))]


def _allocate(trace: list[Value], outputs: list[Value], first: int) -> dict[Value, int]:
    """Gives each value a register that is free from its birth to its last use."""
    birth = {value: time for time, value in enumerate(trace)}
    death = birth | {operand: birth[value] for value in trace for operand in value.operands}
    death |= dict.fromkeys(outputs, len(trace))
    register = {value: r for r, value in enumerate(trace[:POINT_REGISTERS])}
    register |= {value: r for r, value in enumerate(outputs, first)}
    count = max(register.values()) + 1 + (first == 0) * 4  # in place, it borrows a table entry
    tenants = [[value for value in register if register[value] == r] for r in range(count)]
    assert all(death[a] <= birth[b] for values in tenants for a, b in pairwise(values))
    # Latest death first, as the outputs fill the registers towards the end.
    for value in sorted(trace, key=lambda value: -death[value]):
        if value not in register:
            register[value] = next(
                r
                for r, values in enumerate(tenants)
                if all(death[v] <= birth[value] or death[value] <= birth[v] for v in values)
            )
            tenants[register[value]].append(value)
    return register


def _compile(
    trace: list[Value], table: Sequence[Sequence[Value]], first: int = POINT_REGISTERS
) -> Program:
    """The outputs go to the registers from `first` on."""
    register = _allocate(trace, [value for entry in table for value in entry], first)
    constants = list(dict.fromkeys(value.constant for value in trace if value.constant))
    code = []
    for value in trace[POINT_REGISTERS:]:
        left, right = register[value.operands[0]], register[value.operands[-1]]
        if value.constant:
            right = constants.index(value.constant) + 1
        code.append((value.op, register[value], left, right))
    return Program(constants, code)


def images_program() -> Program:
    """Makes the four images of P, cached."""
    trace: list[Value] = []
    return _compile(trace, [_cached(*image) for image in _images(trace)])


def table_program() -> Program:
    """Makes the eight sums of the last isogenous image with the other three, cached."""
    trace: list[Value] = []
    *others, aligner = _isogenous_images(trace)
    table = [_cached(*aligner, ISOGENOUS_D)]
    for x, y, z, t in others:
        addend = y + x, y - x, t, z
        table += [_add(entry, addend) for entry in table]
    return _compile(trace, table)


def return_program() -> Program:
    """Takes x, y and z back from the isogenous curve, in place, with all five coordinates."""
    trace: list[Value] = []
    x, y, z, _, _ = (Value(trace) for _ in range(POINT_REGISTERS))
    xy, total, difference, rest = _isogeny_terms(x, y, z)
    ta = xy * TAU_DUAL
    return _compile(trace, [(ta * total, rest * difference, rest * total, ta, difference)], 0)
