"""The plan's total in one sentence, with the confidence and the shared error."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from seedesk.common.figures import percent
from seedesk.ui.answers.answer_card import AnswerCard
from seedesk.ui.pages.plan.figures import PlanFigures
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import ShortLabel, button, label, row, tooltip

_SHARED_ERROR = (
    "How far the items overrun together. At 0% each misses on its own, and their errors partly cancel out. "
    "At 100% they all miss alike. Raise it where one team, client or technology affects every item."
)


class TotalCard(AnswerCard):
    def __init__(self, session: Session) -> None:
        footer = row()
        super().__init__(session, footer)
        self._session = session
        self.shared = QSlider(Qt.Orientation.Horizontal)
        self.shared.setMaximum(100)
        self.shared.setAccessibleName("Shared error in percent")
        self.shared.setFixedWidth(140)
        self.shared.valueChanged.connect(lambda value: self._share(value / 100))
        self._shared_words, self.reason = label("", "strong"), ShortLabel(look="small")
        self._shared_words.setFixedWidth(44)
        self.use_measured = button("Use measured", lambda: self._share(None), "quiet")
        name = label("Shared error", "muted")
        for each in (name, self.shared):
            each.setToolTip(tooltip(_SHARED_ERROR))
        footer.addLayout(row(name, self.shared, self._shared_words, (self.reason, 1), self.use_measured))

    def display(self, figures: PlanFigures) -> None:
        answer, total = figures.answer, figures.total
        self.show_answer(answer, f"Median total {answer.words(total.median)}.", figures.summary)
        with QSignalBlocker(self.shared):
            self.shared.setValue(round(100 * total.shared_error))
        self._shared_words.setText(percent(total.shared_error))
        self.reason.setText(total.measured.reason)
        self.use_measured.setEnabled(figures.plan.shared_error is not None)

    def _share(self, share: float | None) -> None:
        plan = replace(self._session.project.plan, shared_error=share)
        self._session.edit("change the shared error", merge=share is not None, plan=plan)
