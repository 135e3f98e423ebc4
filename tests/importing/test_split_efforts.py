"""Projects whose effort is split by phase, role or month, across columns or down rows."""

import numpy as np
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from seedesk.importing.reading import import_history
from seedesk.importing.sources import Pasted
from tests.importing.helpers import frames_as_workbook, roles

_RNG = np.random.default_rng(3)
PROJECTS = pd.DataFrame(
    {"Project": [f"Site {letter}" for letter in "abcdefghij"], "Screens": range(5, 55, 5)}
)
PHASES = ["Design", "Build", "Test"]
SPENT, PLANNED = _RNG.integers(20, 900, (2, 10, 3)).astype(float)


def across(names, hours=SPENT):
    return PROJECTS.join(pd.DataFrame(hours, columns=names))


def down(split="Phase", values=PHASES):
    rows = PROJECTS.loc[PROJECTS.index.repeat(3)].reset_index(drop=True)
    return rows.assign(**{split: values * 10, "Estimate": PLANNED.ravel(), "Actual hours": SPENT.ravel()})


def efforts(history):
    return history.table[history.effort].tolist()


@pytest.mark.parametrize(
    "names",
    [
        ["Design hours", "Backend hours", "PM hours"],
        ["Konzeption (PT)", "Entwicklung (PT)", "Test (PT)"],
        ["Actual dev (h)", "Actual QA (h)", "Actual UX (h)"],
    ],
)
def test_phases_with_no_total_add_up(names):
    history = read_history(across(names))
    assert efforts(history) == SPENT.sum(axis=1).tolist()
    assert [each.name for each in history.inputs] == ["Screens"]
    assert [each.name for each in history.columns if each.part_set] == names


@pytest.mark.parametrize(
    ("names", "total"),
    [
        (["Design hours", "Build hours", "Helpdesk hours"], "Total effort (hours)"),
        (["Hours 2022", "Hours 2023", "Hours 2024"], "Total effort (hours)"),
        (["Analyst days", "Developer days", "Tester days"], "Total effort (days)"),
        (PHASES, "Total effort"),
    ],
)
def test_the_sum_of_less_certain_parts_is_offered_first(names, total):
    with pytest.raises(SeedeskError) as refusal:
        read_history(across(names))
    assert [value for value, _ in refusal.value.question.answers] == [total, *names]
    assert efforts(read_history(across(names), effort=total)) == SPENT.sum(axis=1).tolist()
    assert list(read_history(across(names), effort=names[1]).records) == [*PROJECTS, *names]


def test_planning_hours_are_not_left_out_of_a_sum_unasked():
    with pytest.raises(SeedeskError, match="Design hours and Build hours"):
        read_history(across(["Planning hours", "Design hours", "Build hours"]))


def test_ratings_named_like_phases_are_not_added_up():
    with pytest.raises(SeedeskError, match="No column is headed like an effort"):
        read_history(across(PHASES, SPENT % 5 + 1))


def test_the_phases_estimates_add_up_to_the_own_estimate():
    names = [f"{kind} {phase} hours" for kind in ("Estimated", "Actual") for phase in PHASES]
    history = read_history(across(names, np.hstack([PLANNED, SPENT])))
    (own,) = (name for name, role in roles(history).items() if role == "own_estimate")
    assert history.table[own].tolist() == PLANNED.sum(axis=1).tolist()
    assert efforts(history) == SPENT.sum(axis=1).tolist()


def test_a_sum_keeps_a_german_files_thousands_and_is_replayed(tmp_path):
    text = "Projekt;Masken;Entwicklung (h);Test (h)\nA;4;1.250;80,5\nB;9;2.400;310\nC;2;640,5;95\n"
    (path := tmp_path / "a.csv").write_text(text)
    first = import_history(path)
    assert efforts(first.history) == [1330.5, 2710, 735.5]
    path.write_text(f"{text}D;3;700;20\n")
    assert efforts(import_history(path, first.recipe).history) == [1330.5, 2710, 735.5, 720]


@pytest.mark.parametrize(
    "names", [["Jan", "Feb", "Mar"], ["Oct-24", "Nov-24", "Dec-24"], ["2024-01", "2024-02", "2024-03"]]
)
def test_months_add_up_to_a_total_and_are_no_drivers(names):
    hours = SPENT * (np.arange(10)[:, None] % 3 != np.arange(3))
    with pytest.raises(SeedeskError, match="Give effort='Sum of the columns'"):
        read_history(across(names, hours))
    summed = read_history(across(names, hours), effort="Sum of the columns")
    for history in (summed, read_history(across(names, hours).assign(Total=hours.sum(axis=1)))):
        assert efforts(history) == hours.sum(axis=1).tolist()
        assert [each.name for each in history.inputs] == ["Screens"]


@pytest.mark.parametrize("written_once", [False, True])
@pytest.mark.parametrize(
    ("split", "values"), [("Phase", PHASES), ("Role", ["Ana", "Dev", "QA"]), ("Year", [2021, 2022, 2023])]
)
def test_a_row_for_each_phase_of_each_project_gives_whole_projects(split, values, written_once):
    table = down(split, values)
    if written_once:
        table.loc[table.Project.duplicated(), ["Project", "Screens"]] = None
    history = read_history(table)
    assert (history.names, history.items) == (PROJECTS.Project.tolist(), "projects")
    assert efforts(history) == SPENT.sum(axis=1).tolist()
    assert history.table.Estimate.tolist() == PLANNED.sum(axis=1).tolist()
    assert history.table.Screens.tolist() == PROJECTS.Screens.tolist()


def test_a_project_with_a_phase_still_to_do_is_under_way():
    table = down().assign(Status="Done")
    table.loc[[2, 4, 8], "Status"] = "To do", "In progress", "Cancelled"
    table.loc[2, "Actual hours"] = None
    history = read_history(table)
    assert history.under_way.Project.tolist() == ["Site a", "Site b"] and len(history.table) == 8


def test_phases_stay_apart_where_they_are_a_driver_or_have_sizes_of_their_own():
    assert len(read_history(down(), categorical=["Phase"]).table) == 30
    assert len(read_history(down().assign(Screens=range(30, 0, -1))).table) == 30


def test_a_sheet_for_each_project_gives_whole_projects(tmp_path):
    sheets = {name: rows.drop(columns=[*PROJECTS]) for name, rows in down().groupby("Project")}
    history = read_history(frames_as_workbook(tmp_path / "a.xlsx", sheets))
    assert (history.names, efforts(history)) == (PROJECTS.Project.tolist(), SPENT.sum(axis=1).tolist())
    sprints = {f"Sprint {n}": table for n, table in enumerate(sheets.values())}
    assert (
        len(read_history(frames_as_workbook(tmp_path / "b.xlsx", sprints), roll_up=False).records.columns)
        == 3
    )


def test_the_groups_of_a_pivot_table_are_the_projects():
    rows = []
    for name, hours in zip(PROJECTS.Project, SPENT, strict=True):
        rows += [(name, hours.sum()), *((f"  {phase}", x) for phase, x in zip(PHASES, hours, strict=True))]
    pivot = Pasted(pd.DataFrame(rows, columns=["Row Labels", "Sum of Hours"]).to_csv(index=False))
    history = read_history(pivot)
    assert (history.names, efforts(history)) == (PROJECTS.Project.tolist(), SPENT.sum(axis=1).tolist())


def test_projects_that_run_into_the_next_years_sheet_are_asked_about(tmp_path):
    sheets = {"2022": PROJECTS.assign(Hours=SPENT[:, 0])[:6], "2023": PROJECTS.assign(Hours=SPENT[:, 1])[4:]}
    with pytest.raises(SeedeskError, match="roll_up='Project'"):
        read_history(path := frames_as_workbook(tmp_path / "a.xlsx", sheets))
    assert efforts(read_history(path, roll_up="Project"))[3:6] == [SPENT[3, 0], *SPENT[4:6, :2].sum(axis=1)]


def test_reports_of_the_hours_so_far_are_not_added_up():
    table = down("Month", ["2024-01", "2024-02", "2024-03"]).assign(
        Status=["Active", "Active", "Closed"] * 10
    )
    table["Actual hours"], table.loc[29, "Status"] = SPENT.cumsum(axis=1).ravel(), "Active"
    history = read_history(table)
    assert efforts(history) == SPENT.sum(axis=1).tolist()[:-1]
    assert history.table.Estimate.tolist() == PLANNED[:-1, 0].tolist()


def test_a_block_of_estimates_is_paired_with_a_block_of_actuals():
    plans, actuals = (
        PROJECTS.assign(Type="Estimate", Hours=PLANNED[:, 0]),
        PROJECTS.assign(Type="Actual", Hours=SPENT[:, 0]),
    )
    history = read_history(Pasted(pd.concat([plans, actuals[::-1]]).to_csv(index=False)))
    assert efforts(history) == SPENT[::-1, 0].tolist()
    assert history.table.Estimate.tolist() == PLANNED[::-1, 0].tolist()


def test_hours_are_joined_with_the_sheet_that_has_their_sizes(tmp_path):
    hours = PROJECTS[["Project"]].assign(**{"Actual hours": SPENT[:, 0]})
    sheets = {"Bids": PROJECTS.assign(Quote=PLANNED[:, 0] * 90)[::-1], "Booked": hours}
    history = read_history(path := frames_as_workbook(tmp_path / "a.xlsx", sheets))
    assert [each.name for each in history.inputs] == ["Screens"]
    assert history.table.Screens.tolist() == PROJECTS.Screens.tolist()
    assert not read_history(path, details_sheet="").inputs


def pasted(rows):
    return Pasted("\n".join("\t".join(map(str, row)) for row in rows))


@pytest.mark.parametrize(
    "names", [["Billable time", "Non-billable time"], ["Ist intern [PT]", "Ist extern [PT]"]]
)
def test_shares_of_the_hours_add_up(names):
    assert efforts(read_history(across(names, SPENT[:, :2]))) == SPENT[:, :2].sum(axis=1).tolist()


@pytest.mark.parametrize(
    "names", [["Chef de projet", "Développeur", "Testeur"], ["FY2023", "FY2024", "FY2025"]]
)
def test_columns_under_a_band_of_spent_days_add_up(names):
    days = SPENT * (np.arange(10)[:, None] % 3 != np.arange(3))
    rows = [["", "", "Actual person-days", "", "", ""], ["Project", "Screens", *names, "Capex"]]
    history = read_history(pasted(rows + across(names, days).assign(Capex=PLANNED[:, 0]).to_numpy().tolist()))
    assert (efforts(history), history.unit) == (days.sum(axis=1).tolist(), "days")


def test_an_outline_keeps_its_projects_with_their_sizes_and_their_phases_as_parts():
    rows = [["Level", "Task Name", "Screens", "Actual Work"]]
    for (name, size), hours in zip(PROJECTS.to_numpy()[:4], SPENT[:4], strict=True):
        rows += [
            [1, name, size, hours.sum()],
            *([2, phase, "", x] for phase, x in zip(PHASES, hours, strict=True)),
        ]
    history = read_history(pasted([*rows, [1, "Small site", 2, 7]]))
    assert efforts(history) == [*SPENT[:4].sum(axis=1), 7]
    assert history.table.Screens.tolist() == [5, 10, 15, 20, 2]
    assert [column.name for column in history.inputs] == ["Screens"]
    parts = [column.name for column in read_history(pasted(rows)).columns if column.part_set == "Phases"]
    assert parts == [f"{phase} (Actual Work)" for phase in PHASES]
    assert history.table[parts][:4].to_numpy().tolist() == SPENT[:4].tolist()
    assert efforts(read_history(pasted(rows), roll_up=False)) == SPENT[:4].ravel().tolist()


def test_small_tables_under_each_projects_name_give_whole_projects():
    rows = []
    for name, planned, spent in zip(PROJECTS.Project, PLANNED, SPENT, strict=True):
        rows += [
            [name, "", ""],
            ["Phase", "Estimated hours", "Actual hours"],
            *zip(PHASES, planned, spent, strict=True),
            ["", "", ""],
        ]
    history = read_history(pasted(rows))
    assert (history.names, efforts(history)) == (PROJECTS.Project.tolist(), SPENT.sum(axis=1).tolist())


def test_a_pivot_tables_corner_says_what_its_grand_total_is():
    rows = [["Sum of Hours", "Column Labels", "", "", ""], ["Row Labels", "Ann", "Bo", "Cy", "Grand Total"]]
    history = read_history(
        pasted(rows + [[name, *its, its.sum()] for name, its in zip(PROJECTS.Project, SPENT, strict=True)])
    )
    assert (efforts(history), history.unit) == (SPENT.sum(axis=1).tolist(), "hours")


def test_a_log_that_has_only_a_code_is_added_up_by_it():
    log = down("Activity").assign(Date=pd.date_range("2024-01-01", periods=30), Hours=[1, 2, 4] * 10)
    history = read_history(log.rename(columns={"Project": "Code"})[["Date", "Code", "Activity", "Hours"]])
    assert efforts(history) == [7] * 10


def test_a_closing_form_on_each_sheet_gives_a_row_each(tmp_path):
    table = PROJECTS.assign(**{"Actual hours": SPENT[:, 0]})
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        for n, row in table.iterrows():
            row.to_excel(book, sheet_name=f"P-{n}", header=False)
    assert (
        read_history(path)
        .table.reset_index(drop=True)
        .equals(read_history(table).table.reset_index(drop=True))
    )


@pytest.mark.parametrize(
    "titles", [("Live jobs", "Finished jobs"), ("In Progress (3)", "Done (7)"), ("Laufend", "Abgeschlossen")]
)
def test_the_title_of_a_section_or_a_sheet_is_its_status(tmp_path, titles):
    table = PROJECTS.assign(Hours=SPENT[:, 0])
    rows = [[*table], [titles[0], "", ""], *table.to_numpy()[:3], [titles[1], "", ""], *table.to_numpy()[3:]]
    sheets = frames_as_workbook(tmp_path / "a.xlsx", dict(zip(titles, (table[:3], table[3:]), strict=True)))
    for history in map(read_history, (pasted(rows), sheets)):
        assert (efforts(history), len(history.under_way)) == (SPENT[3:, 0].tolist(), 3)


@pytest.mark.parametrize(
    "titles", [("Open questions", "Roll-out", "Close"), ("Discovery", "Build", "Go live")]
)
def test_sections_of_a_work_breakdown_are_no_statuses(titles):
    rows, table = [["Task", "Screens", "Hours"]], PROJECTS.assign(Hours=SPENT[:, 0]).to_numpy()
    for title, section in zip(titles, np.array_split(table, 3), strict=True):
        rows += [[title, "", ""], *section]
    assert len(read_history(pasted(rows)).table) == 10


def test_an_unknown_word_beside_active_is_a_finished_status():
    table = PROJECTS.assign(Hours=SPENT[:, 0], Status=["Filed away"] * 8 + ["Active"] * 2)
    assert len(read_history(table).table) == 8


def test_contracts_with_small_changes_under_them_keep_their_hours():
    contracts = PROJECTS.assign(ID=[f"C-{n}" for n in range(10)], Hours=SPENT[:, 0] + 100)
    changes = pd.DataFrame({"ID": contracts.ID + "-CR", "Parent": contracts.ID, "Hours": range(3, 13)})
    assert len(read_history(pd.concat([contracts, changes], ignore_index=True)).table) == 20


def test_a_project_runs_from_its_first_phases_start_to_its_last_ones_end():
    starts = pd.Series(pd.date_range("2023-01-02", periods=30, freq="10D"))
    table = down().assign(Start=starts, End=(starts + pd.Timedelta(days=9)).where(starts.index < 29))
    history = read_history(table)
    assert (len(history.table), len(history.under_way)) == (9, 1)
    assert (history.table.End - history.table.Start).dt.days.tolist() == [29] * 9


def test_a_month_in_which_all_worked_is_part_of_the_sum():
    hours = np.column_stack([SPENT * (np.arange(10)[:, None] % 3 != np.arange(3)), PLANNED[:, 0]])[
        :, [0, 1, 3, 2]
    ]
    history = read_history(across(["Jan", "Feb", "Mar", "Apr"], hours), effort="Sum of the columns")
    assert efforts(history) == hours.sum(axis=1).tolist()


def test_a_log_of_tasks_is_not_added_up_by_its_invoices():
    tasks, invoices = [f"Page {n // 2}" for n in range(30)], [f"INV-{100 + n // 3}" for n in range(30)]
    log = {
        "Date": pd.date_range("2024-01-01", periods=30),
        "Ref": invoices,
        "Task": tasks,
        "Hours": [3, 1] * 15,
    }
    assert efforts(read_history(pd.DataFrame(log))) == [4] * 15
