"""Finding the columns that are known only afterwards. Each answer is the reason."""

import re
from collections.abc import Mapping

import numpy as np

from seedesk.common.messages import Message, message
from seedesk.history.columns import Items, Kind
from seedesk.history.drivers import Floats
from seedesk.importing.roles.effort import is_estimate_of_effort
from seedesk.importing.roles.evidence import holds_points
from seedesk.importing.roles.facts import Facts
from seedesk.importing.roles.leaks import bands_of, computed_from
from seedesk.importing.text.headings import Heading, Sense

_PLANNING = re.compile(r"plan(?:ning|ung)?\b", re.I)
_TIMING = Sense.TIME | Sense.ACTUAL | Sense.TOTAL | Sense.PROJECT
_NO_DURATION = Sense.ESTIMATE | Sense.RATIO | Sense.COUNT | Sense.SIZE | Sense.FACTOR | Sense.RATING


def by_heading(facts: Facts, name: str) -> Message | None:
    said, use = facts.headings[name], facts.layout.use(name)
    if use in ("effort", "time", "status", "resolution"):
        return message("roles.other-effort" if use in ("effort", "time") else "roles.outcome")
    points = said.senses == Sense.EFFORT and holds_points(facts, name)
    if use or points or facts.typed[name].kind == Kind.DATE:
        return None
    if name not in facts.numbers or said.has(Sense.STATUS | Sense.FACTOR | Sense.RATING):
        return _late_label(said)
    return _late_number(facts, said)


def by_values(facts: Facts, numbers: Mapping[str, Floats]) -> dict[str, Message]:
    """The `numbers` that were computed from the effort, and the categories that band it or its overrun."""
    honest = Sense.SIZE | Sense.ESTIMATE | Sense.RATING
    names = [name for name, its in facts.typed.items() if its.labels and not facts.headings[name].has(honest)]
    labelled = {name: facts.data[name] for name in names}
    found: dict[str, Message] = {}
    for name in [name for name in numbers if labelled and is_estimate_of_effort(facts.headings[name])][:3]:
        overrun = facts.effort / np.where(numbers[name] > 0, numbers[name], np.nan)
        found |= dict.fromkeys(bands_of(overrun, labelled), message("roles.overrun-bands", other=name))
    found |= dict.fromkeys(bands_of(facts.effort, labelled), message("roles.bands"))
    known = {name for name in numbers if by_heading(facts, name)}
    return found | computed_from(facts.effort, numbers, facts.headings, known)


def phase(facts: Facts, name: str) -> Message | None:
    """The work of one phase, though the heading does not say so."""
    said, values = facts.headings[name], facts.data[name]
    planning = said.about_effort and said.unit in ("", facts.unit) and _PLANNING.search(name)
    if facts.typed[name].kind != Kind.NUMERIC or not (planning or said.names_phase()):
        return None
    if not len(shares := (values / facts.effort)[(values > 0) & (facts.effort > 0)]):
        return None
    # Effort Plan, at a tenth of the effort, is no planned effort. Testing, from 1 to 5, is a rating.
    part = np.mean(shares <= 1) >= 0.95 and np.median(shares) > 0.02 and np.nanmax(values) > 10
    return message("roles.phase") if (np.median(shares) < 0.2 if planning else part) else None


def _late_label(said: Heading) -> Message | None:
    """Of a category or a rating."""
    if said.has(Sense.STATUS) or said.just(Sense.END, Sense.ACTOR):
        return message("roles.outcome")
    plain = not said.other_words and not said.has(Sense.RATING | Sense.FACTOR)
    if plain and said.has(Sense.OUTCOME, but=Sense.ACTUAL):
        return message("roles.measured")
    # PM, over names, is the project manager.
    work = plain and said.about_effort and not said.has(Sense.ESTIMATE | Sense.SIZE | Sense.PERSON)
    return message("roles.recorded") if work or said.has(Sense.ACTUAL, but=Sense.SIZE) else None


def _late_number(facts: Facts, said: Heading) -> Message | None:
    if said.has(Sense.OUTCOME) or (said.has(Sense.ESTIMATE) and said.has(Sense.ACTUAL | Sense.SPENT)):
        return message("roles.measured")
    if said.has(Sense.REVISED) and (is_estimate_of_effort(said) or said.about_effort):
        return message("roles.updated")
    if said.has(Sense.ESTIMATE) or is_estimate_of_effort(said) or _is_agreed_rate(said):
        return None
    if said.has(Sense.ACTUAL | Sense.END) and said.has(Sense.SIZE, but=Sense.RATIO):
        # Where the size was foreseen, a measured one is hindsight. Elsewhere it is all that there is.
        foreseen = any(its.has(Sense.SIZE) and its.has(Sense.ESTIMATE) for its in facts.headings.values())
        return message("roles.actual-size") if foreseen or facts.items == Items.TASKS else None
    derived = said.has(Sense.RATIO | Sense.LOG) and (said.has(Sense.EFFORT | Sense.PERSON) or said.unit)
    signs = (
        (derived, "roles.derived"),
        (said.about_effort, "roles.other-effort"),
        (said.names_phase(Sense.RATIO), "roles.phase"),
        (is_duration(said), "roles.late-duration"),
        (said.has(Sense.COST), "roles.cost"),
        (said.has(Sense.END, but=Sense.COUNT) and not said.other_words, "roles.progress"),
        (said.has(Sense.DEFECTS), "roles.defects"),
        (said.has(Sense.ACTUAL | Sense.SPENT | Sense.REMARK), "roles.recorded"),
        (said.unit and not said.has(Sense.COUNT | Sense.SIZE), "roles.time-spent"),
    )
    return next((Message(key) for seen, key in signs if seen), None)


def is_duration(said: Heading) -> bool:
    """The actual one."""
    timed = said.has(Sense.DURATION, but=_NO_DURATION) or bool(said.unit and said.only(_TIMING))
    return timed and not said.about_effort


def _is_agreed_rate(said: Heading) -> bool:
    """The price of an hour, hours per week or users per month, but not size per month."""
    rate = said.has(Sense.RATIO, but=Sense.EFFORT | Sense.SIZE | Sense.DEFECTS | Sense.ACTUAL)
    return rate and (said.has(Sense.COST) or (said.unit not in ("", "hours") and not said.has(Sense.PERSON)))
