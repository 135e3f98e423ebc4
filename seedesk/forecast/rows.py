"""A model's forecast for rows of drivers. Every estimate and every back-test starts here."""

import numpy as np
import pandas as pd

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.conformal.ranges import Ranges
from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.history.drivers import Floats
from seedesk.models.model import Model

_KEPT_CELLS = 20_000_000
"""Past this many new × past projects, ranges are worked out again for each level instead of kept."""
_OUTWARDS = 1e-10
"""In logs. A range includes its ends where efforts tie, although exp(log(8)) is not quite 8."""


def forecast_rows(model: Model, table: pd.DataFrame, progress: Progress = unwatched) -> Forecast[Floats]:
    """`table` has typed values in a column for each of the history's inputs."""
    batches, median = model.batches(table), np.empty(len(table))
    kept: list[Ranges | None] = []
    for i, batch in enumerate(batches):
        progress(i / len(batches))
        ranges = batch.ranges(part_of(progress, i, len(batches)))
        median[batch.rows] = ranges.median
        kept.append(ranges if len(table) * model.predictor.scores <= _KEPT_CELLS else None)

    def ends(level: float) -> tuple[Floats, Floats]:
        low, high = np.empty((2, len(table)))
        for batch, ranges in zip(batches, kept, strict=True):
            low[batch.rows], high[batch.rows] = (ranges or batch.ranges()).bounds(level)
        return effort_from_log(low - _OUTWARDS), effort_from_log(high + _OUTWARDS)

    return Forecast(
        effort_from_log(median), ends, Basis.GUARANTEED if model.guaranteed_for(table) else Basis.TESTED
    )
