"""A seeded user who presses, types and chooses at random on the real window."""

import random
import time
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QSlider,
    QTabBar,
    QWidget,
)

from seedesk.common.resources import shipped
from seedesk.ui.jobs import jobs_running
from seedesk.ui.main_window import MainWindow
from seedesk.ui.pages.page_list import PAGES
from tests.histories import projects

TEXTS = [
    "",
    "0",
    "-3",
    "7",
    "80",
    "420",
    "1,5",
    "12O",
    "1e9",
    "0.001",
    "Web",
    "R&D <b>x</b>",
    "=1+1",
    "2020-02-30",
    "130%",
    "30 / 40 / 80",
]
COMMANDS = ["undo", "undo", "redo", "save", "open", "columns", "reload", "import", "example", "dark", "light"]
KEYS = [Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Tab, Qt.Key.Key_Delete, Qt.Key.Key_Space]
SHORTCUTS = ["Alt+Up", "Alt+Down", "Shift+Down", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+F", "Ctrl+-"]


class Monkey:
    def __init__(self, folder, seed):
        self.random, self.folder, self.done = random.Random(seed), folder, Counter()
        self.sheets = sorted(shipped("resources/example").glob("*.csv"))
        cases = Path(__file__).parents[1] / "importing/cases"
        self.sheets += [cases / name for name in ("time-log.csv", "time-log-details.csv", "timer-counts.csv")]
        for count in (4, 15):
            self.sheets.append(folder / f"{count}.csv")
            projects(count).to_csv(self.sheets[-1], index=False)
        QGuiApplication.clipboard().setText(projects(6).to_csv(sep="\t", index=False))
        self._new_window()

    def step(self):
        if not self.window.isVisible():
            self.window.deleteLater()
            self._new_window()
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        top = QApplication.activeModalWidget() or (dialogs[-1] if dialogs else None)
        self.done[self._in_dialog(top) if top else self._in_window()] += 1
        # Mostly hurry on, so that the next action lands in the middle of a job.
        self.wait(self.random.choice([0, 0, 0.01, 0.3]))
        self.check()

    def wait(self, seconds):
        end = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if not jobs_running() or time.monotonic() >= end:
                return
            time.sleep(0.001)

    def check(self):
        session = self.window.session
        if session.model:
            assert session.model.history is session.project.history
            assert session.model.choice == session.project.model
        if self.window.showing == "Estimate":
            page = self.window.page("Estimate")
            if page.card.isVisible() and not page.overlay.isVisible():
                assert page.card.model is session.model, "a number of an outdated model is in view"
        if self.window.showing == "Plan" and (lines := self.window.page("Plan").items).isVisible():
            assert lines.cells.items is session.project.plan.items, "the table shows outdated lines"

    def close(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.hide()
        self.window.close_without_asking()
        self.window.deleteLater()
        self.wait(60)

    def _new_window(self):
        self.window = MainWindow()
        self.window.resize(1280, 720)
        self.window.show()
        self.window.files.open_example()
        self.wait(60)

    def _in_window(self):
        luck = self.random.random()
        if luck < 0.004:
            self.window.close()
            return "close"
        if luck < 0.16:
            name = self.random.choice(COMMANDS)
            self.window.commands[name].trigger()
            return name
        if luck < 0.27:
            self.window.commands[self.random.choice(list(PAGES))].trigger()
            return "switch page"
        if luck < 0.3 and self.window.session.training.busy:
            self.window.sidebar.cancel.click()
            return "cancel"
        return self._touch(self.window.page(self.window.showing))

    def _in_dialog(self, dialog):
        if isinstance(dialog, QFileDialog):
            return self._pick(dialog)
        luck = self.random.random()
        main = [
            b for b in dialog.findChildren(QPushButton) if b.property("look") == "primary" and b.isVisible()
        ]
        if luck < 0.05:
            QTest.keyClick(dialog, Qt.Key.Key_Escape)
            return "escape"
        if luck < 0.4 and main:
            main[0].click()
            return "confirm"
        return self._touch(dialog)

    def _pick(self, picker):
        if picker.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            paths = [self.folder / f"saved {sum(self.done.values())}"]
        elif "seedesk" in picker.nameFilters()[0]:
            paths = sorted(self.folder.glob("*.seedesk"))
        else:
            paths = self.sheets
        if not paths:
            picker.reject()
            return "escape"
        picker.findChild(QLineEdit, "fileNameEdit").setText(str(self.random.choice(paths)))
        picker.accept()
        return "pick a file"

    def _touch(self, parent):
        kinds = (QAbstractButton, QLineEdit, QComboBox, QTabBar, QAbstractItemView, QSlider)
        widgets = [
            w
            for w in parent.findChildren(QWidget)
            if isinstance(w, kinds) and w.isVisible() and w.isEnabled()
        ]
        if not widgets:
            return "nothing"
        widget, choose = self.random.choice(widgets), self.random.choice
        if isinstance(widget, QPushButton) and widget.menu():
            widget.menu().aboutToShow.emit()
            choose(widget.menu().actions()).trigger()
        elif isinstance(widget, QAbstractButton):
            widget.click()
        elif isinstance(widget, QLineEdit):
            self._type(widget)
        elif isinstance(widget, QTabBar):
            widget.setCurrentIndex(self.random.randrange(widget.count()))
        elif isinstance(widget, QAbstractItemView):
            self._in_table(widget)
        else:
            QTest.keyClick(widget, choose(KEYS[:2]))
        return next(kind.__name__ for kind in kinds if isinstance(widget, kind))

    def _in_table(self, view):
        viewport = view.viewport()
        spot = viewport.rect().topLeft()
        spot.setX(self.random.randrange(max(viewport.width(), 1)))
        spot.setY(self.random.randrange(max(min(viewport.height(), 200), 1)))
        QTest.mouseClick(viewport, Qt.MouseButton.LeftButton, pos=spot)
        QTest.keyClick(view, self.random.choice([Qt.Key.Key_F2, Qt.Key.Key_F2, *KEYS]))
        if self.random.random() < 0.3:
            QTest.keySequence(view, QKeySequence(self.random.choice(SHORTCUTS)))
        for editor in viewport.findChildren(QLineEdit):
            if editor.isVisible():
                self._type(editor)
                QTest.keyClick(editor, Qt.Key.Key_Return)
                break

    def _type(self, field):
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, self.random.choice(TEXTS))
