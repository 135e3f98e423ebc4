"""What is unusual about a new project, next to the history."""

import numpy as np
import pandas as pd

from seedesk.common.figures import exact
from seedesk.common.words import listing
from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind, Role
from seedesk.history.drivers import known_numbers
from seedesk.history.history import History
from seedesk.history.notices import Notice


def cautions(history: History, table: pd.DataFrame) -> list[list[Notice]]:
    """The notices of each row of a table of typed values."""
    found: list[list[Notice]] = [[] for _ in range(len(table))]
    lacking: dict[int, list[str]] = {}
    for column in history.inputs:
        past, new = history.table[column.name].dropna(), table[column.name]
        if column.role == Role.OWN_ESTIMATE:
            new = pd.Series(known_numbers(table, column))
        if past.empty:
            continue
        # Having no figure of one's own is ordinary.
        if column.role != Role.OWN_ESTIMATE:
            for row in np.flatnonzero(new.isna()).tolist():
                lacking.setdefault(row, []).append(column.name)
        check = _outside if column.kind == Kind.NUMERIC else _unseen
        for row, notice in check(column, past, new):
            found[row].append(notice)
    for row, names in lacking.items():
        found[row].append(Notice("missing-driver", _lacks(names), names[0]))
    return found


def _lacks(names: list[str]) -> str:
    if len(names) == 1:
        return f"No {names[0]} was given. The range allows for not knowing it."
    which = (
        f"No {listing(names, last='or')} was given" if len(names) <= 4 else f"{len(names)} drivers are blank"
    )
    return f"{which}. The range allows for not knowing them."


def _outside(column: Column, past: pd.Series, new: pd.Series) -> list[tuple[int, Notice]]:
    low, high, values = past.min(), past.max(), new.to_numpy()
    return [
        (
            row,
            Notice(
                "outside-history",
                f"{column.name} of {exact(values[row])} is outside your history, which runs from "
                f"{exact(low)} to {exact(high)}. The range may hold less often here: cross-check it.",
                column.name,
            ),
        )
        for row in np.flatnonzero((values < low) | (values > high)).tolist()
    ]


def _unseen(column: Column, past: pd.Series, new: pd.Series) -> list[tuple[int, Notice]]:
    def values_in(cell: str) -> list[str]:
        return cell.split(VALUE_SEPARATOR) if column.multi_valued else [cell]

    seen = {value for cell in past.unique() for value in values_in(cell)}
    notices = {}
    for cell in new.dropna().unique():
        if unseen := [f"“{value}”" for value in values_in(cell) if value not in seen]:
            start = f"No past project has {column.name} {listing(unseen, last='or')}."
            if column.kind == Kind.ORDINAL and cell in column.levels:
                message = f"{start} Its effect is inferred from the other levels."
                notices[cell] = Notice("outside-history", message, column.name)
            else:
                message = f"{start} The estimate allows for its effect being unknown; check the spelling."
                notices[cell] = Notice("unseen-category", message, column.name)
    return [(row, notices[cell]) for row, cell in enumerate(new.tolist()) if cell in notices]
