"""The effort that a team finishes in a week, as the history shows it, and how long more will take it."""

from dataclasses import dataclass

import numpy as np

from seedesk.history.columns import Items, Kind
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.history.times import project_times, time_column

_RECENT_WEEKS = 26
_FEWEST_WEEKS = 6


@dataclass(frozen=True)
class Throughput:
    weekly: float
    """The mean effort finished in a recent week."""
    weeks: int
    """How many weeks that rests on."""
    scatter: float
    """The weeks' standard deviation over their mean."""

    def weeks_for(self, efforts: Floats, seed: int) -> Floats:
        """The calendar weeks that each drawn effort takes. Draw i meets the same pace on every call."""
        usual = np.maximum(efforts / self.weekly, 1e-9)
        spread = np.sqrt(np.log1p(self.scatter**2 * (1 / np.maximum(usual, 1) + 1 / self.weeks)))
        return usual * np.exp(spread * np.random.default_rng([seed, 2]).standard_normal(len(efforts)))


def throughput_of(history: History) -> Throughput | None:
    """None unless the history is of tasks, with finish dates over some weeks."""
    column = time_column(history)
    if column is None or column.kind != Kind.DATE or history.items != Items.TASKS:
        return None
    times = project_times(history)
    if not (dated := ~np.isnan(times)).any():
        return None
    ages = ((times[dated].max() - times[dated]) // 7).astype(int)
    by_week = np.bincount(ages, history.table[history.effort].to_numpy()[dated])[:_RECENT_WEEKS]
    if len(by_week) < _FEWEST_WEEKS:
        return None
    return Throughput(float(by_week.mean()), len(by_week), float(by_week.std(ddof=1) / by_week.mean()))
