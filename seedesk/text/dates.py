"""One cell as a date, with the day first and with the month first. Its column decides which holds."""

import math
import re
from datetime import date, datetime
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from seedesk.common.messages import say
from seedesk.text.spelling import bare
from seedesk.text.vocabulary import vocabulary

_WORDS = vocabulary("cells")
MONTHS = {
    bare(name)[:length]: month
    for month, names in enumerate(_WORDS["months"], 1)
    for name in names.split()
    for length in (3, 4, None)
}
_TIME = re.compile(
    r"(?:,? |t| at | - )([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?(?: ?([ap])\.? ?m\.?)?"
    r"(?: ?(?:z|utc|uhr|h|[a-z]{1,3}t))?(?: ?[-+][0-9]{1,2}:?(?:[0-9]{2})?)?(?: utc)?(?=$| [0-9]{4}$)"
)
_FIGURES = re.compile(r"([0-9]{1,4})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{1,4})\.?")
_MONTH_ONLY = re.compile(r"((?:19|20)[0-9]{2})[-/]([0-9]{2})|([0-9]{1,2})[-/]((?:19|20)[0-9]{2})")
_FILLER = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|er)\b| (?:de|of)\b")
_WEEKDAY = re.compile(rf"^(?:{'|'.join(_WORDS['weekdays'].split())})\.?,? ")
_EAST_ASIAN = str.maketrans("年月", "--", "日")
_PIECES = re.compile(r"[^\W\d]+|[0-9]+")
_EPOCH = date(1970, 1, 1).toordinal()
DAY = 86400
LAST_YEAR_OF_DURATIONS = 1905
"""Up to here, a date in a spreadsheet is a number of hours that was formatted as a time of day."""
_SERIAL_OF_EPOCH = 25569
"""What a spreadsheet calls 1 January 1970."""
SERIALS = (20_000, 60_000)
"""The years 1954 to 2064, as a spreadsheet numbers their days."""
_UNIX_TIMES = (6e8, 3e9)
"""The years 1989 to 2065, in seconds."""


def seconds(moment: date) -> float:
    """Since 1970, by the clock on the wall."""
    clock = moment.hour * 3600 + moment.minute * 60 + moment.second if isinstance(moment, datetime) else 0
    return float((moment.toordinal() - _EPOCH) * DAY + clock)


def date_readings(text: str) -> tuple[float, float] | None:
    """In `seconds`, with the day first and with the month first; NaN where the cell rules one out."""
    text, clock = text.lower() if text.isascii() else bare(text).translate(_EAST_ASIAN), 0
    text = _WEEKDAY.sub("", text)
    if ":" in text and (time := _TIME.search(text)):
        hour = int(time[1]) % 12 + 12 * (time[4] == "p") if time[4] else int(time[1])
        clock = hour * 3600 + int(time[2]) * 60 + int(time[3] or 0)
        text = text[: time.start()] + text[time.end() :]
    days = _day_readings(text)
    return days and (days[0] + clock, days[1] + clock)


@lru_cache(maxsize=2**14)  # an export has each day many times, at other times of day
def _day_readings(text: str) -> tuple[float, float] | None:
    if figures := _FIGURES.fullmatch(text):
        first, _, second, last = figures.groups()
        if len(first) == 4:
            day_first = month_first = _day(first, second, last)
        else:
            day_first, month_first = _day(last, second, first), _day(last, first, second)
    elif month := _MONTH_ONLY.fullmatch(text):
        day_first = month_first = _day(month[1] or month[4], month[2] or month[3], "1")
    else:
        day_first = month_first = _with_month_name(text)
    return None if math.isnan(day_first) and math.isnan(month_first) else (day_first, month_first)


def numbered_days(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """In `seconds`: a spreadsheet's day numbers, Unix times, years, and dates such as 20240331."""
    serial = (numbers >= SERIALS[0]) & (numbers <= SERIALS[1])
    moments = np.where(serial, numbers - _SERIAL_OF_EPOCH, np.nan) * DAY
    for unix in (numbers, numbers / 1000):
        moments = np.where((unix > _UNIX_TIMES[0]) & (unix < _UNIX_TIMES[1]), unix, moments)
    for i in np.flatnonzero(((numbers > 19e6) & (numbers < 21e6)) | ((numbers >= 1900) & (numbers <= 2100))):
        digits = f"{numbers[i]:.0f}0101"
        moments[i] = _day(digits[:4], digits[4:6], digits[6:8])
    return moments


def date_in_words(moment: float) -> str:
    """With the month's name, which cannot be taken for the day. Empty for NaN."""
    if math.isnan(moment):
        return ""
    day = date.fromordinal(_EPOCH + int(moment // DAY))
    return say("cells.answer.date", day=day.day, month=f"{day:%B}", year=day.year)


def _with_month_name(text: str) -> float:
    pieces = _PIECES.findall(_FILLER.sub("", text))
    numbers = [piece for piece in pieces if piece.isdecimal()]
    names = [piece for piece in pieces if not piece.isdecimal()]
    if len(names) != 1 or names[0] not in MONTHS or not 1 <= len(numbers) <= 2:
        return math.nan
    if len(numbers) == 1:  # `Mar-21`, as Excel shows a month
        is_month = pieces[0] == names[0] and (len(numbers[0]) == 4 or " " not in text)  # `Mar 21` is a day
        return _day(numbers[0], MONTHS[names[0]], "1") if is_month else math.nan
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _day(year, MONTHS[names[0]], day)


def _day(year: str, month: str | int, day: str) -> float:
    if len(year) not in (2, 4) or len(day) > 2:
        return math.nan
    full_year = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 50 else 1900)
    try:
        moment = date(full_year, int(month), int(day))
    except ValueError:
        return math.nan
    return seconds(moment) if full_year > LAST_YEAR_OF_DURATIONS else math.nan
