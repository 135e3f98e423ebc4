from dataclasses import replace

import numpy as np
import pytest

from seedesk import SeedeskError
from seedesk.common.progress import Cancelled
from seedesk.conformal.ranks import rank
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import Sample
from seedesk.history.size import named_like_size
from seedesk.learners.recommended import METHOD
from seedesk.learners.recommended.routes import LONG
from seedesk.learners.recommended.term_kinds import Term, direction
from seedesk.learners.recommended.terms import Terms
from seedesk.models.calibrating import calibrate
from seedesk.models.choice import ModelChoice
from tests.benchmarks.simulated import simulated
from tests.histories import COLUMNS, history_of, projects
from tests.samples import as_own_estimate, ordinary, sample_of, wide


def trained(sample):
    return calibrate(sample, ModelChoice())


def held(ranges, new, level=0.8):
    low, high = ranges.bounds(level)
    return (low <= new.log_effort) & (new.log_effort <= high)


def error(past, new):
    return np.abs(trained(past).predict(new.drivers) - new.log_effort).mean()


def width(past, new):
    return np.diff(trained(past).ranges(new).bounds(0.8), axis=0)[0]


def with_own_estimates(count, factor=1.0, seed=0):
    """The estimator knows more than the size says, and overruns more often than underruns."""
    rng = np.random.default_rng(seed)
    size = rng.normal(5, 1, count)
    own = size + rng.normal(2, 0.5, count)
    overrun = rng.laplace(0, 0.15, count) + (rng.random(count) < 0.1) * rng.exponential(1, count)
    return as_own_estimate(sample_of(own + overrun, [factor * np.exp(own), np.exp(size)]))


@pytest.mark.parametrize("count", [5, 10, 30])
@pytest.mark.parametrize("make", [ordinary, with_own_estimates], ids=["drivers", "own estimate"])
def test_of_any_projects_about_the_promised_number_lie_inside_the_range_from_the_others(make, count):
    """Full conformal gives exactly that number. Scaling drivers by the past alone can move it a little."""
    surplus = []
    for seed in range(6):
        sample = make(count, seed=seed)
        inside = sum(
            held(trained(sample.take(~new)).ranges(sample.drivers.take(new)), sample.take(new)).item()
            for new in np.eye(count, dtype=bool)
        )
        surplus.append(inside - rank(0.8, count - 1))
    assert min(surplus) >= -1 and -0.2 <= np.mean(surplus) <= 1


def test_three_projects_of_much_the_same_size_expect_effort_to_grow_with_it():
    past = sample_of(np.log([900, 1000, 1100]), [[100, 115, 87]])
    medians = trained(past).predict(sample_of([0, 0], [[100, 200]]).drivers)
    assert np.exp(medians[0]) == pytest.approx(1000, rel=0.05)
    assert 1.6 < np.exp(medians[1] - medians[0]) < 2.1


@pytest.mark.parametrize(
    ("case", "exponent"), [("no size effect", 0), ("exponent 0.5", 0.5), ("exponent 1.4", 1.4)]
)
def test_the_history_overrules_the_prior_on_size(case, exponent):
    slopes = []
    for seed in range(10):
        past, new = simulated(case, 30, 1, seed)
        pair = replace(new.drivers.take([0, 0]), numeric=np.exp([[4.5], [5.5]]))
        slopes.append(np.diff(trained(past).predict(pair)).item())
    assert np.mean(slopes) == pytest.approx(exponent, abs=0.1)


def test_wide_columns_that_are_no_size_do_little_harm():
    sample = wide(220, 6)
    alone = replace(sample, drivers=sample_of(sample.log_effort, sample.drivers.numeric.T[:1]).drivers)
    errors = [error(each.take(slice(20)), each.take(slice(20, None))) for each in (sample, alone)]
    assert errors[0] < 1.1 * errors[1]


def test_a_hundred_columns_with_ten_projects_are_no_worse_than_none():
    ratios = []
    for seed in range(10):
        sample = wide(110, 100, seed)
        past, new = sample.take(slice(10)), sample.take(slice(10, None))
        ratios.append(error(past, new) / np.abs(new.log_effort - np.median(past.log_effort)).mean())
    assert np.mean(ratios) < 1


def test_too_many_columns_are_refused_at_once():
    with pytest.raises(SeedeskError, match="at most 300"):
        trained(wide(10, 2000))


def test_a_mistyped_effort_hardly_moves_the_estimates_and_is_named():
    past, new = ordinary(12), ordinary(50, seed=1).drivers
    mistyped = replace(past, log_effort=np.r_[np.log(250_000), past.log_effort[1:]])
    assert (
        np.abs(trained(mistyped).predict(new) - trained(past.take(slice(1, None))).predict(new)).mean() < 0.06
    )
    [notice] = trained(mistyped).notices
    assert notice.code == "suspect-effort" and "250,000" in notice.message
    assert not trained(past).notices


def test_units_and_the_order_of_rows_change_nothing():
    past, new = ordinary(25), ordinary(5, seed=1).drivers
    ends = np.array(trained(past).ranges(new).bounds(0.8))
    other = past.take(np.arange(25)[::-1])
    other = replace(
        other,
        drivers=replace(other.drivers, numeric=other.drivers.numeric * 1000),
        log_effort=other.log_effort - 5,
    )
    assert trained(other).ranges(replace(new, numeric=new.numeric * 1000)).bounds(0.8) == pytest.approx(
        ends - 5, abs=1e-5
    )


def test_bands_are_smooth_and_rise_along_size():
    past = ordinary(20)
    grid = replace(past.drivers.take([0] * 200), numeric=np.geomspace(30, 2000, 200)[:, None])
    ranges = trained(past).ranges(grid)
    for curve in (ranges.median, *ranges.bounds(0.5), *ranges.bounds(0.9)):
        assert np.diff(curve).min() > 0 and np.diff(curve).max() < 0.05


def test_an_unseen_category_widens_the_range():
    past = ordinary(40)
    new = replace(past.drivers.take([0] * 4), categorical=np.array([[0], [1], [2], [3]]))
    widths = width(past, new)
    assert widths[3] > widths[:3].max()


def test_a_missing_size_is_inferred_from_another():
    rng = np.random.default_rng(0)
    size = np.exp(rng.normal(5, 1, 230))
    first, second = size.copy(), size * np.exp(rng.normal(1, 0.1, 230))
    first[:30:2] = np.nan
    sample = sample_of(np.log(size) + rng.normal(0, 0.2, 230), [first, second])
    assert error(sample.take(slice(30)), sample.take(slice(30, None))) < 0.2


@pytest.mark.parametrize("count", [150, LONG])
def test_the_two_tails_differ_once_the_history_shows_it(count):
    past, new = simulated("lopsided overruns", count, 2000, 0)
    ranges = trained(past).ranges(new.drivers)
    low, high = ranges.bounds(0.8)
    assert np.mean(high - ranges.median) > 1.4 * np.mean(ranges.median - low)
    assert np.mean(new.log_effort > high) == pytest.approx(0.1, abs=0.05)


@pytest.mark.parametrize("count", [100, 4000])
def test_ranges_are_narrower_where_the_history_is_more_predictable(count):
    by_seed = []
    for seed in range(8):
        past, new = simulated("noise shrinks with size", count, 300, seed)
        small, _, large = np.array_split(np.argsort(new.drivers.numeric[:, 0]), 3)
        widths, inside = width(past, new.drivers), held(trained(past).ranges(new.drivers), new)
        by_seed.append(
            [widths[small].mean() / widths[large].mean(), inside[small].mean(), inside[large].mean()]
        )
    ratio, *shares = np.mean(by_seed, axis=0)
    assert ratio > 1.7 and shares == pytest.approx([0.8, 0.8], abs=0.1)


@pytest.mark.parametrize(
    ("factor", "most"), [(1, 1.05), (2 / 3, 0.7), (1 / 8, 0.15)], ids=["fair", "low", "in days"]
)
@pytest.mark.parametrize("count", [20, LONG])
def test_it_keeps_a_fair_own_estimate_and_corrects_a_biased_one(factor, most, count):
    ratios = []
    for seed in range(10):
        past, new = with_own_estimates(count, factor, seed), with_own_estimates(200, factor, seed + 100)
        ratios.append(error(past, new) / np.abs(np.log(new.drivers.numeric[:, 0]) - new.log_effort).mean())
    assert np.mean(ratios) < most


def test_an_own_estimate_that_says_nothing_gives_way_to_the_drivers():
    sample = as_own_estimate(wide(220, 2))
    sample.drivers.numeric[:] = sample.drivers.numeric[:, ::-1].copy()
    assert error(sample.take(slice(20)), sample.take(slice(20, None))) < 0.3


@pytest.mark.parametrize("known", [0, 1, 10])
def test_an_own_estimate_of_zero_is_a_gap(known):
    def with_blank(blank):
        past = projects(20).assign(Own=lambda table: table["Effort"] * np.linspace(0.8, 1.2, 20))
        past.loc[known:, "Own"] = blank
        sample = Sample.of(history_of(past, [*COLUMNS, Column("Own", Kind.NUMERIC, Role.OWN_ESTIMATE)]))
        return trained(sample).ranges(sample.drivers).bounds(0.8)

    assert np.isfinite(with_blank(0)).all() and np.array_equal(with_blank(0), with_blank(np.nan))


@pytest.mark.parametrize("projects", [12, 900])
def test_copies_of_a_project_are_no_more_evidence(projects):
    once, new = ordinary(projects), ordinary(500, seed=1)
    thrice = trained(once.take(np.repeat(np.arange(projects), 3)))
    assert thrice.scores == trained(once).scores
    assert np.std(thrice.residuals) == pytest.approx(np.std(trained(once).residuals), rel=0.05)
    assert (
        held(thrice.ranges(new.drivers), new).mean()
        >= held(trained(once).ranges(new.drivers), new).mean() - 0.02
    )


def test_a_long_history_copes_with_gaps_and_thousands_of_categories_and_its_ranges_hold():
    rng = np.random.default_rng(0)
    size, client = rng.normal(3, 1, 12_000), rng.zipf(1.3, 12_000) % 3000
    known = np.where(rng.random(12_000) < 0.1, np.nan, np.exp(size))
    sample = sample_of(
        size + 0.5 * (client == 1) + rng.normal(0, 0.3, 12_000), [known], [], [client], levels=3000
    )
    past, new = sample.take(slice(8000)), sample.take(slice(8000, None))
    ranges = trained(past).ranges(new.drivers)
    assert held(ranges, new).mean() == pytest.approx(0.8, abs=0.025)
    widths, gap = width(past, new.drivers), np.isnan(known[8000:])
    assert widths[gap].mean() > 2 * widths[~gap].mean()


@pytest.mark.parametrize("drivers", [[], [[7.0] * LONG]], ids=["no driver", "a constant"])
def test_a_long_history_of_one_effort_gives_that_effort(drivers):
    past = sample_of([3.0] * LONG, drivers)
    assert np.array(trained(past).ranges(past.drivers).bounds(0.9)) == pytest.approx(3, abs=1e-6)


def test_a_long_training_can_be_cancelled():
    def progress(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        METHOD.calibrate(ordinary(LONG), {}, progress)


def test_years_codes_flags_and_signed_numbers_are_no_sizes():
    columns = [[20, 90, 400, 35], [2019, 2020, 2022, 2024], [1, 5, 2, 9], [0, 1, 1, 0], [-30, 4, 800, 0.5]]
    kinds = Terms(sample_of([0] * 4, columns).drivers).numeric_kinds
    assert kinds.tolist() == [Term.SIZE, Term.MULTIPLIER, Term.STEP, Term.STEP, Term.STEP]


@pytest.mark.parametrize(
    ("values", "size"),
    [([2019, 2020, 2024], False), ([1, 5, 2], False), ([2, 9, 4], True), ([200, 250, 310], True)],
)
def test_a_lone_driver_is_a_size_only_if_it_could_be_one(values, size):
    assert (Term.SIZE in Terms(sample_of([0] * 3, [values]).drivers).numeric_kinds) == size


def test_what_names_suggest():
    assert all(map(named_like_size, ["Size", "Story points", "KLOC", "AdjFP", "Estimated screens"]))
    assert not any(map(named_like_size, ["Team size", "Hours per point", "FP adjustment", "Estate", "Year"]))
    names = ["Complexity", "TeamExperience", "team_exp", "Inexperience", "Database"]
    assert [direction(name) for name in names] == [1, -1, -1, 0, 0]
