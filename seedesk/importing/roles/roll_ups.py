"""Parents whose effort holds that of their subtasks, which the table lists too."""

import re
from dataclasses import replace

import numpy as np

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.columns.levels import texts
from seedesk.importing.grids.cells import NUMBER, Cells
from seedesk.importing.tables.subtotals import agree
from seedesk.importing.tables.table import ROLL_UP, Table
from seedesk.text.headings import has_word
from seedesk.text.senses import Sense

_LINKED_NUMBER = re.compile(r"^.*?#(\d+).*|^(\d+)\.0$")
_STALE, _FEWEST_STALE = 0.2, 4
"""Sums that were typed in fall behind their subtasks' by about this share."""
_MOSTLY_OWN = 2
_BEYOND_CHANCE = 6
"""So many parents that each have at least their subtasks' hours do not hold only their own."""


def without_roll_ups(table: Table, name: str, effort: Floats, key: str | None) -> Table:
    """The heading or the figures of the effort's column, `name`, show it. `key` names the rows."""
    links = [each for each, said in table.headings.items() if said.has(Sense.PARENT)]
    groups = (each for each, said in table.headings.items() if said.has(Sense.GROUP, but=Sense.PARENT))
    links += [each for each in groups if not table.cells[each].tally[NUMBER]]  # release 3 is not task 3
    keys = [each for each, said in table.headings.items() if each == key or said.has(Sense.ID)]
    if not links or not (keys := [each for each in keys if each not in links]):
        return table
    rows = {text: row for each in keys for text, row in _rows_by_name(table.cells[each]).items()}
    found = (_parents(table.cells[link], rows) for link in links)
    parent = max(found, key=lambda parents: np.sum(parents >= 0))
    below = np.bincount(parent + 1, np.nan_to_num(effort), len(effort) + 1)[1:].astype(float)
    parents, equal = (below > 0) & (effort > 0), (below > 0) & agree(effort, below)
    stale = parents & np.isclose(effort, below, rtol=_STALE)
    holding = stale | (parents & (effort > below))
    # A contract with a few small changes under it is larger than they are too.
    many = holding.sum() >= _BEYOND_CHANCE and np.median(effort[holding] / below[holding]) < _MOSTLY_OWN
    always = holding.sum() == parents.sum() and (has_word(name, "roll-up") or many)
    near = stale.sum() >= max(_FEWEST_STALE, 0.75 * parents.sum())
    if not (always or near or equal.sum() >= max(2, parents.sum() / 2)):
        return table
    holding &= ~np.isin(table.rows, table.grid.find(table.recipe.keep_rows))
    left_out = table.left_out | dict.fromkeys(table.rows[holding].tolist(), ROLL_UP)
    return replace(table, rows=table.rows[~holding], left_out=left_out) if holding.any() else table


def _rows_by_name(cells: Cells) -> dict[str, int]:
    rows = np.flatnonzero(cells.counts[cells.codes] == 1)
    return dict(zip(texts(cells)[cells.codes[rows]].tolist(), rows.tolist(), strict=True))


def _parents(links: Cells, rows: dict[str, int]) -> Integers:
    """Each row's parent, or -1. A link may be a number that was saved as 12.0, or `Feature #12: Login`."""
    names = (_LINKED_NUMBER.sub(r"\1\2", text or "") for text in texts(links).tolist())
    parents = np.array([rows.get(name, -1) for name in names])[links.codes]
    return np.where(parents == np.arange(len(parents)), -1, parents)
