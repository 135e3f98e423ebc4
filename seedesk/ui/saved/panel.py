"""The saved estimates against their actuals, and the revisions of the one selected."""

import math
from dataclasses import replace
from datetime import date

from PySide6.QtWidgets import QStackedWidget, QTableView

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import percent
from seedesk.common.words import count, listing
from seedesk.project.issuing import in_history, input_words, what_changed, with_actual, with_finished
from seedesk.project.saved import Revision, SavedEstimate
from seedesk.ui.pages.views import View
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM
from seedesk.ui.widgets.basics import STRETCH, button, card, clear, column, frame, label, row, rule, scrolled
from seedesk.ui.widgets.dialogs import FormDialog, open_dialog, show_error
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.inputs import NumberEdit
from seedesk.ui.widgets.table_views import TextTable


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
        advice = "Choose Issue on the Estimate or Plan page to freeze numbers here, until the actual is in."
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
        held = [
            e.latest.held(e.actual) for e in saved if e.actual is not None and math.isfinite(e.latest.high)
        ]
        words = f"The range held for {sum(held)} of {count(len(held), 'finished estimate')}."
        self.summary.setText(words if held else count(len(saved), "saved estimate"))
        self._show_selected()

    def _show_selected(self) -> None:
        estimate = self.selected
        finished = estimate is not None and estimate.actual is not None
        added = bool(estimate and finished and in_history(self.session.project.history, estimate))
        self.enter_actual.setEnabled(estimate is not None and not added)
        self.delete.setEnabled(estimate is not None)
        self.revise.setEnabled(estimate is not None and not finished)
        self.add.setEnabled(
            finished and not added and not (estimate and estimate.latest.plan)
        )  # a total is no project
        self.add.setText("In the history" if added else "Add to history")
        clear(self._revisions)
        revisions = estimate.revisions if estimate else ()
        for i in reversed(range(len(revisions))):
            each = revisions[i]
            heading = f"Revision {i + 1}, {each.issued}" + f", by {each.author}" * bool(each.author)
            lines = _described(each, revisions[i - 1] if i else None)
            parts = label(heading, "strong", wrap=True), label("\n".join(lines[:-1]), wrap=True)
            self._revisions.addLayout(column(*parts, label(lines[-1], "small", wrap=True), spacing=2))
            if i:
                self._revisions.addWidget(rule())

    def _ask_for_actual(self) -> None:
        if not (estimate := self.selected):
            return
        revision = estimate.latest
        factor, unit = revision.costing.factor(revision.unit), revision.costing.shown_unit(revision.unit)
        actual = NumberEdit("Actual effort")
        actual.show_value(None if estimate.actual is None else estimate.actual * factor)

        def confirmed() -> None:
            if actual.problem:
                raise SeedeskError(actual.problem)
            value = None if actual.value is None else actual.value / factor
            self.session.edit(
                "enter an actual", saved=with_actual(self.session.project.saved, estimate, value)
            )

        advice = f"What “{estimate.name}” really took. It was issued at {revision.figure_words()}."
        fields = {f"Actual effort ({unit})" if unit else "Actual effort": actual}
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
        if plan := estimate.latest.plan:
            self.session.edit("start a revision", plan=replace(plan, name=estimate.name))
        else:
            self.session.edit("start a revision", item=replace(estimate.latest.item, name=estimate.name))
        self.session.announced.emit("Make your changes, then choose Issue.")
        self.session.page_wanted.emit("Plan" if plan else "Estimate")

    def _delete(self) -> None:
        kept = tuple(each for each in self.session.project.saved if each is not self.selected)
        self.session.edit("delete a saved estimate", saved=kept)
        self.session.announced.emit("Deleted. Undo brings it back.")


def _cells(estimate: SavedEstimate) -> list[str]:
    revision, actual, outcome = estimate.latest, "", "Waiting for the actual"
    if estimate.actual is not None:
        actual = revision.costing.given_words(estimate.actual, revision.unit)
        missed = "Above the range" if estimate.actual > revision.high else "Below the range"
        outcome = "The range held" if revision.held(estimate.actual) else missed
        outcome = outcome if math.isfinite(revision.high) else "The range had no limit"
        outcome += f" ({estimate.actual / revision.figure - 1:+.0%} on the estimate)"
    ends = f"{percent(revision.confidence)}: {revision.range_words()}"
    figure = revision.figure_words()
    return [estimate.name, str(revision.issued), str(len(estimate.revisions)), figure, ends, actual, outcome]


def _described(revision: Revision, before: Revision | None) -> list[str]:
    """The last line says how it was made."""
    median, level = revision.words(revision.median), percent(revision.confidence)
    lines = [f"Median {median}. {level} range: {revision.range_words()}."]
    if 80 in revision.percentiles:
        lines[0] += f" P80: {revision.words(revision.percentiles[80])}."
    if revision.override is not None:
        lines.append(f"Issued at {revision.figure_words()} instead: {revision.override_reason}")
    if cost := revision.costing.cost_words(
        revision.figure, revision.unit, given=revision.override is not None
    ):
        lines.append(f"Cost: {cost} at {revision.costing.rate_words(revision.unit)}.")
    if before:
        lines.append(f"Changed: {'; '.join(what_changed(before, revision)) or 'nothing'}.")
    names = [
        item.name or f"Item {i + 1}" for i, item in enumerate(revision.plan.items if revision.plan else ())
    ]
    inputs = "; ".join(f"{name}: {input_words(revision.item, name)}" for name in revision.item.values)
    lines += [
        f"Items: {listing(names, 20)}." if names else f"Drivers: {inputs or 'none given'}.",
        *[f"Assumptions: {revision.assumptions}"] * bool(revision.assumptions),
    ]
    promise = "guaranteed" if revision.guaranteed else "tested"
    past = count(revision.past_projects, "past project")
    return [
        *lines,
        f"{revision.method}, {promise} range, {past}. Seedesk {revision.version}, seed {revision.seed}.",
    ]
