"""What the recommended model has learnt: how effort grows with size, and what each driver does to it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QStackedWidget

from seedesk.common.words import percent
from seedesk.estimating.explaining import LEVEL, Certainty, Effect, Explanation
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.base import View
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Plot
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, colours, tint
from seedesk.ui.widgets.basics import card, column, frame, label, row
from seedesk.ui.widgets.messages import EmptyState
from seedesk.ui.widgets.tables import TextTable

_PLOTTED = 10
_HEADERS = ("Driver", "Change", "Effort ×", f"{percent(LEVEL)} range", "How sure")
_SHOWN_BY_HISTORY = (Certainty.CLEAR, Certainty.LIKELY)


class EffectsPlot(Plot):
    def __init__(self) -> None:
        super().__init__("What each driver multiplies effort by")
        self.up.setGrid(False)
        self.across.wording = lambda value: f"×{value:g}"
        self.effects: Sequence[Effect] = ()

    def draw(self) -> None:
        effects, palette = self.effects, colours()
        self.up.named = {-i: effect.label for i, effect in enumerate(effects)}
        span = padded([0.9, 1.1, *(end for effect in effects for end in (effect.low, effect.high))], log=True)
        heights = (0.4 - max(len(effects), 1), 0.6)
        self.set_axes("Effort", span, "", heights, x_log=True)
        self.line([1, 1], heights, palette.muted, 1, dashed=True)
        for sure, colour in ((True, palette.accent), (False, palette.muted)):
            rows = [i for i, effect in enumerate(effects) if (effect.certainty in _SHOWN_BY_HISTORY) == sure]
            ends = [end for i in rows for end in (effects[i].low, effects[i].high)]
            hover = [effects[i].sentence for i in rows]
            self.line(ends, -np.repeat(rows, 2), tint(colour, 0.35), 8, pairs=True)
            self.points(
                [effects[i].factor for i in rows], -np.array(rows), colour, 12, "d", hover.__getitem__
            )
        self.legend(
            [("■", palette.accent, "Clear or likely"), ("■", palette.muted, "Not shown by your history")]
        )


class ExplanationPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._runner = JobRunner(self)
        self.headline = label("", "lead", wrap=True)
        self.details = label("", "muted", wrap=True)
        self.table = TextTable("The effect of each driver")
        self.plot = EffectsPlot()
        note = (
            "Each row changes one thing in a typical project. It shows what went together in your history, "
        )
        note += "which need not be cause and effect."
        self._effects = frame(
            row(
                (card((self.table, 1), label(note, "small", wrap=True)), 3),
                (card((self.plot, 1)), 2),
                spacing=MEDIUM,
            )
        )
        self._content = frame(
            column(card(self.headline, self.details), (self._effects, 1000), None, spacing=MEDIUM)
        )
        self.empty = EmptyState("", "")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        self._stack.addWidget(self._content)
        self.setLayout(column(self._stack))

    def depends_on(self) -> tuple[object, ...]:
        return (self.session.model,)

    def refresh(self) -> None:
        if model := self.session.model:
            self._say("Reading the model…")
            self._runner.start(lambda job: model.explain(), self._show, self._say)
        else:
            self._runner.cancel()
            self._say("There is no model yet", "What it learns from your history will show here.")

    def _say(self, title: str, text: str = "") -> None:
        self.empty.say(title, text)
        self._stack.setCurrentWidget(self.empty)

    def _show(self, explanation: Explanation | None) -> None:
        if explanation is None:
            self._say(
                "This method does not explain itself",
                "Choose the recommended method to see how effort grows with size and what each driver does.",
            )
            return
        self.headline.setText(explanation.headline)
        self.details.setText(" ".join(explanation.details))
        self.details.setVisible(bool(explanation.details))
        rows = [
            (
                each.driver,
                each.change,
                f"{each.factor:.2f}",
                f"{each.low:.2f} to {each.high:.2f}",
                each.certainty.value,
            )
            for each in explanation.effects
        ]
        self.table.show_rows(_HEADERS, rows, numeric=(2, 3), stretch=1)
        self.plot.effects = explanation.effects[:_PLOTTED]
        self.plot.redraw()
        self._effects.setVisible(bool(rows))
        self._stack.setCurrentWidget(self._content)
