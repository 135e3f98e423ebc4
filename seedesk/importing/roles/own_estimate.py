"""Which column is the estimator's own figure, and which answers it."""

from collections.abc import Iterable, Mapping

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.history.columns import Items, Role
from seedesk.history.drivers import Floats
from seedesk.importing.roles.facts import Facts
from seedesk.importing.roles.identifiers import guess_items
from seedesk.importing.roles.units import unit_of
from seedesk.importing.tables.table import Table
from seedesk.text.headings import Heading, heading
from seedesk.text.numerals import HOURS, IN_HOURS
from seedesk.text.senses import SPENT, Sense

PLAIN = Sense.EFFORT | Sense.PERSON | Sense.TIME | Sense.SPENT | Sense.ACTUAL | Sense.TOTAL | Sense.PROJECT
BEFOREHAND = Sense.ESTIMATE | Sense.FIRST | Sense.REVISED
_PLANNING_CARDS = (0, 0.5, 1, 2, 3, 5, 8, 13, 20, 21, 34, 40, 55, 89, 100)
_FAR_OFF = 4
"""An estimate is typically within this factor of the effort."""


def guess_own_estimate(facts: Facts, names: Iterable[str]) -> str | None:
    """An earlier figure for the same work, which is therefore of about the effort's size."""
    ranks, actual = {}, facts.headings.get(facts.with_role(Role.EFFORT) or "", heading(""))
    counted = facts.unit or actual.unit
    for name in names:
        said, values = facts.headings[name], facts.numbers[name]
        unit = unit_of(facts, name) if said.has(Sense.ESTIMATE) and counted else said.unit
        if unit in IN_HOURS and counted in IN_HOURS:
            values = values * IN_HOURS[unit] / IN_HOURS[counted]
        elif said.unit and counted and said.unit != counted:
            continue
        plain = said.only(BEFOREHAND | PLAIN | (actual.senses & (Sense.COST | Sense.DURATION)))
        named = is_estimate_of_effort(said) or (said.has(Sense.ESTIMATE) and plain)
        # Hours, beside Actual hours, is the estimate if the work ran both over and under it.
        alike = plain and (said.about_effort or said.has(actual.senses)) and not said.has(Sense.TOTAL)
        # So is any amount of work that rows with no effort yet have too.
        waiting = values[np.isnan(facts.effort)]
        timed = said.about_effort or said.has(Sense.TIME)
        alike |= timed and said.within(PLAIN) and len(waiting) > 1 and np.mean(waiting > 0) > 0.8
        implied = alike and actual.has(SPENT) and len({*np.sign(values - facts.effort)} & {-1, 1}) == 2
        near = (named or implied) and apart(values, facts.effort) < (_FAR_OFF if plain else _FAR_OFF / 2)
        if near and not said.has(Sense.REVISED | SPENT):
            ranks[name] = named, plain, said.has(Sense.FIRST), int(np.sum(values > 0))
    return max(ranks, key=ranks.__getitem__, default=None)


def require_same_unit(facts: Facts, name: str) -> None:
    """Days that are held against hours would show as a vast overrun."""
    unit, units = facts.headings[name].unit, {facts.headings[name].unit, facts.unit}
    differ = len(units & HOURS.keys()) == 2 and not units <= IN_HOURS.keys()
    if differ and _FAR_OFF < apart(facts.numbers[name], facts.effort) < np.inf:
        raise SeedeskError(say("roles.ask.other-unit", column=name, unit=unit, counted=facts.unit))


def is_estimate_of_effort(said: Heading) -> bool:
    if said.about_effort:
        return said.has(Sense.ESTIMATE | Sense.FIRST)
    return said.has(Sense.ESTIMATE) and said.within(BEFOREHAND | PLAIN | Sense.CATEGORY)


def answers_to_estimates(table: Table, numbers: Mapping[str, Floats]) -> list[str]:
    """The columns that are headed like the outcome of an estimate beside them, and are of its size.

    So Time is the effort beside Estimate, and so is a task's Actual duration beside its Planned duration.
    """
    said = table.headings
    plain = PLAIN | Sense.END | (Sense.DURATION if guess_items(table) == Items.TASKS else Sense.END)
    plans = [name for name in numbers if said[name].has(Sense.ESTIMATE)]
    plans = [name for name in plans if said[name].within(plain | BEFOREHAND)]
    free = [name for name in numbers if said[name].has(plain & ~Sense.PROJECT) and said[name].within(plain)]
    return [name for name in free if any(apart(numbers[plan], numbers[name]) < _FAR_OFF for plan in plans)]


def holds_points(facts: Facts, name: str) -> bool:
    """Story points, which Scrum boards also call the effort."""
    said, known = facts.headings[name], facts.known(name)
    headed = said.has(Sense.SIZE) or (said.just(Sense.EFFORT) and not said.unit)
    return headed and len(known) > 5 and bool(np.isin(known, _PLANNING_CARDS).mean() > 0.9)


def apart(one: Floats, other: Floats) -> float:
    """The factor between two columns in a typical row."""
    both = (one > 0) & (other > 0)
    return float(np.exp(abs(np.median(np.log(one[both]) - np.log(other[both]))))) if both.any() else np.inf
