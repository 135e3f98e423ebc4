"""A column of cells, each distinct value looked at once."""

import math
import re
import unicodedata
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cached_property, lru_cache
from itertools import pairwise
from numbers import Number
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from seedesk.history.drivers import Floats, Integers
from seedesk.text.dates import LAST_YEAR_OF_DURATIONS, MONTHS, date_readings, seconds
from seedesk.text.numerals import CURRENCY, HOURS, Numeral, numeral, quantity
from seedesk.text.spelling import bare, cell_text, tidy
from seedesk.text.vocabulary import vocabulary

_WORDS = vocabulary("cells")
# The forms of a cell. Those from TEXT on say something, and those from NUMBER on are values.
BLANK, MARK, ERROR, TEXT, NUMBER, QUANTITY, DATE = range(7)

NO_STORED_VALUE = "#NO VALUE!"
"""Stands for a formula that was saved without its result."""
GAP_MARKS = set(_WORDS["gaps"])
"""Missing in any column."""
_MARKS = GAP_MARKS | set(_WORDS["no-number"])
_ERROR = re.compile(
    r"#(?:[^\W\d][\w/ ¡¿.]*[!?]|n/[ad]|nv|#+|getting_data)|err:[0-9]{3}|[-+]?inf(?:inity)?", re.I
)
_STARTS = {word[:3].rstrip() for word in (*_MARKS, *MONTHS, *_WORDS["weekdays"].split(), "inf", "err")}
_STARTS |= set(_WORDS["rewording-starts"].split())
_VALUE_START = re.compile(rf"$|[\W\d_]|PT[0-9]|P[0-9]|{CURRENCY.pattern}|(?:Mo|Di|Mi|Do|Fr|Sa|So)[.,]")
_PLAIN = {mark: str.maketrans("", "", f"0123456789-\n{mark}") for mark in ".,"}
_ISO = re.compile(r"(?:19[1-9]|20[0-9])[0-9]-[0-9]{2}-[0-9]{2}(?:[T ][0-9]{2}:[0-9]{2}(?::[0-9]{2})?)?")
_HEADER_BATCH, _BATCH = 4, 1024
_LONGEST_VALUE = 60


@dataclass(frozen=True, eq=False)
class Distinct:
    """The different values of a column, and what each could mean."""

    values: NDArray[Any]
    forms: NDArray[np.int8]
    first: Floats
    """A number with a decimal point, or a date with the day first. NaN where the cell rules that out.
    An amount of time is in hours, at the usual length of a day."""
    second: Floats
    """With a decimal comma, or with the month first."""
    parts: dict[int, list[Numeral]] = field(default_factory=dict)
    """Of each quantity."""

    @classmethod
    def of(cls, values: NDArray[np.object_]) -> Self:
        size = len(values)
        self = cls(values, np.full(size, TEXT, np.int8), np.full(size, np.nan), np.full(size, np.nan))
        for start, end in pairwise([0, *range(_HEADER_BATCH, size, _BATCH), size]):
            batch, span = values[start:end].tolist(), slice(start, end)
            if plain := _plain_numbers(batch):
                self.forms[span], (self.first[span], self.second[span]) = NUMBER, plain
                continue
            if (days := _plain_dates(batch)) is not None:
                self.forms[span], self.first[span], self.second[span] = DATE, days, days
                continue
            starts = [value[:3] if isinstance(value, str) else "" for value in batch]
            telling = set(filter(_may_start_value, set(starts)))
            for i in (i for i, its in enumerate(starts, start) if its in telling) if telling else ():
                self.forms[i], self.first[i], self.second[i], parts = _read(values[i])
                if parts:
                    self.parts[i] = parts
        return self


@dataclass(frozen=True, eq=False)
class Cells:
    codes: Integers
    """For each row, where its value stands in `distinct`."""
    distinct: Distinct

    @classmethod
    def of(cls, values: NDArray[Any]) -> Self:
        if values.dtype.kind == "f":
            finite = np.isfinite(values)
            forms = np.full(len(values), NUMBER, np.int8)
            numbers = values
            if not finite.all():
                forms[~finite] = np.where(np.isnan(values[~finite]), BLANK, ERROR)
                numbers = np.where(finite, values, np.nan)
            return cls(np.arange(len(values)), Distinct(values, forms, numbers, numbers))
        codes, distinct = pd.factorize(values)
        if (codes < 0).any():
            codes, distinct = np.where(codes < 0, len(distinct), codes), np.append(distinct, np.array([None]))
        return cls(codes, Distinct.of(distinct))

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def forms(self) -> NDArray[np.int8]:
        return self.distinct.forms[self.codes]

    @cached_property
    def numbers(self) -> Floats:
        """Of each row, before the decimal mark or the order of a date is settled: the smaller reading."""
        return np.fmin(self.distinct.first, self.distinct.second)[self.codes]

    @cached_property
    def tally(self) -> list[int]:
        """How many cells have each form."""
        return np.bincount(self.forms, minlength=DATE + 1).tolist()

    @cached_property
    def counts(self) -> Integers:
        """How many cells hold each of `distinct`."""
        return np.bincount(self.codes, minlength=len(self.distinct.values))

    @cached_property
    def distinct_texts(self) -> NDArray[Any]:
        return self.distinct.values[self.present(TEXT)]

    def present(self, form: int) -> Integers:
        """Where in `distinct` the values of this form stand that these cells hold."""
        return np.flatnonzero((self.distinct.forms == form) & (self.counts > 0))

    def text(self, row: int) -> str:
        return cell_text(self.distinct.values[self.codes[row]])

    def take(self, rows: Integers | slice) -> "Cells":
        return Cells(self.codes[rows], self.distinct)


def is_mark(text: str) -> bool:
    """Whether it stands for a missing number, as NA and TBD do."""
    return text.lower() in _MARKS


@lru_cache(maxsize=2**14)
def _may_start_value(start: str) -> bool:
    """Most text is told from values by its first three letters, far quicker than by trying to read it."""
    return bare(start).rstrip() in _STARTS or bool(_VALUE_START.match(start))


def _plain_numbers(batch: list[Any]) -> tuple[Floats, Floats] | None:
    """Both readings of a whole batch at once, if it holds nothing but the plainest numbers."""
    if all(type(value) is float for value in batch):
        numbers = np.array(batch)
        return (numbers, numbers) if np.isfinite(numbers).all() else None
    try:
        text = "\n".join(batch)
        mark = "," if "," in text else "."
        if (
            len(text) > _LONGEST_VALUE * len(batch)
            or text.translate(_PLAIN[mark])
            or text.count("\n") >= len(batch)
        ):
            return None
        numbers = np.fromiter(map(float, batch if mark == "." else text.replace(",", ".").split("\n")), float)
    except (TypeError, ValueError):
        return None
    if not np.isfinite(numbers).all():
        return None
    # Under the other convention the mark groups thousands, which needs three digits after it.
    signs, other = np.frombuffer(f"{text}\n".encode(), np.uint8), numbers.copy()
    ends, marks = np.flatnonzero(signs == ord("\n")), np.flatnonzero(signs == ord(mark))
    marked = np.searchsorted(ends, marks)
    groups = (ends[marked] - marks == 4) & (abs(numbers[marked]) >= 1) & (abs(numbers[marked]) < 1000)
    other[marked] = np.where(groups, np.round(numbers[marked].clip(-1e3, 1e3) * 1000), np.nan)
    return (numbers, other) if mark == "." else (other, numbers)


def _plain_dates(batch: list[Any]) -> Floats | None:
    try:
        return np.array(batch, "datetime64[s]").astype(float) if all(map(_ISO.fullmatch, batch)) else None
    except (TypeError, ValueError):
        return None


Reading = tuple[int, float, float, list[Numeral]]


def _read(value: Any) -> Reading:
    if isinstance(value, str):
        return _read_text(tidy(value if value.isascii() else unicodedata.normalize("NFKC", value)))
    if value is None:
        return _no_value(BLANK)
    if (hours := _hours(value)) is not None:
        return QUANTITY, hours, hours, [Numeral(hours, hours, "hours")]
    if isinstance(value, date):
        return DATE, seconds(value), seconds(value), []
    if isinstance(value, Number) and not isinstance(value, complex):
        number = float(value)  # type: ignore[arg-type]
        return (NUMBER, number, number, []) if math.isfinite(number) else _no_value(ERROR)
    return _read_text(cell_text(value))


def _hours(value: Any) -> float | None:
    if isinstance(value, timedelta):
        return value.total_seconds() / 3600
    if isinstance(value, time):
        return value.hour + value.minute / 60 + value.second / 3600
    # A workbook shows 30 hours in a cell formatted h:mm as a time on one of its calendar's first days.
    if isinstance(value, date) and 1899 <= value.year <= LAST_YEAR_OF_DURATIONS:
        if value.year >= 1904:
            start = datetime(1904, 1, 1)
        else:  # that calendar has a 29 February 1900
            start = datetime(1899, 12, 31 if (value.year, value.month) < (1900, 3) else 30)
        return (seconds(value) - seconds(start)) / 3600
    return None


def _read_text(text: str) -> Reading:
    if not text or (len(text) > 2 and not text.strip("-=:")):  # a line that is drawn under a heading
        return _no_value(BLANK)
    if len(text) > _LONGEST_VALUE:
        return _no_value(TEXT)
    if is_mark(text):
        return _no_value(MARK)
    if number := numeral(text[2:-1] if text.startswith('="') else text.removeprefix("'")):
        return NUMBER, number.point, number.comma, []
    if day := date_readings(text):
        return DATE, *day, []
    if parts := quantity(text):
        point, comma = (sum(part.under(mark) * HOURS.get(part.unit, 1) for part in parts) for mark in (0, 1))
        return QUANTITY, point, comma, parts
    return _no_value(ERROR if _ERROR.fullmatch(text) else TEXT)


def _no_value(form: int) -> Reading:
    return form, math.nan, math.nan, []
