"""Split conformal ranges whose width differs by project, with each end calibrated on its own."""

import numpy as np

from seedesk.conformal.ranges import Floats, Ranges, normal_reach
from seedesk.conformal.ranks import rank


def signed_scores(errors: Floats, below: Floats, above: Floats) -> Floats:
    """Each error in units of the spread expected on its side, in rising order."""
    return np.sort(errors / np.where(errors < 0, below, above))


def split_ranges(
    median: Floats, below: Floats, above: Floats, scores: Floats, least_sd: Floats | float = 0.0
) -> Ranges:
    """`below` and `above` (m,) are the spreads expected on each side, above zero.

    `scores` are the `signed_scores` of projects that had no part in the median or the spreads. A range is
    never narrower than that of a normal error of `least_sd`, even where most scores are zero.
    """

    def bounds(level: float) -> Floats:
        # The n scores cut the line into n + 1 equally likely gaps, and a range is the middle k of them.
        n, least = len(scores), normal_reach(level) * least_sd
        k = rank(level, n)
        first = (n + 1 - k) // 2
        low = min(scores[first - 1], 0) if first else -np.inf
        high = max(scores[first + k - 1], 0) if k <= n else np.inf
        return median + np.array([np.minimum(low * below, -least), np.maximum(high * above, least)])

    return Ranges(median, bounds)
