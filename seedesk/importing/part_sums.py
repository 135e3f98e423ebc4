"""The total of a table that has its effort by phase or role, and no column for the whole."""

import re

import numpy as np

from seedesk.common.messages import say
from seedesk.history.columns import Role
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
    parts, said = _parts(table), table.headings
    chosen = [name for name, choice in table.recipe.columns.items() if choice.role == Role.EFFORT]
    if len(parts) < 2 or table.layout or any(map(table.named, chosen)):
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
    table = _with_total_estimate(table, len(parts), unit).with_column(total, np.where(sums > 0, sums, np.nan))
    return table, None if is_settled else question


def _are_headed_as_parts(table: Table, parts: list[str]) -> bool:
    """Planning hours beside the others may be one more phase, or their estimate."""
    said, above = table.headings, {table.header.groups[table.columns[name]] for name in parts}
    if any(said[name].about_effort and has_word(name, "planning") for name in said):
        return False
    known = all(_is_phase(said[name]) for name in parts) or _shares(parts) == parts
    return known or (len(above) == 1 and heading(above.pop()).may_be_spent)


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
    return table.with_column(name, np.where(sums > 0, sums, np.nan))


def _parts(table: Table) -> list[str]:
    """The columns of work, if they are all on one scale and none is headed as the whole."""
    amounts = (name for name, cells in table.cells.items() if cells.tally[NUMBER] or cells.tally[QUANTITY])
    said = {name: table.headings[name] for name in amounts if not table.headings[name].has(_NO_PART)}
    shares = _shares([name for name, its in said.items() if its.unit or its.has(Sense.TIME)])
    work = [name for name, its in said.items() if its.may_be_spent or _is_phase(its) or name in shares]
    units = {said[name].unit for name in work} - {""}
    parts = [name for name in said if name in work or said[name].unit in units]
    parts = [name for name in parts if said[name].has(SPENT)] or parts
    # A band's heading reaches on to the columns beside it, such as a price.
    usual = {
        name: np.median(its[its > 0]) for name in parts if ((its := table.cells[name].numbers) > 0).any()
    }
    parts = [name for name in parts if usual.get(name, 0) <= _FAR_LARGER * np.median([*usual.values()] or 0)]
    stated = [name for name in parts if said[name].unit or said[name].about_effort]
    if stated:  # beside hours, a Design of 1 to 5 is a rating
        parts = [name for name in parts if name in stated or usual.get(name, np.inf) > _HIGHEST_RATING]
    wholes = [name for name in said if said[name].has(Sense.TOTAL, but=Sense.SIZE | Sense.COUNT)]
    plain = (name for name in parts if said[name].only(PLAIN) and name not in shares)
    wholes += [name for name in plain if not _YEAR.search(name)]
    return parts if len(units) <= 1 and not wholes else []


def _shares(names: list[str]) -> list[str]:
    """Those that complement each other, as Internal and External do."""
    kinds = ([name for name in names if has_word(name, f"share-{kind}")] for kind in _SHARES)
    return next((shares for shares in kinds if len(shares) > 1), [])


def _is_phase(said: Heading) -> bool:
    return said.within(SPENT | Sense.EFFORT | Sense.TIME | Sense.PERSON) and said.names_phase(said.senses)
