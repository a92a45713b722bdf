import json
import shutil

import pytest
from commands import TOY

from fourqbench.errors import InputError
from fourqbench.plan.schemes import find_scheme


@pytest.fixture
def toy(tmp_path):
    return shutil.copytree(TOY, tmp_path / "toy")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.mark.parametrize(
    "text", ["<b>x</b>", "a\\input{b}", "=1+1", "$(touch x)", "a;b", "-o", "a b", "../x"]
)
@pytest.mark.parametrize("old", ["toy\n", "rounds", "none", "invert"])
def test_names_that_could_be_taken_for_code_are_refused(toy, old, text):
    edit(toy / "scheme.yaml", old, json.dumps(text) + old[len(old.rstrip()) :])
    with pytest.raises(InputError, match=r"scheme.yaml:\d+: .* is not allowed: use at most 64"):
        find_scheme(str(toy))


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (
            "scheme.yaml",
            "toy.c",
            "tyo.c",
            "yaml:3: no C, C++ or assembly file matches 'tyo.c'",
        ),
        ("scheme.yaml", "options: []", "options: [round]", "unknown option 'round'"),
        ("scheme.yaml", "options: []", "derived_inputs: {1: cpy}", "unknown operation 'cpy'"),
        ("scheme.yaml", "options: []", "derived_inputs: {2: copy}", "and output its input 2"),
        ("scheme.yaml", "options: []", "answers_from: invrt", "unknown operation 'invrt'"),
        ("scheme.yaml", "options: []", "answers_from: copy", "copy borrows its answers too"),
        ("scheme.yaml", "rounds:", "opt:", "'opt' is the harness's own"),
        ("vectors.json", '"00010203"', '"0001020"', "case 1: input 1 is not a string of hex"),
        ("vectors.json", '"fffefdfc"', '"ff"', "case 1: output 1 has 1 bytes; the manifest says 4"),
        ("vectors.json", '"00010203"', "10203040", "case 1: input 1 is not a string of hex"),
        ("vectors.json", '["fffefdfc"]', '"fffefdfc"', "case 1: outputs must be a list of hex"),
        ("vectors.json", '"case"', '"options"', "case 1: options must be an object"),
        ("vectors.json", '"copy"', '"cpy"', "case 3: unknown operation 'cpy'"),
        ("vectors.json", '"outputs"', '"output"', "case 1: unknown key 'output'"),
        ("vectors.json", '"case"', '"inputs"', "duplicate key 'inputs'"),
        ("vectors.json", "]},", "]}", "vectors.json:3: broken JSON"),
        ("vectors.json", '"toy"', "[" * 100_000, "nested far deeper"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(toy, file, old, new, cause):
    edit(toy / file, old, new)
    with pytest.raises(InputError) as error:
        find_scheme(str(toy))
    assert cause in str(error.value)


def test_vectors_as_people_save_them(toy):
    text = (toy / "vectors.json").read_text().replace("fffefdfc", "FF FE FD FC")
    (toy / "vectors.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert find_scheme(str(toy)).cases == find_scheme(str(TOY)).cases


def test_the_hash_follows_contents_and_not_the_folder(toy):
    assert find_scheme(str(toy)).sources.digest == find_scheme(str(TOY)).sources.digest
    edit(toy / "toy.c", "\n", '\n#include "../far.txt"\n')
    digests = set()
    for content in ("/* a */", "/* b */"):
        (toy.parent / "far.txt").write_text(content)
        digests.add(find_scheme(str(toy)).sources.digest)
    assert len(digests) == 2


@pytest.mark.parametrize("count", [100_001, 600_000])
def test_too_many_known_answers_are_refused(toy, monkeypatch, count):
    case = '{"operation": "copy", "inputs": ["00010203"], "outputs": ["00010203"]}'
    (toy / "vectors.json").write_text(f"[{','.join([case] * count)}]")
    if count > 500_000:  # and before they are parsed
        monkeypatch.delattr("json.loads")
    with pytest.raises(InputError, match=r"vectors.json: past the limit of 100,000 known answers"):
        find_scheme(str(toy))
