"""The provider through libcrypto's C API, and the module itself."""

import os
import re
import shutil
from functools import cache

import fourq_model as model
import pytest
from commands import ROOT
from provider.rig import (
    PROVIDER,
    SANITIZERS,
    SECRET,
    TYPES,
    build,
    known_answers,
    private_der,
    public_der,
    run,
)
from provider.samples import PUBLIC, malformed_private, malformed_public
from tiers import full, some

SCENARIOS = [
    "raw_keys",
    "exchange",
    "signing",
    "encryption",
    "threads",
    "late_thread",
    "cleansing",
    "secure_heap",
]
FLAGS = {"plain": "", "sanitized": SANITIZERS, "races": "-fsanitize=thread"}
WARNINGS = ["-Wall", "-Wextra", "-Werror"]


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    @cache
    def program(kind):
        path = tmp_path_factory.mktemp("api") / "api"
        flags = [*WARNINGS, *FLAGS[kind].split(), "-g", "-pthread"]
        run("gcc", *flags, ROOT / "tests/provider/api.c", "-lcrypto", "-o", path)
        return path

    def call(scenario, kind="plain", source=PROVIDER, typed="", under=()):
        modules = build("openssl" if kind == "plain" else f"openssl-{kind}", FLAGS[kind], source)
        environment = {**os.environ, "OPENSSL_MODULES": str(modules)}
        # libcrypto is not instrumented, so its lock-free table of names would look like a race.
        environment["TSAN_OPTIONS"] = "intercept_memcmp=0"
        return run(*under, program(kind), scenario, env=environment, input=typed)

    return call


@pytest.mark.parametrize("kind", some(["plain", "sanitized"], "plain"))
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_scenario(api, scenario, kind):
    assert api(scenario, kind) == ""


@full
@pytest.mark.parametrize("scenario", ["late_thread", "decodings", "signing"])
def test_libcrypto_touches_nothing_that_we_freed(api, scenario):
    """The sanitizers do not see into libcrypto."""
    valgrind = ["valgrind", "--quiet", "--error-exitcode=1", "--leak-check=full"]
    samples = [*malformed_private("FourQ"), *malformed_public("FourQ")]
    typed = "\n".join(der.hex() for der, _ in samples)
    assert "taken" not in api(scenario, typed=typed, under=valgrind)


@full
def test_threads_do_not_race(api):
    assert api("threads", "races") == ""


def test_verdicts_on_raw_public_keys(api):
    small = {point.compress() for point in model.small_order_points()}
    expected = dict.fromkeys(small, "public key has small order")
    for _, (key,), outputs in known_answers("decode"):
        verdict = "taken" if outputs else "public key is not the encoding of a point of the curve"
        expected.setdefault(key, verdict)
    expected[bytes(model.G)] = "wrong length"
    printed = api("verdicts", typed="\n".join(key.hex() for key in expected)).splitlines()
    assert len(small) == 392 and printed[::2] == printed[1::2] == list(expected.values())


@pytest.mark.parametrize("kind", TYPES)
def test_a_malformed_key_leaves_its_reason_and_a_good_one_no_error(api, kind):
    good = [private_der(kind, SECRET), public_der(kind, PUBLIC[kind])]
    bad = [*malformed_private(kind), *malformed_public(kind)]
    bad += [(der + b"\0", "bytes follow the key") for der in good]
    typed = "\n".join(der.hex() for der in [*good, *(der for der, _ in bad)])
    printed = api("decodings", typed=typed).splitlines()
    assert printed[:2] == ["taken", "taken"]
    for (_, reason), line in zip(bad, printed[2:], strict=True):
        assert line and "taken" not in line and reason in line


@full
@pytest.mark.parametrize(
    ("scenario", "kind", "file", "old", "new", "report"),
    [
        (
            "cleansing",
            "plain",
            "encoder.c",
            "OPENSSL_clear_free(der, (size_t)length)",
            "OPENSSL_free(der)",
            "uncleansed",
        ),
        ("secure_heap", "plain", "key.c", "OPENSSL_secure_zalloc", "OPENSSL_zalloc", "one_key"),
        ("exchange", "sanitized", "key_exchange.c", "fqo_key_hold(copy->peer);", "", "after-free"),
        (
            "threads",
            "races",
            "key.c",
            "atomic_fetch_add(&key->references, 1)",
            "++*(int *)&key->references",
            "data race",
        ),
    ],
)
def test_a_planted_fault_is_caught(api, tmp_path, scenario, kind, file, old, new, report):
    source = shutil.copytree(PROVIDER, tmp_path / "lib" / PROVIDER.name)
    (tmp_path / "lib" / "fourq").symlink_to(ROOT / "lib" / "fourq")
    text = (source / "src" / file).read_text()
    assert old in text
    (source / "src" / file).write_text(text.replace(old, new))
    with pytest.raises(AssertionError, match=report):
        api(scenario, kind, source)


def test_only_the_entry_point_is_exported():
    symbols = run("nm", "--dynamic", "--defined-only", "--just-symbols", build() / "fourq.so")
    assert symbols.split() == ["OSSL_provider_init"]


def test_it_has_the_librarys_assembly():
    macros = run("gcc", "-fPIC", "-E", "-dM", ROOT / "lib/fourq/include/fourq_config.h")
    assert "#define FOURQ_BACKEND FOURQ_BACKEND_ASM" in macros
    assert re.search(r"/src/backend/\w+/", run("nm", "--line-numbers", build() / "fourq.so"))


def test_it_compiles_without_warnings():
    flags = [*WARNINGS, "-std=c11", "-fsyntax-only", f"-I{ROOT / 'lib/fourq/include'}"]
    assert run("gcc", *flags, *PROVIDER.glob("src/*.c")) == ""
