"""Monte Carlo draws of items whose errors are tied by one shared normal factor (a Gaussian copula)."""

import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from seedesk.common.progress import Progress, unwatched
from seedesk.forecast.tails import CENTRE, SCORES, STEP
from seedesk.history.drivers import Floats

_FEWEST_DRAWS, _MOST_DRAWS = 2_000, 20_000
_MOST_CELLS = 1_000_000
"""Lines × draws. A total of many lines is smooth, and needs fewer draws."""
_LARGEST = 1e30
"""Of a draw, so that sums stay finite in single precision."""
_ITEMS_AT_ONCE = 16


def simulate(
    quantiles: Floats, shared: float, seed: int, lines: int = 1, progress: Progress = unwatched
) -> NDArray[np.float32]:
    """Draws (items, draws) from each item's `quantiles` at `SCORES`. A column is one simulated outcome.

    `shared` is the correlation of two items' normal scores. `lines` is how many lines of a plan will be made
    from the draws, where that is more than the items.
    """
    pairs = min(max(_MOST_CELLS // max(len(quantiles), lines), _FEWEST_DRAWS), _MOST_DRAWS) // 2
    rng, values = np.random.default_rng(seed), np.minimum(quantiles, _LARGEST).astype(np.float32)
    # Largest first, so that rearranging a plan changes nothing.
    order = np.lexsort(-np.log(quantiles[:, [0, -1, CENTRE]]).round(7).T)
    # The largest item's scores are evenly spaced, so a plan that is nearly that item has its numbers.
    first = _even_scores(pairs)
    signs = rng.choice(np.array([-1, 1], dtype=np.float32), pairs)
    common = math.sqrt(shared) * first + math.sqrt(1 - shared) * signs * rng.permutation(first)
    draws = np.empty((len(quantiles), 2 * pairs), dtype=np.float32)
    for start in range(0, len(order), _ITEMS_AT_ONCE):
        progress(start / len(order))
        rows = order[start : start + _ITEMS_AT_ONCE]
        scores = rng.standard_normal((len(rows), pairs), dtype=np.float32)
        scores *= math.sqrt(1 - shared)
        scores += math.sqrt(shared) * common
        if start == 0:
            scores[0] = first
        steps = np.rint(scores / STEP).clip(-CENTRE, CENTRE).astype(np.intp)
        middles = rows[:, None] * len(SCORES) + CENTRE
        # Each draw is used mirrored as well, which halves the work and steadies the median.
        draws[rows, :pairs], draws[rows, pairs:] = values.take(middles + steps), values.take(middles - steps)
    return draws


@cache
def _even_scores(count: int) -> np.ndarray:
    """The middles of equally likely slices of the normal distribution's lower half."""
    return np.array([NormalDist().inv_cdf((i + 0.5) / (2 * count)) for i in range(count)], dtype=np.float32)
