import numpy as np
import pytest

from seedesk.importing.checks import data_notices, data_problems
from seedesk.importing.reading import import_history
from seedesk.importing.recipe import Mend, Recipe
from tests.histories import history, history_of, projects
from tests.importing.helpers import cells, codes, notice, one_column


@pytest.mark.parametrize("count", [5, 8, 30, 200])
def test_clean_histories_raise_no_alarm(count):
    assert [data_notices(history(count, seed)) for seed in range(15)] == [[]] * 15


@pytest.mark.parametrize("factor", [1 / 8, 10, 160])
def test_an_effort_in_another_unit_is_pointed_out_and_kept(factor):
    table = projects(20, noise=0.15)
    table.loc[7, "Effort"] *= factor
    [found] = data_notices(history_of(table))
    assert (found.code, "P0-7" in found.message) == ("odd-effort", True)


def test_rows_without_a_positive_effort(read):
    result = read("size,effort / 1,10 / 2,0 / 3, / 4,-5 / 6,70")
    assert (len(result.records), len(result.table), len(result.unfinished)) == (5, 2, 1)
    assert (notice(result, "effort-not-positive").cells, notice(result, "no-effort").cells) == (
        ("B3", "B5"),
        ("B4",),
    )


@pytest.mark.parametrize(
    ("name", "values", "code", "fix"),
    [
        ("Platform", ["Mobile", "Mobil", "Mobile", "Web"], "misspelt-level", ("Mobil", "Mobile")),
        ("Risk", ["High", "Hgih", "Low", "Low"], "misspelt-level", ("Hgih", "High")),
        ("Risk", ["Medium", "Normal", "Medium", "Low"], "misspelt-level", ("Normal", "Medium")),
    ],
)
def test_a_problem_is_pointed_out_and_its_fix_mends_it(saved, name, values, code, fix):
    path = saved(one_column(name, values))
    before = import_history(path).history
    assert notice(before, code).cells == ("A3",) and cells(before, name)[1] == values[1]
    assert [problem.fix for problem in data_problems(before)] == [Mend(name, *fix)]
    after = import_history(path, Recipe(mends=(Mend(name, *fix),))).history
    assert (codes(after), cells(after, name)[1]) == (set(), fix[1] or None)


@pytest.mark.parametrize(
    "values",
    [["Team A", "Team B"], ["SAP", "SAS"], ["Java 8", "Java 9"], [-1, -4, 2], [-1, 0, 1], [99, 80, 65]],
)
def test_honest_values_are_left_alone(read, values):
    assert not codes(read(one_column("x", [*values, *values[1:] * 3]))) & {"missing-code", "misspelt-level"}


def test_a_rating_and_its_abbreviation_are_one_level(read):
    history = read(one_column("Risk", ["Med", "Medium", "Med", "Low", "vh", "Very High"]))
    assert (history.column("Risk").levels, codes(history)) == (["Low", "Medium", "Very High"], set())
    assert cells(history, "Risk") == ["Medium"] * 3 + ["Low"] + ["Very High"] * 2


def test_a_project_that_is_left_out_raises_no_alarm():
    table = projects(20)
    table.loc[0, "Effort"] = np.nan
    result = history_of(table)
    assert data_notices(type(result)(result.records, result.columns, left_out={2: "running"})) == []


def test_a_fix_reaches_a_code_with_decimals_and_a_level_among_several(saved):
    path = saved("Years,Language,Effort / -1.0,Jav|SQL,5 / 2.5,Java,9 / 1.0,SQL,7")
    mends = (Mend("Years", "-1", ""), Mend("Language", "Jav", "Java"))
    after = import_history(path, Recipe(mends=mends)).history
    assert (cells(after, "Years"), cells(after, "Language")) == ([None, 2.5, 1], ["Java; SQL", "Java", "SQL"])


def test_tasks_with_keys_of_their_own_are_no_look_alikes(read):
    history = read("Issue key,Points,Hours spent / A-1,1,2 / A-2,1,2 / A-3,3,5 / A-4,5,9")
    assert "look-alikes" not in {each.code for each in history.notices}
