"""YAML files checked against pydantic models, with errors that name the file and the line."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from fourqbench.errors import InputError, unknown
from fourqbench.files import read_text

MAX_BYTES = 1 << 20
MAX_DEPTH = 20
MAX_VALUES = 100_000

# Text copied from a web page has no-break spaces around its keys, where YAML wants plain ones.
_AROUND_KEY = re.compile(
    r"(?m)^(?:[^\S\n]|-)*(?:[^\s:#]+[^\S\n]*:[^\S\n]+)?"  # a line's indentation and key
    r"|[{,]\s*[\w.+-]+\s*:\s+(?=.{0,300}(?:\}|,$))"  # a key between braces
)
_NO_BREAK = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
_PLAIN_SPACES = str.maketrans(_NO_BREAK, "  ")

Place = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel):
    """A model that takes its keys in any letter case and refuses keys it does not know.

    An optional key may be empty. That clears a list or a nullable value; any other is unset.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = {field.alias or name: field for name, field in cls.model_fields.items()}
        folded: dict[Any, Any] = {}
        for key, value in data.items():
            name = str(key).lower() if str(key).lower() in known else key
            if name in folded:
                raise ValueError(f"duplicate key {name!r}")
            folded[name] = value
        for name in [name for name, value in folded.items() if value is None and name in known]:
            if not known[name].is_required() and known[name].default not in (None, []):
                del folded[name]
            elif known[name].default == []:
                folded[name] = []
        return folded


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [] if value is None else [value]


Item = TypeVar("Item")
OneOrMore = Annotated[list[Item], BeforeValidator(_as_list)]  # a single value needs no list


@dataclass(frozen=True)
class Document:
    """A parsed file. Scalars stay text (null aside), so `no` and `1.10` mean what was typed."""

    path: Path
    data: Any
    lines: dict[Place, int]

    def error(self, place: Sequence[str | int], message: str) -> InputError:
        """An error at `place`, a path of keys and indices; steps the file lacks are skipped."""
        lines = {str(known).lower(): line for known, line in self.lines.items()}
        found: Place = ()
        for step in place:
            if str((*found, step)).lower() in lines:
                found = (*found, step)
        if not self.lines:  # it was made up for a folder, and has no lines
            return InputError(f"{self.path.parent}: {message}")
        return InputError(f"{self.path}:{lines.get(str(found).lower(), 1)}: {message}")

    @contextmanager
    def at(self, *place: str | int) -> Iterator[None]:
        """Blame `place` for any bad input inside the block."""
        try:
            yield
        except InputError as error:
            raise self.error(place, str(error)) from None

    def validate(self, model: type[Model]) -> Model:
        """The whole file as `model`."""
        try:
            return model.model_validate(self.data)
        except ValidationError as failure:
            raise self.error(*explain(model, failure)) from None


def explain(model: type[BaseModel], failure: ValidationError) -> tuple[Place, str]:
    """Where the first fault is, and what it is."""
    # A misspelt key also shows as a missing one; the misspelling is the cause.
    first = min(failure.errors(), key=lambda item: item["type"] != "extra_forbidden")
    place = first["loc"]
    names = [step for step in place if isinstance(step, str) and step != "[key]"]
    key = repr(names[-1])[1:-1] if names else "the file"
    if first["type"] == "extra_forbidden":
        return place, unknown("key", key, _keys(model))
    if first["type"] == "missing":
        return place, f"the key {key!r} is missing."
    if first["type"] in ("model_type", "dict_type"):
        return place, f"{key} must hold `key: value` lines."
    if first["input"] is None and first["type"] != "value_error":
        return place, f"{key} needs a value."
    return place, f"{key}: {first['msg'].removeprefix('Value error, ').rstrip('.')}."


def _keys(model: type[BaseModel]) -> list[str]:
    """The keys of `model` and of the models inside it."""
    keys: dict[str, None] = {}
    pending: list[Any] = [model]
    while pending:
        kind = pending.pop(0)
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            fresh = {n: f for n, f in kind.model_fields.items() if (f.alias or n) not in keys}
            keys |= dict.fromkeys(field.alias or name for name, field in fresh.items())
            pending += [field.annotation for field in fresh.values()]
        else:
            pending += getattr(kind, "__args__", ())
    return list(keys)


def load(path: Path) -> Document:
    """Parse a YAML (or JSON) file. Duplicate keys and oversized structures are errors."""
    text = _AROUND_KEY.sub(lambda m: m[0].translate(_PLAIN_SPACES), read_text(path, MAX_BYTES))
    if path.suffix.lower() == ".json":
        text = text.replace("\t", " ")  # JSON may be indented with tabs, and YAML may not
    try:
        _check_depth(path, text)
        root = yaml.compose(text, Loader=yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        context = f"{error.context}, " if error.context else ""
        cause = f"{context}{error.problem}"
        if error.problem_mark and text.startswith("\t", error.problem_mark.index):
            cause = "a tab. Use spaces"
        raise InputError(f"{path}:{line}: broken YAML: {cause}.") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{path}:{line}: broken YAML: {error.reason}.") from None
    if root is None:
        raise InputError(f"{path}:1: the file is empty.")
    lines: dict[Place, int] = {(): root.start_mark.line + 1}
    return Document(path, _convert(path, root, (), lines), lines)


def _check_depth(path: Path, text: str) -> None:
    depth = 0
    for event in yaml.parse(text, Loader=yaml.SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise InputError(f"{path}:{line}: nested deeper than the limit of {MAX_DEPTH}.")


def _convert(path: Path, node: yaml.Node, place: Place, lines: dict[Place, int]) -> Any:
    if len(place) > MAX_DEPTH or len(lines) > MAX_VALUES:  # reachable through aliases
        raise InputError(
            f"{path}:{lines[place]}: past the limit of {MAX_VALUES:,} values, {MAX_DEPTH} deep."
        )
    if isinstance(node, yaml.SequenceNode):
        items = []
        for index, child in enumerate(node.value):
            lines[*place, index] = child.start_mark.line + 1
            items.append(_convert(path, child, (*place, index), lines))
        return items
    if isinstance(node, yaml.MappingNode):
        mapping: dict[str, Any] = {}
        for key, child in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(f"{path}:{line}: a key must be a plain name.")
            if (name := _text(key)) in mapping:
                earlier = lines[*place, name]
                raise InputError(f"{path}:{line}: duplicate key {name!r}, first on line {earlier}.")
            lines[*place, name] = line
            mapping[name] = _convert(path, child, (*place, name), lines)
        return mapping
    assert isinstance(node, yaml.ScalarNode)
    return None if node.tag == "tag:yaml.org,2002:null" else _text(node)


def _text(node: yaml.ScalarNode) -> str:
    if node.style:  # quoted. JSON escapes an emoji as two halves, which YAML does not join
        return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return str(node.value).strip(_NO_BREAK + " ")
