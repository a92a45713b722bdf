"""A damaged cache heals itself, and a large one shrinks."""

import os
import shutil
import subprocess
import time

import pytest
from commands import command_line, environment
from small import COPY, sweep, write_scheme

from fourqbench import cache
from fourqbench.errors import InputError

CODE = f"BENCH_RUN(op) {{ {COPY} }}"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURQBENCH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def halve(data):
    return data[: len(data) // 2]


def flip(data):
    return data[:-9] + bytes(byte ^ 1 for byte in data[-9:])


def test_whatever_is_damaged_is_made_again(home, tmp_path):
    config = write_scheme(tmp_path / "scheme", CODE, boards="atmega128")
    rows = sweep(config).rows
    assert rows[0].status == "ok"
    for patterns, damage in [
        (["builds/*/objects/*.o"], halve),
        (["builds/*/*.elf"], halve),
        (["builds/*/*.elf", "builds/*/objects/*.o", "objects/*"], lambda data: b""),
        (["builds/*/*.elf", "builds/*/objects/*.o", "objects/*", "sources/**/*.c"], flip),
        (["**/*"], halve),
    ]:
        shutil.rmtree(home / "points")
        for pattern in patterns:
            files = [path for path in home.glob(pattern) if path.is_file()]
            assert files
            for path in files:
                path.write_bytes(damage(path.read_bytes()))
        assert sweep(config).rows == rows, patterns

    (point,) = (home / "points").iterdir()
    point.write_bytes(point.read_bytes().replace(b'"cycles": ', b'"cycles": 1'))
    assert sweep(config).rows == rows


def test_a_cache_that_began_on_a_full_disk_resumes(home, tmp_path):
    """On a real 120 KB disk where one can be mounted; elsewhere, with what such a disk leaves."""
    config = write_scheme(tmp_path / "scheme", CODE, boards="msp430fr5969")
    disk, unshare = tmp_path / "disk", ["unshare", "--map-root-user", "--mount"]
    disk.mkdir()
    mount = f"mount -t tmpfs -o size=120k none {disk}"
    if subprocess.run([*unshare, "sh", "-c", mount], capture_output=True).returncode == 0:
        script = f'{mount} && "$@"; status=$?; cp -a {disk} {home}; exit $status'
        command = command_line("run", config, "--out", tmp_path / "first")
        done = subprocess.run(
            [*unshare, "sh", "-c", script, "sh", *command],
            env=environment(FOURQBENCH_CACHE=disk),
            capture_output=True,
            text=True,
        )
        assert done.returncode in (1, 2) and "Traceback" not in done.stderr, done.stderr
        assert sweep(config).rows[0].status == "ok"
    else:
        sweep(config)
    for name in ("points", "builds"):
        shutil.rmtree(home / name)
    (manifest,) = home.glob("platformio/*/packages/*/.piopm")
    manifest.write_bytes(b"")
    assert sweep(config).rows[0].status == "ok"


def test_an_unwritable_cache_is_one_message(cli, tmp_path):
    config = write_scheme(tmp_path, CODE, boards="atmega128 stm32f407")
    done = cli("run", config, "--out", tmp_path / "out", env={"FOURQBENCH_CACHE": config / "x"})
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "Set FOURQBENCH_CACHE" in done.stderr


def test_the_entries_used_longest_ago_go_first(home, monkeypatch):
    def entry(kind, name, hours):
        path = home / kind / name
        path.mkdir(parents=True)
        (path / "file").write_bytes(bytes(10**6))
        os.utime(path, (time.time() - 3600 * hours,) * 2)
        return path

    oldest, reused = entry("builds", "0" * 32, 9), entry("builds", "1" * 32, 8)
    old, recent = entry("sources", "2" * 32, 7), entry("sources", "3" * 32, 6)
    theirs = entry("sources", "my own", 99)
    cache.entry("builds", reused.name)
    monkeypatch.setenv(cache.LIMIT_SETTING, "3")
    cache.trim()
    assert [path.exists() for path in (oldest, reused, old, recent)] == [False, True, False, True]

    monkeypatch.setenv(cache.LIMIT_SETTING, "0")
    (home / "locks" / "trimmed").unlink()
    cache.trim()
    assert [path.exists() for path in (reused, recent, theirs)] == [True, False, True]

    monkeypatch.setenv(cache.LIMIT_SETTING, "2 GB")
    with pytest.raises(InputError, match="FOURQBENCH_CACHE_MB is '2 GB': expected megabytes"):
        cache.trim()
