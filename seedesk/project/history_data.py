"""A history as plain data, and back."""

from collections.abc import Mapping
from typing import Any

import msgspec
import pandas as pd

from seedesk.common.messages import Message
from seedesk.history.columns import Column, Items, Kind, Role
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.importing.recipe import with_saved_reason


def history_to_data(history: History) -> dict[str, Any]:
    return {
        "unit": history.unit,
        "items": str(history.items),
        "rows": history.records.index.tolist(),
        "columns": [
            {**msgspec.to_builtins(column), "values": _plain(history.records[column.name], column.kind)}
            for column in history.columns
        ],
        "left_out": [[int(row), reason] for row, reason in history.left_out.items()],
        "added": sorted(history.added),
        "notices": [
            {"code": n.code, "message": msgspec.to_builtins(n.text), "column": n.column, "cells": n.cells}
            for n in history.notices
        ],
    }


def history_from_data(data: Mapping[str, Any]) -> History:
    columns = msgspec.convert([with_saved_reason(column) for column in data["columns"]], list[Column])
    if [column.kind for column in columns if column.role == Role.EFFORT] != [Kind.NUMERIC]:
        raise ValueError("a history has one effort column")
    values = {c["name"]: _typed(c["values"], Kind(c["kind"])) for c in data["columns"]}
    records = pd.DataFrame(values, index=pd.Index(data["rows"], dtype="int64"))
    notices = [
        Notice(n["code"], msgspec.convert(n["message"], Message | str), n["column"], tuple(n["cells"]))
        for n in data["notices"]
    ]
    return History(
        records,
        columns,
        data["unit"],
        dict(data["left_out"]),
        notices,
        frozenset(data["added"]),
        Items(data.get("items", Items.PROJECTS)),
    )


def _plain(values: pd.Series, kind: Kind) -> list[Any]:
    cells = values.to_numpy("datetime64[us]").astype(str) if kind == Kind.DATE else values.to_numpy()
    cells = cells.astype(object)
    cells[values.isna().to_numpy()] = None
    return cells.tolist()


def _typed(values: list[Any], kind: Kind) -> Any:
    return pd.Series(
        values, dtype={Kind.NUMERIC: "float64", Kind.DATE: "datetime64[us]"}.get(kind, "str")
    ).array
