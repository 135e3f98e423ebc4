"""Loads the heavy libraries and builds the pages while the user looks at the first window."""

import gc
import time
from collections.abc import Callable
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtWidgets import QWidget

from seedesk.ui.jobs import Job, Steps, jobs_running
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.widgets.lazy_widget import LazyWidget

_SLICE_SECONDS = 0.008
_PATIENCE_SECONDS = 2
_WIZARD = "seedesk.ui.wizard.wizard"


def preloading(build_page: Callable[[str], QWidget], ready: Callable[[], object], for_project: bool) -> Steps:
    """`ready` is called once a project, or else a spreadsheet, opens with no import on this thread."""
    # A collection would walk all the modules' objects, and stall the window. They stay, and are frozen.
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    try:
        yield from _steps(build_page, ready, for_project)
        gc.freeze()
    finally:
        gc.set_threshold(*thresholds)


def _steps(build_page: Callable[[str], QWidget], ready: Callable[[], object], for_project: bool) -> Steps:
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
    yield from _load(build_page, "Estimate")
    ready()
    # The first estimate has Python's lock to itself, unless it takes long.
    patience = time.monotonic() + _PATIENCE_SECONDS
    while jobs_running() and time.monotonic() < patience:
        yield lambda job: time.sleep(_SLICE_SECONDS)
    for title in PAGES:
        yield from _load(build_page, title)
    yield _importing(_WIZARD, "seedesk.ui.reporting")
    yield _load_methods


def _load(build_page: Callable[[str], QWidget], title: str) -> Steps:
    yield _importing(PAGES[title].module)
    page = build_page(title)
    yield None
    while waiting := [each for each in page.findChildren(LazyWidget) if each.ahead and not each.built]:
        waiting[0].content.ensurePolished()
        yield None
    page.ensurePolished()


def _importing(*modules: str) -> Callable[[Job], None]:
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
