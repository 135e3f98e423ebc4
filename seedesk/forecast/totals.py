"""The total of several items. Medians and percentiles do not add, so it is simulated.

A total of many items follows their means, and a total of one is that item. So each item's distribution is
moved to the mean that the history gives it, as far as its own error cancels out in the total.
"""

from statistics import NormalDist

import numpy as np
import pandas as pd

from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.forecast.means import SMALLEST_WEIGHT, Means, plan_means, tells_freaks
from seedesk.forecast.reference import reference_means
from seedesk.forecast.rows import forecast_rows
from seedesk.forecast.tails import CENTRE, CURVE_LEVELS, SCORES, STEP, WEIGHTS
from seedesk.history.drivers import Floats
from seedesk.history.reference_figures import reference_figures
from seedesk.models.model import Model

_MOST_SCATTER = 3.0
"""An item's relative variance is held to this many times that of past rows of like size."""
_CAUTION, _CAUTION_ROWS = 1.5, 10
"""Ranges from n rows err on the wide side. Summed, they are narrowed by _CAUTION ÷ (n + _CAUTION_ROWS)."""
_HEAVIEST_TAIL = 1.25
"""Past the widest range that two past rows vouch for, a tail is at most this many times a normal one."""
_LEAST_SHARED, _MOST_SHARED = 0.01, 0.9
_COARSE = slice(None, None, 8)
"""Enough of the scores for a variance."""
_COARSE_WEIGHTS = WEIGHTS[_COARSE] / WEIGHTS[_COARSE].sum()


def in_total(
    model: Model, table: pd.DataFrame, items: Forecast[Floats], shared_error: float | None = None
) -> tuple[Floats, float]:
    """The quantiles at `SCORES` with which the items count in their total, and the error that they share.

    `items` is the forecast of each row of `table`.
    """
    past = model.sample.distinct + (reference_figures().counts_as if items.basis == Basis.REFERENCE else 0)
    own = _without_freaks(items, past)
    # The history knows nothing of uncertain inputs, so what they add is kept whole.
    may_be_uncertain = items.basis in (Basis.SIMULATED, Basis.REFERENCE)
    certain = _without_freaks(forecast_rows(model, table, reuse=True), past) if may_be_uncertain else own
    if items.basis == Basis.REFERENCE:
        means, narrowing = reference_means(model, table, certain[:, CENTRE]), 1.0
    else:
        means, narrowing = (
            plan_means(model, table, certain[:, CENTRE]),
            1 - _CAUTION / (past + _CAUTION_ROWS),
        )
    correction = _correction(certain, means, narrowing)
    corrected = effort_from_log(own + correction)
    shared = measure_shared_error(means.covariance, corrected, past) if shared_error is None else shared_error
    return effort_from_log(own + _cancelling(corrected, shared)[:, None] * correction), float(shared)


def measure_shared_error(covariance: float, quantiles: Floats, past: int) -> float:
    """The correlation of normal scores that gives items with these quantiles this relative covariance.

    Items that rest on a level measured from `past` rows share at least 1 ÷ (past + 1) of their error.
    """
    means = quantiles @ WEIGHTS
    weights = np.maximum(means / means.max(), SMALLEST_WEIGHT)
    spreads = weights * _score_slopes(quantiles) / means
    # Their covariance at a correlation of 1: the weighted mean, over pairs, of the product of two spreads.
    pairs = weights.sum() ** 2 - weights @ weights
    at_one = (spreads.sum() ** 2 - spreads @ spreads) / pairs if pairs else spreads[0] ** 2
    shared = float(covariance / max(at_one, 1e-18))
    return round(min(max(shared, 1 / (past + 1), _LEAST_SHARED), _MOST_SHARED), 3)


def _without_freaks(items: Forecast[Floats], past: int) -> Floats:
    """Log quantiles at `SCORES`, with the tails held in where they rest on one past row, perhaps mistyped."""
    logs = np.log(items.quantiles())
    level = max(each for each in CURVE_LEVELS if each <= (past - 1) / (past + 1))
    if level == CURVE_LEVELS[-1] or items.basis == Basis.REFERENCE:
        return logs
    steps = int(NormalDist().inv_cdf(0.5 + level / 2) / STEP)
    medians = logs[:, [CENTRE]]
    reach = np.abs(logs[:, [CENTRE - steps, CENTRE + steps]] - medians).max(axis=1, keepdims=True)
    most = _HEAVIEST_TAIL * reach * np.maximum(np.abs(SCORES) / (steps * STEP), 1)
    return logs + tells_freaks(past) * (logs.clip(medians - most, medians + most) - logs)


def _correction(logs: Floats, means: Means, narrowing: float) -> Floats:
    """What to add to log quantiles so that each item has its mean, and no tail wilder than past rows had."""
    errors = (logs - logs[:, [CENTRE]]).clip(-50, 50)
    coarse = errors[:, _COARSE]
    # Past rows cannot speak for the part of an item's error that comes from a gap which they did not have.
    unexplained = 1 - means.error_variance / np.maximum(coarse**2 @ _COARSE_WEIGHTS, 1e-18)
    from_gaps = means.unfamiliar * unexplained.clip(0)
    scale = from_gaps + (1 - from_gaps) * narrowing * _taming(coarse, _MOST_SCATTER * means.scatter)
    log_means = means.log_means + from_gaps * np.log(np.exp(coarse) @ _COARSE_WEIGHTS)
    narrowed = scale[:, None] * errors
    return narrowed + (log_means - np.log(np.exp(narrowed) @ WEIGHTS))[:, None] - logs


def _taming(errors: Floats, most_scatter: Floats) -> Floats:
    """The factors on these coarse log errors that hold their relative variances to `most_scatter`."""
    scale = np.ones(len(errors))
    for _ in range(3):
        # log(1 + relative variance) grows with the square of the spread, exactly so for a log-normal.
        ratios = np.exp(scale[:, None] * errors)
        scatter = np.log(ratios**2 @ _COARSE_WEIGHTS / (ratios @ _COARSE_WEIGHTS) ** 2)
        scale = np.minimum(scale * np.sqrt(np.log1p(most_scatter) / np.maximum(scatter, 1e-12)), 1)
    return scale


def _cancelling(quantiles: Floats, shared: float) -> Floats:
    """1 − each item's squared correlation with the total: 0 for a lone item, or where all error is shared."""
    slopes = _score_slopes(quantiles / quantiles.max()) + 1e-300
    shares = slopes / slopes.sum()
    return 1 - (shared + (1 - shared) * shares) ** 2 / (shared + (1 - shared) * shares @ shares)


def _score_slopes(quantiles: Floats) -> Floats:
    """Each item's covariance with its normal score. Two items covary by about shared error × both slopes."""
    return np.maximum(quantiles @ (WEIGHTS * SCORES), 0)
