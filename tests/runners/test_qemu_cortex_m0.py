"""The Cortex-M0 and M0+ models, against programs counted from the manuals' tables."""

from functools import partial

import pytest
from direct_firmware import Firmware, unpack
from runners.qemu_rig import RETURN, assemble, chip_like, count_each, run_on

from fourqbench.measure.interface import Frame, MemoryMap
from fourqbench.measure.runners.qemu import RUNNER
from fourqbench.plan.boards import find_board

BOARD = "nrf51822"
SETTINGS = find_board(BOARD).file.bench.runner_settings
CHIP = MemoryMap(BOARD, 0, 256 << 10, 0x2000_0000, 16 << 10, 16_000_000, 0, SETTINGS)
run = partial(run_on, chip=CHIP)


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    return Firmware(tmp_path_factory.mktemp("m0"), BOARD, RUNNER.transport, ["-DBENCH_INTERRUPTS"])


def link(firmware, program):
    return assemble(firmware, f"{program}; bx lr; function bench_interrupt")


def each(mnemonics, operands, cycles):
    names = mnemonics.split()
    return "; ".join(f"{name} {operands}" for name in names), [cycles] * len(names)


# Each program sees r0 = a buffer, r1 = 0, r2 = 1 and Z set.
TIMINGS = {
    "moves": ("movs r3, #7; movs r3, r2; mov r12, r3; mov r3, r12", [1] * 4),
    "additions": ("adds r3, r2, #1; adds r3, r1, r2; add r12, r3; adds r3, #99", [1] * 4),
    "subtractions": ("subs r3, r2, #1; subs r3, r1, r2; subs r3, #99; negs r3, r2", [1] * 4),
    "addresses": ("sub sp, #8; add sp, #8; add r3, sp, #4; adr r3, 1f; .balign 4; 1:", [1] * 4),
    "carries and logic": each("adcs sbcs ands eors orrs bics mvns", "r3, r2", 1),
    "multiply": ("muls r3, r2; muls r3, r3", [1, 1]),
    "comparisons": ("cmp r1, r2; cmn r1, r2; cmp r1, #3; tst r1, r2; cmp r1, r12", [1] * 5),
    "shifts": each("lsls lsrs asrs", "r3, r2, #5", 1),
    "shifts by a register": each("lsls lsrs asrs rors", "r3, r2", 1),
    "extensions and reversals": each("sxth sxtb uxth uxtb rev rev16 revsh", "r3, r2", 1),
    "loads do not overlap": each("ldr ldrh ldrb", "r3, [r0, #4]", 2),
    "indexed loads": each("ldr ldrh ldrb ldrsh ldrsb", "r3, [r0, r1]", 2),
    "loads from pc and sp": ("ldr r3, =0x12345678; ldr r3, [sp]", [2, 2]),
    "stores": each("str strh strb", "r2, [r0, #4]", 2),
    "indexed stores": each("str strh strb", "r2, [r0, r1]", 2),
    "a fresh address is free": ("sub sp, #8; str r1, [sp]; add sp, #8", [1, 2, 1]),
    "multiple": ("stm r0!, {r1, r2}; ldm r0!, {r1}; ldm r0, {r0-r3}", [3, 2, 5]),
    "push and pop": ("push {r4-r7, lr}; pop {r4-r7}; pop {r3}", [6, 5, 2]),
    "pop pc": ("push {r4, lr}; pop {r4, pc}", [3, 4 + 2, -RETURN]),
    "untaken": ("bne 1f; nop; 1:", [1, 1]),
    "taken": ("beq 1f; nop; 1: b 2f; nop; 2:", [3, 3]),
    "taken to the next instruction": ("beq 1f; 1:", [3]),
    "loop": ("movs r1, #3; 1: subs r1, #1; bne 1b", [1, 1, 3, 1, 3, 1, 1]),
    "bl and bx": ("mov r12, lr; bl 1f; nop; 1: bx r12", [1, 4, 3, -RETURN]),
    "blx": ("mov r12, lr; adr r3, 1f; adds r3, #1; blx r3; 1: mov lr, r12", [1, 1, 1, 3, 1]),
    "move to pc": ("adr r3, 1f; mov pc, r3; 1:", [1, 3]),
    "add to pc": ("add pc, r1; nop", [3]),
    "an unaligned wide target is free": ("b 1f; 1: dmb", [3, 4]),
    "interrupt mask": ("cpsid i; cpsie i", [1, 1]),
    "special registers": ("mrs r3, primask; msr primask, r3", [4, 4]),
    "hints": ("sev; wfe; yield; .hword 0xBF00", [1, 2, 1, 1]),
    "barriers": each("isb dmb dsb", "", 4),
}


@pytest.fixture(scope="module")
def timings(firmware):
    return count_each(firmware, CHIP, {name: program for name, (program, _) in TIMINGS.items()})


@pytest.mark.parametrize("name", TIMINGS)
def test_cycles(timings, name):
    assert timings[name] == sum(TIMINGS[name][1])


# One stage fewer takes a cycle off each taken branch, and off what else refills the pipeline.
SAVED_BY_THE_M0PLUS = {
    **dict.fromkeys(("taken to the next instruction", "blx", "move to pc", "add to pc"), 1),
    **dict.fromkeys(("taken", "loop", "an unaligned wide target is free", "special registers"), 2),
    "bl and bx": 1,  # and BX, like the return that it replaces
    "barriers": 3,
}


def test_the_cortex_m0plus(tmp_path):
    firmware = Firmware(tmp_path, "rp2040", RUNNER.transport)
    programs = {name: program for name, (program, _) in TIMINGS.items()}
    assert count_each(firmware, chip_like("rp2040"), programs) == {
        name: sum(cycles) - SAVED_BY_THE_M0PLUS.get(name, 0)
        for name, (_, cycles) in TIMINGS.items()
    }
    assert run(link(firmware, ""), chip=chip_like("rp2040"))[0].cycles == RETURN - 1


def test_profile_and_stack(firmware):
    program = (
        "push {r4, lr}; bl leaf; bl leaf; pop {r4, pc}; function leaf; sub sp, #16; add sp, #16"
    )
    (reply,) = run(link(firmware, program), profile=True)
    assert reply.frames == (
        Frame(("bench_run_test",), 1, 3 + 4 + 4 + 6, 8),
        Frame(("bench_run_test", "leaf"), 2, 2 * (1 + 1 + 3), 24),
    )


@pytest.mark.parametrize(
    ("program", "fault"),
    [
        ("udf #0", "crash: an exception"),
        (".hword 0xFBA2, 0x0103", "crash: an exception"),  # UMULL, which this core lacks
        (".hword 0xB100; nop", "crash: an undefined instruction"),  # CBZ
        (".hword 0xBF08; nop", "crash: an undefined instruction"),  # IT
        ("mov r0, lr; subs r0, #1; bx r0", "crash: a jump without the Thumb bit"),
        ("mov r0, sp; adds r0, #2; ldr r0, [r0]", "crash: an unaligned or unmapped access"),
        ("mov r0, sp; subs r0, #1; strh r0, [r0]", "crash: an unaligned or unmapped access"),
        ("ldr r0, =0x30000000; ldr r0, [r0]", "crash: an unaligned or unmapped access"),
        ("ldr r0, =0x30000001; bx r0", "crash: a jump to 0x30000000,"),
        ("ldr r0, =0x20004000; ldr r0, [r0]", "crash: an unaligned or unmapped access"),
        ("ldr r0, =0x4000D508; ldr r0, [r0]", "unmapped access: a read of 0x4000d508,"),
        ("movs r0, #0x80; str r0, [r0]", "unmapped access: a write to 0x80 in flash"),
        ("b .", "endless loop"),
        ("wfi", "endless loop: asleep"),
        ("1: push {r0-r7}; b 1b", "stack overflow"),
    ],
)
def test_faults(firmware, program, fault):
    (reply,) = run(link(firmware, program), b"", b"")
    assert reply.fault.startswith(fault)


def test_changed_registers_are_named(firmware):
    (reply,) = run(link(firmware, "adds r4, #1; mov r11, r0; mov r12, r0; push {r0, r1}"))
    assert unpack(reply.mailbox).clobbered == 1 << 4 | 1 << 11 | 1 << 13


@pytest.mark.parametrize(
    ("place", "survives"), [("mov r3, sp", True), ("mov r3, sp; subs r3, #8", False)]
)
def test_interrupts_cost_nothing_and_destroy_what_is_below_sp(firmware, place, survives):
    program = f"""
        push {{r0, r1}}; {place}; movs r1, #0; movs r2, #200
        1: str r1, [r3]; nop; ldr r1, [r3]; adds r1, #1; subs r2, #1; bne 1b
        ldr r0, =bench_output; ldr r0, [r0]; str r1, [r0]; pop {{r0, r1}}
    """
    image = link(firmware, program)
    (quiet,), (reply,) = run(image), run(image, interrupt_seed=1)
    assert unpack(reply.mailbox).interrupts > 50
    assert reply.cycles == quiet.cycles
    assert (unpack(reply.mailbox).output == unpack(quiet.mailbox).output) == survives
