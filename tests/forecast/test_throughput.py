from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from seedesk.estimates.estimating import estimate_of
from seedesk.forecast.throughput import Throughput, throughput_of
from seedesk.history.columns import Column, Items, Kind, Role
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Schedule
from tests.histories import history_of

COLUMNS = [
    Column("Done", Kind.DATE, Role.DATE),
    Column("Estimate", Kind.NUMERIC, Role.OWN_ESTIMATE),
    Column("Effort", Kind.NUMERIC, Role.EFFORT),
]
START = date(2026, 1, 5)
SHARES = [0.05, 0.2, 0.5, 0.8, 0.95]


def tasks(counts, efforts=4.0):
    """So many tasks closed on each working day from Monday 1 January 2024, all estimated at 4 hours."""
    days = np.busday_offset("2024-01-01", np.repeat(np.arange(len(counts)), counts))
    table = pd.DataFrame({"Done": pd.to_datetime(days), "Estimate": 4.0, "Effort": efforts})
    return replace(history_of(table, COLUMNS), items=Items.TASKS)


def weeks(pace, effort, shares=SHARES):
    return np.quantile(pace.weeks_for(np.full(20_000, float(effort)), 0), shares)


@pytest.mark.parametrize("effort", [300, 2000])
def test_scatter_matches_a_simulation_of_work_hour_by_hour(effort):
    # Each of a week's 40 hours yields a gamma amount: 100 a week, give or take 40.
    done = np.random.default_rng(1).gamma(6.25 / 40, 16, (3000, 1400)).cumsum(axis=1)
    took = ((done < effort).sum(axis=1) + 0.5) / 40
    assert weeks(Throughput(100, 4, 0.4, 0), effort) == pytest.approx(np.quantile(took, SHARES), rel=0.07)


def test_scatter_alone_is_birnbaum_saunders_and_drift_alone_is_log_normal():
    scattered, drifting = stats.fatiguelife(0.6 / 3, scale=9), stats.lognorm(0.3, scale=9)
    assert weeks(Throughput(100, 4, 0.6, 0), 900) == pytest.approx(scattered.ppf(SHARES), rel=0.01)
    assert weeks(Throughput(100, 4, 0, 0.3), 900) == pytest.approx(drifting.ppf(SHARES), rel=0.01)


def test_drift_never_averages_out():
    middle, late = weeks(throughput_of(tasks([3] * 300)), 1e6, [0.5, 0.8])
    assert late > 1.1 * middle


@given(st.floats(0, 5), st.floats(0, 2), st.floats(0, 1e6), st.integers(0, 500))
def test_more_effort_or_more_tasks_never_finish_sooner(scatter, drift, effort, count):
    pace, efforts = Throughput(100, 4, scatter, drift), np.full(101, effort)
    took = pace.weeks_for(pace.load(efforts, count), 3)
    assert np.array_equal(took, pace.weeks_for(pace.load(efforts, count), 3))
    assert (pace.weeks_for(pace.load(efforts * 1.01 + 0.01, count), 3) > took).all()
    assert (pace.weeks_for(pace.load(efforts, count + 1), 3) >= took).all()


def test_no_effort_takes_no_time():
    assert not Throughput(100, 4, 1, 0.3).weeks_for(np.zeros(10), 0).any()


def test_usual_tasks_weigh_their_effort_and_the_count_has_a_limited_say():
    pace = Throughput(100, 4, 0.4, 0.2)
    loads = [pace.load(np.array([400.0]), count)[0] for count in (1, 100, 10_000)]
    assert loads == pytest.approx([280, 400, 1200])


@pytest.mark.parametrize("days", range(100, 105))
def test_a_last_partial_week_does_not_lower_the_pace(days):
    assert throughput_of(tasks([3] * days)).weekly == pytest.approx(60)


@pytest.mark.parametrize("sprint", [5, 10, 20])
def test_closing_everything_at_the_end_of_a_sprint_is_the_same_pace(sprint):
    assert throughput_of(tasks(([0] * (sprint - 1) + [3 * sprint]) * 8)).weekly == pytest.approx(60)


def test_bursts_that_recur_count_in_full():
    assert throughput_of(tasks(([1] * 9 + [21]) * 12 + [1] * 5)).weekly == pytest.approx(60, rel=0.05)


def test_one_bulk_closing_barely_moves_the_pace():
    assert throughput_of(tasks([3] * 100 + [150, 3])).weekly == pytest.approx(60, rel=0.05)


@pytest.mark.parametrize(("before", "after"), [(2, 6), (6, 2)])
def test_a_team_that_grew_or_shrank_is_followed_and_less_sure(before, after):
    changed = throughput_of(tasks([before] * 200 + [after] * 60))
    assert changed.weekly == pytest.approx(20 * after, rel=0.07)
    assert changed.drift > throughput_of(tasks([after] * 260)).drift


def test_idle_weeks_lower_the_pace_and_widen_the_dates():
    steady, idle = throughput_of(tasks([3] * 200)), throughput_of(tasks(([3] * 15 + [0] * 5) * 10 + [3] * 7))
    assert idle.weekly == pytest.approx(45, rel=0.06)
    assert idle.scatter > steady.scatter + 0.3


def test_order_blank_dates_time_zones_and_an_ancient_row_change_nothing():
    history = tasks(np.random.default_rng(0).poisson(3, 120))
    odd = pd.DataFrame({"Done": pd.to_datetime([None, "1900-01-01"]), "Effort": 9.0}, index=[9000, 9001])
    records = pd.concat([history.records, odd])[::-1]
    zoned = history.records.assign(Done=history.records.Done.dt.tz_localize("Asia/Tokyo"))
    assert throughput_of(replace(history, records=records)) == throughput_of(history)
    assert throughput_of(replace(history, records=zoned)).weekly == pytest.approx(
        throughput_of(history).weekly
    )


def test_no_throughput_from_projects_or_from_too_few_dates():
    history = tasks([3] * 100)
    assert throughput_of(replace(history, items=Items.PROJECTS)) is None
    assert throughput_of(replace(history, columns=COLUMNS[1:])) is None
    assert throughput_of(replace(history, records=history.records.assign(Done=pd.NaT))) is None
    assert throughput_of(tasks([30] * 10)) is None
    assert throughput_of(tasks([30, *[0] * 50, 30])) is None


@pytest.mark.parametrize(("wander", "known"), [(0, 250), (0.04, 25), (0.08, 250)])
def test_dates_hold_for_simulated_teams_whose_pace_wanders(wander, known):
    rng, held = np.random.default_rng(0), []
    for _ in range(300):
        level = np.zeros(known + 400)
        for day, step in enumerate(rng.normal(0, wander, len(level) - 1)):
            level[day + 1] = 0.99 * level[day] + step
        counts = rng.poisson(2 * np.exp(level))
        took = (counts[known:].cumsum() < 60).sum() + 1
        held.append(took <= np.ceil(5 * weeks(throughput_of(tasks(counts[:known])), 4 * 60, [0.5, 0.8])))
    by_p50, by_p80 = np.mean(held, axis=0)
    assert 0.42 < by_p50 < 0.62
    assert 0.75 < by_p80 < 0.92


@pytest.fixture(scope="module")
def model():
    rng = np.random.default_rng(0)
    counts = rng.poisson(3, 200)
    return Model(tasks(counts, rng.gamma(4, 1, counts.sum())), ModelChoice())


def estimate(model, items, deadline=None):
    return estimate_of(model, Plan(items=items, schedule=Schedule(START, deadline=deadline)), 0.8, Costing())


def test_own_hours_take_their_effort_over_the_pace_however_they_are_cut(model):
    whole = estimate(model, [Item(effort=(1200, 1200, 1200))]).dates
    assert np.busday_count(START, whole.p50) + 1 == pytest.approx(5 * 1200 / whole.weekly, abs=1.5)
    assert abs((estimate(model, [Item(effort=(12, 12, 12))] * 100).dates.p50 - whole.p50).days) <= 3


def test_lines_larger_than_any_past_task_weigh_their_whole_effort(model):
    epics = estimate(model, [Item(values={"Estimate": 400.0})] * 3)
    expected = 5 * epics.effort.median / epics.dates.weekly
    assert np.busday_count(START, epics.dates.p50) + 1 == pytest.approx(expected, rel=0.08)


def test_the_cut_line_agrees_with_the_date_of_the_lines_above_it(model):
    items = (
        [Item(values={"Estimate": 4.0})] * 30
        + [Item(effort=(40, 40, 40))]
        + [Item(values={"Estimate": 4.0})] * 60
    )
    deadline = estimate(model, items[:60]).dates.p80
    assert 59 <= estimate(model, items, deadline).cut.by_deadline <= 63
