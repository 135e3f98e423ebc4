"""The past work that estimates are made from, and the open work beside it."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.messages import entry, say
from seedesk.common.readable import Parts, Readable
from seedesk.history.columns import Column, Items, Kind, Role, Stage
from seedesk.history.notices import Notice
from seedesk.history.parents import no_work_as_parents, parent_rows


@dataclass(frozen=True, eq=False, repr=False)
class History(Readable):
    """A history never changes: an edit makes a new one, which is what gives the window its undo."""

    records: pd.DataFrame = field(repr=False)
    """Every project, usable or not. The index is a unique id that stays with a row: its row number in the
    spreadsheet. Numeric columns are float64, dates datetime64, all others `str`; a gap is NaN or NaT."""
    columns: list[Column]
    unit: str = ""
    """Of the effort: hours, days, weeks, months, the user's own word, or empty where nobody said."""
    left_out: Mapping[int, str] = field(default_factory=dict)
    """The ids of the rows that the user left out, each with the reason."""
    notices: list[Notice] = field(default_factory=list, repr=False)
    added: frozenset[int] = frozenset()
    """The ids of the rows that were added or completed in Seedesk, which a reload keeps."""
    items: Items = Items.PROJECTS

    @cached_property
    def stages(self) -> NDArray[np.str_]:
        """The `Stage` of each of `records`: by its status, or else by whether it has an effort."""
        effort = self.records[self.effort].to_numpy()
        marks = [
            (self.records[each.name], each.stages, each.role == Role.STATUS)
            for each in self.columns
            if each.stages
        ]
        stages = row_stages(effort, marks, self.items)
        if self.added:  # completed in Seedesk, whatever the spreadsheet last said
            stages[self.records.index.isin(list(self.added)) & (effort > 0)] = Stage.FINISHED
        return stages

    @cached_property
    def used(self) -> NDArray[np.bool_]:
        """For each of `records`, whether it counts: finished, with a positive effort, and not left out."""
        worked = (self.records[self.effort].to_numpy() > 0) & (self.stages == Stage.FINISHED)
        return worked & ~self.records.index.isin(list(self.left_out)) if self.left_out else worked

    @cached_property
    def table(self) -> pd.DataFrame:
        """One row per finished project that counts, with every column."""
        return self.records[self.used].reset_index(drop=True)

    @cached_property
    def unfinished(self) -> pd.DataFrame:
        """The open rows, with no effort yet, which are offered to estimate."""
        return self.records[self.stages == Stage.OPEN].reset_index(drop=True)

    @cached_property
    def under_way(self) -> pd.DataFrame:
        """The rows in progress. Their effort is what has been spent so far."""
        return self.records[self.stages == Stage.UNDER_WAY].reset_index(drop=True)

    @cached_property
    def backlog(self) -> pd.DataFrame:
        """All the work that is still to be finished: first the rows in progress, then the open ones."""
        stages = Stage.UNDER_WAY, Stage.OPEN
        rows = [self.records[(self.stages == stage) & ~self.containers] for stage in stages]
        return pd.concat(rows, ignore_index=True)

    @cached_property
    def containers(self) -> NDArray[np.bool_]:
        """For each of `records`, whether it is a task whose work lies in its children, such as an epic."""
        if self.items != Items.TASKS:
            return np.zeros(len(self.records), dtype=bool)
        booked = self.records[self.effort].to_numpy() > 0
        return self.containers_among(self.records, parent_rows(self.records, self.columns) & ~booked)

    def containers_among(self, rows: pd.DataFrame, parents: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Of any rows with this history's drivers. `parents` marks those that have children and no hours."""
        booked, finished = self.records[self.effort].to_numpy() > 0, self.stages == Stage.FINISHED
        if not parents.any():
            return parents
        return parents & no_work_as_parents(rows, self.records, self.columns, booked, finished)

    @cached_property
    def cancelled(self) -> pd.DataFrame:
        return self.records[self.stages == Stage.CANCELLED].reset_index(drop=True)

    @property
    def statuses(self) -> dict[str, Stage]:
        """Every value that decides a row's stage, with "" for a blank."""
        return {value: stage for column in self.columns for value, stage in column.stages.items()}

    @property
    def part_sets(self) -> dict[str, list[str]]:
        """Each set of columns that adds up to the effort, by its name."""
        sets: dict[str, list[str]] = {}
        for column in self.columns:
            if column.part_set and column.kind == Kind.NUMERIC:
                sets.setdefault(column.part_set, []).append(column.name)
        return sets

    @cached_property
    def durations(self) -> NDArray[np.float64] | None:
        """Of each row of `table`: from the duration column, or else in days from the start to the end."""
        if (column := self.with_role(Role.DURATION)) and column.kind == Kind.NUMERIC:
            return self.table[column.name].to_numpy()
        return self.days_between_dates

    @property
    def days_between_dates(self) -> NDArray[np.float64] | None:
        """Of each row of `table`, from its start to its end."""
        start, end = self.with_role(Role.START), self.with_role(Role.DATE)
        if not start or not end or not start.kind == end.kind == Kind.DATE:
            return None
        return ((self.table[end.name] - self.table[start.name]) / pd.Timedelta(days=1)).to_numpy()

    @property
    def currency(self) -> str:
        """The unit, where what is estimated is money: a sign such as £, or a code such as CHF."""
        is_code = len(self.unit) == 3 and self.unit.isalpha() and self.unit.isupper()
        return self.unit if is_code or "Sc" in map(unicodedata.category, self.unit) else ""

    @cached_property
    def effort(self) -> str:
        """The name of the effort column."""
        return next(column.name for column in self.columns if column.role == Role.EFFORT)

    @cached_property
    def inputs(self) -> list[Column]:
        """The drivers and the own estimate."""
        return [column for column in self.columns if column.is_input]

    @property
    def name_column(self) -> Column | None:
        return self.with_role(Role.NAME) or self.with_role(Role.TITLE)

    @cached_property
    def names(self) -> list[str]:
        """What to call each project of `table`."""
        ids, column = self.records.index[self.used].tolist(), self.name_column
        names = self.table[column.name].tolist() if column else [None] * len(ids)
        return [project_name(name, row_name(row), self.items) for name, row in zip(names, ids, strict=True)]

    @cached_property
    def titles(self) -> list[str]:
        """The words beside the name of each of `records`; empty where it has none."""
        column = self.with_role(Role.TITLE)
        if column is None:
            return [""] * len(self.records)
        return self.records[column.name].astype("str").fillna("").tolist()

    @property
    def numeric_inputs(self) -> list[Column]:
        return [column for column in self.inputs if column.kind == Kind.NUMERIC]

    def past_values(self, column: Column) -> pd.Series:
        """A column's values in finished rows, without gaps. An own estimate of 0 is a gap too."""
        values = self.table[column.name].dropna()
        return values[values > 0] if column.role == Role.OWN_ESTIMATE else values

    @cached_property
    def past_own_estimate(self) -> Column | None:
        """The own estimate's column, if any finished row has a figure in it."""
        column = self.with_role(Role.OWN_ESTIMATE)
        return column if column and len(self.past_values(column)) else None

    def name_of(self, position: int) -> str:
        """What to call the project at this position in `records`."""
        column = self.name_column
        name = self.records[column.name].iloc[position] if column else None
        return project_name(name, row_name(self.records.index[position]), self.items)

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)

    def with_role(self, role: Role) -> Column | None:
        """The first column with this role."""
        return next((column for column in self.columns if column.role == role), None)

    def _parts(self) -> Parts:
        facts = [
            say(f"python.history.{self.items}", count=len(self.table)),
            say("python.effort-in" if self.unit else "python.effort", column=self.effort, unit=self.unit),
            *([say("python.backlog", count=len(self.backlog))] if len(self.backlog) else []),
        ]
        used = [
            (each.name, each.role.value, each.kind.value)
            for each in self.columns
            if each.role != Role.IGNORED
        ]
        notices = say("python.notices", count=len(self.notices)) if self.notices else ""
        return [" ".join(facts), pd.DataFrame(used, columns=["column", "role", "kind"]), notices]


def row_stages(
    effort: NDArray[np.float64], marks: Iterable[tuple[pd.Series, Mapping[str, Stage], bool]], items: Items
) -> NDArray[np.str_]:
    """Each of `marks` is a column's cells, its `Column.stages`, and whether it is the status."""
    blank = np.isnan(effort) | ((effort == 0) & (items == Items.TASKS))  # trackers write 0 for no hours yet
    stages = np.array([Stage.FINISHED, Stage.OPEN], "U9").take(blank)
    for cells, meanings, is_status in sorted(marks, key=lambda mark: not mark[2]):
        for stage in set(meanings.values()):
            values = [value for value, its in meanings.items() if its == stage]
            rows = cells.isin([value for value in values if value]).to_numpy()
            rows = rows | cells.isna().to_numpy() if "" in values else rows
            stages[rows if is_status or stage == Stage.CANCELLED else rows & (stages == Stage.FINISHED)] = (
                stage
            )
    stages[(stages == Stage.OPEN) & (effort > 0)] = Stage.UNDER_WAY
    return stages


def row_name(row: int) -> str:
    return entry("history.unnamed.row").format(number=row)


def project_name(value: object, blank: str, items: Items = Items.PROJECTS) -> str:
    """A cell of the name column as a name. A bare number would read as a figure, so it gets a noun."""
    if pd.isna(value):
        return blank
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return entry(f"history.unnamed.{items}").format(number=text) if text.isdecimal() else text
