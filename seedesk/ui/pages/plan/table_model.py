"""The plan's items as an editable Qt table: the name, what was worked out, then the drivers."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.history.columns import Column, Kind
from seedesk.plans.items import Item
from seedesk.ui.pages.plan.cells import cell_text, with_cell
from seedesk.ui.session import Session
from seedesk.ui.theme import colours
from seedesk.ui.widgets.basics import tooltip
from seedesk.ui.widgets.table_views import ALIGNMENT, DISPLAY, NO_PARENT, RIGHT, TOOLTIP, Index
from seedesk.wording.answers import line_ends
from seedesk.wording.display import Display
from seedesk.wording.tables import share

NAME, FIRST_DRIVER = 0, 4
_EDIT, _COLOUR = Qt.ItemDataRole.EditRole.value, Qt.ItemDataRole.ForegroundRole.value
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class PlanTable(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.items: Sequence[Item] = ()
        self._drivers: list[Column] = []
        self._figures: Estimate | None = None
        self._headers = ["Item", "Median", "Range", "Share of risk"]

    def show_items(self, items: Sequence[Item], drivers: list[Column]) -> bool:
        """Returns whether the table has another shape now. If not, the selection and any editor stay."""
        reshaped = len(items) != len(self.items) or drivers != self._drivers
        if reshaped:
            self.beginResetModel()
        self.items, self._drivers = items, drivers
        if reshaped:
            self.endResetModel()
        else:
            self._changed(NAME, self.columnCount() - 1)
        return reshaped

    def show_figures(self, figures: Estimate | None) -> None:
        self._figures = figures
        if figures:
            self._headers[2] = say("display.range", level=figures.level)
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 2, 2)
        self._changed(NAME + 1, FIRST_DRIVER - 1)

    def driver_at(self, column: int) -> Column | None:
        return self._drivers[column - FIRST_DRIVER] if column >= FIRST_DRIVER else None

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.items)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return FIRST_DRIVER + len(self._drivers)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _READ_ONLY if NAME < index.column() < FIRST_DRIVER else _EDITABLE

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == ALIGNMENT:
            return RIGHT if self._is_number(index.column()) else None
        if role == _COLOUR:
            return QColor(colours().accent) if NAME < index.column() < FIRST_DRIVER else None
        if role == TOOLTIP:
            return tooltip(self._text(index.row(), index.column(), False))
        return self._text(index.row(), index.column(), role == _EDIT) if role in (DISPLAY, _EDIT) else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= self.columnCount():
            return None
        if role == DISPLAY:
            return driver.name if (driver := self.driver_at(section)) else self._headers[section]
        return RIGHT if role == ALIGNMENT and self._is_number(section) else None

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        return value != self.data(index, _EDIT) and self.fill([(index.row(), index.column(), value)])

    def fill(self, cells: Sequence[tuple[int, int, str]]) -> bool:
        """Each is a row, a column and its text. All are set in one step, or none. New rows are added."""
        items = list(self.items)
        items += [Item()] * (max((row for row, _, _ in cells), default=-1) + 1 - len(items))
        try:
            for row, column, text in cells:
                if driver := self.driver_at(column):
                    items[row] = with_cell(items[row], self._session.project.history, driver, text)
                elif column == NAME:
                    items[row] = replace(items[row], name=text.strip())
        except SeedeskError as error:
            self.refused.emit(say("plans.unchanged", problem=error))
            return False
        self._session.edit("edit the plan", plan=replace(self._session.project.plan, items=tuple(items)))
        return True

    def _text(self, row: int, column: int, to_edit: bool) -> str:
        item = self.items[row]
        if driver := self.driver_at(column):
            return cell_text(item, driver, to_edit)
        if column == NAME:
            return item.name if to_edit else item.name or say("plans.unnamed-item", number=row + 1)
        # Figures never stand beside an item other than the one that they were worked out for.
        figures = self._figures
        if figures and row < len(figures.lines) and figures.plan.items[row] is item:
            display, line = Display.of(figures), figures.lines[row]
            cells = display.effort(line.median), display.span(*line_ends(line), False), share(line.risk_share)
            return str(cells[column - 1])
        return ""

    def _is_number(self, column: int) -> bool:
        driver = self.driver_at(column)
        return driver.kind == Kind.NUMERIC if driver else column != NAME

    def _changed(self, first: int, last: int) -> None:
        if self.items:
            self.dataChanged.emit(self.index(0, first), self.index(len(self.items) - 1, last))
