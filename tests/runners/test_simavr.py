"""The simavr runner against programs whose cycles and stack were counted from the manual.

The counts are those of the AVR Instruction Set Manual (DS40002198B). Each program is linked into
the real firmware, with the real start-up code and linker script.
"""

import struct
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from direct_firmware import unpack

from fourqbench import elf, paths
from fourqbench.errors import InputError
from fourqbench.measure.interface import Job, MemoryMap, Reply
from fourqbench.measure.mailbox import HEADER_BYTES
from fourqbench.measure.runners.simavr import RUNNER

MEGA = MemoryMap("atmega128", 0, 0x20000, 0x100, 4096, 7_372_800)
XMEGA = MemoryMap("atxmega256a3", 0, 0x40000, 0x2000, 16384, 8_000_000)
BIG_MEGA = MemoryMap("atmega2560", 0, 0x40000, 0x200, 8192, 16_000_000)
CHIPS = {chip.mcu: chip for chip in (MEGA, XMEGA, BIG_MEGA)}
PC_BYTES = {"atmega128": 2, "atxmega256a3": 3, "atmega2560": 3}
RET = {"atmega128": 4, "atxmega256a3": 5, "atmega2560": 5}

ARENA = f"bench_mailbox + {HEADER_BYTES}"
SOURCE = """
#include <avr/io.h>
#define IO_SPL 0x3D
#define IO_SPH 0x3E
#define IO_SREG 0x3F
#define ARENA ({arena})
.macro point low, high, address
    ldi \\low, lo8(\\address)
    ldi \\high, hi8(\\address)
.endm
.macro function name
    .global \\name
    .type \\name, @function
\\name:
.endm
.text
function bench_interrupt
    clr r24
    clr r25
    ret
function bench_run_test
{body}
    ret
"""


@dataclass(frozen=True)
class Rig:
    """The firmware of one chip, compiled but for the operation."""

    chip: MemoryMap
    folder: Path

    @classmethod
    def prepare(cls, chip: MemoryMap, folder: Path) -> "Rig":
        cpu, src = paths.PLATFORM / "cpu/avr", paths.FIRMWARE
        (folder / "link.ld").write_text(
            f"MEMORY {{ FLASH (rx) : ORIGIN = 0, LENGTH = {chip.flash_bytes}\n"
            f"RAM (rw) : ORIGIN = {0x800000 + chip.ram_start}, LENGTH = {chip.ram_bytes} }}\n"
            + (cpu / "link.ld").read_text()
        )
        names = ["main.c", "buffers.c", "port/avr/call.S", "port/avr/mailbox.S"]
        flags = ["-Os", "-DBENCH_OPERATION=test", "-DBENCH_INTERRUPTS", f"-I{src}", "-c"]
        rig = cls(chip, folder)
        rig.gcc(*flags, cpu / "startup.S", *(src / name for name in names))
        return rig

    def gcc(self, *arguments: str | Path) -> None:
        command = ["avr-gcc", f"-mmcu={self.chip.mcu}", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr

    def job(self, body: str) -> Job:
        """`body` has its instructions separated by semicolons, and a RET is added."""
        text = SOURCE.format(arena=ARENA, body=body.replace(";", "\n"))
        (self.folder / "test.S").write_text(text)
        objects = sorted(self.folder.glob("*.o"))
        self.gcc("-nostartfiles", "-Tlink.ld", "test.S", *objects, "-o", "test.elf")
        image = self.folder / "test.elf"
        symbols = elf.symbols(image)
        top = symbols["__stack_top"] - 64
        request = struct.pack("<I", top).ljust(HEADER_BYTES + 8, b"\0")
        return Job(image, self.chip, [request], top, symbols["__stack_limit"], 1_000_000)

    def run(self, body: str, *, profile: bool = False, seed: int | None = None) -> Reply:
        (reply,) = RUNNER.run(replace(self.job(body), profile=profile, interrupt_seed=seed))
        return reply

    def cost(self, body: str) -> tuple[int, int]:
        """Cycles and stack of `body`, without the final RET and its address."""
        reply = self.run(body)
        assert not reply.fault
        assert clobbered(reply) == 0
        return reply.cycles - RET[self.chip.mcu], reply.stack_bytes - PC_BYTES[self.chip.mcu]


def clobbered(reply: Reply) -> int:
    return unpack(reply.mailbox).clobbered


def interrupts(reply: Reply) -> int:
    return unpack(reply.mailbox).interrupts


def arena(reply: Reply) -> bytes:
    assert not reply.fault
    return reply.mailbox[HEADER_BYTES:]


@pytest.fixture(scope="module")
def rigs(tmp_path_factory: pytest.TempPathFactory) -> dict[str, Rig]:
    return {mcu: Rig.prepare(chip, tmp_path_factory.mktemp(mcu)) for mcu, chip in CHIPS.items()}


@pytest.fixture(params=list(CHIPS))
def rig(request: pytest.FixtureRequest, rigs: dict[str, Rig]) -> Rig:
    return rigs[request.param]


X, Z = "point r26, r27, ARENA + 2;", "point r30, r31, ARENA + 2;"  # 2 cycles each
# Y is callee-saved: 4 cycles with the two MOVWs.
Y = "movw r24, r28; point r28, r29, ARENA + 2; {}; movw r28, r24"
CALLEE = "rjmp 2f; 1: ret; 2:"  # the RJMP takes 2

# name: (program, cycles on the ATmega128, on the XMEGA, on the ATmega2560)
TIMINGS = {
    "empty": ("", 0, 0, 0),
    "alu": ("add r18, r19; eor r20, r20; subi r21, 1; movw r22, r24; swap r0; nop", 6, 6, 6),
    "adiw sbiw": ("adiw r24, 1; sbiw r24, 63", 4, 4, 4),
    "multiply": ("mul r18, r19; muls r18, r19; mulsu r18, r19; fmul r18, r19; clr r1", 9, 9, 9),
    "branches": ("sec; brcc 1f; brcs 1f; nop; 1:", 4, 4, 4),
    "loop": ("ldi r18, 10; 1: dec r18; brne 1b", 30, 30, 30),
    "rjmp jmp": ("rjmp 1f; 1: jmp 2f; 2:", 5, 5, 5),
    "ijmp": ("point r30, r31, gs(1f); ijmp; 1:", 4, 4, 4),
    "st": (f"{X} st X, r1; st X+, r1; {Z} st Z, r1; st Z+, r1", 12, 8, 12),
    "st y": (Y.format("st Y, r1; st Y+, r1"), 8, 6, 8),
    "st pre-decrement": (f"{X} st -X, r1; {Z} st -Z, r1;" + Y.format("st -Y, r1"), 14, 14, 14),
    "std": (f"{Z} std Z+1, r1; std Z+32, r1;" + Y.format("std Y+8, r1"), 12, 12, 12),
    "sts": ("sts ARENA, r1", 2, 2, 2),
    "ld": (f"{X} ld r0, X; ld r0, X+; {Z} ld r0, Z; ld r0, Z+", 12, 12, 12),
    "ld y": (Y.format("ld r0, Y; ld r0, Y+"), 8, 8, 8),
    "ld pre-decrement": (f"{X} ld r0, -X; {Z} ld r0, -Z;" + Y.format("ld r0, -Y"), 14, 17, 14),
    "ldd": (f"{Z} ldd r0, Z+1; ldd r0, Z+32;" + Y.format("ldd r0, Y+8"), 12, 15, 12),
    "lds": ("lds r0, ARENA", 2, 3, 2),
    "ld from i/o": ("point r30, r31, 0x30; ld r0, Z; ld r0, Z+", 6, 4, 6),
    "ldd lds from i/o": ("point r30, r31, 0x30; ldd r0, Z+1; ld r0, -Z; lds r0, 0x30", 8, 8, 8),
    "push": ("in r18, IO_SPL; push r0; out IO_SPL, r18", 4, 3, 4),
    "push pop": ("push r0; pop r0", 4, 3, 4),
    "in out": ("in r0, 2; out 2, r0", 2, 2, 2),
    "sbi cbi": ("sbi 2, 0; cbi 2, 0", 4, 2, 4),
    "sbic not skipping": ("out 2, r1; sbis 2, 0; nop", 3, 4, 3),
    "sbic over one word": ("out 2, r1; sbic 2, 0; nop", 3, 4, 3),
    "sbic over two words": ("out 2, r1; sbic 2, 0; jmp 0", 4, 5, 4),
    "sbrs cpse": ("sbrs r1, 0; nop; cpse r1, r1; nop; sbrc r1, 0; lds r0, 0", 7, 7, 7),
    "lpm elpm": ("point r30, r31, 0; lpm; lpm r0, Z; lpm r0, Z+; elpm; elpm r0, Z+", 17, 17, 17),
    "rcall": (f"{CALLEE} rcall 1b", 2 + 3 + 4, 2 + 3 + 5, 2 + 4 + 5),
    "call": (f"{CALLEE} call 1b", 2 + 4 + 4, 2 + 4 + 5, 2 + 5 + 5),
    "icall": (f"{CALLEE} point r30, r31, gs(1b); icall", 4 + 3 + 4, 4 + 3 + 5, 4 + 4 + 5),
}


@pytest.mark.parametrize("name", TIMINGS)
def test_cycles_are_the_manuals(rig: Rig, name: str) -> None:
    body, *cycles = TIMINGS[name]
    assert rig.cost(body)[0] == dict(zip(CHIPS, cycles, strict=True))[rig.chip.mcu]


@pytest.mark.parametrize(("mcu", "cycles"), [(XMEGA.mcu, 3), (BIG_MEGA.mcu, 4)])
def test_eicall_reaches_the_upper_flash(rigs: dict[str, Rig], mcu: str, cycles: int) -> None:
    body = """point r30, r31, pm(1f); ldi r18, pm_hh8(1f); out 0x3C, r18; eicall; out 0x3C, r1; ret
              .skip 0x20000; 1:"""
    assert rigs[mcu].cost(body) == (4 + cycles + 5 + 1, 3)


@pytest.mark.parametrize("skip", ["sbrc r1, 0", "cpse r1, r1", "out 2, r1; sbic 2, 0"])
def test_a_skip_over_adiw_passes_one_word(rig: Rig, skip: str) -> None:
    """simavr 1.6 alone would miss each INC."""
    skipped = ["adiw r24, 12", "adiw r24, 15", "sbiw r24, 13", "sbiw r26, 62"]
    body = "clr r18;" + "".join(f"{skip}; {word}; inc r18;" for word in skipped) + "sts ARENA, r18"
    reply = rig.run(body)
    each = 3 if "sbic" not in skip else 5 if rig.chip is XMEGA else 4
    assert arena(reply)[0] == 4
    assert reply.cycles == 1 + 4 * each + 2 + RET[rig.chip.mcu]


def test_stack_counts_pushes_calls_and_rcall_as_allocation(rig: Rig) -> None:
    pc_bytes = PC_BYTES[rig.chip.mcu]
    assert rig.cost("push r0; push r0; pop r0; push r0; pop r0; pop r0")[1] == 2
    assert rig.cost(f"{CALLEE} push r0; rcall 1b; pop r0")[1] == 1 + pc_bytes
    assert rig.cost("rcall .+0;" + "pop r0;" * pc_bytes)[1] == pc_bytes


LOW_FIRST = "out IO_SPL, r24; out IO_SPH, r25;"
HIGH_FIRST = "in r0, IO_SREG; cli; out IO_SPH, r25; out IO_SREG, r0; out IO_SPL, r24;"


def frame(size: int, write_sp: str, inside: str = "") -> str:
    return f"""in r24, IO_SPL; in r25, IO_SPH; subi r24, lo8({size}); sbci r25, hi8({size})
               {write_sp} {inside}; subi r24, lo8(-{size}); sbci r25, hi8(-{size}); {write_sp}"""


@pytest.mark.parametrize("write_sp", [LOW_FIRST, HIGH_FIRST])
@pytest.mark.parametrize("size", [10, 200, 300])
def test_half_written_sp_is_not_sampled(rig: Rig, write_sp: str, size: int) -> None:
    """The stack starts at 0x..C0, so a frame of 200 bytes crosses a page down and up again."""
    assert rig.cost(frame(size, write_sp))[1] == size


def test_a_lone_write_to_spl_counts(rig: Rig) -> None:
    body = "in r18, IO_SPL; subi r18, 9; out IO_SPL, r18; subi r18, -9; out IO_SPL, r18"
    assert rig.cost(body)[1] == 9


def test_only_the_atmega_maps_registers_into_data_space(rig: Rig) -> None:
    body = """ldi r18, 1; ldi r19, 2; sts 0x12, r19; sts ARENA, r18
              point r30, r31, 0x12; ld r20, Z+; sts ARENA + 1, r20; sts ARENA + 2, r30"""
    assert list(arena(rig.run(body))[:3]) == [1 if rig.chip is XMEGA else 2, 2, 0x13]


def test_xmega_data_space_reaches_sreg_and_sp(rigs: dict[str, Rig]) -> None:
    body = "ldi r18, 0x81; sts 0x3F, r18; clr r19; adc r19, r1; lds r20, 0x3F; sts ARENA, r19;"
    assert arena(rigs[XMEGA.mcu].run(body))[0] == 1
    assert rigs[XMEGA.mcu].cost(frame(200, "sts 0x3D, r24; sts 0x3E, r25;"))[1] == 200


def test_start_up_initialises_data_from_beyond_64_kb(rig: Rig) -> None:
    body = """lds r0, 1f; sts ARENA, r0; lds r0, 2f; sts ARENA + 1, r0
              ldi r18, hh8(3f); out 0x3B, r18; point r30, r31, 3f; elpm; sts ARENA + 2, r0; ret
              .data; 1: .byte 42; .section .bss; 2: .skip 1
              .section .progmemx.test, "a"; .skip 70000; 3: .byte 7, 0; .text"""
    assert list(arena(rig.run(body))[:3]) == [42, 0, 7]


def test_near_tables_past_64_kb_do_not_link(rig: Rig) -> None:
    with pytest.raises(AssertionError, match="tables read with LPM pass 64 KB"):
        rig.job('.section .progmem.data, "a"; .skip 66000; .text')


FAULTS = {
    "1: rjmp 1b": "endless loop",
    "1: rcall 1b": "stack overflow",
    frame(20000, LOW_FIRST): "stack overflow",
    "lds r0, RAMEND + 1": "unmapped access: read of",
    "point r26, r27, RAMEND + 1; st X, r0": "unmapped access: write to",
    "lds r0, 0x9000": "unmapped access",  # the spare stack, which this job does not use
    "ldi r18, 9; out 0x3B, r18; elpm": "unmapped access: read of flash",
    "jmp 0": "crash: jump to 0x0",
    "jmp 0x1F000": "crash: undefined",  # erased flash
    "jmp 0x70000": "crash: jump to 0x70000",
    ".word 0x0001": "crash: undefined",
    ".word 0x9204": "crash: undefined",  # XCH
    ".word 0x940B": "crash: undefined",  # DES
    ".word 0x91AD": "crash: undefined",  # LD r26, X+
    "sleep": "crash: undefined",
}


@pytest.mark.parametrize("body", FAULTS, ids=range(len(FAULTS)))
def test_planted_faults_are_named(rig: Rig, body: str) -> None:
    job = rig.job(body)
    (reply,) = RUNNER.run(replace(job, requests=[*job.requests] * 3))
    assert reply.fault.startswith(FAULTS[body])


def test_xmega_eeprom_is_unmapped_and_the_function_is_named(rigs: dict[str, Rig]) -> None:
    fault = rigs[XMEGA.mcu].run("lds r0, 0x1000").fault
    assert fault.startswith("unmapped access: read of 0x1000")
    assert fault.endswith("in bench_run_test")


def test_the_stack_limit_is_exact(rig: Rig) -> None:
    job = rig.job(frame(100, LOW_FIRST))
    needed = 100 + PC_BYTES[rig.chip.mcu]
    assert not RUNNER.run(replace(job, stack_limit=job.stack_top - needed))[0].fault
    fault = RUNNER.run(replace(job, stack_limit=job.stack_top - needed + 1))[0].fault
    assert fault.startswith("stack overflow")


def test_the_spare_stack_measures_what_does_not_fit(rig: Rig) -> None:
    job = rig.job(frame(20000, LOW_FIRST, "push r0; pop r0"))
    top, limit = (elf.symbols(job.elf)[f"__spare_stack_{end}"] for end in ("top", "limit"))
    request = struct.pack("<I", top) + job.requests[0][4:]
    (reply,) = RUNNER.run(replace(job, requests=[request], stack_top=top, stack_limit=limit))
    assert reply.stack_bytes == 20001 + PC_BYTES[rig.chip.mcu]


@pytest.mark.parametrize("register", [1, 2, 9, 17, 28, 29])
def test_a_corrupted_callee_saved_register_is_reported(rig: Rig, register: int) -> None:
    assert clobbered(rig.run(f"inc r{register}; inc r0; inc r18; inc r31")) == 1 << register


def test_a_moved_stack_pointer_is_reported(rig: Rig) -> None:
    reply = rig.run("point r30, r31, gs(bench_call_return); ijmp")
    assert clobbered(reply) == 1


def test_longest_time_with_interrupts_off(rig: Rig) -> None:
    """From the end of CLI to the end of the instruction that sets the flag again."""
    assert rig.run("nop").interrupts_off_cycles == 0
    body = "cli; nop; sei; in r0, IO_SREG; cli; nop; adiw r24, 1; nop; out IO_SREG, r0; nop"
    assert rig.run(body).interrupts_off_cycles == 5


def repeat(body: str) -> str:
    return f"ldi r19, 200; 9: {body}; dec r19; brne 9b"


def test_interrupts_change_no_figure_and_follow_the_seed(rig: Rig) -> None:
    body = repeat(frame(200, LOW_FIRST if rig.chip is XMEGA else HIGH_FIRST))
    quiet = rig.run(body)
    replies = [rig.run(body, seed=seed) for seed in (1, 1, 2)]
    for reply in replies:
        assert (reply.fault, clobbered(reply)) == ("", 0)
        assert (reply.cycles, reply.stack_bytes) == (quiet.cycles, quiet.stack_bytes)
    assert interrupts(quiet) == 0
    assert 50 < interrupts(replies[0]) == interrupts(replies[1]) != interrupts(replies[2])


def test_no_interrupt_arrives_while_the_flag_is_clear(rig: Rig) -> None:
    assert interrupts(rig.run("cli;" + repeat("nop"), seed=1)) == 0


@pytest.mark.parametrize("depth", [0, 100])
def test_interrupts_catch_data_kept_below_sp(rig: Rig, depth: int) -> None:
    body = f"""in r30, IO_SPL; in r31, IO_SPH; subi r30, {depth}; sbci r31, 0; clr r20
               {repeat("st Z, r19; nop; ld r18, Z; cpse r18, r19; inc r20")}; sts ARENA, r20"""
    assert arena(rig.run(body))[0] == 0
    assert arena(rig.run(body, seed=1))[0] > 0


def test_only_the_xmega_shields_the_second_half_of_sp(rig: Rig) -> None:
    """SPL first, with no CLI: for a moment SP is above the frame's top, and the return address."""
    reply = rig.run(repeat(frame(200, LOW_FIRST)), seed=1)
    assert bool(reply.fault or clobbered(reply)) == (rig.chip is not XMEGA)


def test_call_tree_follows_tail_jumps_and_private_conventions(rigs: dict[str, Rig]) -> None:
    body = """rcall outer; rcall outer; point r30, r31, gs(1f); rjmp private; 1: ret
              function outer; push r0; rcall leaf; pop r0; rjmp tail
              function tail; rcall .+0; pop r0; pop r0; ret
              function private; nop; ijmp
              function leaf; ldi r18, 2; 2: dec r18; brne 2b"""
    reply = rigs[MEGA.mcu].run(body, profile=True)
    assert {f.path[1:]: (f.calls, f.own_cycles, f.stack_bytes) for f in reply.frames} == {
        (): (1, 3 + 3 + 2 + 2 + 4, 4),
        ("outer",): (2, 2 * (2 + 3 + 2 + 2), 7),
        ("outer", "leaf"): (2, 2 * (6 + 4), 7),
        ("outer", "tail"): (2, 2 * (3 + 4 + 4), 6),
        ("private",): (1, 3, 2),
    }
    assert sum(f.own_cycles for f in reply.frames) == reply.cycles


def test_a_core_with_other_timing_is_refused(tmp_path: Path) -> None:
    (tmp_path / "main.c").write_text("int main(void) { return 0; }")
    tiny = Rig(replace(MEGA, mcu="attiny85"), tmp_path)
    tiny.gcc("main.c", "-o", "tiny.elf")
    with pytest.raises(InputError, match="attiny85: the simavr runner has no timing"):
        RUNNER.run(Job(tmp_path / "tiny.elf", tiny.chip, [b""], 0x200, 0x100, 1000))
