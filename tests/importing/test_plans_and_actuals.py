"""Telling what was spent from what was planned, and a task's own hours from its subtasks'."""

import numpy as np
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from tests.importing.helpers import as_csv, cells, notice, roles, workbook

HOURS = [2, 0.5, 7, 12, 3.5, 1, 9, 4]
PLANNED = [3, 1, 5, 8, 3, 2, 13, 5]
TASKS = [f"Page {letter}" for letter in "abcdefgh"]


@pytest.mark.parametrize("words", [("Plan", "Actual"), ("SOLL", "IST"), ("予定", "実績")])
@pytest.mark.parametrize("with_total", [True, False])
def test_a_planned_and_an_actual_row_are_one_task(read, words, with_total):
    rows = [["Task", "Kind", "Day 1", "Day 2", "Total hours"]]
    for task, planned, spent in zip(TASKS, PLANNED, HOURS, strict=True):
        rows += [[task, words[0], planned, "", planned], ["", words[1], 0.5, spent - 0.5, spent]]
    history = read(as_csv([row if with_total else row[:-1] for row in rows]))
    assert history.table[history.effort].tolist() == HOURS
    assert (cells(history, words[0]), roles(history)[words[0]]) == (PLANNED, "own_estimate")
    assert cells(history, "Task") == TASKS


def test_hours_under_a_plans_title_are_asked_about(tmp_path):
    rows = [["Task", "Hours"], *zip(TASKS, HOURS, strict=True)]
    path = workbook(tmp_path / "a.xlsx", [["Sprint backlog"], [], *rows])
    with pytest.raises(SeedeskError, match=r"“Sprint backlog”.*effort='Hours'"):
        read_history(path)
    assert cells(read_history(path, effort="Hours"), "Hours") == HOURS
    assert cells(read_history(workbook(tmp_path / "b.xlsx", [["Our work"], [], *rows])), "Hours") == HOURS


def test_the_days_of_a_burn_down_chart_are_no_tasks():
    chart = {"Day": range(1, 9), "Ideal (h)": range(70, -1, -10), "Real (h)": [70, 68, 55, 55, 41, 20, 9, 4]}
    with pytest.raises(SeedeskError, match="burn-down"):
        read_history(pd.DataFrame(chart))


def test_a_storys_number_does_not_answer_its_estimate():
    table = pd.DataFrame({"Task": TASKS, "User Story #": [4, 2, 7, 9, 3, 1, 8, 5], "Estimate (h)": PLANNED})
    with pytest.raises(SeedeskError, match="no column of actual effort"):
        read_history(table)


def test_an_effort_in_planning_cards_gives_way_to_the_time_beside_it():
    history = read_history(pd.DataFrame({"Story": TASKS, "Effort": PLANNED, "Time": HOURS}))
    assert (history.effort, [each.name for each in history.inputs]) == ("Time", ["Effort"])


def test_among_tasks_only_the_first_estimate_drives():
    table = pd.DataFrame({"Task": TASKS, "Original estimate": PLANNED, "Estimate": [1, 0, 0, 2] * 2})
    assert [each.name for each in read_history(table.assign(Spent=HOURS)).inputs] == ["Original estimate"]


def test_a_price_is_known_by_following_the_estimate():
    rng = np.random.default_rng(1)
    sold = rng.integers(50, 900, 30)
    table = pd.DataFrame({"Project": [f"P{n}" for n in range(30)], "Hours sold": sold})
    table["Zed"] = (sold * rng.uniform(85, 110, 30)).round(-1)
    table["Actual hours"] = (sold * rng.lognormal(0, 0.3, 30)).round()
    assert [each.name for each in read_history(table).inputs] == ["Hours sold"]


@pytest.mark.parametrize(
    ("name", "done", "partly"),
    [
        ("Done (yes/no)", "Yes", "Partly"),
        ("Klar?", "Ja", "Nej"),
        ("% Work Complete", 1, 0.4),
        ("Avancement", 100, 50),
    ],
)
def test_a_column_of_progress_is_the_status(name, done, partly):
    table = pd.DataFrame({"Task": TASKS, "Actual hours": HOURS, name: [done] * 6 + [partly] * 2})
    assert read_history(table).table["Actual hours"].tolist() == HOURS[:6]


def test_a_misspelt_status_is_the_one_that_it_resembles():
    table = pd.DataFrame({"Task": TASKS, "Actual hours": HOURS, "Status": ["done", "donw"] + ["done"] * 6})
    assert read_history(table).table["Actual hours"].tolist() == HOURS


def tickets(effort, parents_own):
    """Two stories, each with three subtasks that are listed elsewhere, and two other tasks."""
    parents = [None, None, 1, 2, 1, 2, 1, 2, None, None]
    hours = [parents_own[0], parents_own[1], *HOURS]
    return pd.DataFrame({"ID": range(1, 11), "Task": ["A", "B", *TASKS], "Parent": parents, effort: hours})


@pytest.mark.parametrize(("effort", "held"), [("Spent hours", (12.5, 13.5)), ("Σ Spent hours", (14, 15))])
def test_parents_that_hold_their_subtasks_hours_are_left_out(effort, held):
    history = read_history(tickets(effort, held))
    assert history.table[effort].tolist() == HOURS
    assert notice(history, "parent-rows").cells == ("A2", "A3")


def test_a_releases_number_names_no_parent():
    table = tickets("Spent hours", (12.5, 13.5)).rename(columns={"Parent": "Release"})
    assert len(read_history(table).table) == 10


def test_parents_with_hours_of_their_own_stay():
    assert len(read_history(tickets("Spent hours", (14, 3))).table) == 10


@pytest.mark.parametrize("marks", ["gaps", "levels", "digits"])
def test_groups_are_found_by_empty_rows_or_by_a_number(read, marks):
    rows = [["No", "Work", "Actual hours"]]
    for n, group in enumerate(([2, 3, 1], [3, 3], [1, 2, 2], [2])):
        head, member = {"gaps": ("", ""), "levels": (1, 2), "digits": (10 * n + 10, 100 * n + 101)}[marks]
        rows += [[]] * (marks == "gaps") + [[head, f"Part {n}", sum(group)]]
        rows += [
            [member and member + at * (marks == "digits"), f"Page {n}{at}", x] for at, x in enumerate(group)
        ]
    assert cells(read(as_csv(rows)), "Actual hours") == [2, 3, 1, 3, 3, 1, 2, 2, 2]


def test_a_ticket_is_no_total_of_other_tickets(read):
    header = ["Issue key", "Summary", "Issue Type", "Status", "Assignee", "Time Spent"]
    hours = [1, 2, 3, 1, 2, 4, 5, 18]
    rows = [
        [f"AB-{n}", TASKS[n], "Bug", "Done", "" if n == 7 else "Ann", 3600 * x] for n, x in enumerate(hours)
    ]
    assert cells(read(as_csv([header, *rows])), "Time Spent") == hours


def test_stories_are_not_stacked_on_their_tasks(tmp_path):
    shared = {"Priority": 1, "Plan": PLANNED, "Actual hours": HOURS, "Status": "Done"}
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        stories = pd.DataFrame({"Story": list("ABCDEFGH"), **shared})
        stories[:4].to_excel(book, sheet_name="Product", index=False)
        pd.DataFrame({"Task": TASKS, "Owner": "Ann", **shared}).to_excel(
            book, sheet_name="Sprint", index=False
        )
    assert cells(read_history(path), "Actual hours") == HOURS


def test_an_approval_is_no_status_of_the_work_in_a_log():
    entries = [[f"2024-03-{day:02}", "Ann", f"Shop {day % 3}", 2, "Approved"] for day in range(1, 10)]
    history = read_history(
        pd.DataFrame(entries, columns=["Date", "User", "Project", "Hours", "Approval status"])
    )
    assert history.table["Hours"].tolist() == [6, 6, 6]


def test_ticks_that_only_work_with_hours_has_are_the_status():
    table = pd.DataFrame({"Task": [*TASKS, "x", "y", "z"], "Actual hours": [*HOURS, None, None, None]})
    table["Estimate"] = [*PLANNED, 2, 3, 5]
    assert read_history(table.assign(Zed=["✓"] * 7 + [None] * 4)).table["Actual hours"].tolist() == HOURS[:7]
    assert len(read_history(table.assign(Zed=["✓"] * 7 + [None, "✓", None, "✓"])).table) == 8


def test_hours_that_open_work_has_too_are_its_estimate():
    table = pd.DataFrame(
        {"Task": [*TASKS, "x", "y"], "Zed (h)": [*PLANNED, 4, 6], "Took (h)": [*HOURS, None, None]}
    )
    assert roles(read_history(table))["Zed (h)"] == "own_estimate"
    assert roles(read_history(table[:8]))["Zed (h)"] == "afterwards"


def timesheet(*names):
    """Half of each task's hours stand under one of these, and half under the next."""
    grid = np.full((len(HOURS), len(names)), np.nan)
    for row, hours in enumerate(HOURS):
        grid[row, [row % len(names), (row + 1) % len(names)]] = hours / 2
    return pd.DataFrame({"Task": TASKS} | dict(zip(names, grid.T, strict=True)))


def test_a_timesheets_days_are_added_up():
    history = read_history(timesheet("Mon", "Tue", "Wed", "Thu", "Fri"))
    assert (history.table[history.effort].tolist(), history.unit, history.inputs) == (HOURS, "hours", [])


def test_the_sum_of_a_column_for_each_person_is_offered():
    table = timesheet("Ann", "Bo", "Cy")
    with pytest.raises(SeedeskError, match="Give effort='Sum of the columns'"):
        read_history(table)
    history = read_history(table, effort="Sum of the columns")
    assert (history.table[history.effort].tolist(), history.inputs) == (HOURS, [])


def test_logs_side_by_side_under_peoples_names_are_one(read):
    names = ["Date", "Hours", "Activity"]
    rows = [["Ann", *names, "", "Bo", *names]]
    for day, hours in enumerate(HOURS, 1):
        entry = [f"2024-03-0{day}", hours, TASKS[day % 4]]
        rows.append(["Ann", *entry, "", "Bo", *entry])
    assert read(as_csv(rows)).table["Hours"].sum() == 2 * sum(HOURS)


def test_a_planned_row_can_be_taken_back(read):
    rows = [["Activity", "Kind", "Total hours"]]
    for task, planned, spent in zip(TASKS, PLANNED, HOURS, strict=True):
        rows += [[task, "Plan", planned], ["", "Actual", spent]]
    history = read(as_csv(rows), keep_rows=[2])
    assert cells(history, "Total hours") == [PLANNED[0], *HOURS]


def test_totals_in_percent_are_left_out(read):
    rows = [[task, "Ann", hours] for task, hours in zip(TASKS, HOURS, strict=True)]
    rows = [
        ["Task", "Owner", "Actual time"],
        *rows[:4],
        ["Total (%)", "", 55.1],
        *rows[4:],
        ["Total (%)", "", 44.9],
    ]
    assert cells(read(as_csv(rows)), "Actual time") == HOURS


def test_a_second_column_of_states_is_hindsight():
    table = pd.DataFrame(
        {"Task": TASKS, "Status": "Done", "Zed": ["Closed", "Fixed"] * 4, "Actual hours": HOURS}
    )
    assert read_history(table).inputs == []


def test_the_logarithm_of_a_duration_is_hindsight():
    months = np.array([3, 1, 7, 9, 4, 2, 12, 5])
    table = pd.DataFrame({"Size": PLANNED, "Duration": months, "ZedLn": np.log(months).round(5)})
    assert [each.name for each in read_history(table.assign(Effort=np.multiply(HOURS, 110))).inputs] == [
        "Size"
    ]


def test_commas_in_many_unquoted_titles_are_refused(read):
    rows = [f"{task}{', too' * (n % 3 == 0)},{PLANNED[n]},{HOURS[n]}" for n, task in enumerate(TASKS)]
    with pytest.raises(SeedeskError, match="more cells than the header"):
        read(" / ".join(["Task,Estimate,Actual hours", *rows]))
