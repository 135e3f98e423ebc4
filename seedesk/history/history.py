"""The finished projects that estimates are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.history.columns import Column, Kind, Role
from seedesk.history.notices import Notice


@dataclass(frozen=True, eq=False)
class History:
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

    @cached_property
    def used(self) -> NDArray[np.bool_]:
        """For each of `records`, whether it counts: it has a positive effort and is not left out."""
        return (self.records[self.effort].to_numpy() > 0) & ~self.records.index.isin(list(self.left_out))

    @cached_property
    def table(self) -> pd.DataFrame:
        """One row per finished project that counts, with every column."""
        return self.records[self.used].reset_index(drop=True)

    @cached_property
    def unfinished(self) -> pd.DataFrame:
        """The rows with no effort yet, which are offered as projects to estimate."""
        return self.records[self.records[self.effort].isna()].reset_index(drop=True)

    @cached_property
    def effort(self) -> str:
        """The name of the effort column."""
        return next(column.name for column in self.columns if column.role == Role.EFFORT)

    @cached_property
    def inputs(self) -> list[Column]:
        """The drivers and the own estimate."""
        return [column for column in self.columns if column.is_input]

    @cached_property
    def names(self) -> list[str]:
        """What to call each project of `table`."""
        ids = self.records.index[self.used].tolist()
        column = self.with_role(Role.NAME)
        names = self.table[column.name].tolist() if column else [None] * len(ids)
        return [project_name(name, f"Row {row}") for name, row in zip(names, ids, strict=True)]

    @property
    def numeric_inputs(self) -> list[Column]:
        return [column for column in self.inputs if column.kind == Kind.NUMERIC]

    def name_of(self, position: int) -> str:
        """What to call the project at this position in `records`."""
        column = self.with_role(Role.NAME)
        name = self.records[column.name].iloc[position] if column else None
        return project_name(name, f"Row {self.records.index[position]}")

    def column(self, name: str) -> Column:
        return next(column for column in self.columns if column.name == name)

    def with_role(self, role: Role) -> Column | None:
        """The first column with this role."""
        return next((column for column in self.columns if column.role == role), None)


def project_name(value: object, blank: str) -> str:
    """A cell of the name column as a name. A bare number would read as a figure, so it gets a noun."""
    if pd.isna(value):
        return blank
    text = f"{value:.15g}" if isinstance(value, float) else str(value)
    return f"Project {text}" if text.isdecimal() else text
