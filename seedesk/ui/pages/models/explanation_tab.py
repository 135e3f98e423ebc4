"""What the model has learnt of size and of each driver, beside how well it does."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from seedesk.common.messages import say
from seedesk.evaluation.findings import took
from seedesk.models.explaining import LEVEL, Effect, Explanation, explain
from seedesk.ui.jobs import JobRunner
from seedesk.ui.pages.models.accuracy_card import AccuracyCard
from seedesk.ui.session import Session
from seedesk.ui.theme import MEDIUM, colours, tint
from seedesk.ui.widgets.basics import STRETCH, Note, button, card, column, frame, label, row
from seedesk.ui.widgets.table_views import Index, TextTable
from seedesk.ui.widgets.views import View
from seedesk.wording.answers import sentences

_BARS = 5
"""The table's column of bars."""


class _Bars(QStyledItemDelegate):
    """Draws each effect's range on one logarithmic scale, with a line at no effect."""

    effects: Sequence[Effect] = ()
    _least, _most = 0.8, 1.25

    def show_effects(self, effects: Sequence[Effect]) -> None:
        self.effects = effects
        self._least = min([0.8, *(each.low for each in effects)])
        self._most = max([1.25, *(each.high for each in effects)])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        effect, cell = self.effects[index.row()], option.rect.toRectF()
        colour = colours().accent if effect.matters else colours().muted

        def at(factor: float) -> QPointF:
            share = math.log(factor / self._least, self._most / self._least)
            return QPointF(cell.left() + MEDIUM + share * (cell.width() - 2 * MEDIUM), cell.center().y())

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
        self._explanation: Explanation | None = None
        self.headline, self.details = label("", "heading", wrap=True), Note()
        self.rest = Note()
        self.all = button("Show all effects", self._list_effects, "quiet")
        self.all.setCheckable(True)
        self.choose = button("Choose a method", lambda: session.go_to("Models", "Method"))
        self.table = TextTable("The effect of each driver")
        self._bars = _Bars(self.table)
        self.table.setItemDelegateForColumn(_BARS, self._bars)
        note = label(say("models-page.learnt.note"), "small", wrap=True)
        self._effects = frame(
            column((self.table, 1000), row((self.rest, 1000), STRETCH, self.all), note, STRETCH)
        )
        self.accuracy = AccuracyCard(session)
        learnt = card(self.headline, self.details, STRETCH, row(self.choose, STRETCH))
        cards = row((learnt, 3), (self.accuracy, 2), spacing=MEDIUM)
        # The table takes all the spare height. Without one, the cards stay at the top.
        self._content = frame(column(cards, (self._effects, 1000), STRETCH, spacing=MEDIUM))
        self.setLayout(column(self._content, top=MEDIUM))

    def depends_on(self) -> tuple[object, ...]:
        return (self.session.model,)

    def refresh(self) -> None:
        self._content.setVisible(self.session.model is not None)  # the page's heading says why there is none
        self._say(say("models-page.learnt.reading"))
        if model := self.session.model:
            self._runner.start(lambda job: explain(model), self._show, self._say)
        else:
            self._runner.cancel()

    def _say(self, headline: str, details: str = "", explanation: Explanation | None = None) -> None:
        self._explanation = explanation
        self.headline.setText(headline)
        self.details.setText(details)
        self.rest.setText(explanation.without_effect if explanation else "")
        self.choose.setVisible(bool(details) and explanation is None)
        self._list_effects()

    def _show(self, explanation: Explanation | None) -> None:
        change = self.session.model.change_notice if self.session.model else None
        if explanation is None:
            self._say(say("models-page.learnt.silent"), say("models-page.learnt.silent-advice"))
        else:
            details = sentences(*explanation.details, change.text if change else "")
            self._say(explanation.headline, details, explanation)

    def _list_effects(self) -> None:
        learnt = self._explanation
        growth = [replace(learnt.growth, driver="Overall size")] if learnt and learnt.growth else []
        every = [*growth, *learnt.effects] if learnt else []
        effects = [each for each in every if each.matters or self.all.isChecked()]
        self.all.setVisible(not all(each.matters for each in every))
        self._bars.show_effects(effects)
        headers = ("Driver", "Change", "Effort", "How sure", say("display.range", level=LEVEL), "")
        self.table.show_rows(headers, [_cells(each) for each in effects], numeric=(2,), stretch=_BARS)
        self.table.fit_height(may_shrink=True)
        self.table.setVisible(bool(effects))
        self._effects.setVisible(bool(every))


def _cells(effect: Effect) -> tuple[str, ...]:
    span = say("display.span", low=took(effect.low), high=took(effect.high))
    return effect.driver, effect.change, str(took(effect.factor)), effect.certainty.label, span, ""
