"""A table's columns as typed values, and the verdict on each so far. Every step of guessing adds to it."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import are_years
from seedesk.common.messages import Message, say
from seedesk.history.columns import Items, Kind, Role
from seedesk.importing.columns.kinds import QUANTITIES, Typed, broad_kind, number_kind, text_kind, with_levels
from seedesk.importing.columns.levels import Labels, row_texts
from seedesk.importing.columns.values import Values
from seedesk.importing.recipe import AMOUNT_ROLES, ColumnChoice, Mend
from seedesk.importing.tables.table import Table, mended
from seedesk.text.senses import Sense

INPUTS = (Role.DRIVER, Role.OWN_ESTIMATE, Role.GROUP)
PLANNED, WHEN = Sense.ESTIMATE | Sense.PERIOD, Sense.START | Sense.END | Sense.DATE | Sense.YEAR


class Verdict(NamedTuple):
    role: Role
    reason: Message | None = None


class Facts:
    def __init__(self, table: Table) -> None:
        self.table, self.headings, self.layout = table, table.headings, table.layout
        self.choices = dict.fromkeys(table.columns, ColumnChoice())
        for name, choice in table.recipe.columns.items():
            if found := table.named(name):
                self.choices[found] = choice
            elif not table.recipe.replayed:
                raise SeedeskError(say("roles.ask.no-such-column", column=name, columns=[*table.columns]))
        self.values, self.broad = Values(table), {name: self._broad_kind(name) for name in table.columns}
        numeric = [name for name, kind in self.broad.items() if kind == Kind.NUMERIC]
        self.numbers = {name: self.values.numbers(name) for name in numeric}
        """Of every column that holds numbers, whatever kind it is given."""
        self.verdicts: dict[str, Verdict] = {}
        self.typed: dict[str, Typed] = {}
        self.data: dict[str, NDArray[Any]] = {}
        self.unit, self.items = "", Items.PROJECTS
        self.effort = np.full(len(table.rows), np.nan)
        """In `unit`. Once the stages are known, only finished work has one."""

    def role(self, name: str) -> Role | None:
        return self.verdicts[name].role if name in self.verdicts else None

    def with_role(self, role: Role) -> str | None:
        return next(iter(self.among(role)), None)

    def among(self, *roles: Role) -> list[str]:
        return [name for name, verdict in self.verdicts.items() if verdict.role in roles]

    def free(self, kind: Kind | None = None) -> list[str]:
        """The columns that have no verdict yet."""
        free = [name for name in self.broad if name not in self.verdicts]
        return [name for name in free if self.typed[name].kind == kind] if kind else free

    def judge(self, name: str | None, role: Role, reason: Message) -> None:
        """The first verdict on a column stands, and so does the first holder of a role that has only one."""
        if name and (role in (Role.AFTERWARDS, Role.IGNORED) or not self.among(role)):
            self.verdicts.setdefault(name, Verdict(role, reason))

    def is_end(self, name: str) -> bool:
        return self.layout.use(name) == "end" or self.headings[name].has(Sense.END, but=PLANNED | Sense.START)

    def holds_years(self, name: str) -> bool:
        said, known = self.headings[name], self.known(name)
        if said.about_effort or said.has(QUANTITIES | Sense.DURATION) or not len(known) or (known % 1).any():
            return False
        in_range = are_years(known.min(), known.max())
        return said.has(Sense.YEAR) or (in_range and (said.has(WHEN) or len(known) >= 5))

    def known(self, name: str) -> NDArray[np.float64]:
        """The numbers in a column's first rows."""
        values = self.numbers.get(name, np.empty(0))[:1000]
        return values[~np.isnan(values)]

    def read(self, name: str, code: int | None = None, *, as_text: bool = False) -> None:
        """Gives a column its kind and its data, with gaps where it holds the `code` for “not known”."""
        if code:
            self.numbers[name] = np.where(self.numbers[name] == code, np.nan, self.numbers[name])
        typed = self.typed[name] = Typed(Kind.TEXT) if as_text else self._typed(name, code)
        if typed.kind == Kind.DATE:
            self.data[name] = self.values.dates(name)
        elif typed.kind == Kind.NUMERIC:
            self.data[name] = self.numbers[name]
        else:
            self.values.questions.pop(name, None)  # how it would read as numbers no longer matters
            self.data[name] = typed.labels.cells if typed.labels else row_texts(self.table.cells[name])

    def _typed(self, name: str, code: int | None) -> Typed:
        cells, said, choice = self.table.cells[name], self.headings[name], self.choices[name]
        role, broad, guess = self.role(name), self.broad[name], None
        declared = self.table.grid.declared.get(name, ColumnChoice())
        kind = Kind.CATEGORICAL if role in (Role.GROUP, Role.STATUS) else choice.kind
        if role == Role.DRIVER and (kind == Kind.TEXT or (kind or broad) == Kind.DATE):
            raise SeedeskError(say("roles.ask.no-driver", column=name))
        if role in AMOUNT_ROLES or (kind is None and role in (Role.DATE, Role.START)):
            return Typed(broad)
        if kind is None and role in (Role.NAME, Role.TITLE):
            return Typed(Kind.TEXT)
        if kind is None and declared.levels:
            kind, choice = Kind.ORDINAL, declared
        elif kind is None and name in self.numbers:
            kind, guess = number_kind(self.numbers[name], name, said, self.layout.use(name) == "group")
            kind, guess = (declared.kind, None) if declared.kind else (kind, guess)
        elif kind is None and broad == Kind.TEXT:
            guessed = text_kind(cells, said, choice)
            if guessed.kind != Kind.TEXT or role != Role.DRIVER:
                return guessed
            kind = Kind.CATEGORICAL
        if kind not in (Kind.CATEGORICAL, Kind.ORDINAL):
            return Typed(kind or broad)
        cells = mended(cells, Mend(name, str(code), ""), None) if code else cells
        choice = replace(choice, multi_valued=False) if role == Role.STATUS else choice
        return replace(with_levels(Labels.of(cells), kind, choice), guess=guess)

    def _broad_kind(self, name: str) -> Kind:
        kind, role = self.choices[name].kind, self.choices[name].role
        if role in AMOUNT_ROLES or kind == Kind.NUMERIC:
            return Kind.NUMERIC
        broad = broad_kind(self.table.cells[name], self.headings[name])
        dated = kind == Kind.DATE or (role in (Role.DATE, Role.START) and broad == Kind.TEXT)
        return Kind.DATE if dated else broad
