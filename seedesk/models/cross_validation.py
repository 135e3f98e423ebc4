"""Cross-validated (CV+) ranges. Generating, scaling and tuning all happen inside each fold."""

from collections.abc import Callable

import numpy as np

from seedesk.common.progress import Progress, part_of
from seedesk.conformal.folds import fold_numbers
from seedesk.history.drivers import Drivers, Floats, Integers, Sample, SharedFolds
from seedesk.learners.held_out import HeldOutPredictor
from seedesk.learners.protocol import Fitted

FOLDS = 10

Fit = Callable[[Sample, Progress], Fitted]


def held_out_fits(
    sample: Sample, fit: Fit, fold_of: Integers, progress: Progress
) -> tuple[list[Fitted], Floats]:
    """A fit without each fold, and every project's residual under the fit that did not see it."""
    folds = int(fold_of.max()) + 1
    fits, residuals = [], sample.log_effort.copy()
    for fold in range(folds):
        progress(fold / folds)
        out = fold_of == fold
        fits.append(fit(sample.take(~out), part_of(progress, fold, folds)))
        residuals[out] -= fits[-1].predict(sample.drivers.take(out))
    return fits, residuals


def cross_validated(
    sample: Sample, fit: Fit, whole: Fitted, seed: int, progress: Progress
) -> HeldOutPredictor:
    """`whole` was fitted on all the projects, and gives the median."""
    if sample.folds and np.ptp(sample.folds.fold_of):
        fold_of, fit = np.unique(sample.folds.fold_of, return_inverse=True)[1], _shared(fit, sample.folds)
    else:
        # Rows that all share one name can only be split one by one.
        names = sample.identifiers if np.ptp(sample.identifiers) else np.arange(len(sample))
        fold_of = fold_numbers(names, FOLDS, seed)
    fits, residuals = held_out_fits(sample, fit, fold_of, progress)

    def by_fold(new: Drivers) -> Floats:
        return np.column_stack([fitted.predict(new) for fitted in fits])

    return HeldOutPredictor(whole, by_fold, fold_of, residuals, sample.identifiers)


def _shared(fit: Fit, folds: SharedFolds) -> Fit:
    def fit_once(rows: Sample, progress: Progress) -> Fitted:
        key = rows.fingerprint()
        # No fit is needed a third time.
        return folds.fits.pop(key, None) or folds.fits.setdefault(key, fit(rows, progress))

    return fit_once
