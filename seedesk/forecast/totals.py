"""The total of several items. Medians and percentiles do not add, so it is simulated.

A total of many items follows their means, and a total of one is that item. So each item's distribution is
moved to the mean that the history gives it, as far as its own error cancels out in the total.
"""

import numpy as np
import pandas as pd

from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.forecast.means import Means, plan_means
from seedesk.forecast.reference import reference_means
from seedesk.forecast.rows import forecast_rows
from seedesk.forecast.shared_error import measure_shared_error
from seedesk.forecast.simulation import Simulation, score_slopes
from seedesk.forecast.tails import SCORES, WEIGHTS
from seedesk.history.drivers import Floats
from seedesk.history.reference_figures import reference_figures
from seedesk.models.model import Model

_MOST_SCATTER = 3.0
"""An item's relative variance is held to this many times that of past rows of like size."""
_NARROWING_ROUNDS = 3


def simulation_of(
    model: Model, table: pd.DataFrame, items: Forecast[Floats], shared_error: float | None = None
) -> Simulation:
    """The items as they count in their total. `items` is the forecast of each row of `table`."""
    own = np.log(items.quantiles())
    # The history knows nothing of uncertain inputs, so what they add is kept whole.
    may_be_uncertain = items.basis in (Basis.SIMULATED, Basis.REFERENCE)
    certain = np.log(forecast_rows(model, table).quantiles()) if may_be_uncertain else own
    means = (reference_means if items.basis == Basis.REFERENCE else plan_means)(
        model, table, certain[:, len(SCORES) // 2]
    )
    correction = _correction(certain, means)
    corrected = effort_from_log(own + correction)
    past = model.sample.distinct + (reference_figures().counts_as if items.basis == Basis.REFERENCE else 0)
    shared = (
        measure_shared_error(means.covariance, corrected, past)
        if shared_error is None
        else float(shared_error)
    )
    quantiles = effort_from_log(own + _cancelling(corrected, shared)[:, None] * correction)
    return Simulation(quantiles, shared, model.choice.seed)


def _correction(logs: Floats, means: Means) -> Floats:
    """What to add to log quantiles so that each item has its mean, and no tail wilder than past rows had."""
    errors = (logs - logs[:, [len(SCORES) // 2]]).clip(-50, 50)
    most, narrowing = np.log1p(_MOST_SCATTER * means.scatter), np.ones(len(logs))
    for _ in range(_NARROWING_ROUNDS):
        # log(1 + relative variance) grows with the square of the spread, exactly so for a log-normal.
        ratios = np.exp(narrowing[:, None] * errors)
        scatter = np.log(ratios**2 @ WEIGHTS / (ratios @ WEIGHTS) ** 2)
        narrowing = np.minimum(narrowing * np.sqrt(most / np.maximum(scatter, 1e-12)), 1)
    narrowed = narrowing[:, None] * errors
    corrected = narrowed + (means.log_means - np.log(np.exp(narrowed) @ WEIGHTS))[:, None]
    # Past rows cannot speak for the part of an item's error that comes from a gap which they did not have.
    unexplained = 1 - means.error_variance / np.maximum(errors**2 @ WEIGHTS, 1e-18)
    return (corrected - logs) * (1 - means.unfamiliar * unexplained.clip(0))[:, None]


def _cancelling(quantiles: Floats, shared: float) -> Floats:
    """1 − each item's squared correlation with the total: 0 for a lone item, or where all error is shared."""
    slopes = score_slopes(quantiles / quantiles.max()) + 1e-300
    shares = slopes / slopes.sum()
    return 1 - (shared + (1 - shared) * shares) ** 2 / (shared + (1 - shared) * shares @ shares)
