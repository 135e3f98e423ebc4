"""The History page: finished work, and beside it what is under way, open or left out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QSplitter

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import Message, say
from seedesk.common.units import TIME_UNITS
from seedesk.estimates.final_rows import forgetting_rows
from seedesk.history.columns import Column
from seedesk.history.edits import brought_back, leaving_out, with_project
from seedesk.history.notices import Notice
from seedesk.history.overview import is_routine, overview, plotted_size
from seedesk.importing.checks import data_notices
from seedesk.project.deleting import without_traces
from seedesk.text.headings import heading
from seedesk.ui.exporting import ask_to_export
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.estimate.batch_dialog import estimate_batch
from seedesk.ui.pages.history.header import RoleHeader, RowHeader
from seedesk.ui.pages.history.table_model import VIEWS, HistoryTable
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, WIDE
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, column, frame, menu_button, row, stacked
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog, show_error
from seedesk.ui.widgets.inline_messages import Banner, EmptyState
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.level_delegate import LevelDelegate
from seedesk.ui.widgets.table_views import TableView
from seedesk.ui.widgets.views import View, page_layout
from seedesk.wording.charts.history import history_chart

_CELLS_MEASURED = 120
"""To fit the columns. More would stall the window on a wide export."""


class HistoryPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._size: Column | None = None
        self._overview, self._document = "", session.document
        self._checked: object = None
        """The history that the size and the overview are of."""
        self._plotted: object = None
        self._checking = JobRunner(self)
        self.rows = HistoryTable(session)
        self.table = self._table()
        self.plot, self.notices = Plot("Effort against size"), Banner(most=1)
        self.summary = ShortLabel(look="muted")
        self.estimate = button("Estimate these", partial(estimate_batch, session, self), "primary")
        self.views = Segments("Show", {view: say(f"history_page.view.{view}", count=0) for view in VIEWS})
        self.views.chosen.connect(self.rows.show_view)
        self.filter = QLineEdit()
        self.filter.setAccessibleName("Filter the rows")
        self.filter.setPlaceholderText("Filter")
        self.filter.setClearButtonEnabled(True)
        self.filter.setFixedWidth(160)
        self.filter.textChanged.connect(self.rows.filter)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Find), self).activated.connect(self.filter.setFocus)
        self.add = button("Add a project", self._add)
        self.leave_out, self.delete = button("Leave out…", self._leave_out), button("Delete", self._delete)
        self.rows.refused.connect(partial(show_error, self))
        self.rows.modelReset.connect(self._selection_changed)
        self.rows.modelReset.connect(self._show_views)

        command = session.command_wanted.emit
        spreadsheet: dict[str, Callable[[], object]] = {
            "Reload": partial(command, "reload"),
            "Reload from another file…": partial(command, "reload_from"),
            "Export the history…": self._ask_to_export,
        }
        tools = [
            self.estimate,
            button("Review…", partial(command, "review")),
            button("Change columns…", partial(command, "columns")),
            menu_button("Spreadsheet", spreadsheet),
        ]
        self._halves = halves = QSplitter()
        halves.setHandleWidth(MEDIUM)
        halves.addWidget(self.table)
        halves.addWidget(frame(column(self.plot, margin=SMALL), "card"))
        editing = row(self.views, self.filter, STRETCH, self.leave_out, self.delete, self.add)
        self.empty = EmptyState(
            say("reference.no-rows"),
            say("reference.no-rows-advice"),
            button("Add a project", self._add, "primary"),
            button("Bring in a spreadsheet…", partial(command, "reload_from")),
        )
        self._stack = stacked(frame(column(self.summary, editing, (halves, 1), spacing=MEDIUM)), self.empty)
        self.setLayout(page_layout("History", [*tools], (self._stack, 1), self.notices))

    def first_stop(self) -> TableView:
        return self.table

    def seek(self, name: str) -> None:
        self.filter.setText(name)

    def depends_on(self) -> tuple[object, ...]:
        return (self.session.project.history,)

    def refresh(self) -> None:
        history, old = self.session.project.history, self.rows.history
        fresh = (
            old is None or {*old.records} != {*history.records} or self._document is not self.session.document
        )
        if fresh:
            self._overview, self._document = "", self.session.document
            self.rows.clear()
            self.filter.clear()
            self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
            self.rows.view = "finished" if history.used.any() and not history.used.all() else "all"
        self.rows.show_history(history)
        self._stack.setCurrentIndex(history.records.empty)
        self.add.setText(say(f"history_page.add.{history.items}"))
        if fresh:
            self.table.fit_columns(rows=min(30, 1 + _CELLS_MEASURED // len(self.rows.columns)))
            self._share_width()
        self._show_views()
        self._selection_changed()

        def show(found: tuple[Message, Column | None, list[Notice]]) -> None:
            if history is self.session.project.history:
                self._checked, self._overview, self._size = history, str(found[0]), found[1]
                cautions = [notice for notice in found[2] if not is_routine(notice)]
                review = "Review…", partial(self.session.command_wanted.emit, "review")
                self.notices.tell(cautions, action=lambda _: review)
                self._selection_changed()

        self._checking.start(
            lambda job: (overview(history), plotted_size(history), data_notices(history)),
            show,
            lambda message: self.notices.tell([Notice.worded("refused", message)], "danger"),
        )

    def _share_width(self) -> None:
        """The table ends with a whole column, and the plot gets the rest: at least a quarter."""
        whole, header = self.width() - 2 * WIDE - MEDIUM, self.table.horizontalHeader()
        beside = self.table.verticalHeader().sizeHint().width() + LARGE
        edges = (beside + header.sectionPosition(j) + header.sectionSize(j) for j in range(header.count()))
        width = max([whole * 2 // 5, *(edge for edge in edges if edge <= whole * 3 // 4)])
        self._halves.setSizes([width, whole - width])

    def _show_views(self) -> None:
        """Only those that have rows, and none while all work is finished."""
        counts = {view: self.rows.count(view) for view in VIEWS}
        for view, choice in self.views.buttons.items():
            choice.setText(say(f"history_page.view.{view}", count=counts[view]))
            choice.setVisible(counts[view] > 0 or view == self.rows.view)
        self.estimate.setVisible(self.rows.view == "open" and counts["open"] > 0)
        self.views.show_value(self.rows.view)
        self.views.setVisible(counts["finished"] < counts["all"] or self.rows.view not in ("all", "finished"))

    def _table(self) -> TableView:
        table = TableView("History")
        table.setHorizontalHeader(RoleHeader())
        table.setVerticalHeader(
            RowHeader(self.rows.longest_label, table.verticalHeader().defaultSectionSize())
        )
        table.setModel(self.rows)
        table.setItemDelegate(LevelDelegate(table, self.rows.column_at))
        table.setSortingEnabled(True)
        table.selectionModel().selectionChanged.connect(self._selection_changed)
        return table

    def _selection_changed(self) -> None:
        if (history := self.rows.history) is None:
            return
        rows = self.table.selected_rows()
        positions = self.rows.order[rows].tolist()
        for each in (self.leave_out, self.delete):
            each.setVisible(bool(rows))
        self.leave_out.setText("Bring back" if self._all_left_out() else "Leave out…")
        words = (
            self._overview
            if self.rows.view in ("all", "finished")
            else say(f"history_page.about.{self.rows.view}")
        )
        if self.filter.text().strip():
            words = say("history_page.matching", count=len(self.rows.order))
        self.summary.setText((self.rows.status(positions[0]) if len(rows) == 1 else "") or words)
        # Not in the same turn as an edit, when the table is painted too.
        if self._checked is history and self._plotted != (history, positions):
            self._plotted = history, positions
            self.plot.show_chart(history_chart(history, self._size, positions))

    def _selected(self) -> list[int]:
        return self.rows.ids(self.table.selected_rows())

    def _all_left_out(self) -> bool:
        ids = self._selected()
        return bool(ids) and all(each in self.session.project.history.left_out for each in ids)

    def _add(self) -> None:
        self.filter.clear()
        self.table.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
        self.rows.show_view("all")
        self.session.edit("add a row", history=with_project(self.session.project.history, {}))
        cell = self.rows.index(self.rows.rowCount() - 1, 0)
        self.table.setCurrentIndex(cell)
        self.table.scrollTo(cell)
        self.table.edit(cell)

    def _delete(self) -> None:
        ids, history = self._selected(), self.session.project.history
        saved = forgetting_rows(history, self.session.project.saved, ids)
        history, recipe = without_traces(history, self.session.project.recipe, ids)
        self.session.edit("delete rows", history=history, recipe=recipe, saved=saved)
        self.session.announced.emit(say(f"history_page.deleted.{history.items}", count=len(ids)))

    def _leave_out(self) -> None:
        ids, history = self._selected(), self.session.project.history
        if self._all_left_out():
            self.session.edit("bring back", history=brought_back(history, ids))
            return
        reason = QLineEdit()
        reason.setPlaceholderText("Cancelled halfway, recorded wrongly…")

        def confirmed() -> None:
            if not reason.text().strip():
                raise SeedeskError(say("history_page.give-reason"))
            self.session.edit("leave out", history=leaving_out(history, ids, reason.text().strip()))

        advice = say("history_page.leave-out-advice")
        title = say(f"history_page.leave-out.{history.items}", count=len(ids))
        open_dialog(FormDialog(self, title, advice, {"Reason": reason}, "Leave out", confirmed))

    def _ask_to_export(self) -> None:
        """The rows that count, so that importing the file gives the same history."""
        history, names = self.session.project.history, {}
        said = heading(history.effort)
        # A log's Duration, or a tracker's seconds that are hours by now, would not be known again.
        if history.unit in TIME_UNITS and not (said.about_effort and said.unit == history.unit):
            names[history.effort] = say("history_page.exported-effort", unit=history.unit)
        ask_to_export(self.session, self, "History", lambda: history.table.rename(columns=names))
