"""The entries of a time log, added up to one row for each project or task."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.history.columns import Column, Items, Kind, Role, Stage
from seedesk.history.drivers import Integers
from seedesk.history.notices import Notice
from seedesk.importing.problems import Problem
from seedesk.importing.recipe import ColumnChoice
from seedesk.importing.time_logs.log import MOST_PARTS, Keys, Log
from seedesk.importing.time_logs.split_projects import split_project
from seedesk.text.senses import Sense
from seedesk.text.spelling import same

_WEEK = pd.Timedelta(days=7)
_ENTRIES_OF_TASK = 10
"""Under a heading that says neither, what has more entries than this is a project."""
_EDGES = Sense.START | Sense.END
_FEWEST_STEPS = 12
_DECIMALS = 9
"""Sums are rounded to this many, so that ten times 0.1 hours is one hour."""


@dataclass(frozen=True, eq=False)
class Rows:
    """Typed rows that are no sheet's own: the sums of a time log, or a table joined with its details."""

    records: pd.DataFrame
    known: dict[str, ColumnChoice]
    """The roles that follow from how the rows were made."""
    items: Items
    problems: list[Problem]

    @property
    def name_column(self) -> str | None:
        return next((name for name, choice in self.known.items() if choice.role == Role.NAME), None)


@np.errstate(all="ignore")  # a cell may hold 1e308
def add_up(log: Log, effort: str, keys: Keys, splits: Keys, joined_status: bool) -> Rows:
    """Each row has the name, the sum, the first and last day, the parts, and what all its entries share.

    Its id is the row number of its first entry. With `joined_status`, the details say what is finished.
    """
    entries, name, (groups, names) = log.draft.records, " / ".join(keys), log.groups(keys)
    if effort in (*keys, *splits):
        raise SeedeskError(say("time_logs.not-by-hours", column=effort))
    if not names:
        raise SeedeskError(say("time_logs.nothing-to-add", columns=keys))
    grouped = entries.groupby(pd.Categorical.from_codes(groups, range(len(names))))
    is_cumulative = _is_cumulative(log, effort, groups)

    def total(column: str) -> pd.Series:
        return grouped[column].last() if is_cumulative else grouped[column].sum(min_count=1).round(_DECIMALS)

    sums = {name: pd.Series(names), effort: total(effort)}
    known = {name: _choice(Role.NAME, "name"), effort: _choice(Role.EFFORT, "effort")}
    are_parts = not (log.says_so or log.day or log.people) or bool(split_project(log))
    # Parts have a start and an end of their own. An entry has just its day.
    day = None if are_parts and log.day and log.headings[log.day].has(_EDGES) else log.day
    for column in (each for each in log.draft.columns if each.name not in (name, effort, day, *splits)):
        said = log.headings[column.name]
        # Billable hours or a cost add up as the effort does.
        spent = said.may_be_spent or said.has(Sense.COST, but=Sense.RATIO | Sense.ESTIMATE)
        if spent and column.kind == Kind.NUMERIC and not log.is_constant(column.name, groups, exactly=True):
            sums[column.name] = total(column.name)
            known[column.name] = _choice(Role.AFTERWARDS, "sum")
        elif are_parts and column.kind == Kind.DATE and said.has(_EDGES):
            dates = grouped[column.name]
            sums[column.name] = dates.min() if said.has(Sense.START) else dates.max(skipna=False)
        elif not said.has(_EDGES) and log.is_constant(column.name, groups):
            sums[column.name] = grouped[column.name].last()
        elif is_cumulative and column.role in (Role.OWN_ESTIMATE, Role.STATUS):
            sums[column.name] = grouped[column.name].agg("last" if column.role == Role.STATUS else "first")
        elif column.role == Role.OWN_ESTIMATE and are_parts:  # a log repeats its task's on every entry
            sums[column.name] = grouped[column.name].sum(skipna=False)
        elif column.role == Role.STATUS and are_parts:
            sums[column.name] = _status_of_whole(entries[column.name], column, groups)
    items = _items(log, keys[-1], groups)
    projects = [each for each in log.headed("project") if each in sums and len(log.counts(each)) > 1]
    if items == Items.TASKS and projects:
        known.setdefault(projects[0], ColumnChoice(Kind.CATEGORICAL, Role.GROUP))
    notices = _accounted_for(entries[effort], groups, keys)
    if is_cumulative:
        notices.append(Notice("running-total", message("time_logs.running-total", column=effort), effort))
    if day:
        first, last = say("time_logs.first-entry"), say("time_logs.last-entry")
        sums[first], sums[last] = grouped[day].min().dt.normalize(), grouped[day].max().dt.normalize()
        known |= {first: _choice(Role.START, "first"), last: _choice(Role.DATE, "last")}
        # A log does not say what is finished. Work that lasts over a week may go on after the log's end.
        recent = (sums[last] > sums[last].max() - _WEEK) & (sums[last] - sums[first] > _WEEK)
        stated = any(each.role == Role.STATUS for each in log.draft.columns if each.name in sums)
        if recent.any() and not stated and not joined_status:
            status, active = say("time_logs.status"), say("time_logs.active")
            sums[status] = recent.map({True: active, False: say("time_logs.ended")})
            known[status], running = _choice(Role.STATUS, "status"), [*sums[name][recent.to_numpy()]]
            text = message("time_logs.still-running", count=len(running), names=running, status=active)
            if same(active) not in map(same, log.draft.table.recipe.statuses):
                notices.append(Notice("still-running", text, status))
    for split in () if is_cumulative else splits:
        parts = _parts(log, split, groups, entries[effort])
        sums |= parts
        known |= dict.fromkeys(parts, _choice(Role.AFTERWARDS, "part", split))
    ids = entries.index.to_series().groupby(groups).first().loc[0:].to_numpy()
    records = pd.DataFrame({name: values.to_numpy() for name, values in sums.items()}, ids)
    problems = [*map(Problem, notices), *log.draft.reading_problems([*sums, log.day or ""])]
    return Rows(records, known, items, problems)


def _is_cumulative(log: Log, effort: str, groups: Integers) -> bool:
    """Whether each row has its group's hours so far: they grow from report to report, or repeat a total."""
    hours, is_total = log.draft.records[effort], log.headings[effort].has(Sense.TOTAL)
    # Later phases are often larger too.
    are_reports = (log.when or log.headed("period")) and not (log.says_so or log.headed("activity"))
    if not (is_total or are_reports) or len(steps := hours.groupby(groups).diff().dropna()) < _FEWEST_STEPS:
        return False
    if not steps.any():
        return is_total and hours.nunique() >= _FEWEST_STEPS
    return bool(are_reports and steps.min() >= 0 and (steps > 0).sum() >= max(_FEWEST_STEPS, len(steps) / 2))


def _status_of_whole(statuses: pd.Series, column: Column, groups: Integers) -> pd.Series:
    """That of a part which is still to be done, if there is one. A cancelled part cancels nothing."""
    order = [Stage.UNDER_WAY, Stage.OPEN, Stage.FINISHED, Stage.CANCELLED]
    ranks = statuses.fillna("").map({value: order.index(stage) for value, stage in column.stages.items()})
    first = np.argsort(ranks.to_numpy(), kind="stable")
    return statuses.iloc[first].groupby(groups[first]).first().loc[0:]


def _items(log: Log, key: str, groups: Integers) -> Items:
    if key in (*log.headed("project"), *log.headed("client")):
        return Items.PROJECTS
    few = key in log.headed("task") or np.median(np.bincount(groups[groups >= 0])) <= _ENTRIES_OF_TASK
    return Items.TASKS if few else Items.PROJECTS


def _accounted_for(hours: pd.Series, groups: Integers, keys: Keys) -> list[Notice]:
    """The entries that were added up, and those that could not be."""
    added, lost = int(hours[groups >= 0].count()), hours[groups < 0].dropna()
    notices = [Notice("rolled-up", message("time_logs.rolled-up", count=added, columns=[*keys]))]
    if len(lost):
        facts = {"effort": hours.name, "total": round(float(lost.sum()), 2), "row": int(lost.index[0])}
        text = message("time_logs.unnamed", count=len(lost), columns=[*keys], **facts)
        notices.append(Notice("unnamed-entries", text))
    return notices


def _choice(role: Role, why: str, part_set: str = "") -> ColumnChoice:
    reason = message(f"time_logs.why-{why}", column=part_set)
    return ColumnChoice(Kind.NUMERIC if part_set else None, role, reason=reason, part_set=part_set)


def _parts(log: Log, split: str, groups: Integers, hours: pd.Series) -> dict[str, pd.Series]:
    """Entries with no value make a part of their own, so that the parts add up to the effort."""
    codes, values = log.groups((split,))
    if len(values) > MOST_PARTS:
        raise SeedeskError(say("time_logs.too-many-parts", column=split, most=MOST_PARTS))
    sums = hours.groupby([groups, codes]).sum().unstack(fill_value=0.0).loc[0:].round(_DECIMALS)
    values = [*values, say("time_logs.no-value")]
    return {say("time_logs.part", value=values[at], column=split): x for at, x in sums.items() if x.any()}
