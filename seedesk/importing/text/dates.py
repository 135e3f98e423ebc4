"""One cell as a date, with the day first and with the month first. Its column decides which holds."""

import math
import re
from datetime import date, datetime

from seedesk.importing.text.spelling import bare

_MONTH_NAMES = (
    "january januar janner janvier enero gennaio janeiro januari",
    "february februar fevrier febrero febbraio fevereiro februari",
    "march marz maerz mrz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
}
_TIME = re.compile(
    r"(?:,? |t| at )([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)? ?(?:([ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt|[a-z]{1,3}t)? ?(?:[-+][0-9]{1,2}:?(?:[0-9]{2})?)?$"
)
_FIGURES = re.compile(r"([0-9]{1,4})([-/.]) ?([0-9]{1,2})\2 ?([0-9]{1,4})\.?")
_MONTH_ONLY = re.compile(r"((?:19|20)[0-9]{2})[-/]([0-9]{2})|([0-9]{1,2})[-/]((?:19|20)[0-9]{2})")
_FILLER = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|er)\b| (?:de|of)\b")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day)?,? ")
_PIECES = re.compile(r"[^\W\d]+|[0-9]+")
_EPOCH = date(1970, 1, 1).toordinal()
DAY = 86400
LAST_YEAR_OF_DURATIONS = 1905
"""Up to here, a date in a spreadsheet is a number of hours that was formatted as a time of day."""
SERIAL_OF_EPOCH = 25569
"""What a spreadsheet calls 1 January 1970."""


def seconds(moment: date) -> float:
    """Since 1970, by the clock on the wall."""
    clock = moment.hour * 3600 + moment.minute * 60 + moment.second if isinstance(moment, datetime) else 0
    return float((moment.toordinal() - _EPOCH) * DAY + clock)


def date_readings(text: str) -> tuple[float, float] | None:
    """In `seconds`, with the day first and with the month first; NaN where the cell rules one out."""
    text, clock = text.lower() if text.isascii() else bare(text), 0
    text = _WEEKDAY.sub("", text)
    if ":" in text and (time := _TIME.search(text)):
        hour = int(time[1]) % 12 + 12 * (time[4] == "p") if time[4] else int(time[1])
        text, clock = text[: time.start()], hour * 3600 + int(time[2]) * 60 + int(time[3] or 0)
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
    if math.isnan(day_first) and math.isnan(month_first):
        return None
    return day_first + clock, month_first + clock


def _with_month_name(text: str) -> float:
    pieces = _PIECES.findall(_FILLER.sub("", text))
    numbers = [piece for piece in pieces if piece.isdecimal()]
    names = [piece for piece in pieces if not piece.isdecimal()]
    if len(names) != 1 or names[0] not in MONTHS or not 1 <= len(numbers) <= 2:
        return math.nan
    if len(numbers) == 1:  # `Mar-21`, as Excel shows a month
        return _day(numbers[0], MONTHS[names[0]], "1") if pieces[0] == names[0] else math.nan
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _day(year, MONTHS[names[0]], day)


def _day(year: str, month: str | int, day: str) -> float:
    if len(year) not in (2, 4) or len(day) > 2:
        return math.nan
    full_year = int(year) + (0 if len(year) == 4 else 2000 if int(year) < 50 else 1900)
    try:
        return (
            seconds(date(full_year, int(month), int(day))) if full_year > LAST_YEAR_OF_DURATIONS else math.nan
        )
    except ValueError:
        return math.nan
