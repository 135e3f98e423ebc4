"""Ranges for a long history, from a regression whose cost grows in step with the rows."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from seedesk.common.progress import Progress
from seedesk.conformal.adjusted import StretchedRanges
from seedesk.conformal.folds import stable_shuffle
from seedesk.conformal.ranges import Ranges
from seedesk.conformal.split import SplitRanges, signed_scores
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.recommended.regression import Regression

_HELD_OUT = 0.25
_FEWEST_HELD_OUT = 100
"""Enough for a range at 99%."""


class LongHistory:
    """The median comes from all rows. The ranges are worked out when they are first asked for.

    With no dates they are split conformal. With dates recent rows count for more, which no proof covers, so
    nothing is gained by holding rows out: the leave-one-out errors of all of them calibrate.
    """

    notices: Sequence[Notice] = ()

    def __init__(self, sample: Sample, distinct: Sample, progress: Progress) -> None:
        """`distinct` has one row for each identifier."""
        self._sample, self._distinct = sample, distinct
        self._whole = Regression(sample, progress)
        self.residuals = self._whole.residuals
        self.guaranteed = sample.times is None
        # A row's twin stays in a leave-one-out fit, and would make its error look small.
        self._splits = self.guaranteed or len(distinct) < len(sample)
        self.scores = max(int(_HELD_OUT * len(distinct)), _FEWEST_HELD_OUT) if self._splits else len(sample)

    def predict(self, new: Drivers) -> Floats:
        return self._whole.predict(new)

    def ranges(self, new: Drivers) -> Ranges:
        regression, scores = self._calibrated
        median, below, above, unknown = regression.describe(new)
        ranges = SplitRanges(median, below, above, scores, unknown)
        return StretchedRanges(ranges, self.predict(new)) if self._splits else ranges

    @cached_property
    def _calibrated(self) -> tuple[Regression, Floats]:
        """The regression that the ranges are built on, and its scores."""
        if not self._splits:
            return self._whole, signed_scores(self.residuals, *self._whole.past_spreads())
        held_out = self._distinct.take(stable_shuffle(self._distinct.log_effort)[: self.scores])
        regression = Regression(self._sample.take(~np.isin(self._sample.groups, held_out.groups)))
        median, below, above, _ = regression.describe(held_out.drivers)
        return regression, signed_scores(held_out.log_effort - median, below, above)
