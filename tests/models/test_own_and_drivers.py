import numpy as np
import pytest

import seedesk
from seedesk.history.columns import Column, Kind, Role
from tests.histories import COLUMNS, history_of, projects

WITH_OWN = [*COLUMNS, Column("Own", Kind.NUMERIC, Role.OWN_ESTIMATE)]


def estimated(count, seed=0, given=1.0):
    """The estimator is usually within 10%, far better than the drivers."""
    rng, table = np.random.default_rng([seed, 1]), projects(count, seed)
    return table.assign(
        Own=(table.Effort * np.exp(rng.normal(0, 0.1, count))).where(rng.random(count) < given)
    )


def figures(model, table):
    result = model.estimate(table)
    return np.array([result.median, *result.interval(0.8)])


@pytest.mark.parametrize("count", [12, 300, 900])
def test_with_the_own_estimate_blank_it_says_what_a_model_of_the_drivers_alone_says(count):
    past, new = estimated(count), estimated(20, seed=1, given=0.5)
    blank = new.Own.isna().to_numpy()
    mixed = figures(seedesk.train(history_of(past, WITH_OWN)), new)
    assert mixed[:, blank] == pytest.approx(figures(seedesk.train(history_of(past)), new[blank]))


@pytest.mark.parametrize("count", [20, 60, 900])
def test_more_scope_under_the_same_own_estimate_raises_the_estimate_and_widens_its_range(count):
    model, new = seedesk.train(history_of(estimated(count), WITH_OWN)), projects(1, seed=1)
    new = new.assign(Own=model.estimate(new).median).iloc[[0] * 4]
    median, low, high = figures(model, new.assign(Size=new.Size * [1, 2, 4, 8]))
    assert (np.diff(median) > 0).all() and median[2] > 1.1 * median[0]
    assert (high / low)[2] > 1.4 * (high / low)[0]


@pytest.mark.parametrize(("count", "given"), [(60, 1), (900, 1), (900, 0.3), (3000, 0.02)])
def test_ranges_hold_with_an_own_estimate_and_without(count, given):
    model, new = seedesk.train(history_of(estimated(count, given=given), WITH_OWN)), estimated(1000, 1, 0.5)
    median, low, high = figures(model, new)
    held, own = (low <= new.Effort) & (new.Effort <= high), new.Own.notna()
    assert 0.72 < held[own].mean() < 0.9 and 0.72 < held[~own].mean() < 0.88
    assert np.abs(np.log(median / new.Effort))[own].mean() < 0.095
    assert model.supports(0.95)


@pytest.mark.parametrize("count", [100, 900])
def test_where_many_efforts_are_booked_as_estimated_the_median_is_the_own_estimate(count):
    rng, table = np.random.default_rng(7), projects(count + 100)
    table["Own"] = table.Effort
    table["Effort"] *= np.exp(rng.normal(0, 0.7, len(table)) * (rng.random(len(table)) < 0.6))
    medians = seedesk.train(history_of(table[:count], WITH_OWN)).estimate(table[count:]).median
    assert np.isclose(medians, table.Own[count:], rtol=1e-9).mean() > 0.6
