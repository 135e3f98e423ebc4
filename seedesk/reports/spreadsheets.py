"""Tables as CSV, clipboard text and workbooks. In each of them, the user's text stays text."""

import io
import math
import os
import re
from collections.abc import Mapping
from datetime import date
from numbers import Real
from pathlib import Path
from typing import Any

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.files import write_file
from seedesk.common.messages import say

TABLE_ENDINGS = (".xlsx", ".csv")
_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"\s*[+-]?[\d.,]*\d([eE][+-]?\d+)?%?\s*")
_WIDEST_COLUMN = 60
_MARK_BOX = {"width": 220, "height": 28, "x_offset": 8, "font": {"bold": True, "color": "#c85200"}}


def write_table(path: str | os.PathLike[str], table: pd.DataFrame, sheet: str = "Estimates") -> None:
    """As a workbook or as CSV, by the ending."""
    ending = Path(path).suffix.lower()
    if ending not in TABLE_ENDINGS:
        raise SeedeskError(say("documents.no-ending", name=Path(path).name, endings=TABLE_ENDINGS))
    # Excel takes a CSV file for UTF-8 only when it starts with the mark.
    write_file(path, workbook({sheet: table}) if ending == ".xlsx" else csv_text(table).encode("utf-8-sig"))


def csv_text(table: pd.DataFrame, separator: str = ",", header: bool = True) -> str:
    """With a tab as separator, this is what a spreadsheet pastes as cells."""
    safe = table.copy()
    for position, dtype in enumerate(table.dtypes):
        if dtype.kind not in "fiubM":
            safe.isetitem(position, table.iloc[:, position].astype(object).map(as_text))
    safe.columns = [as_text(name) for name in table.columns]
    return safe.to_csv(sep=separator, index=False, header=header, lineterminator="\n", float_format="%.15g")


def as_text(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text such as `=1+1` as a formula."""
    if isinstance(value, str) and _FORMULA_START.match(value) and not _PLAIN_NUMBER.fullmatch(value):
        return f"'{value}"
    return value


def workbook(sheets: Mapping[str, pd.DataFrame], mark: str = "") -> bytes:
    """An xlsx file with one table on each sheet. `mark` stands beside each, and on each printed page."""
    import xlsxwriter

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True, "remove_timezone": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            if mark:
                sheet.insert_textbox(
                    0, len(table.columns), mark, _MARK_BOX
                )  # no cell, so the table stays whole
                sheet.set_header(f"&C{mark}")
            for column, (title, values) in enumerate(table.items()):
                sheet.write_string(0, column, str(title), heading)
                cells = values.tolist()
                for row, value in enumerate(cells, start=1):
                    _write_cell(sheet, row, column, value, day)
                texts = [title, *(cell for cell in cells[:200] if isinstance(cell, str))]
                sheet.set_column(
                    column, column, min(max(11, *(len(str(t)) + 2 for t in texts)), _WIDEST_COLUMN)
                )
    return buffer.getvalue()


def _write_cell(sheet: Any, row: int, column: int, value: Any, day: Any) -> None:
    if pd.isna(value) or value == "":
        return
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, Real) and math.isinf(value):
        sheet.write_string(row, column, say("display.no-limit"))
    elif isinstance(value, Real):
        sheet.write_number(row, column, value)
    elif isinstance(value, date):
        sheet.write_datetime(row, column, value, day)
    else:
        sheet.write_string(row, column, str(value))
