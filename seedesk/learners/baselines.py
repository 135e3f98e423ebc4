"""What an estimator would do with no tool. A method is only worth having where it beats these."""

import numpy as np

from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.size import LEAST_SPREAD
from seedesk.learners.protocol import Method, Settings


class MedianEffort:
    def __init__(self, sample: Sample, settings: Settings) -> None:
        self._median = float(np.median(sample.log_effort))

    def predict(self, new: Drivers) -> Floats:
        return np.full(len(new), self._median)


class Productivity:
    """Effort = size × the geometric mean of effort ÷ size, with the size that fits the training rows best.

    A project with no positive size, or a history with none, gets the median effort.
    """

    def __init__(self, sample: Sample, settings: Settings) -> None:
        self._median = float(np.median(sample.log_effort))
        self._size: int | None = None
        self._log_rate, least = 0.0, np.inf
        for j, values in enumerate(sample.drivers.numeric.T):
            known = values > 0
            if j == sample.drivers.layout.own_estimate or 2 * known.sum() < len(values) or (values < 0).any():
                continue
            logs = np.log(values[known])
            log_rate = float((sample.log_effort[known] - logs).mean())
            error = np.abs(sample.log_effort - self._scaled(values, log_rate)).mean()
            if logs.std() >= LEAST_SPREAD and error < least:
                self._size, self._log_rate, least = j, log_rate, error

    def predict(self, new: Drivers) -> Floats:
        if self._size is None:
            return np.full(len(new), self._median)
        return self._scaled(new.numeric[:, self._size], self._log_rate)

    def _scaled(self, size: Floats, log_rate: float) -> Floats:
        return np.where(size > 0, np.log(np.where(size > 0, size, 1)) + log_rate, self._median)


METHODS = (
    Method(
        name="median-effort",
        title="Median effort",
        settings=(),
        fit=MedianEffort,
        follows_change=False,
    ),
    Method(
        name="productivity",
        title="Size × average productivity",
        settings=(),
        fit=Productivity,
        follows_change=False,
    ),
)
