"""Every known answer under the sanitizers and the library's own assertions, at offsets 1 to 3."""

import json
import signal
import subprocess

import pytest
import yaml
from commands import ROOT
from library.host import LIBRARY, compile_with, macros, protected_sources, with_fault

SCHEME = ROOT / "src" / "schemes" / "fourq"
MANIFEST = yaml.safe_load((SCHEME / "scheme.yaml").read_text())
UNREDUCED = "q->z = q->x, q->z.re.byte[15] |= 0x80, fourq_fp2_neg(&q->z, &q->z);\n"


def run_vectors(folder, library=LIBRARY, **options):
    flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-rdynamic"]
    flags += [f"-I{ROOT / 'src'}", ROOT / "tests/library/driver.c", SCHEME / "adapter.c", "-ldl"]
    if "protection" in options:
        flags += [SCHEME / "protected.c", *protected_sources(library)]
    program = compile_with(folder / "driver", [*flags, *macros(**options)], library)
    protection = options.get("protection", "none").replace("_", "-")
    ours = {"hash": options.get("hash", "sha512"), "protection": protection}
    requests, expected = [], []
    for file in MANIFEST["vectors"]:
        for case in json.loads((SCHEME / file).read_text())["cases"]:
            wanted = case.get("options", {})
            if all(wanted.get(name, value) == value for name, value in ours.items()):
                sizes = MANIFEST["operations"][case["operation"]].get("outputs", [])
                request = [case["operation"], 1 + len(requests) % 3, len(case["inputs"])]
                for data in map(bytes.fromhex, case["inputs"]):
                    request += [len(data), *data]
                requests.append(" ".join(map(str, [*request, len(sizes), *sizes])))
                refusal = ["1", *("00" * size for size in sizes)]
                expected.append(refusal if case["outputs"] is None else ["0", *case["outputs"]])
    done = subprocess.run(
        [program],
        input="\n".join(requests),
        env={"ASAN_OPTIONS": "detect_leaks=0"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"exit {done.returncode}: {done.stderr}"
    assert [line.split() for line in done.stdout.splitlines()] == expected


@pytest.mark.parametrize(
    "options",
    [
        {"verify": 1},
        pytest.param(
            {"word_bits": 16, "mul": "ladder", "hash": "blake2b", "w": 8, "v": 8, "wq": 2},
            marks=pytest.mark.full,
        ),
        pytest.param({"word_bits": 32, "mul": "window", "w": 2, "v": 1}, marks=pytest.mark.full),
        pytest.param({"word_bits": 16, "w": 7, "v": 3, "wq": 5}, marks=pytest.mark.full),
        pytest.param({"protection": "full_table", "verify": 1}, marks=pytest.mark.full),
        pytest.param({"backend": "asm", "verify": 1}, marks=pytest.mark.full),
    ],
    ids=str,
)
def test_known_answers_are_clean(tmp_path, options):
    run_vectors(tmp_path, **options)


@pytest.mark.full
@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ("fourq_copy_bytes(&q->z, bytes, 32)", "fourq_copy(&q->z, bytes, 32)", "misaligned"),
        ("fourq_copy_bytes(bytes, q, 64)", "fourq_copy_bytes(bytes, q, 65)", "buffer-overflow"),
    ],
)
def test_a_planted_fault_is_caught(tmp_path, old, new, report):
    with pytest.raises(AssertionError, match=report):
        run_vectors(tmp_path, with_fault(tmp_path, "curve.c", old, new))


@pytest.mark.full
def test_a_broken_bound_stops_a_verifying_build(tmp_path):
    faulty = with_fault(tmp_path, "curve.c", "    fourq_fp2_neg(&q->z, &q->x);\n", UNREDUCED)
    with pytest.raises(AssertionError, match=f"exit -{signal.SIGILL.value}"):
        run_vectors(tmp_path, faulty, verify=1)
