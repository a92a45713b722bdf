"""NEON's private routines on limbs at their stated bounds, which whole operands seldom give."""

import struct

import pytest
from arm.builds import HERE, Build, Emulated, with_fault
from backends.calls import pack, unpack
from backends.operands import Operands
from backends.point_cases import _add, _double, _pairs
from fourq_model import P
from tiers import full

WIDTHS, SLACK = (26, 26, 26, 26, 23), (0, 2**13, 0, 0, 0)
SIZES = [(0, 1)] * 3 + [(-2, 1), (0, 2)]  # of x, y, z, ta and tb


def limits(low, high):
    """Of each limb, in a sum of `high` products less `-low` products."""
    ends = [(-slack, 2**width - 1 + slack) for width, slack in zip(WIDTHS, SLACK, strict=True)]
    return [(high * least + low * most, high * most + low * least) for least, most in ends]


def part(draw, size):
    """Limbs at their limits, or next to a multiple of their base, where carries ripple."""
    side = draw.choice((0, 1, None, None, None))
    limbs = []
    for width, ends in zip(WIDTHS, limits(*size), strict=True):
        near = (draw.randint(*size) << width) + draw.choice((-2, -1, -1, 0, 0, 1))
        limbs.append(min(max(near, ends[0]), ends[1]) if side is None else ends[side])
    return limbs


def element(draw, size):
    pairs = zip(part(draw, size), part(draw, size), strict=True)
    return struct.pack("<10i", *(limb for pair in pairs for limb in pair))


def parts(data):
    return [limbs[lane::2] for limbs in struct.iter_unpack("<10i", data) for lane in (0, 1)]


def values(data):
    return [sum(limb << 26 * i for i, limb in enumerate(limbs)) % P for limbs in parts(data)]


def point(data):
    x, y, z, ta, tb = _pairs(values(data))
    return x, y, z, ta * tb


def outputs(build, operation, calls, size):
    program = Emulated(build, HERE / "neon_limbs" / "adapter.c")
    return [answer.outputs[0] for answer in program.call((operation, c, [size]) for c in calls)]


def check_packing(build, count):
    draw = Operands("pack")
    calls = [[element(draw, draw.choice(SIZES))] for _ in range(count)]
    for (limbs,), packed in zip(calls, outputs(build, "pack", calls, 32), strict=True):
        assert max(unpack(packed)) <= P, "packed wrongly"
        assert [value % P for value in unpack(packed)] == values(limbs), "packed wrongly"


@pytest.mark.parametrize("count", [1000, pytest.param(50_000, marks=full)])
def test_packing(count):
    check_packing(Build("armv7_neon"), count)


@full
def test_a_planted_lack_of_carries_is_caught(tmp_path):
    root = with_fault(tmp_path, "backend/armv7_neon/limbs.inc", ".rept 2", ".rept 1")
    with pytest.raises(AssertionError, match="packed wrongly"):
        check_packing(Build("armv7_neon", root=root), 50_000)


@pytest.mark.parametrize("count", [100, pytest.param(5000, marks=full)])
@pytest.mark.parametrize("operation", ["double", "add"])
def test_formulas_keep_their_bounds(operation, count):
    draw = Operands(operation)
    calls = [
        [b"".join(element(draw, size) for size in SIZES), pack(draw.several(8, P))]
        for _ in range(count)
    ]
    results = outputs(Build("armv7_neon"), operation, calls, 200)
    for (before, entry), after in zip(calls, results, strict=True):
        q = point(before)
        expected = _add(q, _pairs(unpack(entry))) if operation == "add" else _double(q)
        assert point(after) == expected
        for n, limbs in enumerate(parts(after)):
            ranges = zip(limbs, limits(*SIZES[n // 2]), strict=True)
            assert all(least <= limb <= most for limb, (least, most) in ranges)
