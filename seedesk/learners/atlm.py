"""The automatically transformed linear model (Whigham, Owen and MacDonell 2015), on log effort."""

import numpy as np

from seedesk.history.drivers import Floats, Sample
from seedesk.history.logs import LogScale, known_mean
from seedesk.learners.features import Features, most_rows
from seedesk.learners.linear import LeastSquares, too_many_effects
from seedesk.learners.protocol import Method, Settings


class LeastSkewed:
    """Gives each column its logarithm, its square root or itself: whichever is least skewed in training."""

    def __init__(self, training: Floats) -> None:
        self._logs = LogScale.of(training)
        # Rounded, so that a tie (two distinct values skew alike on every scale) goes to the logarithm.
        self._choice = np.abs([_skewness(form) for form in self._forms(training)]).round(9).argmin(axis=0)

    def __call__(self, numeric: Floats) -> Floats:
        return np.choose(self._choice, self._forms(numeric))

    def _forms(self, numeric: Floats) -> list[Floats]:
        roots = np.where(self._logs.logged, np.sqrt(np.maximum(numeric, 0)), numeric)
        return [self._logs.apply(numeric), roots, numeric]


def _skewness(values: Floats) -> Floats:
    deviations = values - known_mean(values)
    deviations /= np.fmax.reduce(np.abs(deviations), axis=0, initial=1e-300)  # or the cubes could overflow
    return known_mean(deviations**3) / np.maximum(known_mean(deviations**2), 1e-100) ** 1.5


def fit(sample: Sample, settings: Settings) -> LeastSquares:
    return LeastSquares(sample, Features(sample.drivers, "standard", LeastSkewed(sample.drivers.numeric)))


METHOD = Method(
    name="atlm",
    title="Transformed linear (ATLM)",
    settings=(),
    fit=fit,
    most_projects=most_rows,
    warnings=too_many_effects,
)
