"""The view of a plan's table. It paints its own cells, to keep the names and the total in view."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import product

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QItemSelectionRange,
    QModelIndex,
    QPoint,
    QRect,
    Qt,
)
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView, QToolTip, QWidget

from seedesk.ui.pages.plan.cells import FIGURES, FIRST_DRIVER, GROUP, NAME, Row
from seedesk.ui.pages.plan.table_model import PlanTable
from seedesk.ui.theme import SMALL, colours
from seedesk.ui.widgets.level_delegate import LevelDelegate
from seedesk.ui.widgets.table_views import LEFT, RIGHT, TOOLTIP, Index, TableView

_Move = QTableView.CursorAction
_PADDING = 9
"""As in the header's style."""
_MOST_SHOWN = 200
"""Characters: laying out a longer text is slow."""
_LEAST_WIDTHS, _WIDEST = {NAME: 150, GROUP: 70}, 280


class _Header(QHeaderView):
    def __init__(self, table: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._sideways = table.horizontalScrollBar()
        self.setSectionsClickable(True)
        self.setDefaultAlignment(LEFT)
        self.setProperty("look", "small")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colours().border))
            if self.offset():
                names = QRect(0, 0, self.sectionSize(NAME), self.height())
                painter.fillRect(names, QColor(colours().card))
                self.paintSection(painter, names, NAME)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().x() < self.sectionSize(NAME):
            self._sideways.setValue(0)
        super().mousePressEvent(event)


class PlanTableView(TableView):
    def __init__(self, cells: PlanTable) -> None:
        super().__init__("Lines of the plan")
        self.cells = cells
        self.folded: list[int] = []
        """The columns that are hidden only for want of room. Copying and pasting still reach them."""
        self._fitted: tuple[list[str], int] = [], 0
        self._needed: dict[int, int] = {}
        """By column, the width that its text took when it was last fitted."""
        self.setHorizontalHeader(_Header(self))
        self.setModel(cells)
        # Given the table's, the header asks for the flags of every selected cell each time it is painted.
        self.horizontalHeader().setSelectionModel(QItemSelectionModel(cells, self))
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setItemDelegate(LevelDelegate(self, lambda column: cells.typed.source(column)))
        self.itemDelegate().closeEditor.connect(self._go_down)
        cells.layoutChanged.connect(self._drop_lost_editor)
        for changed in (self.selectionModel().selectionChanged, self.selectionModel().currentChanged):
            changed.connect(self.redraw)

    def redraw(self) -> None:
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def finish_typing(self) -> None:
        """A button takes no focus, so an editor would stay open while other lines move under it."""
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def spans(self) -> list[QItemSelectionRange]:
        """With nothing selected, as after Tab into the table, the cell of the cursor."""
        at = self.currentIndex()
        return super().spans() or ([QItemSelectionRange(at)] if at.isValid() else [])

    def selected_lines(self) -> list[int]:
        return self.cells.lines_in(self.selected_rows())

    def selected_cells(self) -> set[tuple[int, int]]:
        """Each is a line's place and a column."""
        found, shown = set[tuple[int, int]](), self.shown_columns()
        for span in self.spans():
            lines = self.cells.lines_in(range(span.top(), span.bottom() + 1))
            found.update(product(lines, [j for j in shown if span.left() <= j <= span.right()]))
        return found

    def selects_whole_lines(self) -> bool:
        shown, spans = self.shown_columns(), self.spans()
        return all(span.left() <= shown[0] and span.right() >= shown[-1] for span in spans)

    def select_lines(self, lines: Sequence[int], column: int) -> None:
        places, selection = {line: i for i, line in enumerate(self.cells.rows)}, QItemSelection()
        for index in (self.cells.index(places[line], column) for line in lines):
            selection.select(index, index)
        if lines:
            self.setCurrentIndex(selection.at(0).topLeft())
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def fit_columns(self, rows: int = 12) -> None:
        """To the first rows and the total. While the lines and columns stay, so do the user's widths.

        But a column widens when an edit makes its text longer than any before.
        """
        cells, columns = self.cells, self.shown_columns()
        titles = [*map(cells.typed.title, columns)]
        count = len(cells.items) if cells.current else self._fitted[1] if titles == self._fitted[0] else 0
        afresh, self._fitted = (titles, count) != self._fitted, (titles, count)
        sample = [*cells.rows[:rows], *cells.rows[-1:], *cells.lines_in(self.selected_rows()[:1])]
        for j in columns:
            if (needed := self._width_for(sample, j)) > self._needed.get(j, 0) or afresh:
                least = max(_LEAST_WIDTHS.get(j, 60), self.horizontalHeader().sectionSizeHint(j))
                self.setColumnWidth(j, max(needed, least if afresh else self.columnWidth(j)))
                self._needed[j] = needed
        self.redraw()

    def fold_to_fit(self, spare: Sequence[int], width: int) -> None:
        """Hides these columns, from the last, until the rest fit. That of the cursor stays."""
        room, self.folded = width - 2 * self.frameWidth() - self.verticalScrollBar().sizeHint().width(), []
        for j in reversed(spare):
            if self.horizontalHeader().length() > room and j != self.currentIndex().column():
                self.setColumnHidden(j, True)
                self.folded.insert(0, j)

    def _width_for(self, rows: Sequence[Row], column: int) -> int:
        bold = self.font()
        bold.setBold(True)
        of_line, of_sum, widest = self.fontMetrics(), QFontMetrics(bold), 0
        for row in rows:
            if text := self.cells.text(row, column)[:_MOST_SHOWN]:
                widest = max(widest, (of_line if isinstance(row, int) else of_sum).horizontalAdvance(text))
        return min(widest + 2 * _PADDING + 2, _WIDEST)

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab from a cell that is being typed goes on to the next that can be, unless it was refused."""
        if action not in (_Move.MoveNext, _Move.MovePrevious):
            return super().moveCursor(action, modifiers)
        at, columns = self.currentIndex(), [j for j in self.shown_columns() if j not in FIGURES]
        if at.column() not in columns or not self.cells.accepted:
            return at
        down, place = divmod(
            columns.index(at.column()) + (1 if action == _Move.MoveNext else -1), len(columns)
        )
        return self._line_near(at.row(), down).siblingAtColumn(columns[place])

    def scrollTo(
        self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible
    ) -> None:
        """Also out from under the names and the total."""
        super().scrollTo(index, hint)
        cell, sideways = self.visualRect(index), self.horizontalScrollBar()
        if index.isValid():
            sideways.setValue(sideways.value() - max(self.columnWidth(NAME) - cell.left(), 0))
            self._lift_above_total(cell)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A caution that appears above the table must not push the line in hand out of view."""
        super().resizeEvent(event)
        at, before = self.currentIndex(), event.oldSize().height()
        if at.isValid() and event.size().height() < before and 0 <= self.visualRect(at).top() < before:
            self._lift_above_total(self.visualRect(at))

    def _lift_above_total(self, cell: QRect) -> None:
        down = self.verticalScrollBar()
        down.setValue(down.value() + max(cell.bottom() + 1 - self._total_top(), 0))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a name or the total first scrolls to where that cell really is."""
        if event.position().x() < self.columnWidth(NAME):
            self.horizontalScrollBar().setValue(0)
        if event.position().y() >= self._total_top():
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
        super().mousePressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        row = self.rowAt(event.y()) if event.y() < self._total_top() else -1
        column = NAME if event.x() < self.columnWidth(NAME) else self.columnAt(event.x())
        QToolTip.showText(event.globalPos(), self.cells.index(row, column).data(TOOLTIP) or "", self)
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        total, width = len(self.cells.rows) - 1, self.viewport().width()
        last = self.rowAt(self.viewport().height() - 1)
        rows = range(max(self.rowAt(0), 0), last if last >= 0 else total)
        lefts = {j: self.columnViewportPosition(j) for j in self.shown_columns() if j != NAME}
        lefts = {j: left for j, left in lefts.items() if -self.columnWidth(j) < left < width} | {NAME: 0}
        with QPainter(self.viewport()) as painter:
            for row in rows:
                self._paint_row(painter, row, self.rowViewportPosition(row), lefts)
            self._paint_cuts(painter)
            if total >= 0:
                self._paint_row(painter, total, self._total_top(), lefts)
            painter.setPen(QColor(colours().border))
            painter.drawLine(0, self._total_top(), width, self._total_top())
            if self.horizontalScrollBar().value():
                painter.drawLine(self.columnWidth(NAME), 0, self.columnWidth(NAME), self.viewport().height())

    def _paint_row(self, painter: QPainter, row: int, top: int, lefts: dict[int, int]) -> None:
        cells, c, font, at = self.cells, colours(), self.font(), self.currentIndex()
        line = cells.rows[row]
        item = cells.items[line] if isinstance(line, int) else None
        font.setBold(item is None)
        painter.setFont(font)
        metrics, is_cut = painter.fontMetrics(), bool(cells.past_cut(line))
        selected = {
            j
            for span in self.spans()
            if span.top() <= row <= span.bottom()
            for j in range(span.left(), span.right() + 1)
        }
        plain, height = c.card if item else c.window, self.rowHeight(row)
        painter.fillRect(0, top, self.viewport().width(), height, QColor(plain))
        for column, left in lefts.items():
            cell, cautions = QRect(left, top, self.columnWidth(column), height), cells.cautions(line, column)
            painter.fillRect(cell, QColor(c.accent_wash if column in selected else plain))
            if cautions:
                corner = cell.topRight() + QPoint(1, 0)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(c.highlight))
                painter.drawPolygon([corner, corner - QPoint(7, 0), corner + QPoint(0, 7)])
            is_unused = item and item.effort and column >= FIRST_DRIVER
            ink = c.muted if is_cut else c.accent if column in FIGURES else c.text
            painter.setPen(QColor(c.faint if is_unused else ink))
            room, text = cell.adjusted(_PADDING, 0, -_PADDING, 0), cells.text(line, column)[:_MOST_SHOWN]
            text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, RIGHT if cells.typed.is_number(column) else LEFT, text)
            if (row, column) == (at.row(), at.column()) and self.hasFocus():
                painter.setPen(QColor(c.accent))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(cell.adjusted(0, 0, -1, -1))

    def _paint_cuts(self, painter: QPainter) -> None:
        """Each is above the first line on show that does not fit, with a tag that names its limit."""
        cells, font, width, c = self.cells, self.font(), self.viewport().width(), colours()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        painter.setFont(font)
        painter.setPen(QColor(c.card))
        limits: dict[int, list[str]] = {}
        for cut in cells.cuts:
            if below := cells.lines[bisect_left(cells.lines, cut.lines_above) :]:
                limits.setdefault(cells.rows.index(below[0]), []).append(cut.tag)
        for row, tags in limits.items():
            y, text = self.rowViewportPosition(row), " · ".join(tags)
            tag = painter.fontMetrics().boundingRect(text).adjusted(-SMALL, 0, SMALL, 0)
            tag.moveTopRight(QPoint(width - 1, y - (tag.height() // 2 if row else 0)))
            for shape in (QRect(0, y - 1, width, 2), tag):
                painter.fillRect(shape, QColor(c.highlight))
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)

    def _drop_lost_editor(self) -> None:
        """Qt would stay in its editing state, and open no editor again, once the edited line is gone."""
        if not self.currentIndex().isValid():
            self.reset()

    def _total_top(self) -> int:
        total = len(self.cells.rows) - 1
        return min(self.rowViewportPosition(total), self.viewport().height() - self.rowHeight(total))

    def _line_near(self, row: int, step: int) -> QModelIndex:
        """The next line in this direction, past any subtotal, or else this one."""
        rows = range(row + step, len(self.cells.rows) if step > 0 else -1, step) if step else ()
        return self.cells.index(next((i for i in rows if isinstance(self.cells.rows[i], int)), row), NAME)

    def _go_down(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """After Enter, unless what was typed was refused."""
        at = self.currentIndex()
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache and self.cells.accepted:
            self.setCurrentIndex(self._line_near(at.row(), 1).siblingAtColumn(at.column()))
