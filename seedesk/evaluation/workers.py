"""A pool of worker processes, which keep the window's interpreter free and can be stopped at once."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, cast

from threadpoolctl import threadpool_limits

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say

_MOST_WORKERS = 4
_HEARTBEAT = 0.05
Workers = Mapping[Connection, BaseProcess]


def useful_workers() -> int:
    return min(os.cpu_count() or 1, _MOST_WORKERS)


@contextmanager
def started(function: Callable[..., Any], count: int) -> Iterator[Workers]:
    """A pipe to each of some processes that run `function`. Leaving the block ends them, done or not."""
    context = multiprocessing.get_context("spawn")  # the only way that works in the frozen app
    pipes: list[Any] = []
    processes = []
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                process = context.Process(target=_serve, args=(function, theirs), daemon=True)
                process.start()
            processes.append(process)
        yield dict(zip(pipes, processes, strict=True))
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in pipes:
            pipe.close()


def results(
    workers: Workers, common: tuple, tasks: Sequence[Any], waiting: Callable[[], None]
) -> Iterator[Any]:
    """Each `function(*common, task)` as it arrives. `waiting` is called often, and raises to give up."""
    queue, busy = list(tasks), list(workers)
    while busy:
        waiting()
        # On Windows, a process that dies while it starts leaves its pipe open.
        if not all(workers[pipe].is_alive() for pipe in busy):
            raise SeedeskError(say("comparison.process-stopped"))
        for pipe in cast(list[Connection], wait(busy, _HEARTBEAT)):
            try:
                answer = pipe.recv()
                if answer is None:
                    pipe.send(common)
                if queue:
                    pipe.send(queue.pop(0))
                else:
                    busy.remove(pipe)
            except (EOFError, OSError):
                raise SeedeskError(say("comparison.process-stopped")) from None
            if isinstance(answer, Exception):
                raise answer
            if answer is not None:
                yield answer


def _serve(function: Callable[..., Any], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle
    threadpool_limits(1)
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # for the libraries that load later
    # The pipe breaks if the parent dies. The first answer, None, says that this worker is ready.
    with suppress(EOFError, OSError):
        pipe.send(None)
        common = pipe.recv()
        while True:
            task = pipe.recv()
            try:
                answer = function(*common, task)
            except Exception as error:
                answer = error
            pipe.send(answer)
