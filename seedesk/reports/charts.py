"""The charts of a report. Efforts come in the history's unit, and are drawn in the one on show."""

import math
from collections.abc import Sequence

from seedesk.common.figures import percent
from seedesk.estimates.sensitivity import Swing
from seedesk.evaluation.track_record_findings import Findings
from seedesk.forecast.outlook import Outlook
from seedesk.reports.content import ACCENT, HIGHLIGHT, INK, MUTED, WASH, WIDTH, Chart
from seedesk.reports.drawing import LETTER, Drawing, Scale, shortened, tick
from seedesk.reports.units import Units

_PALE, _PALE_HIGHLIGHT = "#9cc3e6", "#eeb48c"
_ROW, _AXIS = 22, 42
_MOST_POINTS = 300


def s_curve(outlook: Outlook, level: float, units: Units) -> Chart:
    efforts, chances = outlook.curve()
    seen = chances <= max(0.975, (1 + level) / 2)  # a long tail would squeeze the part that people read
    efforts, chances = efforts[seen] * units.factor, chances[seen]
    drawing, x, y = Drawing(264), Scale.around(efforts, 44, WIDTH - 24), Scale(0, 1, 264 - _AXIS, 24)
    low, high = (end * units.factor for end in outlook.interval(level))
    drawing.box(x(low), y.end, x(high), y.start, WASH)
    drawing.across(x, y.end, y.start, units.titled("Effort"), tick)
    drawing.up(y, x, "Chance of staying within", percent)
    drawing.line([(x(e), y(chance)) for e, chance in zip(efforts, chances, strict=True)], ACCENT, 2.2)
    for each in sorted({round(50 * (1 - level), 6), 50, 80, round(50 * (1 + level), 6)}):
        if 0 < (effort := outlook.percentile(each)) < math.inf:
            across, up, words = x(effort * units.factor), y(each / 100), f"P{each:g}: {units.effort(effort)}"
            drawing.dot(across, up, ACCENT)
            room = 10 + LETTER * len(words)
            # The curve rises, so it leaves the lower right and the upper left of each point free.
            if across + room > WIDTH or (each < 20 and across - room > x.start):
                drawing.text(across - 8, up - 9, words, "end")
            else:
                drawing.text(across + 8, up + (10 if each > 7 else 0), words)
    return drawing.chart(
        f"The chance that the work stays within each effort. The shaded band is the {percent(level)} range."
    )


def tornado_chart(swings: Sequence[Swing], median: float, units: Units) -> Chart:
    names = [shortened(swing.column, 28) for swing in swings]
    ends = [(shortened(swing.at_low, 14), shortened(swing.at_high, 14)) for swing in swings]
    before, after = (LETTER * max(len(pair[side]) for pair in ends) + 8 for side in (0, 1))
    efforts = [end * units.factor for swing in swings for end in (swing.low, swing.high)]
    # One driver that can multiply the estimate many times over would leave the other bars no width.
    x = Scale.around(
        efforts, _room_for(names) + before, WIDTH - max(after, 24), max(efforts) > 10 * min(efforts)
    )
    top, middle = 22, x(median * units.factor)
    bottom = top + _ROW * len(swings) + 4
    drawing = Drawing(bottom + _AXIS)
    drawing.across(x, top, bottom, units.titled("Median estimate"), tick)
    for i, (swing, name, (at_low, at_high)) in enumerate(zip(swings, names, ends, strict=True)):
        y, left, right = top + _ROW * (i + 0.5), x(swing.low * units.factor), x(swing.high * units.factor)
        drawing.text(0, y, name)
        drawing.box(left, y - 7, middle, y + 7, _PALE)
        drawing.box(middle, y - 7, right, y + 7, _PALE_HIGHLIGHT)
        drawing.text(left - 5, y, at_low, "end", MUTED)
        drawing.text(right + 5, y, at_high, "start", MUTED)
    drawing.line([(middle, top - 4), (middle, bottom)], INK)
    drawing.text(min(middle, WIDTH - 70), 8, f"This estimate: {units.effort(median)}", "middle")
    return drawing.chart(
        "Each bar shows the median as one driver crosses the values in the history, with the others held. "
        "The driver's value stands at each end."
    )


def item_ranges(rows: Sequence[tuple[str, float, float, float]], units: Units, caption: str) -> Chart:
    """Each row is a name, a low end, a median and a high end."""
    names = [shortened(row[0], 34) for row in rows]
    efforts = [effort * units.factor for row in rows for effort in row[1:]]
    x, bottom = Scale.around([0, *efforts], _room_for(names), WIDTH - 24), _ROW * len(rows) + 4
    drawing = Drawing(bottom + _AXIS)
    drawing.across(x, 0, bottom, units.titled("Effort"), tick)
    for i, name in enumerate(names):
        y, (low, median, high) = _ROW * (i + 0.5), map(x, efforts[3 * i : 3 * i + 3])
        drawing.text(0, y, name)
        drawing.box(low, y - 4, high, y + 4, _PALE)
        drawing.dot(median, y, ACCENT, 4.5)
    return drawing.chart(caption)


def record_chart(findings: Findings, units: Units) -> Chart:
    """Estimate against actual on the left, and promised against achieved on the right."""
    drawing, top, bottom = Drawing(270), 24, 270 - _AXIS
    projects = findings.projects[:: math.ceil(len(findings.projects) / _MOST_POINTS)]
    efforts = projects[["estimate", "actual", "low", "high"]].to_numpy() * units.factor
    x = Scale.around(efforts[:, :2].ravel(), 56, 380, log=True)
    y = Scale(x.low, x.high, bottom, top, log=True)
    drawing.across(x, top, bottom, units.titled("Estimate"), tick)
    drawing.up(y, x, units.titled("Actual"), tick)
    for estimate, _, low, high in efforts[projects.outcome != "no range"]:
        drawing.line([(x(estimate), y(low)), (x(estimate), y(high))], "#c9def1", 1.5)
    drawing.line([(x.start, bottom), (x.end, top)], MUTED, dashed=True)
    for (estimate, actual, _, _), outcome in zip(efforts, projects.outcome, strict=True):
        colour = {"held": ACCENT, "no range": MUTED}.get(outcome, HIGHLIGHT)
        drawing.dot(x(estimate), y(actual), colour, 3 if len(projects) < 100 else 2)

    x, y = Scale(0.4, 1, 448, WIDTH - 16), Scale(0, 1, bottom, top)
    drawing.across(x, top, bottom, "Promised", percent)
    drawing.up(y, x, "Held", percent)
    drawing.line([(x(0.4), y(0.4)), (x(1), y(1))], MUTED, dashed=True)
    for each in findings.coverages:
        drawing.line([(x(each.level), y(end)) for end in each.plausible], _PALE, 3)
        drawing.dot(x(each.level), y(each.share), HIGHLIGHT if each.falls_short else ACCENT)
    sample = (
        "an even sample of the past projects" if len(projects) < len(findings.projects) else "past projects"
    )
    return drawing.chart(
        f"Left: {sample}, each with its {percent(findings.level)} range; orange ones fell outside it. "
        "Right: how often the ranges held at each level, with bars for what luck allows."
    )


def _room_for(names: Sequence[str]) -> float:
    return LETTER * max(map(len, names)) + 20
