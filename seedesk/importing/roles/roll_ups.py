"""Parents whose effort holds that of their subtasks, which the table lists too."""

from dataclasses import replace

import numpy as np
import pandas as pd

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.columns.levels import row_texts
from seedesk.importing.tables.subtotals import agree
from seedesk.importing.tables.table import ROLL_UP, Table
from seedesk.text.headings import has_word
from seedesk.text.senses import Sense

_STALE, _FEWEST_STALE = 0.2, 4
"""Sums that were typed in fall behind their subtasks' by about this share."""
_BEYOND_CHANCE = 6
"""So many parents that each have at least their subtasks' hours do not hold only their own."""


def without_roll_ups(table: Table, name: str, effort: Floats, key: str | None) -> Table:
    """The heading or the figures of the effort's column, `name`, show it. `key` names the rows."""
    links = [each for each, said in table.headings.items() if said.has(Sense.PARENT | Sense.GROUP)]
    keys = [each for each, said in table.headings.items() if each == key or said.has(Sense.ID)]
    found = (_parents(table, each, link) for link in links for each in keys if each not in links)
    if (parent := max(found, key=lambda rows: np.sum(rows >= 0), default=None)) is None:
        return table
    below = np.bincount(parent + 1, np.nan_to_num(effort), len(effort) + 1)[1:].astype(float)
    parents, equal = (below > 0) & (effort > 0), (below > 0) & agree(effort, below)
    stale = parents & np.isclose(effort, below, rtol=_STALE)
    holding = stale | (parents & (effort > below))
    always = holding.sum() == parents.sum() and (has_word(name, "roll-up") or holding.sum() >= _BEYOND_CHANCE)
    near = stale.sum() >= max(_FEWEST_STALE, 0.75 * parents.sum())
    if not (always or near or equal.sum() >= max(2, parents.sum() / 2)):
        return table
    holding &= ~np.isin(table.rows, table.grid.find(table.recipe.keep_rows))
    left_out = table.left_out | dict.fromkeys(table.rows[holding].tolist(), ROLL_UP)
    return replace(table, rows=table.rows[~holding], left_out=left_out) if holding.any() else table


def _parents(table: Table, key: str, link: str) -> Integers:
    """Each row's parent, or -1. A link may be a number that was saved as 12.0, or `Feature #12: Login`."""
    own, theirs = (pd.Series(row_texts(table.cells[each]), dtype="str") for each in (key, link))
    own, theirs = (its.str.replace(r"^.*?#(\d+).*|^(\d+)\.0$", r"\1\2", regex=True) for its in (own, theirs))
    own = own.dropna().drop_duplicates(keep=False)
    rows = theirs.map(pd.Series(own.index, own)).fillna(-1).to_numpy(np.intp)
    return np.where(rows == np.arange(len(rows)), -1, rows)
