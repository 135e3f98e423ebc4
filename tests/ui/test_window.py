"""Opening, saving, closing and recovering."""

import socket
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import QComboBox, QMessageBox, QPushButton

from seedesk.common.home import home
from seedesk.models.choice import ModelChoice
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.project.project import Project
from seedesk.project.project_file import load_project, save_project
from seedesk.project.recovery import RecoveryCopy
from seedesk.ui import faults
from seedesk.ui.autosave import orphans
from seedesk.ui.main_window import MainWindow
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.self_test.driving import dialog_of, pick_file, press
from seedesk.ui.widgets.inputs import NumberEdit
from tests.histories import history, projects


@pytest.fixture
def saved(window, settle, tmp_path):
    path = tmp_path / "bid.seedesk"
    save_project(Project(history(10)), path)
    window.open(path)
    settle()
    return path


@pytest.fixture
def finish_wizard(window, settle):
    def finish():
        for step in ("Next", "Next", "Finish"):
            settle()
            press(dialog_of(window), step)
        settle()

    return finish


def test_the_first_window_loads_no_numerical_library():
    code = (
        "import sys; from seedesk.ui.application import *; app = application(); MainWindow().show(); "
        "app.processEvents(); sys.exit(bool({'numpy', 'pandas', 'pyqtgraph'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


FAULT_WHILE_SHOWING = """
from PySide6.QtCore import QTimer
from seedesk.ui import application
from seedesk.ui.pages.welcome import WelcomePage

def start(window, *given):
    WelcomePage._list_recovered = lambda self: {}
    QTimer.singleShot(0, lambda: application.application().exit())
    window.welcome.hide()
    window.welcome.show()

application.MainWindow.start = start
application.run(None, False)
"""


@pytest.mark.parametrize(("fault", "name"), [("[][0]", "IndexError"), ("next(iter([]))", "StopIteration")])
def test_a_fault_while_a_page_is_shown_is_logged_and_no_crash(fault, name):
    assert subprocess.run([sys.executable, "-c", FAULT_WHILE_SHOWING.format(fault)]).returncode == 0
    log = (home() / "errors.log").read_text(encoding="utf-8")
    assert name in log and "showEvent" in log and "_Running" not in log


def test_the_windows_mathematics_runs_on_one_thread(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    code = (
        "from seedesk.ui.application import application; application(); import numpy, threadpoolctl; "
        "assert all(pool['num_threads'] == 1 for pool in threadpoolctl.threadpool_info())"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_from_a_dropped_spreadsheet_to_the_same_numbers_after_reopening(
    window, settle, finish_wizard, tmp_path, monkeypatch
):
    monkeypatch.setattr(socket.socket, "__init__", lambda *_, **__: pytest.fail("a socket was opened"))
    projects(15).to_excel(tmp_path / "past.xlsx", index=False)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(tmp_path / "past.xlsx")])
    window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            dropped,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    finish_wizard()
    page = window.page("Estimate")
    first = page.estimate.effort.interval(0.8)
    window.commands["save"].trigger()
    pick_file(window, tmp_path / "bid")
    settle()
    (tmp_path / "past.xlsx").unlink()
    press(window, " Welcome")
    press(window, "Try the example")
    settle()
    assert "Made-up" in window.windowTitle()
    press(window, " Welcome")
    settle()
    press(window, "bid")
    settle()
    assert page.estimate.effort.interval(0.8) == first


def test_pasted_cells_are_imported(window, finish_wizard):
    QGuiApplication.clipboard().setText(projects(8).to_csv(sep="\t", index=False))
    press(window, "Paste cells")
    finish_wizard()
    assert len(window.session.model.history.table) == 8


def test_a_reload_changes_nothing_until_accepted_and_can_be_undone(window, settle, finish_wizard, tmp_path):
    path = tmp_path / "past.csv"
    projects(15).head(10).to_csv(path, index=False)
    window.open(path)
    finish_wizard()
    projects(15).to_csv(path, index=False)
    for answer, count in (("reject", 10), ("accept", 15)):
        window.commands["reload"].trigger()
        settle()
        getattr(dialog_of(window), answer)()
        assert len(window.session.project.history.table) == count
    window.session.undo()
    assert len(window.session.project.history.table) == 10


@pytest.mark.parametrize(
    ("answer", "closed", "level"), [("Save", True, 0.9), ("Don’t save", True, 0.8), ("Cancel", False, 0.8)]
)
def test_closing_asks_about_unsaved_changes(window, saved, settle, answer, closed, level):
    window.session.edit("change confidence", confidence=0.9)
    window.close()
    press(dialog_of(window), answer)
    settle()
    assert (window.isHidden(), load_project(saved).confidence) == (closed, level)


def test_closing_in_the_middle_of_training_is_clean(window, saved):
    window.session.edit("change the method", model=ModelChoice("rvm"))
    window.close()
    press(dialog_of(window), "Don’t save")
    assert (window.isHidden(), window.session.training.busy, window.session.model) == (True, False, None)


def test_a_failed_save_or_open_keeps_the_project(window, saved, settle, tmp_path):
    window.session.edit("change confidence", confidence=0.9)
    window.files.save_to(tmp_path / "gone" / "bid.seedesk")
    settle()
    assert "folder does not exist" in dialog_of(window).text()
    press(dialog_of(window), "OK")
    (tmp_path / "bad.seedesk").write_bytes(b"PK")
    window.open(tmp_path / "bad.seedesk")
    settle()
    assert "damaged" in dialog_of(window).text()
    assert (window.session.project.confidence, window.session.document.unsaved) == (0.9, True)


def test_two_windows_do_not_overwrite_each_other_unawares(window, saved, settle):
    other = MainWindow()
    other.open(saved)
    settle()
    for each, level in ((other, 0.5), (window, 0.9)):
        each.session.edit("change confidence", confidence=level)
        each.files.save()
        settle()
    assert load_project(saved).confidence == 0.5
    press(dialog_of(window), "Overwrite")
    settle()
    assert load_project(saved).confidence == 0.9
    other.close()
    other.deleteLater()


def test_unsaved_work_has_a_copy_that_other_windows_leave_alone(window, saved, settle, qtbot):
    window.session.edit("change confidence", confidence=0.9)
    qtbot.waitUntil(lambda: bool(RecoveryCopy.all()), timeout=20_000)
    assert orphans() == []
    window.files.save()
    settle()
    assert RecoveryCopy.all() == []


def test_work_is_recovered_after_a_crash(window, settle):
    crash = (
        "import os; from seedesk.ui.application import *; from seedesk.ui.jobs import jobs_running\n"
        "app = application(); window = MainWindow()\n"
        "def settle():\n    while jobs_running(): app.processEvents()\n"
        "window.files.open_example(); settle(); window.session.edit('x', confidence=0.9)\n"
        "window.autosave.keep_now(); settle(); os._exit(1)"
    )
    subprocess.run([sys.executable, "-c", crash])
    window.hide()
    window.show()
    settle()
    press(window, "Recover")
    settle()
    assert (window.session.project.confidence, window.session.document.unsaved) == (0.9, True)
    assert orphans() == []
    assert len(RecoveryCopy.all()) == 1


def test_a_fault_shows_a_dialog_keeps_the_work_and_logs_none_of_it(window, saved, settle, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    faults.catch_faults(window)
    window.session.edit("change confidence", confidence=0.9)
    try:
        {}["Secret" + " client"]
    except KeyError:
        sys.excepthook(*sys.exc_info())
    settle()
    log = (home() / "errors.log").read_text()
    assert "KeyError" in log
    assert "Secret" not in log
    assert "errors.log" in dialog_of(window, QMessageBox).text()
    assert RecoveryCopy.all()[0].read().project.confidence == 0.9


@pytest.mark.parametrize("title", PAGES)
def test_tab_reaches_every_button_and_field(window, opened, title):
    page = opened(history(12), title, plan=Plan("", (Item("A", {"Size": 200.0}),)))
    reached = set()
    for _ in range(80):
        window.focusNextChild()
        reached.add(window.focusWidget())
    controls = [
        *page.findChildren(QPushButton),
        *page.findChildren(QComboBox),
        *page.findChildren(NumberEdit),
    ]
    # Among segments, Tab stops once and the arrows move.
    wanted = [c for c in controls if c.isVisible() and c.isEnabled() and c.property("look") != "segment"]
    assert [c.accessibleName() or c.text() for c in wanted if c not in reached] == []
