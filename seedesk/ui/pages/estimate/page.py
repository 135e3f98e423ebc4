"""The Estimate page: the form, the answer, and tabs of detail."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import named
from seedesk.importing.sources import Pasted
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table
from seedesk.ui.answers.answer_card import AnswerCard
from seedesk.ui.answers.budget_tab import BudgetTab
from seedesk.ui.answers.cross_check_tab import CrossCheckTab
from seedesk.ui.answers.tab import Tab
from seedesk.ui.imports import SPREADSHEETS
from seedesk.ui.pages.answer_page import AnswerPage
from seedesk.ui.pages.estimate.batch_dialog import estimate_batch
from seedesk.ui.pages.estimate.drivers_tab import DriversTab
from seedesk.ui.pages.estimate.form import DriverForm
from seedesk.ui.pages.estimate.ranges_tab import RangesTab
from seedesk.ui.pages.estimate.scenarios_tab import ScenariosTab
from seedesk.ui.pages.estimate.similar_tab import SimilarTab
from seedesk.ui.progress.progress_tab import ProgressTab
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import (
    Note,
    allow,
    column,
    frame,
    hide_tabs,
    label,
    menu_button,
    row,
    stacked,
    tabs,
)
from seedesk.ui.widgets.busy_overlay import BusyOverlay
from seedesk.ui.widgets.dialogs import choose_file
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.views import NeedsModel, page_layout
from seedesk.wording.answers import next_level, promise, sentences
from seedesk.wording.evidence import drivers_alone_sentence

_TABS: dict[str, Callable[[Session], Tab]] = {
    "Ranges": RangesTab,
    "Budget": BudgetTab,
    "Similar projects": SimilarTab,
    "What drives it": DriversTab,
    "Cross-check": CrossCheckTab,
    "Scenarios": ScenariosTab,
    "Progress": ProgressTab,
}
_SIMILAR, _DRIVERS, _CROSS_CHECK, _PROGRESS = map(
    list(_TABS.values()).index, (SimilarTab, DriversTab, CrossCheckTab, ProgressTab)
)


def _nothing_to_go_on(model: Model, item: Item) -> str:
    """What to do, where there is neither a finished project nor a figure to estimate from."""
    if len(model.sample):
        return ""
    table, names = item_table([item], model.history), [column.name for column in model.reference.columns]
    if (table[names] > 0).any(axis=None):
        return ""
    return say("reference.begin-advice" if names else "reference.no-figure", names=names)


class EstimatePage(AnswerPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, _TABS)
        self.promise = label("", "small", wrap=True)
        self.drivers_alone = Note()
        footer = column(self.drivers_alone, self.promise, spacing=TIGHT)
        self.form, self.card = DriverForm(session), AnswerCard(session, footer)
        self.overlay = BusyOverlay(self.card)
        self.places["Ranges"].ahead = True
        self.tabs = tabs("Details", self.places)
        self.tabs.currentChanged.connect(self.refresh)
        self.estimate_many = partial(estimate_batch, session, self)
        title = "Estimate a spreadsheet of new work"
        sources = {
            "From a spreadsheet…": lambda: choose_file(self, title, SPREADSHEETS, self.estimate_many),
            "From pasted cells": lambda: self.estimate_many(Pasted(QGuiApplication.clipboard().text())),
            "The history’s open rows": lambda: self.estimate_many(None),
        }
        self.many = menu_button("Estimate many", sources)
        results = frame(
            column(self.card, (frame(column(self.tabs, margin=SMALL), "card"), 1), spacing=MEDIUM)
        )
        self.nothing_given = EmptyState(say("reference.begin"))
        self._stack = stacked(results, self.nothing_given)
        self.needs_model = NeedsModel(session, self._stack)
        body = row(self.form, (self.needs_model, 1), spacing=MEDIUM)
        self.setLayout(page_layout("Estimate", [self.many, self.report, self.issue], (body, 1)))
        QWidget.setTabOrder(self.issue, self.form.clear_button)
        QWidget.setTabOrder(self.form.clear_button, self.form.name)

    def first_stop(self) -> QWidget:
        return self.form.first_stop()

    def seek(self, name: str) -> None:
        if name in _TABS:
            super().seek(name)
        else:
            self.form.seek(name)

    def depends_on(self) -> tuple[object, ...]:
        project = self.session.project
        return (
            self.session.model,
            project.item,
            project.confidence,
            project.costing,
            project.scenarios,
            project.saved,
        )

    def refresh(self) -> None:
        model, project = self.session.model, self.session.project
        hidden = [] if project.history.used.any() else [_SIMILAR, _DRIVERS, _CROSS_CHECK]
        hide_tabs(self.tabs, hidden if named(project.saved, project.item.name) else [*hidden, _PROGRESS])
        self.card.setVisible(not isinstance(self.tab, ProgressTab))  # which has an answer of its own
        self.estimate = None
        self.tabs.setTabText(_SIMILAR, say(f"estimate-page.similar.{project.history.items}"))
        refusal = _nothing_to_go_on(model, project.item) if model else say("estimate-page.no-estimate")
        self.many.menu().actions()[-1].setVisible(len(project.history.unfinished) > 0)
        allow(self.many, unless="" if model else refusal)
        allow(self.report, unless=refusal)
        allow(self.issue, unless=refusal, otherwise=say("estimate-page.issue"))
        self._stack.setCurrentIndex(bool(refusal))
        self.nothing_given.advice.setText(refusal)
        if model is None or refusal:
            self._jobs.cancel()
        else:
            self.work_out(model, project.item)

    def remark(self, model: Model, estimate: Estimate) -> str:
        return drivers_alone_sentence(model, estimate)

    def show_answer(self, model: Model, estimate: Estimate, remark: str) -> None:
        self.card.show_estimate(estimate)
        self.card.follow_tab(self.tabs.tabText(self.tabs.currentIndex()))
        self.form.mark_stale([each.column for each in estimate.notices if each.code == "stale-own-estimate"])
        self.drivers_alone.setText(remark)
        self.promise.setText(sentences(promise(estimate), next_level(model, estimate.level)))
