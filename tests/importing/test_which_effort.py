"""The effort among look-alikes: columns with no heading, plans, sheets of totals and entries of a log."""

import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from seedesk.importing.new_projects import read_new_projects
from seedesk.importing.questions import Unsettled
from seedesk.importing.reading import import_history
from tests.importing.helpers import as_csv, cells, roles

TASKS = ["Menu", "Cart", "Search", "Invoice", "Help", "Export"]
PLANNED, SPENT = [2, 4, 3, 8, 5, 6], [3, 3, 5, 11, 4, 7]
ROWS = [list(row) for row in zip(TASKS, PLANNED, SPENT, strict=True)]


def book(tmp_path, sheets):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as writer:
        for name, columns in sheets.items():
            pd.DataFrame(columns).to_excel(writer, sheet_name=name, index=False)
    return path


def plan_and_actual(tmp_path, plan, actual):
    return book(tmp_path, {plan: {"Task": TASKS, "Hours": PLANNED}, actual: {"Task": TASKS, "Hours": SPENT}})


@pytest.mark.parametrize(
    ("estimate", "effort"),
    [("Tº estimado", "Tº real"), ("Skattad tid", "Faktisk tid"), ("Plan Zeit", "Zeit")],
)
def test_an_estimate_and_its_outcome(read, estimate, effort):
    found = roles(read(as_csv([["Task", estimate, effort, "MS"], *([*row, 2 + row[1] % 2] for row in ROWS)])))
    assert (found[estimate], found[effort]) == ("own_estimate", "effort")


def test_the_eighth_column_holds_no_hours_for_being_h(read):
    header = ["Task", "Xy estimate", "Xy actual", "Area", "Kind", "Owner", "Client", "", "Note"]
    rows = [[*row, "Web", "New", "Ann", "Acme", 40 + i * i, "ok"] for i, row in enumerate(ROWS)]
    assert read(as_csv([header, *rows])).effort == "Xy actual"


def test_remarks_in_the_margin_are_no_driver(read):
    rows = [[*row, note] for row, note in zip(ROWS, ["", "", "slow", "slow", "", ""], strict=True)]
    history = read(as_csv([["Task", "Estimate", "Actual hours", ""], *rows]))
    assert list(history.records) == ["Task", "Estimate", "Actual hours"]


def test_hours_in_a_group_of_costs(read):
    history = read(as_csv([["Work", "Cost", ""], ["Task", "Estimated hours", "Actual hours"], *ROWS]))
    assert (history.effort, history.unit) == ("Actual hours", "hours")


def test_a_task_with_no_owner_stays_in_a_column_of_sprints(read):
    rows = [[f"Sprint {i // 2 + 1}", task, "Ann" if i else "", SPENT[i]] for i, task in enumerate(TASKS)]
    assert cells(read(as_csv([["When", "Task", "Owner", "Hours"], *rows]), roll_up=False), "Hours") == SPENT


@pytest.mark.parametrize(
    "names", [("Planned", "Actual"), ("Soll", "Ist"), ("Plan prévu", "Plan réel"), ("Forecast", "March")]
)
def test_the_actual_sheet_is_read_and_not_its_plan(tmp_path, names):
    assert cells(read_history(plan_and_actual(tmp_path, *names)), "Hours") == SPENT


def test_two_sheets_of_the_same_tasks_are_a_question(tmp_path):
    with pytest.raises(Unsettled, match="list the same work"):
        read_history(path := plan_and_actual(tmp_path, "One", "Two"))
    assert cells(read_history(path, sheet="Two"), "Hours") == SPENT


def test_a_sheet_of_other_sheets_totals_gives_way_to_them_unless_it_has_sizes(tmp_path):
    parts = {
        name: {"Task": [f"{name} {n}" for n in "abc"], "Hours": [1, 2, i + 4]} for i, name in enumerate(TASKS)
    }
    totals = {"Part": TASKS, "Hours": [7, 8, 9, 10, 11, 12]}
    assert len(read_history(book(tmp_path, {"All": totals, **parts})).records) == 18
    assert len(read_history(book(tmp_path, {"All": totals | {"Screens": PLANNED}, **parts})).records) == 6


def test_a_redmine_time_log_is_added_up_by_issue(read):
    header = ["Date", "Utilisateur", "Activité", "Demande", "Statut", "Heures"]
    entries = [
        [f"2024-03-{13 + i}", "Ann", "Code", f"Bug #{n}: {TASKS[n]}", "Fermé" if n < 3 else "Nouveau", i + 1]
        for i, n in enumerate([0, 1, 0, 2, 3, 4, 5, 1])
    ]
    history = read(as_csv([header, *entries]))
    assert sorted(history.table["Heures"]) == [4, 4, 10]


def test_worklogs_whose_key_repeats_are_added_up(read):
    entries = [[f"AB-{n}", f"2024-03-{13 + i}", i + 1] for i, n in enumerate([1, 2, 1, 3, 4, 5, 2])]
    assert cells(read(as_csv([["Issue key", "Work date", "Hours"], *entries])), "Hours") == [4, 9, 4, 5, 6]


def test_tempo_worklogs_on_open_issues_are_work_under_way(read):
    header = ["Issue Key", "Issue summary", "Hours", "Work date", "Issue Status"]
    entries = [
        [f"AB-{n}", TASKS[n], i + 1, f"2024-03-{13 + i}", "Done" if n < 3 else "Open"]
        for i, n in enumerate([0, 1, 0, 2, 3, 4, 5, 1])
    ]
    history = read(as_csv([header, *entries]))
    assert (sorted(history.table["Hours"]), len(history.under_way)) == ([4, 4, 10], 3)


def test_whether_a_task_kept_to_its_plan_is_hindsight(read):
    rows = [[*row, answer] for row, answer in zip(ROWS, ["no", "yes"] * 3, strict=True)]
    history = read(as_csv([["Task", "Estimate", "Actual hours", "On plan?"], *rows]))
    assert roles(history)["On plan?"] == "afterwards"


def test_a_full_column_with_no_heading_is_a_driver_only_by_choice(read):
    rows = [[*row, note] for row, note in zip(ROWS, ["quick", "quick", "slow"] * 2, strict=True)]
    text = as_csv([["Task", "Estimate", "Actual hours", ""], *rows])
    assert roles(read(text))["Column D"] == "ignored"
    assert roles(read(text, use=["Column D"]))["Column D"] == "driver"


def test_a_total_that_is_written_beside_the_table_is_not_the_effort(read):
    rows = [[task, hours, ""] for task, hours in zip(TASKS, SPENT, strict=True)]
    rows[0][2] = sum(SPENT)
    history = read(as_csv([["Aufgabe", "Dauer (Stunden)", "Arbeitszeit"], *rows]))
    assert cells(history, history.effort) == SPENT


def test_of_the_same_work_in_two_columns_the_one_with_a_unit_is_the_effort(read):
    minutes = [25, 190, 47, 320, 95, 130]
    rows = [[task, each, round(each / 60, 2)] for task, each in zip(TASKS, minutes, strict=True)]
    history = read(as_csv([["Task", "Time spent", "Hours"], *rows]))
    assert (history.effort, history.unit) == ("Hours", "hours")


def test_a_comma_in_unquoted_text_does_not_move_an_estimate_under_the_effort(read):
    lines = ["Task,Estimated hours,Actual hours,Note", *(f"{a},{b},{c}," for a, b, c in ROWS)]
    with pytest.raises(SeedeskError, match="Row 8 has more cells"):
        read(" / ".join([*lines, "Print, scan,9,14,"]))
    history = read(" / ".join([*lines, "Print,9,14,slow, but done"]))
    assert cells(history, "Actual hours") == [*SPENT, 14]


@pytest.mark.parametrize(("estimate", "effort"), [("Effort", "Actual"), ("Hours needed", "Hours completed")])
def test_a_plain_effort_beside_the_actual_one_is_its_estimate(read, estimate, effort):
    found = roles(read(as_csv([["Task", estimate, effort], *ROWS])))
    assert (found[estimate], found[effort]) == ("own_estimate", "effort")


@pytest.mark.parametrize(("units", "per_hour"), [(("h", "min"), (1, 60)), (("分钟", "小时"), (60, 1))])
def test_an_estimate_in_another_unit_becomes_hours_once(saved, units, per_hour):
    header = ["Task", own := f"Estimate ({units[0]})", f"Actual ({units[1]})"]
    path = saved(as_csv([header, *([task, per_hour[0] * a, per_hour[1] * b] for task, a, b in ROWS)]))
    history = read_history(path)
    assert (cells(history, own), cells(history, header[2]), roles(history)[own]) == (
        PLANNED,
        SPENT,
        "own_estimate",
    )
    for new in (path, history.table):
        assert read_new_projects(new, history).table[own].tolist() == PLANNED


@pytest.mark.parametrize(("heading", "day"), [("Date", "{}.3."), ("Date", "Mar {}"), ("Week", "{}")])
def test_a_diary_without_years_is_added_up_by_what_was_done(read, heading, day):
    rows = [[day.format(13 + i), TASKS[i % 5], hours] for i, hours in enumerate(SPENT)]
    assert cells(read(as_csv([[heading, "Description", "Hours"], *rows])), "Hours") == [10, 3, 5, 11, 4]


@pytest.mark.parametrize("dates", [[], [["", "", "", "4.5.2026", "", "5.5.2026", ""]]])
def test_plan_and_actual_under_one_heading_beside_a_gantt_chart(read, dates):
    header = [["Job", "Effort (h)", "", "Mon", "", "Tue", ""], *dates, ["", "Plan", "Actual", *["4h"] * 4]]
    history = read(as_csv([*header, *([*row, "", "", "", ""] for row in ROWS)]))
    assert (history.effort, history.unit, cells(history, "Actual")) == ("Actual", "hours", SPENT)
    assert (roles(history)["Plan"], cells(history, "Job")) == ("own_estimate", TASKS)


def test_actuals_in_a_table_under_the_plan_are_asked_about(read):
    plan = [["Task", "Owner", "Planned hours"], *([task, "Ann", hours] for task, hours, _ in ROWS)]
    actual = [["Task", "Owner", "Hours spent"], *([task, "Ann", hours] for task, _, hours in ROWS)]
    content = as_csv([*plan, [], *actual])
    with pytest.raises(Unsettled, match=r"another begins in row 9.*header_row=9"):
        read(content)
    assert cells(read(content, header_row=9), "Hours spent") == SPENT


def test_hours_and_minutes_side_by_side_are_one_effort_also_on_reloading(saved):
    text = "Task,Hours,Minutes / Menu,1,30 / Cart,,45 / Search,3,0 / Help,2,15"
    first = import_history(saved(text))
    assert cells(first.history, first.history.effort) == [1.5, 0.75, 3, 2.25]
    again = import_history(saved(f"{text} / Export,1,90 / Invoice,2.5,"), first.recipe).history
    assert cells(again, "Hours") == [1.5, 0.75, 3, 2.25, 2.5, 2.5]
    assert cells(read_history(again.records, effort="Hours"), "Hours") == cells(again, "Hours")


def test_minutes_that_repeat_the_hours_are_not_added(read):
    assert cells(read("Task,Hours,Minutes / Menu,1,60 / Cart,2,120 / Help,4,240"), "Hours") == [1, 2, 4]


@pytest.mark.parametrize("effort", ["log_in_hours", "Hours"])
def test_the_hour_and_minute_of_a_date_are_no_effort(read, effort):
    rows = [[task, 5, 3 + plan, 9 + plan, 7 * plan, hours] for task, plan, hours in ROWS]
    history = read(as_csv([["Task", "Month", "Day", "Hour", "Minute", effort], *rows]))
    assert (history.effort, history.table[effort].tolist()) == (effort, SPENT)


def test_a_total_that_is_written_once_beside_a_column_is_no_effort(read):
    with pytest.raises(SeedeskError, match="Give effort='Zed'"):
        read("Task,Zed,Total hours / a,1,15 / b,2, / c,4, / d,3, / e,5,")


@pytest.mark.parametrize(
    "idle",
    ["Capacity (hours)", "Hours available", "Total wait time", "Sick hours", "SLA hours", "Wartezeit (h)"],
)
def test_time_in_which_nobody_worked_is_no_effort(read, idle):
    with pytest.raises(SeedeskError, match="There is no column of actual effort"):
        read(as_csv([["Task", "Estimated hours", idle], *ROWS]))
    assert read(as_csv([["Task", idle, "Dev hours"], *ROWS])).effort == "Dev hours"


def test_a_percentage_whose_heading_takes_two_rows_is_no_effort(read):
    top = [["", "Geplante", "Ist-", "Prozent"], ["Aufgabe", "Dauer", "Dauer", "Erledigt"]]
    history = read(as_csv([*top, *([*row, 1] for row in ROWS)]))
    assert history.table[history.effort].tolist() == SPENT


DAYS = [[1, 0, 0], [0, 2, 1], [0, 0, 4], [0, 5, 4], [2, 0, 1], [0, 1, 1]]


def with_days(totals):
    rows = ([task, *days, total] for task, days, total in zip(TASKS, DAYS, totals, strict=True))
    return as_csv([["Task", "Day 1", "Day 2", "Day 3", "Total hours"], *rows])


def test_a_total_that_is_not_the_sum_of_its_days_is_a_question(read):
    with pytest.raises(Unsettled, match="Total hours is not the sum of the days"):
        read(with_days(PLANNED))
    summed = read(with_days(PLANNED), effort="Sum of the columns")
    assert summed.table[summed.effort].tolist() == [*map(sum, DAYS)]
    named = read(with_days(PLANNED), effort="Total hours")
    assert (cells(named, "Total hours"), "Sum of the columns" in named.records) == (PLANNED, False)


def test_one_stale_total_of_days_is_no_question(read):
    assert read(with_days([2, 3, 4, 9, 3, 2])).effort == "Total hours"


def test_the_times_of_a_timetable_are_no_effort(read):
    slots = ([f"{8 + n // 2}:{30 * (n % 2):02}", TASKS[n % 6]] for n in range(12))
    with pytest.raises(SeedeskError, match="No column is headed like an effort"):
        read(as_csv([["Time", "What"], *slots]))


def test_plain_hours_of_a_list_that_is_headed_as_a_backlog_are_a_question(read):
    with pytest.raises(Unsettled, match="titled “Product backlog”"):
        read(as_csv([["Product backlog", "Hours"], *zip(TASKS, PLANNED, strict=True)]))


def test_stories_that_a_backlog_and_the_sprints_both_list_count_once(tmp_path):
    def stories(first, last, day):
        rows = range(first, last)
        columns = {"Story ID": [f"US{n}" for n in rows], "Owner": "Ann", "Est Time": PLANNED[first:last]}
        return pd.DataFrame(
            columns | {"Act Time": SPENT[first:last], "Completed": pd.Timestamp(2024, 3, day)}
        )

    tasks = pd.DataFrame({"Story ID": [f"T{n}" for n in range(5)], "Owner": "Ann"})
    sheets = {"Backlog": stories(0, 6, 20).assign(Sprint=1)}
    sheets |= {f"Sprint{n + 1}": pd.concat([stories(3 * n, 3 * n + 3, 21), tasks[n::2]]) for n in range(2)}
    history = read_history(book(tmp_path, sheets))
    assert history.table["Act Time"].tolist() == SPENT
