"""The `native` board on AArch64, from the cross compiler and under qemu-user."""

import json
import os
import platform
import subprocess
import sys

import pytest
from arm.builds import HERE, Build, run
from commands import ROOT
from direct_firmware import request, unpack
from tiers import full

from fourqbench.measure.interface import Job, MemoryMap
from fourqbench.measure.measurement import NO_COUNTER
from fourqbench.measure.runners import host

BUILD = Build("aarch64")
PORT = ROOT / "src" / "port" / "host"
FIRMWARE = [ROOT / "src" / "main.c", ROOT / "src" / "buffers.c", PORT / "call.S", PORT / "pipe.c"]
TOOLS = {"FOURQBENCH_CC": BUILD.cc[0], "FOURQBENCH_OBJCOPY": "aarch64-linux-gnu-objcopy"}
TAKE_500_CYCLES = """
    .weak mock_cycles
    adrp x0, :got:mock_cycles; ldr x0, [x0, :got_lo12:mock_cycles]; cbz x0, 1f
    ldr x1, [x0]; add x1, x1, #500; str x1, [x0]
1:  ret"""
TWO_KINDS = "\n".join(
    f"processor\t: {n}\nFeatures\t: fp asimd\nCPU implementer\t: 0x41\nCPU part\t: {part}\n"
    for n, part in enumerate(["0xd03", "0xd03", "0xd08"])
)


def with_counter(folder, overhead=70):
    values = [f"-DOVERHEAD={overhead}", f"-DLAST_CORE={max(os.sched_getaffinity(0))}"]
    run(*BUILD.cc, *values, "-shared", "-fPIC", HERE / "counter.c", "-o", folder / "counter.so")
    return [*BUILD.qemu, "-E", f"LD_PRELOAD={folder}/counter.so"]


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    folder = tmp_path_factory.mktemp("native")
    flags = ["-Wall", "-Wextra", "-Werror", "-DBENCH_OPERATION=test"]
    run(*BUILD.cc, *flags, "-c", *FIRMWARE, cwd=folder)

    def call(assembly, launcher=BUILD.qemu):
        (folder / "test.S").write_text(f".global bench_run_test\nbench_run_test: {assembly}\n")
        run(*BUILD.cc, "-Wl,-z,noexecstack", "test.S", *folder.glob("*.o"), cwd=folder)
        runner = host.HostRunner()
        runner.launcher = launcher
        memories = MemoryMap("", 0, 0, 0, 0, None)
        return runner.run(Job(folder / "a.out", memories, [request(0)], 0, 0, 10**6))[0]

    return call


def test_cycles_are_the_counters_less_an_empty_call(call, tmp_path):
    assert call(TAKE_500_CYCLES, with_counter(tmp_path)).cycles == 500


def test_without_a_running_counter_there_are_no_cycles(call, tmp_path):
    for launcher in (BUILD.qemu, with_counter(tmp_path, overhead=0)):
        reply = call("ret", launcher)
        assert (reply.fault, reply.cycles) == ("", 0)


def test_stack_and_scratch_registers(call):
    scratch = "".join(f"mov x{n}, #0; movi v{n + 16}.16b, #0;" for n in range(16))
    reply = call(f"sub sp, sp, #4000; str xzr, [sp]; add sp, sp, #4000; {scratch} ret")
    assert (reply.stack_bytes, unpack(reply.mailbox).clobbered) == (4000, 0)


@pytest.mark.parametrize(
    ("program", "bits"),
    [
        ("eor x19, x19, #1 << 40; mov x29, #0; fmov d8, xzr", [8, 19, 29]),
        ("mov x28, x27; fmov d15, d14; sub sp, sp, #16", [15, 28, 31]),
    ],
)
def test_changed_registers_are_named(call, program, bits):
    assert unpack(call(f"{program}; ret").mailbox).clobbered == sum(1 << bit for bit in bits)


@full
@pytest.mark.parametrize(
    ("program", "fault"),
    [
        ("brk #0", "crash: SIGTRAP"),
        ("1: b 1b", "endless loop"),
        ("1: str xzr, [sp, #-256]!; b 1b", "stack overflow"),
        ("mov x0, #16; str x0, [x0]", "unmapped access: address 0x10"),
    ],
)
def test_faults(call, program, fault):
    assert call(program).fault.startswith(fault)


@pytest.mark.parametrize(("allowed", "part"), [({0, 1, 2}, "0xd08"), ({0, 1}, "0xd03")])
def test_the_provenance_names_the_core_that_is_timed(monkeypatch, tmp_path, allowed, part):
    (tmp_path / "cpuinfo").write_text(TWO_KINDS)
    monkeypatch.setattr(host, "CPUINFO", tmp_path / "cpuinfo")
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: allowed)
    expected = f"cycle counter of an AArch64 core (implementer 0x41, part {part})"
    assert host.RUNNER.version() == expected


def command(folder, *arguments, launcher=BUILD.qemu):
    return subprocess.run(
        [sys.executable, HERE / "as_aarch64.py", " ".join(launcher), *arguments],
        env=os.environ | TOOLS,
        cwd=folder,
        capture_output=True,
        text=True,
    )


@full
@pytest.mark.parametrize("scheme", ["fourq", "mukummer", "koblitz149"])
def test_check_needs_no_counter(tmp_path, scheme):
    done = command(tmp_path, "check", "--board", "native", "--scheme", scheme)
    assert done.returncode == 0, done.stdout + done.stderr


@full
def test_doctor_says_whether_there_is_a_counter(tmp_path):
    for launcher, reason in ((BUILD.qemu, NO_COUNTER), (with_counter(tmp_path), "")):
        done = command(tmp_path, "doctor", "--board", "native", "--json", launcher=launcher)
        assert json.loads(done.stdout)["boards"][0]["reason"] == reason


@full
def test_a_sweep_has_figures_only_with_a_counter(tmp_path):
    (tmp_path / "a.yaml").write_text("scheme: fourq\nboards: native\noperations: ecdh_static_32")
    (row,) = json.loads(command(tmp_path, "run", "a.yaml", "--json").stdout)["rows"]
    assert (row["status"], row["cycles"]) == ("failed", None)
    done = command(tmp_path, "run", "a.yaml", "--json", launcher=with_counter(tmp_path))
    (row,) = json.loads(done.stdout)["rows"]
    assert (row["status"], row["method"]) == ("ok", "measured")
    assert row["flash_bytes"] > 8000 < row["stack_bytes"]
