"""Which dates order the history, and start and end its work."""

import numpy as np

from seedesk.common.messages import message
from seedesk.history.columns import Kind, Role
from seedesk.history.drivers import Floats
from seedesk.importing.roles.facts import Facts, Verdicts, adding, with_role
from seedesk.importing.text.headings import Heading
from seedesk.importing.text.vocabulary import Sense

WHEN = Sense.START | Sense.END | Sense.DATE | Sense.YEAR
_YEARS = (1950, 2060)


def with_dates(facts: Facts, settled: Verdicts) -> Verdicts:
    """The end orders the history if most finished rows have one. Else the start does, or any other date."""
    headings, worked = facts.table.headings, facts.effort > 0
    shares = {
        name: float(np.mean(~np.isnan(facts.data[name][worked if worked.any() else slice(None)])))
        for name, typed in facts.typed.items()
        if name not in settled and len(worked)
        if typed.kind == Kind.DATE
        or (typed.kind == Kind.NUMERIC and holds_years(facts.numbers[name], headings[name]))
    }

    def rank(name: str) -> tuple[bool, ...]:
        said = headings[name]
        vague = said.has(Sense.ESTIMATE | Sense.REVISED) and not is_end(facts, name)
        began = said.has(Sense.START) or facts.use(name) in ("start", "created")
        return (
            shares[name] < 0.5,
            vague,
            facts.typed[name].kind != Kind.DATE,
            not is_end(facts, name),
            not facts.use(name),
            not began,
        )

    dates = sorted((name for name in shares if shares[name]), key=rank)
    if dates:
        reason = message("roles.end" if is_end(facts, dates[0]) else "roles.date")
        settled = adding(settled, dates[0], Role.DATE, reason)
    if (end := with_role(settled, Role.DATE)) and is_end(facts, end):
        starts = (name for name in dates if _is_start(facts, name) and facts.typed[name].kind == Kind.DATE)
        return adding(settled, next(starts, None), Role.START, message("roles.start"))
    return settled


def is_end(facts: Facts, name: str) -> bool:
    said = facts.table.headings[name]
    return facts.use(name) == "end" or (said.has(Sense.END) and not said.has(Sense.ESTIMATE | Sense.START))


def _is_start(facts: Facts, name: str) -> bool:
    """A ticket is created long before anyone starts on it."""
    said = facts.table.headings[name]
    return facts.use(name) == "start" or (
        said.has(Sense.START) and not said.has(Sense.ESTIMATE | Sense.CREATED)
    )


def holds_years(values: Floats, said: Heading) -> bool:
    if said.has(Sense.SIZE | Sense.COUNT | Sense.DURATION | Sense.COST | Sense.RATIO) or said.about_effort:
        return False
    if not said.has(WHEN) and (values[:10] < _YEARS[0]).any():  # spares looking at a long column
        return False
    known = values[~np.isnan(values)]
    if not len(known) or (known != known.round()).any():
        return False
    full = known.min() >= _YEARS[0] and known.max() <= _YEARS[1]
    if said.has(WHEN):
        return bool(full or (said.has(Sense.YEAR) and 4 < known.max() <= 99))
    return bool(full and len(known) >= 5 and not said.has(Sense.ESTIMATE))
