"""The answer in one sentence, with its confidence control and cautions."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame

from seedesk.estimating.answer import Answer
from seedesk.ui.answers.costing_dialog import ask_for_costing
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT
from seedesk.ui.widgets.basics import Part, ShortLabel, button, column, row
from seedesk.ui.widgets.confidence import ConfidenceControl
from seedesk.ui.widgets.messages import Banner

_MERE_INFORMATION = ("missing-driver", "simulated", "suspect-effort", "shared-names")


class AnswerCard(QFrame):
    def __init__(self, session: Session, footer: Part) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.answer: Answer | None = None
        self.median, self.range, self.summary = (
            ShortLabel(look="headline"),
            ShortLabel(look="lead"),
            ShortLabel(),
        )
        for text in (self.median, self.range):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.confidence = ConfidenceControl(session)
        self.cautions = Banner(most=1)
        costing = button("Cost and units…", lambda: ask_for_costing(session, self), "quiet")
        self._range_row = row((self.range, 1), self.confidence)
        sentence = row((self.median, 1), costing), self._range_row
        layout = column(*sentence, self.summary, footer, self.cautions, spacing=TIGHT)
        layout.setContentsMargins(LARGE, MEDIUM, LARGE, MEDIUM)
        self.setLayout(layout)

    def show_answer(self, answer: Answer, headline: str, summary: str) -> None:
        self.answer = answer
        self.median.setText(headline)
        self.range.setText(answer.range_sentence())
        self._make_room()
        self.summary.setText(summary)
        self.summary.setVisible(bool(summary))
        notices = sorted(answer.notices, key=lambda notice: notice.code in _MERE_INFORMATION)
        self.cautions.tell(
            notices, "info" if not notices or notices[0].code in _MERE_INFORMATION else "warning"
        )

    def resizeEvent(self, event: QEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """The range is never cut short: where it needs the whole line, the control moves below it."""
        needed = (
            self.range.fontMetrics().horizontalAdvance(self.range.whole) + self.confidence.sizeHint().width()
        )
        fits = needed + 3 * LARGE <= self.width()
        self._range_row.setDirection(
            QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        )
