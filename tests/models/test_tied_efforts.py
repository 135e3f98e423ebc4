"""Ranges through the public interface, on histories where most efforts tie."""

import pandas as pd
import pytest

import seedesk
from seedesk.learners.registry import METHOD_NAMES


@pytest.mark.parametrize("method", METHOD_NAMES)
def test_two_point_tasks_that_mostly_take_two_hours_get_a_range_that_holds_two(shared, method):
    model = seedesk.train(seedesk.read_history(shared / "cases/tied-efforts.csv"), method)
    (low,), (high,) = model.estimate(pd.DataFrame({"Story points": [2]})).interval(0.8)
    assert low <= 2 <= high


@pytest.mark.parametrize("method", ["recommended", "linear"])
def test_estimates_that_are_mostly_exact_are_held(shared, method):
    table = pd.read_csv(shared / "cases/estimates-mostly-exact.csv")
    held = 0
    for row, effort in enumerate(table["Effort (hours)"]):
        model = seedesk.train(seedesk.read_history(table.drop(index=row)), method)
        (low,), (high,) = model.estimate(table.iloc[[row], :1]).interval(0.8)
        held += low <= effort <= high
    assert held >= (27 if method == "recommended" else 24)
