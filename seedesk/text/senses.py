"""What one word of a heading means."""

import re
from collections import Counter
from difflib import get_close_matches
from itertools import groupby
from types import SimpleNamespace

from seedesk.text.numerals import TIME_UNITS
from seedesk.text.vocabulary import vocabulary

_SENSES = (
    "EFFORT PERSON TIME SPENT ACTUAL TOTAL ESTIMATE FIRST REVISED SIZE COUNT FACTOR RATING CATEGORY DURATION "
    "COST DEFECTS OUTCOME STATUS RATIO LOG START END DATE YEAR PERIOD PROJECT NAME ID CODE TITLE REMARK "
    "ACTOR UNIT FILLER THING WHO TASK GROUP PARENT CREATED PROGRESS"
)
Sense = SimpleNamespace(**{name: 1 << bit for bit, name in enumerate(_SENSES.split())})
"""What a word of a heading can mean, as bits. The words of each are in resources/vocabulary/headings.toml."""
SPENT = Sense.ACTUAL | Sense.SPENT
TAGS = Sense.THING | Sense.WHO | Sense.TASK | Sense.GROUP | Sense.CREATED | Sense.PROGRESS
"""These only refine another sense of the same word."""
_WORDS = vocabulary("headings")
_WHOLE: dict[str, int] = {}
_STEMS: dict[str, int] = {}
for _name, _words in _WORDS["senses"].items():
    for _word in _words.split():
        for _known in (_WHOLE, _STEMS) if _word.endswith("*") else (_WHOLE,):
            _known[_word.rstrip("*")] = _known.get(_word.rstrip("*"), 0) | getattr(Sense, _name.upper())
_PER_PERSON, _NOT_COMPOUND, _SHORT_PARTS = (
    set(_WORDS[name].split()) for name in ("per-person", "not-compound", "short-parts")
)
_OFTEN_MISSPELT = _WORDS["often-misspelt"].split()
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+")
"""Thai, Japanese, Chinese and Korean, whose words run together."""
_TOKEN = re.compile(rf"{_UNSPACED.pattern}|(?:(?!{_UNSPACED.pattern})[^\W\d_])+")
_LONGEST_PHRASE = 16
"""In words, or in characters that run together."""


def words_of(text: str) -> list[str]:
    """Its words, with the longest known phrase or run of characters as one."""
    tokens = []
    for unspaced, run in groupby(_TOKEN.findall(text), lambda token: bool(_UNSPACED.match(token))):
        words = list(run)
        pieces, joint = (list("".join(words)), "") if unspaced else (words, "_")
        while pieces:
            known = (n for n in range(_LONGEST_PHRASE, 1, -1) if _word_alone(joint.join(pieces[:n])))
            length = next(known, 1) if pieces[1:] else 1
            tokens.append(joint.join(pieces[:length]))
            del pieces[:length]
    return tokens


def meaning(token: str) -> tuple[int, str]:
    """Its senses, and its unit of time."""
    if known := _word_alone(token):
        return known
    # Two words run together: manhours, recordnumber, Personentage, lneff.
    for cut in range(2, len(token) - 1) if token not in _NOT_COMPOUND else ():
        start, end = token[:cut], token[cut:]
        if all(len(part) > 3 or part in _SHORT_PARTS for part in (start, end)):
            one, two = _word_alone(start), _word_alone(end)
            if one and two and not (one[0] | two[0]) & Sense.FILLER:
                return one[0] | two[0], two[1] or one[1]
    # A short stem has to begin the word, and only a long one may stand inside it.
    stems = {token[:end] for end in range(2, len(token))} | {token[at:] for at in range(len(token) - 3)}
    stems |= {token[at : at + size] for size in range(6, 16) for at in range(len(token) - size)}
    sense = 0
    for stem in (found := stems & _STEMS.keys()):
        sense |= 0 if any(stem in longer != stem for longer in found) else _STEMS[stem]
    return sense, next((unit for end, unit in _WORDS["unit-endings"].items() if token.endswith(end)), "")


def abbreviated(token: str) -> int:
    """The senses of most of the words that begin so."""
    senses = Counter(sense for word, sense in _WHOLE.items() if len(token) > 2 and word.startswith(token))
    return next((sense for sense, count in senses.items() if 2 * count > senses.total()), 0)


def misspelt(token: str) -> int:
    meant = get_close_matches(token, _OFTEN_MISSPELT, 1, 0.83) if len(token) > 4 else []
    return meaning(meant[0])[0] if meant else 0


def _word_alone(token: str) -> tuple[int, str] | None:
    if token in TIME_UNITS:
        return Sense.PERSON if token in _PER_PERSON else 0, TIME_UNITS[token]
    return (_WHOLE[token], "") if token in _WHOLE else None
