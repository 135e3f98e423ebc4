"""Writing a closed job's rows into the history, without adding work that it has already."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd

from seedesk.common.figures import YEARS, significant
from seedesk.common.messages import message
from seedesk.estimates.closing import ClosedRow
from seedesk.estimates.final_rows import FinalRow
from seedesk.estimates.issued import SavedEstimate, rows_in_history
from seedesk.evaluation.own_record import client_column
from seedesk.forecast.duration import duration_of_days
from seedesk.history.columns import Items, Kind, Role, Stage
from seedesk.history.edits import with_projects
from seedesk.history.history import History, project_name
from seedesk.history.notices import Notice
from seedesk.importing.twins import Twins, key_and_title
from seedesk.project.clients import clients_of
from seedesk.project.project import Project
from seedesk.wording.display import Display

_LONG_BEFORE = timedelta(90)
"""A row dated this long before a job's first issue can be another project of the same name."""


def with_rows(
    project: Project, job: SavedEstimate, rows: list[FinalRow], day: date, client: str | None
) -> tuple[History, list[ClosedRow], list[Notice]]:
    """The new history, what the job keeps of each row for reopening, and what to tell the user."""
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
