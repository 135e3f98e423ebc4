"""xlsx, xlsm, xlsb, xls and ods."""

import io
import threading
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Cancelled, Progress
from seedesk.importing.files import extents
from seedesk.importing.files.book import Book, Content
from seedesk.importing.files.extents import Place
from seedesk.importing.grids.cells import NO_STORED_VALUE
from seedesk.importing.grids.grid import Grid

_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_LONG_DURATIONS = range(date(1900, 2, 28).toordinal(), date(1920, 1, 1).toordinal())
"""The reader makes such days of 1,416 hours and more in a cell formatted h:mm, and can be a day out."""


def book_of(content: Content) -> Book | None:
    if not content.data.startswith(_STARTS):
        return None
    workbook = _Workbook(content.data, content.name)
    return Book(workbook.sheets, workbook.grid, workbook.hidden)


class _Workbook:
    def __init__(self, content: bytes, name: str) -> None:
        self._name, self._parts, self._is_ods = name, dict[str, str](), False
        self._lock = threading.Lock()  # a cancelled job may still be inside the reader
        with self._refusing():
            if content.startswith(b"PK"):
                self._archive = zipfile.ZipFile(io.BytesIO(content))
                self._check_archive(self._archive)
            elif _ENCRYPTED in content or extents.xls_is_encrypted(content):
                raise SeedeskError(say("formats.password", name=name))
            else:
                extents.check_xls(content)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = [sheet.name for sheet in sheets]
        self.hidden = frozenset(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible)

    def grid(self, sheet: str, progress: Progress) -> Grid:
        part = self._parts.get(sheet)
        with self._lock, self._refusing():
            unstored, sums = extents.check_xlsx_sheet(self._archive, part, progress) if part else ([], [])
            cells = self._book.get_sheet_by_name(sheet, load_merged_cells=not self._is_ods)
            stored = cache(lambda: extents.stored_numbers(self._archive, part) if part else {})
            rows = _rows(cells, [] if self._is_ods else cells.merged_cell_ranges, unstored, stored)
            grid = Grid.of_rows(rows if cells.start else [], progress, cells.total_height)
        columns = {place: j for j, place in enumerate(grid.places)}
        return replace(grid, sums=[(row + 1, columns[place]) for row, place in sums if place in columns])

    def _check_archive(self, archive: zipfile.ZipFile) -> None:
        """An xlsx sheet is measured when it is asked for, and the other formats' sheets now."""
        names, manifest = set(map(str.lower, archive.namelist())), "META-INF/manifest.xml"
        extents.check_unpacked_size(archive)
        if manifest in archive.namelist() and b"encryption-data" in archive.read(manifest):
            raise SeedeskError(say("formats.password", name=self._name))
        if "content.xml" in names:
            self._is_ods = True
            extents.check_ods(archive)
        elif "xl/workbook.bin" in names:
            extents.check_xlsb(archive)
        elif "xl/workbook.xml" in names:
            self._parts = extents.sheet_parts(archive)
        else:
            raise SeedeskError(say("formats.other-zip", name=self._name))

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (SeedeskError, Cancelled, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in the reader is no Exception
            raise SeedeskError(say("formats.damaged", name=self._name)) from error


def _rows(
    sheet: CalamineSheet, merged: list[Any], unstored: list[Place], stored: Callable[[], dict[Place, float]]
) -> Iterator[list[Any]]:
    """With errors and truth values as text, and a text that is merged downwards in each of its rows."""
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    spans = {top: bottom for top, (bottom, right) in merged if bottom > top[0] and right == top[1]}
    special: dict[int, list[int]] = {}
    for number, place in (*spans, *unstored):
        special.setdefault(number, []).append(place)
    running: list[tuple[int, int, str]] = []
    cells: Any
    for number, cells in enumerate(sheet.iter_rows(preserve_errors=True)):
        row: list[Any] = [*margin, *cells]
        if not {str, float}.issuperset(map(type, row)):
            row = [_plain(cell, (number, place), stored) for place, cell in enumerate(row)]
        for place in special.get(number, ()):
            row += [""] * (place + 1 - len(row))
            if (number, place) not in spans:
                row[place] = NO_STORED_VALUE
            elif isinstance(row[place], str):
                running.append((place, spans[number, place], row[place]))
        running = [span for span in running if span[1] >= number]
        for place, _, text in running if any(row) else ():
            row[place] = text
        yield row


def _plain(cell: Any, place: Place, stored: Callable[[], dict[Place, float]]) -> Any:
    if isinstance(cell, date) and cell.toordinal() in _LONG_DURATIONS and place in stored():
        return timedelta(days=stored()[place])
    return str(cell).upper() if type(cell) is bool else cell.value if type(cell) is CellError else cell
