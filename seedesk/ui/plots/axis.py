"""A pyqtgraph axis that shows a chart's axis, with its own logarithms and round values."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from seedesk.ui.theme import colours
from seedesk.wording.charts.chart import Axis, shortened

_LONGEST_TITLE = 70
_WIDEST_NAME = 190


class AxisItem(pg.AxisItem):
    def __init__(self, side: str, box: pg.ViewBox) -> None:
        super().__init__(side, linkView=box, maxTickLength=0)
        self.axis = Axis("", (0, 1), named={})
        self._labels: dict[float, str] = {}
        self.enableAutoSIPrefix(False)
        self.setGrid(255)
        self.setStyle(tickTextOffset=6, tickAlpha=255, maxTickLevel=0, hideOverlappingLabels=False)

    def show_axis(self, axis: Axis) -> None:
        before, self.axis = self.axis, axis
        if axis.title != before.title:
            self._show_title()
        if axis.grid != before.grid:
            self.setGrid(255 if axis.grid else False)
        self.picture = None
        self.update()

    def follow_theme(self) -> None:
        self.setPen(colours().border)
        self.setTickPen(colours().grid)
        self.setTextPen(colours().muted)
        self._show_title()

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        ticks = self.axis.ticks(int(size / (80 if self.orientation == "bottom" else 38)))
        self._labels = dict(zip(self.axis.place(list(ticks)).tolist(), ticks.values(), strict=True))
        return [(1.0, list(self._labels))]

    def tickStrings(self, values: list[float], scale: Any, spacing: Any) -> list[str]:
        shared = self.orientation == "bottom" and self.axis.named
        room = int(self.width() / max(len(values), 1)) - 6 if shared else _WIDEST_NAME
        elided = QFontMetrics(self.font()).elidedText
        return [elided(self._labels.get(value, ""), Qt.TextElideMode.ElideRight, room) for value in values]

    def _show_title(self) -> None:
        self.setLabel(html.escape(shortened(self.axis.title, _LONGEST_TITLE)), color=colours().muted)
