"""The user's regional format for numbers and dates. CSV output and the project file never use it."""

import locale
import re
from dataclasses import dataclass
from datetime import date

_LAKH = re.compile(r"(?<=\d)(?=(?:\d\d)*\d{3}$)")


@dataclass(frozen=True)
class Region:
    decimal: str = "."
    group: str = ","
    date_pattern: str = "%Y-%m-%d"
    """For `strftime`, with digits only."""
    currency_first: bool = True
    """Whether a symbol stands before the amount, as in €400, or after it, as in 400 €."""
    lakhs: bool = False
    """Whether digits are grouped as in India: 12,34,567."""

    def number(self, value: float, spec: str = ",.0f") -> str:
        """`spec` is Python's format for it, such as `,.2f`."""
        whole, point, fraction = format(value, spec).partition(".")
        if self.lakhs and "," in whole:
            whole = _LAKH.sub(",", whole.replace(",", ""))
        return whole.replace(",", self.group) + (self.decimal + fraction if point else "")

    def day(self, day: date) -> str:
        return day.strftime(self.date_pattern)

    def month(self, day: date) -> str:
        return day.strftime(re.sub(r"%d\W*|\W*%d$", "", self.date_pattern))


_current = Region()


def region() -> Region:
    """The window and the command line set it as they start. A Python program gets the default."""
    return _current


def set_region(chosen: Region) -> None:
    global _current
    _current = chosen


def system_region() -> Region:
    """As the C library knows it, which needs no Qt. The default where no region is set up."""
    categories = (locale.LC_NUMERIC, locale.LC_MONETARY, locale.LC_TIME)
    before = [locale.setlocale(category) for category in categories]
    try:
        for category in categories:
            locale.setlocale(category, "")
        marks, sample = locale.localeconv(), date(2033, 11, 22).strftime("%x")
    except locale.Error:
        return Region()
    finally:
        for category, setting in zip(categories, before, strict=True):
            locale.setlocale(category, setting)
    decimal, group = marks["decimal_point"], marks["thousands_sep"]
    if (decimal, group) == (".", ""):  # the C locale
        return Region()
    fields = {"2033": "%Y", "33": "%Y", "11": "%m", "22": "%d"}
    pattern = re.sub("|".join(fields), lambda field: fields[field[0]], sample)
    return Region(
        decimal,
        group,
        pattern if "%m" in pattern else Region.date_pattern,
        marks["p_cs_precedes"] != 0,
        marks["grouping"][:2] == [3, 2],
    )
