"""The user's regional format, as Qt reads it from the system's settings."""

import re

from PySide6.QtCore import QLocale

from seedesk.common.region import Region

_DATE_ORDERS = {"dMy": "%d-%m-%Y", "Mdy": "%m-%d-%Y", "yMd": "%Y-%m-%d"}
_READABLE_MARKS = set(".,'’ \xa0\u202f")
"""What is read back when a number is typed. Others, such as Arabic's, go with digits other than 0 to 9."""


def region_of(locale: QLocale) -> Region:
    marks = {locale.decimalPoint(), locale.groupSeparator()}
    if locale.language() == QLocale.Language.C or not marks <= _READABLE_MARKS:
        return Region()
    # Only the order and the separator are taken: years get four digits, and months a number.
    short = locale.dateFormat(QLocale.FormatType.ShortFormat)
    order = _DATE_ORDERS.get("".join(sorted("dMy", key=short.find)), _DATE_ORDERS["yMd"])
    separator = next((mark for mark in short if mark in "./-"), "-")
    price = locale.toCurrencyString(1, "€")
    return Region(
        locale.decimalPoint(),
        locale.groupSeparator(),
        order.replace("-", separator),
        currency_first=price.find("€") < price.find("1"),
        lakhs=re.findall(r"\d+", locale.toString(1234567)) == ["12", "34", "567"],
    )
