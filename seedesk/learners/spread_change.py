"""Whether a model's errors have grown of late, and how much wider that makes today's ranges."""

import math

import numpy as np
import pandas as pd

from seedesk.history.drivers import Floats
from seedesk.learners.level_change import by_time

_FEWEST_RECENT = 6
_LUCK, _BEYOND_LUCK = 2.0, 2.6
"""Standard errors. A steady history passes the second about once in two hundred."""
_GROWTH_THAT_MATTERS = math.log(1.1)


def evidence_of_growth(misses: Floats) -> float:
    """From 0 to 1: how sure a rank-sum test is that the last third of these absolute errors are larger."""
    n, recent = len(misses), len(misses) // 3
    if (
        recent < _FEWEST_RECENT
        or np.median(misses[-recent:]) - np.median(misses[:-recent]) <= _GROWTH_THAT_MATTERS
    ):
        return 0.0
    rank_sum = pd.Series(misses).rank().iloc[-recent:].sum() - recent * (n + 1) / 2
    score = rank_sum / math.sqrt(recent * (n - recent) * (n + 1) / 12)
    return float(np.interp(score, (_LUCK, _BEYOND_LUCK), (0, 1)))


def added_spread(errors: Floats, times: Floats) -> float:
    """The standard deviation that today's errors have beyond those of the whole history."""
    misses = np.abs(errors[by_time(times)])
    if not (evidence := evidence_of_growth(misses)):
        return 0.0
    recent = misses[-(len(misses) // 3) :]
    return evidence * math.sqrt(math.pi / 2 * max(recent.mean() ** 2 - misses.mean() ** 2, 0))
