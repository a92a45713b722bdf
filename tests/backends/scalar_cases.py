"""Calls of the routines in scalar.h."""

import operator
import struct

from backends.calls import Buffer, Call, anything, exactly, pack
from fourq_lattice import DIGITS, WEIGHTS, WEIGHTS_CONSTANT
from fourq_model import EIGENVALUES, N


def _number(draw, size):
    return draw.up_to(256**size - 1)


def _size(draw):
    return 8 * draw.randint(1, 4)


def call_bignum_mul(draw):
    m, n = _size(draw), _size(draw)
    a, b = _number(draw, m), _number(draw, n)
    result = draw.output(m + n, exactly(pack([a * b], m + n)))
    return Call((result, Buffer(pack([a], m)), m, Buffer(pack([b], n)), n), (m, n))


def _accumulate(draw, sign):
    size = _size(draw)
    r, a = _number(draw, size), _number(draw, size)
    carry, total = divmod(r + sign * a, 256**size)
    result = Buffer(pack([r], size), exactly(pack([total], size)))
    return Call((result, Buffer(pack([a], size)), size), size, abs(carry))


def call_bignum_add(draw):
    return _accumulate(draw, 1)


def call_bignum_sub(draw):
    return _accumulate(draw, -1)


def _scalar(draw):
    near_multiple = N * draw.randint(1, 2**256 // N - 1) + draw.randint(-2, 2)
    return near_multiple if draw.random() < 0.2 else _number(draw, 32)


def _becomes(k, expected):
    return Buffer(pack([k], 32), exactly(pack([expected], 32)))


def call_scalar_reduce(draw):
    k = _scalar(draw)
    return Call((_becomes(k, k % N),))


def call_scalar_reduce_times(draw):
    k, factor = _scalar(draw), draw.choice((1, 7, 392, 1024))
    return Call((_becomes(k, k % N * factor), factor), factor)


def call_scalar_sub_product(draw):
    r, a, b = draw.several(3, N - 1)
    if a and draw.random() < 0.3:  # a product near a multiple of N, where the quotient changes
        b = draw.randint(-2, 2) * pow(a, -1, N) % N
    return Call((_becomes(r, (r - a * b) % N), Buffer(pack([a], 32)), Buffer(pack([b], 32))))


def call_scalar_make_odd(draw):
    k = _scalar(draw)
    even = 1 - k % N % 2
    return Call((_becomes(k, N - k % N if even else k % N),), returns=even)


def call_scalar_is_reduced(draw):
    k = draw.choice((_scalar(draw), draw.up_to(N), N + draw.randint(-2, 2)))
    return Call((Buffer(pack([k], 32)),), returns=int(k < N))


def _decompose(draw, signed):
    k = _scalar(draw)

    def expect(data):
        a = struct.unpack("<4q" if signed else "<4Q", data)
        total = sum(map(operator.mul, a, EIGENVALUES))
        return "" if (total - k) % N == 0 else "not a decomposition"

    return Call((Buffer(pack([k], 32), expect),))


def call_scalar_decompose(draw):
    return _decompose(draw, signed=False)


def call_scalar_decompose_signed(draw):
    return _decompose(draw, signed=True)


def call_scalar_decompose_digits(draw):
    k = _scalar(draw)

    def expect(data):
        a = struct.unpack("<4Q", data)
        total = sum(map(operator.mul, a, WEIGHTS), WEIGHTS_CONSTANT)
        return "" if max(a) < 2**DIGITS and (total - k) % N == 0 else "not a decomposition"

    return Call((Buffer(pack([k], 32), expect),))


def _digits(draw, count, signs_from, rows, value_of_rows, expected):
    """Digits with the signs that `signs_from` dictates, whose rows of bits stand for `expected`."""
    signs = [1 if signs_from >> (i + 1) & 1 else -1 for i in range(count - 1)] + [1]

    def expect(digits):
        if [-1 if digit & 0x80 else 1 for digit in digits] != signs:
            return "wrong signs"
        if any((digit & 0x7F) >> rows for digit in digits):
            return "an index is out of range"
        sums = [
            sum(s * (digits[i] >> r & 1) << i for i, s in enumerate(signs)) for r in range(rows)
        ]
        return "" if value_of_rows(sums) == expected else "wrong indices"

    return draw.output(count, expect)


def call_recode_endo(draw):
    a = [_number(draw, 8) for _ in range(4)]
    rows = {1: a[0] ^ a[3], 2: a[1] ^ a[3], 4: a[2] ^ a[3], 0x80: a[3]}
    digits = bytes(sum(bit for bit, row in rows.items() if row >> i & 1) for i in range(64))
    return Call((draw.output(64, exactly(digits)), Buffer(pack(a, 8))))


def call_recode_comb(draw):
    k, count = draw.up_to(N) | 1, draw.comb_rounds * draw.v

    def joined(rows):
        return sum(row << (r * count) for r, row in enumerate(rows))

    digits = _digits(draw, count, k, draw.w - 1, joined, k >> count)
    return Call((digits, Buffer(pack([k], 32), anything)))
