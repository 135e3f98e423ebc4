import math

import pandas as pd
import pytest

from seedesk.history.columns import Column, Kind, Role
from seedesk.history.edits import (
    brought_back,
    leaving_out,
    with_project,
    with_value,
    without_rows,
)
from seedesk.history.history import History
from seedesk.importing.twins import keeping_added
from tests.histories import history


def test_an_edit_leaves_the_old_history_as_it_was():
    before = history(5)
    table = before.table.copy()
    after = with_value(before, 3, "Size", 77.0)
    assert after.table["Size"][1] == 77
    pd.testing.assert_frame_equal(before.table, table)


def test_a_typed_category_joins_its_level_or_becomes_one():
    assert with_value(history(5), 2, "Platform", " web ").table["Platform"][0] == "Web"
    assert with_value(history(5), 2, "Platform", "Watch").column("Platform").levels[-1] == "Watch"


def test_a_new_row_counts_once_it_has_an_effort():
    added = with_project(history(5), {"Size": 10.0})
    assert (len(added.table), len(added.unfinished)) == (5, 1)
    assert len(with_value(added, 7, "Effort", 90.0).table) == 6
    assert added.records.dtypes.equals(history(5).records.dtypes)


def test_leaving_out_and_deleting():
    fewer = leaving_out(history(5), [2, 3], "cancelled")
    assert fewer.names == history(5).names[2:]
    assert len(brought_back(fewer, [3]).table) == 4
    assert without_rows(fewer, [2, 6]).left_out == {3: "cancelled"}


def test_a_reload_keeps_added_rows_until_the_spreadsheet_has_them():
    old = with_project(history(5), {"Project": "Mine", "Size": 10.0, "Platform": "Watch", "Effort": 90.0})
    reloaded = keeping_added(leaving_out(old, old.added, "odd"), history(8))
    assert reloaded.records.loc[10, ["Project", "Platform", "Effort"]].tolist() == ["Mine", "Watch", 90]
    assert (reloaded.added, reloaded.left_out) == ({10}, {10: "odd"})
    caught_up = with_value(history(8), 9, "Project", "Mine")
    assert keeping_added(old, caught_up) is caught_up


def test_a_reload_keeps_an_effort_that_the_spreadsheet_still_lacks():
    spreadsheet = with_value(history(5), 3, "Effort", None)
    completed = with_project(spreadsheet, {"Effort": 90.0}, 3)
    pd.testing.assert_frame_equal(keeping_added(completed, spreadsheet).records, completed.records)


def in_phases():
    """Row 4's phases do not add up, and Test is read as a rating."""
    records = pd.DataFrame(
        {"Effort": [10.0, 0.3, 20.0, None], "Build": [8.0, 0.3, 5.0, None], "Test": ["2", None, "2", None]},
        index=[2, 3, 4, 5],
    )
    columns = [
        Column("Effort", Kind.NUMERIC, Role.EFFORT),
        Column("Build", Kind.NUMERIC, Role.AFTERWARDS, part_set="Phases"),
        Column("Test", Kind.ORDINAL, Role.AFTERWARDS, ["1", "2"], part_set="Phases"),
    ]
    return History(records, columns)


@pytest.mark.parametrize(
    ("row", "name", "value", "effort"),
    [
        (2, "Build", 50.0, 52),
        (2, "Build", None, 2),
        (2, "Test", "1", 9),
        (3, "Test", "2", 2.3),
        (3, "Build", None, math.nan),
        (4, "Build", 6.0, 20),
        (5, "Build", 6.0, 6),
    ],
)
def test_the_effort_follows_parts_that_added_up_to_it(row, name, value, effort):
    assert with_value(in_phases(), row, name, value).records.Effort[row] == pytest.approx(effort, nan_ok=True)
