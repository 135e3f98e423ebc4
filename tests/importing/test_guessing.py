import numpy as np
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from tests.importing.helpers import cells, codes, notice, one_column, roles


def projects(count=30, seed=0, noise=0.4, **columns):
    """Each further column is a function of the size, the effort and a generator."""
    rng = np.random.default_rng(seed)
    size = np.exp(rng.normal(5.5, 0.9, count)).round()
    effort = (9 * size * np.exp(rng.normal(0, noise, count))).round()
    return pd.DataFrame(
        {"Size": size, "Effort": effort} | {name: make(size, effort, rng) for name, make in columns.items()}
    )


def unrelated(size, effort, rng):
    return np.exp(rng.normal(3, 0.7, len(size))).round(1)


@pytest.mark.parametrize(
    ("heading", "unit"),
    [
        ("Effort", ""),
        ("Actual hours", "hours"),
        ("HoursActual", "hours"),
        ("Person-days", "days"),
        ("man months", "months"),
        ("Effort (PM)", "months"),
        ("EFFORT [H]", "hours"),
        ("Ist-Aufwand (PT)", "days"),
        ("Gesamtaufwand", ""),
        ("Arbeitsstunden", "hours"),
        ("Personentage", "days"),
        ("Charge réelle (j/h)", "days"),
        ("Esfuerzo real (horas)", "hours"),
        ("Ore effettive", "hours"),
        ("Esforço (dias)", "days"),
        ("Bestede uren", "hours"),
        ("Summary Work Effort", ""),
        ("Completed Work", ""),
        ("actual", ""),
        ("Effort/hours", "hours"),
        ("Cost (person-months)", "months"),
        ("Time logged", ""),
        ("Total hrs", "hours"),
        ("Days worked", "days"),
    ],
)
def test_the_effort_and_its_unit_are_found_by_the_heading(heading, unit):
    table = projects(Duration=unrelated, Cost=unrelated, Estimate=lambda s, e, r: s * 9)
    history = read_history(table.rename(columns={"Effort": heading}))
    assert (history.effort, history.unit, history.column("Estimate").role) == (heading, unit, "own_estimate")


def test_efforts_that_nothing_ranks_are_a_question(read):
    text = "size,Jira hours,Toggl hours / 10,100,30 / 20,220,45 / 35,300,120"
    with pytest.raises(SeedeskError, match="effort='Jira hours' or effort='Toggl hours'"):
        read(text)
    assert roles(read(text, effort="jira HOURS"))["Toggl hours"] == "afterwards"
    with pytest.raises(SeedeskError, match="No column is headed like an effort"):
        read("a,b / 1,2 / 3,5 / 4,9")


def test_the_sum_of_the_other_efforts_is_the_effort(read):
    assert (
        read("Dev hours,Test hours,All hours / 100,30,130 / 220,45,265 / 300,120,420").effort == "All hours"
    )


def test_a_tracker_export(read):
    history = read(
        "Summary,Issue key,Issue id,Issue Type,Status,Priority,Created,Resolved,Labels,Labels,Original "
        "Estimate,"
        "Remaining Estimate,Time Spent,Work Ratio,Σ Time Spent,Σ Original Estimate,Custom field (Story "
        "Points) / "
        "Log in,AB-1,1001,Story,Done,High,31/Dec/20 9:24 AM,04/Jan/21 1:00 "
        "PM,ui,web,28800,0,36000,125%,36000,28800,5 / "
        "Fix crash,AB-2,1002,Bug,Done,Highest,02/Jan/21 9:00 AM,05/Jan/21 2:00 "
        "PM,api,,3600,1800,1800,50%,1800,3600,1 / "
        "Export,AB-3,1007,Story,Closed,Low,03/Jan/21 9:00 AM,09/Jan/21 2:00 "
        "PM,ui,,14400,0,16200,112%,16200,14400,3 / "
        "Search,AB-4,1009,Story,To Do,Medium,04/Jan/21 9:00 AM,,ui,,7200,7200,,,,7200,2"
    )
    assert (history.effort, history.unit, cells(history, "Time Spent")) == (
        "Time Spent",
        "hours",
        [10, 0.5, 4.5, None],
    )
    assert (roles(history)["Original Estimate"], cells(history, "Original Estimate")) == (
        "own_estimate",
        [8, 1, 4, 2],
    )
    assert (roles(history)["Issue key"], roles(history)["Resolved"]) == ("name", "date")
    assert {c.name for c in history.inputs} == {
        "Issue Type",
        "Priority",
        "Original Estimate",
        "Custom field (Story Points)",
    }


def test_hours_under_a_trackers_heading_stay_hours(read):
    assert cells(read("size,Time Spent / 1,120 / 2,600 / 5,2400"), "Time Spent") == [120, 600, 2400]


@pytest.mark.parametrize(
    "levels",
    [
        "vl l n h vh xh",
        "Very_Low Low Nominal High Very_High Extra_High",
        "XS S M L XL",
        "Low Medium High Critical",
        "L M H",
        "niedrig mittel hoch",
        "Faible Moyen Élevé",
        "Baja Media Alta",
        "None Low High",
        "Simple Average Complex",
        "Junior Mid Senior",
        "1-Low 2-Medium 10-High",
        "<5 5-10 11-50 >50",
        "P1 P2 P3",
    ],
)
def test_rating_words_are_in_order_of_meaning(read, levels):
    column = read(one_column("x", sorted(levels.split()) * 2)).column("x")
    assert (column.kind, column.levels) == ("ordinal", levels.split())


def test_case_and_spaces_make_no_level(read):
    history = read(one_column("risk", ["High", "high ", "HIGH", "Low", "Ｌｏｗ", "low.", "TBD"]))
    assert cells(history, "risk") == ["High"] * 3 + ["Low"] * 3 + [None]


def test_several_values_in_a_cell(read):
    history = read(one_column("language", ["Java; SQL", "Java", "sql;java", "C#", "SQL"]))
    assert (history.column("language").multi_valued, history.column("language").levels) == (
        True,
        ["C#", "Java", "SQL"],
    )
    assert cells(history, "language")[:3] == ["Java; SQL", "Java", "Java; SQL"]
    assert not read(one_column("manager", ["Smith, Ann", "Smith, Tom"] * 3)).column("manager").multi_valued


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("T01", "ordinal"),
        ("Complexity", "ordinal"),
        ("Language", "categorical"),
        ("Client code", "categorical"),
        ("Story points", "numeric"),
        ("Screens", "numeric"),
        ("Team size", "numeric"),
    ],
)
def test_small_whole_numbers_are_a_guess_by_the_heading(read, heading, kind):
    history = read(one_column(heading, ["1.0", 2, 3, 5, 2, 3, 1, 5, 3, 2]))
    column = history.column(heading)
    assert (column.kind, column.role, column.kind_guessed) == (
        kind,
        "driver",
        kind != "numeric",
    )
    assert cells(history, heading)[0] == (1 if kind == "numeric" else "1")


@pytest.mark.parametrize(
    "formula",
    [
        lambda s, e, r: e,
        lambda s, e, r: (e / 152).round(1),
        lambda s, e, r: e * 85,
        lambda s, e, r: np.log(e).round(2),
        lambda s, e, r: np.log10(e),
        lambda s, e, r: (e / s).round(1),
        lambda s, e, r: (s / e).round(3),
        lambda s, e, r: (152 * s / e).round(1),
        lambda s, e, r: e * 85 + 4000,
        lambda s, e, r: e.argsort().argsort() * 2.0,
        lambda s, e, r: np.where(r.random(len(e)) < 0.8, e, e * 1.2),
        lambda s, e, r: np.where(r.random(len(e)) < 0.3, np.nan, e / s),
        lambda s, e, r: (e * r.uniform(0.98, 1.02, len(e))).round(),
        lambda s, e, r: np.log(e / s).round(3),
        lambda s, e, r: np.array(["A", "B", "C"])[e.argsort().argsort() * 3 // len(e)],
    ],
)
def test_a_column_computed_from_the_effort_is_found_by_its_values(formula):
    history = read_history(projects(Q=formula, Other=unrelated))
    assert roles(history) == {"Size": "driver", "Effort": "effort", "Q": "afterwards", "Other": "driver"}
    assert "effort" in notice(history, "known-afterwards").message


def test_parts_of_the_effort_and_errors_of_the_estimate_are_found():
    table = projects(
        Design=lambda s, e, r: (e * r.uniform(0.1, 0.4, len(e))).round(),
        Other=unrelated,
        Estimate=lambda s, e, r: s * 9 + 40,
    )
    table["Build"] = table["Effort"] - table["Design"]
    table["Q1"], table["Q2"] = (
        table["Estimate"] - table["Effort"],
        (table["Effort"] / table["Estimate"] - 1).round(3),
    )
    table["Estimate"] = table["Estimate"].where(table.index > 0, 777)
    assert [column.name for column in read_history(table).inputs] == ["Size", "Other", "Estimate"]


def test_a_team_worked_out_from_the_duration_is_a_leak_but_a_factor_behind_a_cost_is_not():
    table = projects(Duration=unrelated, Grade=lambda s, e, r: r.choice([80, 95, 110, 125.5], len(e)))
    table["Team"], table["Cost"] = (
        (table["Effort"] / table["Duration"] / 152).round(2),
        table["Effort"] * table["Grade"],
    )
    assert [column.name for column in read_history(table).inputs] == ["Size", "Grade"]


@pytest.mark.parametrize(
    "heading",
    [
        "Duration (months)",
        "Elapsed days",
        "Actual cost",
        "Kosten",
        "Defects found",
        "Bugs",
        "Test hours",
        "Productivity",
        "Hours per FP",
        "Overrun %",
        "Remaining estimate",
        "Durée",
        "Dev duration",
        "Dev weeks",
        "Actual vs estimate",
        "Cost per FP",
        "Reste à faire",
        "% done",
        "Profit %",
        "Schedule variance",
    ],
)
def test_a_heading_can_show_that_a_column_is_known_only_afterwards(heading):
    table = projects(**{heading: unrelated})
    assert roles(read_history(table))[heading] in ("afterwards", "duration")
    overruled = read_history(table, use=heading)
    assert [column.name for column in overruled.inputs] == ["Size", heading]
    assert "hindsight-driver" in codes(overruled)


@pytest.mark.parametrize(
    "heading",
    [
        "Planned duration",
        "Estimated size",
        "Team experience (years)",
        "time",
        "Requirements",
        "Actual KLOC",
        "Number of reports",
        "Reuse %",
        "Work packages",
        "Hours per week",
        "Nº de pantallas",
        "Schedule pressure",
        "Error messages",
        "Experience (months)",
    ],
)
def test_what_is_known_beforehand_stays(heading):
    assert roles(read_history(projects(**{heading: unrelated})))[heading] == "driver"


@pytest.mark.parametrize("count", [3, 4, 5, 6, 8, 12, 40, 300])
def test_strong_honest_drivers_are_no_leaks(count):
    for seed in range(12):
        table = projects(
            count,
            seed,
            noise=0.05,
            Other=unrelated,
            Screens=lambda s, e, r: (e / 30 * np.exp(r.normal(0, 0.06, len(e)))).round(),
            Estimate=lambda s, e, r: np.where(
                r.random(len(e)) < 0.3, e, (e * np.exp(r.normal(0, 0.1, len(e)))).round(-1)
            ),
        ).rename(columns={"Size": "Forms"})
        assert [column.name for column in read_history(table).inputs] == [
            "Forms",
            "Other",
            "Screens",
            "Estimate",
        ]


def test_a_budget_that_is_the_effort_times_a_rate_is_a_leak():
    assert roles(read_history(projects(Budget=lambda s, e, r: e * 95)))["Budget"] == "afterwards"


def test_the_work_of_planning_is_no_planned_effort():
    table = projects(**{"Effort Plan": lambda s, e, r: (e * r.uniform(0.05, 0.15, len(e))).round()})
    assert roles(read_history(table))["Effort Plan"] == "afterwards"


def test_a_short_history_needs_no_question(read):
    for text in ("Screens,Hours / 1,100 / 2,200 / 3,300", "Points,Days / 1,2 / 2,4 / 3,6 / 4,8 / 5,10"):
        assert [column.kind for column in read(text).inputs] == ["numeric"]


def test_columns_that_are_no_drivers():
    history = read_history(
        projects(
            Row=lambda s, e, r: np.arange(30) + 1,
            Q=lambda s, e, r: np.arange(30) + 101,
            Year=lambda s, e, r: r.integers(2015, 2024, 30),
            Vintage=lambda s, e, r: r.integers(2015, 2024, 30),
            Constant=lambda s, e, r: 1.0,
            Scaled=lambda s, e, r: np.log(s).round(2),
            Ticket=lambda s, e, r: [f"T-{i}" for i in range(30)],
            Comment=lambda s, e, r: r.choice(["went well", "hard"], 30),
            OwnerID=lambda s, e, r: r.integers(1000, 1030, 30),
        )
    )
    assert [column.name for column in history.inputs] == ["Size"]
    assert all(column.reason for column in history.columns if column.role != "driver")
    assert (roles(history)["Ticket"], roles(history)["Year"]) == ("name", "date")


def test_named_drivers_are_the_only_ones_and_levels_may_be_numbers():
    table = projects(
        Other=unrelated, Grade=lambda s, e, r: r.integers(1, 4, 30), Estimate=lambda s, e, r: s * 9
    )
    history = read_history(table, effort="Effort", numeric=["size"], ordinal={"Grade": [3, 2.0, 1]})
    assert [(column.name, column.levels) for column in history.inputs] == [
        ("Size", []),
        ("Grade", ["3", "2", "1"]),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"effort": "Work"}, "no column named “Work”.*Size and Effort"),
        ({"effort": "Size", "numeric": "Size"}, "two different uses"),
        ({"decimal": ";"}, "point or a comma"),
        ({"hours_per_day": 0}, "above 0"),
        ({"ordinal": {"Size": "abc"}}, "must be a list"),
    ],
)
def test_a_wrong_option_is_refused(options, cause):
    with pytest.raises(SeedeskError, match=cause):
        read_history(projects(), **options)


@pytest.mark.parametrize(
    ("estimate", "actual"),
    [
        ("Estimation", "Time"),
        ("Hours", "Actual Hours"),
        ("Estimated duration", "Actual duration"),
        ("Original Estimate", "Completed"),
        ("Pomodoros estimated", "Pomodoros actual"),
        ("Durée prévue", "Durée réelle"),
        ("T. estimado", "T. real"),
        ("Uppskattad tid", "Faktisk tid"),
        ("予定工数", "実績工数"),
    ],
)
def test_a_tasks_effort_is_what_answers_its_estimate(read, estimate, actual):
    history = read(f"Task,{estimate},{actual} / A,2,3 / B,8,6.5 / C,4,4.5 / D,1,2")
    assert (history.effort, roles(history)[estimate]) == (actual, "own_estimate")


@pytest.mark.parametrize(
    "text",
    [
        "Project,Size,Planned duration,Actual duration / A,20,6,7 / B,50,9,8 / C,90,12,15",
        "Task,Start,End,Duration / A,2024-01-15,2024-01-17,3 / B,2024-01-18,2024-01-25,6",
        "Task,Hours,Day 1,Day 2,Day 3 / A,8,8,4,0 / B,5,5,5,2 / C,12,10,6,1",
    ],
)
def test_neither_a_calendar_duration_nor_a_burn_downs_hours_are_the_effort(read, text):
    with pytest.raises(SeedeskError):
        read(text)


def test_times_of_day_are_no_effort(read):
    history = read("Tarefa,Hora de início,Hora de término,Duração / A,9:00,10:30,1:30 / B,11:00,11:20,0:20")
    assert (history.effort, history.inputs) == ("Duração", [])


def test_a_total_of_unnamed_fractions_beside_a_size_is_the_effort(read):
    assert (
        read("Ann,Bo,Total,Points / 1.5,2,3.5,3 / 0.25,1,1.25,1 / 4,3.5,7.5,8 / 2,0.5,2.5,2").effort
        == "Total"
    )


def test_change_requests_are_no_defects():
    history = read_history(projects(**{"Change requests": unrelated}))
    assert history.column("Change requests").reason.key == "roles.measured"


def test_a_misspelt_option_is_not_passed_over():
    with pytest.raises(TypeError, match="efort"):
        read_history(projects(), efort="Effort")


def test_an_effort_of_only_zeros_offers_the_other_numbers():
    with pytest.raises(SeedeskError, match="Give effort='Size'"):
        read_history(projects().assign(Effort=0), effort="Effort")
