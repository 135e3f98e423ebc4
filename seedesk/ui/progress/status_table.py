"""The table in which an update is typed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.estimates.final_rows import has_lines
from seedesk.estimates.issued import SavedEstimate
from seedesk.estimates.standing import Standing
from seedesk.plans.items import item_names
from seedesk.plans.updates import LineStatus, Update
from seedesk.ui.theme import colours
from seedesk.ui.widgets.basics import tooltip
from seedesk.ui.widgets.inputs import number_to_edit, typed_number
from seedesk.ui.widgets.table_views import (
    ALIGNMENT,
    DISPLAY,
    LEFT,
    NO_PARENT,
    RIGHT,
    TOOLTIP,
    Index,
    TableView,
)
from seedesk.wording.display import Display
from seedesk.wording.progress import final_figure, issued_figure

_COLUMNS = "line", "issued", "spent", "finished", "done", "left", "final"
LINE, ISSUED, SPENT, FINISHED, DONE, LEFT_TO_DO, FINAL = range(len(_COLUMNS))
_TYPED = SPENT, DONE, LEFT_TO_DO
_EDIT, _CHECK = Qt.ItemDataRole.EditRole.value, Qt.ItemDataRole.CheckStateRole.value
_INK = Qt.ItemDataRole.ForegroundRole.value


class StatusModel(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, edited: Callable[[Update], object]) -> None:
        super().__init__()
        self._edited, self._names = edited, list[str]()
        self._standing: Standing | None = None

    def show(self, job: SavedEstimate, update: Update, standing: Standing | None) -> None:
        """`standing` is of this update, or None while that is being worked out."""
        names = item_names(update.items)
        if reset := names != self._names:
            self.beginResetModel()
        self._job, self._update, self._standing, self._names = job, update, standing, names
        self._display = Display.of(job.latest.estimate)
        self._has_lines = job.actual is not None and has_lines(job, job.actual)
        if reset:
            self.endResetModel()
        else:
            # Not the cells that are typed in, or an open editor would lose its text.
            self.dataChanged.emit(self.index(0, FINAL), self.index(len(names) - 1, FINAL))

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._names)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or not self._names:
            return None
        if role == DISPLAY:
            title = say(f"updates.titles.{_COLUMNS[section]}")
            return self._display.titled(title) if section == SPENT else title
        if role == TOOLTIP and section != LINE:
            return tooltip(say(f"updates.tips.{_COLUMNS[section]}"))
        return (LEFT if section in (LINE, FINISHED) else RIGHT) if role == ALIGNMENT else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags, column = super().flags(index), index.column()
        if self._job.actual is not None:
            return flags
        if column == FINISHED:
            return flags | Qt.ItemFlag.ItemIsUserCheckable
        is_work = not self._update.items[index.row()].is_only_money
        return flags | Qt.ItemFlag.ItemIsEditable if column in _TYPED and is_work else flags

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        i, column = index.row(), index.column()
        if role in (DISPLAY, _EDIT):
            return self._text(i, column, role == _EDIT)
        if role == _CHECK and column == FINISHED:
            return Qt.CheckState.Checked if self._update.statuses[i].finished else Qt.CheckState.Unchecked
        if role == _INK and column in (ISSUED, FINAL):
            return QColor(colours().accent if column == FINAL else colours().muted)
        if role == TOOLTIP and column == LINE:
            return tooltip(self._names[i])
        return (LEFT if column == LINE else RIGHT) if role == ALIGNMENT else None

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        ticked = role == _CHECK and Qt.CheckState(value) == Qt.CheckState.Checked
        return self.fill([(index.row(), index.column(), ticked if role == _CHECK else value)])

    def fill(self, cells: Sequence[tuple[int, int, str | bool]]) -> bool:
        """All of them, or none. Each is a line, a column, and its text or its tick."""
        statuses, last = list(self._update.statuses), replace(self._job, draft=None).update.statuses
        for i, column, value in cells:
            try:
                statuses[i] = self._with(statuses[i], i, column, value, last)
            except SeedeskError as error:
                self.refused.emit(say("lists.about", subjects=[self._names[i]], text=error))
                return False
        if tuple(statuses) != self._update.statuses:
            self._update, self._standing = replace(self._update, statuses=tuple(statuses)), None
            self._edited(self._update)
        return True

    def _with(
        self, status: LineStatus, i: int, column: int, value: str | bool, last: Sequence[LineStatus]
    ) -> LineStatus:
        needs_hours = self._update.items[i].needs_hours
        if isinstance(value, bool):
            return replace(status, finished=value, unbooked=value and not status.spent and needs_hours)
        number = typed_number(value.strip().removesuffix("%")) if value.strip() else None
        if column == DONE:
            return replace(status, done=number and number / 100)
        effort = number and self._display.typed(number)
        if column == LEFT_TO_DO:
            return replace(status, left=effort)
        # What the user thought at the last update lapses once more is spent.
        lapsed = i < len(last) and status == last[i] and (effort or 0) != status.spent
        status = replace(status, done=None, left=None) if lapsed else status
        unbooked = status.finished and effort is None and needs_hours
        return replace(status, spent=effort or 0, unbooked=unbooked)

    def _text(self, i: int, column: int, editing: bool) -> str:
        status, display = self._update.statuses[i], self._display
        if column in (SPENT, LEFT_TO_DO):
            is_known = status.spent or (status.finished and not status.unbooked)
            effort = (status.spent if is_known else None) if column == SPENT else status.left
            if effort is None:
                return ""
            return number_to_edit(display.shown(effort)) if editing else display.actual(effort).text
        if column == DONE:
            return number_to_edit(status.done and round(100 * status.done, 1))
        if column == ISSUED and self._update.items[i].is_only_money:
            return say("updates.stage.money")
        if column == ISSUED:
            return str(issued_figure(self._job.latest.estimate, i, display))
        if column == FINAL and (actual := self._job.actual) is not None:
            final = actual if len(self._names) == 1 else status.spent if self._has_lines else 0
            return display.actual(final).text if final else ""
        if column == FINAL and self._standing:
            figure = str(final_figure(status, self._standing.lines[i], display))
            is_open_risk = self._update.items[i].chance < 1 and not (status.spent or status.finished)
            return say("updates.if-it-happens", figure=figure) if figure and is_open_risk else figure
        return self._names[i] if column == LINE else ""


class StatusTable(TableView):
    pasted = Signal(str)
    """Cells with names, which are to be matched to lines."""

    def __init__(self, cells: StatusModel) -> None:
        super().__init__("Progress by line")
        self.cells = cells
        self.setModel(cells)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste(QGuiApplication.clipboard().text())
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            chosen = self.selectionModel().selectedIndexes()
            self.cells.fill([(each.row(), each.column(), "") for each in chosen if each.column() in _TYPED])
        else:
            super().keyPressEvent(event)

    def _paste(self, text: str) -> None:
        """One bare column goes where the cursor is."""
        values, at = text.splitlines(), self.currentIndex()
        if "\t" in text or at.column() not in _TYPED or at.row() + len(values) > self.cells.rowCount():
            self.pasted.emit(text)
        else:
            self.cells.fill([(at.row() + i, at.column(), value) for i, value in enumerate(values)])
