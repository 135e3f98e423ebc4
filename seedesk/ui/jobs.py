"""Background jobs: the one way to do slow work without stalling the window."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Cancelled

_PROGRESS_PAUSE = 0.03
_running: dict["Job", threading.Thread] = {}
_turns: set[Callable[[], None]] = set()


@dataclass(eq=False)
class Job:
    """One run of some work. The work receives it as its `Progress` callback."""

    runner: "JobRunner"
    work: Callable[["Job"], Any]
    done: Callable[[Any], object]
    failed: Callable[[str], object]
    partial: Callable[[Any], object] | None
    cancelled: bool = False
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


Steps = Iterator[Callable[[Job], object] | None]
"""A generator that runs on the window's thread. It yields work for a job, or None for a mere pause."""


class JobRunner(QObject):
    """Runs one job at a time. A newer job cancels the older, which then delivers nothing."""

    progressed = Signal(float)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Job | None = None
        self._active: Job | None = None
        self._paused: Steps | None = None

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

    def in_turns(self, steps: Steps) -> None:
        """The window has a turn at each yield. Cancelling, or a newer job, ends the steps."""
        for work in islice(steps, 1):
            if work:
                self.start(work, lambda _: self.in_turns(steps), lambda problem: None)
            else:
                self._paused = steps
                next_turn(self, lambda: self.in_turns(steps) if self._paused is steps else None)

    def cancel(self) -> None:
        self._want(None)

    def _want(self, job: Job | None) -> None:
        was_busy = self.busy
        if self._wanted:
            self._wanted.cancelled = True
        self._wanted, self._paused = job, None
        if self.busy != was_busy:
            self.busy_changed.emit(self.busy)

    def _launch(self) -> None:
        if job := self._wanted:
            self._active = job
            _running[job] = threading.Thread(target=_work, args=(job, _relay()), name="seedesk-job")
            _running[job].start()

    def _receive(self, job: Job, kind: str, value: Any) -> None:
        if kind in ("progress", "partial"):
            if not job.cancelled:
                (job.partial if kind == "partial" and job.partial else self.progressed.emit)(value)
            return
        self._active = None
        if job is not self._wanted:
            self._launch()
            return
        self._want(None)
        if kind == "done":
            job.done(value)
        elif isinstance(value, SeedeskError):
            job.failed(str(value))
        elif isinstance(value, MemoryError):
            job.failed(say("window.fault.memory"))
        else:
            job.failed(say("window.fault.in-job"))
            sys.excepthook(type(value), value, value.__traceback__)  # logged like any other fault


def next_turn(owner: QObject, step: Callable[[], object]) -> None:
    """Take this step on the window's thread once the window has had a turn. Until then it counts as a job."""

    def take() -> None:
        if take in _turns:
            _turns.remove(take)
            if shiboken6.isValid(owner):
                step()

    _turns.add(take)
    QTimer.singleShot(1, take)  # at 0 it would come before the repaint


def stop_all_jobs() -> None:
    """Cancel every job and wait for its thread to end."""
    _turns.clear()
    for job in list(_running):
        job.cancelled = True
        if shiboken6.isValid(job.runner):
            job.runner.cancel()
    for thread in _running.values():
        thread.join()


def jobs_running() -> bool:
    return bool(_running or _turns)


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
            # Or the thread could be the last to hold the job, and with it a closed dialog's widgets.
            # A widget destroyed there stays in the style sheet's cache, and Qt crashes on it later.
            _running.pop(job).join()
        if shiboken6.isValid(job.runner):
            job.runner._receive(job, kind, value)
        else:
            job.cancelled = True


@cache
def _relay() -> _Relay:
    return _Relay()
