"""The table in a grid: its columns, its rows of projects, and what around it is left out."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from seedesk.common.messages import say
from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import BLANK, DATE, ERROR, MARK, NUMBER, TEXT, Cells
from seedesk.importing.grids.grid import Grid
from seedesk.importing.recipe import Recipe
from seedesk.importing.tables.header import Header, column_names, find_header
from seedesk.importing.tables.mends import mended
from seedesk.importing.tables.summaries import summary_rows
from seedesk.importing.tables.unit_column import with_units
from seedesk.importing.text.headings import Heading, heading
from seedesk.importing.text.numerals import CURRENCY
from seedesk.importing.text.spelling import cell_text, same
from seedesk.importing.text.vocabulary import Sense

# Why a row is left out. Each is the code of a notice, and a key in resources/words/tables.toml.
TITLE = "title-rows"
NOTE = "note-rows"
SUMMARY = "summary-rows"
HEADER_AGAIN = "repeated-header"
OTHER_TABLE = "other-table"
REPEAT = "repeated-rows"
BY_USER = "by-user"

_GENERIC = Sense.ACTUAL | Sense.ESTIMATE | Sense.TOTAL | Sense.FIRST | Sense.REVISED | Sense.SPENT
_MOST_NOTES = 5000
_ROWS_FOR_MONEY = 20


@dataclass(frozen=True, eq=False)
class Table:
    grid: Grid
    header: Header
    columns: dict[str, int]
    """Each name with its column of the grid."""
    rows: Integers
    """The grid's rows that hold projects."""
    left_out: dict[int, str]
    """The grid's other rows, apart from the header, each with the reason."""
    beside: list[int]
    """The grid's columns that stand apart from the table."""
    recipe: Recipe

    @cached_property
    def cells(self) -> dict[str, Cells]:
        """Of each column, as the user has mended them."""
        unbroken = len(self.rows) and self.rows[-1] - self.rows[0] < len(self.rows)
        rows = slice(self.rows[0], self.rows[-1] + 1) if unbroken else self.rows
        whole = len(self.rows) == len(self.grid.rows)
        cells = {
            name: self.grid.columns[j] if whole else self.grid.columns[j].take(rows)
            for name, j in self.columns.items()
        }
        for mend in self.recipe.mends:
            if (name := self.named(mend.column)) is not None:
                only = np.flatnonzero(np.isin(self.rows, self.grid.find([mend.row]))) if mend.row else None
                cells[name] = mended(cells[name], mend, only)
        return with_units(cells)

    @cached_property
    def headings(self) -> dict[str, Heading]:
        """With what the group above a name and the unit below it add."""
        headings = {}
        for name, j in self.columns.items():
            said, group, unit = heading(name), self.header.groups[j], self.header.units[j]
            if group and said.only(_GENERIC):
                name_in_full = f"{group} {name}"
            elif group and heading(group).about_effort:
                name_in_full = f"{name} {group}" if not said.senses else name
            else:
                name_in_full = name
            headings[name] = heading(f"{name_in_full} ({unit})" if unit else name_in_full)
        # Beside a column of work, amounts with a currency sign are money, whatever they are called.
        priced = [name for name, cells in self.cells.items() if _is_money(cells)]
        if any(said.about_effort for name, said in headings.items() if name not in priced):
            for name in priced:
                headings[name] = replace(headings[name], senses=headings[name].senses | Sense.COST)
        return headings

    @cached_property
    def ids(self) -> Integers:
        """The spreadsheet's number of each row."""
        return self.grid.rows[self.rows]

    def named(self, name: str) -> str | None:
        """The table's spelling of a name, whatever its case and spacing."""
        return name if name in self.columns else self._spellings.get(same(name))

    def letter(self, name: str) -> str:
        return self.grid.letter(self.columns[name])

    def why_left_out(self, row: int) -> str:
        """In a few words. Empty for a row of the grid that is not left out."""
        return say(f"tables.label.{self.left_out[row]}") if row in self.left_out else ""

    def example(self, name: str, at: int) -> dict[str, str]:
        """What a sentence needs to point at the first cell with this one of a column's distinct values."""
        cells = self.cells[name]
        address = f"{self.letter(name)}{self.ids[np.argmax(cells.codes == at)]}"
        return {"column": name, "text": cell_text(cells.distinct.values[at]), "address": address}

    def without(self, dropped: Integers, reason: str) -> "Table":
        """`dropped` counts among `rows`."""
        left_out = self.left_out | dict.fromkeys(self.rows[dropped].tolist(), reason)
        return replace(self, rows=np.delete(self.rows, dropped), left_out=left_out)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {same(name): name for name in self.columns}


def find_table(grid: Grid, recipe: Recipe, wanted: Collection[str] = (), *, as_is: bool = False) -> Table:
    """`wanted` are names that the header probably holds. With `as_is`, every row is a project."""
    header = find_header(grid, recipe.header_row, wanted)
    body = grid.forms[header.start :]
    beside = [] if recipe.beside or grid.names is not None else _beside(grid, header)
    has_data = (body != BLANK).any(axis=0).tolist()
    inside = [j for j, label in enumerate(header.labels) if j not in beside and (label or has_data[j])]
    names = column_names(header, inside, grid.places)

    is_row = np.zeros(len(grid.rows), dtype=bool)
    is_row[header.start :] = as_is or (body[:, inside] > (MARK if len(inside) > 1 else BLANK)).any(axis=1)
    left_out = dict.fromkeys(range(header.top), TITLE)
    if not as_is:
        left_out |= _strays(grid, header, inside, is_row)
    for row in grid.find(recipe.keep_rows):
        is_row[row] |= left_out.pop(row, None) is not None
    left_out |= {row: BY_USER for row in grid.find(recipe.drop_rows) if is_row[row]}
    is_row[list(left_out)] = False
    columns = dict(zip(names, inside, strict=True))
    return Table(grid, header, columns, np.flatnonzero(is_row), left_out, beside, recipe)


def _is_money(cells: Cells) -> bool:
    first = cells.distinct.values[cells.codes[:_ROWS_FOR_MONEY][cells.forms[:_ROWS_FOR_MONEY] == NUMBER]]
    return len(first) > 0 and all(isinstance(cell, str) and CURRENCY.search(cell) for cell in first)


def _beside(grid: Grid, header: Header) -> list[int]:
    """The columns beyond an empty one that are no part of the table: notes, a legend, a list of rates."""
    cuts = [j + 1 for j, (left, right) in enumerate(pairwise(grid.places)) if right > left + 1]
    blocks = [list(range(start, end)) for start, end in pairwise([0, *cuts, len(grid.places)])]
    if len(blocks) == 1:
        return []
    filled = grid.forms[header.start :] != BLANK
    main = max(
        blocks,
        key=lambda block: (filled[:, block].sum() + 1) * (1 + sum(bool(header.labels[j]) for j in block)),
    )
    in_main = filled[:, main].any(axis=1)
    beside = []
    for block in blocks:
        in_block = filled[:, block].any(axis=1)
        shared = np.flatnonzero(in_block[in_main])
        labels = [header.labels[j] for j in block if header.labels[j]]
        # A list beside the table starts at its top and stops early; a column with gaps is scattered.
        short = len(shared) < 0.6 * in_main.sum() and (not len(shared) or shared[-1] < len(shared) + 1)
        apart = short or (in_block & ~in_main).sum() > 1 + 0.3 * len(shared)
        if header.row is not None and (not labels or (grid.forms[header.row, block] >= NUMBER).any()):
            apart = True
        if (
            block is not main
            and apart
            and not any(heading(label).about_effort and len(block) == 1 for label in labels)
        ):
            beside += block
    return beside


def _strays(grid: Grid, header: Header, inside: list[int], is_row: NDArray[np.bool_]) -> dict[int, str]:
    """The rows under the header that are no projects."""
    start = header.start
    forms, rows = grid.forms[start:, inside], is_row[start:].copy()
    if not rows.any():
        return {}
    found: dict[int, str] = {}

    def leave(strays: Collection[int], reason: str) -> None:
        found.update((start + row, reason) for row in strays)
        rows[list(strays)] = False

    columns = [grid.columns[j] for j in inside]
    if start:
        columns = [column.take(slice(start, None)) for column in columns]
    texts, values = forms == TEXT, forms >= NUMBER
    top = slice(0, max(3, min(len(forms) // 2, 200)))  # a second table may be longer than the first
    numeric = values[top].sum(axis=0) > texts[top].sum(axis=0)
    numeric |= values.sum(axis=0) > texts.sum(axis=0)
    if texts.any():
        after_gap = np.diff(grid.rows[start:], prepend=grid.rows[start]) > 1
        after_gap[1:] |= ~rows[:-1]
        labels = [same(header.labels[j]) for j in inside]
        wordy = rows & (texts[:, numeric].sum(axis=1) >= max(1, min(2, numeric.sum()))) & ~values.any(axis=1)
        for row in np.flatnonzero(wordy)[:_MOST_NOTES].tolist():
            cells = [same(column.text(row)) for column in columns]
            if sum(cell == label != "" for cell, label in zip(cells, labels, strict=True)) * 2 > len(labels):
                leave([row], HEADER_AGAIN)
            elif (
                row > 1
                and (after_gap[row] or (after_gap[row - 1] and not values[row - 1].any()))
                and values[row + 1 : row + 2].any()
            ):
                leave((row + np.flatnonzero(rows[row:])).tolist(), OTHER_TABLE)
                break
    amounts = numeric & ((forms == DATE).sum(axis=0) * 2 < values.sum(axis=0))
    if texts.any():
        leave(_notes(columns, forms, numeric, rows), NOTE)
    work = np.array([heading(header.labels[j]).about_effort for j in inside])
    left = np.flatnonzero(rows)
    leave(left[summary_rows([column.take(left) for column in columns], amounts, work)].tolist(), SUMMARY)
    if texts.any():
        leave(_footer(forms, rows, after_gap), NOTE)
    return found


def _notes(
    columns: list[Cells], forms: NDArray[np.int8], numeric: NDArray[np.bool_], rows: NDArray[np.bool_]
) -> list[int]:
    """Words where a project would have values: section titles, remarks, sources."""
    filled = (forms >= ERROR).sum(axis=1)
    if not rows.any() or (usual := np.percentile(filled[rows], 75)) < 2:
        return []
    wordy = rows & (filled > 0) & (filled <= max(1, usual / 2)) & ~(forms[:, numeric] >= NUMBER).any(axis=1)
    last = np.flatnonzero(rows & ~wordy).max(initial=-1)
    notes = []
    for row in np.flatnonzero(wordy)[:_MOST_NOTES].tolist():
        texts = np.flatnonzero(forms[row] >= TEXT).tolist()
        # A level that other rows have too makes it a project with gaps.
        known = any(columns[j].counts[columns[j].codes[row]] > 1 and not numeric[j] for j in texts)
        alone = len(texts) == 1 and (usual > 2 or texts == [0])
        if texts and not known and (alone or numeric[texts].any() or row > last):
            notes.append(row)
    return notes


def _footer(forms: NDArray[np.int8], rows: NDArray[np.bool_], after_gap: NDArray[np.bool_]) -> list[int]:
    """Short labelled rows that stand apart at the end, such as `Hourly rate | 95`."""
    filled = (forms >= ERROR).sum(axis=1)
    if not rows.any():
        return []
    short = (filled <= min(2, np.percentile(filled[rows], 75) / 2)) & (forms == TEXT).any(axis=1)
    last = np.flatnonzero(rows & ~short).max(initial=-1)
    gaps = last + 1 + np.flatnonzero(after_gap[last + 1 :])
    return (gaps[0] + np.flatnonzero(rows[gaps[0] :])).tolist() if len(gaps) else []
