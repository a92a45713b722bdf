"""After a function on secrets, dead stack and scratch registers are the same for two secrets."""

import itertools
from dataclasses import replace

import pytest
from arm.builds import CPUS, HERE, Build, run, with_fault
from commands import ROOT
from residue import rig
from residue.calls import GROUPS, ON_THE_HOST
from tiers import full

from fourqbench.build.image import arena_bytes

EVERY_LIBRARY = ("fourq", "mukummer", "koblitz149")


class ArmRig(rig.Rig):
    """The host's rig, under qemu-user. With -fPIC the libraries are a shared object."""

    family, hash, outputs = "host", "sha512", (96, 1024, 60_000)

    def __init__(self, folder, build):
        self.folder, self.build, self.launcher = folder, build, build.qemu
        self.arena = arena_bytes([*rig.INPUTS, *self.outputs])

    def _link(self, calls):
        lines = (f"CALL({n}, ({call.expression}))\n" for n, call in enumerate(calls))
        (self.folder / "calls.inc").write_text("".join(lines))
        flags = [f"-DBENCH_ARENA_BYTES={self.arena}", f"-DREGISTER_BYTES={self.outputs[1]}"]
        flags += [f"-I{folder}" for folder in (self.folder, *ROOT.glob("lib/*/include"))]
        sources = [rig.HERE / name for name in ("host.c", "around.c", "probe.c")]
        sources += [HERE / "registers.S", ROOT / "src" / "buffers.c"]
        shared = "-fPIC" in self.build.flags
        code = [self.build.link("lib.so", "-shared")] if shared else self.build.objects
        run(*self.build.cc, *flags, *sources, *code, "-o", self.folder / "program")
        return self.folder / "program"


def problems(folder, build, groups):
    arm = ArmRig(folder, build)
    return [found for name in groups for found in arm.problems((GROUPS | ON_THE_HOST)[name])]


@pytest.mark.parametrize("cpu", CPUS)
def test_key_exchange(tmp_path, cpu):
    assert problems(tmp_path, Build(cpu), ["exchange"]) == []


@full
@pytest.mark.parametrize(
    "build",
    [
        *itertools.starmap(
            Build, itertools.product(CPUS, ("gcc", "clang"), ("-O0", "-Os -fPIC", "-O3 -flto"))
        ),
        *(Build(cpu).portable for cpu in CPUS),
        Build("armv7_neon", "gcc", "-O2 -mfpu=vfpv3-d16"),
    ],
    ids=str,
)
def test_every_function(tmp_path, build):
    groups = GROUPS | ON_THE_HOST if build.cpu == "aarch64" else GROUPS
    assert problems(tmp_path, replace(build, libraries=EVERY_LIBRARY), groups) == []


@full
@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("    fourq_wipe_registers();\n    __asm__", "    __asm__", "registers"),
        ("(buffer_bytes + FOURQ_MARGIN_BYTES)", "(buffer_bytes)", "stack"),
    ],
)
@pytest.mark.parametrize("cpu", CPUS)
def test_a_planted_leftover_is_caught(tmp_path, cpu, old, new, place):
    build = Build(cpu, root=with_fault(tmp_path, "wipe.h", old, new))
    found = [text.split(",")[0] for text in problems(tmp_path, build, ["exchange"])]
    assert f"ecdh_32: {place}" in found
