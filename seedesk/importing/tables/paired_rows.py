"""A schedule that gives each task two rows, one planned and one actual, as one row with both."""

from dataclasses import replace
from itertools import dropwhile

import numpy as np

from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import BLANK, NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.tables.table import PLAN, Table
from seedesk.text.headings import heading
from seedesk.text.senses import SPENT, Sense

_FEWEST_PAIRS = 3


def with_pairs_joined(table: Table) -> Table:
    """The actual rows, with what only their planned rows say, and the plan's total as a column of its own."""
    if not (after := [*dropwhile(lambda name: not len(_pairs(table.cells[name])), table.columns)]):
        return table
    pairs = _pairs(marks := table.cells[after[0]])
    amounts = [name for name, its in table.cells.items() if its.tally[NUMBER] or its.tally[QUANTITY]]
    totals = [name for name in amounts if table.headings[name].has(Sense.TOTAL)][-1:]
    days = [name for name in amounts if name in after and table.headings[name].within(Sense.PERIOD)]
    if not (totals or days) or table.named(marks.text(pairs[0])):
        return table
    planned, actual, columns = table.rows[pairs], table.rows[pairs + 1], list(table.grid.columns)
    for j in (j for name, j in table.columns.items() if name not in (*days, *totals)):
        codes, blank = columns[j].codes.copy(), columns[j].forms[actual] == BLANK
        codes[actual[blank]] = codes[planned[blank]]
        columns[j] = replace(columns[j], codes=codes)
    left_out = table.left_out | dict.fromkeys(np.setdiff1d(table.rows, actual).tolist(), PLAN)
    joined = replace(table, grid=replace(table.grid, columns=columns), rows=actual, left_out=left_out)
    hours = np.nan_to_num([table.cells[name].numbers for name in totals or days])
    # A total with no heading is half of all the figures.
    sums = hours.sum(axis=0)
    sums = next((its for its in hours if np.isclose(2 * its, sums)[pairs].mean() > 0.8), sums)
    for rows in [pairs] if totals else [pairs, pairs + 1]:
        joined = joined.with_column(marks.text(rows[0]), np.where(sums[rows] > 0, sums[rows], np.nan))
    return joined


def _pairs(cells: Cells) -> Integers:
    """The first row of each pair, if the column says by turns Plan and Actual."""
    if cells.tally[TEXT] < 2 * _FEWEST_PAIRS or not 2 <= len(words := cells.present(TEXT)) <= 3:
        return cells.codes[:0]
    said = {at: heading(str(cells.distinct.values[at])) for at in words.tolist()}
    planned, actual = (
        np.isin(cells.codes, [at for at, its in said.items() if its.just(sense, Sense.EFFORT | Sense.TIME)])
        for sense in (Sense.ESTIMATE, SPENT)
    )
    pairs = np.flatnonzero(planned[:-1] & actual[1:])
    return pairs if len(pairs) >= max(_FEWEST_PAIRS, len(cells) / 3) else pairs[:0]
