"""A seeded user who presses, types and chooses at random on the real window."""

import random
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices, QGuiApplication, QKeySequence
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
from seedesk.ui.faults import without_crashing
from seedesk.ui.jobs import jobs_running
from seedesk.ui.main_window import MainWindow
from seedesk.ui.pages.page_list import PAGES
from seedesk.ui.saved.close_dialog import CloseDialog
from seedesk.ui.self_test.driving import dialog_of, named, pick_file, type_into
from seedesk.ui.widgets.inputs import NumberEdit
from tests.histories import projects

ODD_TEXTS = ["", "0", "-3", "1,5", "12O", "1e9", "0.001", "R&D <b>x</b>", "=1+1", "2020-02-30", "130%"]
TEXTS = [*ODD_TEXTS, "3", "7", "25", "80", "420", "5000", "Web", "30 / 40 / 80"]
DAYS = ["2022-06-01", *(str(date.today() + timedelta(days)) for days in (-3, 0, 40, 300))]
COMMANDS = ["undo", "undo", "redo", "save", "columns", "review", "reload", "reload_from", "dark", "light"]
OPENING_COMMANDS = ["open", "import", "import", "import", "paste", "new", "example", "example"]
CASES = ["time-log.csv", "time-log-details.csv", "timer-counts.csv", "cancelled.csv", "jira-german.csv"]
KEYS = [Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Tab, Qt.Key.Key_Delete, Qt.Key.Key_Space]
SHORTCUTS = ["Alt+Up", "Alt+Down", "Shift+Down", "Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+F", "Ctrl+-"]


# A feature counts as used when its part of the project takes a new value that is not empty.
OPENED = {
    "no history": lambda project: not len(project.history.table),
    "time log": lambda project: project.recipe.roll_up,
    "statuses": lambda project: project.history.statuses,
}
EDITED = {
    "plan": lambda project: project.plan.items,
    "price": lambda project: project.plan.pricing,
    "dates": lambda project: project.plan.schedule,
    "known change": lambda project: project.model.changed_since,
    "issuing": lambda project: sum(len(job.revisions) for job in project.saved),
    "update": lambda project: sum(len(job.standings) for job in project.saved),
    "closing": lambda project: sum(job.closing is not None for job in project.saved),
}
FEATURES = [*OPENED, *EDITED, "document"]


class NoViewer(QObject):
    """Stands in for the programs that would open a saved document."""

    @Slot(QUrl)
    def show(self, url):
        pass


class Monkey:
    def __init__(self, folder, seed):
        self.random, self.folder, self.done = random.Random(seed), folder, Counter()
        self.sheets = sorted(shipped("resources/example").glob("*.csv"))
        self.sheets += [Path(__file__).parents[1] / "importing/cases" / name for name in CASES]
        self._tried, self._used, self._viewer = Counter(), Counter(), NoViewer()
        QDesktopServices.setUrlHandler("file", self._viewer, "show")
        for count in (4, 15):
            self.sheets.append(folder / f"{count}.csv")
            projects(count).to_csv(self.sheets[-1], index=False)
        QGuiApplication.clipboard().setText(projects(6).to_csv(sep="\t", index=False))
        self._new_window()

    @property
    def used(self):
        """How often each feature has been used."""
        documents = sum(len(list(self.folder.glob(f"saved *.{ending}"))) for ending in ("pdf", "html"))
        return self._used + Counter(document=documents)

    def step(self):
        without_crashing(self._step)

    def _step(self):
        if not self.window.isVisible():
            self.window.deleteLater()
            self._new_window()
        session = self.window.session
        document, before = session.document, session.project
        dialogs = [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]
        top = QApplication.activeModalWidget() or (dialogs[-1] if dialogs else None)
        self.done[self._in_dialog(top) if top else self._in_window()] += 1
        # Mostly hurry on, so that the next action lands in the middle of a job.
        self.wait(self.random.choice([0, 0, 0.01, 0.3]))
        self.check()
        for name, part in (OPENED | EDITED if session.document is document else OPENED).items():
            self._used[name] += bool(part(session.project)) and part(session.project) != part(before)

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
        QDesktopServices.unsetUrlHandler("file")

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
        if luck < 0.12:
            name = self.random.choice(OPENING_COMMANDS if luck < 0.04 else COMMANDS)
            self.window.commands[name].trigger()
            return name
        if luck < 0.2:
            self.window.commands[self.random.choice([*PAGES, "Plan", "Plan", "Plan"])].trigger()
            return "switch page"
        if luck < 0.23 and self.window.session.training.busy:
            self.window.sidebar.tasks["Training"].cancel.click()
            return "cancel"
        if luck < 0.33:
            return self._follow_the_job()
        return self._touch(self.window.page(self.window.showing))

    def _follow_the_job(self):
        """By chance alone, hardly any job would get as far as an update or its close."""
        self.window.commands["Plan"].trigger()
        self.window.session.tab_wanted.emit("Progress")
        self.wait(5)
        page = self.window.page("Plan")
        offered = {b.text(): b for b in page.findChildren(QPushButton) if b.isVisible() and b.isEnabled()}
        if "Record the update" in offered:
            offered["Record the update"].click()
        elif "Fill from" in offered and self.random.random() < 0.6:
            offered["Fill from"].menu().actions()[0].trigger()
            pick_file(self.window, shipped("resources/example/hours.csv"))
        elif button := offered.get("Close the job…") or offered.get("Issue…"):
            button.click()
            if dialog := dialog_of(self.window, CloseDialog):
                type_into(named(dialog, "Final effort"), "5000")
        return "follow the job"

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
        picker.findChild(QLineEdit, "fileNameEdit").setText(str(self._choose(paths, lambda path: path.name)))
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
        widget = self._choose(widgets, _name)
        if isinstance(widget, QPushButton) and widget.menu():
            widget.menu().aboutToShow.emit()
            self._choose(widget.menu().actions(), lambda action: action.text()).trigger()
        elif isinstance(widget, QAbstractButton):
            widget.click()
        elif isinstance(widget, QLineEdit):
            self._type(widget)
        elif isinstance(widget, QTabBar):
            offered = [index for index in range(widget.count()) if widget.isTabVisible(index)]
            widget.setCurrentIndex(self.random.choice(offered))
        elif isinstance(widget, QAbstractItemView):
            self._in_table(widget)
        else:
            QTest.keyClick(widget, self.random.choice(KEYS[:2]))
        return next(kind.__name__ for kind in kinds if isinstance(widget, kind))

    def _choose(self, choices, name_of):
        """What has seldom been tried is likelier."""
        names = [name_of(each) for each in choices]
        weights = [(1 + self._tried[name]) ** -0.5 if name else 1 for name in names]
        (index,) = self.random.choices(range(len(choices)), weights)
        self._tried[names[index]] += 1
        return choices[index]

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
                break

    def _type(self, field):
        is_number = isinstance(field, NumberEdit)
        type_into(field, self.random.choice(TEXTS if is_number or self.random.random() < 0.5 else DAYS))
        if self.random.random() < 0.7:  # or it is left half typed
            QTest.keyClick(field, Qt.Key.Key_Return)


def _name(widget):
    """Tabs have none, since they lead to everything else."""
    if isinstance(widget, QTabBar):
        return ""
    return widget.text() if isinstance(widget, QAbstractButton) else widget.accessibleName() or "unnamed"
