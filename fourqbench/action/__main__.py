"""The Action's step. Exit 0 if nothing is worse, 1 if something is, and 2 if it cannot tell."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path

from fourqbench import paths
from fourqbench.action import github
from fourqbench.action.base import Base, find_base
from fourqbench.action.git import Checkout
from fourqbench.errors import InputError, choose
from fourqbench.report import render
from fourqbench.report.formats import markdown_text
from fourqbench.report.outline import plural
from fourqbench.results.model import Run
from fourqbench.results.store import load_run
from fourqbench.sweep import plan_sweep
from fourqbench.units import parse_percent

_FOURQBENCH = (sys.executable, "-P", "-m", "fourqbench")


@dataclass
class Findings:
    """The report so far, in Markdown. What matters most comes first, as its end may be cut."""

    status: int = 0
    problems: list[str] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    figures: str = ""
    compared: bool = False

    def fail(self, status: int, problem: str) -> None:
        """Note why the step will fail."""
        self.status = max(self.status, status)
        self.problems.append(problem)

    def text(self, config: str, *, brief: bool = False) -> str:
        """If `brief`, a comparison stands for the table of all points."""
        outcome = "failed" if self.status else "passed" if self.compared else "measured"
        parts = [f"## fourqbench: {markdown_text(config)} {outcome}"]
        parts += [*map(markdown_text, self.problems), *self.parts]
        parts += [] if brief and self.compared else [self.figures]
        return "\n\n".join(part.strip() for part in parts if part) + "\n"


def main() -> int:
    """Whatever happens, the summary says so before the step ends."""
    token = os.environ.pop("INPUT_TOKEN").strip()  # the builds have no need of it
    config, findings, comment = os.environ["INPUT_CONFIG"].strip(), Findings(), False
    try:
        wanted = choose("value of comment", os.environ["INPUT_COMMENT"], ("true", "false"))
        comment = wanted == "true"
        _examine(config, token, findings)
    except InputError as error:
        findings.fail(2, str(error))
    github.write_summary(findings.text(config))
    if comment:
        github.write_comment(config, findings.text(config, brief=True), token)
    for problem in findings.problems:
        github.annotate("error", problem)
    return findings.status


def _examine(name: str, token: str, findings: Findings) -> None:
    thresholds = _thresholds()
    path = Path(os.environ["GITHUB_WORKSPACE"], name).resolve()
    if not path.is_file():
        raise InputError(f"config: no file {name!r} in the workspace. Is it checked out?")
    checkout = Checkout.holding(path, token)
    if path not in checkout.tracked():
        raise InputError(f"config: {name!r} is not committed, so no base would ever have it.")
    config = path.relative_to(checkout.top)
    work = Path(tempfile.mkdtemp(prefix="fourqbench-", dir=os.environ["RUNNER_TEMP"])).resolve()

    run = _measure(checkout.top, config, work / "results")
    findings.figures = f"### All points\n\n{render(run, 'md', table='points')}"
    if failed := sum(row.status == "failed" for row in run.rows):
        findings.fail(1, f"{plural(failed, 'point')} failed.")
        findings.parts.append(render(run, "md", table="problems"))

    # The copy has the checkout's name, under which results record its commit.
    base = find_base(checkout, os.environ["INPUT_BASE"].strip(), work / "base" / checkout.top.name)
    if not base or not (base.folder / config).is_file():
        reason = f"{base.title} has no {config}" if base else "this is the first commit"
        findings.parts.append(markdown_text(f"Nothing to compare with: {reason}."))
        return
    try:
        old = _measure_base(checkout, base, config, work / "base-results")
    except InputError as error:
        raise InputError(f"Cannot measure {base.title}: {error}") from None
    findings.parts.append(markdown_text(f"Commit {checkout.head[:12]} against {base.title}."))
    if not any(row.status == "ok" for row in old.rows):
        warning = "No point works in the base. If it lacks generated files, give prepare-base."
        findings.parts.append(warning)
        github.annotate("warning", warning)
    _compare(work / "base-results", work / "results", thresholds, findings)


def _thresholds() -> list[str]:
    """`compare`'s options, checked before anything is built."""
    options = []
    for variable, text in os.environ.items():
        if variable.startswith("INPUT_") and variable.endswith("THRESHOLD") and text.strip():
            name = variable.removeprefix("INPUT_").lower().replace("_", "-")
            options.append(f"--{name}={parse_percent(name, text)}")
    return options


def _measure(top: Path, config: Path, out: Path) -> Run:
    """Sweep in a process of its own, and name `out` in the step's output of that name."""
    command = [*_FOURQBENCH, "run", f"--out={out}", "--", str(config)]
    last = ""
    with subprocess.Popen(command, cwd=top, stderr=subprocess.PIPE) as sweep:
        for line in sweep.stderr or ():
            last = line.decode(errors="replace")
            sys.stderr.write(last)
    if sweep.returncode not in (0, 1):
        raise InputError(last.strip() or f"the sweep ended with status {sweep.returncode}.")
    run = load_run(out)
    github.set_output(out.name, str(out))
    return run


def _measure_base(checkout: Checkout, base: Base, config: Path, out: Path) -> Run:
    if script := os.environ["INPUT_PREPARE_BASE"].strip():
        command = ["bash", "-eo", "pipefail", "-c", script]
        variables = _moved(checkout.top, base.folder, if_there=False)
        if status := subprocess.call(command, cwd=base.folder, env=variables):
            raise InputError(f"prepare-base ended with status {status}.")
    os.environ.update(_moved(checkout.top, base.folder, if_there=True))
    with chdir(base.folder):
        schemes = {point.scheme.name: point.scheme for point in plan_sweep(config).points}
    own = [s for s in schemes.values() if not s.shipped or checkout.top == paths.ROOT]
    _refuse_new_files(checkout, (s.sources.root / name for s in own for name in s.sources.files))
    run = _measure(base.folder, config, out)
    _refuse_new_files(checkout, map(Path, run.info.inputs))
    return run


def _refuse_new_files(checkout: Checkout, files: Iterable[Path]) -> None:
    if new := checkout.tracked().intersection(path.resolve() for path in files):
        raise InputError(
            f"its build reads {min(new)}, which is the new commit's, and so would hide changes. "
            "Name the repository's files by relative paths."
        )


def _moved(top: Path, copy: Path, *, if_there: bool) -> dict[str, str]:
    """The environment, with paths into the checkout led into its copy: all, or those `if_there`."""
    variables = dict(os.environ)
    for name, value in os.environ.items():
        if os.pathsep not in value and Path(value).is_relative_to(top):
            counterpart = copy / Path(value).relative_to(top)
            if not if_there or counterpart.exists():
                variables[name] = str(counterpart)
    return variables


def _compare(old: Path, new: Path, thresholds: list[str], findings: Findings) -> None:
    command = [*_FOURQBENCH, "compare", str(old), str(new), "--format=md", *thresholds]
    variables = {**os.environ, "PYTHONIOENCODING": "utf-8"}
    done = subprocess.run(command, env=variables, capture_output=True, encoding="utf-8")
    if not done.stdout:
        raise InputError(done.stderr)
    print(done.stdout, flush=True)
    findings.parts.append(done.stdout)
    findings.compared = True
    if done.returncode:
        findings.fail(1, "Some points are worse than in the base, or missing.")


if __name__ == "__main__":
    sys.exit(main())
