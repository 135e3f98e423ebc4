"""What is recorded when a job is closed. Plain values, which the project file holds as they are."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class ClosedRow:
    """A row of the history that stands for the job, or for one of its lines."""

    name: str
    effort: float
    estimate: float | None = None
    """What the firm expected of it: its own figure, and never the model's."""
    id: int | None = None
    """In the history as it was then. A reload numbers the rows anew."""
    filled: tuple[str, ...] | None = None
    """The blank cells that closing filled in a row that was there already. None for a new row."""
    effort_before: float | None = None
    in_spreadsheet: bool = False
    """The history had it as finished already, so closing changed nothing."""
    status_before: str | None = None


@dataclass(frozen=True)
class PartDone:
    """Of a job that was closed with much of its work left, as a sprint can be."""

    unfinished: int
    judged: int
    """The issued lines that were finished and have hours."""
    actual: float
    figure: float
    """What those lines took, and their share of the issued figure."""


@dataclass(frozen=True)
class Closing:
    day: date
    """When the work finished."""
    cost: float | None = None
    invoiced: float | None = None
    rows: tuple[ClosedRow, ...] = ()
    part: PartDone | None = None
