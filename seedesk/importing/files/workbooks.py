"""xlsx, xlsm, xlsb, xls and ods."""

import io
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Cancelled, Progress
from seedesk.importing.files import extents
from seedesk.importing.files.book import Book, Content
from seedesk.importing.grids.cells import NO_STORED_VALUE
from seedesk.importing.grids.grid import Grid

_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_TRUTH = {True: "TRUE", False: "FALSE"}


def book_of(content: Content) -> Book | None:
    if not content.data.startswith(_STARTS):
        return None
    workbook = _Workbook(content.data, content.name)
    return Book(workbook.sheets, workbook.grid, workbook.hidden)


class _Workbook:
    def __init__(self, content: bytes, name: str) -> None:
        self._name = name
        self._lock = threading.Lock()  # a cancelled job may still be inside the reader
        with self._refusing():
            self._archive = zipfile.ZipFile(io.BytesIO(content)) if content.startswith(b"PK") else None
            self._parts = self._checked_parts(content)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = [sheet.name for sheet in sheets]
        self.hidden = frozenset(sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible)

    def grid(self, sheet: str, progress: Progress) -> Grid:
        part = self._parts.get(sheet, "")
        with self._lock, self._refusing():
            unstored = extents.check_sheet(self._archive, part, progress) if self._archive and part else []
            is_ods = self._archive is not None and not self._parts
            cells = self._book.get_sheet_by_name(sheet, load_merged_cells=not is_ods)
            if cells.start is None:
                return Grid.of_rows([], progress)
            merged = [] if is_ods else cells.merged_cell_ranges
            rows = _rows(cells.iter_rows(preserve_errors=True), cells.start[1], merged, unstored)
            return Grid.of_rows(rows, progress, cells.total_height, left=cells.start[1])

    def _checked_parts(self, content: bytes) -> dict[str, str]:
        """Where each sheet lies in the archive. Formats that are read whole on opening are measured now."""
        locked = SeedeskError(
            f"{self._name} is protected by a password. Save a copy without the password and import that."
        )
        if self._archive is None:
            if _ENCRYPTED in content or extents.xls_is_encrypted(content):
                raise locked
            extents.check_xls(content)
            return {}
        names = self._archive.namelist()
        extents.check_unpacked_size(self._archive)
        if "content.xml" in names:
            manifest = "META-INF/manifest.xml"
            if manifest in names and b"encryption-data" in self._archive.read(manifest):
                raise locked
            extents.check_ods(self._archive)
            return {}
        if "encrypted-package" in names:
            raise locked
        if not any(name.lower().startswith("xl/") for name in names):
            raise SeedeskError(
                f"{self._name} is a zip archive or another kind of document, not a workbook. "
                "Save the table as xlsx or csv."
            )
        return extents.sheet_parts(self._archive)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (SeedeskError, Cancelled, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in the reader is no Exception
            raise SeedeskError(
                f"{self._name} is damaged, cut short or no workbook. "
                "Open it in your spreadsheet program and save it again."
            ) from error


def _rows(
    rows: Iterator[list[Any]], left: int, merged: list[Any], unstored: list[tuple[int, int]]
) -> Iterator[list[Any]]:
    """With errors and truth values as text, and a text that is merged downwards in each of its rows."""
    spans: dict[int, list[tuple[int, int]]] = {}
    for (top, first), (bottom, last) in merged:
        if bottom > top and first == last:
            spans.setdefault(top, []).append((first - left, bottom))
    gaps: dict[int, list[int]] = {}
    for number, place in unstored:
        gaps.setdefault(number, []).append(place - left)
    running: list[tuple[int, int, str]] = []
    for number, row in enumerate(rows):
        types = set(map(type, row))
        if bool in types or CellError in types:
            row = [
                _TRUTH[cell] if type(cell) is bool else cell.value if type(cell) is CellError else cell
                for cell in row
            ]
        for place in gaps.get(number, ()):
            if place >= 0:
                row += [""] * (place + 1 - len(row))
                row[place] = NO_STORED_VALUE
        if running and (running := [span for span in running if span[1] >= number]):
            for place, _, text in running:
                row[place] = text
        for place, bottom in spans.get(number, ()):
            if 0 <= place < len(row) and isinstance(row[place], str):
                running.append((place, bottom, row[place]))
        yield row
