import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import lognorm

from seedesk import SeedeskError, train
from seedesk.forecast.uncertain_inputs import forecast_items
from seedesk.learners.registry import METHOD_NAMES
from seedesk.plans.items import Item, item_table
from tests.bidding import ITEM, estimated, forecast_of, sized
from tests.histories import history, projects


@pytest.fixture(scope="module")
def model():
    return train(history(100))


@pytest.mark.parametrize("method", METHOD_NAMES)
@pytest.mark.parametrize("spreads", [{}, {"Size": (120.0, 600.0)}])
def test_the_curve_the_chances_and_the_draws_are_one_distribution(method, spreads):
    seen = forecast_of(train(history(45), method), replace(ITEM, spreads=spreads))
    draws = seen.quantiles(np.random.default_rng(0).standard_normal(100_000))[0]
    assert 97.5 in seen.curve and list(seen.curve.values()) == sorted(seen.curve.values())
    for percent in (2.5, 10, 35, 50, 80, 95, 97.5):
        budget = seen.curve[percent]
        assert (
            np.mean(draws < budget * 0.9999) - 0.005
            < percent / 100
            < np.mean(draws < budget * 1.0001) + 0.005
        )
        assert seen.chance_within(budget).share >= percent / 100 > seen.chance_within(budget * 0.9999).share


def test_the_curve_is_that_of_the_true_distribution():
    seen = forecast_of(train(history(3000, noise=0.5), "linear"))
    median = 12 * 250**0.95 * math.exp(0.2 + 0.3)  # by the formula that makes the history
    for percent in (2.5, 10, 50, 80, 97.5):
        assert seen.curve[percent] == pytest.approx(lognorm(0.5, scale=median).ppf(percent / 100), rel=0.06)


def test_a_share_given_as_a_percentile_is_refused_with_the_cure(model):
    result = model.estimate(projects(3))
    for forecast in (result, result.total()):
        with pytest.raises(SeedeskError, match=r"For P80, write 80 instead of 0\.8"):
            forecast.percentile(0.8)


def test_changing_an_interval_does_not_change_the_result(model):
    result = model.estimate(projects(3))
    before = result.interval()[1].copy()
    result.interval()[1][:] = 0
    assert (result.interval()[1] == before).all()


def test_says_no_more_than_the_history_supports():
    seen = forecast_of(train(history(19), "linear"), ITEM)
    assert seen.readable == (2.5, 97.5)
    assert (str(seen.chance_within(1e9)), str(seen.chance_within(0))) == ("more than 97%", "less than 3%")
    assert (seen.percentile(1), seen.percentile(99)) == (0, math.inf)
    with pytest.raises(SeedeskError):
        seen.percentile(100)


def test_the_expected_value_is_that_of_the_true_distribution():
    seen = forecast_of(train(history(600, noise=0.7), "linear"), ITEM)
    assert seen.expected / seen.median == pytest.approx(math.exp(0.7**2 / 2), rel=0.05)


def test_no_expected_value_where_it_would_rest_on_the_unseen_tail():
    assert forecast_of(train(history(3)), ITEM).expected is None
    assert forecast_of(train(history(60, noise=4), "linear"), sized(250)).expected is None


def test_uncertain_inputs_widen_every_range_and_lose_the_guarantee(model):
    point, unsure = (
        forecast_of(model, ITEM),
        forecast_of(model, replace(ITEM, spreads={"Size": (240.0, 260.0)})),
    )
    for level in (0.5, 0.8, 0.95):
        assert np.divide(*unsure.interval(level)) < np.divide(*point.interval(level))
    assert (point.basis, unsure.basis) == ("guaranteed", "simulated")


def test_uncertain_inputs_match_a_plain_simulation():
    model, rng = train(history(300), "linear"), np.random.default_rng(0)
    drawn = item_table([sized(size) for size in rng.triangular(100, 250, 900, 4000)], model.history)
    errors = rng.choice(model.predictor.residuals, 4000) * rng.choice([-1, 1], 4000)
    simulated = np.exp(model.log_medians(drawn) + errors)
    seen = forecast_of(model, replace(ITEM, spreads={"Size": (100.0, 900.0)}))
    assert [seen.percentile(p) for p in (10, 50, 90)] == pytest.approx(
        np.percentile(simulated, [10, 50, 90]), rel=0.07
    )


def test_an_uncertain_item_gets_the_same_answer_in_a_batch(model):
    unsure = replace(ITEM, spreads={"Size": (100.0, 900.0)})
    batch = forecast_items(model, [sized(90), unsure, Item()])
    assert batch.percentile(80)[1] == pytest.approx(forecast_of(model, unsure).percentile(80))
    assert batch.percentile(80)[0] == pytest.approx(forecast_of(model, sized(90)).percentile(80))


@pytest.mark.parametrize(
    "spreads", [{"Size": (250.0, 250.0)}, {"Gone": (1.0, 2.0)}, {"Size": (1.0, math.inf)}]
)
def test_a_spread_that_says_nothing_changes_nothing(model, spreads):
    assert (
        forecast_of(model, replace(ITEM, spreads=spreads)).interval() == forecast_of(model, ITEM).interval()
    )


def test_a_high_end_outside_the_history_is_pointed_out(model):
    seen = estimated(model, replace(ITEM, spreads={"Size": (200.0, 9000.0)}))
    assert "Size of 9,000 is outside your history" in seen.notices[0].message
