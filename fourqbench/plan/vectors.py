"""Reading known answers: our own JSON here, and published files through `published.py`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationError

from fourqbench.document import Strict, explain
from fourqbench.errors import InputError, choose
from fourqbench.files import parse_json, read_text
from fourqbench.plan import records
from fourqbench.plan.cases import Case
from fourqbench.plan.manifest import Manifest, VectorFile
from fourqbench.plan.published import published_cases
from fourqbench.plan.settings import LENGTH, parse_length

MAX_BYTES = 64 << 20
MAX_CASES = records.MAX_RECORDS
_MAX_VALUES = 20 * MAX_CASES  # a parsed value takes far more memory than its text

_Hex = Annotated[
    bytes, BeforeValidator(lambda text: bytes.fromhex(text) if isinstance(text, str) else None)
]
_Text = Annotated[str, BeforeValidator(str)]


class _KnownAnswer(Strict):
    """A case in our own format."""

    operation: str
    case: _Text = ""
    options: Annotated[dict[str, _Text], BeforeValidator(lambda given: given or {})] = {}
    inputs: tuple[_Hex, ...]
    outputs: tuple[_Hex, ...] | None  # None: the call must refuse


def load_cases(
    path: Path, manifest: Manifest, entries: Sequence[VectorFile] | None = None
) -> list[Case]:
    """Read a file, and check it against the scheme. Without `entries`, any of its mappings do."""
    cases = _read(path, manifest, entries)
    return cases + [
        replace(case, operation=name)
        for name, operation in manifest.operations.items()
        for case in cases
        if case.operation == operation.answers_from
    ]


def _read(path: Path, manifest: Manifest, entries: Sequence[VectorFile] | None) -> list[Case]:
    text = read_text(path, MAX_BYTES)
    if records.is_text_format(text):
        found = records.from_text(path, text)
    elif records.is_acvp(data := _parse(path, text)):
        answers = path.with_name(path.name.replace("prompt", "expectedResults"))
        paired = answers != path and answers.is_file()
        more = _parse(answers, read_text(answers, MAX_BYTES)) if paired else None
        found = records.from_acvp(path, data, more)
    else:
        return _own_cases(path, data, manifest)
    return published_cases(path, found, manifest, entries)


def _parse(path: Path, text: str) -> Any:
    if sum(map(text.count, ",[")) > _MAX_VALUES:
        raise records.too_many(path)
    return parse_json(path, text, object_pairs_hook=_object)


def _own_cases(path: Path, data: Any, manifest: Manifest) -> list[Case]:
    entries = data.get("cases") if isinstance(data, dict) else data
    if not isinstance(entries, list) or not entries:
        raise InputError(f'{path}:1: no cases. Expected {{"cases": [{{"operation": ...}}]}}.')
    if len(entries) > MAX_CASES:
        raise records.too_many(path)
    cases = []
    for number, entry in enumerate(entries, 1):
        try:
            cases.append(_case(_validate(entry), manifest, f"{path.name} case {number}"))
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


def _validate(entry: Any) -> _KnownAnswer:
    try:
        return _KnownAnswer.model_validate(entry)
    except ValidationError as failure:
        place, message = explain(_KnownAnswer, failure)
    match place:
        case ():
            message = "a case must be an object with operation, inputs and outputs."
        case ("options",):
            message = "options must be an object of names and values."
        case ("inputs" | "outputs" as key,) if key in entry:
            message = f"{key} must be a list of hex strings."
        case ("inputs" | "outputs" as key, int(index)):
            message = f"{key[:-1]} {index + 1} is not a string of hex digit pairs."
    raise InputError(message)


def _case(answer: _KnownAnswer, manifest: Manifest, place: str) -> Case:
    name, inputs = choose("operation", answer.operation, manifest.operations), answer.inputs
    operation = manifest.operations[name]
    if problem := operation.misfit(inputs, answer.outputs):
        raise InputError(f"{problem}.")
    case = Case(name, inputs, answer.outputs, {}, answer.case, place, operation.length_of(inputs))
    for key, value in answer.options.items():
        if key == LENGTH and key not in manifest.options and operation.message is not None:
            length = int(parse_length(value))
            if not case.length <= length <= len(inputs[operation.message]):
                raise InputError(
                    f"its length is {length}, but its message has {case.length} bytes."
                )
            case = replace(case, length=length, only_at_its_length=True)
        else:
            option = choose("option", key, manifest.options)
            chosen = choose(f"{option} value", value, manifest.options[option].values)
            case = replace(case, options={**case.options, option: chosen})
    return case
