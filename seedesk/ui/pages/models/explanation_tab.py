"""What the recommended model has learnt: how effort grows with size, and what each driver does to it."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from seedesk.common.figures import percent
from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.models.explaining import LEVEL, Certainty, Effect, Explanation, explain
from seedesk.ui.jobs import JobRunner
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, colours, tint
from seedesk.ui.widgets.basics import STRETCH, card, column, frame, label, stacked
from seedesk.ui.widgets.inline_messages import EmptyState
from seedesk.ui.widgets.table_views import Index, TextTable
from seedesk.ui.widgets.views import View

_HEADERS = ("Driver", "Change", "Effort ×", f"{percent(LEVEL)} range", "How sure", "Less or more effort")
_BARS = len(_HEADERS) - 1


class _Bars(QStyledItemDelegate):
    """Draws each effect's range on one logarithmic scale, with no effect in the middle."""

    effects: Sequence[Effect] = ()
    _farthest = 1.0

    def show_effects(self, effects: Sequence[Effect]) -> None:
        self.effects = effects
        self._farthest = math.log(max([1.25, *(max(each.high, 1 / each.low) for each in effects)]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        effect, cell = self.effects[index.row()], option.rect.toRectF()
        colour = (
            colours().accent if effect.certainty in (Certainty.CLEAR, Certainty.LIKELY) else colours().muted
        )

        def at(factor: float) -> QPointF:
            return cell.center() + QPointF(math.log(factor) / self._farthest * (cell.width() / 2 - MEDIUM), 0)

        painter.save()
        painter.setPen(QColor(colours().faint))
        painter.drawLine(QPointF(at(1).x(), cell.top()), QPointF(at(1).x(), cell.bottom()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(tint(colour, 0.35), 8, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawLine(at(effect.low), at(effect.high))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(at(effect.factor), 4, 4)
        painter.restore()


class ExplanationPanel(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._runner = JobRunner(self)
        self.headline = label("", "lead", wrap=True)
        self.details = label("", "muted", wrap=True)
        self.table = TextTable("The effect of each driver")
        self._bars = _Bars(self.table)
        self.table.setItemDelegateForColumn(_BARS, self._bars)
        self._effects = frame(
            column((self.table, 1), label(say("models-page.learnt.note"), "small", wrap=True))
        )
        # The table takes all the spare height. Without one, the sentences stay at the top.
        self._content = frame(
            column(card(self.headline, self.details), (self._effects, 1000), STRETCH, spacing=MEDIUM)
        )
        self.empty = EmptyState("", "")
        self._stack = stacked(self.empty, self._content)
        self.setLayout(column(self._stack, top=MEDIUM))

    def depends_on(self) -> tuple[object, ...]:
        return (self.session.model,)

    def refresh(self) -> None:
        if model := self.session.model:
            self._say(say("models-page.learnt.reading"))
            self._runner.start(lambda job: explain(model), self._show, self._say)
        else:
            self._runner.cancel()
            self._say(say("window.model.none"), say("models-page.learnt.no-model"))

    def _say(self, title: str, text: str = "") -> None:
        self.empty.say(title, text)
        self._stack.setCurrentWidget(self.empty)

    def _show(self, explanation: Explanation | None) -> None:
        if explanation is None:
            self._say(say("models-page.learnt.silent"), say("models-page.learnt.silent-advice"))
            return
        self.headline.setText(explanation.headline)
        self.details.setText(" ".join(explanation.details))
        self.details.setVisible(bool(explanation.details))
        self._bars.show_effects(explanation.effects)
        self.table.show_rows(
            _HEADERS, [_cells(each) for each in explanation.effects], numeric=(2, 3), stretch=_BARS
        )
        self._effects.setVisible(bool(explanation.effects))
        self._stack.setCurrentWidget(self._content)


def _cells(effect: Effect) -> tuple[str, ...]:
    span = say("models-page.learnt.span", low=effect.low, high=effect.high)
    return (
        effect.driver,
        effect.change,
        region().number(effect.factor, ".2f"),
        span,
        effect.certainty.label,
        "",
    )
