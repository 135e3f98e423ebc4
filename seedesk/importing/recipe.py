"""The choices of an import, as one value that can be saved and replayed. What it leaves open is guessed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from seedesk.common.messages import Message
from seedesk.history.columns import Items, Kind, Role, Stage

SINGLE_ROLES = tuple(role for role in Role if role not in (Role.DRIVER, Role.AFTERWARDS, Role.IGNORED))
"""At most one column has each of these."""
AMOUNT_ROLES = (Role.EFFORT, Role.OWN_ESTIMATE, Role.DURATION)


@dataclass(frozen=True)
class ColumnChoice:
    kind: Kind | None = None
    role: Role | None = None
    levels: tuple[str, ...] = ()
    """Of an ordinal column, from lowest to highest."""
    multi_valued: bool | None = None
    reason: Message | None = None
    """Why the role was first guessed, where the user has accepted a guess."""
    keep_codes: bool = False
    """A value such as -1 is a number here, and no code for “not known”."""
    part_set: str = ""


@dataclass(frozen=True)
class RowMark:
    """A row of the sheet, which can be found again after rows were added above it."""

    number: int
    start: str = ""
    """Its first cells. Without them the number alone counts."""


@dataclass(frozen=True)
class Mend:
    """Read `new` wherever the column says `old`, or only in one row. An empty `new` makes a gap."""

    column: str
    old: str
    new: str
    row: RowMark | None = None


@dataclass(frozen=True)
class Recipe:
    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1, as in the spreadsheet. 0 means that the table has no header."""
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    day_first: bool | None = None
    swapped_dates: bool | None = None
    """Whether the dates that a workbook converted have their day and month the wrong way round."""
    hidden_days: bool | None = None
    """Whether whole days count that a cell's format hides behind a time of day."""
    hours_per_day: float | None = None
    unit: str | None = None
    """What the effort's numbers count. Seconds and minutes become hours."""
    keep_rows: tuple[RowMark, ...] = ()
    drop_rows: tuple[RowMark, ...] = ()
    beside: bool = False
    """Also read the cells that stand apart, beside the table."""
    columns: Mapping[str, ColumnChoice] = field(default_factory=dict)
    only_named: bool = False
    """No column becomes a driver or the own estimate by a guess."""
    statuses: Mapping[str, Stage] = field(default_factory=dict)
    """The user's own word on what a status means."""
    items: Items | None = None
    roll_up: tuple[str, ...] | None = None
    """The columns that the entries of a time log are added up by. With none, the rows stay as they are."""
    split_by: tuple[str, ...] | None = None
    """The columns of a time log that split the effort into parts, such as activity and role."""
    details: str | None = None
    """The absolute path of a second file, whose table is joined by name."""
    details_sheet: str | None = None
    """The sheet of that table: in the source itself, where there is no second file. Empty for none."""
    mends: tuple[Mend, ...] = ()
    replayed: bool = False
    """The choices come from an earlier import, so a column that has gone since is no mistake."""

    @property
    def effort_choices(self) -> dict[str, ColumnChoice]:
        return {name: choice for name, choice in self.columns.items() if choice.role == Role.EFFORT}

    def for_other_cells(self) -> "Recipe":
        """The answers that also hold for another table from the same hand."""
        answers = Recipe(decimal=self.decimal, day_first=self.day_first, hours_per_day=self.hours_per_day)
        mends = tuple(mend for mend in self.mends if mend.row is None)
        return replace(answers, encoding=self.encoding, mends=mends, replayed=True)

    def with_column(self, name: str, **changes: Any) -> Self:
        """With fields of one column's choice changed."""
        choice = replace(self.columns.get(name, ColumnChoice()), **changes)
        return replace(self, columns={**self.columns, name: choice})

    def with_role(self, name: str, role: Role) -> Self:
        """A role that only one column can have moves here. A kind that does not suit it is guessed anew."""
        recipe = self
        for other, choice in self.columns.items():
            if choice.role == role and role in SINGLE_ROLES:
                recipe = recipe.with_column(other, role=None, reason=None)
        kind = self.columns.get(name, ColumnChoice()).kind
        return recipe.with_column(name, role=role, kind=kind if suits(kind, role) else None, reason=None)

    def with_kind(self, name: str, kind: Kind) -> Self:
        """A role that does not suit the kind is guessed anew."""
        choice = self.columns.get(name, ColumnChoice())
        if choice.kind == kind:
            return self
        role = choice.role if suits(kind, choice.role) else None
        return self.with_column(name, kind=kind, role=role, levels=(), multi_valued=None, reason=None)

    def with_status(self, value: str, stage: Stage) -> Self:
        return replace(self, statuses={**self.statuses, value: stage})

    def with_rows(self, rows: Sequence[RowMark], *, kept: bool) -> Self:
        """With these rows taken into the table, or left out of it."""
        numbers = {row.number for row in rows}
        keep = [mark for mark in self.keep_rows if mark.number not in numbers]
        drop = [mark for mark in self.drop_rows if mark.number not in numbers]
        (keep if kept else drop).extend(rows)
        return replace(self, keep_rows=tuple(keep), drop_rows=tuple(drop))


def suits(kind: Kind | None, role: Role | None) -> bool:
    if kind is None:
        return True
    if role in AMOUNT_ROLES:
        return kind == Kind.NUMERIC
    if role in (Role.GROUP, Role.STATUS):
        return kind == Kind.CATEGORICAL
    if role in (Role.DATE, Role.START):
        return kind in (Kind.DATE, Kind.NUMERIC)
    return role != Role.DRIVER or kind not in (Kind.TEXT, Kind.DATE)
