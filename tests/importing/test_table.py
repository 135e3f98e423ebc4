import openpyxl
import pandas as pd
import pytest

from seedesk import SeedeskError, read_history
from tests.importing.helpers import cells, codes, notice, workbook

BODY = "Ash,Web,10,120 / Birch,Mobile,25,310 / Cedar,Web,42,480 / Dogwood,Mobile,18,260"
CLEAN = f"Project,Platform,Size,Effort / {BODY}"


@pytest.mark.parametrize(
    "text",
    [
        f"Our projects /  / {CLEAN}",
        f"Our projects,,, / ,,, / {CLEAN} / ,,, / ,,,",
        f"Exported by,Ann / Date,2024-01-31 / Rows,4 / {CLEAN}",
        f"# made by a script, version 2 / {CLEAN}",
        f"sep=, / {CLEAN}",
        CLEAN.replace("Ash", "---,---,---,--- / Ash"),
        f"{CLEAN} /  / Source: the PMO / Hourly rate,95",
        f"{CLEAN} / * includes testing",
        f",General,Measures, / {CLEAN}",
        f"Project,Platform,Size,Effort / ,,FP,hours / {BODY}",
        f"Project,,Measures, / ,Platform,Size,Effort / {BODY}",
        CLEAN.replace("Cedar", " / Project,Platform,Size,Effort / Cedar"),
        CLEAN.replace("Cedar", "Second half of the year / Cedar"),
        CLEAN.replace(" / ", ", / ") + ",",
        " / ".join(f",,{row}" for row in CLEAN.split(" / ")),
        CLEAN.replace("Effort", "Effort,,Rate,Value").replace("120", "120,,Senior,95"),
        CLEAN.replace("310", "310,,check this one"),
        CLEAN.replace(",Size", ",,Size").replace("Web,", "Web,,").replace("Mobile,", "Mobile,,"),
        f"{CLEAN} /  / Role,Level,Rate,Share / Tester,Junior,60,0.2",
        f"{CLEAN} / Total,,95,1170",
        f"{CLEAN} / Total,,,9999",
        f"{CLEAN} / ,,95,1170",
        f"{CLEAN} / ,,,1170",
        f"{CLEAN} / ,,23.75,292.5",
        f"{CLEAN} / Yhteenveto,,95,1170",
        f"{CLEAN} /  / Summe,,95,1170 / AVG,,23.8,292.5 / Min,,10,120 / Max,,42,480 / Count,,4,4",
        f"{CLEAN} / ,,Total hours:,1170",
        CLEAN.replace("Cedar", "Subtotal,,35,430 / Cedar") + " / Subtotal,,60,740 / Grand total,,95,1170",
        CLEAN.replace("Cedar", ",,35,430 / Cedar") + " / ,,60,740",
        CLEAN.replace("Ash", "Total,,95,1170 / Ash"),
        CLEAN.replace(",", ", "),
        CLEAN.replace(",", "|"),
        f"``` / {CLEAN} / ```",
    ],
)
def test_what_surrounds_the_table_changes_nothing(read, text):
    pd.testing.assert_frame_equal(read(text).table, read(CLEAN).table)


def test_cells_parted_by_spaces_are_asked_about(read):
    text = CLEAN.replace(",", "   ")
    with pytest.raises(SeedeskError, match="separator=' '"):
        read(text)
    pd.testing.assert_frame_equal(read(text, separator=" ").table, read(CLEAN).table)


def test_rows_left_out_are_listed_and_can_be_taken_back(read):
    text = f"Our projects / {CLEAN} / Total,,95,1170"
    history = read(text)
    assert history.records.index.tolist() == [3, 4, 5, 6]
    assert (notice(history, "title-rows").cells, notice(history, "summary-rows").cells) == (("A1",), ("A7",))
    assert read(text, keep_rows=[7], drop_rows=[3]).records.index.tolist() == [4, 5, 6, 7]


def test_cells_beside_the_table_can_be_read_too(read):
    text = CLEAN.replace("Effort", "Effort,,Rate").replace("120", "120,,95")
    assert "beside-table" in codes(read(text))
    assert cells(read(text, beside=True), "Rate") == [95, None, None, None]


@pytest.mark.parametrize(
    "last",
    [
        "Total Recall,Web,30,300",
        "Max,Web,30,300",
        "Elm,Average,30,300",
        "Elm,Total,30,300",
        ",,30,300",
        "Elm,Web,95,300",
        "Elm,,,",
    ],
)
def test_a_project_is_not_taken_for_a_total(read, last):
    history = read(f"{CLEAN} / {last}")
    assert "summary-rows" not in codes(history)
    assert len(history.table) == (4 if last == "Elm,,," else 5)


def test_sums_are_found_in_a_table_of_numbers_alone(read):
    assert len(read("size,effort / 10,120 / 25,310 / 42,480 / 77,910").table) == 3
    assert len(read("size,effort / 10,100 / 20,200 / 30,300").table) == 3
    assert len(read("size,effort / 10,100 / 20,210 / 35,330 / 50,700 / 28.75,335").table) == 4


def test_names_that_repeat_are_told_apart_by_their_group(tmp_path):
    def merge(sheet):
        for cells_to_merge in ("A1:A2", "B1:C1", "D1:E1"):
            sheet.merge_cells(cells_to_merge)

    rows = [["Project", "Size", None, "Effort (days)"], [None, "Planned", "Actual", "Planned", "Actual"]]
    rows += [["Ash", 10, 12, 100, 130], ["Birch", 20, 19, 210, 250], ["Cedar", 35, 41, 330, 320]]
    history = read_history(workbook(tmp_path / "a.xlsx", rows, merge))
    assert list(history.table) == [
        "Project",
        "Size: Planned",
        "Size: Actual",
        "Effort (days): Planned",
        "Effort (days): Actual",
    ]
    assert (history.effort, history.unit) == ("Effort (days): Actual", "days")
    assert history.column("Effort (days): Planned").role == "own_estimate"


def test_a_text_merged_down_a_column_is_in_each_row(tmp_path):
    rows = [["Team", "Size", "Effort"], ["Red", 1, 10], [None, 2, 25], ["Blue", 4, 45], [None, 8, 70]]
    path = workbook(tmp_path / "a.xlsx", rows, lambda sheet: sheet.merge_cells("A2:A3"))
    assert cells(read_history(path), "Team") == ["Red", "Red", "Blue", None]


def test_a_row_of_units_gives_the_unit(read):
    assert read(f"Project,Platform,Size,Effort / ,,(FP),(days) / {BODY}").unit == "days"


def test_repeated_and_blank_headers_lose_no_column(read):
    history = read("size,,size,effort / 10,3,7,120, / 20,4,9,250, / 40,2,8,300,")
    assert history.table.iloc[0].to_dict() == {"size": 10, "Column B": 3, "size (2)": 7, "effort": 120}


def test_a_table_with_no_header(read):
    history = read("Ash,10,120 / Birch,25,310 / Cedar,42,480", effort="Column C")
    assert cells(history, "Column C") == [120, 310, 480]


def test_the_header_row_can_be_chosen(read):
    assert list(read("size,effort / 2020,2021 / 1,5 / 2,9", header_row=2, effort="2021").table) == [
        "2020",
        "2021",
    ]


def test_a_repeated_identifier_and_effort_counts_once(read):
    text = "Task,Developer,Estimate,Actual hours / 7,Ann,5,6 / 7,Bo,5,6 / 8,Ann,3,2 / 9,Bo,8,11 / 12,Bo,1,2"
    history = read(text)
    assert (history.names, notice(history, "repeated-rows").cells) == (
        ["Task 7", "Task 8", "Task 9", "Task 12"],
        ("A3",),
    )
    assert len(read(text, keep_rows=[3]).table) == 5


def test_look_alikes_without_an_identifier_are_kept_and_pointed_out(read):
    history = read("size,effort / 10,120 / 25,310 / 10,120 / 42,480")
    assert (len(history.table), notice(history, "look-alikes").cells) == (4, ("B2", "B4"))


def test_rows_with_different_keys_are_never_repeats_but_a_row_number_is_no_key(read):
    rows = "{},Ash,1,8 / {},Birch,2,9 / {},Ash,1,8 / {},Cedar,4,20"
    assert len(read("ID,Project,Size,Hours / " + rows.format(17, 40, 41, 95)).table) == 4
    assert len(read("No,Project,Size,Hours / " + rows.format(1, 2, 3, 4)).table) == 3


def test_a_table_with_actual_hours_across_is_not_turned_for_the_notes_under_it(read):
    rows = "Name,Actual paid hours,Rate,Fee / Ann,40,5,9 / Bo,35,6,8 / Cy,12,5,7"
    assert read(f"{rows} / Hours,87,16,24 / Budget,90,2,3").effort == "Actual paid hours"


def test_projects_in_columns_are_turned_into_rows(read):
    turned = read("Reviews,,, / ,,, / Project,a,b,c / Kind,x,y,x / Size,10,20,35 / Effort,100,210,330")
    plain = read("Project,Kind,Size,Effort / a,x,10,100 / b,y,20,210 / c,x,35,330")
    assert turned.records.equals(plain.records) and turned.columns == plain.columns


def test_a_column_that_groups_tasks_is_no_identifier(read):
    rows = " / ".join(f"{'AB'[i % 2]},{i + 1},{8 if i < 6 else i}" for i in range(12))
    history = read(f"Project,Points,Hours / {rows}")
    assert (len(history.table), history.column("Project").role) == (12, "group")


def test_the_sheet_with_the_projects_is_proposed(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Old"
    book.active.sheet_state = "hidden"
    sheets = {
        "Old": [["size", "effort"], *[[i, 7 * i] for i in range(1, 30)]],
        "Notes": [["Read me"], ["Ask Ann"]],
        "Rates": [["Role", "Rate", "Share"], *[[f"R{i}", 50 + i, 0.1] for i in range(40)]],
        "Projects": [["size", "effort"], [10, 120], [25, 310], [42, 480]],
    }
    for name, rows in sheets.items():
        sheet = book[name] if name in book else book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    chart = openpyxl.chart.BarChart()
    chart.add_data(openpyxl.chart.Reference(book["Projects"], 1, 1, 1, 3))
    book.create_chartsheet("Chart", 0).add_chart(chart)
    book.active = 2
    book.save(path := tmp_path / "a.xlsx")
    assert cells(read_history(path), "effort") == [120, 310, 480]
    assert len(read_history(path, sheet="old").table) == 29
    with pytest.raises(SeedeskError, match=r"no sheet named Data.*sheet='Projects'"):
        read_history(path, sheet="Data")
