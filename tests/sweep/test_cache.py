"""Caching, resuming and sharing: nothing finished is lost, and nothing stale is served."""

import errno
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from commands import TOY, command_line, environment

from fourqbench.errors import InputError
from fourqbench.measure.interface import RunnerError
from fourqbench.measure.registry import find_runner
from fourqbench.results.store import load_run
from fourqbench.sweep import plan_sweep, run_sweep


class Bench:
    """A copy of the toy scheme with a cache of its own, in folders with awkward names."""

    def __init__(self, folder):
        self.folder = folder
        self.cache = folder / "my cache"
        self.scheme = shutil.copytree(TOY, folder / "my $cheme; it's #1")
        self.config = self.scheme / "sweep.yaml"
        self.out = folder / "my results"
        self.choose([1])

    def choose(self, rounds):
        self.config.write_text(f"scheme: .\nboards: atmega128\nmatrix: {{rounds: {rounds}}}")

    def run(self):
        """The labels of the points that were measured, not taken from the cache."""
        measured = []

        def progress(row, cached):
            measured.extend([] if cached else [row.label])

        run_sweep(plan_sweep(self.config), self.out, progress=progress)
        return measured

    def start(self, out, *arguments):
        return subprocess.Popen(
            command_line("run", self.config, "--out", out, *arguments),
            env=environment(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A shell makes its background jobs ignore SIGINT, and their children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    @property
    def csv(self):
        return (self.out / "results.csv").read_bytes()

    @property
    def statuses(self):
        return {row.status for row in load_run(self.out).rows}


@pytest.fixture
def bench(tmp_path, monkeypatch):
    made = Bench(tmp_path)
    monkeypatch.setenv("FOURQBENCH_CACHE", str(made.cache))
    return made


def test_only_what_changed_is_measured_again(bench, monkeypatch):
    monkeypatch.setenv("PLATFORMIO_BUILD_FLAGS", "-DTOY_FAULT=1")
    monkeypatch.setenv("PLATFORMIO_DEFAULT_ENVS", "none")
    assert len(bench.run()) == 3
    assert bench.statuses == {"ok"}
    first = bench.csv
    assert bench.run() == []

    damaged = next((bench.cache / "points").iterdir())
    damaged.write_bytes(damaged.read_bytes()[:40])
    (bench.out / "results.csv").write_bytes(first[:-30])
    with pytest.raises(InputError, match=r"results.csv:4: .* cut short"):
        load_run(bench.out)
    assert len(bench.run()) == 1
    assert bench.csv == first

    bench.choose([2])
    assert len(bench.run()) == 1
    assert b"rounds=1" not in bench.csv

    vectors = bench.scheme / "vectors.json"
    vectors.write_text(vectors.read_text().replace("7e7d7c7b", "7e7d7c7a"))
    assert len(bench.run()) == 1
    assert bench.statuses == {"ok", "failed"}

    source = bench.scheme / "toy.c"
    source.write_text(source.read_text().replace("counts[200]", "counts[210]"))
    assert len(bench.run()) == 3
    assert [row.ram_bytes for row in load_run(bench.out).rows if not row.checked] == [310]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_sweep_resumes(bench, stop):
    bench.choose([1, 2, 3, 4])
    with bench.start(bench.out, "--jobs", "1") as process:
        finished = [process.stderr.readline() for _ in range(3)]
        os.killpg(process.pid, stop)
        assert "Traceback" not in process.stderr.read()
    assert all(line.endswith(": ok\n") for line in finished)
    assert process.returncode == (130 if stop == signal.SIGINT else -stop)
    with pytest.raises(InputError, match="did not finish"):
        load_run(bench.out)
    again = bench.run()
    assert again
    assert not any(label in line for label in again for line in finished)
    assert bench.statuses == {"ok"}


def test_two_sweeps_share_a_cold_cache(bench):
    bench.choose([1, 2])
    with bench.start(bench.out) as one, bench.start(bench.folder / "other") as other:
        assert one.wait() == 0, one.stderr.read()
        assert other.wait() == 0, other.stderr.read()
    assert bench.csv == (bench.folder / "other" / "results.csv").read_bytes()


def test_two_sweeps_cannot_share_an_output_folder(bench):
    refusals = []

    def start_another(row, cached):
        with pytest.raises(InputError, match="another sweep is writing there") as refusal:
            bench.run()
        refusals.append(refusal)

    run_sweep(plan_sweep(bench.config), bench.out, progress=start_another)
    assert len(refusals) == 3


def test_a_failed_instrument_and_a_full_disk_are_not_cached(bench, monkeypatch):
    def time_out(self, job):
        raise RunnerError("timed out")

    with monkeypatch.context() as patch:
        patch.setattr(type(find_runner("simavr")), "run", time_out)
        bench.run()
    assert {row.reason for row in load_run(bench.out).rows} == {"timed out"}

    def fill_up_after_one_point(path, target):
        if target.parent.name == "points" and any(target.parent.glob("[!.]*")):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        os.replace(path, target)  # noqa: PTH105

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fill_up_after_one_point)
        with pytest.raises(InputError, match="cannot write it: No space left on device"):
            bench.run()
    assert len(list((bench.cache / "points").iterdir())) == 1
    assert len(bench.run()) == 2
    assert bench.statuses == {"ok"}


def test_a_macro_value_reaches_the_compiler_as_text(bench):
    text = "$(touch pwned); `id` 'a b' ${HOME} %s"
    with (bench.scheme / "scheme.yaml").open("a") as file:
        file.write(f'defines:\n  TEXT: |-\n    "{text}"\n')
    with (bench.scheme / "toy.c").open("a") as file:
        file.write(f'_Static_assert(sizeof TEXT == {len(text) + 1}, "changed on the way");\n')
    bench.run()
    assert bench.statuses == {"ok"}
    assert not list(bench.folder.rglob("pwned"))
