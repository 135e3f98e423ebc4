"""An average of Bayesian linear models, with exact leave-one-out errors before and after one more row.

Model d says y = Φβ + ε, with β ~ N(mean, τ²·covariance) and εᵢ ~ N(0, τ²·noiseᵢ). The common scale τ² is
unknown too, with an inverse-gamma prior around 1, and is integrated out. With K the covariance of y at
τ = 1, P = K⁻¹ and α = P(y − Φ·mean), a model's weight is proportional to

    |K|^(−1/2) · (ν + (y − Φ·mean)ᵀα)^(−(ν + n − 1)/2),

and row i, predicted without itself, is off by αᵢ/Pᵢᵢ with variance 1/Pᵢᵢ. The models are pooled by
averaging α and the diagonal of P with those weights. D counts the models, n the rows and p the terms.
"""

from dataclasses import dataclass

import numpy as np

from seedesk.conformal.ranges import Floats

_SCALE_EVIDENCE = 2.0
"""ν: the prior on the common scale is worth this many rows."""
_BLUNDER_CHANCE = 0.01
_BLUNDER_VARIANCE = 9.0
"""One row in a hundred is taken to be off by a factor of about e³ = 20, as when a digit slips."""


class LinearMixture:
    def __init__(
        self, terms: Floats, targets: Floats, mean: Floats, covariance: Floats, noise: Floats
    ) -> None:
        """Shapes (n, p), (n,), (D, p), (D, p, p) and (D, n). One term must be a constant with a wide prior."""
        self._terms, self._targets = terms, targets
        weighted = terms.T / noise[:, None, :]
        system = np.eye(terms.shape[1]) + covariance @ (weighted @ terms)
        self._covariance = np.linalg.solve(system, covariance)
        self._gain = self._covariance @ weighted
        surprise = targets - mean @ terms.T
        self._coefficients = mean + np.matvec(self._gain, surprise)
        self._alpha = (targets - self._coefficients @ terms.T) / noise
        self._precision = np.maximum(1 - np.einsum("ip,dpi->di", terms, self._gain), 1e-12) / noise
        self._misfit = _SCALE_EVIDENCE + np.maximum(np.vecdot(surprise, self._alpha), 0)
        self._log_volume = np.linalg.slogdet(system)[1] + np.log(noise).sum(axis=1)
        self._freedom = _SCALE_EVIDENCE + len(targets) - 1
        self._log_evidence = -(self._log_volume + self._freedom * np.log(self._misfit)) / 2

    def robust(self) -> "Summary":
        """The average of the models, with each row discounted by the chance that it is a blunder."""
        pull = self._alpha / (1 / _BLUNDER_VARIANCE + self._precision)
        misfit_left = np.maximum(1 - self._alpha * pull / self._misfit[:, None], 1e-12)
        log_odds = np.log(_BLUNDER_CHANCE) - np.log1p(_BLUNDER_VARIANCE * self._precision) / 2
        log_odds -= self._freedom / 2 * np.log(misfit_left)
        either = np.logaddexp(0, log_odds)
        chance = np.exp(log_odds - either)
        weights = _normalised(self._log_evidence + either.sum(axis=1))
        shift = chance * pull
        each = self._coefficients - np.matvec(self._gain, shift)
        coefficients = weights @ each
        scale = (self._misfit - np.vecdot(shift, self._alpha)).clip(_SCALE_EVIDENCE) / self._freedom
        apart = each - coefficients
        covariance = np.tensordot(weights * scale, self._covariance, 1) + (apart.T * weights) @ apart
        # A row's own pull on the fit, its leverage times its discounted target, is taken back out.
        kept = 1 - np.einsum("ip,dpi->di", self._terms, self._gain).clip(max=1 - 1e-12)
        errors = (self._targets - shift - each @ self._terms.T) / kept + shift
        return Summary(coefficients, covariance, weights @ errors, weights @ chance)

    def with_new(self, terms: Floats, noise: Floats) -> "Extended":
        """For m new rows, with terms (m, p) and noise (D, m), each added to the history on its own."""
        return Extended(self, terms, noise)


@dataclass(frozen=True)
class Summary:
    coefficients: Floats
    covariance: Floats
    errors: Floats
    """(n,) target minus its prediction from the other rows."""
    blunder: Floats
    """(n,) the chance that a row is a blunder."""


class Extended:
    """The mixture on the history plus one new row, by a rank-one update for each candidate target."""

    def __init__(self, mixture: LinearMixture, terms: Floats, noise: Floats) -> None:
        self._mixture = mixture
        models, _, rows = mixture._gain.shape
        self._predicted = terms @ mixture._coefficients.T
        self._variance = (np.vecdot(terms @ mixture._covariance, terms).clip(0) + noise).T
        self._influence = np.empty((len(terms), models, rows))
        np.matmul(terms, mixture._gain, out=self._influence.transpose(1, 0, 2))

    def spread(self) -> Floats:
        """(m,) about how far a new target falls from its prediction."""
        mixture = self._mixture
        return np.sqrt(
            self._variance @ (_normalised(mixture._log_evidence) * mixture._misfit / mixture._freedom)
        )

    def errors(self, candidates: Floats) -> tuple[Floats, Floats]:
        """Leave-one-out errors and their precisions, both (m, G, n + 1) with the new row last.

        `candidates` is (m, G). The weights of the models are those of all n + 1 rows, so no row is special.
        """
        mixture, variance = self._mixture, self._variance[:, None, :]
        miss = candidates[:, :, None] - self._predicted[:, None, :]
        misfit = np.log(mixture._misfit + miss**2 / variance)
        weights = _normalised(-(mixture._log_volume + np.log(variance) + (mixture._freedom + 1) * misfit) / 2)
        own_precision = weights / variance
        own_alpha = own_precision * miss
        alpha, precision = np.empty((2, *candidates.shape, self._influence.shape[2] + 1))
        np.subtract(weights @ mixture._alpha, own_alpha @ self._influence, out=alpha[..., :-1])
        np.add(weights @ mixture._precision, own_precision @ self._influence**2, out=precision[..., :-1])
        alpha[..., -1], precision[..., -1] = own_alpha.sum(axis=2), own_precision.sum(axis=2)
        alpha /= precision
        return alpha, precision


def _normalised(log_weights: Floats) -> Floats:
    # The floor keeps later products clear of subnormal numbers, which are very slow.
    weights = np.exp(np.maximum(log_weights - log_weights.max(axis=-1, keepdims=True), -100))
    return weights / weights.sum(axis=-1, keepdims=True)
