"""A model's forecast for rows of drivers. Every estimate and every back-test starts here."""

from functools import cache, lru_cache

import numpy as np
import pandas as pd

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.conformal.adjusted import merged
from seedesk.conformal.ranges import Ranges
from seedesk.forecast.exact_ends import exact_ends, without_noise
from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.forecast.reference import filled
from seedesk.history.columns import Role
from seedesk.history.drivers import Drivers, Floats
from seedesk.models.model import Batch, Model
from seedesk.models.reference import StudentRanges

_KEPT_CELLS = 10_000_000
"""Past this many new × past projects, ranges are worked out again for each level instead of kept."""
_KEPT_ROWS = range(30, 2001)
"""Of a table whose ranges are kept for the next. Fewer are quick to work out again, and no plan has more."""


def forecast_rows(
    model: Model, table: pd.DataFrame, progress: Progress = unwatched, *, reuse: bool = False
) -> Forecast[Floats]:
    """`table` has typed values in a column for each of the history's inputs.

    `reuse` saves time where most of its rows were in the last table, as a plan's are after an edit.
    """
    drivers = model.drivers(table)
    batches = model.batches(drivers)
    logs = _from_last_table(model, drivers, progress) if reuse else None
    if logs is None:
        logs = _log_ranges(model, batches, progress)
        if len(table) in _KEPT_ROWS:
            model.memo.keep("last table", (drivers, logs))
    median, log_ends = logs.median, logs.bounds
    on_reference, medians = model.reference_rows(drivers), without_noise(effort_from_log(median))
    recorded, copies = _recorded_efforts(model, table), model.copies

    @cache
    def to_fill_from() -> tuple[Floats, StudentRanges]:
        return log_ends(model.own_level), model.reference.ranges(drivers)

    def ends(level: float) -> tuple[Floats, Floats]:
        both = log_ends(level)
        if level > model.own_level > 0:
            both = np.where(on_reference, both, filled(median, *to_fill_from(), model.own_level, level))
        if copies:
            both = copies.widened(both, median, drivers.log_own_estimate, level)
        low, high = exact_ends(effort_from_log(both), recorded)
        return np.minimum(low, medians), np.maximum(high, medians)

    basis = Basis.GUARANTEED if model.guaranteed_for(batches) else Basis.TESTED
    return Forecast(medians, ends, basis, 0.0 if on_reference.any() else model.own_level)


def _log_ranges(model: Model, batches: list[Batch], progress: Progress) -> Ranges:
    rows = sum(len(batch.rows) for batch in batches)

    def of_batch(i: int, batch: Batch) -> Ranges:
        progress(i / len(batches))
        predictor, drivers = batch.predictor(part_of(progress, i, len(batches))), batch.drivers
        if rows * model.predictor.scores <= _KEPT_CELLS:
            return predictor.ranges(drivers)
        return Ranges(predictor.ranges(drivers).median, lambda level: predictor.ranges(drivers).bounds(level))

    ranges = merged([(batch.rows, of_batch(i, batch)) for i, batch in enumerate(batches)], rows)
    return Ranges(ranges.median, lru_cache(maxsize=64)(ranges.bounds))


def _from_last_table(model: Model, new: Drivers, progress: Progress) -> Ranges | None:
    """Works out only the changed rows, since a row's ranges do not depend on the rows beside it."""
    if len(new) not in _KEPT_ROWS or not (last := model.memo.get("last table", lambda: None)):
        return None
    kept_rows, kept = last
    places = {key: i for i, key in enumerate(_keys(kept_rows))}
    rows = np.array([places.get(key, -1) for key in _keys(new)])
    changed = np.flatnonzero(rows < 0)
    if len(changed) in _KEPT_ROWS:
        return None
    fresh = _log_ranges(model, model.batches(new.take(changed)), progress)
    as_before = Ranges(kept.median[rows], lambda level: kept.bounds(level)[:, rows])
    return merged([(np.arange(len(new)), as_before), (changed, fresh)], len(new))


def _keys(drivers: Drivers) -> list[bytes]:
    return [row.tobytes() for row in np.hstack([drivers.numeric, drivers.ordinal, drivers.categorical])]


def _recorded_efforts(model: Model, table: pd.DataFrame) -> Floats:
    """What a new effort may equal exactly: a past one, or an own estimate. In rising order."""
    history, own = model.history, model.history.with_role(Role.OWN_ESTIMATE)
    return np.sort(np.append(history.table[history.effort], table[own.name] if own else []))
