"""Two predictors, one with the own estimate and one of the drivers alone, and how they check each other."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from seedesk.common.progress import Progress, part_of
from seedesk.conformal.adjusted import merged, stretched
from seedesk.conformal.folds import stable_shuffle
from seedesk.conformal.ranges import Ranges
from seedesk.history.drivers import Drivers, Floats, Integers, Sample
from seedesk.models.calibrated import Calibrated

_FEWEST_ROWS = 100
"""Where fewer projects have an own estimate, others join them, so that ranges up to 99% stay bounded."""
_UNUSUAL = 0.6
"""The two disagree unusually when they are further apart than on all but 0.6·√n of n past projects. The more
often a history has seen a distance, the better the first predictor has learnt what it means."""
_USUAL_AT_FIRST, _FIRST_COUNTS_AS = 0.6, 3
"""That distance in log effort before there is any project, and how many projects the figure is worth."""
_MOST_ROWS = 5000


class OwnAndDrivers:
    """A project with no own estimate gets exactly what the drivers alone say.

    One with an own estimate gets the first predictor's answer while the two agree as well as they usually
    did. Of any further distance, the range extends by the share R² that the drivers explain of past efforts,
    towards the drivers, and the median moves part of that way: half, where the two have been equally good.
    """

    def __init__(
        self, sample: Sample, train: Callable[[Sample, Progress], Calibrated], progress: Progress
    ) -> None:
        has_own = ~np.isnan(sample.drivers.log_own_estimate)
        rows = _rows_for_own(sample, has_own)
        self._with_own = with_own = train(sample.take(rows), part_of(progress, 0, 2))
        self._alone = alone = train(
            replace(sample, drivers=sample.drivers.without_own_estimate()), part_of(progress, 1, 2)
        )
        self.guaranteed = with_own.guaranteed and alone.guaranteed
        self.scores = min(with_own.scores, alone.scores)
        main = with_own if has_own.mean() >= 0.5 else alone
        self.change, self.notices = main.change, main.notices

        if len(alone.residuals) == len(sample):
            own_rows, own_errors = rows[has_own[rows]], with_own.residuals[has_own[rows]]
            self.residuals = alone.residuals.copy()
            self.residuals[own_rows] = own_errors
            apart = alone.residuals[own_rows] - own_errors
        else:
            # So long a history was not learnt whole, and no one row has a say in its own estimate.
            self.residuals = main.residuals
            some = sample.drivers.take(np.flatnonzero(has_own)[:: has_own.sum() // _MOST_ROWS + 1])
            apart = with_own.predict(some) - alone.predict(some.without_own_estimate())
        seen = np.quantile(np.abs(apart), 1 - _UNUSUAL / np.sqrt(len(apart)))
        self._usual = (len(apart) * seen + _FIRST_COUNTS_AS * _USUAL_AT_FIRST) / (
            len(apart) + _FIRST_COUNTS_AS
        )
        spread = np.abs(sample.log_effort - np.median(sample.log_effort)).mean()
        own_miss, drivers_miss = (np.abs(each.residuals).mean() + 1e-9 for each in (with_own, alone))
        self._explained = max(1 - (drivers_miss / (spread + 1e-9)) ** 2, 0.0)
        self._drivers_weight = own_miss / (own_miss + drivers_miss)
        as_estimated = np.abs(sample.log_effort - sample.drivers.log_own_estimate)[has_own] < 1e-6
        # Where efforts are often booked exactly as estimated, a small correction is usually wrong.
        self._negligible = as_estimated.mean() * own_miss

    def predict(self, new: Drivers) -> Floats:
        median, has_own = self._alone.predict(new.without_own_estimate()), ~np.isnan(new.log_own_estimate)
        given = new.take(has_own)
        median[has_own] = self._checked(given, self._with_own.predict(given), median[has_own])[0]
        return median

    def ranges(self, new: Drivers) -> Ranges:
        drivers, has_own = new.without_own_estimate(), ~np.isnan(new.log_own_estimate)
        parts = []
        if not has_own.all():
            parts.append((~has_own, self._alone.ranges(drivers.take(~has_own))))
        if has_own.any():
            given = new.take(has_own)
            ranges, alone = self._with_own.ranges(given), self._alone.predict(drivers.take(has_own))
            parts.append((has_own, stretched(ranges, *self._checked(given, ranges.median, alone))))
        return merged(parts, len(new))

    def _checked(self, given: Drivers, with_own: Floats, alone: Floats) -> tuple[Floats, Floats]:
        """From both predictors' medians: the final median, and how far to extend the range."""
        apart = alone - with_own
        pull = self._explained * (apart - apart.clip(-self._usual, self._usual))
        correction = with_own + self._drivers_weight * pull - given.log_own_estimate
        # Firm thresholding: a negligible correction is dropped, and from twice that size it counts in full.
        size = np.clip(2 * (np.abs(correction) - self._negligible), 0, np.abs(correction))
        return given.log_own_estimate + np.sign(correction) * size, pull


def _rows_for_own(sample: Sample, has_own: np.ndarray) -> Integers:
    rows = np.flatnonzero(has_own)
    lacking = _FEWEST_ROWS - len(np.unique(sample.identifiers[rows]))
    if lacking <= 0 or has_own.all():
        return rows
    others = stable_shuffle(sample.log_effort)
    others = others[~has_own[others]]
    return np.union1d(rows, others if len(sample) <= _FEWEST_ROWS else others[:lacking])
