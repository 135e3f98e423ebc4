"""A table's columns as typed values, under the kinds and roles that are chosen or guessed."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.history.columns import Kind, Role
from seedesk.history.drivers import Floats
from seedesk.importing.checks import missing_code
from seedesk.importing.columns.kinds import Typed, broad_kind, number_kind, text_kind, with_levels
from seedesk.importing.columns.levels import Labels, texts
from seedesk.importing.columns.values import Values
from seedesk.importing.grids.cells import QUANTITY
from seedesk.importing.layouts import layout_of
from seedesk.importing.recipe import AMOUNT_ROLES, ColumnChoice, Mend
from seedesk.importing.roles.effort import is_estimate_of_effort, unit_of_estimate
from seedesk.importing.roles.facts import INPUTS, Verdicts
from seedesk.importing.roles.identifiers import holds_codes
from seedesk.importing.roles.units import currency_of, tracked_unit
from seedesk.importing.tables.mends import mended
from seedesk.importing.tables.table import Table
from seedesk.importing.text.vocabulary import Sense


class ColumnReader:
    def __init__(self, table: Table) -> None:
        self.table, self.values, self.layout = table, Values(table), layout_of(table.columns)
        self.choices = dict.fromkeys(table.columns, ColumnChoice()) | _choices(table)
        self.broad = {name: self._broad_kind(name) for name in table.columns}
        self.numbers = {
            name: self.values.numbers(name) for name in self.broad if self.broad[name] == Kind.NUMERIC
        }
        """Bare amounts of time are in the file's own unit."""

    def read_work(self, effort: str | None, own: str | None) -> tuple[str, dict[str, Floats]]:
        """What the effort's numbers count, and all numbers, with cells such as `3d 4h` in that unit."""
        unit, numbers, headings = self.table.recipe.unit, dict(self.numbers), self.table.headings
        timed = [name for name in numbers if self.table.cells[name].tally[QUANTITY]]
        if effort and effort in timed:
            numbers[effort] = self.values.numbers(effort, unit or "", work=True)
        if effort and unit is None:
            unit = self.values.units.get(effort) or headings[effort].unit
            if headings[effort].has(Sense.COST):
                unit = currency_of(self.table, effort) or unit
            unit = unit or tracked_unit(self.table, effort, numbers[effort], self.layout)
            unit = unit or unit_of_estimate(self.table, numbers, effort)
        for name in timed:
            if name != effort and (name == own or is_estimate_of_effort(headings[name])):
                numbers[name] = self.values.numbers(name, unit or "", work=True)
        return unit or "", numbers

    def missing_codes(self, settled: Verdicts) -> dict[str, int]:
        """Such as -1 among sizes, by column."""
        measures = (*INPUTS, Role.DATE, Role.DURATION)
        names = [name for name in self.numbers if name not in settled or settled[name].role in measures]
        names = [name for name in names if not self.choices[name].keep_codes]
        return {name: code for name in names if (code := missing_code(self.numbers[name]))}

    def typed(self, name: str, role: Role | None, numbers: Floats | None, code: int | None) -> Typed:
        cells, said, choice = self.table.cells[name], self.table.headings[name], self.choices[name]
        declared = self.table.grid.declared.get(name, ColumnChoice())
        kind = Kind.CATEGORICAL if role in (Role.GROUP, Role.STATUS) else choice.kind
        guess, broad = None, self.broad[name]
        if role in AMOUNT_ROLES:
            return Typed(Kind.NUMERIC)
        if role == Role.DRIVER and (kind == Kind.TEXT or (kind or broad) == Kind.DATE):
            raise SeedeskError(say("roles.ask.no-driver", column=name))
        if kind is None and role in (Role.NAME, Role.TITLE):
            kind = Kind.TEXT
        elif kind is None and role in (Role.DATE, Role.START):
            kind = broad
        elif kind is None and declared.levels:
            kind, choice = Kind.ORDINAL, declared
        elif kind is None and numbers is not None:
            if holds_codes(numbers, said, listed=bool(self.layout and self.layout.use(name) == "group")):
                kind, guess = Kind.CATEGORICAL, message("roles.code")
            else:
                kind, guess = number_kind(numbers, name, said)
            if declared.kind and not (kind == Kind.ORDINAL and said.has(Sense.RATING)):
                kind, guess = declared.kind, None
        elif kind is None and broad == Kind.TEXT:
            guessed = text_kind(cells, said, choice)
            if guessed.kind != Kind.TEXT or role != Role.DRIVER:
                return guessed
            kind = Kind.CATEGORICAL
        if kind in (Kind.CATEGORICAL, Kind.ORDINAL):
            cells = mended(cells, Mend(name, str(code), ""), None) if code else cells
            choice = replace(choice, multi_valued=False) if role == Role.STATUS else choice
            return replace(with_levels(Labels.of(cells), kind, choice), guess=guess)
        return Typed(kind or broad)

    def data(self, name: str, typed: Typed, numbers: Floats | None) -> NDArray[Any]:
        if typed.kind == Kind.DATE:
            return self.values.dates(name)
        if typed.kind == Kind.NUMERIC and numbers is not None:
            return numbers
        self.values.questions.pop(name, None)  # how it would read as numbers no longer matters
        cells = self.table.cells[name]
        return typed.labels.cells if typed.labels else texts(cells)[cells.codes]

    def _broad_kind(self, name: str) -> Kind:
        kind, role = self.choices[name].kind, self.choices[name].role
        if role in AMOUNT_ROLES or kind == Kind.NUMERIC:
            return Kind.NUMERIC
        broad = broad_kind(self.table.cells[name], self.table.headings[name])
        dated = kind == Kind.DATE or (role in (Role.DATE, Role.START) and broad == Kind.TEXT)
        return Kind.DATE if dated else broad


def without_code(numbers: Floats, code: int | None) -> Floats:
    return np.where(numbers == code, np.nan, numbers) if code else numbers


def _choices(table: Table) -> dict[str, ColumnChoice]:
    """Under the table's own spelling of each name."""
    choices = {}
    for name, choice in table.recipe.columns.items():
        if found := table.named(name):
            choices[found] = choice
        elif not table.recipe.replayed:
            raise SeedeskError(say("roles.ask.no-such-column", column=name, columns=list(table.columns)))
    return choices
