"""Histories with dates, durations and awkward names, for tests of totals, track records and reports."""

import numpy as np
import pandas as pd

from seedesk.estimates.estimating import estimate_of
from seedesk.history.columns import Column, Kind, Role
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from tests.histories import COLUMNS, history_of, projects

MARKUP, FORMULA = "R&D <b>pilot</b>", "=1+1"
ITEM = Item("Portal", {"Size": 250.0, "Complexity": "nominal", "Platform": "Web"})
FINISHED = Column("Finished", Kind.DATE, Role.DATE)
MONTHS = Column("Duration (months)", Kind.NUMERIC, Role.DURATION)
OWN = Column("First estimate", Kind.NUMERIC, Role.OWN_ESTIMATE)


def sized(size, name=""):
    return Item(name, {**ITEM.values, "Size": float(size)})


def dated_projects(count, seed=0):
    """One a week, in the order of the rows."""
    table = projects(count, seed)
    noise = np.random.default_rng([seed, 1]).normal(0, 0.2, (2, count))
    return table.assign(
        **{
            FINISHED.name: pd.date_range("2010-01-01", periods=count, freq="W"),
            MONTHS.name: 0.5 * table.Effort ** (1 / 3) * np.exp(noise[0]),
            OWN.name: (table.Effort * np.exp(noise[1])).round(),
        }
    )


def dated_history(table, *extra):
    return history_of(table, [*COLUMNS, FINISHED, *extra])


def estimated(model, work=ITEM, level=0.8, costing=None):
    return estimate_of(model, work, level, costing or Costing())


def forecast_of(model, work=ITEM):
    return estimated(model, work).effort
