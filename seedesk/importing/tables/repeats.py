"""Rows that enter the same piece of work again."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import BLANK, DATE, TEXT, Cells
from seedesk.importing.tables.table import REPEAT, Table
from seedesk.importing.text.headings import Sense
from seedesk.importing.text.spelling import cell_text, same

_KEY = re.compile(r"#?(?:[A-Za-z]\w*[-_]?)?[0-9]+")


def without_repeats(table: Table, name: str, effort: Floats) -> Table:
    """Without the rows that have the key, the effort and the dates of an earlier row.

    A title is no key: a weekly call or a task named Test comes again. Its row repeats another only if all its
    cells do, and there are more of them than the title and the effort.
    """
    names = table.cells[name]
    if names.distinct.values.dtype == object and names.counts.max(initial=0) <= 1:
        return table
    counted = (names.forms >= TEXT) & ~np.isnan(effort)
    compared = [names, *(cells for cells in table.cells.values() if cells.tally[DATE])]
    first, section = names.text(int(counted.argmax())), np.zeros(len(effort), np.intp)
    if not (table.headings[name].has(Sense.ID | Sense.CODE) or _KEY.fullmatch(first)):
        compared = [cells for cells in table.cells.values() if not _numbers_rows(cells)]
        # A first column with gaps names the group once, and rows that are left out part sections.
        section = table.rows - np.arange(len(effort))
        counted &= (len(compared) > 2) & (compared[0].forms != BLANK)
    keys = pd.DataFrame(np.transpose([effort, section, *map(_codes, compared)]))
    counted[np.isin(table.rows, table.grid.find(table.recipe.keep_rows))] = False
    again = keys.duplicated().to_numpy() & counted
    left_out = table.left_out | dict.fromkeys(table.rows[again].tolist(), REPEAT)
    return replace(table, rows=table.rows[~again], left_out=left_out) if again.any() else table


def _numbers_rows(cells: Cells) -> bool:
    return bool((np.diff(cells.distinct.first[cells.codes]) == 1).all())


def _codes(cells: Cells) -> Integers:
    """Equal for cells that differ only in case or spacing."""
    values = cells.distinct.values
    if cells.tally[TEXT]:
        values = np.array([same(cell_text(value)) for value in values.tolist()], object)
    return pd.factorize(values)[0][cells.codes]
