"""The track record's charts: estimate against actual, and promised against achieved."""

import math
from functools import partial

import numpy as np
import pandas as pd

from seedesk.common.figures import percent
from seedesk.common.messages import say
from seedesk.evaluation.track_record import TrackRecord
from seedesk.wording.charts.chart import Axis, Chart, Ink, Key, Line, Mark, Points, Symbol, padded
from seedesk.wording.display import Display

_MOST_DRAWN = 400
_LOOKS: dict[str, tuple[list[str], Ink, Symbol]] = {
    "no-range": (["unbounded"], "faint", "■"),
    "held": (["held"], "accent", "●"),
    "missed": (["over", "under"], "highlight", "◆"),
}


def actuals_chart(record: TrackRecord, display: Display) -> Chart:
    projects = record.projects[:: math.ceil(len(record.projects) / _MOST_DRAWN)]
    efforts = display.shown(projects[["estimate", "actual", "low", "high"]].to_numpy())
    span, outcomes = padded(efforts[:, :2], log=True), projects.outcome.to_numpy()
    ranged = efforts[outcomes != "unbounded"]
    marks: list[Mark] = [
        Line(np.repeat(ranged[:, 0], 2), ranged[:, 2:].ravel(), "accent", 1, 0.25, pairs=True),
        Line(span, span, "faint", 1, dashed=True),
    ]
    legend = [Key("┃", "accent", say("display.range", level=record.level), 0.4)]
    for name, (kinds, ink, symbol) in _LOOKS.items():
        if (among := np.isin(outcomes, kinds)).any():
            hover, size = partial(_described, record, display, projects[among]), 10 if symbol == "◆" else 6
            marks.append(Points(efforts[among, 0], efforts[among, 1], ink, size, symbol=symbol, hover=hover))
            legend.append(Key(symbol, ink, say(f"charts.outcomes.{name}")))
    if len(projects) < len(record.projects):
        legend.append(Key("", "muted", say("charts.sample", count=len(projects))))
    across = Axis(display.titled(say("charts.estimate")), span, log=True)
    return Chart(across, Axis(display.titled(say("evidence.actual")), span, log=True), marks, legend)


def coverage_chart(record: TrackRecord) -> Chart:
    coverages = record.coverages
    levels, ends = [each.level for each in coverages], [end for each in coverages for end in each.plausible]
    words = [say("charts.held-for", level=each.level, coverage=each) for each in coverages]
    named = {tenths / 10: percent(tenths / 10) for tenths in range(5, 10)}
    return Chart(
        Axis(say("charts.promised"), (0.42, 1.02), named=named),
        Axis(say("charts.outcomes.held"), (-0.04, 1.04), in_percent=True),
        [
            Line([0.42, 1], [0.42, 1], "faint", 1, dashed=True),
            Line(np.repeat(levels, 2), ends, "accent", 5, 0.3, pairs=True),
            Points(levels, [each.share for each in coverages], "accent", 8, hover=words.__getitem__),
        ],
        [Key("●", "accent", say("charts.outcomes.held")), Key("┃", "accent", say("charts.luck"), 0.4)],
        " ".join(words),
    )


def _described(record: TrackRecord, display: Display, projects: pd.DataFrame, i: int) -> str:
    project = projects.iloc[i]
    return say(
        "charts.judged",
        name=record.history.names[project.row],
        estimate=display.words(project.estimate),
        actual=display.actual(project.actual),
        level=record.level,
        span=display.span(project.low, project.high),
    )
