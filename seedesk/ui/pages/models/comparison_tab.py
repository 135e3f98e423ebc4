"""The Compare methods tab: runs the comparison in the background and shows it as it grows."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTableView

from seedesk.evaluation.comparison import candidates_beside, compare
from seedesk.evaluation.standings import MEASURES, Comparison, Row
from seedesk.evaluation.workers import useful_workers
from seedesk.history.history import History
from seedesk.models.choice import ModelChoice
from seedesk.ui.exporting import ask_to_export
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.views import View
from seedesk.ui.plots.plot import Plot
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL
from seedesk.ui.widgets.basics import STRETCH, button, column, frame, label, row, scrolled
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.job_progress import JobProgress
from seedesk.ui.widgets.table_views import TextTable
from seedesk.wording.charts.comparison import comparison_chart

_LEVEL = 0.8
_INVITATION = (
    "Which method suits your projects?",
    "Each method estimates projects that it has not seen, with and without synthetic projects. "
    "You can keep working while it runs.",
)
# On two lines, so that the whole table fits a window 1280 wide.
_HEADERS = [
    "Method",
    *(measure.heading.replace(" ", "\n") for measure in MEASURES),
    "Against the\nfirst row",
    "",
]


class ComparePanel(View):
    USE_COLUMN = len(_HEADERS) - 1

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.runner = JobRunner(self)
        self.comparison: Comparison | None = None
        self._compared: History | None = None
        self._selected: ModelChoice | None = None
        self.start_button = button("Compare methods", self.start, "primary")
        self.empty = EmptyState(*_INVITATION, self.start_button)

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
        words = frame(column(self.row_title, self.row_text, self.column_text, STRETCH, margin=MEDIUM))
        details = frame(column(scrolled(words)), "card")
        below = row((frame(column(self.plot, margin=SMALL), "card"), 3), (details, 2), spacing=MEDIUM)
        self.plot.setMinimumHeight(225)
        top = row((self.summary, 1), self.running, self.export, self.again)
        self._results = frame(column(top, (self.table, 3), (below, 2), spacing=SMALL))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self._results)
        layout = column(self._stack)
        layout.setContentsMargins(0, SMALL, 0, 0)
        self.setLayout(layout)
        self.runner.busy_changed.connect(self._show_buttons)
        session.changed.connect(self._drop_if_outdated)  # also while the tab is out of sight

    @property
    def _rows(self) -> tuple[Row, ...]:
        return self.comparison.rows if self.comparison else ()

    def start(self) -> None:
        history, choices = self.session.project.history, candidates_beside(self.session.project.model)
        self._compared = history

        def grown(comparison: Comparison) -> None:
            self._show(comparison, f"Comparing… {len(comparison.rows)} of {len(choices)} done.")

        self.runner.start(
            lambda job: compare(history, choices, _LEVEL, useful_workers(), job, job.send),
            lambda comparison: self._show(comparison, comparison.summary),
            lambda reason: self._clear("The methods could not be compared", reason),
            grown,
        )
        grown(Comparison((), _LEVEL))
        self._stack.setCurrentWidget(self._results)
        self.table.setFocus()

    def cancel(self) -> None:
        self.runner.cancel()
        self.summary.setText("Cancelled. The table shows the methods that had finished.")

    def adopt(self, chosen: Row) -> None:
        if not chosen.refusal:
            self.session.edit("change the method", model=chosen.choice)
            self.session.announced.emit(f"Now using {chosen.title}")

    def depends_on(self) -> tuple[object, ...]:
        return (self.session.project.model,)

    def refresh(self) -> None:
        in_use, selected, rows = self.session.project.model, self._selected, self._rows
        scrolled_to = self.table.verticalScrollBar().value()
        cells = [
            [
                each.title,
                *(measure.text(each) for measure in MEASURES),
                each.verdict,
                "In use" * (each.choice == in_use),
            ]
            for each in rows
        ]
        self.table.show_rows(_HEADERS, cells, numeric=range(1, len(MEASURES) + 1), stretch=0)
        for j in range(
            1, len(MEASURES) + 1
        ):  # as narrow as their words, to leave room for the methods' names
            words = [*_HEADERS[j].split("\n"), *(each[j] for each in cells)]
            self.table.setColumnWidth(
                j, round(1.15 * max(map(self.fontMetrics().horizontalAdvance, words))) + 20
            )
        self.table.setColumnWidth(self.USE_COLUMN, self.fontMetrics().horizontalAdvance("In use") + 24)
        for i, each in enumerate(rows):
            if each.choice != in_use and not each.refusal:
                use = button("Use", partial(self.adopt, each), "quiet")
                use.setAccessibleName(f"Use {each.title}")
                use.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has Enter
                self.table.setIndexWidget(self.table.model().index(i, self.USE_COLUMN), use)
            if each.choice == selected:
                self.table.selectRow(i)
        self.table.verticalScrollBar().setValue(scrolled_to)
        self._explain()

    def _show(self, comparison: Comparison, summary: str) -> None:
        self.comparison = comparison
        self.summary.setText(summary)
        self.plot.show_chart(comparison_chart(comparison.rows))
        self.refresh()

    def _show_buttons(self) -> None:
        self.again.setVisible(not self.runner.busy)
        self.export.setVisible(not self.runner.busy and bool(self._rows))

    def _explain(self) -> None:
        selected = [self._rows[i] for i in self.table.selected_rows()]
        self._selected = selected[0].choice if selected else None
        shown = next(iter(selected or self._rows), None)
        self.row_title.setText(shown.title if shown else "")
        self.row_text.setText(shown.in_words(_LEVEL) if shown else "")
        at = self.table.currentIndex().column() - 1
        if selected and 0 <= at < len(MEASURES):
            self.column_text.setText(f"{MEASURES[at].heading}: {MEASURES[at].meaning}")
        else:
            self.column_text.setText("Select a figure in the table to see what it means.")

    def _drop_if_outdated(self) -> None:
        if self._compared and not (self.session.document and self.session.project.history is self._compared):
            self._clear(*_INVITATION)

    def _clear(self, title: str, advice: str) -> None:
        self.runner.cancel()
        self.comparison = self._compared = None
        self.table.show_rows(_HEADERS, [])
        self.empty.say(title, advice)
        self._stack.setCurrentWidget(self.empty)

    def _ask_to_export(self) -> None:
        if comparison := self.comparison:
            ask_to_export(self.session, self, "Methods compared", lambda: comparison.table)
