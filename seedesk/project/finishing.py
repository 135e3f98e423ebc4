"""Closing a job into the history, and reopening it."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.figures import YEARS, significant
from seedesk.common.messages import message, say
from seedesk.estimates.closing import ClosedRow, Closing
from seedesk.estimates.final_rows import (
    FinalRow,
    final_effort,
    final_rows,
    has_lines,
    left_unfinished,
    part_done,
    unbooked_notices,
)
from seedesk.estimates.issued import Saved, SavedEstimate, rows_in_history, with_job
from seedesk.evaluation.own_record import client_column
from seedesk.forecast.duration import duration_of_days
from seedesk.history.columns import Items, Kind, Role, Stage
from seedesk.history.edits import with_projects
from seedesk.history.history import History, project_name
from seedesk.history.notices import Notice
from seedesk.importing.twins import Twins, key_and_title
from seedesk.plans.items import LARGEST, item_name, require
from seedesk.plans.updates import LineStatus
from seedesk.project.clients import clients_of
from seedesk.project.deleting import without_traces
from seedesk.project.project import Project
from seedesk.wording.display import Display

_LONG_BEFORE = timedelta(90)
"""A row dated this long before a job's first issue can be another project of the same name."""


class Closed(NamedTuple):
    """A project's history and jobs after one is closed."""

    history: History
    saved: Saved
    notices: list[Notice]
    """What happens to the history, and anything that the user should check."""


def closed(
    project: Project, job: SavedEstimate, actual: float | None, closing: Closing, client: str | None = None
) -> Closed:
    """By default `actual` is the latest update's `final_effort`, and `client` is the `proposed_client`."""
    if job.closing:
        raise SeedeskError(say("closing.is-closed", name=job.name))
    if actual is None and not (actual := job.actual or final_effort(job)):
        raise SeedeskError(say("closing.no-actual", name=job.name))
    if not 0 < actual < LARGEST:
        raise SeedeskError(say("issuing.no-actual"))
    if not all(0 <= amount < LARGEST for amount in (closing.cost or 0, closing.invoiced or 0)):
        raise SeedeskError(say("closing.no-money"))
    if closing.day > date.today():
        raise SeedeskError(say("closing.future", day=closing.day))
    require(closing.day.year > 1900, "no-year")
    update, before = job.update, job
    if len(update.items) == 1:
        job = replace(job, draft=replace(update, statuses=(LineStatus(actual, True),)))
    rows, notices = final_rows(project.history, job, actual, closing.day)
    left = left_unfinished(project.history, job, actual)
    closing = replace(closing, part=part_done(job, left))
    doubts = [*_doubts(before, actual, left), *unbooked_notices(before, actual)]
    if closing.part:
        doubts.insert(1, Notice("part-done", message("closing.part-done")))
    history, kept, told = _with_rows(project, job, rows, closing.day, client)
    job = replace(job, actual=actual, closing=replace(closing, rows=tuple(kept)))
    return Closed(history, with_job(project.saved, job), [*told, *notices, *doubts])


def reopened(project: Project, job: SavedEstimate) -> tuple[History, Saved]:
    """What closing added is taken out again. A row that the spreadsheet has by now stays."""
    if job.actual is None:
        raise SeedeskError(say("closing.is-open", name=job.name))
    history, new, restored = project.history, [], {}
    for its_job, row, at in rows_in_history(history, project.saved):
        if its_job.name != job.name or row.in_spreadsheet or at not in history.added:
            continue
        if row.filled is None:
            new.append(at)
        else:
            restored[at] = dict.fromkeys(row.filled) | {history.effort: row.effort_before}
            if row.status_before and (status := history.with_role(Role.STATUS)):
                restored[at][status.name] = row.status_before
    if new or restored:
        history = without_traces(with_projects(history, restored), project.recipe, new)[0]
        history = replace(history, added=history.added - restored.keys())
    draft = job.draft
    if len(job.update.items) == 1:
        draft = replace(job.update, statuses=(LineStatus(job.actual),))
    return history, with_job(project.saved, replace(job, actual=None, closing=None, draft=draft))


def finish_day(job: SavedEstimate) -> date:
    """The likeliest: that of the update that finished the last line, or else today."""
    update = job.update
    return min(update.day, date.today()) if update.spent and not update.unfinished else date.today()


def _with_rows(
    project: Project, job: SavedEstimate, rows: list[FinalRow], day: date, client: str | None
) -> tuple[History, list[ClosedRow], list[Notice]]:
    history, records = project.history, project.history.records
    placed = rows_in_history(history, project.saved)
    others = {at for its_job, row, at in placed if its_job.name != job.name and not row.in_spreadsheet}
    finished = set(records.index[history.stages == Stage.FINISHED])
    earlier = others | _rows_before(history, min(job.revisions[0].issued, day) - _LONG_BEFORE)
    before_job = others | _rows_before_job(history, job)
    twins = Twins(history, others & history.added if history.items == Items.TASKS else ())
    group, last = history.with_role(Role.GROUP), int(records.index.max()) if len(records) else 0
    written, kept, had, done = {}, [], [], _finished_status(history)
    for row, its_client in zip(rows, clients_of(history, job, rows, client), strict=True):
        values, name = _values(history, row, its_client), row.item.name
        groups = [job.name, row.item.group, str(values.get(group.name))] if group else []
        inputs = {each.name: row.item.values.get(each.name) for each in history.inputs}
        at = twins.take_same_work(name, row.effort, groups, inputs, earlier)
        if at is None and row.alias:
            at = twins.take_same_work(row.alias, row.effort, groups, inputs, finished)
            name = name if at is None else row.alias
        if at is None:
            at = twins.take_nearly_named(name, row.effort, earlier)
            at = twins.take_renamed(values, row.effort, before_job) if at is None else at
            name = name if at is None else twins.name_of(at) or name
        # With no hours there is nothing to learn, but its open row must not be planned again.
        if not row.effort and (at is None or at in finished or not done):
            continue
        if row.is_part and at is not None and at not in finished:
            continue  # the row that waits describes the whole job
        record = ClosedRow(name, row.effort, row.estimate)
        if at is None:
            at = last = last + 1
            if group and history.items == Items.TASKS and job.latest.estimate.is_plan:
                values.setdefault(group.name, job.name)
        else:
            cells = records.loc[at]
            before = None if pd.isna(cells[history.effort]) else float(cells[history.effort])
            if at in finished:
                had.append((name, job.update.spent if row.is_part else row.effort, before or 0.0))
                # A row that an earlier version added for this job is still the job's.
                is_ours = job.actual is not None and at in history.added - others
                kept.append(replace(record, id=at, in_spreadsheet=not is_ours))
                continue
            values = {column: value for column, value in values.items() if pd.isna(cells[column])}
            status = next(iter(cells[list(done)].dropna()), None)
            record = replace(record, filled=(*values, *done), effort_before=before, status_before=status)
        written[at] = values | done | ({history.effort: row.effort} if row.effort else {})
        kept.append(replace(record, id=at))
    added = sum(history.effort in values for values in written.values())
    return with_projects(history, written) if written else history, kept, _told(project, added, had)


def _finished_status(history: History) -> dict[str, str]:
    """The status column with its usual word for finished work, where there is one."""
    status = history.with_role(Role.STATUS)
    if status is None or status.kind != Kind.CATEGORICAL:
        return {}
    usual = history.table[status.name].mode()
    return {status.name: usual[0]} if len(usual) else {}


def _values(history: History, row: FinalRow, client: str) -> dict[str, Any]:
    """The cells of a row but for its effort, each only where it suits its column."""
    values: dict[str, Any] = {each.name: row.item.values.get(each.name) for each in history.inputs}
    name, title, when = map(history.with_role, (Role.NAME, Role.TITLE, Role.DATE))
    key, words = key_and_title(row.item.name, history) if name and title else (row.item.name, "")
    if name and name.kind != Kind.NUMERIC:
        values[name.name] = key
    elif name and (number := key.rpartition(" ")[2]).isdecimal():
        is_only_number = key in (number, project_name(number, "", history.items))
        values[name.name] = float(number) if is_only_number else None
    if title:
        values[title.name] = words or (None if name and values.get(name.name) else row.item.name)
    if when and when.kind == Kind.DATE:
        values[when.name] = pd.Timestamp(row.day)
    elif when and when.kind == Kind.NUMERIC and history.table[when.name].dropna().between(*YEARS).all():
        values[when.name] = float(row.day.year)
    if row.start and (start := history.with_role(Role.START)):
        values[start.name] = pd.Timestamp(row.start)
    if row.start and (lasted := history.with_role(Role.DURATION)):
        duration = duration_of_days(history, (row.day - row.start).days)
        values[lasted.name] = duration and significant(duration)
    if for_client := client_column(history):
        values[for_client.name] = client or None
    return {
        column: value
        for column, value in values.items()
        if value is not None
        and isinstance(value, float | int) == (history.column(column).kind == Kind.NUMERIC)
        and isinstance(value, pd.Timestamp) == (history.column(column).kind == Kind.DATE)
    }


def _told(project: Project, added: int, had: list[tuple[str, float, float]]) -> list[Notice]:
    """`had` has the name, the final effort and the history's effort of each row that was there already."""
    items, display = project.history.items, Display(project.history.unit, project.costing)
    notices = [Notice("added", message(f"closing.added-{items}", count=added))] if added else []
    if names := [name for name, *_ in had]:
        notices.append(Notice("has-it", message("closing.has-it", names=names, count=len(names))))
    for name, final, there in [each for each in had if not np.isclose(*each[1:], rtol=0.01)][:1]:
        figures = {"final": display.actual_words(final), "there": display.actual_words(there)}
        notices.append(Notice("differs", message("closing.differs", name=name, **figures)))
    return notices


def _doubts(job: SavedEstimate, actual: float, left: set[int]) -> list[Notice]:
    update = job.update

    def about(code: str, places: set[int]) -> Notice:
        names = [item_name(update.items[i], i) for i in sorted(places)]
        key = f"closing.{code}" if len(update.items) > 1 else "closing.so-far"
        return Notice(code, message(key, names=names, count=len(names), lines=len(update.items)))

    if has_lines(job, actual):
        kinds = {"carried-over": left, "unfinished": set(update.unfinished) - left}
        return [about(code, places) for code, places in kinds.items() if places]
    if actual < update.spent:
        spent = Display.of(job.latest.estimate).actual_words(update.spent)
        return [Notice("below-spent", message("closing.below-spent", spent=spent))]
    return []


def _rows_before_job(history: History, job: SavedEstimate) -> set[int]:
    """The rows that were finished when the job was first issued, and so cannot be it."""
    first, when = job.revisions[0], history.with_role(Role.DATE)
    if when and when.kind == Kind.DATE:
        return set(history.records.index[~(history.records[when.name] >= pd.Timestamp(first.issued))])
    return set(history.table.index[: first.estimate.provenance.past])  # a spreadsheet grows at its end


def _rows_before(history: History, day: date) -> set[int]:
    if (when := history.with_role(Role.DATE)) is None or when.kind not in (Kind.DATE, Kind.NUMERIC):
        return set()
    cells = history.records[when.name]
    old = cells < pd.Timestamp(day) if when.kind == Kind.DATE else cells.between(YEARS[0], day.year - 1)
    return set(cells.index[old])
