"""A document as a workbook: its sections one below the other on a few sheets, with the numbers unrounded."""

import io
import math
import re
import struct
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from seedesk.common.messages import say
from seedesk.reports.content import Block, KeyFigures, Live, Paragraph, Report, Section, Strong, Total
from seedesk.reports.spreadsheets import new_workbook, write_cell
from seedesk.reports.style import ACCENT, HIGHLIGHT, INK, MUTED, WASH, logo_scale
from seedesk.wording.tables import Cell, Number, Table

_WIDTHS = [34, *[19] * 7]
"""In characters. The tables of a sheet share its columns."""
_LINE_HEIGHT, _TALLEST_ROW = 15, 409
_ADDRESS = re.compile(r"\b([A-Z])(\d+|#)")
_AROUND_DIGITS = re.compile(r'[+-]?([^\d"]{0,20})\d(?:.*\d)?([^\d"]{0,20})')
_PNG_SIZE_AT = 16


def as_workbook(report: Report) -> bytes:
    buffer = io.BytesIO()
    with new_workbook(buffer) as book:
        sheet_named = cache(lambda key: _Sheet(book, say(f"documents.sheets.{key}"), report))
        for section in report.sections:
            sheet_named(section.sheet).add(section)
        if report.logo:
            scale = logo_scale(*struct.unpack_from(">II", report.logo, _PNG_SIZE_AT))
            picture = {"image_data": io.BytesIO(report.logo), "x_scale": scale, "y_scale": scale}
            book.worksheets()[0].insert_image(0, len(_WIDTHS) - 2, "logo.png", picture | {"decorative": True})
    return buffer.getvalue()


class _Sheet:
    """Filled from the top down, under the document's title. A `look` is the properties of a cell's format."""

    def __init__(self, book: Any, name: str, report: Report) -> None:
        self._book, self._sheet = book, book.add_worksheet(name)
        self._format = cache(lambda **look: book.add_format({"valign": "top", **look}))
        self._row = self._table_top = 0
        self._sheet.hide_gridlines(2)
        self._sheet.fit_to_pages(1, 0)
        for column, width in enumerate(_WIDTHS):
            self._sheet.set_column(column, column, width)
        if report.mark:
            self._sheet.set_header(f"&C{report.mark}")
            self._add_row([report.mark], bold=True, font_color=HIGHLIGHT)
        self._add_row([report.kind], bold=True, font_color=ACCENT)
        self._add_row([report.title], bold=True, font_size=18)
        self._add_row([report.byline], font_color=MUTED)

    def add(self, section: Section) -> None:
        self._row += 1
        self._add_row([section.title], bold=True, font_size=13, font_color=ACCENT)
        blocks: list[Block] = [*section.blocks, *section.numbers]
        for block in blocks:
            match block:
                case Paragraph(text, look):
                    self._add_row([text], font_color=MUTED if look == "note" else INK)
                case KeyFigures(figures):
                    for each in figures:
                        # The number's format takes its unit from the figure's words.
                        value = replace(each.number, text=each.value) if each.number else each.value
                        self._add_row([each.label, value, each.note], bold=True, align="left", indent=0)
                case Table():
                    self._row += block is not blocks[0]
                    self._add_table(block)

    def _add_table(self, table: Table) -> None:
        if table.titled:
            self._add_row([table.title], bold=True)
        self._table_top, named = self._row, dict[str, list[str]]()
        self._add_row(table.headers, table.numeric, bold=True, bottom=1, font_color=MUTED)
        for row in table.rows:
            wash = {"bg_color": WASH} if isinstance(row[0], Total) else {}
            self._add_row(row, (), bold=isinstance(row[0], Strong), **wash)
            for letter, cell in zip("ABCDEFGH", row, strict=False):
                if isinstance(cell, Live) and cell.name:
                    named.setdefault(cell.name, []).append(f"${letter}${self._row}")
        for name, cells in named.items():
            span = f"{cells[0]}:{cells[-1]}" if cells[1:] else cells[0]
            self._book.define_name(name, f"='{self._sheet.name}'!{span}")

    def _add_row(self, row: Sequence[Cell], to_the_right: Collection[int] = (), **look: Any) -> None:
        """A long text at its end runs on to the sheet's last column."""
        size, lines, last = look.get("font_size", 11) / 11, 1, len(_WIDTHS) - 1
        for column, cell in enumerate(row):
            if isinstance(cell, Number):
                self._write_number(column, cell, self._format(**look, num_format=_number_format(cell)))
                continue
            width, is_right = _WIDTHS[column], column in to_the_right
            # Words that follow figures would otherwise stand right against them.
            side = {"align": "right"} if is_right else {"align": "left", "indent": int(column > 0)}
            if len(cell) * size > width and column < last and not (is_right or any(row[column + 1 :])):
                self._sheet.merge_range(self._row, column, self._row, last, "", self._format(**look))
                width = sum(_WIDTHS[column:])
            lines = max(lines, sum(math.ceil(len(line) * size / width) or 1 for line in cell.split("\n")))
            write_cell(self._sheet, self._row, column, cell, self._format(**side | look, text_wrap=True))
        # No spreadsheet fits a row to a merged cell.
        self._sheet.set_row(self._row, min(_LINE_HEIGHT * size * (lines + 0.15), _TALLEST_ROW))
        self._row += 1

    def _write_number(self, column: int, number: Number, look: Any) -> None:
        if isinstance(number, Live) and number.formula and math.isfinite(number.value):
            formula = _ADDRESS.sub(self._on_sheet, f"={number.formula}")
            # With its value, for the viewers that do not calculate.
            self._sheet.write_formula(self._row, column, formula, look, number.value)
        else:
            write_cell(self._sheet, self._row, column, number.value, look)

    def _on_sheet(self, address: re.Match[str]) -> str:
        letter, row = address.groups()
        return f"{letter}{self._row + 1 if row == '#' else self._table_top + int(row)}"


def _number_format(number: Number) -> str:
    """With the currency or the unit that its text has."""
    if number.is_share:
        return "0.0%"
    # Decimals show in a small number, and in a price that has cents.
    shown = number.value if abs(number.value) < 100 else number.shown
    digits = "#,##0.00" if round(shown, 2) % 1 > 0 else "#,##0"
    around = _AROUND_DIGITS.fullmatch(number.text)
    return digits.join(part and f'"{part}"' for part in around.groups()) if around else digits
