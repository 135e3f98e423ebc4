from dataclasses import replace
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QStackedWidget

from seedesk.estimates.estimate import Estimate, estimate_of
from seedesk.models.model import Model
from seedesk.ui.answers.budget_tab import BudgetTab
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.plan.items import PlanItems
from seedesk.ui.pages.plan.ranges import ItemRangesTab
from seedesk.ui.pages.plan.total_card import TotalCard
from seedesk.ui.saved.issue_dialog import ask_to_issue
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL
from seedesk.ui.widgets.basics import button, column, frame, tabs
from seedesk.ui.widgets.busy_overlay import BusyOverlay
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.widgets.views import NeedsModel, View, page_layout


class PlanPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.estimate: Estimate | None = None
        """What is on show. None while that is being worked out."""
        self.card, self.items = TotalCard(session), PlanItems(session)
        self.ranges, self.budget = LazyWidget(ItemRangesTab), LazyWidget(self._budget_tab)
        self.ranges.appeared.connect(self.refresh)
        self.budget.appeared.connect(self.refresh)
        self._overlay, self._jobs, self._model = BusyOverlay(self.card), JobRunner(self), session.model
        self.tabs = tabs("Details", {"Items": self.items, "Ranges": self.ranges, "Budget": self.budget})
        self.tabs.currentChanged.connect(lambda: self.items.messages.tell([]))
        self.empty = EmptyState(
            "Add up several pieces of work",
            "Each item gets its own range, and the plan gets a total that allows for items overrunning "
            "together. Type the items, or bring in a table with the same headings as your history.",
            *self.items.adding_buttons("primary"),
        )
        QShortcut(QKeySequence.StandardKey.Paste, self.empty, self.items.add_pasted)
        details = frame(column(self.tabs, margin=SMALL), "card")
        self._filled = frame(column(self.card, (details, 1), spacing=MEDIUM))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self._filled)
        self.report = button("Report…", self._report)
        self.issue = button("Issue…", self._issue)
        self.name = QLineEdit()
        self.name.setAccessibleName("Name of the plan")
        self.name.setPlaceholderText("Name of the plan")
        self.name.setFixedWidth(260)
        self.name.textEdited.connect(self._rename)
        body = NeedsModel(session, self._stack)
        self.setLayout(
            page_layout("Plan", [self.name, self.report, self.issue], self.items.messages, (body, 1))
        )

    def depends_on(self) -> tuple[object, ...]:
        project = self.session.project
        return self.session.model, project.plan, project.confidence, project.costing

    def refresh(self) -> None:
        model, project = self.session.model, self.session.project
        self.estimate = None
        if model is not self._model:
            self._model = model
            self.items.cells.show_figures(None)
        self._stack.setCurrentWidget(self._filled if project.plan.items else self.empty)
        if self.name.text() != project.plan.name:
            self.name.setText(project.plan.name)
        for each in (self.name, self.report, self.issue):
            each.setEnabled(bool(model and project.plan.items))
        if not project.plan.items:
            self.tabs.setCurrentWidget(self.items)
        if model is None or not project.plan.items:
            self._jobs.cancel()
            self._cover("")
            return
        read_budget = self.budget.built.work() if self.budget.built else lambda model, estimate: None

        def work(job: Job) -> tuple[Model, Estimate, Any]:
            estimate = estimate_of(model, project.plan, project.confidence, project.costing, job)
            return model, estimate, read_budget(model, estimate)

        for overlay in self._overlays():
            overlay.expect(model)
        self._jobs.start(work, self._show, self._cover)

    def _show(self, results: tuple[Model, Estimate, Any]) -> None:
        model, estimate, reading = results
        # While the page is hidden it is not told of edits, so a job can outlive its model.
        if model is not self.session.model:
            return
        self.estimate = estimate
        self.card.show_estimate(estimate)
        self.items.cells.show_figures(estimate)
        if self.ranges.built:
            self.ranges.built.display(estimate)
        if self.budget.built:
            self.budget.built.display(estimate, reading)
        for overlay in self._overlays():
            overlay.lift()

    def _overlays(self) -> list[BusyOverlay]:
        return [self._overlay, *(tab.overlay for tab in (self.ranges.built, self.budget.built) if tab)]

    def _cover(self, message: str) -> None:
        for overlay in self._overlays():
            overlay.say(message if overlay is self._overlay else "")

    def _budget_tab(self) -> BudgetTab:
        tab = BudgetTab(self.session)
        tab.options_changed.connect(self.refresh)
        return tab

    def _issue(self) -> None:
        if self.estimate:
            ask_to_issue(self.session, self, self.estimate)

    def _report(self) -> None:
        from seedesk.ui.reporting import ask_for_report

        if self.estimate:
            ask_for_report(self.session, self, self.estimate)

    def _rename(self, name: str) -> None:
        self.session.edit("rename the plan", merge=True, plan=replace(self.session.project.plan, name=name))
