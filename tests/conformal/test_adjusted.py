import numpy as np
import pytest
from scipy import stats

from seedesk.conformal.adjusted import cross_faded, widened
from seedesk.conformal.folds import stable_shuffle
from seedesk.conformal.ranges import by_rank


def normal(median, sd, scores=999):
    reach = np.outer(sd, stats.halfnorm.ppf(np.arange(1, scores + 1) / (scores + 1)))
    return by_rank(np.array(median, dtype=float), reach.shape[1], lambda k: reach[:, k - 1])


def test_widening_normal_ranges_adds_the_variances():
    low, high = widened(normal([1], [0.3]), 0.4).bounds(0.8)
    assert [*low, *high] == pytest.approx(stats.norm.interval(0.8, 1, 0.5))


def test_a_cross_fade_that_keeps_the_guarantee_moves_smoothly_and_always_contains_one_of_its_ranges():
    rng = np.random.default_rng(0)
    first, second = (normal(rng.normal(0, 0.3, 50), rng.uniform(0.2, 1, 50)) for _ in range(2))
    path = [np.array(first.bounds(0.8))]
    for share in np.linspace(0.01, 0.99, 99):
        low, high = cross_faded(first, second, share, keep_guarantee=True).bounds(0.8)
        inner_low, inner_high = (first if share < 0.5 else second).bounds(0.8)
        assert (low <= inner_low + 1e-12).all() and (high >= inner_high - 1e-12).all()
        path.append([low, high])
    assert np.abs(np.diff([*path, second.bounds(0.8)], axis=0)).max() < 0.05


@pytest.mark.parametrize("keep_guarantee", [False, True])
@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
def test_a_cross_fade_of_unbounded_ranges_is_unbounded(share, keep_guarantee):
    faded = cross_faded(normal([0], [1], 4), normal([0], [1], 9), share, keep_guarantee)
    assert np.ravel(faded.bounds(0.95)).tolist() == [-np.inf, np.inf]


def test_one_more_row_leaves_the_shuffle_of_the_others_and_so_does_another_unit():
    values = np.random.default_rng(0).normal(size=300)
    longer = stable_shuffle(np.append(values, 0.1))
    assert (
        longer[longer < 300].tolist()
        == stable_shuffle(values).tolist()
        == stable_shuffle(values + 3).tolist()
    )


def test_the_shuffle_spreads_equal_values_and_ignores_their_size():
    values = np.repeat(np.arange(5.0), 400)
    assert np.bincount(values[stable_shuffle(values)[:500]].astype(int)) == pytest.approx([100] * 5, abs=25)
