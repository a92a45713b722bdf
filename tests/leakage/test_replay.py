"""The replay on vector lanes against Unicorn, instruction by instruction."""

import subprocess

import numpy as np
import pytest

from fourqbench import elf
from fourqbench.leakage import lanes, lift
from fourqbench.leakage.device import compare
from fourqbench.leakage.emulator import Call, emulate
from fourqbench.leakage.micro import Code
from fourqbench.leakage.thumb import CONDITIONS, Flash, LeakageError
from fourqbench.measure.instrument import compile_runner

FRAME = """
    .syntax unified
    .thumb
    .word 0, 0
    .global entry, step
    .type step, %function
entry:
    push {{r0, lr}}
    ldm r0, {{r1-r8}}
    bl step
    pop {{r0, pc}}
step:
{}
    bx lr
"""
EDGES = (0, 1, 31, 32, 33, 255, 256, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0xFFFF, 0x80008000)
WORDS = 16

ARITHMETIC = """
    adds r6, r1, r2; adcs r6, r3, r4; adcs r6, r2; adc r6, r1, r2, lsl #3; add r6, r1, r2, ror #9
    subs r6, r1, r2; sbcs r6, r3, r4; sbc r6, r1, #1; rsbs r6, r1, #0; rsb r6, r1, r2, asr #32
    adds r6, #200; subs r6, r1, #1; addw r6, r1, #4001; subw r6, r1, #4001; add r6, r2
    add r6, sp, #8; cmp r1, r2; cmp r1, #0x80000000; cmn r1, r2; cmp r1, r2, lsr #1
    tst r1, r2; teq r1, r2, lsl #1; tst r1, #0x80000000; tst r1, #0xFF00FF00; tst r1, #0x00FF00FF
    ands r6, r1; orrs r6, r1, r2, lsr #32; eors r6, r1, r2, rrx; bics r6, r1, #0x3FC; orn r6, r1, r2
    movs r6, r1; movs r6, #0; mvns r6, r1; mvn r6, #5; mov r6, #-1; movw r6, #0xBEEF; movt r6, #0xF0
    lsls r6, r1, #1; lsrs r6, r1, #32; asrs r6, r1, #7; rors r6, r1, #5; rrxs r6, r1; rrx r6, r1
    lsl r6, r1, r2; lsr r6, r1, r2; asr r6, r1, r2; ror r6, r1, r2
    muls r6, r1, r6; mul r6, r1, r2; mla r6, r1, r2, r3; mls r6, r1, r2, r3; umull r6, r7, r1, r2
    umlal r6, r7, r1, r2; umaal r6, r7, r1, r2; umaal r6, r7, r6, r7; smull r6, r7, r1, r2
    smlal r6, r7, r1, r2; uxtb r6, r1; sxth r6, r1; uxth r6, r1, ror #8; uxtab r6, r1, r2
    sxtb r6, r1; ubfx r6, r1, #3, #9; sbfx r6, r1, #7, #1; bfi r6, r1, #4, #12; bfc r6, #0, #7
    uadd8 r6, r1, r2; sel r6, r3, r4; uadd16 r6, r1, r2; sel r6, r3, r4; clz r6, r1; rev r6, r1
"""
MEMORY = """
    ldr r6, [r0, #4]; ldr r6, [r0, #3]; ldrb r6, [r0, #5]; ldrsb r6, [r0, #6]; ldrh r6, [r0, #3]
    ldrsh r6, [r0, #2]; ldrd r6, r7, [r0, #8]; str r1, [r0, #32]; strb r2, [r0, #37]
    strh r3, [r0, #42]; str r4, [r0, #45]; strd r1, r2, [r0, #56]; mov r9, r0; ldr r6, [r9], #8
    ldr r6, [r9, #-4]!; str r1, [r9, #8]!; strb r1, [r9], #4; strd r3, r4, [r9], #8
    ldrd r6, r7, [r9, #-8]!; stm r9!, {r1, r2}; ldmdb r9!, {r6, r7}; stmdb r9, {r3, r4}
    mov r6, r0; ldm r6, {r5, r6, r7}; mov r6, r0; ldrd r6, r7, [r6]; push {r1-r4, lr}
    pop {r5-r8, lr}; and r9, r1, #7; ldr r6, [r0, r9, lsl #2]; ldrb r6, [r0, r9]
    strh r2, [r0, r9]; ldr r6, =0x12345678; adr r6, 1f; ldrb r6, [r6, r9]; b 2f
    .balign 4; 1: .word 0x01030F7F, 0xFF00AA11; .ltorg; 2: nop
"""
CONTROL = """
    movs r6, #3; 1: add r7, r1; subs r6, #1; bne 1b; cbz r6, 2f; movs r7, #1; 2: cbnz r6, 3f
    movs r6, #1; 3: tbb [pc, r6]; 4: .byte (5f - 4b) / 2, (6f - 4b) / 2; 5: movs r7, #7
    6: push {r4, lr}; adr r6, 7f; adds r6, #1; blx r6; pop {r4, lr}; b 8f; .balign 4
    7: push {r5, lr}; cmp r6, #0; it eq; popeq {r5, pc}; it ne; popne {r5, pc}
    8: cmp r1, r2; itete lo; addlo r6, r1, r2; strhs r3, [r0, #40]; ldrlo r7, [r0]; cmphs r3, r4
    it hs; movhs r6, #15
"""
# After each instruction, conditional moves turn the four flags into samples.
SHOW_FLAGS = "; it mi; movmi r9, #1; it eq; moveq r9, #1; it cs; movcs r9, #1; it vs; movvs r9, #1;"
PROGRAMS = {
    "arithmetic": SHOW_FLAGS.join([*ARITHMETIC.replace("\n", ";").split(";"), ""]),
    "memory": MEMORY,
    "control": CONTROL + "".join(f"cmp r1, r2; it {c}; mov{c} r6, #7;" for c in CONDITIONS),
}


@pytest.fixture
def assemble(tmp_path):
    def run(body):
        source, image = tmp_path / "code.s", tmp_path / "code.elf"
        source.write_text(FRAME.format(body))
        command = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-nostdlib", "-Wl,-Ttext=0x8000000"]
        subprocess.run([*command, "-e", "entry", source, "-o", image], check=True)
        symbols = elf.symbols(image)
        return Call(Flash.of(image), symbols["entry"], symbols["step"], (0,), 0x20000000, 64)

    return run


def operands(count=24):
    random = np.random.default_rng(1)
    words = random.integers(2**32, size=(count, WORDS), dtype=np.uint32)
    words[count // 3 :] = random.choice(EDGES, (count - count // 3, WORDS))
    words[-2:, 1] = words[-2:, 0]
    return words.view(np.uint8)


def replay_of(call, buffer, model="hw"):
    program = lanes.translate(call, emulate(call, buffer.tobytes(), model), model)
    return lanes.Replay(program, len(buffer))


def cross_check(call, model="hw"):
    buffers = operands()
    replay = replay_of(call, buffers[0], model)
    runs = [emulate(call, buffer.tobytes(), model) for buffer in buffers]
    compare(replay, replay.run(buffers).tolist(), runs)
    assert len({tuple(run.samples) for run in runs}) > len(runs) // 2


@pytest.mark.parametrize("model", ["hw", "hd"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_replay_equals_the_emulator(assemble, name, model):
    cross_check(assemble(PROGRAMS[name]), model)


@pytest.mark.full
def test_so_it_does_without_avx2(assemble, monkeypatch):
    plain = compile_runner(("lanes",), ["-shared", "-fPIC"])
    monkeypatch.setattr(lanes, "compile_runner", lambda *_: plain)
    monkeypatch.setattr(lanes, "_library", lanes.cache(lanes._library.__wrapped__))
    cross_check(assemble(PROGRAMS["arithmetic"] + MEMORY))


@pytest.mark.parametrize(("model", "expected"), [("hw", [4, 8, 4, 0]), ("hd", [4, 4, 2, 0])])
def test_samples_are_the_bits_written(assemble, model, expected):
    """Worked out from the definition. A comparison writes no data, and so has no sample."""
    code = "movs r3, #0xF0; str r1, [r0, #4]; umull r3, r4, r2, r2; cmp r1, r1; it ne; movne r3, #1"
    buffer = np.array([0xFF, 0x0F, 0, 0] + [0] * 4, np.uint32).view(np.uint8)
    call = assemble(code)  # 15 * 15 = 0xE1, which replaces 0xF0
    assert emulate(call, buffer.tobytes(), model).samples == expected
    assert replay_of(call, buffer, model).run(buffer[None]).tolist() == [expected]


def test_a_planted_wrong_operation_is_caught(assemble, monkeypatch):
    monkeypatch.setitem(lift._LOGIC, "eor", Code.ORR)
    with pytest.raises(LeakageError, match=r"the replay gives \d+ and the emulator \d+ for `eor"):
        cross_check(assemble("add r6, r1, r2; eor r6, r1, r2"))


def test_a_planted_lost_carry_is_caught(assemble, monkeypatch):
    prune = lift.micro.prune
    monkeypatch.setattr(lift.micro, "prune", lambda ops, _: prune(ops, frozenset()))
    with pytest.raises(LeakageError, match="for `adc"):
        cross_check(assemble("cmp r1, r2; adc r7, r3, r4"))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("cmp r1, r2; bhi 1f; movs r6, #1; 1: nop", "the path depends on the data at pc 0x800"),
        ("cbz r1, 1f; nop; nop; 1: nop", "the path depends on the data"),
        ("udiv r6, r1, r2", "cannot replay `udiv r6, r1, r2`"),
        ("lsls r1, r2; adcs r3, r4", "the carry of a shift by a register"),
        ("str r1, [r0, #64]", "an access left the memory"),
        ("sub sp, #128; push {r1}", "the code crashed"),
    ],
)
def test_what_cannot_be_replayed_is_refused(assemble, code, message):
    call, buffers = assemble(code), operands(64)
    with pytest.raises(LeakageError, match=message):
        replay_of(call, buffers[0]).run(buffers)


def test_noise_is_normal_independent_and_seeded(assemble):
    buffers = np.repeat(operands()[:1], 2000, axis=0)
    replay = replay_of(assemble(".rept 150; add r1, r2; .endr"), buffers[0])
    clean = replay.run(buffers[:1]).astype(int) * lanes.STEPS_PER_BIT

    def traces(noise, seed):
        return replay.traces(buffers, noise, np.random.default_rng(seed))

    assert (traces(0, 1) == clean).all()
    assert (traces(3, 1) == traces(3, 1)).all()
    assert (traces(3, 1) != traces(3, 2)).mean() > 0.95
    noise = (traces(3, 1) - clean) / lanes.STEPS_PER_BIT / 3
    assert abs(noise.mean()) < 0.01
    assert noise.std() == pytest.approx(1, abs=0.01)
    assert (noise**4).mean() == pytest.approx(3, abs=0.1)
    assert abs(np.corrcoef(noise.T) - np.eye(150)).max() < 0.12
    assert abs(np.corrcoef(noise[:200]) - np.eye(200)).max() < 0.45
