"""Spreads independent jobs over this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from limbsmith.errors import ToolError
from limbsmith.garbage import rarely_collecting
from limbsmith.toolchain.host import cores

Result = TypeVar("Result")

_jobs: list[Callable[[], Any]] = []  # in a worker, all that its pool was given


def in_parallel(jobs: Sequence[Callable[[], Result]]) -> Iterator[Result]:
    """Each job's result, in order. Results must be picklable."""
    workers = min(cores(), len(jobs))
    nested = multiprocessing.parent_process() is not None
    # Forking, unlike spawning, asks nothing of the caller's main module.
    if workers < 2 or nested or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(_run, jobs)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start, (jobs,))
    try:
        for future in [pool.submit(_run_numbered, number) for number in range(len(jobs))]:
            yield future.result()
    except BrokenProcessPool:
        raise ToolError("a worker process was killed; is memory short?") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(jobs: Sequence[Callable[[], Any]]) -> None:
    _jobs[:] = jobs
    gc.freeze()  # a search of the parent's objects would copy all their pages
    _die_with_parent()


def _run_numbered(number: int) -> Any:
    return _run(_jobs[number])


@rarely_collecting()
def _run(job: Callable[[], Result]) -> Result:
    result = job()
    gc.collect(1)  # so that the next job reuses this one's memory
    return result


def _die_with_parent() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, signal.SIG_DFL)

    def watch() -> None:  # else a killed parent leaves its workers waiting for ever
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
