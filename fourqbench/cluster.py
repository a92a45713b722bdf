"""Work on a Dask cluster. Sources travel with the tasks, so workers need no shared disk."""

import logging
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from fourqbench.build.record import changed_file
from fourqbench.errors import InputError
from fourqbench.measure.needs import require_tools
from fourqbench.results import cache
from fourqbench.tasks import Outcome, SweepTask, run_task

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 300
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def run_on_cluster(
    address: str, tasks: Sequence[SweepTask], finish: Callable[[Outcome], None]
) -> None:
    """Run tasks on the scheduler's workers. Dask moves those of a lost worker to another."""
    for outcomes in map_on_cluster(address, _work, tasks):
        for outcome in outcomes:
            if name := changed_file(outcome.reads):
                raise InputError(f"{name}: a worker's copy differs from this machine's.")
            finish(outcome)


def map_on_cluster(
    address: str, work: Callable[[_Item], _Result], items: Sequence[_Item]
) -> Iterator[_Result]:
    """`work(item)` for each item, as they finish.

    Each carries all its data: Dask would keep tasks that share an input on the worker that has it.
    """
    with _connect(address, needs_workers=bool(items)) as (dask, client):
        futures = [
            client.submit(work, item, key=f"fourqbench-{uuid.uuid4().hex}") for item in items
        ]
        for future in dask.as_completed(futures, loop=client.loop):
            yield future.result()
            future.release()


@contextmanager
def _connect(address: str, *, needs_workers: bool) -> Iterator[tuple[Any, Any]]:
    """Dask and a client. A failure of the cluster inside the block becomes one message."""
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: install fourqbench's `cluster` extra.") from None
    dask: Any = distributed
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler {address}: cannot connect: {error}") from None
    with client:
        try:
            if needs_workers:
                _wait_for_a_worker(client)
            yield dask, client
        except (dask.KilledWorker, dask.CancelledError, ImportError, OSError) as error:
            cause = " ".join(str(error).split())
            raise InputError(f"--scheduler {address}: {cause} Run again to resume.") from None


def _wait_for_a_worker(client: Any) -> None:
    try:
        client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
    except TimeoutError:
        raise OSError(f"no worker joined in {WORKER_WAIT_SECONDS} s.") from None


def _work(task: SweepTask) -> list[Outcome]:
    """On a worker. Its keys equal the client's only if all its tools do."""
    require_tools(task.points.values())
    for key, point in task.points.items():
        if cache.point_key(point, task.target) != key:
            raise InputError(
                f"a worker's fourqbench, compiler or simulator for {point.board.name} differs from "
                f"this machine's. It has {task.target.toolchain.cc.version()} and "
                f"{cache.runner_version(point.runner)}."
            )
    return list(run_task(task))
