"""Every item's range in one plot, however many items there are."""

from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from seedesk.common.figures import percent
from seedesk.ui.pages.plan.figures import PlanFigures
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.range_bars import RangeBars
from seedesk.ui.theme import SMALL, colours, tint
from seedesk.ui.widgets.basics import column, label, row
from seedesk.ui.widgets.busy_overlay import BusyOverlay

_MOST_THICK = 60
_AXIS_HEIGHT, _NAME_HEIGHT = 55, 16


class ItemRangesTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.plot, self._caption = ItemRanges("The items' ranges"), label("", "muted")
        self.setLayout(
            column(row((self._caption, 1), self.plot.picture_button()), (self.plot, 1), margin=SMALL)
        )
        self.overlay = BusyOverlay(self)

    def display(self, figures: PlanFigures) -> None:
        self._caption.setText(f"Each item's median and {percent(figures.answer.level)} range")
        self.plot.show_bars(figures.bars, figures.answer.axis_title)


class ItemRanges(RangeBars):
    """Where the names would overlap, the ranges stand upright, and name themselves on hover."""

    _crowded = False

    def draw(self) -> None:
        bars = self.bars
        self._crowded = self._too_many()
        self.up.setGrid(255 if self._crowded else False)
        self.across.named = {} if self._crowded else None
        if not self._crowded:
            super().draw()
            return
        self.up.named = None
        places, ends = np.arange(len(bars)), [end for bar in bars for end in (bar.low, bar.high)]
        middles = [bar.middle for bar in bars]
        title = "The items in order. Point at one to see its name."
        self.set_axes(
            title, (-0.6, len(bars) - 0.4), self._title, padded([*ends, *middles], log=True), y_log=True
        )
        # Qt paints many strokes quickly only where they are one pixel wide.
        width, opacity = (6, 0.4) if len(bars) <= _MOST_THICK else (1, 0.8)
        self.line(np.repeat(places, 2), ends, tint(colours().accent, opacity), width, pairs=True)
        self.points(places, middles, colours().accent, 7, "d", lambda i: f"{bars[i].name}\n{bars[i].hover}")

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        # pyqtgraph sends a first resize from its constructor, with no event.
        if event and self.bars and self._crowded != self._too_many():
            self.redraw()

    def _too_many(self) -> bool:
        return len(self.bars) * _NAME_HEIGHT > self.height() - _AXIS_HEIGHT
