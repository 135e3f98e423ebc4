"""Logarithms, means and spreads of numeric drivers that may hold zeros, negative values and gaps."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import Floats


@dataclass(frozen=True)
class LogScale:
    """Learnt from past projects, one entry for each column."""

    logged: NDArray[np.bool_]
    """False for a column with negative values, or with none above zero: it stays as it is."""
    shift: Floats
    """A tenth of the positive median for a column with zeros, else 0."""
    floor: Floats
    """What a new project's zero or negative value counts as: half the smallest value seen."""

    @classmethod
    def of(cls, numeric: Floats) -> Self:
        smallest = np.fmin.reduce(numeric, axis=0, initial=np.inf)
        logged = (np.fmax.reduce(numeric, axis=0, initial=0) > 0) & (smallest >= 0)
        shift = np.zeros(numeric.shape[1])
        for j in (logged & (smallest == 0)).nonzero()[0]:
            # Not np.median, whose checks cost ten times the work on a short column.
            positive = np.sort(numeric[numeric[:, j] > 0, j])
            shift[j] = (positive[len(positive) // 2] + positive[(len(positive) - 1) // 2]) / 2 / 10
        return cls(logged, shift, np.where(logged, (smallest + shift) / 2, 1.0))

    def apply(self, numeric: Floats) -> Floats:
        """Gaps stay NaN."""
        shifted = numeric + self.shift
        return np.where(self.logged, np.log(np.where(shifted <= 0, self.floor, shifted)), numeric)

    def undo(self, logs: Floats) -> Floats:
        grown = np.exp(np.where(self.logged, logs, 0.0)) - self.shift
        return np.where(self.logged, np.maximum(grown, 0.0), logs)


def known_mean(values: Floats) -> Floats:
    """Of each column without its gaps, and 0 for one that is all gaps."""
    known = ~np.isnan(values)
    return np.where(known, values, 0).sum(axis=0) / np.maximum(known.sum(axis=0), 1)


def known_spread(values: Floats) -> Floats:
    """The standard deviation, likewise. It is exactly 0 for a column that never varies."""
    varies = np.fmax.reduce(values, axis=0) > np.fmin.reduce(values, axis=0)
    return np.sqrt(known_mean((values - known_mean(values)) ** 2)) * varies
