"""Totals on generated trackers, whose true means and group effects are known."""

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk import read_history, train
from seedesk.plans.plan import Plan
from seedesk.plans.reading import lines_of
from tests.bidding import estimated


def tasks(count, seed, epics=30, epic_sd=0.0, prefix="E"):
    """Small tasks have wild ratios and large ones tame ratios. Column Mean is the true mean effort."""
    rng = np.random.default_rng(seed)
    estimate = np.exp(rng.normal(1.5, 1.2, count)).round(1) + 0.1
    spread = np.clip(1.1 - 0.2 * np.log(estimate), 0.25, 1.3)
    epic = rng.integers(epics, size=count)
    median = estimate * np.exp(rng.normal(0, epic_sd, epics)[epic])
    return pd.DataFrame(
        {
            "Estimate": estimate,
            "Epic": [f"{prefix}{number}" for number in epic],
            "Done": pd.date_range("2020-01-01", periods=count, freq="D"),
            "Hours": median * np.exp(spread * rng.normal(size=count)),
            "Mean": median * np.exp(spread**2 / 2),
        }
    )


def trained(table, **options):
    roles = {"effort": "Hours", "own_estimate": "Estimate", "group": "Epic", "date": "Done"}
    return train(read_history(table.drop(columns="Mean"), **roles), **options)


def total(model, table):
    return model.estimate(table[["Estimate", "Epic"]]).total()


def width(forecast):
    low, high = forecast.interval(0.8)
    return np.log(high / low)


@pytest.fixture(scope="module")
def model():
    return trained(tasks(1500, 0))


@pytest.mark.parametrize("method", ["recommended", "linear"])
def test_totals_of_small_and_of_large_tasks_are_right_on_average(method):
    new, models = tasks(600, 99), [trained(tasks(1000, seed), method=method) for seed in range(4)]
    for part in (new[new.Estimate < 3], new[new.Estimate > 15], new):
        expected = np.mean([total(model, part).expected for model in models])
        assert expected == pytest.approx(part.Mean.sum(), rel=0.08)


def test_a_large_task_carries_more_risk_than_any_small_one(model):
    plan = pd.DataFrame({"Estimate": [158, *[2] * 30], "Epic": ["E1", "Unseen", None, *["E2"] * 28]})
    items = lines_of(model.estimate(plan).projects, model.history)
    shares = [line.risk_share for line in estimated(model, Plan("", items)).lines]
    assert shares[0] > 10 * max(shares[1:])


@pytest.mark.parametrize("seed", range(3))
def test_shares_of_risk_add_up_and_follow_size(model, seed):
    plan = tasks(80, 200 + seed)[["Estimate", "Epic"]]
    items = lines_of(model.estimate(plan).projects, model.history)
    shares = np.array([line.risk_share for line in estimated(model, Plan("", items)).lines])
    sizes = plan.Estimate.to_numpy()
    assert shares.sum() == pytest.approx(1) and shares.min() >= 0
    assert (shares[:, None] > shares)[sizes[:, None] > 5 * sizes].mean() > 0.99


def test_new_rows_of_a_known_group_share_its_effect():
    past, new = tasks(1500, 0, epics=10, epic_sd=0.4), tasks(100, 1)
    model, ratios = trained(past), past.groupby("Epic").Mean.sum() / past.groupby("Epic").Estimate.sum()
    dear, cheap = (total(model, new.assign(Epic=epic)).median for epic in (ratios.idxmax(), ratios.idxmin()))
    assert (ratios.max() / ratios.min()) ** 0.6 < dear / cheap < 1.1 * ratios.max() / ratios.min()


def test_an_unseen_group_is_as_uncertain_as_past_groups_were_different(model):
    varied, new = trained(tasks(1500, 0, epic_sd=0.4)), tasks(200, 1, epics=50, prefix="New")
    one_group = width(total(varied, new.assign(Epic="New")))
    assert one_group == pytest.approx(2 * 1.28 * 0.4, rel=0.25)
    assert one_group > 1.8 * width(total(varied, new))
    assert one_group > 1.8 * width(total(model, new.assign(Epic="New")))


def test_totals_of_unseen_groups_hold():
    held = []
    for seed in range(6):
        model = trained(tasks(1000, seed, epic_sd=0.3))
        for _, epic in tasks(1200, 100 + seed, epics=20, epic_sd=0.3, prefix="New").groupby("Epic"):
            low, high = total(model, epic).interval(0.8)
            held.append(low <= epic.Hours.sum() <= high)
    assert 0.72 <= np.mean(held) <= 0.92


def test_a_total_follows_a_lasting_change(model):
    past, new = tasks(1500, 0), tasks(200, 1)
    past.loc[1300:, "Hours"] *= 0.6
    assert total(trained(past), new).median / total(model, new).median == pytest.approx(0.6, abs=0.06)


def test_a_change_that_the_user_names_widens_a_total_at_once(model):
    new, changed = tasks(200, 1), trained(tasks(1500, 0), changed_since="2025")
    assert width(total(changed, new)) > 1.5 * width(total(model, new))


@pytest.mark.parametrize("column", ["Hours", "Estimate"])
@pytest.mark.parametrize("row", [700, 1490, 1499])
def test_one_mistyped_cell_does_not_decide_a_total(model, column, row):
    past, new = tasks(1500, 0), tasks(200, 1)
    past.loc[row, column] *= 3600
    assert total(trained(past), new).interval(0.8) == pytest.approx(total(model, new).interval(0.8), rel=0.04)


def test_neither_the_order_of_the_history_nor_its_unit_matters():
    past, new = (
        tasks(400, 0).assign(Done=lambda table: table.Done.dt.to_period("M").dt.start_time),
        tasks(50, 1),
    )
    ends = total(trained(past), new).interval(0.8)
    assert total(trained(past.sample(frac=1, random_state=0)), new).interval(0.8) == pytest.approx(ends)
    in_days = [table.assign(Hours=table.Hours / 8, Estimate=table.Estimate / 8) for table in (past, new)]
    assert total(trained(in_days[0]), in_days[1]).interval(0.8) == pytest.approx(np.divide(ends, 8), rel=0.01)


def test_a_team_that_books_what_it_estimated_gets_the_sum_of_its_estimates_with_room_to_miss():
    past, new = tasks(300, 0), tasks(50, 1)
    result = total(trained(past.assign(Hours=past.Estimate)), new)
    low, high = result.interval(0.8)
    assert result.median == pytest.approx(new.Estimate.sum(), rel=0.05)
    assert low < new.Hours.sum() < high < 2 * result.median


def test_a_row_with_only_its_group_counts_in_the_total():
    past = pd.DataFrame({"Effort": [7.0, 8, 9] * 10, "Points": [1.0, 2, 3] * 10, "Epic": [*"ab"] * 15})
    model = seedesk.train(seedesk.read_history(past, effort="Effort", numeric=["Points"], group="Epic"))
    total = model.estimate(pd.DataFrame({"Points": [2, 2, 2, None], "Epic": "a"})).total()
    assert total.median == pytest.approx(32, rel=0.1)
