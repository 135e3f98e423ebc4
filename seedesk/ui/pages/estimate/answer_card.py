"""The answer in one sentence, with its confidence control and cautions."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from seedesk.estimating.answer import Answer
from seedesk.ui.pages.estimate.costing_dialog import ask_for_costing
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, SMALL, TIGHT
from seedesk.ui.widgets.basics import STRETCH, ShortLabel, button, column, label, row
from seedesk.ui.widgets.confidence import ConfidenceControl
from seedesk.ui.widgets.messages import Banner

_MERE_INFORMATION = ("missing-driver", "simulated")


class AnswerCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self.answer: Answer | None = None
        self.median, self.range = ShortLabel(look="headline"), ShortLabel(look="lead")
        self.promise, self.cost_and_time = label("", "small", wrap=True), ShortLabel()
        for text in (self.median, self.range):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.confidence = ConfidenceControl(session)
        self.cautions = Banner(most=1)
        costing = button("Cost and units…", lambda: ask_for_costing(session, self), "quiet")
        layout = column(
            row((self.median, 1), costing),
            row((self.range, 1), self.confidence),
            self.cost_and_time,
            self.promise,
            self.cautions,
            STRETCH,
            spacing=TIGHT,
        )
        layout.setContentsMargins(LARGE, MEDIUM, LARGE, SMALL + TIGHT)
        self.setLayout(layout)

    def display(self, answer: Answer) -> None:
        self.answer = answer
        self.median.setText(answer.median_sentence())
        self.range.setText(answer.range_sentence())
        self.promise.setText(answer.promise())
        self.cost_and_time.setText(answer.cost_and_time())
        self.cost_and_time.setVisible(bool(self.cost_and_time.whole))
        notices = sorted(answer.notices, key=lambda notice: notice.code in _MERE_INFORMATION)
        self.cautions.tell(
            notices, "info" if not notices or notices[0].code in _MERE_INFORMATION else "warning"
        )
