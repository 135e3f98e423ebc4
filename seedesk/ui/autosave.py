"""Keeps a recovery copy of unsaved work, and finds the copies that a crash left behind."""

from contextlib import suppress
from threading import Lock
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from seedesk.common.messages import say
from seedesk.project.recovery import RecoveryCopy
from seedesk.ui.jobs import JobRunner
from seedesk.ui.session import Session

if TYPE_CHECKING:
    from seedesk.project.project import Project

_DELAY_MILLISECONDS = 1500


class Autosave(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._copy = RecoveryCopy.new()
        self._lock = _lock(self._copy)
        self._wanted: Project | None = None
        """What the copy should hold; None when there should be no copy."""
        self._writing = Lock()
        self._jobs = JobRunner(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._timer.timeout.connect(self.keep_now)
        session.changed.connect(self._follow)

    def keep_now(self) -> None:
        document, project, copy = self._session.document, self._wanted, self._copy
        if document is None or project is None:
            return

        def write(progress: object) -> None:
            with self._writing:
                if self._wanted is not None:
                    copy.write(project, document.name)

        def failed(message: str) -> None:
            self._session.announced.emit(say("window.no-recovery-copy"))

        self._jobs.start(write, lambda _: None, failed)

    def adopt(self, copy: RecoveryCopy) -> None:
        """Carry on in a recovered copy, so that there is no moment without one."""
        self.release()
        self._copy, self._lock = copy, _lock(copy)

    def release(self) -> None:
        """The work is saved or discarded on purpose."""
        self._drop()
        self._lock.unlock()

    def _follow(self) -> None:
        document = self._session.document
        if not (document and document.unsaved):
            self._drop()
        elif document.project is not self._wanted:
            self._wanted = document.project
            if not self._timer.isActive():
                self._timer.start()

    def _drop(self) -> None:
        self._timer.stop()
        self._wanted = None
        with self._writing:
            self._copy.discard()


def orphans() -> list[RecoveryCopy]:
    """The copies that no running window looks after."""
    return [copy for copy in RecoveryCopy.all() if _lock(copy).isLocked()]


def _lock(copy: RecoveryCopy) -> QLockFile:
    """Locks the copy until the returned lock is dropped. A lock left by a dead process does not count."""
    with suppress(OSError):
        copy.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = QLockFile(str(copy.path.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    lock.tryLock(0)
    return lock
