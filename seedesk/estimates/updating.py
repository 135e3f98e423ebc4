"""From an update to where the job stands, and the rules for recording it. No issued number changes."""

import math
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.progress import Progress, unwatched
from seedesk.estimates.dates import Pace, cut_of, dates_of, pace_of, still_to_do, with_dates
from seedesk.estimates.estimate import Dates, Estimate, Line
from seedesk.estimates.issued import Saved, SavedEstimate, with_job
from seedesk.estimates.standing import Standing
from seedesk.forecast.drawn import Drawn
from seedesk.forecast.lines import LineDraws
from seedesk.forecast.tabulated import tabulated
from seedesk.forecast.under_way import draw_final
from seedesk.models.levels import usable_level
from seedesk.models.model import Model
from seedesk.plans.items import item_names
from seedesk.plans.updates import LineStatus, Update

_WEEKS_TO_TRUST = 4
"""After this long, the pace seen so far counts as much as the planned one."""


class BeforeLastUpdate(SeedeskError):
    """One of the two dates is wrong."""


class SpentWentDown(SeedeskError):
    """Usually a log that starts too late, but it can be a correction."""


def standing_of(model: Model, job: SavedEstimate, update: Update, wanted: float) -> Standing:
    """By today's history, and against the latest revision with its own rates and schedule."""
    revision, issued = job.latest, job.latest.estimate
    if issued.unit != model.history.unit:
        raise SeedeskError(say("updates.other-unit"))
    draws = _final_draws(model, issued, update, unwatched)
    effort, level = draws.forecast(), usable_level(model, wanted)
    standing = Standing(
        update,
        revision.number,
        level,
        tabulated(effort, level),
        _lines(draws, level),
        revision.bid,
        1 - Drawn(draws.totals).share_above(revision.bid * (1 + 1e-6)),
        _earned_value(issued, update),
    )
    if (rate := issued.costing.price(issued.unit)) is not None:
        cost = Drawn(rate * draws.totals + draws.money)
        loss_chance = cost.share_above(issued.quote.price) if issued.quote else None
        standing = replace(standing, cost=(cost.median, *cost.interval(level)), loss_chance=loss_chance)
    if dates := _dates(model, issued, update, draws):
        standing = replace(standing, finish=(dates.p50, dates.p80), deadline_chance=dates.deadline_chance)
    return standing


def with_dates_under_way(
    model: Model, estimate: Estimate, draws: LineDraws, update: Update, progress: Progress
) -> Estimate:
    """As `with_dates`, but from this update on. The plan may have been edited since."""
    if not (isinstance(pace_of(model, estimate), Pace) and estimate.bridge and draws.means.any()):
        return with_dates(model, estimate, draws)  # which gives none, and says why
    update = update.on_lines(estimate.plan.items)
    dates = _dates(model, estimate, update, _final_draws(model, estimate, update, progress))
    cut = cut_of(still_to_do(draws, [item.spent for item in estimate.plan.items]), None, estimate.level)
    return replace(estimate, dates=dates and replace(dates, updated=update.day), cut=cut)


def _final_draws(model: Model, estimate: Estimate, update: Update, progress: Progress) -> LineDraws:
    statuses = [
        LineStatus() if each.unbooked else LineStatus(each.spent, each.finished, each.done, each.left)
        for each in update.statuses
    ]
    return draw_final(model, replace(estimate.plan, items=update.described), statuses, progress)


def next_update(job: SavedEstimate) -> Update:
    """The one being entered, or else the last one under today's date."""
    return job.update if job.draft else replace(job.update, day=date.today())


def _check_update(job: SavedEstimate, update: Update, correcting: bool) -> None:
    _check_open(job)
    if update.day.year > job.latest.issued.year + 10:
        raise SeedeskError(say("updates.far-off", day=update.day))
    if not job.standings:
        return
    last = job.standings[-1].update
    if update.day < last.day:
        raise BeforeLastUpdate(say("updates.before-last", day=update.day, last=last.day))
    pairs = zip(item_names(update.items), update.statuses, last.on_lines(update.items).statuses, strict=False)
    lower = [name for name, now, then in pairs if now.spent < then.spent * (1 - 1e-6)]
    if lower and not correcting:
        raise SpentWentDown(say("updates.went-down", names=lower, last=last.day))


def with_recorded(saved: Saved, job: SavedEstimate, standing: Standing, *, correcting: bool = False) -> Saved:
    """One of the same day as the last takes its place."""
    _check_update(job, standing.update, correcting)
    return with_job(saved, replace(job, standings=(*earlier(job, standing.update), standing), draft=None))


def earlier(job: SavedEstimate, update: Update) -> tuple[Standing, ...]:
    return tuple(each for each in job.standings if each.update.day < update.day)


def without_last(saved: Saved, job: SavedEstimate) -> Saved:
    return with_job(saved, replace(job, standings=updated(job).standings[:-1]))


def updated(job: SavedEstimate) -> SavedEstimate:
    """Refuses a job with no recorded update, and a closed one, whose forecast would mislead."""
    _check_open(job)
    if not job.standings:
        raise SeedeskError(say("updates.none", name=job.name))
    return job


def _check_open(job: SavedEstimate) -> None:
    if job.actual is not None:
        raise SeedeskError(say("updates.closed", name=job.name))


def _lines(draws: LineDraws, level: float) -> tuple[Line, ...]:
    """Of each line, if it happens."""
    figures: dict[int, tuple[float, ...]] = {}
    if modelled := draws.modelled:
        table = np.column_stack([modelled.lines.median, *modelled.lines.interval(level)])
        figures = dict(zip(modelled.rows.tolist(), map(tuple, table.tolist()), strict=True))
    for i in set(range(len(draws.efforts))) - figures.keys():
        effort = Drawn(draws.efforts[i][draws.efforts[i] > 0] if draws.means[i] else np.zeros(1))
        figures[i] = effort.median, *effort.interval(level)
    rows = (figures[i] for i in range(len(figures)))
    return tuple(Line(median, (low, high) if math.isfinite(high) else None) for median, low, high in rows)


def _earned_value(issued: Estimate, update: Update) -> float | None:
    """The index comes from the lines whose share done is known. Added lines count with what they spent."""
    budget = earned = paid = added = 0.0
    for i, status in enumerate(update.statuses):
        if i in update.added or i >= len(issued.lines):
            added += status.spent
        elif status.spent or status.unbooked or not status.finished:
            planned = issued.lines[i].median * (1 if status.spent else update.items[i].chance)
            done = not status.unbooked and _share_done(status)
            budget += planned
            earned, paid = (earned + planned * done, paid + status.spent) if done else (earned, paid)
    return budget * paid / earned + added if earned and paid else None


def _share_done(status: LineStatus) -> float | None:
    if status.finished:
        return 1.0
    return status.spent / (status.spent + status.left) if status.left and status.spent else status.done


def _dates(model: Model, issued: Estimate, update: Update, draws: LineDraws) -> Dates | None:
    """What is left starts on the next day. A planned team's pace gives way to the one that it has shown."""
    pace, deadline = pace_of(model, issued), issued.plan.schedule.deadline
    if not isinstance(pace, Pace):
        return None
    left = still_to_do(draws, [math.inf if each.finished else each.spent for each in update.statuses])
    if left.totals.max() <= 1e-6 * update.spent:
        return Dates(update.day, update.day, None, 0, float(update.day <= deadline) if deadline else None)
    weeks = max(pace.days_until(update.day), 0) / len(set(pace.schedule.weekdays))
    if weeks and not pace.throughput:
        done = max(update.spent - sum(item.spent for item in update.items), 0)
        pace = replace(pace, weekly=(done + _WEEKS_TO_TRUST * pace.weekly) / (weeks + _WEEKS_TO_TRUST))
    total = Drawn(left.totals)
    pace = replace(pace, start=max(pace.start, update.day + timedelta(1)))
    return dates_of(pace, left, total.median, total.at(0.8), ())
