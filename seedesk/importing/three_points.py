"""Three-point estimates: cells that hold a low, a likely and a high number, such as 30 / 40 / 70."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from seedesk.importing.grids.cells import TEXT, Cells
from seedesk.importing.tables.table import Table

_DATE = r"[0-9]{1,2}/[0-9]{1,2}/(?:19|20)[0-9]{2}$"
_POINTS = re.compile(rf"(?!{_DATE})([0-9][^/]*)/\s*([0-9][^/]*)/\s*([0-9][^/]*)")


def at_each_point(table: Table, names: Iterable[str]) -> list[Table]:
    """The table with such cells of these columns at their low, likely and high. Empty where it has none."""
    split: dict[int, list[Cells]] = {}
    for j in (table.columns[name] for name in names):
        cells = table.grid.columns[j]
        values, worded = cells.distinct.values, np.flatnonzero(cells.distinct.forms >= TEXT)
        found = {at: match for at in worded if (match := _POINTS.fullmatch(str(values[at]).strip()))}
        if found:
            points = np.tile(values.astype(object), (3, 1))
            for at, match in found.items():
                points[:, at] = [text.strip() for text in match.groups()]
            split[j] = [Cells.of(each[cells.codes]) for each in points]
    columns = [split.get(j, [cells] * 3) for j, cells in enumerate(table.grid.columns)]
    grids = (replace(table.grid, columns=list(each)) for each in zip(*columns, strict=True))
    return [replace(table, grid=grid) for grid in grids] if split else []
