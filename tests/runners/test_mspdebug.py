"""The mspdebug runner, and mspdebug as the independent check on the project's MSP430 core."""

import random
from dataclasses import replace

import pytest
from runners.msp430_rig import ARENA, F1611, FR5969, build, chip, status, words

from fourqbench.measure.interface import Job, Reply, RunnerError
from fourqbench.measure.runners import msp430, mspdebug
from fourqbench.measure.runners.mspdebug import RUNNER
from fourqbench.measure.session import Session, open_session

COUNTED = f"""
        push    r4              ; 3
        mov     #10, r4         ; 2
        sub     #40, sp         ; 2
1:      mov     r4, &0x134      ; 4, ten times: MAC
        mov     r4, &0x138      ; 4
        dec     r4              ; 1 in the manual, 3 in mspdebug 0.22
        jnz     1b              ; 2
        mov     &0x13A, &{ARENA} ; 6 in the manual, 4 from mspdebug 0.23
        add     #40, sp         ; 2
        pop     r4              ; 2, and 3 to return
"""


def test_cycles_and_stack_counted_from_the_manual() -> None:
    program = build(F1611, COUNTED)
    manual = 7 + 10 * 11 + 13
    assert program.run(msp430.RUNNER).cycles == manual
    first, second = RUNNER.run(program.job([b"", b""]))
    assert (first.cycles, first.stack_bytes) == (manual, 2 + 2 + 40)
    assert second.cycles == first.cycles
    for peer, departure in (("mspdebug", 10 * 2), ("mspdebug-0.23", -2)):
        settings = {**chip(F1611).settings, "peer": peer}
        assert (
            program.run(chip=replace(chip(F1611), settings=settings)).peer_cycles
            == manual + departure
        )
    assert words(second, 1)[0] - words(first, 1)[0] == sum(n * n for n in range(11))


def test_the_window_leaves_out_set_up_and_finish() -> None:
    loop = "{ for (volatile int i = 0; i < 50; i++) {} }"
    program = build(F1611, "nop", f"BENCH_SETUP(test) {loop} BENCH_FINISH(test) {loop}")
    assert [r.cycles for r in mspdebug.simulate(program.image, program.job().requests)] == [1 + 3]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (".word 0x150A", "crash"),
        ("br #0x2000", "crash"),
        ("mov #0x13A, r15\nclr &0x130\nclr &0x138\nmov @r15, r12", "crash: multiplier result"),
        ("1: jmp 1b", "endless loop"),
        ("sub #10000, sp\nadd #10000, sp", "stack overflow"),
        ("mov &0x3900, r12", "unmapped access"),
        ("clr &0x4C0", "unmapped access"),
        ("clr &0xF000", "unmapped access: write to read-only"),
    ],
)
def test_a_fault_ends_the_job_and_keeps_earlier_replies(source: str, fault: str) -> None:
    program = build(F1611, f"tst &{ARENA}\njz 9f\n{source}\n9:")
    good, bad = RUNNER.run(program.job([b"", b"\1", b""]))
    assert not good.fault
    assert bad.fault.startswith(fault)


def test_a_changed_register_is_reported() -> None:
    assert status(build(F1611, "clr r8").run(RUNNER))[0] == 1 << 8


def test_the_spare_stack_tells_how_much_is_needed() -> None:
    program = build(F1611, "sub #12000, sp\nclr 0(sp)\nadd #12000, sp")
    assert program.run(RUNNER, spare=True).stack_bytes == 12002


def test_a_chip_with_mpy32_is_refused() -> None:
    with pytest.raises(RunnerError, match="32-bit multiplier"):
        build(FR5969, "nop").run(RUNNER)


@pytest.mark.parametrize(
    ("error", "message"),
    [({"cycles": 5, "peer_cycles": 5}, "counts 4 cycles"), ({"mailbox": b"x"}, "outputs")],
)
def test_a_wrong_core_yields_no_number(
    monkeypatch: pytest.MonkeyPatch, error: dict[str, object], message: str
) -> None:
    honest = msp430.RUNNER.run

    def wrong(job: Job) -> list[Reply]:
        return [replace(reply, **error) for reply in honest(job)]  # type: ignore[arg-type]

    monkeypatch.setattr(msp430.RUNNER, "run", wrong)
    with pytest.raises(RunnerError, match=message):
        build(F1611, "nop").run(RUNNER)


def random_instruction(rng: random.Random) -> str:
    """R4 to R12 hold data and R13 points into the arena. Encoded here: clang lacks some forms."""
    data, byte = range(4, 13), rng.getrandbits(1)
    place = f"{ARENA}+{rng.randrange(0, 64, 1 if byte else 2)}"
    offset = str(rng.randrange(0, 32, 1 if byte else 2))
    in_memory = [(13, 1, [offset]), (13, 2, []), (13, 3, []), (2, 1, [place])]
    writable = [(rng.choice(data), 0, []), *in_memory]
    constant = rng.choice([(3, 0), (3, 1), (3, 2), (3, 3), (2, 2), (2, 3)])
    readable = [*writable, writable[0], (*constant, []), (0, 3, [str(rng.getrandbits(16))])]
    kind = rng.random()
    after = ""
    if kind < 0.1:
        return f".word {0x2001 | rng.randrange(8) << 10}\nswpb r{rng.choice(data)}"
    if kind < 0.15:
        first = rng.choice([0x130, 0x132, 0x134, 0x136])
        reads = "".join(f"\nxor &{0x13A + 2 * n}, r{rng.choice(data)}" for n in range(3))
        return f"mov r{rng.choice(data)}, &{first}\nmov r{rng.choice(data)}, &0x138{reads}"
    if kind < 0.35:
        operation = rng.randrange(5)  # RRC, SWPB, RRA, SXT, PUSH
        register, mode, extra = rng.choice(readable if operation == 4 else writable)
        erratum_cpu4 = operation == 4 and register == 2 and mode >= 2
        if (operation in (1, 3, 4) and byte) or erratum_cpu4:
            return "nop"
        opcode = 0x1000 | operation << 7 | byte << 6 | mode << 4 | register
        after = f"\npop r{rng.choice(data)}" if operation == 4 else ""
    else:
        register, mode, extra = rng.choice(readable)
        to, indexed, more = rng.choice([writable[0], (rng.choice(data), 0, []), in_memory[3]])
        operation = rng.choice([n for n in range(4, 16) if n != 10])  # DADD needs decimal operands
        opcode = operation << 12 | register << 8 | indexed << 7 | byte << 6 | mode << 4 | to
        extra = [*extra, *more]
    if (register, mode) == (13, 3):
        after += f"\nmov r13, &{ARENA}+100\nmov #{ARENA}+{rng.randrange(0, 32, 2)}, r13"
    return f".word {', '.join([str(opcode), *extra])}{after}"


@pytest.mark.parametrize("seed", range(4))
def test_random_instruction_streams_agree(seed: int) -> None:
    rng = random.Random(seed)
    lines = [f"push r{n}\nmov &{ARENA}+{2 * n}, r{n}" for n in range(4, 13)]
    lines.append(f"clr &0x13A\nclr &0x13C\nmov #{ARENA}, r13\nclr r15")
    for _ in range(1500):
        # R15 collects the flags of every step; adding a register stirs it and keeps data varied.
        lines += [random_instruction(rng), "mov sr, r14\nrla r15\nadc r15\nxor r14, r15"]
        lines += [f"add r{rng.randrange(4, 13)}, r15\nxor r15, r{rng.randrange(4, 13)}"]
        lines += ["mov r14, sr"]
    lines += [f"mov r{n}, &{ARENA}+{120 + 2 * n}" for n in range(4, 16)]
    lines += [f"pop r{n}" for n in range(12, 3, -1)]
    replies = RUNNER.run(build(F1611, "\n".join(lines)).job([rng.randbytes(64) for _ in range(8)]))
    assert [reply.fault for reply in replies] == [""] * 8  # the runner raises if the two differ
    assert len({reply.mailbox for reply in replies}) == 8


def test_decimal_addition() -> None:
    source = f"mov #0x1999, r12\nsetc\ndadd #0x8005, r12\nmov r12, &{ARENA}\nadc &{ARENA}+2"
    assert words(build(F1611, source).run(), 2) == [0x0005, 1]


def test_the_core_equals_mspdebug_on_a_whole_key_exchange() -> None:
    session = open_session(F1611, "fourq", "ecdh_ephemeral_32")
    assert session.point.runner == "mspdebug"  # which raises unless bytes and cycles agree
    case = session.point.timed_cases()[0][0]
    (result,) = session.call([case.inputs])
    assert result.outputs == case.outputs
    by_manual = Session(replace(session.point, runner="msp430"), session.build)
    assert result.cycles == by_manual.call([case.inputs])[0].cycles
