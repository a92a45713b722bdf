"""docs/python-api.md: its signatures are the code's, its examples run, and it lacks no name."""

import ast
import inspect
import re
from importlib import import_module

import figures
import pytest
from commands import ROOT
from manual.pages import blocks, stand_in_clone

CODE = [text for language, text in blocks("python-api.md") if language == "python"]
STUBS = {text.split()[1]: text for text in CODE if text.startswith("# fourqbench")}
EXAMPLES = [text for text in CODE if text not in STUBS.values()]


def spelt(node):
    return node and ast.unparse(node)


def parameters(function):
    """The positional ones and those by keyword, each as its name, type and default."""
    given = function.args
    defaults = [None] * (len(given.args) - len(given.defaults)) + given.defaults
    return (
        [(one.arg, spelt(one.annotation), spelt(value)) for one, value in zip(*pair, strict=True)]
        for pair in ((given.args, defaults), (given.kwonlyargs, given.kw_defaults))
    )


def name_of(node):
    return node.target.id if isinstance(node, ast.AnnAssign) else getattr(node, "name", None)


def assert_describes(shown, real):
    """The page may leave out members of a class, and parameters that a caller can leave out."""
    if isinstance(shown, ast.ClassDef):
        assert set(map(spelt, shown.bases)) <= set(map(spelt, real.bases))
        members = {name_of(node): node for node in real.body}
        for node in filter(name_of, shown.body):
            assert name_of(node) in members
            assert_describes(node, members[name_of(node)])
    elif isinstance(shown, ast.AnnAssign):
        is_property = "property" in map(spelt, getattr(real, "decorator_list", ()))
        assert spelt(shown.annotation) == spelt(real.returns if is_property else real.annotation)
    else:
        (positional, named), (all_positional, all_named) = parameters(shown), parameters(real)
        assert positional == all_positional[: len(positional)]
        assert set(named) <= set(all_named)
        assert all(one[2] for one in {*all_positional, *all_named} - {*positional, *named})
        assert spelt(shown.returns) == spelt(real.returns)


@pytest.mark.parametrize("module", STUBS)
def test_signatures(module):
    for shown in ast.parse(STUBS[module]).body:
        (real,) = ast.parse(inspect.getsource(getattr(import_module(module), shown.name))).body
        assert_describes(shown, real)


@pytest.mark.parametrize(
    ("shown", "real"),
    [
        ("def f(a: int): ...", "def f(b: int): ..."),
        ("def f(a: int): ...", "def f(a: str): ..."),
        ("def f(a=1): ...", "def f(a=2): ..."),
        ("def f(a): ...", "def f(a, *, b): ..."),
        ("def f(*, a=1): ...", "def f(): ..."),
        ("def f() -> int: ...", "def f() -> str: ..."),
        ("class C: a: int", "class C: b: int"),
        ("class C: a: int", "class C: a: str"),
    ],
)
def test_a_changed_signature_is_caught(shown, real):
    with pytest.raises(AssertionError):
        assert_describes(ast.parse(shown).body[0], ast.parse(real).body[0])


@pytest.mark.parametrize(
    "example", EXAMPLES, ids=lambda text: re.findall(r"import (\w+)", text)[-1]
)
def test_examples(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(stand_in_clone(tmp_path))
    exec(example, {})
    assert re.search(r"\d", capsys.readouterr().out)


def test_it_has_every_name_that_the_docs_show_or_a_release_showed():
    listed = {(m, node.name) for m, text in STUBS.items() for node in ast.parse(text).body}
    released = list((ROOT / "tests" / "compatibility").glob("*/docs/*.py"))
    assert released
    for file in (*figures.PAGES, *released):
        text = file.read_text()
        imports = re.findall(r"^from (fourqbench\S*) import (.*)", text, re.MULTILINE)
        shown = {(module, name) for module, names in imports for name in names.split(", ")}
        shown |= set(re.findall(r"`(fourqbench(?:\.\w+)+)\.(\w+)", text))
        assert shown <= listed, file
