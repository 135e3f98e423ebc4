"""The answer in one sentence, with its confidence control and cautions."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame

from seedesk.estimates.cautions import with_typical
from seedesk.estimates.estimate import Estimate
from seedesk.estimates.own_figure import rescaled_work
from seedesk.history.history import History
from seedesk.history.times import time_column
from seedesk.models.model import FEWEST_PROJECTS, Model
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.ui.answers.change_dialog import ask_for_change
from seedesk.ui.answers.costing_dialog import ask_for_costing
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT
from seedesk.ui.widgets.basics import Part, ShortLabel, button, column, frame, label, row
from seedesk.ui.widgets.confidence import ConfidenceControl
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.wording.answers import median_sentence, range_sentence, summary

_CHANGES = ("level-changed", "known-change")
_CURES = {
    "stale-own-estimate": ("Scale it", rescaled_work),
    "only-a-name": ("Count as typical", with_typical),
}
_MERE_INFORMATION = ("unseen-category", "stray-value", "missing-driver", "suspect-effort", "shared-names")


class AnswerCard(QFrame):
    def __init__(self, session: Session, footer: Part) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._session = session
        self.model: Model | None = None
        """Whose figures are on show."""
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
        self._known_change = button("Note a change…", lambda: ask_for_change(session, self), "quiet")
        self.change = label(wrap=True)
        """Says that the work has become cheaper or dearer, where it has."""
        buttons = frame(row(self._known_change, costing, spacing=0))
        pairs = ((self.median, buttons), (self.range, self.confidence))
        self._lines = [(row((text, 1), control), text, control) for text, control in pairs]
        self._lines[0][0].setAlignment(buttons, Qt.AlignmentFlag.AlignLeft)
        sentence = [line for line, _, _ in self._lines]
        layout = column(*sentence, self.summary, self.change, footer, self.cautions, spacing=TIGHT)
        layout.setContentsMargins(LARGE, MEDIUM, LARGE, MEDIUM)
        self.setLayout(layout)

    def show_estimate(self, estimate: Estimate) -> None:
        self.model, line = self._session.model, summary(estimate)
        self.median.setText(median_sentence(estimate))
        self.range.setText(range_sentence(estimate))
        self._make_room()
        self.summary.setText(line)
        self.summary.setVisible(bool(line))
        self._known_change.setVisible(
            estimate.provenance.past >= FEWEST_PROJECTS
            and time_column(self._session.project.history) is not None
        )
        self.change.setText(" ".join(each.message for each in estimate.notices if each.code in _CHANGES))
        self.change.setVisible(bool(self.change.text()))
        notices = [each for each in estimate.notices if each.code not in _CHANGES]
        notices.sort(key=lambda notice: notice.code in _MERE_INFORMATION)
        look = "info" if not notices or notices[0].code in _MERE_INFORMATION else "warning"
        notices.sort(key=lambda notice: notice.code not in _CURES)
        cure = _CURES.get(notices[0].code) if notices else None
        self.cautions.tell(notices, look, (cure[0], lambda: self._cure(estimate, *cure)) if cure else None)

    def _cure(
        self, estimate: Estimate, label: str, cured: Callable[[Estimate, History], Item | Plan]
    ) -> None:
        project, field = self._session.project, "plan" if estimate.is_plan else "item"
        if getattr(project, field) == estimate.work:  # and not edited again since
            self._session.edit(label.lower(), merge=False, **{field: cured(estimate, project.history)})

    def resizeEvent(self, event: QEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """A figure is never cut short: where it needs the whole line, the control beside it moves below."""
        for line, text, control in self._lines:
            needed = text.fontMetrics().horizontalAdvance(text.whole) + control.sizeHint().width()
            fits = needed + 3 * LARGE <= self.width()
            line.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
