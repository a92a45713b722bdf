"""The library on the host against the model, at each limb size, and as other builds meet it."""

import ctypes
import itertools
import os
import random
import subprocess
import sys

import mukummer_constants as constants
import mukummer_model as model
import pytest
from commands import ROOT
from mukummer_model import GENERATOR, THETA, N, P, pack
from mukummer_vectors import flipped, key_of, scalar, with_element

from fourqbench import elf
from fourqbench.build import pio

LIBRARY, FOURQ = ROOT / "lib" / "mukummer", ROOT / "lib" / "fourq"
DRIVER = ROOT / "tests" / "mukummer" / "driver.c"
OK, BAD_POINT, BAD_RESULT, BAD_SIGNATURE, BAD_KEYPAIR = range(5)
ORDER_TWO = [
    (model.times(model.poly((-a, 1)), model.poly((-b, 1))), ())
    for a, b in itertools.combinations(model.ROOTS[1:], 2)
]


def compile_library(output, *flags):
    names = ("fp.c", "scalar.c", "word.c", "backend/wipe_registers.c")
    shared = (FOURQ / "src" / name for name in names)
    subprocess.run(
        [
            *("gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"),
            *(f"-I{LIBRARY}/include", f"-I{FOURQ}/src", "-DFOURQ_BACKEND=FOURQ_BACKEND_PORTABLE"),
            *(*LIBRARY.glob("src/*.c"), *shared, *flags, "-o", output),
        ],
        check=True,
    )
    return output


class Library:
    def __init__(self, path):
        self.code = ctypes.CDLL(path)

    def run(self, name, size, *inputs):
        """The output, or the reason for a refusal. The output overwrites the last input."""
        output = ctypes.create_string_buffer(inputs[-1].ljust(size, b"\xa5"))
        status = getattr(self.code, f"mukummer_{name}")(output, *inputs[:-1], output)
        if status == OK or name == "sign_keygen":
            return output.raw[:size]
        assert output.raw[:size] == bytes(size)
        return status

    def sign(self, keys, message):
        both = ctypes.create_string_buffer(message.ljust(48))
        status = self.code.mukummer_sign(both, keys, both, ctypes.c_size_t(len(message)))
        assert status == OK or both.raw[:48] == bytes(48)
        return status or both.raw[:48]

    def verify(self, key, message, signature):
        return self.code.mukummer_verify(signature, key, message, ctypes.c_size_t(len(message)))


@pytest.fixture(
    scope="module", params=[64, *(pytest.param(bits, marks=pytest.mark.full) for bits in (16, 32))]
)
def library(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("mukummer") / "library.so"
    flags = ("-O1", "-shared", "-fPIC", f"-DFOURQ_WORD_BITS={request.param}")
    return Library(compile_library(path, *flags))


def any_point(source):
    """A point of the whole Jacobian, so mostly of order 2N."""
    return next(filter(None, (model.decompress(source.randbytes(32)) for _ in range(200))))


def test_key_exchange_agrees_with_the_model(library):
    source = random.Random(1)
    for _ in range(5):
        secret, peer = source.randbytes(32), any_point(source)
        assert library.run("ecdh_keygen", 48, secret) == model.exchange(secret)
        assert library.run("ecdh", 48, secret, key_of(peer)) == model.exchange(secret, peer)


def test_both_sides_get_the_same_secret(library):
    source = random.Random(2)
    for _ in range(100):
        a, b = source.randbytes(32), source.randbytes(32)
        ours = library.run("ecdh", 48, a, library.run("ecdh_keygen", 48, b))
        assert len(ours) == 48
        assert ours == library.run("ecdh", 48, b, library.run("ecdh_keygen", 48, a))


def test_a_key_of_order_2n_tells_nothing_of_the_secret(library):
    for k, point in itertools.product(map(scalar, (4, 5, N - 1, N + 2, 2**251 - 1)), ORDER_TWO):
        honest = library.run("ecdh", 48, k, key_of(GENERATOR))
        assert library.run("ecdh", 48, k, key_of(model.add(GENERATOR, point))) == honest
        assert honest == model.wrap(model.project(model.multiply(model.number(k), GENERATOR)))


def test_key_exchange_refuses(library):
    key, (a, b, c, d) = key_of(GENERATOR), THETA
    for bad in (*(flipped(key, bit) for bit in range(384)), bytes(48), pack([P] * 3)):
        assert library.run("ecdh", 48, scalar(5), bad) == BAD_POINT
    for node in ((a, b, c, d), (b, a, d, c), (c, d, a, b), (d, c, b, a)):
        for k in (4, 5):
            assert library.run("ecdh", 48, scalar(k), model.wrap(node)) == BAD_RESULT
    for point in ORDER_TWO:
        assert library.run("ecdh", 48, scalar(N), key_of(model.add(GENERATOR, point))) == BAD_RESULT
    for k in (0, N, 2 * N, 2**251):
        assert library.run("ecdh_keygen", 48, scalar(k)) == BAD_RESULT


def test_jacobian_multiples_agree_with_the_model(library):
    source = random.Random(3)
    edges = [*range(6), *range(N - 3, N + 4), 2 * N - 1, 2**256 - 1]
    pairs = [(scalar(k), GENERATOR) for k in edges]
    pairs += [(scalar(k), any_point(source)) for k in (1, 2, N - 1, N, N + 1)]
    pairs += [(source.randbytes(size).ljust(32, b"\0"), any_point(source)) for size in range(1, 33)]
    for k, point in pairs:
        product = library.run("mul_jacobian", 64, k, pack(model.coordinates(point)))
        assert product == (model.mul_jacobian(k, point) or BAD_RESULT), k


def test_jacobian_points_are_validated(library):
    point = pack(model.coordinates(GENERATOR))
    bad = [flipped(point, bit) for bit in range(0, 512, 3)]
    for data in (*bad, *(with_element(point, i, P) for i in range(4))):
        assert library.run("mul_jacobian", 64, scalar(5), data) == BAD_POINT
    for small in ORDER_TWO:
        data = pack(model.coordinates(small))
        assert library.run("mul_jacobian", 64, scalar(5), data) in (BAD_POINT, BAD_RESULT)


def test_signatures_agree_with_the_model(library):
    source = random.Random(4)
    for length in (0, 1, 103, 104, 105, 135, 136, 137, 272, 1000):
        secret, message = source.randbytes(32), source.randbytes(length)
        key = model.sign_keygen(secret)
        keys = library.run("sign_keygen", 96, secret)
        assert keys == model.sign_keypair(secret)
        assert library.sign(keys, message) == model.sign(secret, key, message)


def test_only_a_whole_key_pair_signs(library):
    keys, other = (library.run("sign_keygen", 96, scalar(k)) for k in (1, 2))
    damaged = [flipped(keys[:64], bit) for bit in range(0, 512, 51)]
    for seal in (keys[64:], other[64:], bytes(32)):
        assert library.sign(keys[:64] + seal, b"text") == library.sign(keys, b"text") != BAD_KEYPAIR
        for pair in (*damaged, keys[:32] + bytes(32), keys[:32] + other[32:64]):
            assert library.sign(pair + seal, b"text") == BAD_KEYPAIR


def test_signatures_verify_until_one_bit_changes(library):
    source = random.Random(5)
    for bit in range(384):
        keys, message = library.run("sign_keygen", 96, source.randbytes(32)), source.randbytes(48)
        key, signature = keys[32:64], library.sign(keys, message)
        assert library.verify(key, message, signature) == OK
        assert library.verify(key, message, flipped(signature, bit)) == BAD_SIGNATURE
        assert library.verify(key, flipped(message, bit), signature) == BAD_SIGNATURE
        assert library.verify(flipped(key, bit % 256), message, signature) != OK
    twin = signature[:16] + scalar(model.number(signature[16:]) + N)
    assert library.verify(key, message, twin) == BAD_SIGNATURE


def test_the_library_and_the_model_accept_the_same_keys(library):
    source = random.Random(6)
    keys = [source.randbytes(32) for _ in range(300)]
    # Halves that spell 0 as p, a root of f, a double root, and the points of order 2.
    for u, bit in itertools.product(range(1, 9), (0, 1)):
        halves = [(u, 0), (u, P), (0, u), (P, u), (u * u, 2 * u), (u, P - 1 - u)]
        keys += [pack((2 * u0, 2 * u1 + bit)) for u0, u1 in halves]
    keys += map(model.compress, ORDER_TWO)
    verdicts = [library.verify(key, b"", bytes([1] * 48)) for key in keys]
    assert verdicts == [BAD_SIGNATURE if model.decompress(key) else BAD_POINT for key in keys]
    assert verdicts.count(BAD_SIGNATURE) > 50


def twist_key():
    """The surface holds the image of every u with v1^2 in Fp. A non-square is on the twist."""
    for u0 in itertools.count(2):
        r0, r1 = model.divide(model.F, (u0, 1, 1))[1]
        a, b = 1 - 4 * u0, 2 * r1 - 4 * r0
        if root := model.square_root(b * b - 4 * a * r1 * r1):
            t = (root - b) * pow(2 * a, -1, P)
            if model.square_root(t) is None:
                general = (1, 1, u0, u0 + t + r0 * pow(u0, -1, P))
                rows = constants.to_surface()
                image = [sum(x * y for x, y in zip(row, general, strict=True)) for row in rows]
                return model.wrap(constants.stored(image))
    return None


def test_the_twist_has_order_16_times_a_prime(library):
    """The orders are p^2 + 1 + s2 -+ s1 (p + 1) with |s2| <= 6 p, which leaves few candidates."""
    near, key = (P * P + 1 - 16 * N) // (P + 1), twist_key()
    orders = [N + 2 * s1 * (P + 1) // 16 for s1 in range(near - 7, near + 8)]
    neighbours = {n: {library.run("ecdh", 48, scalar(n + d), key) for d in (-1, 1)} for n in orders}
    (order,) = [n for n in orders if n % 2 and len(neighbours[n]) == 1]
    assert order > 2**249
    assert all(pow(base, order - 1, order) == 1 for base in (2, 3, 5, 7, 11))


@pytest.mark.parametrize("plant", [False, pytest.param(True, marks=pytest.mark.full)])
def test_under_the_sanitizers(tmp_path, plant):
    flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", *["-DPLANT"] * plant]
    program = compile_library(tmp_path / "driver", DRIVER, *flags)
    environment = os.environ | {"ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run([program], capture_output=True, text=True, env=environment)
    assert (done.returncode != 0, "heap-buffer-overflow" in done.stderr) == (plant, plant)


@pytest.mark.full
def test_cmake(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.16)\nproject(app C)\n"
        f'add_subdirectory("{LIBRARY}" mukummer)\nadd_executable(app "{DRIVER}")\n'
        "target_link_libraries(app PRIVATE mukummer::mukummer)\n"
    )
    for command in (["cmake", "-B", "build"], ["cmake", "--build", "build"], ["build/app"]):
        subprocess.run(command, cwd=tmp_path, check=True)


@pytest.mark.full
def test_platformio_builds_the_example_in_the_manual(tmp_path):
    example = (ROOT / "docs" / "mukummer.md").read_text().split("```c\n")[1].split("```")[0]
    (tmp_path / "src").mkdir()
    (tmp_path / "src" / "main.c").write_text(
        example + "uint8_t b[48];\nint main(void) { return accept(b, b, b, b, b); }\n"
    )
    (tmp_path / "platformio.ini").write_text(
        f"[env:app]\nplatform = symlink://{ROOT}/pio_platform\nboard = atmega128\n"
        f"lib_deps =\n  symlink://{FOURQ}\n  symlink://{LIBRARY}\n"
    )
    environment = pio.environment() | {"PLATFORMIO_CORE_DIR": str(tmp_path / "core")}
    command = [sys.executable, "-m", "platformio", "run"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert "mukummer_avr_scale" in elf.symbols(tmp_path / ".pio/build/app/firmware.elf")
