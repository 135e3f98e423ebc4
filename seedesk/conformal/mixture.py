"""An average of Bayesian linear models, with exact leave-one-out errors before and after one more row.

Model d says y = Φβ + ε, with β ~ N(mean, τ²·covariance) and εᵢ ~ N(0, τ²·noiseᵢ). The common scale τ² is
unknown too, with an inverse-gamma prior around 1, and is integrated out. With K the covariance of y at
τ = 1, P = K⁻¹ and α = P(y − Φ·mean), the evidence for a model is proportional to

    |K|^(−1/2) · (ν + (y − Φ·mean)ᵀα)^(−(ν + n − 1)/2),

and row i, predicted without itself, is off by αᵢ/Pᵢᵢ with variance 1/Pᵢᵢ. The models are pooled by
averaging α and the diagonal of P, weighted by evidence. D counts the models, n the rows and p the terms.
"""

from dataclasses import dataclass

import numpy as np

from seedesk.conformal.covariances import PriorCovariances, SolvedInRows, SolvedInTerms
from seedesk.conformal.ranges import Floats

_SCALE_EVIDENCE = 2.0
"""ν: the prior on the common scale is worth this many rows."""
_FULL_EVIDENCE_AT = 7
"""Tempering: evidence is raised to the power ∛(7/n), or on many rows one model would take all the weight."""
_MANY_ROWS, _NO_WEIGHT = 20, 0.004
"""From this many rows one more changes little. The models then share their average gain, and those with less
than this weight are left out. That moves the end of a range by less than interpolating it does."""
_BLUNDER_CHANCE = 0.01
_BLUNDER_VARIANCE = 9.0
"""One row in a hundred is taken to be off by a factor of about e³ = 20, as when a digit slips."""


@dataclass(frozen=True)
class RobustFit:
    """The averaged model: the posterior mean (p,) and covariance (p, p) of its coefficients."""

    coefficients: Floats
    covariance: Floats
    errors: Floats
    """(n,) target minus its prediction from the other rows."""
    blunder: Floats
    """(n,) the chance that a row is a blunder."""


class LinearMixture:
    def __init__(
        self,
        terms: Floats,
        targets: Floats,
        mean: Floats,
        covariance: PriorCovariances,
        noise: Floats,
        log_odds: Floats | float = 0.0,
    ) -> None:
        """Shapes (n, p), (n,), (D, p) and, of the noise, (D, n). One term is a constant with a wide prior.

        `log_odds` (D,) are those of the models before any row.
        """
        self._terms, self._targets = terms, targets
        solved = SolvedInRows if terms.shape[1] > len(terms) else SolvedInTerms
        self.posterior = solved(covariance, terms, noise)
        self.gain, log_volume = self.posterior.gain, self.posterior.log_volume
        surprise = targets - mean @ terms.T
        self.coefficients = mean + np.matvec(self.gain, surprise)
        self.alpha = (targets - self.coefficients @ terms.T) / noise
        self._from_others = np.maximum(1 - np.einsum("ip,dpi->di", terms, self.gain), 1e-12)
        self.precision = self._from_others / noise
        self.misfit = _SCALE_EVIDENCE + np.maximum(np.vecdot(surprise, self.alpha), 0)
        self.tempering = (_FULL_EVIDENCE_AT / len(targets)) ** (1 / 3)
        self.freedom = _SCALE_EVIDENCE + len(targets) - 1
        self.log_evidence = log_odds - (log_volume + self.freedom * np.log(self.misfit)) / 2

    def weights(self, log_evidence: Floats) -> Floats:
        """The models' tempered posterior weights."""
        weights = np.exp(self.tempering * (log_evidence - log_evidence.max()))
        return weights / weights.sum()

    def robust(self) -> RobustFit:
        """The average of the models, with each row discounted by the chance that it is a blunder."""
        pull = self.alpha / (1 / _BLUNDER_VARIANCE + self.precision)
        misfit_left = np.maximum(1 - self.alpha * pull / self.misfit[:, None], 1e-12)
        log_odds = np.log(_BLUNDER_CHANCE) - np.log1p(_BLUNDER_VARIANCE * self.precision) / 2
        log_odds -= self.freedom / 2 * np.log(misfit_left)
        either = np.logaddexp(0, log_odds)
        chance = np.exp(log_odds - either)
        weights = self.weights(self.log_evidence + either.sum(axis=1))
        discount = chance * pull
        each = self.coefficients - np.matvec(self.gain, discount)
        coefficients = weights @ each
        scale = (self.misfit - np.vecdot(discount, self.alpha)).clip(_SCALE_EVIDENCE) / self.freedom
        apart = each - coefficients
        covariance = self.posterior.average(weights * scale) + (apart.T * weights) @ apart
        errors = (self._targets - discount - each @ self._terms.T) / self._from_others + discount
        return RobustFit(coefficients, covariance, weights @ errors, weights @ chance)


class ExtendedMixture:
    """A mixture on its rows plus one new row, by a rank-one update for each candidate target.

    This is where the time goes, so each new row's own arithmetic is in single precision. What involves
    several new rows at once stays in double, or a row's result would depend on the batch that it is in.
    """

    def __init__(self, mixture: LinearMixture) -> None:
        self._mixture, weights, gain = mixture, mixture.weights(mixture.log_evidence), mixture.gain
        many = gain.shape[2] >= _MANY_ROWS
        self._kept = kept = np.flatnonzero(weights >= _NO_WEIGHT * many)
        self._scales = (weights * mixture.misfit / mixture.freedom)[kept]
        # Each array has a zero for the new row, which stands last.
        last = (0, 0), (0, 0), (0, 1)
        self._alpha, self._precision = _single(np.pad([mixture.alpha[kept], mixture.precision[kept]], last))
        self._gain = (
            np.pad(np.tensordot(weights, gain, 1)[None] if many else gain, last).transpose(1, 0, 2).copy()
        )

    def errors(
        self, terms: Floats, noise: Floats, centre: Floats, steps: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """For m new rows, with terms (m, p) and noise (D, m), each added on its own.

        The candidates lie `steps` (G,) predictive standard deviations from `centre` (m,). It returns that
        deviation (m,), and the leave-one-out errors and their precisions (m, G, n + 1) with the new row last.
        Precisions are relative to the new row's: that changes no rank, and keeps its score near linear.
        The weights of the models are those of all n + 1 rows, so no row is special.
        """
        mixture, kept = self._mixture, self._kept
        variance = mixture.posterior.variances(terms, kept).clip(0) + noise[kept]
        misfit = mixture.misfit[kept, None]
        spread, sharpness = np.sqrt(self._scales @ variance), _single(1 / variance)[:, None]
        # Arrays over the models are (D, G, m): numpy is quick only where the last axis is long.
        miss = _single(centre - mixture.coefficients[kept] @ terms.T)[:, None] + _single(
            steps[:, None] * spread
        )

        before = mixture.log_evidence[kept, None] - np.log(variance * misfit) / 2
        logs = miss * miss
        logs *= sharpness / _single(misfit[:, None])
        logs += 1
        np.log(logs, out=logs)
        logs *= -mixture.tempering * (mixture.freedom + 1) / 2
        logs += _single(mixture.tempering * (before - before.max(axis=0)))[:, None]
        logs -= logs.max(axis=0)
        # The floor keeps later products clear of subnormal numbers, which are very slow.
        weights = np.exp(np.maximum(logs, -30, out=logs), out=logs)
        weights /= (weights * sharpness).sum(axis=0)

        by_row = weights.T.copy()
        alpha, precision = by_row @ self._alpha, by_row @ self._precision
        weights *= sharpness
        influence = _single(np.tensordot(terms, self._gain, 1))
        influence[..., -1] = -1  # of the new row on itself, which makes one formula serve all rows
        if influence.shape[1] == 1:
            moved, added = (weights * miss).sum(axis=0).T[..., None] * influence, influence**2
        else:
            moved, added = (weights * miss).T.copy() @ influence, weights.T.copy() @ influence**2
        alpha -= moved
        precision += added
        return spread, np.divide(alpha, precision, out=alpha), precision


def _single(values: Floats) -> Floats:
    return values.astype(np.float32)
