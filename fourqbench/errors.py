"""Errors that reach the user as one line, with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(Exception):
    """Bad input. The message names the file, the place and the cause; exit 2."""


class ToolError(InputError):
    """A board's tools are missing or unusable. A sweep fails that board's points, and goes on."""


class NoResultError(Exception):
    """The input was sound, but there is no figure or verdict; exit 1."""


class FailedError(NoResultError):
    """The code under test faulted, gave a wrong answer or could not be given inputs."""


def unknown(kind: str, name: object, known: Iterable[object]) -> str:
    """Say that `name` is no `kind`, and suggest the nearest one or list them."""
    names = [str(item) for item in known]
    close = get_close_matches(str(name), names, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else f"Known: {', '.join(names) or 'none'}."
    return f"unknown {kind} {str(name)[:80]!r}. {hint}"


def choose(kind: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` spells, letter case and spaces aside."""
    names = list(known)
    if name in names:
        return name
    matches = [item for item in names if item.lower() == name.replace(" ", "").lower()]
    if len(matches) != 1:
        raise InputError(unknown(kind, name, names))
    return matches[0]
