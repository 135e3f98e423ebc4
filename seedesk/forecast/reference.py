"""Reference figures in a forecast: at the levels that a history is too short for, and in totals."""

import numpy as np
import pandas as pd

from seedesk.conformal.ranges import SIDES
from seedesk.forecast.means import Means
from seedesk.history.columns import Role
from seedesk.history.drivers import Floats, known_numbers
from seedesk.history.reference_figures import reference_figures
from seedesk.models.model import Model
from seedesk.models.reference import StudentRanges

_LEAST_GROWTH = 0.5
"""A filled range passes the history's widest by at least this share of what the reference's would."""


def filled(
    median: Floats, widest: Floats, reference: StudentRanges, own_level: float, level: float
) -> Floats:
    """The log ends (2, m) at a level above `own_level`, at which the history's own ends are `widest`.

    They lie as far from the history's median as the reference figures say, and always past its widest range.
    """
    reach = reference.reach(level)
    growth = _LEAST_GROWTH * (reach - reference.reach(own_level))
    return median + np.maximum(np.abs(widest - median) + growth, reach) * SIDES


def reference_means(model: Model, table: pd.DataFrame, log_medians: Floats) -> Means:
    """For a total, where the history is too short to have means of its own."""
    ranges = model.reference.ranges(model.drivers(table))
    noise = ranges.scale**2 - ranges.level_variance
    lift = noise / 2
    if column := model.history.with_role(Role.OWN_ESTIMATE):
        # Work comes in far under its own estimate more often than far over, so a log-normal mean is too high.
        has_own = ~np.isnan(known_numbers(table, column))
        lift = np.where(has_own, np.minimum(lift, np.log(reference_figures().own.total_factor)), lift)
    covariance = float(np.average(ranges.level_variance, weights=np.exp(log_medians - log_medians.max())))
    scatter = np.expm1(np.minimum(ranges.scale**2, 50))
    return Means(log_medians + lift + covariance / 2, covariance, scatter, np.zeros(len(table)), 0.0)
