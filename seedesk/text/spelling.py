"""Text as it is kept, and as it is compared."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from functools import lru_cache

_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|_x000D_|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")
_GAPS = re.compile(r"(?<![0-9])[\s_]+|[\s_]+(?![0-9])|(?<=\w)-(?=[^\W\d])|(?<=[^\W\d])\.$")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "æ": "ae", "đ": "d", "ı": "i"})


def tidy(text: str) -> str:
    """Without padding, line breaks or invisible characters, and with accents composed."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=8192)
def same(text: str) -> str:
    """Equal for spellings that differ only in case, spacing, width or a closing full stop."""
    return _GAPS.sub("", unicodedata.normalize("NFKC", text).casefold()) or text


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """In lower case and without accents, for looking words up."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", plain).translate(_PLAIN_LETTERS)


def cell_text(value: object) -> str:
    """Any cell as text: 3 and never 3.0."""
    if isinstance(value, str):
        return tidy(value)
    if value is None or value != value:
        return ""
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and 0 < abs(value) < 1e18 else f"{value + 0:.15g}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return tidy(str(value))
