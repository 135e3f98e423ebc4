"""Doing what a user does to widgets."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QDialog, QFileDialog, QLineEdit, QWidget


def dialog_of(window, kind=QDialog):
    """The dialog on top, or None."""
    return next((dialog for dialog in reversed(window.findChildren(kind)) if dialog.isVisible()), None)


def press(parent, text):
    buttons = [
        b for b in parent.findChildren(QAbstractButton) if b.isVisible() and b.text().replace("&", "") == text
    ]
    assert buttons and buttons[0].isEnabled(), f"there is no button {text!r} to press"
    QTest.mouseClick(buttons[0], Qt.MouseButton.LeftButton)


def named(parent, name):
    return next(w for w in parent.findChildren(QWidget) if w.accessibleName() == name and w.isVisible())


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    QTest.keyClicks(field, text)


def pick_file(window, path):
    picker = dialog_of(window, QFileDialog)
    picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    picker.accept()
