"""Loads the heavy libraries and builds the pages while the user looks at the first window."""

import gc
import time
from collections.abc import Callable, Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from seedesk.ui.jobs import Job, JobRunner, jobs_running
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.widgets.lazy_widget import LazyWidget

Background = Callable[[Job], object] | None
_SLICE_SECONDS = 0.008
_PATIENCE_SECONDS = 2
_WIZARD = "seedesk.ui.wizard.wizard"


class Preloader(QObject):
    """Works in small steps, some on the window's thread and some in a job, so that the window stays live."""

    def __init__(self, parent: QObject, build_page: Callable[[str], QWidget]) -> None:
        super().__init__(parent)
        self._build_page = build_page
        self._jobs = JobRunner(self)

    def start(self, ready: Callable[[], object], for_project: bool) -> None:
        """`ready` is called once a project, or else a spreadsheet, opens with no import on this thread."""
        self._advance(self._steps(ready, for_project))

    def _steps(self, ready: Callable[[], object], for_project: bool) -> Iterator[Background]:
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
        if not for_project:
            yield _importing(_WIZARD)
        yield from self._load("Estimate")
        ready()
        # The first estimate has Python's lock to itself, unless it takes long.
        patience = time.monotonic() + _PATIENCE_SECONDS
        while jobs_running() and time.monotonic() < patience:
            yield lambda job: time.sleep(_SLICE_SECONDS)
        for title in PAGES:
            yield from self._load(title)
        yield _importing(_WIZARD, "seedesk.ui.reporting")
        yield _load_methods
        gc.freeze()

    def _load(self, title: str) -> Iterator[Background]:
        yield _importing(PAGES[title].module)
        gc.freeze()  # or each full collection would walk all those modules, and stall the window
        page = self._build_page(title)
        yield None
        while waiting := [each for each in page.findChildren(LazyWidget) if each.ahead and not each.built]:
            waiting[0].content.ensurePolished()
            yield None
        page.ensurePolished()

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
