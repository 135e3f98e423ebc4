"""Split conformal ranges whose width differs by project, with each end calibrated on its own."""

from dataclasses import dataclass

import numpy as np

from seedesk.conformal.ranges import Floats, normal_reach
from seedesk.conformal.ranks import rank


def signed_scores(errors: Floats, below: Floats, above: Floats) -> Floats:
    """Each error in units of the spread expected on its side, in rising order."""
    return np.sort(errors / np.where(errors < 0, below, above))


@dataclass(frozen=True)
class SplitRanges:
    median: Floats
    below: Floats
    above: Floats
    """(m,) the spread expected on each side, above zero."""
    scores: Floats
    """(n,) `signed_scores` of projects that had no part in the median or the spreads."""
    least_sd: Floats | float = 0.0
    """A range is never narrower than that of a normal error this large, even where most scores are zero."""

    def bounds(self, level: float) -> tuple[Floats, Floats]:
        # The n scores cut the line into n + 1 equally likely gaps, and a range is the middle k of them.
        n = len(self.scores)
        k = rank(level, n)
        first = (n + 1 - k) // 2
        low = min(self.scores[first - 1], 0) if first else -np.inf
        high = max(self.scores[first + k - 1], 0) if k <= n else np.inf
        least = normal_reach(level) * self.least_sd
        down, up = np.minimum(low * self.below, -least), np.maximum(high * self.above, least)
        return self.median + down, self.median + up
