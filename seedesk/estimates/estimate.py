"""The estimate of one item or a plan: the value that every face reads, and that issuing stores."""

from dataclasses import dataclass, replace

from seedesk.estimates.parts import Bridge, Cut, Dates, Line, Provenance, Quote, Subtotal
from seedesk.forecast.duration import Duration
from seedesk.forecast.forecast import Forecast
from seedesk.history.notices import Notice
from seedesk.plans.costing import Costing
from seedesk.plans.items import Item
from seedesk.plans.plan import Plan
from seedesk.plans.splits import Part


@dataclass(frozen=True)
class Estimate:
    """Efforts are in `unit`, and unrounded."""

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
    cut: Cut = Cut()  # noqa: RUF009

    def __post_init__(self) -> None:
        if not self.plan.items or len(self.lines) not in (0, len(self.plan.items)):
            raise ValueError("an estimate has items, and a line for each")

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
    def expected_cost(self) -> float | None:
        """Of all lines, with their money. None where effort has no rate."""
        costs = [line.cost for line in self.lines if line.cost is not None]
        return sum(costs) if costs else None
