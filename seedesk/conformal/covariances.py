"""Covariances of the coefficients of D linear models with p terms, before and after n rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from seedesk.conformal.ranges import Floats


@dataclass(frozen=True)
class PriorCovariances:
    """C = diag(own) + shared·sharedᵀ, kept in that form: D × p × p numbers are too many for a wide table."""

    own: Floats
    """(D, p)"""
    shared: Floats
    """(D, p, r)"""

    def times(self, columns: Floats) -> Floats:
        """C·columns, (D, p, m), from (p, m)."""
        return self.own[:, :, None] * columns + self.shared @ (self.shared.mT @ columns)

    def average(self, weights: Floats) -> Floats:
        """(p, p)"""
        return np.diag(weights @ self.own) + _sum_of_products(weights, self.shared, self.shared)


class SolvedInTerms:
    """The posterior covariances S = (I + C·ΦᵀN⁻¹Φ)⁻¹C, from a p × p system for each model."""

    def __init__(self, prior: PriorCovariances, terms: Floats, noise: Floats) -> None:
        """`terms` is Φ (n, p), and `noise` (D, n) the diagonal of N."""
        p, weights = terms.shape[1], 1 / noise[:, None, :]
        covariance = prior.shared @ prior.shared.mT.copy()
        np.einsum("dpp->dp", covariance)[:] += prior.own
        system = covariance @ ((terms.T.copy() * weights).reshape(-1, len(terms)) @ terms).reshape(-1, p, p)
        np.einsum("dpp->dp", system)[:] += 1
        self._covariance = np.linalg.solve(system, covariance)
        self.gain = (self._covariance.reshape(-1, p) @ terms.T).reshape(len(noise), p, -1)
        self.gain *= weights
        """(D, p, n) how each target moves the coefficients."""
        self.log_volume = np.linalg.slogdet(system)[1] + np.log(noise).sum(axis=1)
        """(D,) log |K|, where K = ΦCΦᵀ + N."""

    def variances(self, new: Floats, models: np.ndarray) -> Floats:
        """xᵀSx, (models, m), for rows of terms (m, p)."""
        by_term = new.T.copy()
        later = sliding_window_view(np.vstack([by_term, by_term[: len(by_term) // 2]]), by_term.shape)[:, 0]
        return self._half[models] @ (later * by_term).reshape(-1, len(new))

    @cached_property
    def _half(self) -> Floats:
        """S is symmetric, so each term needs pairing only with the next p/2, wrapping round at the end."""
        p = self._covariance.shape[1]
        apart, term = np.divmod(np.arange((p // 2 + 1) * p), p)
        pairs = self._covariance.reshape(-1, p * p).take(term * p + (term + apart) % p, axis=1)
        return pairs * (2 - (2 * apart % p == 0))

    def average(self, weights: Floats) -> Floats:
        return np.tensordot(weights, self._covariance, 1)


class SolvedInRows:
    """The same as S = C − CΦᵀK⁻¹ΦC, from an n × n system, where terms outnumber rows."""

    def __init__(self, prior: PriorCovariances, terms: Floats, noise: Floats) -> None:
        self._prior, self._cross = prior, prior.times(terms.T)
        kernels = terms @ self._cross
        np.einsum("dii->di", kernels)[:] += noise
        self.gain = np.linalg.solve(kernels, self._cross.mT).mT.astype(float, copy=False)
        self.log_volume = np.linalg.slogdet(kernels)[1]

    def variances(self, new: Floats, models: np.ndarray) -> Floats:
        before = self._prior.own @ new.T**2 + ((new @ self._prior.shared) ** 2).sum(axis=2)
        return (before - np.vecdot(new @ self.gain, new @ self._cross))[models]

    def average(self, weights: Floats) -> Floats:
        return self._prior.average(weights) - _sum_of_products(weights, self.gain, self._cross)


def _sum_of_products(weights: Floats, left: Floats, right: Floats) -> Floats:
    """Σ weight·left·rightᵀ over the models."""
    return np.tensordot(weights[:, None, None] * left, right, ([0, 2], [0, 2]))
