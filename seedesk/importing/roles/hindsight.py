"""Finding the columns that are known only afterwards. Each answer is the reason."""

import re
from collections.abc import Mapping

import numpy as np

from seedesk.common.messages import Message, message
from seedesk.history.columns import Items, Kind
from seedesk.history.drivers import Floats
from seedesk.importing.roles.dates import holds_years, is_end
from seedesk.importing.roles.effort import is_estimate_of_effort
from seedesk.importing.roles.evidence import holds_points
from seedesk.importing.roles.facts import Facts
from seedesk.importing.roles.leaks import bands_of, computed_from
from seedesk.importing.text.headings import Heading
from seedesk.importing.text.vocabulary import Sense

_RECORDED, _MEASURED = message("roles.recorded"), message("roles.measured")
_TIMING = Sense.TIME | Sense.ACTUAL | Sense.TOTAL | Sense.PROJECT
_NO_DURATION = Sense.ESTIMATE | Sense.RATIO | Sense.COUNT | Sense.SIZE | Sense.FACTOR | Sense.RATING


def by_heading(facts: Facts, name: str) -> Message | None:
    said, use = facts.headings[name], facts.use(name)
    if use in ("effort", "time", "status", "resolution"):
        return message("roles.other-effort" if use in ("effort", "time") else "roles.outcome")
    if (
        use
        or facts.typed[name].kind == Kind.DATE
        or (said.senses == Sense.EFFORT and holds_points(facts, name))
    ):
        return None
    if name not in facts.numbers:
        return _late_label(said)
    sizes = (
        (other for other in facts.headings.values() if other.has(Sense.SIZE)) if said.has(Sense.SIZE) else ()
    )
    return _late_number(said, facts.items == Items.TASKS or any(other.has(Sense.ESTIMATE) for other in sizes))


def by_values(facts: Facts, numbers: Mapping[str, Floats]) -> dict[str, Message]:
    """The `numbers` that were computed from the effort, and the categories that band it or its overrun."""
    honest = Sense.SIZE | Sense.ESTIMATE | Sense.RATING
    labelled = {
        name: facts.data[name]
        for name, its in facts.typed.items()
        if its.labels and not facts.headings[name].has(honest)
    }
    found: dict[str, Message] = {}
    for name in [name for name in numbers if labelled and is_estimate_of_effort(facts.headings[name])][:3]:
        overrun = facts.effort / np.where(numbers[name] > 0, numbers[name], np.nan)
        found |= dict.fromkeys(bands_of(overrun, labelled), message("roles.overrun-bands", other=name))
    found |= dict.fromkeys(bands_of(facts.effort, labelled), message("roles.bands"))
    return found | computed_from(
        facts.effort, numbers, facts.headings, {name for name in numbers if by_heading(facts, name)}
    )


def late_end(facts: Facts, name: str) -> Message | None:
    if is_end(facts, name) and (facts.typed[name].kind == Kind.DATE or holds_years(facts, name)):
        return message("roles.late-end")
    return None


def phase(facts: Facts, name: str) -> Message | None:
    """The work of one phase, though the heading does not say so."""
    said, values = facts.headings[name], facts.data[name]
    planning = (
        said.about_effort and said.unit in ("", facts.unit) and re.search(r"plan(?:ning|ung)?\b", name, re.I)
    )
    if facts.typed[name].kind != Kind.NUMERIC or not (planning or said.names_phase()):
        return None
    if not len(shares := (values / facts.effort)[(values > 0) & (facts.effort > 0)]):
        return None
    # Effort Plan, at a tenth of the effort, is no planned effort. Testing, from 1 to 5, is a rating.
    part = np.mean(shares <= 1) >= 0.95 and np.median(shares) > 0.02 and np.nanmax(values) > 10
    return message("roles.phase") if (np.median(shares) < 0.2 if planning else part) else None


def _late_label(said: Heading) -> Message | None:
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


def _late_number(said: Heading, size_foreseen: bool) -> Message | None:
    """Where the size was foreseen, a measured one is hindsight. Elsewhere it is all that there is."""
    if said.has(Sense.STATUS | Sense.FACTOR | Sense.RATING):
        return _late_label(said)
    if said.has(Sense.OUTCOME) or (said.has(Sense.ESTIMATE) and said.has(Sense.ACTUAL | Sense.SPENT)):
        return _MEASURED
    if said.has(Sense.REVISED) and (is_estimate_of_effort(said) or said.about_effort):
        return message("roles.updated")
    if said.has(Sense.ESTIMATE) or is_estimate_of_effort(said) or _is_agreed_rate(said):
        return None
    if said.has(Sense.ACTUAL | Sense.END) and said.has(Sense.SIZE) and not said.has(Sense.RATIO):
        return message("roles.actual-size") if size_foreseen else None
    derived = said.has(Sense.RATIO | Sense.LOG) and (said.has(Sense.EFFORT | Sense.PERSON) or said.unit)
    progress = said.has(Sense.END) and not said.other_words and not said.has(Sense.COUNT)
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
