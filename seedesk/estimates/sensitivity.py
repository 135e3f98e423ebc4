"""What drives an estimate: how far the median moves as one driver at a time crosses the history's range."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from seedesk.forecast.forecast import effort_from_log
from seedesk.history.columns import Column, Kind, Role
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table

_MOST_LEVELS = 30
_LEAST_SWING = 1.02
"""A smaller one would not change the estimate as it is written."""


@dataclass(frozen=True)
class Swing:
    """One bar of a tornado: the lowest and highest median, and the driver's value at each."""

    column: str
    low: float
    high: float
    at_low: float | str
    at_high: float | str


def tornado(model: Model, item: Item, median: float) -> list[Swing]:
    """The widest swing first, around `median`, which is that of the item's forecast.

    A driver that is not known is varied with the other unknown ones at typical values, so that its bar shows
    what finding it out could change. A driver with no effect has no bar.
    """
    history = model.history
    table = item_table([item], history)
    given = [column for column in history.inputs if table[column.name].notna().all()]
    blank = [
        column
        for column in history.inputs
        if column not in given and column.role == Role.DRIVER and history.table[column.name].notna().any()
    ]
    filled = table.assign(**{column.name: _typical(history.table[column.name], column) for column in blank})
    swings = _swings(model, table, given, median) + _swings(model, filled, blank, median)
    return sorted(swings, key=lambda swing: swing.low / swing.high)


def weightiest_first(model: Model) -> list[str]:
    """The names of the drivers that move the estimate of a typical project, by how far."""
    return model.memo.get("weightiest", lambda: [swing.column for swing in tornado(model, Item(), 1.0)])


def _swings(model: Model, table: pd.DataFrame, columns: list[Column], median: float) -> list[Swing]:
    if not columns:
        return []
    tried = {
        column.name: [table[column.name].iloc[0], *_values_to_try(model.history.table[column.name], column)]
        for column in columns
    }
    starts = np.cumsum([0, *map(len, tried.values())])
    varied = {name: np.repeat(table[name].to_numpy(), starts[-1]) for name in table.columns}
    for start, (name, values) in zip(starts, tried.items(), strict=False):
        varied[name][start : start + len(values)] = values
    logs = model.log_medians(pd.DataFrame(varied))
    medians = effort_from_log(logs - logs[0] + np.log(median))
    swings = []
    for part, (name, values) in zip(np.split(medians, starts[1:-1]), tried.items(), strict=True):
        low, high = int(part.argmin()), int(part.argmax())
        if part[high] > part[low] * _LEAST_SWING:
            swings.append(Swing(name, float(part[low]), float(part[high]), values[low], values[high]))
    return swings


def _typical(past: pd.Series, column: Column) -> float | str:
    return past.quantile(0.5, interpolation="lower") if column.kind == Kind.NUMERIC else past.mode().iloc[0]


def _values_to_try(past: pd.Series, column: Column) -> list[float | str]:
    if column.kind == Kind.NUMERIC:
        known = np.sort(past.to_numpy()[past.notna().to_numpy()])
        return known[np.linspace(0, len(known) - 1, 5).astype(int)].tolist() if len(known) else []
    return past.value_counts().index[:_MOST_LEVELS].tolist()
