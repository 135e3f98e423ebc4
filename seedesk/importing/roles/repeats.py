"""Rows that enter the same piece of work again."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.history.drivers import Floats
from seedesk.importing.columns.levels import in_one_spelling
from seedesk.importing.grids.cells import BLANK, DATE, TEXT
from seedesk.importing.tables.table import REPEAT, Table
from seedesk.text.senses import Sense

_KEY = re.compile(r"#?(?:[A-Za-z]\w*[-_]?)?[0-9]+")
_MOST_AGAIN = 8
"""What more rows than this share, and a third of all, only stands in for a key."""


def without_repeats(table: Table, name: str, effort: Floats) -> Table:
    """Without the rows that have the key, the effort and the dates of an earlier row of their section.

    A title is no key: a weekly call or a task named Test comes again. Its row repeats another only if all its
    cells do, and there are more of them than the title and the effort.
    """
    names = table.cells[name]
    if names.distinct.values.dtype == object and names.counts.max(initial=0) <= 1:
        return table
    counted = (names.forms >= TEXT) & ~np.isnan(effort)
    compared = [names, *(cells for cells in table.cells.values() if cells.tally[DATE])]
    first = names.text(int(counted.argmax()))
    is_key = table.headings[name].has(Sense.ID | Sense.CODE) or _KEY.fullmatch(first)
    if not is_key or names.counts[names.codes[counted]].max(initial=0) > max(_MOST_AGAIN, len(names) / 3):
        compared = [cells for cells in table.cells.values() if not (np.diff(cells.numbers) == 1).all()]
        # A first column with gaps names the group once.
        counted &= (len(compared) > 2) & (compared[0].forms != BLANK)
    sections = table.ids - np.arange(len(effort))  # each may number its tasks anew
    keys = pd.DataFrame(np.transpose([effort, sections, *(in_one_spelling(cells)[0] for cells in compared)]))
    counted &= ~np.isin(table.rows, table.grid.find(table.recipe.keep_rows))
    again = keys.duplicated().to_numpy() & counted
    left_out = table.left_out | dict.fromkeys(table.rows[again].tolist(), REPEAT)
    return replace(table, rows=table.rows[~again], left_out=left_out) if again.any() else table
