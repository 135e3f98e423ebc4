"""Settling each column's decimal mark and date order, from the evidence in the whole table."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from seedesk.common.figures import exact
from seedesk.history.drivers import Floats, Integers
from seedesk.importing.grids.cells import DATE, NUMBER, QUANTITY, TEXT, Cells
from seedesk.importing.questions import Question
from seedesk.importing.tables.table import Table
from seedesk.importing.text.spelling import cell_text

FIRST, SECOND = 0, 1
"""A decimal point or the day first; a decimal comma or the month first."""
_NUMBERS, _DATES = (NUMBER, QUANTITY), (DATE,)


class Formats:
    def __init__(self, table: Table, usual: Mapping[str, Floats]) -> None:
        """`usual` has the values that a column took in the history, for a table of new projects."""
        self._table, self._usual = table, usual

    def decimal(self, name: str) -> tuple[int, Question | None]:
        """The reading of a column's numbers: only a stand-in if a question comes with it."""
        cells, chosen = self._table.cells[name], self._table.recipe.decimal
        if cells.distinct.first is cells.distinct.second:
            return FIRST, None
        votes, open_values = _evidence(cells, _NUMBERS)
        reading = own = _settle(votes, None if chosen is None else int(chosen == ","))
        if reading is None and not any(votes) and not len(open_values):
            return FIRST, None
        if reading is None:
            reading = self._file_decimal
        if own is None and not any(votes):
            if reading is None and self._table.grid.point_is_decimal and _have_points(cells, open_values):
                reading = FIRST
            # Where the column's other numbers speak against the rest of the file, nothing is settled.
            readings = {reading, self._by_magnitude(name, cells, open_values)} - {None}
            reading = readings.pop() if len(readings) == 1 else None
        if reading is not None:
            return reading, None
        at = self._example(cells, open_values, _NUMBERS)
        both = (cells.distinct.first[at], cells.distinct.second[at])
        answers = tuple(
            (mark, f"a decimal {word}" if any(votes) else exact(value))
            for mark, word, value in zip(".,", ("point", "comma"), both, strict=True)
        )
        cause = (
            "mixes decimal points and commas"
            if any(votes)
            else "could have a decimal mark or a thousands separator"
        )
        return FIRST, Question(
            "decimal", f"{self._where(name, at)} {cause}, and nothing in the file settles which.", answers
        )

    def day_first(self, name: str) -> tuple[int, Question | None]:
        cells, chosen = self._table.cells[name], self._table.recipe.day_first
        votes, open_values = _evidence(cells, _DATES)
        reading = _settle(votes, None if chosen is None else int(not chosen))
        if reading is None and not any(votes):
            reading = self._file_order if len(open_values) else FIRST
        if reading is not None:
            return reading, None
        at = self._example(cells, open_values, _DATES)
        answers = tuple(
            (first, _in_words(value) or f"the {'day' if first else 'month'} first")
            for first, value in ((True, cells.distinct.first[at]), (False, cells.distinct.second[at]))
        )
        cause = "could have the day or the month first, and nothing in the file settles which."
        return FIRST, Question("day_first", f"{self._where(name, at)} {cause}", answers)

    @cached_property
    def _file_decimal(self) -> int | None:
        return self._unanimous(_NUMBERS)

    @cached_property
    def _file_order(self) -> int | None:
        return self._unanimous(_DATES)

    def _unanimous(self, forms: tuple[int, ...]) -> int | None:
        readings = {
            _settle(_evidence(cells, forms)[0], None)
            for cells in self._table.cells.values()
            if sum(cells.tally[form] for form in forms) > cells.tally[TEXT]
        } - {None}
        return readings.pop() if len(readings) == 1 else None

    def _by_magnitude(self, name: str, cells: Cells, open_values: Integers) -> int | None:
        """The two readings of `1,250` lie a thousand times apart, so other numbers can rule one out."""
        first, second = abs(cells.distinct.first[open_values]), abs(cells.distinct.second[open_values])
        if name in self._usual and (past := self._usual[name][self._usual[name] > 0]).size:
            fits = [((v > past.min() / 10) & (v / 10 < past.max())).all() for v in (first, second)]
            if fits[FIRST] != fits[SECOND]:
                return FIRST if fits[FIRST] else SECOND
        plain = abs(cells.distinct.first[np.setdiff1d(cells.present(NUMBER), open_values)])
        plain = plain[plain > 0]
        written = [str(value) for value in cells.distinct.values[open_values[:100]]]
        # 850 beside 1,250: were that a decimal, it would be 1,25, or else the other would be 850,000.
        grouped = len(plain) and plain.max() < 1000 and np.median(plain) >= 100
        grouped = grouped and (
            np.median(plain) >= 30 * np.minimum(first, second).min()
            or any(text.strip().endswith("0") for text in written)
        )
        # Accounting formats pad on both sides, and never have three decimals.
        if grouped or all(text[0] == text[-1] == " " for text in written):
            return FIRST if first[0] > second[0] else SECOND
        return None

    @staticmethod
    def _example(cells: Cells, open_values: Integers, forms: tuple[int, ...]) -> int:
        if len(open_values):
            return int(open_values[0])
        values = np.concatenate([cells.present(form) for form in forms])
        return int(values[np.isnan(cells.distinct.first[values])][0])

    def _where(self, name: str, at: int) -> str:
        cells = self._table.cells[name]
        row = self._table.ids[np.argmax(cells.codes == at)]
        return f"{name}, as in “{cell_text(cells.distinct.values[at])}” in {self._table.letter(name)}{row},"


def _evidence(cells: Cells, forms: tuple[int, ...]) -> tuple[tuple[int, int], Integers]:
    """How many cells allow only the first reading and only the second, and the values that allow both."""
    if not any(cells.tally[form] for form in forms):
        return (0, 0), np.empty(0, dtype=np.intp)
    values = np.concatenate([cells.present(form) for form in forms])
    first, second, counts = cells.distinct.first[values], cells.distinct.second[values], cells.counts[values]
    votes = int(counts[np.isnan(second)].sum()), int(counts[np.isnan(first)].sum())
    return votes, values[(first < second) | (first > second)]


def _have_points(cells: Cells, values: Integers) -> bool:
    return bool((abs(cells.distinct.first[values]) < abs(cells.distinct.second[values])).all())


def _settle(votes: tuple[int, int], chosen: int | None) -> int | None:
    """A choice holds unless every telling cell rules it out, as when the file was saved again another way."""
    if chosen is not None and (votes[chosen] or not any(votes)):
        return chosen
    if votes[FIRST] == votes[SECOND]:
        return None
    return FIRST if votes[FIRST] > votes[SECOND] else SECOND


def _in_words(seconds: float) -> str:
    if np.isnan(seconds):
        return ""
    day = np.datetime64(int(seconds), "s").item()
    return f"{day.day} {day:%B %Y}"
