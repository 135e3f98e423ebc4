import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from seedesk import SeedeskError, train
from seedesk.common.progress import Cancelled
from seedesk.evaluation.track_record import track_record
from seedesk.evaluation.track_record_findings import Coverage, Findings
from seedesk.evaluation.track_record_splits import from_earlier, left_out_in_turn
from seedesk.learners.registry import METHOD_NAMES
from tests.bidding import OWN, dated_history, dated_projects
from tests.histories import history, history_of, projects


def findings_of(past, method="recommended", level=0.8):
    model = train(past, method)
    return Findings(track_record(model, level), level, model.size)


@pytest.mark.parametrize("method", METHOD_NAMES)
def test_each_project_gets_what_the_user_would_have_been_told(method):
    table = projects(9)
    table.loc[2, "Size"] = np.nan
    judged = findings_of(history_of(table), method).projects
    for row in (2, 5):
        told = train(history_of(table.drop(index=row)), method).estimate(table.loc[[row]])
        expected = np.concatenate([told.median, *told.interval(0.8)])
        assert judged.loc[row, ["estimate", "low", "high"]].tolist() == pytest.approx(expected)


def test_with_dates_only_earlier_projects_are_known():
    table = dated_projects(15)
    findings = findings_of(dated_history(table.sample(frac=1, random_state=0)))
    assert findings.projects.actual.tolist() == table.Effort[4:].tolist()
    told = train(dated_history(table[:9])).estimate(table[9:10])
    assert findings.projects.estimate[5] == pytest.approx(told.median[0])
    assert "earlier projects only" in findings.method and "Not judged: 4" in findings.method


@pytest.mark.parametrize("singly", [True, False])
def test_no_split_knows_its_own_group_or_a_later_row(singly):
    rng = np.random.default_rng(0)
    groups = np.unique(rng.integers(0, 90, 200), return_inverse=True)[1]
    times = np.where(rng.random(200) < 0.1, np.nan, rng.integers(0, 60, 200))
    in_order, in_turn = from_earlier(groups, times, singly), left_out_in_turn(groups, singly, 0)
    assert all(not set(groups[split.known]) & set(groups[split.judged]) for split in in_order + in_turn)
    assert in_order and all(times[split.known].max() < np.nanmin(times[split.judged]) for split in in_order)
    assert sorted(np.concatenate([split.judged for split in in_turn])) == list(range(200))
    assert singly or max(len(in_order), len(in_turn)) <= 20


@pytest.mark.parametrize("dates", [pd.Timestamp("2020-01-01"), pd.NaT])
def test_dates_that_order_nothing_are_not_used(dates):
    record = findings_of(dated_history(dated_projects(12).assign(Finished=dates))).record
    assert (record.by_date, record.datable, len(record.rows)) == (False, False, 12)


def test_counts_what_held_and_says_how_little_few_projects_prove():
    findings = findings_of(history(12))
    judged = findings.projects
    held = int(((judged.low <= judged.actual) & (judged.actual <= judged.high)).sum())
    assert findings.headline() == f"Your 80% ranges held for {held} of 12 projects"
    assert "prove little" in findings.verdict
    assert "prove little" not in findings_of(history(200)).verdict


def test_an_unbounded_range_never_counts_as_held():
    findings = findings_of(history(9), level=0.9)
    assert findings.headline() == "Too few projects to test 90% ranges"
    assert set(findings.projects.outcome) == {"no range"}


@pytest.mark.parametrize(("held", "judged"), [(0, 5), (5, 5), (41, 52)])
def test_what_luck_allows_is_the_exact_binomial_interval(held, judged):
    assert Coverage(0.8, held, judged).plausible == pytest.approx(
        tuple(binomtest(held, judged).proportion_ci())
    )


def test_a_mistyped_effort_is_the_worst_miss():
    table = projects(30)
    table.loc[7, "Effort"] *= 10
    worst = findings_of(history_of(table)).worst_misses(3).iloc[0]
    assert (worst.row, worst.outcome) == (7, "over")


def test_own_estimates_are_compared_on_the_projects_that_had_one():
    table = dated_projects(30)
    table[OWN.name] = np.where(table.index >= 20, table.Effort * 1.5, np.nan)
    findings = findings_of(dated_history(table, OWN))
    model, median, _, own, same = findings.rivals
    assert (own.projects, same.projects, own.errors.median_relative) == (10, 10, pytest.approx(0.5))
    assert model.errors.log_error < median.errors.log_error
    assert sum(each.coverage.judged for each in findings.size_classes) == findings.coverage(0.8).judged


def test_warns_of_drift_and_seldom_without_it():
    table = dated_projects(60)
    slower = table.assign(Effort=table.Effort * np.where(table.index >= 42, 2, 1))
    assert "more than estimated" in findings_of(dated_history(slower)).drift.message
    noisier = table.assign(
        Effort=table.Effort * np.where(table.index >= 42, 3.0 ** ((-1) ** table.index.to_numpy()), 1)
    )
    assert "missed by more" in findings_of(dated_history(noisier)).drift.message
    assert sum(bool(findings_of(dated_history(dated_projects(30, seed))).drift) for seed in range(10)) <= 1


def test_can_be_cancelled_and_refuses_three_projects():
    def stop(share):
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        track_record(train(history(20)), progress=stop)
    with pytest.raises(SeedeskError, match="needs 4 finished projects"):
        track_record(train(history(3)))
