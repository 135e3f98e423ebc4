"""Plain least squares on log effort."""

import numpy as np

from seedesk.common.messages import message
from seedesk.common.progress import Progress
from seedesk.conformal.jackknife import MOST_RANKED
from seedesk.history.drivers import MISSING, Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.features import FARTHEST_LOG, Features, most_rows
from seedesk.learners.held_out import HeldOutPredictor
from seedesk.learners.protocol import Method, Settings

_RANK_TOLERANCE = 1e-9
_MOST_REFITS = 10
_PROJECTS_FOR_AN_EFFECT = 2


class LeastSquares:
    """With too few projects to settle the weights, it takes the smallest that fit."""

    def __init__(self, sample: Sample, features: Features) -> None:
        self.features = features
        x, y = features(sample.drivers), sample.log_effort
        self.centre, self.mean = x.mean(axis=0), y.mean()
        self.weights = np.linalg.lstsq(x - self.centre, y - self.mean, rcond=_RANK_TOLERANCE)[0]
        self.limits = y.min() - FARTHEST_LOG, y.max() + FARTHEST_LOG

    def predict(self, new: Drivers) -> Floats:
        return np.clip((self.features(new) - self.centre) @ self.weights + self.mean, *self.limits)


def fit(sample: Sample, settings: Settings) -> LeastSquares:
    return LeastSquares(sample, Features(sample.drivers, "standard"))


def too_many_effects(sample: Sample) -> list[Notice]:
    drivers = sample.drivers
    ordered = np.hstack([drivers.numeric, drivers.ordinal])
    effects = 1 + int((np.fmax.reduce(ordered, axis=0) > np.fmin.reduce(ordered, axis=0)).sum())
    effects += sum(max(len(np.unique(codes[codes != MISSING])) - 1, 0) for codes in drivers.categorical.T)
    if len(sample) >= _PROJECTS_FOR_AN_EFFECT * effects:
        return []
    return [Notice("unstable-fit", message("methods.unstable-fit", effects=effects, count=len(sample)))]


def _jackknife(sample: Sample, settings: Settings, progress: Progress) -> HeldOutPredictor | None:
    """Every leave-one-out fit from one solve: leaving out row i moves the weights by X⁺ᵢ · eᵢ / (1 − hᵢ).

    That equals refitting only if preparing the drivers learns nothing but their scale, which least squares
    ignores. Gaps, zeros and shared names therefore go to folds.
    """
    drivers, y, n = sample.drivers, sample.log_effort, len(sample)
    clean = (drivers.numeric > 0).all() and (drivers.ordinal >= 0).all() and (drivers.categorical >= 0).all()
    if not clean or n > MOST_RANKED or sample.distinct < n:
        return None
    whole = fit(sample, settings)
    x = whole.features(drivers) - whole.centre
    inverse = np.linalg.pinv(x, rcond=_RANK_TOLERANCE)
    spare = 1 - 1 / n - np.einsum("ij,ji->i", x, inverse)
    # A project that alone settles some weight, such as the only one of its category, is refitted.
    alone = np.flatnonzero(spare < 1e-6)
    if len(alone) > _MOST_REFITS:
        return None
    spare[alone] = 1
    misses = (y - whole.mean - x @ whole.weights) / spare
    residuals = y - np.clip(y - misses, *whole.limits)
    refits = {row: fit(sample.take(np.arange(n) != row), settings) for row in alone}
    for row, refit in refits.items():
        residuals[row] = y[row] - refit.predict(drivers.take(slice(row, row + 1)))[0]
    weights, means = whole.weights[:, None] - inverse * misses, whole.mean - misses / n

    def by_fold(new: Drivers) -> Floats:
        predictions = np.clip((whole.features(new) - whole.centre) @ weights + means, *whole.limits)
        for row, refit in refits.items():
            predictions[:, row] = refit.predict(new)
        return predictions

    return HeldOutPredictor(whole, by_fold, np.arange(n), residuals, sample.identifiers)


METHOD = Method(
    name="linear",
    title="Linear regression",
    settings=(),
    fit=fit,
    calibrate=_jackknife,
    most_projects=most_rows,
    warnings=too_many_effects,
)
