"""The sheet as it is, with a tick on each row that is read as a project."""

import math
from datetime import date
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QFont

from seedesk.common.region import region
from seedesk.history.columns import Items
from seedesk.history.overview import moment_text
from seedesk.importing.draft import Draft
from seedesk.importing.grids.cells import BLANK, NUMBER, QUANTITY
from seedesk.importing.tables.table import Table
from seedesk.ui.theme import colours
from seedesk.ui.widgets.basics import tooltip
from seedesk.ui.widgets.table_views import ALIGNMENT, DISPLAY, NO_PARENT, RIGHT, TOOLTIP, Index
from seedesk.ui.wizard.state import ImportState

_CHECK, _FONT = Qt.ItemDataRole.CheckStateRole.value, Qt.ItemDataRole.FontRole.value
_COLOUR, _FILL = Qt.ItemDataRole.ForegroundRole.value, Qt.ItemDataRole.BackgroundRole.value
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_TICKABLE = _PLAIN | Qt.ItemFlag.ItemIsUserCheckable
_OWN_COLUMNS = 2
"""The row's number with its tick, and what the row is read as."""
_LONGEST = 200
_ITEMS = {Items.PROJECTS: "Project", Items.TASKS: "Task"}


class Preview(QAbstractTableModel):
    def __init__(self, state: ImportState) -> None:
        super().__init__(state)
        self._state = state
        self.table: Table | None = None
        self._shown = np.empty(0, dtype=np.intp)
        self._is_project = np.empty(0, dtype=bool)
        self._row_is = ""
        self._bold = QFont()
        self._bold.setBold(True)

    def show_draft(self, draft: Draft | None, only_left_out: bool) -> bool:
        """Whether it has other cells than before. If not, the view keeps its place and its selection."""
        table = draft.table if draft else None
        if draft:
            self._row_is = "Entry" if draft.table.recipe.roll_up else _ITEMS[draft.items]
        count = len(table.grid.rows) if table else 0
        shown = (
            np.array(sorted(table.left_out), dtype=np.intp) if table and only_left_out else np.arange(count)
        )
        same = bool(
            table and self.table and table.grid is self.table.grid and np.array_equal(shown, self._shown)
        )
        if not same:
            self.beginResetModel()
        self.table, self._shown, self._is_project = table, shown, np.zeros(count, dtype=bool)
        if table:
            self._is_project[table.rows] = True
        if same:
            self.dataChanged.emit(self.index(0, 0), self.index(len(shown) - 1, self.columnCount() - 1))
        else:
            self.endResetModel()
        return not same

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self._shown)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return _OWN_COLUMNS + len(self.table.grid.columns) if self.table else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if (
            role != DISPLAY
            or orientation != Qt.Orientation.Horizontal
            or not self.table
            or section >= self.columnCount()
        ):
            return None
        if section < _OWN_COLUMNS:
            return ("Row", "Read as")[section]
        grid, j = self.table.grid, section - _OWN_COLUMNS
        return grid.names[grid.places[j]] if grid.names else grid.letter(j)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _TICKABLE if index.column() == 0 else _PLAIN

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if not self.table:
            return None
        row, j = int(self._shown[index.row()]), index.column() - _OWN_COLUMNS
        if role == DISPLAY:
            return self._text(self.table, row, j)
        if role == TOOLTIP:
            return tooltip(self._text(self.table, row, j))
        if role == _CHECK and index.column() == 0 and self._can_tick(row):
            return Qt.CheckState.Checked if self._is_project[row] else Qt.CheckState.Unchecked
        if role == _COLOUR:
            if j < 0:
                return QColor(
                    colours().warning if row in self.table.left_out and j == -1 else colours().muted
                )
            return QColor(colours().faint) if row in self.table.left_out or j in self.table.beside else None
        if role in (_FONT, _FILL) and self._in_header(row):
            return self._bold if role == _FONT else QColor(colours().accent_wash)
        # A heading stands as the first cell under it does.
        first = self.table.rows[0] if self._in_header(row) and len(self.table.rows) else row
        if role == ALIGNMENT and j >= 0 and self.table.grid.forms[first, j] in (NUMBER, QUANTITY):
            return RIGHT
        return None

    def setData(self, index: Index, value: Any, role: int = DISPLAY) -> bool:
        if role == _CHECK:
            self.toggle([index.row()])
        return role == _CHECK

    def toggle(self, shown_rows: list[int]) -> None:
        rows = [row for row in self._shown[shown_rows].tolist() if self._can_tick(row)]
        if self.table and rows:
            marks = [self.table.grid.mark(row) for row in rows]
            self._state.choose(self._state.recipe.with_rows(marks, kept=not self._is_project[rows[0]]))

    def _can_tick(self, row: int) -> bool:
        return bool(self.table and (self._is_project[row] or row in self.table.left_out))

    def _in_header(self, row: int) -> bool:
        return bool(self.table and self.table.header.top <= row < self.table.header.start)

    def _text(self, table: Table, row: int, j: int) -> str:
        if j >= 0:
            cells = table.grid.columns[j]
            if row == table.header.row and cells.forms[row] == BLANK and not table.header.groups[j]:
                return table.header.labels[j]  # of a column that was worked out, or named a row higher
            value = cells.distinct.values[cells.codes[row]]
            # A workbook's numbers and dates are no text, so they are shown as the user's own program would.
            if isinstance(value, float) and math.isfinite(value):
                return region().number(value, ".10g")
            return moment_text(value) if isinstance(value, date) else cells.text(row)[:_LONGEST]
        if j == -_OWN_COLUMNS:
            return str(table.grid.rows[row])
        if self._is_project[row]:
            return self._row_is
        return "Header" if self._in_header(row) else table.why_left_out(row)
