"""What every build must have in common with the big-integer model. Each takes a `host.Library`."""

import ctypes
import operator
from functools import wraps

import fourq_model as model
from fourq_lattice import DIGITS
from fourq_model import EIGENVALUES, NEUTRAL, Fp2, G, N, P, number
from fourq_programs import ISOGENOUS_EIGENVALUES
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st
from library.host import (
    BAD_KEYPAIR,
    BAD_ORDER,
    BAD_POINT,
    BAD_PREPARED_KEY,
    BAD_SIGNATURE,
    OK,
    buffer,
    le,
)

ALL = []


def limbs(count):
    """Numbers whose 16-bit pieces are often empty or full, where carries get lost."""
    piece = st.sampled_from([0, 0xFFFF, 0xFFFF, 1, 0x8000, 0x7FFF]) | st.integers(0, 0xFFFF)
    pieces = st.lists(piece, min_size=count, max_size=count)
    return pieces.map(lambda values: sum(v << 16 * i for i, v in enumerate(values)))


def uniform(size):
    return st.integers(0, 2**32).map(lambda seed: number(model.digest("sha512", le(seed))[:size]))


elements = st.sampled_from([0, 1, P - 1, P]) | (limbs(8) | uniform(16)).map(lambda x: x & P)
near_multiples = st.builds(
    lambda q, r: (q * N + r) % 2**256, st.integers(0, 1568), st.integers(-2, 2)
)
scalars = uniform(32) | limbs(16) | near_multiples
points = uniform(32).map(lambda k: k * G)
small = st.integers(0, 391).map(lambda i: model.small_order_points()[i])
curve_points = points | small | st.builds(operator.add, points, small)
messages = st.integers(0, 300).map(lambda n: (model.digest("sha512", le(n)) * 5)[:n])


def holds_for(count, *examples, **strategies):
    """Makes a function of a library and of drawn values a seeded check of a library."""

    def decorate(check):
        @wraps(check)
        def run(lib):
            def attempt(values):
                check(lib, **values)

            test = given(values=st.fixed_dictionaries(strategies))(attempt)
            for values in examples:
                test = example(values=values)(test)
            settings(
                max_examples=count,
                derandomize=True,
                deadline=None,
                database=None,
                phases=[Phase.explicit, Phase.generate],
                report_multiple_bugs=False,
                suppress_health_check=list(HealthCheck),
            )(test)()

        ALL.append(run)
        return run

    return decorate


ONE_BIT_OFF = [{"a": (P ^ 1 << i, 1 << i), "b": (0, P)} for i in range(0, 127, 9)]


@holds_for(100, *ONE_BIT_OFF, a=st.tuples(elements, elements), b=st.tuples(elements, elements))
def field(lib, a, b):
    for prefix, size, x, y in (("fp", 16, Fp2(a[0]), Fp2(b[0])), ("fp2", 32, Fp2(*a), Fp2(*b))):
        raw = [le(re | im << 128)[:size] for re, im in (a, b)]
        inverse = x if x == model.ZERO else model.ONE / x
        unary = {"neg": -x, "sqr": x * x, "inv": inverse}
        for name, expected in {"add": x + y, "sub": x - y, "mul": x * y, **unary}.items():
            for alias in range(3):
                memory = [buffer(bytes(size)), *map(buffer, raw)]
                result, operands = memory[alias], memory[1:]
                getattr(lib, f"{prefix}_{name}")(result, *operands[: 1 if name in unary else 2])
                assert max(number(result.raw[:16]), number(result.raw[16:])) <= P
                getattr(lib, f"{prefix}_canonical")(result)
                assert result.raw == bytes(expected)[:size], (prefix, name)


@holds_for(150, a=scalars, b=scalars, c=scalars)
def modulo_n(lib, a, b, c):
    k = buffer(le(a))
    assert lib.scalar_is_reduced(k) == (a < N)
    lib.scalar_reduce(k)
    assert number(k.raw) == a % N
    lib.scalar_sub_product(k, buffer(le(b % N)), buffer(le(c % N)))
    assert number(k.raw) == (a - b * c) % N


@holds_for(150, k=scalars)
def decomposition(lib, k):
    parts, digits = buffer(le(k)), buffer(bytes(64))
    lib.scalar_decompose(parts)
    a = [number(parts.raw[i : i + 8]) for i in range(0, 32, 8)]
    assert sum(map(operator.mul, a, EIGENVALUES)) % N == k % N
    parts = buffer(le(k))
    lib.scalar_decompose_digits(parts)
    lib.recode_endo(digits, parts)
    total = 0
    for i, digit in enumerate(digits.raw[:DIGITS]):
        entry = sum(e for row, e in enumerate(ISOGENOUS_EIGENVALUES) if (digit | 8) >> row & 1)
        total += (-entry if digit & 0x80 else entry) << i
    assert total % N == k % N


@holds_for(8, {"k": 0}, {"k": N - 1}, {"k": 2**256 - 1}, k=scalars)
def fixed_base(lib, k):
    expected = k * G
    assert lib.output("mul_fixed", 64, le(k)) == bytes(expected)
    assert lib.output("ecdh_keygen_64", 64, le(k)) == bytes(expected)
    assert lib.output("ecdh_keygen_32", 32, le(k)) == expected.compress()


@holds_for(150, *({"k": k} for k in [*range(57), *range(2**256 - 57, 2**256)]), k=scalars)
def splitting(lib, k):
    quotient = buffer(le(k))
    rest = lib.scalar_split(quotient) - 35
    assert -35 <= rest < 37 and 56 * number(quotient.raw) + rest == k


@holds_for(10, {"k": 5, "point": NEUTRAL}, {"k": N, "point": G}, k=scalars, point=curve_points)
def variable_base(lib, k, point):
    assert lib.run("mul_variable", 64, le(k), bytes(point)) == (OK, bytes(k * point))
    inside = 392 * point
    assert lib.run("mul_subgroup", 64, le(k), bytes(inside)) == (OK, bytes(k * inside))


@holds_for(
    8,
    {"k": 0, "m": 0, "point": G},
    {"k": 1, "m": N - 1, "point": G},
    {"k": 2**192 - 2**63, "m": 0, "point": G},
    k=scalars,
    m=scalars,
    point=curve_points,
)
def double_base(lib, k, m, point):
    expected = bytes(k * G + m * point)
    assert lib.run("mul_double_var", 64, le(k), le(m), bytes(point)) == (OK, expected)


@holds_for(60, re=elements | limbs(8), im=elements | limbs(8))
def decoding(lib, re, im):
    for sign in (0, 1 << 255):
        key = le((re | im << 128) ^ sign)
        point = model.decode(key)
        assert lib.run("decode", 64, key) == (
            (OK, bytes(point)) if point else (BAD_POINT, bytes(64))
        )
        if point:
            assert lib.run("encode", 32, bytes(point)) == (OK, key)
        assert (lib.run("ecdh_32", 32, le(1), key)[0] == BAD_POINT) == (point is None)


@holds_for(15, k=scalars, point=curve_points, bit=st.integers(0, 511))
def key_exchange(lib, k, point, bit):
    shared = model.ecdh(le(k), bytes(point))
    expected = (OK, shared) if shared else (BAD_ORDER, bytes(32))
    assert lib.run("ecdh_32", 32, le(k), point.compress()) == expected
    assert lib.run("ecdh_64", 32, le(k), bytes(point)) == expected
    broken = le(number(bytes(point)) ^ 1 << bit, 64)
    if model.decode(broken) is None:
        assert lib.run("ecdh_64", 32, le(k), broken) == (BAD_POINT, bytes(32))
        assert lib.run("mul_variable", 64, le(k), broken) == (BAD_POINT, bytes(64))
        assert lib.run("mul_double_var", 64, le(k), le(k), broken) == (BAD_POINT, bytes(64))
        assert lib.run("encode", 32, broken) == (BAD_POINT, bytes(32))


@holds_for(1, point=points.filter(lambda point: point != NEUTRAL))
def every_small_order(lib, point):
    assert lib.check_subgroup(point.compress()) == OK
    assert lib.run("decode_key", 64, point.compress()) == (OK, bytes(point))
    for other in model.small_order_points():
        assert lib.verify(bytes(64), other.compress(), b"", 0) == BAD_ORDER
        assert lib.check_subgroup(other.compress()) == BAD_ORDER
        assert lib.run("decode_key", 64, other.compress()) == (BAD_ORDER, bytes(64))
        assert lib.run("prepare_key", 1576, other.compress()) == (BAD_ORDER, bytes(1576))
        assert lib.run("ecdh_64", 32, bytes(point)[:32], bytes(other)) == (BAD_ORDER, bytes(32))
        assert (lib.check_subgroup((point + other).compress()) == OK) == (other == NEUTRAL)


@holds_for(1, start=st.just(1))
def lookalikes_of_small_order(lib, start):
    """The quick filter reads only the low bytes of y, which these keys share with the neutral."""
    keys = [key for i in range(start, 12) if model.decode(key := le(1 + (i << 16) + (i << 128)))]
    assert keys
    for key in keys:
        assert lib.verify(bytes(64), key, b"", 0) == BAD_SIGNATURE


@holds_for(1, data=st.just(bytes(range(256)) * 2))
def hashing(lib, data):
    for length in range(400):
        state, digest = buffer(bytes(200)), buffer(bytes(64))
        lib.hash_init(state)
        first, second = sorted((length * 7 // 11, min(length, 128)))
        for piece in (data[:first], data[first:second], data[second:length]):
            lib.hash_update(state, piece, len(piece))
        lib.hash_final(state, digest)
        assert digest.raw == model.digest(lib.hash, data[:length]), length
        assert state.raw == bytes(200)


@holds_for(6, secret=uniform(32).map(le), message=messages, bit=st.integers(0, 511))
def signatures(lib, secret, message, bit):
    keys = lib.output("sign_keygen", 96, secret)
    assert keys == model.sign_keypair(lib.hash, secret)
    signature = lib.output("sign", 64, keys, message, len(message))
    assert signature == model.sign(lib.hash, secret, message)
    assert lib.verify(signature, keys[32:], message, len(message)) == OK
    value = number(signature)
    for forged in (value ^ 1 << bit, value + (N << 256)):
        assert lib.verify(le(forged, 64), keys[32:], message, len(message)) == BAD_SIGNATURE
    digest = model.digest(lib.hash, message)
    assert (
        lib.verify_prehashed(lib.output("sign_prehashed", 64, keys, digest), keys[32:], digest)
        == OK
    )


@holds_for(3, secret=uniform(32).map(le), bit=st.integers(0, 511))
def key_pairs(lib, secret, bit):
    """Whatever follows a whole pair of 64 bytes, it signs. A damaged one never does."""
    keys, other = (lib.output("sign_keygen", 96, data) for data in (secret, le(bit)))
    signature = model.sign(lib.hash, secret, other[:64])
    pairs = [le(number(keys[:64]) ^ 1 << bit, 64), secret + bytes(32), secret + other[32:64]]
    for seal in (keys[64:], other[64:], bytes(32), b"\xff" * 32):
        assert lib.run("sign_prehashed", 64, keys[:64] + seal, other) == (OK, signature)
        for pair in pairs:
            assert lib.run("sign", 64, pair + seal, other, 64) == (BAD_KEYPAIR, bytes(64))


def signed_under(lib, torsion, secret, message):
    """A key of mixed order and a signature, with whether that is valid."""
    key = secret * G + torsion
    commitment, r = (secret * secret * G).compress(), secret * secret
    h = number(model.digest(lib.hash, commitment + key.compress() + message)[:32]) % N
    return key.compress(), commitment + le((r - secret * h) % N), h * torsion == NEUTRAL


order_2 = st.just(model.Point(Fp2(0), Fp2(-1)))


@holds_for(8, torsion=st.just(NEUTRAL) | order_2 | small, secret=uniform(30), message=messages)
def prepared_keys(lib, torsion, secret, message):
    key, signature, valid = signed_under(lib, torsion, secret, message)
    assert lib.run("prepare_key", 1576, key) == (OK, model.prepare_key(key))
    prepared = buffer(bytes(1536) + key + bytes(8))
    assert lib.prepare_key(prepared, ctypes.byref(prepared, 1536)) == OK
    assert prepared.raw == model.prepare_key(key)
    for verify in (lib.verify_prepared, lib.verify_prepared_flash):
        verdict = verify(signature, prepared, message, len(message))
        assert verdict == lib.verify(signature, key, message, len(message))
        assert verdict == (OK if valid else BAD_SIGNATURE)
        twin = le(number(signature) + (N << 256), 64)
        assert verify(twin, prepared, message, len(message)) == BAD_SIGNATURE


@holds_for(1, secret=uniform(30))
def damaged_prepared_keys(lib, secret):
    """A table of zeroes sends every sum to (0, 0), which would encode as the zero signature."""
    prepared = model.prepare_key((secret * G).compress())
    for blank in (bytes(1576), b"\xff" * 1576, prepared[:1568] + bytes(8)):
        assert lib.verify_prepared(bytes(64), buffer(blank), b"", 0) == BAD_PREPARED_KEY
    hollow = buffer(bytes(1536) + prepared[1536:])
    assert lib.verify_prepared(bytes(64), hollow, b"", 0) == BAD_SIGNATURE


@holds_for(6, secret=uniform(30), message=messages, piece=st.integers(1, 130))
def streams(lib, secret, message, piece):
    key, signature, _ = signed_under(lib, NEUTRAL, secret, message)
    prepared = buffer(model.prepare_key(key))

    def verdicts(first, last, text=message):
        state = buffer(bytes(232))
        lib.verify_init(state, first, key)
        for at in range(0, len(text), piece):
            lib.verify_update(state, text[at:], min(piece, len(text) - at))
        return {
            lib.verify_final(buffer(state.raw), last, key),
            lib.verify_final_prepared(buffer(state.raw), last, prepared),
            lib.verify_final_prepared_flash(buffer(state.raw), last, prepared),
        }

    assert verdicts(signature, signature) == {OK}
    assert verdicts(signature, signature, message + b"!") == {BAD_SIGNATURE}
    assert verdicts(signature, bytes(32) + signature[32:]) == {BAD_SIGNATURE}
    # Without the secret: hash any R, and then offer the one that the equation gives.
    h = number(model.digest(lib.hash, bytes(32) + key + message)[:32])
    forged = (G + h % N * model.decode(key)).compress() + le(1)
    assert verdicts(bytes(64), forged) == {BAD_SIGNATURE}


@holds_for(1, secret=uniform(32).map(le), point=points)
def overlapping_buffers(lib, secret, point):
    """Each output lies over each input, at several shifts, with everything at odd addresses."""
    keys, short, full = lib.output("sign_keygen", 96, secret), point.compress(), bytes(point)
    calls = [
        ("ecdh_keygen_32", 32, secret),
        ("ecdh_keygen_64", 64, secret),
        ("ecdh_32", 32, secret, short),
        ("ecdh_64", 32, secret, full),
        ("sign_keygen", 96, secret),
        ("sign_prehashed", 64, keys, full),
        ("decode", 64, short),
        ("decode_key", 64, short),
        ("encode", 32, full),
        ("mul_fixed", 64, secret),
        ("mul_variable", 64, secret, full),
        ("mul_double_var", 64, secret, short, full),
    ]
    for name, size, *inputs in calls:
        expected = lib.output(name, size, *inputs)
        for target in range(len(inputs)):
            for offset, shift in ((1, 0), (2, -31), (3, 5), (1, -32)):
                memory = buffer(bytes(1024))
                places = [256 * i + 64 + offset for i in range(len(inputs))]
                for place, data in zip(places, inputs, strict=True):
                    memory[place : place + len(data)] = data
                out = places[target] + shift
                before = memory.raw
                getattr(lib, name)(*(ctypes.byref(memory, place) for place in (out, *places)))
                assert memory.raw == before[:out] + expected + before[out + size :], name
