"""CSV and its relatives."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress
from seedesk.importing.files.book import Book, Content
from seedesk.importing.grids.cells import NUMBER, TEXT, Cells, Distinct
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import MOST_BYTES, check_size, within_limits
from seedesk.text.headings import heading
from seedesk.text.senses import Sense

SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"}
_ONE_COLUMN = "\x1f"
"""A separator that no text holds."""
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.I)
_FENCE = re.compile(r"^```\w*[ \t]*\r?$", re.M)
_QUOTED = re.compile(r'"[^"]*+"(?:"[^"]*+")*+')
_RECORD = re.compile(rf'(?:{_QUOTED.pattern}|[^\r\n"]+|")++')
_FIGURES = re.compile(r"[\W\d]{0,11}")
_SAMPLE_RECORDS, _SAMPLE_WIDTH = 40, 5000
_FEWEST_FOR_PANDAS = 2000
"""From this many lines on, its parser is quicker than Python's."""

csv.field_size_limit(MOST_BYTES)


def book_of(content: Content) -> Book:
    text, separator = content.text, content.recipe.separator
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    if text.lstrip().startswith("```"):  # copied from a chat or a README
        text = _FENCE.sub("", text)
    separator = separator or _separator(text)
    file = _Delimited(text.encode(errors="replace"), separator or _ONE_COLUMN).under_its_header()
    shown = file.separator.strip(_ONE_COLUMN)
    return Book([""], lambda sheet, progress: file.grid(progress), separator=shown)


def _separator(text: str) -> str:
    """The library's choice, from the first whole records. Empty for a file of one column."""
    records = (_QUOTED.sub('"x"', record[0]) for record in islice(_RECORD.finditer(text), _SAMPLE_RECORDS))
    sample = "\n".join(record[:_SAMPLE_WIDTH] for record in records).replace("\0", "")
    marks, *others = {"".join(re.findall("[,;\t|]", line)) for line in sample.split("\n")}
    if len({*marks}) == 1 and not others:
        return marks[0]  # every record has the same marks, and the library takes 0.3 s to load
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=",;\t|")
    return dialect.delimiter if dialect else ""


@dataclass(frozen=True)
class _Delimited:
    content: bytes
    """In UTF-8."""
    separator: str

    def under_its_header(self) -> "_Delimited":
        """With the names over their own columns, where the header has one field fewer than the rows."""
        header, *rows = [*islice(filter(any, self._records()), _SAMPLE_RECORDS)] or [[]]
        if max(map(len, rows), default=0) != len(header) + 1:
            return self
        if len(header) == 1 and self.separator == "," and not re.search(r"[^-.\d ]", "".join(chain(*rows))):
            return replace(self, separator=_ONE_COLUMN)  # numbers with a decimal comma
        if all(len(row) > len(header) for row in rows) and _start_with_row_labels(header[0], rows):
            return replace(self, content=self.separator.encode() + self.content)
        return self

    def grid(self, progress: Progress) -> Grid:
        signs = np.frombuffer(self.content, np.uint8)
        lines = int(np.count_nonzero(signs == ord("\n"))) or self.content.count(b"\r") or 1
        if not within_limits(lines, int(np.count_nonzero(signs == self.separator.encode()[-1])) // lines + 1):
            # Line breaks and separators in quotes, and empty rows, do not count.
            for count, row in enumerate(filter(any, self._records()), 1):
                check_size(count, len(row))
        grid = self._long_grid(progress) if lines >= _FEWEST_FOR_PANDAS else None
        grid = grid or Grid.of_rows(self._records(), progress, lines)
        if len(grid.rows) and grid.rows[-1] <= lines and b'"' in self.content:
            self._check_quotes(grid)
        self._check_widths(grid)
        # Where commas part the cells, the decimal mark is a point.
        return replace(grid, point_is_decimal=self.separator in (",", " ", "|"))

    @property
    def _is_padded(self) -> bool:
        """Otherwise spaces are kept, since they may indent a task under its parent."""
        return self.separator == " " or f"{self.separator} ".encode() in self.content[:_SAMPLE_WIDTH]

    def _records(self) -> Iterator[list[str]]:
        lines = io.TextIOWrapper(io.BytesIO(self.content), "utf-8", newline="")
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=self._is_padded)

    def _long_grid(self, progress: Progress) -> Grid | None:
        """None unless the file is regular: no row is longer than the first ones, and no quote is open."""
        if self.separator == " " or not self.separator.isascii() or b"\0" in self.content:
            return None
        head = [*zip_longest(*islice(self._records(), _SAMPLE_RECORDS), fillvalue="")]
        # Figures are quickest as sixteen bytes, which can be compared as two numbers.
        types = ["S16" if all(map(_FIGURES.fullmatch, its[len(its) // 2 :])) else "O" for its in head]
        try:
            arrays = self._parsed(types)
            if any(its[len(head[0]) :].view(np.uint8)[15::16].any() for its in arrays if its.dtype != object):
                arrays = self._parsed(["O"] * len(types))  # a later cell was cut short
        except ValueError:
            return None
        return Grid.of_columns(map(_cells, head, arrays), len(head), progress, np.arange(len(arrays[0])) + 1)

    def _parsed(self, types: list[str]) -> list[np.ndarray]:
        dialect = {"sep": self.separator, "skipinitialspace": self._is_padded, "skip_blank_lines": False}
        columns = {"names": range(len(types)), "dtype": dict(enumerate(types)), "na_filter": False}
        frame = pd.read_csv(io.BytesIO(self.content), low_memory=False, **dialect, **columns)
        return [np.require(cells.to_numpy(), requirements=["C", "W"]) for _, cells in frame.items()]

    def _check_quotes(self, grid: Grid) -> None:
        """A quote that is never closed swallows the rows after it without any error."""
        for column in grid.columns:
            for at in column.present(TEXT).tolist():
                cell = column.distinct.values[at]
                if ("\n" in cell or "\r" in cell) and self._holds_rows(cell, len(grid.columns)):
                    row = int(grid.rows[np.argmax(column.codes == at)])
                    raise SeedeskError(say("formats.open-quote", row=row))

    def _check_widths(self, grid: Grid) -> None:
        """A separator in unquoted text moves a row's figures to the right, an estimate under the effort."""
        width, split = len(next(filter(any, self._records()), [])), np.zeros(len(grid.rows), bool)
        for before, column, after in zip(grid.columns, grid.columns[1:width], grid.columns[2:], strict=False):
            if column.tally[NUMBER] > column.tally[TEXT] - 1 > 0:  # its heading is text too
                split |= (before.forms == TEXT) & (column.forms == TEXT) & (after.forms == NUMBER)
        if not split.any():
            return
        too_long = {row for row, cells in enumerate(self._records(), 1) if len(cells) > width}
        if (moved := too_long.intersection(grid.rows[split].tolist())) and 2 * len(too_long) < len(grid.rows):
            raise SeedeskError(say("formats.moved-cells", row=min(moved), sign=self.separator))

    def _holds_rows(self, cell: str, width: int) -> bool:
        like_rows = all(self.separator in line for line in cell.splitlines()[1:])
        quoted = '"' + cell.replace('"', '""') + '"'
        return like_rows and cell.count(self.separator) >= width - 1 and quoted.encode() not in self.content


def _cells(head: tuple[str, ...], values: np.ndarray) -> Cells:
    """A heading that is too long for the bytes gets a key that no text has, and then its text from `head`."""
    if values.dtype == object:
        return Cells.of(values)
    long = {row: cell for row, cell in enumerate(head) if len(cell.encode()) > 15}
    values[[*long]] = [b"\0%d" % head.index(cell) for cell in long.values()]
    start, rest = values.view(np.uint64).reshape(-1, 2).T.copy()
    codes = pd.factorize(start)[0]
    codes = pd.factorize(codes * len(codes) + pd.factorize(rest)[0])[0] if rest.any() else codes
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))
    texts = np.fromiter(map(bytes.decode, values[firsts].tolist()), object)
    texts[codes[[*long]]] = [*long.values()]
    return Cells(codes, Distinct.of(texts))


def _start_with_row_labels(first_name: str, rows: list[list[str]]) -> bool:
    """R and some databases put a row's number or name first, and give that column no field in the header."""
    labels, said = [row[0] for row in rows], heading(first_name)
    if len(set(labels)) < max(len(rows), 3) or not any(row[-1] for row in rows):
        return False
    if all(label.isdecimal() for label in labels):
        return not said.has(Sense.ID) and int(np.median(np.diff(np.array(labels, float)))) == 1
    return (said.about_effort or said.has(Sense.SIZE)) and all(label[:1].isalpha() for label in labels)
