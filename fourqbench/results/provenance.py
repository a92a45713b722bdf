"""Recording how a run was made."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fourqbench import __version__, paths
from fourqbench.build.recipe import harness
from fourqbench.build.toolchain import Toolchain
from fourqbench.digest import digest
from fourqbench.plan.expand import Plan
from fourqbench.plan.points import Point
from fourqbench.plan.schemes import Scheme
from fourqbench.results import silicon
from fourqbench.results.cache import instruments, runner_version
from fourqbench.results.figures import group
from fourqbench.results.model import BoardInfo, ManifestInfo, RunInfo, ToolchainInfo
from fourqbench.results.repositories import own_commit, user_commits

_REAL_CHIP = (
    "Measured rows come from the chip's own counter, less the harness's cycles, and their stack "
    "from painting."
)


def describe_run(plan: Plan, shard: tuple[int, int], usable: Sequence[Point]) -> RunInfo:
    """The provenance of one shard of a plan. Only its `usable` points have tools to describe."""
    points = plan.shard(*shard).points
    boards = group(usable, lambda point: point.board.name)
    schemes = {point.scheme.name: point.scheme for point in plan.points}
    sources = {name: scheme.sources.digest for name, scheme in schemes.items()}
    manifests = {name: describe_manifest(scheme) for name, scheme in schemes.items()}
    own = [scheme for scheme in schemes.values() if not scheme.shipped]
    files = {scheme.sources.root / name for scheme in own for name in scheme.sources.files}
    files |= {plan.config.resolve(), *(scheme.path for scheme in own)}
    return RunInfo(
        fourqbench=__version__,
        commit=own_commit(),
        repositories=user_commits(files),
        config=plan.config.name,
        plan_id=digest(sorted(point.label for point in plan.points), sources, manifests),
        shard=shard,
        points=sorted(point.label for point in points),
        boards={name: _describe_board(its_points) for name, its_points in sorted(boards.items())},
        schemes={name: _place(scheme.path) for name, scheme in schemes.items()},
        sources=sources,
        manifests=manifests,
        board_dirs=sorted({_place(point.board.folder) for point in points} - {""}),
    )


def describe_manifest(scheme: Scheme) -> ManifestInfo:
    """It does not depend on where the scheme's files are, nor on descriptions."""
    manifest = scheme.manifest
    text = {"__all__": {"description", "answers_from"}}  # `known_answers` covers the second
    places = ("description", "sources", "include", "vectors", "folders", "extends", "defines")
    rest = manifest.model_dump(
        exclude={**dict.fromkeys(places, True), "options": text, "operations": text}
    )
    checked = manifest.operations["verify"].inputs if "verify" in manifest.operations else []
    return ManifestInfo(
        signing_key_bytes=checked[0] if len(checked) > 1 and isinstance(checked[0], int) else None,
        defines=manifest.defines,
        cflags={boards: flags for boards, flags in manifest.cflags.items() if flags},
        macros={
            f"{name}={value}": f"{option.macro}={meaning}"
            for name, option in manifest.options.items()
            for value, meaning in option.values.items()
        },
        known_answers=digest([replace(case, place="") for case in scheme.cases]),
        other_keys=digest(rest, scheme.sources.compiled, scheme.sources.include),
    )


def _place(path: Path) -> str:
    """Nothing for what is shipped; in a checkout, a path from its root; else an absolute one."""
    if path.is_relative_to(paths.SCHEMES) or path.is_relative_to(paths.PLATFORM):
        return ""
    return str(path.relative_to(paths.ROOT) if path.is_relative_to(paths.ROOT) else path)


def _describe_toolchain(toolchain: Toolchain) -> ToolchainInfo:
    tools, board = toolchain.identity, toolchain.board
    return ToolchainInfo(
        compiler=tools.compiler,
        assembler=tools.assembler,
        linker=tools.linker,
        compiler_options=tools.options,
        flags=toolchain.compile_flags("O2", board.timing(board.default_clock)[0]),
    )


def _describe_board(points: Sequence[Point]) -> BoardInfo:
    board = points[0].board
    file = board.file
    used = {
        name: Toolchain.of(board, name) for name in sorted({p.settings.compiler for p in points})
    }
    clock_hz, wait_states = board.timing(board.default_clock)
    return BoardInfo(
        **_describe_toolchain(Toolchain.of(board)).model_dump(),
        other_compilers={name: _describe_toolchain(one) for name, one in used.items() if one.guest},
        board_file=digest(file.build.model_dump(), file.bench.model_dump(exclude={"caveat"})),
        harness=digest(harness(file.build.family)[1], instruments()),
        runners={name: runner_version(name) for name in sorted({p.runner for p in points})},
        clock_hz=clock_hz,
        wait_states=wait_states,
        flash_bytes=file.upload.maximum_size or None,
        ram_bytes=file.upload.maximum_ram_size or None,
        caveat=" ".join(dict.fromkeys(_REAL_CHIP if p.port else file.bench.caveat for p in points)),
        errors=silicon.statements(board),
    )
