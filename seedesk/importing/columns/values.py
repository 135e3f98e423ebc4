"""A column's cells as numbers or dates."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

import numpy as np
from numpy.typing import NDArray

from seedesk.common.messages import say
from seedesk.common.units import HOURS_PER_DAY
from seedesk.history.drivers import Floats, Integers
from seedesk.importing.columns.conventions import Conventions
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, Cells
from seedesk.importing.questions import Question
from seedesk.importing.tables.table import Table
from seedesk.importing.text.dates import date_in_words, numbered_days, seconds
from seedesk.importing.text.headings import Sense
from seedesk.importing.text.numerals import IN_HOURS, UNIT_WORDS, WORKING_DAYS
from seedesk.importing.text.spelling import bare, cell_text

_CALENDAR_DAYS = {"days": 1.0, "weeks": 7.0, "months": 365.25 / 12}
_DAYS_OFFERED = (8, 7.5, 7, 6, 24)
_MOST_PERCENTS = 2000
_SHORT_TASK = 6
"""Hours. Where no other cell is longer, one that is a day and a little is probably just the little."""


class Values:
    """Reads a table's columns, and collects what it had to leave open."""

    def __init__(self, table: Table, usual: Mapping[str, Floats] | None = None) -> None:
        self.table = table
        self.questions: dict[str, list[Question]] = {}
        """By column."""
        self.units: dict[str, str] = {}
        """Of the columns whose cells name a unit of time: what they were read in."""
        self._conventions = Conventions(table, usual or {})

    def numbers(self, name: str, unit: str = "", *, work: bool = False) -> Floats:
        """NaN for a cell that holds none. Amounts of time are given in `unit`, if that is one."""
        cells = self.table.cells[name]
        readings = (cells.distinct.first, cells.distinct.second)
        reading, question = self._conventions.decimal(name)
        lone, doubt = self._conventions.lone_groups(name, reading)
        self.questions[name] = [asked for asked in (question, doubt) if asked]
        numbers = np.where(cells.distinct.forms == NUMBER, readings[reading], np.nan)
        if readings[0] is not readings[1]:
            numbers[lone], numbers[_bare_among_percents(cells)] = readings[1 - reading][lone], np.nan
        if cells.tally[QUANTITY]:
            work = work or self.table.headings[name].about_effort
            for at, amount in self._quantities(name, reading, unit, work).items():
                numbers[at] = amount
            self._settle_hidden_days(name, numbers)
        return numbers[cells.codes]

    def dates(self, name: str) -> NDArray[np.datetime64]:
        cells = self.table.cells[name]
        reading, question = self._conventions.day_first(name)
        self.questions[name] = [question] if question else []
        distinct, numbers = cells.distinct, cells.present(NUMBER)
        moments = np.where(distinct.forms == DATE, distinct.second if reading else distinct.first, np.nan)
        moments[numbers] = numbered_days(np.fmin(distinct.first, distinct.second)[numbers])
        self._settle_swapped_dates(name, moments)
        return moments.round().astype("datetime64[s]").astype("datetime64[us]")[cells.codes]

    def _settle_hidden_days(self, name: str, numbers: Floats) -> None:
        """Dragging 0:30 down a column adds a day to each cell, which a clock's format does not show."""
        cells, counted = self.table.cells[name], self.table.recipe.hidden_days
        amounts, hours = cells.present(QUANTITY), cells.distinct.first
        with_days = [at for at in amounts.tolist() if isinstance(cells.distinct.values[at], date)]
        longest = hours[np.setdiff1d(amounts, with_days)].max(initial=0)
        if not with_days or not 0 < longest <= _SHORT_TASK or (hours[with_days] % 24).max() > 2 * longest:
            return
        if counted is None:
            at = with_days[0]
            answers = (
                (False, say("cells.answer.as-shown", hours=hours[at] % 24)),
                (True, say("cells.answer.with-days", hours=hours[at])),
            )
            cause = say("cells.ask.hidden-days", **self.table.example(name, at))
            self.questions[name].append(Question("hidden_days", cause, answers))
        elif not counted:
            numbers[with_days] *= hours[with_days] % 24 / hours[with_days]

    def _settle_swapped_dates(self, name: str, moments: Floats) -> None:
        """A program set to the other order converts 03/04/2024 wrongly, and leaves 25/04/2024 as text."""
        cells, swapped = self.table.cells[name], self.table.recipe.swapped_dates
        values, dates = cells.distinct.values, cells.present(DATE)
        texts = dates[np.isnan(cells.distinct.first + cells.distinct.second)[dates]]
        others = {at: values[at] for at in np.setdiff1d(dates, texts).tolist()}
        if not len(texts) or not all(isinstance(day, date) and day.day <= 12 for day in others.values()):
            return
        turned = {
            at: seconds(d.replace(month=d.day, day=d.month)) for at, d in others.items() if d.day != d.month
        }
        if turned and swapped is None:
            at = next(iter(turned))
            answers = ((True, date_in_words(turned[at])), (False, date_in_words(moments[at])))
            cause = say("cells.ask.swapped-dates", **self.table.example(name, at))
            self.questions[name].append(Question("swapped_dates", cause, answers))
        elif swapped:
            moments[list(turned)] = list(turned.values())

    def _quantities(self, name: str, reading: int, unit: str, work: bool) -> dict[int, float]:
        cells, said = self.table.cells[name], self.table.headings[name]
        parts = {at: cells.distinct.parts[at] for at in cells.present(QUANTITY).tolist()}
        seen: Counter[str] = Counter()
        for at, amounts in parts.items():
            seen.update({part.unit: int(cells.counts[at]) for part in amounts})
        commonest, plain = seen.most_common(1)[0][0], cells.tally[NUMBER]
        timed = work or said.unit or said.has(Sense.DURATION | Sense.ESTIMATE | Sense.ACTUAL)
        if commonest not in UNIT_WORDS or not (timed or cells.tally[QUANTITY] >= plain):
            # `12 KLOC`. Among bare numbers it may be on another scale, unless the heading says the same.
            if seen[commonest] < plain and commonest not in bare(name):
                return {}
            return {at: one[0].under(reading) for at, one in parts.items() if one[0].unit == commonest}
        units = [unit for unit in UNIT_WORDS if unit in seen]
        unit = self.units[name] = unit if unit in UNIT_WORDS else self._natural_unit(name, units, work)
        day = self.table.recipe.hours_per_day
        days = WORKING_DAYS if work else _CALENDAR_DAYS
        hours = IN_HOURS | {long: count * (day or HOURS_PER_DAY) for long, count in days.items()}
        across = {other for other in units if (other in IN_HOURS) != (unit in IN_HOURS)}
        if across and day is None:
            at = next(at for at, amounts in parts.items() if any(part.unit in across for part in amounts))
            cause = say("cells.ask.hours-per-day", column=name, text=cell_text(cells.distinct.values[at]))
            answers = tuple((each, say("cells.answer.hours-per-day", hours=each)) for each in _DAYS_OFFERED)
            self.questions[name].append(Question("hours_per_day", cause, answers))
        return {
            at: sum(part.under(reading) * (hours[part.unit] / hours[unit]) for part in amounts)
            for at, amounts in parts.items()
            if amounts[0].unit in hours
        }

    def _natural_unit(self, name: str, units: list[str], work: bool) -> str:
        cells, stated = self.table.cells[name], self.table.headings[name].unit
        if stated and (cells.tally[NUMBER] or units == [stated]):
            return stated
        in_doubt = self.table.recipe.hours_per_day or cells.tally[NUMBER] >= cells.tally[QUANTITY]
        return "hours" if units[0] in IN_HOURS or (work and (in_doubt or len(units) > 1)) else units[-1]


def _bare_among_percents(cells: Cells) -> Integers:
    """Beside 10% and 40%, a 25 is hardly 2500%."""
    numbers = cells.present(NUMBER)[:_MOST_PERCENTS]
    percent = np.array(["%" in str(value) for value in cells.distinct.values[numbers].tolist()], dtype=bool)
    return numbers[~percent & (abs(cells.distinct.first[numbers]) > 1) & (2 * percent.sum() >= len(numbers))]
