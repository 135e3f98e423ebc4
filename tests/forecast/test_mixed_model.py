import numpy as np
import pytest
from sklearn.linear_model import GammaRegressor

from seedesk.forecast.mixed_model import Prior, fit_mixed_model


def test_with_fixed_priors_it_is_a_ridge_penalised_gamma_regression():
    rng = np.random.default_rng(0)
    design, weights = rng.normal(size=(80, 3)), rng.uniform(0.3, 3, 80)
    ratios = rng.gamma(3, np.exp(design @ [0.4, -0.3, 0]) / 3)
    oracle = GammaRegressor(alpha=0.5**-2 / weights.sum(), fit_intercept=False, tol=1e-10)
    oracle.fit(design, ratios, sample_weight=weights)
    fitted = fit_mixed_model([(design, Prior(0.5))], ratios, weights)
    assert fitted.coefficients == pytest.approx(oracle.coef_, abs=1e-4)


def test_the_variance_of_a_level_is_that_of_a_mean():
    ratios = np.random.default_rng(0).gamma(4, 0.5, 2000)
    fitted = fit_mixed_model([(np.ones((2000, 1)), Prior(100))], ratios, np.ones(2000))
    assert np.exp(fitted.coefficients[0]) == pytest.approx(ratios.mean())
    assert fitted.covariance[0, 0] == pytest.approx(ratios.var() / ratios.mean() ** 2 / 2000, rel=1e-3)


@pytest.mark.parametrize("true_sd", [0.1, 0.4])
def test_the_spread_of_an_effect_is_learnt(true_sd):
    rng = np.random.default_rng(1)
    groups, effects = np.repeat(np.arange(80), 40), rng.normal(0, true_sd, 80)
    ratios = rng.gamma(4, np.exp(effects[groups]) / 4)
    fitted = fit_mixed_model([(np.eye(80)[groups], Prior(0.05, counts_as=4))], ratios, np.ones(len(groups)))
    assert fitted.effect_sds[0] == pytest.approx(effects.std(), rel=0.25)
    assert fitted.errors.std() == pytest.approx(0.5, rel=0.05)
