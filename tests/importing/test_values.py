from datetime import date, datetime, time, timedelta

import numpy as np
import pandas as pd
import pytest
import xlsxwriter
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from seedesk import SeedeskError, read_history
from seedesk.importing.typed import read_date, read_number
from tests.importing.helpers import cells, codes, notice, one_column, workbook


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("kloc;effort / 0,435;12 / 2,87;41", "kloc", [0.435, 2.87]),
        ("effort;cost / 19,03;110.643", "cost", [110643]),
        ("kloc,effort / 0.900,12 / 1.000,30", "kloc", [0.9, 1]),
        ("kloc,effort / 1.250,12 / 2.375,30", "kloc", [1.25, 2.375]),
        ('size,effort / 1.5,"1,250" / 2,"2,500"', "effort", [1250, 2500]),
        ('size,effort / "1,5",1.250 / 2,2.500', "effort", [1250, 2500]),
        ('size,effort / 1,850 / 2,"1,250" / 5,"4,871"', "effort", [850, 1250, 4871]),
        ("size;effort / 1;850 / 2;1.250 / 5;4.871", "effort", [850, 1250, 4871]),
        ("size;effort / 1;1.250.000 / 2;2.500", "effort", [1250000, 2500]),
        ('size,effort / 1,"12,34,567" / 2,1.5E+03', "effort", [1234567, 1500]),
        ("effort / 12,5 / 30 / 41,25", "effort", [12.5, 30, 41.25]),
    ],
)
def test_the_decimal_mark_is_settled_by_the_whole_file(read, text, column, expected):
    assert cells(read(text), column) == expected


@pytest.mark.parametrize(
    ("written", "number"),
    [
        (" 67,311 ", 67311), ("1 250,5", 1250.5), ("1\u202f250,5", 1250.5), ("1'200", 1200), ("$4,000", 4000),
        ("42%", 0.42), ("(120)", -120), ("−7", -7), ("1.234,50 €", 1234.5), ("USD 12", 12), ("12k", 12000),
        ("１２", 12), ("-$5", -5), ("5-", -5),
        ('="10"', 10),
    ],
)  # fmt: skip
def test_padded_grouped_and_with_symbols(read, written, number):
    assert cells(read(one_column("size", [written, 800, 900])), "size")[0] == number


def test_a_comma_that_nothing_settles_is_a_question(read):
    text = "size;effort / 1,250;2,500 / 3,125;4,750"
    with pytest.raises(SeedeskError, match=r"“1,250” in A2.*decimal='\.' for 1,250 or decimal=',' for 1\.25"):
        read(text)
    assert cells(read(text, decimal=","), "size") == [1.25, 3.125]
    assert cells(read(text, decimal="."), "size") == [1250, 3125]


def test_columns_that_disagree_settle_nothing(read):
    with pytest.raises(SeedeskError, match="decimal"):
        read("a;b;effort / 1.5;2,5;1,250 / 2.5;3,5;2,500")


def test_a_column_whose_sizes_speak_against_the_files_mark_is_a_question(read):
    with pytest.raises(SeedeskError, match="“1,062” in B3"):
        read("size;effort / 0,5;963 / 2,5;1,062 / 3,5;7,870")


def test_a_cell_with_the_other_mark_is_reported_and_not_misread(read):
    history = read(one_column("size", ["2.5", "3.25", "1,5", "7.5"]))
    assert cells(history, "size") == [2.5, 3.25, None, 7.5]
    assert notice(history, "unreadable-cells").cells == ("A4",)


def test_units_in_cells_become_hours(read):
    history = read("size,effort / 1,120 h / 2,90 min / 3,255:30 / 4,1h 30m / 5,2 hours")
    assert (cells(history, "effort"), history.unit) == ([120, 1.5, 255.5, 1.5, 2], "hours")


def test_days_among_hours_need_the_length_of_a_day(read):
    text = "size,effort / 1,3d 4h / 2,1w 1d / 3,5h"
    with pytest.raises(SeedeskError, match=r"3d 4h.*hours_per_day=8"):
        read(text)
    assert cells(read(text, hours_per_day=7.5), "effort") == [26.5, 45, 5]


def test_bare_numbers_count_what_the_heading_says(read):
    history = read("size,Effort (days) / 1,3 / 2,4 h / 3,2 days", hours_per_day=8)
    assert (cells(history, "Effort (days)"), history.unit) == ([3, 0.5, 2], "days")


def test_the_own_estimate_is_read_in_the_unit_of_the_effort(read):
    history = read("Estimate,Effort / 2d,20h / 1d,7h / 4d,30h", hours_per_day=8)
    assert cells(history, "Estimate") == [16, 8, 32]


def test_other_units_are_dropped_only_where_they_agree(read):
    assert cells(read(one_column("size", ["12 KLOC", "3.5 KLOC", "900 LOC"])), "size") == [12, 3.5, None]


def test_duration_cells_are_hours_and_never_dates(tmp_path):
    def formats(sheet):
        for row, shown in enumerate(["[h]:mm", "h:mm", "h:mm", "h:mm", "h:mm"], 2):
            sheet.cell(row, 2).number_format = shown

    rows = [["size", "effort"], [1, timedelta(hours=255.5)], [2, time(7, 30)], [3, 1.25], [4, 2], [5, 100.5]]
    history = read_history(workbook(tmp_path / "a.xlsx", rows, formats))
    assert (cells(history, "effort"), history.unit) == ([255.5, 7.5, 30, 48, 2412], "hours")


def test_words_that_look_missing(read):
    rows = ["NA,None,NA", "EU,Jira,n/a", "NA,None,?", "EU,Jira,-", "EU,None,TBD", "NA,Jira,4", "EU,None,5"]
    history = read("region,tool,size,effort / " + " / ".join(f"{row},{10 + i}" for i, row in enumerate(rows)))
    assert (history.column("region").levels, history.column("tool").levels) == (
        ["EU", "NA"],
        ["Jira", "None"],
    )
    assert cells(history, "size") == [None] * 5 + [4, 5]
    assert not codes(history)


def test_error_cells_and_formulas_with_no_value_are_missing_with_their_address(tmp_path):
    rows = [
        [],
        [None, "size", "effort"],
        [None, "#DIV/0!", 5],
        [None, "=1+1", 6],
        [None, 30, 7],
        [None, 41, 9],
    ]
    history = read_history(workbook(tmp_path / "a.xlsx", rows))
    assert cells(history, "size") == [None, None, 30, 41]
    assert notice(history, "error-cells").cells == ("B3", "B4")


def test_the_zero_that_stands_for_an_uncomputed_formula_is_no_value(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for i, row in enumerate([["size", "effort"], ["=2*3", 5], [0, 6], [30, 7]]):
            sheet.write_row(i, 0, row)
    assert cells(read_history(tmp_path / "a.xlsx"), "size") == [None, 0, 30]


@pytest.mark.parametrize("typo", ["12O", "approx 12", "1_000", "12..5", "Infinity"])
def test_one_typo_leaves_the_column_numeric(read, typo):
    history = read(one_column("screens", [100, typo, 310]))
    assert cells(history, "screens") == [100, None, 310]
    assert [each.cells for each in history.notices] == [("A3",)]


def test_a_bare_number_among_percentages_is_reported(read):
    history = read(one_column("reuse", ["10%", "25", "40%", "0"]))
    assert (cells(history, "reuse"), notice(history, "unreadable-cells").cells) == (
        [0.1, None, 0.4, 0],
        ("A3",),
    )


def test_sparse_numbers_are_numeric(read):
    history = read(one_column("reuse", ["0.5", "", "1.5", "", ""]))
    assert (history.column("reuse").kind, history.column("reuse").role) == ("numeric", "driver")


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        ("31/Dec/04 9:24 AM", "2004-12-31 09:24"), ("31/Dec/04 12:05 AM", "2004-12-31 00:05"),
        ("2021-04-03T14:00:00Z", "2021-04-03 14:00"), ("March 3rd, 2021", "2021-03-03"),
        ("3. März 2021", "2021-03-03"), ("3 de marzo de 2021", "2021-03-03"), ("31.01.21", "2021-01-31"),
        ("1/31/2021", "2021-01-31"), ("2021/04/03", "2021-04-03"), ("44289", "2021-04-03"),
        ("20210403", "2021-04-03"), ("Mar-21", "2021-03-01"), ("Mon, 5 Apr 2021", "2021-04-05"),
        ("Wed 1/15/20", "2020-01-15"),
    ],
)  # fmt: skip
def test_dates(read, written, moment):
    assert cells(read(one_column("Start date", [written] * 3)), "Start date")[0] == pd.Timestamp(moment)


def test_day_and_month_are_settled_by_any_date_in_the_file_or_asked(read):
    settled = read("start,end,effort / 03.04.2021,25.06.2021,5 / 05.06.2021,01.07.2021,7")
    assert cells(settled, "start")[0] == pd.Timestamp("2021-04-03")
    text = "start,effort / 03.04.2021,5 / 05.06.2021,7"
    with pytest.raises(SeedeskError, match="day_first=True for 3 April 2021 or day_first=False for 4 March"):
        read(text)
    assert cells(read(text, day_first=False), "start")[0] == pd.Timestamp("2021-03-04")
    assert cells(read(text, ignore="start"), "start")[0] == "03.04.2021"


def test_a_workbook_that_counts_from_1904(tmp_path):
    def mac(sheet):
        sheet.parent.epoch = CALENDAR_MAC_1904

    rows = [["start", "effort"], [date(2021, 1, 1), 5], [datetime(2021, 2, 3, 9), 6]]
    history = read_history(workbook(tmp_path / "a.xlsx", rows, mac))
    assert cells(history, "start") == [pd.Timestamp("2021-01-01"), pd.Timestamp("2021-02-03 09:00")]


@pytest.mark.parametrize(
    ("text", "decimal", "number"),
    [
        ("1,5", ".", 1.5), ("1.5", ",", 1.5), ("1 250", ".", 1250), ("1,250.5", ",", 1250.5),
        ("1.250,5", ".", 1250.5), ("1,250", ".", 1250), ("1,250", ",", 1.25), ("1.250", ",", 1250),
        ("0,250", ".", 0.25), ("12.", ".", 12), (".5", ".", 0.5), ("1e+15", ".", 1e15),
    ],
)  # fmt: skip
def test_a_typed_number(text, decimal, number):
    assert read_number(text, decimal) == number


@pytest.mark.parametrize("text", ["abc", "1,2,3", "nan", "inf", "1_000", "1e999", "(5"])
def test_typed_text_that_is_no_number(text):
    with pytest.raises(SeedeskError, match="not a number"):
        read_number(text)


def test_typed_blanks_and_dates():
    assert np.isnan(read_number(" ")) and np.isnat(read_date(""))
    assert read_date("31/3/2024") == read_date("3/31/2024") == np.datetime64("2024-03-31")
    assert read_date("3/4/2024", day_first=True) == np.datetime64("2024-04-03")
    with pytest.raises(SeedeskError, match="2024-04-03 or 2024-03-04"):
        read_date("3/4/2024")
    with pytest.raises(SeedeskError, match="not a date"):
        read_date("31/2/2024")


def test_an_amount_with_a_unit_and_one_reading_is_read_under_either_mark(read):
    history = read("Task;Actual effort / Menu;1.5 h / Cart;2.25 h / Help;0,75 h / Search;3")
    assert cells(history, "Actual effort") == [1.5, 2.25, 0.75, 3]


def test_a_time_with_the_other_decimal_mark(read):
    assert cells(read("Task;Effort / a;0.5h / b;1,5h / c;2.5h / d;3h"), "Effort") == [0.5, 1.5, 2.5, 3]


def test_a_large_bare_number_among_minutes_and_hours_is_reported(read):
    history = read("Task,Effort / a,45m / b,30 / c,2h / d,20m / e,1h")
    assert (cells(history, "Effort")[1], notice(history, "unreadable-cells").cells) == (None, ("B3",))
    assert "unit-assumed" not in codes(history)
    assert cells(read("Task,Effort / a,45m / b,3 / c,2h / d,20m / e,1h"), "Effort")[1] == 3


@pytest.mark.parametrize("far", ["2918-03-05", "9999-12-31", "1918-03-05"])
def test_a_date_with_a_mistyped_year_is_reported_and_does_not_order_the_history(read, far):
    history = read(one_column("Date", ["2018-03-01", far, "2018-04-13", "1998-05-20"]))
    assert [day and day.year for day in cells(history, "Date")] == [2018, None, 2018, 1998]
    assert notice(history, "unreadable-cells").cells == ("A3",)
