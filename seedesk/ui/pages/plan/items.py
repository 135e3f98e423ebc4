"""The plan's items: their table, and the ways to add and remove them."""

import csv
import io
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QTableView

from seedesk.common.messages import say
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import read_new_projects
from seedesk.importing.sources import Pasted, Source
from seedesk.plans.items import Item, items_of
from seedesk.ui.imports import SPREADSHEETS
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.plan.table_model import FIRST_DRIVER, NAME, PlanTable
from seedesk.ui.session import Session
from seedesk.ui.theme import SMALL
from seedesk.ui.widgets.basics import ShortLabel, button, column, menu_button, row
from seedesk.ui.widgets.dialogs import choose_file
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.ui.widgets.level_delegate import LevelDelegate
from seedesk.ui.widgets.table_views import TableView
from seedesk.ui.widgets.views import View

MOST_ITEMS = 2000
_HINT = "A blank driver is not known. Type an uncertain number as low / likely / high."


class _Sheet(TableView):
    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab from a cell that is being typed goes on to the next that can be."""
        index = super().moveCursor(action, modifiers)
        if NAME < index.column() < FIRST_DRIVER:
            if action == QTableView.CursorAction.MoveNext:
                return index.siblingAtColumn(FIRST_DRIVER)
            if action == QTableView.CursorAction.MovePrevious:
                return index.siblingAtColumn(NAME)
        return index


class PlanItems(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.messages = Banner(most=1)
        """About the last edit or import. The page places it, since an empty plan must show it too."""
        self.cells, self.table = PlanTable(session), _Sheet("Items of the plan")
        self.table.setModel(self.cells)
        self.table.setItemDelegate(LevelDelegate(self, self.cells.driver_at))
        self.cells.refused.connect(self._refuse)
        self._reading = JobRunner(self)
        self.duplicate = button("Duplicate", self._duplicate, "quiet")
        self.remove = button("Remove", self._remove, "quiet")
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        within = Qt.ShortcutContext.WidgetShortcut
        QShortcut(QKeySequence.StandardKey.Paste, self.table, self._paste_at_cursor, context=within)
        QShortcut(QKeySequence.StandardKey.Delete, self.table, self._clear_cells, context=within)
        tools = row(*self.adding_buttons(), self.duplicate, self.remove, (ShortLabel(_HINT, "small"), 1))
        self.setLayout(column(tools, (self.table, 1), margin=SMALL))

    def adding_buttons(self, look: str = "") -> list[QPushButton]:
        sources: dict[str, Callable[[], object]] = {
            "A spreadsheet…": lambda: choose_file(
                self, "Add items from a spreadsheet", SPREADSHEETS, self.read
            ),
            "Pasted cells, with their headings": self.add_pasted,
            "The Estimate page": lambda: self.add([self.session.project.item]),
            "The history’s open rows": self._add_unfinished,
        }
        return [button("Add an item", self._add_new, look), menu_button("Add from", sources)]

    def depends_on(self) -> tuple[object, ...]:
        return self.session.project.plan.items, self.session.project.history

    def refresh(self) -> None:
        project = self.session.project
        self.messages.tell([])
        if self.cells.show_items(project.plan.items, project.history.inputs):
            self.table.fit_columns(rows=8)
            for position, least in enumerate((170, 84, 140)):
                self.table.setColumnWidth(position, max(self.table.columnWidth(position), least))
        self._follow_selection()

    def add(self, items: Sequence[Item]) -> bool:
        before = self.session.project.plan.items
        if len(before) + len(items) > MOST_ITEMS:
            self._refuse(say("plans.too-many", most=MOST_ITEMS))
            return False
        self._set(say("plans.undo-add", count=len(items)), (*before, *items))
        self.table.setCurrentIndex(self.cells.index(len(before), NAME))
        self.table.setFocus()
        return True

    def read(self, source: Source) -> None:
        document, project = self.session.document, self.session.project
        if isinstance(source, Path):
            self.session.read_files.add(source)

        def work(job: Job) -> tuple[Sequence[Item], list[Notice]]:
            new = read_new_projects(source, project.history, project.recipe)
            return items_of(new.names, new.table, project.history), new.notices

        def done(result: tuple[Sequence[Item], list[Notice]]) -> None:
            if self.session.document is document and self.add(result[0]):
                self._tell(result[1], "info")

        self._reading.start(work, done, self._refuse)

    def add_pasted(self) -> None:
        self.read(Pasted(QGuiApplication.clipboard().text()))

    def _add_new(self) -> None:
        if self.add([Item()]):
            self.table.edit(self.table.currentIndex())

    def _add_unfinished(self) -> None:
        unfinished = self.session.project.history.unfinished
        if len(unfinished):
            self.read(unfinished)
        else:
            self._refuse(say("plans.none-open"))

    def _paste_at_cursor(self) -> None:
        """Cells with headings become new items. Others go where the cursor is, as in a spreadsheet."""
        text, at = QGuiApplication.clipboard().text(), self.table.currentIndex()
        lines = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
        headings = {driver.name.casefold() for driver in self.session.project.history.inputs}
        if not lines or not at.isValid() or any(cell.strip().casefold() in headings for cell in lines[0]):
            self.add_pasted()
            return
        columns = list(range(at.column(), self.cells.columnCount()))
        # Rows copied from this table hold its figures, and rows from elsewhere do not.
        if len(lines[0]) != len(columns):
            columns = [each for each in columns if each == NAME or each >= FIRST_DRIVER]
        if max(map(len, lines)) > len(columns) or at.row() + len(lines) > MOST_ITEMS:
            self._refuse(say("plans.no-fit"))
            return
        self.cells.fill(
            [
                (at.row() + i, j, cell)
                for i, line in enumerate(lines)
                for j, cell in zip(columns, line, strict=False)
            ]
        )

    def _clear_cells(self) -> None:
        self.cells.fill([(each.row(), each.column(), "") for each in self.table.selectedIndexes()])

    def _duplicate(self) -> None:
        self.add([self.cells.items[each] for each in self.table.selected_rows()])

    def _remove(self) -> None:
        gone = set(self.table.selected_rows())
        kept = tuple(item for i, item in enumerate(self.cells.items) if i not in gone)
        self._set(say("plans.undo-remove", count=len(gone)), kept)
        self.table.setCurrentIndex(self.cells.index(min(*gone, len(kept) - 1), NAME))

    def _set(self, label: str, items: tuple[Item, ...]) -> None:
        self.session.edit(label, plan=self.session.project.plan.with_items(items))

    def _follow_selection(self) -> None:
        for each in (self.duplicate, self.remove):
            each.setEnabled(self.table.selectionModel().hasSelection())

    def _refuse(self, message: str) -> None:
        self._tell([Notice.worded("refused", message)], "danger")

    def _tell(self, notices: list[Notice], look: str) -> None:
        self.messages.tell(notices, look, ("Dismiss", lambda: self.messages.tell([])))
