"""What a column's heading says about it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from seedesk.importing.text.numerals import TIME_UNITS
from seedesk.importing.text.spelling import bare
from seedesk.importing.text.vocabulary import PHASES, WEAK_WORDS, WORDS, Sense

NOTHING = Sense(0)
_WHOLE: dict[str, Sense] = {}
_INSIDE: list[tuple[str, Sense]] = []
for _sense, _words in WORDS.items():
    for _word in _words.split():
        _WHOLE[bare(_word.rstrip("*"))] = _WHOLE.get(bare(_word.rstrip("*")), NOTHING) | _sense
        if _word.endswith("*"):
            _INSIDE.append((bare(_word[:-1]), _sense))
_WEAK = set(WEAK_WORDS.split())
_PHASES = set(PHASES.split())
_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z][a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_TOKEN = re.compile(r"[^\W\d_]+")
_PER_PERSON = {"mm", "pm", "pd", "md", "pt", "ph", "mh", "pw", "jh"}
_ONLY_IN_BRACKETS = {"s", "m", "w", "d", "j", "min", "mo", "sec", "tag", "ora"}
_NOT_COMPOUND = {
    "estate",
    "forest",
    "interest",
    "platform",
    "support",
    "update",
    "format",
    "import",
    "report",
}
_CONCRETE = Sense.CATEGORY | Sense.COUNT | Sense.SIZE | Sense.RATING | Sense.FACTOR
_PHRASES = (
    (r"\bchange requests?\b", "rework"),
    (r"\bcost cent(?:er|re)s?\b|\bkostenstelle|\bcentr[eo] de co\w+", "department"),
    (r"\b(?:fixed|contract|agreed) (?:price|value|sum|fee)\b|\bfestpreis", "quoted cost"),
    (r"\b(?:un)?(?:billable|billed|invoiced) amount\b", "cost"),
    (r"\bbilled\b", "person billed"),  # work, but not always all of it
    (r"\bhours delivered\b|\bdelivered hours\b", "actual hours"),
    (r"\bwritten off\b|\bwrite offs?\b|\b(?:went|ran) over\b|^etc$", "overrun"),
    (r"\b(?:daily|weekly) (?:work\w* )?hours\b", "per day"),
    (r"\bmost likely\b", "estimate"),
    (r"\bdelivery rate\b", "productivity"),
    (r"^(?:custom field \()?(?:sprint|iteration(?: path)?|fy)[\W\d]*$", "date"),
    (r"\brolled up time\b", "aggregate spent time"),
    (r"\bwork items?\b", "item"),
    (
        r"\b(?:team|staff|crew|sprint|equipe|equipo) ?(?:size|grosse|groesse)|\b(?:taille|tamano)\W.*equip.",
        "team",
    ),
    (r"\bcompleted work\b|\bwork done\b", "actual effort"),
    (r"\bsummary work\b", "total"),
    (r"\blines of code\b", "loc"),
    (r"\b(?:lead|cycle|development|delivery|resolution) time\b|\btime to \w+|\bczas trwania", "duration"),
    (r"\b(?:number|no|num|nr)\.? of\b|# ?(?=\w)|^(?:num|no|nr|n)\b\.?(?= \w+s$)", "count "),
    (r"\bon (?:time|budget|schedule)\b|\b(?:over|within) budget\b|\btask performance", "overrun"),
    (r"\breal ?time\b|\bbug ?fix\w*|\b(?:front|back) ?end\b|\bend user\w*|\bfull time", "other"),
    (r"\bj ?/ ?h\b|\bh ?/ ?j\b|\bgg ?/ ?u(?:omo)?\b", "jh"),
    (r"\b(jours?|horas|dias|ore|giorni|mois) ?/ ?(homme|hombre|homem|uomo)", r"\1 \2"),
    (r"\b(man|person) ?/", r"\1 "),
    (
        r"(effort|aufwand|charge|duration|dauer|time|zeit) ?/ ?(h|hrs|hours|std|d|days|tage|[pm][dmt])\W*$",
        r"\1 (\2)",
    ),
    (r"\bcosts?\W+(?:in )?(?=(?:person|man|staff) ?(?:hours|days|months)|hours)", "effort "),
    (r"/|%|÷", " per "),
    (r"[$€£¥]", " cost "),
    (r"^#$|\bn°|№", " id"),
    (r"σ|^total(?= (?:spent|estimated) time$)", " aggregate "),  # with the subtasks
)


@dataclass(frozen=True)
class Heading:
    senses: Sense
    unit: str
    """Of time: seconds to months, or empty."""
    other_words: tuple[str, ...]
    """Those that mean nothing here."""

    def has(self, senses: Sense) -> bool:
        """Any of them."""
        return bool(self.senses._value_ & senses._value_)

    def only(self, senses: Sense) -> bool:
        """Whether it says nothing but these."""
        return not self.other_words and not self.has(~(senses | Sense.FILLER))

    @property
    def counts_things(self) -> bool:
        """Whether it names something in the plural, as Screens does."""
        return any(
            len(word) > 3 and word.endswith("s") and not word.endswith("ss") for word in self.other_words
        )

    def names_phase(self, besides: Sense = NOTHING) -> bool:
        """Whether it names an activity, such as Testing, and has just these senses."""
        return self.senses == besides and bool(self.other_words) and _PHASES.issuperset(self.other_words)

    @property
    def about_effort(self) -> bool:
        """An amount of work, whether spent or planned, whole or part."""
        if self.has(_NO_EFFORT) or (
            self.has(Sense.SIZE | Sense.COUNT) and not self.has(Sense.EFFORT) and self.unit != "hours"
        ):
            return False
        if self.has(Sense.EFFORT) or (
            self.has(Sense.TIME) and self.has(Sense.SPENT | Sense.ACTUAL | Sense.TOTAL | Sense.ESTIMATE)
        ):
            return True
        if self.has(Sense.DURATION):
            return False
        return self.unit in ("hours", "minutes") or bool(self.unit and self.has(Sense.PERSON | Sense.SPENT))


_NO_EFFORT = Sense.RATIO | Sense.LOG | Sense.COST | Sense.OUTCOME | Sense.DATE | Sense.FACTOR | Sense.ID


@lru_cache(maxsize=8192)
def heading(name: str) -> Heading:
    text = bare(_CAMEL.sub(" ", name[:200])).replace("_", " ").replace("-", " ")
    for pattern, meaning in _PHRASES:
        text = re.sub(pattern, meaning, text)
    senses, weak, unit, other = NOTHING, NOTHING, "", []
    tokens = _TOKEN.findall(text)
    for token in tokens:
        if token in _ONLY_IN_BRACKETS and not (
            f"({token})" in text
            or f"[{token}]" in text
            or (token == tokens[-1] and (senses | weak) & (Sense.EFFORT | Sense.DURATION))
        ):
            other.append(token)
            continue
        sense, its_unit = _meaning(token)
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


def _meaning(token: str) -> tuple[Sense, str]:
    if known := _word_alone(token):
        return known
    # Two words run together: manhours, recordnumber, Personentage, lneff.
    if token not in _NOT_COMPOUND:
        for cut in range(2, len(token) - 1):
            start, end = token[:cut], token[cut:]
            if (len(start) > 2 or start == "ln") and (len(end) > 2 or end in ("id", "no", "nr", "fp")):
                one, two = _word_alone(start), _word_alone(end)
                if one and two and not (one[0] | two[0]) & Sense.FILLER:
                    return one[0] | two[0], two[1] or one[1]
    sense = NOTHING
    for stem, meaning in _INSIDE:
        if (
            token.startswith(stem)
            or ((len(stem) > 3 or not stem.isascii()) and token.endswith(stem))
            or (len(stem) > 5 and stem in token)
        ):
            sense |= meaning
    return sense, "hours" if token.endswith(("stunden", "hours", "timmar")) else ""


def _word_alone(token: str) -> tuple[Sense, str] | None:
    if token in TIME_UNITS:
        return Sense.PERSON if token in _PER_PERSON else NOTHING, TIME_UNITS[token]
    return (_WHOLE[token], "") if token in _WHOLE else None
