"""A class's name says which class it is."""

import ast
from collections import defaultdict

from fourqbench import paths


def shared_class_names(package):
    homes = defaultdict(list)
    for path in sorted(package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path.relative_to(package).as_posix())
    return {name: files for name, files in homes.items() if len(files) > 1}


def test_no_two_classes_share_a_name():
    assert shared_class_names(paths.ROOT / "fourqbench") == {}


def test_a_name_used_twice_is_found(tmp_path):
    (tmp_path / "a.py").write_text("class Chip: ...\nclass Radio: ...\n")
    (tmp_path / "b.py").write_text("class Chip: ...\n")
    assert shared_class_names(tmp_path) == {"Chip": ["a.py", "b.py"]}
