"""The forecast of a job's final effort from update to update, beside what was issued."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.issued import SavedEstimate
from seedesk.estimates.standing import Standing
from seedesk.wording.charts.chart import Area, Axis, Chart, Key, Line, Points, padded
from seedesk.wording.display import Display

_CLOSEST_LABELS = 0.24
"""As a share of the axis."""


def narrowing_chart(job: SavedEstimate, standings: Sequence[Standing], display: Display) -> Chart:
    first, last = job.revisions[standings[0].revision - 1], standings[-1]
    days = [first.issued, *(each.update.day for each in standings)]
    efforts = [first.estimate.effort, *(each.effort for each in standings)]
    levels = [first.estimate.level, *(each.level for each in standings)]
    figures = np.array(
        [(each.median, *each.interval(level)) for each, level in zip(efforts, levels, strict=True)]
    )
    so_far = [0, *(each.update.spent for each in standings)]
    if job.actual and job.closing and not job.part_done and job.closing.day > days[-1]:
        days, so_far = [*days, job.closing.day], [*so_far, job.actual]
        figures = np.vstack([figures, [job.actual] * 3])
    (median, low, high), spent = display.shown(figures.T), display.shown(np.array(so_far))
    # The issued figure stands first, even where an update has the same date or an earlier one.
    x = np.array([day.toordinal() for day in days], dtype=float)
    x[0] = min(x[0], x[1] - 1)
    room, promised = (x[-1] - x[0]) * _CLOSEST_LABELS, display.shown(last.promised)
    named = {x[-1]: region().day(days[-1])}
    for i in range(len(x) - 1):
        if all(abs(x[i] - place) >= room for place in named):
            named[x[i]] = region().day(days[i]) if i else say("updates.titles.issued")

    def hover(i: int) -> str:
        span = display.span(figures[i, 1], figures[i, 2], unit=False)
        return say("updates.point", day=days[i], median=display.words(figures[i, 0]), span=span)

    across = x[0] - room / 2, x[-1] + room / 2
    return Chart(
        Axis("", across, named=named, grid=False),
        Axis(
            display.titled(say("updates.titles.final")), (0, padded([*high, *median, promised, 0], False)[1])
        ),
        [
            Area(x, low, high, "accent", 0.2),
            Line(across, [promised] * 2, "highlight", 1.5, dashed=True),
            Line(x, spent, "muted", 1.5),
            Line(x, median, "accent"),
            Points(x, median, "accent", hover=hover),
        ],
        [
            Key("●", "accent", say("updates.key.forecast")),
            Key("━", "highlight", say("updates.key.bid")),
            Key("━", "muted", say("updates.titles.spent")),
        ],
        say("updates.chart"),
    )
