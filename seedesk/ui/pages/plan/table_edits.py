"""The edits of a plan's table that a spreadsheet has: sort, move, remove, clear, copy and paste."""

import csv
import io
from bisect import bisect_left
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from seedesk.common.messages import say
from seedesk.history.history import History
from seedesk.plans.plan import MOST_LINES
from seedesk.text.vocabulary import vocabulary
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.plan.cells import FIGURES, NAME
from seedesk.ui.pages.plan.table_model import work_on
from seedesk.ui.pages.plan.table_view import PlanTableView
from seedesk.ui.widgets.table_views import clipboard_text


class TableEdits:
    """Each touches only the lines that pass the filter."""

    def __init__(
        self, table: PlanTableView, add_pasted: Callable[[], None], announce: Callable[[str], None]
    ) -> None:
        self.table, self.cells, self._add_pasted, self._announce = table, table.cells, add_pasted, announce
        self._copying = JobRunner(table)
        self._copied_columns: list[int] = []
        self._copied: tuple[str, list[list[str]]] = "", []
        """The clipboard's text, and the same cells as they are typed."""

    def sort(self, by: int) -> None:
        """From the lowest, or from the highest if that is the order already. Blanks come last."""
        if by < 0:
            return
        ranks = {line: self.cells.rank(line, by) for line in self.cells.lines}
        known = [line for line, rank in ranks.items() if rank is not None]
        blank = [line for line, rank in ranks.items() if rank is None]
        order, key = sorted(known, key=ranks.__getitem__), "plan-table.sorted-up"
        if order + blank == self.cells.lines:
            order, key = sorted(known, key=ranks.__getitem__, reverse=True), "plan-table.sorted-down"
        title = " ".join(self.cells.headerData(by, Qt.Orientation.Horizontal).split())
        self.table.selectionModel().clear()
        self._reorder(say("plan-table.undo.sort", column=title), order + blank)
        self.table.select_lines(self.cells.lines[:1], by)
        self._announce(say(key, column=title))

    def move(self, step: int) -> None:
        chosen, order = set(self.table.selected_lines()), self.cells.lines[::-step]
        for i in range(1, len(order)):
            if order[i] in chosen and order[i - 1] not in chosen:
                order[i - 1], order[i] = order[i], order[i - 1]
        order, at = order[::-step], self.table.currentIndex().column()
        self._reorder(say("plan-table.undo.move", count=len(chosen)), order)
        self.table.select_lines(
            [place for place, line in zip(self.cells.lines, order, strict=True) if line in chosen], at
        )

    def _reorder(self, label: str, order: Sequence[int]) -> None:
        """The lines on show trade places, and any others stay where they are."""
        items, moved = self.cells.items, dict(zip(self.cells.lines, order, strict=True))
        self.cells.set_items(label, [items[moved.get(place, place)] for place in range(len(items))])

    def remove(self) -> None:
        if gone := set(self.table.selected_lines()):
            kept = [item for line, item in enumerate(self.cells.items) if line not in gone]
            self.table.clearSelection()
            self.cells.set_items(say("plan-table.undo.remove", count=len(gone)), kept)
            after = self.cells.lines[bisect_left(self.cells.lines, min(gone)) :]
            self.table.select_lines(after[:1] or self.cells.lines[-1:], NAME)

    def clear(self) -> None:
        """Lines that are selected whole are removed."""
        if self.table.selects_whole_lines():
            self.remove()
        else:
            self.cells.fill([(line, j, "") for line, j in self.table.selected_cells()])

    def copy(self) -> None:
        shown, columns = self.cells.shown, self.table.selected_columns()
        columns += self.table.folded if self.table.selects_whole_lines() else []
        rows = [self.cells.rows[i] for i in self.table.selected_rows()]

        def work() -> tuple[str, list[list[str]]]:
            typed = [
                [shown.text(row, j, to_edit=True) for j in columns] for row in rows if isinstance(row, int)
            ]
            return clipboard_text([[shown.text(row, j) for j in columns] for row in rows]), typed

        def done(copied: tuple[str, list[list[str]]]) -> None:
            QGuiApplication.clipboard().setText(copied[0])
            self._copied = QGuiApplication.clipboard().text(), copied[1]
            self._copied_columns = columns

        if rows:
            work_on(len(rows) * len(columns), self._copying, work, done, self.cells.refused.emit)

    def paste(self) -> None:
        """Cells with headings become new lines. Others go where the cursor is, as in a spreadsheet."""
        text, cells, spans = QGuiApplication.clipboard().text(), self.cells, self.table.spans()
        is_own = text == self._copied[0]
        block = self._copied[1] if is_own else _pasted_cells(text)
        if not (block and spans) or (not is_own and _are_headings(block[0], cells.typed.history)):
            self._add_pasted()
            return
        if len(block) == len(block[0]) == 1 and (chosen := self.table.selected_cells()):
            cells.fill([(line, j, block[0][0]) for line, j in chosen])
            return
        columns = [j for j in self.table.shown_columns() if j >= self.table.selected_columns()[0]]
        columns += [j for j in self.table.folded if j > columns[0]]
        if (
            is_own
            and self._copied_columns[0] == columns[0]
            and max(self._copied_columns) < cells.columnCount()
        ):
            columns = self._copied_columns  # others may have been folded or unfolded since
        # Rows from this table hold its figures, and rows from elsewhere do not.
        if not is_own and len(block[0]) != len(columns):
            columns = [j for j in columns if j not in FIGURES]
        lines = cells.lines_in(range(self.table.selected_rows()[0], len(cells.rows)))
        if len(block) > len(lines) and cells.sought:
            cells.refused.emit(say("plan-table.no-fit-filtered"))
        elif max(map(len, block)) > len(columns) or len(block) > MOST_LINES:
            cells.refused.emit(say("plan-table.no-fit"))
        else:
            lines += range(len(cells.items), len(cells.items) + len(block))
            rows = zip(lines, block, strict=False)
            cells.fill([(line, j, cell) for line, own in rows for j, cell in zip(columns, own, strict=False)])


def _pasted_cells(text: str) -> list[list[str]]:
    """Empty where the text is no block of cells, such as one huge line."""
    try:
        return [row or [""] for row in csv.reader(io.StringIO(text, newline=""), delimiter="\t")]
    except csv.Error:
        return []


def _are_headings(cells: Sequence[str], history: History) -> bool:
    # Low and High are also the levels of a rating.
    words = {word for its in vocabulary("plans")["lines"].values() for word in its} - {"low", "high"}
    names = {
        each.casefold() for each in (say("plan-table.titles.name"), *(each.name for each in history.inputs))
    }
    return not (words | names).isdisjoint(cell.strip().casefold() for cell in cells)
