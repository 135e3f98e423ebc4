"""Doing what a user does to widgets. The tests of the pages use these too."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QFileDialog, QLineEdit, QTabWidget, QWidget

from seedesk.ui.jobs import jobs_running
from seedesk.ui.main_window import MainWindow

_PATIENCE_SECONDS = 300
_PAUSE_MILLISECONDS = 10


def expect(condition: object, fault: str) -> None:
    """An `assert` that Python's optimising switches cannot turn off."""
    if not condition:
        raise AssertionError(fault)


def dialog_of(window: QWidget, kind: type[QDialog] = QDialog) -> Any:
    """The dialog on top, or None."""
    return next((dialog for dialog in reversed(window.findChildren(kind)) if dialog.isVisible()), None)


def press(parent: QWidget, text: str) -> None:
    QTest.mouseClick(_button(parent, text), Qt.MouseButton.LeftButton)


def choose_from(parent: QWidget, text: str, index: int) -> None:
    """An entry in the menu of a button. Pressing the button would block until the menu closed."""
    _button(parent, text).menu().actions()[index].trigger()


def _button(parent: QWidget, text: str) -> Any:
    buttons = [
        b for b in parent.findChildren(QAbstractButton) if b.isVisible() and b.text().replace("&", "") == text
    ]
    expect(buttons and buttons[0].isEnabled(), f"there is no button {text!r} to press")
    return buttons[0]


def show_page(window: MainWindow, title: str, tab: str = "") -> Any:
    window.activateWindow()  # with no window manager, the keyboard focus would be nowhere
    window.commands[title].trigger()
    page = window.page(title)
    if tab:
        show_tab(page, tab)
    settle()
    return page


def show_tab(page: QWidget, title: str) -> None:
    tabs = page.findChild(QTabWidget)
    assert tabs
    tabs.setCurrentIndex([tabs.tabText(index) for index in range(tabs.count())].index(title))


def named(parent: QWidget, name: str) -> Any:
    return next(w for w in parent.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())


def type_into(field: QLineEdit, text: str) -> None:
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)


def enter(field: QLineEdit, text: str) -> None:
    type_into(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def pick_file(window: QWidget, path: Path) -> None:
    picker = dialog_of(window, QFileDialog)
    picker.setOption(QFileDialog.Option.DontConfirmOverwrite)  # its question would block
    picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    picker.accept()


def wait_until(done: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        loop = QEventLoop()
        QTimer.singleShot(_PAUSE_MILLISECONDS, loop.quit)
        loop.exec()
        if done():
            return
        expect(time.monotonic() < deadline, "the window did not finish its work")


def settle() -> None:
    """Wait until every job, and every job that those start, has delivered."""
    for _ in range(2):
        wait_until(lambda: not jobs_running())
