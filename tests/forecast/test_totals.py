import math

import numpy as np
import pytest

from seedesk import SeedeskError, read_history, train
from seedesk.forecast.drawn import Drawn
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.simulation import simulate
from seedesk.forecast.totals import in_total
from seedesk.learners.registry import METHOD_NAMES
from seedesk.models.calibrated import Calibrated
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
    total = Drawn(simulate(*in_total(model, result.projects.table.iloc[[0, 0]], both), 0).sum(axis=0))
    assert readings(total) == pytest.approx(readings(result.total()), rel=0.01)


@pytest.mark.parametrize("seed", range(4))
def test_the_total_of_one_row_is_that_row_whatever_it_lacks_or_has_spent(seed):
    model, row = train(dated_history(dated_projects(15 + 30 * seed, seed=seed))), projects(1, seed + 50)
    for new, spent in ((row, 0), (row.assign(Size=np.nan), 0), (row, row.Effort[0])):
        result = model.estimate(new, spent=[spent])
        assert readings(result.total())[:4] == pytest.approx(readings(result.row(0))[:4])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("count", "by_a_row", "by_a_cell"), [(20, 0.15, 0.35), (60, 0.05, 0.2)])
def test_no_one_row_or_cell_decides_a_total(count, by_a_row, by_a_cell, seed):
    def logs(table):
        return np.log(readings(train(dated_history(table)).estimate(projects(10, 99)).total()))

    longer = dated_projects(count + 1, seed=seed)
    before = logs(longer[:count])
    assert logs(longer) == pytest.approx(before, abs=by_a_row)
    for column in ("Effort", "Size"):
        mistyped = longer[:count].copy()
        mistyped.loc[count - 1 - seed % 3 * count // 3, column] *= (100, 0.01)[seed % 2]
        assert logs(mistyped) == pytest.approx(before, abs=by_a_cell)


def test_useless_columns_do_not_raise_a_total():
    def total(noisy, seed):
        noise = np.random.default_rng(seed).lognormal(0, 0.5, (40, noisy))
        table = projects(40, seed)[["Size", "Effort"]].assign(**{f"x{j}": noise[:, j] for j in range(noisy)})
        history = read_history(table[:20], effort="Effort", numeric=list(table.columns.drop("Effort")))
        result = train(history).estimate(table[20:])
        return result.total().median / result.median.sum()

    assert np.mean([total(80, seed) / total(0, seed) for seed in range(4)]) < 1.08


@pytest.mark.parametrize("method", ["recommended", "linear"])
def test_an_edited_plan_has_the_figures_of_one_that_was_typed_afresh(method):
    model, new = train(history(40), method), projects(60, seed=5)
    items = [*items_of(new.Project, new, model.history)]
    forecast_of(model, Plan("", items))
    edited = Plan("", [sized(77), Item("", {"Complexity": "high"}), *items[:2:-1]])
    reused, afresh = estimated(model, edited), estimated(train(history(40), method), edited)
    assert readings(reused.effort) == pytest.approx(readings(afresh.effort))
    assert np.allclose(*([line.median for line in each.lines] for each in (reused, afresh)))


def test_a_total_does_not_work_out_its_rows_again(model, monkeypatch):
    result = model.estimate(projects(50, seed=5))
    monkeypatch.setattr(Calibrated, "ranges", None)
    assert result.total().median > result.median.sum()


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
    assert total.expected == pytest.approx(past.Effort.sum(), rel=0.04)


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
