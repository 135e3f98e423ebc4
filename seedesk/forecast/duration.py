"""Calendar duration, from how the duration of past projects followed their estimated effort.

Log duration is a line in the log of the estimate, with jackknife+ ranges. The slope starts from the cube-root
rule of schedule models, and the history moves it.
"""

import math
import re
from dataclasses import dataclass

import numpy as np

from seedesk.conformal.jackknife import JackknifePlus
from seedesk.conformal.ranks import rank
from seedesk.forecast.forecast import Basis, Forecast, effort_from_log
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.models.model import FEWEST_PROJECTS, Model

_USUAL_SLOPE = 1 / 3
_SLOPE_WEIGHT = 4.0
"""The squared ratio of the noise in log duration (0.4) to the doubt about the slope (0.2)."""
_MOST_PROJECTS = 1000
_DAYS_IN = {"days": 1.0, "weeks": 7.0, "months": 365.25 / 12, "years": 365.25}
_UNIT = re.compile(r"(?<![a-z])(day|week|month|year)s?(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Duration:
    forecast: Forecast[float]
    column: str
    unit: str
    """As the column's name says it, or empty. Days where the durations come from two dates."""
    projects: int


def duration(model: Model, effort: Forecast[float]) -> Duration | None:
    """Of work with this effort. None where the history has fewer than three durations."""
    column, durations = model.history.with_role(Role.DURATION), model.history.durations
    # Between a task's two dates lies mostly waiting, which says nothing of how long its work takes.
    if durations is None or (column is None and model.history.items == Items.TASKS):
        return None
    known = np.flatnonzero(durations > 0)
    rows = known[np.unique(model.sample.identifiers[known], return_index=True)[1]]
    if len(rows) < FEWEST_PROJECTS:
        return None
    rows = rows[:: math.ceil(len(rows) / _MOST_PROJECTS)]
    x, y, new = model.past_estimates(rows), np.log(durations[rows]), math.log(effort.median)
    sums = np.array([np.ones(len(x)), x, y, x * x, x * y])
    intercept, slope = _line(sums.sum(axis=1))
    intercepts, slopes = _line(sums.sum(axis=1, keepdims=True) - sums)
    ranges = JackknifePlus(y - intercepts - slopes * x, np.arange(len(x))).ranges(
        np.array([intercept + slope * new]), (intercepts + slopes * new)[None]
    )
    usual_errors = np.sort(np.abs(model.predictor.residuals))

    def ends(level: float) -> tuple[float, float]:
        # The line's errors hold the usual doubt about the effort. Any doubt beyond that is added.
        usual = usual_errors[min(rank(level, len(usual_errors)), len(usual_errors)) - 1]
        with np.errstate(divide="ignore"):
            doubt = np.abs(np.log(effort.interval(level)) - new)
        extra = max(abs(slope), 1e-9) * np.sqrt(np.maximum(doubt**2 - usual**2, 0))
        reach = np.hypot(ranges.bounds(level)[:, 0] - ranges.median, extra)
        low, high = effort_from_log(ranges.median + reach * (-1, 1))
        return float(low), float(high)

    forecast = Forecast(float(effort_from_log(ranges.median)[0]), ends, Basis.TESTED)
    return Duration(forecast, column.name if column else "", _unit(model.history), len(rows))


def past_days(history: History) -> Floats | None:
    """The calendar days that each finished row took. None where that is not known."""
    days = _DAYS_IN.get(_unit(history))
    return None if days is None or history.durations is None else days * history.durations


def duration_of_days(history: History, days: float) -> float | None:
    """So many calendar days, as the duration column counts. None where nothing shows how it does.

    Rows with both dates and a duration show it best, since "days" can be working days.
    """
    if history.durations is not None and (spans := history.days_between_dates) is not None:
        both = (history.durations > 0) & (spans > 0)
        if both.any():
            return days * float(np.median(history.durations[both] / spans[both]))
    return days / _DAYS_IN[unit] if (unit := _unit(history)) else None


def _unit(history: History) -> str:
    column = history.with_role(Role.DURATION)
    if column is None or column.kind != Kind.NUMERIC:
        return "days"
    unit = _UNIT.search(column.name)
    return f"{unit[1].lower()}s" if unit else ""


def _line(sums: Floats) -> tuple[Floats, Floats]:
    """Intercept and slope from the sums of 1, x, y, x² and xy."""
    n, x, y, xx, xy = sums
    slope = (xy - x * y / n + _SLOPE_WEIGHT * _USUAL_SLOPE) / (xx - x * x / n + _SLOPE_WEIGHT)
    return (y - slope * x) / n, slope
