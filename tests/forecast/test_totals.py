import math

import numpy as np
import pytest

from seedesk import SeedeskError, train
from seedesk.forecast.drawn import Drawn
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.totals import simulation_of
from seedesk.learners.registry import METHOD_NAMES
from seedesk.plans.items import Item, items_of
from seedesk.plans.plan import Plan
from seedesk.plans.reading import lines_of
from tests.bidding import ITEM, dated_history, dated_projects, estimated, forecast_of, sized
from tests.histories import history, history_of, projects


@pytest.fixture(scope="module")
def model():
    return train(history(60))


def readings(total):
    return [total.median, *total.interval(0.8), total.percentile(80), total.expected]


def test_a_plan_and_a_result_give_the_same_total_in_any_order(model):
    result = model.estimate(projects(12, seed=5))
    items = items_of(result.projects.names, result.projects.table, model.history)
    assert all(type(value) is float for value in readings(result.total()))
    assert readings(forecast_of(model, Plan("", items[::-1]))) == pytest.approx(readings(result.total()))


def test_the_total_of_one_item_is_that_item(model):
    assert readings(forecast_of(model, Plan("", [ITEM]))) == readings(forecast_of(model, ITEM))


@pytest.mark.parametrize("method", METHOD_NAMES)
def test_a_tiny_second_item_causes_no_jump(method):
    model = train(history(30), method)
    result = model.estimate(projects(1, seed=5))
    both = Forecast(
        result.median * [1, 1e-4],
        lambda level: tuple(end * [1, 1e-4] for end in result.interval(level)),
        result.basis,
    )
    simulation = simulation_of(model, result.projects.table.iloc[[0, 0]], both)
    total = Drawn(sum(draws.sum(axis=0) for _, draws in simulation.draws()))
    assert readings(total) == pytest.approx(readings(result.total()), rel=0.01)


def test_a_total_grows_with_each_item(model):
    items = [sized(size) for size in (900, 40, 90, 60, 300, 150, 80, 700)]
    totals = [readings(forecast_of(model, Plan("", items[:count]))) for count in range(1, 9)]
    assert (np.diff(totals, axis=0) > 0).all()


def test_giving_the_measured_shared_error_changes_nothing(model):
    items = [sized(size) for size in (100, 200, 400)]
    measured = estimated(model, Plan("", items))
    assert readings(forecast_of(model, Plan("", items, measured.shared_error))) == readings(measured.effort)


def test_uncertain_inputs_add_their_own_mean_and_spread(model):
    unsure = Item("", ITEM.values, {"Size": (200.0, 900.0)})
    sure, wide = (forecast_of(model, Plan("", [item] * 30)) for item in (ITEM, unsure))
    sizes = np.random.default_rng(0).triangular(200, 250, 900, 100_000)
    assert wide.expected / sure.expected == pytest.approx(np.mean((sizes / 250) ** 0.95), rel=0.06)
    assert wide.percentile(90) / wide.median > sure.percentile(90) / sure.median


def test_a_total_of_rows_with_no_size_is_right_on_average():
    past = projects(200)
    total = train(history_of(past)).estimate(past.assign(Size=np.nan)).total()
    assert total.expected == pytest.approx(past.Effort.sum(), rel=0.15)


def test_percentiles_add_only_when_all_error_is_shared(model):
    result = model.estimate(projects(8, seed=5))
    assert result.total(1).percentile(90) == pytest.approx(result.percentile(90).sum(), rel=0.01)
    tops = [result.total(shared).percentile(90) for shared in (0, 0.3, 1)]
    assert tops == sorted(set(tops))
    assert result.total().median > result.median.sum()


def test_matches_a_simulation_of_the_true_errors():
    result = train(history(900, noise=0.5), "linear").estimate(projects(10, seed=5))
    rng = np.random.default_rng(0)
    errors = 0.5 * (0.3**0.5 * rng.normal(size=(40_000, 1)) + 0.7**0.5 * rng.normal(size=(40_000, 10)))
    items = result.median * np.exp(errors)
    total, totals = result.total(0.3), items.sum(axis=1)
    assert readings(total) == pytest.approx(
        [*np.percentile(totals, [50, 10, 90, 80]), totals.mean()], rel=0.04
    )
    covariances = np.cov(items.T).sum(axis=1)
    assert [
        line.risk_share
        for line in estimated(
            result.model, Plan("", lines_of(result.projects, result.model.history), 0.3)
        ).lines
    ] == pytest.approx(covariances / covariances.sum(), abs=0.02)


def test_the_range_of_a_total_holds_on_new_histories():
    held = []
    for seed in range(120):
        new = projects(10, seed + 1000)
        low, high = train(history(20, seed)).estimate(new).total().interval(0.8)
        held.append(low <= new.Effort.sum() <= high)
    assert 0.72 <= np.mean(held) <= 0.93


def test_a_level_past_the_history_is_not_faked():
    total = train(history(8), "linear").estimate(projects(5, seed=5)).total()
    assert total.interval(0.95) == (0, math.inf)
    assert math.isfinite(total.interval(0.8)[1])


@pytest.mark.parametrize("method", METHOD_NAMES)
@pytest.mark.parametrize("past", [3, 6])
def test_exploded_items_give_no_nan(method, past):
    total = forecast_of(train(history(past), method), Plan("", [sized(1e200), sized(0), sized(-5), ITEM]))
    low, high = total.interval(0.5)
    assert 0 <= low <= total.median <= high and math.isfinite(total.median)
    assert np.isfinite([*total.curve.values()]).all()


def test_names_the_item_that_leaves_the_total_unbounded():
    model = train(history(12), "kernel-ridge", settings={"kernel": "linear", "ridge": 1e-6})
    total = estimated(model, Plan("", [ITEM, sized(1e30, "Moonshot")]))
    assert math.isinf(total.ends[1])
    assert total.notices[0].message.startswith("Moonshot: This project is too unlike")


def test_more_error_is_shared_with_few_projects_or_good_and_bad_years():
    steady = dated_projects(80, seed=1)
    waves = steady.assign(Effort=steady.Effort * np.exp(0.5 * np.sin(np.arange(80) / 5)))
    calm, wavy, few = (
        estimated(train(each), Plan("", [sized(size) for size in range(150, 650, 50)])).shared_error
        for each in (dated_history(steady), dated_history(waves), history(8))
    )
    assert calm < 0.05 < 0.1 < few
    assert wavy > 3 * calm


def test_the_total_of_items_that_are_all_alike_holds_too():
    held = []
    for seed in range(100):
        new = projects(30, seed + 1000).assign(Size=700.0, Complexity="high", Platform="Web")
        actual = 12 * 700**0.95 * np.exp(0.7 + np.random.default_rng(seed + 2000).normal(0, 0.3, 30)).sum()
        low, high = train(history(20, seed)).estimate(new).total().interval(0.8)
        held.append(low <= actual <= high)
    assert 0.72 <= np.mean(held) <= 0.93


def test_refuses_an_empty_plan_and_an_impossible_share(model):
    with pytest.raises(SeedeskError, match="Add a line"):
        forecast_of(model, Plan())
    with pytest.raises(SeedeskError, match="between 0 and 1"):
        model.estimate(projects(2)).total(20)
