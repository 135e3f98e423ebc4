"""The estimates of a spreadsheet of new projects."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from seedesk.estimates.cautions import cautions, with_too_wide, with_unbounded
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.spent import given_spent
from seedesk.forecast.under_way import draw_final
from seedesk.history.drivers import Floats
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import NewProjects
from seedesk.models.levels import too_short
from seedesk.models.model import Model
from seedesk.plans.plan import Plan
from seedesk.plans.reading import lines_of
from seedesk.plans.updates import LineStatus
from seedesk.wording.reference import reference_notices


class Result(Forecast[Floats]):
    """A forecast for each project: `median`, `interval()` and `percentile()` give arrays."""

    def __init__(self, model: Model, projects: NewProjects, forecast: Forecast[Floats]) -> None:
        """`forecast` takes no account of what the projects have spent."""
        self._spent = np.zeros(len(projects.names)) if projects.spent is None else projects.spent
        forecast = given_spent(forecast, self._spent, model.sample.distinct)
        super().__init__(forecast.median, forecast.interval, forecast.basis, forecast.own_level)
        self.model, self.projects = model, projects

    def __len__(self) -> int:
        return len(self.median)

    def interval(self, level: float = 0.8) -> tuple[Floats, Floats]:
        """The ends of the range that holds this share of projects: (0, inf) where it is unbounded."""
        low, high = super().interval(level)
        return low.copy(), high.copy()  # the caller may change them, and they are remembered

    def total(self, shared_error: float | None = None, *, one_project: bool = False) -> Forecast[float]:
        """The sum of the projects: `.median`, `.interval()` and `.percentile()` as floats. It is simulated.

        `shared_error`, from 0 to 1, is the share of their error that the projects have in common. By default
        it is measured from the history. With `one_project`, the rows are parts of one project.
        """
        # Here a row with only its group has an estimate of its own, so it counts.
        lines = (
            replace(each, typical=bool(each.values)) for each in lines_of(self.projects, self.model.history)
        )
        plan = Plan("", tuple(lines), shared_error, one_project)
        return draw_final(self.model, plan, [LineStatus(each) for each in self._spent.tolist()]).forecast()

    @cached_property
    def cautions(self) -> list[list[Notice]]:
        """For each project, what is unusual about it: outside the history, an unseen category, a gap."""
        return cautions(self.model.history, self.projects.table)

    @property
    def notices(self) -> list[Notice]:
        """What reading the projects turned up, then each caution with its project's name."""
        rows = zip(self.projects.names, self.row_notices(0.8), strict=True)
        return [*self.projects.notices, *(notice.about(name) for name, own in rows for notice in own)]

    def table(self, level: float) -> pd.DataFrame:
        """The new rows as given, then `estimate`, `low` and `high`."""
        low, high = self.interval(level)
        answers = {"estimate": self.median, "low": low, "high": high}
        given = self.projects.given.reset_index(drop=True)
        # A column of the user's own that is called Estimate must neither be lost nor mistaken for ours.
        clashes = {name: f"{name} (given)" for name in given.columns if str(name).casefold() in answers}
        return given.rename(columns=clashes).assign(**answers)

    def row_notices(self, level: float) -> list[list[Notice]]:
        found = with_unbounded(self.cautions, self.model, self.interval(level)[1], level)
        return with_too_wide(found, self.model, self.projects.table, self, level)

    def common_notices(self, level: float) -> list[Notice]:
        short = [] if self.model.supports(level) else [too_short(self.model, level)]
        return [*short, *reference_notices(self, level), *self.model.notices, *self.projects.notices]
