"""How far a workbook's cells reach, found before the reader opens them.

The reader holds every cell of a sheet's rectangle, so one stray cell far away costs gigabytes.
"""

import posixpath
import re
import struct
from collections.abc import Iterator
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress
from seedesk.importing.grids.grid import letters
from seedesk.importing.grids.limits import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, check_size

Place = tuple[int, int]
"""A row and a column, from 0."""
_ALWAYS_READ = 3_000_000
"""A rectangle of this many cells is cheap, however empty."""
_MOST_EMPTY = 30
"""Empty cells to each filled one, beyond which the farthest cell is a stray."""
_PAST_LAST_COLUMN = 20_000
_CELL_BYTES, _BINARY_CELL_BYTES = 20, 6
"""About the least that a cell takes in a sheet's XML, and in xls or xlsb."""
_MOST_UNPACKED = 60 * MOST_CELLS
_HEAD, _CHUNK = 2**12, 2**20
_EMPTY_ODS_ROWS = 10
"""An ods sheet ends in a few rows that stand for all the empty ones."""

_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*?\br="([A-Z]+)([0-9]+)"')
_LAST_IN_ROW = re.compile(rb'<c r="([A-Z]{2,3})[0-9]+"[^>/]*>')
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z0-9]+:([A-Z]+)([0-9]+)"')
_FORMULA = re.compile(rb"<f\b([^>]*?)(?:/>|>([^<]*)</f>)(?:<v ?/>|<v>([^<]*)</v>)?")
_COLUMN_SUM = re.compile(
    rb"(?:SUM\(|SUBTOTAL\((?:10)?9, ?|(?=[$\w]+\+))\$?([A-Z]+)\$?[0-9]+(?:[:,+] ?\$?\1\$?[0-9]+)*\)?"
)
"""A formula that only adds up cells of one column."""
_SHARED = re.compile(rb'\bsi="([0-9]+)"')
_ODS_PIECE = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[ />])([^>]*)>")
_REPEATED = re.compile(rb'number-(?:rows|columns)-repeated="([0-9]{1,12})"')
_INDEXES = ("xl/_rels/workbook.xml.rels", "xl/workbook.xml")
_XLS_START = b"\x09\x08\x10\x00\x00\x06"


def check_unpacked_size(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
        raise SeedeskError(say("formats.too-many-cells", limit=MOST_CELLS))


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Each sheet's name with its file in an xlsx archive."""
    names = {name.lower(): name for name in archive.namelist()}
    links, book = (fromstring(archive.read(names[part])) for part in _INDEXES)
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:].lower() for link in links}
    return {
        sheet.get("name", ""): names.get(targets.get(link, ""), "")
        for sheet in book.iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def check_xlsx_sheet(archive: ZipFile, part: str, progress: Progress) -> tuple[list[Place], list[Place]]:
    """Gives the formulas with no stored value, and those that add up other cells of their own column."""
    size = archive.getinfo(part).file_size
    rows = columns = 0
    unstored, zeros, computed = [], [], False
    sums, shared_sums = list[Place](), set[bytes]()
    for chunk in _chunks(archive, part, b"row>"):
        progress(0)
        # The stated size includes formatted blanks, so it counts only where the file bears it out.
        if rows == 0 and (stated := _DIMENSION.search(chunk, 0, _HEAD)):
            height, width = int(stated[2]), _place(stated[1]) + 1
            if size > 1.3 * _CELL_BYTES * height * width:
                check_size(height, width)
        if last := _cell_before(chunk, max(chunk.rfind(b"v>"), chunk.rfind(b"is>"), 0)):
            rows = max(rows, last[0] + 1)
            wide = max(map(_place, set(_LAST_IN_ROW.findall(chunk))), default=25)
            columns = max(columns, wide + 1, last[1] + 1)
            _check(rows, columns, size // _CELL_BYTES, last[1])
        for formula in _FORMULA.finditer(chunk):
            attributes, text, value = formula.groups()
            # A formula that was dragged is written out in its first cell only.
            added = _COLUMN_SUM.fullmatch(text) if text else None
            dragged = not text and shared_sums and shared_sums.intersection(_SHARED.findall(attributes))
            cell = _cell_before(chunk, formula.start()) if added or dragged else None
            if cell and (not added or _place(added[1]) == cell[1]):
                sums.append(cell)
                shared_sums.update(_SHARED.findall(attributes))
            if value not in (None, b"", b"0"):
                computed = True
            elif not (computed and value) and (cell := _cell_before(chunk, formula.start())):
                if value:
                    zeros.append(cell)
                elif not chunk.endswith(b't="str">', 0, formula.start()):  # that one gave an empty text
                    unstored.append(cell)
    # Programs that do not compute store a zero for every formula, and ask for a calculation on opening.
    if zeros and not computed and b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml"):
        unstored += zeros
    return unstored, sums


def stored_numbers(archive: ZipFile, part: str) -> dict[Place, float]:
    """As an xlsx file holds them before any format makes them dates."""
    return {
        cell: float(number[1])
        for chunk in _chunks(archive, part, b"row>")
        for number in re.finditer(rb"v>([0-9]+(?:\.[0-9]+)?)</", chunk)
        if (cell := _cell_before(chunk, number.start()))
    }


def check_ods(archive: ZipFile) -> None:
    size, rows = archive.getinfo("content.xml").file_size, 0
    # Counting the rows first is many times quicker than measuring them.
    for chunk in _chunks(archive, "content.xml", b"table-row>") if size > _CELL_BYTES * MOST_ROWS else ():
        _, new_sheet, rest = chunk.rpartition(b"<table:table ")
        rows = rest.count(b"</table:table-row>") + (0 if new_sheet else rows)
        check_size(rows - _EMPTY_ODS_ROWS, 1)
    row = repeats = place = width = 0
    for chunk in _chunks(archive, "content.xml", b"table-row>"):
        for tag, attributes in _ODS_PIECE.findall(chunk):
            repeated = b"-repeated" in attributes and _REPEATED.search(attributes)
            count = int(repeated[1]) if repeated else 1
            if tag == b"table":
                row = repeats = width = 0
            elif tag == b"table-row":
                row, repeats, place = row + repeats, count, 0
            elif (place := place + count) and b"value-type" in attributes:
                width = max(width, place)
                if width > MOST_COLUMNS or row + repeats > min(_ALWAYS_READ / width, MOST_ROWS):
                    _check(row + repeats, width, size // _CELL_BYTES, place - 1)


def check_xlsb(archive: ZipFile) -> None:
    for part in (part for part in archive.infolist() if part.filename.startswith("xl/worksheets/")):
        if record := re.search(rb"(?s)\x94\x01\x10(.{16})", archive.open(part).read(_HEAD)):
            _, bottom, _, right = struct.unpack("<4I", record[1])
            _check(bottom + 1, right + 1, part.file_size // _BINARY_CELL_BYTES, right)


def check_xls(content: bytes) -> None:
    for record in re.finditer(rb"(?s)\x00\x02\x0e\x00(.{12})\0\0", content):
        top, bottom, left, right = struct.unpack("<2I2H", record[1])
        if top < bottom <= 65536 and left < right <= 256:
            _check(bottom, right, len(content) // _BINARY_CELL_BYTES, right - 1)


def xls_is_encrypted(content: bytes) -> bool:
    start = content.find(_XLS_START + b"\x05\x00")
    return start >= 0 and content[start + 20 : start + 22] == b"\x2f\x00"


def _check(rows: int, columns: int, most_filled: int, last_place: int) -> None:
    if (rows * columns > _ALWAYS_READ or rows > MOST_ROWS) and rows * columns > _MOST_EMPTY * most_filled:
        address = f"{letters(min(last_place, _PAST_LAST_COLUMN))}{rows}"
        raise SeedeskError(say("formats.stray-cell", address=address))
    check_size(rows, columns)


def _chunks(archive: ZipFile, part: str, end: bytes) -> Iterator[bytes]:
    """Cut only after `end`, so that no cell is split."""
    rest = b""
    with archive.open(part) as file:
        while read := file.read(_CHUNK):
            whole, found, tail = (rest + read).rpartition(end)
            rest = tail[-_CHUNK:]
            yield whole + found
    yield rest


def _cell_before(chunk: bytes, end: int) -> Place | None:
    start = chunk.rfind(b"<c ", 0, end)
    if start < 0:  # the elements have a namespace prefix
        start = chunk.rfind(b"<", 0, max(chunk.rfind(b":c ", 0, end), 0))
    cell = _CELL.match(chunk, max(start, 0), end)
    return (int(cell[2]) - 1, _place(cell[1])) if cell else None


def _place(name: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(name))) - 1
