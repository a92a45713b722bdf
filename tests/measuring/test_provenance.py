"""All that decides a figure is in its hash and in its provenance."""

import shutil
import subprocess

import pytest
from small import COPY, copy_fault, edit, sweep, write_scheme

from fourqbench.errors import InputError
from fourqbench.pick import pick
from fourqbench.results.compare import compare
from fourqbench.results.store import load_runs

LOOP = f"BENCH_RUN(op) {{ for (volatile int i = 0; i < ROUNDS; i++) {{}} {COPY} }}"


@pytest.fixture(scope="module")
def shards(tmp_path_factory):
    config = copy_fault("defines", tmp_path_factory.mktemp("shards"))
    for part in (1, 2):
        sweep(config, str(part), shard=(part, 2))
    return config.parent


@pytest.mark.parametrize(
    ("old", "new", "difference", "stale"),
    [
        ("ROUNDS: 10", "ROUNDS: 20", "defines is {'ROUNDS': '20'} and", "ROUNDS was 10 in this"),
        ("values: [1, 2]", "values: {1: 5, 2: 2}", "macros is", "w=1 was W=1 in this run"),
        ("outputs: [1]}", "outputs: [1], tx_bytes: 9}", "other_keys is", ""),
    ],
)
def test_shards_of_unlike_manifests_do_not_merge(shards, tmp_path, old, new, difference, stale):
    copy = shutil.copytree(shards, tmp_path / "copy")
    whole = load_runs([copy / "1", copy / "2"])
    assert "-DROUNDS=10 -DW=1" in pick(whole, "stm32f407", ["sign"], scheme=str(copy)).build_flags
    edit(copy / "scheme.yaml", old, new)
    sweep(copy / "bench.yaml", "2", shard=(2, 2))
    with pytest.raises(InputError, match=f"differ in the manifest of defs: {difference}"):
        load_runs([copy / "1", copy / "2"])
    if stale:
        with pytest.raises(InputError, match=stale):
            pick(whole, "stm32f407", ["sign"], scheme=str(copy))


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("#include CONFIG_FILE", "{folder}/my config.h"),
        ("#include CONFIG_FILE", "../outside/my config.h"),
    ],
)
def test_a_header_named_by_a_macro_is_followed(tmp_path, code, name):
    header = tmp_path / "outside" / "my config.h"
    header.parent.mkdir()
    (header.parent / "nested.h").write_text("#define ROUNDS 10\n")
    header.write_text('#include "nested.h"\n')
    defines = f"defines: {{CONFIG_FILE: '\"{name.format(folder=header.parent)}\"'}}"
    config = write_scheme(tmp_path / "scheme", f"{code}\n{LOOP}", more=defines)
    before = sweep(config, "before")
    edit(header.parent / "nested.h", "10", "99")
    after = sweep(config, "after")
    assert after.rows[0].cycles > 5 * before.rows[0].cycles
    with pytest.raises(InputError, match=r"differ in the (file .*nested.h|sources of small)"):
        load_runs([config.parent / "before", config.parent / "after"])


def test_so_is_a_file_that_the_assembler_reads(tmp_path):
    table = tmp_path / "table.bin"
    table.write_bytes(bytes(100))
    config = write_scheme(
        tmp_path / "scheme",
        "extern const uint8_t table[];\nBENCH_RUN(op) { bench_output[0][0] = table[5]; }",
        more=f"defines: {{TABLE: '\"{table}\"'}}",
        files={"table.S": ".section .rodata\n.global table\ntable: .incbin TABLE\n"},
    )
    before = sweep(config)
    table.write_bytes(bytes(500))
    after = sweep(config)
    assert after.rows[0].flash_bytes == before.rows[0].flash_bytes + 400
    assert any(str(table) in warning for warning in compare(before, after).warnings)


def test_the_tools_are_recorded_as_the_compiler_reports_them(cli, tmp_path):
    """A wrapper has the compiler's version, and yet makes other code."""
    config = write_scheme(tmp_path, f"#define ROUNDS 10\n{LOOP}")
    plain = sweep(config, "plain")
    board = plain.info.boards["stm32f407"]
    assert board.assembler.startswith("GNU assembler") and board.linker.startswith("GNU ld")
    assert {"libgcc.a", "stdint.h"} <= {name.rpartition("/")[2] for name in plain.info.inputs}

    wrapper = tmp_path / "wrapper"
    wrapper.write_text('#!/bin/sh\nexec arm-none-eabi-gcc "$@" -fno-omit-frame-pointer\n')
    wrapper.chmod(0o755)
    cli("run", config, "--out", tmp_path / "w", env={"FOURQBENCH_ARM_NONE_EABI_GCC": wrapper})
    done = cli("compare", tmp_path / "plain", tmp_path / "w")
    assert "regressed: cycles" in done.stdout
    assert "compiler_options was" in done.stdout and "-fno-omit-frame-pointer" in done.stdout


def test_the_users_own_commit_is_recorded(tmp_path):
    def git(*arguments):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.check_output(command, cwd=config.parent, text=True).strip()

    config = write_scheme(tmp_path / "firmware", f"#define ROUNDS 10\n{LOOP}")
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "Start")
    commit = git("rev-parse", "--short=12", "HEAD")
    assert sweep(config).info.repositories == {"firmware": commit}
    assert sweep(config).info.repositories == {"firmware": commit}, "its results are no change"
    (config.parent / "new.h").write_text("")
    assert sweep(config).info.repositories == {"firmware": f"{commit}-dirty"}
    (config.parent / "new.h").unlink()
    edit(config, "scheme", "\nscheme")
    assert sweep(config).info.repositories == {"firmware": f"{commit}-dirty"}
