"""The answer in one sentence, with its confidence control and cautions."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from seedesk.estimates.estimate import Estimate
from seedesk.history.times import time_column
from seedesk.models.augmenting import SYNTHETIC_NOTICES
from seedesk.models.model import FEWEST_PROJECTS, Model
from seedesk.ui.answers.change_dialog import ask_for_change
from seedesk.ui.answers.costing_dialog import ask_for_costing
from seedesk.ui.answers.cures import estimate_cure
from seedesk.ui.session import Session
from seedesk.ui.theme import LARGE, MEDIUM, TIGHT
from seedesk.ui.widgets.basics import Note, Part, ShortLabel, button, column, frame, row
from seedesk.ui.widgets.confidence import ConfidenceControl
from seedesk.ui.widgets.inline_messages import Banner
from seedesk.wording.answers import median_sentence, range_sentence, sentences, summary

CHANGE_NOTICES = ("level-changed", "known-change")
CLOSED_NOTICES = ("as-issued", "closed-job")
_PLAIN = (*CHANGE_NOTICES, *CLOSED_NOTICES)
"""They ask for nothing, so they are plain sentences and no cautions."""
_CURED_IN_A_CLICK = ("stale-own-estimate", "only-a-name")
_MERE_INFORMATION = ("unseen-category", "stray-value", "missing-driver", "suspect-effort", "shared-names")


class AnswerCard(QFrame):
    def __init__(self, session: Session, footer: Part) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._session, self._tab = session, ""
        self._estimate: Estimate | None = None
        self.model: Model | None = None
        """Whose figures are on show."""
        self.median, self.range = ShortLabel(look="headline"), ShortLabel(look="lead")
        self.summary = ShortLabel()
        for text in (self.median, self.range):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.confidence = ConfidenceControl(session)
        self.cautions = Banner(most=1)
        self._costing = button("Cost and units…", lambda: ask_for_costing(session, self), "quiet")
        self._known_change = button("Note a change…", lambda: ask_for_change(session, self), "quiet")
        self.change = Note()
        """Says that the work has become cheaper or dearer, where it has."""
        buttons = frame(row(self._known_change, self._costing, spacing=0))
        self._lines: list[tuple[QBoxLayout, ShortLabel, QWidget]] = []
        sentence = self._beside(self.median, buttons), self._beside(self.range, self.confidence)
        sentence[0].setAlignment(buttons, Qt.AlignmentFlag.AlignLeft)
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
        self._costing.setText("Cost and units…" if estimate.unit else "Set the unit…")
        self.change.setText(sentences(*(n.text for n in estimate.notices if n.code in _PLAIN)))
        self._estimate = estimate
        self._show_cautions(estimate)

    def follow_tab(self, title: str) -> None:
        """A caution has no button for the tab that is on show."""
        before, self._tab = self._tab, title
        if self._estimate and title != before:
            self._show_cautions(self._estimate)

    def _show_cautions(self, estimate: Estimate) -> None:
        unsaid = {*_PLAIN, *SYNTHETIC_NOTICES}
        size = self.model.size if self.model else None
        if not estimate.is_plan and estimate.item.values and (not size or size.name in estimate.item.values):
            unsaid.add("missing-driver")  # most forms have a blank, and the form says what that means
        notices = sorted(
            (notice for notice in estimate.notices if notice.code not in unsaid),
            key=lambda notice: (notice.code not in _CURED_IN_A_CLICK, notice.code in _MERE_INFORMATION),
        )
        look = "info" if notices and notices[0].code in _MERE_INFORMATION else "warning"
        self.cautions.tell(
            notices, look, partial(estimate_cure, self._session, self, estimate, tab=self._tab)
        )

    def resizeEvent(self, event: QEvent) -> None:
        self._make_room()

    def _beside(self, text: ShortLabel, control: QWidget) -> QBoxLayout:
        line = row((text, 1), control, spacing=TIGHT)
        self._lines.append((line, text, control))
        return line

    def _make_room(self) -> None:
        """A figure is never cut short: where it needs the whole line, the control beside it moves below."""
        for line, text, control in self._lines:
            needed = text.fontMetrics().horizontalAdvance(text.whole) + control.sizeHint().width()
            fits = needed + 3 * LARGE <= self.width()
            line.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)
