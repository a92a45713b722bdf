"""The assembly in other people's builds: shared objects, branch protection, other systems."""

import subprocess

import pytest
from arm.builds import CPUS, Build, run, with_fault
from commands import ROOT
from library.host import LIBRARY
from tiers import full

SOURCES = sorted(LIBRARY.glob("src/**/*.[cS]"))
PROTECTED = "-O1 -fPIC -mbranch-protection=standard"
STRICT = ["-shared", "-Wl,-z,text,-z,defs,--fatal-warnings"]
EXCHANGE = """#include "fourq.h"
int main(void) {
    static uint8_t secret[32] = {7}, key[32], shared[32];
    fourq_ecdh_keygen_32(key, secret);
    return fourq_ecdh_32(shared, secret, key);
}
"""


def backend(*command):
    """The folder that a compiler's command gets its assembly from, if any."""
    lines = run(*command, "-E", "-dM", "-x", "c", LIBRARY / "src" / "config.h").splitlines()
    names = [line.split()[1] for line in lines if line.startswith("#define FOURQ_ASM_")]
    return " ".join(name.removeprefix("FOURQ_ASM_").lower() for name in names)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("aarch64-linux-gnu-gcc -fPIC", "aarch64"),
        ("aarch64-linux-gnu-gcc -mgeneral-regs-only", ""),
        ("aarch64-linux-gnu-gcc -mabi=ilp32", ""),
        ("aarch64-linux-gnu-gcc -DFOURQ_WORD_BITS=32", ""),
        ("aarch64-linux-gnu-gcc -DFOURQ_PRODUCT=FOURQ_PRODUCT_SHIFTS", ""),
        ("arm-linux-gnueabihf-gcc -fPIC", ""),
        ("arm-linux-gnueabihf-gcc -fPIC -mfpu=neon", "armv7_neon"),
        ("arm-linux-gnueabihf-gcc -marm -mcpu=cortex-a7 -mfpu=neon-vfpv4", "armv7_neon"),
        ("arm-none-eabi-gcc -mcpu=cortex-a9 -mfpu=neon -mfloat-abi=hard", ""),
        ("clang-19 --target=aarch64-linux-android", "aarch64"),
        ("clang-19 --target=arm64-apple-macos", ""),
        ("clang-19 --target=aarch64-w64-mingw32", ""),
    ],
)
def test_which_builds_get_assembly(command, expected):
    assert backend(*command.split()) == expected


@full
@pytest.mark.parametrize(
    "target", ["arm64-apple-macos", "aarch64-w64-mingw32", "armv7-w64-mingw32"]
)
def test_other_systems_compile_every_file(tmp_path, target):
    flags = [f"--target={target}", "-ffreestanding", "-O1", "-Wall", "-Werror"]
    run("clang-19", *flags, "-c", *SOURCES, cwd=tmp_path)


def shared_object(folder, build, *flags):
    """From every file, since the empty ones have a say in its properties."""
    sources = sorted(build.root.glob("fourq/src/**/*.[cS]"))
    sources += build.root.glob("mukummer/src/**/*.[cS]")
    own = f"-I{ROOT}/lib/mukummer/src"
    run(*build.cc, own, *STRICT, *flags, *sources, "-o", folder / "libfourq.so")
    return folder / "libfourq.so"


def exchange(folder, build, library):
    (folder / "main.c").write_text(EXCHANGE)
    run(*build.cc, folder / "main.c", library, "-o", folder / "main")
    return subprocess.run(
        [*build.qemu, folder / "main"], capture_output=True, cwd=folder
    ).returncode


@full
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("cpu", CPUS)
def test_a_shared_object_has_no_text_relocation_or_executable_stack(tmp_path, cpu, compiler):
    build = Build(cpu, compiler, "-O1 -fPIC")
    library = shared_object(tmp_path, build)
    lines = run("llvm-readelf-19", "-lW", library).splitlines()
    assert [line.split()[6] for line in lines if "GNU_STACK" in line] == ["RW"]
    assert exchange(tmp_path, build, library) == 0


# Debian 12's start files and libgcc have no branch protection, so they are left out.
@full
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_branch_protection_stays_on(tmp_path, compiler):
    build = Build("aarch64", compiler, PROTECTED)
    library = shared_object(tmp_path, build, "-nostartfiles")
    assert "BTI, PAC" in run("llvm-readelf-19", "-n", library)
    assert exchange(tmp_path, build, library) == 0


@full
def test_a_planted_lack_of_the_note_is_caught(tmp_path):
    root = with_fault(tmp_path, "backend/stack_note.inc", "defined(__aarch64__)", "0")
    library = shared_object(tmp_path, Build("aarch64", "gcc", PROTECTED, root), "-nostartfiles")
    assert "BTI" not in run("llvm-readelf-19", "-n", library)


def test_every_function_opens_with_a_landing_pad():
    objects = [path for path in Build("aarch64").objects if path.name.startswith("a64_")]
    lines = run("llvm-objdump-19", "-d", *objects).splitlines()
    openings = [lines[n + 1] for n, line in enumerate(lines) if line.endswith(">:")]
    assert openings
    assert all("bti\tc" in line for line in openings)
