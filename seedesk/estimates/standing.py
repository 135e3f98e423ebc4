"""Where a job stands after an update. Plain values, frozen with the update, so that the past never moves."""

from dataclasses import dataclass
from datetime import date

from seedesk.estimates.estimate import Line
from seedesk.forecast.forecast import Forecast
from seedesk.plans.updates import Update


@dataclass(frozen=True)
class Standing:
    update: Update
    revision: int
    """The number of the revision that the job is measured against."""
    level: float
    effort: Forecast[float]
    """The final effort, with what is spent."""
    lines: tuple[Line, ...]
    """The final effort of each of the update's items."""
    promised: float
    """The revision's bid in effort, or else its figure."""
    within_bid: float
    earned_value: float | None = None
    """Earned value's estimate at completion: the budget ÷ the cost performance index."""
    cost: tuple[float, float, float] | None = None
    """The final cost: its median and the ends of its range."""
    loss_chance: float | None = None
    finish: tuple[date, date] | None = None
    """P50 and P80."""
    deadline_chance: float | None = None

    def __post_init__(self) -> None:
        if len(self.lines) != len(self.update.items):
            raise ValueError("each item has a line")

    def left_of(self, final: float) -> float:
        """What is still to do, if this is the final effort."""
        pairs = zip(self.update.statuses, self.lines, strict=True)
        if all(status.finished for status in self.update.statuses):
            return 0.0
        return max(final - sum(line.median if each.unbooked else each.spent for each, line in pairs), 0.0)
