"""The parts of an `Estimate`: plain values, which a project file holds as they are. Efforts are unrounded."""

from dataclasses import dataclass
from datetime import date

from seedesk.history.columns import Items
from seedesk.history.notices import Notice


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
