"""An import under way: everything that is read and guessed so far, and what is still open."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import Message
from seedesk.common.progress import Progress, unwatched
from seedesk.common.words import listing
from seedesk.history.columns import Column, Items, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.checks import data_problems
from seedesk.importing.columns.kinds import Typed, broad_kind, number_kind, text_kind, with_levels
from seedesk.importing.columns.levels import Labels, texts
from seedesk.importing.columns.values import IN_HOURS, Values
from seedesk.importing.grids.cells import ERROR, NUMBER, QUANTITY
from seedesk.importing.problems import Problem, cell_problems, left_out_problems
from seedesk.importing.questions import Question
from seedesk.importing.recipe import AMOUNT_ROLES, ColumnChoice
from seedesk.importing.roles.effort import ask_again, guess_effort, is_estimate_of_effort
from seedesk.importing.roles.guessing import Roles, Verdict
from seedesk.importing.roles.identifiers import guess_name, repeated_rows
from seedesk.importing.roles.trackers import in_milliseconds, in_tracker_seconds
from seedesk.importing.tables.table import REPEAT, Table
from seedesk.importing.tables.unit_column import unit_column
from seedesk.importing.text.vocabulary import Sense

_NO_CHOICE = ColumnChoice()
_EXPECTED = {Kind.NUMERIC: "a number", Kind.DATE: "a date", Kind.ORDINAL: "one of its levels"}


@dataclass(frozen=True)
class Doubt:
    """A column that would decide the estimate, and is left out until the user says that it is known early."""

    column: str
    stake: Message
    """What hangs on the answer."""


@dataclass(frozen=True, eq=False)
class Draft:
    sheet: str
    table: Table
    columns: list[Column]
    records: pd.DataFrame
    unit: str
    """Of the effort in `records`."""
    read_as: str
    """What the effort's cells were taken to count, before seconds and minutes became hours."""
    questions: list[Question]
    problems: list[Problem]
    doubts: tuple[Doubt, ...] = ()
    items: Items = Items.PROJECTS

    @cached_property
    def history(self) -> History:
        """Only where an effort column is chosen."""
        return History(self.records, self.columns, self.unit, notices=self.notices, items=self.items)

    @property
    def effort(self) -> str | None:
        return next((column.name for column in self.columns if column.role == Role.EFFORT), None)

    @property
    def notices(self) -> list[Notice]:
        return [problem.notice for problem in self.problems]


@np.errstate(over="ignore", invalid="ignore")  # a cell may hold 1e308
def draft_table(table: Table, progress: Progress = unwatched, *, as_is: bool = False) -> Draft:
    """With `as_is`, the rows are a history's own: none is a repeat, and no cell has an address."""
    reader = _Reader(table)
    if not as_is and len(repeats := reader.repeats()):
        reader = _Reader(table.without(repeats, REPEAT), reader.given)
    return reader.draft(progress, addresses=not as_is)


class _Reader:
    def __init__(self, table: Table, given: dict[str, Verdict] | None = None) -> None:
        self.table, self.recipe, self.values = table, table.recipe, Values(table)
        self.choices = _choices(table)
        chosen = {name: (choice.role, choice.reason) for name, choice in self.choices.items() if choice.role}
        self.given: dict[str, Verdict] = given or _helper_columns(table) | chosen
        self.broad = {name: self._broad_kind(name) for name in table.columns}
        self.numbers = {
            name: self.values.numbers(name) for name, kind in self.broad.items() if kind == Kind.NUMERIC
        }
        self.open_effort: Question | None = None
        if not self._with_role(Role.EFFORT):
            gone = [name for name, choice in self.recipe.columns.items() if choice.role == Role.EFFORT]
            free = {
                name: values
                for name, values in self.numbers.items()
                if name not in self.given and self._chosen_kind(name) in (None, Kind.NUMERIC)
            }
            guess = ask_again(gone[0], self.numbers) if gone else guess_effort(table, free)
            if isinstance(guess, Question):
                self.open_effort = guess
            else:
                self.given[guess[0]] = (Role.EFFORT, guess[1])
        self.effort = self._with_role(Role.EFFORT)
        if not self._with_role(Role.NAME):
            free_kinds = [(name, kind) for name, kind in self.broad.items() if name not in self.given]
            if name := guess_name(table, free_kinds, self.numbers[self.effort] if self.effort else None):
                self.given[name] = (Role.NAME, "It tells the projects apart.")

    def repeats(self) -> NDArray[np.intp]:
        name = self._with_role(Role.NAME)
        if not name or not self.effort:
            return np.empty(0, dtype=np.intp)
        rows = repeated_rows(self.table.cells[name], self.numbers[self.effort])
        return rows[~np.isin(self.table.rows[rows], self.table.grid.find(self.recipe.keep_rows))]

    def draft(self, progress: Progress, addresses: bool) -> Draft:
        table, typed, data = self.table, {}, {}
        read_as = self._read_effort()
        self._read_estimates(read_as)
        for step, name in enumerate(table.columns):
            progress(0.7 * step / len(table.columns))
            typed[name] = self._typed(name)
            data[name] = self._data(name, typed[name])
            # Nothing is asked about a column that the user has set aside, so it stays as it was written.
            if self.values.questions.get(name) and self.choices.get(name, _NO_CHOICE).role == Role.IGNORED:
                typed[name] = Typed(Kind.TEXT)
                data[name] = self._data(name, typed[name])
        roles = Roles(table, typed, data, self.numbers, self.given)
        roles.guess(read_as)
        progress(0.85)
        data |= self._in_effort_unit(read_as)
        unit = "hours" if read_as in IN_HOURS else read_as
        if unit and (units := unit_column(table.cells)):  # or an export would be converted a second time
            typed[units], data[units] = Typed(Kind.TEXT), np.full(len(table.rows), unit, dtype=object)
        columns = [
            Column(
                name,
                its.kind,
                self.given[name][0],
                its.levels,
                its.multi_valued,
                self.given[name][1],
                part_set=self.choices.get(name, _NO_CHOICE).part_set,
            )
            for name, its in typed.items()
        ]
        labelled = {name: its.labels.array for name, its in typed.items() if its.labels}
        records = typed_frame(data | labelled, pd.Index(table.ids))
        problems = [
            problem
            for column in columns
            for problem in self._cell_problems(column, typed[column.name], data[column.name])
        ]
        for name, why in roles.doubts.items():
            message = f"{name} is a driver. {why} If so, estimates will look better than they are."
            problems.append(Problem(Notice("hindsight-driver", message, name)))
        if self.effort:
            letters = {name: table.letter(name) for name in table.columns} if addresses else None
            problems += data_problems(History(records, columns, unit), letters, data)
        problems += [*left_out_problems(table), *self._role_problems(columns, read_as)]
        return Draft(
            "",
            table,
            columns,
            records,
            unit,
            read_as,
            self._questions(),
            problems,
            items=self.recipe.items or Items.PROJECTS,
        )

    def _with_role(self, role: Role) -> str | None:
        return next((name for name, (its, _) in self.given.items() if its == role), None)

    def _role(self, name: str) -> Role | None:
        return self.given[name][0] if name in self.given else None

    def _chosen_kind(self, name: str) -> Kind | None:
        return self.choices.get(name, _NO_CHOICE).kind

    def _broad_kind(self, name: str) -> Kind:
        kind, role = self._chosen_kind(name), self._role(name)
        if role in AMOUNT_ROLES or kind == Kind.NUMERIC:
            return Kind.NUMERIC
        broad = broad_kind(self.table.cells[name], self.table.headings[name])
        return Kind.DATE if kind == Kind.DATE or (role == Role.DATE and broad == Kind.TEXT) else broad

    def _typed(self, name: str) -> Typed:
        cells, said, role = self.table.cells[name], self.table.headings[name], self._role(name)
        choice, declared = self.choices.get(name, _NO_CHOICE), self.table.grid.declared.get(name, _NO_CHOICE)
        kind, guess, broad = choice.kind, "", self.broad[name]
        if role in AMOUNT_ROLES:
            return Typed(Kind.NUMERIC)
        if role == Role.DRIVER and (kind == Kind.TEXT or (kind or broad) == Kind.DATE):
            raise SeedeskError(f"{name} holds dates or free text, which cannot drive an estimate.")
        if role in (Role.GROUP, Role.STATUS):
            kind = Kind.CATEGORICAL
        elif kind is None and role in (Role.NAME, Role.TITLE):
            kind = Kind.TEXT
        elif kind is None and role in (Role.DATE, Role.START):
            kind = broad
        elif kind is None and declared.levels:
            kind, choice = Kind.ORDINAL, declared
        elif kind is None and broad == Kind.NUMERIC:
            kind, guess = number_kind(self.numbers[name], name, said)
            if declared.kind and not (kind == Kind.ORDINAL and said.has(Sense.RATING)):
                kind, guess = declared.kind, ""
        elif kind is None and broad == Kind.TEXT:
            guessed = text_kind(cells, said, choice)
            if guessed.kind != Kind.TEXT or role != Role.DRIVER:
                return guessed
            kind = Kind.CATEGORICAL
        if kind in (Kind.CATEGORICAL, Kind.ORDINAL):
            self.values.questions.pop(name, None)
            return replace(with_levels(Labels.of(cells), kind, choice), guess=guess)
        return Typed(kind or broad)

    def _data(self, name: str, typed: Typed) -> NDArray[Any]:
        if typed.labels:
            return typed.labels.cells
        if typed.kind == Kind.TEXT:
            self.values.questions.pop(name, None)
            return texts(self.table.cells[name])[self.table.cells[name].codes]
        return self.values.dates(name) if typed.kind == Kind.DATE else self.numbers[name]

    def _read_effort(self) -> str:
        """Reads it again, now that it is known to be work, and gives the unit of its numbers."""
        name, chosen = self.effort, self.recipe.unit
        if name is None:
            return chosen or ""
        if self.table.cells[name].tally[QUANTITY]:
            self.numbers[name] = self.values.numbers(name, chosen or "", work=True)
        if chosen is not None:
            return chosen
        tracked = "seconds" if in_tracker_seconds(self.table, name, self.numbers[name]) else ""
        return self.values.units.get(name) or self.table.headings[name].unit or tracked

    def _read_estimates(self, read_as: str) -> None:
        """Where their cells name units, in the unit of the effort."""
        for name in self.numbers:
            own = name == self._with_role(Role.OWN_ESTIMATE)
            if self.table.cells[name].tally[QUANTITY] and (
                own or is_estimate_of_effort(self.table.headings[name])
            ):
                self.numbers[name] = self.values.numbers(name, read_as, work=True)

    def _in_effort_unit(self, read_as: str) -> dict[str, Floats]:
        """The columns that change so as to count what the effort counts."""
        own, changed = self._with_role(Role.OWN_ESTIMATE), {}
        if read_as in ("seconds", "minutes"):
            for name, values in self.numbers.items():
                same_unit = name == own and self.table.headings[name].unit in ("", read_as)
                if (
                    name == self.effort
                    or same_unit
                    or (read_as == "seconds" and in_tracker_seconds(self.table, name, values))
                ):
                    changed[name] = values / round(1 / IN_HOURS[read_as])
        return changed

    def _cell_problems(self, column: Column, typed: Typed, values: NDArray[Any]) -> list[Problem]:
        tally = self.table.cells[column.name].tally
        whole = tally[NUMBER] == len(values) and values.dtype == float and not np.isnan(values).any()
        if whole or (column.kind not in _EXPECTED and not tally[ERROR]):
            return []
        if column.role in (Role.IGNORED, Role.AFTERWARDS) and self.choices.get(column.name, _NO_CHOICE).role:
            return []
        gaps = typed.labels.gaps if typed.labels else pd.isna(values)
        return cell_problems(self.table, column.name, gaps, _EXPECTED.get(column.kind, ""))

    def _role_problems(self, columns: list[Column], read_as: str) -> list[Problem]:
        notices = [
            Notice("known-afterwards", f"{column.name} is no driver. {column.reason}", column.name)
            for column in columns
            if column.role == Role.AFTERWARDS and not self.choices.get(column.name, _NO_CHOICE).role
        ]
        if self.effort and read_as in ("seconds", "minutes"):
            message = f"{self.effort} was read as {read_as} and is shown in hours."
            notices.append(Notice("unit-converted", message, self.effort))
        for name, unit in self.values.units.items():
            bare = self.table.cells[name].tally[NUMBER] and not self.table.headings[name].unit
            if bare and self.given[name][0] != Role.IGNORED:
                message = f"Some cells of {name} name no unit. They were read as {unit}."
                notices.append(Notice("unit-assumed", message, name))
        if self.effort and not any(column.is_input for column in columns):
            message = "No column drives the estimate, so every project will get the same one. Add a size."
            notices.append(Notice("no-drivers", message))
        return [Problem(notice) for notice in notices]

    def _questions(self) -> list[Question]:
        """One for each option."""
        asked = [question for questions in self.values.questions.values() for question in questions]
        first = {question.option: question for question in reversed(asked)}
        return [*reversed(first.values()), *([self.open_effort] if self.open_effort else [])]


def typed_frame(data: dict[str, Any], index: pd.Index) -> pd.DataFrame:
    """With text columns of dtype `str`."""
    if data and all(values.dtype == float for values in data.values()):
        return pd.DataFrame(np.array(list(data.values())).T, index, list(data), copy=False)
    columns = {
        name: pd.array(cells, "str") if cells.dtype == object else cells.copy()
        for name, cells in data.items()
    }
    return pd.DataFrame(columns, index, copy=False)


def _helper_columns(table: Table) -> dict[str, Verdict]:
    """Those that only serve another column."""
    reasons = {name: f"It only repeats {name} Text, in milliseconds." for name in in_milliseconds(table)}
    if units := unit_column(table.cells):
        reasons[units] = "It gives the unit of the effort."
    return {name: (Role.IGNORED, reason) for name, reason in reasons.items()}


def _choices(table: Table) -> dict[str, ColumnChoice]:
    """Under the table's own spelling of each name."""
    choices = {}
    for name, choice in table.recipe.columns.items():
        if found := table.named(name):
            choices[found] = choice
        elif not table.recipe.replayed:
            raise SeedeskError(
                f"There is no column named “{name}”. The columns are {listing(table.columns, 30)}."
            )
    return choices
