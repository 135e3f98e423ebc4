import numpy as np
import pandas as pd
import pytest

from seedesk import SeedeskError, train
from seedesk.common.progress import Cancelled
from seedesk.evaluation.findings import drift, findings, headline, method, totals_finding
from seedesk.evaluation.track_record import totals_record, track_record
from seedesk.history.columns import Column, Kind, Role
from seedesk.learners.registry import METHOD_NAMES
from tests.bidding import OWN, dated_history, dated_projects
from tests.histories import COLUMNS, history, history_of, projects


def record_of(past, method="recommended", level=0.8):
    return track_record(train(past, method), level)


def keys(messages):
    return [message.key.removeprefix("record.") for message in messages]


@pytest.mark.parametrize("method", METHOD_NAMES)
def test_each_project_gets_what_the_user_would_have_been_told(method):
    table = projects(9)
    table.loc[2, "Size"] = np.nan
    judged = record_of(history_of(table), method).projects
    for row in (2, 5):
        told = train(history_of(table.drop(index=row)), method).estimate(table.loc[[row]])
        expected = np.concatenate([told.median, *told.interval(0.8)])
        assert judged.loc[row, ["estimate", "low", "high"]].tolist() == pytest.approx(expected)


def test_with_dates_only_earlier_projects_are_known():
    table = dated_projects(15)
    record = record_of(dated_history(table.sample(frac=1, random_state=0)))
    assert record.projects.actual.tolist() == table.Effort[4:].tolist()
    told = train(dated_history(table[:9])).estimate(table[9:10])
    assert record.projects.estimate[5] == pytest.approx(told.median[0])
    assert keys(method(record)) == ["method.one", "method.unjudged"]


@pytest.mark.parametrize("dates", [pd.Timestamp("2020-01-01"), pd.NaT])
def test_dates_that_order_nothing_are_not_used(dates):
    record = record_of(dated_history(dated_projects(12).assign(Finished=dates)))
    assert (record.by_date, record.datable, len(record.rows)) == (False, False, 12)


def test_counts_what_held_and_says_how_little_few_projects_prove():
    record = record_of(history(12))
    judged = record.projects
    held = int(((judged.low <= judged.actual) & (judged.actual <= judged.high)).sum())
    assert f"The 80% ranges held {held} times out of 12" in str(findings(record)[0])
    assert "few" in keys(findings(record)) and "few" not in keys(findings(record_of(history(200))))


def test_large_misses_lead_although_the_ranges_held():
    record = record_of(history(14, noise=1.5))
    assert record.coverage.share > 0.7 and record.outcomes.typical_miss > 0.5
    assert str(headline(record)).endswith(
        f"rough: they typically missed by {record.outcomes.typical_miss:.0%}."
    )
    assert {"width", "to-narrow.projects"} <= set(keys(findings(record)))
    assert keys([headline(record_of(history(14, noise=0.1)))]) == ["headline.miss"]


def test_a_broken_promise_leads():
    table = dated_projects(40)
    table["Effort"] *= 1.5 ** table.index.to_numpy()
    assert keys([headline(record_of(dated_history(table), "knn"))]) == ["headline.short"]


def test_a_total_is_what_the_user_would_have_been_told_of_the_next_projects():
    table = dated_projects(24)
    totals = totals_record(train(dated_history(table)))
    ((title, run),) = totals.items()
    told = train(dated_history(table[:20])).estimate(table[20:]).total()
    last = run.take([-1])
    assert (str(title), len(run)) == ("The next 4 projects", 5)
    assert [*last.actual, *last.median] == pytest.approx([table.Effort[20:].sum(), told.median])
    assert np.ravel(last.ranges[0.8]) == pytest.approx(told.interval(0.8))
    assert keys([totals_finding(each, 0.8) for each in (totals, {})]) == ["totals.miss", "totals.untested"]


@pytest.mark.parametrize(("by_date", "first"), [(True, 1), (False, 0)])
def test_whole_groups_are_totalled(by_date, first):
    epic = Column("Epic", Kind.CATEGORICAL, Role.GROUP, list("ABCD"))
    table = dated_projects(20).assign(Epic=np.repeat(epic.levels, 5))
    *_, groups = totals_record(train(dated_history(table, epic)), by_date=by_date).values()
    assert groups.actual == pytest.approx(table.groupby("Epic").Effort.sum()[first:].to_numpy())


def test_an_unbounded_range_never_counts_as_held():
    record = record_of(history(9), level=0.9)
    assert keys(findings(record))[0] == "ranges.untested"
    assert set(record.projects.outcome) == {"unbounded"}


def test_a_mistyped_effort_is_the_worst_miss():
    table = projects(30)
    table.loc[7, "Effort"] *= 10
    worst = record_of(history_of(table)).worst_misses(3).iloc[0]
    assert (worst.row, worst.outcome) == (7, "over")


def test_own_estimates_are_compared_on_the_projects_that_had_one():
    table = dated_projects(30)
    table[OWN.name] = np.where(table.index >= 20, table.Effort * 1.5, np.nan)
    record = record_of(dated_history(table, OWN))
    model, median, _, own, same = record.rivals.values()
    assert (len(own), len(same), own.typical_miss) == (10, 10, pytest.approx(0.5))
    assert model.log_error < median.log_error
    assert sum(map(len, record.size_classes.values())) == len(record.rows)
    assert "own-was.worse" in keys(findings(record))


def test_warns_of_drift_and_seldom_without_it():
    table = dated_projects(60)
    noisier = table.assign(
        Effort=table.Effort * np.where(table.index >= 42, 3.0 ** ((-1) ** table.index.to_numpy()), 1)
    )
    assert "missed by more" in drift(record_of(dated_history(noisier))).message
    assert sum(bool(drift(record_of(dated_history(dated_projects(30, seed))))) for seed in range(10)) <= 1


def test_can_be_cancelled_and_refuses_three_projects():
    def stop(share):
        if share > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        track_record(train(history(20)), progress=stop)
    with pytest.raises(SeedeskError, match="needs 4 finished projects"):
        track_record(train(history(3)))


def test_a_start_date_alone_is_said_to_flatter():
    started = Column("Start date", Kind.DATE, Role.DATE)
    table = dated_projects(12).rename(columns={"Finished": started.name})
    assert "(“Start date”). Some of that" in str(method(record_of(history_of(table, [*COLUMNS, started])))[0])


def test_a_known_change_counts_only_from_its_date():
    table = dated_projects(20)
    plain, told = (
        track_record(train(dated_history(table), changed_since=since)).outcomes.ranges[0.8][1]
        for since in (None, table.Finished[15].date())
    )
    assert (told[:11] == plain[:11]).all() and (told[11:] != plain[11:]).all()


def test_out_of_time_order_old_rows_are_not_estimated_at_the_latest_level():
    table = dated_projects(40)
    table.loc[28:, "Effort"] *= 3
    dated = track_record(train(dated_history(table)), by_date=False)
    assert dated.outcomes.median[:-1] == pytest.approx(record_of(history_of(table)).outcomes.median[:-1])
