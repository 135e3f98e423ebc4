"""A model's forecast for rows of drivers. Every estimate and every back-test starts here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial

import numpy as np
import pandas as pd

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.conformal.ranges import Ranges
from seedesk.forecast.exact_ends import exact_ends, without_noise
from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.forecast.reference import filled
from seedesk.history.columns import Role
from seedesk.history.drivers import Drivers, Floats, Integers
from seedesk.models.model import Batch, Model
from seedesk.models.reference import StudentRanges

_KEPT_CELLS = 10_000_000
"""Past this many new × past projects, ranges are worked out again for each level instead of kept."""
_KEPT_ROWS = range(30, 2001)
"""Of a table whose ranges are kept for the next. Fewer are quick to work out again, and no plan has more."""


@dataclass(frozen=True)
class _LogRanges:
    medians: Floats
    ends: Callable[[float], Floats]
    """(2, m) at a level."""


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
    median, log_ends = logs.medians, logs.ends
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


def _log_ranges(model: Model, batches: list[Batch], progress: Progress) -> _LogRanges:
    medians = np.empty(sum(len(batch.rows) for batch in batches))
    parts: list[tuple[Integers, Ranges | Callable[[], Ranges]]] = []
    keep = len(medians) * model.predictor.scores <= _KEPT_CELLS
    for i, batch in enumerate(batches):
        progress(i / len(batches))
        work = partial(batch.predictor(part_of(progress, i, len(batches))).ranges, batch.drivers)
        ranges = work()
        medians[batch.rows] = ranges.median
        parts.append((batch.rows, ranges if keep else work))

    @lru_cache(maxsize=64)
    def ends(level: float) -> Floats:
        both = np.empty((2, len(medians)))
        for rows, part in parts:
            both[:, rows] = (part() if callable(part) else part).bounds(level)
        return both

    return _LogRanges(medians, ends)


def _from_last_table(model: Model, new: Drivers, progress: Progress) -> _LogRanges | None:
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
    rows[changed] = len(kept_rows) + np.arange(len(changed))
    return _LogRanges(
        np.append(kept.medians, fresh.medians)[rows],
        lambda level: np.hstack([kept.ends(level), fresh.ends(level)])[:, rows],
    )


def _keys(drivers: Drivers) -> list[bytes]:
    return [row.tobytes() for row in np.hstack([drivers.numeric, drivers.ordinal, drivers.categorical])]


def _recorded_efforts(model: Model, table: pd.DataFrame) -> Floats:
    """What a new effort may equal exactly: a past one, or an own estimate. In rising order."""
    history, own = model.history, model.history.with_role(Role.OWN_ESTIMATE)
    return np.sort(np.append(history.table[history.effort], table[own.name] if own else []))
