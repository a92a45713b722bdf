"""The board runner, end to end, on simulated chips behind a pseudo-terminal."""

import csv
import random
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from commands import ROOT
from small import COPY, write_scheme
from virtual_board import VirtualBoard

from fourqbench import paths
from fourqbench.build.upload import upload_commands
from fourqbench.elf import symbols
from fourqbench.measure import link
from fourqbench.measure.interface import RunnerError
from fourqbench.measure.mailbox import MailboxRequest
from fourqbench.measure.runners import board as board_runner
from fourqbench.measure.runners.qemu import QEMU
from fourqbench.measure.session import open_session
from fourqbench.plan.boards import find_board

NESTED = ROOT / "tests" / "fixtures" / "nested"
OWN_BOARDS = [ROOT / "examples" / "atmega2560" / "boards"]
FRAMING = bytes([0x7E, 0x7D, 0x5E, 0x7D, 0x5D, 0x7E, 0x7E, 0x00, 0x0A, 0x0D, 0x11, 0x13, 0x03])
MESSAGE = (FRAMING * 5)[:64]


@pytest.fixture(scope="module")
def simulator(tmp_path_factory):
    program = tmp_path_factory.mktemp("simavr") / "board"
    source = Path(__file__).with_name("simavr_board.c")
    subprocess.run(["cc", "-O2", source, "-lsimavr", "-o", program], check=True)
    return program


@pytest.fixture
def plug(simulator, tmp_path, monkeypatch):
    """Plugs in a chip, and makes its stand-in programmer the one that fourqbench finds."""
    plugged = []

    def flash_directly(board, image):
        """PlatformIO takes a second to start, so only the sweeps here go through it."""
        (tmp_path / "firmware.elf").write_bytes(image)
        for command in upload_commands(board, tmp_path / "firmware.elf"):
            subprocess.run(command, cwd=tmp_path, check=True)

    monkeypatch.setattr(board_runner, "flash", flash_directly)

    def plug_in(mcu="atmega128", hertz=7_372_800):
        command = [simulator, mcu, str(hertz), "flash.bin"]
        if mcu == "stm32f407":
            command = [QEMU.path(), "-M", "netduinoplus2", "-nodefaults", "-display", "none"]
            command += ["-serial", "null", "-serial", "stdio", "-kernel", "flash.bin"]
        if mcu == "nrf51822":  # an instruction takes 64 ns, so the timer is reproducible
            command = [QEMU.path(), "-M", "microbit", "-nodefaults", "-display", "none"]
            command += ["-icount", "shift=6", "-serial", "stdio", "-kernel", "flash.bin"]
        plugged.append(VirtualBoard(tmp_path, command))
        for tool in ("AVRDUDE", "OPENOCD"):
            monkeypatch.setenv(f"FOURQBENCH_{tool}", str(plugged[-1].programmer))
        return plugged[-1]

    yield plug_in
    for board in plugged:
        board.close()


@cache
def session(operation, board="atmega128", runner="board"):
    return open_session(find_board(board, OWN_BOARDS), NESTED, operation, runner=runner)


def call(chip, operation, *inputs, board="atmega128"):
    built = session(operation, board)
    return replace(built, point=replace(built.point, port=chip.port)).call([[x] for x in inputs])


def count(n):
    return n.to_bytes(4, "little")


def rows(folder):
    with (folder / "results.csv").open() as file:
        return list(csv.DictReader(file))


def config(folder, port, more=""):
    path = folder / "bench.yaml"
    path.write_text(
        f"scheme: {NESTED}\nboards: atmega128\noperations: [tree, spin]\nsweeps:\n"
        f"- {{}}\n- {{runner: board, port: {port}, {more}}}\n"
    )
    return path


def test_a_real_chip_tells_its_heap_from_its_stack_and_reports_an_exit(plug, tmp_path):
    code = f"""#include <stdlib.h>
    #include <string.h>
    static void *volatile held;
    BENCH_SETUP(op) {{ if (bench_input[0][0] == 2) exit(2); held = memset(malloc(50), 7, 50); }}
    BENCH_RUN(op) {{
        void *volatile more = memset(malloc(300), 1, 300);
        if (bench_input[0][0] == 1) exit(1);
        bench_status = ((uint8_t *)held)[49] != 7;
        free(more), free(held);
        {COPY}
    }}"""
    scheme, chip = write_scheme(tmp_path / "scheme", code).parent, plug()
    (simulated,) = open_session("atmega128", scheme, "op").call([[b"\0"]])
    real = open_session("atmega128", scheme, "op", runner="board")
    real = replace(real, point=replace(real.point, port=chip.port))
    measured, exited = real.call([[b"\0"], [b"\1"]])
    for figure in ("refused", "cycles", "stack_bytes", "heap_bytes"):
        assert getattr(measured, figure) == getattr(simulated, figure), figure
    assert measured.heap_bytes == 354
    assert exited.fault.endswith("status 1")
    assert real.call([[b"\2"]])[0].fault.endswith("status 2")


@pytest.mark.parametrize(("mcu", "hertz"), [("atmega128", 7_372_800), ("atmega2560", 16_000_000)])
def test_the_chips_own_timers_agree_with_the_simavr_runner(plug, mcu, hertz):
    """Around the 16-bit timer's wrap and far past it, to the cycle and to the byte."""
    chip = plug(mcu, hertz)
    inputs = [count(n) for n in (0, 1, *range(1500, 2400, 150), 100_000)]
    measured = call(chip, "spin", *inputs, board=mcu)
    simulated = session("spin", mcu, "simavr").call([[x] for x in inputs])
    assert simulated[2].cycles < 2**16 < simulated[-2].cycles
    assert [(r.outputs, r.cycles, r.stack_bytes) for r in measured] == [
        (r.outputs, r.cycles, r.stack_bytes) for r in simulated
    ]
    pulses = [int(line) for line in chip.lines("log")]
    excess = {pulse - result.cycles for pulse, result in zip(pulses, measured, strict=True)}
    assert 0 < min(excess) <= max(excess) < 500
    assert (f"-P {chip.port}" in chip.lines("arguments")[0]) == (mcu == "atmega2560")


def test_the_count_survives_the_slow_timers_wrap(plug, monkeypatch):
    monkeypatch.setattr(board_runner, "_SLACK_SECONDS", 600)  # simavr may lag behind a real chip
    (measured,) = call(plug(), "spin", count(2_000_000))
    (simulated,) = session("spin", runner="simavr").call([[count(2_000_000)]])
    assert simulated.cycles > 2**26
    assert 0 < measured.cycles - simulated.cycles < 50  # one interrupt


def test_a_sweep_takes_turns_on_the_port_and_is_never_cached(plug, cli, tmp_path):
    chip = plug()
    path = config(tmp_path, chip.port, "upload: {protocol: mib510, port: /dev/prog, speed: 57600}")
    for _ in range(2):
        done = cli("run", path, "--out", tmp_path / "out", "--jobs", "2")
        assert done.returncode == 0, done.stdout + done.stderr
    flashed = "-p atmega128 -c mib510 -P /dev/prog -b 57600 -U flash:w:firmware.hex:i"
    assert chip.lines("arguments") == [flashed] * 4
    found = {(row["operation"], row["runner"]): row for row in rows(tmp_path / "out")}
    for operation in ("tree", "spin"):
        real, simulated = found[operation, "board"], found[operation, "simavr"]
        assert (real["method"], simulated["method"]) == ("measured", "simulated")
        for column in ("status", "cycles", "stack_bytes", "flash_bytes", "ram_bytes"):
            assert real[column] == simulated[column]


@pytest.mark.full
def test_a_key_exchange_agrees_within_a_thousandth(plug, cli, tmp_path):
    path = tmp_path / "bench.yaml"
    path.write_text(
        "scheme: fourq\nboards: atmega128\noperations: ecdh_static_32\n"
        f"sweeps: [{{}}, {{runner: board, port: {plug().port}}}]\n"
    )
    assert cli("run", path, "--out", tmp_path / "out").returncode == 0
    first, second = rows(tmp_path / "out")
    assert {first["method"], second["method"]} == {"measured", "simulated"}
    assert int(first["cycles"]) == pytest.approx(int(second["cycles"]), rel=0.001)


class Damage:
    """Flips a bit of the bytes at some positions of a stream."""

    def __init__(self, positions):
        self.positions, self.seen = positions, 0

    def __call__(self, data):
        start, self.seen = self.seen, self.seen + len(data)
        return bytes(b ^ (start + i in self.positions) for i, b in enumerate(data))


def test_boot_noise_and_damaged_frames_change_nothing(plug):
    chip = plug()
    chip.boot_noise = b"boot loader 1.0\r\n" + random.Random(1).randbytes(2000) + b"\x7e\x7d"
    chip.to_chip, chip.to_host = Damage({100}), Damage({200})
    (result,) = call(chip, "echo", MESSAGE)
    assert result.outputs == (MESSAGE,)
    assert len(chip.lines("log")) == 2  # the first request was lost, and then a reply


def test_a_line_that_damages_every_reply_is_given_up(plug, monkeypatch):
    monkeypatch.setattr(link, "_ATTEMPTS", 2)
    chip = plug()
    chip.to_host = Damage(range(100, 10_000, 50))
    with pytest.raises(RunnerError, match="lost 2 times"):
        call(chip, "echo", MESSAGE)


def test_unplugging_is_the_instruments_failure(plug):
    chip = plug()

    def pull_the_plug(data):
        chip.unplugged = len(data) > 50
        return data

    chip.to_chip = pull_the_plug
    with pytest.raises(RunnerError, match="unplugged"):
        call(chip, "echo", MESSAGE)


@pytest.mark.parametrize(("noise", "hint"), [(b"", "nothing came"), (b"\x80\0", "clock and fuses")])
def test_a_chip_that_never_answers(plug, monkeypatch, noise, hint):
    monkeypatch.setattr(link, "_BOOT_SECONDS", 1)
    chip = plug()
    chip.boot_noise, chip.to_host = noise, lambda data: b""
    with pytest.raises(RunnerError, match=hint):
        call(chip, "echo", MESSAGE)


@pytest.mark.parametrize(
    ("mode", "fault"),
    [(1, "crash: the chip restarted"), (2, "endless loop"), (3, "stack overflow")],
)
def test_faults_end_the_job_with_their_reason(plug, mode, fault):
    fine, faulty = call(plug(), "misbehave", b"\0", bytes([mode]), b"\0")
    assert not fine.fault
    assert faulty.fault.startswith(fault)


def test_other_firmware_on_the_port_is_refused(plug):
    chip = plug()
    call(chip, "echo", MESSAGE)
    chip.keeps_old_firmware = True
    with pytest.raises(RunnerError, match="other firmware"):
        call(chip, "spin", count(1))


@pytest.mark.full
def test_a_failed_upload_and_a_missing_port_fail_their_points_only(plug, cli, tmp_path):
    chip = plug()
    chip.programmer.write_text("#!/bin/sh\necho 'cannot find the programmer' >&2\nexit 1\n")
    for port, reason in (
        (chip.port, "cannot find the programmer"),
        (tmp_path / "no", "plugged in"),
    ):
        assert cli("run", config(tmp_path, port), "--out", tmp_path / "out").returncode == 1
        for row in rows(tmp_path / "out"):
            assert row["status"] == ("failed" if row["runner"] == "board" else "ok")
            assert (reason in row["reason"]) == (row["runner"] == "board")


def test_a_missing_programmer_is_named(cli, tmp_path):
    path = config(tmp_path, tmp_path / "port")
    done = cli("run", path, "--out", tmp_path / "out", env={"FOURQBENCH_AVRDUDE": tmp_path / "no"})
    assert done.returncode == 1
    assert "not a working avrdude" in done.stdout


def test_the_hosts_clock_catches_a_counter_that_loses_time(plug, tmp_path, monkeypatch):
    """Through a port of the user's own, beside a board file, whose counter has only 16 bits."""
    shutil.copy(paths.PLATFORM / "boards" / "atmega128.json", tmp_path / "mine.json")
    port = (paths.FIRMWARE / "port" / "avr" / "serial_atmega.c").read_text()
    narrow = port.replace("return bench_counter_combine", "return (uint16_t)bench_counter_combine")
    (tmp_path / "mine_serial.c").write_text(narrow)
    monkeypatch.setattr(board_runner, "_SLACK_SECONDS", 0.02)
    built = open_session(find_board("mine", [tmp_path]), NESTED, "spin", runner="board")
    with pytest.raises(RunnerError, match="the chip counted"):
        replace(built, point=replace(built.point, port=plug().port)).call([[count(1_000_000)]])


def test_the_protocol_on_qemus_serial_port(plug):
    chip, built = plug("stm32f407"), session("echo", "stm32f407")
    board_runner.flash(built.point.board, built.elf.read_bytes())
    stack = symbols(built.elf)
    request = MailboxRequest(
        [MESSAGE], [64], built.build.target.image(built.point.operation).arena_bytes
    )
    with link.open_link(chip.port) as line:
        assert line.greet().image_id == link.BLANK_IMAGE_ID
        mailbox = request.pack(stack["__stack_top"] - 256)
        exchanges = [line.request(mailbox, stack["__stack_limit"], 30) for _ in range(2)]
    (modelled,) = session("echo", "stm32f407", "qemu").call([[MESSAGE]])
    for exchange in exchanges:
        answer = request.unpack(exchange.mailbox)
        assert (answer.outputs, answer.damage) == ((MESSAGE,), "")
        assert exchange.stack_bytes == modelled.stack_bytes


def test_qemus_counter_does_not_tick_and_is_refused(plug):
    with pytest.raises(RunnerError, match="does not tick"):
        call(plug("stm32f407"), "echo", MESSAGE, board="stm32f407")


def test_the_nrf51s_uart_and_timer_on_qemu(plug, monkeypatch):
    """The timer ticks every 62.5 ns, and must keep counting evenly past 16 and 24 bits."""
    chip, board = plug("nrf51822"), "nrf51822"
    (echoed,) = call(chip, "echo", MESSAGE, board=board)
    (modelled,) = session("echo", board, "qemu").call([[MESSAGE]])
    assert (echoed.outputs, echoed.stack_bytes) == ((MESSAGE,), modelled.stack_bytes)

    monkeypatch.setattr(board_runner, "_SLACK_SECONDS", 60)  # QEMU's clock is not the host's
    rounds = (0, 1000, 3_001_000)
    none, few, many = (r.cycles for r in call(chip, "spin", *map(count, rounds), board=board))
    instructions = round((few - none) / 1024)
    assert many - few == pytest.approx(3_000_000 * instructions * 1.024, abs=2)
    assert many > 1 << 24
