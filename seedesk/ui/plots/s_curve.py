"""The S-curve of an item or a total: the chance of staying within each effort."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from seedesk.common.figures import figure, percent
from seedesk.forecast.outlook import Outlook
from seedesk.ui.plots.axis import padded
from seedesk.ui.plots.base import Colour, Plot
from seedesk.ui.theme import colours, tint


@dataclass(frozen=True)
class _Shown:
    outlook: Outlook
    level: float
    title: str
    factor: float
    budget: tuple[float, float] | None


class SCurvePlot(Plot):
    def __init__(self) -> None:
        super().__init__("S-curve")
        self.up.wording = percent
        self.shown: _Shown | None = None

    def show_outlook(
        self,
        outlook: Outlook,
        level: float,
        title: str,
        factor: float = 1.0,
        budget: tuple[float, float] | None = None,
    ) -> None:
        """`factor` turns efforts into the unit of the axis. `budget` marks an effort and its chance, 0 to 1.

        Call `outlook.curve()` in the job first: the outlook then remembers its points.
        """
        self.shown = _Shown(outlook, level, title, factor, budget)
        self.redraw()

    def draw(self) -> None:
        if self.shown is None:
            return
        outlook, level, factor, budget = (
            self.shown.outlook,
            self.shown.level,
            self.shown.factor,
            self.shown.budget,
        )
        efforts, chances = outlook.curve()
        low, high = outlook.interval(level)
        # A long tail would squeeze the part that people read.
        seen = efforts[chances <= max(0.975, (1 + level) / 2)]
        span = padded(np.r_[seen, high, budget[0] if budget else high] * factor, log=False)
        self.set_axes(self.shown.title, span, "Chance", (0, 1.08))
        c = colours()
        self.area([low * factor, high * factor], [0, 0], [1, 1], tint(c.accent, 0.12))
        self.line(efforts * factor, chances, c.accent, 2.5)
        self._mark_percentiles(sorted({round(50 * (1 - level), 6), 50, 80, round(50 * (1 + level), 6)}), span)
        entries: list[tuple[str, Colour, str]] = [
            ("━", c.accent, "Chance of staying within"),
            ("■", tint(c.accent, 0.25), f"{percent(level)} range"),
        ]
        if budget:
            x, chance = budget[0] * factor, budget[1]
            self.line([span[0], x, x], [chance, chance, 0], c.highlight, 1.5, dashed=True)
            self.points([x], [chance], c.highlight, 11, "d")
            entries.append(("◆", c.highlight, "Budget"))
        self.legend(entries)

    def _mark_percentiles(self, percents: Sequence[float], span: tuple[float, float]) -> None:
        assert self.shown
        for each in percents:
            x = self.shown.outlook.percentile(each) * self.shown.factor
            if 0 < x < math.inf:
                self.points([x], [each / 100], colours().accent, 8)
                # Above the curve on its left, or below it on its right: both are empty.
                left = x > span[0] + (0.85 if each > 50 else 0.14) * (span[1] - span[0])
                anchor = (1.0, 1.0) if left and each < 92 else (1.0, -0.2) if left else (-0.06, 0.0)
                self.text(x, each / 100, f"P{each:g}  {figure(x)}", colours().text, anchor)
