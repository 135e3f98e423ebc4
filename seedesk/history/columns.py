"""A column's kind (what its values are) and its role (what it is used for)."""

from dataclasses import dataclass, field
from enum import StrEnum


class Kind(StrEnum):
    NUMERIC = "numeric"
    ORDINAL = "ordinal"
    CATEGORICAL = "categorical"
    DATE = "date"
    TEXT = "text"


class Role(StrEnum):
    EFFORT = "effort"
    DRIVER = "driver"
    OWN_ESTIMATE = "own_estimate"
    GROUP = "group"
    NAME = "name"
    DATE = "date"
    DURATION = "duration"
    AFTERWARDS = "afterwards"
    IGNORED = "ignored"


VALUE_SEPARATOR = "; "
"""Joins the values in a cell of a multi-valued column."""


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    role: Role
    levels: list[str] = field(default_factory=list)
    """The values of a categorical column, or of an ordinal one from lowest to highest."""
    multi_valued: bool = False
    """A categorical column whose cells can hold several levels, such as `Java; SQL`."""
    reason: str = ""
    """Why the column was given this role, in a sentence for the user."""

    @property
    def is_input(self) -> bool:
        """Whether a new project gives this column to get an estimate."""
        return self.role in (Role.DRIVER, Role.OWN_ESTIMATE, Role.GROUP)
