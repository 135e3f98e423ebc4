"""Throughput: the effort that a team finishes in a week, as its history shows, and how long more will take.

docs/evidence/dates.md has the method, and the back-test that sets the constants.
"""

import math
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

import numpy as np

from seedesk.history.columns import Items, Stage
from seedesk.history.drivers import Floats, Integers
from seedesk.history.history import History
from seedesk.history.times import finish_column

# Days are Mondays to Fridays. A closing day is one on which a task was finished.
_WEEK = 5
_FEWEST_DAYS, _FEWEST_CLOSINGS, _MOST_DAYS = 15, 4, 780
_HALF_LIFE, _HALF_LIFE_CLOSINGS = 12, 6
"""Of the pace: in days, or in closing days if that is longer."""
_MEMORY = 130
"""The half-life in days of what is learnt about variation."""
_REPLAYED_DAYS = 20
_USUAL_DRIFT, _USUAL_DRIFT_REPLAYS = 0.2, 4
"""Drift is shrunk to this figure, which counts as so many separate replays."""
_COUNT_WEIGHT, _LOAD_LIMITS = 0.75, (0.7, 3.0)


@dataclass(frozen=True)
class Throughput:
    weekly: float
    """The effort finished in a week, of late."""
    task_effort: float
    """The mean effort of the tasks in `weekly`."""
    scatter: float
    """A week's standard deviation over its mean. It averages out over many weeks."""
    drift: float
    """The standard deviation of the log error in `weekly`. It never averages out."""
    largest_task: float = math.inf
    """The history says nothing of how many tasks larger than this are closed in a week."""
    until: date | None = None
    """The day on which the last task was finished."""

    def load(self, efforts: Floats, tasks: float) -> Floats:
        """The effort in usual tasks that takes as long as so many tasks with each of these total efforts.

        The number of tasks closed in a week is steadier than their effort, so it has a limited say.
        """
        relative = tasks * self.task_effort / np.maximum(efforts, 1e-30)
        return efforts * (relative**_COUNT_WEIGHT).clip(*_LOAD_LIMITS)

    def weeks_for(self, efforts: Floats, seed: int) -> Floats:
        """The calendar weeks that each drawn effort takes. Draw i meets the same pace on every call."""
        luck, error = _scores(seed, len(efforts))
        # Solves weeks − luck × scatter × √weeks = effort ÷ weekly: the Birnbaum-Saunders distribution.
        half = luck * (self.scatter / 2)
        weeks = (half + np.sqrt(half**2 + efforts / self.weekly)) ** 2
        return weeks * np.exp(self.drift * error) * (efforts > 0)


def throughput_of(history: History) -> Throughput | None:
    """None unless the history is of tasks, with finish dates over some weeks.

    A plan gives hours to every task, so one that was finished with none counts too, as an average one.
    """
    column = finish_column(history)
    if column is None or history.items != Items.TASKS:
        return None
    rows = history.records[(history.stages == Stage.FINISHED) & ~history.containers]
    rows = rows[rows[column.name].notna() & ~rows.index.isin(list(history.left_out))]
    if rows.empty or history.table.empty:
        return None
    dates, efforts = rows[column.name].to_numpy("datetime64[D]"), rows[history.effort].to_numpy()
    efforts = np.where(efforts > 0, efforts, history.table[history.effort].mean())
    # Day 4 since 1970 was a Monday. A weekend's tasks count for its Friday.
    weeks, weekdays = np.divmod(dates.astype(np.int64) - 4, 7)
    days = weeks * _WEEK + np.minimum(weekdays, _WEEK - 1)
    recent = days >= days.max() - _MOST_DAYS
    return _measured(days[recent] - days[recent].min(), efforts[recent], dates.max().item())


def _measured(days: Integers, efforts: Floats, until: date) -> Throughput | None:
    counts = np.bincount(days)
    closings = np.flatnonzero(counts)
    if len(closings) < _FEWEST_CLOSINGS or closings[-1] < _FEWEST_DAYS:
        return None
    # A rare bulk closing tidies up old work. One that recurs, as at each sprint's end, is under the cap.
    capped = np.minimum(counts, 1.5 * np.quantile(counts[closings[-60:]], 0.95, method="lower"))
    half_life = max(_HALF_LIFE, closings[-1] - closings[-_HALF_LIFE_CLOSINGS - 1 :][0])

    def pace(closed: Floats) -> Floats:
        """As known on each day after the first. What a day closes was done since the closing day before."""
        done = np.interp(np.arange(len(closed)), closings, closed[closings].cumsum())
        return _running_mean(np.diff(done), half_life)

    tasks = pace(capped)
    effort = float(pace(np.bincount(days, efforts) * capped / np.maximum(counts, 1))[-1])
    surprises = np.convolve(capped[1:] - tasks, np.ones(_WEEK), "valid") ** 2
    variance = _running_mean(surprises, _MEMORY)[-1] / _running_mean((_WEEK * tasks) ** 2, _MEMORY)[-1]
    drift, largest = _drift(counts, tasks, variance), float(efforts.max())
    return Throughput(_WEEK * effort, effort / float(tasks[-1]), math.sqrt(variance), drift, largest, until)


def _drift(counts: Integers, tasks: Floats, weekly_variance: float) -> float:
    """Replays a forecast from each past closing day. The error that scatter does not explain is drift."""
    last, done = len(counts) - 1, counts.cumsum()
    usual = _USUAL_DRIFT**2 + weekly_variance * _WEEK / last  # a short history says less of its pace
    origins = np.flatnonzero(counts[1:-_REPLAYED_DAYS]) + 1
    if not len(origins):
        return math.sqrt(usual)
    took = np.searchsorted(done, done[origins] + tasks[origins - 1] * _REPLAYED_DAYS) - origins
    # From the mean absolute error, on which one long stoppage weighs less than on the mean square.
    error = np.average(abs(np.log(took / _REPLAYED_DAYS)), weights=0.5 ** ((last - origins) / _MEMORY))
    own = max(math.pi / 2 * error**2 - weekly_variance * _WEEK / _REPLAYED_DAYS, 0)
    replays = (0.5 ** (np.arange(_REPLAYED_DAYS, last) / _MEMORY)).sum() / _REPLAYED_DAYS
    return math.sqrt(np.average([usual, own], weights=[_USUAL_DRIFT_REPLAYS, replays]))


def _running_mean(values: Floats, half_life: float) -> Floats:
    """The exponentially weighted mean up to each value."""
    weights = 2 ** (np.arange(len(values)) / half_life)
    return np.cumsum(weights * values) / np.cumsum(weights)


@lru_cache(maxsize=4)
def _scores(seed: int, size: int) -> Floats:
    """Two rows of normal scores, in mirrored pairs, which steadies the median."""
    scores = np.random.default_rng([seed, 2]).standard_normal((2, (size + 1) // 2))
    return np.stack([scores, -scores], axis=2).reshape(2, -1)[:, :size]
