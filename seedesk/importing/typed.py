"""One value that a person types into a form or a table cell."""

import math
import unicodedata

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.text.dates import date_readings
from seedesk.text.numerals import numeral
from seedesk.text.spelling import tidy


def read_number(text: str, decimal: str = ".") -> float:
    """NaN for a blank. `decimal` settles only what could be read both ways, such as `1,250`."""
    text = _plain(text)
    if not text:
        return math.nan
    number = numeral(text)
    if number is None:
        raise SeedeskError(say("cells.not-a-number", text=text, mark=decimal))
    usual, other = (number.comma, number.point) if decimal == "," else (number.point, number.comma)
    return other if math.isnan(usual) else usual


def read_date(text: str, day_first: bool | None = None) -> np.datetime64:
    """NaT for a blank. `day_first` settles only what could be read both ways, such as `03/04/2021`."""
    text = _plain(text)
    if not text:
        return np.datetime64("NaT", "us")
    readings = date_readings(text)
    if readings is None:
        raise SeedeskError(say("cells.not-a-date", text=text))
    possible = [np.datetime64(int(at), "s") for at in dict.fromkeys(readings) if not math.isnan(at)]
    if len(possible) == 2 and day_first is None:
        one, other = (day.astype("datetime64[D]") for day in possible)
        raise SeedeskError(say("cells.two-dates", text=text, one=str(one), other=str(other)))
    return possible[0 if day_first else -1].astype("datetime64[us]")


def _plain(text: str) -> str:
    return tidy(unicodedata.normalize("NFKC", text))
