"""The estimate of one item or a plan: the value that every face reads, and that issuing stores.

Its parts are plain values, which a project file holds as they are. Efforts are unrounded.
"""

from dataclasses import dataclass, replace
from datetime import date

from seedesk.forecast.duration import Duration
from seedesk.forecast.forecast import Forecast
from seedesk.history.columns import Items
from seedesk.history.notices import Notice
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.plans.splits import Part


@dataclass(frozen=True)
class Line:
    """The figures of one item."""

    median: float
    """If it happens. 0 for a line with only money or only a name."""
    ends: tuple[float, float] | None
    """Of its range. None where that is unbounded."""
    risk_share: float = 1.0
    rescaled: float | None = None
    """What its own estimate would be now, where the drivers have changed since that was typed."""
    expected: float = 0.0
    """Its mean effort, times its chance. Unlike medians, these add up."""
    cost: float | None = None
    """Expected, with its money. None where effort has no rate."""
    price: float | None = None
    """Its part of the price, in whole units. A risk has none: the other lines carry it."""
    cautions: tuple[Notice, ...] = ()
    """Each with the column that it concerns, if any."""


@dataclass(frozen=True)
class Subtotal:
    group: str
    median: float
    ends: tuple[float, float] | None
    risk_share: float
    cost: float | None
    price: float | None


@dataclass(frozen=True)
class Bridge:
    """From the base to the bid, in effort or in money."""

    base: float
    """The median of the lines that are certain."""
    risks: float
    """The expected value of those that are not."""
    contingency: float
    """What it then takes to reach P80 of the whole, and at least 0."""

    @property
    def bid(self) -> float:
        return self.base + self.risks + self.contingency


@dataclass(frozen=True)
class Quote:
    """The price. The margin and the chance of a loss are None where there is no cost rate."""

    price: float
    expenses: float
    """The expected sum of the money lines."""
    expected_cost: float | None = None
    margin: float | None = None
    loss_chance: float | None = None
    cost_bridge: Bridge | None = None
    kept_from: int | None = None
    """The number of the revision whose prices the unchanged lines keep."""
    adjustment: float = 0.0
    """The price less the lines' prices: what a new margin, rate, risk or typed price has added to them."""


@dataclass(frozen=True)
class Dates:
    p50: date
    p80: date
    people: float | None
    """As given, or what the throughput amounts to. None where the history's unit is no time."""
    weekly: float
    """The effort that a usual week gets done."""
    deadline_chance: float | None = None
    people_needed: float | None = None
    """To meet the deadline with a chance of 80%."""
    months: tuple[tuple[date, float], ...] = ()
    """The first day of each month, and the share of it in which the team is expected to be at work."""
    phase_ends: tuple[date, ...] = ()
    """At the median, if the phases follow one another."""
    tasks: float = 0.0
    until: date | None = None
    """Where the pace is the history's: the tasks finished in a week, and the day of the last one."""
    updated: date | None = None
    """The day of the update that they go on from, for a job under way."""
    load: float = 0.0
    """The effort in tasks of usual size that takes as long as the plan's tasks. 0 if that is about `left`."""
    left: float = 0.0
    """With a `load`: the median effort that is still to do."""


@dataclass(frozen=True)
class Cut:
    """How many lines from the top fit, at the estimate's level."""

    in_budget: int | None = None
    by_deadline: int | None = None


@dataclass(frozen=True)
class Provenance:
    method: str
    past: int
    """How many finished projects or tasks the model learnt from."""
    seed: int
    version: str
    items: Items = Items.PROJECTS


@dataclass(frozen=True)
class Estimate:
    """Efforts are in `unit`."""

    plan: Plan
    is_plan: bool
    """False for an item on its own, which `plan` then holds as its only one."""
    unit: str
    costing: Costing
    """With the rates of the roles blended into one."""
    level: float
    """The level asked for, or a lower one if the history is too short for that."""
    effort: Forecast[float]
    provenance: Provenance
    lines: tuple[Line, ...] = ()
    """For each item. Project files of format 1 did not keep them."""
    duration: Duration | None = None
    """As past projects of this effort took, where the work is one project."""
    notices: tuple[Notice, ...] = ()
    """Each cause once, the weightiest first."""
    phases: tuple[Part, ...] = ()
    roles: tuple[Part, ...] = ()

    # The rest is worked out for plans only.
    shared_error: float | None = None
    """As the user set it, or else as measured."""
    whole: Item | None = None
    """The drivers of the one project that the certain lines make up."""
    subtotals: tuple[Subtotal, ...] = ()
    """For each group, in the order of their first lines."""
    bridge: Bridge | None = None
    quote: Quote | None = None
    dates: Dates | None = None
    cut: Cut = Cut()

    def __post_init__(self) -> None:
        if not self.plan.items or len(self.lines) not in (0, len(self.plan.items)):
            raise ValueError("an estimate has items, and a line for each")
        if self.quote and not self.lines:
            raise ValueError("a price is made up of lines")

    @property
    def work(self) -> Item | Plan:
        return self.plan if self.is_plan else replace(self.item, name=self.plan.name)

    @property
    def item(self) -> Item:
        return self.plan.items[0]

    @property
    def ends(self) -> tuple[float, float]:
        return self.effort.interval(self.level)

    @property
    def has_effort(self) -> bool:
        return any(line.median for line in self.lines)

    @property
    def expected_cost(self) -> float | None:
        """Of all lines, with their money. None where effort has no rate."""
        costs = [line.cost for line in self.lines if line.cost is not None]
        return sum(costs) if costs else None
