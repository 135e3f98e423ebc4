"""The closed forms against refitting with dense matrices, and the sweep against a fine search."""

import numpy as np
import pytest

from seedesk.conformal.covariances import PriorCovariances, SolvedInRows, SolvedInTerms
from seedesk.conformal.mixture import ExtendedMixture, LinearMixture
from seedesk.conformal.skewed_scores import lopsided_scores, row_median
from seedesk.conformal.sweep import candidates, ranked, swept_ranges

NO_OFFSET = np.zeros(1)


def problem(rows, seed=0, models=5):
    rng = np.random.default_rng(seed)
    terms = np.column_stack([np.ones(rows), rng.normal(size=(rows, 3))])
    targets = terms @ [0.3, 1, -0.5, 0] + rng.normal(0, 0.4, rows)
    half = rng.normal(0, 0.3, (models, 4, 4))
    covariance = PriorCovariances(np.tile([100.0, 0, 0, 0], (models, 1)), half)
    return terms, targets, rng.normal(0, 0.5, (models, 4)), covariance, rng.uniform(0.1, 0.5, (models, rows))


def without_last(terms, targets, mean, covariance, noise):
    """The errors and precisions with the last row added, as a function of a centre and steps from it."""
    mixture = LinearMixture(terms[:-1], targets[:-1], mean, covariance, noise[:, :-1])
    return lambda *where: ExtendedMixture(mixture).errors(terms[-1:], noise[:, -1:], *where)[1:]


@pytest.mark.parametrize(("rows", "tempering"), [(4, 1.326352), (8, 1), (15, 0.793701), (57, 0.5)])
def test_adding_a_row_gives_the_errors_of_a_dense_fit_on_all_rows(rows, tempering):
    """The evidence is tempered by ∛(7/n) for n past rows, so only with seven is it the plain posterior."""
    terms, targets, mean, covariance, noise = given = problem(rows)
    errors, precision = without_last(*given)(targets[-1:], NO_OFFSET)

    kernels = terms @ (covariance.shared @ covariance.shared.mT + np.diag([100, 0, 0, 0])) @ terms.T + noise[
        :, None
    ] * np.eye(rows)
    inverses, surprise = np.linalg.inv(kernels), targets - mean @ terms.T
    alpha = np.matvec(inverses, surprise)
    weights = np.linalg.det(kernels) ** -0.5 * (2 + np.vecdot(surprise, alpha)) ** (-(2 + rows - 1) / 2)
    weights **= tempering
    pooled = weights @ inverses.diagonal(axis1=1, axis2=2)
    tolerance = 1e-5 if rows <= 20 else 2e-3  # on many rows the models share their average gain
    assert errors[0, 0] == pytest.approx(weights @ alpha / pooled, abs=tolerance)
    assert precision[0, 0] == pytest.approx(pooled / pooled[-1], rel=tolerance)


@pytest.mark.parametrize("solved", [SolvedInRows, SolvedInTerms])
def test_either_way_of_solving_gives_the_dense_posterior(solved):
    rng = np.random.default_rng(0)
    terms, new, noise = rng.normal(size=(6, 9)), rng.normal(size=(3, 9)), rng.uniform(0.05, 0.5, (2, 6))
    own, shared, weights = rng.uniform(0.01, 1, (2, 9)), rng.normal(size=(2, 9, 3)), np.array([0.3, 0.7])
    terms[:, 0], new[:, 0], own[:, 0] = 1, 1, 1e6
    prior = own[:, None] * np.eye(9) + shared @ shared.mT
    dense = np.linalg.inv(np.linalg.inv(prior) + (terms.T / noise[:, None]) @ terms)
    posterior = solved(PriorCovariances(own, shared), terms, noise)
    assert posterior.variances(new, [0, 1]) == pytest.approx(np.vecdot(new @ dense, new))
    assert posterior.average(weights) == pytest.approx(np.tensordot(weights, dense, 1), abs=1e-7)
    assert posterior.gain == pytest.approx(dense @ (terms.T / noise[:, None]), abs=1e-7)


def test_no_row_is_special():
    terms, targets, mean, covariance, noise = given = problem(20)
    order = np.roll(np.arange(20), 5)
    first, _ = without_last(*given)(targets[-1:], NO_OFFSET)
    moved = without_last(terms[order], targets[order], mean, covariance, noise[:, order])
    assert moved(targets[order][-1:], NO_OFFSET)[0][0, 0] == pytest.approx(first[0, 0][order], abs=1e-5)


def test_held_out_errors_match_refitting_without_the_row():
    terms, targets, mean, covariance, noise = problem(12, models=1)
    errors = LinearMixture(terms, targets, mean, covariance, noise).robust().errors
    for row in range(12):
        rest = np.arange(12) != row
        refitted = LinearMixture(terms[rest], targets[rest], mean, covariance, noise[:, rest])
        assert errors[row] == pytest.approx(targets[row] - terms[row] @ refitted.coefficients[0], abs=0.02)


@pytest.mark.parametrize(("rows", "tolerance"), [(6, 0.02), (11, 0.005), (21, 0.01), (41, 0.005)])
def test_the_sweep_finds_the_ends_that_a_fine_search_finds(rows, tolerance):
    misses = []
    for seed in range(10):
        given = problem(rows, seed)
        extended = without_last(*given)

        def scores(offsets, extended=extended, centre=given[0][-1:] @ [0.3, 1, -0.5, 0]):
            errors, precision = extended(centre, offsets)
            return lopsided_scores(errors, np.sqrt(precision))

        found = np.ravel(
            swept_ranges(np.zeros(1), np.ones(1), ranked(scores(candidates(rows - 1)))).bounds(0.8)
        )
        fine = np.linspace(-15, 15, 6001)
        size = np.abs(scores(fine)[0])
        k = int(np.ceil(0.8 * rows))
        inside = fine[size[:, -1] <= np.sort(size[:, :-1])[:, k - 1]]
        misses.extend(np.abs(found - [min(inside[0], 0), max(inside[-1], 0)]) / np.ptp(inside))
    assert np.mean(misses) < tolerance


def test_a_candidate_that_always_conforms_has_no_bound():
    offsets = candidates(2)
    scores = np.stack([2 * np.abs(offsets) + 1, np.ones_like(offsets), offsets], axis=1)[None]
    ranges = swept_ranges(np.zeros(1), np.ones(1), ranked(scores))
    assert np.ravel(ranges.bounds(0.3)) == pytest.approx([-1, 1])
    assert np.ravel(ranges.bounds(0.6)).tolist() == [-np.inf, np.inf]


@pytest.mark.parametrize("length", [1, 4, 7])
def test_the_middle_is_the_median(length):
    values = np.random.default_rng(0).normal(size=(3, length))
    assert row_median(values) == pytest.approx(np.median(values, axis=1, keepdims=True))
