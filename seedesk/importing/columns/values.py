"""A column's cells as numbers or dates."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from seedesk.history.drivers import Floats, Integers
from seedesk.importing.columns.conventions import FIRST, Formats
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, Cells
from seedesk.importing.questions import Question
from seedesk.importing.tables.table import Table
from seedesk.importing.text.dates import DAY, SERIAL_OF_EPOCH, date_readings
from seedesk.importing.text.numerals import UNIT_WORDS
from seedesk.importing.text.spelling import bare, cell_text
from seedesk.importing.text.vocabulary import Sense

IN_HOURS = {"seconds": 1 / 3600, "minutes": 1 / 60, "hours": 1.0}
_WORKING_DAYS = {"days": 1.0, "weeks": 5.0, "months": 21.0}
_CALENDAR_DAYS = {"days": 1.0, "weeks": 7.0, "months": 365.25 / 12}
_USUAL_DAY = 8.0
_MOST_PERCENTS = 2000
_SERIALS = (20_000, 60_000)
"""The years 1954 to 2064, as a spreadsheet numbers their days."""


class Values:
    """Reads a table's columns, and collects what it had to leave open."""

    def __init__(self, table: Table, usual: Mapping[str, Floats] | None = None) -> None:
        self.table = table
        self.questions: dict[str, list[Question]] = {}
        """By column."""
        self.units: dict[str, str] = {}
        """Of the columns whose cells name a unit of time: what they were read in."""
        self._formats = Formats(table, usual or {})

    def numbers(self, name: str, unit: str = "", *, work: bool = False) -> Floats:
        """NaN for a cell that holds none. Amounts of time are given in `unit`, if that is one."""
        cells = self.table.cells[name]
        reading, question = self._formats.decimal(name)
        self.questions[name] = [question] if question else []
        numbers = cells.distinct.first if reading == FIRST else cells.distinct.second
        if cells.tally[DATE] or cells.tally[QUANTITY]:
            numbers = np.where(cells.distinct.forms == NUMBER, numbers, np.nan)
        if cells.distinct.first is not cells.distinct.second and len(odd := _bare_among_percents(cells)):
            numbers = numbers.copy()
            numbers[odd] = np.nan
        if cells.tally[QUANTITY]:
            work = work or self.table.headings[name].about_effort
            for at, amount in self._quantities(name, reading, unit, work).items():
                numbers[at] = amount
        return numbers[cells.codes]

    def dates(self, name: str) -> NDArray[np.datetime64]:
        cells = self.table.cells[name]
        reading, question = self._formats.day_first(name)
        self.questions[name] = [question] if question else []
        distinct = cells.distinct
        seconds = np.where(
            distinct.forms == DATE, distinct.first if reading == FIRST else distinct.second, np.nan
        )
        if cells.tally[NUMBER]:
            numbers = cells.present(NUMBER)
            seconds[numbers] = _numbered_days(np.fmin(distinct.first, distinct.second)[numbers])
        moments = np.full(len(seconds), np.datetime64("NaT", "us"))
        known = ~np.isnan(seconds)
        moments[known] = seconds[known].round().astype(np.int64).astype("datetime64[s]")
        return moments[cells.codes]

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
            return {at: _read(one[0], reading) for at, one in parts.items() if one[0].unit == commonest}
        units = [unit for unit in UNIT_WORDS if unit in seen]
        if unit not in UNIT_WORDS:
            unit = self._natural_unit(name, units, work)
        self.units[name] = unit
        days = _WORKING_DAYS if work else _CALENDAR_DAYS
        day = self.table.recipe.hours_per_day or _USUAL_DAY
        hours = IN_HOURS | {long: count * day for long, count in days.items()}
        if self.table.recipe.hours_per_day is None and len({u in IN_HOURS for u in (*units, unit)}) > 1:
            self.questions[name].append(self._day_question(name, parts, unit))
        return {
            at: sum(_read(part, reading) * (hours[part.unit] / hours[unit]) for part in amounts)
            for at, amounts in parts.items()
            if amounts[0].unit in hours
        }

    def _natural_unit(self, name: str, units: list[str], work: bool) -> str:
        cells, stated = self.table.cells[name], self.table.headings[name].unit
        if stated and (cells.tally[NUMBER] or units == [stated]):
            return stated
        in_doubt = self.table.recipe.hours_per_day or cells.tally[NUMBER] >= cells.tally[QUANTITY]
        if units[0] in IN_HOURS or (work and (in_doubt or len(units) > 1)):
            return "hours"
        return units[-1]

    def _day_question(self, name: str, parts: Mapping[int, Any], unit: str) -> Question:
        mixed = (
            at
            for at, amounts in parts.items()
            if any((p.unit in IN_HOURS) != (unit in IN_HOURS) for p in amounts)
        )
        text = cell_text(self.table.cells[name].distinct.values[next(mixed)])
        cause = (
            f"{name} mixes days and hours, as in “{text}”, and the file does not say how many hours a day "
            "has."
        )
        return Question(
            "hours_per_day", cause, tuple((day, f"{day:g} hours a day") for day in (8, 7.5, 7, 6, 24))
        )


def _bare_among_percents(cells: Cells) -> Integers:
    """Beside 10% and 40%, a 25 is hardly 2500%."""
    numbers = cells.present(NUMBER)[:_MOST_PERCENTS]
    percent = np.array(
        [type(value) is str and "%" in value for value in cells.distinct.values[numbers].tolist()], dtype=bool
    )
    return numbers[~percent & (abs(cells.distinct.first[numbers]) > 1) & (2 * percent.sum() >= len(numbers))]


def holds_numbered_days(cells: Cells) -> bool:
    """Whether its numbers are all a spreadsheet's day numbers, or dates such as 20240331."""
    numbers = np.fmin(cells.distinct.first, cells.distinct.second)[cells.present(NUMBER)]
    return bool(
        len(numbers) and (numbers >= _SERIALS[0]).all() and not np.isnan(_numbered_days(numbers)).any()
    )


def _numbered_days(numbers: Floats) -> Floats:
    serial = (numbers >= _SERIALS[0]) & (numbers <= _SERIALS[1])
    seconds = (np.where(serial, numbers, np.nan) - SERIAL_OF_EPOCH) * DAY
    for i in np.flatnonzero(((numbers > 19e6) & (numbers < 21e6)) | ((numbers >= 1900) & (numbers <= 2100))):
        digits = f"{numbers[i]:.0f}0101"
        seconds[i] = (date_readings(f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}") or (np.nan,))[0]
    return seconds


def _read(part: Any, reading: int) -> float:
    return part.point if reading == FIRST else part.comma
