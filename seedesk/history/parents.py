"""Finding the tasks that only hold other tasks, as an epic does."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.history.columns import Column, Kind, Role
from seedesk.text.headings import heading
from seedesk.text.senses import Sense

_LINK = Sense.PARENT | Sense.GROUP


def no_work_as_parents(
    rows: pd.DataFrame,
    records: pd.DataFrame,
    columns: list[Column],
    booked: NDArray[np.bool_],
    finished: NDArray[np.bool_],
) -> NDArray[np.bool_]:
    """Which `rows` would only hold other tasks, if they were parents. `booked` says which records have hours.

    Where most finished parents have hours, a parent is work too, unless no row of its kind ever had any.
    """
    parents = parent_rows(records, columns) & finished
    if 2 * (parents & booked).sum() <= parents.sum():
        return np.ones(len(rows), dtype=bool)
    drivers = (each.name for each in columns if each.role == Role.DRIVER and each.levels)
    unlike = [rows[name].notna() & ~rows[name].isin(records[name][finished & booked]) for name in drivers]
    return np.any(unlike, axis=0)


def parent_rows(records: pd.DataFrame, columns: list[Column]) -> NDArray[np.bool_]:
    """The rows that another row names as its parent or its group, by key, id or title."""
    links = [its for its in columns if its.role == Role.GROUP or heading(its.name).has(_LINK)]
    names = [its for its in columns if its.role in (Role.NAME, Role.TITLE) or heading(its.name).has(Sense.ID)]
    found = np.zeros(len(records), dtype=bool)
    for name in (each for each in names if links and each not in links):
        own = _texts(records, name)
        own = own.mask(own.duplicated(keep=False))
        for link in links:
            theirs = _texts(records, link)
            if not heading(link.name).has(Sense.PARENT):  # sprint 3 is not task 3
                theirs = theirs.mask(theirs.str.isdecimal())
            found |= (own.isin(theirs.dropna().unique()) & (own != theirs)).to_numpy()
    return found


def _texts(records: pd.DataFrame, column: Column) -> pd.Series:
    cells = records[column.name].astype("str")
    return cells.str.removesuffix(".0") if column.kind == Kind.NUMERIC else cells
