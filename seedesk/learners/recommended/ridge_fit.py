"""Weighted ridge regression on dense terms and sparse random effects, improved a few steps at a time.

The steps are preconditioned conjugate gradients, each linear in the rows. Between rounds, the variance of
each block of effects is estimated again (MacKay's update), so that a useless category fades out.
"""

from dataclasses import dataclass

import numpy as np

from seedesk.history.drivers import Floats
from seedesk.learners.recommended.effects import Coded, Effects

_STEPS = 4
_PRIOR_EFFECTS = 1
"""A block's first variance counts as much as this many well-known effects."""


@dataclass(frozen=True)
class Coefficients:
    terms: Floats
    covariance: Floats
    effects: Floats
    effect_variances: Floats
    blank_effect: Floats
    blank_variance: Floats
    """(blocks,) the mean and the variance of the effects over the past rows."""
    unseen_variance: Floats

    def predict(self, terms: Floats, coded: Coded) -> Floats:
        return (
            np.vecdot(terms, self.terms)
            + coded.matrix @ self.effects
            + np.vecdot(coded.blank, self.blank_effect)
        )


class RidgeFit:
    def __init__(self, terms: Floats, covariance: Floats, effects: Effects, coded: Coded) -> None:
        """`terms` (n, p) have a prior of mean zero and this `covariance`. All coefficients start at zero."""
        # In this basis the terms are uncorrelated and their prior is standard, so a diagonal preconditions.
        variances, axes = np.linalg.eigh(covariance)
        root = axes * np.sqrt(variances.clip(0))
        self._basis = root @ np.linalg.eigh(root.T @ (terms.T @ terms) @ root)[1]
        self._dense, self._sparse, self._effects = terms @ self._basis, coded.matrix, effects
        self._transposed, self._squares = coded.matrix.T, coded.matrix.copy()
        self._squares.data **= 2
        self._dense_squares = self._dense**2
        self._p = terms.shape[1]
        self._solution = np.zeros(self._p + coded.matrix.shape[1])
        self._column_squares = self._diagonal(np.ones(len(terms)))
        self._information = np.zeros_like(self._solution)
        self.block_variances = effects.variances
        counts = np.bincount(coded.matrix.indices, minlength=coded.matrix.shape[1])
        self._shares = counts / len(terms)
        self.fitted = np.zeros(len(terms))

    def improve(self, errors: Floats, weights: Floats, noise: float) -> None:
        """Towards the least weighted squares of `errors`, whose variance is about `noise`."""
        penalty = self._penalty()
        scale = 1 / (self._diagonal(weights) + penalty)
        gradient = self._gather(weights * errors) - penalty * self._solution
        direction, size = scale * gradient, gradient**2 @ scale
        for _ in range(_STEPS):
            moved = self._dense @ direction[: self._p] + self._sparse @ direction[self._p :]
            curved = self._gather(weights * moved) + penalty * direction
            length = size / (direction @ curved + 1e-300)
            self._solution += length * direction
            self.fitted = self.fitted + length * moved
            gradient -= length * curved
            size, before = gradient**2 @ scale, size
            direction = scale * gradient + size / (before + 1e-300) * direction
        self._information = self._column_squares / noise
        sums, learnt = self._effects.block_sums, self._information / (self._information + penalty)
        self.block_variances = (
            sums(self._solution[self._p :] ** 2) + _PRIOR_EFFECTS * self._effects.variances
        ) / (sums(learnt[self._p :]) + _PRIOR_EFFECTS)

    def fitted_variance(self) -> Floats:
        """(n,) the posterior variance of each fitted value, as if the coefficients were independent."""
        variances = self._variances()
        return self._dense_squares @ variances[: self._p] + self._squares @ variances[self._p :]

    def finished(self) -> Coefficients:
        """What predictions need, without the rows."""
        variances, solution, sums = self._variances(), self._solution[self._p :], self._effects.block_sums
        typical = sums(self._shares * solution)
        return Coefficients(
            self._basis @ self._solution[: self._p],
            (self._basis * variances[: self._p]) @ self._basis.T,
            solution,
            variances[self._p :],
            typical,
            (sums(self._shares * solution**2) - typical**2).clip(0),
            self.block_variances,
        )

    def _penalty(self) -> Floats:
        return np.append(np.ones(self._p), 1 / self.block_variances[self._effects.block_of])

    def _variances(self) -> Floats:
        return 1 / (self._information + self._penalty())

    def _gather(self, values: Floats) -> Floats:
        return np.append(values @ self._dense, self._transposed @ values)

    def _diagonal(self, weights: Floats) -> Floats:
        return np.append(weights @ self._dense_squares, self._squares.T @ weights)
