"""The columns, each with its role, its kind, a small histogram and some of its values."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from seedesk.common.messages import say
from seedesk.history.columns import Column, Role
from seedesk.history.overview import ROLE_ORDER
from seedesk.importing.attempt import Attempt
from seedesk.text.spelling import bare
from seedesk.ui.theme import SMALL, colours, tint
from seedesk.ui.widgets.basics import tooltip
from seedesk.ui.widgets.table_views import DISPLAY, NO_PARENT, TOOLTIP, Index
from seedesk.ui.wizard.choices import KINDS, ROLES

NAME, ROLE, KIND, SPREAD, VALUES = range(5)
_HEADERS = ("Column", "Role", "Kind", "Spread", "Values")
_COLOUR, _FONT = Qt.ItemDataRole.ForegroundRole.value, Qt.ItemDataRole.FontRole.value
_UNUSED = (Role.IGNORED, Role.AFTERWARDS)
_IN_FILE_ORDER = 20


class ColumnList(QAbstractTableModel):
    """Of many columns, those in use come first. The order then holds, so that no row jumps on a change."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        """Those that are shown."""
        self.histograms: list[list[int]] = []
        self.empty: set[str] = set()
        """The columns with no value and no use."""
        self._attempt: Attempt | None = None
        self._order: dict[str, int] = {}
        """Each column's place in the draft, in the order shown."""
        self._samples: list[str] = []
        self._search, self._with_empty = "", False
        self._bold = QFont()
        self._bold.setBold(True)

    def show_attempt(self, attempt: Attempt) -> bool:
        """Whether these are other columns than before. If not, the view keeps its selection."""
        self._attempt, columns = attempt, attempt.draft.columns if attempt.draft else []
        places = {column.name: at for at, column in enumerate(columns)}
        if other := places != self._order:
            self.empty = {
                each.name
                for each in columns
                if each.role in _UNUSED and not attempt.samples[places[each.name]]
            }
            many = len(columns) - len(self.empty) > _IN_FILE_ORDER
            ordered = sorted(columns, key=lambda column: many * ROLE_ORDER.index(column.role))
            self._order = {column.name: places[column.name] for column in ordered}
        self._arrange()
        return other

    def narrow(self, search: str, with_empty: bool) -> None:
        """A search finds empty columns too, and looks at a column's name and its role."""
        self._search, self._with_empty = bare(search.strip()), with_empty
        self._arrange()

    def _arrange(self) -> None:
        attempt = self._attempt
        every = attempt.draft.columns if attempt and attempt.draft else []
        places = [at for at in self._order.values() if self._is_shown(every[at])]
        other = [every[at].name for at in places] != [column.name for column in self.columns]
        if other:
            self.beginResetModel()
        self.columns = [every[at] for at in places]
        if attempt:
            self._samples = [attempt.samples[at] for at in places]
            self.histograms = [attempt.histograms[at] for at in places]
        if other:
            self.endResetModel()
        elif places:
            self.dataChanged.emit(self.index(0, 0), self.index(len(places) - 1, VALUES))

    def _is_shown(self, column: Column) -> bool:
        if self._search:
            return self._search in bare(column.name) or bare(ROLES[column.role]).startswith(self._search)
        return self._with_empty or column.name not in self.empty

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.columns)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(_HEADERS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return _HEADERS[section] if role == DISPLAY and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        column, part = self.columns[index.row()], index.column()
        if role in (DISPLAY, TOOLTIP):
            kind = (
                say("wizard.columns.guess", kind=KINDS[column.kind])
                if column.kind_guessed
                else KINDS[column.kind]
            )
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
