"""A method's predictor with what is common to all methods: a change of level, and ends that include ties."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from seedesk.common.progress import Progress, part_of
from seedesk.conformal.adjusted import widened
from seedesk.conformal.ranges import Ranges
from seedesk.conformal.ties import rounded_outwards, tied_values
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.learners.level_change import STEADY, LevelChange, find_level_change
from seedesk.learners.protocol import Method, Predictor
from seedesk.learners.spread_change import added_spread

Train = Callable[[Sample, Progress], Predictor]


class Calibrated:
    """Trained on efforts brought to today's level. So each residual is at the level of its own time."""

    def __init__(
        self, sample: Sample, method: Method, train: Train, known_change: float | None, progress: Progress
    ) -> None:
        self._inner, self.change = _at_todays_level(sample, method, train, known_change, progress)
        self._tied = tied_values(sample.log_effort)
        # The conformal proof treats all projects alike, so it does not cover favouring the recent ones.
        self.guaranteed = self._inner.guaranteed and not self.change.followed
        self.scores, self.residuals = self._inner.scores, self._inner.residuals
        self.notices, self._doubt = self._inner.notices, self.change.sd
        if sample.times is not None and method.follows_change and len(self.residuals) == len(sample):
            self._doubt = np.hypot(self._doubt, added_spread(self.residuals, sample.times))

    def predict(self, new: Drivers) -> Floats:
        return self._inner.predict(new)

    def ranges(self, new: Drivers) -> Ranges:
        ranges = self._inner.ranges(new)
        if self._doubt:
            ranges = widened(ranges, self._doubt)
        return rounded_outwards(ranges, self._tied, new.log_own_estimate)


def _at_todays_level(
    sample: Sample, method: Method, train: Train, known_change: float | None, progress: Progress
) -> tuple[Predictor, LevelChange]:
    if sample.times is None or not method.follows_change:
        return train(sample, progress), STEADY
    steady, errors = None, method.quick_errors(sample)
    if errors is None:
        steady = train(replace(sample, times=None), part_of(progress, 0, 2))
        errors = steady.residuals
    # Rows that share an identifier are one piece of evidence.
    rows = np.flatnonzero(~np.isnan(errors))
    rows = rows[np.unique(sample.identifiers[rows], return_index=True)[1]]
    change = find_level_change(errors[rows], sample.times[rows], known_change)
    if steady and not change.followed:
        return steady, change
    today = replace(sample, log_effort=sample.log_effort + change.offsets(sample.times))
    return train(today, part_of(progress, 1, 2)), change
