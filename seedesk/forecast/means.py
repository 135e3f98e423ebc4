"""The mean effort of a plan's rows, and the error that they share, learnt from the history's own errors.

A total follows the mean, and every method gives medians. So a mixed model learns the ratio of actual effort
to median. Where there are own estimates, it is combined with total actual ÷ total estimate, which is crude
but hard to mislead. docs/evidence/totals.md has the method and its figures.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from seedesk.forecast.mean_effects import Loads, effects_for
from seedesk.forecast.mean_rows import Past, Rows, new_rows, past_rows
from seedesk.forecast.mixed_model import fit_mixed_model
from seedesk.history.drivers import Floats
from seedesk.models.model import FEWEST_PROJECTS, Model

RECENT = 300
"""A row's weight falls with the square root of 1 + its age in rows ÷ this."""
SIZE_POWER = 0.5
"""A row's weight grows with this power of its median: half way from a mean of ratios to a ratio of sums."""
TOWARDS_RATIO = 0.3
"""The weight of total actual ÷ total estimate. As much of its disagreement adds to the shared error."""
SMALLEST_WEIGHT = 1e-4
"""Of the largest row's. Means over pairs of rows would lose their digits with less."""
_ANY_SIZE = 20
"""A mean among rows of like size also counts this many rows of any size."""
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
    def __init__(self, past: Past) -> None:
        rows = past.rows
        by_size = _size_weights(rows.log_medians)
        recency = np.ones(len(rows)) if past.ages is None else (1 + past.ages / RECENT) ** -0.5
        ratios, weights = _winsorised(past.log_errors, by_size), by_size * recency
        self._effects = effects_for(past, weights)
        self._fit = fit_mixed_model([(each.past, each.prior) for each in self._effects], ratios, weights)
        # A handful of rows may show only a tenth of the scatter that there is.
        squares = self._fit.errors**2 / max(tells_freaks(len(rows)), 0.1)
        self._scatter = _mean_by_size(rows.log_medians, squares, np.ones(len(rows)))
        self._by_own_estimate = _by_own_estimate(rows, ratios, recency)
        self._level_variance, self._past_gaps = past.level_variance, np.isnan(rows.numbers).sum(axis=0)
        self._error_variance = float(np.mean(past.log_errors**2))

    def means(self, rows: Rows) -> Means:
        loads = [effect.new(rows) for effect in self._effects]
        columns = np.hstack([each.columns for each in loads])
        log_means = rows.log_medians + columns @ self._fit.coefficients
        shares = np.exp(log_means - log_means.max()).clip(SMALLEST_WEIGHT)
        shares /= shares.sum()
        apart = np.nan_to_num(self._by_own_estimate(rows) - log_means)
        shift = TOWARDS_RATIO * np.log(shares @ np.exp(apart))
        of_each, of_pairs = self._doubt(loads, columns, shares)
        common = shift**2 + self._level_variance
        return Means(
            log_means + shift + (of_each + common) / 2,  # the mean of a log-normal factor
            of_pairs + common,
            self._scatter(rows.log_medians),
            (np.isnan(rows.numbers) * _FEW_GAPS / (_FEW_GAPS + self._past_gaps)).max(axis=1, initial=0),
            self._error_variance,
        )

    def _doubt(self, loads: list[Loads], columns: Floats, shares: Floats) -> tuple[Floats, float]:
        """The variance of each row's log mean, and the covariance of two rows', weighted by `shares`."""
        spread = columns @ self._fit.covariance
        of_all, measured = (shares @ spread) @ (shares @ columns), (spread * columns).sum(axis=1)
        unmeasured = np.zeros(len(shares))
        for each, sd in zip(loads, self._fit.effect_sds, strict=True):
            for codes in each.unseen:
                of_all += sd**2 * each.unseen_variance * (np.bincount(codes + 1, shares)[1:] ** 2).sum()
                unmeasured += sd**2 * each.unseen_variance * (codes >= 0)
        if len(shares) > 1:  # less what each row's own variance adds to that of their mean
            of_all = (of_all - shares**2 @ (measured + unmeasured)) / (1 - shares @ shares)
        # Past errors hold the doubt about the drivers' effects, so that cannot be more than they are.
        return np.minimum(measured, self._error_variance) + unmeasured, max(float(of_all), 0.0)


def plan_means(model: Model, table: pd.DataFrame, log_medians: Floats) -> Means:
    """The first call for a model fits its mean model, which later calls reuse."""
    fitted = model.memo.get("means", lambda: MeanModel(past_rows(model)))
    means = fitted.means(new_rows(model, table, log_medians))
    if not (copies := model.copies):
        return means
    # The total lies somewhere between what will be booked and what the work really takes.
    measured, half_way = copies.measured(log_medians), copies.unbooked / 2
    doubt = (abs(half_way) + copies.share * float(measured.level_variance.mean()) ** 0.5) ** 2
    return replace(
        means,
        log_means=means.log_means + half_way + doubt / 2,
        covariance=means.covariance + doubt,
        scatter=np.maximum(means.scatter, np.expm1(np.minimum(measured.scale**2, 50))),
    )


def tells_freaks(rows: int) -> float:
    """From 0 at five rows to 1 at ten. Among fewer, a far row is no freak, but most of what is known."""
    return min(max(rows / 5 - 1, 0), 1)


def _size_weights(log_sizes: Floats) -> Floats:
    """Their mean is 1. The largest row counts as the second largest, so that one giant does not decide."""
    weights = np.exp(SIZE_POWER * np.minimum(log_sizes - np.sort(log_sizes)[-2], 0))
    return weights / weights.mean()


def _winsorised(log_errors: Floats, weights: Floats) -> Floats:
    """Effort ÷ median, cut so that no row, such as a mistyped one, decides a mean or a spread."""
    # The error at either end lies not far past the next one.
    low, high = np.sort(log_errors)[[1, -2]]
    margin = np.quantile(np.abs(log_errors), 0.9, method="lower") / 2
    ratios = np.exp(log_errors.clip(low - margin, high + margin))
    # No row moves the mean by much more than its standard error.
    usual = np.quantile(np.abs(ratios - 1) * np.sqrt(weights), 0.9, method="lower") + 0.01
    cut = np.minimum(ratios, 1 + usual * np.sqrt(min(len(ratios), RECENT) / weights))
    return np.exp(log_errors + tells_freaks(len(cut)) * (np.log(cut) - log_errors))


def _mean_by_size(log_sizes: Floats, values: Floats, weights: Floats) -> Callable[[Floats], Floats]:
    """The weighted mean among rows of like size: a Gaussian kernel smoother, one unit of log size wide."""
    grid = np.linspace(log_sizes.min(), log_sizes.max(), 20)
    kernel = (np.exp(-((grid[:, None] - log_sizes) ** 2) / 2) + _ANY_SIZE / len(values)) * weights
    means = kernel @ values / kernel.sum(axis=1)
    return lambda sizes: np.interp(sizes, grid, means)


def _by_own_estimate(past: Rows, ratios: Floats, recency: Floats) -> Callable[[Rows], Floats]:
    """Log means from actual ÷ own estimate among rows of like size. NaN where there is no own estimate."""
    leads = past.log_own_estimates - past.log_medians
    if (own := ~np.isnan(leads)).sum() < FEWEST_PROJECTS:
        return lambda rows: np.full(len(rows), np.nan)
    ends = np.sort(leads[own])[[1, -2]]

    def held_back(rows: Rows) -> Floats:
        """An own estimate counts as no further from its median than past ones were, so the drivers count."""
        return rows.log_medians + (rows.log_own_estimates - rows.log_medians).clip(*ends)

    sizes, ratios = held_back(past)[own], (ratios * np.exp(past.log_medians - held_back(past)))[own]
    ratio_at = _mean_by_size(sizes, ratios, recency[own] * _size_weights(sizes))
    return lambda rows: held_back(rows) + np.log(ratio_at(held_back(rows)))
