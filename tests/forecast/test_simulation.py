import numpy as np
import pytest

from seedesk.forecast.simulation import simulate
from seedesk.forecast.tails import SCORES
from seedesk.forecast.totals import measure_shared_error

MEDIANS, SPREADS = np.geomspace(10, 100, 40), np.linspace(0.6, 0.2, 40)
QUANTILES = MEDIANS[:, None] * np.exp(SPREADS[:, None] * SCORES)
MEANS = MEDIANS * np.exp(SPREADS**2 / 2)


def log_normal_covariances(shared):
    correlations = shared + (1 - shared) * np.eye(len(MEANS))
    return np.outer(MEANS, MEANS) * np.expm1(correlations * np.outer(SPREADS, SPREADS))


def drawn(shared):
    return simulate(QUANTILES, shared, 0).astype(float)


@pytest.mark.parametrize("shared", [0, 0.2, 0.9])
def test_totals_match_the_closed_form_for_log_normal_items(shared):
    totals = drawn(shared).sum(axis=0)
    assert totals.mean() == pytest.approx(MEANS.sum(), rel=0.002)
    assert totals.var() == pytest.approx(log_normal_covariances(shared).sum(), rel=0.04)


def test_each_item_keeps_its_distribution_and_any_two_share_their_error():
    draws = drawn(0.3)
    assert np.median(draws, axis=1) == pytest.approx(MEDIANS, rel=0.01)
    assert np.log(draws).std(axis=1) == pytest.approx(SPREADS, rel=0.03)
    assert np.corrcoef(np.log(draws))[np.triu_indices(40, 1)] == pytest.approx(0.3, abs=0.04)


def test_the_shared_error_is_the_correlation_that_gives_a_covariance():
    pairs = ~np.eye(40, dtype=bool)
    relative = log_normal_covariances(0.15)[pairs].sum() / np.outer(MEANS, MEANS)[pairs].sum()
    assert measure_shared_error(relative, QUANTILES, past=500) == pytest.approx(0.15, abs=0.005)
