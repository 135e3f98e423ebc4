"""What a column's heading says about it."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from itertools import groupby
from types import SimpleNamespace

from seedesk.text.numerals import TIME_UNITS
from seedesk.text.spelling import bare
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
_WEAK, _PHASES, _PER_PERSON, _ONLY_IN_BRACKETS, _NOT_COMPOUND, _SHORT_PARTS = (
    set(_WORDS[name].split())
    for name in ("weak", "phases", "per-person", "units-in-brackets", "not-compound", "short-parts")
)
_OFTEN_MISSPELT = _WORDS["often-misspelt"].split()
_PHRASES = [(re.compile(pattern), meaning) for pattern, meaning in _WORDS["phrases"]]
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z][a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+")
"""Thai, Japanese, Chinese and Korean, whose words run together."""
_TOKEN = re.compile(rf"{_UNSPACED.pattern}|(?:(?!{_UNSPACED.pattern})[^\W\d_])+")
_LONGEST_PHRASE = 16
"""In words, or in characters that run together."""
_CONCRETE = Sense.CATEGORY | Sense.COUNT | Sense.SIZE | Sense.RATING | Sense.FACTOR
_NO_EFFORT = Sense.RATIO | Sense.LOG | Sense.COST | Sense.OUTCOME | Sense.DATE | Sense.FACTOR | Sense.ID
_TIMING = Sense.TIME | Sense.ACTUAL | Sense.TOTAL | Sense.PROJECT
_NO_DURATION = Sense.ESTIMATE | Sense.RATIO | Sense.COUNT | Sense.SIZE | Sense.FACTOR | Sense.RATING
_IDLE = Sense.FILLER | TAGS


@dataclass(frozen=True)
class Heading:
    senses: int
    unit: str
    """Of time: seconds to months, or empty."""
    other_words: tuple[str, ...]
    """Those that mean nothing here."""

    def has(self, senses: int, but: int = 0) -> bool:
        """Any of these, and none of the others."""
        return bool(self.senses & senses) and not self.senses & but

    def within(self, senses: int) -> bool:
        """Whether it has no other sense, whatever unknown words it has."""
        return not self.senses & ~(senses | _IDLE)

    def only(self, senses: int) -> bool:
        """Whether it says nothing but these."""
        return not self.other_words and self.within(senses)

    def just(self, senses: int, besides: int = 0) -> bool:
        """Whether it has one of these, and says nothing but these and those `besides`."""
        return self.has(senses) and self.only(senses | besides)

    @property
    def counts_things(self) -> bool:
        """Whether it names something in the plural, as Screens does."""
        plural = (len(word) > 3 and word[-1] == "s" != word[-2] for word in self.other_words)
        return self.has(Sense.THING) or any(plural)

    def names_phase(self, besides: int = 0) -> bool:
        """Whether it names an activity, such as Testing, and has just these senses."""
        return self.senses == besides and bool(self.other_words) and _PHASES.issuperset(self.other_words)

    @cached_property
    def about_effort(self) -> bool:
        """An amount of work, whether spent or planned, whole or part."""
        counts = self.has(Sense.SIZE | Sense.COUNT, but=Sense.EFFORT) and self.unit != "hours"
        if counts or self.has(_NO_EFFORT):
            return False
        amount = self.has(Sense.SPENT | Sense.ACTUAL | Sense.TOTAL | Sense.ESTIMATE)
        if self.has(Sense.EFFORT) or (self.has(Sense.TIME) and amount):
            return True
        if self.has(Sense.DURATION):
            return False
        return self.unit in ("hours", "minutes") or bool(self.unit and self.has(Sense.PERSON | Sense.SPENT))

    @property
    def is_duration(self) -> bool:
        """The actual one."""
        timed = self.has(Sense.DURATION, but=_NO_DURATION) or bool(self.unit and self.only(_TIMING))
        return timed and not self.about_effort

    @property
    def may_be_spent(self) -> bool:
        """Work or time that is not said to be planned."""
        return (self.about_effort or self.just(SPENT | Sense.TIME)) and not self.has(Sense.ESTIMATE)


@lru_cache(maxsize=8192)
def has_word(name: str, subject: str) -> bool:
    """Whether a heading has one for the subject, in resources/vocabulary/time_logs.toml."""
    return not _log_words(subject).isdisjoint(_tokens(bare(name[:200])))


@cache
def _log_words(subject: str) -> set[str]:
    return set(vocabulary("time_logs")[subject].split())


@lru_cache(maxsize=8192)
def heading(name: str) -> Heading:
    text = bare(_CAMEL.sub(" ", name[:200])).replace("_", " ").replace("-", " ")
    for pattern, meaning in _PHRASES:
        text = pattern.sub(meaning, text)
    senses, weak, unit, other = 0, 0, "", []
    tokens = _tokens(text)
    for token in tokens:
        after_work = token == tokens[-1] and (senses | weak) & (Sense.EFFORT | Sense.DURATION | Sense.TIME)
        counts = token not in _ONLY_IN_BRACKETS or f"({token})" in text or f"[{token}]" in text or after_work
        sense, its_unit = _meaning(token) if counts else (0, "")
        if counts and not (sense or its_unit):
            sense = _abbreviated(token) if f"{token}." in text else _misspelt(token)
        if token in _WEAK:
            weak |= sense
        elif sense or its_unit:
            senses, unit = senses | sense, its_unit or unit
        else:
            other.append(token)
    if unit or senses & (Sense.ESTIMATE | Sense.ACTUAL | Sense.EFFORT) or not (other or senses & _CONCRETE):
        senses |= weak
    elif weak:
        other += [token for token in tokens if token in _WEAK]
    return Heading(senses, unit, tuple(other))


def _tokens(text: str) -> list[str]:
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


def _meaning(token: str) -> tuple[int, str]:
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


def _abbreviated(token: str) -> int:
    """The senses of most of the words that begin so."""
    senses = Counter(sense for word, sense in _WHOLE.items() if len(token) > 2 and word.startswith(token))
    return next((sense for sense, count in senses.items() if 2 * count > senses.total()), 0)


def _misspelt(token: str) -> int:
    meant = get_close_matches(token, _OFTEN_MISSPELT, 1, 0.83) if len(token) > 4 else []
    return _meaning(meant[0])[0] if meant else 0


def _word_alone(token: str) -> tuple[int, str] | None:
    if token in TIME_UNITS:
        return Sense.PERSON if token in _PER_PERSON else 0, TIME_UNITS[token]
    return (_WHOLE[token], "") if token in _WHOLE else None
