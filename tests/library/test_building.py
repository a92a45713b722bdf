"""The library as other people's builds meet it: symbols, CMake, PlatformIO, Arduino and Zephyr."""

import graphlib
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest
import yaml
from commands import ROOT
from library.host import LIBRARY, WARNINGS, macros
from tiers import some

from fourqbench import elf
from fourqbench.build import pio


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, **settings)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_header_suits_cpp():
    run("clang-19", "-xc++", "-fsyntax-only", *WARNINGS[1:], *LIBRARY.glob("include/*.h"))


def test_file_names_suit_one_folder_of_objects():
    names = Counter(path.stem for path in (ROOT / "lib").glob("*/src/**/*.[cS]"))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_file_together_needs_no_executable_stack_and_calls_in_no_circle(tmp_path):
    sources = [*LIBRARY.glob("src/**/*.[cS]"), *ROOT.glob("lib/mukummer/src/**/*.[cS]")]
    portable = macros(backend="portable")
    run("gcc", "-c", "-fPIC", *portable, f"-I{LIBRARY / 'src'}", *sources, cwd=tmp_path)
    objects = sorted(path.name for path in tmp_path.iterdir())
    run("gcc", "-shared", *objects, "-o", "all.so", cwd=tmp_path)
    assert re.search(r"GNU_STACK.* RW ", run("readelf", "-lW", tmp_path / "all.so"))

    symbols = [line.split() for line in run("nm", "-APg", *objects, cwd=tmp_path).splitlines()]
    homes = {name: file for file, name, kind, *_ in symbols if kind != "U"}
    layers = graphlib.TopologicalSorter()
    for file, name, kind, *_ in symbols:
        if kind == "U" and name in homes:
            layers.add(file, homes[name])
    order = list(layers.static_order())
    assert order.index("point.o:") < order.index("lookup.o:")


@pytest.mark.parametrize("opt", some(["-O2", "-O3", "-O0"], "-O2"))
def test_x86_64_with_few_registers_to_spare(tmp_path, opt):
    source = LIBRARY / "src" / "backend" / "x86_64" / "x86_point.c"
    flags = ["-march=znver3", "-mavx512f", "-fno-omit-frame-pointer"]
    run("gcc", *WARNINGS, opt, *flags, "-S", source, cwd=tmp_path)


@pytest.mark.parametrize(
    "compiler", [["riscv64-unknown-elf-gcc"], ["clang-19", "--target=riscv32"]]
)
@pytest.mark.parametrize(
    ("arch", "abi", "assembly"),
    [("rv32im", "ilp32", True), ("rv32imafc_zbkb", "ilp32f", True), ("rv32emc", "ilp32e", False)],
)
def test_the_assembly_suits_other_rv32_cores(tmp_path, compiler, arch, abi, assembly):
    flags = [f"-march={arch}", f"-mabi={abi}", *macros(product="wide"), f"-I{LIBRARY / 'src'}"]
    run(*compiler, *flags, "-c", *ROOT.glob("lib/*/src/**/*.S"), cwd=tmp_path)
    symbols = run("llvm-nm-19", "--defined-only", *tmp_path.iterdir()).split()
    assert "fourq_wipe_below" in symbols
    assert ("fourq_fp2_mul" in symbols) == ("mukummer_ladder_steps" in symbols) == assembly


@pytest.mark.full
def test_arduino(tmp_path):
    """Arduino's own builder, which adds -flto, finds the library and takes the assembly."""
    flags = ["-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder"]
    flags += ["-tools", "/usr/bin", "-libraries", LIBRARY.parent, "-build-path", tmp_path]
    # Debian's core uses this name, which its compiler does not give to C++.
    flags += ["-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"]
    sketch = LIBRARY / "examples" / "Handshake" / "Handshake.ino"
    run("arduino-builder", *flags, "-fqbn", "arduino:avr:mega:cpu=atmega2560", sketch)
    symbols = elf.symbols(tmp_path / "Handshake.ino.elf")
    assert "fourq_fp2_mul" in symbols and any(name.startswith("fourq_avr") for name in symbols)


@pytest.mark.full
def test_zephyrs_module_files(tmp_path):
    """Debian has no Zephyr, so its three CMake functions are stand-ins here."""
    module = yaml.safe_load((LIBRARY / "zephyr" / "module.yml").read_text())["build"]
    assert "config FOURQ" in (LIBRARY / module["kconfig"]).read_text()
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.20)
        project(app C ASM)
        add_executable(app "{ROOT}/examples/cmake/main.c")
        macro(zephyr_library_named)
        endmacro()
        macro(zephyr_library_sources)
          target_sources(app PRIVATE ${{ARGN}})
        endmacro()
        macro(zephyr_include_directories)
          target_include_directories(app PRIVATE ${{ARGN}})
        endmacro()
        set(CONFIG_FOURQ y)
        add_subdirectory("{LIBRARY / module["cmake"]}" fourq)
    """)
    for command in (["cmake", "-B", "build"], ["cmake", "--build", "build"]):
        run(*command, cwd=tmp_path)
    assert run(tmp_path / "build" / "app") == "both sides have the same secret\n"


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
