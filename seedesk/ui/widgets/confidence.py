"""The confidence control, which offers only the levels that the history supports."""

from seedesk.common.figures import percent
from seedesk.common.messages import say
from seedesk.models.levels import OFFERED_LEVELS, usable_level
from seedesk.ui.session import Session
from seedesk.ui.widgets.basics import STRETCH, label, row, tooltip
from seedesk.ui.widgets.inputs import Segments
from seedesk.ui.widgets.views import View


class ConfidenceControl(View):
    """The level on show is `usable_level(session.model, session.project.confidence)`."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.levels = Segments("Confidence", {level: percent(level) for level in OFFERED_LEVELS})
        self.levels.chosen.connect(self._choose)
        self.setLayout(row(label("Confidence", "muted"), self.levels, STRETCH))

    def depends_on(self) -> tuple[object, ...]:
        return self.session.model, self.session.project.confidence

    def refresh(self) -> None:
        model, wanted = self.session.model, self.session.project.confidence
        self.levels.show_value(usable_level(model, wanted) if model else wanted)
        for level, button in self.levels.buttons.items():
            button.setVisible(model is None or model.supports(level))
            key = "reference.level" if model and level > model.own_level else "window.level"
            button.setToolTip(tooltip(say(key, level=level)))

    def _choose(self, level: float) -> None:
        self.session.edit("change confidence", merge=True, confidence=level)
