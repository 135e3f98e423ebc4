from typing import Any

from PySide6.QtWidgets import QStackedWidget

from seedesk.common.words import percent
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.base import NeedsModel, View, page_layout
from seedesk.ui.pages.estimate.budget_tab import BudgetTab
from seedesk.ui.pages.plan.figures import PlanFigures, plan_figures
from seedesk.ui.pages.plan.items import PlanItems
from seedesk.ui.pages.plan.ranges_plot import ItemRanges
from seedesk.ui.pages.plan.total_card import TotalCard
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL
from seedesk.ui.widgets.basics import button, column, frame, label, row, tabs
from seedesk.ui.widgets.messages import EmptyState
from seedesk.ui.widgets.veil import Veil


class PlanPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setProperty("manual", "bids.md")
        self.figures: PlanFigures | None = None
        """What is on show. None while that is being worked out."""
        self.card, self.items, self.budget = TotalCard(session), PlanItems(session), BudgetTab(session)
        self.bars = ItemRanges("The items' ranges")
        self._caption = label("", "muted")
        self._veils = Veil(self.card), Veil(self.bars), self.budget.veil
        self._jobs, self._model = JobRunner(self), session.model
        self.budget.options_changed.connect(self.refresh)
        ranges = column(row((self._caption, 1), self.bars.picture_button()), (self.bars, 1), margin=SMALL)
        self.tabs = tabs("Details", {"Items": self.items, "Ranges": frame(ranges), "Budget": self.budget})
        self.empty = EmptyState(
            "Add up several pieces of work",
            "Each item gets its own range, and the plan gets a total that allows for items overrunning "
            "together. Type the items, or bring in a table with the same headings as your history.",
            *self.items.adding_buttons("primary"),
        )
        self._filled = frame(
            column(self.card, (frame(column(self.tabs, margin=SMALL), "card"), 1), spacing=MEDIUM)
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self._filled)
        self.report = button("Report…", self._report)
        self.setLayout(
            page_layout("Plan", [self.report], self.items.messages, (NeedsModel(session, self._stack), 1))
        )

    def depends_on(self) -> tuple[object, ...]:
        project = self.session.project
        return self.session.model, project.plan, project.confidence, project.costing

    def refresh(self) -> None:
        model, project = self.session.model, self.session.project
        self.figures = None
        if model is not self._model:
            self._model = model
            self.items.cells.show_figures(None)
        self._stack.setCurrentWidget(self._filled if project.plan.items else self.empty)
        self.report.setEnabled(bool(model and project.plan.items))
        if model is None or not project.plan.items:
            self._jobs.cancel()
            for veil in self._veils:
                veil.say("")
            return
        read_budget = self.budget.work()

        def work(job: Job) -> tuple[PlanFigures, Any]:
            figures = plan_figures(model, project.plan, project.confidence, project.costing, job)
            return figures, read_budget(figures.answer)

        for veil in self._veils:
            veil.expect(model)
        self._jobs.start(work, self._show, self._refuse)

    def _show(self, results: tuple[PlanFigures, Any]) -> None:
        figures, reading = results
        # While the page is hidden it is not told of edits, so a job can outlive its model.
        if figures.answer.model is not self.session.model:
            return
        self.figures = figures
        self.card.display(figures)
        self.items.cells.show_figures(figures)
        self.bars.show_bars(figures.bars, figures.answer.axis_title)
        self._caption.setText(f"Each item's median and {percent(figures.answer.level)} range")
        self.budget.display(figures.answer, reading)
        for veil in self._veils:
            veil.lift()

    def _refuse(self, message: str) -> None:
        for veil in self._veils:
            veil.say(message if veil is self._veils[0] else "")

    def _report(self) -> None:
        from seedesk.ui.reporting import ask_for_report

        ask_for_report(self.session, self, self.session.project.plan)
