"""What is believed about effort before seeing any: 49 plausible models, all equally likely.

Eight questions are open, and each has seven answers. The models form an orthogonal array: any answer to one
question meets any answer to another in exactly one of them. All figures are in natural logs of effort.
"""

import numpy as np

from seedesk.history.drivers import Floats
from seedesk.learners.recommended.kinds import Term
from seedesk.learners.recommended.terms import Design, Terms

_ROW, _COLUMN = np.divmod(np.arange(49), 7)
_ANSWERS = np.array([_ROW, *((_COLUMN + k * _ROW) % 7 for k in range(7))])
_MODEST_TO_STRONG = 2.0 ** np.linspace(-1.5, 1.5, 7)

# Effort grows about in proportion to size. One model in seven does not expect it to grow at all.
_EXPONENT = np.array([0.0, 0.95, 0.95, 0.95, 0.95, 0.95, 0.95])[_ANSWERS[0]]
_EXPONENT_SD = np.array([0.5, 0.1, 0.1, 0.1, 0.2, 0.2, 0.4])[_ANSWERS[0]]
_BEND_SD = 0.05 * _MODEST_TO_STRONG[_ANSWERS[6]]
# Size is a single driver in this share of the models, and all wide drivers together in the rest.
_SINGLE_SIZE = 4 / 7
_SIZE_PICK = (7 * _ANSWERS[1] + _ANSWERS[2] + 0.5) / 49 / _SINGLE_SIZE
# Beside that, a wide driver usually adds nothing.
_EACH_SIZE_SD = np.array([0.0, 0.0, 0.0, 0.03, 0.06, 0.12, 0.3])[_ANSWERS[7]]
# The share of size that the own estimate takes over. Where it takes all, it has allowed for other drivers.
_OWN_SHARE = np.array([1.0, 0.5, 1.0, 0.0, 1.0, 0.5, 1.0])[_ANSWERS[7]]
_LEFT_BY_OWN = 0.4

_STEP_SD = 0.12 * _MODEST_TO_STRONG[_ANSWERS[4]]
_LEVEL_SD = 0.2 * _MODEST_TO_STRONG[_ANSWERS[5]]
# A rating named like complexity or experience moves effort the way its name says, by this much a step.
_NAMED_STEP, _NAMED_STEP_SD = 0.04, 0.06
# Narrow numeric drivers are sometimes multipliers already, as COCOMO's are. They share most of an exponent.
_MULTIPLIER = np.array([0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0])[_ANSWERS[6]]
_MULTIPLIER_SD = 0.4
_EACH_MULTIPLIER_SD = 0.3 * _MODEST_TO_STRONG[_ANSWERS[4]]
# Among this many drivers, each is expected to explain half as much as it would alone.
_MANY_DRIVERS = 15
_ANY_LEVEL_SD = 1000.0

_NOISE = np.geomspace(0.25, 1.0, 7)[_ANSWERS[2]]
# The noise is multiplied by e to this power for each standard deviation of size.
_NOISE_TREND = np.array([-0.4, -0.2, -0.1, 0.0, 0.0, 0.1, 0.3])[_ANSWERS[3]]
# A linear model fits unusual projects worst, so up to this share of the noise goes by how unusual one is.
# It takes more than a few projects to say what is usual.
_UNUSUAL_SHARE, _TOO_FEW_FOR_USUAL = 1 / 3, 10


class Priors:
    """Each model's `mean` (49, p) and `covariance` (49, p, p) of the coefficients, and its noise."""

    def __init__(self, terms: Terms, past: Design) -> None:
        kinds = terms.kinds
        own = kinds == Term.OWN
        own_share = own.any() * (_OWN_SHARE if terms.shares.any() else np.ones(49))[:, None]
        self._size = (1 - own_share) * _size_weights(terms.shares) + own_share * own
        left = np.where(own_share == 1, _LEFT_BY_OWN, 1.0)
        multipliers, named = left * (kinds == Term.MULTIPLIER), left * terms.directions
        self.mean = _EXPONENT[:, None] * self._size + _MULTIPLIER[:, None] * multipliers + _NAMED_STEP * named

        shared = np.dstack(
            [_EXPONENT_SD[:, None] * self._size, _MULTIPLIER_SD * multipliers, _NAMED_STEP_SD * named]
        )
        self.covariance = shared @ shared.mT
        diagonal = np.einsum("dpp->dp", self.covariance)
        diagonal += (left * _each_sd(terms)) ** 2
        diagonal[:, Term.CONSTANT] = _ANY_LEVEL_SD**2
        self._mean_square = self.mean**2 + diagonal

        sizes = self._size @ past.values.T
        self._size_centre, self._size_spread = sizes.mean(axis=1)[:, None], sizes.std(axis=1)[:, None] + 0.1
        self._usual, variance = past.values.mean(axis=0), past.values.var(axis=0)
        self._distance = np.where(kinds == Term.LEVEL, 1, 1 / (variance + 0.003)) * (kinds > Term.BEND)
        self._distance /= max(self._distance @ variance, 1)
        self._unusual_share = _UNUSUAL_SHARE * max(0, 1 - _TOO_FEW_FOR_USUAL / len(past.values))

    def noise(self, design: Design) -> Floats:
        """(49, n) variances. A value that is not known adds what it could have explained."""
        size = (self._size @ design.values.T - self._size_centre) / self._size_spread
        variance = _NOISE[:, None] ** 2 * np.exp(2 * _NOISE_TREND[:, None] * size.clip(-2, 2))
        unusual = ((design.values - self._usual) ** 2 @ self._distance).clip(max=4)
        return variance * (1 + self._unusual_share * (unusual - 1)) + self._mean_square @ design.doubt.T

    def pooled(self) -> tuple[Floats, Floats]:
        """The mean and covariance of all the models together."""
        return self.mean.mean(axis=0), self.covariance.mean(axis=0) + np.cov(self.mean.T)


def _size_weights(shares: Floats) -> Floats:
    """(49, p) the term that each model takes for size. Each driver gets its share of the models."""
    order = np.argsort(-shares, kind="stable")
    single = order[np.searchsorted(np.cumsum(shares[order]), _SIZE_PICK).clip(max=len(shares) - 1)]
    return np.eye(len(shares))[np.where(shares.sum() > _SIZE_PICK, single, Term.TOTAL)]


def _each_sd(terms: Terms) -> Floats:
    """(49, p) how far each coefficient may stray on its own."""
    by_kind = np.zeros((49, len(Term)))
    for kind, sd in (
        (Term.BEND, _BEND_SD),
        (Term.SIZE, _EACH_SIZE_SD),
        (Term.MULTIPLIER, _EACH_MULTIPLIER_SD),
        (Term.STEP, _STEP_SD),
        (Term.LEVEL, _LEVEL_SD),
    ):
        by_kind[:, kind] = sd
    drivers = np.isin(terms.kinds, (Term.MULTIPLIER, Term.STEP)).sum() + terms.categories
    return by_kind[:, terms.kinds] / np.sqrt(1 + drivers / _MANY_DRIVERS)
