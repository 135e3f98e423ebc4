"""The table in a grid: its columns, its rows of projects, and what around it is left out."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from seedesk.common.messages import say
from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import BLANK, DATE, MARK, NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.grids.grid import Grid
from seedesk.importing.layouts import Layout, layout_of
from seedesk.importing.recipe import Mend, Recipe
from seedesk.importing.tables.header import Header, column_names, find_header
from seedesk.importing.tables.surroundings import columns_beside, stray_rows
from seedesk.text.headings import Heading, heading
from seedesk.text.numerals import CURRENCY, numeral, time_unit
from seedesk.text.senses import Sense
from seedesk.text.spelling import cell_text, same

# Why a row is left out, besides the reasons in surroundings.py.
TITLE = "title-rows"
REPEAT = "repeated-rows"
PLAN = "plan-rows"
ROLL_UP = "parent-rows"
PART = "part-rows"
BY_USER = "by-user"

_GENERIC = Sense.ACTUAL | Sense.ESTIMATE | Sense.TOTAL | Sense.FIRST | Sense.REVISED | Sense.SPENT
_ROWS_FOR_MONEY, MOST_CELLS_LISTED = 20, 200
_EARLY_HOUR = 6
_ZEROS, _PART = re.compile(r"[.,]00?$"), re.compile(r"[^;,|]+")
_WORK = Sense.EFFORT | Sense.ACTUAL | Sense.ESTIMATE | Sense.TOTAL | Sense.SPENT | Sense.FIRST | Sense.TIME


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
        cells = {name: self.grid.columns[j] for name, j in self.columns.items()}
        if len(self.rows) < len(self.grid.rows):
            cells = {name: column.take(self.rows) for name, column in cells.items()}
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
            full = name
            names_role = said.within(Sense.CATEGORY | Sense.PROJECT) and not self.cells[name].tally[TEXT]
            continues = said.only(_GENERIC) or heading(group).just(Sense.RATIO)  # as Complete does Percent
            if continues or ((names_role or not said.senses) and heading(group).about_effort):
                full = f"{group} {name}".strip()
            if said.just(Sense.TOTAL) and not any(heading(other).about_effort for other in self.columns):
                full = self._pivoted_work() or full
            headings[name] = heading(f"{full} ({unit})" if unit else full)
            if said.about_effort and said.unit:  # hours are no money, even in a group of costs
                headings[name] = replace(headings[name], senses=headings[name].senses & ~Sense.COST)
        # Beside a column of work, amounts with a currency sign are money, whatever they are called.
        priced = [name for name, cells in self.cells.items() if _is_money(cells)]
        if any(
            said.about_effort or said.may_be_spent for name, said in headings.items() if name not in priced
        ):
            for name in priced:
                headings[name] = replace(headings[name], senses=headings[name].senses | Sense.COST)
        for start, end in pairwise(name for name, cells in self.cells.items() if cells.tally[QUANTITY]):
            free = headings[start].within(Sense.START) and headings[end].within(Sense.END | Sense.TOTAL)
            if free and not headings[end].unit and _are_clock_times(self.cells, start, end):
                headings[start], headings[end] = heading("start time"), heading("end time")
        return headings

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.columns)

    @cached_property
    def all_ended(self) -> bool:
        """Whether every row has an end date."""
        ends = (name for name, said in self.headings.items() if said.has(Sense.END, but=Sense.ESTIMATE))
        return any(self.cells[name].tally[DATE] == len(self.rows) for name in ends)

    @cached_property
    def ids(self) -> Integers:
        """The spreadsheet's number of each row."""
        return self.grid.rows[self.rows]

    def under(self, recipe: Recipe) -> "Table":
        """With the rows that the user took back, and without those that the user left out."""
        if recipe == self.recipe:
            return self
        kept, left_out = self.grid.find(recipe.keep_rows), dict(self.left_out)
        rows = np.union1d(self.rows, [row for row in kept if left_out.pop(row, None)]).astype(np.intp)
        left_out |= {row: BY_USER for row in self.grid.find(recipe.drop_rows) if row in rows}
        return replace(self, rows=rows[~np.isin(rows, [*left_out])], left_out=left_out, recipe=recipe)

    def with_column(self, name: str, cells: Floats | NDArray[np.object_]) -> "Table":
        """With one that was worked out from its others."""
        grid, header, values = self.grid, self.header, np.full(len(self.grid.rows), np.nan, cells.dtype)
        values[self.rows], place = cells, max(len(grid.names or ()), grid.places[-1] + 1)
        grid = replace(grid, columns=[*grid.columns, Cells.of(values)], places=[*grid.places, place])
        labels, groups, units = [*header.labels, name], [*header.groups, ""], [*header.units, ""]
        header = replace(header, labels=labels, groups=groups, units=units)
        return replace(self, grid=grid, header=header, columns={**self.columns, name: len(labels) - 1})

    def with_work(self, name: str, amounts: Floats) -> "Table":
        """With a column of work that was added up. A row that has none stays blank."""
        return self.with_column(name, np.where(amounts > 0, amounts, np.nan))

    def group_above(self, names: Iterable[str]) -> str:
        """The heading of the band that spans all these columns. Empty where none does."""
        groups = {self.header.groups[self.columns[name]] for name in names}
        return groups.pop() if len(groups) == 1 else ""

    def named(self, name: str) -> str | None:
        """The table's spelling of a name, whatever its case and spacing."""
        return name if name in self.columns else self._spellings.get(same(name))

    def addresses(self, name: str, rows: Integers) -> tuple[str, ...]:
        """Of the first of these cells."""
        letter = self.grid.letter(self.columns[name])
        return tuple(f"{letter}{row}" for row in self.ids[rows[:MOST_CELLS_LISTED]].tolist())

    def why_left_out(self, row: int) -> str:
        """In a few words. Empty for a row of the grid that is not left out."""
        return say(f"tables.label.{self.left_out[row]}") if row in self.left_out else ""

    def example(self, name: str, at: int) -> dict[str, str]:
        """What a sentence needs to point at the first cell with this one of a column's distinct values."""
        cells = self.cells[name]
        address = self.addresses(name, np.flatnonzero(cells.codes == at))[0]
        return {"column": name, "text": cell_text(cells.distinct.values[at])[:40], "address": address}

    def _pivoted_work(self) -> str:
        """A pivot table says in its corner what it adds up, as in Sum of Hours."""
        corners = map(self.grid.columns[0].text, range(self.header.row or 0)[-2:])
        return next(
            (its for its in corners if heading(its).has(Sense.TOTAL) and heading(its).may_be_spent), ""
        )

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {same(name): name for name in self.columns}


def find_table(grid: Grid, recipe: Recipe, wanted: Collection[str] = (), *, as_is: bool = False) -> Table:
    """`wanted` are names that the header probably holds. With `as_is`, every row is a project."""
    header = find_header(grid, recipe.header_row, wanted)
    body = grid.forms[header.start :]
    beside = [] if recipe.beside or grid.names is not None else columns_beside(grid, header)
    has_data = (body != BLANK).any(axis=0).tolist()
    inside = [j for j, label in enumerate(header.labels) if j not in beside and (label or has_data[j])]
    names = column_names(header, inside, grid.places)

    is_row = np.zeros(len(grid.rows), dtype=bool)
    is_row[header.start :] = as_is or (body[:, inside] > (MARK if len(inside) > 1 else BLANK)).any(axis=1)
    left_out = dict.fromkeys(range(header.top), TITLE)
    if not as_is:
        left_out |= stray_rows(grid, header, inside, is_row[header.start :])
    is_row[list(left_out)] = False
    columns = dict(zip(names, inside, strict=True))
    return Table(grid, header, columns, np.flatnonzero(is_row), left_out, beside, recipe)


def mended(cells: Cells, mend: Mend, rows: Integers | None) -> Cells:
    """With the user's correction in all of the column, or only in these `rows` of it."""
    values, old = cells.distinct.values.astype(object), same(mend.old)
    number = numeral(mend.old)
    new = values.copy()
    for at in np.unique(cells.codes if rows is None else cells.codes[rows]).tolist():
        text = cell_text(values[at])
        # The code -1 may be written -1.0, and a level may be one of several in a cell.
        if same(text) == old or (number and _ZEROS.sub("", text) == mend.old):
            new[at] = mend.new
        elif not number and isinstance(values[at], str) and old in same(text):
            new[at] = _PART.sub(lambda part: mend.new if same(part[0]) == old else part[0], text)
    result = values[cells.codes]
    where = slice(None) if rows is None else rows
    result[where] = new[cells.codes[where]]
    return Cells.of(result)


def _is_money(cells: Cells) -> bool:
    if cells.distinct.values.dtype != object:
        return False
    first = cells.distinct.values[cells.codes[:_ROWS_FOR_MONEY][cells.forms[:_ROWS_FOR_MONEY] == NUMBER]]
    return len(first) > 0 and all(isinstance(cell, str) and CURRENCY.search(cell) for cell in first)


def _are_clock_times(columns: Mapping[str, Cells], start: str, end: str) -> bool:
    """Whether they begin and end a day's work: they lie in the daytime, or a later column is their span."""
    both = (columns[start].forms == QUANTITY) & (columns[end].forms == QUANTITY)
    starts, ends = columns[start].numbers[both], columns[end].numbers[both]
    later = [*columns.values()][[*columns].index(end) + 1 :]
    signs = [
        starts >= _EARLY_HOUR,
        *(np.isclose(its.numbers[both], ends - starts, atol=0.02) for its in later),
    ]
    return len(starts) > 2 and any(np.mean(sign & (starts < ends) & (ends <= 24)) > 0.7 for sign in signs)


def unit_column(columns: Mapping[str, Cells]) -> str | None:
    """It stands right after a column of work, or its heading says what it is the unit of."""
    for before, name in pairwise(columns):
        said, cells = heading(name), columns[name]
        if said.just(Sense.UNIT, _WORK) and (said.about_effort or _is_bare_work(before)):
            words = cells.distinct_texts
            if len(words) and all(time_unit(cell_text(word)) for word in words):
                return name
    return None


def with_units(columns: dict[str, Cells]) -> dict[str, Cells]:
    """With each bare amount of work as a quantity, such as `12 days`."""
    if (source := unit_column(columns)) is None:
        return columns
    units, changed = columns[source], {}
    for name, cells in columns.items():
        if _is_bare_work(name):
            values = cells.distinct.values.astype(object)[cells.codes]
            for row in np.flatnonzero((cells.forms == NUMBER) & (units.forms == TEXT)).tolist():
                # Six decimals cannot be taken for a group of thousands.
                amount = values[row] if isinstance(values[row], str) else f"{values[row]:.6f}"
                values[row] = f"{amount} {units.text(row)}"
            changed[name] = Cells.of(values)
    return columns | changed


def _is_bare_work(name: str) -> bool:
    return heading(name).just(_WORK) and not heading(name).unit
