"""Levels that have an order of meaning."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from seedesk.text.spelling import bare
from seedesk.text.vocabulary import vocabulary

_WORDS = vocabulary("ratings")
_RANKS = [
    {word: rank for rank, words in enumerate(scale) for word in bare(words).split()}
    for scale in _WORDS["scales"]
]
TICKS = ("x", "✓", "✔", "√", "☑", "✅", "✔️")
UNTICKED = "not ticked"
"""The level of the blanks in a column of ticks."""
_ANSWERS = dict.fromkeys((*TICKS, *_WORDS["yes"].split()), True)
_ANSWERS |= dict.fromkeys((UNTICKED, *_WORDS["no"].split()), False)
_NUMBERED = re.compile(
    r"(?:(?P<under><=?|≤|under|up to|less than)|(?P<over>>=?|≥|over|more than)|p|level|tier|cmmi?)? ?"
    r"(?P<number>[0-9]{1,7})(?P<rest>$|\+.*| ?[-–=:.()] ?.*| \D.*)"
)


def in_order(levels: Sequence[str]) -> list[str] | None:
    """From lowest to highest, if all are on one scale: Low and High, or `1 - Low` and `6-10`."""
    ranks = ranks_of(levels)
    if not ranks or len(set(ranks.values())) < 2 or {_key(level) for level in levels} == {"no", "yes"}:
        return None
    return sorted(levels, key=ranks.__getitem__)


def ranks_of(levels: Sequence[str]) -> dict[str, float] | None:
    """Two spellings of one level, such as `vh` and Very High, have the same rank."""
    for scale in _RANKS:
        if all(_key(level) in scale for level in levels):
            return {level: scale[_key(level)] for level in levels}
    numbered = {level: match for level in levels if (match := _NUMBERED.fullmatch(bare(level)))}
    if len(numbered) < len(levels) or all(level.isdecimal() for level in levels):
        return None
    ranks = {
        level: int(match["number"]) - 0.5 * bool(match["under"]) + 0.5 * bool(match["over"])
        for level, match in numbered.items()
    }
    # `1 - Web`, `2 - Mobile` are numbered, but no scale.
    words = [match["rest"].strip(" -–=:.()") for match in numbered.values()]
    labelled = all(word[:1].isalpha() for word in words) and len(set(words)) > 1
    if labelled and not any(_key(word) in scale for word in words for scale in _RANKS):
        return None
    return ranks if len(set(ranks.values())) == len(ranks) else None


def without_abbreviations(levels: Sequence[str]) -> list[str]:
    """A longer one of the same rank has all their letters in order, as Very High has those of `vh`."""
    ranks = ranks_of(levels) or {}
    pairs = ((one, other) for one, other in permutations(ranks, 2) if ranks[one] == ranks[other])
    short = {
        one
        for one, other in pairs
        if len(_key(one)) < len(_key(other)) and re.match(".*".join(_key(one)), _key(other))
    }
    return [level for level in levels if level not in short]


def answer(level: str) -> bool | None:
    """Of a level that says yes or no."""
    return _ANSWERS.get(bare(level))


def rating_words(levels: Sequence[str]) -> list[str]:
    """Those on the scale that most of them are on."""
    return max(([level for level in levels if _key(level) in scale] for scale in _RANKS), key=len)


@lru_cache(maxsize=4096)
def _key(level: str) -> str:
    return re.sub(r"[\W_]+", "", bare(level))
