"""One cell as a number or an amount of time, under both decimal marks. Its column decides which holds."""

import math
import re
from typing import NamedTuple

from seedesk.importing.text.spelling import bare

CURRENCY = re.compile(
    r"(?:[A-Z]{0,2}[$€£¥₹₽₺₩]|USD|EUR|GBP|CHF|SEK|NOK|DKK|PLN|CZK|CAD|AUD|INR|JPY|BRL|kr\.?|zł|Kč|Fr\.)"
)
_NUMBER = re.compile(
    rf"(?P<open>\()? ?(?P<sign>[-+−–])? ?(?P<before>{CURRENCY.pattern})? ?(?P<inner>[-−(])?"
    r"(?P<digits>[0-9](?:[0-9.,'’ ]*[0-9])?|[.,][0-9]+)(?:[.,]-?)?(?P<power>[eE][-+]?[0-9]{1,3})?(?P<tail>-)?"
    rf" ?(?P<scale>%|[kK])? ?(?P<after>{CURRENCY.pattern})? ?(?P<close>\))?"
)


def _digits(mark: str, group: str) -> re.Pattern[str]:
    grouped = (
        rf"[1-9][0-9]{{0,2}}(?:[{group}'’ ][0-9]{{3}})+|"
        rf"[1-9][0-9]?(?:[{group}][0-9]{{2}})+[{group}][0-9]{{3}}"
    )
    return re.compile(rf"({grouped}|[0-9]*)(?:[{mark}]([0-9]+))?")


_UNDER_POINT, _UNDER_COMMA = _digits(".", ","), _digits(",", ".")
_NOT_DIGIT = re.compile("[^0-9]")
_CLOCK = re.compile(r"([0-9]{1,6}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?(?: ?h)?|([0-9]+)h([0-5][0-9])")
_PART = re.compile(
    r"([0-9][0-9.,'’ ]*?|[.,][0-9]+) ?([^\W\d_][^\W\d]*(?:[- ](?!and\b)[^\W\d]+)?)\.?(?:,? ?(?:and )?)"
)
_PERSON = re.compile(r"^(?:person(?:en)?|mann?|staff|work(?:ing)?)[- ]?")
UNIT_WORDS = {
    "seconds": "s sec secs second seconds sek sekunden secondes segundos secondi",
    "minutes": "m min mins minute minutes minuten minutos minuti",
    "hours": "h hr hrs hour hours ph mh hh std stunde stunden heure heures hora horas ora ore uur uren "
    "timmar tim timer tunnit tuntia godz godzin godziny hodin hodiny ч час часы часов 時間 人時 工时 小时",
    "days": "d day days pd md pt tag tage tagen j jh jour jours dia dias gg giorno giorni giornate dag dagen "
    "dagar dage dni дни дней 人日 人天",
    "weeks": "w wk wks week weeks pw woche wochen semaine semaines semana semanas settimane weken veckor",
    "months": "mo mos mth mths month months pm mm monat monate mois mes meses mesi maand maanden "
    "manader 人月",
}
TIME_UNITS = {word: unit for unit, words in UNIT_WORDS.items() for word in words.split()}
_SIZE_UNITS = {"loc", "sloc", "kloc", "ksloc", "fp", "sp", "pts", "ucp", "cfp", "fte", "y", "yr", "yrs"}


class Numeral(NamedTuple):
    """NaN under a mark that the cell rules out."""

    point: float
    comma: float
    unit: str = ""


def numeral(text: str) -> Numeral | None:
    """`1 250,5`, `$4,000`, `42%` or `(120)`, from tidy text. `~120` and a footnoted `120*` are 120."""
    match = _NUMBER.fullmatch(text.lstrip("~≈").rstrip("*"))
    if not match or bool(match["close"]) != (bool(match["open"]) or match["inner"] == "("):
        return None
    power = int(match["power"][1:]) if match["power"] else 0
    power += {"%": -2, "k": 3, "K": 3, None: 0}[match["scale"]]
    sign = (
        "-" if match["close"] or match["inner"] or match["tail"] or match["sign"] not in (None, "+") else ""
    )
    point, comma = (_under(mark, match["digits"], sign, power) for mark in (_UNDER_POINT, _UNDER_COMMA))
    if math.isnan(point) and math.isnan(comma):
        return None
    if abs(point - comma) > 0 and match["power"]:  # nobody groups the digits before an exponent
        point, comma = (point, math.nan) if abs(point) < abs(comma) else (math.nan, comma)
    elif abs(point - comma) > 0 and (match["before"] or match["after"]):  # money has no third decimal
        point, comma = (point, math.nan) if abs(point) > abs(comma) else (math.nan, comma)
    return Numeral(point, comma)


def quantity(text: str) -> list[Numeral]:
    """The parts of `3d 4h`, `255:30` or `12 KLOC`, from tidy text. Empty for anything else."""
    if clock := _CLOCK.fullmatch(text):
        hours = int(clock[1] or clock[4]) + int(clock[2] or clock[5]) / 60 + float(clock[3] or 0) / 3600
        return [Numeral(hours, hours, "hours")]
    parts, at = [], 0
    while at < len(text):
        match = _PART.match(text, at)
        number = match and numeral(match[1].strip())
        if not match or not number:
            return []
        word = bare(match[2])
        unit = time_unit(word)
        if not unit:
            # `3G` and `1st` are names.
            spaced = text[match.start(2) - 1] == " "
            alone = at == 0 and match.end() == len(text)
            return [number._replace(unit=word)] if alone and (spaced or word in _SIZE_UNITS) else []
        parts.append(number._replace(unit=unit))
        at = match.end()
    return parts


def time_unit(word: str) -> str | None:
    """Days for `d`, `Tage` and `person-days`."""
    return TIME_UNITS.get(_PERSON.sub("", bare(word)))


def _under(pattern: re.Pattern[str], digits: str, sign: str, power: int) -> float:
    match = pattern.fullmatch(digits)
    if not match:
        return math.nan
    value = float(f"{sign}0{_NOT_DIGIT.sub('', match[1])}.{match[2] or 0}e{power}")
    return value if math.isfinite(value) else math.nan
