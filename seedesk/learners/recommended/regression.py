"""The recommended model on a long history: a median regression, and one for the spread on each side."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from seedesk.common.progress import Progress, unwatched
from seedesk.conformal.ranges import normal_reach
from seedesk.conformal.split import signed_scores
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.learners.recommended.effects import Coded, Effects
from seedesk.learners.recommended.priors import Priors
from seedesk.learners.recommended.ridge_fit import Coefficients, RidgeFit
from seedesk.learners.recommended.term_kinds import Term
from seedesk.learners.recommended.terms import Design, Terms

_MEDIAN_ROUNDS, _PLAIN_ROUNDS, _SPREAD_ROUNDS = 7, 3, 4
_SMOOTHING = 0.03
"""Absolute errors are minimised as squares below this share of the mean error."""
_RECENT_ROWS = 300
"""A recent effect fades by a factor of e over this many rows."""
_SPREAD_SD = 0.6
_POWER = 1.5
"""The spread is modelled on errors to this power, which weighs the tails, where a range ends."""
_MOST_APART = 3.0
"""No project's spread is more than e³ times the usual, or less than that share of it."""
_RARE = 0.005
"""Nor is it past that of all but this share of the history: extrapolated, it would grow without bound."""


@dataclass(frozen=True)
class Side:
    """How far efforts fall on one side of the median."""

    usual: float
    coefficients: Coefficients
    limits: Floats
    past: Floats
    """(n,) the spread of each past project, estimated without itself."""

    def spread(self, terms: Floats, coded: Coded) -> Floats:
        return np.exp((self.usual + self.coefficients.predict(terms, coded).clip(*self.limits)) / _POWER)


class Regression:
    def __init__(self, sample: Sample, progress: Progress = unwatched, plain: bool = False) -> None:
        """`plain` is a quicker fit, in which each category has only its plain effect."""
        self.terms = Terms(sample.drivers.without_categories())
        past, self._dated = self.terms.past, sample.times is not None
        self._prior_mean, self._prior_covariance = Priors(self.terms).pooled()
        errors = sample.log_effort - past.values @ self._prior_mean
        self._level = np.median(errors)
        errors -= self._level

        self._usual_bend = past.values[:, Term.BEND].mean()
        multipliers = self._multipliers(past, _recency(sample))
        self._effects = Effects(sample.drivers, errors, multipliers, plain)
        self._past = self._effects(sample.drivers, multipliers)
        fit = RidgeFit(past.values, self._prior_covariance, self._effects, self._past)
        rounds = _PLAIN_ROUNDS if plain else _MEDIAN_ROUNDS
        misses, typical = errors, max(errors.std(), 1e-3)
        weights = np.full(len(errors), typical**-2)
        # Least absolute errors, by reweighted least squares.
        for done in range(rounds):
            progress(done / rounds)
            fit.improve(misses, weights, typical**2)
            misses = errors - fit.fitted
            typical = max(np.abs(misses).mean(), 1e-3)
            weights = 1 / (typical * np.maximum(np.abs(misses), _SMOOTHING * typical))
        self._median = fit.finished()
        self.residuals: Floats = misses * (1 + weights * fit.fitted_variance())
        """Leave-one-out errors, by one Newton step from the fit on all rows."""
        self._held_out_medians = sample.log_effort - self.residuals

    def predict(self, new: Drivers) -> Floats:
        return self._predict(*self._coded(new))

    def describe(self, new: Drivers) -> tuple[Floats, Floats, Floats, Floats]:
        """The median, the spreads below and above it, and the sd of blanks and unseen values within those."""
        design, coded = self._coded(new)
        median, unknown = self._predict(design, coded), self._unknown(design, coded)
        terms = _spread_terms(design, median)
        below, above = (
            np.hypot(side.spread(terms, coded), self._spread_per_sd * unknown) for side in self._sides
        )
        return median, below, above, unknown

    def past_spreads(self) -> tuple[Floats, Floats]:
        """Below and above each past project, estimated without itself."""
        unknown = self._spread_per_sd * self._unknown(self.terms.past, self._past)
        return np.hypot(self._sides[0].past, unknown), np.hypot(self._sides[1].past, unknown)

    def contrast_variances(self, pair: Drivers) -> tuple[float, float]:
        """Of the difference between two projects' medians: given the history, and before it."""
        design, coded = self._coded(pair)
        step, effects = np.diff(design.values, axis=0)[0], np.diff(coded.matrix.toarray(), axis=0)[0] ** 2
        fit, before = self._median, self._effects.variances[self._effects.block_of]
        return (
            step @ fit.covariance @ step + effects @ fit.effect_variances,
            step @ self._prior_covariance @ step + effects @ before,
        )

    def _coded(self, new: Drivers) -> tuple[Design, Coded]:
        design = self.terms(new.without_categories())
        return design, self._effects(new, self._multipliers(design, np.full(len(new), float(self._dated))))

    def _predict(self, design: Design, coded: Coded) -> Floats:
        return (
            self._level
            + np.vecdot(design.values, self._prior_mean)
            + self._median.predict(design.values, coded)
        )

    def _multipliers(self, design: Design, recency: Floats) -> Floats:
        size, bend = design.values[:, self.terms.main].clip(-4, 4), design.values[:, Term.BEND]
        return np.column_stack([size, bend - self._usual_bend, recency])

    def _unknown(self, design: Design, coded: Coded) -> Floats:
        fit = self._median
        variance = self.terms.gap_variance(design, self._prior_mean + fit.terms, fit.covariance)
        return np.sqrt(variance + coded.blank**2 @ fit.blank_variance + coded.unseen @ fit.unseen_variance)

    @cached_property
    def _errors_of_full_rows(self) -> Floats:
        """The residuals, less what each past project's blanks added to them."""
        usual = np.sqrt(np.pi / 2) * np.abs(self.residuals).mean() + 1e-9
        return self.residuals / np.hypot(1, self._unknown(self.terms.past, self._past) / usual)

    @cached_property
    def _sides(self) -> tuple[Side, Side]:
        return self._side(-self._errors_of_full_rows), self._side(self._errors_of_full_rows)

    @cached_property
    def _spread_per_sd(self) -> float:
        """The spread that gives an 80% range as wide as that of a standard normal error, and at most 1."""
        scores = signed_scores(self._errors_of_full_rows, *(side.past for side in self._sides))
        return 1 / max(np.ptp(np.quantile(scores, [0.1, 0.9])) / (2 * normal_reach(0.8)), 1)

    def _side(self, errors: Floats) -> Side:
        """A gamma regression, by Fisher scoring, of the errors on the positive side."""
        sizes = errors.clip(0) ** _POWER + 0.05 * np.mean(np.abs(errors) ** _POWER) + 1e-12
        usual, values = np.log(sizes.mean()), _spread_terms(self.terms.past, self._held_out_medians)
        covariance = np.diag([1, *np.full(values.shape[1] - 1, _SPREAD_SD**2)])
        fit = RidgeFit(values, covariance, self._effects, self._past)
        # Half of the errors are on the other side, so each row tells half as much.
        weights = np.full(len(errors), 0.5)
        for _ in range(_SPREAD_ROUNDS):
            # The cap keeps one blunder from widening the ranges of every project like it.
            working = np.minimum(sizes * np.exp(-usual - fit.fitted.clip(-50, 50)), 12) - 1
            fit.improve(working, weights, 2.0)
        held_out = fit.fitted - working * weights * fit.fitted_variance()
        limits = np.quantile(fit.fitted, [_RARE, 1 - _RARE]).clip(-_MOST_APART * _POWER, _MOST_APART * _POWER)
        return Side(usual, fit.finished(), limits, np.exp((usual + held_out.clip(*limits)) / _POWER))


def _spread_terms(design: Design, medians: Floats) -> Floats:
    """The terms, and how far the median lies above and below the own estimate, where many efforts gather."""
    correction = np.tanh(np.nan_to_num(medians - design.own))
    return np.column_stack([design.values, correction.clip(min=0), correction.clip(max=0)])


def _recency(sample: Sample) -> Floats:
    """(n,) from 1 for the newest rows down towards 0. An undated row has 0."""
    if sample.times is None:
        return np.zeros(len(sample))
    dated = np.sort(sample.times[~np.isnan(sample.times)])
    place = (np.searchsorted(dated, sample.times) + np.searchsorted(dated, sample.times, side="right")) / 2
    return np.where(np.isnan(sample.times), 0, np.exp((place - len(dated)) / _RECENT_ROWS))
