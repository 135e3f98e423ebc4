"""What is unusual about new work, next to the history."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from seedesk.common.messages import message
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.drivers import Floats, known_numbers
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.items import Spreads

_MOST_BLANKS_NAMED = 4


def cautions(history: History, table: pd.DataFrame, spreads: Sequence[Spreads] = ()) -> list[list[Notice]]:
    """The notices of each row of typed values. `spreads` has each row's lows and highs, if any has them."""
    found: list[list[Notice]] = [[] for _ in range(len(table))]
    blanks: dict[int, list[str]] = {}
    for column in history.inputs:
        past = history.table[column.name].dropna()
        # A new group is ordinary, and so is having none.
        if past.empty or column.role == Role.GROUP:
            continue
        if column.role == Role.DRIVER:
            for row in np.flatnonzero(table[column.name].isna()).tolist():
                blanks.setdefault(row, []).append(column.name)
        if column.kind == Kind.NUMERIC:
            unusual = _outside(column, past, known_numbers(table, column), spreads)
        else:
            unusual = _unseen(column, past, table[column.name])
        for row, notice in unusual:
            found[row].append(notice)
    for row, names in blanks.items():
        key = "estimates.blank" if len(names) <= _MOST_BLANKS_NAMED else "estimates.many-blank"
        found[row].append(Notice("missing-driver", message(key, names=names, count=len(names)), names[0]))
    return found


def with_unbounded(
    found: Sequence[list[Notice]], model: Model, highs: Floats, level: float
) -> list[list[Notice]]:
    """Each row's notices, and one more where it has no bounded range at a level that the history supports."""
    notice = Notice("too-unlike", message("estimates.too-unlike", level=level))
    unlike = np.isinf(highs) & model.supports(level)
    return [[notice, *own] if is_unlike else own for own, is_unlike in zip(found, unlike, strict=True)]


def _outside(
    column: Column, past: pd.Series, likely: Floats, spreads: Sequence[Spreads]
) -> Iterator[tuple[int, Notice]]:
    low, high = float(past.min()), float(past.max())
    outside = {row: float(likely[row]) for row in np.flatnonzero((likely < low) | (likely > high)).tolist()}
    for row, own in enumerate(spreads):
        for end in own.get(column.name, ()):
            if not low <= end <= high:
                outside.setdefault(row, end)
    for row, value in outside.items():
        text = message("estimates.outside", column=column.name, value=value, low=low, high=high)
        yield row, Notice("outside-history", text, column.name)


def _unseen(column: Column, past: pd.Series, new: pd.Series) -> Iterator[tuple[int, Notice]]:
    def values_in(cell: str) -> list[str]:
        return cell.split(VALUE_SEPARATOR) if column.multi_valued else [cell]

    seen = {value for cell in past.unique() for value in values_in(cell)}
    notices = {}
    for cell in new.dropna().unique():
        if unseen := [value for value in values_in(cell) if value not in seen]:
            rating = column.kind == Kind.ORDINAL and cell in column.levels
            key = "estimates.unseen-rating" if rating else "estimates.unseen-category"
            text = message(key, column=column.name, values=unseen)
            notices[cell] = Notice("outside-history" if rating else "unseen-category", text, column.name)
    return ((row, notices[cell]) for row, cell in enumerate(new.tolist()) if cell in notices)
