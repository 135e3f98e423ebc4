"""Reading how far work has come: from a typed sheet, a tracker's export or a time log."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.common.units import HOURS_PER_DAY, TIME_UNITS
from seedesk.history.columns import Role, Stage
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.columns.levels import row_texts, texts
from seedesk.importing.grids.cells import DATE, QUANTITY
from seedesk.importing.new_projects import WorkReader, table_of_work
from seedesk.importing.recipe import Recipe
from seedesk.importing.sources import Source
from seedesk.importing.status_words import stage_named
from seedesk.importing.tables.table import Table
from seedesk.text.numerals import CURRENCY
from seedesk.text.ratings import answer
from seedesk.text.senses import SPENT, Sense
from seedesk.text.spelling import bare, same
from seedesk.text.vocabulary import vocabulary

_MARKS = re.compile(r"\(.*\)|[%?]")
_ENDED = Stage.FINISHED, Stage.CANCELLED


@dataclass(frozen=True)
class ProgressRows:
    rows: pd.DataFrame
    """`name`, `title`, `spent`, `finished` and `begun` (1 or 0), `dropped`, `done`, `left`, `created` and
    `ended`, with a gap for what is not said. Efforts are in the history's unit."""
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
    free = [name for name in table.columns if name not in amounts.values()]
    known = {name: count_known(filter(None, texts(table.cells[name]))) for name in free}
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
        "begun": reader.begun(),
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
    notices = [its for its in reader.notices if its.code != "unit-converted"]
    notices += [Notice("columns-read", message("updates.columns-read", columns=used))]
    index = pd.RangeIndex(len(names))
    return ProgressRows(pd.DataFrame(rows), pd.DataFrame(groups, index), is_log, notices, table)


class _Reader(WorkReader):
    def __init__(self, table: Table, history: History) -> None:
        super().__init__(table, history, {})
        self._gaps = np.full(len(table.rows), np.nan)
        is_time = history.unit in TIME_UNITS
        self._unpriced = [name for name in table.columns if not (is_time and CURRENCY.search(name.upper()))]
        self._stages = {same(value): its for value, its in history.statuses.items()}
        self.statuses: list[str] = []
        """The column that said what is finished, if any."""

    def column(self, role: Role | None, use: str, sense: int = 0) -> str | None:
        """The one named as in the history, or as in the tracker's layout, or else with this sense."""
        table, own = self.table, self.history.with_role(role) if role else None
        sensed = [name for name, said in table.headings.items() if sense and said.has(sense)]
        found = [own and table.named(own.name), *table.layout.with_use(use, table.columns), *sensed]
        return next((name for name in found if name), None)

    def listed(self, kind: str, part: str = "updates") -> str | None:
        """By its heading, as that `part` of vocabulary/plans.toml has it."""
        words = set(map(same, vocabulary("plans")[part][kind]))
        return next((name for name in self._unpriced if same(_MARKS.sub("", bare(name))) in words), None)

    def spent_column(self) -> str | None:
        others = {
            self.listed("left"),
            self.listed("effort", "lines"),
            *(its.name for its in self.history.inputs),
        }
        ranks = {}
        for name in (name for name in self._unpriced if name not in others):
            said = self.table.headings[name]
            if said.may_be_spent or (
                said.has(Sense.DURATION, but=Sense.ESTIMATE) and said.unit in ("", "hours")
            ):
                ranks[name] = said.has(SPENT), said.about_effort
        guessed = max(ranks, key=ranks.__getitem__, default=None)
        return self.listed("spent") or self.column(Role.EFFORT, "effort") or guessed

    def group_columns(self) -> list[str]:
        table, own = self.table, self.column(Role.GROUP, "group")
        return [
            name
            for name, said in table.headings.items()
            if name == own
            or bare(name) in vocabulary("plans")["lines"]["group"]
            or table.layout.use(name) in ("group", "project")
            or (said.just(Sense.PROJECT | Sense.GROUP, Sense.NAME | Sense.CODE) and not said.has(Sense.TASK))
        ]

    def texts(self, name: str | None) -> NDArray[np.object_]:
        return row_texts(self.table.cells[name]) if name else np.full(len(self._gaps), None)

    def dates(self, name: str | None) -> NDArray[np.datetime64]:
        return self.values.dates(name) if name else self._gaps.astype("datetime64[us]")

    def efforts(self, name: str | None, like: str | None = None) -> Floats:
        """A column that states no unit has that of the column `like`."""
        if name is None:
            return self._gaps
        in_hours = self.table.cells[name].tally[QUANTITY] or self.table.layout
        return self.work(name, self.table.headings[like or name].unit or ("hours" if in_hours else ""))

    def left(self, name: str | None, spent: str | None) -> Floats:
        """A tracker's own subtraction from the estimate is nobody's judgement, and says nothing."""
        left, own = self.efforts(name, spent), self.table.layout.with_use("own_estimate", self.table.columns)
        if name is None or not own:
            return left
        automatic = np.maximum(self.efforts(own[0]) - np.nan_to_num(self.efforts(spent)), 0)
        return np.where(np.isclose(left, automatic) | (left == 0), np.nan, left)

    def shares(self, name: str | None) -> Floats:
        """A word such as Done among them is no share, and is read by `finished`."""
        values = self.values.numbers(name) if name else self._gaps
        return values / 100 if np.nanmax(values, initial=0) > 1 else values

    def finished(self, done: str | None) -> Floats:
        ticks, status = self.listed("finished"), self.column(Role.STATUS, "status", Sense.STATUS)
        if not (name := ticks or status or done):
            return self._gaps
        self.statuses = [name]

        def meaning(text: str) -> bool | None:
            # By all of its words, or "Nearly done" would be done.
            stage = self._stages.get(same(text)) or stage_named(text, whole=True)
            return stage in _ENDED if stage else answer(text)

        said = self._mapped(name, meaning)
        if name == done:
            return np.where(np.isnan(shares := self.shares(done)), said, shares == 1)
        ended = ~np.isnat(self.dates(self.column(None, "end"))) | (self.table.cells[name].forms == DATE)
        return np.where(np.isnan(said), ended, said)

    def begun(self) -> Floats:
        def meaning(text: str) -> bool:
            return (self._stages.get(same(text)) or stage_named(text)) == Stage.UNDER_WAY

        status = self.column(Role.STATUS, "status", Sense.STATUS)
        return self._mapped(status, meaning) if status else self._gaps

    def cancelled(self) -> NDArray[np.bool_]:
        columns = [*self.statuses, *self.table.layout.with_use("resolution", self.table.columns)]
        found = (self._mapped(name, lambda text: stage_named(text) == Stage.CANCELLED) for name in columns)
        return np.equal([*found, self._gaps], 1).sum(axis=0) > 0

    def _mapped(self, name: str, meaning: Callable[[str], bool | None]) -> Floats:
        cells = self.table.cells[name]
        return np.array([meaning(text) if text else None for text in texts(cells)], dtype=float)[cells.codes]
