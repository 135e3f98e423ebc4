"""The options of a bid, the same in Python and on the command line."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

import pandas as pd

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.common.units import TIME_UNITS
from seedesk.plans.costing import Costing
from seedesk.plans.plan import Plan, Pricing, Schedule, Shares
from seedesk.plans.rate_card import with_rate_card

Day = date | str
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


@dataclass(frozen=True, kw_only=True)
class BidOptions:
    """None leaves a saved plan's own. Shares are from 0 to 1, and efforts in the history's unit."""

    one_project: bool | None = None
    shared_error: float | None = None
    budget: float | None = None
    phases: Shares | None = None
    roles: Shares | None = None

    rate: float | None = None
    sell_rate: float | None = None
    rates: str | os.PathLike[str] | pd.DataFrame | None = None
    """A rate card: a row for each role."""
    per: str | None = None
    currency: str | None = None
    show: str | None = None
    hours_per_day: float | None = None
    days_per_month: float | None = None

    price: float | None = None
    margin: float | None = None
    loss_chance: float | None = None
    reprice: bool | None = None
    """Price afresh by today's history, so that the issued prices do not hold."""

    start: Day | None = None
    people: float | None = None
    hours_per_week: float | None = None
    working_days: Iterable[str] | None = None
    days_off: Iterable[Day] | None = None
    deadline: Day | None = None

    def plan(self, plan: Plan) -> Plan:
        pricing = Pricing(self.price, self.margin, self.loss_chance)
        changes = _given(
            one_project=self.one_project,
            shared_error=self.shared_error,
            budget=self.budget,
            reprice=self.reprice,
            new_rates=any(each is not None for each in (self.rate, self.sell_rate, self.rates)) or None,
            phases=self.phases,
            roles=self.roles,
            pricing=None if pricing == Pricing() else pricing,
            schedule=self._schedule(plan.schedule),
        )
        return replace(plan.with_items(plan.items) if plan.items else plan, **changes)

    def costing(self, costing: Costing, unit: str) -> Costing:
        if unit not in TIME_UNITS and (self.per or self.show):
            raise SeedeskError(say("documents.unit-unknown"))
        if self.rates is not None:
            costing = with_rate_card(costing, self.rates, unit)
        elif self.rate is not None:
            costing = replace(costing, roles=())  # or the roles' rates would overrule the one that was given
        names = "rate", "per", "currency", "show", "hours_per_day", "days_per_month"
        return replace(
            costing, **_given(sell=self.sell_rate, **{name: getattr(self, name) for name in names})
        )

    def _schedule(self, schedule: Schedule) -> Schedule:
        changes = _given(
            start=as_day(self.start) if self.start else None,
            people=self.people,
            hours_per_week=self.hours_per_week,
            weekdays=None if self.working_days is None else tuple(map(_weekday, self.working_days)),
            days_off=None if self.days_off is None else tuple(map(as_day, self.days_off)),
            deadline=as_day(self.deadline) if self.deadline else None,
        )
        return schedule.changed(**changes)


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def as_day(day: Day | None) -> date:
    """None is today."""
    if day is None:
        return date.today()
    try:
        return day.date() if isinstance(day, datetime) else date.fromisoformat(str(day))
    except ValueError as error:
        raise SeedeskError(say("plans.no-iso-date", given=str(day))) from error


def _weekday(name: str) -> int:
    if (short := str(name).strip().lower()[:3]) not in WEEKDAYS:
        raise SeedeskError(say("plans.no-weekday", given=str(name), names=WEEKDAYS))
    return WEEKDAYS.index(short)
