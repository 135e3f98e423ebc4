"""Gamma regression with a log link and random effects (a generalised linear mixed model).

It models a mean where least squares on logs would model a median:

    E[ratio] = exp(design @ b),   Var[ratio] = noise² × E[ratio]² / weight,   b[j] ~ N(0, (noise × sd)²)

Columns that belong to one effect share an `sd`. It is learnt by MacKay's evidence updates, starting from a
usual value. Since it is relative to the noise, a history with small errors gets small effects.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

from seedesk.history.drivers import Floats

_ROUNDS = 7
_STEPS_IN_A_ROUND = 2
_FIRST_SD = 0.25
_LEAST_NOISE = 1e-6


@dataclass(frozen=True)
class Prior:
    """How large the coefficients of one effect usually are."""

    sd: float
    """In units of the noise."""
    counts_as: float = np.inf
    """How many well-measured coefficients move `sd` half way to theirs. By default it is fixed."""
    removed_sd: float = 0.0
    """Of a part that an earlier fit has taken out of the ratios. The error of that fit stays in the doubt."""


@dataclass(frozen=True)
class MixedModel:
    coefficients: Floats
    covariance: Floats
    """(p, p) the posterior covariance of the coefficients."""
    effect_sds: Floats
    """One for each effect, in logs: how far from zero a coefficient may be that no row bears on."""
    errors: Floats
    """Each row's ratio ÷ its fitted mean, less 1."""


def fit_mixed_model(effects: Sequence[tuple[Floats, Prior]], ratios: Floats, weights: Floats) -> MixedModel:
    """Each effect is a block of the design's columns, (n, any number), with its prior."""
    design = np.hstack([columns for columns, _ in effects])
    effect_of = np.repeat(np.arange(len(effects)), [columns.shape[1] for columns, _ in effects])
    usual, counts, removed = np.array([astuple(prior) for _, prior in effects]).T
    scaled = design * np.sqrt(weights)[:, None]
    gram, coefficients = scaled.T @ scaled, np.zeros(design.shape[1])
    # Updates from a small spread can stall, where a related effect has taken what belongs to this one.
    sds = np.where(np.isinf(counts), usual, _FIRST_SD)
    for done in range(1, _ROUNDS + 1):
        penalty = sds[effect_of] ** -2.0
        inverse = np.linalg.inv(gram + np.diag(penalty))
        for _ in range(_STEPS_IN_A_ROUND):  # Fisher scoring, whose matrix stays the same for this family
            errors = ratios * np.exp(-(design @ coefficients)) - 1
            step = inverse @ ((weights * errors) @ design - penalty * coefficients)
            coefficients += step / max(1, np.abs(design @ step).max())
        errors = ratios * np.exp(-(design @ coefficients)) - 1
        variance = (weights @ errors**2 + penalty @ coefficients**2) / len(ratios) + _LEAST_NOISE**2
        if done < _ROUNDS:
            measured = np.bincount(effect_of, 1 - penalty * inverse.diagonal(), len(sds))
            squares = np.bincount(effect_of, coefficients**2, len(sds)) / variance
            sds = np.sqrt(usual**2 + (squares - measured * usual**2) / (measured + counts))
    sds = np.hypot(sds, removed)
    covariance = variance * np.linalg.inv(gram + np.diag(sds[effect_of] ** -2.0))
    return MixedModel(coefficients, covariance, np.sqrt(variance) * sds, errors)
