"""Every item's range in one plot, however many items there are."""

from typing import Any

import numpy as np

from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.range_bars import RangeBars
from seedesk.ui.theme import colours, tint

_AXIS_HEIGHT, _NAME_HEIGHT = 55, 16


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
        width = min(max(0.5 * self.width() / len(bars), 1), 10)
        self.line(np.repeat(places, 2), ends, tint(colours().accent, 0.4), width, pairs=True)
        self.points(
            places, middles, colours().accent, width + 3, "d", lambda i: f"{bars[i].name}\n{bars[i].hover}"
        )

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        # pyqtgraph sends a first resize from its constructor, with no event.
        if event and self.bars and self._crowded != self._too_many():
            self.redraw()

    def _too_many(self) -> bool:
        return len(self.bars) * _NAME_HEIGHT > self.height() - _AXIS_HEIGHT
