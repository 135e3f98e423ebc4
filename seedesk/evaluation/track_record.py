"""What the user would have been told about each past project, had it been a new one."""

from collections.abc import Mapping
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.conformal.ranks import checked_level
from seedesk.evaluation.track_record_splits import Split, from_earlier, left_out_in_turn
from seedesk.forecast.rows import forecast_rows
from seedesk.history.columns import Role
from seedesk.history.drivers import Floats, Integers
from seedesk.history.history import History
from seedesk.history.times import project_times
from seedesk.learners import baselines
from seedesk.models.levels import OFFERED_LEVELS
from seedesk.models.model import FEWEST_PROJECTS, Model

LEVELS = (0.6, *OFFERED_LEVELS)
FEWEST_FOR_A_RECORD = FEWEST_PROJECTS + 1
_SINGLY, _SINGLY_WITH_FOLDS = 120, 30
"""Up to this many projects, each gets a model of its own. A model with ranges from folds is many fits."""


@dataclass(frozen=True, eq=False)
class TrackRecord:
    """Every array has one entry for each judged project, and efforts are natural logarithms."""

    history: History
    rows: Integers
    """In `history.table`; from the earliest to the latest where there are dates."""
    actual: Floats
    median: Floats
    bounds: Mapping[float, tuple[Floats, Floats]]
    """By level. ±inf where the projects known at the time gave no bounded range."""
    baselines: Mapping[str, Floats]
    """By title: the medians of the plain baselines, from the same known projects."""
    by_date: bool
    """Whether each was estimated from earlier projects only."""
    datable: bool
    """Whether the history's dates allow that."""
    one_at_a_time: bool

    def bounded(self, level: float) -> NDArray[np.bool_]:
        """An unbounded range holds by saying nothing, so it is never counted."""
        low, high = self.bounds[level]
        return np.isfinite(high - low)

    def held(self, level: float) -> NDArray[np.bool_]:
        low, high = self.bounds[level]
        return self.bounded(level) & (low - 1e-9 <= self.actual) & (self.actual <= high + 1e-9)

    @property
    def own(self) -> Floats:
        """The estimator's own figures at the time, NaN where there is none."""
        column = self.history.with_role(Role.OWN_ESTIMATE)
        figures = self.history.table[column.name].to_numpy()[self.rows] if column else self.actual * np.nan
        return np.log(np.where(figures > 0, figures, np.nan))


_kept: WeakKeyDictionary[Model, dict[bool, TrackRecord]] = WeakKeyDictionary()
"""The page and the reports of one model share a record."""


def track_record(
    model: Model, level: float = 0.8, by_date: bool = True, progress: Progress = unwatched
) -> TrackRecord:
    """Has ranges at `level` and at `LEVELS`. `by_date` is ignored where the history has no usable dates."""
    kept = _kept.setdefault(model, {})
    record = kept.get(by_date)
    if record is None or level not in record.bounds:
        record = kept[by_date] = _judge(model, sorted({*LEVELS, checked_level(level)}), by_date, progress)
    return record


def _judge(model: Model, levels: list[float], by_date: bool, progress: Progress) -> TrackRecord:
    groups, times = model.sample.groups, project_times(model.history)
    singly = len(groups) <= (_SINGLY if model.guaranteed else _SINGLY_WITH_FOLDS)
    in_order = from_earlier(groups, times, singly)
    by_date = by_date and bool(in_order)
    splits = in_order if by_date else left_out_in_turn(groups, singly, model.choice.seed)
    if not splits:
        raise SeedeskError(
            f"A track record needs {FEWEST_FOR_A_RECORD} finished projects: one to judge, and "
            f"{FEWEST_PROJECTS} to estimate it from. Add more projects."
        )
    parts = [
        _estimates(model, split, levels, part_of(progress, step, len(splits)))
        for step, split in enumerate(splits)
    ]
    rows = np.concatenate([split.judged for split in splits])
    order = np.lexsort((rows, times[rows]))
    lines = iter(np.hstack(parts)[:, order])
    return TrackRecord(
        model.history,
        rows[order],
        actual=model.sample.log_effort[rows[order]],
        median=next(lines),
        bounds={level: (next(lines), next(lines)) for level in levels},
        baselines={method.title: next(lines) for method in baselines.METHODS},
        by_date=by_date,
        datable=bool(in_order),
        one_at_a_time=all(np.ptp(groups[split.judged]) == 0 for split in splits),
    )


def _estimates(model: Model, split: Split, levels: list[float], progress: Progress) -> Floats:
    """By `forecast_rows`, so that a project with a gap gets the answer that the user would have got."""
    progress(0)
    history, table = model.history, model.history.table.iloc[split.judged].reset_index(drop=True)
    known = History(history.table.iloc[split.known], history.columns, history.unit)
    then = Model(known, model.choice, part_of(progress, 0, 2))
    ranges = forecast_rows(then, table, part_of(progress, 1, 2))
    judged = model.sample.drivers.take(split.judged)
    plain = [method.fit(then.sample, {}).predict(judged) for method in baselines.METHODS]
    with np.errstate(divide="ignore"):
        logs = np.log([ranges.median, *(end for level in levels for end in ranges.interval(level))])
    return np.array([*logs, *plain])
