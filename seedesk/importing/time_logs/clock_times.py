"""The hours of a time log that only says when each entry began and ended."""

from dataclasses import replace

import numpy as np

from seedesk.common.messages import say
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, Cells
from seedesk.importing.tables.table import Table
from seedesk.importing.text.headings import Sense
from seedesk.importing.time_logs.log import has_word

_LONGEST_BREAK = 4
"""In hours. Bare numbers that go beyond it are minutes."""


def with_hours(table: Table) -> Table:
    """With the time from start to end, less any break, unless some column holds the time that was spent."""
    said, cells, grid = table.headings, table.cells, table.grid
    timed = [name for name, its in cells.items() if 2 * (its.tally[QUANTITY] + its.tally[DATE]) > len(its)]
    timed.sort(key=lambda name: not cells[name].tally[QUANTITY])
    # A ticket's time from being created to being closed is no work.
    starts, ends = (
        [n for n in timed if said[n].has(at, but=Sense.CREATED)] for at in (Sense.START, Sense.END)
    )
    amounts = [
        name for name in cells if starts and ends and cells[name].tally[NUMBER] + cells[name].tally[QUANTITY]
    ]
    breaks = [name for name in amounts if has_word(name, "break")]
    others = [said[name] for name in amounts if name not in (starts[0], ends[0], *breaks)]
    spent = Sense.EFFORT | Sense.TIME | Sense.DURATION | Sense.ACTUAL | Sense.SPENT
    if not (starts and ends) or any(
        (its.unit or its.has(spent)) and not its.has(Sense.ESTIMATE) for its in others
    ):
        return table
    start, end = cells[starts[0]], cells[ends[0]]
    spans = np.fmin(*(abs(_hours(end, mark) - _hours(start, mark)) for mark in (0, 1)))
    if not np.nan_to_num(spans).any() or np.mean(spans[~np.isnan(spans)] < 24) < 0.95:
        return table
    hours = np.fmin(
        *((_hours(end, mark) - _hours(start, mark)) % 24 for mark in (0, 1))
    )  # also past midnight
    for pause in (cells[name] for name in breaks):
        taken = np.nan_to_num(np.fmin(pause.distinct.first, pause.distinct.second)[pause.codes])
        hours -= taken / np.where((pause.forms == NUMBER) & (taken.max() > _LONGEST_BREAK), 60, 1)
    name, values = say("time_logs.hours-worked"), np.full(len(grid.rows), np.nan)
    values[table.rows] = np.where(spans < 24, hours.round(6), np.nan)
    place, header = max(len(grid.names or ()), grid.places[-1] + 1), table.header
    grid = replace(grid, columns=[*grid.columns, Cells.of(values)], places=[*grid.places, place])
    grid = replace(grid, names=grid.names and [*grid.names, name])
    header = replace(
        header, labels=[*header.labels, name], groups=[*header.groups, ""], units=[*header.units, ""]
    )
    return replace(table, grid=grid, header=header, columns={**table.columns, name: len(grid.columns) - 1})


def _hours(cells: Cells, mark: int) -> np.ndarray:
    """Since midnight for a time of day, and since 1970 for a moment, under one reading of the cells."""
    values = (cells.distinct.second if mark else cells.distinct.first)[cells.codes]
    return np.select([cells.forms == QUANTITY, cells.forms == DATE], [values, values / 3600], np.nan)
