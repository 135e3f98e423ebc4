"""A column's cells as numbers or dates. Marks and orders are settled from the evidence in the whole table."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

import numpy as np
from numpy.typing import NDArray

from seedesk.common.figures import exact
from seedesk.common.messages import say
from seedesk.common.units import HOURS_PER_DAY
from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.questions import Question
from seedesk.importing.tables.table import Table
from seedesk.text.dates import date_in_words, numbered_days, seconds
from seedesk.text.numerals import IN_HOURS, UNIT_WORDS, WORKING_DAYS
from seedesk.text.senses import Sense
from seedesk.text.spelling import bare

_FIRST, _SECOND = 0, 1
"""A decimal point or the day first; a decimal comma or the month first."""
_NUMBERS, _DATES = (NUMBER, QUANTITY), (DATE,)
_FAR = 10
"""A reading of `1,250` is ruled out if it lies this many times beyond the column's other numbers."""
_CALENDAR_DAYS = {"days": 1.0, "weeks": 7.0, "months": 365.25 / 12}
_DAYS_OFFERED = (8, 7.5, 7, 6, 24)
_LIFETIME = 50 * 365 * 24 * 3600
"""In seconds. A date this far from most is mistyped, as 2918 is, or stands for none, as 9999 does."""
_MOST_PERCENTS = 2000
_SHORT_TASK = 6
"""Hours. Where no other cell is longer, one that is a day and a little is probably just the little."""


class Values:
    """Reads a table's columns, and collects what it had to leave open."""

    def __init__(self, table: Table, usual: Mapping[str, Floats] | None = None) -> None:
        """`usual` has the values that a column took in the history, for a table of new projects."""
        self.table, self._usual = table, {} if usual is None else usual
        self.questions: dict[str, list[Question]] = {}
        """By column. Such a column is read in a way that only stands in."""
        self.units: dict[str, str] = {}
        """Of the columns whose cells name a unit of time: what they were read in."""

    def numbers(self, name: str, unit: str = "", *, work: bool = False) -> Floats:
        """NaN for a cell that holds none. Amounts of time are given in `unit`, if that is one."""
        cells, self.questions[name] = self.table.cells[name], []
        readings = (cells.distinct.first, cells.distinct.second)
        if readings[0] is readings[1]:  # the numbers came typed
            return readings[0][cells.codes]
        reading = self._decimal(name)
        numbers = np.where(cells.distinct.forms == NUMBER, readings[reading], np.nan)
        lone = self._lone_groups(name, reading)
        numbers[lone], numbers[_bare_among_percents(cells)] = readings[1 - reading][lone], np.nan
        if cells.tally[QUANTITY]:
            work = work or self.table.headings[name].about_effort
            for at, amount in self._quantities(name, reading, unit, work).items():
                numbers[at] = amount
            numbers[_bare_among_times(cells, numbers)] = np.nan
            self._settle_hidden_days(name, numbers)
        return numbers[cells.codes]

    def dates(self, name: str) -> NDArray[np.datetime64]:
        cells, self.questions[name] = self.table.cells[name], []
        reading = self._day_first(name)
        distinct, numbers = cells.distinct, cells.present(NUMBER)
        moments = np.where(distinct.forms == DATE, distinct.second if reading else distinct.first, np.nan)
        moments[numbers] = numbered_days(np.fmin(distinct.first, distinct.second)[numbers])
        self._settle_swapped_dates(name, moments)
        if len(known := moments[cells.codes][~np.isnan(moments)[cells.codes]]) > 2:
            moments[abs(moments - np.median(known)) > _LIFETIME] = np.nan
        return moments.round().astype("datetime64[s]").astype("datetime64[us]")[cells.codes]

    def _ask(self, option: str, key: str, name: str, at: int, *answers: tuple[object, str]) -> None:
        """`at` is the distinct value that the question points at."""
        self.questions[name].append(Question(option, say(key, **self.table.example(name, at)), answers))

    def _decimal(self, name: str) -> int:
        cells, chosen = self.table.cells[name], self.table.recipe.decimal
        reading, mixed, unsure = _evidence(cells, _NUMBERS, None if chosen is None else int(chosen == ","))
        if reading is None and len(mixed) and (reading := self._unanimous(_NUMBERS)) is None:
            answers = (".", say("cells.answer.point")), (",", say("cells.answer.comma"))
            self._ask("decimal", "cells.ask.mixed-marks", name, mixed[0], *answers)
        elif reading is None and len(unsure) and (reading := self._by_other_evidence(name, unsure)) is None:
            self._ask("decimal", "cells.ask.decimal", name, unsure[0], *_both_marks(cells, unsure[0]))
        return reading or _FIRST

    def _lone_groups(self, name: str, reading: int) -> Integers:
        """Values such as `7,970` among `1250,5` and `850,25`, which the user may give the other mark."""
        cells, chosen = self.table.cells[name], self.table.recipe.decimal
        (own, _, unsure), distinct = _evidence(cells, (NUMBER,)), cells.distinct
        if own != reading or not len(unsure) or chosen == ".,"[reading]:
            return unsure[:0]
        numbers = distinct.second if reading else distinct.first
        others = numbers[np.setdiff1d(cells.present(NUMBER), unsure)]
        # Where other cells have three decimals too, these are nothing special.
        special = (abs(others.round(2) - others) < 1e-9).all() and not _fit(numbers[unsure], others).any()
        if not special or not _fit(np.fmax(distinct.first, distinct.second)[unsure], others).all():
            return unsure[:0]
        if not chosen:
            self._ask("decimal", "cells.ask.lone-group", name, unsure[0], *_both_marks(cells, unsure[0]))
        return unsure

    def _day_first(self, name: str) -> int:
        cells, chosen = self.table.cells[name], self.table.recipe.day_first
        reading, mixed, unsure = _evidence(cells, _DATES, None if chosen is None else int(not chosen))
        if reading is None and (len(mixed) or (len(unsure) and (reading := self._unanimous(_DATES)) is None)):
            at = [*unsure, *mixed][0]
            day = date_in_words(cells.distinct.first[at]) or say("cells.answer.day-first")
            month = date_in_words(cells.distinct.second[at])
            self._ask("day_first", "cells.ask.day-first", name, at, (True, day), (False, month))
        return reading or _FIRST

    def _unanimous(self, forms: tuple[int, ...]) -> int | None:
        columns = (
            its for its in self.table.cells.values() if sum(its.tally[at] for at in forms) > its.tally[TEXT]
        )
        readings = {_evidence(cells, forms)[0] for cells in columns} - {None}
        return readings.pop() if len(readings) == 1 else None

    def _by_other_evidence(self, name: str, unsure: Integers) -> int | None:
        """The other columns and the size of this column's other numbers, unless they disagree."""
        cells, by_file, by_size = self.table.cells[name], self._unanimous(_NUMBERS), None
        first, second = abs(cells.distinct.first[unsure]), abs(cells.distinct.second[unsure])
        if by_file is None and self.table.grid.point_is_decimal and (first < second).all():
            by_file = _FIRST
        fits = [_fit(each, self._usual.get(name, first[:0])).all() for each in (first, second)]
        amounts = np.concatenate([cells.present(form) for form in _NUMBERS])
        plain = abs(cells.distinct.first[np.setdiff1d(amounts, unsure)])
        # 850 beside 1,250: were that a decimal, the other would be 850,000.
        hundreds = plain.any() and plain.max() < 1000 and np.median(plain[plain > 0]) >= 100
        too_small = hundreds and np.median(plain[plain > 0]) >= 3 * _FAR * np.minimum(first, second).min()
        padded = all(
            str(text)[0] == str(text)[-1] == " " for text in cells.distinct.values[unsure]
        )  # as money is
        if fits[0] != fits[1] or too_small or padded:
            by_size = int(fits[1] if fits[0] != fits[1] else first[0] < second[0])
        readings = {by_file, by_size} - {None}
        return readings.pop() if len(readings) == 1 else None

    def _settle_hidden_days(self, name: str, numbers: Floats) -> None:
        """Dragging 0:30 down a column adds a day to each cell, which a clock's format does not show."""
        cells, counted = self.table.cells[name], self.table.recipe.hidden_days
        amounts, hours = cells.present(QUANTITY), cells.distinct.first
        with_days = [at for at in amounts.tolist() if isinstance(cells.distinct.values[at], date)]
        longest = hours[np.setdiff1d(amounts, with_days)].max(initial=0)
        if not with_days or not 0 < longest <= _SHORT_TASK or (hours[with_days] % 24).max() > 2 * longest:
            return
        if counted is None:
            shown = False, say("cells.answer.as-shown", hours=hours[at := with_days[0]] % 24)
            whole = True, say("cells.answer.with-days", hours=hours[at])
            self._ask("hidden_days", "cells.ask.hidden-days", name, at, shown, whole)
        elif not counted:
            numbers[with_days] *= hours[with_days] % 24 / hours[with_days]

    def _settle_swapped_dates(self, name: str, moments: Floats) -> None:
        """A program set to the other order converts 03/04/2024 wrongly, and leaves 25/04/2024 as text."""
        cells, swapped = self.table.cells[name], self.table.recipe.swapped_dates
        values, dates = cells.distinct.values, cells.present(DATE)
        texts = dates[(np.isnan(cells.distinct.first) | np.isnan(cells.distinct.second))[dates]]
        others = {at: values[at] for at in np.setdiff1d(dates, texts).tolist()} if len(texts) else {}
        if not len(texts) or not all(isinstance(day, date) and day.day <= 12 for day in others.values()):
            return
        turned = {
            at: seconds(d.replace(d.year, d.day, d.month)) for at, d in others.items() if d.day != d.month
        }
        if turned and swapped is None:
            at = next(iter(turned))
            answers = ((True, date_in_words(turned[at])), (False, date_in_words(moments[at])))
            self._ask("swapped_dates", "cells.ask.swapped-dates", name, at, *answers)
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
            answers = ((each, say("cells.answer.hours-per-day", hours=each)) for each in _DAYS_OFFERED)
            self._ask("hours_per_day", "cells.ask.hours-per-day", name, at, *answers)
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


def _evidence(
    cells: Cells, forms: tuple[int, ...], chosen: int | None = None
) -> tuple[int | None, Integers, Integers]:
    """The reading that most cells demand, the values that only the second allows, and those that allow both.

    A choice holds unless every telling cell rules it out, as when the file was saved again another way.
    """
    values = np.concatenate([cells.present(form) for form in forms])
    first, second, counts = cells.distinct.first[values], cells.distinct.second[values], cells.counts[values]
    votes = [counts[np.isnan(second)].sum(), counts[np.isnan(first)].sum()]
    reading = None if votes[0] == votes[1] else int(votes[1] > votes[0])
    reading = chosen if chosen is not None and (votes[chosen] or not any(votes)) else reading
    return reading, values[np.isnan(first)], values[(first < second) | (first > second)]


def _both_marks(cells: Cells, at: int) -> list[tuple[str, str]]:
    return [(".", exact(cells.distinct.first[at])), (",", exact(cells.distinct.second[at]))]


def _fit(values: Floats, others: Floats) -> NDArray[np.bool_]:
    others = others[others > 0]
    return (values > others.min(initial=np.inf) / _FAR) & (values / _FAR < others.max(initial=0))


def _bare_among_times(cells: Cells, numbers: Floats) -> Integers:
    """Among `45m` and `2h`, a stray 30 that is far beyond them all may be minutes as well as hours."""
    stated, plain = cells.present(QUANTITY), cells.present(NUMBER)
    units = {part.unit for at in stated.tolist() for part in cells.distinct.parts[at]}
    stray = len(units) > 1 and cells.tally[NUMBER] < cells.tally[QUANTITY]
    return plain[stray & (numbers[plain] > 2 * np.fmax.reduce(numbers[stated]))]


def _bare_among_percents(cells: Cells) -> Integers:
    """Beside 10% and 40%, a 25 is hardly 2500%."""
    numbers = cells.present(NUMBER)[:_MOST_PERCENTS]
    percent = np.array(["%" in str(value) for value in cells.distinct.values[numbers].tolist()], dtype=bool)
    return numbers[~percent & (abs(cells.distinct.first[numbers]) > 1) & (2 * percent.sum() >= len(numbers))]
