"""Background jobs: the one way to do slow work without stalling the window."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, Qt, Signal

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Cancelled

_PROGRESS_PAUSE = 0.03
_running: set["Job"] = set()


@dataclass(eq=False)
class Job:
    """One run of some work. The work receives it as its `Progress` callback."""

    runner: "JobRunner"
    work: Callable[["Job"], Any]
    done: Callable[[Any], object]
    failed: Callable[[str], object]
    partial: Callable[[Any], object] | None
    cancelled: bool = False
    thread: threading.Thread | None = None
    _reported: float = field(default=0.0, init=False)

    def __call__(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        if (now := time.monotonic()) - self._reported > _PROGRESS_PAUSE:
            self._reported = now
            _relay().message.emit((self, "progress", share))

    def send(self, value: Any) -> None:
        """Pass a partial result to the window."""
        if self.cancelled:
            raise Cancelled
        _relay().message.emit((self, "partial", value))


class JobRunner(QObject):
    """Runs one job at a time. A newer job cancels the older, which then delivers nothing."""

    progressed = Signal(float)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Job | None = None
        self._active: Job | None = None

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def start(
        self,
        work: Callable[[Job], Any],
        done: Callable[[Any], object],
        failed: Callable[[str], object],
        partial: Callable[[Any], object] | None = None,
    ) -> None:
        """`work` runs on a thread and must touch no widget. The other three are called on the window's."""
        self._want(Job(self, work, done, failed, partial))
        if self._active is None:
            self._launch()

    def cancel(self) -> None:
        self._want(None)

    def _want(self, job: Job | None) -> None:
        was_busy = self.busy
        if self._wanted:
            self._wanted.cancelled = True
        self._wanted = job
        if self.busy != was_busy:
            self.busy_changed.emit(self.busy)

    def _launch(self) -> None:
        if job := self._wanted:
            self._active = job
            _running.add(job)
            job.thread = threading.Thread(target=_work, args=(job, _relay()), name="seedesk-job")
            job.thread.start()

    def _receive(self, job: Job, kind: str, value: Any) -> None:
        if kind in ("progress", "partial"):
            if not job.cancelled:
                (job.partial if kind == "partial" and job.partial else self.progressed.emit)(value)
            return
        self._active = None
        if job is not self._wanted:
            self._launch()
            return
        stopped = job.cancelled
        self._want(None)
        if stopped:
            return
        if kind == "done":
            job.done(value)
        elif isinstance(value, SeedeskError):
            job.failed(str(value))
        elif isinstance(value, MemoryError):
            job.failed(say("window.fault.memory"))
        else:
            job.failed(say("window.fault.in-job"))
            raise value  # on the window's thread, where it is logged like any other fault


def next_turn(owner: QObject, step: Callable[[], object]) -> None:
    """Take this step on the window's thread once the window has had a turn. Until then it counts as a job."""
    runner = JobRunner(owner)
    runner.start(lambda job: None, lambda _: step(), lambda problem: None)
    runner.busy_changed.connect(runner.deleteLater)


def stop_all_jobs() -> None:
    """Cancel every job and wait for its thread to end."""
    for job in list(_running):
        job.cancelled = True
        if shiboken6.isValid(job.runner):
            job.runner.cancel()
    for job in list(_running):
        if job.thread:
            job.thread.join()


def jobs_running() -> bool:
    return bool(_running)


def _work(job: Job, relay: "_Relay") -> None:
    try:
        relay.message.emit((job, "done", job.work(job)))
    except (Exception, Cancelled) as error:
        relay.message.emit((job, "failed", error))


class _Relay(QObject):
    """Carries messages to the window's thread. It outlives every runner, so a thread can always reach it."""

    message = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.message.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, message: tuple[Job, str, Any]) -> None:
        job, kind, value = message
        if kind in ("done", "failed"):
            _running.discard(job)
        if shiboken6.isValid(job.runner):
            job.runner._receive(job, kind, value)
        else:
            job.cancelled = True


@cache
def _relay() -> _Relay:
    return _Relay()
