"""The host runner, through the real firmware."""

import platform
from collections.abc import Callable, Sequence

import pytest
from direct_firmware import Firmware, request, unpack

from fourqbench.errors import InputError
from fourqbench.measure.interface import Job, MemoryMap, Reply, RunnerError
from fourqbench.measure.runners.host import RUNNER

Run = Callable[..., list[Reply]]
INCLUDES = "".join(f"#include <{name}.h>\n" for name in ("signal", "stdio", "stdlib", "bench"))


@pytest.fixture(scope="module")
def run(tmp_path_factory: pytest.TempPathFactory) -> Run:
    firmware = Firmware(tmp_path_factory.mktemp("host"), "native", RUNNER.transport)

    def run(
        *, c: str = "", before: str = "", asm: str = "", inputs: Sequence[bytes] = (b"",)
    ) -> list[Reply]:
        if asm:
            elf = firmware.link(f".global bench_run_test\nbench_run_test: {asm}", ".S")
        else:
            elf = firmware.link(f"{INCLUDES}{before} BENCH_RUN(test) {{ {c} }}", ".c")
        requests = [request(0, data) for data in inputs]
        return RUNNER.run(Job(elf, MemoryMap("x86-64", 0, 0, 0, 0, None), requests, 0, 0, 10**6))

    return run


@pytest.mark.parametrize(
    ("program", "stack"),
    [
        ("ret", 8),
        ("push %rbx; push %rbp; pop %rbp; pop %rbx; ret", 24),
        ("call 1f; ret; 1: sub $4000, %rsp; movq $0, (%rsp); add $4000, %rsp; ret", 4016),
        ("movb $0, -121(%rsp); ret", 136),  # the red zone, rounded up to a word
    ],
)
def test_stack(run: Run, program: str, stack: int) -> None:
    assert run(asm=program)[0].stack_bytes == stack


def test_a_deep_call_leaves_no_trace_in_the_next(run: Run) -> None:
    body = "volatile char bytes[100 * bench_input[0][0]]; bytes[0] = 1; (void)bytes[0];"
    shallow, deep, again = run(c=body, inputs=[b"\1", b"\x64", b"\1"])
    assert shallow.stack_bytes == again.stack_bytes < 200 < 10_000 < deep.stack_bytes


def test_every_repeat_starts_from_the_request(run: Run) -> None:
    body = "if (bench_output[0][0]++) abort(); bench_output[0][1] = bench_input[0][0];"
    replies = run(c=body, inputs=[b"a", b"b"])
    assert [unpack(reply.mailbox).output[:2] for reply in replies] == [b"\1a", b"\1b"]


def test_the_counter_follows_the_work(run: Run) -> None:
    body = "for (volatile int i = 0; i < 1 << bench_input[0][0]; i++) {}"
    little, much = run(c=body, inputs=[b"\4", b"\x10"])
    assert 0 < 20 * little.cycles < much.cycles  # for 4,096 times the work


def test_printing_does_not_disturb_the_replies(run: Run) -> None:
    (reply,) = run(c='puts("noise"); fflush(stdout); bench_output[0][0] = 7;')
    assert unpack(reply.mailbox).output[0] == 7


@pytest.mark.parametrize(
    ("program", "bit"),
    [
        ("xor %ebx, %ebx; ret", 3),
        ("ret $8", 4),
        ("inc %rbp; ret", 5),
        *((f"bts $40, %r{n}; ret", n) for n in range(12, 16)),
    ],
)
def test_a_changed_register_is_named(run: Run, program: str, bit: int) -> None:
    assert unpack(run(asm=program)[0].mailbox).clobbered == 1 << bit


def test_scratch_registers_are_free(run: Run) -> None:
    program = "".join(f"xor %{r}, %{r};" for r in ("rax", "rcx", "rdx", "rsi", "rdi", "r8", "r11"))
    assert unpack(run(asm=program + "ret")[0].mailbox).clobbered == 0


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("__builtin_trap();", "crash: SIGILL"),
        ("abort();", "crash: SIGABRT"),
        ("exit(0);", "crash: the program exited with status 0"),
        ("for (;;) {}", "endless loop"),
        ("volatile char big[40 << 20]; big[0] = 1; (void)big[0];", "stack overflow"),
        ("*(volatile int *)bench_output_length[0] = 1;", "unmapped access: address 0x10"),
    ],
)
def test_a_fault_ends_the_job_and_keeps_earlier_replies(run: Run, body: str, fault: str) -> None:
    planted = f"__attribute__((noinline)) void planted(void) {{ {body} }}"
    good, bad = run(
        before=planted, c="if (bench_input[0][0]) planted();", inputs=[b"\0", b"\1", b"\0"]
    )
    assert not good.fault
    assert bad.fault.startswith(fault)


def test_a_kill_is_no_fault_of_the_code(run: Run) -> None:
    with pytest.raises(RunnerError, match="stopped"):
        run(c="raise(SIGKILL);")


def test_another_host_gets_a_clear_message(monkeypatch: pytest.MonkeyPatch) -> None:
    assert "time-stamp counter" in RUNNER.version()
    monkeypatch.setattr(platform, "machine", lambda: "riscv64")
    with pytest.raises(InputError, match="needs x86-64 or AArch64 Linux, not riscv64"):
        RUNNER.version()
