"""A sheet as its cells, before anything is known of the table in it."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count, islice, repeat, zip_longest
from operator import itemgetter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from seedesk.common.progress import Progress, part_of
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import BLANK, Cells, Distinct
from seedesk.importing.grids.limits import check_size
from seedesk.importing.recipe import ColumnChoice, RowMark

_ROWS_AT_ONCE = 200
"""Few enough that a background import never holds up the window."""


@dataclass(frozen=True, eq=False)
class Grid:
    """Only the rows and columns that hold something."""

    columns: list[Cells]
    rows: Integers
    """The spreadsheet's number of each row, from 1."""
    places: list[int]
    """The spreadsheet's number of each column, from 0."""
    names: list[str] | None = None
    """The header by place, where the format keeps it apart from the cells."""
    declared: Mapping[str, ColumnChoice] = field(default_factory=dict)
    """The kinds that the format itself gives to columns."""
    point_is_decimal: bool = False
    """Whether the format makes it safe to read a lone `1.250` as one and a quarter."""

    @classmethod
    def of_rows(
        cls, source: Iterable[Sequence[Any]], progress: Progress, expected: int = 0, left: int = 0
    ) -> Self:
        """From about `expected` rows of any lengths, whose first cell is in column `left`."""
        gathered, rows = _gather(iter(source), expected, part_of(progress, 0, 2))
        columns = []
        for j, (codes, values) in enumerate(gathered):
            progress(0.5 + j / len(gathered) / 2)
            distinct = Distinct.of(np.fromiter(values, object, len(values)))
            columns.append(Cells(np.frombuffer(codes, np.uint32).astype(np.intp), distinct))
        return cls.of_columns(columns, rows, left)

    @classmethod
    def of_columns(cls, columns: list[Cells], rows: Integers, left: int = 0) -> Self:
        places = [j for j, column in enumerate(columns) if (column.distinct.forms != BLANK).any()]
        columns = [columns[j] for j in places]
        filled = np.flatnonzero(np.any([column.forms != BLANK for column in columns], axis=0))
        if len(filled) < len(rows):
            columns, rows = [column.take(filled) for column in columns], rows[filled]
        return cls(columns, rows, [left + j for j in places])

    @cached_property
    def forms(self) -> NDArray[np.int8]:
        """(rows, columns)."""
        forms = np.array([column.forms for column in self.columns], dtype=np.int8)
        return forms.reshape(len(self.columns), len(self.rows)).T

    def letter(self, column: int) -> str:
        return letters(self.places[column])

    def texts(self, row: int) -> list[str]:
        return [column.text(row) for column in self.columns]

    def mark(self, row: int) -> RowMark:
        filled = np.flatnonzero(self.forms[row] != BLANK)[:2]
        return RowMark(int(self.rows[row]), " | ".join(self.columns[j].text(row) for j in filled))

    def find(self, marks: Iterable[RowMark]) -> list[int]:
        """Where the marked rows are now. One that is gone, or no longer starts as it did, is passed over."""
        found = []
        for mark in marks:
            near = int(np.searchsorted(self.rows, mark.number))
            if near < len(self.rows) and mark in (self.mark(near), RowMark(int(self.rows[near]))):
                found.append(near)
            elif mark.start and (moved := self._starts.get(mark.start)):
                found.append(min(moved, key=lambda row: abs(row - near)))
        return found

    @cached_property
    def _starts(self) -> dict[str, list[int]]:
        starts: dict[str, list[int]] = {}
        for row in range(len(self.rows)):
            starts.setdefault(self.mark(row).start, []).append(row)
        return starts


def _gather(
    rows: Iterator[Sequence[Any]], expected: int, progress: Progress
) -> tuple[list[tuple["array[int]", dict[Any, int]]], Integers]:
    """Each column as codes and the values that they stand for, and the number of each row that is not empty.

    Coding the cells as they come is far quicker, and needs far less memory, than keeping them all first.
    """
    columns: list[tuple[array[int], dict[Any, int]]] = []
    numbers, seen = array("I"), 0
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        kept: Sequence[int] = range(seen + 1, seen + 1 + len(batch))
        seen += len(batch)
        progress(min(seen / max(expected, 1), 1))
        if not all(map(any, batch)):
            kept = [number for number, row in zip(kept, batch, strict=True) if any(row) or 0 in row]
            batch = [row for row in batch if any(row) or 0 in row]
        width = max(len(columns), max(map(len, batch), default=0))
        check_size(len(numbers) + len(batch), width)
        while len(columns) < width:
            values: dict[Any, int] = defaultdict(count().__next__)
            columns.append((array("I", [values[""]]) * len(numbers), values))
        by_column = chain(zip_longest(*batch, fillvalue=""), repeat([""] * len(batch)))
        for (codes, values), cells in zip(columns, by_column, strict=False):
            codes.fromlist(list(itemgetter(*cells)(values)) if len(cells) > 1 else [values[c] for c in cells])
        numbers.extend(kept)
    return columns, np.array(numbers, dtype=np.intp)


def letters(place: int) -> str:
    """0 as A, and 26 as AA."""
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
