import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QDialog

from seedesk.project.document import Document
from seedesk.project.project import Project
from seedesk.ui.jobs import jobs_running, stop_all_jobs
from seedesk.ui.main_window import MainWindow


@pytest.fixture
def settle(qtbot):
    """Waits until every job, and every job that those start, has delivered."""

    def wait():
        for _ in range(2):
            qtbot.waitUntil(lambda: not jobs_running(), timeout=120_000)
            qtbot.wait(1)

    return wait


@pytest.fixture(autouse=True)
def no_leaked_thread(qapp):
    yield
    stop_all_jobs()
    qapp.processEvents()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert [thread.name for thread in threading.enumerate() if thread.name == "seedesk-job"] == []


@pytest.fixture
def window(qapp):
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    yield window
    for dialog in window.findChildren(QDialog):
        dialog.hide()
    window.close_without_asking()
    window.deleteLater()


@pytest.fixture
def opened(window, settle):
    """opened(history, "Plan", model=...) opens a project with those fields, trains it and gives the page."""

    def open_project(history, page="Estimate", **fields):
        window.session.open(Document(Project(history, **fields), "Test", unsaved=False))
        window.show_page(page)
        settle()
        return window.page(page)

    return open_project
