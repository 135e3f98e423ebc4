"""The exports of known programs."""

import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from seedesk.importing.layouts import layout_of, layouts
from seedesk.importing.new_projects import read_new_projects
from tests.importing.helpers import cells, roles

HOURS = [2, 0.5, 7, 12, 3.5, 1, 9, 0]
# The key, title, type, status, end, estimate and effort, and then columns that are none of these.
EXPORTS = [
    (
        "Jira",
        3600,
        "Issue key,Summary,Issue Type,Status,Resolved,"
        "Original Estimate,Time Spent,Issue id,Votes,Σ Time Spent",
    ),
    (
        "Jira",
        3600,
        "Vorgangsschlüssel,Zusammenfassung,Vorgangstyp,Status,Erledigt,"
        "Ursprüngliche Schätzung,Benötigte Zeit,Stimmen",
    ),
    (
        "Jira",
        3600,
        "Clé de ticket,Résumé,Type de ticket,État,Résolue,"
        "Estimation originale,Temps consacré,Σ Temps consacré",
    ),
    (
        "Jira",
        3600,
        "Clave de incidencia,Resumen,Tipo de Incidencia,Estado,Resuelta,"
        "Estimación original,Tiempo Trabajado,Σ Tiempo empleado",
    ),
    (
        "Jira",
        3600,
        "Chave da item,Resumo,Tipo de item,Status,Resolvido,Estimativa original,Tempo gasto,Σ de Tempo Gasto",
    ),
    ("Jira", 1, "Issue key,Summary,Issue Type,Status,Resolved,Original Estimate,Time Spent"),
    (
        "Azure DevOps",
        1,
        "ID,Title,Work Item Type,State,Closed Date,Original Estimate,Completed Work,Remaining Work,Rev",
    ),
    ("GitLab", 3600, "IID,Title,Type,State,Closed At (UTC),Time Estimate,Time Spent,Author Username"),
    ("Redmine", 1, "#,Subject,Tracker,Status,Closed,Estimated time,Spent time,Total spent time,Parent task"),
    (
        "ClickUp",
        3_600_000,
        "Task ID,Task Name,Task Type,Status,Date Closed,Time Estimated,Time Spent,Rolled Up Time",
    ),
]


def export(header, per_hour):
    names = header.split(",")
    rows = [
        [
            f"K-{i}",
            f"Thing {i}",
            "AB"[i % 2],
            "Done" if hours else "Open",
            f"2024-03-2{i}" if hours else None,
            (i + 1) * per_hour,
            hours * per_hour,
        ]
        + [(hours + i) * per_hour] * (len(names) - 7)
        for i, hours in enumerate(HOURS)
    ]
    return pd.DataFrame(rows, columns=names)


@pytest.mark.parametrize(("program", "per_hour", "header"), EXPORTS)
def test_an_export_needs_no_correction(program, per_hour, header):
    table = export(header, per_hour)
    history, names = read_history(table), header.split(",")
    assert layout_of(names).name == program
    expected = ["name", "title", "driver", "status", "date", "own_estimate", "effort"]
    assert [roles(history)[name] for name in names[:7]] == expected
    assert (cells(history, names[6]), cells(history, names[5])[1], history.unit) == (HOURS, 2, "hours")
    assert (len(history.inputs), len(history.table), len(history.unfinished), history.items) == (
        2,
        7,
        1,
        "tasks",
    )
    assert read_new_projects(table, history).table[names[5]].tolist() == cells(history, names[5])


def test_custom_fields_drive_only_as_sizes_or_ratings():
    table = export(EXPORTS[0][2], 3600)
    for name in ("Story Points", "Complexity", "Bounces", "Squad"):
        table[f"Custom field ({name})"] = (
            [1, 2, 3, 5, 1, 2, 8, 3] if name != "Complexity" else ["Low", "High"] * 4
        )
    drivers = [column.name for column in read_history(table).inputs]
    assert drivers[2:] == ["Custom field (Story Points)", "Custom field (Complexity)"]


def test_an_export_without_its_hours_says_which_column_it_lacks():
    table = export(EXPORTS[6][2], 1).rename(columns={"Completed Work": "Effort"})
    with pytest.raises(SeedeskError, match=r"Azure DevOps has no effort column.*Completed Work"):
        read_history(table)
    with pytest.raises(SeedeskError, match="no time is logged"):
        read_history(table.assign(**{"Completed Work": 0}))


def test_a_sum_over_subtasks_is_no_effort_in_an_unknown_export_either(read):
    text = "ID,Parent,Hours,Total hours / 1,,1,8 / 2,1,3,3 / 3,1,4,4 / 4,,6,6 / 5,,2,2"
    assert read(text).effort == "Hours"


def test_no_heading_has_two_uses_in_a_layout():
    for layout in layouts():
        for use, names in layout.columns.items():
            assert {layout.use(name) for name in names} == {use}, layout.name


@pytest.mark.parametrize(
    ("heading", "per_hour"),
    [("total_time_spent", 3600), ("Tempo impiegato", 3600), ("Logged (ms)", 3_600_000)],
)
def test_seconds_are_known_by_their_size_in_an_unknown_export(heading, per_hour):
    table = pd.DataFrame({"Title": list("abcdefgh"), heading: [hours * per_hour for hours in HOURS]})
    history = read_history(table)
    assert (cells(history, heading), history.unit, len(history.unfinished)) == (HOURS, "hours", 1)


def test_a_projects_round_hours_are_no_seconds(read):
    assert cells(read("Project,Size,Effort / A,90,1800 / B,200,3600 / C,400,7200"), "Effort")[0] == 1800


def test_the_names_of_a_programs_interface_are_known():
    assert (
        layout_of(["System.Id", "System.State", "Microsoft.VSTS.Scheduling.CompletedWork"]).name
        == "Azure DevOps"
    )
    assert layout_of(["key", "fields.issuetype.name", "fields.timespent"]).use("fields.timespent") == "effort"


@pytest.mark.parametrize(
    ("resolved", "date"), [(None, "Status Category Changed"), ("2024-03-04", "Resolved")]
)
def test_jira_without_resolutions_is_dated_by_its_last_change_of_category(resolved, date):
    table = pd.DataFrame(
        {"Issue key": ["A-1", "A-2", "A-3"], "Issue Type": "Task", "Summary": [*"abc"], "Status": "Done"}
    )
    days = {"Status Category Changed": pd.date_range("2024-03-01", periods=3), "Created": "2024-01-01"}
    history = read_history(table.assign(**days, Resolved=resolved, **{"Time Spent": [3600, 7200, 1800]}))
    assert history.with_role("date").name == date


def jira_with(column, values, spent=None):
    rows = (f"P-{n},Task,Done,{spent[n] if spent else ''},{value}" for n, value in enumerate(values))
    return " / ".join([f"Issue key,Issue Type,Status,Time Spent,Custom field ({column})", *rows])


def test_a_custom_field_stands_in_for_time_spent_only_if_it_is_headed_as_work(read):
    assert read(jira_with("Actual hours", HOURS[:7])).table.iloc[:, -1].tolist() == HOURS[:7]
    with pytest.raises(SeedeskError, match=r"no time is logged.*Total outage time"):
        read(jira_with("Total outage time", HOURS[:7]))


@pytest.mark.parametrize("stray", ["175%", "26/Aug/15 4:41 PM"])
def test_an_export_whose_cells_have_slipped_is_refused(read, stray):
    with pytest.raises(
        SeedeskError, match=f"slipped from under their headings: Time Spent holds “{stray}” in D3"
    ):
        read(jira_with("Team", "abcdefgh", [3600, stray, 7200, stray, 900, stray, 1800, 5400]))
