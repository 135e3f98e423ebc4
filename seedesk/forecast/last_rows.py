"""The ranges of the last long table, kept so that its total or an edit works out only changed rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from seedesk.history.drivers import Floats
from seedesk.models.model import Model

_KEPT_ROWS = range(30, 2001)
"""Fewer are quick to work out again, and no plan has more."""


@dataclass(frozen=True)
class LogRanges:
    medians: Floats
    ends: Callable[[float], Floats]
    """(2, m) at a level."""


class LastRows:
    def __init__(self) -> None:
        self._last: tuple[Model, pd.DataFrame, LogRanges] | None = None

    def keep(self, model: Model, table: pd.DataFrame, ranges: LogRanges) -> None:
        if len(table) in _KEPT_ROWS:
            self._last = model, table.copy(), ranges  # in one step, since jobs on several threads share it

    def reused(
        self, model: Model, table: pd.DataFrame, work_out: Callable[[pd.DataFrame], LogRanges]
    ) -> LogRanges:
        """The same as `work_out(table)`, since a row's ranges do not depend on the rows beside it."""
        if (last := self._last) is None or last[0] is not model or len(table) not in _KEPT_ROWS:
            return work_out(table)
        _, kept_table, kept = last
        places = {key: i for i, key in enumerate(_keys(model, kept_table))}
        rows = np.array([places.get(key, -1) for key in _keys(model, table)])
        changed = np.flatnonzero(rows < 0)
        if len(changed) in _KEPT_ROWS:
            return work_out(table)
        fresh = work_out(table.iloc[changed])
        rows[changed] = len(kept_table) + np.arange(len(changed))
        return LogRanges(
            np.append(kept.medians, fresh.medians)[rows],
            lambda level: np.hstack([kept.ends(level), fresh.ends(level)])[:, rows],
        )


def _keys(model: Model, table: pd.DataFrame) -> list[tuple[object, ...]]:
    columns = [table[column.name].to_numpy(object, na_value=None) for column in model.history.inputs]
    return list(zip(*columns, strict=True)) if columns else [()] * len(table)
