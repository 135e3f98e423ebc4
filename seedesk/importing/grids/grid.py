"""A sheet's columns of cells, with the spreadsheet's own row and column numbers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, zip_longest
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from seedesk.common.progress import Progress, part_of, unwatched
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import BLANK, Cells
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
    sums: Sequence[tuple[int, int]] = ()
    """The cells whose formula adds up others of their column: the row's number, and which of `columns`."""

    @classmethod
    def of_rows(cls, source: Iterable[Sequence[Any]], progress: Progress, expected: int = 0) -> Self:
        """From about `expected` rows of any lengths."""
        rows, numbers, blocks, seen = iter(source), list[int](), [], 0
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            filled = {number: row for number, row in enumerate(batch, seen + 1) if any(row) or 0 in row}
            seen += len(batch)
            progress(min(seen / max(expected, 1), 1) / 2)
            blocks.append((len(numbers), np.array([*zip_longest(*filled.values(), fillvalue="")], object)))
            numbers += filled
            check_size(len(numbers), len(blocks[-1][1]))
        width = max((len(block) for _, block in blocks), default=0)
        check_size(len(numbers), width)
        columns = np.full((width, len(numbers)), "", object)
        for start, block in blocks:
            columns[: len(block), start : start + block.shape[-1]] = block
        return cls.of_columns(map(Cells.of, columns), width, part_of(progress, 1, 2), np.array(numbers, int))

    @classmethod
    def of_columns(cls, source: Iterable[Cells], width: int, progress: Progress, rows: Integers) -> Self:
        """From each of the `width` columns of the sheet. `rows` has the spreadsheet's numbers."""
        columns = {}
        for place, cells in enumerate(source):
            progress(place / width)
            if cells.tally[BLANK] < len(cells):
                columns[place] = cells
        filled = np.flatnonzero(np.any([cells.forms != BLANK for cells in columns.values()], axis=0))
        kept = [cells if len(filled) == len(rows) else cells.take(filled) for cells in columns.values()]
        return cls(kept, rows[filled], list(columns))

    @cached_property
    def forms(self) -> NDArray[np.int8]:
        """(rows, columns)."""
        forms = np.array([column.forms for column in self.columns], dtype=np.int8)
        return forms.reshape(len(self.columns), len(self.rows)).T

    def transposed(self) -> Self:
        """With its rows as columns, apart from any titles above them."""
        start = int(np.argmax((self.forms != BLANK).sum(axis=1) > 1))
        values = np.array(
            [cells.distinct.values.astype(object)[cells.codes[start:]] for cells in self.columns]
        )
        columns = map(Cells.of, values.T)
        return self.of_columns(columns, values.shape[1], unwatched, np.array(self.places) + 1)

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


def letters(place: int) -> str:
    """0 as A, and 26 as AA."""
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
