"""Applying the user's corrections to a column's cells. The file itself is never changed."""

import re

import numpy as np

from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import Cells
from seedesk.importing.recipe import Mend
from seedesk.importing.text.numerals import numeral
from seedesk.importing.text.spelling import cell_text, same

_ZEROS = re.compile(r"[.,]00?$")
_PART = re.compile(r"[^;,|]+")


def mended(cells: Cells, mend: Mend, rows: Integers | None) -> Cells:
    """In all of the column, or only in these `rows` of it."""
    values, old = cells.distinct.values.astype(object), same(mend.old)
    number = numeral(mend.old)
    new = values.copy()
    for at in np.unique(cells.codes if rows is None else cells.codes[rows]).tolist():
        text = cell_text(values[at])
        # The code -1 may be written -1.0, and a level may be one of several in a cell.
        if same(text) == old or (number and _ZEROS.sub("", text) == mend.old):
            new[at] = mend.new
        elif not number and isinstance(values[at], str) and old in same(text):
            new[at] = _PART.sub(lambda part: mend.new if same(part[0]) == old else part[0], text)
    result = values[cells.codes]
    where = slice(None) if rows is None else rows
    result[where] = new[cells.codes[where]]
    return Cells.of(result)
