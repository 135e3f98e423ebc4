"""The recommended model on a long history: one median regression, whose cost grows in step with the rows."""

from collections.abc import Sequence

import numpy as np

from seedesk.common.progress import Progress, unwatched
from seedesk.conformal.split import SplitRanges, signed_scores
from seedesk.history.drivers import Drivers, Floats, Sample
from seedesk.history.notices import Notice
from seedesk.learners.recommended.kinds import Term
from seedesk.learners.recommended.priors import Priors
from seedesk.learners.recommended.terms import Design, Terms

_MOST_ROWS = 50_000
"""More would only cost memory: a random choice of this many pins every term down."""
_HELD_OUT = 0.25
_MOST_HELD_OUT = 10_000
_ROUNDS = 12
_MOST_APART = 3.0
"""No project's spread is more than e³ times the usual, or less than that share of it."""
_RARE = 0.02
"""Nor is it past that of all but this share of the history: extrapolated, it would grow without bound."""
_SPREAD_CAUTION = 50.0
"""It takes this many rows for a term's effect on the spread to be believed by half."""


class Regression:
    """The median of log effort, and how far efforts fall below and above it, each linear in the terms."""

    def __init__(self, sample: Sample, progress: Progress = unwatched) -> None:
        sample = sample.take(np.random.default_rng(0).permutation(len(sample))[:_MOST_ROWS])
        self.terms = Terms(sample.drivers)
        design = self.terms(sample.drivers)
        self.priors = Priors(self.terms, design)
        self._level = np.median(sample.log_effort)
        targets = sample.log_effort - self._level
        self._coefficients, self.covariance = _median_fit(
            design.values, targets, *self.priors.pooled(), progress
        )
        self._spreads = _spread_fit(_with_gaps(design), targets - design.values @ self._coefficients)
        self._seen = np.quantile(_with_gaps(design) @ self._spreads, [_RARE, 1 - _RARE], axis=0)

    def predict(self, new: Drivers) -> Floats:
        return self.terms(new).values @ self._coefficients + self._level

    def median_and_spreads(self, new: Drivers) -> tuple[Floats, Floats, Floats]:
        design, usual = self.terms(new), self._spreads[Term.CONSTANT]
        apart = ((_with_gaps(design) @ self._spreads).clip(*self._seen) - usual).clip(
            -_MOST_APART, _MOST_APART
        )
        below, above = np.exp(usual + apart).T
        return design.values @ self._coefficients + self._level, below, above


class Split:
    """Ranges from projects that the regression has not seen, one for each identifier."""

    guaranteed = True
    notices: Sequence[Notice] = ()

    def __init__(self, sample: Sample, distinct: Sample, progress: Progress) -> None:
        self.scores = min(int(_HELD_OUT * len(distinct)), _MOST_HELD_OUT)
        held_out = distinct.take(np.random.default_rng(0).permutation(len(distinct))[: self.scores])
        self._regression = Regression(sample.take(~np.isin(sample.groups, held_out.groups)), progress)
        median, below, above = self._regression.median_and_spreads(held_out.drivers)
        self.residuals = held_out.log_effort - median
        self._scores = signed_scores(self.residuals, below, above)

    def predict(self, new: Drivers) -> Floats:
        return self._regression.predict(new)

    def ranges(self, new: Drivers) -> SplitRanges:
        return SplitRanges(*self._regression.median_and_spreads(new), self._scores)


def _with_gaps(design: Design) -> Floats:
    """The terms, and how much of each project is not known."""
    return np.column_stack([design.values, np.log1p(design.doubt.sum(axis=1))])


def _median_fit(
    values: Floats, targets: Floats, mean: Floats, covariance: Floats, progress: Progress
) -> tuple[Floats, Floats]:
    """Least absolute errors under a Gaussian prior, by reweighted least squares. Also the covariance."""
    surprise = targets - values @ mean
    weights = np.ones(len(targets))
    for done in range(_ROUNDS):
        progress(done / _ROUNDS)
        scaled = values * np.sqrt(weights)[:, None]
        posterior = np.linalg.solve(np.eye(len(mean)) + covariance @ (scaled.T @ scaled), covariance)
        change = posterior @ ((weights * surprise) @ values)
        misses = np.abs(surprise - values @ change)
        typical = max(misses.mean(), 1e-3)
        weights = 1 / (typical * np.maximum(misses, typical / 10))
    return mean + change, np.asarray(posterior, dtype=float)


def _spread_fit(values: Floats, errors: Floats) -> Floats:
    """(p, 2) coefficients of the log of the mean shortfall and of the mean overrun, by Fisher scoring."""
    sides = np.maximum(np.column_stack([-errors, errors]), 0) + 0.05 * np.abs(errors).mean() + 1e-9
    caution = np.full(values.shape[1], _SPREAD_CAUTION)
    caution[Term.CONSTANT] = 0
    inverse = np.linalg.inv(values.T @ values + np.diag(caution))
    coefficients = np.zeros((values.shape[1], 2))
    coefficients[Term.CONSTANT] = np.log(sides.mean(axis=0))
    for _ in range(_ROUNDS):
        # The cap keeps one blunder from widening the ranges of every project like it.
        working = np.minimum(sides * np.exp(-(values @ coefficients).clip(-50, 50)), 6) - 1
        coefficients += inverse @ (values.T @ working - caution[:, None] * coefficients)
    return coefficients
