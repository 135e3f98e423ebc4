"""The hours of a time log that only says when each entry began and ended."""

import re
from dataclasses import replace

import numpy as np

from seedesk.common.messages import say
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.tables.table import Table
from seedesk.importing.text.headings import Sense
from seedesk.importing.time_logs.log import has_word

_SPENT = Sense.EFFORT | Sense.TIME | Sense.DURATION | Sense.ACTUAL | Sense.SPENT
_LONGEST_BREAK = 4
"""In hours. Bare numbers that go beyond it are minutes."""
_AM_OR_PM = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9]))?(?::([0-5][0-9]))?\s?([ap])\.? ?m\.?", re.I)
"""Only a column of starts or ends is read so: elsewhere 4 PM may be four person-months."""


def with_hours(table: Table) -> Table:
    """With the time from start to end, less any break, unless some column holds the time that was spent."""
    said, cells, grid, header = table.headings, table.cells, table.grid, table.header
    start, end = _times(table, Sense.START), _times(table, Sense.END)
    if not start or not end:
        return table
    amounts = [name for name, its in cells.items() if its.tally[NUMBER] + its.tally[QUANTITY]]
    breaks = [name for name in amounts if has_word(name, "break")]
    others = [name for name in amounts if name not in (start, end, *breaks)]
    others = [name for name in others if not said[name].has(Sense.ESTIMATE)]
    if any(said[name].unit or said[name].has(_SPENT) or cells[name].tally[QUANTITY] for name in others):
        return table
    (starts, bare_start), (ends, bare_end) = _hours(cells[start]), _hours(cells[end])
    spans = ends - starts
    within_a_day = (abs(spans) < 24).any(axis=0)
    if not np.nan_to_num(spans).any() or within_a_day.sum() < 0.95 * np.isfinite(spans).any(axis=0).sum():
        return table
    hours = np.fmin.reduce(spans % 24)  # also past midnight
    dial = np.concatenate([starts[0, bare_start], ends[0, bare_end]])
    if ((dial >= 1) & (dial < 13)).all():  # a twelve-hour clock, on which 9:00 to 1:00 is four hours
        hours[(bare_start | bare_end) & (hours > 12)] -= 12
    for pause in (cells[name] for name in breaks):
        taken = np.nan_to_num(np.fmin(pause.distinct.first, pause.distinct.second)[pause.codes])
        hours -= taken / np.where((pause.forms == NUMBER) & (taken.max() > _LONGEST_BREAK), 60, 1)
    name, values = say("time_logs.hours-worked"), np.full(len(grid.rows), np.nan)
    values[table.rows] = np.where(within_a_day, hours.round(6), np.nan)
    place = max(len(grid.names or ()), grid.places[-1] + 1)
    grid = replace(grid, columns=[*grid.columns, Cells.of(values)], places=[*grid.places, place])
    grid = replace(grid, names=grid.names and [*grid.names, name])
    labels, groups, units = [*header.labels, name], [*header.groups, ""], [*header.units, ""]
    header = replace(header, labels=labels, groups=groups, units=units)
    return replace(table, grid=grid, header=header, columns={**table.columns, name: len(labels) - 1})


def _times(table: Table, edge: Sense) -> str | None:
    """A time of day comes before a date. A ticket's time from being created to being closed is no work."""
    names = [name for name, said in table.headings.items() if said.has(edge, but=Sense.CREATED)]
    clocks = (name for name in names if table.cells[name].tally[QUANTITY] or _am_or_pm(table.cells[name]))
    return next(clocks, None) or next((name for name in names if table.cells[name].tally[DATE]), None)


def _hours(cells: Cells) -> tuple[np.ndarray, np.ndarray]:
    """(2, rows), for both orders of day and month: since midnight for a time, and since 1970 for a date.

    With it, which rows hold a time that says neither a.m. nor p.m.
    """
    forms, values = cells.distinct.forms, np.array([cells.distinct.first, cells.distinct.second])
    bare = forms == QUANTITY
    hours = np.select([bare, forms == DATE], [values, values / 3600], np.nan)
    for at, time in _am_or_pm(cells).items():
        hours[:, at], bare[at] = time, False
    return hours[:, cells.codes], bare[cells.codes]


def _am_or_pm(cells: Cells) -> dict[int, float]:
    """Hours since midnight, for those of the distinct values that are typed as 9am or 4.30 P.M."""
    typed = [*cells.present(TEXT).tolist(), *cells.present(QUANTITY).tolist()]
    found = {at: _AM_OR_PM.fullmatch(str(cells.distinct.values[at]).strip()) for at in typed}
    return {
        at: int(its[1]) % 12 + int(its[2] or 0) / 60 + int(its[3] or 0) / 3600 + 12 * (its[4] in "Pp")
        for at, its in found.items()
        if its
    }
