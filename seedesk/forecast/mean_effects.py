"""What may move the mean effort of rows away from their medians, as columns of a mixed model.

An effect is made from past rows. It gives its columns for those (`past`) and for the rows of a plan (`new`).
Nothing here looks at an effort, and no number is followed past what the history has seen.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from seedesk.forecast.mean_rows import PastRows, Rows
from seedesk.forecast.mixed_model import Prior
from seedesk.history.columns import Role
from seedesk.history.drivers import Floats, Integers
from seedesk.history.logs import LogScale

# In units of the noise of one row. Those with `counts_as` are only where the history's own measure starts.
LEVEL = Prior(1.0)
SIZE = Prior(0.15)
NO_OWN_ESTIMATE = Prior(0.4)
NUMBER = Prior(0.3, removed_sd=0.8)
CATEGORY = Prior(0.2, removed_sd=0.2)
GROUP = Prior(0.05, counts_as=12)
GROUP_STAGE = Prior(0.15, counts_as=4)
GROUP_AGE = Prior(0.1)
PERIOD = Prior(0.06, counts_as=4)

_MOST_LEVELS = 120
"""Of all categories together, and of groups. The lightest beyond that count as never seen."""
_YOUNG_GROUP = 20
"""A group ages by the logarithm of its finished rows plus this many."""
_KNOTS = 20


@dataclass(frozen=True)
class Loads:
    """How an effect bears on m new rows."""

    columns: Floats
    """(m, k) on the coefficients that the history has measured."""
    unseen: Integers
    """(m, any number): rows with the same number in a column share a coefficient that the history has not
    measured. It is -1 where a row has none."""
    unseen_variance: float = 1.0
    """Of each of those, relative to the effect's."""


class Effect(Protocol):
    prior: Prior
    past: Floats

    def new(self, rows: Rows) -> Loads: ...


def _all_seen(columns: Floats) -> Loads:
    return Loads(columns, np.empty((len(columns), 0), dtype=np.intp))


class Level:
    """A mean lies above a median, by a factor that all rows share."""

    def __init__(self, past: Rows) -> None:
        self.prior, self.past = LEVEL, np.ones((len(past), 1))

    def new(self, rows: Rows) -> Loads:
        return _all_seen(np.ones((len(rows), 1)))


class Size:
    """A linear spline in the log median: small rows overrun by larger factors than large ones do."""

    def __init__(self, past: Rows, weights: Floats) -> None:
        self._ends = past.log_medians.min(), past.log_medians.max()
        self._middle = np.average(past.log_medians, weights=weights)
        self._apart = 0 < np.isnan(past.drivers.log_own_estimate).mean() < 1
        self._usual = np.average(self._spline(past), axis=0, weights=weights)
        self.prior, self.past = SIZE, self.new(past).columns

    def new(self, rows: Rows) -> Loads:
        return _all_seen(self._spline(rows) - self._usual)

    def _spline(self, rows: Rows) -> Floats:
        size = (rows.log_medians.clip(*self._ends) - self._middle)[:, None]
        columns = [size, np.maximum(size - [0, 1, 2], 0), np.minimum(size - [0, -1], 0)]
        if self._apart:  # rows with no own estimate get a level and a slope of their own
            lacks = np.isnan(rows.drivers.log_own_estimate)[:, None]
            columns += [lacks * NO_OWN_ESTIMATE.sd / SIZE.sd, size * lacks, size * ~lacks]
        return np.hstack(columns)


class Numbers:
    """Numbers and ratings, scaled so that two standard deviations count as one change of category."""

    def __init__(self, past: Rows) -> None:
        self._logs = LogScale.of(past.drivers.numeric)
        values = pd.DataFrame(self._values(past))
        self._low, self._high, self._usual, spread = values.agg(["min", "max", "mean", "std"]).to_numpy()
        self._scale = np.where(self._high > self._low, 2 * spread, np.inf)
        self.prior, self.past = NUMBER, self.new(past).columns

    def new(self, rows: Rows) -> Loads:
        values = self._values(rows).clip(self._low, self._high)
        return _all_seen(np.nan_to_num((values - self._usual) / self._scale))

    def _values(self, rows: Rows) -> Floats:
        return np.hstack([self._logs.apply(rows.drivers.numeric), rows.drivers.ordinal])


class _Indicators:
    """A column for each of the heaviest levels in (n, r) labels."""

    def __init__(self, labels: np.ndarray, weights: Floats) -> None:
        masses = [pd.Series(weights).groupby(column).sum() for column in labels.T]
        lightest = np.sort(np.concatenate([np.zeros(_MOST_LEVELS + 1), *masses]))[-_MOST_LEVELS - 1]
        self._levels = [mass.index[mass > lightest] for mass in masses]

    def __call__(self, labels: np.ndarray) -> Loads:
        columns, unseen = [np.empty((len(labels), 0))], np.empty(labels.shape, dtype=np.intp)
        for j, levels in enumerate(self._levels):
            codes = levels.get_indexer(pd.Index(labels[:, j]))
            columns.append(codes[:, None] == np.arange(len(levels)))
            unseen[:, j] = np.where(codes < 0, pd.factorize(labels[:, j])[0], -1)
        return Loads(np.hstack(columns), unseen)


class Categories:
    """A level for each category. Rows of one unseen category share an unknown level."""

    def __init__(self, past: Rows, weights: Floats) -> None:
        self._kept = [column.role != Role.GROUP for column in past.drivers.layout.categorical]
        self._indicators = _Indicators(past.drivers.categorical[:, self._kept], weights)
        self.prior, self.past = CATEGORY, self.new(past).columns

    def new(self, rows: Rows) -> Loads:
        return self._indicators(rows.drivers.categorical[:, self._kept])


class Group:
    """What the rows of a group share from its start to its end."""

    def __init__(self, past: Rows, weights: Floats) -> None:
        self._indicators = _Indicators(past.groups[:, None], weights)
        self.prior, self.past = GROUP, self.new(past).columns

    def new(self, rows: Rows) -> Loads:
        return self._indicators(rows.groups[:, None])


class GroupStage:
    """How the rest of a group differs from its start. The history measures it on the halves of its groups."""

    def __init__(self, past: Rows, weights: Floats, ages: Floats) -> None:
        groups = pd.factorize(past.groups, sort=True)[0]
        older = ages > pd.Series(ages).groupby(groups).transform("median").to_numpy()
        halves = (2 * groups + older)[:, None]
        self.prior, self.past = GROUP_STAGE, _Indicators(halves, weights)(halves).columns

    def new(self, rows: Rows) -> Loads:
        return Loads(np.zeros((len(rows), self.past.shape[1])), pd.factorize(rows.groups)[0][:, None])


class GroupAge:
    """Rows late in a group may differ from early ones, as when the easy tasks are finished first."""

    def __init__(self, past: Rows, weights: Floats, ages: Floats) -> None:
        self._finished = pd.Series(past.groups).value_counts()
        before = pd.Series(-ages).groupby(past.groups).rank().to_numpy() - 1
        logs = np.log(before + _YOUNG_GROUP)
        self._usual = np.average(logs, weights=weights)
        self.prior, self.past = GROUP_AGE, (logs - self._usual)[:, None]

    def new(self, rows: Rows) -> Loads:
        planned = pd.Series(rows.groups).value_counts()
        half_way = self._finished.reindex(planned.index, fill_value=0) + (planned - 1) / 2
        return _all_seen(np.log(half_way[rows.groups].to_numpy()[:, None] + _YOUNG_GROUP) - self._usual)


class Period:
    """Good and bad runs: a Gaussian process over the order in which rows were finished.

    Its kernel adds equal exponentials over 2, 8, 32... rows, since no length of a run is special. It is
    measured at knots that lie closest among the newest rows. A plan is the run that comes next.
    """

    def __init__(self, ages: Floats) -> None:
        self._lengths = 2.0 * 4 ** np.arange(int(np.log(2 * len(ages)) / np.log(4)) + 1)
        self._knots = np.unique(np.geomspace(1, len(ages), _KNOTS).round())
        self._whitening = np.linalg.inv(np.linalg.cholesky(self._kernel(self._knots, self._knots))).T
        self.prior, self.past = PERIOD, self._kernel(ages, self._knots) @ self._whitening

    def new(self, rows: Rows) -> Loads:
        ages = -np.linspace(0, len(rows) - 1, min(len(rows), _KNOTS))
        foreseen = self._kernel(ages, self._knots).mean(axis=0) @ self._whitening
        unforeseen = self._kernel(ages, ages).mean() - foreseen @ foreseen
        return Loads(np.tile(foreseen, (len(rows), 1)), np.zeros((len(rows), 1), dtype=np.intp), unforeseen)

    def _kernel(self, ages: Floats, others: Floats) -> Floats:
        return np.exp(-np.abs(ages[:, None] - others)[..., None] / self._lengths).sum(axis=-1)


def effects_for(past: PastRows, weights: Floats) -> list[Effect]:
    """Those that this history can measure."""
    ages = past.ages
    effects: list[Effect] = [Level(past), Size(past, weights), Categories(past, weights)]
    if past.drivers.numeric.size or past.drivers.ordinal.size:
        effects.append(Numbers(past))
    if ages is not None:
        effects.append(Period(ages))
    if (past.groups != "").any():
        effects.append(Group(past, weights))
        if ages is not None:
            effects += [GroupStage(past, weights, ages), GroupAge(past, weights, ages)]
    return effects
