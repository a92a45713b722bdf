"""Reading and writing files so that a failure is one clear message and loses nothing."""

import json
import os
import uuid
from pathlib import Path
from typing import Any

from fourqbench.errors import InputError


def read_text(path: Path, max_bytes: int) -> str:
    """A user's text file."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}.") from None
    if len(data) > max_bytes:
        raise InputError(f"{path}: larger than the limit of {max_bytes:,} bytes.")
    return decode(path, data)


def decode(path: Path, data: bytes, first_line: int = 1) -> str:
    """UTF-8, perhaps with a byte-order mark, and with any line endings."""
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = first_line + len(error.object[: error.start + 1].splitlines()) - 1
        cause = f"byte {error.object[error.start]:#04x} is not UTF-8 text"
        raise InputError(f"{path}:{line}: {cause}. Save the file as UTF-8.") from None


def parse_json(path: Path, text: str, **options: Any) -> Any:
    """The value in a file's text. `options` are those of `json.loads`."""
    if not text.strip():
        raise InputError(f"{path}:1: the file is empty.")
    try:
        return json.loads(text, **options)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}:{error.lineno}: broken JSON: {error.msg}.") from None
    except RecursionError:
        raise InputError(f"{path}: nested far deeper than such a file can be.") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}.") from None


def write_atomic(path: Path, content: str | bytes, *, durable: bool = True) -> None:
    """Replace `path` whole or not at all, creating its folder. `durable` survives a power cut."""
    temporary = path.with_name(f".{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with temporary.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                if durable:
                    os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror}.") from None
