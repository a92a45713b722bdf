"""Runs a recipe (fourqbench/build/recipe.py) as an SCons graph. No command meets a shell."""

import codecs
import hashlib
import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from fourqbench import cache
from fourqbench.build.record import edited_since
from fourqbench.errors import InputError

_MARKER = re.compile(rb'(?m)^# \d+ "(/.*)"')  # the preprocessor names each file that it opens
_ASSEMBLER_READS = re.compile(rb'\.inc(?:bin|lude)\s*\\?"([^"\\\n]+)')
_LINKER_READS = re.compile(rb"(?m)(?:^|\()(/[^()\n]+)")  # the lines of --trace


def follow_recipe(env: Any, path: Path) -> None:
    """Compile every object, then run every link."""
    recipe = json.loads(path.read_text())
    objects = [_node(env, step, partial(_compile, recipe, step)) for step in recipe["compile"]]
    links = [_node(env, step, partial(_link, recipe, step)) for step in recipe["link"]]
    env.Depends(links, objects)
    env.Default(links)


def _node(env: Any, step: dict[str, Any], work: Callable[[], int]) -> Any:
    name = re.sub(r"\W", "_", Path(step["output"]).name)
    action = env.VerboseAction(lambda target, source, env: work(), f"Making {name}")
    return env.AlwaysBuild(env.Alias(name, [], action))


def _run(recipe: dict[str, Any], command: list[str]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, cwd=recipe["folder"], capture_output=True, check=False)


def _make(recipe: dict[str, Any], command: list[str], output: Path) -> bytes | None:
    """Run a command that writes `output`, and return what it printed; None if it failed."""
    done = _run(recipe, [*command, "-o", str(output)])
    if done.returncode:
        output.unlink(missing_ok=True)
        log = done.stderr or f"error: {command[0]} ended with status {done.returncode}".encode()
        output.with_name(output.name + ".log").write_bytes(log)
        return None
    return done.stdout


def _outside(recipe: dict[str, Any], names: Iterable[bytes]) -> list[str]:
    """Those that are files, and not the cache's own."""
    ours = Path(recipe["folder"]).parent.parent
    paths = (Path(recipe["folder"], os.fsdecode(name)) for name in set(names))
    plain = (path.resolve() if ".." in path.parts else path for path in paths)
    inside = (ours / "sources", ours / "builds")
    return sorted({str(p) for p in plain if p.is_file() and not set(inside) & set(p.parents)})


def _finish(output: Path, reads: list[str]) -> None:
    """Vouch for an output; see fourqbench/build/record.py."""
    draft = output.with_name(output.name + ".tmp")
    draft.write_text(json.dumps(reads))
    draft.replace(output.with_name(output.name + ".reads"))


def _assembler_reads(recipe: dict[str, Any], text: bytes) -> list[bytes]:
    names = list(dict.fromkeys(_ASSEMBLER_READS.findall(text)))
    for name in names:  # which grows
        with suppress(OSError):
            more = _ASSEMBLER_READS.findall(Path(recipe["folder"], os.fsdecode(name)).read_bytes())
            names += set(more).difference(names)
    return names


def _compile(recipe: dict[str, Any], step: dict[str, Any]) -> int:
    """Most options leave most files unchanged, so objects are shared by preprocessed text."""
    output, started = Path(step["output"]), time.time()
    command = [*step["command"], *step["macros"], step["source"]]
    text = _run(recipe, [*command, "-E"])
    headers = [codecs.escape_decode(name)[0] for name in set(_MARKER.findall(text.stdout))]
    reads = _outside(recipe, [*headers, *_assembler_reads(recipe, text.stdout)])
    whole = (
        text.stdout and not text.returncode and not re.search(rb"\.inc(bin|lude)\b", text.stdout)
    )

    # Without the line markers of the built-in text, whose length follows the number of macros.
    lines = re.sub(rb'(?m)^# \d+ "(<[^>]*>|/.*//)".*\n', b"", text.stdout)
    key = hashlib.sha256(json.dumps([recipe["tools"], step["command"]]).encode() + lines)
    shared = cache.entry("objects", key.hexdigest()[:32])
    if whole and (content := cache.read(shared)):
        output.write_bytes(content)
    elif _make(recipe, [*command, "-c"], output) is None:
        return 1
    elif whole and not edited_since(started, reads):
        with suppress(InputError):
            cache.write(shared, output.read_bytes())
    _finish(output, reads)
    return 0


def _link(recipe: dict[str, Any], step: dict[str, Any]) -> int:
    """A failed link ends only its own operation; the fallback then finds how big it would be."""
    output = Path(step["output"])
    trace = _make(recipe, step["command"], output)
    if trace is not None:
        _finish(output, _outside(recipe, _LINKER_READS.findall(trace)))
    elif "fallback" in step:
        _link(recipe, step["fallback"])
    return 0
