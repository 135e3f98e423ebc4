"""Cancelling work whose single steps, such as inverting a matrix or growing a tree, take seconds."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from threading import Event
from typing import TypeVar

from seedesk.common.progress import Cancelled, Progress, unwatched

Result = TypeVar("Result")
_LONG = 300
"""On fewer rows, no step takes long."""
_HEARTBEAT = 0.05


def interruptible(work: Callable[[Progress], Result], progress: Progress, rows: int) -> Result:
    """Does long work on another thread, and meanwhile calls `progress`. Cancelled, it ends after its step."""
    if rows < _LONG or progress is unwatched:
        return work(progress)
    done, abandoned = 0.0, Event()

    def report(share: float) -> None:
        nonlocal done
        done = share
        if abandoned.is_set():
            raise Cancelled

    pool = ThreadPoolExecutor(1)
    try:
        progress(0.0)
        future = pool.submit(copy_context().run, work, report)
        while not wait([future], _HEARTBEAT).done:
            progress(done)
        return future.result()
    finally:
        abandoned.set()
        pool.shutdown(wait=False)
