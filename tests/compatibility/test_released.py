"""What users stored with a released version opens whole, and its manual's examples still run.

Each folder beside this file holds one release's files, and never changes.
"""

import json
import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from commands import ROOT
from library.host import LIBRARY, compile_with, protected_sources
from small import sweep, write_scheme

from fourqbench import document
from fourqbench.energy.catalog import KINDS, Catalog
from fourqbench.energy.lifetime import outlook
from fourqbench.pick import pick
from fourqbench.plan.boards import load_board
from fourqbench.plan.config import Config
from fourqbench.plan.manifest import Manifest
from fourqbench.plan.schemes import find_scheme
from fourqbench.results import table
from fourqbench.results.compare import compare
from fourqbench.results.provenance import describe_manifest
from fourqbench.results.store import load_run, load_runs
from fourqbench.sweep import plan_sweep, run_sweep

RELEASE = Path(__file__).parent / "e5b646e"


def each(*patterns):
    paths = sorted(path for pattern in patterns for path in RELEASE.parent.glob(f"*/{pattern}"))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda p: str(p.relative_to(RELEASE.parent)))


def lost(stored, opened, place=""):
    """The places in a file whose values did not arrive."""
    if isinstance(stored, dict):
        opened = {str(key): value for key, value in opened.items()}
        return [
            item
            for key, value in stored.items()
            for item in (lost(value, opened[key], f"{place}/{key}") if key in opened else [key])
        ]
    if isinstance(opened, dict) and "file" in opened:  # known answers, given by name alone
        opened = opened["file"]
    if isinstance(opened, dict):  # an option's list of values
        opened = list(opened)
    if isinstance(opened, list | tuple):
        stored = stored if isinstance(stored, list) else [stored]
        if len(stored) != len(opened):
            return [place]
        return [item for pair in zip(stored, opened, strict=True) for item in lost(*pair, place)]
    if type(opened) is int:
        stored = int(str(stored).rstrip("L"), 0)
    same = str(stored).lower() == str(opened).lower()
    return [] if same else [place]


def test_a_lost_value_would_be_seen():
    assert lost({"a": {"b": "1", "c": ["x"]}, "d": "2"}, {"a": {"b": 2, "c": []}}) == [
        "/a/b",
        "/a/c",
        "d",
    ]


@each("results/*")
def test_results(path):
    run = load_runs([path])
    stored = json.loads((path / "run.json").read_text())
    gained = 3 if stored["format_version"] == 1 else 0  # columns
    saved = [line.rsplit(",", gained)[0] for line in table.format_rows(run.rows).splitlines()]
    assert saved == (path / "results.csv").read_text().splitlines()
    for row in run.rows if gained else ():  # only the host had a heap, and nothing counted it
        assert row.heap_bytes == (0 if row.status == "ok" and row.cpu != "host" else None)
    assert lost(stored, load_run(path).info.model_dump()) == []
    assert compare(load_run(path), run).passed


def test_old_results_still_give_answers():
    run = load_run(RELEASE / "results" / "reference")
    assert pick(run, "stm32f407", ["mul_variable"], scheme="fourq").build.cycles > 200_000
    pairs = compare(run, load_run(ROOT / "results" / "reference")).pairs
    missing = [pair.old for pair in pairs if not pair.new]
    assert len(missing) == 11  # the paper's small builds, which are now measured at its clock
    assert {(row.board, row.option_values["opt"]) for row in missing} == {("stm32f407", "Os")}


def test_a_run_takes_an_old_runs_folder_and_keeps_it(tmp_path):
    folder = shutil.copytree(RELEASE / "results" / "reference", tmp_path / "out")
    run = run_sweep(plan_sweep(RELEASE / "mine" / "bench.yaml", ["stm32f407"]), folder)
    assert {(row.status, row.checked) for row in run.rows} == {("ok", True)}
    assert len(load_run(next(folder.glob("earlier/*"))).rows) == 289


@each("bench_configs/*", "*/bench.yaml", "examples/*/bench.yaml", "examples/*/alone.yaml")
def test_configs(path):
    source = document.load(path)
    assert lost(source.data, source.validate(Config).model_dump()) == []


def known(config):
    """A sweep that names no operations also takes those that a scheme has gained since."""
    operations = {row.operation for row in load_run(RELEASE / "results" / "reference").rows}
    return [point for point in plan_sweep(config).points if point.operation in operations]


def test_configs_plan_the_same_points(monkeypatch, tmp_path):
    monkeypatch.setenv("BEARSSL_DIR", str(ROOT / "examples" / "bearssl" / "bearssl"))
    for name in ("reference", "host"):
        planned = {
            re.sub(r" length=\d+", "", point.label)  # which rows did not show
            for point in known(RELEASE / f"bench_configs/{name}.yaml")
        }
        assert planned == set(load_run(RELEASE / "results" / name).info.points)
    assert len(known(RELEASE / "bench_configs" / "full.yaml")) == 501


@each("**/scheme.yaml", "examples/bearssl/[px]2*.yaml")
def test_manifests(path):
    source = document.load(path)
    assert lost(source.data, source.validate(Manifest).model_dump()) == []


@each("boards/*", "examples/*/boards/*")
def test_board_files(path):
    assert lost(json.loads(path.read_text()), load_board(path).file.model_dump()) == []


def test_a_manifest_keeps_the_hashes_that_0ccbb67_stored():
    """Or runs from before and after an upgrade would pass for different schemes."""
    found = describe_manifest(find_scheme(str(RELEASE / "mine")))
    assert found.known_answers == "ca22c2151288d8cb69610ad9a23fdc17"
    assert found.other_keys == "b6102cca1858fb3e18a21fecd126d431"


def test_old_board_files_give_todays_figures(tmp_path):
    names = ("stm32f407", "nrf51822", "msp430f1611")
    code = "BENCH_RUN(op) { for (volatile int i = 0; i < 9; i++) bench_output[0][0] = 1; }"
    config = write_scheme(tmp_path, code, boards=" ".join(f"{n} old-{n}" for n in names))
    for name in names:
        shutil.copy(RELEASE / "boards" / f"{name}.json", tmp_path / f"old-{name}.json")
    config.write_text(config.read_text() + "board_dirs: .\nmatrix: {clock: 168MHz}\n")
    cycles = {row.board: row.cycles for row in sweep(config).rows}
    assert all(cycles[name] == cycles[f"old-{name}"] > 0 for name in names)


@each("energy_models")
def test_energy_models(path):
    catalog = Catalog([path])
    for kind, (_, folder) in KINDS.items():
        for file in (path / folder).iterdir():
            stored = yaml.safe_load(file.read_text()).keys() - {"extends"}
            model = catalog.get(kind, str(file))
            fields = type(model).model_fields
            assert stored <= {fields[name].alias or name for name in model.model_fields_set}, file
    rows = load_run(path.parent / "results" / "reference").rows
    for file in (path / "scenarios").iterdir():
        assert outlook(catalog.scenario(str(file)), rows, catalog).lifetimes


PRINTED = {"energy": "0.0", "reports": "atxmega256a3", "runners": "", "sweeps": "'verify': "}


@pytest.mark.parametrize("page", PRINTED)
def test_python_examples(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(RELEASE / "results", tmp_path / "results")
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(RELEASE / "docs" / f"{page}.py"))
    assert PRINTED[page] in capsys.readouterr().out


PROTECTED_MAIN = """
#include <string.h>
int read_random(void *source, uint8_t *buffer, size_t length) {
    static uint32_t state = 1;
    for ((void)source; length--; state = state * 1664525 + 1013904223) *buffer++ = state >> 24;
    return 0;
}
int main(void) {
    uint8_t secret[32] = {5}, peer[32], plain[32], shared[32];
    fourq_ecdh_keygen_32(peer, secret);
    return start() || agree(shared, secret, peer) || fourq_ecdh_32(plain, secret, peer) ||
           memcmp(plain, shared, 32);
}
"""
KUMMER_MAIN = """
int main(void) {
    uint8_t secret[32] = {5}, peer[48], signature[48], shared[48];
    mukummer_keypair_t keys;
    if (mukummer_ecdh_keygen(peer, secret)) return 1;
    mukummer_sign_keygen(&keys, secret);
    mukummer_sign(signature, &keys, peer, 48);
    int status = accept(shared, secret, peer, signature, keys.public_key);
    signature[0] ^= 1;
    return status || !accept(shared, secret, peer, signature, keys.public_key);
}
"""


def with_main(folder, example, main):
    (folder / "main.c").write_text((RELEASE / "docs" / example).read_text() + main)
    return folder / "main.c"


@each("examples/cmake/main.c", "examples/platformio/src/main.c")
def test_c_programs(path, tmp_path):
    subprocess.run(compile_with(tmp_path / "program", [path]), check=True)


def test_the_protection_example(tmp_path):
    main = with_main(tmp_path, "protection.c", PROTECTED_MAIN)
    flags = [main, *protected_sources(), "-DFOURQ_PROTECTION=FOURQ_PROTECTION_FULL"]
    subprocess.run(compile_with(tmp_path / "program", flags), check=True)


def test_the_mukummer_example(tmp_path):
    kummer = LIBRARY.with_name("mukummer")
    main = with_main(tmp_path, "mukummer.c", KUMMER_MAIN)
    flags = [main, *kummer.glob("src/*.c"), f"-I{kummer / 'include'}"]
    subprocess.run(compile_with(tmp_path / "program", flags), check=True)


def test_the_adapter_example(tmp_path):
    library = """#include <stdint.h>
        typedef struct { uint8_t x; } my_point;
        static void my_decode(my_point *p, const uint8_t *in) { p->x = *in; }
        static int my_double(my_point *p) { p->x *= 2; return 0; }
        static void my_encode(uint8_t *out, const my_point *p) { *out = p->x; }"""
    answers = '[{"operation": "twice", "inputs": ["09"], "outputs": ["12"]}]'
    files = {"mylib.h": library, "v.json": answers}
    code = (RELEASE / "docs" / "own-scheme.c").read_text()
    (row,) = sweep(write_scheme(tmp_path, code, "twice", more="vectors: v.json", files=files)).rows
    assert (row.status, row.checked, row.ram_bytes) == ("ok", True, 0)
