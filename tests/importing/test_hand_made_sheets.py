"""Plans and diaries as teams lay them out. Each holds the same five tasks, among rows that are no work."""

from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from seedesk import SeedeskError, read_history
from seedesk.importing.reading import import_history
from tests.importing.helpers import as_csv, cells, notice, sprints

HOURS = [2, 3, 1, 4, 5]
TASKS = "Task,Owner,Hours / a,Ann,2 / b,Bo,3 / c,Ann,1 / d,Bo,4 / e,Bo,5"
DIARY = "Date,Hours,What / 2024-01-13,2,a / 2024-01-14,3,b / 2024-01-15,1,c / 2024-01-16,4,d / 2024-01-17,5,e"
SHEETS = {
    "a total of some of the rows, with no label": TASKS.replace("d,Bo", " / ,,5.5 /  / d,Bo"),
    "days that give their length, with no owner": "Task,Owner,Hours / Day 1,,8 / a,Ann,2 / b,Bo,3 / c,Ann,1"
    " / Day 2,,8 / d,Bo,4 / e,Bo,5",
    "sprints that give their budget, with no number": "No.,Task,Hours / ,Sprint 1,20 / 1,a,2 / 2,b,3 / 3,c,1"
    " / ,Sprint 2,30 / 4,d,4 / 5,e,5",
    "totals in the margin": "Task,Owner,Hours,, / Shop,,,Spent,6 / a,Ann,2,, / b,Bo,3,, / c,Ann,1,,"
    " / Blog,,,Spent,9 / d,Bo,4,, / e,Bo,5,,",
    "a table for each sprint": "Sprint 1 / Task,Owner,Hours / a,Ann,2 / b,Bo,3 / Total,,5 /  / Sprint 2"
    " / Task,Owner,Hours / c,Ann,1 / d,Bo,4 / e,Bo,5 / Total,,10",
    "another table between two sprints": "Task,Owner,Hours / a,Ann,2 / b,Bo,3 /  / Member,Days,Rate"
    " / Ann,5,80 /  / Task,Owner,Hours / c,Ann,1 / d,Bo,4 / e,Bo,5",
    "the sprint in the header": "Sprint 1,Owner,Hours / a,Ann,2 / b,Bo,3 /  / Sprint 2,Owner,Hours / c,Ann,1"
    " / d,Bo,4 / e,Bo,5",
    "weekly totals": "Task,Hours / a,2 / b,3 / Wochensumme,5 / c,1 / d,4 / e,5 / Week 2 total,10 / TOTAL,15",
    "daily totals with no label": "Date,Task,Hours / 2024-01-13,a,2 / ,b,3 / ,,5 / 2024-01-14,c,1 / ,,1"
    " / 2024-01-15,d,4 / ,e,5 / ,,9",
    "a numbered outline": "WBS,Task,Hours / 1,Design,5 / 1.1,a,2 / 1.2,b,3 / 2,Build,10 / 2.1,API,5"
    " / 2.1.1,c,1 / 2.1.2,d,4 / 2.2,e,5",
    "an indented outline": "Task,Hours / Shop,15 h /   Design,5 h /     a,2 h /     b,3 h /   Build,10 h"
    " /     API,5 h /       c,1 h /       d,4 h /     e,5 h",
    "one subtotal with no label": TASKS.replace("d,Bo", ",,6 / d,Bo"),
    "a week with nothing": f"{TASKS} / Week total,,15 / Week total,,0",
    "phases, one with a single task": "ID,Task,Hours / ,Design,6 / 1,a,2 / 2,b,3 / 3,c,1 / ,Build,4 / 4,d,4"
    " / ,Test,5 / 5,e,5",
    "figures after the total": f"{DIARY} / Total,15, / Remaining,185, / Goal,200,",
    "a stale total with no label": f"{DIARY} /  / ,10,",
    "a stale total among other words": "Task,Hours / a,2 / b,3 / c,1 / d,4 / e,5 / Total hours worked,12",
    "a label in another language": "Task,Hours / a,2 / b,3 / c,1 / d,4 / e,5 / Kaikki,15",
    "a total in days and hours": "Task,Owner,Hours / a,Ann,2h / b,Bo,3h / c,Ann,60m / d,Bo,4h"
    " / e,Bo,5h / _,_,1d 7h",
    "the hours of each person": f"{TASKS} /  / ,Ann,3 / ,Bo,12 / ,Total,15",
    "a signature": f"{TASKS} / ,,15 /  / Signed:,Ann Lee",
    "a summary above": f"Member,Role,Capacity,Days,Rate / Ann,Dev,40,5,3 / Bo,QA,32,4,2 /  / {TASKS}",
    "spare rows of formulas": f"{TASKS}{' / ,,0' * 9} / ,,15",
    "dates made ready": f"{DIARY} / 2024-01-18,, / 2024-01-19,0, / 2024-01-20,,",
    "tasks that speak of totals": TASKS.replace("a,Ann", "Sum up,Ann").replace("e,Bo", "Total cost page,"),
    "daily totals, some stale or of one task": "Task,Hours / a,2 / b,3 / Total,5 / c,1 / Total,1 / d,4 / e,5"
    " / Total,9 / Total,4",
    "each person's name over the header again": "Task,Kind,Hours / a,x,2 / b,y,3 /  / Sheet of,,Bo"
    " / Task,Kind,Hours / c,x,1 / d,y,4 /  / Sheet of,,Cy / Task,Kind,Hours / e,x,5",
    "markdown": "| Task | Hours | / |---|--:| / | a | 2 | / | b | 3 | / | c | 1 | / | d | 4 | / | e | 5 |"
    " / | **Total** | **15** |",
}


@pytest.mark.parametrize("layout", SHEETS)
def test_only_the_tasks_are_read(read, layout):
    assert cells(read(SHEETS[layout], roll_up=False), "Hours") == HOURS


def test_a_section_title_in_the_margin_starts_no_other_table(read):
    days = [f"2024-01-{13 + i},Mon,Page {i},{i + 2},{i + 1}" for i in range(8)]
    rows = [",,Task,Estimate,Actual hours", *days[:5], "", "Second sprint,in spring", "", *days[5:]]
    assert cells(read(" / ".join(rows)), "Actual hours") == [*range(1, 9)]


def with_formulas(path, rows):
    """A cell that is a pair is a formula and its stored result."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for i, row in enumerate(rows):
            for j, cell in enumerate(row):
                sheet.write(i, j, *((cell[0], None, cell[1]) if isinstance(cell, tuple) else (cell,)))
    return path


@pytest.mark.parametrize("formula", ["=SUM(B3:B4)", "=SUM($B$3,B4)", "=SUBTOTAL(9,B3:B4)", "=B3+B4"])
def test_a_formula_over_other_rows_is_a_total_even_if_it_misses_one(tmp_path, formula):
    rows = [["Task", "Hours"], ["Shop", (formula, 5)], *zip("abcde", HOURS, strict=True)]
    history = read_history(with_formulas(tmp_path / "a.xlsx", rows))
    assert (cells(history, "Hours"), notice(history, "summary-rows").cells) == (HOURS, ("A2",))


def test_a_dragged_sum_is_a_total_too(tmp_path):
    rows = [["Task", "Hours"], ["Shop", ("=SUM(B3:B4)", 5)], ["a", 2], ["b", 3], ["c", 1]]
    plain = with_formulas(
        tmp_path / "a.xlsx", [*rows, ["Blog", ("=SUM(B7:B8)", 4)], ["d", 4], ["x"], ["e", 5]]
    )
    with ZipFile(plain) as old, ZipFile(path := tmp_path / "b.xlsx", "w") as new:
        for part in old.namelist():
            xml = old.read(part).replace(b"<f>SUM(B7:B8)</f>", b'<f t="shared" si="0"/>')
            new.writestr(part, xml.replace(b"<f>", b'<f t="shared" ref="B2:B6" si="0">'))
    assert read_history(path).table["Hours"].tolist() == HOURS


@pytest.mark.parametrize(
    "formula", ["=SUM(C3:D3)", "=SUM(C2:C3)", "=SUM(B4:B5)*0.6", "=B2+1", "=SUM(Log!B2:B9)"]
)
def test_other_formulas_are_work(tmp_path, formula):
    rows = [["Task", "Hours"], ["a", 2], ["b", (formula, 3)], ["c", 1], ["d", 4], ["e", 5]]
    assert cells(read_history(with_formulas(tmp_path / "a.xlsx", rows)), "Hours") == HOURS


def test_rows_that_all_add_up_another_table_are_work(tmp_path):
    rows = [[f"Page {its}", (f"=SUM(B{its}0:B{its}9)", its)] for its in HOURS]
    assert (
        cells(read_history(with_formulas(tmp_path / "a.xlsx", [["Task", "Hours"], *rows])), "Hours") == HOURS
    )


def test_a_parent_that_sums_only_estimates_keeps_its_own_hours(tmp_path):
    rows = [["Task", "Estimate", "Actual hours"], ["a", ("=SUM(B3:B4)", 13), 2], ["b", 6, 3], ["c", 7, 1]]
    path = with_formulas(tmp_path / "a.xlsx", [*rows, ["d", 3, 4], ["e", 8, 5]])
    assert cells(read_history(path), "Actual hours") == HOURS


def test_weeks_with_the_same_activities_are_read_and_their_summary_is_not(tmp_path):
    weeks, activities = [f"Week {n}" for n in (1, 2, 3)], ["Design", "Build", "Test", "Meet"]
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        summary = {"Part": [*weeks, *activities], "Ann": [4, 5, 6, *[0] * 4], "Bo": [6, 9, 12, *[0] * 4]}
        pd.DataFrame(summary).eval("Hours = Ann + Bo").to_excel(book, sheet_name="Overview", index=False)
        for n, week in enumerate(weeks):
            hours = pd.DataFrame({"Activity": activities, "Hours": np.array([3, 1, 4, 2]) + n})
            hours.to_excel(book, sheet_name=week, index=False)
    assert cells(read_history(path, roll_up="Activity"), "Hours") == [12, 6, 15, 9]


def test_columns_with_no_heading_keep_no_sheet_out_of_the_stack(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        for person, margin in (("Ann", ["", ""]), ("Bo", ["Room", "Desk"])):
            rows = [
                ["p", "q", f"{person}'s {task}", 6, its] for task, its in zip("abcde", HOURS, strict=True)
            ]
            table = pd.DataFrame([[*margin, "Task", "Estimate", "Actual hours"], *rows])
            table.to_excel(book, sheet_name=person, index=False, header=False)
    assert cells(read_history(path), "Actual hours") == HOURS * 2


def test_words_among_the_first_tasks_numbers_are_no_header(read):
    history = read(TASKS.replace("a,Ann", "z,Ann,2-3 / a,Ann"))
    assert (cells(history, "Hours"), notice(history, "unreadable-cells").cells) == ([None, *HOURS], ("C2",))


def test_the_lines_of_a_burn_down_under_the_tasks(read):
    tasks = " / ".join(f"Page {i},{i + 1},{i % 3},{i + 2}" for i in range(9))
    history = read(f"Task,Estimate,Day 1,Actual hours / {tasks} / Real,45,20,3 / Ideal,45,22,0")
    assert notice(history, "summary-rows").cells == ("A11", "A12")


def test_a_parent_with_hours_of_its_own_stays(read):
    text = (
        "Task,Parent,Spent time,Total spent time / A,,2,7 / b,A,2,3 / c,A,3,4 / D,,1,9 / e,D,3,4 / f,D,4,5"
        " / G,,4,11 / h,G,2,5 / i,G,1,6"
    )
    assert len(read(text, roll_up=False).records) == 9


def test_headings_that_start_with_an_ordinal_under_a_title(read):
    history = read("Shop,,Ann / ,,Bo / 1. Level,2. Level,Hours / a,x,2 / b,y,3 / c,z,1")
    assert list(history.records) == ["1. Level", "2. Level", "Hours"]


@pytest.mark.parametrize("seed", range(40))
def test_small_numbers_and_gaps_lose_no_task(read, seed):
    rng = np.random.default_rng(seed)
    rows = [
        [
            f"Task {i}",
            rng.choice(["Ann", "Bo", ""]),
            rng.choice(["1", "1", ""]),
            *rng.choice([1, 1, 2, 3, 5], 2),
        ]
        for i in range(rng.integers(8, 60))
    ]
    assert len(read(as_csv([["Task", "Owner", "Billable", "Points", "Hours"], *rows])).records) == len(rows)


def test_of_two_versions_of_a_sheet_the_first_with_actual_hours_is_read(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        for sheet, heading, rows in (
            ("Plan", "Hours", 12),
            ("One", "Actual hours", 8),
            ("Two", "Actual hours", 9),
        ):
            tasks = pd.DataFrame({"Task": [f"T{i}" for i in range(rows)], heading: np.arange(rows) % 4 + 2})
            tasks.to_excel(book, sheet_name=sheet, index=False)
    assert len(read_history(path).records) == 8


WORDS = ["Menu", "Cart", "Search", "Invoice", "Help", "Export", "Login", "Report", "Backup", "Map", "Chat"]


def sectioned_sheet(rng):
    """Its rows, and the hours of its tasks. All sections follow one habit, as they do from one hand."""
    columns = ["No.", "Task", "Owner", "Status", "Estimate", "Actual hours", "Notes"]
    columns = [name for name in columns if name in ("Task", "Actual hours") or rng.random() < 0.6]
    title = rng.choice(["Sprint {}", "Phase {}: Build", "{}. Module", "Week {}", "Story number {}", ""])
    total = rng.choice(["above", "Total", "Subtotal {}", "Summe", "Total hours this sprint:", "", "none"])
    gap, header_again, anew, only_actual, untidy = (rng.random(5) < 0.5).tolist()
    header_again &= total != "above"
    other = [["Member", "Capacity", "Rate"], ["Ann", 40, 80], ["Bo", 32, 95]]
    rows, hours = [[], [["Our project"], []], [*other, []]][rng.integers(3)], []
    rows += [] if header_again else [columns]

    def line(cells):
        rows.append([cells.get(name, "") for name in columns])

    for section in range(1, rng.integers(3, 7)):
        count, name = rng.integers(1 if untidy else 2, 9), title.format(section)
        planned, spent = rng.integers(1, 13, count), rng.integers(1, 30, count) / 2
        sums = {"Estimate": "" if only_actual else planned.sum(), "Actual hours": spent.sum()}
        if name:
            line({columns[0]: name, **(sums if total == "above" else {})})
        rows += [columns] * header_again
        for i in range(count):
            task = {"No.": 1 + (i if anew else len(hours) + i), "Task": " ".join(rng.choice(WORDS, 3))}
            task |= {"Owner": rng.choice(["Ann", "Bo", "" if untidy else "Cy"]), "Status": "Done"}
            line(task | {"Estimate": planned[i], "Actual hours": spent[i], "Notes": "slow" * (i % 4 == 3)})
        if untidy and rng.random() < 0.3:
            line({"No.": 90 + section, "Task": f"Not begun {section}", "Status": "To do"})
        if total not in ("above", "none"):
            line(
                {rng.choice(columns[:2]) if untidy and len(columns) > 3 else "Task": total.format(section)}
                | sums
            )
        rows += [[]] * gap
        hours += spent.tolist()
    if rng.random() < 0.5:
        line({"Task": rng.choice(["Total", "Grand total", ""]), "Actual hours": sum(hours)})
    return rows + [[], *other] * (rng.random() < 0.3), hours


@pytest.mark.parametrize("seed", range(60))
def test_sections_in_any_habit_give_their_tasks(read, seed):
    rows, hours = sectioned_sheet(np.random.default_rng(seed))
    assert read(as_csv(rows)).table["Actual hours"].tolist() == hours


def test_a_sheet_for_each_sprint_is_one_history_that_a_reload_extends(tmp_path):
    first = import_history(path := sprints(tmp_path, 2))
    assert (cells(first.history, "Hours"), first.history.records.index.tolist()) == (
        [2, 3, 4, 2, 3, 5],
        [2, 3, 4, 12, 13, 14],
    )
    assert "Sprint 1 and Sprint 2" in notice(first.history, "stacked").message
    assert cells(read_history(path, sheet="Sprint 2"), "Hours") == [2, 3, 5]
    assert cells(read_history(path, drop_rows=[13], keep_rows=[5]), "Hours") == [2, 3, 4, 9, 2, 5]
    assert len(import_history(sprints(tmp_path, 3), first.recipe).history.table) == 9


def test_tables_side_by_side_are_one(read):
    text = "Task,Hours,,Task,Hours / a,2,,d,4 / b,3,,e,5 / c,1,,Total,9 / Total,6"
    assert cells(read(text), "Hours") == HOURS


def test_a_running_total_is_no_effort(read):
    rows = [[task, hours, total] for task, hours, total in zip("abcde", HOURS, np.cumsum(HOURS), strict=True)]
    assert read(as_csv([["Task", "Hours", "Total hours"], *rows])).effort == "Hours"


def test_days_of_a_chart_with_no_figures_under_them_are_headings(read):
    days = ",".join(f"2024-12-{day}" for day in range(13, 22))
    assert cells(read(TASKS.replace("Hours", f"Hours,{days}")), "Hours") == HOURS


@pytest.mark.parametrize(("per_hour", "unit"), [(60, "minutes"), (1, "hours")])
def test_times_of_day_show_what_bare_numbers_count(read, per_hour, unit):
    rows = [[task, "9:00", f"{9 + its}:00", its * per_hour] for task, its in zip("abcde", HOURS, strict=True)]
    history = read(as_csv([["Task", "Start", "End", "Time spent"], *rows]))
    assert (cells(history, "Time spent"), history.unit) == (HOURS, "hours")


def test_a_total_beside_a_burn_down_is_spent_if_it_is_no_estimate(read):
    text = "Task,Day 1,Day 2,Day 3,Total time / a,4,2,0,2 / b,3,1,0,3 / c,2,2,0,1 / d,6,1,0,4 / e,3,0,0,5"
    assert cells(read(text), "Total time") == HOURS


def test_a_task_that_the_total_counts_is_no_total_though_its_estimate_equals_the_rest(read):
    tasks = " / ".join(f"Page {i},{i + 2},{i + 1},Build" for i in range(9))
    history = read(f"Task,Estimate,Actual hours,Phase / Manual,54,20 / {tasks} / Total,108,65")
    assert cells(history, "Actual hours") == [20, *range(1, 10)]


@pytest.mark.parametrize(
    ("note", "unit", "total"),
    [
        ("* All values in minutes.", "hours", 4),
        ("Alle Angaben in Personentagen", "days", 240),
        ("Duration in months", "", 240),
        ("Warranty in days", "", 240),
        ("The call ends in 15 minutes", "", 240),
    ],
)
def test_a_remark_gives_the_unit(read, note, unit, total):
    history = read(f"Task,Kind,Spent / a,x,30 / b,y,45 / c,x,120 / d,y,45 / ,, / {note},,")
    assert (history.unit, history.table.Spent.sum()) == (unit, total)


def test_rows_that_only_continue_a_tasks_tags_are_no_tasks(read):
    rows = [["Project", "Title", "Owner", "Stage", "Spent hours", "Tags"]]
    for n, stage in enumerate(["Done", "Done", "Kick-off", "Workshop", "Audit", "Done"] * 2):
        rows += [
            [f"S0015{n % 3}", f"Page {n}", "Ann" * (n % 3 > 0), stage, n + 1, "web"],
            [""] * 5 + ["data"],
        ]
    history = read(as_csv(rows))
    assert len(history.records) == 12 and "Stage" not in [each.name for each in history.inputs]


def test_hours_without_subtasks_go_before_hours_with_them(read):
    text = "Name,Hours without subtasks,Hours with subtasks / Shop,1,9 / a,3,3 / b,5,5 / c,2,2 / d,7,7"
    assert read(text).effort == "Hours without subtasks"


def test_a_subtask_that_adds_up_its_neighbours_by_chance_stays(read):
    rows = [["Task", "Subtask", "Estimate", "Actual hours"]]
    rows += [[f"Page {n}", "", 2, n + 1] for n in range(7)]
    rows += [["", "Sort", 14, 28], ["", "Filter", 2, 2], ["", "Total price", 2, 2]]
    rows += [["", "Paging", 3, 1], ["", "Badge", 1, 2], *([f"Form {n}", "", 3, n + 2] for n in range(4))]
    assert len(read(as_csv(rows)).table) == 16


@pytest.mark.parametrize(("below", "count"), [([2, 1, 0.5, 1.5, 1, 3], 16), ([9, 9, 9, 9, 9, 10], 10)])
def test_unplanned_tasks_under_the_total_count_but_hours_by_person_do_not(read, below, count):
    rows = [["No", "Task", "Estimate", "Actual hours"], *([n, f"Page {n}", 3, n] for n in range(1, 11))]
    rows += [["", "Total", 30, 55], [], *(["", f"Name {n}", "", hours] for n, hours in enumerate(below))]
    assert len(read(as_csv(rows)).table) == count


def test_a_first_row_with_more_work_than_all_the_rest_is_no_task(read):
    rows = [["ID", "Task", "Estimate", "Actual hours"], ["The goal is a shop", "", 35, 377]]
    rows += [[f"T{n}", f"Page {n}", n % 3 + 1, n % 4 + 1] for n in range(20)]
    assert read(as_csv(rows)).table["Actual hours"].sum() == 50


def test_a_stand_in_for_a_key_makes_no_repeats(read):
    rows = [["ID", "Task", "Actual hours"], *([f"T{n}", f"Page {n}", n + 1] for n in range(8))]
    rows += [["TODO", f"Form {n}", n % 7 + 1] for n in range(10)]
    assert len(read(as_csv(rows), name="ID").table) == 18


QUARTERS = [90, 15, 60, 225, 45, 30, 135, 90, 180, 75, 315, 45]


def days_of(values, header="Date,Hours,What"):
    return " / ".join([header, *(f"2024-01-{13 + n},{x},Page {n}" for n, x in enumerate(values))])


@pytest.mark.parametrize("total", ["", f" / ,{sum(QUARTERS) / 60},"])
def test_a_diary_of_minutes_under_a_heading_of_hours_is_read_as_minutes(read, total):
    history = read(days_of(QUARTERS) + total)
    assert cells(history, "Hours") == [minutes / 60 for minutes in QUARTERS]
    assert "read as minutes" in str(notice(history, "unit-converted").text)


def test_round_hours_of_finished_projects_stay_hours(read):
    assert cells(read(days_of(QUARTERS, "End date,Hours,Project")), "Hours") == QUARTERS
    assert cells(read(days_of(QUARTERS, "Date,Hours,Project")), "Hours") == QUARTERS


def test_a_remark_that_comes_again_does_not_gather_a_diarys_own_entries(read):
    rows = (
        f"2024-01-{13 + n},Page {n} built,{n + 1},{['Tests', 'Tests', f'Note {n}'][n % 3]}" for n in range(9)
    )
    history = read(" / ".join(["Datum,Tätigkeit,Stunden,Anmerkung", *rows]))
    assert cells(history, "Stunden") == [*range(1, 10)]


def test_a_templates_numbered_rows_between_the_tasks_are_no_open_work(read):
    tasks = dict(zip([1, 2, 4, 7, 8], HOURS, strict=True))
    rows = (f"Page {n},{n},{tasks[n]}" if n in tasks else f",{n},0" for n in range(1, 20))
    assert cells(read(" / ".join(["Task,Slot,Hours", *rows])), "Hours") == HOURS


def test_a_longer_list_far_to_the_right_is_no_part_of_the_table(read):
    rows = (f"{row},,,,,File {n},{n + 9}" for n, row in enumerate([*TASKS.split(" / ")[1:], ",,"]))
    history = read(" / ".join(["Task,Owner,Hours,,,,,File,Lines", *rows]))
    assert (cells(history, "Hours"), "Lines" in history.records) == (HOURS, False)


def test_a_log_whose_columns_are_unknown_abbreviations_asks_what_to_add_up_by(read):
    rows = (f"2024-01-{13 + n % 9},K{n % 10}x,M{n % 8}y,{1 + n % 4}" for n in range(60))
    content = " / ".join(["Date,WO,FCT,Hours", *rows])
    with pytest.raises(SeedeskError, match="roll_up="):
        read(content)
    assert len(read(content, roll_up="WO").table) == 10


def test_hours_far_to_the_right_stay_though_only_they_have_a_total(read):
    rows = (f"Page {n},Ann,Web,High,,,,,{hours + 1},{hours}" for n, hours in enumerate(HOURS))
    content = ["Task,Owner,Platform,Risk,,,,,Estimated hours,Actual hours", *rows, ",,,,,,,,20,15"]
    history = read(" / ".join(content))
    assert (cells(history, "Actual hours"), history.names[0]) == (HOURS, "Page 0")
