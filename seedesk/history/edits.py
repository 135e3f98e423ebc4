"""Changes to a history. Each gives a new one and leaves the old as it was."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from seedesk.history.columns import VALUE_SEPARATOR, Column, Kind
from seedesk.history.history import History

_ROUNDING = 0.005
"""How far a total in a spreadsheet may be from the sum of its parts."""


def with_value(history: History, row: int, name: str, value: Any) -> History:
    """`row` is an id of `records`, and a value of None clears the cell.

    The effort moves with one of its parts, such as a phase, if the parts added up to it.
    """
    column, value = _taking(history.column(name), value)
    records = history.records.copy()
    records.loc[row, name] = value
    if column.part_set:
        parts = [each.name for each in history.columns if each.part_set == column.part_set]
        before, after = (_sum_of(table, row, parts) for table in (history.records, records))
        if math.isclose(before, _sum_of(records, row, [history.effort]), rel_tol=_ROUNDING):
            records.loc[row, history.effort] = after or math.nan
    columns = [column if each.name == name else each for each in history.columns]
    return replace(history, records=records, columns=columns)


def with_project(history: History, values: Mapping[str, Any], row: int | None = None) -> History:
    """These values in the row given, or else in a new and otherwise blank one at the end."""
    if row is None:
        row = int(history.records.index.max()) + 1 if len(history.records) else 1
    return with_projects(history, {row: values})


def with_projects(history: History, rows: Mapping[int, Mapping[str, Any]]) -> History:
    """Values by the id of their row. An id that the history lacks makes a new row."""
    index = history.records.index
    records = history.records.reindex(index.append(pd.Index(rows, dtype="int64").difference(index))).copy()
    columns = []
    for column in history.columns:
        cells = {}
        for row, values in rows.items():
            if column.name in values:
                column, cells[row] = _taking(column, values[column.name])
        if cells:
            records.loc[list(cells), column.name] = pd.Series(cells, dtype=records[column.name].dtype)
        columns.append(column)
    return replace(history, records=records, columns=columns, added=history.added | set(rows))


def without_rows(history: History, rows: Collection[int]) -> History:
    records = history.records.drop(index=list(rows))
    return replace(brought_back(history, rows), records=records, added=history.added - set(rows))


def leaving_out(history: History, rows: Collection[int], reason: str) -> History:
    return replace(history, left_out={**history.left_out, **dict.fromkeys(rows, reason)})


def brought_back(history: History, rows: Collection[int]) -> History:
    back = set(rows)
    return replace(history, left_out={row: why for row, why in history.left_out.items() if row not in back})


def spelt_as_known(column: Column, text: str) -> str:
    """Typed text in the spelling of the column's levels, whatever its case and spacing."""
    known = {level.casefold(): level for level in column.levels}
    parts = text.split(VALUE_SEPARATOR.strip()) if column.multi_valued else [text]
    tidy = (" ".join(part.split()) for part in parts)
    return VALUE_SEPARATOR.join(dict.fromkeys(known.get(part.casefold(), part) for part in tidy if part))


def _sum_of(records: pd.DataFrame, row: int, names: list[str]) -> float:
    """A blank is 0. A part of small whole numbers may have been read as a rating, whose cells are text."""
    return round(float(pd.to_numeric(records[names].loc[row], errors="coerce").sum()), 9)


def _taking(column: Column, value: Any) -> tuple[Column, Any]:
    """A category that is new becomes a level of its column."""
    if column.kind != Kind.CATEGORICAL or pd.isna(value):
        return column, value
    value = spelt_as_known(column, value)
    parts = value.split(VALUE_SEPARATOR) if column.multi_valued else [value]
    new = [part for part in parts if part and part not in column.levels]
    return replace(column, levels=[*column.levels, *new]), value or None
