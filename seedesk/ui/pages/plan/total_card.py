"""The plan's total in one sentence, with the confidence and the shared error."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QSlider

from seedesk.common.words import percent
from seedesk.ui.pages.estimate.costing_dialog import ask_for_costing
from seedesk.ui.pages.plan.figures import PlanFigures
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT
from seedesk.ui.widgets.basics import ShortLabel, button, column, label, row, tooltip
from seedesk.ui.widgets.confidence import ConfidenceControl
from seedesk.ui.widgets.messages import Banner

_MERE_INFORMATION = ("missing-driver", "simulated")
_SHARED_ERROR = (
    "How far the items overrun together. At 0% each misses on its own, and their errors partly cancel out. "
    "At 100% they all miss alike. Raise it where one team, client or technology affects every item."
)


class TotalCard(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setProperty("look", "card")
        self.median, self.range, self.summary = (
            ShortLabel(look="headline"),
            ShortLabel(look="lead"),
            ShortLabel(),
        )
        self.shared = QSlider(Qt.Orientation.Horizontal)
        self.shared.setMaximum(100)
        self.shared.setAccessibleName("Shared error in percent")
        self.shared.setToolTip(tooltip(_SHARED_ERROR))
        self.shared.setFixedWidth(140)
        self.shared.valueChanged.connect(lambda value: self._share(value / 100))
        self._shared_words, self.reason = label("", "strong"), ShortLabel(look="small")
        self._shared_words.setFixedWidth(44)
        self.use_measured = button("Use measured", lambda: self._share(None), "quiet")
        self.cautions = Banner(most=1)
        name = label("Shared error", "muted")
        name.setToolTip(tooltip(_SHARED_ERROR))
        costing = button("Cost and units…", lambda: ask_for_costing(session, self), "quiet")
        layout = column(
            row((self.median, 1), costing),
            row((self.range, 1), ConfidenceControl(session)),
            self.summary,
            row(name, self.shared, self._shared_words, (self.reason, 1), self.use_measured),
            self.cautions,
            spacing=TIGHT,
        )
        layout.setContentsMargins(LARGE, MEDIUM, LARGE, MEDIUM)
        self.setLayout(layout)

    def display(self, figures: PlanFigures) -> None:
        answer, total = figures.answer, figures.total
        self.median.setText(f"Median total {answer.words(total.median)}.")
        self.range.setText(answer.range_sentence())
        self.summary.setText(figures.summary)
        with QSignalBlocker(self.shared):
            self.shared.setValue(round(100 * total.shared_error))
        self._shared_words.setText(percent(total.shared_error))
        self.reason.setText(total.measured.reason)
        self.use_measured.setEnabled(figures.plan.shared_error is not None)
        notices = sorted(answer.notices, key=lambda notice: notice.code in _MERE_INFORMATION)
        self.cautions.tell(
            notices, "info" if not notices or notices[0].code in _MERE_INFORMATION else "warning"
        )

    def _share(self, share: float | None) -> None:
        plan = replace(self._session.project.plan, shared_error=share)
        self._session.edit("change the shared error", merge=share is not None, plan=plan)
