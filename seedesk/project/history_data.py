"""A history as the project file holds it."""

from dataclasses import dataclass
from typing import Any, Self

import msgspec
import pandas as pd

from seedesk.history.columns import Column, Items, Kind, Role
from seedesk.history.history import History
from seedesk.history.notices import Notice

_TYPES = {Kind.NUMERIC: "float64", Kind.DATE: "datetime64[us]"}


@dataclass(frozen=True)
class HistoryData:
    rows: list[int]
    columns: list[Column]
    values: list[list[float | str | None]]
    """For each column. Dates are in ISO 8601, and a gap is None."""
    unit: str
    left_out: dict[int, str]
    notices: list[Notice]
    added: list[int]
    items: Items = Items.PROJECTS

    @classmethod
    def of(cls, history: History) -> Self:
        return cls(
            history.records.index.tolist(),
            history.columns,
            [_plain(history.records[column.name], column.kind) for column in history.columns],
            history.unit,
            {int(row): reason for row, reason in history.left_out.items()},
            history.notices,
            sorted(history.added),
            history.items,
        )

    def history(self) -> History:
        if [column.kind for column in self.columns if column.role == Role.EFFORT] != [Kind.NUMERIC]:
            raise ValueError("a history has one effort column")
        for notice in self.notices:
            str(notice.text)  # a message that cannot be worded is damage too
        values = {
            each.name: _typed(cells, each.kind) for each, cells in zip(self.columns, self.values, strict=True)
        }
        records = pd.DataFrame(values, index=pd.Index(self.rows, dtype="int64"))
        return History(
            records, self.columns, self.unit, self.left_out, self.notices, frozenset(self.added), self.items
        )


def _plain(values: pd.Series, kind: Kind) -> list[Any]:
    cells = values.to_numpy("datetime64[us]").astype(str) if kind == Kind.DATE else values.to_numpy()
    cells = cells.astype(object)
    cells[values.isna().to_numpy()] = None
    return cells.tolist()


def _typed(values: list[Any], kind: Kind) -> Any:
    checked = msgspec.convert(values, list[float | None] if kind == Kind.NUMERIC else list[str | None])
    return pd.Series(checked, dtype=_TYPES.get(kind, "str")).array
