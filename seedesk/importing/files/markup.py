"""The HTML and the XML of 2003 that trackers and older tools export under the ending .xls."""

import re
from html.parser import HTMLParser
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.importing.files.book import Book, Content
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import MOST_COLUMNS, check_size

_START = re.compile(r"\s*<(?:\?xml|!doctype|!--|html|head|meta|body|table|style|div|workbook)", re.I)


def book_of(content: Content) -> Book | None:
    if not _START.match(content.text):
        return None
    parser = _Tables()
    parser.feed(content.text)
    if not parser.tables:
        raise SeedeskError(
            "The file is a web page or XML with no table in it. Save the table as xlsx or csv."
        )
    return Book(list(parser.tables), lambda sheet, progress: Grid.of_rows(parser.tables[sheet], progress))


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: dict[str, list[list[Any]]] = {}
        self._open: list[list[list[Any]]] = []
        self._name = ""
        self._cell: tuple[list[Any], int] | None = None
        self._is_number = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name.split(":")[-1]: value or "" for name, value in attrs}
        tag = tag.split(":")[-1]
        if tag == "worksheet":
            self._name = given.get("name", "")
        elif tag == "table":
            self._open.append([])
            self.tables[self._name or f"Table {len(self.tables) + 1}"] = self._open[-1]
            self._name, self._cell = "", None
        elif tag in ("tr", "row") and self._open:
            self._open[-1].append([])
        elif tag in ("td", "th", "cell") and self._open and self._open[-1]:
            row = self._open[-1][-1]
            row += [""] * (_whole(given.get("index")) - 1 - len(row))
            self._cell, self._is_number = (row, len(row)), False
            row += [""] * max(_whole(given.get("colspan")), _whole(given.get("mergeacross")) + 1)
            check_size(len(self._open[-1]), len(row))
        elif tag == "data":
            self._is_number = given.get("type") == "Number"
        elif tag in ("br", "p"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        tag = tag.split(":")[-1]
        if tag in ("td", "th", "cell", "data", "table"):
            self._cell = None
        if tag == "table" and self._open:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._cell:
            row, place = self._cell
            stored = self._is_number and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(E[-+]?[0-9]+)?", data)
            row[place] = float(data) if stored else f"{row[place]}{data}"


def _whole(text: str | None) -> int:
    return min(int(text[:9]), MOST_COLUMNS + 1) if text and text.isdecimal() else 0
