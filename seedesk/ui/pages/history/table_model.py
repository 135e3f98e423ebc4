"""The history as a Qt table, to read and edit."""

from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QFont

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import are_years, exact
from seedesk.common.messages import message, say
from seedesk.common.region import region
from seedesk.history.columns import Column, Kind, Role, Stage
from seedesk.history.drivers import Integers
from seedesk.history.edits import with_value
from seedesk.history.history import History
from seedesk.history.overview import ROLE_ORDER, moment_text, role_name, row_states
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.history.arranging import arranged
from seedesk.ui.pages.history.header import SUBTITLE
from seedesk.ui.session import Session
from seedesk.ui.theme import colours
from seedesk.ui.widgets.basics import tooltip
from seedesk.ui.widgets.inputs import number_to_edit, typed_date, typed_number
from seedesk.ui.widgets.table_views import ALIGNMENT, DISPLAY, NO_PARENT, RIGHT, TOOLTIP, Index

EDIT = Qt.ItemDataRole.EditRole.value
_COLOUR, _FONT = Qt.ItemDataRole.ForegroundRole.value, Qt.ItemDataRole.FontRole.value
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
VIEWS = {
    "finished": ("finished",),
    "under_way": ("under_way",),
    "open": ("open",),
    "left_out": ("cancelled", "no_effort", "left_out"),
    "all": (),
}
"""The states of the rows that each view shows, as `row_states` gives them."""
_LONGEST_REASON, _LABELS_MEASURED = 28, 100
_EMPTY = message("roles.empty")


class HistoryTable(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.history: History | None = None
        self.columns: list[Column] = []
        self.order: Integers = np.zeros(0, dtype=np.intp)
        """For each visible row, its position in `records`."""
        self._values: list[np.ndarray] = []
        self._plain: list[bool] = []
        self._ids = np.zeros(0, dtype=np.int64)
        self.states = np.zeros(0, dtype=str)
        self._in_view = dict.fromkeys(VIEWS, np.zeros(0, dtype=bool))
        self.view = "all"
        self._typed_row: int | None = None
        """The visible row, while an edit of one of its cells is applied."""
        self._filter, self._sorting = "", ("", True)
        """The text looked for; the column sorted by, and whether it rises."""
        self._arranging = JobRunner(self)
        self._arranged: Integers | None = None
        """The ids of the rows that match the filter, as sorted. None while there is neither."""
        self._struck = QFont()
        self._struck.setStrikeOut(True)

    def clear(self) -> None:
        self.beginResetModel()
        self.history, self.columns, self._values, self._ids = None, [], [], self._ids[:0]
        self.order, self._in_view = self.order[:0], dict.fromkeys(VIEWS, np.zeros(0, dtype=bool))
        self.endResetModel()

    def show_history(self, history: History) -> None:
        """An edited row stays where it is."""
        filled = (
            column for column in history.columns if column.reason != _EMPTY or column.role != Role.IGNORED
        )
        columns = sorted(filled, key=lambda column: ROLE_ORDER.index(column.role))
        ids, states = history.records.index.to_numpy(), row_states(history)
        moved = self.view != "all" and self._typed_row is None and not np.array_equal(states, self.states)
        same_columns = [c.name for c in columns] == [c.name for c in self.columns]
        was_plain = self._plain
        reshaped = moved or not same_columns or not np.array_equal(ids, self._ids)
        if reshaped:
            self.beginResetModel()
        self.history, self.columns, self._ids, self.states = history, columns, ids, states
        self._in_view = {view: np.isin(states, its) | (not its) for view, its in VIEWS.items()}
        self._values = [np.asarray(history.records[column.name]) for column in columns]
        self._plain = [
            _is_plain(column, values) for column, values in zip(columns, self._values, strict=True)
        ]
        if reshaped:
            self.order = self._visible()
            self.endResetModel()
            if self._arranged is not None:
                self._arrange()  # there may be new rows
        elif self._typed_row is not None and self._plain == was_plain:
            # Painting every cell while the model retrains would stall the window.
            self.dataChanged.emit(
                self.index(self._typed_row, 0), self.index(self._typed_row, len(columns) - 1)
            )
        else:
            if len(self.order):
                self.dataChanged.emit(self.index(0, 0), self.index(len(self.order) - 1, len(columns) - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(columns) - 1)

    def column_at(self, section: int) -> Column:
        return self.columns[section]

    def ids(self, rows: list[int]) -> list[int]:
        return self._ids[self.order[rows]].tolist()

    def show_view(self, view: str) -> None:
        self.view = view
        self._reset(self._arranged)

    def count(self, view: str) -> int:
        return int(self._in_view[view].sum())

    def filter(self, text: str) -> None:
        self._filter = text.strip().casefold()
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        name = self.columns[column].name if 0 <= column < len(self.columns) else ""
        self._sorting = name, order == Qt.SortOrder.AscendingOrder
        self._arrange()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.order)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, EDIT, ALIGNMENT, TOOLTIP, _COLOUR, _FONT) or self.history is None:
            return None
        position, column = self.order[index.row()], self.columns[index.column()]
        if role == ALIGNMENT:
            return RIGHT if column.kind == Kind.NUMERIC else None
        if role == _COLOUR:
            counts = self.history.used[position] or self.view != "all"
            return (
                None
                if counts and column.role not in (Role.AFTERWARDS, Role.IGNORED)
                else QColor(colours().faint)
            )
        if role == _FONT:
            return self._struck if self._ids[position] in self.history.left_out else None
        value = self._values[index.column()][position]
        if role == EDIT and column.kind == Kind.NUMERIC:
            return number_to_edit(value)
        text = _text(value, column, self._plain[index.column()])
        return tooltip(self.status(position) or text) if role == TOOLTIP else text

    def status(self, position: int) -> str:
        """Why this row of `records` does not count, if it does not."""
        assert self.history
        reason = self.history.left_out.get(self._ids[position], "")
        state = self.states[position]
        return "" if state == Stage.FINISHED else say(f"history_page.why.{state}", reason=reason)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return (
                self._row_label(self.order[section])
                if role == DISPLAY and section < len(self.order)
                else None
            )
        if section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == DISPLAY:
            return " ".join(column.name.split())
        if role == SUBTITLE:
            return str(role_name(column.role))
        if role == TOOLTIP:
            return tooltip(f"{column.name}\n{column.reason or ''}".strip())
        return RIGHT if role == ALIGNMENT and column.kind == Kind.NUMERIC else None

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        if self.history is None or value == self.data(index, EDIT):
            return False
        column, (row,) = self.columns[index.column()], self.ids([index.row()])
        try:
            history = with_value(self.history, row, column.name, _typed(value.strip(), column))
        except SeedeskError as error:
            self.refused.emit(say("history_page.unchanged", cause=str(error)))
            return False
        self._typed_row = index.row()
        self._session.edit(say("history_page.edit", column=column.name), history=history)
        self._typed_row = None
        return True

    def longest_label(self) -> str:
        """Of the rows. Only those left out have more than their number."""
        labels = map(self._row_label, self.order[:_LABELS_MEASURED]) if self.view == "left_out" else ()
        return max([str(self._ids.max(initial=0)), *labels], key=len)

    def _row_label(self, position: int) -> str:
        """Among the rows left out, with the reason."""
        row, state = self._ids[position], self.states[position]
        if self.view != "left_out" or state not in VIEWS[self.view] or not self.history:
            return str(row)
        reason = self.history.left_out.get(row) or say(f"history_page.short.{state}")
        return f"{row}   {reason[:_LONGEST_REASON]}"

    def _arrange(self) -> None:
        cells = list(zip(self.columns, self._values, strict=True))
        ids, wanted, (by, rising) = self._ids, self._filter, self._sorting
        if cells and (wanted or by):
            self._arranging.start(
                lambda job: ids[arranged(cells, wanted, by, rising, job)], self._reset, self.refused.emit
            )
        else:
            self._arranging.cancel()
            self._reset(None)

    def _reset(self, ids: Integers | None) -> None:
        self.beginResetModel()
        self._arranged = ids
        self.order = self._visible()
        self.endResetModel()

    def _visible(self) -> Integers:
        if self._arranged is None:
            return np.flatnonzero(self._in_view[self.view])
        order = pd.Index(self._ids).get_indexer(pd.Index(self._arranged))
        order = order[order >= 0]
        return order[self._in_view[self.view][order]]


def _is_plain(column: Column, values: np.ndarray) -> bool:
    """Whether its numbers get no group marks: a year or an identifier would look odd as 2,019."""
    if column.kind != Kind.NUMERIC or column.part_set or column.role == Role.EFFORT:
        return False
    known = values[~np.isnan(values)]
    return not column.is_input or not len(known) or are_years(known.min(), known.max())


def _text(value: Any, column: Column, plain: bool) -> str:
    if pd.isna(value):
        return ""
    if column.kind == Kind.NUMERIC:
        if plain:
            return region().number(value, ".10g")
        return exact(round(value, 2) if abs(value) >= 0.1 else value)
    return moment_text(pd.Timestamp(value)) if column.kind == Kind.DATE else value


def _typed(text: str, column: Column) -> Any:
    if not text:
        return None
    if column.kind == Kind.NUMERIC:
        return typed_number(text)
    if column.kind == Kind.ORDINAL and text not in column.levels:
        raise SeedeskError(say("history_page.no-level", text=text, column=column.name))
    return typed_date(text) if column.kind == Kind.DATE else text
