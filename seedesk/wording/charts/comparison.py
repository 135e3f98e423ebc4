"""Each method's error, without and with synthetic projects."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.messages import say
from seedesk.evaluation.standings import Row
from seedesk.learners.registry import method_named
from seedesk.wording.charts.chart import Axis, Chart, Ink, Key, Points, Symbol, padded

_WIDEST = 3.0
"""Times the middle error. One method that exploded must not squeeze all the others into a corner."""


def comparison_chart(compared: Sequence[Row]) -> Chart | None:
    if not (rows := [row for row in compared if not row.refusal]):
        return None
    methods = list(dict.fromkeys(row.choice.method for row in rows))
    errors = [row.errors.log_error for row in rows]
    edge = max(min(max(errors), _WIDEST * float(np.median(errors))), 0.01)

    def point(row: Row, error: float) -> Points:
        ink: Ink = "highlight" if row.choice.augmentation else "accent"
        symbol: Symbol = "▶" if error > edge else "◆" if row.choice.augmentation else "●"
        words = say("charts.error-of", method=row.title, error=error)
        return Points(
            [min(error, edge)], [-methods.index(row.choice.method)], ink, 9, 1, symbol, lambda _: words
        )

    legend = [
        Key("●", "accent", say("charts.real-only")),
        Key("◆", "highlight", say("charts.with-synthetic")),
    ]
    if max(errors) > edge:
        legend.append(Key("▶", "muted", say("charts.off-scale")))
    names = {-float(i): method_named(name).title for i, name in enumerate(methods)}
    across = Axis(say("charts.log-error"), padded([min(errors), edge], False))
    return Chart(
        across, Axis("", (0.4 - len(methods), 0.6), named=names), list(map(point, rows, errors)), legend
    )
