"""Ranges at every level for a batch of projects. The level is chosen when asking, so nothing retrains."""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from seedesk.conformal.ranks import rank

Floats = NDArray[np.float64]


class Ranges(Protocol):
    """All in log effort, each array (m,). Ranges nest as the level grows, and each holds the median."""

    @property
    def median(self) -> Floats: ...

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        """The ends of the range that holds this share of projects: ±inf where it is unbounded."""
        ...


def normal_reach(level: float) -> float:
    """How many standard deviations either way hold this share of a normal distribution."""
    return NormalDist().inv_cdf(min(0.5 + level / 2, 1 - 1e-16))


def unbounded(median: Floats) -> tuple[Floats, Floats]:
    """The ends at a level that the history cannot support."""
    return np.full_like(median, -np.inf), np.full_like(median, np.inf)


@dataclass(frozen=True)
class RankedRanges:
    """Ranges given as one pair of ends for each rank of n scores."""

    median: Floats
    below: Floats
    """(m, n) distances from the median down to the low ends: not negative, growing along a row."""
    above: Floats
    """(m, n) distances up to the high ends, likewise."""

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        scores = self.above.shape[1]
        k = rank(level, scores)
        if k > scores:
            return unbounded(self.median)
        return self.median - self.below[:, k - 1], self.median + self.above[:, k - 1]
