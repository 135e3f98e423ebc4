"""One cell as a number or an amount of time, under both decimal marks. Its column decides which holds."""

import math
import re
from typing import NamedTuple

from seedesk.common.units import DAYS_PER_MONTH, DAYS_PER_WEEK, HOURS_PER_DAY
from seedesk.text.spelling import bare
from seedesk.text.vocabulary import vocabulary

_WORDS = vocabulary("cells")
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
_CLOCK = re.compile(
    r"(?:([0-9]{1,4}) days?,? )?([0-9]{1,6})(?::| ?[hH] ?)([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))?"
    r"(?: ?(?:h|hrs?|hs|hours|Std|Uhr|[AaPp]\.?[Mm])\.?)?"
)
_ISO_DURATION = re.compile(r"P(?:([0-9]{1,4})D)?T(?:([0-9.]{1,9})H)?(?:([0-9.]{1,9})M)?(?:([0-9.]{1,12})S)?")
_HALF_OF_DAY = re.compile(r"([AaPp])\.?[Mm]\.?$")
_AND = "(?:and|und|et|en|e|y) "
_PART = re.compile(
    rf"([0-9][0-9.,'’ ]*?|[.,][0-9]+) ?([^\W\d_][^\W\d]*(?:[- ](?!{_AND})[^\W\d]+)?)"
    rf"(?:\(s\))?\.?,? ?(?:{_AND})?"
)
_PERSON = re.compile(r"^(?:person(?:en)?|mann?|staff|work(?:ing)?)[- ]?")
_NAME = re.compile(r"[0-9]*1st|[0-9]+[GU]")
UNIT_WORDS: dict[str, str] = _WORDS["time"]
TIME_UNITS, _ONLY_AFTER_NUMBER = (
    {bare(word): unit for unit, words in _WORDS[group].items() for word in words.split()}
    for group in ("time", "time-after-number")
)
IN_HOURS = {"seconds": 1 / 3600, "minutes": 1 / 60, "hours": 1.0}
WORKING_DAYS = {"days": 1.0, "weeks": DAYS_PER_WEEK, "months": DAYS_PER_MONTH}
HOURS = IN_HOURS | {unit: days * HOURS_PER_DAY for unit, days in WORKING_DAYS.items()}
_REWORDINGS = [(re.compile(pattern), meaning) for pattern, meaning in _WORDS["rewordings"]]
_SIZE_UNITS = _WORDS["sizes"].split()


class Numeral(NamedTuple):
    """NaN under a mark that the cell rules out."""

    point: float
    comma: float
    unit: str = ""

    def under(self, comma: int) -> float:
        """An amount with its unit, such as `0,5 h`, has the other mark if it rules out this one."""
        own, other = (self.comma, self.point) if comma else (self.point, self.comma)
        return other if self.unit and math.isnan(own) else own


def numeral(text: str) -> Numeral | None:
    """`1 250,5`, `$4,000`, `42%` or `(120)`, from tidy text. `~120` and a footnoted `120*` are 120."""
    match = _NUMBER.fullmatch(text.lstrip("~≈").strip("*"))
    if not match or bool(match["close"]) != (bool(match["open"]) or match["inner"] == "("):
        return None
    power = int(match["power"][1:]) if match["power"] else 0
    power += {"%": -2, "k": 3, "K": 3, None: 0}[match["scale"]]
    negative = match["close"] or match["inner"] or match["tail"] or match["sign"] not in (None, "+")
    sign = "-" if negative else ""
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
    text = text.lstrip("~≈ ").strip("*")
    for pattern, meaning in _REWORDINGS:
        text = pattern.sub(meaning, text)
    if clock := _CLOCK.fullmatch(text) or _ISO_DURATION.fullmatch(text):
        days, hours, minutes, seconds = (_under(_UNDER_POINT, part or "0", "", 0) for part in clock.groups())
        if half := _HALF_OF_DAY.search(text):
            hours = hours % 12 + 12 * (half[1] in "Pp")
        hours += 24 * days + minutes / 60 + seconds / 3600
        return [Numeral(hours, hours, "hours")] if clock.lastindex and hours >= 0 else []
    parts, at = [], 0
    while at < len(text):
        match = _PART.match(text, at)
        number = match and numeral(match[1].strip())
        if not match or not number or match[1].strip().endswith("."):  # `1. Woche` is the first
            return []
        word = bare(match[2])
        unit = time_unit(word) or _ONLY_AFTER_NUMBER.get(word)
        if not unit or _NAME.fullmatch(text):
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
