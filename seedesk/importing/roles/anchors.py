"""The roles that come first, since the other guesses build on them: effort, status, name, title and dates."""

from itertools import pairwise

import numpy as np

from seedesk.common.messages import message
from seedesk.history.columns import Kind, Role
from seedesk.importing.grids.cells import QUANTITY
from seedesk.importing.questions import Question
from seedesk.importing.roles.effort import find_effort
from seedesk.importing.roles.facts import PLANNED, Facts, Verdict
from seedesk.importing.roles.identifiers import guess_items, guess_name, guess_title
from seedesk.importing.roles.own_estimate import guess_own_estimate, is_estimate_of_effort, require_same_unit
from seedesk.importing.roles.status import guess_status
from seedesk.importing.roles.units import PER_HOUR, currency_of, unit_in_notes, unit_of
from seedesk.importing.tables.table import unit_column
from seedesk.text.numerals import HOURS
from seedesk.text.senses import Sense
from seedesk.text.spelling import same

_MANY_ROWS = 200
"""So many small efforts of no stated unit are the hours of tasks, and not the months of projects."""


def find_anchors(facts: Facts) -> Question | None:
    """Gives the question, where the effort is not found."""
    table = facts.table
    for name, choice in facts.choices.items():
        # Project format 1 had no role for a status, and called it known afterwards.
        outdated = choice.role == Role.AFTERWARDS and choice.reason and choice.reason.key == "lists.as-given"
        if choice.role and not (outdated and facts.headings[name].has(Sense.STATUS)):
            facts.verdicts[name] = Verdict(choice.role, choice.reason)
        # ClickUp exports each time twice.
        if facts.headings[name].has(Sense.TIME | Sense.DATE) and (twin := table.named(f"{name} Text")):
            facts.judge(name, Role.IGNORED, message("roles.milliseconds", other=twin))
    facts.judge(unit_column(table.cells), Role.IGNORED, message("roles.unit"))
    _join_minutes(facts)
    question = None if facts.with_role(Role.EFFORT) else find_effort(facts)
    _read_work(facts)
    of_time = any(facts.headings[name].has(Sense.TIME) for name in facts.among(Role.EFFORT))
    timed = facts.unit in (*PER_HOUR, *HOURS) if facts.unit else of_time or len(table.rows) > _MANY_ROWS
    in_hours = 1 / PER_HOUR[facts.unit] if facts.unit in PER_HOUR else HOURS.get(facts.unit, 1)
    hours = facts.effort[facts.effort > 0] * in_hours if timed else np.empty(0)
    facts.items = table.recipe.items or guess_items(table, hours)
    for role in (role for role in (Role.STATUS, Role.NAME, Role.TITLE) if not facts.with_role(role)):
        free = {name: facts.broad[name] for name in facts.free() if table.cells[name].forms.any()}
        listed = facts.layout.with_use(role, free)
        if role == Role.STATUS:
            found = guess_status(facts, listed or [name for name in free if free[name] != Kind.DATE])
        elif role == Role.NAME and not listed:
            found = guess_name(table, free.items(), None if question else facts.effort, facts.items)
        else:
            texts = (name for name in free if free[name] == Kind.TEXT)
            found = listed[0] if listed else guess_title(table, texts, facts.items)
        facts.judge(found, role, message(f"roles.{role}"))
    return question


def _join_minutes(facts: Facts) -> None:
    """Whole hours with minutes under 60 beside them are one amount. Day, Hour, Minute is a time of day."""
    said, numbers, names = facts.headings, facts.numbers, list(facts.headings)
    for before, (hours, minutes) in zip(["", *names], pairwise(names), strict=False):
        units = (said[hours].unit, said[minutes].unit) == ("hours", "minutes")
        paired = units and said[hours].may_be_spent and said[minutes].only(said[hours].senses)
        if not paired or not {hours, minutes} <= numbers.keys():
            continue
        whole, rest = np.nan_to_num([numbers[hours], numbers[minutes]])
        reason, earlier = message("roles.minutes", other=hours), facts.verdicts.get(minutes)
        # A reload joins what the import joined, and leaves what the user set aside.
        if earlier.reason != reason if earlier else (whole % 1).any() or (rest >= 60).any():
            continue
        if same(hours) == "hour" and before and said[before].has(Sense.PERIOD):
            for name in (hours, minutes):
                facts.judge(name, Role.IGNORED, message("roles.clock"))
        else:
            apart = (rest > 0) & (whole % 1 == 0) & ((rest % 60 > 0) | (whole == 0))  # and not added already
            numbers[hours] = np.where(apart, whole + rest / 60, numbers[hours])
            facts.judge(minutes, Role.IGNORED, reason)


def _read_work(facts: Facts) -> None:
    """Finds what the effort's numbers count, and reads cells of work such as `3d 4h` in that unit."""
    table, effort, unit = facts.table, facts.with_role(Role.EFFORT), facts.table.recipe.unit
    timed = [name for name in facts.numbers if table.cells[name].tally[QUANTITY]]
    if effort and effort in timed:
        facts.numbers[effort] = facts.values.numbers(effort, unit or "", work=True)
    facts.effort = facts.numbers.get(effort or "", facts.effort)
    if effort and unit is None:
        unit = currency_of(table, effort) if facts.headings[effort].has(Sense.COST) else ""
        unit = unit or unit_of(facts, effort)
        others = (name for name in facts.numbers if name != effort and facts.headings[name].unit)
        if not unit and (own := guess_own_estimate(facts, others)):
            unit = facts.headings[own].unit
        unit = unit or unit_in_notes(table)
    facts.unit = unit or ""
    for name in timed:
        estimates = facts.role(name) == Role.OWN_ESTIMATE or is_estimate_of_effort(facts.headings[name])
        if estimates and name != effort:
            facts.numbers[name] = facts.values.numbers(name, facts.unit, work=True)
    for name in facts.among(Role.OWN_ESTIMATE):
        require_same_unit(facts, name)


def find_dates(facts: Facts) -> None:
    """The end orders the history if most finished rows have one. Else the start does, or any other date."""
    worked = facts.effort > 0 if (facts.effort > 0).any() else slice(None)
    days, ranks = facts.free(Kind.DATE), {}
    for name in days + [name for name in facts.free(Kind.NUMERIC) if facts.holds_years(name)]:
        said, ends, known = facts.headings[name], facts.is_end(name), ~np.isnan(facts.data[name][worked])
        sure, listed = ends or not said.has(PLANNED | Sense.REVISED), bool(facts.layout.use(name))
        if known.any():
            ranks[name] = known.mean() >= 0.5, sure, name in days, ends, listed, said.has(Sense.START)
    dates = sorted(ranks, key=ranks.__getitem__, reverse=True)
    for name in dates[:1]:
        facts.judge(name, Role.DATE, message("roles.end" if facts.is_end(name) else "roles.date"))
    for name in dates if any(map(facts.is_end, facts.among(Role.DATE))) else ():
        # A ticket is created long before anyone starts on it.
        starts = facts.headings[name].has(Sense.START, but=PLANNED | Sense.CREATED)
        if name in days and (starts or facts.layout.use(name) == "start"):
            facts.judge(name, Role.START, message("roles.start"))
