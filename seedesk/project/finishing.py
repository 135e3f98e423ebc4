"""Closing a job into the history, and reopening it."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import message, say
from seedesk.estimates.closing import Closing
from seedesk.estimates.final_rows import (
    final_effort,
    final_rows,
    has_lines,
    left_unfinished,
    part_done,
    unbooked_notices,
)
from seedesk.estimates.issued import Saved, SavedEstimate, rows_in_history, with_job
from seedesk.history.columns import Role
from seedesk.history.edits import with_projects
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.plans.items import LARGEST, item_name, require
from seedesk.plans.updates import LineStatus
from seedesk.project.closed_rows import with_rows
from seedesk.project.deleting import without_traces
from seedesk.project.project import Project
from seedesk.wording.display import Display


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
    history, kept, told = with_rows(project, job, rows, closing.day, client)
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
