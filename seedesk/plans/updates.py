"""What the user reports of a job under way: for each line, what is spent and whether it is finished."""

from dataclasses import dataclass, field
from datetime import date

from seedesk.plans.items import Item
from seedesk.plans.plan import require

_LARGEST = 1e15


@dataclass(frozen=True)
class LineStatus:
    """Efforts are in the history's unit, and count from the start of the job."""

    spent: float = 0.0
    finished: bool = False
    """Finished with nothing spent, a line was dropped, or is a risk that has passed."""
    done: float | None = None
    """The share that the user thinks is done."""
    left: float | None = None
    """The effort that the user thinks is left. It goes before `done`."""

    def __post_init__(self) -> None:
        require(0 <= self.spent < _LARGEST, "no-spent")
        require(self.done is None or 0 <= self.done <= 1, "no-done")
        require(self.left is None or 0 <= self.left < _LARGEST, "no-left")


@dataclass(frozen=True)
class Update:
    """The whole job as it stood on one day."""

    day: date
    items: tuple[Item, ...]
    """The lines of the latest revision, and after them those that were never issued."""
    statuses: tuple[LineStatus, ...]
    """One for each item."""
    added: frozenset[int] = field(default_factory=frozenset)
    """The positions of the items that are not in that revision."""

    @property
    def spent(self) -> float:
        return sum(status.spent for status in self.statuses)
