"""Hands out batches in order until the least good candidate is certain."""

import queue
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from limbsmith.research.search.candidates import Hit, describe
from limbsmith.research.search.pools import Pool
from limbsmith.research.search.state import State

_TICK_SECONDS = 1.0  # between saves, and between looks at the number of workers
_FIRST_REPORT_SECONDS = 2.0
_LONGEST_SILENCE_SECONDS = 60.0


def _report(state: State, workers: int, batches: int, seconds: float) -> str:
    size = state.query.batch_size
    rate = f"{batches * size / seconds:.1f} candidates/s on {workers} worker{'s' * (workers > 1)}"
    return f"{seconds:.0f} s: done below {describe(state.query, state.frontier * size)}; " + (
        rate if workers else "waiting for a worker; start one with `dask worker ADDRESS`"
    )


def sweep(
    state: State, pool: Pool, save: Callable[[], None], progress: Callable[[str], None]
) -> Hit:
    """Advances `state` to its answer, whatever order the batches finish in."""
    examined = set(state.ahead)
    unexamined = (batch for batch in count(state.frontier) if batch not in examined)
    running: dict[Any, int] = {}
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    start, batches = time.monotonic(), 0
    workers, next_tick, next_report = pool.workers(), _TICK_SECONDS, _FIRST_REPORT_SECONDS
    while (answer := state.answer) is None:
        # Two batches a worker, so that none waits while its last result travels.
        while len(running) < 2 * workers and state.could_improve(batch := next(unexamined)):
            future = pool.submit(state.query, batch)
            running[future] = batch
            future.add_done_callback(finished.put)
        with suppress(queue.Empty):
            future = finished.get(timeout=_TICK_SECONDS)
            state.record(running.pop(future), pool.result(future))
            batches += 1
        seconds = time.monotonic() - start
        if seconds >= next_tick:
            save()
            workers, next_tick = pool.workers(), seconds + _TICK_SECONDS
        if seconds >= next_report:
            progress(_report(state, workers, batches, seconds))
            next_report = seconds + min(max(seconds / 4, 2.0), _LONGEST_SILENCE_SECONDS)
    return answer
