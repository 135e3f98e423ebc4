"""What is believed about effort before seeing any: 49 plausible models, all equally likely.

Eight questions are open, and each has seven answers. The models form an orthogonal array: any answer to one
question meets any answer to another in exactly one of them. All figures are in natural logs of effort.
"""

from collections.abc import Sequence

import numpy as np

from seedesk.conformal.covariances import PriorCovariances
from seedesk.history.drivers import Floats
from seedesk.learners.recommended.term_kinds import Term
from seedesk.learners.recommended.terms import MANY_SIZES, Design, Terms

_ROW, _COLUMN = np.divmod(np.arange(49), 7)
_ANSWERS = np.array([_ROW, *((_COLUMN + k * _ROW) % 7 for k in range(7))])
_MIDDLING_ANSWERS = np.array([4, 0, 3, 3, 3, 3, 3, 1])
"""Those of a further model that tries one more driver as the size."""
_GROWTH, _WHICH_SIZE, _NOISINESS, _TREND, _RATINGS, _CATEGORIES, _SHAPE, _BESIDE_SIZE = range(8)
_MODEST_TO_STRONG = 2.0 ** np.linspace(-1.5, 1.5, 7)

# Effort grows about in proportion to size. One model in seven does not expect it to grow at all.
_EXPONENT = np.array([0.0, 0.95, 0.95, 0.95, 0.95, 0.95, 0.95])
_EXPONENT_SD = np.array([0.5, 0.1, 0.1, 0.1, 0.2, 0.2, 0.4])
_BEND_SD = 0.05 * _MODEST_TO_STRONG
# Size is a single driver in this share of the models, and all wide drivers together in the rest.
_SINGLE_SIZE = 4 / 7
_SIZE_PICK = (7 * _ANSWERS[_WHICH_SIZE] + _ANSWERS[_NOISINESS] + 0.5) / 49 / _SINGLE_SIZE
# Beside that, a wide driver usually adds nothing.
_EACH_SIZE_SD = np.array([0.0, 0.0, 0.0, 0.03, 0.06, 0.12, 0.3])
# The share of size that the own estimate takes over. Where it takes all, it has allowed for other drivers.
_OWN_SHARE = np.array([1.0, 0.5, 1.0, 0.0, 1.0, 0.5, 1.0])
_LEFT_BY_OWN = 0.4

_STEP_SD = 0.12 * _MODEST_TO_STRONG
_LEVEL_SD = 0.2 * _MODEST_TO_STRONG
# A category can matter up to half as much again. Among few projects that belief would only fit their noise.
_STRONGER_LEVELS, _TOO_FEW_FOR_STRONGER = np.geomspace(1, 1.5, 7), 10
# A rating named like complexity or experience moves effort the way its name says, by this much a step.
_NAMED_STEP, _NAMED_STEP_SD = 0.04, 0.06
# Narrow numeric drivers are sometimes multipliers already, as COCOMO's are. They share most of an exponent.
_MULTIPLIER = np.array([0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0])
_MULTIPLIER_SD = 0.4
_EACH_MULTIPLIER_SD = 0.3 * _MODEST_TO_STRONG
# Among this many drivers, each is expected to explain half as much as it would alone.
_MANY_DRIVERS = 15
_ANY_LEVEL_SD = 1000.0

_NOISE = np.geomspace(0.25, 1.0, 7)
# The noise is multiplied by e to this power for each standard deviation of size.
_NOISE_TREND = np.array([-0.4, -0.2, -0.1, 0.0, 0.0, 0.1, 0.3])
# A linear model fits unusual projects worst, so up to this share of the noise goes by how unusual one is.
# It takes more than a few projects to say what is usual.
_UNUSUAL_SHARE, _TOO_FEW_FOR_USUAL = 1 / 3, 10


class Priors:
    """Each of D models' `mean` (D, p) and `covariance` of the coefficients, and its noise."""

    def __init__(self, terms: Terms, further_sizes: Sequence[int] = ()) -> None:
        """Each term in `further_sizes` gets a model beyond the 49, which takes it for the size."""
        kinds, past = terms.kinds, terms.past
        answers = np.column_stack([_ANSWERS, *(_MIDDLING_ANSWERS for _ in further_sizes)])
        further_odds = 49 * _SINGLE_SIZE / max((kinds == Term.SIZE).sum(), 1)
        self.log_odds = np.append(np.zeros(49), np.full(len(further_sizes), np.log(further_odds)))

        own = kinds == Term.OWN
        own_share = own.any() * np.where(terms.shares.any(), _OWN_SHARE[answers[_BESIDE_SIZE]], 1)[:, None]
        size = np.eye(len(kinds))[[*_size_terms(terms.shares), *further_sizes]]
        self._size = (1 - own_share) * size + own_share * own
        left = np.where(own_share == 1, _LEFT_BY_OWN, 1.0)
        multipliers, named = left * terms.parts[:, Term.MULTIPLIER], left * terms.directions
        growth = answers[_GROWTH, :, None]
        self.mean = _EXPONENT[growth] * self._size + _NAMED_STEP * named
        self.mean += _MULTIPLIER[answers[_SHAPE, :, None]] * multipliers

        shared = np.dstack(
            [_EXPONENT_SD[growth] * self._size, _MULTIPLIER_SD * multipliers, _NAMED_STEP_SD * named]
        )
        own_variance = (left * _each_sd(terms, answers)) ** 2
        own_variance[:, Term.CONSTANT] = _ANY_LEVEL_SD**2
        self.covariance = PriorCovariances(own_variance, shared)
        self._mean_square = self.mean**2 + own_variance + (shared**2).sum(axis=2)

        self._noise, self._noise_trend = (
            _NOISE[answers[_NOISINESS, :, None]],
            _NOISE_TREND[answers[_TREND, :, None]],
        )
        self._size_centre = self._size @ past.values.mean(axis=0)[:, None]
        self._size_spread = np.sqrt(np.vecdot(self._size @ terms.scatter, self._size).clip(0))[:, None] + 0.1
        self._usual, variance = past.values.mean(axis=0), terms.scatter.diagonal()
        self._distance = np.where(kinds == Term.LEVEL, 1, 1 / (variance + 0.003)) * (kinds > Term.BEND)
        self._distance /= max(self._distance @ variance, 1)
        self._unusual_share = _UNUSUAL_SHARE * max(0, 1 - _TOO_FEW_FOR_USUAL / len(past.values))

    def noise(self, design: Design, doubt: Floats) -> Floats:
        """(D, n) variances. `doubt` (n, p) is that of the terms, and adds what they could have explained."""
        size = (self._size / self._size_spread) @ design.values.T
        size -= self._size_centre / self._size_spread
        size.clip(-2, 2, out=size)
        size *= 2 * self._noise_trend
        variance = np.exp(size, out=size)
        unusual = ((design.values - self._usual) ** 2 @ self._distance).clip(max=4)
        variance *= self._noise**2 * (1 + self._unusual_share * (unusual - 1))
        return variance + self._mean_square @ doubt.T if doubt.any() else variance

    def pooled(self) -> tuple[Floats, Floats]:
        """The mean and covariance of all the models together."""
        alike = np.full(len(self.mean), 1 / len(self.mean))
        return alike @ self.mean, self.covariance.average(alike) + np.cov(self.mean.T)


def _size_terms(shares: Floats) -> list[int]:
    """The term that each of the 49 models takes for size. Each driver gets its share of the models."""
    order = np.argsort(-shares, kind="stable")
    single = order[np.searchsorted(np.cumsum(shares[order]), _SIZE_PICK).clip(max=len(shares) - 1)]
    return np.where(shares.sum() > _SIZE_PICK, single, Term.TOTAL).tolist()


def _each_sd(terms: Terms, answers: np.ndarray) -> Floats:
    """(D, p) how far each coefficient may stray on its own."""
    sizes = max((terms.kinds == Term.SIZE).sum() / MANY_SIZES, 1)
    by_kind = np.zeros((answers.shape[1], len(Term)))
    by_kind[:, Term.BEND] = _BEND_SD[answers[_SHAPE]]
    by_kind[:, Term.SIZE] = _EACH_SIZE_SD[answers[_BESIDE_SIZE]] / np.sqrt(sizes)
    by_kind[:, Term.MULTIPLIER] = _EACH_MULTIPLIER_SD[answers[_RATINGS]]
    by_kind[:, Term.STEP] = _STEP_SD[answers[_RATINGS]]
    enough = np.clip(len(terms.past.values) / _TOO_FEW_FOR_STRONGER - 1, 0, 1)
    by_kind[:, Term.LEVEL] = (_LEVEL_SD * _STRONGER_LEVELS**enough)[answers[_CATEGORIES]]
    drivers = terms.parts[:, [Term.MULTIPLIER, Term.STEP]].sum() + terms.categories
    parts = terms.parts.copy()
    parts[:, Term.STEP] *= terms.steps**2
    return np.sqrt(by_kind**2 @ parts.T / (1 + drivers / _MANY_DRIVERS))
