"""Ranges for a long history, from a regression whose cost grows in step with the rows."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from seedesk.common.progress import Progress
from seedesk.conformal.folds import stable_shuffle
from seedesk.conformal.ranges import Ranges
from seedesk.conformal.split import signed_scores, split_ranges
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.recommended.regression import Regression

_HELD_OUT = 0.2
_FEWEST_HELD_OUT = 100
"""Enough for a range at 99%."""


class LongHistory:
    """With no dates, the ranges are split conformal.

    With dates recent rows count for more, which no proof covers, so nothing is gained by holding rows out:
    the leave-one-out errors of all of them calibrate. Either way that waits until a range is asked for.
    """

    notices: Sequence[Notice] = ()

    def __init__(self, sample: Sample, distinct: Sample, progress: Progress) -> None:
        """`distinct` has one row for each identifier."""
        self.guaranteed = sample.times is None
        self._held_out: Sample | None = None
        # A row's twin stays in a leave-one-out fit, and would make its error look small.
        if not self.guaranteed and len(distinct) == len(sample):
            self._regression = Regression(sample, progress)
            self.scores, self.residuals = len(sample), self._regression.residuals
            return
        self.scores = max(int(_HELD_OUT * len(distinct)), _FEWEST_HELD_OUT)
        self._held_out = distinct.take(stable_shuffle(distinct.log_effort)[: self.scores])
        out = np.isin(sample.identifiers, self._held_out.identifiers)
        self._regression = Regression(sample.take(~out), progress)
        self.residuals = np.empty(len(sample))
        self.residuals[~out] = self._regression.residuals
        self.residuals[out] = sample.log_effort[out] - self.predict(sample.drivers.take(out))

    def predict(self, new: Drivers) -> Floats:
        return self._regression.predict(new)

    def ranges(self, new: Drivers) -> Ranges:
        median, below, above, unknown = self._regression.describe(new)
        return split_ranges(median, below, above, self._scores, unknown)

    @cached_property
    def _scores(self) -> Floats:
        if self._held_out is None:
            return signed_scores(self.residuals, *self._regression.past_spreads())
        median, below, above, _ = self._regression.describe(self._held_out.drivers)
        return signed_scores(self._held_out.log_effort - median, below, above)
