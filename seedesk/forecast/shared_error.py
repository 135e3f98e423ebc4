"""How much of their error the items of a plan have in common, as a correlation."""

import numpy as np

from seedesk.forecast.means import SMALLEST_WEIGHT
from seedesk.forecast.simulation import score_slopes
from seedesk.forecast.tails import WEIGHTS
from seedesk.history.drivers import Floats

_LEAST, _MOST = 0.01, 0.9


def measure_shared_error(covariance: float, quantiles: Floats, past: int) -> float:
    """The correlation of normal scores that gives items with these quantiles this relative covariance.

    Items that rest on a level measured from `past` rows share at least 1 ÷ (past + 1) of their error.
    """
    means = quantiles @ WEIGHTS
    spreads = score_slopes(quantiles) / means
    at_one = _mean_product(spreads, np.maximum(means / means.max(), SMALLEST_WEIGHT))
    return round(min(max(float(covariance / max(at_one, 1e-18)), 1 / (past + 1), _LEAST), _MOST), 3)


def _mean_product(values: Floats, weights: Floats) -> float:
    """The weighted mean, over pairs of different items, of the product of their values."""
    if len(values) == 1:
        return float(values[0] ** 2)
    weighted = weights * values
    return float((weighted.sum() ** 2 - weighted @ weighted) / (weights.sum() ** 2 - weights @ weights))
