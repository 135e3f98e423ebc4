"""One piece of work to estimate: the project in hand, a scenario, or a line of a plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import pandas as pd

from seedesk.history.columns import Kind
from seedesk.history.history import History
from seedesk.importing.new_projects import NewProjects


@dataclass(frozen=True)
class Item:
    name: str = ""
    values: Mapping[str, float | str] = field(default_factory=dict)
    """By column: a number, or a level. A driver that is absent is not known."""
    spreads: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """The low and high of each numeric driver whose value is only the likely one."""

    def to_data(self) -> dict[str, Any]:
        return {"name": self.name, "values": dict(self.values), "spreads": dict(self.spreads)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        spreads = {name: (float(low), float(high)) for name, (low, high) in data["spreads"].items()}
        return cls(data["name"], dict(data["values"]), spreads)


def as_projects(items: Sequence[Item], history: History) -> NewProjects:
    """The items at their likely values. A value of the wrong kind for its column counts as not known."""
    columns = {}
    for column in history.inputs:
        numeric = column.kind == Kind.NUMERIC
        values = [item.values.get(column.name) for item in items]
        suited = [None if isinstance(value, str) == numeric else value for value in values]
        columns[column.name] = pd.array(suited, dtype="float64" if numeric else "str")
    table = pd.DataFrame(columns, index=pd.RangeIndex(len(items)))
    return NewProjects(table, [item.name or f"Item {i + 1}" for i, item in enumerate(items)], table)


def as_items(projects: NewProjects, history: History) -> list[Item]:
    rows = projects.table[[column.name for column in history.inputs]].to_dict("index").values()
    return [
        Item(name, {column: value for column, value in row.items() if not pd.isna(value)})
        for name, row in zip(projects.names, rows, strict=True)
    ]
