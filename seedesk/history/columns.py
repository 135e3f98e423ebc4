"""A column's kind (what its values are) and its role (what it is used for)."""

from dataclasses import dataclass, field
from enum import StrEnum

from seedesk.common.messages import Message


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
    TITLE = "title"
    DATE = "date"
    """Orders the history: the end of the work, or else any date that the file has."""
    START = "start"
    DURATION = "duration"
    STATUS = "status"
    AFTERWARDS = "afterwards"
    IGNORED = "ignored"


class Stage(StrEnum):
    """How far the work of a row has come. Only finished work trains a model."""

    FINISHED = "finished"
    UNDER_WAY = "under_way"
    OPEN = "open"
    CANCELLED = "cancelled"


class Items(StrEnum):
    """What the rows of a history are."""

    PROJECTS = "projects"
    TASKS = "tasks"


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
    reason: Message | None = None
    """Why the column was given this role, in a sentence for the user."""
    kind_guessed: bool = False
    """The values could not settle the kind, as with small whole numbers."""
    stages: dict[str, Stage] = field(default_factory=dict)
    """The stage that each value stands for, with "" for a blank cell. In a column other than the status,
    such as a resolution, a value can hold a row back but never make it finished."""
    part_set: str = ""
    """Columns that share this name add up to the effort, as phases or roles do."""

    @property
    def is_input(self) -> bool:
        """Whether a new project gives this column to get an estimate."""
        return self.role in (Role.DRIVER, Role.OWN_ESTIMATE, Role.GROUP)
