"""When each project took place."""

import numpy as np
import pandas as pd

from seedesk.history.columns import Kind, Role
from seedesk.history.drivers import Floats
from seedesk.history.history import History


def project_times(history: History) -> Floats:
    """Numbers that order the projects of `history.table` in time. NaN for one with no date."""
    column = history.with_role(Role.DATE)
    if column is None or column.kind not in (Kind.DATE, Kind.NUMERIC):
        return np.full(len(history.table), np.nan)
    values = history.table[column.name]
    if column.kind == Kind.DATE:
        values = (values - values.min()) / pd.Timedelta(days=1)
    return values.to_numpy(dtype=float)
