"""The library as other people's builds meet it: switches, symbols, CMake and PlatformIO."""

import shutil
import subprocess
import sys

import pytest
from commands import ROOT
from library.host import LIBRARY, WARNINGS
from tiers import some

from fourqbench import elf
from fourqbench.build import pio

ARM = ["arm-none-eabi-gcc", "-mthumb"]
MSP430 = ["clang-19", "--target=msp430", "-ffreestanding"]


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def settings_of(*command):
    """The macros after config.h, or its error."""
    done = subprocess.run(
        [*command, "-E", "-dM", "-xc", LIBRARY / "src" / "config.h"], capture_output=True, text=True
    )
    lines = (line.split(" ", 2) for line in done.stdout.splitlines())
    return done.stderr if done.returncode else {words[1]: words[-1] for words in lines}


@pytest.mark.parametrize(
    "setting",
    [
        "W=1",
        "W=9",
        "W=five",
        "V=0",
        "V=9",
        "WP=1",
        "WP=9",
        "WQ=1",
        "WQ=6",
        "MULTIPLIER=8",
        "WORD_BITS=8",
        "MUL=ladder",
        "MUL=1",
        "MUL=FOURQ_MUL_LADER",
        "HASH=FOURQ_MUL_ENDO",
        "LOOKUP=linear",
        "BACKEND=asm",
    ],
)
def test_a_bad_switch_stops_the_build(setting):
    assert f"FOURQ_{setting.split('=')[0]} must be" in settings_of("gcc", f"-DFOURQ_{setting}")


@pytest.mark.parametrize(
    "compiler",
    [
        ["gcc", "-m32"],
        ["avr-gcc", "-mmcu=attiny1634"],
        ["avr-gcc", "-mmcu=atxmega128a1"],
        [*ARM, "-mcpu=cortex-m3"],
        ["clang-19", "--target=thumbv7em-none-eabi"],
        MSP430,
    ],
    ids=" ".join,
)
def test_untested_targets_get_portable_c(compiler):
    assert settings_of(*compiler)["FOURQ_BACKEND"] == "FOURQ_BACKEND_PORTABLE"
    assert "no assembly" in settings_of(*compiler, "-DFOURQ_BACKEND=FOURQ_BACKEND_ASM")


@pytest.mark.parametrize(
    ("compiler", "ram", "flash"),
    [
        (["gcc"], "0", "0"),
        (["avr-gcc", "-mmcu=atmega128"], "1", "1"),
        (["avr-gcc", "-mmcu=atmega128", "-DFOURQ_LOOKUP=FOURQ_LOOKUP_LINEAR"], "0", "0"),
        ([*MSP430, "-D__MSP430FR5969__", "-DF_CPU=8000000L"], "1", "1"),
        ([*MSP430, "-D__MSP430FR5969__", "-DF_CPU=16000000L"], "0", "0"),
        ([*MSP430, "-D__MSP430FR5969__"], "0", "0"),
        ([*ARM, "-mcpu=cortex-m0"], "1", "0"),
        ([*ARM, "-mcpu=cortex-m0", "-DNRF51"], "1", "1"),
        ([*ARM, "-mcpu=cortex-m4"], "1", "0"),
        ([*ARM, "-mcpu=cortex-m7", "-mfloat-abi=hard", "-mfpu=fpv5-d16"], "0", "0"),
    ],
)
def test_secrets_index_only_uncached_memory(compiler, ram, flash):
    found = settings_of(*compiler)
    assert (found["FOURQ_INDEX_RAM"], found["FOURQ_INDEX_FLASH"]) == (ram, flash)


def test_the_header_suits_cpp():
    run("clang-19", "-xc++", "-fsyntax-only", *WARNINGS[1:], LIBRARY / "include" / "fourq.h")


def cmake_example(build, *arguments):
    run("cmake", "-S", ROOT / "examples" / "cmake", "-B", build, *arguments)
    run("cmake", "--build", build)
    return build / "handshake"


def test_cmake_on_the_host(tmp_path):
    assert run(cmake_example(tmp_path)) == "both sides have the same secret\n"
    assert "RWE" not in run("readelf", "-lW", tmp_path / "handshake"), "an executable stack"


@pytest.mark.full
def test_cmake_for_a_cortex_m4(tmp_path):
    toolchain = ROOT / "examples" / "cmake" / "cortex-m4.cmake"
    assert "fourq_verify" in elf.symbols(cmake_example(tmp_path, "--toolchain", toolchain))
    listing = run("arm-none-eabi-nm", "-A", tmp_path / "fourq" / "libfourq.a").splitlines()
    symbols = [line.split() for line in listing]
    assert any(".S.o" in place and rest == ["T", "fourq_fp2_mul"] for place, *rest in symbols)
    assert [name for *_, kind, name in symbols if kind in "bBdDC"] == [], "static state"
    public = [name for *_, kind, name in symbols if kind.isupper()]
    assert [name for name in public if not name.startswith(("fourq_", "mem"))] == []


@pytest.fixture(scope="module")
def pio_project(tmp_path_factory):
    checkout = tmp_path_factory.mktemp("checkout")
    for name in ("lib", "pio_platform"):
        (checkout / name).symlink_to(ROOT / name)
    example = "examples/platformio"
    return shutil.copytree(
        ROOT / example, checkout / example, ignore=shutil.ignore_patterns(".pio")
    )


@pytest.mark.parametrize(
    "board",
    some(["native", "atmega128", "msp430fr5969", "stm32f407"], "native"),
)
def test_platformio(pio_project, board):
    environment = pio.environment() | {"PLATFORMIO_CORE_DIR": str(pio_project / "core")}
    run(sys.executable, "-m", "platformio", "run", "-e", board, cwd=pio_project, env=environment)
    firmware = pio_project / ".pio" / "build" / board / "firmware.elf"
    assert "fourq_window_table" in elf.symbols(firmware)
    assert "fourq_comb_table" not in elf.symbols(firmware)
    if board == "native":
        run(firmware)
