"""A field for one number, and a row of exclusive buttons."""

import math
import re
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QLineEdit, QPushButton

from seedesk.common.errors import SeedeskError
from seedesk.importing.typed import read_number
from seedesk.ui.widgets.basics import button, restyle, row, tooltip

_LARGEST = 1e15
_THOUSANDS = re.compile(r"\s*-?[1-9]\d{0,2},\d{3}\s*")


def typed_number(text: str) -> float:
    """A number as this user types it. The keyboard's decimal mark settles only a lone `1.250`."""
    comma = QLocale().decimalPoint() == ","
    # Seedesk itself writes 1,250 for 1250, and this user's other programs for 1.25.
    if comma and _THOUSANDS.fullmatch(text):
        text = text.strip()
        raise SeedeskError(f"“{text}” can be read in two ways. Type {text.replace(',', '')} or {text}0.")
    number = read_number(text, decimal="," if comma else ".")
    if abs(number) > _LARGEST or 0 < abs(number) < 1 / _LARGEST:
        raise SeedeskError(f"“{text}” is too {'large' if abs(number) > 1 else 'small'} to be meant.")
    return number


def number_to_edit(value: float | None) -> str:
    """The inverse of `typed_number`."""
    if value is None or math.isnan(value):
        return ""
    text = f"{value:.12g}".replace(".", "," if QLocale().decimalPoint() == "," else ".")
    return f"{text}0" if _THOUSANDS.fullmatch(text) else text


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
