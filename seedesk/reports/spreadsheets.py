"""A table as CSV or as a workbook. In both, the user's text stays text."""

import io
import math
import os
import re
from datetime import date
from numbers import Real
from typing import Any

import pandas as pd

from seedesk.common.files import checked_ending, write_file
from seedesk.common.messages import say

TABLE_ENDINGS = (".xlsx", ".csv")
_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"\s*[+-]?[\d.,]*\d([eE][+-]?\d+)?%?\s*")
_WIDEST_COLUMN = 420
"""In pixels."""
_MANY_DIGITS = 100
"""From this size, a fraction is shown with two decimals. The cell keeps them all."""


def write_table(path: str | os.PathLike[str], table: pd.DataFrame, sheet: str = "Estimates") -> None:
    """As a workbook or as CSV, by the ending."""
    is_csv = checked_ending(path, TABLE_ENDINGS) == ".csv"
    # Excel takes a CSV file for UTF-8 only when it starts with the mark.
    write_file(path, csv_text(table).encode("utf-8-sig") if is_csv else _workbook(table, sheet))


def csv_text(table: pd.DataFrame) -> str:
    safe = table.copy()
    for position, dtype in enumerate(table.dtypes):
        if dtype.kind not in "fiubM":
            safe.isetitem(position, table.iloc[:, position].astype(object).map(as_text))
    safe.columns = [as_text(name) for name in table.columns]
    return safe.to_csv(index=False, lineterminator="\n", float_format="%.15g")


def as_text(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text such as `=1+1` as a formula."""
    if isinstance(value, str) and _FORMULA_START.match(value) and not _PLAIN_NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def new_workbook(buffer: io.BytesIO) -> Any:
    import xlsxwriter

    options = {"in_memory": True, "remove_timezone": True, "default_date_format": "yyyy-mm-dd"}
    return xlsxwriter.Workbook(buffer, options)


def write_cell(sheet: Any, row: int, column: int, value: Any, look: Any = None) -> None:
    """Never as a formula or a link, which XlsxWriter's own `write` makes of some texts."""
    if pd.isna(value) or value == "":
        sheet.write_blank(row, column, None, look)
    elif value in (math.inf, -math.inf):
        sheet.write_string(row, column, say("display.no-limit"), look)
    elif isinstance(value, Real | date):
        sheet.write(row, column, value, look)
    elif (text := str(value)).startswith("<r>"):  # XlsxWriter would take it for its own XML
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [look]))
    else:
        sheet.write_string(row, column, text, look)


def _workbook(table: pd.DataFrame, name: str) -> bytes:
    buffer = io.BytesIO()
    with new_workbook(buffer) as book:
        sheet, header = book.add_worksheet(name), book.add_format({"bold": True, "bottom": 1})
        two_decimals = book.add_format({"num_format": "#,##0.00"})
        for column, (title, values) in enumerate(table.items()):
            write_cell(sheet, 0, column, str(title), header)
            for row, value in enumerate(values.tolist(), start=1):
                is_long = isinstance(value, float) and abs(value) >= _MANY_DIGITS and value % 1
                write_cell(sheet, row, column, value, two_decimals if is_long else None)
        sheet.freeze_panes(1, 0)
        sheet.fit_to_pages(1, 0)
        sheet.autofit(_WIDEST_COLUMN)
    return buffer.getvalue()
