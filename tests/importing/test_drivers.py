"""A driver earns its place."""

import numpy as np
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from seedesk.history.columns import Role
from seedesk.importing.attempt import attempt
from seedesk.importing.new_projects import read_new_projects
from seedesk.importing.reading import import_history
from seedesk.importing.recipe import Recipe
from tests.importing.helpers import cells, codes, notice, one_column, roles

COUNT = 60


def work(name="Project", seed=0, **columns):
    """Each further column is a function of the effort and a generator."""
    rng = np.random.default_rng(seed)
    size = np.exp(rng.normal(4, 0.7, COUNT)).round()
    effort = (9 * size * np.exp(rng.normal(0, 0.6, COUNT))).round()
    table = {name: [f"W-{i}" for i in range(COUNT)], "Size": size, "Actual hours": effort}
    return pd.DataFrame(table | {name: make(effort, rng) for name, make in columns.items()})


def follows(effort, rng):
    return np.ceil(effort / 20 * np.exp(rng.normal(0, 0.25, COUNT)))


def unrelated(effort, rng):
    return np.exp(rng.normal(3, 0.7, COUNT)).round()


def with_backlog(table, **values):
    backlog = table.head(12).assign(
        **{"Actual hours": np.nan, table.columns[0]: list("abcdefghijkl")}, **values
    )
    return pd.concat([table.assign(Status="Done"), backlog.assign(Status="To Do")], ignore_index=True)


@pytest.mark.parametrize("name", ["Project", "Task"])
@pytest.mark.parametrize("seed", range(5))
def test_an_unknown_column_that_would_decide_is_left_out_until_it_is_confirmed(name, seed):
    table = work(name, seed, Sessions=follows)
    history, [stake] = read_history(table), attempt(table, Recipe()).draft.doubts.values()
    assert (roles(history)["Sessions"], notice(history, "assumed-afterwards").column) == (
        "afterwards",
        "Sessions",
    )
    assert stake.arguments["near"] < stake.arguments["far"]
    for answer in (Role.DRIVER, Role.AFTERWARDS):
        draft = attempt(table, Recipe().with_role("Sessions", answer)).draft
        assert (roles(draft)["Sessions"], draft.doubts) == (answer, {})


@pytest.mark.parametrize("option", ["use", "numeric"])
def test_a_column_that_the_user_names_is_always_used(option):
    table = with_backlog(work(Sessions=follows, Price=follows), Sessions=0)
    assert {"Sessions", "Price"} <= {
        each.name for each in read_history(table, **{option: ["Sessions", "Price"]}).inputs
    }


def test_open_work_shows_when_a_column_is_known():
    table = work("Task", Sessions=follows)
    assert roles(read_history(with_backlog(table)))["Sessions"] == "driver"
    for nothing in (0, np.nan):
        history = read_history(with_backlog(table, Sessions=nothing))
        assert history.column("Sessions").reason.key == "roles.blank-when-open"


def test_a_backlog_without_points_or_with_only_names_condemns_nothing():
    points = work("Task", Points=lambda e, r: r.choice([1, 2, 3, 5, 8], COUNT))
    assert roles(read_history(with_backlog(points, Points=np.nan)))["Points"] == "driver"
    named = with_backlog(work(Q=unrelated), Q=np.nan, Size=np.nan)
    assert [column.name for column in read_history(named).inputs] == ["Size", "Q"]


def test_tasks_keep_only_a_few_plain_drivers():
    table = work(
        "Task",
        Q=unrelated,
        Colour=lambda e, r: r.choice(list("ABC"), COUNT),
        Type=lambda e, r: r.choice(["Bug", "Story"], COUNT),
    )
    assert [column.name for column in read_history(table).inputs] == ["Size", "Type"]


@pytest.mark.parametrize(
    "heading",
    [
        "Rank",
        "Backlog priority",
        "Sprint no",
        "Week",
        "Parent",
        "Reporter ID",
        "Price sold",
        "Day rate",
        "Budget (EUR)",
        "Discount",
    ],
)
def test_ranks_keys_periods_and_prices_are_never_a_size(heading):
    assert roles(read_history(work(**{heading: follows})))[heading] in ("ignored", "afterwards")


def test_peoples_numbers_are_a_category():
    history = read_history(work(AssigneeID=lambda e, r: r.choice([7, 58, 130], COUNT)))
    assert (history.column("AssigneeID").role, history.column("AssigneeID").levels) == (
        "driver",
        ["7", "58", "130"],
    )


def test_of_two_categories_that_say_the_same_one_is_kept():
    table = work(Client=lambda e, r: r.choice(["Acme", "Borg", "Cole"], COUNT))
    history = read_history(table.assign(**{"Client code": table["Client"].str[0]}))
    assert (roles(history)["Client"], history.column("Client code").reason.key) == ("driver", "roles.twin")


@pytest.mark.parametrize("heading", ["Project", "Epic", "Release", "Milestone"])
def test_what_tasks_belong_to_is_their_group(heading):
    history = read_history(
        work("Task", **{heading: lambda e, r: r.choice(["North", "South", "East"], COUNT)})
    )
    assert (history.items, roles(history)[heading]) == ("tasks", "group")


def test_a_task_keeps_its_title_beside_its_key(read):
    history = read("Task name,Key,Hours / Log in,K-1,5 / Log out,K-2,2 / Search,K-3,9")
    assert (history.names, history.titles) == (["K-1", "K-2", "K-3"], ["Log in", "Log out", "Search"])
    assert read_history(work(), items="tasks").items == "tasks"


@pytest.mark.parametrize(("name", "values"), [("Experience", [3, -1, 5, 2]), ("Screens", [30, 9999, 55, 21])])
def test_a_code_is_missing_unless_it_is_kept(saved, name, values):
    path = saved(one_column(name, values))
    history = read_history(path)
    assert (cells(history, name)[1], notice(history, "missing-code").cells) == (None, ("A3",))
    assert "unreadable-cells" not in codes(history)
    kept = import_history(path, Recipe().with_column(name, keep_codes=True))
    assert (cells(import_history(path, kept.recipe).history, name), codes(kept.history)) == (values, set())


def test_a_code_among_ratings_is_no_level_and_one_in_an_unused_column_stays(read):
    assert read(one_column("Risk", [1, 2, 3, -1, 2, 3])).column("Risk").levels == ["1", "2", "3"]
    assert cells(read(one_column("Overrun", [4, -1, 5, 2])), "Overrun")[1] == -1
    assert "missing-code" in codes(read(one_column("Duration", [4, -1, 5, 2])))


def test_a_cost_is_offered_where_hours_are_mostly_blank(read):
    rows = [
        f"P{i},{10 + 7 * i},{90 + i if i < 2 else ''},£{900 + i * i * 83},£{800 + 400 * i}" for i in range(9)
    ]
    text = " / ".join(["Project,Screens,Hours,Actual cost,Budget", *rows])
    with pytest.raises(SeedeskError, match="effort='Actual cost' for the cost in £ or effort='Hours'"):
        read(text)
    history = read(text, effort="Actual cost")
    assert (history.currency, len(history.table), roles(history)["Budget"]) == ("£", 9, "own_estimate")
    assert read(text, effort="Hours").currency == ""


def test_a_code_in_a_new_project_is_missing_too(saved):
    history = read_history(work())
    for source in (pd.DataFrame({"Size": [40, -1]}), saved("Size / 40 / -1")):
        new = read_new_projects(source, history)
        assert (new.table["Size"].isna().tolist(), codes(new)) == ([False, True], {"missing-code"})


def test_a_count_of_tasks_makes_no_tasks_of_projects():
    assert read_history(work(Tasks=unrelated)).items == "projects"


def test_hundreds_of_small_efforts_are_tasks():
    efforts = np.random.default_rng(0).lognormal(1, 1, 300).round(2)
    found = [read_history(pd.DataFrame({"Effort": efforts[:count]})).items for count in (30, 300)]
    assert found == ["projects", "tasks"]


@pytest.mark.parametrize(
    ("name", "written"),
    [("Billable time", "{:.0f}:30:00"), ("Billable time", "{}"), ("On site", "{:.0f}:30")],
)
def test_another_amount_of_time_is_hindsight_even_in_a_few_rows(name, written):
    table = work(Part=follows).head(8)
    table[name] = (table.pop("Part") * 5).map(written.format)
    assert roles(read_history(table))[name] == Role.AFTERWARDS


@pytest.mark.parametrize(
    "name", ["Adjustment Estimate", "Estimate (adjusted)", "Re-estimate", "New estimate"]
)
def test_an_adjusted_estimate_is_hindsight(name):
    table = work(**{name: lambda *given: 20 * follows(*given)})
    found = roles(read_history(table.assign(**{"Original estimate": 9 * table["Size"]})))
    assert (found["Original estimate"], found[name]) == (Role.OWN_ESTIMATE, Role.AFTERWARDS)


def test_a_second_estimate_that_open_work_lacks_is_hindsight():
    table = work(**{"Zed estimate": lambda *given: 20 * follows(*given)})
    table["Estimate"] = 9 * table.pop("Size")
    table.loc[:9, ["Actual hours", "Zed estimate"]] = np.nan
    assert [each.name for each in read_history(table).inputs] == ["Estimate"]


@pytest.mark.parametrize(("name", "written"), [("Task step number", "{}"), ("# issue", "AB-{}")])
def test_the_number_of_a_task_is_no_driver(name, written):
    table = work("Title", Step=lambda effort, rng: pd.qcut(follows(effort, rng), 4, labels=False) + 1)
    table[name] = table.pop("Step").map(written.format)
    assert roles(read_history(table, items="tasks"))[name] != Role.DRIVER


def test_a_size_that_few_finished_rows_have_is_no_driver():
    table = work("Task").rename(columns={"Size": "Story points"})
    table.loc[:19, "Actual hours"], table.loc[23:, "Story points"] = np.nan, np.nan
    assert roles(read_history(table))["Story points"] == Role.IGNORED
    assert roles(read_history(table, use=["Story points"]))["Story points"] == Role.DRIVER


def test_a_sum_over_subtasks_and_a_small_number_are_no_parts_of_the_effort():
    spent, shares = work()["Actual hours"] * 600, np.arange(COUNT) % 9 / 8
    columns = {"Issue key": [f"W-{i}" for i in range(COUNT)], "Issue Type": "Bug", "Summary": "Mend it"}
    summed = spent.where(spent.index > 0, 2 * spent)
    table = pd.DataFrame(columns | {"Time Spent": spent, "Σ Time Spent": summed, "Work Ratio": shares})
    history = read_history(table)
    assert not any(column.part_set for column in history.columns)
    assert cells(history, "Work Ratio") == shares.tolist()
