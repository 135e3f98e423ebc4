"""Which dates order the history, and start and end its work."""

import numpy as np

from seedesk.common.messages import message
from seedesk.history.columns import Kind, Role
from seedesk.importing.roles.facts import Facts, Verdicts, adding, with_role
from seedesk.importing.text.vocabulary import Sense

WHEN = Sense.START | Sense.END | Sense.DATE | Sense.YEAR
_YEARS = (1950, 2060)


def with_dates(facts: Facts, settled: Verdicts) -> Verdicts:
    """The end orders the history if most finished rows have one. Else the start does, or any other date."""
    worked = facts.effort > 0 if (facts.effort > 0).any() else slice(None)
    kinds = {name: facts.typed[name].kind for name in facts.free(settled) if len(facts.effort)}
    names = [
        name
        for name, kind in kinds.items()
        if kind == Kind.DATE or (kind == Kind.NUMERIC and holds_years(facts, name))
    ]
    shares = {name: np.mean(~np.isnan(facts.data[name][worked])) for name in names}

    def rank(name: str) -> tuple[bool, ...]:
        said, ends = facts.headings[name], is_end(facts, name)
        sure = ends or not said.has(Sense.ESTIMATE | Sense.REVISED | Sense.PERIOD)
        return (
            shares[name] >= 0.5,
            sure,
            kinds[name] == Kind.DATE,
            ends,
            facts.use(name) != "",
            said.has(Sense.START),
        )

    dates = sorted((name for name in shares if shares[name]), key=rank, reverse=True)
    if dates:
        reason = message("roles.end" if is_end(facts, dates[0]) else "roles.date")
        settled = adding(settled, dates[0], Role.DATE, reason)
    if (end := with_role(settled, Role.DATE)) and is_end(facts, end):
        starts = (name for name in dates if _is_start(facts, name) and facts.typed[name].kind == Kind.DATE)
        return adding(settled, next(starts, None), Role.START, message("roles.start"))
    return settled


def is_end(facts: Facts, name: str) -> bool:
    said = facts.headings[name]
    return facts.use(name) == "end" or (
        said.has(Sense.END) and not said.has(Sense.ESTIMATE | Sense.START | Sense.PERIOD)
    )


def _is_start(facts: Facts, name: str) -> bool:
    """A ticket is created long before anyone starts on it."""
    said = facts.headings[name]
    return facts.use(name) == "start" or (
        said.has(Sense.START) and not said.has(Sense.ESTIMATE | Sense.CREATED | Sense.PERIOD)
    )


def holds_years(facts: Facts, name: str) -> bool:
    said, values = facts.headings[name], facts.numbers.get(name)
    if values is None or said.about_effort:
        return False
    if said.has(Sense.SIZE | Sense.COUNT | Sense.DURATION | Sense.COST | Sense.RATIO):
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
