"""Ranges made from other ranges: widened, stretched, cross-faded or put together row by row."""

from collections.abc import Sequence

import numpy as np

from seedesk.conformal.ranges import SIDES, Floats, Ranges, normal_reach


def widened(inner: Ranges, sd: Floats | float) -> Ranges:
    """With an independent normal error added, such as that of a blank driver."""
    median = inner.median
    return Ranges(
        median,
        lambda level: median + SIDES * np.hypot(inner.bounds(level) - median, normal_reach(level) * sd),
    )


def stretched(inner: Ranges, median: Floats, further: Floats | float = 0.0) -> Ranges:
    """Around another median. They contain the inner ranges, so a guarantee of those still holds.

    `further` moves one end outwards: the high end where positive, and the low end where negative.
    """
    return Ranges(median, lambda level: hull(inner.bounds(level) + SIDES * (SIDES * further).clip(0), median))


def cross_faded(first: Ranges, second: Ranges, share: float, keep_guarantee: bool) -> Ranges:
    """Moves without a jump from the first ranges, at `share` 0, to the second, at 1.

    An average of two conformal ranges has no proof. With `keep_guarantee`, the range grows from the first to
    the hull of both at a share of ½, and shrinks from there to the second, so it always contains one of them.
    """
    median = _between(first.median, second.median, share)

    def bounds(level: float) -> Floats:
        start, end = first.bounds(level), second.bounds(level)
        if not keep_guarantee:
            return hull(_between(start, end, share), median)
        return hull(_between(hull(start, end), start if share < 0.5 else end, abs(2 * share - 1)), median)

    return Ranges(median, bounds)


def merged(parts: Sequence[tuple[np.ndarray, Ranges]], rows: int) -> Ranges:
    """The ranges of some rows from one source and of the others from another."""
    median = np.empty(rows)
    for which, ranges in parts:
        median[which] = ranges.median

    def bounds(level: float) -> Floats:
        ends = np.empty((2, rows))
        for which, ranges in parts:
            ends[:, which] = ranges.bounds(level)
        return ends

    return Ranges(median, bounds)


def hull(ends: Floats, other: Floats) -> Floats:
    """The least ends (2, m) that hold these and the other ends (2, m) or values (m,)."""
    return SIDES * np.maximum(SIDES * ends, SIDES * other)


def _between(start: Floats, end: Floats, share: float) -> Floats:
    """For a share below 1. An infinite end stays infinite."""
    return (1 - share) * start + share * end if share else start
