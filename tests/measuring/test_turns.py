"""Host points take turns, so a machine that slows down shifts no ratio."""

import itertools
from dataclasses import replace

from small import COPY, sweep, write_scheme

from fourqbench.measure.runners.host import HostRunner


def test_drift_falls_on_all_alike(tmp_path, monkeypatch):
    real, calls = HostRunner.run, itertools.count()

    def slowing_down(self, job):
        work = 3000 if job.elf.name.startswith("slow") else 1000
        ticks = round(work * (1 + next(calls) / 20))
        return [replace(reply, cycles=ticks) for reply in real(self, job)]

    monkeypatch.setattr(HostRunner, "run", slowing_down)
    code = f"BENCH_RUN(fast) {{ {COPY} }}\nBENCH_RUN(slow) {{ {COPY} }}"
    fast, slow = sweep(write_scheme(tmp_path, code, "fast slow", "native")).rows
    assert 2.9 < slow.cycles / fast.cycles < 3.1
    assert slow.note.startswith("median, interquartile range")
