"""What can be checked of the other chips' ports and programmers without the chips."""

import re
import subprocess

import pytest
from commands import ROOT

from fourqbench import elf, paths
from fourqbench.build.toolchain import Toolchain
from fourqbench.build.upload import UploadError, flash, upload_commands
from fourqbench.errors import InputError
from fourqbench.measure.link import BLANK_IMAGE_ID
from fourqbench.measure.runners.mspdebug import MSPDEBUG, _departures
from fourqbench.measure.session import open_session
from fourqbench.plan.boards import find_board
from fourqbench.sweep import plan_sweep

NESTED = ROOT / "tests" / "fixtures" / "nested"


@pytest.mark.parametrize("board", ["atxmega256a3", "msp430fr5969", "msp430f1611"])
def test_the_serial_firmware_links_with_its_id_and_counter(board):
    image = open_session(board, NESTED, "echo", runner="board").elf
    loaded = b"".join(segment.data for segment in elf.segments(image))
    assert loaded.count(BLANK_IMAGE_ID) == image.read_bytes().count(BLANK_IMAGE_ID) == 1
    assert "bench_counter_stop" in elf.symbols(image)


def test_the_real_mspdebug_flashes_its_simulator_through_platformio():
    built = open_session("msp430fr5969", NESTED, "echo", runner="board")
    board, image = built.point.board, built.elf.read_bytes()
    flash(board.with_upload({"protocol": "sim"}), image)
    with pytest.raises(UploadError, match="Unknown driver"):
        flash(board.with_upload({"protocol": "nonesuch"}), image)


def test_openocd_opens_no_server(monkeypatch, tmp_path):
    monkeypatch.setenv("FOURQBENCH_OPENOCD", "true")
    _, command = upload_commands(find_board("stm32f407"), tmp_path / "firmware.elf")
    scripts = [command[n + 1] for n, word in enumerate(command) if word == "-c"]
    assert scripts[:-1] == ["gdb_port disabled", "tcl_port disabled", "telnet_port disabled"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("upload: {speed: 9600}", "`upload` goes with `runner: board`"),
        ("runner: board\nport: /dev/x\nupload: {port: 'a; shutdown'}", r"bench.yaml:5: .*port"),
        ("runner: board\nport: /dev/x\nupload: {protocl: usbasp}", "Did you mean 'protocol'"),
    ],
)
def test_bad_upload_settings(tmp_path, lines, message):
    (tmp_path / "bench.yaml").write_text(f"scheme: {NESTED}\nboards: atmega128\n{lines}\n")
    with pytest.raises(InputError, match=message):
        plan_sweep(tmp_path / "bench.yaml")


COUNTED_LOOP = """
#include "serial.h"
volatile uint32_t counted;
__attribute__((noinline)) void done(void) { __asm__ volatile(""); }
int main(void) {
    bench_counter_start();
    __asm__ volatile("mov #-1, r14\\n eint\\n mov #ROUNDS, r12\\n 1: mov #1000, r13\\n"
                     "2: add r14, r13\\n jnz 2b\\n add r14, r12\\n jnz 1b\\n dint\\n nop"
                     ::: "r12", "r13", "r14");
    counted = bench_counter_stop();
    done();
    return 0;
}
"""


def count_on_mspdebugs_timers(folder, rounds):
    toolchain = Toolchain.of(find_board("msp430f1611"))
    port = paths.FIRMWARE / "port"
    (folder / "main.c").write_text(COUNTED_LOOP.replace("ROUNDS", str(rounds)))
    (folder / "link.ld").write_text(toolchain.linker_script())
    sources = ["main.c", port / "msp430" / "serial_counter.c", toolchain.folder / "startup.S"]
    sources += sorted((toolchain.folder / "runtime").glob("*.S"))
    compiler = [toolchain.cc.path(), *toolchain.compile_flags("O2", None), f"-I{port}", "-c"]
    subprocess.run([*compiler, *sources], cwd=folder, check=True)
    linker = [toolchain.ld.path(), *toolchain.link_flags(), "-Tlink.ld", "-o", "test.elf"]
    subprocess.run([*linker, *folder.glob("*.o")], cwd=folder, check=True)
    names = elf.symbols(folder / "test.elf")
    script = [
        *("simio add timer a", "simio config a irq1 5", "simio add timer b"),
        *("simio config b base 0x180", "simio config b iv 0x11e", "prog test.elf"),
        *(f"setbreak {names['done']:#x}", "run", f"md {names['counted']:#x} 4"),
    ]
    output = subprocess.check_output([MSPDEBUG.path(), "-n", "sim", *script], cwd=folder, text=True)
    dump = re.findall(rf"0*{names['counted']:x}:((?: [0-9a-f]{{2}}){{4}})", output)[-1]
    return int.from_bytes(bytes.fromhex(dump), "little")


def test_the_msp430s_counter_through_the_wraps_of_both_timers(tmp_path):
    """A round takes 2 + 1000 (1 + 2) + 1 + 2 cycles, and each 2^19 cycles bring an interrupt."""
    few, more, many = (count_on_mspdebugs_timers(tmp_path, n) for n in (3, 33, 603))
    assert more - few == 30 * 3005
    with_constant = {"mspdebug": 6, "mspdebug-0.23": 4}[_departures()]
    assert many - few == 600 * 3005 + 3 * (6 + 2 * with_constant + 5)  # entry, BIC, INC, RETI
