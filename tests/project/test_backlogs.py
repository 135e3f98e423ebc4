"""A tracker's backlog from its dates to its closing, where people book hours on only some tasks."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

import seedesk
from seedesk.api.projects import OpenedProject
from seedesk.common.figures import figure
from seedesk.estimates.bands import plottable
from seedesk.estimates.estimating import estimate_of
from seedesk.estimates.fresher_history import lines_ahead
from seedesk.evaluation.own_record import OwnRecord
from seedesk.forecast.throughput import throughput_of
from seedesk.history.overview import plotted_size
from seedesk.importing.changes import changes
from seedesk.importing.twins import keeping_added
from seedesk.models.choice import ModelChoice
from seedesk.models.model import Model
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan, Schedule
from seedesk.plans.reading import read_lines
from seedesk.project.project import Project
from seedesk.project.project_file import load_project, save_project
from seedesk.wording.bids import pace_sentences
from seedesk.wording.charts.people import people_chart
from seedesk.wording.own_record import own_findings
from seedesk.wording.progress import stage_word
from seedesk.wording.revisions import closed_words, outcome

SPENT, PLANNED = "Time Spent", "Original Estimate"
HOUR = 3600


def export(booked_every=1):
    """100 tasks finished at 2 a working day, then 20 open ones. Indexed by the number in the key."""
    i = np.arange(120)
    done = i < 100
    days = pd.Series(pd.to_datetime(np.busday_offset("2021-03-01", i // 2)))
    return pd.DataFrame(
        {
            "Issue key": [f"APP-{n}" for n in i],
            "Issue id": 5000 + i,
            "Summary": [f"Work on part {n}" for n in i],
            "Issue Type": np.where(i % 3, "Task", "Story"),
            "Status": np.where(done, "Done", "To Do"),
            "Resolved": days.where(done),
            PLANNED: np.where(done, HOUR * (3 + i % 4), np.nan),
            SPENT: np.where(done & (i % booked_every == 0), HOUR * (2.5 + i % 7), np.nan),
            "Parent summary": [f"Area {n % 4}" if n < 100 else None for n in i],
        }
    )


def sprint(table, **options):
    past = seedesk.read_history(table)
    project = OpenedProject(Project(past, plan=Plan("Sprint", read_lines(past.backlog, past)[0], **options)))
    project.issue("Sprint", day="2021-06-01")
    return project


def later(finished):
    table = export()
    table.loc[100 : 99 + finished, ["Status", "Resolved", SPENT]] = "Done", "2021-06-08 15:50", 5 * HOUR
    return table


def job_of(project):
    return project._project.saved[0]


def dated(past, **schedule):
    plan = Plan("", read_lines(past.backlog, past)[0], schedule=Schedule(date(2022, 1, 3), **schedule))
    return estimate_of(Model(past, ModelChoice()), plan, 0.8, Costing())


@pytest.mark.parametrize("booked_every", [1, 5])
def test_tasks_finished_with_no_hours_count_in_the_pace(booked_every):
    estimate = dated(seedesk.read_history(export(booked_every)))
    assert date(2022, 1, 12) <= estimate.dates.p50 <= date(2022, 1, 19)  # 20 tasks at 10 a week
    assert estimate.dates.tasks == pytest.approx(10) and estimate.dates.until == date(2021, 5, 7)
    assert "2021" in pace_sentences(estimate) and "10 tasks a week" in pace_sentences(estimate)


@pytest.mark.parametrize(("hours", "words"), [(2, "smaller than usual"), (4.5, ""), (8, "larger than usual")])
def test_the_pace_explains_the_date_where_the_number_of_tasks_governs(hours, words):
    past = seedesk.read_history(
        export().assign(**{SPENT: lambda its: its[PLANNED] * (1 + its.index % 7 / 50)})
    )
    rows = past.backlog.assign(**{PLANNED: hours})
    plan = Plan("", read_lines(rows, past)[0], schedule=Schedule(date(2022, 1, 3)))
    estimate = estimate_of(Model(past, ModelChoice()), plan, 0.8, Costing())
    dates, said = estimate.dates, pace_sentences(estimate)
    assert words in said and ("number of tasks" in said) == bool(words)
    days = np.busday_count(date(2022, 1, 3), dates.p50) + 0.5  # to the middle of the last day
    assert days == pytest.approx(5 * (dates.load or estimate.effort.median) / dates.weekly, abs=0.8)


def test_people_are_charted_only_where_a_team_is_given():
    past = seedesk.read_history(export())
    assert people_chart(dated(past)) is None and people_chart(dated(past, people=2))


@pytest.mark.parametrize(
    ("link", "own"), [("Parent summary", "Summary"), ("Parent key", "Issue key"), ("Parent id", "Issue id")]
)
def test_a_parent_is_not_planned_beside_its_children(link, own):
    table = export()
    table.loc[110:114, link] = table[own][100]
    table.loc[115, link] = table[own][115]  # nothing holds itself
    past = seedesk.read_history(table)
    for source in (past.backlog, table[100:]):
        lines, notices = read_lines(source, past)
        assert len(lines) == 19 and lines[0].name.startswith("APP-101")
        assert [each.message.count("APP-100") for each in notices if each.code == "parents"] == [1]


def with_epic():
    """A later export, of which the history has only the finished rows."""
    table = export()
    table.loc[100, "Issue Type"] = "Epic"
    table.loc[[110, 111], "Parent key"] = "APP-100"
    return table, seedesk.read_history(table[:100])


def test_an_epic_is_in_no_total_and_no_update_adds_it():
    table, past = with_epic()
    model = seedesk.train(past)
    assert model.estimate(table[100:]).total().median == model.estimate(table[101:]).total().median
    project = OpenedProject(Project(past))
    project.issue("Sprint", table[100:], day="2021-06-01")
    table.loc[101, SPENT] = HOUR
    assert len(project.update("Sprint", table, day="2021-06-09").lines) == 19


def test_a_whole_export_adds_only_what_is_left_to_do_but_issued_lines_stay():
    table, past = with_epic()
    table.loc[119, "Status"] = "Cancelled"
    project = OpenedProject(Project(past))
    bid = project.issue("Sprint", table, day="2021-06-01")
    assert len(bid.lines) == 18 and {"parents", "ended"} <= {each.code for each in bid.notices}
    table.loc[101, ["Status", SPENT]] = "Done", HOUR
    assert project.bid("Sprint", table).lines.name.tolist() == bid.lines.name.tolist()
    assert len(project.bid("Past", table[:5]).lines) == 5


def test_a_finished_parent_with_no_hours_is_not_in_the_pace():
    table = export(booked_every=2)
    table["Parent key"] = table["Issue key"].shift(-1).where((table.index % 2 == 0) & (table.index < 100))
    pace = throughput_of(seedesk.read_history(table))
    assert pace.weekly / pace.task_effort == pytest.approx(5)


def test_parents_that_take_hours_of_their_own_are_work_but_epics_are_not():
    table = export()
    table.loc[100, "Issue Type"] = "Epic"
    table.loc[[10, 11, 110, 111], "Parent key"] = ["APP-0", "APP-3", "APP-100", "APP-102"]
    past, keys = seedesk.read_history(table), [f"APP-{n}" for n in range(101, 120)]
    assert past.backlog["Issue key"].tolist() == keys
    assert [line.name.split()[0] for line in read_lines(table[100:], past)[0]] == keys


def test_work_under_way_with_no_hours_has_begun():
    table = export()
    table.loc[100, "Status"] = "In Progress"
    project = sprint(table)
    assert [*map(stage_word, job_of(project).update.statuses[:2])] == ["Under way", "Not begun"]
    table.loc[[100, 101], "Status"] = ["To Do", "In Progress"]
    project.update("Sprint", table, day="2021-06-09")
    assert [*map(stage_word, job_of(project).update.statuses[:2])] == ["Not begun", "Under way"]


def test_a_task_under_way_brings_its_hours_from_a_sheet_as_from_the_history(tmp_path):
    table = export()
    table.loc[100, ["Status", SPENT]] = "In Progress", 30 * HOUR
    table.to_csv(path := tmp_path / "export.csv", index=False)
    past = seedesk.read_history(path)
    model, (issued, _) = seedesk.train(past), read_lines(path, past)
    assert [line.spent for line in issued[:2]] == [30, 0]
    assert model.bid(path).effort.median == model.bid(past.backlog).effort.median
    table.loc[[100, 101], ["Status", SPENT]] = "In Progress", 45 * HOUR
    assert read_lines(table, past, issued=issued)[0] == issued


def test_a_sprint_with_much_left_is_judged_on_what_it_finished(tmp_path):
    project = sprint(export())
    project.update("Sprint", later(4), day="2021-06-09")
    told = {each.code: each.message for each in project.close("Sprint")}
    assert "16 of the 20 lines" in told["carried-over"] and "part-done" in told
    save_project(project._project, tmp_path / "a.seedesk")
    (job,) = load_project(tmp_path / "a.seedesk").saved
    assert job.closing == job_of(project).closing and job.update == job_of(project).update
    assert "16 of 20 lines unfinished" in outcome(job) and "took 20 hours" in closed_words(job)
    row = project.outcomes.iloc[0]
    assert row.actual == 20 and row.estimate == pytest.approx(job.latest.figure / 5, rel=0.2)


def test_a_sprint_with_little_left_is_judged_as_a_whole():
    project = sprint(export())
    project.close("Sprint", later(19), day="2021-06-09")
    assert job_of(project).part_done is None and "range" in outcome(job_of(project))


def test_closing_leaves_imported_rows_as_the_export_has_them_and_reopening_as_they_were():
    project = sprint(export())
    before = project.history.records
    table = later(4)
    table.loc[103, SPENT] = np.nan
    assert "as 3 tasks" in project.close("Sprint", table, day="2021-06-30")[0].message
    assert not changes(project.history, keeping_added(project.history, seedesk.read_history(table)))
    assert len(project.history.backlog) == 16
    stale = keeping_added(project.history, seedesk.read_history(export()))
    assert (len(stale.records), len(stale.backlog)) == (120, 16)
    project.reopen("Sprint")
    pd.testing.assert_frame_equal(project.history.records, before)


def test_issued_figures_are_not_mixed_with_your_own():
    project = sprint(export())
    project.close("Sprint", later(20), day="2021-06-09")
    assert len(project.history.table) == 120
    assert len(OwnRecord(project.history, project._project.saved).outcomes) == 100


@pytest.mark.parametrize(("copies", "counted"), [(20, 100), (70, 30), (100, 0)])
def test_efforts_copied_from_estimates_are_not_perfect_estimates(copies, counted):
    table = export()
    table.loc[: copies - 1, SPENT] = table[PLANNED]
    record = OwnRecord(seedesk.read_history(table, effort=SPENT, own_estimate=PLANNED), ())
    assert len(record.outcomes) == counted
    assert ("copied" in " ".join(own_findings(record))) == (counted < 100)


def test_the_wait_between_a_task_s_dates_is_no_duration():
    table = export()
    past = seedesk.read_history(table.assign(**{"Start date": table.Resolved - pd.Timedelta(days=60)}))
    assert past.durations is not None
    assert estimate_of(Model(past, ModelChoice()), Item("", {PLANNED: 2.0}), 0.8, Costing()).duration is None


def test_a_reloaded_history_is_ahead_only_where_it_has_news():
    table = export()
    table.loc[119, ["Status", SPENT]] = "In Progress", 2 * HOUR
    project = sprint(table)
    assert not lines_ahead(project.history, job_of(project))
    table = later(3)
    table.loc[119, ["Status", SPENT]] = "In Progress", 4 * HOUR
    assert len(lines_ahead(seedesk.read_history(table), job_of(project))) == 4
    project.update("Sprint", table, day="2021-06-09")
    assert not lines_ahead(seedesk.read_history(table), job_of(project))


def test_old_work_of_a_line_s_name_is_no_news():
    project = OpenedProject(Project(seedesk.read_history(export())))
    project.issue("Again", pd.DataFrame({"Name": ["APP-3"], "Own hours": [5]}), day="2021-06-01")
    assert not lines_ahead(project.history, job_of(project))


def test_the_days_on_which_tasks_were_created_give_no_pace():
    past = seedesk.read_history(export().rename(columns={"Resolved": "Created"}), date="Created")
    bid = seedesk.train(past).bid(past.backlog, start="2021-06-01")
    assert bid.finish_p50 is None and "no-pace" in [notice.code for notice in bid.notices]


def test_a_task_that_was_created_before_the_issue_and_finished_since_is_news():
    def by_creation(table):
        return table.drop(columns="Resolved").assign(Created=pd.date_range("2021-01-01", periods=120))

    project = sprint(by_creation(export()))
    assert not lines_ahead(project.history, job_of(project))
    assert len(lines_ahead(seedesk.read_history(by_creation(later(3))), job_of(project))) == 3


def test_an_own_estimate_that_no_finished_task_has_is_neither_asked_for_nor_plotted():
    table = export().assign(**{PLANNED: np.where(np.arange(120) < 100, 0, 8 * HOUR)})
    table[SPENT] *= np.exp(np.random.default_rng(0).normal(0, 1.3, 120))
    model = Model(seedesk.read_history(table, effort=SPENT, own_estimate=PLANNED), ModelChoice())
    blank, given = (estimate_of(model, Item("", own), 0.8, Costing()) for own in ({}, {PLANNED: 80.0}))
    assert "too-wide" in [notice.code for notice in blank.notices]
    assert not any(PLANNED in notice.message for notice in blank.notices)
    assert [notice.code for notice in given.notices if PLANNED in notice.message] == ["own-unused"]
    assert given.effort.median == pytest.approx(blank.effort.median, rel=0.01)
    assert PLANNED not in [column.name for column in plottable(model, Item())]
    assert plotted_size(model.history) is None


def test_what_is_left_is_rounded_where_finished_lines_count_as_estimated():
    table = later(3)
    table.loc[100:101, SPENT] = np.nan, 37 * HOUR
    project = OpenedProject(Project(seedesk.read_history(export())))
    project.issue("Sprint", project.history.backlog.assign(**{PLANNED: 300.0}), day="2021-06-01")
    progress = project.update("Sprint", table, day="2021-06-09")
    assert f"About {figure(progress.left)} more" in repr(progress)


def test_a_history_with_points_on_few_tasks_is_not_told_to_add_a_size():
    table = export().drop(columns=PLANNED).assign(**{"Story Points": [1, None, None, 5, None] * 24})
    table[SPENT] *= np.exp(np.random.default_rng(0).normal(0, 1.3, 120))
    estimate = estimate_of(Model(seedesk.read_history(table), ModelChoice()), Item(), 0.8, Costing())
    assert "The total of several" in estimate.notices[-1].message
