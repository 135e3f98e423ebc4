"""Finding, by their headings, the columns that are known only afterwards. Each answer is the reason."""

from seedesk.common.messages import Message, message
from seedesk.importing.roles.effort import is_estimate_of_effort
from seedesk.importing.text.headings import Heading
from seedesk.importing.text.vocabulary import Sense

_RECORDED, _MEASURED = message("roles.recorded"), message("roles.measured")
_TIMING = Sense.TIME | Sense.ACTUAL | Sense.TOTAL | Sense.PROJECT
_NO_DURATION = Sense.ESTIMATE | Sense.RATIO | Sense.COUNT | Sense.SIZE | Sense.FACTOR | Sense.RATING


def late_label(said: Heading) -> Message | None:
    """Of a category or a rating."""
    if said.has(Sense.STATUS) or (said.has(Sense.END) and said.only(Sense.END | Sense.ACTOR)):
        return message("roles.outcome")
    if said.has(Sense.ACTUAL) and not said.has(Sense.SIZE):
        return _RECORDED
    if said.other_words or said.has(Sense.RATING | Sense.FACTOR):
        return None
    if said.has(Sense.OUTCOME):
        return _MEASURED
    # PM, over names, is the project manager.
    return (
        _RECORDED if said.about_effort and not said.has(Sense.ESTIMATE | Sense.SIZE | Sense.PERSON) else None
    )


def late_number(said: Heading, size_foreseen: bool) -> Message | None:
    """Where the size was foreseen, a measured one is hindsight. Elsewhere it is all that there is."""
    if said.has(Sense.STATUS | Sense.FACTOR | Sense.RATING):
        return late_label(said)
    if said.has(Sense.OUTCOME) or (said.has(Sense.ESTIMATE) and said.has(Sense.ACTUAL | Sense.SPENT)):
        return _MEASURED
    if said.has(Sense.REVISED) and (is_estimate_of_effort(said) or said.about_effort):
        return message("roles.updated")
    if said.has(Sense.ESTIMATE) or is_estimate_of_effort(said) or _is_agreed_rate(said):
        return None
    if said.has(Sense.ACTUAL | Sense.END) and said.has(Sense.SIZE) and not said.has(Sense.RATIO):
        return message("roles.actual-size") if size_foreseen else None
    derived = said.has(Sense.RATIO | Sense.LOG) and (said.has(Sense.EFFORT | Sense.PERSON) or said.unit)
    progress = said.has(Sense.END) and said.only(Sense.END | Sense.RATIO | Sense.TIME)
    signs = (
        (derived, "roles.derived"),
        (said.about_effort, "roles.other-effort"),
        (said.names_phase(Sense.RATIO), "roles.phase"),
        (is_duration(said), "roles.late-duration"),
        (said.has(Sense.COST), "roles.cost"),
        (progress, "roles.progress"),
        (said.has(Sense.DEFECTS), "roles.defects"),
        (said.has(Sense.ACTUAL | Sense.SPENT | Sense.REMARK), "roles.recorded"),
        (said.unit and not said.has(Sense.COUNT | Sense.SIZE), "roles.time-spent"),
    )
    return next((Message(key) for seen, key in signs if seen), None)


def is_duration(said: Heading) -> bool:
    """The actual one."""
    if said.about_effort or said.has(_NO_DURATION):
        return False
    return said.has(Sense.DURATION) or bool(said.unit and said.only(_TIMING))


def _is_agreed_rate(said: Heading) -> bool:
    """The price of an hour, hours per week or users per month, but not size per month."""
    if not said.has(Sense.RATIO) or said.has(Sense.EFFORT | Sense.SIZE | Sense.DEFECTS | Sense.ACTUAL):
        return False
    return said.has(Sense.COST) or (said.unit not in ("", "hours") and not said.has(Sense.PERSON))
