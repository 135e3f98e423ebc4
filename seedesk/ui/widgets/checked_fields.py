"""Fields that take effect as they are edited, and show a refusal right below themselves."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from seedesk.common.errors import SeedeskError
from seedesk.ui.theme import MEDIUM, TIGHT
from seedesk.ui.widgets.basics import Note, ShortLabel, column, label, restyle, row
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.widgets.table_views import LEFT, RIGHT, tighten_rows

_TYPING_PAUSE = 400
"""Milliseconds. Without it, typing a margin of 100 would set 10 on its way to being refused."""


class Checked(QWidget):
    """A title, an editor, and why its value was refused."""

    def __init__(self, title: str, editor: Any, apply: Callable[[], object], width: int = 0) -> None:
        """With a `width` for the editor, the three stand side by side, as in a row of tools."""
        super().__init__()
        self.editor, self._apply = editor, apply
        self.title, self.problem = label(title) if width else ShortLabel(title), Note("error")
        self.line = row(editor, spacing=MEDIUM)
        parts = self.title, self.line, self.problem
        self.setLayout(row(*parts) if width else column(*parts, spacing=TIGHT))
        if width:
            editor.setFixedWidth(width)

    @property
    def abandoned(self) -> bool:
        """It holds a refused value, and the user is at work elsewhere."""
        return bool(self.problem.text()) and not self.editor.hasFocus()

    def commit(self) -> None:
        try:
            self._apply()
        except SeedeskError as error:
            self.say(str(error))
        else:
            self.say("")

    def say(self, problem: str) -> None:
        self.problem.setText(problem)
        restyle(self.editor, "invalid", bool(problem))


class CheckedNumber(Checked):
    def __init__(self, title: str, apply: Callable[[float | None], object], width: int = 0) -> None:
        super().__init__(title, NumberEdit(title), lambda: apply(self._number()), width)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self.commit)
        self.editor.edited.connect(self._pause.start)
        self.editor.editingFinished.connect(self._finish)
        self._shown: float | None = None

    def show_value(self, value: float | None) -> None:
        """What is being typed, or was refused, stays in view until the user has moved on."""
        if (value != self._shown or self.abandoned) and not self._pause.isActive():
            self.editor.show_value(value and round(value, 10))
            self.say("")
        self._shown = value

    def _finish(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self.commit()

    def _number(self) -> float | None:
        if self.editor.problem:
            raise SeedeskError(self.editor.problem)
        # The field is in percent already, so a typed sign adds nothing.
        return (
            self.editor.value * 100 if self.editor.value and "%" in self.editor.text() else self.editor.value
        )


class CheckedText(Checked):
    """Takes effect on Enter or on leaving it, since half a date is another date."""

    def __init__(
        self, title: str, apply: Callable[[str], object], placeholder: str = "", width: int = 0
    ) -> None:
        super().__init__(title, QLineEdit(), lambda: apply(self.editor.text().strip()), width)
        self.editor.setAccessibleName(title)
        self.editor.setPlaceholderText(placeholder)
        self.editor.editingFinished.connect(self.commit)
        self._shown = ""

    def show_value(self, text: str) -> None:
        if text != self._shown or self.abandoned:
            self._shown = text
            self.editor.setText(text)
            self.say("")


class CheckedRows(Checked):
    """A small table of a name and numbers, with a blank row for one more. Clearing a name removes its row."""

    def __init__(self, title: str, apply: Callable[[list[list[str]]], object], editable: int) -> None:
        super().__init__(title, QTableWidget(), lambda: apply(self._rows()))
        self._editable, table = editable, self.editor
        self.title.hide()  # its first heading says what it is
        table.setAccessibleName(title)
        table.setShowGrid(False)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        tighten_rows(table)
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.itemChanged.connect(self.commit, Qt.ConnectionType.QueuedConnection)

    def show_rows(self, headers: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """The first `editable` columns are the user's."""
        table = self.editor
        with QSignalBlocker(table):
            table.setColumnCount(len(headers))
            table.setRowCount(len(rows) + 1)
            table.setHorizontalHeaderLabels(list(headers))
            for i, texts in enumerate([*rows, [""] * len(headers)]):
                for j, text in enumerate(texts):
                    table.horizontalHeaderItem(j).setTextAlignment(RIGHT if j else LEFT)
                    if not (cell := table.item(i, j)):
                        table.setItem(i, j, cell := QTableWidgetItem())
                        cell.setTextAlignment(RIGHT if j else LEFT)
                        if j >= self._editable:
                            cell.setFlags(cell.flags() & ~Qt.ItemFlag.ItemIsEditable)
                    cell.setText(text)
        table.setFixedHeight(
            table.horizontalHeader().sizeHint().height() + table.verticalHeader().length() + 4
        )

    def _rows(self) -> list[list[str]]:
        table = self.editor
        rows = (
            [table.item(i, j).text().strip() for j in range(self._editable)] for i in range(table.rowCount())
        )
        return [row for row in rows if row[0]]
