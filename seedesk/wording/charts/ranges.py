"""Named ranges side by side, each with its middle marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.plans.items import item_names
from seedesk.wording.answers import line_ends
from seedesk.wording.charts.chart import Axis, Chart, Ink, Line, Mark, Points
from seedesk.wording.display import Display

_MOST_THICK = 60


@dataclass(frozen=True)
class Bar:
    """In the history's unit."""

    name: str
    middle: float
    ends: tuple[float, float]
    ink: Ink = "accent"
    is_given: bool = False
    """The user typed it, so it keeps its digits."""


def item_bars(estimate: Estimate) -> list[Bar]:
    rows = zip(item_names(estimate.plan.items), estimate.lines, strict=True)
    return [Bar(name, line.median, line_ends(line)) for name, line in rows]


def range_bars(bars: Sequence[Bar], display: Display) -> Chart:
    """One above the other, with their names."""
    marks: list[Mark] = []
    for ink in dict.fromkeys(bar.ink for bar in bars):
        heights = -np.flatnonzero([bar.ink == ink for bar in bars])
        own = [bar for bar in bars if bar.ink == ink]
        middles, ends = _figures(own, display)
        marks.append(Line(ends, np.repeat(heights, 2), ink, 10, 0.4, pairs=True))
        marks.append(Points(middles, heights, ink, 13, symbol="◆", hover=partial(_hover, own, display)))
    across = Axis.over(display.titled(say("display.effort")), np.r_[*_figures(bars, display)])
    return Chart(across, Axis.rows([bar.name for bar in bars]), marks)


def upright_bars(bars: Sequence[Bar], display: Display) -> Chart:
    """For more than can be named: they stand in a row, and name themselves on hover."""
    places, (middles, ends) = np.arange(len(bars)), _figures(bars, display)
    # Qt paints many strokes quickly only where they are one pixel wide.
    width, opacity = (6, 0.4) if len(bars) <= _MOST_THICK else (1, 0.8)
    return Chart(
        Axis(say("charts.items-in-order"), (-0.6, len(bars) - 0.4), named={}),
        Axis.logarithmic(display.titled(say("display.effort")), np.r_[middles, ends]),
        [
            Line(np.repeat(places, 2), ends, "accent", width, opacity, pairs=True),
            Points(places, middles, "accent", symbol="◆", hover=partial(_hover, bars, display)),
        ],
    )


def _hover(bars: Sequence[Bar], display: Display, i: int) -> str:
    bar = bars[i]
    key = "charts.bar" if bar.ends[0] < bar.ends[1] else "charts.point"
    effort = (display.actual_words if bar.is_given else display.words)(bar.middle)
    return say(key, name=bar.name, effort=effort, span=display.span(*bar.ends, False))


def _figures(bars: Sequence[Bar], display: Display) -> tuple[np.ndarray, np.ndarray]:
    middles, ends = np.array([bar.middle for bar in bars]), np.ravel([bar.ends for bar in bars])
    return display.shown(middles), display.shown(ends)
