"""Each method's error, without and with synthetic projects."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.messages import say
from seedesk.evaluation.standings import Standing
from seedesk.learners.registry import method_named
from seedesk.wording.charts.chart import Axis, Chart, Ink, Key, Points, Symbol, padded

_WIDEST = 3.0
"""Times the middle error. One method that exploded must not squeeze all the others into a corner."""


def comparison_chart(compared: Sequence[Standing]) -> Chart | None:
    errors = {row: row.outcomes.log_error for row in compared if row.outcomes}
    if not errors:
        return None
    names = {row: method_named(row.choice.method).title if row.choice else row.title for row in errors}
    heights = {name: -float(i) for i, name in enumerate(dict.fromkeys(names.values()))}
    least, middle, most = np.quantile(list(errors.values()), [0, 0.5, 1])
    edge = max(min(most, _WIDEST * middle), 0.01)

    def point(row: Standing, error: float) -> Points:
        ink: Ink = "highlight" if row.synthetic else "accent" if row.choice else "text"
        symbol: Symbol = "▶" if error > edge else "◆" if row.synthetic else "●" if row.choice else "■"
        words = say("charts.error-of", method=row.title, error=error)
        return Points([min(error, edge)], [heights[names[row]]], ink, 9, 1, symbol, lambda _: words)

    legend = [
        Key("●", "accent", say("charts.real-only")),
        Key("◆", "highlight", say("charts.with-synthetic")),
    ]
    if most > edge:
        legend.append(Key("▶", "muted", say("charts.off-scale")))
    across = Axis(say("charts.log-error"), padded([least, edge], False))
    up = Axis.rows([*heights], grid=True)
    return Chart(across, up, [point(row, error) for row, error in errors.items()], legend)
