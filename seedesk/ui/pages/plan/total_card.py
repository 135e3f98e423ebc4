"""The plan's total, price and dates in a line each, and how its lines relate to the history."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.issued import named, revision_for
from seedesk.history.columns import Items
from seedesk.ui.answers.answer_card import CLOSED_NOTICES, AnswerCard
from seedesk.ui.session import Session
from seedesk.ui.theme import TIGHT
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, card, column, label, row
from seedesk.wording.answers import promise, sentences
from seedesk.wording.bids import dates_line, price_line

_RELATIONS = {True: "Parts of one project", False: "Separate projects"}


class TotalCard(AnswerCard):
    def __init__(self, session: Session) -> None:
        footer = column(spacing=TIGHT)
        super().__init__(session, footer)
        self.price, self.dates, self.basis = ShortLabel(look="strong"), label(), ShortLabel(look="small")
        footer.addLayout(self._beside(self.price, self.dates))
        footer.addWidget(self.basis)

    def show_estimate(self, estimate: Estimate) -> None:
        # The table shows its own blanks, and marks the cell of a separate line's new category.
        on_cells = ("missing-driver",) if estimate.whole else ("missing-driver", "unseen-category")
        # Nothing can be done about the cautions of a closed job.
        closed = tuple(notice for notice in estimate.notices if notice.code in CLOSED_NOTICES)
        notices = closed or tuple(notice for notice in estimate.notices if notice.code not in on_cells)
        price, basis = price_line(estimate), sentences(_relation(estimate), promise(estimate))
        saved = self._session.project.saved
        if (job := named(saved, estimate.plan.name)) and job.standings and job.actual is None:
            last, revision = job.standings[-1], revision_for(saved, estimate)
            is_current = revision and revision.number == last.revision
            price = price_line(estimate, under_way=True, loss_now=last.loss_chance if is_current else None)
            basis = sentences(say("bids.under-way"), promise(estimate))
        for line, text in ((self.price, price), (self.dates, dates_line(estimate))):
            line.setText(text)
            line.setVisible(bool(text))
        super().show_estimate(replace(estimate, notices=notices))
        # The bridge has all of the summary.
        self.summary.setVisible(bool(self.summary.whole) and estimate.has_effort and not estimate.quote)
        for each in (self.range, self.confidence):
            each.setVisible(estimate.has_effort)
        if estimate.has_effort:
            self.basis.setText(basis)
        else:
            self.median.setText(say("plan-table.no-total"))
            self.basis.setText(say("plan-table.no-total-advice"))


def _relation(estimate: Estimate) -> str:
    if estimate.provenance.items != Items.PROJECTS or estimate.plan.one_project is None:
        return ""
    return say("plan-table.are-parts" if estimate.plan.one_project else "plan-table.are-separate")


def relation_question(session: Session) -> QFrame:
    answers = (button(text, partial(relate, session, one)) for one, text in _RELATIONS.items())
    return card(
        label(say("bids.relation"), "heading"),
        label(say("bids.relation-advice"), "muted", True),
        row(*answers, STRETCH),
    )


def relate(session: Session, one_project: bool) -> None:
    session.edit("say what the lines are", plan=replace(session.project.plan, one_project=one_project))
