"""The S-curve of an item or a total: the chance of staying within each effort."""

import numpy as np

from seedesk.common.messages import say
from seedesk.estimates.estimate import Estimate
from seedesk.forecast.forecast import range_percents
from seedesk.wording.charts.chart import Area, Axis, Chart, Key, Label, Line, Mark, Points
from seedesk.wording.display import Display
from seedesk.wording.reference import on_reference


def s_curve(estimate: Estimate, budget: tuple[float, float] | None = None) -> Chart:
    """`budget` marks an effort and its chance, from 0 to 1."""
    display, curve, ends = Display.of(estimate), estimate.effort.curve, range_percents(estimate.level)
    efforts, chances = display.shown(np.array([*curve.values()])), np.array([*curve]) / 100
    low, high = map(display.shown, estimate.ends)
    # A long tail would squeeze the part that people read.
    seen = efforts[chances <= max(0.975, ends[1] / 100)]
    spanned = np.r_[seen, high, display.shown(budget[0]) if budget else high]
    across = Axis.over(display.titled(say("display.effort")), spanned)
    first, last = across.extent
    marks: list[Mark] = [
        Area([low, high], [0, 0], [1, 1], "accent", 0.12),
        Line(efforts, chances, "accent", 2.5),
    ]
    for percent in sorted({*ends, 50, 80} & {*curve}):
        x = display.shown(curve[percent])
        # Above the curve on its left, or below it on its right: both are empty.
        left = across.place(x)[0] > first + (0.85 if percent > 50 else 0.14) * (last - first)
        anchor = (1.0, 1.0) if left and percent < 92 else (1.0, -0.2) if left else (-0.06, 0.0)
        words = say("charts.percentile", percent=percent, effort=display.effort(curve[percent]))
        marks += [Points([x], [percent / 100], "accent", 8), Label(x, percent / 100, words, anchor=anchor)]
    legend = [
        Key("━", "accent", say("charts.within")),
        Key("■", "accent", say("display.range", level=estimate.level), 0.25),
    ]
    if on_reference(estimate.effort, max(curve)):
        own = estimate.effort.own_level
        high_end = int(range_percents(own)[1])
        words = say("reference.curve" if own else "reference.method", low=100 - high_end, high=high_end)
        legend.append(Key("", "muted", words))
    if budget:
        x, chance = display.shown(budget[0]), budget[1]
        marks.append(Line([across.span[0], x, x], [chance, chance, 0], "highlight", 1.5, dashed=True))
        marks.append(Points([x], [chance], "highlight", 11, symbol="◆"))
        legend.append(Key("◆", "highlight", say("charts.budget")))
    up = Axis(say("charts.chance"), (0, 1.08), in_percent=True)
    return Chart(across, up, marks, legend, say("charts.s-curve", level=estimate.level))
