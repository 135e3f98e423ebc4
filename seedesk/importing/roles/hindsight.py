"""Finding, by their headings, the columns that are known only after a project. Each answer is the reason."""

from collections.abc import Iterable

from seedesk.importing.roles.effort import is_estimate_of_effort
from seedesk.importing.text.headings import Heading
from seedesk.importing.text.vocabulary import Sense

_RECORDED = "It was recorded afterwards."
_MEASURED = "It measures how the project went, which is known only afterwards."
_ENDED = "It tells how the project ended."
_TIMING = Sense.TIME | Sense.ACTUAL | Sense.TOTAL | Sense.PROJECT
_NO_DURATION = Sense.ESTIMATE | Sense.RATIO | Sense.COUNT | Sense.SIZE | Sense.FACTOR | Sense.RATING


def late_date(said: Heading) -> str:
    return "The end is known only afterwards." if said.has(Sense.END) and not _is_planned(said) else ""


def late_label(said: Heading) -> str:
    """Of a category or a rating."""
    if said.has(Sense.STATUS):
        return _ENDED
    if said.has(Sense.ACTUAL) and not said.has(Sense.SIZE):
        return _RECORDED
    if said.other_words or said.has(Sense.RATING | Sense.FACTOR):
        return ""
    if said.has(Sense.OUTCOME):
        return _MEASURED
    # PM, over names, is the project manager.
    return _RECORDED if said.about_effort and not said.has(Sense.ESTIMATE | Sense.SIZE | Sense.PERSON) else ""


def late_number(said: Heading, others: Iterable[Heading]) -> str:
    if said.has(Sense.STATUS | Sense.FACTOR | Sense.RATING):
        return late_label(said)
    if said.has(Sense.OUTCOME) or (said.has(Sense.ESTIMATE) and said.has(Sense.ACTUAL)):
        return _MEASURED
    if said.has(Sense.REVISED) and (is_estimate_of_effort(said) or said.about_effort):
        return "It was updated while the work went on."
    if _is_planned(said) or is_estimate_of_effort(said) or _is_agreed_rate(said):
        return ""
    if said.has(Sense.ACTUAL | Sense.END) and said.has(Sense.SIZE) and not said.has(Sense.RATIO):
        foreseen = any(other.has(Sense.SIZE) and other.has(Sense.ESTIMATE) for other in others)
        return "The size that was estimated beforehand is used instead." if foreseen else ""
    derived = said.has(Sense.RATIO | Sense.LOG) and (said.has(Sense.EFFORT | Sense.PERSON) or said.unit)
    progress = said.has(Sense.END) and said.has(Sense.RATIO | Sense.TIME) and not said.other_words
    time = said.unit and not said.has(Sense.COUNT | Sense.SIZE)
    signs = (
        (derived, "It is computed from the effort or the duration."),
        (said.about_effort, "It is a part or another measure of the effort."),
        (said.names_phase(Sense.RATIO), "It looks like the share of the effort that went into one phase."),
        (is_duration(said), "The duration is known only afterwards."),
        (said.has(Sense.COST), "The cost is known only afterwards."),
        (progress, "It tells how far or how fast the work went."),
        (said.has(Sense.DEFECTS), "Defects are counted only afterwards."),
        (said.has(Sense.ACTUAL | Sense.SPENT | Sense.REMARK), _RECORDED),
        (time, "It counts time that was spent, which is known only afterwards."),
    )
    return next((reason for seen, reason in signs if seen), "")


def is_duration(said: Heading) -> bool:
    """The actual one."""
    if said.about_effort or said.has(_NO_DURATION):
        return False
    return said.has(Sense.DURATION) or bool(said.unit and said.only(_TIMING))


def _is_planned(said: Heading) -> bool:
    return said.has(Sense.ESTIMATE) and not said.has(Sense.ACTUAL)


def _is_agreed_rate(said: Heading) -> bool:
    """The price of an hour, hours per week or users per month, but not size per month."""
    if not said.has(Sense.RATIO) or said.has(Sense.EFFORT | Sense.SIZE | Sense.DEFECTS | Sense.ACTUAL):
        return False
    return said.has(Sense.COST) or (said.unit not in ("", "hours") and not said.has(Sense.PERSON))
