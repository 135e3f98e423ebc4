"""The Plan page: the total of the plan in hand, above its lines and its other tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import named
from seedesk.models.model import Model
from seedesk.plans.items import item_names
from seedesk.project.plan_list import may_be_parts
from seedesk.ui.answers.budget_tab import BudgetTab
from seedesk.ui.answers.tab import Tab
from seedesk.ui.pages.answer_page import AnswerPage
from seedesk.ui.pages.plan.changes_tab import ChangesTab
from seedesk.ui.pages.plan.dates_tab import DatesTab
from seedesk.ui.pages.plan.lines_tab import LinesTab
from seedesk.ui.pages.plan.plan_picker import PlanPicker
from seedesk.ui.pages.plan.price_tab import PriceTab
from seedesk.ui.pages.plan.ranges import ItemRangesTab
from seedesk.ui.pages.plan.total_card import TotalCard, relation_question
from seedesk.ui.progress.progress_tab import ProgressTab
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL
from seedesk.ui.widgets.basics import allow, column, frame, hide_tabs, stacked, tabs
from seedesk.ui.widgets.busy_overlay import BusyOverlay
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.lazy_widget import LazyWidget
from seedesk.ui.widgets.views import NeedsModel, page_layout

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


class PlanPage(AnswerPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, _TABS)
        self._card = LazyWidget(partial(TotalCard, session), ahead=True)
        self._why_nothing = ""
        """Kept from the last answer, so that the buttons do not flicker while the next is worked out."""
        self.question = relation_question(session)
        self.items = LinesTab(session)
        self.overlay, self._model = BusyOverlay(self._card), session.model
        self.tabs = tabs("Details", {"Lines": self.items, **self.places})
        # Or the Progress tab, which has the room of the card, would make the window taller for good.
        self.tabs.setMinimumHeight(_LEAST_HEIGHT)
        self.empty = EmptyState(
            say("bids.empty"), say("bids.empty-advice"), *self.items.adding_buttons("primary")
        )
        QShortcut(QKeySequence.StandardKey.Paste, self.empty, self.items.add_pasted)
        details = frame(column(self.tabs, margin=SMALL), "card")
        self._filled = frame(column(self.question, self._card, (details, 1), spacing=MEDIUM))
        self._stack = stacked(self.empty, self._filled)
        self.picker = PlanPicker(session)
        body = NeedsModel(session, self._stack)
        self.setLayout(
            page_layout("Plan", [self.picker, self.report, self.issue], self.items.messages, (body, 1))
        )
        self.tabs.currentChanged.connect(self._tab_changed)

    @property
    def card(self) -> TotalCard:
        return self._card.content

    def seek(self, name: str) -> None:
        """A tab, or else the line of this name."""
        names = item_names(self.session.project.plan.items)
        super().seek(name if name in _TABS else "Lines")
        if name in names and name not in _TABS:
            self.items.show_line(names.index(name))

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
            allow(each, say("bids.answer-first") if asks else self._why_nothing)
        if model is None or not ready:
            self._jobs.cancel()
            self.overlay.say("")
        else:
            self.work_out(model, project.plan)

    def show_answer(self, model: Model, estimate: Estimate, remark: str) -> None:
        self.card.show_estimate(estimate)
        self.items.cells.show_figures(estimate)
        is_empty = not (estimate.has_effort or any(item.money for item in estimate.plan.items))
        self._why_nothing = say("bids.nothing-to-issue") if is_empty else ""
        for each in (self.report, self.issue):
            allow(each, self._why_nothing)

    def _tab_changed(self) -> None:
        self.items.messages.tell([])
        self.card.follow_tab(self.tabs.tabText(self.tabs.currentIndex()))
        if self.tab or self._card.isHidden():
            self.refresh()
