"""The real past projects that are most like an item."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from seedesk.history.columns import Column, Kind
from seedesk.history.drivers import Drivers, Floats, known_numbers
from seedesk.history.logs import LogScale
from seedesk.models.model import Model
from seedesk.plans.items import Item, item_table

_UNLIKE = 1.0
"""Another category, or a gap, counts as this many standard deviations of a numeric driver."""


@dataclass(frozen=True)
class Difference:
    column: str
    theirs: float | str | None
    ours: float | str


@dataclass(frozen=True)
class SimilarProject:
    row: int
    """In `history.table`."""
    name: str
    effort: float
    adjusted: float | None
    """Its effort in proportion to the item's size. None where either size is not known."""
    differences: list[Difference]
    """The weightiest first."""


def similar_projects(model: Model, item: Item, most: int = 5) -> list[SimilarProject]:
    """Nearest first, by the drivers that the item gives. Size counts as much as all the others together."""
    history = model.history
    ours = item_table([item], history)
    ours = ours.assign(**{column.name: known_numbers(ours, column) for column in history.numeric_inputs})
    given = [column for column in history.inputs if pd.notna(ours[column.name].iloc[0])]
    if not given:
        return []
    weights = np.array([max(len(given) - 1, 1) if column == model.size else 1 for column in given])
    gaps = np.column_stack([_gaps(history.table, ours, column) for column in given]) * weights
    order = np.argsort(gaps.sum(axis=1), kind="stable")
    one_of_each = np.sort(np.unique(model.sample.identifiers[order], return_index=True)[1])
    values = {column.name: ours[column.name].iloc[0] for column in given}
    rows = order[one_of_each[:most]].tolist()
    similar = []
    for row, theirs in zip(rows, history.table.iloc[rows].to_dict("records"), strict=True):
        names = [given[j].name for j in np.argsort(-gaps[row], kind="stable")]
        differences = [
            Difference(name, theirs[name], values[name]) for name in names if theirs[name] != values[name]
        ]
        effort, adjusted = theirs[history.effort], None
        if model.size and values.get(model.size.name, 0) > 0 and theirs[model.size.name] > 0:
            adjusted = float(effort * values[model.size.name] / theirs[model.size.name])
        similar.append(SimilarProject(row, history.names[row], effort, adjusted, differences))
    return similar


def _gaps(past: pd.DataFrame, ours: pd.DataFrame, column: Column) -> Floats:
    """How far each past project is from the item on one driver, in standard deviations."""
    theirs, own = Drivers.of(past, [column]), Drivers.of(ours, [column])
    if column.kind == Kind.CATEGORICAL:
        differing = (theirs.categorical != own.categorical).sum(axis=1)
        return _UNLIKE * np.minimum(differing / (2 if column.multi_valued else 1), 1)
    if column.kind == Kind.NUMERIC:
        scale = LogScale.of(theirs.numeric)
        values, value = scale.apply(theirs.numeric)[:, 0], scale.apply(own.numeric)[0, 0]
    else:
        values, value = theirs.ordinal[:, 0], own.ordinal[0, 0]
    known = values[~np.isnan(values)]
    if len(known) == 0 or np.ptp(known) == 0:
        return np.zeros(len(values))
    return np.nan_to_num(np.abs(values - value) / known.std(), nan=_UNLIKE)
