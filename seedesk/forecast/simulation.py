"""Monte Carlo draws of items whose errors are tied by one shared normal factor (a Gaussian copula)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from seedesk.forecast.tails import SCORES, STEP, WEIGHTS
from seedesk.history.drivers import Floats, Integers

_DRAWS = 20_000
_FEWEST_DRAWS = 2_000
_MOST_CELLS = 1_000_000
"""Items × draws. A total of many items is smooth, and needs fewer draws."""
_ITEMS_AT_ONCE = 16
_CENTRE = len(SCORES) // 2


@dataclass(frozen=True)
class Simulation:
    quantiles: Floats
    """(items, scores): each item's effort at each of `SCORES`."""
    shared_error: float
    """The correlation of two items' normal scores."""
    seed: int
    lines: int = 1
    """How many lines of a plan are made from the draws, where that is more than the items."""

    @property
    def size(self) -> int:
        """How many draws there are: an even number."""
        return min(max(_MOST_CELLS // max(len(self.quantiles), self.lines), _FEWEST_DRAWS), _DRAWS) // 2 * 2

    def draws(self) -> Iterator[tuple[Integers, Floats]]:
        """Some items' positions and their draws (items, draws), until every item has been given.

        Column j is the same simulated outcome in each block, and on each call.
        """
        items, shared = self.quantiles, self.shared_error
        pairs = self.size // 2
        rng = np.random.default_rng(self.seed)
        # Largest first, so that rearranging a plan changes nothing.
        order = np.lexsort(-np.log(items[:, [0, -1, _CENTRE]]).round(7).T)
        # The largest item's scores are evenly spaced, so a plan that is nearly that item has its numbers.
        first = _even_scores(pairs)
        signs = rng.choice(np.array([-1, 1], dtype=np.float32), pairs)
        common = math.sqrt(shared) * first + math.sqrt(1 - shared) * signs * rng.permutation(first)
        for start in range(0, len(items), _ITEMS_AT_ONCE):
            rows = order[start : start + _ITEMS_AT_ONCE]
            scores = rng.standard_normal((len(rows), pairs), dtype=np.float32)
            scores *= math.sqrt(1 - shared)
            scores += math.sqrt(shared) * common
            if start == 0:
                scores[0] = first
            steps = np.rint(scores / STEP).clip(-_CENTRE, _CENTRE).astype(np.intp)
            middles = rows[:, None] * len(SCORES) + _CENTRE
            # Each draw is used mirrored as well, which halves the work and steadies the median.
            yield rows, np.hstack([items.take(middles + steps), items.take(middles - steps)])


def score_slopes(quantiles: Floats) -> Floats:
    """Each item's covariance with its normal score. Two items covary by about shared error × both slopes."""
    return np.maximum(quantiles @ (WEIGHTS * SCORES), 0)


@cache
def _even_scores(count: int) -> np.ndarray:
    """The middles of equally likely slices of the normal distribution's lower half."""
    return np.array([NormalDist().inv_cdf((i + 0.5) / (2 * count)) for i in range(count)], dtype=np.float32)
