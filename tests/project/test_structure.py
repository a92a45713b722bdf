"""The package's names, and the check of its imports."""

import ast
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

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


def test_the_import_linter_finds_a_late_stage_and_a_cycle(tmp_path):
    package = shutil.copytree(paths.ROOT / "fourqbench", tmp_path / "fourqbench")
    (package / "plan" / "early.py").write_text("import fourqbench.results.model\n")
    (package / "energy" / "hen.py").write_text("import fourqbench.energy.egg\n")
    (package / "energy" / "egg.py").write_text("def lay():\n    import fourqbench.energy.hen\n")
    linter = Path(sys.executable).with_name("lint-imports")
    command = [linter, "--no-cache", "--config", paths.ROOT / "pyproject.toml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert "fourqbench.plan.early -> fourqbench.results.model" in done.stdout
    assert "No cycles are allowed in fourqbench.energy" in done.stdout
