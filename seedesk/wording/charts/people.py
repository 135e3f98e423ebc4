"""People by month, stacked by role."""

import math

import numpy as np

from seedesk.common.messages import say
from seedesk.common.region import region
from seedesk.estimates.estimate import Estimate
from seedesk.wording.charts.chart import Area, Axis, Chart, Ink, Key, Mark, Points, shortened

_SHADES: tuple[tuple[Ink, float], ...] = (
    ("accent", 0.9), ("highlight", 0.8), ("accent", 0.45),
    ("highlight", 0.4), ("muted", 0.7), ("muted", 0.35),
)  # fmt: skip
_MOST_NAMED = 8
_HALF_BAR = 0.36


def people_chart(estimate: Estimate) -> Chart | None:
    """A month in which the work may already be over counts by its chance. None unless a team is given."""
    dates = estimate.dates
    if dates is None or dates.people is None or not dates.months:
        return None
    months = [month for month, _ in dates.months]
    people = dates.people * np.array([busy for _, busy in dates.months])
    roles = [(role.name, role.share) for role in estimate.roles if role.share] or [(say("bids.people"), 1.0)]
    if len(roles) > len(_SHADES):
        rest = roles[len(_SHADES) - 1 :]
        roles[len(_SHADES) - 1 :] = [(say("lists.more", count=len(rest)), sum(share for _, share in rest))]
    edges = np.cumsum([0, *(share for _, share in roles)])
    marks: list[Mark] = [
        Area([i - _HALF_BAR, i + _HALF_BAR], [low * each] * 2, [high * each] * 2, *shade)
        for low, high, shade in zip(edges, edges[1:], _SHADES, strict=False)
        for i, each in enumerate(people)
    ]
    names = [region().month(month) for month in months]

    def hover(i: int) -> str:
        return say("bids.people-in", month=names[i], people=people[i])

    step = math.ceil(len(months) / _MOST_NAMED)
    named = {float(i): names[i] for i in range(0, len(months), step)}
    return Chart(
        Axis("", (-0.6, max(len(months), 6) - 0.4), named=named, grid=False),
        Axis(say("bids.people"), (0, 1.1 * dates.people)),
        [*marks, Points(np.arange(len(months)), people, "text", 0, 0, hover=hover)],
        [
            Key("■", ink, shortened(name, 16), opacity)
            for (name, _), (ink, opacity) in zip(roles, _SHADES, strict=False)
            if len(roles) > 1
        ],
        say("bids.people-chart"),
    )
