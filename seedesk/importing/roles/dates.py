"""Which dates order the history, and start and end its work."""

import numpy as np

from seedesk.common.messages import message
from seedesk.history.columns import Kind, Role
from seedesk.importing.roles.facts import Facts
from seedesk.importing.text.headings import Sense

WHEN = Sense.START | Sense.END | Sense.DATE | Sense.YEAR
_PLANNED = Sense.ESTIMATE | Sense.PERIOD
_MEASURES = Sense.SIZE | Sense.COUNT | Sense.DURATION | Sense.COST | Sense.RATIO
_YEARS = (1950, 2060)


def find_dates(facts: Facts) -> None:
    """The end orders the history if most finished rows have one. Else the start does, or any other date."""
    worked = facts.effort > 0 if (facts.effort > 0).any() else slice(None)
    days, ranks = facts.free(Kind.DATE), {}
    for name in days + [name for name in facts.free(Kind.NUMERIC) if holds_years(facts, name)]:
        said, ends, known = facts.headings[name], is_end(facts, name), ~np.isnan(facts.data[name][worked])
        sure, listed = ends or not said.has(_PLANNED | Sense.REVISED), bool(facts.layout.use(name))
        if known.any():
            ranks[name] = known.mean() >= 0.5, sure, name in days, ends, listed, said.has(Sense.START)
    dates = sorted(ranks, key=ranks.__getitem__, reverse=True)
    for name in dates[:1]:
        facts.judge(name, Role.DATE, message("roles.end" if is_end(facts, name) else "roles.date"))
    for name in dates if any(is_end(facts, end) for end in facts.among(Role.DATE)) else ():
        # A ticket is created long before anyone starts on it.
        starts = facts.headings[name].has(Sense.START, but=_PLANNED | Sense.CREATED)
        if name in days and (starts or facts.layout.use(name) == "start"):
            facts.judge(name, Role.START, message("roles.start"))


def is_end(facts: Facts, name: str) -> bool:
    return facts.layout.use(name) == "end" or facts.headings[name].has(Sense.END, but=_PLANNED | Sense.START)


def holds_years(facts: Facts, name: str) -> bool:
    said, values = facts.headings[name], facts.numbers.get(name, np.empty(0))[:1000]
    known = values[~np.isnan(values)]
    if said.about_effort or said.has(_MEASURES) or not len(known) or (known != known.round()).any():
        return False
    if known.min() >= _YEARS[0] and known.max() <= _YEARS[1]:
        return said.has(WHEN) or (len(known) >= 5 and not said.has(Sense.ESTIMATE))
    return said.has(Sense.YEAR) and bool(4 < known.max() <= 99)
