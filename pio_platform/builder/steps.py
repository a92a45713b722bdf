"""Runs recipes (fourqbench/build/recipe.py), a line of input each. No command meets a shell."""

import codecs
import hashlib
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from fourqbench import cache
from fourqbench.build.record import edited_since
from fourqbench.errors import InputError

_READY = "fourqbench: ready for a recipe"  # as in fourqbench/build/builders.py
_TIMEOUT_SECONDS = 900
_MARKER = re.compile(rb'(?m)^# \d+ "(/.*)"')  # the preprocessor names each file that it opens
_ASSEMBLER_READS = re.compile(rb'\.inc(?:bin|lude)\s*\\?"([^"\\\n]+)')
_LINKER_READS = re.compile(rb"(?m)(?:^|\()(/[^()\n]+)")  # the lines of --trace


def follow_recipes(env: Any) -> None:
    """Make that the build's one target."""
    action = env.VerboseAction(lambda target, source, env: _serve(), "Following recipes")
    env.Default(env.AlwaysBuild(env.Alias("recipes", [], action)))


def _serve() -> None:
    """Compile every object and then, if all went well, run every link."""
    print(_READY, flush=True)
    for recipe in map(json.loads, sys.stdin):
        if all(_compile(recipe, step) for step in recipe["compile"]):
            for step in recipe["link"]:
                _link(recipe, step)
        print(_READY, flush=True)


def _run(recipe: dict[str, Any], command: list[str]) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            command,
            cwd=recipe["folder"],
            env=recipe["environment"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        return subprocess.CompletedProcess(command, 1, b"", f"error: {error}".encode())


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
    home = Path(recipe["objects"]).parent
    ours = (f"{home / 'sources'}{os.sep}", f"{home / 'builds'}{os.sep}")
    paths = (_locate(recipe["folder"], name) for name in set(names))
    return sorted({path for path in paths if not path.startswith(ours) and Path(path).is_file()})


@lru_cache(maxsize=4096)
def _locate(folder: str, name: bytes) -> str:
    path = Path(folder, os.fsdecode(name))
    return str(path.resolve() if ".." in path.parts else path)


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


def _compile(recipe: dict[str, Any], step: dict[str, Any]) -> bool:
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
    shared = Path(recipe["objects"], key.hexdigest()[:32])
    cache.touch(shared)
    if whole and (content := cache.read(shared)):
        output.write_bytes(content)
    elif _make(recipe, [*command, "-c"], output) is None:
        return False
    elif whole and not edited_since(started, reads):
        with suppress(InputError):
            cache.write(shared, output.read_bytes())
    _finish(output, reads)
    return True


def _link(recipe: dict[str, Any], step: dict[str, Any]) -> None:
    """A failed link ends only its own operation; the fallback then finds how big it would be."""
    output = Path(step["output"])
    trace = _make(recipe, step["command"], output)
    if trace is not None:
        _finish(output, _outside(recipe, _LINKER_READS.findall(trace)))
    elif "fallback" in step:
        _link(recipe, step["fallback"])
