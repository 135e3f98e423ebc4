import numpy as np
import pytest
from scipy import stats

from seedesk.evaluation.outcomes import Coverage, Outcomes
from seedesk.evaluation.paired_tests import a12, holm, paired_tests, wilcoxon
from tests.benchmarks.public_sets import interval_score


def test_errors_of_a_worked_example():
    outcomes = Outcomes(np.array([100, 200, 400]), np.array([125, 100, 400]))
    assert outcomes.log_error == pytest.approx(np.log(2.5) / 3)
    assert (outcomes.mae, outcomes.typical_miss, outcomes.pred25) == pytest.approx((125 / 3, 0.25, 2 / 3))
    assert outcomes.standardised_accuracy == pytest.approx(1 - 125 / 3 / 200)


def test_equal_efforts_have_no_standardised_accuracy():
    assert np.isnan(Outcomes(np.ones(3), np.ones(3)).standardised_accuracy)


def test_a_range_holds_at_its_ends_and_an_unbounded_one_does_not_count():
    outcomes = Outcomes(np.full(3, 8.0), np.ones(3), {0.8: (np.array([1, 1, 0]), np.array([4, 8, np.inf]))})
    assert outcomes.coverage(0.8) == Coverage(0.8, held=1, judged=2)
    assert outcomes.width(0.8) == pytest.approx(8)
    assert interval_score(outcomes.take([0, 1]), 0.8) == pytest.approx((2 + 10 + 3) * np.log(2) / 2)
    assert np.isnan(outcomes.take([2]).coverage(0.8).share)


@pytest.mark.parametrize(("held", "judged"), [(0, 5), (5, 5), (41, 52)])
def test_what_luck_allows_is_the_exact_binomial_interval(held, judged):
    expected = tuple(stats.binomtest(held, judged).proportion_ci())
    assert Coverage(0.8, held, judged).plausible == pytest.approx(expected)


def test_a_gap_counts_only_if_it_is_both_real_and_large_enough_to_matter():
    coverages = [
        Coverage(0.8, *each) for each in ((6, 10), (60, 100), (23700, 30000), (24600, 30000), (95, 100))
    ]
    assert [each.falls_short for each in coverages] == [False, True, False, False, False]
    assert [each.exceeds for each in coverages] == [False, False, False, False, True]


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
    missing = [Outcomes(np.exp(base + gap), np.ones(20)) for gap in (1 + noise, noise - 0.05, noise, 0)]
    found = paired_tests([(each, missing[-1]) for each in missing])
    assert [str(each.verdict) for each in found] == [
        "much worse",
        "slightly better",
        *["no clear difference"] * 2,
    ]
    assert found[0].p == pytest.approx(4 * 2 / 2**20)
