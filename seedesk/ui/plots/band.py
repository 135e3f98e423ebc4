"""The band plot: effort against one driver, with nested ranges, the past projects and this one."""

import math

import numpy as np

from seedesk.common.figures import exact, percent
from seedesk.estimates.answer import Answer
from seedesk.estimates.bands import Bands
from seedesk.estimates.similar import value_words
from seedesk.history.drivers import Floats
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Plot
from seedesk.ui.theme import colours, tint

_BAND_OPACITY = 0.115
_HALF_BOX = 0.32
_HEADROOM = 4.0
"""A band shows up to this many times beyond the points, so that a wild one cannot flatten them."""


class BandPlot(Plot):
    def __init__(self) -> None:
        super().__init__("Effort and its ranges")
        self.shown: tuple[Answer, Bands, bool] | None = None

    def show_bands(self, answer: Answer, bands: Bands, log: bool) -> None:
        self.shown = answer, bands, log
        self.setAccessibleDescription(f"{answer.median_sentence()} {answer.range_sentence()}")
        self.redraw()

    def draw(self) -> None:
        if self.shown is None:
            return
        answer, bands, log = self.shown
        c, history, factor = colours(), answer.model.history, answer.factor
        efforts = history.table[history.effort].to_numpy() * factor
        low, high = (end * factor for end in answer.outlook.interval(answer.level))
        median = answer.outlook.median * factor
        self._frame(answer, bands, np.r_[efforts, median, bands.median * factor, low or median, high], log)

        # A driver with levels gets one box for each level.
        boxes = 2 if bands.labels else 1
        x = (bands.positions[:, None] + ([-_HALF_BOX, _HALF_BOX] if bands.labels else [0])).ravel()
        parts = np.split(np.arange(len(x)), len(bands.labels) or 1)
        for below, above in reversed(bands.ranges.values()):
            below, above = np.repeat(below * factor, boxes), np.repeat(above * factor, boxes)
            for part in parts:
                self.area(x[part], below[part], above[part], tint(c.accent, _BAND_OPACITY))
        self.line(x, np.repeat(bands.median * factor, boxes), c.accent, 2, pairs=bool(bands.labels))

        def past_project(i: int) -> str:
            lines = [history.names[i], f"{exact(round(efforts[i], 2))} {answer.unit}".strip()]
            if bands.column:
                lines.append(f"{bands.column.name}: {value_words(history.table[bands.column.name].iloc[i])}")
            return "\n".join(lines)

        self.points(
            bands.past + _scatter(len(efforts)) * bool(bands.labels),
            efforts,
            tint(c.muted, 0.8),
            name=past_project,
        )
        self._mark(answer, bands.here, low, median, high)
        shades = [
            ("■", tint(c.accent, 1 - (1 - _BAND_OPACITY) ** (len(bands.ranges) - i)), percent(level))
            for i, level in enumerate(bands.ranges)
        ]
        this = f"This project, {percent(answer.level)} range"
        self.legend(
            [("◆", c.highlight, this), ("●", c.muted, "Past projects"), ("━", c.accent, "Median"), *shades]
        )

    def _frame(self, answer: Answer, bands: Bands, marks: Floats, log: bool) -> None:
        least, most = padded(marks, log=True, share=0)
        ends = (
            np.concatenate([marks[:0], *(end for pair in bands.ranges.values() for end in pair)])
            * answer.factor
        )
        reach = _HEADROOM if log else 1.25
        y_span = padded(np.r_[least, most, np.clip(ends, least / _HEADROOM, most * reach)], log, 0.02)
        self.across.named = dict(enumerate(bands.labels)) if bands.labels else None
        x_span = (
            (-0.5, len(bands.labels) - 0.5) if bands.labels else (bands.positions[0], bands.positions[-1])
        )
        title = bands.column.name if bands.column else ""
        if set(answer.item.values) - {title}:
            title = f"{title if len(title) < 30 else title[:28] + '…'}, with the other drivers as entered"
        self.set_axes(
            title, x_span, answer.axis_title, y_span if log else (0, y_span[1]), x_log=bands.log, y_log=log
        )

    def _mark(self, answer: Answer, x: float, low: float, median: float, high: float) -> None:
        """Where this project has no place on the axis, its median and range run across the whole plot."""
        colour = colours().highlight
        if math.isnan(x):
            ends = np.repeat([[-math.inf, math.inf]], 2, axis=0).ravel()
            self.line(ends[:2], [median, median], colour, 2)
            self.line(ends, [low, low, high, high], colour, 1.2, dashed=True, pairs=True)
            return
        words = f"{answer.item.name or 'This project'}\n{answer.median_sentence()}\n{answer.range_sentence()}"
        self.line([x, x], [low, high], colours().card, 6)  # sets it off from a crowd of points
        self.line([x, x], [low, high], colour, 3)
        self.points([x, x], [low, high], colour, 7)
        self.points([x], [median], colour, 15, "d", lambda _: words)


def _scatter(count: int) -> Floats:
    """Spreads the points of one level evenly over its box, the same way each time."""
    return (np.arange(count) * 0.618034 % 1 - 0.5) * 1.5 * _HALF_BOX
