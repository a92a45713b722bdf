"""The Python side of the runners written in C: compiling one, and giving it a job.

runners/common/job.h and meter.h describe the two files that pass between them.
"""

import functools
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from filelock import FileLock

from fourqbench import cache, elf, paths
from fourqbench.build.record import hash_of
from fourqbench.digest import digest, digest_files, read_folder
from fourqbench.measure.interface import Frame, Job, Reply, RunnerError
from fourqbench.tools import HOST_CC

_CFLAGS = ("-std=gnu11", "-O2", "-Wall", "-Wextra")
_SLOWEST_CYCLES_PER_SECOND = 200_000  # far below any runner, even on a busy machine
_LONGEST_WAIT_SECONDS = 86_400
_UNNAMED = "(no symbol)"


def _sources(folders: Sequence[str]) -> dict[str, bytes]:
    return {
        f"{folder}/{name}": data
        for folder in ("common", *folders)
        for name, data in read_folder(paths.RUNNERS / folder, "*.[chS]").items()
    }


@functools.cache
def source_hash(folders: tuple[str, ...]) -> str:
    """A short hash of these folders of `runners` and of `runners/common`, for a version."""
    return digest_files(_sources(folders))[:12]


def compile_runner(folders: tuple[str, ...], flags: Sequence[str] = ()) -> Path:
    """The C files of these folders with `common`, compiled on first use. `flags` follow them."""
    home = cache.entry("runners", digest(source_hash(folders), HOST_CC.version(), _CFLAGS, flags))
    program, checksum = home / "runner", home / "checksum"

    def is_whole() -> bool:
        return cache.read(checksum) == hash_of(str(program)).encode() and os.access(
            program, os.X_OK
        )

    if is_whole():
        return program
    files = [str(paths.RUNNERS / name) for name in _sources(folders) if name.endswith(".c")]
    include = [f"-iquote{paths.RUNNERS / folder}" for folder in ("common", folders[0])]
    command = [HOST_CC.path(), *_CFLAGS, *include, *files, *flags, "-o", str(program)]
    try:
        home.mkdir(exist_ok=True)
        with FileLock(home / "lock"):
            if not is_whole():
                checksum.unlink(missing_ok=True)
                run_program(f"compiling the {folders[0]} runner", command)
                cache.write(checksum, hash_of(str(program)).encode())
    except OSError as error:
        raise RunnerError(f"cannot write {program}: {error.strerror}") from None
    return program


def run_program(what: str, command: Sequence[str], timeout: float = 600, **options: Any) -> bytes:
    """Its output. Anything but success is a failure of the instrument."""
    try:
        done = subprocess.run(
            command, capture_output=True, timeout=timeout, check=False, **{"input": b"", **options}
        )
    except subprocess.TimeoutExpired:
        raise RunnerError(f"{what} timed out after {timeout:.0f} s") from None
    except OSError as error:
        raise RunnerError(f"{what} could not start: {error.strerror}") from None
    if done.returncode < 0:
        raise RunnerError(f"{what} was killed by signal {-done.returncode}")
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        errors = [line for line in lines if "error" in line] or lines[-1:]
        raise RunnerError(f"{what} failed: {errors[0] if errors else f'exit {done.returncode}'}")
    return bytes(done.stdout)


def run_job(
    name: str,
    job: Job,
    command: Callable[[Path, Path], Sequence[str]],
    settings: Mapping[str, str | int] | None = None,
) -> list[Reply]:
    """Run `command(job file, replies file)`. `settings` add to the board's and override them."""
    if not job.requests:
        return []
    budget = job.max_cycles * len(job.requests) / _SLOWEST_CYCLES_PER_SECOND
    try:
        with tempfile.TemporaryDirectory(prefix="fourqbench-") as folder:
            job_file, replies_file = Path(folder, "job"), Path(folder, "replies")
            job_file.write_text("".join(f"{line}\n" for line in _records(job, settings or {})))
            timeout = min(60 + budget, _LONGEST_WAIT_SECONDS)
            run_program(f"the {name} runner", command(job_file, replies_file), timeout)
            records = [json.loads(line) for line in replies_file.read_text().splitlines()]
    except (OSError, json.JSONDecodeError) as error:
        raise RunnerError(f"the {name} runner's files could not be exchanged: {error}") from None
    replies = [_reply(record, job) for record in records]
    if len(replies) != len(job.requests) and not (replies and replies[-1].fault):
        raise RunnerError(f"the {name} runner answered {len(replies)} of {len(job.requests)}")
    return replies


def _records(job: Job, extra: Mapping[str, str | int]) -> Iterator[str]:
    settings = {
        **job.chip.settings,
        **extra,
        **{name: value for name, value in vars(job.chip).items() if name != "settings"},
        "stack_top": job.stack_top,
        "stack_limit": job.stack_limit,
        "max_cycles": job.max_cycles,
        "profile": int(job.profile),
        "trace": int(job.trace),
        "interrupt_seed": None if job.interrupt_seed is None else job.interrupt_seed % 2**64,
    }
    for name, value in settings.items():
        if value is not None:
            yield " ".join(f"setting {name} {value}".split())
    for name, address in elf.symbols(job.elf).items():
        if name.startswith(("bench_", "__")):
            yield f"symbol {name} {address:#x}"
    for segment in elf.segments(job.elf):
        yield f"segment {segment.address:#x} {segment.data.hex()}"
    for function in elf.read(job.elf).functions if job.profile else ():
        yield f"function {function.start:#x} {function.end:#x}"
    for request in job.requests:
        yield f"request {request.hex()}"


def _reply(record: dict[str, Any], job: Job) -> Reply:
    if "fault" in record:
        return Reply(fault=name_addresses(record["fault"], job.elf))
    return Reply(
        mailbox=bytes.fromhex(record["mailbox"]),
        cycles=record["cycles"],
        stack_bytes=record["stack_bytes"],
        peer_cycles=record["peer_cycles"],
        fram_hits=record["fram_hits"],
        fram_accesses=record["fram_accesses"],
        interrupts_off_cycles=record.get("interrupts_off_cycles"),
        frames=_frames(record["nodes"], job.elf) if job.profile else (),
        differences=tuple((what, pc) for what, pc in record["differences"]),
    )


def name_addresses(fault: str, image: Path) -> str:
    """Follow each "pc 0x..." in a fault's text with the function that holds it."""

    def named(match: re.Match[str]) -> str:
        holder = elf.read(image).function_at(int(match[1], 16))
        return f"{match[0]} in {holder.name}" if holder else match[0]

    return re.sub(r"\bpc (0x[0-9a-fA-F]+)", named, fault)


def _frames(nodes: list[list[int]], image: Path) -> tuple[Frame, ...]:
    names = [function.name for function in elf.read(image).functions]
    frames: list[Frame] = []
    for parent, function, calls, own_cycles, stack_bytes in nodes:
        above = frames[parent].path if parent >= 0 else ()
        name = names[function] if function >= 0 else _UNNAMED
        frames.append(Frame((*above, name), calls, own_cycles, stack_bytes))
    # The last return arrives in the caller, which the window does not include.
    callers = {node[0] for node in nodes}
    return tuple(f for index, f in enumerate(frames) if f.own_cycles or index in callers)
