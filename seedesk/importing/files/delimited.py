"""CSV and its relatives."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.progress import Progress
from seedesk.importing.files.book import Book, Content
from seedesk.importing.files.bulk import bulk_grid
from seedesk.importing.grids.cells import TEXT
from seedesk.importing.grids.grid import Grid
from seedesk.importing.grids.limits import MOST_COLUMNS, check_size, within_limits

SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", " ": "Spaces"}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.I)
_FENCE = re.compile(r"^```\w*[ \t]*\r?$", re.M)
_QUOTED = re.compile(r'"[^"]*"')
_LINE_END = re.compile(r"\r\n|\r|\n")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 60, 8_000
_FEWEST_FOR_BULK, _HEAD_LINES = 2000, 100
_NONE = "\x1f"
"""The separator of a file with one column."""


def book_of(content: Content) -> Book:
    text, separator = content.text, content.recipe.separator
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    if text.lstrip().startswith("```"):  # copied from a chat or a README
        text = _FENCE.sub("", text)
    if text.lstrip().startswith(('{"', "[{", "{\n", "[\n", "{\r", "[\r")):
        raise SeedeskError("The file holds JSON, not a spreadsheet. Save the table as xlsx or csv.")
    file = _Delimited(text, separator or _separator(text))
    return Book([""], lambda sheet, progress: file.grid(progress), separator=file.separator)


@dataclass(frozen=True)
class _Delimited:
    text: str
    separator: str

    def grid(self, progress: Progress) -> Grid:
        lines = self._check_size()
        grid = self._in_bulk(progress) if lines > _FEWEST_FOR_BULK and self.separator.strip(" ") else None
        if grid is None:
            reader = self._reader(self.text)
            try:
                grid = Grid.of_rows(reader, progress, lines)
            except csv.Error as error:
                raise self._open_quote(reader.line_num) from error
        if len(grid.rows) and grid.rows[-1] < lines + (self.text[-1] not in "\r\n") and '"' in self.text:
            self._check_quotes(grid)
        # Where commas part the cells, the decimal mark is a point.
        return replace(grid, point_is_decimal=self.separator in (",", " ", "|"))

    def _reader(self, text: str) -> Any:
        return csv.reader(_lines(text), delimiter=self.separator or _NONE, skipinitialspace=True)

    def _in_bulk(self, progress: Progress) -> Grid | None:
        ends = islice(_LINE_END.finditer(self.text), _HEAD_LINES, 2 * _HEAD_LINES)
        cut = next((end.end() for end in ends if self.text.count('"', 0, end.end()) % 2 == 0), None)
        try:
            head = list(self._reader(self.text[:cut])) if cut else []
        except csv.Error:
            return None
        if not any(head) or any(cell.endswith(("\n", "\r")) for cell in head[-1]):
            return None
        return bulk_grid(head, self.text[cut:], self.separator, progress)

    def _check_size(self) -> int:
        """Refuses by counting, before any cell is made. Gives about the number of rows."""
        text = self.text
        lines = max(text.count("\n"), text.count("\r") if "\r" in text else 0)
        width = text.count(self.separator) // max(lines, 1) + 1 if self.separator.strip(" ") else 1
        if not within_limits(lines, width):
            # Line breaks and separators in quotes, and empty rows, do not count.
            rows = columns = 0
            for block in _blocks(text):
                block = _QUOTED.sub("x", block)
                filled = [line for line in block.splitlines() if line.strip(f"{self.separator} ")]
                rows += len(filled)
                if self.separator.strip(" ") and filled:
                    columns = max(columns, filled[0].count(self.separator) + 1)
                check_size(rows, columns)
        return lines

    def _check_quotes(self, grid: Grid) -> None:
        """A quote that is never closed swallows the rows after it without any error."""
        for column in grid.columns:
            texts = column.present(TEXT)
            for at, cell in zip(texts.tolist(), column.distinct.values[texts].tolist(), strict=True):
                holds_rows = ("\n" in cell or "\r" in cell) and cell.count(self.separator) >= len(
                    grid.columns
                ) - 1
                if holds_rows and not self._is_closed(cell):
                    raise self._open_quote(int(grid.rows[np.argmax(column.codes == at)]))

    def _is_closed(self, cell: str) -> bool:
        lines = cell.splitlines()[1:]
        return (
            not all(self.separator in line for line in lines)
            or '"' + cell.replace('"', '""') + '"' in self.text
        )

    @staticmethod
    def _open_quote(row: int) -> SeedeskError:
        return SeedeskError(
            f"Near row {row:,} a quotation mark is never closed, or a cell is too long for a spreadsheet. "
            "Mend it and import again."
        )


def _blocks(text: str, size: int = 2**18) -> Iterator[str]:
    """Whole lines, and whole quoted cells where that can be told."""
    start = 0
    while start < len(text):
        end = match.end() if (match := _LINE_END.search(text, start + size)) else len(text)
        if text.count('"', start, end) % 2 and (quote := text.find('"', end, end + size)) >= 0:
            end = match.end() if (match := _LINE_END.search(text, quote)) else len(text)
        yield text[start:end]
        start = end


def _lines(text: str) -> Iterator[str]:
    return chain.from_iterable(io.StringIO(block, newline="") for block in _blocks(text))


def _separator(text: str) -> str:
    """Empty for a file of one column."""
    lines = [line.strip("\r\n") for line in _LINE.findall(text[: 40 * MOST_COLUMNS * 3]) if line.strip()]
    sample, size = [], 0
    for line in lines[:_SAMPLE_LINES]:
        sample.append(line[:_SAMPLE_CHARACTERS])
        size += len(line)
        if size > _SAMPLE_CHARACTERS and len(sample) > 12:
            break
    unquoted = _QUOTED.sub("x", "\n".join(sample)).split("\n")
    possible = [mark for mark in ",;\t|" if _parts_lines(mark, unquoted)]
    if len(possible) > 1:
        import clevercsv  # slow to load, and seldom needed

        dialect = clevercsv.Detector().detect("\n".join(sample), delimiters=possible)
        return dialect.delimiter if dialect and dialect.delimiter else possible[-1]
    if possible:
        return possible[0]
    widths = {len(line.split()) for line in unquoted}
    aligned = len(widths) == 1 and widths != {1} and len(unquoted) > 1
    return " " if aligned and re.search(r"\d +\S*\d", unquoted[-1]) else ""


def _parts_lines(mark: str, lines: list[str]) -> bool:
    """Whether it could be the separator: a mark that no heading has is a decimal comma or part of a text."""
    holding = [line for line in lines if mark in line]
    if mark == "," and not any(re.search(r"(?<![0-9]),|,(?![0-9])", line) for line in holding):
        return bool(holding) and len(holding) == len(lines) and not any(m in lines[0] for m in ";\t|")
    return len(holding) >= min(2, len(lines)) > 0 and len(holding) > len(lines) / 5
