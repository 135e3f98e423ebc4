import numpy as np
import pytest

from seedesk.learners.level_change import find_level_change


def found(errors, known=None):
    return find_level_change(np.asarray(errors), np.arange(len(errors), dtype=float), known)


def test_a_known_change_gives_the_posterior_that_direct_integration_gives():
    """Nine rows leave no room for any other change, so there are two levels to integrate over."""
    errors = np.array([0.1, -0.2, 0.05, 0.3, -0.1, 0.0, -0.5, -0.7, -0.35])
    scale, grid = np.abs(errors - np.median(errors)).mean(), np.linspace(-2, 2, 801)
    before, after = (
        np.exp(-np.abs(part[:, None] - grid).sum(axis=0) / scale) for part in np.split(errors, [6])
    )
    step = grid - grid[:, None]
    joint = np.outer(before, after) * np.exp(-((step / 0.4) ** 2) / 2)
    assert np.log(found(errors, known=6).factor) == pytest.approx(np.average(step, weights=joint), abs=0.01)


@pytest.mark.parametrize(
    ("rows", "changed", "step"), [(40, 10, -0.9), (1500, 100, -0.5), (1500, 700, 0.3), (300, 40, 2.1)]
)
def test_it_finds_when_and_by_how_much(rows, changed, step):
    errors = np.random.default_rng(0).normal(0, 0.35, rows) + step * (np.arange(rows) >= rows - changed)
    change = found(errors)
    assert change.found and change.chance > 0.95
    assert change.projects_since == pytest.approx(changed, rel=0.2)
    assert np.log(change.factor) == pytest.approx(step, rel=0.25)


def test_of_two_changes_it_follows_both_and_names_the_later():
    levels = np.repeat([0, 0.8, 0.4], [600, 500, 100])
    change = found(levels + np.random.default_rng(0).normal(0, 0.3, 1200))
    assert change.offsets(np.array([300.0, 800, 1190])) == pytest.approx([0.4, -0.4, 0], abs=0.12)
    assert change.since == pytest.approx(1100, abs=20) and change.factor < 0.75


@pytest.mark.parametrize("rows", [15, 40, 1000])
def test_it_seldom_follows_a_steady_history_and_then_not_far(rows):
    changes = [found(np.random.default_rng(seed).normal(0, 0.4, rows)) for seed in range(100)]
    assert np.mean([change.followed for change in changes]) < 0.2
    assert np.mean([change.found and change.chance > 0.9 for change in changes]) <= 0.02
    assert np.mean([change.to_today[0] ** 2 for change in changes]) < 0.05 * 0.4**2


def test_one_mistyped_effort_among_the_newest_is_no_change():
    errors = np.append(np.random.default_rng(0).normal(0, 0.3, 39), np.log(1000))
    assert not found(errors).followed


def test_projects_of_one_date_sorted_by_effort_show_no_change():
    errors = np.sort(np.random.default_rng(0).normal(0, 0.4, (3, 50))).ravel()
    assert not find_level_change(errors, np.repeat([2020.0, 2021, 2022], 50)).followed
