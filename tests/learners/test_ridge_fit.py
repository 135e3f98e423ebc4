import numpy as np
import pytest

from seedesk.learners.recommended.effects import Effects
from seedesk.learners.recommended.ridge_fit import RidgeFit
from tests.samples import sample_of


def test_the_steps_reach_the_solution_of_the_normal_equations():
    rng = np.random.default_rng(0)
    codes, size, weights = rng.integers(0, 4, (2, 200)), rng.normal(size=200), rng.uniform(5, 20, 200)
    targets = 0.5 * size + 0.3 * (codes[0] == 1) - 0.4 * (codes[0] == codes[1]) + rng.normal(0, 0.3, 200)
    drivers, terms = sample_of(targets, categorical=codes).drivers, np.column_stack([np.ones(200), size])
    effects = Effects(drivers, targets, size[:, None], plain=False)
    coded, covariance = effects(drivers, size[:, None]), np.array([[4, 0.1], [0.1, 0.25]])
    fit = RidgeFit(terms, covariance, effects, coded)
    for _ in range(300):
        fit.improve(targets - fit.fitted, weights, 0.1)

    x = np.hstack([terms, coded.matrix.toarray()])
    penalty = np.diag(np.append([0, 0], 1 / fit.block_variances[effects.block_of]))
    penalty[:2, :2] = np.linalg.inv(covariance)
    expected = x @ np.linalg.solve(x.T * weights @ x + penalty, x.T * weights @ targets)
    assert fit.finished().predict(terms, coded) == pytest.approx(expected, abs=1e-4)
