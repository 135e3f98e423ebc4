"""Numbers and dates as the user types them, a field for one number, and a row of exclusive buttons."""

import math
from collections.abc import Mapping
from datetime import date
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QLineEdit, QPlainTextEdit, QPushButton

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.importing.typed import read_date, read_number
from seedesk.ui.widgets.basics import button, restyle, row, tooltip

_LARGEST = 1e15


def typed_number(text: str) -> float:
    """A number as this user types it. The region's decimal mark settles only a lone `1.250`."""
    number = read_number(text, decimal=region().decimal)
    if abs(number) > _LARGEST or 0 < abs(number) < 1 / _LARGEST:
        raise SeedeskError(say("window.too-large" if abs(number) > 1 else "window.too-small", text=text))
    return number


def typed_date(text: str) -> np.datetime64:
    """A date as this user types it. The region's order settles only such as `03/04/2024`."""
    return read_date(text, day_first={"%d": True, "%m": False}.get(region().date_pattern[:2]))


def text_box(text: str, height: int, hint: str = "") -> QPlainTextEdit:
    box = QPlainTextEdit(text)
    box.setPlaceholderText(hint)
    box.setTabChangesFocus(True)
    box.setFixedHeight(height)
    return box


def typed_day(text: str) -> date | None:
    """None for a blank."""
    return None if np.isnat(day := typed_date(text)) else day.astype("datetime64[D]").item()


def number_to_edit(value: float | None) -> str:
    """The inverse of `typed_number`."""
    return "" if value is None or math.isnan(value) else region().number(value, ".12g")


class NumberEdit(QLineEdit):
    """Used instead of QDoubleSpinBox, which reads a typed `1,5` as 15."""

    edited = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.value: float | None = None
        """None while the field is blank or holds no number."""
        self.problem = ""
        self.textChanged.connect(self._read)
        self.textEdited.connect(self._typed)

    def show_value(self, value: float | None) -> None:
        """Leaves alone what the user is typing, if it means the same."""
        if value != self.value or (self.problem and not self.hasFocus()):
            self.setText(number_to_edit(value))
            self.setCursorPosition(0)
            self.value = value

    def _typed(self) -> None:
        self._read()  # Qt tells of an edit before it tells of the changed text
        self.edited.emit()

    def _read(self) -> None:
        try:
            number, self.problem = typed_number(self.text()), ""
        except SeedeskError as error:
            number, self.problem = math.nan, str(error)
        self.value = None if math.isnan(number) else number
        restyle(self, "invalid", bool(self.problem))
        self.setToolTip(tooltip(self.problem))


class Segments(QFrame):
    """A few choices side by side, one of them chosen."""

    chosen = Signal(object)

    def __init__(self, name: str, choices: Mapping[Any, str]) -> None:
        super().__init__()
        self.setProperty("look", "segments")
        self.setAccessibleName(name)
        self.buttons: dict[Any, QPushButton] = {}
        self._group = QButtonGroup(self)
        for value, text in choices.items():
            self.buttons[value] = button(text, look="segment")
            self.buttons[value].setCheckable(True)
            self.buttons[value].setAccessibleName(f"{name}: {text}")
            self._group.addButton(self.buttons[value])
        self._group.buttonClicked.connect(self._clicked)
        self.setLayout(row(*self.buttons.values(), spacing=0, margin=2))
        self.show_value(next(iter(choices)))

    @property
    def value(self) -> Any:
        return next((value for value, each in self.buttons.items() if each.isChecked()), None)

    def show_value(self, value: Any) -> None:
        """A value that is none of the choices leaves them all unchosen."""
        self._group.setExclusive(False)
        for each, widget in self.buttons.items():
            widget.setChecked(each == value)
        self._group.setExclusive(True)
        self._lead_tab_to_chosen()

    def _clicked(self) -> None:
        self._lead_tab_to_chosen()
        self.chosen.emit(self.value)

    def _lead_tab_to_chosen(self) -> None:
        """Tab stops once, at the chosen button, and the arrows move from there."""
        for widget in self.buttons.values():
            stop = widget.isChecked() or not self._group.checkedButton()
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus if stop else Qt.FocusPolicy.ClickFocus)
