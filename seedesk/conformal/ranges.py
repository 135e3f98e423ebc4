"""Ranges at every level for a batch of projects. The level is chosen when asking, so nothing retrains."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

from seedesk.conformal.ranks import rank

Floats = NDArray[np.float64]
SIDES = np.array([[-1.0], [1.0]])
"""The way from the median to the low ends and to the high ends."""


@dataclass(frozen=True)
class Ranges:
    """In log effort. Ranges nest as the level grows, and each holds its `median` (m,)."""

    median: Floats
    bounds: Callable[[float], Floats]
    """The low and high ends (2, m) of the ranges that hold this share of projects: ±inf where unbounded."""


def normal_reach(level: float) -> float:
    """How many standard deviations either way hold this share of a normal distribution."""
    return NormalDist().inv_cdf(min(0.5 + level / 2, 1 - 1e-16))


def by_rank(median: Floats, scores: int, reach: Callable[[int], ArrayLike]) -> Ranges:
    """`reach(k)` is how far down and up (2, m) the k-th of the scores lets the ends lie from the median."""

    def bounds(level: float) -> Floats:
        k = rank(level, scores)
        return median + SIDES * (reach(k) if k <= scores else np.inf)

    return Ranges(median, bounds)
