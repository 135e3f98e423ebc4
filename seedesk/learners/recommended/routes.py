"""Which form of the model a history gets."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.progress import Progress
from seedesk.conformal.ranges import RankedRanges
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.held_out import shared_names
from seedesk.learners.protocol import Fitted, Predictor, Settings
from seedesk.learners.recommended.averaged import Averaged
from seedesk.learners.recommended.long_history import Regression, Split

LONG = 800
"""From here on a quarter of the history can be spared to calibrate the ranges, and still supports 99%."""


def fit(sample: Sample, settings: Settings) -> Averaged | Regression:
    return Averaged(sample) if len(sample) < LONG else Regression(sample)


def calibrate(sample: Sample, settings: Settings, progress: Progress) -> Predictor:
    progress(0)
    distinct = _one_of_each(sample)
    if len(distinct) >= LONG:
        return Split(sample, distinct, progress)
    if len(distinct) == len(sample):
        return Averaged(sample)
    return Repeated(sample, distinct, fit(sample, settings))


class Repeated:
    """Where rows share an identifier, all of them inform the median, and one of each sets the ranges.

    A row scored next to its twin would look easier to estimate than a new project is.
    """

    guaranteed = True

    def __init__(self, sample: Sample, distinct: Sample, whole: Fitted) -> None:
        self._whole = whole
        self._distinct = Averaged(distinct)
        self.scores = len(distinct)
        # A row's error without its twins: as fitted, plus what the twin that was fitted pulled the fit by.
        pull = np.zeros(sample.groups.max() + 1)
        pull[distinct.groups] = self._distinct.residuals - self._fitted_errors(distinct)
        self.residuals = self._fitted_errors(sample) + pull[sample.groups]
        self.notices: Sequence[Notice] = [shared_names(self.scores), *self._distinct.notices]

    def predict(self, new: Drivers) -> Floats:
        return self._whole.predict(new)

    def ranges(self, new: Drivers) -> RankedRanges:
        """The same ends, stretched where needed to hold the better median."""
        median, ranges = self.predict(new), self._distinct.ranges(new)
        moved = (median - ranges.median)[:, None]
        return RankedRanges(median, (ranges.below + moved).clip(0), (ranges.above - moved).clip(0))

    def _fitted_errors(self, sample: Sample) -> Floats:
        return sample.log_effort - self._distinct.predict(sample.drivers)


def _one_of_each(sample: Sample) -> Sample:
    """At random, since the first row of a name could always be the same phase of the work."""
    order = np.random.default_rng(0).permutation(len(sample))
    return sample.take(np.sort(order[np.unique(sample.groups[order], return_index=True)[1]]))
