"""The rules that every estimate keeps, through the public interface."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge

import seedesk
from seedesk.estimates.bands import bands, plottable
from seedesk.forecast import rows as batches
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import Sample
from seedesk.learners.kernel_ridge import KernelRidge as Ours
from seedesk.models import model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.wording.answers import range_sentence
from tests.bidding import estimated, forecast_of
from tests.histories import COLUMNS, LEVELS, history, history_of, projects

METHODS = ["recommended", "kernel-ridge"]
ITEM = Item("New", {"Size": 300.0, "Complexity": "high", "Platform": "Web"})


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_kernel_ridge_prepares_drivers_as_the_paper_does(kernel):
    past, new = projects(30), projects(5, seed=1)

    def features(table):
        size = np.log(past["Size"])
        scaled = (np.log(table["Size"]) - size.min()) / (size.max() - size.min())
        indicators = [table["Platform"] == level for level in ("Desktop", "Mobile", "Web")]
        return np.column_stack([scaled, table["Complexity"].map(LEVELS.index) / 2, *indicators])

    oracle = KernelRidge(alpha=0.05, kernel=kernel, gamma=1 / 50).fit(features(past), np.log(past["Effort"]))
    ours = seedesk.train(history_of(past), "kernel-ridge", settings={"kernel": kernel}).estimate(new)
    assert ours.median == pytest.approx(np.exp(oracle.predict(features(new))))


@pytest.mark.parametrize(("n", "level"), [(4, 0.8), (5, 0.8), (9, 0.9), (12, 0.8), (19, 0.95), (40, 0.8)])
def test_kernel_ridge_holds_as_often_as_theory_says(n, level):
    pool = Sample.of(history(6000))
    rng = np.random.default_rng(n)
    held = []
    for _ in range(500):
        rows = rng.choice(len(pool), n + 40, replace=False)
        new = pool.take(rows[n:])
        low, high = Ours(pool.take(rows[:n]), {}).ranges(new.drivers).bounds(level)
        held.append(np.mean((low <= new.log_effort) & (new.log_effort <= high)))
    theory = math.ceil(round(level * (n + 1), 9)) / (n + 1)
    # Reporting the hull of a region with holes can only add.
    assert theory - 0.02 < np.mean(held) < theory + 0.04


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("n", "level"), [(3, 0.8), (8, 0.9), (18, 0.95)])
def test_a_level_that_the_history_cannot_support_is_unbounded(method, n, level):
    low, high = seedesk.train(history(n), method).estimate(projects(4, seed=1)).interval(level)
    assert (low == 0).all()
    assert (high == np.inf).all()


def test_the_answer_falls_back_to_a_supported_level_and_says_what_is_needed():
    short = estimated(seedesk.train(history(6)), ITEM, 0.95, Costing())
    assert short.level == 0.8
    assert range_sentence(short).startswith("80% range")
    assert "13 more finished projects" in short.notices[0].message


def test_a_project_too_unlike_the_history_is_a_state_of_its_own():
    trained = seedesk.train(history(9), "kernel-ridge", settings={"kernel": "linear"})
    far = estimated(trained, replace(ITEM, values={**ITEM.values, "Size": 1e30}), 0.9, Costing())
    assert range_sentence(far) == "90% range: unbounded."
    assert [notice.code for notice in far.notices] == ["too-unlike", "outside-history"]


@pytest.mark.parametrize("method", METHODS)
def test_gaps_zeros_and_unseen_categories_are_estimated_and_said(method):
    new = pd.DataFrame(
        {
            "Size": [300, None, 300, 0, -5, None],
            "Complexity": ["high", "high", "high", "high", "high", None],
            "Platform": ["Web", "Web", "Watch", "Web", "Web", None],
        }
    )
    result = seedesk.train(history(40), method).estimate(new)
    low, high = result.interval(0.8)
    assert np.isfinite(result.median).all()
    codes = [[notice.code for notice in notices] for notices in result.cautions]
    assert codes == [
        [],
        ["missing-driver"],
        ["unseen-category"],
        *[["outside-history"]] * 2,
        ["missing-driver"],
    ]
    assert np.log(high[1] / low[1]) > 1.3 * np.log(high[0] / low[0])


@pytest.mark.parametrize("method", METHODS)
def test_the_range_of_a_project_without_its_size_still_holds(method):
    new = projects(300, seed=99)
    held = []
    for seed in range(12):
        low, high = seedesk.train(history(30, seed), method).estimate(new.drop(columns="Size")).interval(0.8)
        held.append(np.mean((low <= new["Effort"]) & (new["Effort"] <= high)))
    assert np.mean(held) > 0.76


@pytest.mark.parametrize("method", METHODS)
def test_a_project_gets_the_same_answer_alone_and_in_any_batch(method, monkeypatch):
    trained, new = seedesk.train(history(25), method), projects(9, seed=2)
    new.loc[[1, 4], "Size"] = np.nan
    alone = [trained.estimate(new.iloc[[i]]).interval(0.8)[1][0] for i in range(len(new))]
    assert trained.estimate(new).interval(0.8)[1] == pytest.approx(alone)
    monkeypatch.setattr(model, "_BATCH_CELLS", 50)
    monkeypatch.setattr(batches, "_KEPT_CELLS", 50)
    assert trained.estimate(new).interval(0.8)[1] == pytest.approx(alone)


@pytest.mark.parametrize("method", METHODS)
def test_percentiles_are_the_ends_of_the_ranges(method):
    result = seedesk.train(history(40), method).estimate(projects(6, seed=3))
    assert np.array_equal([result.percentile(10), result.percentile(90)], result.interval(0.8))
    ladder = np.array([result.percentile(p) for p in (1, 5, 25, 50, 75, 95, 99)])
    assert (ladder[1:] >= ladder[:-1]).all()
    assert (ladder[0] == 0).all()
    assert np.isinf(ladder[-1]).all()


@pytest.mark.parametrize("log", [True, False])
def test_bands_nest_and_pass_through_the_answer_along_every_driver(log):
    trained = seedesk.train(history(30))
    point = forecast_of(trained, ITEM)
    for column in plottable(trained, ITEM):
        drawn = bands(trained, ITEM, column, log)
        at = drawn.positions.tolist().index(drawn.here)
        assert [end[at] for end in drawn.ranges[0.8]] == pytest.approx(point.interval(0.8))
        lows, highs = zip(*drawn.ranges.values(), strict=True)
        assert (np.diff([*lows[::-1], drawn.median, *highs], axis=0) >= 0).all()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: seedesk.train(history(2)), "needs 3"),
        (lambda: seedesk.train(projects(9)), "read_history"),
        (lambda: seedesk.train(history(), "magic"), "no method"),
        (lambda: seedesk.train(history(), "kernel-ridge", settings={"gama": 1}), "no setting"),
        (lambda: seedesk.train(history(), "kernel-ridge", settings={"ridge": -1}), "must be"),
        (lambda: seedesk.train(history(), seed=-1), "seed"),
        (lambda: seedesk.train(history(), augmentation=True), "Augmentation"),
        (lambda: seedesk.train(history()).estimate(projects(2)).interval(80), "0.8 for 80%"),
        (lambda: seedesk.train(history()).estimate(projects(2)).percentile(100), "between 0 and 100"),
    ],
)
def test_refusals_say_what_to_do(call, words):
    with pytest.raises(seedesk.SeedeskError, match=words):
        call()


@pytest.mark.parametrize("method", ["recommended", "kernel-ridge", "linear"])
def test_an_own_estimate_of_zero_is_no_estimate(method):
    past = projects(30).assign(Own=lambda table: table["Effort"] * np.linspace(0.8, 1.2, 30))
    trained = seedesk.train(
        history_of(past, [*COLUMNS, Column("Own", Kind.NUMERIC, Role.OWN_ESTIMATE)]), method
    )
    zero, blank = (trained.estimate(projects(3, seed=1).assign(Own=own)) for own in (0.0, np.nan))
    assert np.array_equal(zero.interval(0.8), blank.interval(0.8))


def test_a_tested_range_treats_an_unseen_category_as_not_known():
    trained = seedesk.train(history(30), "linear")
    unseen, blank = (
        trained.estimate(projects(3, seed=1).assign(Platform=value)) for value in ("Watch", None)
    )
    assert np.array_equal(unseen.interval(0.8), blank.interval(0.8))


@pytest.mark.parametrize("method", ["knn", "linear", "tree"])
@pytest.mark.parametrize("augmentation", [None, seedesk.Augmentation()])
def test_sorting_the_history_changes_nothing(method, augmentation):
    past = projects(19)
    one, other = (seedesk.train(history_of(t), method, augmentation=augmentation) for t in (past, past[::-1]))
    new = projects(4, seed=1)
    assert np.array_equal(one.estimate(new).interval(0.8), other.estimate(new).interval(0.8))
    assert np.array_equal(one.predictor.residuals, other.predictor.residuals[::-1])


def test_a_suspect_effort_is_named():
    past = projects(30, noise=0.1)
    past.loc[7, "Effort"] *= 100
    assert seedesk.train(history_of(past)).notices[0].message.startswith("P0-7: ")
