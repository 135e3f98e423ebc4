"""The saved estimates against their actuals, and the revisions of the one selected."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QStackedWidget, QTableView

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.issued import Revision, SavedEstimate, with_actual
from seedesk.evaluation.outcomes import bounded, held
from seedesk.project.finishing import in_history, with_finished
from seedesk.project.plan_list import taking_up
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM
from seedesk.ui.widgets.basics import STRETCH, button, card, clear, column, frame, label, row, rule, scrolled
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog, show_error
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.widgets.table_views import TextTable
from seedesk.ui.widgets.views import View
from seedesk.wording.display import Display
from seedesk.wording.revisions import described, figure_words, heading, how_made, outcome


class SavedEstimatesPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TextTable("Saved estimates")
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.selectionModel().selectionChanged.connect(self._show_selected)
        self.summary = label("", "strong")
        self.enter_actual = button("Enter the actual…", self._ask_for_actual)
        self.add = button("Add to history", self._add_to_history)
        self.revise, self.delete = button("Revise", self._revise), button("Delete", self._delete)
        self._revisions = column(spacing=MEDIUM)
        tools = row((self.summary, 1), self.revise, self.enter_actual, self.add, self.delete)
        details = card(scrolled(frame(column(self._revisions, STRETCH))))
        advice = say("issuing.none-yet")
        self._stack = QStackedWidget()
        self._stack.addWidget(frame(column(tools, (self.table, 2), (details, 3), spacing=MEDIUM)))
        self._stack.addWidget(EmptyState("No estimate has been issued yet", advice))
        layout = column(self._stack)
        layout.setContentsMargins(0, MEDIUM, 0, 0)
        self.setLayout(layout)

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
        judged = [(each.actual, *each.latest.estimate.ends) for each in saved if each.actual is not None]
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
        added = bool(estimate and finished and in_history(self.session.project.history, estimate))
        self.enter_actual.setEnabled(estimate is not None and not added)
        self.delete.setEnabled(estimate is not None)
        self.revise.setEnabled(estimate is not None and not finished)
        is_total = estimate is not None and estimate.latest.estimate.is_plan  # which is no project
        self.add.setEnabled(finished and not added and not is_total)
        self.add.setText("In the history" if added else "Add to history")
        clear(self._revisions)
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
        from seedesk.ui.reporting import ask_for_report_on

        ask_for_report_on(self.session, self, revision)

    def _ask_for_actual(self) -> None:
        if not (estimate := self.selected):
            return
        revision = estimate.latest
        display = Display.of(revision.estimate)
        actual = NumberEdit("Actual effort")
        actual.show_value(None if estimate.actual is None else display.shown(estimate.actual))

        def confirmed() -> None:
            if actual.problem:
                raise SeedeskError(actual.problem)
            value = None if actual.value is None else display.typed(actual.value)
            self.session.edit(
                "enter an actual", saved=with_actual(self.session.project.saved, estimate, value)
            )

        advice = say("issuing.ask-actual", name=estimate.name, figure=figure_words(revision))
        fields = {display.titled("Actual effort"): actual}
        open_dialog(FormDialog(self, "Enter the actual", advice, fields, "Save", confirmed))

    def _add_to_history(self) -> None:
        if estimate := self.selected:
            try:
                history = with_finished(self.session.project.history, estimate, date.today())
            except SeedeskError as error:
                show_error(self, str(error))
            else:
                self.session.edit("add to the history", history=history)

    def _revise(self) -> None:
        if not (estimate := self.selected):
            return
        issued = estimate.latest.estimate
        work = (
            taking_up(self.session.project, issued.plan, replacing=True)
            if issued.is_plan
            else {"item": issued.work}
        )
        self.session.edit("start a revision", merge=False, **work)
        self.session.announced.emit(say("issuing.revise"))
        self.session.page_wanted.emit("Plan" if issued.is_plan else "Estimate")

    def _delete(self) -> None:
        kept = tuple(each for each in self.session.project.saved if each is not self.selected)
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
