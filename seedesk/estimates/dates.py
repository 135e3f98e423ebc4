"""When a plan will be done, and how many of its lines fit in a budget or before a deadline."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property, partial

import numpy as np

from seedesk.common.messages import message
from seedesk.common.units import TIME_UNITS
from seedesk.estimates.estimate import Cut, Dates, Estimate
from seedesk.forecast.drawn import Drawn
from seedesk.forecast.duration import past_days
from seedesk.forecast.lines import LineDraws
from seedesk.forecast.throughput import Throughput, throughput_of
from seedesk.history.columns import Items
from seedesk.history.drivers import Floats
from seedesk.history.history import History
from seedesk.history.notices import Notice
from seedesk.models.model import Model
from seedesk.plans.plan import Schedule
from seedesk.plans.splits import Part

_LONGEST = 26_000
"""Working days: about a century, where dates stop."""
_MOST_MONTHS = 60
_LIKE_SIZE = 1.5
_VISIBLE = 0.1
"""The share by which a load has to differ from the effort to need explaining."""


@dataclass(frozen=True)
class Pace:
    """Turns effort into working days, and those into dates."""

    schedule: Schedule
    start: date
    weekly: float
    per_person: float | None
    """One person's effort in a week."""
    throughput: Throughput | None = None
    seed: int = 0

    def days(self, efforts: Floats) -> Floats:
        weeks = self.throughput.weeks_for(efforts, self.seed) if self.throughput else efforts / self.weekly
        return weeks * len(set(self.schedule.weekdays))

    def finish(self, days: float) -> date:
        """The day on which the last of this many working days falls."""
        offset = int(np.clip(np.ceil(days - 1e-6), 1, _LONGEST)) - 1
        return np.busday_offset(self.start, offset, "forward", busdaycal=self._calendar).astype(date)

    def days_until(self, last: date) -> int:
        return int(np.busday_count(self.start, last + timedelta(1), busdaycal=self._calendar))

    @cached_property
    def _calendar(self) -> np.busdaycalendar:
        return np.busdaycalendar([day in self.schedule.weekdays for day in range(7)], self.schedule.days_off)


def with_dates(model: Model, estimate: Estimate, draws: LineDraws) -> Estimate:
    """From the planned start, with how many lines fit. A notice says if there are none, or they rush."""
    plan, effort, pace = estimate.plan, estimate.effort, pace_of(model, estimate)
    spent = [item.spent for item in plan.items]
    left, dates, notice = still_to_do(draws, spent), None, None
    if isinstance(pace, Notice):
        notice, pace = pace, None
    if pace and estimate.bridge and draws.means.any():
        middle, late = effort.median - sum(spent), effort.percentile(80) - sum(spent)
        dates = dates_of(pace, left, middle, late, estimate.phases)
        notice = _too_fast(model.history, pace, dates, effort.median) if is_one_project(draws) else None
    notices = (notice, *estimate.notices) if notice else estimate.notices
    return replace(estimate, dates=dates, notices=notices, cut=cut_of(left, pace, estimate.level))


def is_one_project(draws: LineDraws) -> bool:
    """Whether the plan can be held against the durations of past projects."""
    return bool(draws.modelled and (draws.modelled.whole or len(draws.modelled.rows) == 1))


def pace_of(model: Model, estimate: Estimate) -> Pace | Notice | None:
    """None with no start, and a notice where the pace cannot be known."""
    schedule, costing = estimate.plan.schedule, estimate.costing
    if schedule.start is None:
        return None
    unit, per_person = model.history.unit, None
    if unit in TIME_UNITS:
        hours = schedule.hours_per_week or costing.hours_per_day * len(set(schedule.weekdays))
        per_person = hours / costing.hours_in(unit)
    if schedule.people and per_person:
        return Pace(schedule, schedule.start, schedule.people * per_person, per_person)
    if schedule.people:
        return Notice("no-pace", message("schedule.no-unit"))
    if throughput := throughput_of(model.history):
        return Pace(schedule, schedule.start, throughput.weekly, per_person, throughput, model.choice.seed)
    return Notice("no-pace", message("schedule.no-throughput"))


def still_to_do(draws: LineDraws, spent: Sequence[float]) -> LineDraws:
    """The draws less what each line has spent, which is infinite for a finished one."""
    if not any(spent):
        return draws
    return replace(draws, efforts=np.maximum(draws.efforts - np.array(spent, dtype=np.float32)[:, None], 0))


def dates_of(pace: Pace, draws: LineDraws, median: float, p80: float, phases: Sequence[Part]) -> Dates:
    """`median` and `p80` are the total's, so that dates at a fixed pace agree with the efforts on show."""
    loads = _loads(pace, draws, len(draws.efforts), draws.totals)
    days, deadline = Drawn(pace.days(loads)), pace.schedule.deadline
    middle, late = (days.at(0.5), days.at(0.8)) if pace.throughput else pace.days(np.array([median, p80]))
    people = pace.weekly / pace.per_person if pace.per_person else None
    chance = needed = None
    if deadline:
        available = pace.days_until(deadline)
        chance = 1 - days.share_above(available + 1e-4)
        needed = people * late / available if people and available else None
    ends = tuple(pace.finish(middle * done) for done in np.cumsum([phase.share for phase in phases]))
    dates = Dates(pace.finish(middle), pace.finish(late), people, pace.weekly, chance, needed, (), ends)
    if seen := pace.throughput:
        load = float(np.median(loads))
        if abs(load - np.median(draws.totals)) > _VISIBLE * load:
            dates = replace(dates, load=load, left=float(median))
        return replace(dates, tasks=seen.weekly / seen.task_effort, until=seen.until)
    return replace(dates, months=_months(pace, days))


def cut_of(draws: LineDraws, pace: Pace | None, level: float) -> Cut:
    budget, deadline = draws.plan.budget, pace and pace.schedule.deadline
    if budget is None and not deadline:
        return Cut()
    running = np.cumsum(draws.efforts, axis=0)

    def fitting(limit: float, measure: Callable[[int, Floats], Floats]) -> int:
        def needed(row: int) -> float:
            return Drawn(measure(row + 1, running[row].astype(float))).at(level)

        return bisect_right(range(len(running)), limit * (1 + 1e-6), key=needed)

    return Cut(
        None if budget is None else fitting(budget, lambda lines, efforts: efforts),
        fitting(pace.days_until(deadline), partial(_days, pace, draws)) if pace and deadline else None,
    )


def _too_fast(history: History, pace: Pace, dates: Dates, median: float) -> Notice | None:
    """Where no past project of about this effort, or more, was done as quickly."""
    if history.items == Items.TASKS or (days := past_days(history)) is None:
        return None
    like = days[(history.table[history.effort].to_numpy() >= median / _LIKE_SIZE) & (days > 0)]
    planned = (dates.p50 - pace.start).days + 1
    if not len(like) or planned >= like.min():
        return None
    return Notice(
        "too-fast", message("schedule.too-fast", planned=planned / 7, shortest=float(like.min()) / 7)
    )


def _days(pace: Pace, draws: LineDraws, lines: int, efforts: Floats) -> Floats:
    """The working days that a plan's first lines take, from the draws of their total effort."""
    return pace.days(_loads(pace, draws, lines, efforts))


def _loads(pace: Pace, draws: LineDraws, lines: int, efforts: Floats) -> Floats:
    """Draws of the first lines' effort, as that of usual tasks which would take as long."""
    if pace.throughput and draws.modelled and not draws.modelled.whole:
        # Only lines like the history's rows count as tasks. All others weigh just their effort.
        rows = np.arange(len(draws.efforts))
        tasks = (rows < lines) & draws.certain & np.isin(rows, draws.modelled.rows)
        tasks &= (draws.means > 0) & (draws.means <= pace.throughput.largest_task)
        others = draws.sums((rows < lines) & ~tasks)
        efforts = others + pace.throughput.load(np.maximum(efforts - others, 0), int(tasks.sum()))
    return efforts


def _months(pace: Pace, days: Drawn) -> tuple[tuple[date, float], ...]:
    """Up to P95. A month's share is the expected working days worked in it, over all that it has."""
    first, last = np.datetime64(pace.start, "M"), np.datetime64(pace.finish(days.at(0.95)), "M")
    starts = np.arange(first, min(last, first + _MOST_MONTHS) + 2).astype("datetime64[D]").tolist()
    before = np.array([pace.days_until(start - timedelta(1)) for start in starts])
    worked = np.diff([np.minimum(days.draws, max(limit, 0)).mean() for limit in before])
    return tuple(zip(starts, (worked / np.maximum(np.diff(before), 1)).clip(0, 1).tolist(), strict=False))
