import json

import pandas as pd
import pytest

from seedesk import read_history
from seedesk.importing.attempt import attempt
from seedesk.importing.recipe import Recipe
from tests.importing.helpers import notice, roles


@pytest.fixture
def draft(shared):
    return lambda name, **choices: attempt(shared / "spreadsheets" / name, Recipe(**choices)).draft


def test_every_set_imports_with_its_drivers_and_without_its_leaks(shared):
    for name, entry in json.loads((shared / "data" / "catalogue.json").read_text()).items():
        history = read_history(shared / "data" / entry["file"])
        inputs = {column.name: column for column in history.inputs}
        assert history.effort == entry["effort"], name
        assert len(history.records) == (10_266 if name == "sip" else entry["rows"]), name
        assert not inputs.keys() & set(entry["known_only_afterwards"]), name
        assert all(inputs[driver].kind == "numeric" for driver in entry["numeric"]), name
        # Under a heading that says nothing, small whole numbers may be taken for a rating, as a guess.
        for driver in map(inputs.__getitem__, entry["categorical"]):
            assert driver.kind == "categorical" or driver.kind_guessed, name
        for driver, levels in entry["ordinal"].items():
            assert inputs[driver].levels == [
                str(level) for level in levels if str(level) in inputs[driver].levels
            ], name


@pytest.mark.parametrize("ending", ["csv", "xls"])
def test_maxwell(shared, ending):
    history = read_history(shared / "spreadsheets" / f"DataSetMaxwellDevelopment.{ending}")
    assert (history.table.shape, history.effort) == ((63, 33), "effort")
    assert (roles(history)["prod"], roles(history)["duration"]) == ("afterwards", "duration")


def test_tables_among_other_things(draft):
    building = draft("Residential-Building-Data-Set.xlsx")
    assert (building.records.shape, building.records.index[0]) == ((372, 109), 3)
    transit = draft("transit_cost.csv")
    assert (len(transit.records), len(notice(transit, "summary-rows").cells)) == (537, 7)
    assert draft("readxl_deaths.xlsx").records.index.tolist() == list(range(6, 16))
    assert draft("calamine_number_rows_repeated.ods").records.index.tolist() == [2, 3, 6, 8]
    assert draft("csvkit_utf16_little.csv").records.to_numpy().tolist() == [[1, 2, "3"], [4, 5, "ʤ"]]


def test_sheets_and_cell_types(shared, draft):
    book = attempt(shared / "spreadsheets" / "calamine_any_sheets.xlsb", Recipe()).book
    assert (book.sheets, book.hidden) == (["Visible", "Hidden", "VeryHidden"], {"Hidden", "VeryHidden"})
    assert draft("calamine_any_sheets.xlsb").sheet == "Visible"
    dated = draft("calamine_date_1904.xlsx")
    assert (dated.records.iloc[0, 0], dated.table.grid.texts(2)[0]) == (
        pd.Timestamp("2021-01-01"),
        "255:10:10",
    )
    assert len(notice(draft("calamine_errors.xlsx"), "error-cells").cells) == 7
    for sheet, rows in (("logical", 10), ("numeric", 7), ("date", 7), ("text", 6)):
        assert len(draft("readxl_type-me.xls", sheet=f"{sheet}_coercion").records) == rows
