"""The words for kinds and roles, and a drop-down of values."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QFrame

from seedesk.history.columns import Kind, Role
from seedesk.history.overview import role_name
from seedesk.ui.theme import TIGHT
from seedesk.ui.widgets.basics import Choice, column, frame, label

ROLES = {role: str(role_name(role)) for role in (Role.DRIVER, *Role)}
KINDS = {
    Kind.NUMERIC: "Number",
    Kind.ORDINAL: "Rating",
    Kind.CATEGORICAL: "Category",
    Kind.DATE: "Date",
    Kind.TEXT: "Text",
}


class ValueChoice(Choice):
    """Calls back only for what the user picks."""

    def __init__(self, name: str, picked: Callable[[Any], object], characters: int = 14) -> None:
        super().__init__(name, characters)
        self._choices: dict[Any, str] = {}
        self.activated.connect(lambda index: picked(list(self._choices)[index]))

    def offer(self, choices: Mapping[Any, str], current: Any) -> None:
        """A `current` that is none of the choices shows the placeholder."""
        if list(choices.items()) != list(self._choices.items()):
            self._choices = dict(choices)
            self.clear()
            self.addItems(list(choices.values()))
        self.setCurrentIndex(list(choices).index(current) if current in choices else -1)


def titled(field: Any) -> QFrame:
    """A field under its accessible name."""
    return frame(column(label(field.accessibleName(), "small"), field, spacing=TIGHT))
