"""Calls of the routines in point.h.

The formulas are polynomials, so they are tested on any coordinates, on the curve or off it. That
lets every operand be a boundary value. A back end may scale a result: it is still the same point.
"""

from functools import cache
from itertools import combinations

from backends.calls import Buffer, Call, anything, congruent, exactly, pack, unpack
from fourq_lattice import DIGITS
from fourq_model import ZERO, D, Fp2, P
from fourq_programs import table_program

_NEGATIVE = 0x80
_AFFINE_BYTES = 96
_LARGEST_OFFSET = 2**16 - 1  # arguments have 16 bits
_table_program = cache(table_program)


def _pairs(numbers):
    return [Fp2(re, im) for re, im in zip(numbers[::2], numbers[1::2], strict=True)]


def _double(q):
    x, y, z, _ = q
    e, g, h = x * y + x * y, y * y - x * x, y * y + x * x
    f = z * z + z * z - g
    return e * f, g * h, f * g, e * h


def _add(q, entry):
    x, y, z, t = q
    total, difference, t2d, *z2 = entry
    a, b, c, d = (y - x) * difference, (y + x) * total, t * t2d, z * z2[0] if z2 else z
    return (b - a) * (d - c), (b + a) * (d + c), (d - c) * (d + c), (b - a) * (b + a)


def _entry(table, size, digit):
    start = size * (digit & ~_NEGATIVE)
    total, difference, t2d, *z2 = _pairs(unpack(table[start : start + size]))
    return (difference, total, -t2d, *z2) if digit & _NEGATIVE else (total, difference, t2d, *z2)


def _proportional(got, expected):
    pairs = zip(got, expected, strict=True)
    same_ratios = all(a * d == b * c for (a, b), (c, d) in combinations(pairs, 2))
    return same_ratios and (set(got) == {ZERO}) == (set(expected) == {ZERO})


def _point(draw, function, with_t=True):
    """A point that is to become `function` of itself."""
    bounds = draw.bounds
    numbers = draw.elements(6) + draw.several(4, bounds.t or bounds.operand)
    x, y, z, ta, tb = _pairs(numbers)
    expected = function((x, y, z, ta * tb))

    def expect(data):
        got = unpack(data)
        if max(got[:6]) > bounds.result or (with_t and max(got[6:]) > (bounds.t or bounds.result)):
            return "a coordinate is out of bounds"
        x, y, z, ta, tb = _pairs(got)
        count = 4 if with_t else 3
        return "" if _proportional((x, y, z, ta * tb)[:count], expected[:count]) else "wrong point"

    return Buffer(pack(numbers), expect)


def _digit(draw, entries):
    index = draw.choice((0, entries - 1, draw.randrange(entries), draw.randrange(entries)))
    return index | draw.choice((0, _NEGATIVE))


def _table(draw):
    return pack(draw.elements(64))


def _comb_block(draw):
    """A block's offset in the comb, and its bytes."""
    size = _AFFINE_BYTES * draw.comb_points
    start = size * draw.randrange(min(draw.v, _LARGEST_OFFSET // size))
    return start, draw.comb[start : start + size]


def _selected(draw, entry):
    residues = [part for element in entry for part in (element.re, element.im)]
    return draw.output(16 * len(residues), congruent(residues, draw.bounds.result))


def call_point_double(draw):
    return Call((_point(draw, _double),))


def call_point_double_n(draw):
    n = draw.randrange(5)

    def doubled(q):
        for _ in range(n):
            q = _double(q)
        return q

    return Call((_point(draw, doubled), n), n)


def _point_add(draw, elements):
    entry = draw.elements(2 * elements)
    return Call((_point(draw, lambda q: _add(q, _pairs(entry))), Buffer(pack(entry))))


def call_point_add(draw):
    return _point_add(draw, 4)


def call_point_add_affine(draw):
    return _point_add(draw, 3)


def _cached(q):
    x, y, z, t = q
    return y + x, y - x, (D + D) * t, z + z


def call_point_odd_multiples(draw):
    count, first = draw.choice((1, 2, 4, 8)), draw.elements(8)
    expected = [_pairs(first)]
    total, difference, _, z2 = expected[0]
    twice = _double((total - difference, total + difference, z2, None))
    while len(expected) < count:
        expected.append(_cached(_add(twice, expected[-1])))

    def expect(data):
        if max(unpack(data)) > draw.bounds.result:
            return "a coordinate is out of bounds"
        got = [_entry(data, 128, index) for index in range(count)]
        return "" if all(map(_proportional, got, expected)) else "wrong multiples"

    table = Buffer(pack(first) + draw.randbytes(128 * (count - 1)), expect)
    return Call((table, count, draw.output(160, anything)), count)


def call_cached_negate_if(draw):
    entry, bit = pack(draw.elements(6)), draw.getrandbits(1)
    expected = _selected(draw, _entry(entry, _AFFINE_BYTES, bit * _NEGATIVE))
    return Call((Buffer(entry, expected.expect), bit))


def call_table_select(draw):
    table, digit = _table(draw), _digit(draw, 8)
    return Call((_selected(draw, _entry(table, 128, digit)), Buffer(table), digit))


def call_comb_select(draw):
    (start, block), digit = _comb_block(draw), _digit(draw, draw.comb_points)
    return Call((_selected(draw, _entry(block, _AFFINE_BYTES, digit)), start, digit))


def call_point_add_digit(draw):
    table, digit = _table(draw), _digit(draw, 8)
    q = _point(draw, lambda q: _add(q, _entry(table, 128, digit)))
    return Call((q, Buffer(table), digit))


def call_point_add_var(draw):
    call = call_point_add_digit(draw)
    return Call(call.arguments, call.arguments[2])


def call_point_add_affine_var(draw):
    table, digit = _table(draw), _digit(draw, 10)
    q = _point(draw, lambda q: _add(q, _entry(table, _AFFINE_BYTES, digit)))
    return Call((q, Buffer(table), digit), digit)


def call_point_add_comb_digit(draw):
    (start, block), digit = _comb_block(draw), _digit(draw, draw.comb_points)
    return Call(
        (_point(draw, lambda q: _add(q, _entry(block, _AFFINE_BYTES, digit))), start, digit)
    )


def call_point_add_flash_var(draw):
    digit = _digit(draw, min(len(draw.comb) // _AFFINE_BYTES, 128))
    q = _point(draw, lambda q: _add(q, _entry(draw.comb, _AFFINE_BYTES, digit)))
    return Call((q, 0, digit), digit)


def call_point_walk_var(draw):
    table, steps, entries = _table(draw), [], []
    for _ in range(draw.randrange(8)):
        kind, sign = draw.randrange(4), draw.choice((0, _NEGATIVE))
        source, size = draw.comb if kind == 2 else table, 128 if kind == 1 else _AFFINE_BYTES
        index = draw.randrange(min(len(source) // size, 256))
        steps.append(kind and kind | sign | index << 8)
        entries.append(kind and _entry(source[size * index :], size, sign))

    def walk(q):
        for entry in entries:
            q = _add(q, entry) if entry else _double(q)
        return q

    arguments = _point(draw, walk), Buffer(table), 0, Buffer(pack(steps, 2)), len(steps)
    return Call(arguments, tuple(steps))


def call_endo_loop(draw):
    # One degenerate entry would turn every later point into zeroes, so half the numbers are random.
    table = pack(draw.choice((number, draw.randint(0, P))) for number in draw.elements(64))
    digits = bytes(_digit(draw, 8) for _ in range(DIGITS - 1))

    def loop(q):
        for digit in reversed(digits):
            q = _add(_double(q), _entry(table, 128, digit))
        return q

    return Call((_point(draw, loop, with_t=False), Buffer(table), Buffer(digits)))


def call_comb_loop(draw):
    rounds, size = draw.comb_rounds, _AFFINE_BYTES * draw.comb_points
    digits = bytes(_digit(draw, draw.comb_points) for _ in range(rounds * draw.v))

    def loop(q):
        for i, j in [(i, j) for i in reversed(range(rounds)) for j in range(draw.v)][1:]:
            block = draw.comb[j * size : (j + 1) * size]
            q = _add(q if j else _double(q), _entry(block, _AFFINE_BYTES, digits[j * rounds + i]))
        return q

    return Call((_point(draw, loop, with_t=False), 0, Buffer(digits)))


def call_program_run(draw):
    """The program that builds the table of eight, which uses every kind of instruction."""
    numbers = draw.elements(10)
    table = _selected(draw, _table_program().run(_pairs(numbers)))
    return Call((Buffer(pack(numbers) + table.data, lambda data: table.expect(data[160:])),))


def call_ladder_step(draw):
    numbers, swap = draw.elements(12), draw.getrandbits(1)
    x2, z2, x3, z3, u, a24 = _pairs(numbers)
    if swap:
        x2, z2, x3, z3 = x3, z3, x2, z2
    aa, bb = (x2 + z2) * (x2 + z2), (x2 - z2) * (x2 - z2)
    da, cb = (x3 - z3) * (x2 + z2), (x3 + z3) * (x2 - z2)
    double = aa * bb, (aa - bb) * (aa + a24 * (aa - bb))
    total = (da + cb) * (da + cb), u * (da - cb) * (da - cb)

    def expect(data):
        got = unpack(data)
        if got[8:] != numbers[8:] or max(got[:8]) > draw.bounds.result:
            return "a constant changed, or a coordinate is out of bounds"
        right = _proportional(_pairs(got[:4]), double) and _proportional(_pairs(got[4:8]), total)
        return "" if right else "wrong points"

    return Call((Buffer(pack(numbers), expect), swap))


def call_projective_scale(draw):
    *parts, factor = draw.elements(7)
    scaled = congruent([part * factor for part in parts], draw.bounds.result)
    return Call((Buffer(pack(parts), scaled), Buffer(pack([factor]))))


def call_protected_select(draw):
    table, start, index = draw.randbytes(16 * 96), draw.randbytes(96), draw.randrange(17)
    (total,) = unpack(start, 96)
    for u, entry in enumerate(unpack(table, 96)):
        total ^= entry & (2**768 // 3 << (u != index))
    result = exactly(pack([total], 96))
    if draw.getrandbits(1):
        both = Buffer(start, result)
        return Call((both, both, Buffer(table), index))
    return Call((draw.output(96, result), Buffer(start), Buffer(table), index))
