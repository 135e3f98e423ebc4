"""The estimator's own figure, corrected for its habitual bias, and how far to prefer it to the model.

Errors of own estimates are peaked and lopsided, so this works with medians and absolute errors. All of it
works along the last axis and treats the rows alike, so that it can stand inside the conformal step.
"""

import numpy as np

from seedesk.conformal.skewed_scores import row_median
from seedesk.history.drivers import Floats

_HEAD_START = 3.0
"""Log odds for the own figure before there is any evidence: 20 to 1."""


def shrunk_median(values: Floats) -> Floats:
    """The median m, shrunk towards zero by the factor m² / (m² + its sampling variance)."""
    n, median = values.shape[-1], row_median(values)
    # A median's variance is about 3.5 × (median absolute deviation)² / n. It counts double here, and the
    # second term keeps a few values that agree by chance from being believed.
    variance = (7 * row_median(np.abs(values - median)) ** 2 + 1 / n) / n
    return median**3 / (median**2 + variance)


def bias_and_weight(overruns: Floats, model_errors: Floats) -> tuple[Floats, Floats]:
    """The own estimate's bias in logs, and its weight from 0 to 1 in a blend with the model.

    `overruns` are log(effort ÷ own estimate), and `model_errors` the held-out errors of those rows.
    """
    bias = shrunk_median(overruns)
    own = np.abs(overruns - bias).mean(axis=-1, keepdims=True)
    model = np.abs(model_errors).mean(axis=-1, keepdims=True)
    # Half the log likelihood ratio of two Laplace distributions.
    evidence = overruns.shape[-1] / 2 * np.log((model + 1e-9) / (own + 1e-9))
    return bias, np.exp(-np.logaddexp(0, -_HEAD_START - evidence))
