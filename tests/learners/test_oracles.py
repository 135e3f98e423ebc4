"""Each learner against an independent implementation, or against what its definition demands."""

import numpy as np
import pytest
from sklearn.linear_model import ARDRegression, LinearRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

from seedesk.conformal.jackknife import JackknifePlus
from seedesk.learners import kernel_ridge, neighbours, relevance_vectors, support_vectors, tree
from seedesk.learners.atlm import LeastSkewed
from seedesk.learners.features import Features
from seedesk.learners.kernels import leave_one_out_errors
from seedesk.learners.registry import method_named
from seedesk.learners.tuning import GridLearner, combinations
from seedesk.models.calibrating import calibrate
from seedesk.models.choice import ModelChoice
from tests.samples import ordinary, sample_of, wide

RNG = np.random.default_rng(0)
X, NEW = RNG.normal(size=(40, 3)), RNG.normal(size=(25, 3))
Y = 6 + X @ [1, 0.4, 0] + RNG.normal(0, 0.3, 40)


@pytest.mark.parametrize("past", [ordinary(30), wide(6, 20)], ids=["long", "wide"])
def test_linear_is_least_squares(past):
    features = Features(past.drivers, "standard")
    new = past.drivers.take([0, 1, 2])
    new.numeric[:] *= 1.7
    expected = LinearRegression().fit(features(past.drivers), past.log_effort).predict(features(new))
    assert method_named("linear").fit(past, {}).predict(new) == pytest.approx(expected)


def test_the_closed_form_jackknife_equals_refitting_even_with_a_lone_category():
    past, new = ordinary(25), ordinary(10, seed=5).drivers
    past.drivers.categorical[:] = np.array([[2], *[[0], [1]] * 12])
    fit, rows = method_named("linear").fit, np.arange(25)
    refits = [fit(past.take(rows != row), {}) for row in rows]
    residuals = past.log_effort - np.diag([refit.predict(past.drivers) for refit in refits])
    by_fold = np.column_stack([refit.predict(new) for refit in refits])
    expected = JackknifePlus(residuals, rows).ranges(fit(past, {}).predict(new), by_fold)
    predictor = calibrate(past, ModelChoice("linear"))
    assert predictor.residuals == pytest.approx(residuals)
    assert np.array(predictor.ranges(new).bounds(0.8)) == pytest.approx(np.array(expected.bounds(0.8)))


@pytest.mark.parametrize("name", ["linear", "atlm"])
def test_least_squares_on_a_short_history_warns_and_gives_wide_finite_ranges(name):
    both = wide(60, 9)
    short, long = (calibrate(both.take(slice(n)), ModelChoice(name)) for n in (11, 50))
    assert [notice.code for notice in short.notices] == ["unstable-fit"] and not long.notices
    widths = [
        np.ptp(each.ranges(both.drivers.take(slice(50, 60))).bounds(0.8), axis=0) for each in (short, long)
    ]
    assert np.isfinite(widths).all() and np.median(widths[0]) > 2 * np.median(widths[1])


def test_atlm_picks_the_least_skewed_scale():
    even = np.linspace(1, 9, 30)
    columns = np.column_stack([np.exp(even), even**2, even, -np.exp(even)])
    assert LeastSkewed(columns)(columns) == pytest.approx(np.column_stack([even, even, even, -np.exp(even)]))


def test_neighbours_give_the_median_of_the_nearest():
    nearest = NearestNeighbors(n_neighbors=5).fit(X).kneighbors(NEW, return_distance=False)
    expected = np.column_stack([np.median(Y[nearest[:, :k]], axis=1) for k in (1, 2, 3, 5)])
    assert neighbours.fit_grid(X, Y, combinations({"k": (1, 2, 3, 5)}))(NEW) == pytest.approx(expected)


def test_neighbours_that_tie_all_count():
    x, y = np.array([[0.0], [0], [0], [5]]), np.array([1.0, 9, 2, 50])
    assert neighbours.fit_grid(x, y, [{"k": 1}, {"k": 99}])(x[:1]).tolist() == [[2, 5.5]]


def test_a_tree_cut_back_equals_one_grown_to_that_depth():
    grid = combinations({"depth": (1, 2, 4), "leaf": (1, 4), "stopping_error": (0,)})
    grown = [DecisionTreeRegressor(max_depth=s["depth"], min_samples_leaf=s["leaf"]) for s in grid]
    expected = np.column_stack([each.fit(X[:, :1], Y).predict(NEW[:, :1]) for each in grown])
    assert tree.fit_grid(X[:, :1], Y, grid)(NEW[:, :1]) == pytest.approx(expected)


def test_a_tree_stops_where_little_error_is_left():
    x, y = np.arange(4.0)[:, None], np.array([0, 0.2, 10, 10.2])
    grid = combinations({"depth": (tree.UNLIMITED,), "leaf": (1,), "stopping_error": (0.0001, 0.01)})
    assert pytest.approx(np.array([y, [0.1, 0.1, 10.1, 10.1]])) == tree.fit_grid(x, y, grid)(x).T


@pytest.mark.parametrize("rows", [2, 40])
def test_support_vectors_find_the_slopes_of_libsvm_and_no_worse_an_intercept(rows):
    x, y = X[:rows], Y[:rows]
    grid = combinations({"C": (0.01, 1, 10), "epsilon": (0, 0.3, 1)})
    predictions = support_vectors.fit_grid(x, y, grid)
    for settings, new, fitted in zip(grid, predictions(NEW).T, predictions(x).T, strict=True):
        oracle = SVR(kernel="linear", tol=1e-8, **settings).fit(x, y)
        # Where no project lies on the tube's edge, a span of intercepts is equally good.
        assert np.ptp(new - oracle.predict(NEW)) < 2e-3
        ours, theirs = (
            np.maximum(abs(y - p) - settings["epsilon"], 0).sum() for p in (fitted, oracle.predict(x))
        )
        assert ours == pytest.approx(theirs, abs=2e-3)


def test_relevance_vectors_find_the_weights_of_ard_regression():
    rng = np.random.default_rng(1)
    design = rng.normal(size=(80, 12))
    y = design[:, :3] @ [1, -0.7, 0.5] + rng.normal(0, 0.3, 80)
    oracle = ARDRegression(fit_intercept=False, tol=1e-8, max_iter=2000).fit(design, y)
    assert relevance_vectors.sparse_weights(design, y) == pytest.approx(oracle.coef_, abs=0.01)


def test_relevance_vectors_trace_a_curve_with_a_few_projects():
    x = np.linspace(-3, 3, 100)[:, None]
    y = np.sinc(x[:, 0]) + np.random.default_rng(0).normal(0, 0.1, 100)
    assert np.abs(relevance_vectors.fit_grid(x, y, [{"width": 0.6}])(x) - np.sinc(x)).mean() < 0.04
    assert np.count_nonzero(relevance_vectors.sparse_weights(rbf_kernel(x, gamma=1 / 0.72), y)) <= 15


def test_leave_one_out_errors_equal_refitting():
    kernel = rbf_kernel(X, gamma=0.1)
    misses = []
    for row in range(40):
        kept = np.arange(40) != row
        misses.append(
            Y[row] - kernel[row, kept] @ np.linalg.solve(kernel[kept][:, kept] + 0.1 * np.eye(39), Y[kept])
        )
    assert leave_one_out_errors(kernel[None], Y, [0.1])[0, 0] == pytest.approx(np.abs(misses).mean())


def test_automatic_kernel_ridge_tunes_what_is_asked_and_gives_up_the_guarantee():
    past = ordinary(40, noise=0.02)
    assert kernel_ridge.tune(past, {"ridge": "auto"}) == {"kernel": "rbf", "gamma": 5, "ridge": 0.001}
    fixed, tuned = (
        calibrate(past, ModelChoice("kernel-ridge", s)) for s in ({}, {"gamma": "auto", "ridge": "auto"})
    )
    assert fixed.guaranteed and not tuned.guaranteed
    assert np.abs(tuned.residuals).mean() < np.abs(fixed.residuals).mean()


def test_tuning_scores_only_real_rows_and_keeps_a_given_setting():
    def constant(x, y, candidates):
        return lambda new: np.tile([settings["at"] for settings in candidates], (len(new), 1))

    sample = sample_of([1.0] * 4 + [9.0] * 8, identifiers=[0, 1, 2, 3] * 3)
    learner = GridLearner(constant, lambda rows: {"at": (9, 1), "other": (0, 1)})
    assert learner.tune(sample, {"other": 7}) == {"at": 1, "other": 7}


def test_productivity_picks_the_size_that_fits_and_falls_back_on_the_median():
    size = np.array([10.0, 20, 40, 80, 160])
    fitted = method_named("productivity").fit(sample_of(np.log(3 * size), [[5, 1, 9, 2, 7], size]), {})
    new = sample_of([0, 0, 0], [[1, 1, 1], [1000, np.nan, 0]]).drivers
    assert np.exp(fitted.predict(new)) == pytest.approx([3000, 120, 120])
