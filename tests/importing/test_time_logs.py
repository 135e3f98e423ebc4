from datetime import date, timedelta
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from seedesk.importing.changes import changes
from seedesk.importing.options import recipe_of
from seedesk.importing.reading import import_history
from tests.importing.helpers import as_csv, cells, codes, notice, roles

CASES = Path(__file__).parent / "cases"
LOG, DETAILS = CASES / "time-log.csv", CASES / "time-log-details.csv"
PROJECTS = ("Alder", "Birch", "Cedar", "Elm")


def entries(count=80, seed=0):
    """A log with many equal entries, in which each project has tasks of its own."""
    rng = np.random.default_rng(seed)
    projects = rng.choice(PROJECTS, count)
    return pd.DataFrame(
        {
            "Date": [str(date(2025, 1, 6) + timedelta(days=i // 3)) for i in range(count)],
            "Person": rng.choice(["A", "B"], count),
            "Project": projects,
            "Issue": [f"{project[0]}-{rng.integers(3)}" for project in projects],
            "Activity": rng.choice(["Design", "Build", "Test"], count),
            "Role": rng.choice(["Junior", "Senior"], count),
            "Hours": rng.choice([0.5, 1, 1.5, 2, 3], count),
        }
    )


def efforts(history):
    return dict(zip(history.names, history.table[history.effort], strict=True))


@pytest.mark.parametrize("options", [{}, {"roll_up": "project"}])
def test_a_log_is_added_up_by_project_with_its_dates_and_parts(options):
    history = read_history(LOG, **options)
    assert (len(history.table), efforts(history)["Alder"], efforts(history)["Fir"]) == (8, 37, 118.5)
    assert (history.unit, "192 entries" in notice(history, "rolled-up").message) == ("hours", True)
    alder = history.table.iloc[0]
    days = [str(alder[history.with_role(role).name].date()) for role in ("start", "date")]
    assert days == ["2025-01-06", "2025-01-19"]
    (parts,) = history.part_sets.values()
    assert len(parts) == 3 and history.table[parts].sum(axis=1).equals(history.table[history.effort])
    assert {column.name for column in history.inputs} <= {"Client"}
    assert "Maple" in notice(history, "still-running").message


def test_the_details_give_the_drivers_and_what_found_no_match_is_listed():
    history = read_history(LOG, roll_up="Project", details=DETAILS)
    assert cells(history, "Screens") == [12, 30, 21, 8, 40, 17, 26, None, 33]
    assert {"Screens", "Complexity"} <= {column.name for column in history.inputs}
    assert (len(history.table), history.unfinished["Project"].tolist()) == (8, ["Oak"])
    assert "Maple" in notice(history, "no-details").message
    assert "Oak" in notice(history, "only-details").message


@pytest.mark.parametrize("seed", range(8))
def test_no_hour_is_lost_or_counted_twice(read, seed):
    log = entries(30 + 20 * seed, seed)
    for key in ("Project", "Issue"):
        history = read(log.to_csv(index=False), roll_up=key)
        assert efforts(history) == log.groupby(key)["Hours"].sum().to_dict()
    for parts in history.part_sets.values():
        assert history.table[parts].sum(axis=1).equals(history.table["Hours"])


def test_activities_and_roles_are_two_sets_of_parts():
    log = entries()
    log.loc[:5, "Role"] = None
    history = read_history(log, roll_up="Project")
    assert {name: len(parts) for name, parts in history.part_sets.items()} == {"Activity": 3, "Role": 3}
    alder = log[(log["Project"] == "Alder") & (log["Activity"] == "Test")]
    assert history.table.set_index("Project").loc["Alder", "Test (Activity)"] == alder["Hours"].sum()
    assert list(read_history(log, roll_up="Project", split_by="person").part_sets) == ["Person"]
    assert not read_history(log, roll_up="Project", split_by=False).part_sets


def test_a_few_projects_are_added_up_by_task_and_many_by_project():
    many = entries(300).assign(Project=lambda log: log["Project"] + log["Date"].str[5:7])
    assert len(read_history(many.assign(Issue=many["Project"] + many["Issue"])).table) == 16
    tasks = read_history(entries())
    assert (tasks.items, roles(tasks)["Project"]) == ("tasks", "group")
    assert len(read_history(entries(), roll_up=False).table) == 80


def test_tasks_of_one_name_in_several_projects_stay_apart():
    log = entries().drop(columns="Issue").rename(columns={"Activity": "Task"})
    assert list(read_history(log).part_sets) == ["Task", "Role"]
    expected = {
        " / ".join(key): hours for key, hours in log.groupby(["Project", "Task"])["Hours"].sum().items()
    }
    assert efforts(read_history(log, roll_up=["Project", "Task"])) == expected


def test_what_may_or_may_not_be_a_log_is_asked_about():
    log = entries()[["Date", "Person", "Project", "Hours"]]
    for unsure in (
        log.assign(Hours=log["Hours"] * 20),
        log.drop(columns="Date"),
        log[["Project", "Hours"]].assign(Week=log.index // 8),
        log.assign(Status=["Done", "Open", "Done", "Done"] * 20),
    ):
        with pytest.raises(SeedeskError, match="roll_up='Project'"):
            read_history(unsure)


@pytest.mark.parametrize("fact", ["Estimate", "Story points", "Task"])
def test_tasks_with_a_fact_of_their_own_are_no_entries(fact):
    tasks = entries()[["Date", "Person", "Project", "Hours"]]
    tasks[fact] = [f"Make page {i}" if fact == "Task" else 1 + i % 3 for i in range(80)]
    assert len(read_history(tasks).table) == 80


def test_entries_that_nothing_gathers_are_called_so():
    history = read_history(CASES / "toggl-start-time.csv")
    assert (len(history.table), history.items, "entries-as-tasks" in codes(history)) == (12, "tasks", True)
    assert len(read_history(CASES / "toggl-start-time.csv", roll_up="Project").table) == 2


def test_spellings_are_one_project_and_unnamed_entries_and_typos_are_listed(read):
    history = read(
        "Date;Project;Hours / 13.01.2025;Acme, Inc;1,5 / 14.01.2025;ACME,  inc ;2 / 15.01.2025;;4 / "
        "16.01.2025;Borg;1O / 17.01.2025;Borg;3 / 20.01.2025;Borg;-1,25 / 20.01.2025;Acme, Inc;1",
        roll_up="Project",
    )
    assert efforts(history) == {"Acme, Inc": 4.5, "Borg": 1.75}
    assert "row 4" in notice(history, "unnamed-entries").message
    assert notice(history, "unreadable-cells").cells == ("C5",)


def test_minutes_become_hours_once():
    log = entries()
    history = read_history(log.assign(Hours=log["Hours"] * 60), roll_up="Project", unit="minutes")
    assert (efforts(history), history.unit) == (log.groupby("Project")["Hours"].sum().to_dict(), "hours")


def test_the_details_can_be_a_sheet_or_a_frame(tmp_path):
    book = openpyxl.Workbook()
    book.active.title, hours = "Facts", book.create_sheet("Log")
    for sheet, path in ((book.active, DETAILS), (hours, LOG)):
        table = pd.read_csv(path)
        for row in [list(table), *table.to_numpy().tolist()]:
            sheet.append(row)
    book.save(path := tmp_path / "firm.xlsx")
    expected = read_history(LOG, details=DETAILS).records
    for source, options in (
        (path, {"details": "facts"}),
        (path, {"details_sheet": "Facts"}),
        (LOG, {"details": path}),
        (LOG, {"details": pd.read_csv(DETAILS)}),
    ):
        pd.testing.assert_frame_equal(read_history(source, **options).records, expected)


def test_details_join_any_table_and_never_replace_its_hours(read, saved):
    rows = [["Job", "Hours", "Size"], ["birch", 1, 20], ["Alder", 2, 10], ["Alder", 3, 99], ["Elm", 4, "4O"]]
    details = saved(as_csv([*rows, ["Cedar", 5, 30], ["Fir", 5, 50]]), "facts.csv")
    history = read("Project,Hours / Alder,100 / Birch,210 / Cedar,290 / Elm,400", details=details)
    assert (history.table["Hours"].tolist(), cells(history, "Size")) == (
        [100, 210, 290, 400],
        [10, 20, 30, None, 50],
    )
    assert "Alder" in notice(history, "details-twice").message
    assert notice(history, "unreadable-cells").message.startswith("facts.csv: ")


def test_tasks_get_the_details_of_their_project():
    details = pd.DataFrame({"Project": [*PROJECTS, "Oak"], "Platform": ["Web", "App", "Web", "App", "Web"]})
    history = read_history(entries(), roll_up="Issue", details=details)
    platforms = dict(zip(history.table["Project"], history.table["Platform"], strict=True))
    assert platforms == {"Alder": "Web", "Birch": "App", "Cedar": "Web", "Elm": "App"}
    assert history.unfinished.empty and "Oak" in notice(history, "unused-details").message


def test_a_reload_replays_the_sums_the_details_and_the_choices(saved):
    log, details = saved(LOG.read_bytes(), "log.csv"), saved(DETAILS.read_bytes(), "facts.csv")
    old = import_history(log, recipe_of(details=details, ignore="Complexity"))
    assert (old.recipe.roll_up, old.recipe.details) == (("Project",), str(details.resolve()))
    assert not changes(old.history, import_history(log, old.recipe).history)
    log.write_text(LOG.read_text() + "Dev A,Client X,Oak,Deploy,2025-12-01,09:00:00,02:30:00\n")
    details.write_text(DETAILS.read_text() + "Maple,35,High\n")
    new = import_history(log, old.recipe).history
    assert (efforts(new)["Oak"], cells(new, "Screens")[7], roles(new)["Complexity"]) == (2.5, 35, "ignored")
    assert len(new.part_sets["Description"]) == 4


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"roll_up": "Job"}, "no column named “Job”"),
        ({"roll_up": "Duration"}, "holds their hours"),
        ({"roll_up": True}, "name of a column"),
        ({"split_by": "Start date"}, "too many"),
        ({"details": "gone.csv"}, "details could not be read.*does not exist"),
        ({"details": 3}, "details must be"),
        ({"details": pd.DataFrame({"Project": ["X", "Y"], "Size": [1, 2]})}, "“Alder”.*cannot be joined"),
        ({"ignore": "Colour"}, "no column named “Colour”"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, words):
    with pytest.raises(SeedeskError, match=words):
        read_history(LOG, **options)


def test_projects_of_one_name_for_two_clients_stay_apart():
    log = entries()[["Date", "Person", "Project", "Hours"]]
    log["Client"] = np.where((log["Project"] == "Elm") & (log.index % 2 == 0), "Borg", "Acme")
    assert {"Acme / Elm", "Borg / Elm", "Acme / Alder"} < set(read_history(log).names)


def test_a_name_is_preferred_to_a_code_that_some_entries_lack():
    log = entries()[["Date", "Person", "Project", "Hours"]]
    log.insert(2, "Project code", log["Project"].str[0].where(log["Project"] != "Elm"))
    assert read_history(log).table["Hours"].sum() == log["Hours"].sum()


def test_a_diary_is_added_up_by_what_was_done():
    diary = entries(12)[["Date", "Hours"]].assign(Travail=[f"Wrote part {min(i, 9)}" for i in range(12)])
    history = read_history(diary)
    assert (len(history.table), history.items) == (10, "tasks")
    assert efforts(history)["Wrote part 9"] == diary["Hours"][9:].sum()


def test_worklogs_keep_the_status_and_a_total_on_each_entry_is_not_added_up():
    log = entries(20)[["Date", "Hours"]].assign(Issue=[f"T-{min(i, 16)}" for i in range(20)])
    log["Status"] = np.where(log["Issue"] == "T-3", "In progress", "Done")
    log["Worklog id"], log["Billed hours"] = log.index + 700, log.groupby("Issue")["Hours"].transform("sum")
    history = read_history(log, effort="Hours")
    assert (len(history.table), len(history.under_way)) == (16, 1)
    assert history.records["Billed hours"].equals(history.records["Hours"])


def test_work_that_the_log_ends_in_can_be_called_under_way_or_the_details_say():
    history = read_history(LOG, statuses={"recent entries": "under way"})
    assert (history.under_way["Project"].tolist(), "still-running" in codes(history)) == (["Maple"], False)
    details = pd.read_csv(DETAILS).assign(Status=["Done"] * 5 + ["Cancelled", "In progress", "To do"])
    history = read_history(LOG, details=details)
    stages = [each["Project"].tolist() for each in (history.cancelled, history.under_way, history.unfinished)]
    assert (stages, "still-running" in codes(history)) == ([["Hazel"], ["Larch"], ["Oak"]], False)


def test_rows_whose_own_drivers_are_named_stay_as_they_are():
    assert len(read_history(LOG, categorical=["User", "Description"]).table) == 192


def test_a_reload_never_takes_other_hours_unasked(saved):
    old = import_history(LOG)
    with pytest.raises(SeedeskError, match="Duration is no longer"):
        import_history(saved(LOG.read_text().replace("Duration", "Hours")), old.recipe)


@pytest.mark.parametrize("heading", ["Client", "Work package", "Job"])
def test_other_names_for_the_work_and_a_record_number_do_not_hide_a_log(heading):
    log = entries()[["Date", "Person", "Project", "Hours"]].rename(columns={"Project": heading})
    assert sorted(read_history(log.assign(Record=log.index + 1)).names) == [*PROJECTS]


def test_what_is_named_as_the_group_is_not_added_up_by():
    history = read_history(LOG, group="Project")
    assert (len(history.table), "entries-as-tasks" in codes(history)) == (192, True)
    assert len(read_history(LOG, group="Client").table) == 8


@pytest.mark.parametrize("clock", ["%H:%M", "%I:%M %p", "%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M:%S"])
@pytest.mark.parametrize("pause", [0, 15])
def test_hours_come_from_the_start_and_the_end_less_the_break(saved, clock, pause):
    log = entries()[["Date", "Project", "Hours"]]
    start = pd.to_datetime(log["Date"]) + pd.to_timedelta(8 + log.index % 3 * 7, "h")
    end = start + pd.to_timedelta(log["Hours"] * 60 + pause, "min")
    times = log.drop(columns="Hours").assign(Start=start.dt.strftime(clock), End=end.dt.strftime(clock))
    times = times.assign(**{"Break (min)": pause}) if pause else times
    first = import_history(path := saved(times.to_csv(index=False)))
    for history in (first.history, import_history(path, first.recipe).history, read_history(times)):
        assert efforts(history) == log.groupby("Project")["Hours"].sum().to_dict()
        assert (history.unit, "hours-from-clock" in codes(history)) == ("hours", True)


@pytest.mark.parametrize(("start", "end", "day"), [("Created", "Resolved", 20), ("Start", "End", 24)])
def test_the_time_that_a_ticket_stayed_open_is_no_effort(read, start, end, day):
    rows = [f"T-{i},2025-01-20 09:00,2025-01-{day} 1{i}:30" for i in range(8)]
    with pytest.raises(SeedeskError):
        read(" / ".join([f"Task,{start},{end}", *rows]))


@pytest.mark.parametrize("heading", ["Nombre", "Name", "Nom"])
def test_a_bare_name_that_entries_share_is_a_person(heading):
    log = entries(30)[["Date", "Person", "Hours"]].rename(columns={"Person": heading})
    history = read_history(log.assign(Description=[f"Wrote part {i}" for i in range(30)]))
    assert (len(history.table), "entries-as-tasks" in codes(history)) == (30, True)


def test_a_diary_that_names_no_person_and_no_work_is_not_taken_for_projects():
    history = read_history(entries(30)[["Date", "Hours"]].rename(columns={"Hours": "Time"}))
    assert (history.items, "entries-as-tasks" in codes(history)) == ("tasks", True)


@pytest.mark.parametrize(
    ("times", "hours"),
    [
        ([("9am", "1pm"), ("2pm", "5pm"), ("10pm", "1am")], [4, 3, 3]),
        ([("9:15 A.M.", "1 P.M."), ("2.30 P.M", "4:00 PM"), ("11 a.m.", "12 p.m.")], [3.75, 1.5, 1]),
        ([("9:00", "1:00"), ("12:30", "2:00"), ("8:00", "11:00")], [4, 1.5, 3]),
        ([("6:00 PM", "10:00"), ("7:00 AM", "9:00 PM"), ("8:00 AM", "9:00")], [4, 14, 1]),
        ([("9:00", "1:00"), ("14:00", "15:00"), ("22:00", "2:00")], [16, 1, 4]),
    ],
)
def test_times_are_read_on_the_clock_that_the_log_uses(read, times, hours):
    rows = [f"2025-03-1{i},{PROJECTS[i % 3]},{start},{end}" for i, (start, end) in enumerate(times * 3)]
    history = read(" / ".join(["Date,Project,Start,End", *rows]), roll_up="Project")
    assert efforts(history) == {name: 3 * each for name, each in zip(PROJECTS, hours, strict=False)}


def test_a_log_whose_entries_are_mostly_on_a_few_tasks_is_not_taken_for_a_list_of_tasks():
    tasks = [f"Errand {i}" for i in range(24)] + ["Support", "support", "Release", "release", "Review"] * 6
    log = entries(len(tasks))[["Date", "Hours"]].assign(**{"Task name": tasks})
    assert len(read_history(log).table) == 27


def test_rows_with_a_start_time_and_no_name_are_said_to_be_entries():
    log = entries(30)
    history = read_history(log[["Person", "Hours"]].assign(**{"Start time": log["Date"] + " 09:30"}))
    assert "entries-as-tasks" in codes(history)


def test_a_timers_seconds_are_known_by_its_start_and_end():
    log = entries(30)
    start = pd.to_datetime(log["Date"]) + pd.Timedelta(hours=9)
    end, seconds = start + pd.to_timedelta(log["Hours"], "h"), log["Hours"] * 3600
    timer = pd.DataFrame({"start": start, "end": end, "duration": seconds, "Activity type": log["Activity"]})
    assert efforts(read_history(timer)) == log.groupby("Activity")["Hours"].sum().to_dict()


SPANS = [2, 1, 3, 1.5, 2, 4, 1, 0.5, 2.5]


@pytest.mark.parametrize("key", ["Issue", "# Issue"])
def test_issues_with_a_comment_and_no_day_may_be_entries(read, key):
    rows = [[f"AB-{i % 3}", hours, f"Looked into part {i}"] for i, hours in enumerate(SPANS)]
    text = as_csv([[key, "Hours", "Comment"], *rows])
    with pytest.raises(SeedeskError, match=f"rows share a value of {key}"):
        read(text)
    assert cells(read(text, roll_up=key), "Hours") == [4.5, 3.5, 9.5]


def test_rows_with_nothing_but_an_activity_may_be_entries(read):
    with pytest.raises(SeedeskError, match="rows share a value of Activity"):
        read(as_csv([["Activity", "Hours"], *zip(["Design", "Build", "Test"] * 3, SPANS, strict=True)]))


@pytest.mark.parametrize("shared", ["Phase", "Project"])
def test_rows_with_a_description_of_their_own_and_no_day_are_tasks(read, shared):
    rows = [[PROJECTS[i % 3], f"Write page {i}", hours] for i, hours in enumerate(SPANS)]
    assert cells(read(as_csv([[shared, "Description", "Hours"], *rows])), "Hours") == SPANS


def test_a_tickets_total_that_each_of_its_rows_repeats_counts_once():
    totals = np.arange(1.0, 16)
    rows = pd.DataFrame({"Ticket": [f"T-{n}" for n in totals], "Total hours spent": totals})
    history = read_history(pd.concat([rows.assign(Person=name) for name in ("Ann", "Bo")]), roll_up="Ticket")
    assert history.table[history.effort].tolist() == totals.tolist()
