"""What a column's heading says about it."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from seedesk.text.senses import SPENT, TAGS, Sense, abbreviated, meaning, misspelt, words_of
from seedesk.text.spelling import bare
from seedesk.text.vocabulary import vocabulary

_WORDS = vocabulary("headings")
_WEAK, _PHASES, _ONLY_IN_BRACKETS = (
    set(_WORDS[name].split()) for name in ("weak", "phases", "units-in-brackets")
)
_PHRASES = [(re.compile(pattern), words) for pattern, words in _WORDS["phrases"]]
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z][a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2}|Ln)")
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
        return (self.about_effort or self.just(SPENT | Sense.TIME, Sense.TOTAL)) and not self.has(
            Sense.ESTIMATE
        )


@lru_cache(maxsize=8192)
def has_word(name: str, subject: str) -> bool:
    """Whether a heading has one for the subject, in resources/vocabulary/time_logs.toml."""
    return not _log_words(subject).isdisjoint(words_of(bare(name[:200])))


@cache
def _log_words(subject: str) -> set[str]:
    return set(vocabulary("time_logs")[subject].split())


@lru_cache(maxsize=8192)
def heading(name: str) -> Heading:
    text = bare(_CAMEL.sub(" ", name[:200])).replace("_", " ").replace("-", " ")
    for pattern, words in _PHRASES:
        text = pattern.sub(words, text)
    senses, weak, unit, other = 0, 0, "", []
    tokens = words_of(text)
    for token in tokens:
        after_work = token == tokens[-1] and (senses | weak) & (Sense.EFFORT | Sense.DURATION | Sense.TIME)
        counts = token not in _ONLY_IN_BRACKETS or f"({token})" in text or f"[{token}]" in text or after_work
        sense, its_unit = meaning(token) if counts else (0, "")
        if counts and not (sense or its_unit):
            sense = abbreviated(token) if f"{token}." in text else misspelt(token)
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
