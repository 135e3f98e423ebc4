"""Several lines that are bid together, with how they are priced and scheduled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from numbers import Real
from typing import Any

from seedesk.common.errors import SeedeskError
from seedesk.common.messages import say
from seedesk.plans.items import LARGEST, Item, require

MOST_LINES = 2000
Shares = Mapping[str, float]
"""Of the effort, by phase or role. They are scaled to add up to 1."""


@dataclass(frozen=True)
class Pricing:
    """At most one is set, and the other two follow. With none, the price comes from the sell rates."""

    price: float | None = None
    margin: float | None = None
    """1 − expected cost ÷ price."""
    loss_chance: float | None = None
    issued: bool = False
    """The price was typed for the scope of the latest revision, so it follows a change of scope."""

    def __post_init__(self) -> None:
        require([self.price, self.margin, self.loss_chance].count(None) > 1, "one-target")
        require(self.price is None or _within(self.price, 0, LARGEST), "no-price")
        require(self.margin is None or _within(self.margin, -1, 1), "no-margin")
        require(self.loss_chance is None or _within(self.loss_chance, 0, 1), "no-loss-chance")


@dataclass(frozen=True)
class Schedule:
    """There are dates once it has a start. With no `people`, the pace is the throughput of the history."""

    start: date | None = None
    people: float | None = None
    hours_per_week: float | None = None
    """Of one person. None: a full day on each working day."""
    weekdays: tuple[int, ...] = (0, 1, 2, 3, 4)
    """The working days, from 0 for Monday."""
    days_off: tuple[date, ...] = ()
    deadline: date | None = None

    def __post_init__(self) -> None:
        require(self.people is None or _within(self.people, 0, 1e5), "no-people")
        require(self.hours_per_week is None or _within(self.hours_per_week, 0, 168), "no-week")
        require(bool(self.weekdays) and set(self.weekdays) <= set(range(7)), "no-weekdays")
        require(all(1900 < day.year < 2200 for day in (self.start, self.deadline) if day), "no-year")
        require(not (self.start and self.deadline and self.deadline < self.start), "early-deadline")

    def changed(self, **changes: Any) -> "Schedule":
        """People or a deadline ask for dates, so they bring a start with them."""
        if self.start is None and (changes.get("people") or changes.get("deadline")):
            changes.setdefault("start", self.next_working_day())
        return replace(self, **changes)

    def next_working_day(self) -> date:
        """Today, if it is one."""
        days = (date.today() + timedelta(i) for i in range(7))
        return next(day for day in days if day.weekday() in self.weekdays)


@dataclass(frozen=True)
class Plan:
    name: str = ""
    items: tuple[Item, ...] = ()
    shared_error: float | None = None
    """The share of each item's error that all items have in common. None: as measured from the history."""
    one_project: bool | None = None
    """Whether the lines are parts of one project, or else each like a row of the history. None: not said."""
    client: str = ""
    scope: str = ""
    exclusions: str = ""
    phases: Shares = field(default_factory=dict)
    roles: Shares = field(default_factory=dict)
    """Both are empty where the history's own shares are used."""
    pricing: Pricing = field(default_factory=Pricing)
    schedule: Schedule = field(default_factory=Schedule)
    budget: float | None = None
    """An effort that the lines, from the top, are to fit in."""
    reprice: bool = False
    """Until the next issue, the plan is priced afresh by today's history, and no line keeps its price."""
    new_rates: bool = field(default=False, compare=False)
    """Rates were set for this plan since its last issue. Those set for another do not move its price."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "items", tuple(self.items))
        share = self.shared_error
        if share is not None and not (isinstance(share, Real) and 0 <= float(share) <= 1):
            raise SeedeskError(say("plans.no-share", given=repr(share)))
        require(self.budget is None or _within(self.budget, 0, LARGEST), "no-budget")
        for shares in filter(None, (self.phases, self.roles)):
            require(min(shares.values()) >= 0 and _within(sum(shares.values()), 0, 1e6), "no-shares")

    def with_items(self, items: Sequence[Item]) -> "Plan":
        """An emptied plan starts afresh, or the next client's would carry this one's name and price."""
        if len(items) > MOST_LINES:
            raise SeedeskError(say("plans.too-many", most=MOST_LINES))
        return replace(self, items=tuple(items)) if items else Plan()


def _within(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and low < float(value) < high
