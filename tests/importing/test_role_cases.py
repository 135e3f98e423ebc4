"""Small files, made up after real ones, whose columns are easy to mistake."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history, train
from seedesk.importing.attempt import attempt
from seedesk.importing.recipe import Recipe
from tests.importing.helpers import cells, notice, roles

CASES = Path(__file__).parent / "cases"


def inputs(history):
    return {column.name: column.kind for column in history.inputs}


def test_counts_that_grow_with_the_work_are_no_size():
    history = read_history(CASES / "timer-counts.csv")
    assert inputs(history) == {"Member": "categorical", "Type": "categorical"}
    assert (len(history.table), len(history.under_way), len(history.unfinished)) == (54, 6, 20)
    assert {history.column(name).reason.key for name in ("Times started", "Times paused")} == {
        "roles.blank-when-open"
    }
    backlog = train(history).estimate(history.unfinished).median
    assert 0.5 < np.median(backlog) / history.table["Worked hours"].median() < 2


def test_cancelled_work_is_left_out_and_listed():
    history = read_history(CASES / "cancelled.csv")
    assert (len(history.table), len(notice(history, "cancelled").cells)) == (15, 5)
    new = pd.DataFrame({"Size": [200], "Complexity": ["Medium"], "Platform": ["Web"]})
    result = train(history).estimate(new)
    low, high = result.interval(0.8)
    assert 1700 < result.median[0] < 2400 and low[0] > 1000 and high[0] < 4000


def test_a_consultancys_sheet():
    history = read_history(CASES / "consultancy.xlsx")
    assert (len(history.table), history.cancelled["Project"].tolist()) == (18, ["Loyalty scheme"])
    assert not {"Price sold", "Day rate", "Peak team"} & inputs(history).keys()
    assert {"Screens", "Interfaces", "Reports", "Complexity", "First estimate (h)"} <= inputs(history).keys()
    assert (roles(history)["Start"], roles(history)["End"], history.durations[0]) == ("start", "date", 222)
    assert history.part_sets == {
        "Actual hours by phase": ["Analysis", "Design", "Build", "Test", "Deploy"],
        "Actual hours by role": ["PM", "BA", "Dev", "QA"],
    }


def test_parts_with_blanks_add_up():
    history = read_history(CASES / "parts-with-blanks.csv", effort="Total")
    assert (list(history.part_sets.values()), list(inputs(history))) == ([["P1", "P2", "P3"]], ["Points"])


def test_the_budget_spent_is_known_afterwards():
    found = roles(read_history(CASES / "harvest-budget-spent.csv"))
    assert (found["Budget Spent"], found["Budget"]) == ("afterwards", "own_estimate")


def test_a_time_of_day_is_not_used():
    history = read_history(CASES / "toggl-start-time.csv")
    assert (history.effort, roles(history)["Start time"], roles(history)["End time"]) == (
        "Duration",
        "ignored",
        "ignored",
    )


def test_codes_and_week_numbers_are_no_quantities():
    history = read_history(CASES / "code-columns-as-quantities.csv")
    assert inputs(history) == {"team_key": "categorical", "Screens": "numeric"}
    assert roles(history)["Semaine"] == "ignored"


def test_the_type_of_a_work_item_is_a_category():
    assert inputs(read_history(CASES / "workitem-type.csv"))["workitem_type"] == "categorical"


def test_a_status_and_a_sprint_are_called_so():
    history = read_history(CASES / "wrong-reasons.csv")
    assert (roles(history)["Done?"], len(history.table), len(history.under_way)) == ("status", 8, 4)
    assert "sprint" in str(history.column("Sprint").reason)


def test_parents_are_not_counted_again_with_their_children():
    history = read_history(CASES / "redmine-parent-rollup.csv")
    assert (history.effort, history.table["Temps passé"].sum(), history.unit) == (
        "Temps passé",
        66.5,
        "hours",
    )
    assert list(inputs(history)) == ["Tracker"]


def test_jira_in_german():
    history = read_history(CASES / "jira-german.csv")
    assert (history.effort, cells(history, history.effort)[0]) == ("Benötigte Zeit", 8.5)
    assert (history.names[0], history.titles[0], history.items) == ("AB-1", "Do thing 0", "tasks")
    assert "Vorgangs-ID" not in inputs(history)


def test_the_total_of_the_days_is_the_effort():
    history = read_history(CASES / "daily-hours-with-total.csv")
    assert (history.effort, history.unit, list(inputs(history))) == (
        "Total: Cons.",
        "hours",
        ["Horas estimadas"],
    )


@pytest.mark.parametrize("name", ["offers-id-as-effort.csv", "burndown-number-headings.xlsx"])
def test_no_effort_is_invented_or_offered(name):
    with pytest.raises(SeedeskError, match=r"There is no (effort column|column of actual effort)"):
        read_history(CASES / name)
    assert [question.answers for question in attempt(CASES / name, Recipe()).draft.questions] == [()]


def test_a_size_of_minus_one_is_as_a_blank():
    table = pd.read_csv(CASES / "minus-one-size.csv")
    coded, blank = read_history(CASES / "minus-one-size.csv"), read_history(table.replace(-1, np.nan))
    assert notice(coded, "missing-code").cells == ("B5",)
    new = CASES / "new-three-sizes.csv"
    assert train(coded).estimate(new).median == pytest.approx(train(blank).estimate(new).median)
