"""The entries of a time log, added up to one row for each project or task."""

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.history.columns import Items, Kind, Role
from seedesk.history.drivers import Integers
from seedesk.history.notices import Notice
from seedesk.importing.problems import Problem
from seedesk.importing.recipe import ColumnChoice
from seedesk.importing.text.vocabulary import Sense
from seedesk.importing.time_logs.log import Keys, Log
from seedesk.importing.time_logs.recognising import MOST_PARTS
from seedesk.importing.time_logs.rows import Rows, reading_problems

_RECENT_DAYS = 7
_DECIMALS = 9
"""Sums are rounded to this many, so that ten times 0.1 hours is one hour."""


def add_up(log: Log, effort: str, keys: Keys, splits: Keys) -> Rows:
    """Each row has the name, the sum, the first and last day, the parts, and what all its entries share.

    Its id is the row number of its first entry.
    """
    entries, name, (groups, names) = log.draft.records, " / ".join(keys), log.groups(keys)
    if effort in (*keys, *splits):
        raise SeedeskError(say("time_logs.not-by-hours", column=effort))
    if not names:
        raise SeedeskError(say("time_logs.nothing-to-add", columns=keys))
    grouped = entries.groupby(pd.Categorical.from_codes(groups, range(len(names))))
    sums = {name: pd.array(names, "str"), effort: grouped[effort].sum(min_count=1).round(_DECIMALS)}
    known = {name: _choice(Role.NAME, "name"), effort: _choice(Role.EFFORT, "effort")}
    for column in (each for each in log.draft.columns if each.name not in (name, effort, log.day, *splits)):
        said = log.headings[column.name]
        amount = said.about_effort or (said.has(Sense.COST) and not said.has(Sense.RATIO))
        if amount and column.kind == Kind.NUMERIC and not said.has(Sense.ESTIMATE | Sense.OUTCOME):
            sums[column.name], known[column.name] = (
                grouped[column.name].sum(min_count=1),
                _choice(Role.AFTERWARDS, "sum"),
            )
        elif not said.has(Sense.START | Sense.END) and log.is_constant(column.name, groups):
            sums[column.name] = grouped[column.name].last()
    items = Items.TASKS if keys[-1] in log.headed("task") else Items.PROJECTS
    projects = [each for each in log.headed("project") if each in sums and len(log.counts(each)) > 1]
    if items == Items.TASKS and projects:
        known.setdefault(projects[0], ColumnChoice(Kind.CATEGORICAL, Role.GROUP))
    notices = [
        Notice("rolled-up", message("time_logs.rolled-up", count=int(sum(grouped.size())), columns=[*keys]))
    ]
    if log.day:
        first, last = say("time_logs.first-entry"), say("time_logs.last-entry")
        sums[first], sums[last] = grouped[log.day].min().dt.normalize(), grouped[log.day].max().dt.normalize()
        known |= {first: _choice(Role.START, "first"), last: _choice(Role.DATE, "last")}
        notices += _still_running(names, sums[first], sums[last])
    for split in splits:
        parts = _parts(log, split, groups, entries[effort])
        sums |= parts
        known |= dict.fromkeys(parts, _choice(Role.AFTERWARDS, "part", split))
    if len(lost := entries[effort][groups < 0].dropna()):
        facts = {"effort": effort, "total": round(float(lost.sum()), 2), "row": int(lost.index[0])}
        notices.append(
            Notice("unnamed-entries", message("time_logs.unnamed", count=len(lost), columns=[*keys], **facts))
        )
    ids = entries.index.to_series().groupby(groups).first().loc[0:].to_numpy()
    records = pd.DataFrame({name: np.asarray(values) for name, values in sums.items()}, ids)
    return Rows(
        records, known, items, [*map(Problem, notices), *reading_problems(log.draft, [*sums, log.day or ""])]
    )


def _choice(role: Role, why: str, part_set: str = "") -> ColumnChoice:
    return ColumnChoice(role=role, reason=message(f"time_logs.why-{why}", column=part_set), part_set=part_set)


def _parts(log: Log, split: str, groups: Integers, hours: pd.Series) -> dict[str, pd.Series]:
    """Entries with no value make a part of their own, so that the parts add up to the effort."""
    codes, values = log.groups((split,))
    if len(values) > MOST_PARTS:
        raise SeedeskError(say("time_logs.too-many-parts", column=split, most=MOST_PARTS))
    sums = hours.groupby([groups, codes]).sum().unstack(fill_value=0.0).loc[0:].round(_DECIMALS)
    values = [*values, say("time_logs.no-value")]
    return {
        say("time_logs.part", value=values[code], column=split): sums[code]
        for code in sums
        if sums[code].any()
    }


def _still_running(names: list[str], first: pd.Series, last: pd.Series) -> list[Notice]:
    """A log does not say what is finished. Work that lasts longer than a week may go on after its end."""
    recent = pd.Timedelta(days=_RECENT_DAYS)
    running = [names[at] for at in np.flatnonzero((last > last.max() - recent) & (last - first > recent))]
    text = message("time_logs.still-running", count=len(running), names=running, days=_RECENT_DAYS)
    return [Notice("still-running", text)] if running else []
