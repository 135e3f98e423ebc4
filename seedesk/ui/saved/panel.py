"""The saved estimates against their actuals, and the revisions of the one selected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QTableView

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.issued import Revision, SavedEstimate
from seedesk.evaluation.outcomes import bounded, held
from seedesk.ui.jobs import JobRunner
from seedesk.ui.saved.close_dialog import ask_to_close, open_job, reopen
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM
from seedesk.ui.widgets.basics import (
    STRETCH,
    button,
    card,
    clear,
    column,
    frame,
    label,
    row,
    rule,
    scrolled,
    stacked,
)
from seedesk.ui.widgets.dialogs import open_dialog, show_error
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.table_views import TextTable
from seedesk.ui.widgets.views import View
from seedesk.wording.display import Display
from seedesk.wording.revisions import closed_words, described, figure_words, heading, how_made, outcome


class SavedEstimatesPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TextTable("Saved estimates")
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self.summary = label("", "strong")
        self.open = self._tool("Open", partial(open_job, session))
        self.close_job = self._tool("Close the job…", partial(ask_to_close, session, self))
        self.reopen = self._tool(
            "Reopen the job", lambda job: reopen(session, self._jobs, job, partial(show_error, self))
        )
        self.delete = self._tool("Delete", self._delete)
        self._jobs = JobRunner(self)
        self._revisions = column(spacing=MEDIUM)
        tools = row((self.summary, 1), self.open, self.close_job, self.reopen, self.delete)
        details = card(scrolled(frame(column(self._revisions, STRETCH))))
        self._stack = stacked(
            frame(column(tools, (self.table, 2), (details, 3), spacing=MEDIUM)),
            EmptyState("No estimate has been issued yet", say("issuing.none-yet")),
        )
        self.setLayout(column(self._stack, top=MEDIUM))

    def _tool(self, text: str, act: Callable[[SavedEstimate], object]) -> QPushButton:
        return button(text, lambda: (job := self.selected) and act(job))

    @property
    def selected(self) -> SavedEstimate | None:
        rows, saved = self.table.selected_rows(), self.session.project.saved
        return saved[rows[0]] if rows and rows[0] < len(saved) else None

    def depends_on(self) -> tuple[object, ...]:
        return self.session.project.saved, self.session.project.history

    def refresh(self) -> None:
        saved, before = self.session.project.saved, self.table.selected_rows()
        self._stack.setCurrentIndex(0 if saved else 1)
        headers = ["Name", "Issued", "Revision", "Estimate", "Range", "Actual", "Outcome"]
        self.table.show_rows(headers, [_cells(each) for each in saved], {2, 3, 4, 5}, stretch=6)
        self.table.selectRow(min([*before, len(saved) - 1]))
        judged = [
            (job.actual, *job.latest.estimate.ends)
            for job in saved
            if job.actual and job.latest.figure and not job.part_done
        ]
        outcomes = [held(actual, low, high) for actual, low, high in judged if bounded(low, high)]
        self.summary.setText(
            say("issuing.held", held=int(sum(outcomes)), count=len(outcomes))
            if outcomes
            else say("issuing.saved", count=len(saved))
        )
        self._show_selected()

    def _show_selected(self) -> None:
        estimate = self.selected
        finished = estimate is not None and estimate.actual is not None
        # A job of format 1 can have its actual without having been closed into the history.
        self.close_job.setVisible(estimate is not None and estimate.closing is None)
        self.reopen.setVisible(finished)
        clear(self._revisions)
        if estimate and finished:
            self._revisions.addWidget(label(closed_words(estimate), "strong", wrap=True))
            self._revisions.addWidget(rule())
        revisions = estimate.revisions if estimate else ()
        for i in reversed(range(len(revisions))):
            each = revisions[i]
            lines = "\n".join(described(each, revisions[i - 1] if i else None))
            parts = label(heading(each), "strong", wrap=True), label(lines, wrap=True)
            words = column(*parts, label(how_made(each), "small", wrap=True), spacing=2)
            report = button("Report…", partial(self._report, each))
            report.setAccessibleName(f"Report on revision {each.number}")
            self._revisions.addLayout(row((words, 1), column(report, STRETCH), spacing=MEDIUM))
            if i:
                self._revisions.addWidget(rule())

    def _report(self, revision: Revision) -> None:
        from seedesk.ui.reporting import ReportDialog

        open_dialog(ReportDialog(self.session, self, [revision]))

    def _delete(self, job: SavedEstimate) -> None:
        kept = tuple(each for each in self.session.project.saved if each is not job)
        self.session.edit("delete a saved estimate", saved=kept)
        self.session.announced.emit(say("issuing.deleted"))


def _cells(saved: SavedEstimate) -> list[str]:
    revision = saved.latest
    estimate, display = revision.estimate, Display.of(revision.estimate)
    return [
        saved.name,
        region().day(revision.issued),
        str(revision.number),
        figure_words(revision),
        say("issuing.range", level=estimate.level, span=display.span(*estimate.ends)),
        "" if saved.actual is None else display.actual_words(saved.actual),
        outcome(saved),
    ]
