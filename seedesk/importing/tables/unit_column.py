"""A column that says, row by row, whether the effort beside it counts hours or days."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from seedesk.importing.grids.cells import NUMBER, TEXT, Cells
from seedesk.importing.text.headings import Sense, heading
from seedesk.importing.text.numerals import time_unit
from seedesk.importing.text.spelling import cell_text

_WORK = Sense.EFFORT | Sense.ACTUAL | Sense.ESTIMATE | Sense.TOTAL | Sense.SPENT | Sense.FIRST | Sense.TIME


def unit_column(columns: Mapping[str, Cells]) -> str | None:
    """It stands right after a column of work, or its heading says what it is the unit of."""
    for before, name in pairwise(columns):
        said, cells = heading(name), columns[name]
        if said.just(Sense.UNIT, _WORK) and (said.about_effort or _is_bare_work(before)):
            words = cells.distinct.values[cells.present(TEXT)]
            if len(words) and all(time_unit(cell_text(word)) for word in words):
                return name
    return None


def with_units(columns: dict[str, Cells]) -> dict[str, Cells]:
    """With each bare amount of work as a quantity, such as `12 days`."""
    if (source := unit_column(columns)) is None:
        return columns
    units, changed = columns[source], {}
    for name, cells in columns.items():
        if _is_bare_work(name):
            values = cells.distinct.values.astype(object)[cells.codes]
            for row in np.flatnonzero((cells.forms == NUMBER) & (units.forms == TEXT)).tolist():
                # Six decimals cannot be taken for a group of thousands.
                amount = values[row] if isinstance(values[row], str) else f"{values[row]:.6f}"
                values[row] = f"{amount} {units.text(row)}"
            changed[name] = Cells.of(values)
    return columns | changed


def _is_bare_work(name: str) -> bool:
    return heading(name).just(_WORK) and not heading(name).unit
