"""When each project took place, as numbers: days since 1970 for dates, or a numeric column's own values."""

import re
from datetime import date, timedelta

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.history import History
from seedesk.text.headings import heading
from seedesk.text.senses import Sense

_EPOCH = date(1970, 1, 1)
_ISO_DATE = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[ T].*)?)?)?")


def time_column(history: History) -> Column | None:
    """The column that orders the history: dates, or numbers such as years or sprints."""
    column = history.with_role(Role.DATE)
    return column if column and column.kind in (Kind.DATE, Kind.NUMERIC) else None


def finish_column(history: History) -> Column | None:
    """The column of dates, unless those say when each row was created and not when its work was done."""
    column = history.with_role(Role.DATE)
    if column is None or column.kind != Kind.DATE:
        return None
    return None if heading(column.name).has(Sense.CREATED, but=Sense.END) else column


def project_times(history: History, column: Column | None = None) -> NDArray[np.float64]:
    """The time of each project of `history.table`, by default from `time_column`. NaN where it has none."""
    column = column or time_column(history)
    if column is None:
        return np.full(len(history.table), np.nan)
    values = history.table[column.name]
    if column.kind == Kind.DATE:
        values = (values - pd.Timestamp(_EPOCH, tz=values.dt.tz)) / pd.Timedelta(days=1)
    return values.to_numpy(dtype=float)


def time_of(column: Column, text: str) -> float:
    """The time of 2026, 2026-03 or 2026-03-15, or of a number where the column holds numbers."""
    parts = _ISO_DATE.fullmatch(text.strip())
    try:
        if column.kind == Kind.NUMERIC and np.isfinite(float(text)):
            return float(text)
        if column.kind == Kind.DATE and parts:
            return float((date(*(int(part or 1) for part in parts.groups())) - _EPOCH).days)
    except ValueError:
        pass
    key = "model.since-is-no-date" if column.kind == Kind.DATE else "model.since-is-no-number"
    raise SeedeskError(say(key, text=text, column=column.name))


def day_of(time: float) -> date:
    """The date of a time in a column of dates."""
    return _EPOCH + timedelta(days=int(np.floor(time)))
