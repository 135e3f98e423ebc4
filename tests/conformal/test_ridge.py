"""The closed form against the paper's own procedure: refit with each candidate effort, and count scores."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seedesk.conformal.ranks import projects_needed, rank, supports
from seedesk.conformal.ridge import RidgeConformal, hull_by_rank


def rbf(a, b, gamma):
    return np.exp(-((a[:, None] - b[None]) ** 2).sum(axis=2) / (2 * gamma**2))


def accepted(kernel, y, ridge, candidates, level):
    """Equations 2, 4 and 10, where `kernel` has the new project last."""
    residual_maker = np.eye(len(kernel)) - np.linalg.solve(kernel + ridge * np.eye(len(kernel)), kernel)
    scores = np.abs(np.column_stack([np.tile(y, (len(candidates), 1)), candidates]) @ residual_maker)
    at_least = (scores >= scores[:, -1:]).sum(axis=1)
    return np.array([Fraction(int(c), len(kernel)) > 1 - Fraction(str(level)) for c in at_least])


@pytest.mark.parametrize(
    ("kind", "ridge", "reach"), [("rbf", 0.05, 1), ("rbf", 0.001, 1), ("rbf", 0.001, 4), ("linear", 0.05, 6)]
)
@pytest.mark.parametrize("n", [4, 9, 25])
def test_ranges_are_the_hull_of_what_refitting_accepts(kind, ridge, reach, n):
    rng = np.random.default_rng(n)
    past, new = rng.random((n, 3)), rng.random((4, 3)) * reach
    y = 5 + past @ [2, 1, 0.5] + rng.normal(0, 0.3, n)
    everything = np.vstack([past, new])
    kernel = rbf(everything, everything, 2.0) if kind == "rbf" else everything @ everything.T
    ranges = RidgeConformal(kernel[:n, :n], y, ridge).ranges(kernel[n:, :n], kernel.diagonal()[n:])
    for i in range(len(new)):
        rows = [*range(n), n + i]
        for level in (0.5, 0.8, 0.9, 0.95):
            low, high = (end[i] for end in ranges.bounds(level))
            inside = [max(low, -1e7) + 1e-7, min(high, 1e7) - 1e-7]
            steps = np.geomspace(1e-6, 1e6, 400)
            outside = np.r_[low - steps, high + steps]
            outside = outside[np.isfinite(outside)]
            assert accepted(kernel[np.ix_(rows, rows)], y, ridge, np.array(inside), level).all()
            assert not accepted(kernel[np.ix_(rows, rows)], y, ridge, outside, level).any()


@given(st.lists(st.tuples(st.integers(-3, 3), st.integers(-5, 5)), min_size=1, max_size=6))
def test_hull_with_ties_zeros_and_slopes_of_exactly_one(pairs):
    alpha, v = np.array([a for a, _ in pairs], float), np.array([b / 2 for _, b in pairs])
    below, above = hull_by_rank(alpha, v[None])
    u = np.r_[np.arange(0, 8 * 420) / 420, 1e6]  # every crossing is a multiple of 1/420
    for reach, sign in ((below[0], -1), (above[0], 1)):
        counts = (np.abs(alpha - np.outer(sign * u, v)) >= u[:, None] - 1e-9).sum(axis=1)
        furthest = [u[counts >= needed].max() for needed in range(len(v), 0, -1)]
        assert reach == pytest.approx([np.inf if end == 1e6 else end for end in furthest])


@pytest.mark.parametrize(("level", "needed"), [(0.5, 1), (0.8, 4), (0.9, 9), (0.95, 19), (0.99, 99)])
def test_a_level_needs_a_whole_number_of_projects(level, needed):
    assert projects_needed(level) == needed
    assert supports(level, needed)
    assert not supports(level, needed - 1)


def test_ranks_ignore_rounding_in_the_level():
    assert rank(0.9, 19) == 18
    assert rank(1 - 0.2, 4) == rank(0.1 + 0.7, 4) == 4
    assert rank(0.55, 99) == 55
