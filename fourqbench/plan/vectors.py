"""Known answers: one JSON format for every scheme."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fourqbench.errors import InputError, choose, unknown
from fourqbench.files import read_text
from fourqbench.plan.manifest import MAX_BUFFER_BYTES, MAX_INPUTS, Manifest

MAX_BYTES = 64 << 20
MAX_CASES = 100_000
_MAX_VALUES = 20 * MAX_CASES  # a parsed value takes far more memory than its text
_KEYS = ("operation", "case", "options", "inputs", "outputs")


@dataclass(frozen=True)
class Case:
    """One known answer."""

    operation: str
    inputs: tuple[bytes, ...]
    outputs: tuple[bytes, ...] | None  # None: the call must refuse
    options: Mapping[str, str]
    name: str = ""
    place: str = ""  # for messages

    def applies(self, options: Mapping[str, str]) -> bool:
        """Whether the answer holds for a build with these options."""
        return all(options.get(name) == value for name, value in self.options.items())


def load_cases(path: Path, manifest: Manifest) -> list[Case]:
    """Read a vector file and check it against the scheme's operations and options."""
    text = read_text(path, MAX_BYTES)
    too_many = InputError(f"{path}: past the limit of {MAX_CASES:,} known answers. Keep a sample.")
    if sum(map(text.count, ",[")) > _MAX_VALUES:
        raise too_many
    try:
        data = json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: broken JSON: {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{path}: nested far deeper than known answers are.") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}.") from None
    entries = data.get("cases") if isinstance(data, dict) else data
    if not isinstance(entries, list) or not entries:
        raise InputError(f'{path}:1: no cases. Expected {{"cases": [{{"operation": ...}}]}}.')
    if len(entries) > MAX_CASES:
        raise too_many
    cases = []
    for number, entry in enumerate(entries, 1):
        try:
            cases.append(_case(entry, manifest, f"{path.name} case {number}"))
        except InputError as error:
            raise InputError(f"{path}: case {number}: {error}") from None
    return cases


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key.lower() in result:
            raise ValueError(f"duplicate key {key!r}")
        result[key.lower()] = value
    return result


def _case(entry: Any, manifest: Manifest, place: str) -> Case:
    if not isinstance(entry, dict):
        raise InputError("a case must be an object with operation, inputs and outputs.")
    for key in entry:
        if key not in _KEYS:
            raise InputError(unknown("key", key, _KEYS))
    for key in ("operation", "inputs", "outputs"):
        if key not in entry:
            raise InputError(f"the key {key!r} is missing.")
    name = choose("operation", str(entry["operation"]), manifest.operations)
    operation = manifest.operations[name]
    inputs = _byte_strings(entry["inputs"], "input")
    _check_sizes(inputs, operation.inputs or [None] * min(len(inputs), MAX_INPUTS), "input")
    outputs = None if entry["outputs"] is None else _byte_strings(entry["outputs"], "output")
    if outputs is not None:
        _check_sizes(outputs, list(operation.outputs), "output")
    if sum(map(len, inputs)) + sum(operation.outputs) > MAX_BUFFER_BYTES:
        raise InputError(f"its buffers are past the limit of {MAX_BUFFER_BYTES:,} bytes.")
    given = entry.get("options") or {}
    if not isinstance(given, dict):
        raise InputError("options must be an object of names and values.")
    options = {}
    for key, value in given.items():
        option = choose("option", key, manifest.options)
        options[option] = choose(f"{option} value", str(value), manifest.options[option].values)
    return Case(name, inputs, outputs, options, str(entry.get("case") or ""), place)


def _byte_strings(values: Any, kind: str) -> tuple[bytes, ...]:
    if not isinstance(values, list):
        raise InputError(f"{kind}s must be a list of hex strings.")
    result = []
    for number, value in enumerate(values, 1):
        try:
            result.append(bytes.fromhex(value))
        except (TypeError, ValueError):
            raise InputError(f"{kind} {number} is not a string of hex digit pairs.") from None
    return tuple(result)


def _check_sizes(values: tuple[bytes, ...], sizes: list[int | None], kind: str) -> None:
    if len(values) != len(sizes):
        raise InputError(f"it has {len(values)} {kind}s; the operation has {len(sizes)}.")
    for number, (value, size) in enumerate(zip(values, sizes, strict=True), 1):
        if size is not None and len(value) != size:
            raise InputError(f"{kind} {number} has {len(value)} bytes; the manifest says {size}.")
