"""The committed tables are what the generator writes, and the model is right."""

import json
import runpy

import fourq_lattice
import fourq_model as model
import generate_tables
import pytest
from commands import ROOT
from fourq_programs import ISOGENOUS_EIGENVALUES, return_program, table_program

SCHEME = ROOT / "src" / "schemes" / "fourq"


@pytest.fixture(scope="module")
def generated():
    return generate_tables.files()


def drifted(generated, folder):
    committed = {path.name: path.read_text() for path in folder.iterdir()}
    return sorted(n for n in committed.keys() | generated if committed.get(n) != generated.get(n))


def test_tables_are_current(generated):
    assert drifted(generated, generate_tables.OUTPUT) == []


def test_an_edited_table_is_caught(generated, tmp_path):
    for name, text in generated.items():
        (tmp_path / name).write_text(text.replace("0x1", "0x2", name == "window.h"))
    assert drifted(generated, tmp_path) == ["window.h"]


def test_the_models_vectors_are_current():
    for name, text in runpy.run_path(str(SCHEME / "make_vectors.py"))["files"]().items():
        assert text == (SCHEME / name).read_text(), name


def test_the_programs_multiply_by_the_eigenvalues():
    assert fourq_lattice.images(model.G) == [value * model.G for value in model.EIGENVALUES]


def test_the_isogenous_table_is_of_the_eigenvalues():
    """The way back multiplies by 4."""
    g = model.G
    table = table_program().run([g.x, g.y, model.ONE, g.x, g.y])
    for u in range(8):
        total, difference, _, z = table[4 * u : 4 * u + 4]
        x, y, z, ta, tb = return_program().registers([total - difference, total + difference, z])[
            :5
        ]
        factor = sum(e for j, e in enumerate(ISOGENOUS_EIGENVALUES) if (u | 8) >> j & 1)
        assert model.Point(x / z, y / z) == 4 * factor * g and ta * tb * z == x * y


def test_the_proof_of_the_digits_bounds_needs_the_pulls(monkeypatch):
    monkeypatch.setattr(fourq_lattice, "_DIGIT_PULLS", ((0, 0, 0),) * 4)
    with pytest.raises(AssertionError):
        fourq_lattice.digit_rounding()


def test_the_model_gives_the_known_answers():
    """They come from elsewhere, so the model and the library cannot share a misreading."""
    answers = {
        "decode": lambda _, key: (point := model.decode(key)) and bytes(point),
        "ecdh_static_32": lambda _, secret, key: model.ecdh(secret, key),
        "ecdh_static_64": lambda _, secret, key: model.ecdh(secret, key),
        "sign": lambda hash_name, secret, _, message: model.sign(hash_name, secret, message),
    }
    cases = json.loads((SCHEME / "vectors.json").read_text())["cases"]
    cases = [case for case in cases if case["operation"] in answers]
    assert len(cases) > 100
    for case in cases:
        hash_name = case.get("options", {}).get("hash")
        answer = answers[case["operation"]](hash_name, *map(bytes.fromhex, case["inputs"]))
        assert (answer and [answer.hex()]) == case["outputs"], case["case"]
