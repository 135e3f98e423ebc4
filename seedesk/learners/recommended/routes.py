"""Which form of the model a history gets: the short one, the long one, or a cross-fade of the two."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from seedesk.common.progress import Progress, unwatched
from seedesk.conformal.adjusted import cross_faded, stretched
from seedesk.conformal.folds import stable_shuffle
from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Drivers, Floats, Rows, Sample
from seedesk.history.notices import Notice
from seedesk.learners.held_out import shared_names
from seedesk.learners.protocol import Fitted, Predictor, Settings
from seedesk.learners.recommended.short_history import ShortHistory
from seedesk.learners.recommended.terms import Terms

SHORT, LONG = 250, 500
"""Up to the first many projects a history is short, and from the second it is long."""
SHORT_WITH_DATES, LONG_WITH_DATES = 100, 300
"""With dates the long form holds no rows out and follows recent ones, so it is the better one sooner."""
MOST_ROWS = 20_000
"""More would only cost time and memory. These are the newest rows, or with no dates a random choice."""


class Explainable(Fitted, Protocol):
    terms: Terms
    residuals: Floats

    def contrast_variances(self, pair: Drivers) -> tuple[float, float]: ...


def fit(sample: Sample, settings: Settings) -> Fitted:
    rows = _each_its_own(sample)
    return calibrate(rows, settings, unwatched) if _long_share(rows) else ShortHistory(rows).medians_only()


def explainable(sample: Sample) -> Explainable:
    """The form that has the greater say in the estimates."""
    return ShortHistory(sample) if _long_share(_each_its_own(sample)) < 0.5 else _regression(sample)


def quick_errors(sample: Sample) -> Floats | None:
    """Each row's held-out error with no regard to dates, where that is quicker than calibrating."""
    share = _long_share(sample)
    if not share:
        return None
    rows, errors = _rows_to_learn(sample), np.full(len(sample), np.nan)
    errors[rows] = _regression(sample.take(rows), plain=True).residuals
    return errors if share == 1 else share * errors + (1 - share) * _short(sample).residuals


def calibrate(sample: Sample, settings: Settings, progress: Progress) -> Predictor:
    progress(0)
    share = _long_share(sample)
    if not share:
        return _short(sample)
    return (
        _long(sample, progress) if share == 1 else CrossFaded(_short(sample), _long(sample, progress), share)
    )


class CrossFaded:
    """Between a short and a long history, so that one more project never changes an estimate much."""

    def __init__(self, short: Predictor, long: Predictor, share: float) -> None:
        self._short, self._long, self._share = short, long, share
        self.guaranteed = short.guaranteed and long.guaranteed
        self.scores = min(short.scores, long.scores)
        self.notices = short.notices
        self.residuals = short.residuals
        if len(long.residuals) == len(short.residuals):
            self.residuals = (1 - share) * short.residuals + share * long.residuals

    def predict(self, new: Drivers) -> Floats:
        return (1 - self._share) * self._short.predict(new) + self._share * self._long.predict(new)

    def ranges(self, new: Drivers) -> Ranges:
        return cross_faded(self._short.ranges(new), self._long.ranges(new), self._share, self.guaranteed)


class RepeatedNames:
    """Where rows share an identifier, all of them inform the median, and one of each sets the ranges.

    A row scored next to its twin would look easier to estimate than a new project is.
    """

    def __init__(self, sample: Sample, distinct: Sample, whole: Fitted) -> None:
        self._whole = whole
        self._distinct = ShortHistory(distinct)
        self.guaranteed, self.scores = self._distinct.guaranteed, len(distinct)
        # A row's error without its twins: as fitted, plus what the twin that was fitted pulled the fit by.
        pull = np.zeros(sample.identifiers.max() + 1)
        pull[distinct.identifiers] = self._distinct.residuals - self._fitted_errors(distinct)
        self.residuals = self._fitted_errors(sample) + pull[sample.identifiers]
        self.notices: Sequence[Notice] = [shared_names(self.scores), *self._distinct.notices]

    def predict(self, new: Drivers) -> Floats:
        return self._whole.predict(new)

    def ranges(self, new: Drivers) -> Ranges:
        return stretched(self._distinct.ranges(new), self.predict(new))

    def _fitted_errors(self, sample: Sample) -> Floats:
        return sample.log_effort - self._distinct.predict(sample.drivers)


def _long_share(sample: Sample) -> float:
    short, long = (SHORT, LONG) if sample.times is None else (SHORT_WITH_DATES, LONG_WITH_DATES)
    return min(max((sample.distinct - short) / (long - short), 0.0), 1.0)


def _short(sample: Sample) -> Predictor:
    distinct = _one_of_each(sample)
    if len(distinct) == len(sample):
        return ShortHistory(sample)
    return RepeatedNames(sample, distinct, fit(replace(sample, times=None), {}))


def _long(sample: Sample, progress: Progress) -> Predictor:
    from seedesk.learners.recommended.long_history import LongHistory  # scipy.sparse is slow to load

    sample = sample.take(_rows_to_learn(sample))
    return LongHistory(sample, _one_of_each(sample), progress)


def _regression(sample: Sample, plain: bool = False) -> Explainable:
    from seedesk.learners.recommended.regression import Regression  # scipy.sparse is slow to load

    return Regression(sample.take(_rows_to_learn(sample)), plain=plain)


def _rows_to_learn(sample: Sample) -> Rows:
    if len(sample) <= MOST_ROWS:
        return slice(None)
    order = stable_shuffle(sample.log_effort)
    if sample.times is not None:
        order = order[np.argsort(-sample.times[order], kind="stable")]
    # One row of each of the first names comes before any repeat, so that enough names are left to calibrate.
    first = np.unique(sample.identifiers[order], return_index=True)[1]
    return np.union1d(order[:MOST_ROWS], order[np.sort(first)[:LONG]])


def _one_of_each(sample: Sample) -> Sample:
    """At random, since the first row of a name could always be the same phase of the work."""
    if sample.distinct == len(sample):
        return sample
    order = np.random.default_rng(0).permutation(len(sample))
    return sample.take(np.sort(order[np.unique(sample.identifiers[order], return_index=True)[1]]))


def _each_its_own(sample: Sample) -> Sample:
    """For a median alone, rows that share a name need not be kept together."""
    return replace(sample, identifiers=np.arange(len(sample)))
