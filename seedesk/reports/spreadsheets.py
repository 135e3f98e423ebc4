"""Tables as CSV, clipboard text and workbooks. In each of them, the user's text stays text."""

import io
import math
import os
import re
import struct
from collections.abc import Callable, Mapping
from datetime import date
from functools import cache, partial
from numbers import Real
from pathlib import Path
from typing import Any

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.files import write_file
from seedesk.common.messages import say
from seedesk.reports.content import LOGO_HEIGHT, LOGO_WIDTH, Live, Strong
from seedesk.wording.tables import Number

TABLE_ENDINGS = (".xlsx", ".csv")
_FORMULA_START = re.compile(r"\s*[=+\-@]|[\t\r]")
_PLAIN_NUMBER = re.compile(r"\s*[+-]?[\d.,]*\d([eE][+-]?\d+)?%?\s*")
_AROUND_DIGITS = re.compile(r'[+-]?([^\d"]{0,20})\d(?:.*\d)?([^\d"]{0,20})')
_WIDEST_COLUMN = 60
_MANY_DIGITS = 100
"""From this size, a fraction is shown with two decimals. The cell keeps them all."""
_LINE_HEIGHT, _TALLEST_ROW = 15, 409
_PNG_SIZE_AT = 16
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


def workbook(sheets: Mapping[str, pd.DataFrame], mark: str = "", logo: bytes = b"") -> bytes:
    """An xlsx file with one table on each sheet. `mark` stands beside each, and on each printed page."""
    import xlsxwriter
    from xlsxwriter.utility import xl_rowcol_to_cell

    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True, "remove_timezone": True}) as book:
        look = cache(lambda **properties: book.add_format({"valign": "top", **properties}))
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.fit_to_pages(1, 0)
            if mark:  # in no cell, so that the table stays whole
                sheet.insert_textbox(0, len(table.columns), mark, _MARK_BOX)
                sheet.set_header(f"&C{mark}")
            strong = {
                row
                for row, cell in enumerate(table.iloc[:, :1].to_numpy().ravel(), 1)
                if isinstance(cell, Strong)
            }
            for column, (title, values) in enumerate(table.items()):
                cells = values.tolist()
                side = "right" if any(isinstance(cell, Number) for cell in cells) else "left"
                sheet.write_string(0, column, str(title), look(bold=True, bottom=1, align=side))
                for row, value in enumerate(cells, start=1):
                    _write_cell(sheet, row, column, value, partial(look, bold=row in strong))
                    if isinstance(value, Live) and value.name:
                        book.define_name(
                            value.name, f"='{name}'!{xl_rowcol_to_cell(row, column, True, True)}"
                        )
                texts = [title, *(cell for cell in cells[:200] if isinstance(cell, str | Number))]
                sheet.set_column(
                    column, column, min(max(11, *(len(str(t)) + 2 for t in texts)), _WIDEST_COLUMN)
                )
        if logo:
            width, height = struct.unpack_from(">II", logo, _PNG_SIZE_AT)
            scale = min(LOGO_WIDTH / width, LOGO_HEIGHT / height, 1)
            picture = {"image_data": io.BytesIO(logo), "x_scale": scale, "y_scale": scale, "decorative": True}
            book.worksheets()[0].insert_image(
                2, len(next(iter(sheets.values())).columns), "logo.png", picture
            )
    return buffer.getvalue()


def _write_cell(sheet: Any, row: int, column: int, cell: Any, look: Callable[..., Any]) -> None:
    value = cell.value if isinstance(cell, Number) else cell
    if pd.isna(value) or value == "":
        return
    if isinstance(value, bool):
        sheet.write_boolean(row, column, value)
    elif isinstance(value, Real) and math.isinf(value):
        sheet.write_string(row, column, say("display.no-limit"))
    elif isinstance(cell, Number):
        digits = _number_format(cell)
        if isinstance(cell, Live) and cell.formula:
            # With its value, for the viewers that do not calculate.
            sheet.write_formula(row, column, f"={cell.formula}", look(num_format=digits), value=value)
        else:
            sheet.write_number(row, column, value, look(num_format=digits))
    elif isinstance(value, Real):
        is_long = abs(float(value)) >= _MANY_DIGITS and value % 1
        sheet.write_number(row, column, value, look(num_format="#,##0.00") if is_long else None)
    elif isinstance(value, date):
        sheet.write_datetime(row, column, value, look(num_format="yyyy-mm-dd"))
    else:
        text = str(value)
        lines = sum(len(line) // _WIDEST_COLUMN + 1 for line in text.split("\n"))
        sheet.write_string(row, column, text, look(text_wrap=lines > 1))
        if lines > 1:  # LibreOffice does not fit the rows of a sheet that has a picture
            sheet.set_row(row, min(_LINE_HEIGHT * (lines + 0.5), _TALLEST_ROW))


def _number_format(number: Number) -> str:
    """With the currency or the unit that its text has."""
    if number.is_share:
        return "0.0%"
    digits = "#,##0" if round(number.value, 2) == round(number.value) else "#,##0.00"
    around = _AROUND_DIGITS.fullmatch(number.text)
    return digits.join(part and f'"{part}"' for part in around.groups()) if around else digits
