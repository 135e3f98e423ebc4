"""A finished job as rows like those of the history: one project, separate projects, or tasks."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from seedesk.common.figures import significant
from seedesk.common.messages import message, say
from seedesk.estimates.closing import PartDone
from seedesk.estimates.issued import Saved, SavedEstimate, rows_in_history, with_job
from seedesk.history.columns import Items, Role
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.plans.items import Item, item_name, item_names, modelled_lines, own_figure, with_own_figure
from seedesk.plans.pairing import line_places
from seedesk.plans.whole import ProjectParts, adds_up

_MOST_UNSIZED = 0.25
"""Where lines of own hours took more than this share, the sizes of the rest do not describe the project."""
_MOST_LEFT = 0.1
"""A job that leaves more than this share of its issued effort unfinished is not judged as a whole."""


@dataclass(frozen=True)
class FinalRow:
    item: Item
    """Its name and its drivers."""
    effort: float
    """0 for a line that was finished with no hours."""
    estimate: float | None
    day: date
    alias: str = ""
    """The name of its one described line, under which the history may have it."""
    start: date | None = None
    is_part: bool = False
    """It has the job's name, but not the hours of the lines that were left half done."""


def final_rows(
    history: History, job: SavedEstimate, actual: float, day: date
) -> tuple[list[FinalRow], list[Notice]]:
    """`job.update` has the effort of each line, if it adds up to `actual`."""
    issued, update = job.latest.estimate, job.update
    if issued.unit != history.unit:
        return [], [_notice("other-unit")]
    items = update.described
    by_line, modelled = has_lines(job, actual), modelled_lines(items, history)
    # The history learns only from real hours. A line with none needs a given total that covers it.
    covers_unbooked, left = _is_own_total(job, actual), left_unfinished(history, job, actual)
    done = np.array(
        [
            status.spent > 0
            or (status.unbooked and covers_unbooked)
            or not (by_line or status.finished or item.chance < 1)
            for item, status in zip(update.items, update.statuses, strict=True)
        ]
    )
    if _is_one_row(history, job, modelled):
        if any(update.statuses[i].spent for i in left):
            done[list(left)] = False
            effort = sum(update.statuses[i].spent for i in np.flatnonzero(done))
            return _as_one(history, job, effort, day, done, is_part=True) if effort else ([], [])
        effort = update.spent if _unbooked_names(job) and not covers_unbooked else actual
        return _as_one(history, job, effort, day, done if done.any() else ~done)
    if not by_line:
        return [], [_notice(f"needs-lines-{history.items}")]
    rows, rest, days = [], [], _days_finished(job)
    for (key, i), name in zip(line_places(update.items).items(), item_names(update.items), strict=True):
        item = items[i]
        if not (update.statuses[i].spent or update.statuses[i].unbooked) or i in left:
            continue
        if modelled[i] or history.items == Items.TASKS:
            name = name if item.name else say("closing.unnamed-line", job=job.name, line=name)
            own = _own(update.items[i], history)  # as it was bid: a later one has hindsight
            row = with_own_figure(Item(name, {} if item.effort else item.values), history, own)
            ended = update.statuses[i].ended or min(days.get(key, day), day)
            rows.append(FinalRow(row, update.statuses[i].spent, own, ended))
        elif update.statuses[i].spent:
            rest.append(name)
    return rows, [_notice("no-projects", names=rest, count=len(rest))] if rest else []


def left_unfinished(history: History, job: SavedEstimate, actual: float) -> set[int]:
    """The lines that the job leaves undone.

    Where nobody ticks lines, hours so far are final, unless a line itself says that work is left.
    """
    update = job.update
    if not has_lines(job, actual):
        return set()
    statuses, ticked = update.statuses, [status for status in update.statuses if status.finished]
    if _is_one_row(history, job, modelled_lines(update.described, history)):
        if _is_own_total(job, actual):
            return {i for i in update.unfinished if not statuses[i].spent}
        # A project's dropped line or passed risk does not show that its finished lines get a tick.
        ticked = [status for status in ticked if not status.is_dropped]
    return {i for i in update.unfinished if ticked or not statuses[i].spent or statuses[i].has_work_left}


def _is_own_total(job: SavedEstimate, actual: float) -> bool:
    """Whether the user gave a final effort other than the one that the lines come to."""
    return not (_is_about(final_effort(job), actual) or _is_about(job.update.spent, actual))


def part_done(job: SavedEstimate, left: Collection[int]) -> PartDone | None:
    """None where so little is `left` that the job is judged as a whole."""
    expected, statuses = [line.expected for line in job.latest.estimate.lines], job.update.statuses
    if sum(each for i, each in enumerate(expected) if i in left) <= _MOST_LEFT * sum(expected):
        return None
    judged = [i for i, each in enumerate(expected) if each and statuses[i].spent and i not in left]
    share = sum(expected[i] for i in judged) / sum(expected)
    return PartDone(len(left), len(judged), sum(statuses[i].spent for i in judged), share * job.latest.figure)


def final_effort(job: SavedEstimate) -> float:
    """What is spent, with each finished line that has no hours as last estimated. 0 if nothing is spent."""
    update, lines = job.update, job.latest.estimate.lines
    if job.standings and job.standings[-1].update.items == update.items:
        lines = job.standings[-1].lines
    pairs = zip(update.statuses, lines, strict=False)
    estimated = sum(line.median for status, line in pairs if status.unbooked)
    return update.spent and update.spent + significant(estimated)


def _unbooked_names(job: SavedEstimate) -> list[str]:
    return [item_name(job.update.items[i], i) for i, each in enumerate(job.update.statuses) if each.unbooked]


def unbooked_notices(job: SavedEstimate, actual: float) -> list[Notice]:
    """Says so if `actual` has lines as estimated, or has nothing for them."""
    names = _unbooked_names(job)
    if names and _is_about(job.update.spent, actual):
        return [_notice("uncounted", names=names, count=len(names))]
    if names and _is_about(final_effort(job), actual):
        return [_notice("unbooked", names=names, count=len(names))]
    return []


def has_lines(job: SavedEstimate, actual: float) -> bool:
    """Whether the lines' hours are final: they add up, or the rest belongs to finished lines with none."""
    spent = job.update.spent
    return _is_about(spent, actual) or (0 < spent < actual and bool(_unbooked_names(job)))


def forgetting_rows(history: History, saved: Saved, ids: Collection[int]) -> Saved:
    """For rows about to be deleted. A job keeps its actuals, and nothing of what those rows held."""
    if not rows_in_history(replace(history, records=history.records.loc[list(ids)]), saved):
        return saved  # the usual case, without matching the whole history
    gone = {id(row) for _, row, at in rows_in_history(history, saved) if at in ids}
    for job in saved:
        if job.closing and any(id(row) in gone for row in job.closing.rows):
            rows = tuple(row for row in job.closing.rows if id(row) not in gone)
            saved = with_job(saved, replace(job, closing=replace(job.closing, rows=rows)))
    return saved


def _is_about(effort: float, actual: float) -> bool:
    """Allows for the rounding of a total that was shown and typed again."""
    return abs(effort - actual) <= 1e-4 * actual


def _is_one_row(history: History, job: SavedEstimate, modelled: np.ndarray) -> bool:
    """Where nobody said, lines with drivers were estimated as separate projects, and so they stay."""
    plan = job.latest.estimate.plan
    if history.items == Items.TASKS:
        return len(modelled) == 1 and not job.latest.estimate.is_plan
    if plan.one_project:
        return True
    drivers = {column.name for column in history.inputs if column.role == Role.DRIVER}
    is_separate = plan.one_project is False or any(drivers & item.values.keys() for item in plan.items)
    return not is_separate or modelled[: len(plan.items)].sum() < 2


def _as_one(
    history: History, job: SavedEstimate, actual: float, day: date, done: np.ndarray, is_part: bool = False
) -> tuple[list[FinalRow], list[Notice]]:
    """The effort, against the sizes and own figures of the lines that were done.

    Scope that was added with no figure counts as overrun, as it does in any past project that grew.
    """
    update, notices = job.update, []
    items = update.described
    modelled = modelled_lines(items, history) & done
    parts = [item for item, its in zip(items, modelled, strict=True) if its]
    values = dict(parts[0].values) if len(parts) == 1 else {}
    if len(parts) > 1:
        values = dict(ProjectParts(parts, history).whole(np.ones(len(parts), dtype=bool)).values)
    by_line = is_part or has_lines(job, actual)
    unsized = sum(
        update.statuses[i].spent if by_line and not update.statuses[i].unbooked else effort[1]
        for i in np.flatnonzero(done)
        if (effort := items[i].effort)
    )
    summed = [each for each in history.numeric_inputs if each.role == Role.DRIVER and each.name in values]
    sizes = [each.name for each in summed if history.table[each.name].isna().all() or adds_up(each, history)]
    if sizes and unsized > _MOST_UNSIZED * actual:
        values = {name: value for name, value in values.items() if name not in sizes}
        notices.append(_notice("unsized", share=min(unsized / actual, 1), names=sizes))
    figures = {i: _own(update.items[i], history) for i in np.flatnonzero(done).tolist()}
    lacking = any(not own and modelled[i] and i not in update.added for i, own in figures.items())
    own = None if lacking else sum(filter(None, figures.values())) or None
    row = with_own_figure(Item(job.name, values), history, own)
    alias = parts[0].name if len(parts) == 1 else ""
    start = job.began if job.latest.estimate.plan.schedule.start and job.began < day else None
    figure = own or (None if is_part else job.latest.override)
    return [FinalRow(row, actual, figure, day, alias, start, is_part)], notices


def _own(item: Item, history: History) -> float | None:
    return (float(item.effort[1]) or None) if item.effort else own_figure(item, history)


def _days_finished(job: SavedEstimate) -> dict[tuple[str, int], date]:
    """Of each line, the day of the update since which it has been finished."""
    days: dict[tuple[str, int], date] = {}
    for update in (standing.update for standing in job.standings):
        places = line_places(update.items)
        days = {key: days.get(key, update.day) for key, i in places.items() if update.statuses[i].finished}
    return days


def _notice(code: str, **arguments: object) -> Notice:
    return Notice(code, message(f"closing.{code}", **arguments))
