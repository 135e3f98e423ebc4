"""The columns, each with its role, its kind, a small histogram and some of its values."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from seedesk.history.columns import Column, Role
from seedesk.importing.attempt import Attempt
from seedesk.ui.theme import SMALL, colours, tint
from seedesk.ui.widgets.basics import tooltip
from seedesk.ui.widgets.table_views import DISPLAY, NO_PARENT, TOOLTIP, Index
from seedesk.ui.wizard.choices import KINDS, ROLES

NAME, ROLE, KIND, SPREAD, VALUES = range(5)
_HEADERS = ("Column", "Role", "Kind", "Spread", "Values")
_COLOUR, _FONT = Qt.ItemDataRole.ForegroundRole.value, Qt.ItemDataRole.FontRole.value
_UNUSED = (Role.IGNORED, Role.AFTERWARDS)


class ColumnList(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.histograms: list[list[int]] = []
        self._samples: list[str] = []
        self._bold = QFont()
        self._bold.setBold(True)

    def show_attempt(self, attempt: Attempt) -> bool:
        """Whether these are other columns than before. If not, the view keeps its selection."""
        columns = attempt.draft.columns if attempt.draft else []
        other = [column.name for column in columns] != [column.name for column in self.columns]
        if other:
            self.beginResetModel()
        self.columns, self._samples, self.histograms = columns, attempt.samples, attempt.histograms
        if other:
            self.endResetModel()
        else:
            self.dataChanged.emit(self.index(0, 0), self.index(len(columns) - 1, VALUES))
        return other

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.columns)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return _HEADERS[section] if role == DISPLAY and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        column, part = self.columns[index.row()], index.column()
        if role in (DISPLAY, TOOLTIP):
            kind = KINDS[column.kind] + (", a guess" if column.kind_guessed else "")
            text = (column.name, ROLES[column.role], kind, "", self._samples[index.row()])[part]
            return (
                text
                if role == DISPLAY
                else tooltip(str(column.reason or "") if part in (ROLE, KIND) else text)
            )
        if role == _COLOUR:
            if part == ROLE and column.role in (Role.EFFORT, Role.AFTERWARDS):
                return QColor(colours().accent if column.role == Role.EFFORT else colours().warning)
            return QColor(colours().muted) if column.role in _UNUSED or part == VALUES else None
        return self._bold if role == _FONT and column.role == Role.EFFORT and part <= ROLE else None


class Histograms(QStyledItemDelegate):
    def __init__(self, columns: ColumnList) -> None:
        super().__init__(columns)
        self._columns = columns

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        heights = self._columns.histograms[index.row()]
        if not any(heights):
            return
        area = QRectF(option.rect).adjusted(SMALL, 5, -SMALL, -5)
        used = self._columns.columns[index.row()].role not in _UNUSED
        colour = tint(colours().accent if used else colours().faint, 0.7)
        step, tallest = min(area.width() / len(heights), 14), max(heights)
        for i, height in enumerate(heights):
            if height:
                tall = max(area.height() * height / tallest, 1.5)
                painter.fillRect(QRectF(area.left() + i * step, area.bottom() - tall, step - 1, tall), colour)
