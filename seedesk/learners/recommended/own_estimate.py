"""The estimator's own figure, corrected for its habitual bias, and how far to prefer it to the model.

Errors of own estimates are peaked and lopsided, so this works with medians and absolute errors. All of it
works along the last axis and treats the rows alike, so that it can stand inside the conformal step.
"""

import numpy as np
from scipy.special import expit

from seedesk.conformal.tails import middle
from seedesk.history.drivers import Floats

_HEAD_START = 2.0
"""Log odds for the own figure before there is any evidence."""
_EVIDENCE = 0.5
_DOUBT = 2.0


def bias_and_weight(overruns: Floats, model_errors: Floats) -> tuple[Floats, Floats]:
    """`overruns` are log(effort ÷ own estimate), and `model_errors` the model's on the same rows, held out."""
    n = overruns.shape[-1]
    median = middle(overruns)
    apart = np.abs(overruns - median)
    # The variance of a median is about 3.5 × (median absolute deviation)² / n. The rest stands for the prior.
    variance = _DOUBT * (3.5 * middle(apart) ** 2 + 0.5 / n) / n
    bias = median**3 / (median**2 + variance)
    own = np.abs(overruns - bias).mean(axis=-1, keepdims=True)
    model = np.abs(model_errors).mean(axis=-1, keepdims=True)
    return bias, expit(_HEAD_START + _EVIDENCE * n * np.log((model + 1e-9) / (own + 1e-9)))
