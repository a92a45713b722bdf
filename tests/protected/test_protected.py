"""The protected functions against the big-integer model, on the host."""

import ctypes
import random
import subprocess
from functools import cache

import fourq_model as model
import pytest
from commands import ROOT
from data_tables import library_figures
from fourq_lattice import randomizers
from fourq_model import EIGENVALUES, NEUTRAL, G, N, number
from library.host import (
    BAD_KEYPAIR,
    BAD_ORDER,
    BAD_POINT,
    LIBRARY,
    OK,
    WARNINGS,
    buffer,
    le,
    with_fault,
)
from protected.rig import (
    BAD_CONTEXT,
    BAD_RANDOM,
    DIGITS,
    ENTRIES,
    SWITCHES,
    Build,
    Context,
    Source,
    State,
    affine,
)

MANUAL = ROOT / "docs" / "protection.md"
SECRET = model.digest("sha512", b"secret")[:32]
PEER = 0xC0FFEE * G
MESSAGE = model.digest("sha512", b"message")
EDGES = [0, 1, 2, N - 1, N, N + 1, 2**255, 2**256 - 1]

BUILDS = {
    "full": {"protection": "full", "opt": "-O2"},
    "full-table": {"protection": "full_table", "word_bits": 16},
}


@pytest.fixture(scope="module", params=BUILDS)
def lib(request, tmp_path_factory):
    return Build(tmp_path_factory.mktemp("protected"), **BUILDS[request.param])


@cache
def calls():
    """Each function's arguments between its output and its context, and its plain twin's output."""
    public, shared = number(SECRET) * G, model.ecdh(SECRET, bytes(PEER))
    keys = model.sign_keypair("sha512", SECRET)
    signature = model.sign("sha512", SECRET, MESSAGE)
    return {
        "ecdh_keygen_32": ((SECRET,), public.compress()),
        "ecdh_keygen_64": ((SECRET,), bytes(public)),
        "ecdh_32": ((SECRET, PEER.compress()), shared),
        "ecdh_64": ((SECRET, bytes(PEER)), shared),
        "sign_keygen": ((SECRET,), keys),
        "sign": ((keys, MESSAGE, len(MESSAGE)), signature),
        "sign_prehashed": ((keys, MESSAGE), signature),
    }


def run(lib, name, context):
    inputs, expected = calls()[name]
    return lib.run(f"{name}_protected", len(expected), *inputs, context.pointer)


def answer(name, context):
    """The model's output for the call that the context has just served."""
    if name not in ("sign", "sign_prehashed"):
        return calls()[name][1]
    noise = bytes(96) if context.switched_off & SWITCHES["hedging"] else context.noise
    return model.sign("sha512", SECRET, MESSAGE, noise)


def assert_right(lib, name, context):
    assert run(lib, name, context) == (OK, answer(name, context))


def assert_refused(lib, name, context, status):
    assert run(lib, name, context) == (status, bytes(len(calls()[name][1])))


def constant(byte):
    return lambda length: bytes([byte]) * length


def any_randomness_gives_the_right_output(lib):
    for context in (Context(1), Context(fill=constant(0)), Context(fill=constant(0xFF))):
        for name in calls():
            assert_right(lib, name, context)


def outputs_may_overlap_inputs(lib):
    for name, (inputs, expected) in calls().items():
        for index, data in enumerate(inputs[:2]):
            memory, context = buffer(data.ljust(96)), Context()
            arguments = [*inputs[:index], memory, *inputs[index + 1 :], context.pointer]
            assert getattr(lib, f"{name}_protected")(memory, *arguments) == OK
            assert memory.raw[: len(expected)] == answer(name, context)


def signatures_vary_and_verify(lib):
    context, key = Context(), model.sign_keygen("sha512", SECRET)
    signatures = {run(lib, "sign", context)[1] for _ in range(3)}
    assert len({signature[:32] for signature in signatures} - {calls()["sign"][1][:32]}) == 3
    assert all(lib.verify(signature, key, MESSAGE, 64) == OK for signature in signatures)


def only_a_whole_key_pair_signs(lib):
    keys, context = model.sign_keypair("sha512", SECRET), Context()
    result = lib.run("sign_protected", 64, keys[:64] + bytes(32), MESSAGE, 64, context.pointer)
    assert result == (OK, answer("sign", context))
    for damaged in (SECRET + bytes(64), SECRET + PEER.compress() + keys[64:]):
        result = lib.run("sign_protected", 64, damaged, MESSAGE, 64, context.pointer)
        assert result == (BAD_KEYPAIR, bytes(64))


def bad_peers_are_refused(lib):
    context = Context()
    cases = [(SECRET, bytes(point), BAD_ORDER) for point in model.small_order_points()[::7]]
    cases += [(le(N), bytes(PEER), BAD_ORDER), (SECRET, le(2, 64), BAD_POINT)]
    for secret, peer, status in cases:
        assert lib.run("ecdh_64_protected", 32, secret, peer, context.pointer) == (
            status,
            bytes(32),
        )


def proposition_1(lib):
    """The parts are the decomposition plus r V, whole in 80 bits, up to the largest r."""
    source, vectors = random.Random(1), randomizers()
    corners = [[0xFFFF * (n >> i & 1) for i in range(4)] for n in range(16)]
    for k in EDGES + [source.getrandbits(256) for _ in range(8)]:
        plain = buffer(le(k))
        lib.scalar_decompose(plain)
        for r in [*corners, *([source.getrandbits(16) for _ in range(4)] for _ in range(4))]:
            weights = b"".join(le(weight, 2) for weight in r)
            context = Context(fill=lambda n, w=weights: w if n == 8 else source.randbytes(n))
            state = State(lib, context, k, G)
            parts = state.parts
            assert parts == [
                number(plain.raw[8 * j : 8 * j + 8])
                + sum(weight * vector[j] for weight, vector in zip(r, vectors, strict=True))
                for j in range(4)
            ]
            assert (sum(a * e for a, e in zip(parts, EIGENVALUES, strict=True)) - k) % N == 0
            assert state["k"] == bytes(32)


def the_blinding_point_triples(lib):
    for byte, factor in ((0x5A, 3), (0xA5, -3)):
        context = Context(fill=constant(byte))
        for name in calls():
            before = context.blinding
            run(lib, name, context)
            assert context.blinding == factor * before


def the_loop_keeps_its_invariant(lib):
    """Every entry holds -R, and q holds R, in each iteration."""
    context = Context(2)
    state = State(lib, context, number(SECRET), PEER)
    sums = [NEUTRAL]
    for image in [eigenvalue * PEER for eigenvalue in EIGENVALUES]:
        sums += [point + image for point in sums]
    r, total, digits = context.blinding, NEUTRAL, state.digits
    for i in reversed(range(DIGITS)):
        state.iterate()
        total = total + total + sums[digits[i]]
        assert affine(state["q"][:96]) == total + r
        assert affine(state.entry(i % ENTRIES ^ state.mask(i))) == sums[i % ENTRIES] + -r
    state.call("finish")
    assert state["q"][:64] == bytes(number(SECRET) * PEER)


def a_failing_source_is_an_error(lib):
    """Every request of set-up, the first and last iterations, and the end; then it recovers."""
    for name in calls():
        run(lib, name, counted := Context())
        requests = range(len(counted.requests))
        for fail_at in (*requests[:8], *requests[-5:]):
            context = Context(fail_at=fail_at)
            assert_refused(lib, name, context, BAD_RANDOM)
            assert len(context.requests) == fail_at + 1
            assert (context.blinding != Context().blinding) == (
                fail_at >= 2 + (96 in context.requests)
            )
        assert_right(lib, name, context)


def a_bad_context_is_refused(lib):
    off_the_curve, no_source, wiped = Context(), Context(), Context()
    off_the_curve.blinding_point[0] ^= 1
    no_source.random = Source()
    lib.wipe(wiped.pointer, ctypes.sizeof(wiped))
    for context in (off_the_curve, no_source, wiped):
        for name in calls():
            assert_refused(lib, name, context, BAD_CONTEXT)


def initialisation(lib):
    for seed in range(3):
        context = Context(seed, off=SWITCHES)
        assert lib.protection_init(context.pointer, context.callback, None) == OK
        assert context.blinding == number(random.Random(seed).randbytes(32)) * G
        assert context.switched_off == 0
        assert_right(lib, "ecdh_32", context)
    broken = [Context(fail_at=0), Context(fail_at=40), Context(fill=constant(0))]
    for context, source in [*((c, c.callback) for c in broken), (Context(), None)]:
        assert lib.protection_init(context.pointer, source, None) == BAD_RANDOM
        assert_refused(lib, "ecdh_32", context, BAD_CONTEXT)


def what_varies(lib, off):
    """The things in the loop that differ between two runs with different randomness."""
    seen = []
    for seed in (1, 2):
        context = Context(seed, blinding=(seed + 10) * G, off=off)
        state = State(lib, context, number(SECRET), PEER)
        first = state.entry(state.mask(DIGITS))
        state.iterate()
        factor, table_factors = state["in"][:16], state["in"][16 : 16 + 256 * lib.full_table]
        seen.append(
            {
                "scalar": state.parts,
                "blinding": affine(first),
                "coordinates": factor,
                "table": table_factors,
                "digits": state["shuffles"],
                "entry": state.entry(state.mask(DIGITS - 1)),
                "q": state["q"],
            }
        )
    return {name for name in seen[0] if seen[0][name] != seen[1][name]}


def each_switch_fixes_its_own_randomness(lib):
    present = list(SWITCHES)[: 5 if lib.full_table else 3]
    reaches = {"scalar": {"q"}, "digits": set()}
    for name in present:
        assert what_varies(lib, [name]) == {*present, "entry", "q"} - {name}
        others = set(SWITCHES) - {name}
        assert what_varies(lib, others) == {name} | reaches.get(name, {"entry", "q"})
    assert what_varies(lib, SWITCHES) == set()
    State(lib, context := Context(off=["blinding"]), 1, G)
    assert context.blinding == 3 * G
    for name in SWITCHES:
        assert_right(lib, "sign", Context(off=[name]))


FAULTS = [
    (any_randomness_gives_the_right_output, "multiply.c", "factor->byte[0] |= 1;", ""),
    (outputs_may_overlap_inputs, "keys.c", "_t state;", "_t state; *result = 0;"),
    (signatures_vary_and_verify, "signing.c", "noise, sizeof noise, work", "noise, 0, work"),
    (only_a_whole_key_pair_signs, "signing.c", ": FOURQ_BAD_KEYPAIR", ": FOURQ_OK"),
    (bad_peers_are_refused, "exchange.c", "is_zero(&q->x)", "is_zero(&q->y)"),
    (proposition_1, "digits.c", "weights + 2 * i, 2)", "weights + 2 * i, 1)"),
    (the_blinding_point_triples, "multiply.c", "sign & 1u", "0"),
    (the_loop_keeps_its_invariant, "table.c", "(32 - (index ^ u))", "(32 - (index ^ u ^ 1))"),
    (a_failing_source_is_an_error, "signing.c", "status = respond(", "respond("),
    (a_bad_context_is_refused, "multiply.c", "return FOURQ_BAD_CONTEXT;", "return 1;"),
    (initialisation, "keys.c", "any |= point[i];", "any = 1;"),
    (
        each_switch_fixes_its_own_randomness,
        "multiply.c",
        "fourq_projective_scale(&state->table[u], &state->in.step.table_factors[u]);",
        "",
    ),
]


@pytest.mark.parametrize("check", [fault[0] for fault in FAULTS], ids=lambda f: f.__name__)
def test_agrees_with_the_model(lib, check):
    check(lib)


@pytest.mark.full
@pytest.mark.parametrize(
    ("check", "file", "old", "new"), FAULTS, ids=[fault[0].__name__ for fault in FAULTS]
)
def test_a_planted_fault_is_caught(tmp_path, check, file, old, new):
    faulty = with_fault(tmp_path, f"protected/protected_{file}", old, new)
    lib = Build(tmp_path, faulty, protection="full_table", flags=["-w"])
    with pytest.raises(AssertionError):
        check(lib)


def test_switches_work_only_in_an_evaluation_build(tmp_path):
    lib = Build(tmp_path, evaluation=False, protection="full_table")
    assert what_varies(lib, SWITCHES) == {*SWITCHES, "entry", "q"} - {"splitting", "hedging"}


@pytest.mark.parametrize("off", [[], ["splitting"]])
def test_the_challenge_meets_the_secret_only_in_shares(tmp_path, off):
    """The linker sends every product modulo N through a recorder."""
    recorder = tmp_path / "recorder.c"
    recorder.write_text(
        '#include "scalar.h"\n'
        "typedef void product_t(fourq_scalar_t *, fourq_scalar_t *, fourq_scalar_t *);\n"
        "product_t __real_fourq_scalar_sub_product;\n"
        "static fourq_scalar_t last[2];\n"
        "void fourq_last_factors(void *to) { fourq_copy(to, last, sizeof last); }\n"
        "void __wrap_fourq_scalar_sub_product(void *r, fourq_scalar_t *a, void *b) {\n"
        "    last[0] = last[1], last[1] = *a;\n"
        "    __real_fourq_scalar_sub_product(r, a, b);\n"
        "}\n"
    )
    lib = Build(
        tmp_path, protection="full", flags=[recorder, "-Wl,--wrap=fourq_scalar_sub_product"]
    )
    s = number(model.digest("sha512", SECRET)[:32])
    assert_right(lib, "sign", Context(off=off, fill=constant(0x77)))
    first = 0 if off else number(b"\x77" * 32) % N
    assert lib.output("last_factors", 64) == le(first) + le((s - first) % N)


def test_the_random_bytes_are_those_on_record(lib):
    run(lib, "ecdh_32", context := Context())
    name, requests = "full-table" if lib.full_table else "full", context.requests
    drawn = {"bytes": sum(requests), "requests": len(requests)}
    assert drawn == library_figures()["random_source"][name]


def test_the_manuals_example_compiles(tmp_path):
    example = tmp_path / "example.c"
    example.write_text(MANUAL.read_text().split("```c")[1].split("```")[0])
    flags = [*WARNINGS, "-fsyntax-only", f"-I{LIBRARY / 'include'}"]
    subprocess.run(["gcc", *flags, example], check=True)
