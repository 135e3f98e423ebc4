"""A firm's list of projects: which of them are finished, and which sheets belong together."""

import numpy as np
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from tests.importing.helpers import as_csv, frames_as_workbook, roles

HOURS = [410.0, 980, 260, 1500, 720, 330, 1240, 560, 150, 90, 40]
ENDS = pd.Series(pd.date_range("2023-01-31", periods=11, freq="60D")).where(np.arange(11) < 8)
REGISTER = pd.DataFrame(
    {"Ref": [f"P-{n}" for n in range(101, 112)], "Screens": [9, 22, 5, 31, 14, 8, 27, 12, 16, 7, 20]}
).assign(Hours=HOURS)


def efforts(history):
    return history.table[history.effort].tolist()


@pytest.mark.parametrize(
    "columns",
    [
        {"Stage": ["Completed"] * 8 + ["In Progress"] * 3},
        {"Zed": ["abgeschlossen"] * 8 + ["laufend", "laufend", "abgebrochen"]},
        {"Milestone": ["Accepted"] * 8 + ["Build"] * 3, "FAC date": ENDS},
        {"Status": ["Report issued"] * 8 + ["Fieldwork"] * 3, "Closed on": ENDS},
        {"State": ["Closed Complete"] * 8 + ["Closed Incomplete"] * 3},
        {"Active?": ["No"] * 8 + ["Yes"] * 3},
        {"Signed off": ENDS},
    ],
)
def test_running_projects_are_not_learnt_from(columns):
    history = read_history(REGISTER.assign(**columns))
    assert efforts(history) == HOURS[:8] and [each.name for each in history.inputs] == ["Screens"]


def test_old_projects_that_lack_their_end_stay_finished():
    assert efforts(read_history(REGISTER.assign(End=ENDS[::-1].to_numpy()))) == HOURS


def test_open_and_closed_may_be_a_kind_of_source():
    history = read_history(REGISTER.assign(Source=["Closed", "Open"] * 5 + ["Closed"]))
    assert efforts(history) == HOURS and roles(history)["Source"] == "driver"


def test_work_of_many_days_is_a_project_whatever_its_heading():
    table = REGISTER.drop(columns=["Ref", "Hours"]).assign(
        Title=[f"Site {n}" for n in range(11)], Status="Done"
    )
    assert read_history(table.assign(**{"Spent days": HOURS})).items == "projects"


def test_a_client_that_orders_the_same_twice_has_two_projects():
    clients, kinds = [f"Client {letter}" for letter in "abcdefghija"], ["Shop", "App"] * 5 + ["Shop"]
    table = REGISTER.assign(Client=clients, Project=kinds, Date=pd.date_range("2023-01-01", periods=11))
    assert efforts(read_history(table)) == HOURS


def test_a_year_with_one_project_loses_its_total(tmp_path):
    total = pd.DataFrame({"Ref": ["Total"], "Hours": HOURS[:1]})
    sheets = {"2023": pd.concat([REGISTER[:1], total]), "2024": REGISTER[1:]}
    assert efforts(read_history(frames_as_workbook(tmp_path / "a.xlsx", sheets))) == HOURS


def test_a_log_by_reference_is_joined_with_its_register(tmp_path):
    log = pd.concat(
        [
            REGISTER.assign(Person=name, Week="W1", Hours=REGISTER.Hours * n)
            for n, name in enumerate(("Ann", "Bo"), 1)
        ]
    )
    sheets = {"Register": REGISTER[["Ref", "Screens"]], "Time": log[["Week", "Ref", "Person", "Hours"]]}
    history = read_history(frames_as_workbook(tmp_path / "a.xlsx", sheets))
    assert efforts(history) == [3 * hours for hours in HOURS] and roles(history)["Screens"] == "driver"


def test_a_third_sheet_says_what_is_finished(tmp_path):
    projects = REGISTER[["Ref"]].assign(Status=["Closed"] * 8 + ["Active"] * 3)
    sheets = {
        "Projects": projects,
        "Bids": REGISTER[["Ref", "Screens"]],
        "Actuals": REGISTER[["Ref", "Hours"]],
    }
    history = read_history(frames_as_workbook(tmp_path / "a.xlsx", sheets))
    assert efforts(history) == HOURS[:8] and roles(history)["Screens"] == "driver"


def test_an_index_with_sizes_goes_before_the_sheets_that_it_sums(tmp_path):
    stages = pd.DataFrame({"Stage": ["Design", "Build", "Test", "Release"], "Quoted": [9, 30, 20, 4]})
    shares = np.array([0.15, 0.45, 0.35, 0.05])
    sheets = {
        ref: stages.assign(Actual=hours * shares) for ref, hours in zip(REGISTER.Ref, HOURS, strict=True)
    }
    history = read_history(frames_as_workbook(tmp_path / "a.xlsx", {"Index": REGISTER, **sheets}))
    assert efforts(history) == HOURS and roles(history)["Screens"] == "driver"


@pytest.mark.parametrize("name", ["Deal", "Quote ex GST", "Angebot netto", "DB"])
def test_many_times_the_hours_under_a_heading_of_no_measure_is_money(name):
    table = REGISTER.assign(
        **{name: REGISTER.Screens * [4100, 2900, 6200, *[3000, 5100] * 4], "Records": 9000}
    )
    table["Records"] *= [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5]
    assert [each.name for each in read_history(table).inputs] == ["Screens", "Records"]


def test_a_price_beside_a_band_of_hours_is_no_part_of_them(read):
    header = ",Hours spent,,, / Title,Art,Tools,Sound,Deal"
    history = read(f"{header} / a,20,140,35,185400 / b,16,97,33,155200 / c,9,60,8,90100")
    assert efforts(history) == [195, 146, 77]


def test_a_register_goes_before_its_lines_and_lines_find_their_register(tmp_path):
    shares = {"Analyst": 0.1, "Developer": 0.65, "Tester": 0.25}
    lines = pd.concat(
        [REGISTER.assign(Role=role, Hours=REGISTER.Hours * its) for role, its in shares.items()]
    )
    lines = lines[["Ref", "Role", "Hours"]].rename(columns={"Ref": "Contract"})
    register = REGISTER.rename(columns={"Ref": "Contract"}).assign(Status=["Done"] * 8 + ["Active"] * 3)
    for its in (register, register.drop(columns="Hours")):
        history = read_history(frames_as_workbook(tmp_path / "a.xlsx", {"Lines": lines, "Contracts": its}))
        assert efforts(history) == pytest.approx(HOURS[:8]) and roles(history)["Screens"] == "driver"


def test_a_summary_of_sprints_does_not_go_before_their_tasks(tmp_path):
    sprints = {
        f"Sprint {n}": pd.DataFrame(
            {"Task": [f"Page {n}{x}" for x in "abcdef"], "Actual hours": HOURS[n : n + 6]}
        )
        for n in range(4)
    }
    summary = pd.DataFrame(
        {"Sprint": [*sprints], "Points": [20, 31, 25, 18], "Actual hours": [50, 70, 65, 40]}
    )
    assert (
        len(read_history(frames_as_workbook(tmp_path / "a.xlsx", {"Summary": summary, **sprints})).table)
        == 24
    )


@pytest.mark.parametrize(
    "columns",
    [
        {"Notes": ["Lost two weeks waiting"] * 4 + [""] * 7},
        {"Type": ["Migration"] + ["Development", "Complete", "Complete"] * 3 + ["New"]},
        {"Payment": ["Paid"] * 7 + ["Pending"] * 3 + ["Cancelled"]},
        {"Pricing": ["Fixed"] * 8 + ["Hourly"] * 3, "Deadline": ENDS},
        {"Active": ["No"] * 8 + ["Yes"] * 3, "End": ENDS.ffill()},
        {"Archived": ["Yes"] * 4 + ["No"] * 7},
        {"End": [*ENDS[7::-1], *ENDS[8:]]},
    ],
)
def test_what_only_resembles_a_status_loses_no_project(columns):
    assert efforts(read_history(REGISTER.assign(**columns))) == HOURS


@pytest.mark.parametrize(
    "columns", [{"Design": [1, 3, 2, 5] * 2 + [4] * 3}, {"Billable hours": np.array(HOURS) * 0.8 - 9}]
)
def test_a_rating_or_a_share_of_the_hours_is_not_added_to_them(columns):
    name = "Development hours" if "Design" in columns else "Staff hours"
    assert efforts(read_history(REGISTER.rename(columns={"Hours": name}).assign(**columns))) == HOURS


def test_a_section_titled_in_progress_is_under_way(read):
    rows = [["Project", "Screens", "Actual hours"], ["Completed"]]
    rows += [[f"Site {n}", n + 3, 100 + 37 * n] for n in range(6)]
    rows += [["In progress"], ["Shop", 9, 20], ["App", 12, 35]]
    assert read(as_csv(rows)).table.Project.tolist() == [f"Site {n}" for n in range(6)]


def test_days_are_refused_as_the_own_estimate_of_hours(read):
    text = "Project,Quoted days,Hours booked / a,10,85 / b,20,170 / c,5,38 / d,40,350"
    assert roles(read(text))["Quoted days"] == "driver"
    with pytest.raises(SeedeskError, match="Quoted days counts days and the effort counts hours"):
        read(text, own_estimate="Quoted days")
