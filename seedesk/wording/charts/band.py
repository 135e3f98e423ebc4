"""The band plot: effort against one driver, with nested ranges, the past projects and this one."""

import math

import numpy as np

from seedesk.common.figures import percent
from seedesk.common.messages import say
from seedesk.estimates.bands import Bands
from seedesk.estimates.estimate import Estimate
from seedesk.history.history import History
from seedesk.wording.answers import median_sentence, range_sentence, sentences, value_words
from seedesk.wording.charts.chart import Area, Axis, Chart, Key, Line, Mark, Points, padded, shortened
from seedesk.wording.display import Display

_BAND_OPACITY = 0.115
_HALF_BOX = 0.32
_HEADROOM = 4.0
"""A band shows up to this many times beyond the points, so that a wild one cannot flatten them."""


def band_chart(history: History, estimate: Estimate, bands: Bands, log: bool) -> Chart:
    display = Display.of(estimate)
    names = {
        level: say("reference.starred", level=level) if level > bands.own_level > 0 else percent(level)
        for level in bands.ranges
    }
    shades = [
        Key("■", "accent", names[level], 1 - (1 - _BAND_OPACITY) ** (len(bands.ranges) - i))
        for i, level in enumerate(bands.ranges)
    ]
    if max(names, default=0) > bands.own_level:
        shades.append(Key("", "muted", say("reference.star" if bands.own_level else "reference.method")))
    return Chart(
        _across(estimate, bands),
        _up(history, estimate, bands, log),
        [*_bands(bands, display), _past(history, bands, display), *_this_one(estimate, bands.here)],
        [
            Key("◆", "highlight", say(f"charts.this.{history.items}", level=estimate.level)),
            *([Key("●", "muted", say(f"charts.past.{history.items}"))] if len(history.table) else []),
            Key("━", "accent", say("charts.median")),
            *shades,
        ],
        sentences(median_sentence(estimate), range_sentence(estimate)),
    )


def _across(estimate: Estimate, bands: Bands) -> Axis:
    title = bands.column.name if bands.column else ""
    if set(estimate.item.values) - {title}:
        title = say("charts.others-as-entered", column=shortened(title, 29))
    if bands.labels:
        names = {float(i): label for i, label in enumerate(bands.labels)}
        return Axis(title, (-0.5, len(names) - 0.5), named=names)
    zero = Axis.over(title, bands.positions).zero if bands.log else None
    return Axis(
        title, (zero / 1.1 if zero else bands.positions[0], bands.positions[-1]), bands.log, zero=zero
    )


def _up(history: History, estimate: Estimate, bands: Bands, log: bool) -> Axis:
    display = Display.of(estimate)
    points = np.r_[history.table[history.effort], bands.median, estimate.effort.median, estimate.ends]
    least, most = padded(points, log=True, share=0)
    ends = np.ravel([*bands.ranges.values()]).clip(least / _HEADROOM, most * (_HEADROOM if log else 1.25))
    low, high = padded(display.shown(np.r_[least, most, ends]), log, 0.02)
    return Axis(display.titled(say("display.effort")), (low if log else 0, high), log)


def _bands(bands: Bands, display: Display) -> list[Mark]:
    """A driver with levels gets one box for each level."""
    sides = [-_HALF_BOX, _HALF_BOX] if bands.labels else [0.0]
    x = (bands.positions[:, None] + sides).ravel()

    def along(efforts: np.ndarray) -> np.ndarray:
        return np.repeat(display.shown(efforts), len(sides))

    areas = [
        Area(x[part], along(low)[part], along(high)[part], "accent", _BAND_OPACITY)
        for low, high in reversed(bands.ranges.values())
        for part in np.split(np.arange(len(x)), len(bands.labels) or 1)
    ]
    return [*areas, Line(x, along(bands.median), "accent", pairs=bool(bands.labels))]


def _past(history: History, bands: Bands, display: Display) -> Points:
    efforts, column = history.table[history.effort].to_numpy(), bands.column

    def hover(i: int) -> str:
        lines = [history.names[i], display.actual_words(efforts[i])]
        if column:
            value = value_words(history.table[column.name].iloc[i])
            lines.append(say("answers.input", column=column.name, value=value))
        return "\n".join(lines)

    # The golden ratio spreads the points of one level evenly over its box, the same way each time.
    jitter = (np.arange(len(efforts)) * 0.618034 % 1 - 0.5) * 1.5 * _HALF_BOX if bands.labels else 0
    return Points(bands.past + jitter, display.shown(efforts), "muted", opacity=0.8, hover=hover)


def _this_one(estimate: Estimate, x: float) -> list[Mark]:
    """Where it has no place on the axis, its median and range run across the whole plot."""
    low, high, median = map(Display.of(estimate).shown, (*estimate.ends, estimate.effort.median))
    if math.isnan(x):
        edges = [-math.inf, math.inf]
        return [
            Line(edges, [median, median], "highlight"),
            Line(edges * 2, [low, low, high, high], "highlight", 1.2, dashed=True, pairs=True),
        ]
    words = "\n".join([estimate.item.name, median_sentence(estimate), range_sentence(estimate)]).strip()
    return [
        Line([x, x], [low, high], "card", 6),  # sets it off from a crowd of points
        Line([x, x], [low, high], "highlight", 3),
        Points([x, x], [low, high], "highlight"),
        Points([x], [median], "highlight", 15, symbol="◆", hover=lambda _: words),
    ]
