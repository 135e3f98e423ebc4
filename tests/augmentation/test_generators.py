import json
from dataclasses import asdict

import numpy as np
import pytest
from scipy import stats

from seedesk import Augmentation, SeedeskError
from seedesk.augmentation.generating import augmented, synthetic
from seedesk.augmentation.synthetic_table import synthetic_table
from seedesk.history.drivers import MISSING, Sample
from tests.histories import history, history_of, projects
from tests.samples import ordinary, sample_of

SMOTE = Augmentation(generator="smote")
N = 3000


def many(real, **settings):
    return synthetic(real, Augmentation(rate=10, **settings), seed=1)


@pytest.mark.parametrize(("real", "rate", "made"), [(7, 0.25, 2), (25, 0.28, 7), (10, 1, 10), (3, 0.01, 1)])
def test_the_count_is_the_rate_rounded_up(real, rate, made):
    assert len(synthetic(ordinary(real), Augmentation(rate=rate), 0)[0]) == made


def test_sources_are_drawn_evenly():
    _, sources = many(ordinary(200))
    assert stats.chisquare(np.bincount(sources, minlength=200)).pvalue > 0.01


def test_equation_1_a_category_changes_with_chance_tau_to_any_other_seen_value():
    codes = np.resize([0, 1, 3], N)
    made, sources = many(sample_of(np.zeros(N), categorical=[codes]), tau=0.4)
    counts = np.bincount(made.drivers.categorical[codes[sources] == 1, 0], minlength=4)
    assert counts[2] == 0
    assert stats.chisquare(counts[[0, 1, 3]], counts.sum() * np.array([0.2, 0.6, 0.2])).pvalue > 0.01


@pytest.mark.parametrize("level", [1, 3, 4])
def test_equation_2_an_ordinal_is_binomial_on_its_real_levels(level):
    made, _ = many(sample_of(np.zeros(N), ordinal=[np.full(N, level - 1)]))
    counts = np.bincount(made.drivers.ordinal[:, 0].astype(int), minlength=4)
    chances = stats.binom(2 * level, 0.5).pmf([1, 2, 3, 4])
    possible = chances > 0
    assert not counts[~possible].any()
    assert stats.chisquare(counts[possible], len(made) * chances[possible] / chances.sum()).pvalue > 0.01


def test_equations_3_and_4_numbers_and_effort_shift_normally_and_the_same_way():
    logs = np.random.default_rng(0).normal(5, [[2.0], [0.3]], (2, N))
    real = sample_of(logs[0], np.exp(logs))
    made, sources = many(real, variance=0.3)
    shifts = (np.log(made.drivers.numeric) - logs.T[sources]) / logs.std(axis=1)
    effort = made.log_effort - real.log_effort[sources]
    for shift in (*shifts.T, effort):
        assert stats.kstest(shift, stats.norm(0, 0.3**0.5).cdf).pvalue > 0.01
    assert (np.sign(effort) == np.sign(shifts.sum(axis=1))).all()
    assert abs(np.corrcoef(np.abs(effort), np.abs(shifts.sum(axis=1)))[0, 1]) < 0.03


def test_with_no_numeric_driver_effort_shifts_either_way():
    made, _ = many(sample_of(np.zeros(N)))
    assert stats.kstest(made.log_effort, stats.norm(0, 0.1**0.5).cdf).pvalue > 0.01


@pytest.mark.parametrize("settings", [Augmentation(rate=5, tau=1), SMOTE])
def test_gaps_constants_and_lone_categories_stay_and_counts_never_go_negative(settings):
    size = [1, 1.1, 1.2, 1.3, 1.4, 90, 100]
    numeric = [size, [7.3] * 7, [np.nan] * 7, [0, 4, 0, 2, 9, 0, 1]]
    real = sample_of(np.log(size), numeric, [[np.nan] * 7], [[2] * 7, [MISSING] * 7])
    drivers = synthetic(real, settings, 0)[0].drivers
    assert len(drivers) > 0
    assert (drivers.numeric[:, 1] == 7.3).all() and (drivers.numeric[:, 3] >= 0).all()
    assert np.isnan(drivers.numeric[:, 2]).all() and np.isnan(drivers.ordinal).all()
    assert (drivers.categorical == [2, MISSING]).all()


@pytest.mark.parametrize("settings", [Augmentation(), SMOTE])
def test_the_seed_decides_the_draw_and_real_rows_come_first_unchanged(settings):
    real = ordinary()
    first, again, other = (augmented(real, settings, seed) for seed in (1, 1, 2))
    assert np.array_equal(first.drivers.numeric, again.drivers.numeric)
    assert not np.array_equal(first.log_effort, other.log_effort)
    assert np.array_equal(first.drivers.categorical[:30], ordinary().drivers.categorical)
    assert np.array_equal(first.identifiers[30:], real.identifiers[synthetic(real, settings, 1)[1]])


def test_smote_levels_the_size_classes_with_points_between_nearest_neighbours():
    logs = np.array([0, 0.1, 0.8, 0.9, *np.linspace(1.2, 1.8, 12), 2.8, 3])
    made, _ = synthetic(sample_of(2 * logs, [np.exp(logs)]), Augmentation(generator="smote", neighbours=1), 0)
    sizes = np.log(made.drivers.numeric[:, 0])
    assert np.histogram(sizes, [0, 0.1, 0.8, 0.9, 2.8, 3])[0].tolist() == [4, 0, 4, 0, 10]
    assert made.log_effort == pytest.approx(2 * sizes)


@pytest.mark.parametrize(
    "wrong",
    [
        {"rate": 0},
        {"rate": "1"},
        {"tau": 1.5},
        {"variance": np.nan},
        {"neighbours": 2.5},
        {"generator": "gan"},
    ],
)
def test_a_wrong_setting_is_named(wrong):
    with pytest.raises(SeedeskError, match=next(iter(wrong))):
        Augmentation(**wrong)


def test_settings_from_numpy_save_as_json():
    settings = Augmentation(rate=np.float32(0.5), neighbours=np.int64(2), automatic=np.True_)
    assert Augmentation(**json.loads(json.dumps(asdict(settings)))) == settings


def test_the_table_marks_every_row_and_names_its_source():
    table = projects(10).assign(Platform=lambda t: t.Platform.where(t.index > 4))
    past = history_of(table)
    made, sources = synthetic(Sample.of(past), Augmentation(), 0)
    shown = synthetic_table(past, made, sources)
    assert shown["Synthetic project"].str.contains("not a real project").all()
    assert shown["Made from"].tolist() == table.Project[sources].tolist()
    assert shown.Platform.isna().tolist() == (sources <= 4).tolist()
    assert set(shown.Complexity) <= set(history().column("Complexity").levels)
