"""The Cortex-M4 model, against programs counted from the rules in docs/cortex-m.md."""

import dataclasses
import tempfile
from functools import partial
from pathlib import Path

import pytest
from direct_firmware import Firmware, unpack
from runners.qemu_rig import RETURN, assemble, count_each, run_on

from fourqbench.errors import InputError, ToolError
from fourqbench.measure import instrument
from fourqbench.measure.interface import Frame, MemoryMap, RunnerError
from fourqbench.measure.runners import qemu
from fourqbench.measure.runners.qemu import QEMU, RUNNER

SETTINGS = {"machine": "netduinoplus2", "core": "cortex-m4"}
CHIP = MemoryMap(
    "stm32f407vg", 0x0800_0000, 1 << 20, 0x2000_0000, 128 << 10, 24_000_000, 0, SETTINGS
)
run = partial(run_on, chip=CHIP)


@pytest.fixture(scope="module")
def firmware(tmp_path_factory: pytest.TempPathFactory) -> Firmware:
    return Firmware(tmp_path_factory.mktemp("qemu"), "stm32f407", RUNNER.transport)


# Each program sees r0 = a buffer, r1 = 0, r2 = 1 and Z set; the buffer's first word is its address.
TIMINGS: dict[str, tuple[str, list[int]]] = {
    "alu": ("adds r1, r2; eor r3, r1, r2, ror #7; movw r3, #9; uxtb r3, r3; rev r3, r3", [1] * 5),
    "multiply": (
        "muls r1, r2; mla r3, r1, r2, r3; umull r1, r3, r2, r2; umaal r1, r3, r2, r2",
        [1] * 4,
    ),
    "divide with a zero": ("udiv r3, r1, r2; udiv r3, r2, r1", [2, 2]),
    "divide by a longer number": ("udiv r3, r2, r0", [3]),
    "divide four bits at a time": (
        "udiv r3, r2, r2; movs r1, #15; udiv r3, r1, r2; movs r1, #16; udiv r3, r1, r2",
        [5, 1, 5, 1, 6],
    ),
    "divide with and without a sign": ("subs r1, #1; udiv r3, r1, r2; sdiv r3, r1, r2", [1, 12, 5]),
    "loads overlap": (
        "ldr r1, [r0]; ldrb r2, [r0, #1]; ldrsh r3, [r0, #2]; vldr s0, [r0]",
        [2, 1, 1, 1],
    ),
    "load after vldr": ("vldr s0, [r0]; ldr r1, [sp]", [2, 1]),
    "loads apart": ("ldr r1, [r0]; tst r0, r0; ldr r2, [r0]", [2, 1, 2]),
    "loads from two memories": ("ldr r1, [r0]; ldr r2, =0x12345678", [2, 2]),
    "nop after a load": ("ldr r1, [r0]; nop; nop.w; ldr r1, [r0]; nop.w", [2, 0, 1, 2, 0]),
    "nop after a store": ("str r0, [r0, r1]; nop; str r0, [r0]; nop", [2, 0, 1, 1]),
    "loaded base": ("ldr r3, [r0]; ldr r3, [r3]; ldr.w r3, [r3]", [2, 2, 2]),
    "loaded index": ("ldr r3, [r0]; ldr r3, [r1, r3]", [2, 2]),
    "literal": ("ldr r3, =0x12345678; ldr.w r12, =0x12345679", [2, 1]),
    "written back base": ("ldr r1, [r0], #4; ldr r2, [r0], #4", [2, 2]),
    "two bases written back": (
        "mov r3, r0; nop; ldr r1, [r0], #4; ldr r2, [r3, #4]!",
        [1, 1, 2, 1],
    ),
    "base that a store wrote back": (
        "str r1, [r0, #4]!; str r1, [r0], #4; str r1, [r0]",
        [1, 2, 2],
    ),
    "store after load": ("ldr r3, [r0]; str r3, [r0, #4]; str r3, [r0, #8]", [2, 0, 1]),
    "store to loaded address": ("ldr r3, [r0]; str r1, [r3, #4]", [2, 1]),
    "base from the fpu": ("vmov s0, r0; vmov r3, s0; ldr r3, [r3]", [1, 1, 3]),
    "three unaligned after several cycles": ("ldr r1, [r0]; .rept 7; add.w r1, #1; .endr", [3, 7]),
    "two unaligned after several cycles": ("ldr r1, [r0]; add.w r1, #1; add.w r1, #1", [2, 2]),
    "aligned after several cycles": ("ldr.w r1, [r0]; .rept 7; add.w r1, #1; .endr", [2, 7]),
    "unaligned after one cycle": ("adds r1, #1; .rept 7; add.w r1, #1; .endr", [1, 7]),
    "no overlap with ldrd": ("ldrd r2, r3, [r0]; ldr r1, [r0]", [3, 2]),
    "store": ("str r1, [r0, #4]; strb r1, [r0, #5]; strh.w r1, [r0, #6]!", [1, 1, 1]),
    "indexed store": ("str r0, [r0, r1]; str.w r0, [r0, r1, lsl #2]", [2, 2]),
    "indexed store after load": ("ldr r3, [r0]; str r3, [r0, r1]", [2, 1]),
    "indexed store to loaded address": ("ldr r3, [r0]; str r3, [r3, r1]", [2, 2]),
    "load after store": ("str r1, [r0, #4]; ldr r1, [r0]", [1, 3]),
    "multiples after store": ("str r1, [sp, #-4]; push {r1}; str r1, [sp]; pop {r1}", [1, 2, 1, 3]),
    "fresh base": ("adds r0, #4; ldr r1, [r0]; add.w r0, r0, #4; str r1, [r0]", [1, 3, 1, 2]),
    "fresh index": ("muls r1, r2; ldr r3, [r0, r1]", [1, 3]),
    "fresh data": ("adds r1, #4; str r1, [r0, #4]", [1, 1]),
    "compared base": ("cmp r0, #4; ldr r1, [r0]; tst.w r0, #1; ldr r1, [r0]", [1, 2, 1, 2]),
    "fresh sp": ("sub sp, #8; push {r1}; add sp, #12", [1, 3, 1]),
    "double": ("ldrd r2, r3, [r0]; strd r2, r3, [r0]; vldr d0, [r0]; vstr d0, [r0]", [3] * 4),
    "multiple": ("ldm r0, {r1-r3}; stm r0!, {r1, r2}; push {r4-r11}; pop {r4-r11}", [4, 3, 9, 9]),
    "fpu multiple": ("vpush {s0-s2}; vpop {s0-s2}; vldm r0, {d0-d1}; vstm r0!, {s0}", [4, 4, 5, 2]),
    "fpu moves": (
        "vmov s0, r1; vmov r1, s0; vmov s1, s0; vmov r1, r2, d0; vmov s0, s1, r1, r2",
        [1, 1, 1, 2, 2],
    ),
    "vstr": ("vstr s0, [r0, #4]", [2]),
    "fpu arithmetic": (
        "vadd.f32 s0, s1; vmla.f32 s0, s1, s2; vdiv.f32 s0, s1, s2; vsqrt.f32 s0, s1",
        [1, 3, 14, 14],
    ),
    "exclusive": ("ldrex r1, [r0]; strex r2, r1, [r0]", [2, 2]),
    "untaken": ("bne 1f; bne.w 1f; cbz r2, 1f; nop; 1:", [1, 1, 1, 1]),
    "taken": ("beq 1f; nop; 1: cbnz r2, 2f; nop; 2: b.w 3f; nop; 3:", [2, 2, 2]),
    "taken to the next instruction": ("beq 1f; 1: b 2f; 2:", [2, 2]),
    "loop": ("movs r1, #3; 1: subs r1, #1; bne 1b", [1, 1, 2, 1, 2, 1, 1]),
    "call": ("mov r12, lr; bl 1f; bx r12; 1:", [1, 2, 3]),
    "move to pc": ("adr r3, 1f; mov pc, r3; .balign 4; 1:", [1, 3]),
    "pop pc": ("push {r4, lr}; pop {r4, pc}", [3, 6, -RETURN]),
    "load pc": ("push {lr}; ldr pc, [sp], #4", [2, 5, -RETURN]),
    "tbb": ("tbb [pc, r2]; .byte 0, 1", [6]),
    "tbh": ("tbh [pc, r1, lsl #1]; .hword 1", [6]),
    "aligned wide target": ("b 1f; nop; 1: nop.w", [2, 1]),
    "unaligned wide target": ("b 1f; nop.w; 1: nop.w", [3, 1]),
    "unaligned wide target of a register": ("adr.w r3, 1f + 1; bx r3; 1: nop.w", [1, 4, 1]),
    "unaligned wide target of a table": ("tbb [pc, r2]; .byte 0, 1; nop.w", [6, 1]),
    "it folded": ("nop; it eq; moveq r1, r2", [1, 0, 1]),
    "it after wide": ("nop.w; it eq; moveq r1, r2", [1, 1, 1]),
    "it after branch": ("b 1f; nop; 1: it eq; moveq r1, r2", [2, 1, 1]),
    "it after untaken branch": ("bne 1f; it eq; moveq r1, r2; 1:", [1, 0, 1]),
    "skipped": (
        "nop; itete ne; ldrne r1, [r0]; ldreq r1, [r0]; udivne r1, r1, r2; ldmeq r0, {r1, r2}",
        [1, 0, 1, 2, 1, 3],
    ),
    "skipped result": ("nop; it ne; addne r0, #4; ldr r1, [r0]", [1, 0, 1, 2]),
    "skipped return": ("nop; it ne; popne {r4, pc}", [1, 0, 1]),
    "flags change in a block": ("nop; itt eq; cmpeq r1, r2; ldrdeq r2, r3, [r0]", [1, 0, 1, 1]),
    "signed conditions": (
        "cmp r1, r2; ite lt; ldrlt r3, [r0]; udivge r3, r1, r2;"
        "ite hi; udivhi r3, r1, r2; ldrls r3, [r0]",
        [1, 0, 2, 1, 1, 1, 2],
    ),
    "unaligned": (
        "ldr r1, [r0, #2]; tst r0, r0; ldrh r1, [r0, #1]; tst r0, r0; ldr r1, [r0, #3];"
        "tst r0, r0; str r1, [r0, #5]",
        [3, 1, 3, 1, 4, 1, 3],
    ),
}


@pytest.fixture(scope="module")
def timings(firmware: Firmware) -> dict[str, int]:
    return count_each(firmware, CHIP, {name: program for name, (program, _) in TIMINGS.items()})


@pytest.mark.parametrize("name", TIMINGS)
def test_cycles(timings: dict[str, int], name: str) -> None:
    assert timings[name] == sum(TIMINGS[name][1])


@pytest.mark.parametrize(
    ("program", "cycles", "stack"),
    [
        ("", 0, 0),
        ("push {r4-r7}; vpush {d8}; vpop {d8}; pop {r4-r7}", 5 + 3 + 3 + 5, 24),
        ("sub sp, #400; add sp, #400", 2, 400),  # reserved, though nothing is stored
        ("mov r1, sp; movs r0, #72; sub sp, sp, r0; mov sp, r1", 4, 72),
        ("str r0, [sp, #-8]!; ldr r0, [sp], #8", 1 + 3, 8),
        ("cmp r0, r0; itt ne; subne sp, #64; addne sp, #64", 1 + 0 + 1 + 1, 0),
    ],
)
def test_stack_is_the_lowest_sp(firmware: Firmware, program: str, cycles: int, stack: int) -> None:
    (reply,) = run(assemble(firmware, program))
    assert (reply.cycles, reply.stack_bytes) == (cycles + RETURN, stack)
    assert unpack(reply.mailbox).clobbered == 0


def test_profile(firmware: Firmware) -> None:
    program = (
        "push {r4, lr}; bl leaf; bl leaf; pop {r4, pc}; function leaf; sub sp, #16; add sp, #16"
    )
    (reply,) = run(assemble(firmware, program), profile=True)
    assert reply.frames == (
        Frame(("bench_run_test",), 1, 3 + 2 + 2 + 6, 8),
        Frame(("bench_run_test", "leaf"), 2, 2 * (1 + 1 + 3) + 1, 24),  # one unaligned return
    )
    assert reply.cycles == 24


@pytest.mark.parametrize(
    ("program", "fault"),
    [
        ("udf #0", "crash: an undefined instruction, at pc 0x8"),
        ("bkpt", "crash: an exception"),
        ("bic lr, #1", "crash: a jump without the Thumb bit"),
        ("add r0, sp, #1; ldrd r0, r1, [r0]", "crash: an access that must be aligned"),
        ("movs r0, #0x81; bx r0", "crash: a jump to 0x80,"),
        ("ldr pc, =0x30000001", "crash: a jump to 0x30000000,"),
        ("b Reset_Handler", "unmapped access: a write to 0xe000ed"),
        ("b .", "endless loop"),
        ("wfi", "endless loop: asleep"),
        ("1: push {r0-r7}; b 1b", "stack overflow"),
        ("sub sp, #0x20000; add sp, #0x20000", "stack overflow"),
        ("movs r0, #0; ldr r0, [r0]", "unmapped access: a read of 0x0,"),
        ("ldr r0, =0x2001fffe; str r0, [r0]", "unmapped access: "),  # QEMU may have RAM there
        ("ldr r0, =0x30000000; ldr r0, [r0]", "unmapped access: address 0x30000000,"),
        ("ldr r0, =0x50060800; ldr r0, [r0]", "unmapped access: a read of 0x50060800,"),
        ("mov r0, pc; strh r0, [r0]", "unmapped access: a write to 0x8"),
    ],
)
def test_faults(firmware: Firmware, program: str, fault: str) -> None:
    (reply,) = run(assemble(firmware, program), b"", b"")
    assert reply.fault.startswith(fault)


def test_a_fault_names_its_function_and_keeps_earlier_replies(firmware: Firmware) -> None:
    source = """#include "bench.h"
        static int next = 5, calls;
        BENCH_RUN(test) {
            bench_output[0][0] = next++ + calls++;
            if (bench_input[0][0]) __builtin_trap();
        }"""
    *good, bad = run(firmware.link(source, ".c"), b"\0", b"\0", b"\1", b"\0")
    assert [unpack(reply.mailbox).output[0] for reply in good] == [5, 7]
    assert bad.fault.endswith("in bench_run_test")


@pytest.mark.parametrize(
    ("program", "clobbered"),
    [
        ("adds r4, #1; mov r11, r0", 1 << 4 | 1 << 11),
        (
            "movs r5, #0; mov r6, r7; mov r7, r8; mov r8, r9; mov r9, r10; mov r10, r4",
            0b111111 << 5,
        ),
        ("push {r0, r1}", 1 << 13),
        ("vmov s16, r0; vmov s31, s30", 1 << 16 | 1 << 31),
        ("movs r0, #0; mov r12, r0; vmov s15, r0", 0),
    ],
)
def test_changed_registers_are_named(firmware: Firmware, program: str, clobbered: int) -> None:
    replies = run(assemble(firmware, program), b"", b"")
    assert [unpack(reply.mailbox).clobbered for reply in replies] == [clobbered] * 2


def test_a_soft_float_build_leaves_the_fpu_off(tmp_path: Path) -> None:
    firmware = Firmware(tmp_path, "stm32f407", RUNNER.transport, ["-mfloat-abi=soft"])
    assert run(assemble(firmware, "nop"))[0].cycles == 1 + RETURN
    (reply,) = run(assemble(firmware, ".fpu fpv4-sp-d16; vmov s0, r0"))
    assert reply.fault.startswith("crash: an FPU instruction with the FPU off")


def test_the_longest_stretch_with_interrupts_off(firmware: Firmware) -> None:
    program = (
        "mrs r0, primask; cpsid i; nop; cpsie i; cpsid i; .rept 5; nop; .endr; msr primask, r0"
    )
    assert run(assemble(firmware, program))[0].interrupts_off_cycles == 1 + 5


class TestInterrupts:
    HANDLER = "function bench_interrupt; movs r0, #0; movs r1, #0; mov r12, r0; vmov s0, r0; bx lr"

    @pytest.fixture(scope="class")
    @staticmethod
    def firmware(tmp_path_factory: pytest.TempPathFactory) -> Firmware:
        folder = tmp_path_factory.mktemp("interrupts")
        return Firmware(folder, "stm32f407", RUNNER.transport, ["-DBENCH_INTERRUPTS"])

    def counter(self, firmware: Firmware, keep: str, fetch: str) -> Path:
        """Counts to 200 in r1, which is kept elsewhere for a moment of each turn."""
        program = f"""
            movs r1, #0; movs r2, #200; push {{r4, lr}}
            1: {keep}; cmp r2, r2; ite eq; {fetch}; udivne r1, r1, r2
            adds r1, #1; subs r2, #1; bne 1b
            ldr r0, =bench_output; ldr r0, [r0]; str r1, [r0]; pop {{r4, pc}}; {self.HANDLER}
        """
        return assemble(firmware, program)

    def test_sound_code_survives_and_costs_the_same(self, firmware: Firmware) -> None:
        image = self.counter(firmware, "vmov s0, r1", "vmoveq r1, s0")
        (quiet,) = run(image)
        replies = [run(image, interrupt_seed=seed)[0] for seed in (1, 1, 2)]
        assert replies[0] == replies[1] != replies[2]
        for reply in replies:
            assert unpack(reply.mailbox).interrupts > 50
            assert unpack(reply.mailbox).output[0] == 200
            assert (reply.cycles, reply.stack_bytes) == (quiet.cycles, quiet.stack_bytes)

    def test_data_kept_below_sp_is_destroyed(self, firmware: Firmware) -> None:
        image = self.counter(firmware, "str r1, [sp, #-104]", "ldreq r1, [sp, #-104]")
        (quiet,) = run(image)
        assert unpack(quiet.mailbox).output[:4] == bytes([200, 0, 0, 0])
        (reply,) = run(image, interrupt_seed=1)
        assert unpack(reply.mailbox).output[:4] != bytes([200, 0, 0, 0])

    def test_masked_interrupts_wait(self, firmware: Firmware) -> None:
        image = assemble(
            firmware, f"cpsid i; .rept 200; nop; .endr; cpsie i; bx lr; {self.HANDLER}"
        )
        assert unpack(run(image, interrupt_seed=1)[0].mailbox).interrupts == 1

    def test_a_crash_in_the_handler_is_a_fault(self, firmware: Firmware) -> None:
        image = assemble(firmware, ".rept 40; nop; .endr; bx lr; function bench_interrupt; udf #0")
        assert run(image, interrupt_seed=1)[0].fault.endswith("in bench_interrupt")


def test_commas_and_spaces_in_paths(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    folder = tmp_path / "a, b=c"
    folder.mkdir()
    image = assemble(Firmware(folder, "stm32f407", RUNNER.transport), "")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert run(image)[0].cycles == RETURN


def test_a_core_without_a_table_is_refused(firmware: Firmware) -> None:
    chip = dataclasses.replace(CHIP, settings=SETTINGS | {"core": "cortex-m7"})
    with pytest.raises(RunnerError, match="no timing table for the core 'cortex-m7'"):
        run(assemble(firmware, ""), chip=chip)


def test_an_old_release_is_refused(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    assert RUNNER.version().startswith("QEMU emulator version")
    other = tmp_path / "qemu"
    other.write_text("#!/bin/sh\necho QEMU emulator version 6.2.0\n")
    other.chmod(0o755)
    monkeypatch.setenv(QEMU.setting, str(other))
    with pytest.raises(InputError, match=r"6\.2\.0', but the cycle model needs QEMU 7\.2"):
        RUNNER.version()


def test_an_unseen_release_is_taken_on_its_self_test(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    """This QEMU under a number that no release has, but whose options are still its own."""
    release = "7.99" if qemu._release(QEMU) < (8, 1) else "99.0"
    other = tmp_path / "qemu"
    other.write_text(
        f'#!/bin/sh\n[ "$1" = --version ] && exec echo QEMU emulator version {release}.0\n'
        f'exec {QEMU.path()} "$@"\n'
    )
    other.chmod(0o755)
    monkeypatch.setenv(QEMU.setting, str(other))
    honest = instrument.run_job
    for error in ({"cycles": 206}, {"stack_bytes": 4}, {"mailbox": bytes(16)}, {"fault": ""}):
        with monkeypatch.context() as patch:
            patch.setattr(
                instrument,
                "run_job",
                lambda *job, error=error: [dataclasses.replace(r, **error) for r in honest(*job)],
            )
            with pytest.raises(ToolError, match="fails the cycle model's self-test"):
                RUNNER.version()
    assert f"version {release}.0" in RUNNER.version()
