"""Settling each column's decimal mark and date order, from the evidence in the whole table."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from seedesk.common.figures import exact
from seedesk.common.messages import say
from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.questions import Question
from seedesk.importing.tables.table import Table
from seedesk.importing.text.dates import date_in_words

FIRST, SECOND = 0, 1
"""A decimal point or the day first; a decimal comma or the month first."""
_NUMBERS, _DATES = (NUMBER, QUANTITY), (DATE,)
_FAR = 10
"""A reading of `1,250` is ruled out if it lies this many times beyond the column's other numbers."""


class Conventions:
    def __init__(self, table: Table, usual: Mapping[str, Floats]) -> None:
        """`usual` has the values that a column took in the history, for a table of new projects."""
        self._table, self._usual = table, usual

    def decimal(self, name: str) -> tuple[int, Question | None]:
        """The reading of a column's numbers: only a stand-in if a question comes with it."""
        cells, chosen = self._table.cells[name], self._table.recipe.decimal
        votes, unsure = _evidence(cells, _NUMBERS)
        reading = _settle(votes, None if chosen is None else int(chosen == ","))
        if reading is None and not any(votes):
            reading = self._by_other_evidence(name, unsure) if len(unsure) else FIRST
        elif reading is None:
            reading = self._file_decimal
        if reading is not None:
            return reading, None
        if not any(votes):
            return FIRST, self._decimal_question("cells.ask.decimal", name, unsure[0])
        answers = ((".", say("cells.answer.point")), (",", say("cells.answer.comma")))
        cause = say("cells.ask.mixed-marks", **self._table.example(name, _second_only(cells, _NUMBERS)))
        return FIRST, Question("decimal", cause, answers)

    def lone_groups(self, name: str, reading: int) -> tuple[Integers, Question | None]:
        """Values such as `7,970` among `1250,5` and `850,25`, which the user may give the other mark."""
        cells, chosen = self._table.cells[name], self._table.recipe.decimal
        (votes, unsure), distinct = _evidence(cells, (NUMBER,)), cells.distinct
        if not votes[reading] or not len(unsure) or chosen == ".,"[reading]:
            return unsure[:0], None
        numbers = distinct.second if reading else distinct.first
        others = numbers[np.setdiff1d(cells.present(NUMBER), unsure)]
        # Where other cells have three decimals too, these are nothing special.
        if (abs(others.round(2) - others) > 1e-9).any() or _fits(numbers[unsure], others, any_of=True):
            return unsure[:0], None
        if not _fits(np.fmax(distinct.first, distinct.second)[unsure], others):
            return unsure[:0], None
        return unsure, None if chosen else self._decimal_question("cells.ask.lone-group", name, unsure[0])

    def day_first(self, name: str) -> tuple[int, Question | None]:
        cells, chosen = self._table.cells[name], self._table.recipe.day_first
        votes, unsure = _evidence(cells, _DATES)
        reading = _settle(votes, None if chosen is None else int(not chosen))
        if reading is None and not any(votes):
            reading = self._unanimous(_DATES) if len(unsure) else FIRST
        if reading is not None:
            return reading, None
        at = unsure[0] if len(unsure) else _second_only(cells, _DATES)
        answers = (
            (True, date_in_words(cells.distinct.first[at]) or say("cells.answer.day-first")),
            (False, date_in_words(cells.distinct.second[at]) or say("cells.answer.month-first")),
        )
        cause = say("cells.ask.day-first", **self._table.example(name, at))
        return FIRST, Question("day_first", cause, answers)

    @cached_property
    def _file_decimal(self) -> int | None:
        return self._unanimous(_NUMBERS)

    def _unanimous(self, forms: tuple[int, ...]) -> int | None:
        readings = {
            _settle(_evidence(cells, forms)[0], None)
            for cells in self._table.cells.values()
            if sum(cells.tally[form] for form in forms) > cells.tally[TEXT]
        } - {None}
        return readings.pop() if len(readings) == 1 else None

    def _by_other_evidence(self, name: str, unsure: Integers) -> int | None:
        """The other columns and the size of this column's other numbers, unless they disagree."""
        distinct, reading = self._table.cells[name].distinct, self._file_decimal
        have_points = (abs(distinct.first[unsure]) < abs(distinct.second[unsure])).all()
        if reading is None and self._table.grid.point_is_decimal and have_points:
            reading = FIRST
        readings = {reading, self._by_magnitude(name, unsure)} - {None}
        return readings.pop() if len(readings) == 1 else None

    def _by_magnitude(self, name: str, unsure: Integers) -> int | None:
        cells = self._table.cells[name]
        first, second = abs(cells.distinct.first[unsure]), abs(cells.distinct.second[unsure])
        if name in self._usual and _fits(first, self._usual[name]) != _fits(second, self._usual[name]):
            return FIRST if _fits(first, self._usual[name]) else SECOND
        plain = abs(cells.distinct.first[np.setdiff1d(cells.present(NUMBER), unsure)])
        plain, written = plain[plain > 0], list(map(str, cells.distinct.values[unsure]))
        # 850 beside 1,250: were that a decimal, it would be 1,25, or else the other would be 850,000.
        hundreds = len(plain) and plain.max() < 1000 and np.median(plain) >= 100
        too_small = hundreds and np.median(plain) >= 3 * _FAR * np.minimum(first, second).min()
        padded = all(text[0] == text[-1] == " " for text in written)  # as money is, with no third decimal
        if too_small or padded or (hundreds and any(text.strip().endswith("0") for text in written)):
            return FIRST if first[0] > second[0] else SECOND
        return None

    def _decimal_question(self, key: str, name: str, at: int) -> Question:
        distinct = self._table.cells[name].distinct
        answers = ((".", exact(distinct.first[at])), (",", exact(distinct.second[at])))
        return Question("decimal", say(key, **self._table.example(name, at)), answers)


def _evidence(cells: Cells, forms: tuple[int, ...]) -> tuple[tuple[int, int], Integers]:
    """How many cells allow only the first reading and only the second, and the values that allow both."""
    if cells.distinct.first is cells.distinct.second:
        return (0, 0), np.empty(0, dtype=np.intp)
    values = np.concatenate([cells.present(form) for form in forms])
    first, second, counts = cells.distinct.first[values], cells.distinct.second[values], cells.counts[values]
    votes = int(counts[np.isnan(second)].sum()), int(counts[np.isnan(first)].sum())
    return votes, values[(first < second) | (first > second)]


def _second_only(cells: Cells, forms: tuple[int, ...]) -> int:
    values = np.concatenate([cells.present(form) for form in forms])
    return int(values[np.isnan(cells.distinct.first[values])][0])


def _fits(values: Floats, others: Floats, any_of: bool = False) -> bool:
    others = others[others > 0]
    near = (values > others.min(initial=np.inf) / _FAR) & (values / _FAR < others.max(initial=0))
    return bool(near.any() if any_of else near.all())


def _settle(votes: tuple[int, int], chosen: int | None) -> int | None:
    """A choice holds unless every telling cell rules it out, as when the file was saved again another way."""
    if chosen is not None and (votes[chosen] or not any(votes)):
        return chosen
    if votes[FIRST] == votes[SECOND]:
        return None
    return FIRST if votes[FIRST] > votes[SECOND] else SECOND
