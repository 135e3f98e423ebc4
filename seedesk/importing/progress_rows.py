"""Reading how far work has come: from a typed sheet, a tracker's export or a time log."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.common.units import HOURS_PER_DAY, TIME_UNITS, hours_in
from seedesk.history.columns import Kind, Role, Stage
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.columns.levels import texts
from seedesk.importing.columns.values import Values
from seedesk.importing.grids.cells import DATE, QUANTITY
from seedesk.importing.new_projects import table_of_work
from seedesk.importing.problems import cell_problems
from seedesk.importing.recipe import Recipe
from seedesk.importing.roles.status import stage_named
from seedesk.importing.roles.units import PER_HOUR, tracked_unit
from seedesk.importing.sources import Source
from seedesk.importing.tables.table import Table
from seedesk.importing.text.headings import Sense
from seedesk.importing.text.numerals import CURRENCY
from seedesk.importing.text.ratings import answer
from seedesk.importing.text.spelling import bare, same
from seedesk.importing.text.vocabulary import vocabulary

_MARKS = re.compile(r"\(.*\)|[%?]")
_ENDED = Stage.FINISHED, Stage.CANCELLED


@dataclass(frozen=True)
class ProgressRows:
    rows: pd.DataFrame
    """`name`, `title`, `spent`, `finished` (1 or 0), `dropped`, `done`, `left`, `created` and `ended`,
    with a gap for what is not said. Efforts are in the history's unit."""
    groups: pd.DataFrame
    """The columns that say which project, epic or release a row belongs to."""
    is_log: bool
    """Whether a row is one booking, made on the day `created`."""
    notices: list[Notice]
    table: Table
    """What they were read from, which may have their drivers too."""


def read_progress(
    source: Source, history: History, recipe: Recipe, count_known: Callable[[Iterable[str]], int]
) -> ProgressRows:
    """The names are in the column for whose texts `count_known` gives most."""
    recipe = recipe.for_other_cells()
    recipe = replace(recipe, hours_per_day=recipe.hours_per_day or HOURS_PER_DAY)
    table, _ = table_of_work(source, recipe, [column.name for column in history.inputs])
    reader = _Reader(table, history)
    amounts = {kind: reader.listed(kind) for kind in ("left", "done")} | {"spent": reader.spent_column()}
    known = {
        name: count_known(filter(None, texts(cells)))
        for name, cells in table.cells.items()
        if name not in amounts.values()
    }
    if not any(known.values()):
        raise SeedeskError(say("updates.no-match"))
    # A key goes before a title that matches as well, since titles get reworded.
    name = max(known, key=lambda each: (known[each], each == reader.column(Role.NAME, "name")))
    title, finished = reader.column(Role.TITLE, "title"), reader.finished(amounts["done"])
    names = reader.texts(name)
    dated = reader.column(None, "created", Sense.CREATED | Sense.DATE)
    is_log = bool(table.layout.rows == "entries" or (dated and pd.Series(names).dropna().duplicated().any()))
    created = dated if is_log else reader.column(None, "created", Sense.CREATED)
    spent = reader.efforts(amounts["spent"])
    rows = {
        "name": names,
        "title": reader.texts(title if title != name else None),
        "spent": spent,
        "finished": finished,
        # A tracker writes 0 for no hours, so there only a status says that work was dropped.
        "dropped": reader.cancelled() | ((spent == 0) & (not table.layout)),
        "done": reader.shares(amounts["done"]),
        "left": reader.left(amounts["left"], amounts["spent"]),
        "created": reader.dates(created),
        "ended": reader.dates(reader.column(Role.DATE, "end")),
    }
    if all(pd.isna(rows[kind]).all() for kind in ("spent", "finished", "done", "left")):
        raise SeedeskError(say("updates.no-figures"))
    # Where a log's projects are the lines, its other projects are other jobs.
    groups = {each: reader.texts(each) for each in reader.group_columns() if each != name or is_log}
    used = [each for each in table.columns if each in (*amounts.values(), *reader.statuses)]
    notices = [*reader.notices, Notice("columns-read", message("updates.columns-read", columns=used))]
    index = pd.RangeIndex(len(names))
    return ProgressRows(pd.DataFrame(rows), pd.DataFrame(groups, index), is_log, notices, table)


class _Reader:
    def __init__(self, table: Table, history: History) -> None:
        self._table, self._history, self._values = table, history, Values(table)
        self._gaps = np.full(len(table.rows), np.nan)
        self.notices: list[Notice] = []
        self.statuses: list[str] = []
        """The column that said what is finished, if any."""

    def column(self, role: Role | None, use: str, sense: int = 0) -> str | None:
        """The one named as in the history, or as in the tracker's layout, or else with this sense."""
        table, own = self._table, self._history.with_role(role) if role else None
        sensed = [name for name, said in table.headings.items() if sense and said.has(sense)]
        found = [own and table.named(own.name), *table.layout.with_use(use, table.columns), *sensed]
        return next((name for name in found if name), None)

    def listed(self, kind: str) -> str | None:
        words = set(map(same, vocabulary("plans")["updates"][kind]))
        fitting = (name for name in self._table.columns if same(_MARKS.sub("", bare(name))) in words)
        return next((name for name in fitting if not self._is_money(name)), None)

    def _is_money(self, name: str) -> bool:
        return self._history.unit in TIME_UNITS and bool(CURRENCY.search(name.upper()))

    def spent_column(self) -> str | None:
        others = {self.listed("left"), *(each.name for each in self._history.inputs)}
        ranks = {
            name: (said.has(Sense.SPENT | Sense.ACTUAL), said.about_effort)
            for name, said in self._table.headings.items()
            if (
                said.about_effort
                or said.just(Sense.ACTUAL | Sense.SPENT)
                or (said.has(Sense.DURATION) and said.unit in ("", "hours"))
            )
            and not said.has(Sense.ESTIMATE)
            and same(_MARKS.sub("", bare(name))) not in map(same, vocabulary("plans")["lines"]["effort"])
            and name not in others
            and not self._is_money(name)
        }
        guessed = max(ranks, key=ranks.__getitem__, default=None)
        return self.listed("spent") or self.column(Role.EFFORT, "effort") or guessed

    def group_columns(self) -> list[str]:
        table, own = self._table, self.column(Role.GROUP, "group")
        return [
            name
            for name, said in table.headings.items()
            if name == own
            or bare(name) in vocabulary("plans")["lines"]["group"]
            or table.layout.use(name) in ("group", "project")
            or (said.just(Sense.PROJECT | Sense.GROUP, Sense.NAME | Sense.CODE) and not said.has(Sense.TASK))
        ]

    def texts(self, name: str | None) -> NDArray[np.object_]:
        cells = self._table.cells.get(name or "")
        return texts(cells)[cells.codes] if cells else np.full(len(self._gaps), None)

    def dates(self, name: str | None) -> NDArray[np.datetime64]:
        return self._values.dates(name) if name else self._gaps.astype("datetime64[us]")

    def efforts(self, name: str | None, like: str | None = None) -> Floats:
        """A column that states no unit has that of the column `like`."""
        table, wanted = self._table, self._history.unit
        if name is None or wanted not in TIME_UNITS:
            return self._numbers(name)
        written = table.cells[name].tally[QUANTITY] or table.layout
        unit = (
            table.headings[name].unit or table.headings[like or name].unit or ("hours" if written else wanted)
        )
        values = self._numbers(name, unit)
        unit, day = tracked_unit(table, name, values) or unit, table.recipe.hours_per_day or HOURS_PER_DAY
        return (
            values * (1 / PER_HOUR[unit] if unit in PER_HOUR else hours_in(unit, day)) / hours_in(wanted, day)
        )

    def left(self, name: str | None, spent: str | None) -> Floats:
        """A tracker's own subtraction from the estimate is nobody's judgement, and says nothing."""
        left, own = (
            self.efforts(name, spent),
            self._table.layout.with_use("own_estimate", self._table.columns),
        )
        if name is None or not own:
            return left
        automatic = np.maximum(self.efforts(own[0]) - np.nan_to_num(self.efforts(spent)), 0)
        return np.where(np.isclose(left, automatic) | (left == 0), np.nan, left)

    def shares(self, name: str | None) -> Floats:
        """A word such as Done among them is no share, and is read by `finished`."""
        values = self._values.numbers(name) if name else self._gaps
        return values / 100 if np.nanmax(values, initial=0) > 1 else values

    def finished(self, done: str | None) -> Floats:
        ticks, status = self.listed("finished"), self.column(Role.STATUS, "status", Sense.STATUS)
        if not (name := ticks or status or done):
            return self._gaps
        self.statuses, mapped = (
            [name],
            {same(value): stage for value, stage in self._history.statuses.items()},
        )

        def meaning(text: str) -> bool | None:
            # By all of its words, or "Nearly done" would be done.
            stage = mapped.get(same(text)) or stage_named(text, whole=True)
            return stage in _ENDED if stage else answer(text)

        said = self._mapped(name, meaning)
        if name == done:
            return np.where(np.isnan(shares := self.shares(done)), said, shares == 1)
        ended = ~np.isnat(self.dates(self.column(None, "end"))) | (self._table.cells[name].forms == DATE)
        return np.where(np.isnan(said), ended, said)

    def cancelled(self) -> NDArray[np.bool_]:
        columns = [*self.statuses, *self._table.layout.with_use("resolution", self._table.columns)]
        found = [
            self._mapped(name, lambda text: stage_named(text) == Stage.CANCELLED) == 1 for name in columns
        ]
        return np.any([*found, self._gaps == 1], axis=0)

    def _mapped(self, name: str, meaning: Callable[[str], bool | None]) -> Floats:
        cells = self._table.cells[name]
        return np.array([meaning(text) if text else None for text in texts(cells)], dtype=float)[cells.codes]

    def _numbers(self, name: str | None, unit: str = "") -> Floats:
        if name is None:
            return self._gaps
        values = self._values.numbers(name, unit, work=bool(unit))
        for question in self._values.questions[name]:
            raise SeedeskError(say("new-projects.mend-cells", cause=question.cause))
        for problem in cell_problems(self._table, name, values, Kind.NUMERIC):
            self.notices += [] if problem.notice in self.notices else [problem.notice]
        return values
