"""Tables in the theme's look, whose cells copy into a spreadsheet as text."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionRange, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from seedesk.common.region import region
from seedesk.reports.spreadsheets import as_text
from seedesk.ui.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# Qt asks a model for many roles of each cell it paints, and looking these up each time is slow.
DISPLAY, TOOLTIP = Qt.ItemDataRole.DisplayRole.value, Qt.ItemDataRole.ToolTipRole.value
ALIGNMENT = Qt.ItemDataRole.TextAlignmentRole.value
_WIDEST_COLUMN = 260


class TableView(QTableView):
    """The base of every table in the window: no grid, Tab leaves it, and Ctrl+C copies."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)  # Tab leaves the table; the arrows move within it
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setDefaultAlignment(LEFT)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)

    def selected_rows(self) -> list[int]:
        return sorted({row for span in self.spans() for row in range(span.top(), span.bottom() + 1)})

    def shown_columns(self) -> list[int]:
        return [j for j in range(self.model().columnCount()) if not self.isColumnHidden(j)]

    def selected_columns(self) -> list[int]:
        chosen = {j for span in self.spans() for j in range(span.left(), span.right() + 1)}
        return [j for j in self.shown_columns() if j in chosen]

    def spans(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(i) for i in range(selection.count())]

    def fit_columns(self, rows: int = 30) -> None:
        """By the text of the first rows: many times quicker than resizeColumnsToContents."""
        model, metrics = self.model(), self.fontMetrics()
        for j in range(model.columnCount()):
            texts = [model.data(model.index(i, j)) or "" for i in range(min(rows, model.rowCount()))]
            widest = max((metrics.horizontalAdvance(str(text)) for text in texts), default=0) + 24
            self.setColumnWidth(
                j, min(max(widest, self.horizontalHeader().sectionSizeHint(j)), _WIDEST_COLUMN)
            )

    def fit_height(self, may_shrink: bool = False) -> None:
        """As tall as its rows, and no taller. With `may_shrink` it scrolls where it lacks the room."""
        rows = self.model().rowCount() * self.verticalHeader().defaultSectionSize()
        height = self.horizontalHeader().sizeHint().height() + rows + 2 * self.frameWidth() + 2
        (self.setMaximumHeight if may_shrink else self.setFixedHeight)(height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def copy(self) -> None:
        columns, model = self.selected_columns(), self.model()
        cells = [[model.data(model.index(i, j)) or "" for j in columns] for i in self.selected_rows()]
        if cells:
            QGuiApplication.clipboard().setText(clipboard_text(cells))


def tighten_rows(table: QTableView) -> None:
    """For small tables that share a tab, which must fit a laptop's screen."""
    table.verticalHeader().setMinimumSectionSize(height := table.fontMetrics().height() + 6)
    table.verticalHeader().setDefaultSectionSize(height)


def clipboard_text(cells: Sequence[Sequence[str]]) -> str:
    """Rows of cells as a spreadsheet pastes them."""
    text = io.StringIO()
    rows = ([as_text(_ungrouped(str(cell))) for cell in row] for row in cells)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def _ungrouped(text: str) -> str:
    """5,609 as 5609: a spreadsheet can take a group mark for a decimal mark, or the whole for text."""
    group, decimal = re.escape(region().group), re.escape(region().decimal)
    grouped = re.fullmatch(rf"-?\d{{1,3}}({group}\d{{2,3}})*{group}\d{{3}}({decimal}\d+)?", text)
    return text.replace(region().group, "") if grouped else text


class TextTable(TableView):
    """Rows of finished text, to read and select."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.texts = _TextModel(self)
        self.setModel(self.texts)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)

    def show_rows(
        self,
        headers: Sequence[str],
        rows: Sequence[Sequence[str]],
        numeric: Collection[int] = (),
        stretch: int | None = None,
    ) -> None:
        """`numeric` columns are set to the right, and the `stretch` column takes the spare width."""
        self.texts.beginResetModel()
        self.texts.headers, self.texts.rows, self.texts.numeric = headers, rows, numeric
        self.texts.endResetModel()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.fit_columns()
        if stretch is not None:
            self.horizontalHeader().setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)


class _TextModel(QAbstractTableModel):
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    numeric: Collection[int] = ()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.headers)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.rows[index.row()][index.column()]
        if role == TOOLTIP:
            return tooltip(self.rows[index.row()][index.column()])
        return RIGHT if role == ALIGNMENT and index.column() in self.numeric else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.headers):
            return None
        if role == DISPLAY:
            return self.headers[section]
        return RIGHT if role == ALIGNMENT and section in self.numeric else None
