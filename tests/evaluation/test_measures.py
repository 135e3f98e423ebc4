import numpy as np
import pytest
from scipy import stats

from seedesk.evaluation.differences import a12, differences, holm, wilcoxon
from seedesk.evaluation.measures import Errors, share_held, typical_width


def test_errors_of_a_worked_example():
    errors = Errors.of(np.log([100, 200, 400]), np.log([125, 100, 400]))
    assert errors.log_error == pytest.approx(np.log(2.5) / 3)
    assert (errors.mae, errors.median_relative, errors.pred25) == pytest.approx((125 / 3, 0.25, 2 / 3))
    assert errors.standardised_accuracy == pytest.approx(1 - 125 / 3 / 200)


def test_equal_efforts_have_no_standardised_accuracy():
    assert np.isnan(Errors.of(np.ones(3), np.zeros(3)).standardised_accuracy)


def test_an_unbounded_range_does_not_count_as_held():
    low, high = np.array([0, 0, -np.inf]), np.array([1, 2, np.inf])
    assert share_held(np.array([1.5, 1.5, 1.5]), low, high) == 0.5
    assert typical_width(low, high) == pytest.approx(np.e**2)
    assert np.isnan(share_held(np.zeros(1), low[2:], high[2:]))


def test_a12_is_the_scaled_mann_whitney_u():
    first, second = np.random.default_rng(0).integers(0, 6, (2, 30)).astype(float)
    assert a12(first, second) == pytest.approx(stats.mannwhitneyu(first, second).statistic / 900)


@pytest.mark.parametrize(("count", "digits"), [(9, 0), (30, 8), (200, 1)], ids=["ties", "exact", "normal"])
def test_wilcoxon_agrees_with_scipy(count, digits):
    gaps = np.random.default_rng(1).normal(0.5, 2, count).round(digits)
    assert wilcoxon(gaps)[0] == pytest.approx(stats.wilcoxon(gaps).pvalue)


def test_holm_steps_down_and_never_reverses_the_order():
    assert holm(np.array([0.04, 0.01, 0.03, 0.9])) == pytest.approx([0.09, 0.04, 0.09, 0.9])


def test_differences_in_words():
    base = np.linspace(1, 2, 20)
    noise = np.random.default_rng(0).normal(0, 0.01, 20)
    found = differences([(base + gap, base) for gap in (1 + noise, noise - 0.05, noise, 0)])
    assert [each.words for each in found] == ["much worse", "slightly better", *["no clear difference"] * 2]
    assert found[0].p == pytest.approx(4 * 2 / 2**20)
