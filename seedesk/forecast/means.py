"""The mean effort of a plan's rows, and the error that they share, learnt from the history's own errors.

A total follows the mean, and every method gives medians. So a mixed model learns the ratio of actual effort
to median. Where there are own estimates, it is combined with total actual ÷ total estimate, which is crude
but hard to mislead. docs/evidence/totals.md has the method and its figures.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.forecast.mean_effects import Effect, Level, Loads, Size, effects_for
from seedesk.forecast.mean_rows import PastRows, Rows, new_rows, past_rows
from seedesk.forecast.mixed_model import fit_mixed_model
from seedesk.history.drivers import Drivers, Floats
from seedesk.models.model import FEWEST_PROJECTS, Model

RECENT = 300
"""A row's weight falls with the square root of 1 + its age in rows ÷ this."""
SIZE_POWER = 0.5
"""A row's weight grows with this power of its median: half way from a mean of ratios to a ratio of sums."""
TOWARDS_RATIO = 0.3
"""The weight of total actual ÷ total estimate. As much of its disagreement adds to the shared error."""
SMALLEST_WEIGHT = 1e-4
"""Of the largest row's. Means over pairs of rows would lose their digits with less."""
_LIKE_SIZE = 100
"""The fewest past rows that show how widely rows of one size scatter."""
_FEW_ROWS = 30
"""So few rows may show only half of the scatter that there is."""
_LATEST = 50
"""About how many rows the level of the latest period rests on."""
_FEW_GAPS = 5
"""A driver with this many gaps in the history counts as half known to it."""


@dataclass(frozen=True)
class Means:
    """Of the m rows of one plan."""

    log_means: Floats
    covariance: float
    """Of two rows' log means, averaged over the plan's pairs by their size."""
    scatter: Floats
    """The squared coefficient of variation of past rows of like size."""
    unfamiliar: Floats
    """From 0 to 1: how far a row has a gap where past rows had none."""
    error_variance: float
    """Of the past rows' log errors."""


class MeanModel:
    def __init__(self, past: PastRows) -> None:
        by_size = _size_weights(past.log_medians)
        recency = np.ones(len(past)) if past.ages is None else (1 + past.ages / RECENT) ** -0.5
        ratios, weights = _winsorised(past, by_size), by_size * recency
        self._effects = effects_for(past, weights)
        self._fit = fit_mixed_model([(each.past, each.prior) for each in self._effects], ratios, weights)

        self._own_ratio = None
        if (own := ~np.isnan(past.drivers.log_own_estimate)).sum() >= FEWEST_PROJECTS:
            rows = Rows(past.log_medians[own], past.drivers.take(own), past.groups[own])
            self._own_ratio = _OwnRatio(rows, ratios[own], recency[own])
        self._level_variance = past.level_variance
        self._error_variance = float(np.mean(past.log_errors**2))
        self._past_gaps = _gaps(past.drivers).sum(axis=0)

        fitted = np.hstack([each.past for each in self._effects]) @ self._fit.coefficients
        order = np.argsort(past.log_medians)
        self._sizes = past.log_medians[order]
        self._summed_squares = np.cumsum(np.r_[0, (ratios * np.exp(-fitted) - 1)[order] ** 2])

    def means(self, rows: Rows) -> Means:
        loads = [effect.new(rows) for effect in self._effects]
        log_means = rows.log_medians + np.hstack([each.columns for each in loads]) @ self._fit.coefficients
        shares = np.exp(log_means - log_means.max()).clip(SMALLEST_WEIGHT)
        shares /= shares.sum()
        shift = 0.0
        if self._own_ratio:
            apart = np.nan_to_num(self._own_ratio.log_means(rows) - log_means)
            shift = TOWARDS_RATIO * np.log(shares @ np.exp(apart))
        covariance = self._covariance(loads, shares)
        covariance += shift**2 + self._level_variance
        unfamiliar = _gaps(rows.drivers) * _FEW_GAPS / (_FEW_GAPS + self._past_gaps)
        return Means(
            log_means + shift + covariance / 2,  # the mean of a log-normal factor
            covariance,
            self._scatter(rows.log_medians),
            unfamiliar.max(axis=1, initial=0),
            self._error_variance,
        )

    def _covariance(self, loads: list[Loads], shares: Floats) -> float:
        """From the variance of the rows' weighted mean, less what each row's own variance adds to that."""
        columns = np.hstack([each.columns for each in loads])
        spread = columns @ self._fit.covariance
        of_mean, of_each = (shares @ spread) @ (shares @ columns), (spread * columns).sum(axis=1)
        for each, sd in zip(loads, self._fit.effect_sds, strict=True):
            variance = sd**2 * each.unseen_variance
            for codes in each.unseen.T:
                of_mean += variance * (np.bincount(codes + 1, shares)[1:] ** 2).sum()
                of_each += variance * (codes >= 0)
        if len(shares) == 1:
            return float(of_mean)
        return max(float((of_mean - shares**2 @ of_each) / (1 - shares @ shares)), 0.0)

    def _scatter(self, log_medians: Floats) -> Floats:
        past = len(self._sizes)
        count = min(past, max(_LIKE_SIZE, past // 10))
        first = (np.searchsorted(self._sizes, log_medians) - count // 2).clip(0, past - count)
        squares = self._summed_squares[first + count] - self._summed_squares[first]
        return squares / count * (1 + _FEW_ROWS / past)


class _OwnRatio:
    """Total actual ÷ total own estimate among rows of like size, as a second forecast of the mean."""

    def __init__(self, past: Rows, ratios: Floats, recency: Floats) -> None:
        """`past` has only rows with an own estimate, and `ratios` are their efforts ÷ their medians."""
        self._lead_ends = np.sort(past.drivers.log_own_estimate - past.log_medians)[[1, -2]]
        estimated = self._as_estimated(past)
        weights = recency * _size_weights(estimated.log_medians)
        self._effects: list[Effect] = [Level(estimated), Size(estimated, weights)]
        ratios = ratios * np.exp(past.log_medians - estimated.log_medians)
        self._fit = fit_mixed_model([(each.past, each.prior) for each in self._effects], ratios, weights)

    def log_means(self, rows: Rows) -> Floats:
        """NaN for a row with no own estimate."""
        estimated = self._as_estimated(rows)
        columns = np.hstack([effect.new(estimated).columns for effect in self._effects])
        return estimated.log_medians + columns @ self._fit.coefficients

    def _as_estimated(self, rows: Rows) -> Rows:
        """An own estimate further from its median than past ones were is held back, so the drivers count."""
        leads = (rows.drivers.log_own_estimate - rows.log_medians).clip(*self._lead_ends)
        return Rows(rows.log_medians + leads, rows.drivers, rows.groups)


_FITTED: WeakKeyDictionary[Model, MeanModel] = WeakKeyDictionary()


def plan_means(model: Model, table: pd.DataFrame, log_medians: Floats) -> Means:
    """The first call for a model fits its mean model, which later calls reuse."""
    if model not in _FITTED:
        _FITTED[model] = MeanModel(past_rows(model))
    return _FITTED[model].means(new_rows(model, table, log_medians))


def _size_weights(log_sizes: Floats) -> Floats:
    """Their mean is 1. The largest row counts as the second largest, so that one giant does not decide."""
    weights = np.exp(SIZE_POWER * np.minimum(log_sizes - np.sort(log_sizes)[-2], 0))
    return weights / weights.mean()


def _winsorised(past: PastRows, weights: Floats) -> Floats:
    """Effort ÷ median, cut so that no row, such as a mistyped one, moves a mean by over a standard error.

    The newest rows are cut hardest, since the level of the latest period rests on few.
    """
    ratios = np.exp(past.log_errors)
    usual = np.quantile(np.abs(ratios - 1) * np.sqrt(weights), 0.9, method="lower") + 0.01
    among = np.minimum(min(len(past), RECENT), np.inf if past.ages is None else past.ages + _LATEST)
    return np.minimum(ratios, 1 + usual * np.sqrt(among / weights))


def _gaps(drivers: Drivers) -> NDArray[np.bool_]:
    return np.isnan(np.hstack([drivers.numeric, drivers.ordinal]))
