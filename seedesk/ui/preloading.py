"""Loads the heavy libraries and the pages' code while the user looks at the first window."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject

from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.registry import PAGES

_FIRST = ("numpy", "pandas", "seedesk.project.file", "seedesk.learners.recommended")
_WITH_QT = ("seedesk.ui.wizard.wizard", *(page.module for page in PAGES.values()))
_SLICE_SECONDS = 0.008


class Preloader(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = JobRunner(self)

    def start(self, then: Callable[[], object]) -> None:
        """Two threads that import the same libraries can see them half loaded, so `then` waits for the end."""

        def finish() -> None:
            gc.freeze()  # or each full collection would walk all those modules, and stall the window
            then()

        self._load(_FIRST, lambda: self._set_up_qt(_qt_classes(), lambda: self._load(_WITH_QT, finish)))

    def _load(self, modules: Sequence[str], then: Callable[[], object]) -> None:
        def load(job: Job) -> None:
            for i, name in enumerate(modules):
                job(i / len(modules))
                import_module(name)

        self.jobs.start(load, lambda _: then(), lambda message: None)

    def _set_up_qt(self, classes: Iterator[object], then: Callable[[], object]) -> None:
        """PySide builds each class on first use, which is safe only on the window's thread."""
        end = time.monotonic() + _SLICE_SECONDS
        for _ in classes:
            if time.monotonic() > end:
                # Through the runner, so that closing the window ends this too.
                self.jobs.start(
                    lambda job: None, lambda _: self._set_up_qt(classes, then), lambda message: None
                )
                return
        then()


def _qt_classes() -> Iterator[object]:
    return (getattr(module, name) for module in (QtCore, QtGui, QtWidgets) for name in dir(module))
