"""The Compare methods tab: runs the comparison in the background and shows it as it grows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableView

from seedesk.common.messages import say
from seedesk.evaluation.comparison import candidates_beside, compare
from seedesk.evaluation.holdouts import in_time_order
from seedesk.evaluation.standings import MEASURES, Comparison, Standing, headings
from seedesk.evaluation.workers import useful_workers
from seedesk.history.history import History
from seedesk.ui.exporting import ask_to_export
from seedesk.ui.jobs import JobRunner
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.theme import SMALL, TIGHT
from seedesk.ui.widgets.basics import STRETCH, button, card, column, frame, label, row, stacked
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.job_progress import JobProgress
from seedesk.ui.widgets.table_views import TextTable
from seedesk.ui.widgets.views import View
from seedesk.wording.charts.method_errors import comparison_chart

_LEVEL = 0.8
# On two lines, so that the whole table fits a window 1280 wide.
_HEADERS = [*("\n".join(heading.rsplit(" ", 1)) for heading in headings()), ""]


class ComparePanel(View):
    USE_COLUMN = len(_HEADERS) - 1

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.runner = JobRunner(self)
        self.comparison: Comparison | None = None
        self._compared: History | None = None
        self._selected = ""
        """The title of the selected row, which moves as others arrive."""
        self.start_button = button("Compare methods", self.start, "primary")
        self._add = button("Open the history", partial(session.go_to, "History"))
        self.empty = EmptyState("", "", self.start_button, self._add)
        self.order = Segments("Order of testing", {True: "Time order", False: "Random folds"})
        self.order.chosen.connect(self._reorder)

        self.summary = label(wrap=True)
        self.running = JobProgress("Comparing", self.runner, self.cancel)
        self.again = button("Compare again", self.start, "quiet")
        self.export = button("Export…", self._ask_to_export, "quiet")
        self.export.setAccessibleName("Export the comparison")
        self.table = TextTable("Methods compared. Press Enter to use the selected one.")
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)  # it would join the lines
        self.table.selectionModel().selectionChanged.connect(self._explain)
        self.table.selectionModel().currentColumnChanged.connect(self._explain)
        self.table.activated.connect(lambda index: self.adopt(self._rows[index.row()]))
        self.plot = Plot("Error of each method")
        self.row_title, self.row_text = label("", "strong", wrap=True), label(wrap=True)
        self.column_text = label("", "small", wrap=True)
        words = column(self.row_title, self.row_text, self.column_text, spacing=TIGHT)
        views = stacked(frame(column((self.table, 1), words)), card(self.plot))
        self.shown = Segments("Show", {0: "Table", 1: "Chart"})
        self.shown.chosen.connect(views.setCurrentIndex)
        self._results = frame(column(self.summary, (views, 1), spacing=SMALL))
        self._stack = stacked(self.empty, self._results)
        self.setLayout(
            column(
                row(self.order, self.shown, STRETCH, self.running, self.export, self.again),
                (self._stack, 1),
                top=SMALL,
            )
        )
        self.runner.busy_changed.connect(self._show_buttons)
        session.changed.connect(self._drop_if_outdated)  # also while the tab is out of sight
        self._clear()

    @property
    def _rows(self) -> tuple[Standing, ...]:
        return self.comparison.rows if self.comparison else ()

    def start(self) -> None:
        history, choices = self.session.project.history, candidates_beside(self.session.project.model)
        self._compared, by_date = history, self.order.value and not self.order.isHidden()

        def grown(comparison: Comparison) -> None:
            self._show(comparison, say("comparison.running", done=len(comparison.rows), total=len(choices)))

        self.runner.start(
            lambda job: compare(history, choices, _LEVEL, by_date, useful_workers(), job, job.send),
            lambda comparison: self._show(comparison, comparison.summary),
            self._clear,
            grown,
        )
        grown(Comparison((), _LEVEL))
        self._stack.setCurrentWidget(self._results)
        self.table.setFocus()

    def cancel(self) -> None:
        self.runner.cancel()
        self.summary.setText(say("comparison.cancelled"))

    def adopt(self, chosen: Standing) -> None:
        if chosen.choice and not chosen.refusal:
            self.session.edit("change the method", model=chosen.choice)
            self.session.announced.emit(say("comparison.adopted", title=chosen.title))

    def depends_on(self) -> tuple[object, ...]:
        return self.session.project.model, self.session.project.history

    def refresh(self) -> None:
        self.order.setVisible(bool(in_time_order(self.session.project.history, 1)))
        self._fill_table()

    def _fill_table(self) -> None:
        in_use, selected, rows = self.session.project.model, self._selected, self._rows
        scrolled_to = self.table.verticalScrollBar().value()
        cells = [[*each.cells(_LEVEL), "In use" if each.choice == in_use else ""] for each in rows]
        self.table.show_rows(_HEADERS, cells, numeric=range(1, len(MEASURES) + 1), stretch=0)
        # As narrow as their words, to leave room for the methods' names.
        for j in range(1, len(MEASURES) + 1):
            words = [*_HEADERS[j].split("\n"), *(each[j] for each in cells)]
            self.table.setColumnWidth(
                j, round(1.15 * max(map(self.fontMetrics().horizontalAdvance, words))) + 20
            )
        self.table.setColumnWidth(self.USE_COLUMN, self.fontMetrics().horizontalAdvance("In use") + 24)
        for i, each in enumerate(rows):
            if each.choice not in (in_use, None) and not each.refusal:
                use = button("Use", partial(self.adopt, each), "quiet")
                use.setAccessibleName(f"Use {each.title}")
                use.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has Enter
                self.table.setIndexWidget(self.table.model().index(i, self.USE_COLUMN), use)
            if each.title == selected:
                self.table.selectRow(i)
        self.table.verticalScrollBar().setValue(scrolled_to)
        self._explain()

    def _reorder(self) -> None:
        if self.comparison:
            self.start()

    def _show(self, comparison: Comparison, summary: str) -> None:
        self.comparison = comparison
        self.summary.setText(summary)
        self.plot.show_chart(comparison_chart(comparison.rows))
        self._fill_table()

    def _show_buttons(self) -> None:
        self.again.setVisible(not self.runner.busy and self.comparison is not None)
        self.shown.setVisible(self.comparison is not None or self.runner.busy)
        self.export.setVisible(not self.runner.busy and bool(self._rows))

    def _explain(self) -> None:
        selected = [self._rows[i] for i in self.table.selected_rows()]
        self._selected = selected[0].title if selected else ""
        shown = next(iter(selected or self._rows), None)
        self.row_title.setText(shown.title if shown else "")
        self.row_text.setText(" ".join(shown.in_words(_LEVEL).splitlines()) if shown else "")
        at = self.table.currentIndex().column() - 1
        if selected and 0 <= at < len(MEASURES):
            self.column_text.setText(say(f"comparison.meaning.{list(MEASURES)[at]}"))
        else:
            self.column_text.setText(say("comparison.select-a-figure"))

    def _drop_if_outdated(self) -> None:
        if self._compared and not (self.session.document and self.session.project.history is self._compared):
            self._clear()

    def _clear(self, refusal: str = "") -> None:
        self.runner.cancel()
        self.comparison = self._compared = None
        self.table.show_rows(_HEADERS, [])
        title = say("comparison.failed" if refusal else "comparison.invitation")
        self._add.setVisible(bool(refusal))
        self.empty.say(title, refusal or say("comparison.invitation-advice"))
        self._show_buttons()
        self._stack.setCurrentWidget(self.empty)

    def _ask_to_export(self) -> None:
        if comparison := self.comparison:
            ask_to_export(self.session, self, "Methods compared", lambda: comparison.table)
