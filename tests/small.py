"""Schemes of a few lines, written and swept inside a test."""

import shutil

from commands import ROOT

from fourqbench.sweep import plan_sweep, run_sweep

FAULTS = ROOT / "tests" / "fixtures" / "faults"
COPY = "bench_output[0][0] = bench_input[0][0];"


def write_scheme(folder, code, operations="op", boards="stm32f407", more="", files=None):
    """Each operation has one byte in and one out. Returns the config."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {"a.c": f'#include "bench.h"\n{code}\n', **(files or {})}
    specs = ", ".join(f"{name}: {{inputs: [1], outputs: [1]}}" for name in operations.split())
    files["scheme.yaml"] = f"name: small\nsources: ['*.[cS]']\noperations: {{{specs}}}\n{more}\n"
    files["bench.yaml"] = f"scheme: .\nboards: [{', '.join(boards.split())}]\n"
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder / "bench.yaml"


def copy_fault(name, folder):
    """The config of a copy of one of tests/fixtures/faults."""
    return shutil.copytree(FAULTS / name, folder / name) / "bench.yaml"


def sweep(config, out="out", **settings):
    return run_sweep(plan_sweep(config), config.parent / out, **settings)


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
