import math

import numpy as np
import pytest

from seedesk.conformal.folds import fold_numbers
from seedesk.conformal.jackknife import MOST_RANKED, JackknifePlus


@pytest.mark.parametrize("n", [4, 9, 19, 60, MOST_RANKED + 500])
@pytest.mark.parametrize("percent", [1, 50, 80, 90, 95])
def test_the_ends_are_the_order_statistics_of_the_paper(n, percent):
    rng = np.random.default_rng(n)
    residuals, fold_of = rng.normal(size=n).round(1), np.arange(n) % 10
    median, by_fold = rng.normal(size=7), rng.normal(size=(7, min(n, 10)))
    low, high = JackknifePlus(residuals, fold_of).ranges(median, by_fold).bounds(percent / 100)
    k = math.ceil(percent * (n + 1) / 100)
    if k > n:
        assert (low == -np.inf).all() and (high == np.inf).all()
        return
    lows, highs = np.sort(by_fold[:, fold_of] - abs(residuals)), np.sort(by_fold[:, fold_of] + abs(residuals))
    assert low == pytest.approx(np.minimum(lows[:, n - k], median), abs=1e-9)
    assert high == pytest.approx(np.maximum(highs[:, k - 1], median), abs=1e-9)


def test_folds_keep_groups_whole_and_are_even():
    groups = np.arange(90) // 2 * 7
    fold_of = fold_numbers(groups, 10, seed=3)
    assert (fold_of[::2] == fold_of[1::2]).all()
    assert set(np.bincount(fold_of)) == {8, 10}
    assert sorted(fold_numbers(np.arange(4), 10)) == [0, 1, 2, 3]
