"""Levels and ranks, in whole numbers: 0.9 × 20 must be 18, not 18.000000000000004."""

import math
from fractions import Fraction
from functools import lru_cache
from numbers import Real

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say


def checked_level(level: float) -> float:
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise SeedeskError(say("forecast.no-level", given=repr(level)))
    return level


@lru_cache(maxsize=4096)
def _fraction(level: float) -> Fraction:
    return Fraction(float(level)).limit_denominator(10**9)


def rank(level: float, scores: int) -> int:
    """Which of the scores, counted from 1 upwards, bounds a range at this level. Past the last: none."""
    return max(1, math.ceil(_fraction(level) * (scores + 1)))


def supports(level: float, scores: int) -> bool:
    return rank(level, scores) <= scores


def projects_needed(level: float) -> int:
    """The shortest history that supports the level: 4 for 80%, 9 for 90%, 19 for 95%."""
    share = _fraction(level)
    return math.ceil(share / (1 - share))
