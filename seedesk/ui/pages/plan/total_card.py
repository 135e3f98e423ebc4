"""The plan's total, price and dates in a line each, and how its lines relate to the history."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.history.columns import Items
from seedesk.plans.items import modelled_lines
from seedesk.project.project import Project
from seedesk.ui.answers.answer_card import AnswerCard
from seedesk.ui.session import Session
from seedesk.ui.theme import TIGHT
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, card, column, label, row, tooltip
from seedesk.ui.widgets.inputs import Segments
from seedesk.wording.answers import promise
from seedesk.wording.bids import dates_line, price_line, whole_sentence

_RELATIONS = {False: "Separate projects", True: "Parts of one project"}


class TotalCard(AnswerCard):
    def __init__(self, session: Session) -> None:
        footer = column(spacing=TIGHT)
        super().__init__(session, footer)
        self.price, self.dates, self.basis = ShortLabel(look="strong"), ShortLabel(), ShortLabel(look="small")
        self.relation = Segments("The lines are", _RELATIONS)
        self.relation.chosen.connect(lambda one: _relate(session, one))
        footer.addLayout(column(self.price, self.dates, row((self.basis, 1), self.relation), spacing=TIGHT))

    def show_estimate(self, estimate: Estimate) -> None:
        # The table shows its own blanks, and marks the cell of a separate line's new category.
        on_cells = ("missing-driver",) if estimate.whole else ("missing-driver", "unseen-category")
        notices = tuple(notice for notice in estimate.notices if notice.code not in on_cells)
        super().show_estimate(replace(estimate, notices=notices))
        for line, text in ((self.price, price_line(estimate)), (self.dates, dates_line(estimate))):
            line.setText(text)
            line.setVisible(bool(text))
        self.summary.setVisible(bool(self.summary.whole) and not estimate.quote)  # the bridge has it all
        self.basis.setText(promise(estimate))
        self.relation.setToolTip(tooltip(whole_sentence(estimate)))
        self.relation.show_value(bool(estimate.plan.one_project))
        self.relation.setVisible(
            estimate.provenance.items == Items.PROJECTS and estimate.plan.one_project is not None
        )


def must_ask(project: Project) -> bool:
    """A history of whole projects gives quite another total for parts than for separate projects."""
    plan, history = project.plan, project.history
    return (
        plan.one_project is None
        and history.items == Items.PROJECTS
        and int(modelled_lines(plan.items, history).sum()) > 1
    )


def relation_question(session: Session) -> QFrame:
    answers = (button(text, partial(_relate, session, one)) for one, text in reversed(_RELATIONS.items()))
    return card(
        label(say("bids.relation"), "heading"),
        label(say("bids.relation-advice"), "muted", True),
        row(*answers, STRETCH),
    )


def _relate(session: Session, one_project: bool) -> None:
    session.edit("say what the lines are", plan=replace(session.project.plan, one_project=one_project))
