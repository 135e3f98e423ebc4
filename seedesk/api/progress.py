"""Where a job stands, as Python sees it."""

from collections.abc import Sequence

import pandas as pd

from seedesk.estimates.issued import SavedEstimate
from seedesk.estimates.standing import Standing
from seedesk.history.notices import Notice
from seedesk.plans.items import item_names
from seedesk.wording.answers import line_ends
from seedesk.wording.display import Display
from seedesk.wording.progress import findings, headline

_LINES = ["name", "added", "spent", "finished", "median", "low", "high"]


class JobProgress:
    """At a job's latest update. Efforts are in the history's unit, and None is what is not known."""

    def __init__(self, job: SavedEstimate, notices: Sequence[Notice] = ()) -> None:
        self.job, self.standing, self.notices = job, job.standings[-1], list(notices)
        standing = self.standing
        self.day, self.spent, self.effort = standing.update.day, standing.update.spent, standing.effort
        self.left = standing.left_of(self.effort.median)
        self.within_bid, self.earned_value = standing.within_bid, standing.earned_value
        self.cost, self.loss_chance = standing.cost, standing.loss_chance
        self.finish_p50, self.finish_p80 = (standing.finish[i] if standing.finish else None for i in (0, 1))
        self.deadline_chance = standing.deadline_chance

    @property
    def lines(self) -> pd.DataFrame:
        update = self.standing.update
        lines = enumerate(zip(item_names(update.items), update.statuses, self.standing.lines, strict=True))
        rows = [
            (name, i in update.added, status.spent, status.finished, line.median, *line_ends(line))
            for i, (name, status, line) in lines
        ]
        return pd.DataFrame(rows, columns=_LINES)

    @property
    def updates(self) -> pd.DataFrame:
        """A row for each, with the forecast of the final effort as it was then."""
        return pd.DataFrame(map(_row, self.job.standings), columns=["day", "spent", "median", "low", "high"])

    def __repr__(self) -> str:
        display = Display.of(self.job.revisions[self.standing.revision - 1].estimate)
        return "\n".join([headline(self.standing, display), *findings(self.job, self.standing)])


def _row(standing: Standing) -> tuple[object, ...]:
    update, effort = standing.update, standing.effort
    return update.day, update.spent, effort.median, *effort.interval(standing.level)
