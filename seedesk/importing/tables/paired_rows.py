"""A schedule that gives each task two rows, one planned and one actual, as one row with both."""

from dataclasses import replace
from itertools import dropwhile

import numpy as np

from seedesk.history.drivers import Integers
from seedesk.importing.grids.cells import BLANK, NUMBER, QUANTITY, TEXT
from seedesk.importing.grids.grid import Grid
from seedesk.importing.tables.table import PLAN, Table
from seedesk.text.headings import heading
from seedesk.text.senses import SPENT, Sense

_FEWEST_PAIRS = 3


def with_pairs_joined(table: Table) -> Table:
    """The actual rows, with what only their planned rows say, and the plan's total as a column of its own."""
    if not (after := [*dropwhile(lambda name: not _pairs(table, name).size, table.columns)]):
        return table
    marks, (pairs, actual) = table.cells[after[0]], _pairs(table, after[0])
    amounts = [name for name, its in table.cells.items() if its.tally[NUMBER] or its.tally[QUANTITY]]
    totals = [name for name in amounts if table.headings[name].has(Sense.TOTAL)][-1:]
    days = [name for name in amounts if name in after and table.headings[name].within(Sense.PERIOD)]
    if not (totals or days) or table.named(marks.text(pairs[0])):
        return table
    hours = np.nan_to_num([table.cells[name].numbers for name in totals or days])
    # A total with no heading is half of all the figures.
    sums = hours.sum(axis=0)
    sums = next((its for its in hours if np.isclose(2 * its, sums)[pairs].mean() > 0.8), sums)
    planned = np.full(len(sums), np.nan)
    planned[actual] = sums[pairs]
    kept = (sums > 0) & (marks.codes == marks.codes[actual[0]])
    kept |= ~np.isnan(planned) | np.isin(table.rows, table.grid.find(table.recipe.keep_rows))
    described = [name for name in table.columns if name not in (*days, *totals)]
    left_out = table.left_out | dict.fromkeys(table.rows[~kept].tolist(), PLAN)
    joined = replace(
        table, grid=_copied_down(table, described, pairs, actual), rows=table.rows[kept], left_out=left_out
    )
    for row, values in [(pairs[0], planned), (actual[0], sums)][: 1 if totals else 2]:
        joined = joined.with_work(marks.text(row), values[kept])
    return joined


def _copied_down(table: Table, names: list[str], pairs: Integers, actual: Integers) -> Grid:
    """With the blanks of these columns in each actual row filled from its planned row."""
    planned, actual, columns = table.rows[pairs], table.rows[actual], list(table.grid.columns)
    for j in map(table.columns.__getitem__, names):
        codes, blank = columns[j].codes.copy(), columns[j].forms[actual] == BLANK
        codes[actual[blank]] = codes[planned[blank]]
        columns[j] = replace(columns[j], codes=codes)
    return replace(table.grid, columns=columns)


def _pairs(table: Table, name: str) -> Integers:
    """(2, pairs): the planned rows and the actual ones, if the column says so by turns or in two blocks."""
    cells, first = table.cells[name], next(iter(table.cells.values())).codes
    if cells.tally[TEXT] < 2 * _FEWEST_PAIRS or not 2 <= len(words := cells.present(TEXT)) <= 3:
        return cells.codes[:0]
    said = {at: heading(str(cells.distinct.values[at])) for at in words.tolist()}
    if not any(its.has(SPENT) for its in said.values()):
        return cells.codes[:0]
    planned, actual = (
        np.isin(cells.codes, [at for at, its in said.items() if its.just(sense, Sense.EFFORT | Sense.TIME)])
        for sense in (Sense.ESTIMATE, SPENT)
    )
    by_turns = np.flatnonzero(planned[:-1] & actual[1:]) + np.arange(2)[:, None]
    plans, actuals = np.flatnonzero(planned), np.flatnonzero(actual)
    _, at_plan, at_actual = np.intersect1d(first[plans], first[actuals], return_indices=True)
    pairs = max(by_turns, np.array([plans[at_plan], actuals[at_actual]]), key=np.size)
    return pairs if pairs.shape[1] >= max(_FEWEST_PAIRS, len(cells) / 3) else cells.codes[:0]
