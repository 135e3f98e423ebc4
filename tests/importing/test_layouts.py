"""Whole tables, laid out as estimators and their tools lay them out."""

import numpy as np
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from seedesk.importing.attempt import attempt, recipe_as_it_is
from tests.importing.helpers import as_csv, cells, notice, roles

RNG = np.random.default_rng(3)
COUNT = 24
SIZE = np.exp(RNG.normal(5.3, 0.8, COUNT)).round()
PARTS = (RNG.dirichlet([4, 9, 5], COUNT) * (SIZE * RNG.lognormal(2, 0.4, COUNT))[:, None]).round().T
HOURS = PARTS.sum(axis=0)
QUOTED = (HOURS * RNG.lognormal(0, 0.3, COUNT)).round(-1)
OTHER = RNG.lognormal(3, 0.7, COUNT).round()
HEADER = ["Project", "Size", "Risk", "Hours"]
ROWS = [[f"P{i}", SIZE[i], ("Low", "High")[i % 2], HOURS[i]] for i in range(COUNT)]


def read_columns(columns, **options):
    return read_history(pd.DataFrame({"Size": SIZE} | columns), **options)


def drivers(history):
    return [name for name, role in roles(history).items() if role == "driver"]


def summary(label, rows, statistic=np.sum):
    return [label, statistic([row[1] for row in rows]), "", statistic([row[3] for row in rows])]


GROUPS = {"Retail": ROWS[:8], "Banking": ROWS[8:9], "Public": ROWS[9:17], "Health": ROWS[17:]}
ABOVE = [row for name, rows in GROUPS.items() for row in (summary(name, rows), *rows)]
BELOW = [row for name, rows in GROUPS.items() for row in (*rows, summary(name, rows))]


@pytest.mark.parametrize(
    "body",
    [
        ABOVE,
        BELOW,
        [summary("Programme", ROWS), *ABOVE],
        [*ABOVE, summary("Grand Total", ROWS)],
        [*BELOW, summary("Portfolio", ROWS)],
        [*ROWS[:8], summary("Retail average", ROWS[:8], np.mean), *ROWS[8:]],
        [*ROWS[:8], [], [2023], HEADER, *ROWS[8:]],
        [["-------", "--", "----", "-----"], *ROWS],
        [["Name of the project", "As it was counted", "Low or High", "From the time sheets"], *ROWS],
    ],
)
def test_only_the_projects_are_read(read, body):
    history = read(as_csv([HEADER, *body]))
    assert (list(history.records), cells(history, "Hours")) == (HEADER, HOURS.tolist())
    assert history.column("Risk").levels == ["Low", "High"]


def test_small_numbers_that_add_up_by_chance_are_no_subtotals(read):
    points = [8, 3, 5, 13, 5, 8, 5, 2, 3]
    history = read(as_csv([["Points", "Hours"], *zip(points, HOURS, strict=False)]))
    assert cells(history, "Points") == points


def test_a_few_sums_by_chance_lose_no_project(read):
    blank_type = "Points,Team,Hours,Type / 1,2,1,b / 1,2,3,b / 2,4,7, / 1,3,5,b / 3,3,9,a / 5,4,12,a"
    assert len(read(blank_type).table) == 6
    wide = pd.DataFrame({f"x{j}": OTHER[j : j + 7] for j in range(9)} | {"Hours": HOURS[:7]})
    wide.loc[0, ["x0", "x1"]] = wide.loc[1:, ["x0", "x1"]].sum()
    assert len(read_history(wide).table) == 7


@pytest.mark.parametrize(
    ("columns", "effort"),
    [
        ({"Analysis": PARTS[0], "Development": PARTS[1], "PM": PARTS[2], "Total": HOURS}, "Total"),
        ({"PM": OTHER, "Actual": HOURS}, "Actual"),
        ({"Hours billed": QUOTED, "Hours": HOURS}, "Hours"),
        ({"Total spent time": HOURS + OTHER, "Spent time": HOURS}, "Spent time"),
        ({"Labour": [f"${cost:,.0f}" for cost in HOURS * OTHER], "Hours": HOURS}, "Hours"),
        ({"Hours written off": OTHER, "Hours delivered": HOURS}, "Hours delivered"),
        *(
            ({name: HOURS}, name)
            for name in (
                "Aufgewendete Zeit",
                "gg/u consuntivo",
                "HH Realizado",
                "実績工数",
                "Actual duration (h)",
            )
        ),
    ],
)
def test_the_effort_among_its_look_alikes(columns, effort):
    history = read_columns(columns)
    assert (history.effort, drivers(history)) == (effort, ["Size"])


def test_project_management_beside_other_phases_is_not_taken_for_person_months():
    with pytest.raises(SeedeskError, match="effort="):
        read_columns({"Design": PARTS[0], "Build": PARTS[1], "PM": PARTS[2]})


def test_a_total_of_sizes_is_no_effort():
    history = read_columns({"EI": PARTS[0], "EO": PARTS[1], "Total": PARTS[0] + PARTS[1], "Days": OTHER})
    assert history.effort == "Days"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Coding", PARTS[1]),
        ("Test %", (100 * PARTS[2] / HOURS).round()),
        ("Hit", np.where(HOURS <= QUOTED, "Y", "N")),
        ("Light", np.select([HOURS > 1.25 * QUOTED, HOURS > QUOTED], ["Red", "Amber"], "Green")),
        ("Reopened", ["Yes", "No"] * 12),
        ("Avg FTE", (HOURS / OTHER / 40).round(2)),
        *((name, OTHER[::-1]) for name in ("Billable Amount", "Importe", "CPI", "RAF", "Delivery rate")),
    ],
)
def test_hindsight_is_left_out(name, values):
    history = read_columns({"Quoted": QUOTED, "Duration": OTHER, "Hours": HOURS, name: values})
    assert roles(history)[name] == "afterwards"


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("PM", ["Ann", "Bo"] * 12),
        ("Cost centre", [4100, 4200] * 12),
        ("Fixed price", [0, 1] * 12),
        ("Daily working hours", [6, 8] * 12),
        ("Platform", np.where(np.sort(HOURS)[-5] <= HOURS, "Mainframe", "Web")),
        ("Testing", [1, 2, 3, 4] * 6),
        ("Effort", [1, 2, 3, 5, 8, 13] * 4),
    ],
)
def test_what_is_known_beforehand_stays(name, values):
    assert drivers(read_columns({"Completed Work": HOURS, name: values})) == ["Size", name]


def test_sprints_and_ranks_are_no_drivers():
    columns = {
        "Sprint": [f"Sprint {i // 6}" for i in range(COUNT)],
        "Rank": [f"0|i{i}:" for i in range(COUNT)],
    }
    assert drivers(read_columns({"Hours": HOURS} | columns)) == ["Size"]


def test_times_in_milliseconds_give_way_to_their_text(read):
    history = read(
        "Time Estimated,Time Estimated Text,Time Spent,Time Spent Text"
        " / 7200000,2 h,9000000,2 h 30 m / 28800000,8 h,21600000,6 h / 3600000,1 h,2700000,45 m"
    )
    assert (cells(history, history.effort), history.unit) == ([2.5, 6, 0.75], "hours")
    assert [column.name for column in history.inputs] == ["Time Estimated Text"]


def test_a_time_zone_of_one_digit(read):
    history = read('Created,Effort / "3/28/2019, 2:00:00 PM GMT+2",5 / "4/2/2019, 9:30:00 AM GMT-5",8')
    assert cells(history, "Created") == [pd.Timestamp("2019-03-28 14:00"), pd.Timestamp("2019-04-02 09:30")]


def test_a_column_of_units_converts_its_rows_once(read):
    text = "Size,Estimate,Effort,Unit / 10,30,36,hours / 40,12,15.5,days / 25,9,8,Person-days"
    with pytest.raises(SeedeskError, match="hours_per_day"):
        read(text)
    history = read(text, hours_per_day=8)
    assert (cells(history, "Estimate"), cells(history, "Effort")) == ([30, 96, 72], [36, 124, 64])
    assert (history.unit, drivers(history)) == ("hours", ["Size"])
    for again in (read_history(history.records), attempt(history, recipe_as_it_is(history)).imported.history):
        assert cells(again, "Effort") == [36, 124, 64]


def test_the_unit_of_another_column_leaves_the_effort_alone(read):
    history = read("Effort,Duration,Unit / 36,3,weeks / 150,2,months / 80,9,weeks")
    assert cells(history, "Effort") == [36, 150, 80]


def test_rough_and_footnoted_figures_are_numbers(read):
    assert cells(read("Size,Effort / 1,~120 / 2,300* / 4,410"), "Effort") == [120, 300, 410]


def test_ticks_and_spellings_of_yes(read):
    history = read("Mobile,Agile,Effort / x,Yes,10 / ,Y,25 / X,no,41 / ,Yes,17 / x,FALSE,33 / ,no,29 / ,,50")
    assert cells(history, "Mobile")[:4] == ["x", "not ticked", "x", "not ticked"]
    assert cells(history, "Agile") == ["Yes", "Yes", "no", "Yes", "no", "no", None]
    assert drivers(history) == ["Mobile", "Agile"]


def test_x_and_y_are_two_names(read):
    assert read("Team,Effort / X,10 / Y,25 / X,41 / Y,17").column("Team").levels == ["X", "Y"]


def test_group_totals_are_listed_and_can_be_kept(read):
    text = as_csv([HEADER, *ABOVE])
    assert notice(read(text), "summary-rows").cells == ("A2", "A11", "A13", "A22")
    assert len(read(text, keep_rows=[2]).table) == COUNT + 1


def test_youtracks_grouped_time_report_counts_minutes(read):
    history = read("Group/Item,Estimation time,Spent time / A-1,420,90 / A-2,180,150 / A-3,240,660")
    assert (history.unit, history.table["Spent time"].tolist()) == ("hours", [1.5, 2.5, 11])
