"""What all files that users type have in common."""

import json

import pytest
from pydantic import ValidationError

from fourqbench import document, paths
from fourqbench.energy.catalog import KINDS
from fourqbench.errors import InputError
from fourqbench.files import read_text
from fourqbench.plan.boards import load_board
from fourqbench.plan.config import Config
from fourqbench.plan.manifest import Manifest
from fourqbench.plan.operation import Operation

SPACE = "\N{NO-BREAK SPACE}"
CLEAN = """\
name: toy
sources: [a.c, b.c]
vectors:
  - file: a.rsp
    where: {section: P-256, mode: [a, b]}
operations:
  copy: {inputs: [4], outputs: [4]}
"""


def load(tmp_path, text):
    (tmp_path / "a.yaml").write_text(text, encoding="utf-8")
    return document.load(tmp_path / "a.yaml")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a: 1".encode("utf-16"), "a.yaml:1: byte 0xff is not UTF-8 text"),
        ("a: 1\r\nb: 2\r\nµ: 3".encode("cp1252"), "a.yaml:3: byte 0xb5 is not UTF-8 text"),
        (b"\xef\xbb\xbfa\rb\rc\xe9", "a.yaml:3: byte 0xe9 is not UTF-8 text"),
    ],
)
def test_a_file_that_does_not_decode(tmp_path, content, message):
    (tmp_path / "a.yaml").write_bytes(content)
    with pytest.raises(InputError, match=f"{message}. Save the file as UTF-8"):
        read_text(tmp_path / "a.yaml", 100)


@pytest.mark.parametrize(
    ("old", "new"),
    [(": ", f":{SPACE}"), (":", f"{SPACE}:"), (" ", SPACE), (":\n", f":{SPACE}\n")],
)
def test_no_break_spaces_around_keys(tmp_path, old, new):
    assert load(tmp_path, CLEAN.replace(old, new)).data == load(tmp_path, CLEAN).data


def test_no_break_spaces_within_text_stay(tmp_path):
    text = f"8{SPACE}MHz, note:{SPACE}slow"
    assert load(tmp_path, f"description: {text}\n").data == {"description": text}


def test_an_empty_key_sets_nothing(tmp_path):
    emptied = CLEAN.replace("{inputs", "{tx_bytes: , inputs") + "description:\ndefines:\n"
    manifest = load(tmp_path, emptied).validate(Manifest)
    assert manifest == load(tmp_path, CLEAN).validate(Manifest)
    assert manifest.operations["copy"].model_fields_set == {"inputs", "outputs"}
    with pytest.raises(InputError, match=r"a\.yaml:1: name needs a value"):
        load(tmp_path, CLEAN.replace("toy", "")).validate(Manifest)


def test_every_optional_key_may_be_empty():
    models = [document.Strict]
    for model in models:
        models += model.__subclasses__()
    assert {Config, Operation, *KINDS} <= set(models)
    refused = []
    for model in models:
        keys = [f.alias or name for name, f in model.model_fields.items() if not f.is_required()]
        try:
            model.model_validate(dict.fromkeys(keys))
        except ValidationError as failure:
            refused += [(model, e["loc"]) for e in failure.errors() if set(e["loc"]) & set(keys)]
    assert refused == []


def test_a_board_file_as_people_and_programs_write_it(tmp_path):
    shipped = load_board(paths.PLATFORM / "boards" / "stm32f407.json")
    content = json.loads(shipped.text) | {"name": "Mine \N{BATTERY}"}
    content["upload"] |= {"tool": "OpenOCD", "maximum_size": float(len(shipped.flash))}
    text = json.dumps(content, indent="\t").replace('MHz":', ' MHz":')
    (tmp_path / "mine.json").write_text(text)
    expected = shipped.file.model_copy(update={"name": content["name"]})
    assert load_board(tmp_path / "mine.json").file == expected
