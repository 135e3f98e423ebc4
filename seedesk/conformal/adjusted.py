"""Ranges made from other ranges: widened, stretched, cross-faded or put together row by row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from seedesk.conformal.ranges import Floats, Ranges, normal_reach


@dataclass(frozen=True)
class WidenedRanges:
    """With an independent normal error added, such as that of a blank driver."""

    inner: Ranges
    sd: Floats | float

    @property
    def median(self) -> Floats:
        return self.inner.median

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        (low, high), median = self.inner.bounds(level), self.median
        extra = normal_reach(level) * self.sd
        return median - np.hypot(median - low, extra), median + np.hypot(high - median, extra)


@dataclass(frozen=True)
class StretchedRanges:
    """Around another median. They contain the inner ranges, so a guarantee of those still holds."""

    inner: Ranges
    median: Floats
    further: Floats | float = 0.0
    """How far to move one end outwards: the high end where positive, and the low end where negative."""

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        low, high = self.inner.bounds(level)
        low, high = low + np.minimum(self.further, 0), high + np.maximum(self.further, 0)
        return np.minimum(low, self.median), np.maximum(high, self.median)


@dataclass(frozen=True)
class CrossFadedRanges:
    """Moves without a jump from the first ranges, at `share` 0, to the second, at 1."""

    first: Ranges
    second: Ranges
    share: float
    keep_guarantee: bool
    """An average of two conformal ranges has no proof. With this, the range grows from the first to the hull
    of both at a share of ½, and shrinks from there to the second, so it always contains one of them."""

    @property
    def median(self) -> Floats:
        return _between(self.first.median, self.second.median, self.share)

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        first, second = np.array(self.first.bounds(level)), np.array(self.second.bounds(level))
        if self.keep_guarantee:
            hull = np.array([np.minimum(first[0], second[0]), np.maximum(first[1], second[1])])
            low, high = _between(hull, first if self.share < 0.5 else second, abs(2 * self.share - 1))
        else:
            low, high = _between(first, second, self.share)
        return np.minimum(low, self.median), np.maximum(high, self.median)


class MergedRanges:
    """The ranges of some rows from one source and of the others from another."""

    def __init__(self, parts: Sequence[tuple[NDArray[np.bool_], Ranges]], rows: int) -> None:
        self._parts = parts
        self.median = np.empty(rows)
        for which, ranges in parts:
            self.median[which] = ranges.median

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        low, high = np.empty((2, len(self.median)))
        for which, ranges in self._parts:
            low[which], high[which] = ranges.bounds(level)
        return low, high


def _between(start: Floats, end: Floats, share: float) -> Floats:
    """For a share below 1. An infinite end stays infinite."""
    return (1 - share) * start + share * end if share else start
