import math
from dataclasses import replace

import numpy as np
import pytest

from seedesk import SeedeskError, train
from seedesk.forecast.outlook import outlook
from seedesk.forecast.three_point import estimate_items
from seedesk.learners.registry import METHOD_NAMES
from seedesk.plans.items import Item, as_projects
from tests.bidding import ITEM, sized
from tests.histories import history


@pytest.fixture(scope="module")
def model():
    return train(history(100))


@pytest.mark.parametrize("method", METHOD_NAMES)
@pytest.mark.parametrize("spreads", [{}, {"Size": (120.0, 600.0)}])
def test_one_distribution_feeds_every_reading(method, spreads):
    seen = outlook(train(history(24), method), replace(ITEM, spreads=spreads))
    efforts, chances = seen.curve()
    assert (np.diff(efforts) >= 0).all() and (np.diff(chances) > 0).all() and np.isfinite(efforts).all()
    for level in (0.5, 0.8, 0.9):
        ends = np.interp([0.5 - level / 2, 0.5, 0.5 + level / 2], chances, efforts)
        low, high = seen.interval(level)
        assert ends == pytest.approx([low, seen.median, high])
    for percent in (10, 35, 50, 80, 95):
        budget = seen.percentile(percent)
        assert seen.chance_within(budget).share >= percent / 100 > seen.chance_within(budget * 0.9999).share


def test_agrees_with_the_public_interface(model):
    result, seen = model.estimate(as_projects([ITEM], model.history)), outlook(model, ITEM)
    assert (seen.median, seen.percentile(80)) == (result.median[0], result.percentile(80)[0])
    assert seen.guaranteed == model.guaranteed


def test_says_no_more_than_the_history_supports():
    seen = outlook(train(history(19), "linear"), ITEM)
    assert seen.readable == (2.5, 97.5)
    assert (str(seen.chance_within(1e9)), str(seen.chance_within(0))) == ("more than 97%", "less than 3%")
    assert (seen.percentile(1), seen.percentile(99)) == (0, math.inf)
    with pytest.raises(SeedeskError):
        seen.percentile(100)


def test_the_expected_value_is_that_of_the_true_distribution():
    seen = outlook(train(history(600, noise=0.7), "linear"), ITEM)
    assert seen.expected / seen.median == pytest.approx(math.exp(0.7**2 / 2), rel=0.05)


def test_no_expected_value_where_it_would_rest_on_the_unseen_tail():
    assert outlook(train(history(3)), ITEM).expected is None
    assert outlook(train(history(60, noise=4), "linear"), sized(250)).expected is None


def test_uncertain_inputs_widen_every_range_and_lose_the_guarantee(model):
    point, unsure = outlook(model, ITEM), outlook(model, replace(ITEM, spreads={"Size": (240.0, 260.0)}))
    for level in (0.5, 0.8, 0.95):
        assert np.divide(*unsure.interval(level)) < np.divide(*point.interval(level))
    assert not unsure.guaranteed
    assert [notice.code for notice in unsure.cautions] == ["simulated"]


def test_uncertain_inputs_match_a_plain_simulation():
    model, rng = train(history(300), "linear"), np.random.default_rng(0)
    drawn = as_projects([sized(size) for size in rng.triangular(100, 250, 900, 4000)], model.history)
    errors = rng.choice(model.predictor.residuals, 4000) * rng.choice([-1, 1], 4000)
    simulated = np.exp(model.log_medians(drawn.table) + errors)
    seen = outlook(model, replace(ITEM, spreads={"Size": (100.0, 900.0)}))
    assert [seen.percentile(p) for p in (10, 50, 90)] == pytest.approx(
        np.percentile(simulated, [10, 50, 90]), rel=0.07
    )


def test_an_uncertain_item_gets_the_same_answer_in_a_batch(model):
    unsure = replace(ITEM, spreads={"Size": (100.0, 900.0)})
    batch = estimate_items(model, [sized(90), unsure, Item()])
    assert batch.percentile(80)[1] == pytest.approx(outlook(model, unsure).percentile(80))
    assert batch.percentile(80)[0] == pytest.approx(outlook(model, sized(90)).percentile(80))


@pytest.mark.parametrize(
    "spreads", [{"Size": (250.0, 250.0)}, {"Gone": (1.0, 2.0)}, {"Size": (1.0, math.inf)}]
)
def test_a_spread_that_says_nothing_changes_nothing(model, spreads):
    assert outlook(model, replace(ITEM, spreads=spreads)).interval() == outlook(model, ITEM).interval()


def test_a_high_end_outside_the_history_is_pointed_out(model):
    seen = outlook(model, replace(ITEM, spreads={"Size": (200.0, 9000.0)}))
    assert "Size of 9,000 is outside your history" in seen.cautions[0].message
