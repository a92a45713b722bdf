"""Why a build failed, in one line from the tools' own words."""

import re
from pathlib import Path

from fourqbench import paths
from fourqbench.build.recipe import BuildTarget, Recipe

_TELLING = re.compile(r"(?i)\berror\b|undefined|multiple def")
# What a compiler adds when its linker fails, and the lines around a linker's reason.
_NOISE = re.compile(
    r"(?i)ld returned \d+ exit|linker command failed|\b(warning|note):|function .*:$"
)
_UNDEFINED = re.compile(
    r"(?:\((?P<member>[^()\n]+\.o)\): [Ii]n function .*\n)?"
    r"(?:.*?(?P<file>scheme/[^:\n]+(?::\d+)?))?.*undefined reference to [`'](?P<name>[^'\n]+)"
    r"|undefined symbol: (?P<symbol>.+)\n>>> referenced by .*?(?P<place>scheme/[^:)\n]+(?::\d+)?)"
)
_PULLED_IN = re.compile(
    r"(?m)^\S.*\(([^()]+)\)\s+\S*?([^\s/()]+)\)?(?: \(symbol from plugin\))? \((\w+)\)$"
)
_NAMED = 3  # how many missing functions


def explain(target: BuildTarget, log: Path) -> str:
    """The first error in a log, with the user's own paths."""
    if not log.exists():
        return "build failed: the linker left no output"
    text = log.read_text(errors="replace")
    line = _missing(target, text, log) or _first_error(target, text, log)
    line = line.replace(f"{paths.cache_dir() / 'sources' / target.files_key}/", "")
    line = re.sub(r"(?<![\w/])scheme/(?!@)", lambda _: f"{target.scheme.sources.root}/", line)
    return f"build failed: {line} (see {log})"


def _first_error(target: BuildTarget, text: str, log: Path) -> str:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    said = [line for line in lines if not _NOISE.search(line)] or lines or ["no message"]
    line = next(filter(_TELLING.search, said), said[0 if log.name.endswith(".elf.log") else -1])
    quoted = " ".join(lines[lines.index(line) + 1 :][:1]) if line in lines else ""
    hints = target.toolchain.file.hints.items() if re.search("instruction|operand", line) else ()
    hint = next((f": `{quoted}`. {h}" for pattern, h in hints if re.search(pattern, quoted)), "")
    return re.sub(r"^/\S*/([\w.+-]*\bld[\w.-]*:)", r"\1", line) + hint.rstrip(".")


def _missing(target: BuildTarget, text: str, log: Path) -> str:
    """What the scheme's own files call in vain, directly or through the C library."""
    callers: dict[str, str] = {}
    for match in _UNDEFINED.finditer(text):
        name, place = match["name"] or match["symbol"], match["file"] or match["place"]
        if place:
            callers.setdefault(name, f"{place}: undefined reference to `{name}'")
        elif match["member"] and (call := _library_call(target, match["member"], log)):
            lack = f"which needs an operating system ({name} is undefined)"
            callers.setdefault(call[1], f"{call[0]} calls {call[1]}, {lack}")
    more = f"; and {len(callers) - _NAMED} more" if len(callers) > _NAMED else ""
    return "; ".join(list(callers.values())[:_NAMED]) + more


def _library_call(target: BuildTarget, member: str, log: Path) -> tuple[str, str] | None:
    """The source file and the name that drew a library's member in, from the linker's map."""
    layout = log.with_name(log.name.removesuffix(".elf.log") + ".map")
    text = layout.read_text(errors="replace") if layout.exists() else ""
    reasons = {one: (by, name) for one, by, name in _PULLED_IN.findall(text.split("\n\n\n")[0])}
    name = ""
    while member in reasons:
        member, name = reasons.pop(member)
    steps = Recipe(target, log.parent).compile
    sources = {Path(output).name: step["source"] for output, step in steps.items()}
    return (sources.get(member, "the scheme"), name) if name else None
