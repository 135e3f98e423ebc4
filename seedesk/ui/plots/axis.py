"""An axis that takes the logarithms itself, and labels round values in the data's own units."""

import html
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from seedesk.common.figures import exact
from seedesk.history.drivers import Floats
from seedesk.reports.ticks import even_steps, log_steps
from seedesk.ui.theme import colours

_LONGEST_TITLE = 70
_WIDEST_NAME = 190


class Axis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=0)
        self.log = False
        self.span = (0.0, 1.0)
        self.wording: Callable[[float], str] = _number
        """Turns a value into its label."""
        self.named: Mapping[float, str] | None = None
        """Labels at given places, for levels and names, instead of numbers."""
        self._title = ""
        self.enableAutoSIPrefix(False)
        self.setGrid(255)
        self.setStyle(tickTextOffset=6, tickAlpha=255, maxTickLevel=0, hideOverlappingLabels=False)

    def set_up(self, title: str, span: tuple[float, float], log: bool) -> None:
        self.log = log and span[0] > 0
        low, high = (math.log10(end) for end in span) if self.log else span
        self.span = (low, high) if high > low else (low - 0.5, low + 0.5)
        if title != self._title:
            self._title = title
            self._show_title()
        self.picture = None
        self.update()

    def place(self, values: ArrayLike) -> Floats:
        """Where values lie on the axis. Those far outside, zero on a log axis and ±inf stop past its edge."""
        numbers = np.atleast_1d(np.asarray(values, dtype=float))
        if self.log:
            numbers = np.log10(np.maximum(numbers, 1e-300))
        low, high = self.span
        return np.clip(numbers, low - 3 * (high - low), high + 3 * (high - low))

    def follow_theme(self) -> None:
        self.setPen(colours().border)
        self.setTickPen(colours().grid)
        self.setTextPen(colours().muted)
        self._show_title()

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        if self.named is not None:
            return [(1.0, list(self.named))]
        most = max(2, int(size / (80 if self.orientation == "bottom" else 38)))
        if not self.log:
            return [(1.0, even_steps(minVal, maxVal, most))]
        return [(1.0, [math.log10(value) for value in log_steps(minVal, maxVal, most)])]

    def tickStrings(self, values: list[float], scale: Any, spacing: Any) -> list[str]:
        if self.named is not None:
            across = self.orientation == "bottom"
            room = int(self.width() / max(len(values), 1)) - 6 if across else _WIDEST_NAME
            metrics = QFontMetrics(self.font())
            return [
                metrics.elidedText(self.named[value], Qt.TextElideMode.ElideRight, room) for value in values
            ]
        return [self.wording(float(f"{10**value if self.log else value:.12g}")) for value in values]

    def _show_title(self) -> None:
        title = self._title if len(self._title) <= _LONGEST_TITLE else f"{self._title[:_LONGEST_TITLE]}…"
        self.setLabel(html.escape(title), color=colours().muted)


def padded(values: ArrayLike, log: bool, share: float = 0.06) -> tuple[float, float]:
    """A span that holds the finite values, with a little room at both ends."""
    numbers = np.asarray(values, dtype=float)
    numbers = numbers[np.isfinite(numbers) & ((numbers > 0) | (not log))]
    if not len(numbers):
        return 1.0, 10.0
    low, high = float(numbers.min()), float(numbers.max())
    if log:
        room = (high / low) ** share if high > low else 1.5
        return low / room, high * room
    room = (high - low) * share or abs(high) / 2 or 1.0
    return (max(low - room, 0.0) if low >= 0 else low - room), high + room


def _number(value: float) -> str:
    return f"{value:.3g}" if abs(value) >= 1e10 or 0 < abs(value) < 1e-5 else exact(value + 0.0)
