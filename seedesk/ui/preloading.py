"""Loads the heavy libraries and builds the pages while the user looks at the first window."""

import gc
import time
from collections.abc import Callable, Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject

from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.page_list import PAGES

Background = Callable[[Job], object] | None
_SLICE_SECONDS = 0.008


class Preloader(QObject):
    """Works in small steps, some on the window's thread and some in a job, so that the window stays live."""

    def __init__(self, parent: QObject, build_page: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._build_page = build_page
        self._jobs = JobRunner(self)

    def start(self, ready: Callable[[], object]) -> None:
        """`ready` is called once a file can be opened with no import on the window's thread."""
        self._advance(self._steps(ready))

    def _steps(self, ready: Callable[[], object]) -> Iterator[Background]:
        """Runs on the window's thread, and yields what is to be done off it, or None for a mere pause."""
        yield _importing("numpy", "pandas", "seedesk.project.project_file", "seedesk.learners.recommended")
        # PySide builds each class on first use, which is safe only on the window's thread.
        pause = time.monotonic() + _SLICE_SECONDS
        for module in (QtCore, QtGui, QtWidgets):
            for name in dir(module):
                getattr(module, name)
                if time.monotonic() > pause:
                    yield None
                    pause = time.monotonic() + _SLICE_SECONDS
        yield _importing("seedesk.ui.wizard.wizard", *(page.module for page in PAGES.values()))
        gc.freeze()  # or each full collection would walk all those modules, and stall the window
        ready()
        yield _load_methods
        for title in PAGES:
            self._build_page(title)
            yield None
        yield _importing("seedesk.ui.reporting")

    def _advance(self, steps: Iterator[Background]) -> None:
        for work in steps:
            # A pause goes through the runner too, so that closing the window ends the steps.
            self._jobs.start(work or (lambda job: None), lambda _: self._advance(steps), lambda message: None)
            return


def _importing(*modules: str) -> Background:
    def load(job: Job) -> None:
        for i, name in enumerate(modules):
            job(i / len(modules))
            import_module(name)

    return load


def _load_methods(job: Job) -> None:
    from seedesk.learners.registry import METHOD_NAMES, method_named

    for i, name in enumerate(METHOD_NAMES):
        job(i / len(METHOD_NAMES))
        method_named(name)
    import_module("scipy.special")
