"""The total of a table that has its effort by phase or role, and no column for the whole."""

import re

import numpy as np

from seedesk.common.messages import say
from seedesk.importing.columns.values import Values
from seedesk.importing.grids.cells import NUMBER, QUANTITY
from seedesk.importing.questions import Question
from seedesk.importing.roles.own_estimate import PLAIN, apart, is_estimate_of_effort
from seedesk.importing.tables.table import Table
from seedesk.text.headings import Heading, has_word, heading
from seedesk.text.senses import SPENT, Sense

_HIGHEST_RATING = 10
_NEAR = 1.5
"""Bare phases are work if an estimate is typically within this factor of their sum."""
_FAR_LARGER = 100
_SHARES = ("billed", "internal", "hired", "shore", "overtime")
_YEAR = re.compile(r"\b20\d\d\b")
_NO_PART = Sense.ESTIMATE | Sense.DURATION | Sense.START | Sense.END | Sense.RATIO | Sense.COST


def with_sum_of_parts(table: Table) -> tuple[Table, Question | None]:
    """Known phases add up. Other columns of work may be rival measures, so their sum is asked about."""
    chosen, said = table.recipe.effort_choices, table.headings
    if table.layout or any(map(table.named, chosen)) or len(parts := _parts(table)) < 2:
        return table, None
    timed = any(table.cells[name].tally[QUANTITY] for name in parts)
    unit = max(said[name].unit for name in parts) or ("hours" if timed else "")
    work = np.nan_to_num([Values(table).numbers(name, unit, work=True) for name in parts])
    sums, is_work = work.sum(axis=0), all(unit or said[name].has(Sense.EFFORT | Sense.TIME) for name in parts)
    is_half = np.isclose(2 * work, sums, rtol=0.01)[:, sums > 0]  # the total, or one of two copies
    are_ratings = not is_work and work.max() <= _HIGHEST_RATING
    if not chosen and (are_ratings or 2 * is_half.sum(axis=1).max() >= is_half.shape[1]):
        return table, None
    total = say("roles.added-up-in", unit=unit) if unit else say("roles.added-up")
    answers = tuple((name, "") for name in (total, *parts))
    question = Question("effort", say("roles.ask.parts", columns=parts, sum=total), answers)
    estimates = (Values(table).numbers(name) for name in said if is_estimate_of_effort(said[name]))
    is_work = is_work or any(apart(its, sums) < _NEAR for its in estimates)
    is_settled = chosen or (is_work and _are_headed_as_parts(table, parts))
    table = _with_total_estimate(table, len(parts), unit).with_work(total, sums)
    return table, None if is_settled else question


def _are_headed_as_parts(table: Table, parts: list[str]) -> bool:
    """Planning hours beside the others may be one more phase, or their estimate."""
    said = table.headings
    if any(said[name].about_effort and has_word(name, "planning") for name in said):
        return False
    known = all(_is_phase(said[name]) for name in parts) or _shares(parts) == parts
    return known or heading(table.group_above(parts)).may_be_spent


def _with_total_estimate(table: Table, count: int, unit: str) -> Table:
    """Where each of the parts has an estimate of its own."""
    said = table.headings
    planned = [
        name for name in said if is_estimate_of_effort(said[name]) or said[name].names_phase(Sense.ESTIMATE)
    ]
    if len(planned) != count or not all(said[name].other_words for name in planned):
        return table
    sums = np.nansum([Values(table).numbers(name, unit, work=True) for name in planned], axis=0)
    name = say("roles.planned-in", unit=unit) if unit else say("roles.planned")
    return table.with_work(name, sums)


def _parts(table: Table) -> list[str]:
    """The columns of work, if they are all on one scale and none is headed as the whole."""
    amounts = (name for name, cells in table.cells.items() if cells.tally[NUMBER] or cells.tally[QUANTITY])
    said = {name: table.headings[name] for name in amounts if not table.headings[name].has(_NO_PART)}
    shares = _shares([name for name, its in said.items() if its.unit or its.has(Sense.TIME)])
    work = [name for name, its in said.items() if its.may_be_spent or _is_phase(its) or name in shares]
    units = {said[name].unit for name in work} - {""}
    # Hours that are left, or were waited for, are no part.
    alike = [name for name, its in said.items() if its.unit in units and not its.has(Sense.OUTCOME)]
    parts = [name for name in said if name in work or name in alike]
    parts = [name for name in parts if said[name].has(SPENT)] or parts
    parts = _on_one_scale(table, parts) if parts[1:] else []
    wholes = [name for name in said if said[name].has(Sense.TOTAL, but=Sense.SIZE | Sense.COUNT)]
    plain = (name for name in parts if said[name].only(PLAIN) and name not in shares)
    wholes += [name for name in plain if not _YEAR.search(name)]
    return parts if len(units) <= 1 and not wholes else []


def _on_one_scale(table: Table, names: list[str]) -> list[str]:
    """Without a price that a band's heading reaches on to, or a Design of 1 to 5 beside hours."""
    said, numbers = table.headings, {name: table.cells[name].numbers for name in names}
    usual = {name: np.median(its[its > 0]) for name, its in numbers.items() if (its > 0).any()}
    most = _FAR_LARGER * np.median([*usual.values()] or 0)
    names = [name for name in names if usual.get(name, 0) <= most]
    stated = [name for name in names if said[name].unit or said[name].about_effort]
    if not stated:
        return names
    return [name for name in names if name in stated or usual.get(name, np.inf) > _HIGHEST_RATING]


def _shares(names: list[str]) -> list[str]:
    """Those that complement each other, as Internal and External do."""
    kinds = ([name for name in names if has_word(name, f"share-{kind}")] for kind in _SHARES)
    return next((shares for shares in kinds if len(shares) > 1), [])


def _is_phase(said: Heading) -> bool:
    return said.within(SPENT | Sense.EFFORT | Sense.TIME | Sense.PERSON) and said.names_phase(said.senses)
