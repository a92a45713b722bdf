import ctypes
import functools
import itertools
import random
import subprocess

import koblitz_constants
import koblitz_model as model
import pytest
from commands import ROOT
from host.leaks import leaks
from tiers import full

from fourqbench.plan.schemes import find_scheme

LIBRARY = ROOT / "lib" / "koblitz149"
CASES = find_scheme("koblitz149").cases
POINT = CASES[0].inputs[1]
TOP = 2**127 - 1
AUTO, PORTABLE = 1, 2
BUILDS = [*itertools.product((2, 3, 4), (1, 2), [AUTO]), (3, 1, PORTABLE)]


def scalar(r0, r1):
    return r0.to_bytes(16, "little") + r1.to_bytes(16, "little")


def arguments(w, direction, backend):
    macros = {"W": w, "DIRECTION": direction, "BACKEND": backend}
    return [
        *("-O2", "-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{LIBRARY}/include"),
        *(f"-DKOBLITZ149_{name}={value}" for name, value in macros.items()),
        *LIBRARY.glob("src/*.c"),
    ]


@pytest.fixture(
    scope="module",
    params=[pytest.param(build, marks=() if build in BUILDS[3::3] else full) for build in BUILDS],
    ids=str,
)
def multiply(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("koblitz") / "library.so"
    subprocess.run(["gcc", *arguments(*request.param), "-shared", "-fPIC", "-o", path], check=True)
    library = ctypes.CDLL(path)

    def call(secret, point):
        buffer = ctypes.create_string_buffer(point, 96)  # the result overwrites the point
        if library.koblitz149_mul(buffer, secret, buffer) == 0:
            return buffer.raw
        assert buffer.raw == bytes(96)
        return None

    return call


@functools.cache
def expected(r0, r1):
    return model.encode(model.multiply(r0, r1, model.decode(POINT)))


def test_the_constants_match_their_generator():
    assert koblitz_constants.OUTPUT.read_text() == koblitz_constants.header()


def test_the_model_gives_a_known_answer():
    secret = CASES[0].inputs[0]
    parts = (int.from_bytes(secret[i : i + 16], "little") for i in (0, 16))
    assert expected(*parts) == CASES[0].outputs[0]


def test_only_zero_annihilates_the_point_near_the_range_of_scalars():
    """What lets the left-to-right method do without the complete addition."""
    norm = koblitz_constants.norm
    a, b = koblitz_constants.times_tau((1, 0), 149)  # tau^149 - 1 annihilates every point
    u, v = (model.ORDER, 0), ((a - 1) * pow(b, -1, model.ORDER) % model.ORDER, 1)
    while True:  # Lagrange's reduction of the lattice of annihilators
        u, v = sorted((u, v), key=norm, reverse=True)
        times = (norm((u[0] + v[0], u[1] + v[1])) - norm(u)) // (2 * norm(v))
        if times == 0:
            break
        u = (u[0] - times * v[0], u[1] - times * v[1])
    assert norm(v) >= model.ORDER  # so a combination with a factor above 4 is far out of range
    steps = itertools.product(range(-4, 5), repeat=2)
    lattice = [(i * u[0] + j * v[0], i * u[1] + j * v[1]) for i, j in steps]
    assert [e for e in lattice if min(e) > -1000 and max(e) < TOP + 1000] == [(0, 0)]


def test_known_answers(multiply):
    assert [multiply(*case.inputs) for case in CASES] == [case.outputs[0] for case in CASES]


def test_edge_and_random_scalars(multiply):
    source = random.Random(1)
    pairs = [*itertools.product(range(9), range(5)), (TOP, TOP), (0, TOP), (TOP, 0), (TOP - 1, 1)]
    pairs += [(2**48, 2**96), (2**96 - 1, 2**48 - 1)]
    pairs += [(source.getrandbits(127), source.getrandbits(127)) for _ in range(6)]
    for pair in pairs:
        assert multiply(scalar(*pair), POINT) == expected(*pair), pair


def test_products_commute(multiply):
    source = random.Random(2)
    for _ in range(40):
        a, b = (scalar(source.getrandbits(127), source.getrandbits(127)) for _ in "ab")
        assert multiply(a, multiply(b, POINT)) == multiply(b, multiply(a, POINT)) is not None


def test_refusals(multiply):
    (x0, x1), y = model.decode(POINT)
    unreduced = model.encode(((x0 ^ koblitz_constants.F, x1), y))
    order_two = model.encode(((0, 0), (1, 1)))
    off_curve = [bytes([*POINT[:i], POINT[i] ^ 1, *POINT[i + 1 :]]) for i in range(0, 96, 8)]
    for point in (unreduced, order_two, *off_curve):
        assert multiply(scalar(5, 7), point) is None
    for pair in ((0, 0), (2**127, 1), (1, 2**127)):
        assert multiply(scalar(*pair), POINT) is None


def leaks_of(folder, build, flag):
    call = "koblitz149_mul(result, scalar, point)"
    return leaks(folder, "koblitz149.h", call, [*arguments(*build), flag], POINT)


@pytest.mark.parametrize(
    ("build", "level"),
    [
        pytest.param(
            build, level, marks=[] if (build, level) == (BUILDS[3], "-O2") else pytest.mark.full
        )
        for build in BUILDS
        for level in ("-O2", "-Os", "-O3")
    ],
    ids=str,
)
def test_the_scalar_decides_no_branch_or_address_and_is_wiped(tmp_path, build, level):
    assert leaks_of(tmp_path, build, level) == (False, False)


def test_planted_leaks_are_caught(tmp_path):
    assert leaks_of(tmp_path, (3, 1, AUTO), "-DPLANT") == (True, True)
