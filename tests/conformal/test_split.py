import numpy as np
import pytest

from seedesk.conformal.ranks import rank
from seedesk.conformal.split import signed_scores, split_ranges


@pytest.mark.parametrize("level", [0.5, 0.6, 0.8, 0.9, 0.95])
@pytest.mark.parametrize("count", [20, 41])
def test_of_any_errors_exactly_the_promised_number_lie_inside_the_range_of_the_others(level, count):
    rng = np.random.default_rng(count)
    errors, below, above = rng.normal(size=count), *rng.uniform(0.5, 2, (2, count))
    held = 0
    for new in np.eye(count, dtype=bool):
        scores = signed_scores(errors[~new], below[~new], above[~new])
        low, high = split_ranges(np.zeros(1), below[new], above[new], scores).bounds(level)
        held += low.item() <= errors[new].item() <= high.item()
    assert held == rank(level, count - 1)


def test_a_range_holds_the_median_and_is_unbounded_past_the_supported_level():
    ranges = split_ranges(np.array([10.0]), np.ones(1), np.array([2.0]), np.arange(1.0, 10))
    assert np.ravel(ranges.bounds(0.8)).tolist() == [10, 28]
    assert np.ravel(ranges.bounds(0.95)).tolist() == [-np.inf, np.inf]
