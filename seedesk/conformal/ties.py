"""Rounding the ends of a range outwards, so that it includes an effort that many projects share.

Where efforts tie, an exact conformal range ends on the tied value. Interpolation and floating point leave
the end a hair to either side of it, and on the wrong side the range misses every one of those projects.
"""

import numpy as np

from seedesk.conformal.ranges import Floats, Ranges

_SHARE_OF_REACH, _LEAST_TOLERANCE = 0.02, 1e-3
"""An end moves out to a tied value within this share of its distance from the median, plus 0.1% of effort."""
_ROUND_TRIP = 1e-12
"""More than exp(log(x)) can differ from x."""


def tied_values(targets: Floats) -> Floats:
    """The values that occur more than once, in rising order."""
    ordered = np.sort(targets)
    return np.unique(ordered[1:][ordered[1:] == ordered[:-1]])


def rounded_outwards(exact: Ranges, tied: Floats, expected: Floats) -> Ranges:
    """Never narrower than `exact`, so any guarantee of theirs still holds.

    `tied` are the past targets' `tied_values`. `expected` (m,) is a value that each new target may equal
    exactly, such as its own estimate, or NaN.
    """

    def bounds(level: float) -> Floats:
        (low, high), median = exact.bounds(level), exact.median
        return np.array(
            [-_raised(-low, -median, -tied[::-1], -expected), _raised(high, median, tied, expected)]
        )

    return Ranges(exact.median, bounds)


def _raised(end: Floats, median: Floats, tied: Floats, expected: Floats) -> Floats:
    limit = end + _SHARE_OF_REACH * (end - median) + _LEAST_TOLERANCE
    highest_tied = np.append(-np.inf, tied)[np.searchsorted(tied, limit, side="right")]
    return np.maximum(np.maximum(end, highest_tied), np.where(expected <= limit, expected, end)) + _ROUND_TRIP
