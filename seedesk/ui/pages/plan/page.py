"""The Plan page: the total of the plan in hand, above its lines and its other tabs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import named
from seedesk.estimates.repricing import estimate_work
from seedesk.project.plan_list import may_be_parts
from seedesk.ui.answers.budget_tab import BudgetTab
from seedesk.ui.answers.tab import Tab
from seedesk.ui.jobs import Job, JobRunner
from seedesk.ui.pages.plan.changes_tab import ChangesTab
from seedesk.ui.pages.plan.dates_tab import DatesTab
from seedesk.ui.pages.plan.lines_tab import LinesTab
from seedesk.ui.pages.plan.plan_picker import PlanPicker
from seedesk.ui.pages.plan.price_tab import PriceTab
from seedesk.ui.pages.plan.ranges import ItemRangesTab
from seedesk.ui.pages.plan.total_card import TotalCard, relation_question
from seedesk.ui.progress.progress_tab import ProgressTab
from seedesk.ui.saved.issue_dialog import ask_to_issue
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL
from seedesk.ui.widgets.basics import allow, button, column, frame, hide_tabs, tabs
from seedesk.ui.widgets.busy_overlay import BusyOverlay
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.widgets.views import NeedsModel, View, page_layout

_TABS: dict[str, Callable[[Session], Tab]] = {
    "Price": PriceTab,
    "Dates": DatesTab,
    "Ranges": ItemRangesTab,
    "Budget": BudgetTab,
    "Changes": ChangesTab,
    "Progress": ProgressTab,
}
_LEAST_HEIGHT = 240
_FIRST_ISSUED = list(_TABS).index("Changes") + 1
"""This tab and those after it are for a plan that has been issued."""


class PlanPage(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.estimate: Estimate | None = None
        """What is on show. None while that is being worked out."""
        self._card, self.question = (
            LazyWidget(partial(TotalCard, session), ahead=True),
            relation_question(session),
        )
        self.items = LinesTab(session)
        self._overlay, self._jobs, self._model = BusyOverlay(self._card), JobRunner(self), session.model
        self._places = [LazyWidget(partial(self._build_tab, kind)) for kind in _TABS.values()]
        self.tabs = tabs("Details", {"Lines": self.items, **dict(zip(_TABS, self._places, strict=True))})
        # Or the Progress tab, which has the room of the card, would make the window taller for good.
        self.tabs.setMinimumHeight(_LEAST_HEIGHT)
        self.empty = EmptyState(
            say("bids.empty"), say("bids.empty-advice"), *self.items.adding_buttons("primary")
        )
        QShortcut(QKeySequence.StandardKey.Paste, self.empty, self.items.add_pasted)
        details = frame(column(self.tabs, margin=SMALL), "card")
        self._filled = frame(column(self.question, self._card, (details, 1), spacing=MEDIUM))
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self._filled)
        self.picker = PlanPicker(session)
        self.report, self.issue = button("Report…", self._report), button("Issue…", self._issue)
        body = NeedsModel(session, self._stack)
        self.setLayout(
            page_layout("Plan", [self.picker, self.report, self.issue], self.items.messages, (body, 1))
        )
        self.tabs.currentChanged.connect(self._tab_changed)

    @property
    def card(self) -> TotalCard:
        return self._card.content

    @property
    def tab(self) -> Tab | None:
        """The visible one, unless that is the table of lines."""
        index = self.tabs.currentIndex()
        return self._places[index - 1].content if index else None

    def depends_on(self) -> tuple[object, ...]:
        project = self.session.project
        return self.session.model, project.plan, project.confidence, project.costing, project.saved

    def refresh(self) -> None:
        model, project = self.session.model, self.session.project
        self.estimate, asks = None, may_be_parts(project.plan, project.history)
        if model is not self._model or asks:
            self._model = model
            self.items.cells.show_figures(None)
        self._stack.setCurrentWidget(self._filled if project.plan.items else self.empty)
        self.question.setVisible(asks)
        ready, issued = bool(project.plan.items) and not asks, named(project.saved, project.plan.name)
        count = self.tabs.count()
        hide_tabs(self.tabs, range((count if issued else _FIRST_ISSUED) if ready else 1, count))
        # A job under way has an answer of its own, and two totals on one screen would confuse.
        self._card.setVisible(not (asks or isinstance(self.tab, ProgressTab)))
        for each in (self.report, self.issue):
            each.setVisible(bool(project.plan.items) and model is not None)
            allow(each, say("bids.answer-first") if asks else "")
        if model is None or not ready:
            self._jobs.cancel()
            self._overlay.say("")
            return
        tab = self.tab
        detail_of = tab.work() if tab else lambda model, estimate: None
        overlays = [self._overlay, tab.overlay] if tab else [self._overlay]

        def work(job: Job) -> tuple[Estimate, Any]:
            estimate = estimate_work(
                model, project.saved, project.plan, project.confidence, project.costing, job
            )
            return estimate, detail_of(model, estimate)

        def show(results: tuple[Estimate, Any]) -> None:
            # While the page is hidden it is not told of edits, so a job can outlive its model.
            if model is self.session.model:
                self.estimate = results[0]
                self.card.show_estimate(self.estimate)
                self.items.cells.show_figures(self.estimate)
                if tab:
                    tab.display(*results)
                for overlay in overlays:
                    overlay.lift()

        def refuse(message: str) -> None:
            for overlay in overlays:
                overlay.say(message if overlay is self._overlay else "")

        for overlay in overlays:
            overlay.expect(model)
        self._jobs.start(work, show, refuse)

    def _tab_changed(self) -> None:
        self.items.messages.tell([])
        if self.tab or self._card.isHidden():
            self.refresh()

    def _build_tab(self, kind: Callable[[Session], Tab]) -> Tab:
        tab = kind(self.session)
        tab.options_changed.connect(self.refresh)
        return tab

    def _issue(self) -> None:
        if self.estimate:
            ask_to_issue(self.session, self, self.estimate)

    def _report(self) -> None:
        from seedesk.ui.reporting import ask_for_report

        if self.estimate:
            ask_for_report(self.session, self, self.estimate)
