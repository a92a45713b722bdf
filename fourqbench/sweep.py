"""Running a plan: the stages from build to results, in parallel and resumable."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path

from fourqbench.build.firmware import BuildError
from fourqbench.build.record import Reads
from fourqbench.cache import trim
from fourqbench.errors import InputError, ToolError
from fourqbench.measure.probe import require_working
from fourqbench.measure.registry import runner_names
from fourqbench.plan.expand import Plan, load_plan
from fourqbench.results import cache, folder
from fourqbench.results.model import Row, Run
from fourqbench.results.provenance import describe_run
from fourqbench.results.store import sorted_rows
from fourqbench.tasks import Outcome, SweepTask, plan_tasks, run_live, run_task
from fourqbench.tools import core_count

Progress = Callable[[Row, bool], None]  # a finished point, and whether it came from the cache


def plan_sweep(config: str | Path, boards: Sequence[str] = ()) -> Plan:
    """The points of a config file or shipped config, perhaps on some of its boards only."""
    return load_plan(config, runner_names()).on_boards(boards)


def run_sweep(
    plan: Plan,
    out: Path,
    *,
    jobs: int | None = None,
    shard: tuple[int, int] = (1, 1),
    scheduler: str | None = None,
    force: bool = False,
    progress: Progress = lambda row, cached: None,
    render: Callable[[Run], str] | None = None,
) -> Run:
    """Measure what the cache lacks, and write the run into `out`, with any `render`'s report."""
    trim()
    points = plan.shard(*shard).points
    for board in {point.board.name: point.board for point in points if not point.port}.values():
        require_working(board)
    planned, unusable = plan_tasks(points)
    info = describe_run(plan, shard, [point for task in planned for point in task.points.values()])
    rows: list[Row] = []
    inputs: Reads = {}

    def finish(outcome: Outcome, cached: bool = False) -> None:
        if outcome.key:
            cache.keep(outcome.key, outcome.row, outcome.reads)
        for name, content in outcome.reads.items():
            if inputs.setdefault(name, content) != content:
                raise InputError(f"{name}: it changed during the sweep. Run again.")
        rows.append(outcome.row)
        progress(outcome.row, cached)

    with folder.claim(out, info, force=force):
        for outcome in unusable:
            finish(outcome)
        live = [task for task in planned if task.is_live]
        tasks = []
        for task in (task for task in planned if not task.is_live):
            found = {key: cache.fetch(key) for key in task.points}
            for row, reads in filter(None, found.values()):
                finish(Outcome(row, reads), cached=True)
            if rest := {key: task.points[key] for key, known in found.items() if not known}:
                tasks.append(SweepTask(task.target, rest))
        if scheduler:
            from fourqbench.cluster import run_on_cluster

            run_on_cluster(scheduler, tasks, finish)
        _run_here([] if scheduler else tasks, live, jobs or core_count(), finish)

        run = Run(
            sorted_rows(rows), info.model_copy(update={"inputs": dict(sorted(inputs.items()))})
        )
        report = None
        try:
            report = render(run) if render else None
        finally:  # rows from real boards are in no cache
            folder.save_run(out, run, report)
    return run


def _run_here(
    tasks: Sequence[SweepTask],
    live: Sequence[SweepTask],
    jobs: int,
    finish: Callable[[Outcome], None],
) -> None:
    """Threads suffice, as compilers and simulators are processes. Live points come last, alone."""
    stop = threading.Event()

    def work(task: SweepTask) -> None:
        for outcome in run_task(task):
            finish(outcome)
            if stop.is_set():
                return

    def prepare(task: SweepTask) -> None:
        with suppress(BuildError, ToolError):  # `run_live` meets it again, and reports it
            task.build()

    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(work, task) for task in tasks]
            futures += [pool.submit(prepare, task) for task in live]
            for future in as_completed(futures):
                future.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    for outcome in run_live(live):
        finish(outcome)
