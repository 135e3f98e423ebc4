"""A model's forecast for rows of drivers. Every estimate and every back-test starts here."""

from functools import cache, lru_cache

import numpy as np
import pandas as pd

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.conformal.ranges import Ranges
from seedesk.forecast.exact_ends import exact_ends, without_noise
from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.forecast.last_rows import LastRows, LogRanges
from seedesk.forecast.reference import filled
from seedesk.history.columns import Role
from seedesk.history.drivers import Drivers, Floats
from seedesk.models.model import Batch, Model
from seedesk.models.reference import StudentRanges

_KEPT_CELLS = 10_000_000
"""Past this many new × past projects, ranges are worked out again for each level instead of kept."""
_LAST = LastRows()


def forecast_rows(
    model: Model, table: pd.DataFrame, progress: Progress = unwatched, *, reuse: bool = False
) -> Forecast[Floats]:
    """`table` has typed values in a column for each of the history's inputs.

    `reuse` saves time where most of its rows were in the last table, as a plan's are after an edit.
    """
    batches = model.batches(table)

    def work_out(rows: pd.DataFrame) -> LogRanges:
        ranges = _log_ranges(model, batches if rows is table else model.batches(rows), progress)
        _LAST.keep(model, rows, ranges)
        return ranges

    logs = _LAST.reused(model, table, work_out) if reuse else work_out(table)
    median, log_ends = logs.medians, logs.ends
    on_reference, medians = model.reference_rows(table), without_noise(effort_from_log(median))
    recorded = _recorded_efforts(model, table)

    @cache
    def to_fill_from() -> tuple[Floats, StudentRanges]:
        return log_ends(model.own_level), model.reference.ranges(Drivers.of(table, model.history.inputs))

    def ends(level: float) -> tuple[Floats, Floats]:
        both = log_ends(level)
        if level > model.own_level > 0:
            both = np.where(on_reference, both, filled(median, *to_fill_from(), model.own_level, level))
        low, high = exact_ends(effort_from_log(both), recorded)
        return np.minimum(low, medians), np.maximum(high, medians)

    basis = Basis.GUARANTEED if model.guaranteed_for(batches) else Basis.TESTED
    return Forecast(medians, ends, basis, 0.0 if on_reference.any() else model.own_level)


def _log_ranges(model: Model, batches: list[Batch], progress: Progress) -> LogRanges:
    medians = np.empty(sum(len(batch.rows) for batch in batches))
    kept: list[Ranges | None] = []
    for i, batch in enumerate(batches):
        progress(i / len(batches))
        ranges = batch.ranges(part_of(progress, i, len(batches)))
        medians[batch.rows] = ranges.median
        kept.append(ranges if len(medians) * model.predictor.scores <= _KEPT_CELLS else None)

    @lru_cache(maxsize=64)
    def ends(level: float) -> Floats:
        both = np.empty((2, len(medians)))
        for batch, ranges in zip(batches, kept, strict=True):
            both[:, batch.rows] = (ranges or batch.ranges()).bounds(level)
        return both

    return LogRanges(medians, ends)


def _recorded_efforts(model: Model, table: pd.DataFrame) -> Floats:
    """What a new effort may equal exactly: a past one, or an own estimate. In rising order."""
    history, own = model.history, model.history.with_role(Role.OWN_ESTIMATE)
    return np.sort(np.append(history.table[history.effort], table[own.name] if own else []))
