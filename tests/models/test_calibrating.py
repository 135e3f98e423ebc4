from dataclasses import replace

import numpy as np
import pytest

from seedesk import Augmentation, SeedeskError
from seedesk.common.progress import unwatched
from seedesk.learners.registry import method_named
from seedesk.models.augmenting import Augmenting
from seedesk.models.calibrating import calibrate
from seedesk.models.choice import ModelChoice
from seedesk.models.cross_validation import cross_validated
from tests.samples import ordinary, sample_of, wide

AUTOMATIC = Augmentation(automatic=True)


@pytest.mark.parametrize("route", ["always", "where_they_help"])
def test_no_project_is_predicted_by_a_fit_that_saw_it_its_namesake_or_a_copy_of_either(route):
    # The size tells the group, and with no variance a synthetic copy keeps it.
    identifiers = np.arange(24) // 2
    sample = sample_of(np.arange(24.0), [identifiers + 1.0], identifiers=identifiers)
    asked = []

    class Spy:
        def __init__(self, rows, settings):
            self.seen = set(rows.drivers.numeric[:, 0])

        def predict(self, new):
            asked.append(self.seen & set(new.numeric[:, 0]))
            return np.zeros(len(new))

    fit = getattr(
        Augmenting(replace(method_named("linear"), fit=Spy), {}, Augmentation(variance=0), 0), route
    )
    predictor = cross_validated(sample, fit, fit(sample, unwatched), 0, unwatched)
    assert len(asked) >= 10 and not any(asked)
    assert predictor.residuals.tolist() == sample.log_effort.tolist()


def test_one_neighbour_with_synthetic_projects_still_holds_its_level():
    held = []
    for seed in range(25):
        both = wide(220, 6, seed)
        predictor = calibrate(both.take(slice(20)), ModelChoice("knn", {"k": 1}, Augmentation(), seed))
        low, high = predictor.ranges(both.drivers).bounds(0.9)
        held.append(((low <= both.log_effort) & (both.log_effort <= high))[20:].mean())
    assert np.mean(held) > 0.89


def test_automatic_uses_them_where_they_help_and_says_so():
    past = wide(18, 15)
    predictor, manual = (
        calibrate(past, ModelChoice("linear", {}, each)) for each in (AUTOMATIC, Augmentation())
    )
    assert (
        predictor.notices[-1].code == "synthetic-used" and "cut the error by" in predictor.notices[-1].message
    )
    assert predictor.predict(past.drivers) == pytest.approx(manual.predict(past.drivers))


@pytest.mark.parametrize(
    ("projects", "why"), [(4, "needs 5 projects"), (60, "raised the error"), (600, "this long")]
)
def test_automatic_leaves_them_out_elsewhere_and_says_why(projects, why):
    past = ordinary(projects, noise=0.02)
    predictor, plain = (calibrate(past, ModelChoice("linear", {}, each)) for each in (AUTOMATIC, None))
    assert predictor.notices[-1].code == "synthetic-unused" and why in predictor.notices[-1].message
    assert predictor.ranges(past.drivers).median == pytest.approx(plain.predict(past.drivers))


def test_another_seed_gives_another_draw():
    past = ordinary(12)
    first, second = (calibrate(past, ModelChoice("linear", {}, Augmentation(), seed)) for seed in (0, 1))
    assert not np.allclose(first.predict(past.drivers), second.predict(past.drivers))


def test_progress_only_moves_forward():
    shares = []
    calibrate(ordinary(12), ModelChoice("knn", {}, AUTOMATIC), shares.append)
    assert (np.diff(shares) > -1e-12).all() and 0.9 < shares[-1] <= 1


def test_repeated_names_cost_kernel_ridge_its_guarantee_and_not_its_honesty():
    twice = ordinary(15).take(np.repeat(np.arange(15), 2))
    predictor = calibrate(twice, ModelChoice("kernel-ridge", {"gamma": 0.05, "ridge": 1e-6}))
    assert not predictor.guaranteed and np.abs(predictor.residuals).mean() > 0.2


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (ModelChoice("kernel-ridge", {}, Augmentation()), "Turn synthetic projects off"),
        (ModelChoice("knn", {"k": 0}), "whole number from 1"),
        (ModelChoice("linear", seed=-1), "seed"),
        (ModelChoice("linear", augmentation=True), "seedesk.Augmentation"),
    ],
)
def test_a_choice_that_cannot_work_is_refused_before_any_work(choice, message):
    with pytest.raises(SeedeskError, match=message):
        calibrate(wide(2500, 1), choice, lambda share: pytest.fail("work began"))


def test_a_category_with_thousands_of_values_is_refused_on_a_long_history():
    sample = sample_of(np.zeros(20_000), categorical=[np.arange(20_000) % 5000], levels=5000)
    with pytest.raises(SeedeskError, match="at most"):
        calibrate(sample, ModelChoice("linear"))
