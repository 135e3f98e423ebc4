"""The estimates of a spreadsheet of new projects."""

from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd

from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.common.readable import Parts, Readable
from seedesk.estimates.cautions import cautions, with_unbounded
from seedesk.estimates.too_wide import with_too_wide
from seedesk.forecast.forecast import Forecast
from seedesk.forecast.rows import forecast_rows
from seedesk.forecast.spent import given_spent
from seedesk.forecast.uncertain_inputs import forecast_items
from seedesk.forecast.under_way import draw_final
from seedesk.history.drivers import Floats
from seedesk.history.notices import Notice
from seedesk.importing.new_projects import NewProjects
from seedesk.models.levels import too_short, usable_level
from seedesk.models.model import Model
from seedesk.plans.plan import Plan
from seedesk.plans.reading import containers_in, lines_of
from seedesk.plans.updates import LineStatus
from seedesk.wording.display import Display
from seedesk.wording.reference import reference_notices

_SHOWN_LEVEL = 0.8


class Total(Readable, Forecast[float]):
    """The forecast of a sum, with its unit."""

    def __init__(self, forecast: Forecast[float], unit: str) -> None:
        super().__init__(forecast.median, forecast.interval, forecast.basis, forecast.own_level)
        self._forecast, self.unit = forecast, unit

    def mean(self) -> float:
        return self._forecast.mean()

    def _parts(self) -> Parts:
        display = Display(self.unit)
        effort, p80 = display.words(self.median), display.words(self.percentile(80))
        span = display.span(*self.interval(_SHOWN_LEVEL), unit=False)
        return [say("python.total", effort=effort, level=_SHOWN_LEVEL, span=span, p80=p80)]


class Result(Readable, Forecast[Floats]):
    """A forecast for each project: `median`, `interval()` and `percentile()` give arrays."""

    def __init__(self, model: Model, projects: NewProjects, progress: Progress = unwatched) -> None:
        unsure = lines_of(projects, model.history) if projects.ends else []
        self._spreads = [line.spreads for line in unsure]
        if unsure:
            forecast = forecast_items(model, unsure, progress)
        else:
            forecast = forecast_rows(model, projects.table, progress)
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

    def total(self, shared_error: float | None = None, *, one_project: bool = False) -> Total:
        """The sum of the projects: `.median`, `.interval()` and `.percentile()` as floats. It is simulated.

        `shared_error`, from 0 to 1, is the share of their error that the projects have in common. By default
        it is measured from the history. With `one_project`, the rows are parts of one project.
        """
        # Here a row with only its group has an estimate of its own, so it counts.
        history = self.model.history
        rows = zip(lines_of(self.projects, history), self._spent.tolist(), strict=True)
        is_work = ~containers_in(self.projects, history)
        lines = tuple(
            replace(line, typical=bool(line.values), spent=spent) for line, spent in compress(rows, is_work)
        )
        plan = Plan("", lines, shared_error, one_project)
        draws = draw_final(self.model, plan, [LineStatus(line.spent) for line in lines])
        return Total(draws.forecast(), self.model.history.unit)

    def to_frame(self, level: float = 0.8) -> pd.DataFrame:
        """`estimate`, `low` and `high`, on the index of the DataFrame that was estimated."""
        low, high = self.interval(level)
        return pd.DataFrame({"estimate": self.median, "low": low, "high": high}, self.projects.given.index)

    @cached_property
    def cautions(self) -> list[list[Notice]]:
        """For each project, what is unusual about it: outside the history, an unseen category, a gap."""
        return cautions(self.model, self.projects.table, self._spreads)

    @property
    def notices(self) -> list[Notice]:
        """What reading the projects turned up, then each caution with its project's name."""
        return [*self.projects.notices, *self.named_notices(_SHOWN_LEVEL)]

    def table(self, level: float) -> pd.DataFrame:
        """The new rows as given, then `estimate`, `low` and `high`."""
        given, answers = (each.reset_index(drop=True) for each in (self.projects.given, self.to_frame(level)))
        # A column of the user's own that is called Estimate must neither be lost nor mistaken for ours.
        clashes = {name: f"{name} (given)" for name in given.columns if str(name).casefold() in answers}
        return given.rename(columns=clashes).assign(**answers)

    def row_notices(self, level: float) -> list[list[Notice]]:
        found = with_unbounded(self.cautions, self.model, self.interval(level)[1], level)
        return with_too_wide(found, self.model, self.projects.table, self, level, self._spreads)

    def named_notices(self, level: float) -> list[Notice]:
        rows = zip(self.projects.names, self.row_notices(level), strict=True)
        return [notice.about(name) for name, own in rows for notice in own]

    def common_notices(self, level: float) -> list[Notice]:
        short = [] if self.model.supports(level) else [too_short(self.model, level)]
        return [*short, *reference_notices(self, level), *self.model.notices, *self.projects.notices]

    def described(self, level: float) -> Parts:
        """A sentence and the rounded figures, for a person to read."""
        unit = self.model.history.unit
        facts = [
            say("python.estimates", count=len(self)),
            say(f"python.result.{self.basis_at(level)}", level=level),
            *([say("python.unit", unit=unit)] if unit else []),
        ]
        frame = self.to_frame(level).reset_index(drop=True)
        frame.insert(0, "name", self.projects.names)
        return [" ".join(facts), frame]

    def _parts(self) -> Parts:
        notices = say("python.notices", count=len(self.notices)) if self.notices else ""
        return [*self.described(usable_level(self.model, _SHOWN_LEVEL)), notices]
