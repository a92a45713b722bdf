"""A whole study: build the target, then test and attack it with each set of countermeasures."""

import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path

from fourqbench.build.toolchain import Toolchain
from fourqbench.errors import choose
from fourqbench.leakage import ttest
from fourqbench.leakage.attack import Attacker
from fourqbench.leakage.device import Device, EmulatedSource
from fourqbench.leakage.outcome import Experiment, Place, Study
from fourqbench.leakage.settings import MODELS, LeakageScenario, LeakageSettings
from fourqbench.leakage.target import find_target, load_target
from fourqbench.leakage.ttest import Campaign, Chunk, Curve, Detection
from fourqbench.measure.lines import SourceMap
from fourqbench.plan.boards import find_board
from fourqbench.plan.points import Point, make_point, resolve_options
from fourqbench.plan.schemes import MANIFEST, load_scheme
from fourqbench.tools import core_count

Progress = Callable[[LeakageScenario, int], None]


def run_study(
    settings: LeakageSettings,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = lambda scenario, traces: None,
) -> Study:
    """The result depends on `settings` alone. `progress` is told of traces as they are done."""
    folder = find_target(settings.scheme)
    target, point = load_target(folder), point_of(folder, settings)
    scenarios = settings.scenarios(target, target.countermeasures(point.options))
    iterations = settings.iterations_of(target)
    model = choose("model", settings.model, MODELS)
    device = Device(target, point, iterations, model, settings.noise)
    # Threads suffice: the replay and SCALib release the interpreter's lock.
    pool = ThreadPoolExecutor(jobs or core_count())
    spread = partial(_on_cluster, scheduler) if scheduler else partial(_here, pool)
    experiments, attacker = [], None
    try:
        with device.naming_functions():
            for scenario in scenarios:
                recording = device.record(scenario.countermeasures)
                source, engine = recording.source, ttest.engine_version()
                campaign = Campaign(source, scenario.vary, settings.seed, engine)
                found = ttest.detect(campaign, settings.traces, spread, partial(progress, scenario))
                if settings.attacked and not attacker:
                    attacker = Attacker(device, settings.attacked, settings.seed, pool)
                digits = attacker.attack(recording) if attacker else []
                places = _places(device, recording, found)
                experiments.append(Experiment(scenario, found, places, digits))
    finally:
        pool.shutdown(cancel_futures=True)
    return Study(
        settings,
        point.scheme.manifest.extends or point.scheme.name,
        point.board.name,
        point.options,
        Toolchain.of(point.board).cc.version(),
        recording.code_hash,
        model,
        dict(zip(iterations, map(len, recording.iterations), strict=True)),
        experiments,
    )


def point_of(folder: Path, settings: LeakageSettings) -> Point:
    """The build of a target that the settings ask for. Its folder may have its own manifest."""
    home = folder if (folder / MANIFEST).exists() else folder.parent
    target, scheme = load_target(folder), load_scheme(home / MANIFEST)
    board = find_board(target.board)
    options = {**target.options, **resolve_options(board, scheme, settings.options)}
    return make_point(board, scheme, target.operation, options)


def _here(
    pool: Executor, campaign: Campaign, chunks: Sequence[Chunk]
) -> Iterator[tuple[Chunk, Curve]]:
    for future in as_completed(pool.submit(ttest.measure, campaign, chunk) for chunk in chunks):
        yield future.result()


def _on_cluster(
    address: str, campaign: Campaign, chunks: Sequence[Chunk]
) -> Iterator[tuple[Chunk, Curve]]:
    from fourqbench.cluster import map_on_cluster

    return map_on_cluster(address, partial(ttest.measure, campaign), chunks)


def _places(device: Device, recording: EmulatedSource, detection: Detection) -> list[Place]:
    leaking = detection.leaking
    if not leaking:
        return []
    lines = SourceMap(device.image, Path())
    instructions = [one for iteration in recording.iterations for one in iteration]
    by_function: dict[str, list[int]] = {}
    for sample in leaking:
        by_function.setdefault(lines.function(instructions[sample].pc), []).append(sample)
    places = []
    for function, samples in by_function.items():
        worst = instructions[samples[0]]
        source = re.sub(r"^@[^/]*/", "", lines.line(worst.pc))  # the folder of an extended scheme
        t = round(float(detection.t[samples[0]]), 3)
        places.append(Place(function, len(samples), t, worst.text, source))
    return places
