"""Projects to estimate, read by the history's rules."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.common.progress import unwatched
from seedesk.common.units import HOURS_PER_DAY, TIME_UNITS, hours_in
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.history.history import History, project_name, row_name
from seedesk.history.notices import Notice
from seedesk.importing.checks import NEGATIVE_CODES, rows_named
from seedesk.importing.columns.kinds import broad_kind, nearest_levels
from seedesk.importing.columns.levels import TEXTS, Labels, row_texts
from seedesk.importing.columns.values import Values
from seedesk.importing.draft import typed_frame
from seedesk.importing.files.book import open_book
from seedesk.importing.grids.cells import MARK, QUANTITY, TEXT, is_mark
from seedesk.importing.grids.limits import MOST_COLUMNS
from seedesk.importing.problems import cell_problems, left_out_problems
from seedesk.importing.recipe import Recipe
from seedesk.importing.roles.identifiers import NAMING, guess_name, names_things
from seedesk.importing.roles.units import PER_HOUR, is_tracked_time, tracked_unit
from seedesk.importing.sources import Source
from seedesk.importing.tables.sheets import find_sheet
from seedesk.importing.tables.table import Table, find_table
from seedesk.importing.three_points import at_each_point
from seedesk.text.headings import heading
from seedesk.text.senses import Sense
from seedesk.text.spelling import bare, same
from seedesk.text.vocabulary import vocabulary

_LEAST_PERCENT = 2
"""Where a chance is above this, the column is in percent. A 1.3 among shares is a mistake."""
_THOUSANDS = re.compile(r"\b[kKT](?:[€$£]|EUR|USD|GBP|CHF)|[€$£][kK]\b|000s?\b")
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]$")


@dataclass(frozen=True, eq=False)
class NewProjects:
    table: pd.DataFrame
    """Typed like `History.table`, with every input of the history under the history's name for it."""
    names: list[str]
    given: pd.DataFrame
    """The same rows with all of the user's own columns, which exports repeat beside the estimates."""
    notices: list[Notice] = field(default_factory=list)
    extras: pd.DataFrame = field(default_factory=pd.DataFrame)
    """The columns that only a plan's lines have, such as `chance`, named as in vocabulary/plans.toml."""
    spent: Floats | None = None
    """The effort that each row has spent so far, where the work is under way."""
    ends: tuple["NewProjects", ...] = ()
    """The same rows at their lows and at their highs, where a cell has three points."""


def read_new_projects(
    source: Source, history: History, recipe: Recipe | None = None, spent: str | None = None
) -> NewProjects:
    """`recipe` is how the history was imported: its answers settle what this source leaves open.

    `spent` names the column of the effort so far.
    """
    if spent is None and isinstance(source, pd.DataFrame) and (clean := _already_typed(source, history)):
        return clean
    wanted = [column.name for column in history.inputs]
    table, notices = table_of_work(source, (recipe or Recipe()).for_other_cells(), wanted)
    new = projects_in(table, history, source if isinstance(source, pd.DataFrame) else None, spent)
    notices += new.notices
    if isinstance(source, str | os.PathLike):  # they are shown beside the notices about the history
        notices = [notice.about(Path(source).name) for notice in notices]
    return replace(new, notices=notices)


def projects_in(
    table: Table, history: History, frame: pd.DataFrame | None = None, spent: str | None = None
) -> NewProjects:
    """`frame` is the DataFrame that the table was read from, if any."""
    wanted, matches = [column.name for column in history.inputs], _matches(table, history)
    if _is_transposed(table, wanted, len(matches)):
        raise SeedeskError(say("new-projects.transposed"))
    if not len(table.rows):
        raise SeedeskError(say("new-projects.no-rows"))
    reader = _Reader(table, history, matches)
    if wanted and not reader.has_inputs and not reader.extras.keys() - {"group"}:
        raise SeedeskError(say("new-projects.no-match", columns=list(table.columns), wanted=wanted))
    if tables := at_each_point(table, reader.amounts):
        low, likely, high = (projects_in(each, history, frame, spent) for each in tables)
        split = [
            name for name in reader.amounts if frame is None and not low.given[name].equals(high.given[name])
        ]
        as_written = {name: row_texts(table.cells[name]) for name in split}
        return replace(likely, ends=(low, high), given=likely.given.assign(**as_written))
    data = {column.name: reader.input(column) for column in history.inputs}
    extras = {kind: reader.extra(kind) for kind in reader.extras}
    so_far = None if spent is None else reader.spent(spent)
    notices = [*reader.notices, *(each.notice for each in left_out_problems(table)), *reader.unmatched()]
    given = reader.as_given(data) if frame is None else frame.copy(deep=False)
    index, names = pd.RangeIndex(len(table.rows)), reader.names(frame is not None)
    return NewProjects(typed_frame(data, index), names, given, notices, pd.DataFrame(extras, index), so_far)


def table_of_work(source: Source, recipe: Recipe, wanted: list[str]) -> tuple[Table, list[Notice]]:
    """Of work that is not finished. A DataFrame keeps every row, since its caller expects one answer each."""
    book = open_book(source, recipe)
    if isinstance(source, pd.DataFrame):
        return find_table(book.grid("", unwatched), recipe, as_is=True), []
    _, table, notices = find_sheet(book, recipe, wanted, unwatched, finished=False)
    return table, notices


def _already_typed(frame: pd.DataFrame, history: History) -> NewProjects | None:
    """A frame of nothing but finite numbers and known levels, under the history's names, needs no reading."""
    names, labels = [column.name for column in history.inputs], frame.columns.tolist()
    if {*labels} - {history.effort} != {*names} or not frame.columns.is_unique or any(frame.index.names):
        return None
    table = frame.copy(deep=False)
    if history.effort in labels:
        del table[history.effort]
    numeric = [column.name for column in history.numeric_inputs]
    numbers = table.to_numpy() if numeric == names else np.array([table[name] for name in numeric])
    if table.empty or numbers.dtype.kind not in "fi" or any(map(is_tracked_time, numeric)):
        return None
    if not np.isfinite(numbers).all() or (
        numbers.min(initial=0) < 0 and np.isin(numbers, NEGATIVE_CODES).any()
    ):
        return None
    for column in history.inputs:
        if column.kind != Kind.NUMERIC:
            cells = table[column.name].array
            if cells.dtype != TEXTS or not {*np.asarray(cells).tolist()} <= {*column.levels}:
                return None
    if not {*table.dtypes.tolist()} <= {np.dtype(float), TEXTS}:
        table = table.astype(dict.fromkeys(numeric, float))
    table = table if table.columns.tolist() == names else table[names]
    table.index = pd.RangeIndex(len(table))
    return NewProjects(table, list(_row_names(len(frame))), frame.copy(deep=False))


@lru_cache(maxsize=4)
def _row_names(count: int) -> tuple[str, ...]:
    return tuple(row_name(row + 1) for row in range(count))


def _matches(table: Table, history: History) -> dict[str, str]:
    """The table's column for each of the history's."""
    matches = {column.name: name for column in history.columns if (name := table.named(column.name))}
    # A heading may lack the accents or the unit in brackets, if it can then mean only one column.
    open_names = [column.name for column in history.columns if column.name not in matches]
    for name in table.columns if any(column.name in open_names for column in history.inputs) else ():
        meant = [full for full in open_names if same(bare(name)) in _short_forms(full)]
        if len(meant) == 1 and name not in matches.values():
            matches.setdefault(meant[0], name)
    own = history.with_role(Role.OWN_ESTIMATE)
    if own and not any(column.name in matches for column in history.inputs):
        # With nothing else to estimate from, a lone "Estimate" or "Estimated hours" is the own estimate.
        said = {name: heading(name) for name in table.columns if name not in matches.values()}
        found = [name for name, each in said.items() if each.just(Sense.ESTIMATE, Sense.EFFORT | Sense.TIME)]
        found = [name for name in found if bare(name) not in vocabulary("plans")["lines"]["likely"]]
        if len(found) == 1 and said[found[0]].unit in ("", history.unit):
            matches[own.name] = found[0]
    return matches


@lru_cache(maxsize=4096)
def _short_forms(name: str) -> tuple[str, str]:
    return same(bare(name)), same(bare(_UNIT.sub("", name)))


def _is_transposed(table: Table, wanted: list[str], matched: int) -> bool:
    if table.grid.names is not None or not table.columns or len(table.grid.rows) > MOST_COLUMNS:
        return False
    first = table.grid.columns[next(iter(table.columns.values()))]
    down = {same(first.text(row)) for row in range(len(first))}
    return len(down.intersection(map(same, wanted))) > max(matched, 1)


class WorkReader:
    """Reads the columns of a table of unfinished work in the terms of a history, and refuses what is open."""

    def __init__(self, table: Table, history: History, usual: dict[str, Floats]) -> None:
        """`usual` has the values that columns took in the history."""
        self.table, self.history, self.usual, self.values = table, history, usual, Values(table, usual)
        self.notices: list[Notice] = []

    def numbers(self, name: str, unit: str = "", is_work: bool = False) -> Floats:
        values = self.values.numbers(name, unit, work=is_work)
        for question in self.values.questions[name]:
            key = "new-projects.mend-decimal" if question.option == "decimal" else "new-projects.mend-cells"
            raise SeedeskError(say(key, cause=question.cause))
        return self.checked(name, values)

    def checked(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        found = (problem.notice for problem in cell_problems(self.table, name, values, Kind.NUMERIC))
        self.notices += [notice for notice in found if notice not in self.notices]
        return values

    @np.errstate(over="ignore")  # a cell may hold 1e308
    def work(self, name: str, unit: str = "") -> Floats:
        """In the history's unit, from that of the heading, a tracker's seconds, or else `unit`."""
        table, wanted = self.table, self.history.unit
        if wanted not in TIME_UNITS:
            return self.numbers(name, wanted, True)
        values = self.numbers(name, unit := table.headings[name].unit or unit or wanted, True)
        unit = table.headings[name].unit or tracked_unit(table, name, values) or unit
        usual, known = self.usual.get(name, values[:0]), values[values > 0]
        if unit in PER_HOUR and (usual > 0).any() and len(known) and not table.layout:
            # A history's own rows keep such a heading, though they are in hours by now.
            unit = unit if np.median(known) > np.median(usual[usual > 0]) * PER_HOUR[unit] ** 0.5 else wanted
        day = table.recipe.hours_per_day or HOURS_PER_DAY
        if unit not in PER_HOUR:
            return values * hours_in(unit, day) / hours_in(wanted, day)
        text = message("roles.notice.converted", column=name, unit=unit)
        self.notices.append(Notice("unit-converted", text, name))
        return values / PER_HOUR[unit] / hours_in(wanted, day)


class _Reader(WorkReader):
    def __init__(self, table: Table, history: History, matches: dict[str, str]) -> None:
        numeric = (column.name for column in history.numeric_inputs if column.name in matches)
        super().__init__(
            table, history, {matches[name]: history.records[name].to_numpy() for name in numeric}
        )
        self.matches = matches
        self.free = [name for name in table.columns if name not in matches.values()]
        free = {_short_forms(name.removesuffix("%").strip())[1]: name for name in self.free}
        lines = vocabulary("plans")["lines"].items()
        self.extras = {
            kind: free[word] for kind, words in lines for word in map(same, words[::-1]) if word in free
        }
        self.has_inputs = any(column.name in matches for column in history.inputs)
        if "likely" not in self.extras and self.has_inputs:  # as in an export of estimates
            self.extras = {kind: name for kind, name in self.extras.items() if kind not in ("low", "high")}

    @property
    def amounts(self) -> list[str]:
        """The table's columns of numeric drivers and of own hours."""
        return [*self.usual, *(self.extras[kind] for kind in ("effort", "likely") if kind in self.extras)]

    def extra(self, kind: str) -> NDArray[Any]:
        name, cells = self.extras[kind], self.table.cells[self.extras[kind]]
        if kind not in ("chance", "money"):
            return row_texts(cells) if kind == "group" else self.work(name)
        values = self.numbers(name)
        if kind == "money":
            return 1000 * values if _THOUSANDS.search(name) else values
        self._refuse(name, np.isnan(values) & (cells.forms > MARK), "new-projects.no-chance")
        signed = np.array(["%" in (text or "") for text in row_texts(cells)])
        return np.where(
            signed | (values < 1) | (np.nanmax(values, initial=0) <= _LEAST_PERCENT), values, values / 100
        )

    def spent(self, wanted: str) -> Floats:
        """A blank is nothing spent. Any other cell that is no amount is refused: it would look unstarted."""
        if (name := self.table.named(wanted)) is None:
            raise SeedeskError(
                say("new-projects.spent.no-column", column=wanted, columns=[*self.table.columns])
            )
        self.extras["spent"], filled = name, self.table.cells[name].forms > MARK
        self.usual.setdefault(name, self.history.records[self.history.effort].to_numpy())
        values = self.work(name)
        self._refuse(name, filled & ~(np.isfinite(values) & (values >= 0)), "new-projects.spent.no-amount")
        return np.nan_to_num(values)

    def _refuse(self, name: str, wrong: NDArray[np.bool_], key: str) -> None:
        if wrong.any():
            raise SeedeskError(say(key, **self.table.example(name, self.table.cells[name].codes[wrong][0])))

    def input(self, column: Column) -> NDArray[Any]:
        if (name := self.matches.get(column.name)) is None:
            return np.full(len(self.table.rows), np.nan if column.kind == Kind.NUMERIC else None)
        if column.kind != Kind.NUMERIC:
            return self.checked(name, self._levels(name, column))
        is_work = column.role == Role.OWN_ESTIMATE or self.table.layout.is_time(name)
        values = self.work(name) if is_work else self.numbers(name, heading(column.name).unit)
        if (self.usual[name] < 0).any():
            return values
        for code in set(NEGATIVE_CODES).intersection(values[values < 0].tolist()):
            rows = rows_named(self.table.ids[values == code].tolist())
            text = message("new-projects.missing-code", column=name, code=code, rows=rows)
            self.notices.append(Notice("missing-code", text, name))
        return np.where(np.isin(values, NEGATIVE_CODES), np.nan, values)

    def unmatched(self) -> Iterator[Notice]:
        absent = [column for column in self.history.inputs if column.name not in self.matches]
        # People often have no figure of their own yet, which is why they ask, and no group.
        lacking = [column.name for column in absent if column.role == Role.DRIVER]
        if lacking and self.has_inputs:
            text = message("new-projects.missing-columns", columns=lacking, count=len(lacking))
            yield Notice("missing-columns", text, lacking[0])
        used = {*self.matches.values(), *self.extras.values()}
        if self._name_column and names_things(self.table.headings[self._name_column]):
            used.add(self._name_column)
        if extra := [name for name in self.table.columns if name not in used]:
            text = message("new-projects.unknown-columns", columns=extra, count=len(extra))
            for name in extra[:12]:
                for meant in get_close_matches(name, [column.name for column in absent], 1, 0.7):
                    text = message("new-projects.resembles", text=text, column=name, meant=meant)
            yield Notice("unknown-columns", text, extra[0])

    def names(self, by_position: bool) -> list[str]:
        blanks = map(row_name, (self.table.ids - by_position).tolist())
        if not (cells := self.table.cells.get(self._name_column or "")):
            return list(blanks)
        return list(map(partial(project_name, items=self.history.items), row_texts(cells), blanks))

    def as_given(self, inputs: dict[str, NDArray[Any]]) -> pd.DataFrame:
        """Numbers and dates as such where every cell is one beyond doubt, and otherwise as written."""
        read = {self.matches[name]: values for name, values in inputs.items() if name in self.matches}
        data = {}
        for name, cells in self.table.cells.items():
            written, kind = row_texts(cells), broad_kind(cells, self.table.headings[name])
            values = read.get(name)
            if values is None and kind != Kind.TEXT and name != self._name_column:
                values = self.values.dates(name) if kind == Kind.DATE else self.values.numbers(name)
                padded = any(text[:1] == "0" and text[1:2].isdecimal() for text in written if text)
                if self.values.questions[name] or cells.tally[QUANTITY] or (padded and kind == Kind.NUMERIC):
                    values = None
            if values is None or values.dtype == object or (pd.isna(values) & (cells.forms >= TEXT)).any():
                values = written
            data[name] = values
        return typed_frame(data, pd.RangeIndex(len(self.table.rows)))

    @cached_property
    def _name_column(self) -> str | None:
        named = self.history.with_role(Role.NAME)
        if named and named.name in self.matches:
            return self.matches[named.name]
        said, cells = self.table.headings, self.table.cells
        naming = {name for name in said if said[name].has(NAMING | Sense.TITLE)} - {*self.extras.values()}
        free = [name for name in self.free if name == next(iter(said)) or name in naming]
        kinds = [(name, broad_kind(cells[name], said[name])) for name in free]
        # Lines of different groups can share a name, as rows of a history cannot.
        repeated = (name for name, kind in kinds if name in naming and kind not in (Kind.NUMERIC, Kind.DATE))
        return guess_name(self.table, kinds, None) or next(repeated, None)

    def _levels(self, name: str, column: Column) -> NDArray[np.object_]:
        labels = Labels.of(self.table.cells[name]).matched(column.levels, column.kind, column.multi_valued)
        if column.kind != Kind.ORDINAL:
            return labels.unticked(column.levels).cells
        nearest = nearest_levels(column.levels, labels)
        for value, level in nearest.items():
            text = message("new-projects.nearest-level", column=column.name, value=value, level=level)
            self.notices.append(Notice("nearest-level", text, column.name))
        gaps = {value: None for value in labels.counts if value not in column.levels and is_mark(value)}
        read: dict[Any, str | None] = {**gaps, **nearest}
        return replace(labels, names=[read.get(cell, cell) for cell in labels.names]).cells
