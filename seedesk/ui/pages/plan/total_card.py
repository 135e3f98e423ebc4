"""The plan's total in one sentence, with the confidence and the shared error."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider

from seedesk.common.figures import percent
from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.ui.answers.answer_card import AnswerCard
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import ShortLabel, button, label, row, tooltip
from seedesk.wording.answers import promise, sentences

_SHARED_ERROR = (
    "How far the items overrun together. At 0% each misses on its own, and their errors partly cancel out. "
    "At 100% they all miss alike. Raise it where one team, client or technology affects every item."
)


class TotalCard(AnswerCard):
    def __init__(self, session: Session) -> None:
        footer = row()
        super().__init__(session, footer)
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

    def show_estimate(self, estimate: Estimate) -> None:
        super().show_estimate(estimate)
        share, is_set = estimate.shared_error or 0.0, estimate.plan.shared_error is not None
        with QSignalBlocker(self.shared):
            self.shared.setValue(round(100 * share))
        self._shared_words.setText(percent(share))
        self.reason.setText(
            sentences(say("answers.shared-set" if is_set else "answers.shared-measured"), promise(estimate))
        )
        self.use_measured.setEnabled(is_set)

    def _share(self, share: float | None) -> None:
        plan = replace(self._session.project.plan, shared_error=share)
        self._session.edit("change the shared error", merge=share is not None, plan=plan)
