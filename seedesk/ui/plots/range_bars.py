"""Named ranges, one above the other, each with its middle marked."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Plot
from seedesk.ui.theme import colours, tint


@dataclass(frozen=True)
class Bar:
    name: str
    low: float
    middle: float
    high: float
    hover: str = ""
    highlighted: bool = False


class RangeBars(Plot):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.up.setGrid(False)
        self.bars: Sequence[Bar] = ()
        self._title = ""

    def show_bars(self, bars: Sequence[Bar], title: str) -> None:
        self.bars, self._title = bars, title
        self.redraw()

    def draw(self) -> None:
        bars = self.bars
        self.up.named = {-i: bar.name for i, bar in enumerate(bars)}
        span = padded([value for bar in bars for value in (bar.low, bar.middle, bar.high)], log=False)
        self.set_axes(self._title, span, "", (0.4 - len(bars), 0.6))
        for highlighted, colour in ((False, colours().accent), (True, colours().highlight)):
            rows = [i for i, bar in enumerate(bars) if bar.highlighted == highlighted]
            ends = [end for i in rows for end in (bars[i].low, bars[i].high)]
            hover = [f"{bars[i].name}\n{bars[i].hover}".strip() for i in rows]
            heights = -np.array(rows, dtype=float)
            self.line(ends, np.repeat(heights, 2), tint(colour, 0.4), 10, pairs=True)
            self.points([bars[i].middle for i in rows], heights, colour, 13, "d", hover.__getitem__)
