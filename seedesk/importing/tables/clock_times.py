"""The hours of a time log that says when each entry began and ended."""

import re

import numpy as np

from seedesk.common.messages import say
from seedesk.history.drivers import Floats
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.tables.table import Table
from seedesk.text.headings import has_word
from seedesk.text.senses import SPENT, Sense

_WORK = Sense.EFFORT | Sense.TIME | Sense.DURATION | SPENT
_LONGEST_BREAK = 4
"""In hours. Bare numbers that go beyond it are minutes."""
_AM_OR_PM = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9]))?(?::[0-5][0-9])?\s?([ap])\.? ?m\.?", re.I)
"""Only a column of starts or ends is read so: elsewhere 4 PM may be four person-months."""


def with_hours(table: Table) -> Table:
    """With a column of `clock_hours`, unless some column holds the time that was spent."""
    if (hours := clock_hours(table)) is None:
        return table
    for name, said in table.headings.items():
        tally, other = table.cells[name].tally, said.has(Sense.START | Sense.END | Sense.ESTIMATE)
        timed = tally[QUANTITY] or (tally[NUMBER] and (said.unit or said.has(_WORK)))
        if timed and not other and not has_word(name, "break"):
            return table
    return table.with_column(say("time_logs.hours-worked"), hours)


def clock_hours(table: Table) -> Floats | None:
    """The time from start to end, less any break, where nearly all rows end within a day."""
    if not (start := _times(table, Sense.START)) or not (end := _times(table, Sense.END)):
        return None
    (starts, bare_start), (ends, bare_end) = _hours(start), _hours(end)
    spans = ends - starts
    within_a_day = (abs(spans) < 24).any(axis=0)
    if not np.nan_to_num(spans).any() or within_a_day.sum() < 0.95 * np.isfinite(spans).any(axis=0).sum():
        return None
    hours = np.fmin.reduce(spans % 24)  # also past midnight
    dial = np.concatenate([starts[0, bare_start], ends[0, bare_end]])
    if ((dial >= 1) & (dial < 13)).all():  # a twelve-hour clock, on which 9:00 to 1:00 is four hours
        hours[(bare_start | bare_end) & (hours > 12)] -= 12
    for pause in (cells for name, cells in table.cells.items() if has_word(name, "break")):
        taken = np.nan_to_num(pause.numbers)
        hours -= taken / np.where((pause.forms == NUMBER) & (taken.max() > _LONGEST_BREAK), 60, 1)
    return np.where(within_a_day, hours.round(6), np.nan)


def _times(table: Table, edge: int) -> Cells | None:
    """A time of day comes before a date. A ticket's time from being created to being closed is no work."""
    columns = [
        table.cells[name] for name, said in table.headings.items() if said.has(edge, but=Sense.CREATED)
    ]
    timed = [cells for cells in columns if cells.tally[QUANTITY] or cells.tally[DATE]]
    return max(timed, key=lambda cells: cells.tally[QUANTITY], default=None)


def _hours(cells: Cells) -> tuple[np.ndarray, np.ndarray]:
    """(2, rows), for both orders of day and month: since midnight for a time, and since 1970 for a date.

    With it, which rows hold a time that says neither a.m. nor p.m.
    """
    forms, values = cells.distinct.forms, np.array([cells.distinct.first, cells.distinct.second])
    bare = forms == QUANTITY
    hours = np.select([bare, forms == DATE], [values, values / 3600], np.nan)
    for at in [*cells.present(TEXT), *cells.present(QUANTITY)]:
        if time := _AM_OR_PM.fullmatch(str(cells.distinct.values[at]).strip()):
            hours[:, at], bare[at] = (
                int(time[1]) % 12 + int(time[2] or 0) / 60 + 12 * (time[3] in "Pp"),
                False,
            )
    return hours[:, cells.codes], bare[cells.codes]
