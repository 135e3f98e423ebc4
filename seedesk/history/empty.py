"""The history of a firm that has none yet."""

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.units import TIME_UNITS
from seedesk.history.columns import Column, Kind, Role
from seedesk.history.history import History

SIZES = ("function points", "lines of code")


def empty_history(unit: str = "hours", size: str | None = None) -> History:
    """No rows, and a column for the name, the finish date, the own estimate, any size, and the effort."""
    if unit not in TIME_UNITS:
        raise SeedeskError(say("reference.no-unit", given=repr(unit), units=list(TIME_UNITS)))
    if size is not None and size not in SIZES:
        raise SeedeskError(say("reference.no-size", given=repr(size), sizes=list(SIZES)))
    columns = [
        Column("Project", Kind.TEXT, Role.NAME),
        Column("Finished", Kind.DATE, Role.DATE),
        Column("Own estimate", Kind.NUMERIC, Role.OWN_ESTIMATE),
        *([Column(size.capitalize(), Kind.NUMERIC, Role.DRIVER)] if size else []),
        Column("Effort", Kind.NUMERIC, Role.EFFORT),
    ]
    types = {Kind.TEXT: "str", Kind.DATE: "datetime64[us]", Kind.NUMERIC: "float64"}
    cells = {column.name: pd.array([], dtype=types[column.kind]) for column in columns}
    return History(pd.DataFrame(cells, index=pd.Index([], dtype="int64")), columns, unit)
