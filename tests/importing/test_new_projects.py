import numpy as np
import openpyxl
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from seedesk.importing.new_projects import read_new_projects
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Pasted
from tests.histories import history
from tests.importing.helpers import codes, notice

PAST = history()


def rows(new):
    return new.table.astype(object).where(new.table.notna(), None).to_numpy().tolist()


def test_headers_and_levels_match_whatever_their_case_spacing_or_order(saved):
    new = read_new_projects(
        saved("Bids /  / PLATFORM ;complexity;Project;size / web;N;Ash;1 250,5 / Watch;TBD;;80"), PAST
    )
    assert list(new.table) == ["Size", "Complexity", "Platform"]
    assert rows(new) == [[1250.5, "nominal", "Web"], [80, None, "Watch"]]
    assert (new.names, new.given["size"].tolist()) == (["Ash", "Row 5"], [1250.5, 80])


def test_every_column_without_a_match_is_reported(saved):
    new = read_new_projects(saved("Size,Platfrom,Effort / 100,Web,"), PAST)
    assert "Complexity or Platform" in notice(new, "missing-columns").message
    assert notice(new, "unknown-columns").column == "Platfrom"


@pytest.mark.parametrize("text", ["Size / 120", "Size\t / 120\t", "size / 120 / "])
def test_one_row_and_one_column(text):
    assert rows(read_new_projects(Pasted(text.replace(" / ", "\n")), PAST)) == [[120, None, None]]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Size / 100 / 200 / 300 / 600", 4),
        ("Platform,Complexity / Web,low / Mobile,high", 2),
        ("Project,Size,Platform,Complexity / a,5,Web,low / b,7,, / c,,Web,", 3),
    ],
)
def test_no_project_is_lost(saved, text, count):
    assert len(read_new_projects(saved(text), PAST).table) == count


def test_the_history_or_its_recipe_settles_a_lone_comma(saved, read):
    path = saved("Size;Platform / 1,250;Web", "new.csv")
    assert rows(read_new_projects(path, PAST))[0][0] == 1250
    assert rows(read_new_projects(path, read("Size,Effort / 0.9,5 / 3.5,20")))[0] == [1.25]
    wide = read("Size,Effort / 0.9,5 / 3500,20")
    with pytest.raises(SeedeskError, match=r"“1,250” in A2.*without thousands separators"):
        read_new_projects(path, wide)
    assert rows(read_new_projects(path, wide, Recipe(decimal=",")))[0] == [1.25]


def test_a_bad_cell_is_reported_and_repeated_as_it_was_written(saved):
    new = read_new_projects(saved("Code,Size,Due / 007,12O,03/04/2021 / 008,50,05/06/2021"), PAST)
    assert notice(new, "unreadable-cells").cells == ("B2",)
    assert new.given.iloc[0].tolist() == ["007", "12O", "03/04/2021"]


@pytest.mark.parametrize(
    ("text", "cause"), [("a,b / 1,2", "None of the history's drivers"), ("Size,Platform", "no projects")]
)
def test_refusals(saved, text, cause):
    with pytest.raises(SeedeskError, match=cause):
        read_new_projects(saved(text), PAST)


def test_a_frame_keeps_every_row_in_order():
    frame = pd.DataFrame(
        {"Size": [10, np.nan, 30, 40, 80], "Platform": ["Web", None, "Web", "Web", None]},
        index=[9, 7, 5, 3, 1],
    )
    new = read_new_projects(frame, PAST)
    np.testing.assert_array_equal(new.table["Size"], frame["Size"])
    assert (new.names[1], new.given.index.tolist()) == ("Row 2", [9, 7, 5, 3, 1])


def test_a_typed_frame_reads_like_any_other():
    past = read_history(pd.DataFrame({"a": [1.5, 2, 4], "b": [3.5, 9, 4], "effort": [10, 25, 41]}))
    frame = pd.DataFrame({"b": [1, 2], "a": [3, 4]})
    quick, slow = read_new_projects(frame, past), read_new_projects(frame.astype(str), past)
    pd.testing.assert_frame_equal(quick.table, slow.table)
    assert (quick.names, quick.notices) == (slow.names, slow.notices)
    assert codes(read_new_projects(frame.replace(1, np.inf), past)) == {"error-cells"}


@pytest.mark.parametrize("platform", ["Web", "web ", "Watch", None])
@pytest.mark.parametrize("size", [120, 120.5, -1, None])
def test_a_frame_of_known_levels_reads_like_any_other(platform, size):
    given = pd.DataFrame(
        {"Platform": ["Mobile", platform], "Effort": 1.0, "Size": [80, size], "Complexity": "low"}, [7, 3]
    )
    before = given.copy()
    typed, other = (read_new_projects(each, history()) for each in (given, given.assign(Note=0)))
    pd.testing.assert_frame_equal(typed.table, other.table)
    pd.testing.assert_frame_equal(given, before)
    assert typed.names == other.names


def test_a_trackers_seconds_become_hours(saved, read):
    past = read("Issue key,Original Estimate,Time Spent / A-1,3600,7200 / A-2,28800,36000 / A-3,7200,5400")
    assert rows(read_new_projects(saved("Issue key,Original Estimate / A-9,14400", "new.csv"), past)) == [[4]]
    assert rows(read_new_projects(pd.DataFrame({"Original Estimate": [6]}), past)) == [[6]]


def test_the_sheet_without_efforts_holds_the_new_projects(tmp_path):
    book = openpyxl.Workbook()
    for sheet, data in ((book.active, [[1, 10], [2, 25], [4, 45]]), (book.create_sheet("Bids"), [[7, None]])):
        for row in [["Size", "Effort"], *data]:
            sheet.append(row)
    book.save(path := tmp_path / "a.xlsx")
    assert rows(read_new_projects(path, read_history(path))) == [[7]]


def test_notices_name_their_file(saved):
    new = read_new_projects(saved("Bids /  / Size,Platfrom / 100,Web", "bids.csv"), PAST)
    assert notice(new, "title-rows").message == "bids.csv: Left out above the header: row 1."
    assert "Platfrom resembles the history's Platform" in notice(new, "unknown-columns").message


def test_no_figure_of_ones_own_is_needed(saved, read):
    past = read("Size,Estimate,Effort / 10,90,100 / 30,240,310 / 20,260,190")
    assert read_new_projects(saved("Size / 12", "new.csv"), past).notices == []


@pytest.mark.parametrize(
    ("levels", "given", "read_as"),
    [("l n h", "vh", "h"), ("l n h", "Very Low", "l"), ("vl h vh", "l", "h"), ("1 2 3", "4", "3")],
)
def test_a_rating_that_no_past_project_has_is_read_as_the_nearest(saved, read, levels, given, read_as):
    past = read("Risk,Effort / {},100 / {},310 / {},190".format(*levels.split()))
    new = read_new_projects(saved(f"Risk / {given}", "new.csv"), past)
    assert (rows(new), new.given["Risk"].tolist()) == ([[read_as]], [given])
    assert f"“{given}”" in notice(new, "nearest-level").message


def test_a_heading_may_lack_its_unit_but_not_have_another(saved, read):
    past = read("Größe (FP),Estimate (h),Effort (h) / 10,90,100 / 30,240,310 / 20,260,190")
    assert rows(read_new_projects(saved("Grosse,Estimate (days) / 12,9", "new.csv"), past)) == [[12, None]]


def test_yes_and_no_match_in_any_spelling_and_a_blank_is_no_tick(saved, read):
    past = read("Size,Agile,Mobile,Effort / 10,Yes,x,100 / 30,No,,310 / 20,Yes,,190")
    new = read_new_projects(saved("Size,Agile,Mobile / 5,TRUE, / 7,n,yes", "new.csv"), past)
    assert rows(new) == [[5, "Yes", "not ticked"], [7, "No", "x"]]


def test_a_form_with_the_drivers_down_the_side_is_not_misread(saved):
    with pytest.raises(SeedeskError, match="transpose"):
        read_new_projects(saved("Size,120 / Complexity,high / Platform,Web"), PAST)
