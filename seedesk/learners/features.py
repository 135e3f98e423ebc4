"""Drivers as one numeric matrix, prepared as the two papers do."""

import math
from collections.abc import Callable
from typing import Literal

import numpy as np

from seedesk.history.drivers import MISSING, Drivers, Floats, level_counts
from seedesk.history.logs import LogScale

FARTHEST_LOG = 15.0
"""In log effort past the training rows: a factor of three million, so that an explosion stays a number."""
_FARTHEST = 1e9
"""A wild value in a new project must not overflow when it is squared."""
_MOST_CELLS = 30_000_000
_MOST_STEPS = 1_000_000_000


class Features:
    """Logs numeric drivers, scales them and the ordinals, fills gaps with the mean, codes categories one-hot.

    Everything is learnt from the training rows given here. The 2009 paper scales to 0..1 (`range`), the
    2018 paper to zero mean and unit variance (`standard`). A column that never varies there becomes 0.
    """

    def __init__(
        self,
        training: Drivers,
        scaling: Literal["range", "standard"],
        transform: Callable[[Floats], Floats] | None = None,
    ) -> None:
        """`transform` takes the place of the logarithm."""
        self._transform = transform or LogScale.of(training.numeric).apply
        values = self._ordered(training)
        known = ~np.isnan(values)
        counts = np.maximum(known.sum(axis=0), 1)
        self._fill = np.where(known, values, 0).sum(axis=0) / counts
        filled = np.where(known, values, self._fill)
        least = filled.min(axis=0)
        span = filled.max(axis=0) - least
        if scaling == "range":
            self._origin, spread = least, span
        else:
            self._origin, spread = self._fill, np.sqrt(((filled - self._fill) ** 2).sum(axis=0) / counts)
        varies = span > 1e-9 * np.abs(self._fill)
        self._factor = np.divide(1, spread, out=np.zeros_like(spread), where=varies)
        times = level_counts(training.categorical)
        self._column, self._level = times.nonzero()  # of each indicator
        self._share = times[self._column, self._level] / times.sum(axis=1)[self._column]

    def __call__(self, drivers: Drivers) -> Floats:
        """(n, d): numeric, ordinal, then indicator columns. A category not in training has all zeros."""
        values, codes = self._ordered(drivers), drivers.categorical[:, self._column]
        scaled = (np.where(np.isnan(values), self._fill, values) - self._origin) * self._factor
        indicators = np.where(codes == MISSING, self._share, codes == self._level)
        return np.concatenate([scaled.clip(-_FARTHEST, _FARTHEST), indicators], axis=1)

    def unseen(self, drivers: Drivers) -> Floats:
        """(n,): how many of each project's categories the training rows do not have."""
        seen = (drivers.categorical[:, self._column] == self._level).sum(axis=1)
        return (drivers.categorical != MISSING).sum(axis=1, dtype=float) - seen

    def _ordered(self, drivers: Drivers) -> Floats:
        return np.concatenate([self._transform(drivers.numeric), drivers.ordinal], axis=1)


def most_rows(drivers: Drivers) -> int:
    """How many rows of such features fit in memory, and can be solved for in a few seconds."""
    layout = drivers.layout
    width = 1 + len(layout.numeric) + len(layout.ordinal) + sum(len(c.levels) for c in layout.categorical)
    # A solve takes rows × width × the smaller of the two steps.
    solvable = _MOST_STEPS // width**2 if width**3 < _MOST_STEPS else math.isqrt(_MOST_STEPS // width)
    return min(_MOST_CELLS // width, solvable)
